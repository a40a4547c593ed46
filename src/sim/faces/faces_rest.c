#include "sim/faces/faces_rest.h"

#include "sim/faces/face_bounce.h"

#define SLEEPY_SPEED 0.5  /* in pile speeds */
#define TOUCHING_GAP 0.02 /* in radii: a face trembles, so what it leans on is seldom quite touching it */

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

/* A warm floor lets no face lie. In a bare arena, faces that lose no energy hop for as long as a tick can afford it,
 * as recordings of such worlds expect. */
static bool may_slide(const Faces *world, const FaceRules *rules) {
    if (rules->wall_temperature > 0 || face_rules_lose_energy(rules))
        return rules->wall_temperature == 0;
    double lying = 0, hops_each = TICK_SECONDS * rules->gravity / (2 * face_least_hop(rules->gravity));
    for (size_t i = 0; i < world->faces.count; i++)
        lying += lies_on_the_floor(&world->faces.items[i], rules->gravity);
    bool bare = world->solids.strokes.count == 0 && world->piston.inset == 0 && world->piston.speed == 0;
    return bare && !rules->ghosts ? lying * (hops_each + 1) >= (double)world->allowed.events : lying > 0;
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

/* What touches a face: the most upward of the pushes to the left and to the right, as the y of a unit vector. */
typedef struct {
    double leftward, rightward;
    bool level; /* something fixed pushes straight up */
} Pushes;

static void add_push(Pushes *pushes, Vec2 normal) {
    if (normal.x < 0)
        pushes->leftward = greater(pushes->leftward, normal.y);
    else if (normal.x > 0)
        pushes->rightward = greater(pushes->rightward, normal.y);
    else
        pushes->level |= normal.y > 0;
}

static Pushes fixed_pushes(Faces *world, const Face *face) {
    Pushes pushes = {-INFINITY, -INFINITY, is_by_the_floor(face)};
    double reach = (1 + TOUCHING_GAP) * face->radius;
    if (face->position.x - reach <= -1)
        add_push(&pushes, (Vec2){1, 0});
    if (face->position.x + reach >= faces_right(world))
        add_push(&pushes, (Vec2){-1, 0});
    Indices *near = &world->near_fixtures;
    world->work.looks += stroke_grid_near(&world->solids, box_around(face->position, reach), near);
    world->work.looks += near->count;
    for (size_t i = 0; i < near->count; i++) {
        const Fixture *fixture = &world->fixtures.items[near->items[i]];
        if (fixture_kick(fixture).speed == 0 && fixture_distance(fixture, face->position) <= reach)
            add_push(&pushes, fixture_normal(fixture, face->position));
    }
    return pushes;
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

/* A face is held if fixed things and sleeping faces push it both ways, and between them upward. On level ground any
 * push each way will do, even the weight of a face that is awake: a pile has to start somewhere. */
static bool is_held(Faces *world, const Face *face) {
    Pushes pushes = fixed_pushes(world, face);
    bool grounded = pushes.level;
    find_touching(world, face);
    for (size_t i = 0; i < world->near.count; i++) {
        const Face *other = &world->faces.items[world->near.items[i]];
        Vec2 normal = vec2_unit(vec2_sub(face->position, other->position));
        bool weighs = grounded && normal.y < -TOUCHING_GAP && !is_by_the_floor(other);
        if (other->rest == FACE_ASLEEP || weighs)
            add_push(&pushes, normal);
    }
    double lift = pushes.leftward + pushes.rightward;
    return pushes.level ? isfinite(lift) : lift > 0;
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

bool faces_may_rest(const Faces *world, const FaceRules *rules) {
    return rules->gravity > 0 && may_slide(world, rules);
}

bool faces_settle(Faces *world, const FaceRules *rules) {
    bool may_rest = faces_may_rest(world, rules);
    for (size_t i = 0; i < world->faces.count && world->may_be_resting; i++)
        world->faces.items[i].rest = FACE_FLYING;
    world->may_be_resting = may_rest;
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
        if (face->rest != FACE_FLYING && (world->solids.strokes.count == 0 || is_by_the_floor(face)))
            mass += face_mass(face, rules);
    }
    return mass * rules->gravity;
}
