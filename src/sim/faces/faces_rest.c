#include "sim/faces/faces_rest.h"

#include "sim/faces/face_bounce.h"
#include "sim/faces/faces_touch.h"

#define SLEEPY_SPEED 0.5  /* in pile speeds */
#define TOUCHING_GAP 0.02 /* in radii: a face trembles, so what it leans on is seldom quite touching it */
#define SURE_LIFT 0.6     /* two things that give this much within that gap are too close together to let a face by */
#define FURTHEST_SEAT 0.1 /* in radii: between two fixtures it may sleep this far above where it would stick */

/* A face is stuck after this many bounces in a tick, if it has moved less than this many radii since the last. */
enum { STUCK_BOUNCES = 1000 };
#define STUCK_PATH 1e-5

static double height_of(const Face *face) {
    return face->position.y + (1 - face->radius);
}

static bool is_by_the_floor(const Face *face) {
    return height_of(face) <= TOUCHING_GAP * face->radius;
}

/* Whether its hops would be no more than twice as fast as the least. */
static bool lies_on_the_floor(const Face *face, double gravity) {
    return square(face->velocity.y) + 2 * gravity * greater(height_of(face), 0) <= square(2 * face_least_hop(gravity));
}

/* A warm floor lets no face lie. Faces that lose no energy lie on it only if they were put there. */
static bool may_slide(const Faces *world, const FaceRules *rules) {
    if (rules->wall_temperature > 0 || face_rules_lose_energy(rules))
        return rules->wall_temperature == 0;
    for (size_t i = 0; i < world->faces.count; i++)
        if (lies_on_the_floor(&world->faces.items[i], rules->gravity))
            return true;
    return false;
}

/* A sleeping face would stand in the way of a piston. */
static bool may_sleep(const Faces *world, const FaceRules *rules) {
    return face_rules_lose_energy(rules) && !rules->ghosts && world->piston.speed == 0;
}

static bool is_sleepy(const Face *face, const FaceRules *rules) {
    double rim = rules->rough ? face->spin * face->radius : 0;
    return vec2_dot(face->velocity, face->velocity) + square(rim) / 2 <=
           square(SLEEPY_SPEED * face_pile_speed(face, rules->gravity));
}

/* What touches a face: the most upward of the pushes to the left and to the right. */
typedef struct {
    FaceTouch leftward, rightward;
    bool level; /* something pushes straight up */
} Pushes;

static void add_push(Pushes *pushes, const FaceTouch *touch) {
    FaceTouch *best = touch->normal.x < 0 ? &pushes->leftward : &pushes->rightward;
    if (touch->normal.x == 0)
        pushes->level |= touch->normal.y > 0;
    else if (touch->normal.y > best->normal.y)
        *best = *touch;
}

/* Leaves in `touches` the sides and fixtures that a face can lean on, which a bumper is not. */
static void find_supports(Faces *world, const Face *face) {
    faces_find_solids_near(world, face->position, face->radius, TOUCHING_GAP * face->radius,
                           (RightSide){faces_right(world), 0});
    size_t kept = 0;
    for (size_t i = 0; i < world->touches.count; i++) {
        const FaceTouch *touch = &world->touches.items[i];
        if (!touch->fixture || fixture_kick(touch->fixture).speed == 0)
            world->touches.items[kept++] = *touch;
    }
    world->touches.count = kept;
}

/* Leaves in `near` the other faces that touch this one. */
static void find_touching(Faces *world, const Face *face) {
    Indices *near = &world->near;
    Box2 place = box_around(face->position, TOUCHING_GAP * face->radius);
    world->work.looks += loose_grid_near(&world->grid, 0, place, face->radius, true, near);
    world->work.looks += near->count;
    size_t kept = 0;
    for (size_t i = 0; i < near->count; i++) {
        const Face *other = &world->faces.items[near->items[i]];
        Vec2 offset = vec2_sub(face->position, other->position);
        double reach = face->radius + other->radius + TOUCHING_GAP * lesser(face->radius, other->radius);
        if (other != face && vec2_dot(offset, offset) <= square(reach))
            near->items[kept++] = near->items[i];
    }
    near->count = kept;
}

