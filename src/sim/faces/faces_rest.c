#include "sim/faces/faces_rest.h"

#include "sim/faces/face.h"

FaceTouch touch_of_side(Wall wall, Sides sides, Vec2 centre, double radius) {
    Vec2 outward = wall_outward(wall), across = vec2_perpendicular(outward);
    Vec2 along = {across.x * sides.half.x, across.y * sides.half.y};
    Vec2 middle =
        wall == WALL_RIGHT ? (Vec2){sides.right, 0} : (Vec2){outward.x * sides.half.x, outward.y * sides.half.y};
    return (FaceTouch){.shape = {{vec2_sub(middle, along), vec2_add(middle, along)}, 0},
                       .normal = vec2_scale(outward, -1),
                       .gap = vec2_dot(vec2_sub(middle, centre), outward) - radius};
}

static FaceTouch touch_of_fixture(const Fixture *fixture, Vec2 centre, double radius) {
    return (FaceTouch){fixture_shape(fixture, centre), fixture_normal(fixture, centre),
                       fixture_distance(fixture, centre) - radius, fixture};
}

static FaceTouch touch_of_face(const Face *face, Vec2 centre, double radius) {
    Vec2 offset = vec2_sub(centre, face->position);
    double distance = vec2_length(offset);
    return (FaceTouch){.shape = {{face->position, face->position}, face->radius},
                       .normal = distance > 0 ? vec2_scale(offset, 1 / distance) : offset,
                       .gap = distance - face->radius - radius};
}

/* A face may touch two of them at once. */
static void add_blades(Faces *world, const Fixture *fixture, Vec2 centre, double radius, double slack) {
    for (uint32_t i = 0; i < fixture->rotor.blades; i++) {
        Segment blade = rotor_blade(&fixture->rotor, i, 0);
        Vec2 offset = segment_offset(&blade, centre);
        if (vec2_length(offset) <= radius + slack)
            array_push(&world->scratch->touches,
                       (FaceTouch){{blade, 0}, vec2_unit(offset), vec2_length(offset) - radius, fixture});
    }
}

/* ---- What a face touches, or nearly does ---- */

/* Leaves in the world's `touches` the sides and solid fixtures that are within `slack` of a disc. A piston or a rotor
 * that is moving is not among them. */
static void faces_find_solids_near(Faces *world, Vec2 centre, double radius, double slack, Sides sides) {
    world->scratch->touches.count = 0;
    bool is_by_a_side = !sides.are_open && (fabs(centre.x) + radius + slack >= sides.right ||
                                            fabs(centre.y) + radius + slack >= sides.half.y);
    for (Wall wall = WALL_LEFT; wall <= WALL_CEILING && is_by_a_side; wall++) {
        FaceTouch side = touch_of_side(wall, sides, centre, radius);
        if (side.gap <= slack && (wall != WALL_RIGHT || sides.velocity == 0))
            array_push(&world->scratch->touches, side);
    }
    if (world->scratch->solid_count == 0)
        return;
    Indices *near = &world->scratch->near_fixtures;
    world->work.looks += stroke_grid_near(&world->scratch->fixture_grid, box_around(centre, radius + slack), near);
    world->work.looks += near->count;
    world->scratch->searches++;
    for (size_t i = 0; i < near->count; i++) {
        const Fixture *fixture = &world->fixtures.items[near->items[i]];
        if (!fixture_is_solid(fixture) || fixture_is_turning(fixture) ||
            faces_has_asked(world->scratch, near->items[i]))
            continue;
        if (fixture_is_rotor(fixture))
            add_blades(world, fixture, centre, radius, slack);
        else if (fixture_distance(fixture, centre) <= radius + slack)
            array_push(&world->scratch->touches, touch_of_fixture(fixture, centre, radius));
    }
}

/* Whether something this wide can go between two things that it touches. */
static bool touches_let_pass(const FaceTouch *a, const FaceTouch *b, double width) {
    return capsule_gap(a->shape, b->shape) >= width - 2 * FACES_TOUCHING;
}

#define SLEEPY_SPEED 0.5  /* in pile speeds */
#define TOUCHING_GAP 0.02 /* in radii: a face trembles, so what it leans on is seldom quite touching it */
#define SURE_LIFT 0.6     /* two things that give this much within that gap are too close together to let a face by */
#define FURTHEST_SEAT 0.1 /* in radii: between two fixtures it may sleep this far above where it would stick */
#define PINCHING_GAP 1e-4 /* in radii */
#define WIDEST_ANGLE 0.05 /* its sine; a face leaves a wider corner within WEDGE_BOUNCES */