/* Whether a face would come to rest between two things, and not slip by them or well down between them. */
static bool is_seated(const Face *face, const FaceTouch *a, const FaceTouch *b) {
    double lift = a->normal.y + b->normal.y;
    if (lift <= 0 || lift >= SURE_LIFT)
        return lift > 0;
    bool has_far_to_go = (a->fixture || b->fixture) && a->gap + b->gap > lift * FURTHEST_SEAT * face->radius;
    return !has_far_to_go && !touches_let_pass(a, b, 2 * face->radius);
}

/* A face is held if fixed things and sleeping faces push it both ways, and between them upward. On level ground any
 * push each way will do, even the weight of a face that is awake: a pile has to start somewhere. */
static bool is_held(Faces *world, const Face *face) {
    Pushes pushes = {.leftward.normal.y = -INFINITY, .rightward.normal.y = -INFINITY};
    find_supports(world, face);
    for (size_t i = 0; i < world->touches.count; i++)
        add_push(&pushes, &world->touches.items[i]);
    bool grounded = pushes.level;
    find_touching(world, face);
    for (size_t i = 0; i < world->near.count; i++) {
        const Face *other = &world->faces.items[world->near.items[i]];
        FaceTouch touch = touch_of_face(other, face->position, face->radius);
        bool weighs = grounded && touch.normal.y < -TOUCHING_GAP && !is_by_the_floor(other);
        if (other->rest == FACE_ASLEEP || weighs)
            add_push(&pushes, &touch);
    }
    return pushes.level ? isfinite(pushes.leftward.normal.y + pushes.rightward.normal.y)
                        : is_seated(face, &pushes.leftward, &pushes.rightward);
}

/* Wakes the doubted faces that are not held, and casts doubt on those that touch them. All are judged before any is
 * woken, so that their order does not matter. A face's stamp is the last round for which it was listed. */
static void judge_doubted(Faces *world, unsigned round) {
    Face *faces = world->faces.items;
    world->next_doubted.count = world->fallen.count = 0;
    for (size_t i = 0; i < world->doubted.count && !faces_work_is_spent(world); i++) {
        uint32_t index = world->doubted.items[i];
        if (faces[index].rest != FACE_ASLEEP || is_held(world, &faces[index]))
            continue;
        array_push(&world->fallen, index);
        for (size_t j = 0; j < world->near.count; j++) {
            Face *other = &faces[world->near.items[j]];
            if (other->rest == FACE_ASLEEP && other->stamp != round) {
                other->stamp = round & STAMP_MASK;
                array_push(&world->next_doubted, world->near.items[j]);
            }
        }
    }
    for (size_t i = 0; i < world->fallen.count; i++)
        faces[world->fallen.items[i]].rest = FACE_FLYING;
    SWAP(Indices, world->doubted, world->next_doubted);
}

/* Puts every slow face to sleep, then wakes those that nothing holds. Building up from the floor instead would miss
 * the arches, whose faces hold each other. */
static void find_sleepers(Faces *world, const FaceRules *rules) {
    world->doubted.count = 0;
    for (uint32_t i = 0; i < world->faces.count; i++) {
        if (is_sleepy(&world->faces.items[i], rules)) {
            world->faces.items[i].rest = FACE_ASLEEP;
            array_push(&world->doubted, i);
        }
    }
    for (unsigned round = 1; world->doubted.count > 0; round++)
        judge_doubted(world, round);
}

/* How much of a face's load a support takes, beside the others. Between two, that is exactly as n.y / |n.x|. */
static double bearing_of(Vec2 normal) {
    return greater(normal.y, 0) / (fabs(normal.x) + 1e-3);
}

/* Those that it lies on are lower, and so have their shares already. */
static double share_of_sleeper(Faces *world, const Face *face) {
    if (is_by_the_floor(face))
        return 1;
    double all = 0, by_floor = 0;
    find_supports(world, face);
    for (size_t i = 0; i < world->touches.count; i++)
        all += bearing_of(world->touches.items[i].normal);
    find_touching(world, face);
    for (size_t i = 0; i < world->near.count; i++) {
        const Face *other = &world->faces.items[world->near.items[i]];
        double bearing =
            other->rest == FACE_ASLEEP ? bearing_of(touch_of_face(other, face->position, face->radius).normal) : 0;
        all += bearing;
        by_floor += bearing * world->floor_shares.items[world->near.items[i]];
    }
    return all > 0 ? by_floor / all : 0;
}