/* A face is stuck after this many bounces in a tick, if it has moved less than this many radii since the last. */
enum { STUCK_BOUNCES = 1000 };
#define STUCK_PATH 1e-5
#define CRUSHED_PATH 0.01 /* the same where blades or strings may have forced it into a corner */

static double height_of(const Faces *world, const Face *face) {
    return world->is_open ? INFINITY : face->position.y + (faces_half(world).y - face->radius);
}

static bool is_by_the_floor(const Faces *world, const Face *face) {
    return height_of(world, face) <= TOUCHING_GAP * face->radius;
}

/* Whether its hops would be no more than twice as fast as the least. */
static bool lies_on_the_floor(const Faces *world, const Face *face, double gravity) {
    return square(face->velocity.y) + 2 * gravity * greater(height_of(world, face), 0) <=
           square(2 * face_least_hop(gravity));
}

/* A warm floor lets no face lie. Faces that lose no energy lie on it only if they were put there. */
static bool may_slide(const Faces *world, const FaceRules *rules) {
    if (rules->wall_temperature > 0 || face_rules_lose_energy(rules))
        return rules->wall_temperature == 0;
    for (size_t i = 0; i < world->faces.count; i++)
        if (lies_on_the_floor(world, &world->faces.items[i], rules->gravity))
            return true;
    return false;
}

/* A sleeping face would stand in the way of a piston. */
static bool may_sleep(const Faces *world, const FaceRules *rules) {
    return face_rules_lose_energy(rules) && !rules->ghosts && !piston_may_move(&world->piston);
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
    faces_find_solids_near(world, face->position, face->radius, TOUCHING_GAP * face->radius, faces_sides(world));
    size_t kept = 0;
    for (size_t i = 0; i < world->scratch->touches.count; i++) {
        const FaceTouch *touch = &world->scratch->touches.items[i];
        if (!touch->fixture || fixture_kick(touch->fixture).speed == 0)
            world->scratch->touches.items[kept++] = *touch;
    }
    world->scratch->touches.count = kept;
}