static bool fixtures_bear_sleepers(Faces *world) {
    for (size_t i = 0; i < world->faces.count && world->solid_count > 0; i++) {
        if (world->faces.items[i].rest != FACE_ASLEEP)
            continue;
        find_supports(world, &world->faces.items[i]);
        for (size_t j = 0; j < world->touches.count; j++)
            if (world->touches.items[j].normal.y > 0 && world->touches.items[j].fixture)
                return true;
    }
    return false;
}

typedef struct {
    double height;
    uint32_t index;
} Storey;

static int by_height(const void *a, const void *b) {
    double first = ((const Storey *)a)->height, second = ((const Storey *)b)->height;
    return (first > second) - (first < second);
}

/* It is only for a reading, so it does not count as work. */
static void share_out_loads(Faces *world) {
    FaceWork work = world->work;
    if (fixtures_bear_sleepers(world)) {
        ARRAY(Storey) sleepers = {0};
        array_reserve(&sleepers, world->faces.count + 1);
        array_resize(&world->floor_shares, world->faces.count);
        for (uint32_t i = 0; i < world->faces.count; i++) {
            const Face *face = &world->faces.items[i];
            world->floor_shares.items[i] = is_by_the_floor(face);
            if (face->rest == FACE_ASLEEP)
                array_push(&sleepers, (Storey){face->position.y, i});
        }
        qsort(sleepers.items, sleepers.count, sizeof(Storey), by_height);
        for (const Storey *sleeper = sleepers.items; sleeper < sleepers.items + sleepers.count; sleeper++)
            world->floor_shares.items[sleeper->index] = share_of_sleeper(world, &world->faces.items[sleeper->index]);
        array_free(&sleepers);
    }
    world->work = work;
}

bool faces_may_rest(const Faces *world, const FaceRules *rules) {
    return rules->gravity > 0 && may_slide(world, rules);
}

bool faces_settle(Faces *world, const FaceRules *rules) {
    bool may_rest = faces_may_rest(world, rules);
    for (size_t i = 0; i < world->faces.count && world->may_be_resting; i++)
        world->faces.items[i].rest = FACE_FLYING;
    world->may_be_resting = may_rest;
    world->floor_shares.count = 0;
    if (!may_rest)
        return false;
    if (may_sleep(world, rules))
        find_sleepers(world, rules);
    bool searched_all = !faces_work_is_spent(world);
    for (size_t i = 0; i < world->faces.count; i++) {
        Face *face = &world->faces.items[i];
        face->stamp = 0;
        if (face->rest == FACE_ASLEEP && searched_all) {
            face->velocity = (Vec2){0, 0};
            face->spin = rules->rough ? 0 : face->spin;
        } else if (lies_on_the_floor(face, rules->gravity)) {
            face->rest = FACE_SLIDING;
            face->velocity.y = 0;
        } else {
            face->rest = FACE_FLYING;
        }
    }
    share_out_loads(world);
    return true;
}

bool face_stop_if_stuck(Face *face, double now, const FaceRules *rules, bool may_rest) {
    if (face->stamp < STUCK_BOUNCES)
        return false;
    double speed = vec2_length(face->velocity);
    if (speed == 0 || speed * (now - face->time) > STUCK_PATH * face->radius)
        return false;
    face_advance(face, now, rules);
    face->velocity = (Vec2){0, 0};
    face->rest = may_rest ? FACE_ASLEEP : FACE_FLYING;
    face->stamp++;
    return true;
}

double faces_resting_weight(const Faces *world, const FaceRules *rules) {
    double mass = 0;
    for (size_t i = 0; i < world->faces.count; i++) {
        const Face *face = &world->faces.items[i];
        if (face->rest == FACE_SLIDING || face->rest == FACE_ASLEEP)
            mass += face_mass(face, rules) * (face->rest == FACE_SLIDING ? 1 : faces_floor_share(world, i));
    }
    return mass * rules->gravity;
}