/* Leaves in `near` the other faces that touch this one. */
static void find_touching(Faces *world, const Face *face) {
    Indices *near = &world->scratch->near;
    Box2 place = box_around(face->position, TOUCHING_GAP * face->radius);
    world->work.looks += loose_grid_near(&world->scratch->grid, 0, place, face->radius, true, near);
    world->work.looks += near->count;
    size_t kept = 0;
    for (size_t i = 0; i < near->count; i++) {
        const Face *other = &world->faces.items[near->items[i]];
        Vec2 offset = vec2_sub(face->position, other->position);
        double reach = face->radius + other->radius + TOUCHING_GAP * lesser(face->radius, other->radius);
        near->items[kept] = near->items[i];
        kept += (other != face) & (vec2_dot(offset, offset) <= square(reach));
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

static bool is_across(Vec2 normal, Vec2 other) {
    return vec2_dot(normal, other) < 0 && fabs(vec2_cross(normal, other)) <= WIDEST_ANGLE;
}

/* Whether a sleeper in `near`, and another or one of the `touches`, leave a face no room to work its way out. */
static bool is_pinched(Faces *world, const Face *face) {
    const size_t solids = world->scratch->touches.count;
    FOR_EACH_OF (const uint32_t, index, world->scratch->near.items, world->scratch->near.count) {
        const Face *one = &world->faces.items[*index];
        FaceTouch touch = touch_of_face(one, face->position, face->radius);
        if (one->rest == FACE_ASLEEP && touch.gap <= PINCHING_GAP * face->radius)
            array_push(&world->scratch->touches, touch);
    }
    const FaceTouch *touches = world->scratch->touches.items;
    for (size_t i = solids; i < world->scratch->touches.count; i++)
        for (size_t j = 0; j < i; j++)
            if (touches[j].gap <= PINCHING_GAP * face->radius && is_across(touches[i].normal, touches[j].normal))
                return true;
    return false;
}

/* A face is held if fixed things and sleeping faces push it both ways, and between them upward. On level ground any
 * push each way will do, even the weight of a face that is awake: a pile has to start somewhere. */
static bool is_held(Faces *world, const Face *face) {
    Pushes pushes = {.leftward.normal.y = -INFINITY, .rightward.normal.y = -INFINITY};
    find_supports(world, face);
    for (size_t i = 0; i < world->scratch->touches.count; i++)
        add_push(&pushes, &world->scratch->touches.items[i]);
    bool grounded = pushes.level;
    find_touching(world, face);
    for (size_t i = 0; i < world->scratch->near.count; i++) {
        const Face *other = &world->faces.items[world->scratch->near.items[i]];
        if (other->rest != FACE_ASLEEP && !grounded)
            continue;
        FaceTouch touch = touch_of_face(other, face->position, face->radius);
        if (other->rest == FACE_ASLEEP || (touch.normal.y < -TOUCHING_GAP && !is_by_the_floor(world, other)))
            add_push(&pushes, &touch);
        if (pushes.leftward.normal.y + pushes.rightward.normal.y >= SURE_LIFT)
            return true;
    }
    return pushes.level ? isfinite(pushes.leftward.normal.y + pushes.rightward.normal.y)
                        : is_seated(face, &pushes.leftward, &pushes.rightward) || is_pinched(world, face);
}

/* Wakes the doubted faces that are not held, and casts doubt on those that touch them. All are judged before any is
 * woken, so that their order does not matter. A face's stamp is the last round for which it was listed. */
static void judge_doubted(Faces *world, unsigned round) {
    Face *faces = world->faces.items;
    world->scratch->next_doubted.count = world->scratch->fallen.count = 0;
    for (size_t i = 0; i < world->scratch->doubted.count && !faces_work_is_spent(world); i++) {
        uint32_t index = world->scratch->doubted.items[i];
        if (faces[index].rest != FACE_ASLEEP || is_held(world, &faces[index]))
            continue;
        array_push(&world->scratch->fallen, index);
        faces[index].may_doze &= round > 1; /* or it would be stopped each tick, and never reach its seat */
        for (size_t j = 0; j < world->scratch->near.count; j++) {
            Face *other = &faces[world->scratch->near.items[j]];
            if (other->rest == FACE_ASLEEP && other->stamp != round) {
                other->stamp = round & STAMP_MASK;
                array_push(&world->scratch->next_doubted, world->scratch->near.items[j]);
            }
        }
    }
    for (size_t i = 0; i < world->scratch->fallen.count; i++)
        faces[world->scratch->fallen.items[i]].rest = FACE_FLYING;
    SWAP(Indices, world->scratch->doubted, world->scratch->next_doubted);
}

static void forbid_sleep(Face *face) {
    face->rest = FACE_FLYING;
    face->may_doze = false;
}

/* A sleeping face would not follow its string, and would stand in the way of a turning blade and what that pushes. */
static void keep_awake(Faces *world) {
    const double stirred = 1.5; /* times the length of the blades */
    Face *faces = world->faces.items;
    Indices *near = &world->scratch->near;
    FOR_EACH (const Tie, tie, &world->ties)
        for (int end = 0; end < 2 && !tie_is_bond(tie) && tie->ends[end] != NO_BODY; end++)
            forbid_sleep(&faces[tie->ends[end]]);
    FOR_EACH (const uint32_t, index, &world->scratch->rotors) {
        const Rotor *rotor = &world->fixtures.items[*index].rotor;
        if (rotor->turning == 0 || faces_work_is_spent(world))
            continue;
        world->work.looks += loose_grid_near(&world->scratch->grid, 0,
                                             box_around(rotor->pivot, stirred * rotor->radius), 0, false, near);
        world->work.looks += near->count;
        FOR_EACH (const uint32_t, face, near)
            if (vec2_length(vec2_sub(faces[*face].position, rotor->pivot)) <
                stirred * rotor->radius + faces[*face].radius)
                forbid_sleep(&faces[*face]);
    }
}

/* A face that is stuck to a sleeper is held by that. Those that are slow enough have been listed. */
static void spread_sleep(Faces *world) {
    const Tension *tension = &world->scratch->tension;
    Face *faces = world->faces.items;
    Indices *sleepers = &world->scratch->doubted;
    for (uint32_t i = 0; i < world->faces.count; i++)
        if (faces[i].rest == FACE_ASLEEP)
            array_push(sleepers, i);
    while (sleepers->count > 0) {
        uint32_t face = sleepers->items[--sleepers->count];
        for (uint32_t i = tension->newest.items[face]; i != NO_TIE; i = tension_older(tension, i, face)) {
            const Tie *tie = &world->ties.items[i];
            uint32_t other = tie->ends[0] ^ tie->ends[1] ^ face;
            if (tie_is_bond(tie) && faces[other].is_listed && faces[other].rest != FACE_ASLEEP) {
                faces[other].rest = FACE_ASLEEP;
                array_push(sleepers, other);
            }
        }
    }
}

/* Puts every slow face to sleep, then wakes those that nothing holds. Building up from the floor instead would miss
 * the arches, whose faces hold each other. */
static void find_sleepers(Faces *world, const FaceRules *rules) {
    world->scratch->doubted.count = 0;
    for (uint32_t i = 0; i < world->faces.count; i++) {
        world->faces.items[i].may_doze = true;
        if (face_is_slower(&world->faces.items[i], SLEEPY_SPEED, rules)) {
            world->faces.items[i].rest = FACE_ASLEEP;
            array_push(&world->scratch->doubted, i);
        }
    }
    if (world->scratch->doubted.count == 0)
        return;
    faces_index(world, (Leg){0}, 0, 0);
    keep_awake(world);
    bool has_bonds = rules->stick && world->ties.count > 0;
    for (size_t i = 0; i < world->faces.count && has_bonds; i++)
        world->faces.items[i].is_listed = world->faces.items[i].rest == FACE_ASLEEP;
    for (unsigned round = 1; world->scratch->doubted.count > 0; round++)
        judge_doubted(world, round);
    if (has_bonds)
        spread_sleep(world);
    for (size_t i = 0; i < world->faces.count && has_bonds; i++)
        world->faces.items[i].is_listed = false;
}

/* How much of a face's load a support takes, beside the others. Between two, that is exactly as n.y / |n.x|. */
static double bearing_of(Vec2 normal) {
    return greater(normal.y, 0) / (fabs(normal.x) + 1e-3);
}

/* Those that it lies on are lower, and so have their shares already. */
static double share_of_sleeper(Faces *world, const Face *face) {
    if (is_by_the_floor(world, face))
        return 1;
    double all = 0, by_floor = 0;
    find_supports(world, face);
    for (size_t i = 0; i < world->scratch->touches.count; i++)
        all += bearing_of(world->scratch->touches.items[i].normal);
    find_touching(world, face);
    for (size_t i = 0; i < world->scratch->near.count; i++) {
        const Face *other = &world->faces.items[world->scratch->near.items[i]];
        double bearing =
            other->rest == FACE_ASLEEP ? bearing_of(touch_of_face(other, face->position, face->radius).normal) : 0;
        all += bearing;
        by_floor += bearing * world->scratch->floor_shares.items[world->scratch->near.items[i]];
    }
    return all > 0 ? by_floor / all : 0;
}

static bool fixtures_bear_sleepers(Faces *world) {
    for (size_t i = 0; i < world->faces.count && world->scratch->solid_count > 0; i++) {
        if (world->faces.items[i].rest != FACE_ASLEEP)
            continue;
        find_supports(world, &world->faces.items[i]);
        for (size_t j = 0; j < world->scratch->touches.count; j++)
            if (world->scratch->touches.items[j].normal.y > 0 && world->scratch->touches.items[j].fixture)
                return true;
    }
    return false;
}

static int by_height(const void *a, const void *b) {
    double first = ((const Sleeper *)a)->height, second = ((const Sleeper *)b)->height;
    return (first > second) - (first < second);
}

/* It is only for a reading, so it does not count as work. */
static void share_out_loads(Faces *world) {
    FaceWork work = world->work;
    if (fixtures_bear_sleepers(world)) {
        world->scratch->sleepers.count = 0;
        array_reserve(&world->scratch->sleepers, world->faces.count + 1);
        array_resize(&world->scratch->floor_shares, world->faces.count);
        for (uint32_t i = 0; i < world->faces.count; i++) {
            const Face *face = &world->faces.items[i];
            world->scratch->floor_shares.items[i] = is_by_the_floor(world, face);
            if (face->rest == FACE_ASLEEP)
                array_push(&world->scratch->sleepers, (Sleeper){face->position.y, i});
        }
        qsort(world->scratch->sleepers.items, world->scratch->sleepers.count, sizeof(Sleeper), by_height);
        FOR_EACH (const Sleeper, sleeper, &world->scratch->sleepers)
            world->scratch->floor_shares.items[sleeper->index] =
                share_of_sleeper(world, &world->faces.items[sleeper->index]);
    }
    world->work = work;
}

/* What that would return. */
static bool faces_may_rest(const Faces *world, const FaceRules *rules) {
    return rules->gravity > 0 && may_slide(world, rules);
}

bool faces_settle(Faces *world, const FaceRules *rules) {
    bool may_rest = faces_may_rest(world, rules);
    for (size_t i = 0; i < world->faces.count && world->may_be_resting; i++)
        world->faces.items[i].rest = FACE_FLYING;
    world->may_be_resting = may_rest;
    world->scratch->floor_shares.count = 0;
    if (!may_rest)
        return false;
    if (may_sleep(world, rules))
        find_sleepers(world, rules);
    bool searched_all = !faces_work_is_spent(world);
    for (size_t i = 0; i < world->faces.count; i++) {
        Face *face = &world->faces.items[i];
        face->stamp = 0;
        if (face->rest == FACE_ASLEEP && searched_all) {
            face_fall_asleep(face, rules);
        } else if (lies_on_the_floor(world, face, rules->gravity)) {
            face->rest = FACE_SLIDING;
            face->velocity.y = 0;
        } else {
            face->rest = FACE_FLYING;
        }
    }
    share_out_loads(world);
    return true;
}

bool face_stop_if_stuck(const Tick *tick, Face *face) {
    double now = tick->now, least_path = tick->may_crush ? CRUSHED_PATH : STUCK_PATH;
    if (face_bounces(face) < STUCK_BOUNCES)
        return false;
    double speed = vec2_length(face->velocity);
    if (speed == 0 || speed * (now - face->time) > least_path * face->radius)
        return false;
    face_advance(face, now, &tick->rules);
    face->velocity = (Vec2){0, 0};
    face->rest = tick->may_rest ? FACE_ASLEEP : FACE_FLYING;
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

#define MOST_RATTLES 1000.0 /* in a tick; a gap that would give more counts as no room */
#define MOST_SLACK 0.01     /* in radii; a wider gap is room, however fast the face */

enum { ROW_BOUNCES = 8 }; /* the faces of a row that rattles have each had this many */

/* Of the world's `touches`, the nearest that is across from `normal`, or NULL. */
static const FaceTouch *solid_across(const Faces *world, Vec2 normal) {
    const FaceTouch *nearest = NULL;
    for (size_t i = 0; i < world->scratch->touches.count; i++) {
        const FaceTouch *touch = &world->scratch->touches.items[i];
        if (is_across(normal, touch->normal) && (!nearest || touch->gap < nearest->gap))
            nearest = touch;
    }
    return nearest;
}

/* Whether the world's `touches` and `normal` push a face from all round. */
static bool is_caged(const Faces *world, Vec2 normal) {
    Vec2 left = normal, right = normal; /* the pushes that are turned furthest from it, each way */
    for (size_t i = 0; i < world->scratch->touches.count; i++) {
        Vec2 push = world->scratch->touches.items[i].normal, *furthest = vec2_cross(normal, push) > 0 ? &left : &right;
        if (vec2_dot(normal, push) < vec2_dot(normal, *furthest))
            *furthest = push;
    }
    return vec2_cross(left, right) > WIDEST_ANGLE;
}

/* Replaces `last` by the next face of a row that runs along `normal`, as that is now. Takes their gap off `slack`,
 * and adds it to the world's `row`. */
static bool step_along_row(Tick *tick, Face *last, Vec2 normal, double *slack) {
    Faces *world = tick->world;
    world->work.looks += loose_grid_near(&world->scratch->grid, 0, box_around(last->position, *slack), last->radius,
                                         true, &world->scratch->near);
    world->work.looks += world->scratch->near.count;
    Face next = {.id = NO_BODY};
    double gap = 0;
    uint32_t index = 0;
    for (size_t i = 0; i < world->scratch->near.count; i++) {
        Face other = tick->faces[world->scratch->near.items[i]];
        if (face_bounces(&other) < ROW_BOUNCES || other.rest == FACE_GONE || other.id == last->id || other.id > next.id)
            continue;
        face_advance(&other, tick->now, &tick->rules);
        FaceTouch touch = touch_of_face(&other, last->position, last->radius);
        if (touch.gap <= *slack && is_across(normal, touch.normal)) {
            next = other;
            index = world->scratch->near.items[i];
            gap = greater(touch.gap, 0);
        }
    }
    if (next.id == NO_BODY)
        return false;
    *last = next;
    *slack -= gap;
    array_push(&world->scratch->row, index);
    return true;
}

/* The speed of a hop that stays within the room that a wedged face is given. */
static double hop_within_room(const Face *face, double pull) {
    return sqrt(2 * greater(pull, 0) * WEDGE_ROOM * face->radius);
}

/* It can go on along the gap, and loses its speed across it. */
static Vec2 velocity_along_gap(const Face *face, const FaceTouch *hit, double gravity) {
    Vec2 normal = hit->normal;
    double pressing = gravity * normal.y;
    if (hit->fixture && hit->fixture->kind == FIXTURE_ARC)
        pressing += square(vec2_cross(face->velocity, normal)) * arc_curvature_for(&hit->fixture->arc, face);
    double parting = greater(hop_within_room(face, pressing), face_clear_speed(face->velocity));
    return vec2_add_scaled(face->velocity, normal, parting - vec2_dot(face->velocity, normal));
}

/* The gap narrows to less than its width. All its bounces there would turn it round, or bring it to rest. */
static Vec2 velocity_out_of_gap(const Face *face, Vec2 normal, Vec2 other, const FaceRules *rules) {
    Vec2 out = vec2_perpendicular(vec2_unit(vec2_sub(normal, other)));
    double speed = greater(rules->wall_loss > 0 ? 0 : vec2_length(face->velocity), face_highest_hop(rules->gravity));
    return vec2_scale(out, vec2_dot(out, vec2_add(normal, other)) > 0 ? speed : -speed);
}

/* It has nowhere to go. Under gravity it must tremble, as nothing else would bear its weight. */
static Vec2 velocity_in_cage(const Face *face, Vec2 normal, double gravity) {
    Vec2 reflected = vec2_add_scaled(face->velocity, normal, -2 * vec2_dot(face->velocity, normal));
    Vec2 heading = vec2_unit(vec2_add_scaled(reflected, normal, face_least_hop(gravity) + face_clear_speed(reflected)));
    return vec2_scale(heading, hop_within_room(face, gravity));
}

/* Whether it is inside an arc that is hardly wider than itself, and has no opening that it could leave by. */
static bool is_ringed(const Face *face, const Fixture *fixture) {
    double slack = lesser(vec2_length(face->velocity) * TICK_SECONDS / MOST_RATTLES, MOST_SLACK * face->radius);
    return fixture && fixture->kind == FIXTURE_ARC && arc_sweep(&fixture->arc) > 180 &&
           fixture->arc.radius - face->radius <= slack + 4 * WEDGE_ROOM * face->radius &&
           vec2_length(vec2_sub(face->position, fixture->arc.centre)) < fixture->arc.radius / 2;
}

static bool find_outcome(Tick *tick, const Face *face, const FaceTouch *hit, Vec2 *velocity) {
    Faces *world = tick->world;
    double closing = fabs(vec2_dot(face->velocity, hit->normal)), gravity = tick->rules.gravity;
    double slack =
               lesser(closing * TICK_SECONDS / MOST_RATTLES, MOST_SLACK * face->radius) + 4 * WEDGE_ROOM * face->radius,
           width = 0;
    Face last = *face;
    world->scratch->row.count = 0;
    if (is_ringed(face, hit->fixture)) {
        *velocity = velocity_in_cage(face, hit->normal, gravity);
        return true;
    }
    do {
        width += 2 * last.radius;
        faces_find_solids_near(world, last.position, last.radius, slack, tick->sides);
        const FaceTouch *across = solid_across(world, hit->normal);
        if (across) {
            bool passes = touches_let_pass(hit, across, width) || vec2_cross(hit->normal, across->normal) == 0;
            *velocity = passes ? velocity_along_gap(face, hit, gravity)
                               : velocity_out_of_gap(face, hit->normal, across->normal, &tick->rules);
            return true;
        }
        if (last.id == face->id && is_caged(world, hit->normal)) {
            *velocity = velocity_in_cage(face, hit->normal, gravity);
            return true;
        }
    } while (!tick->rules.ghosts && step_along_row(tick, &last, hit->normal, &slack));
    return false;
}

bool face_bounce_if_wedged(Tick *tick, Face *face, FaceTouch hit, Bounce *bounce) {
    Vec2 velocity;
    if (!find_outcome(tick, face, &hit, &velocity))
        return false;
    *bounce = (Bounce){-vec2_dot(face->velocity, hit.normal), vec2_dot(velocity, hit.normal)};
    face->velocity = velocity;
    face->is_wedged = true;
    for (size_t i = 0; i < tick->world->scratch->row.count; i++)
        tick->faces[tick->world->scratch->row.items[i]].is_wedged = true;
    face_count_bounce(face, tick->rules.gravity);
    return true;
}
