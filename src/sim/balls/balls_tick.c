/* A tick of the balls: each sub-step moves them, swaps the velocities of those that touch, and reflects at the walls.
 */
#include "base/invariant.h"
#include "base/threads.h"
#include "sim/balls/balls_search.h"

enum { SPARE_WORK = 4000000, WORK_PER_BALL = 20, AHEAD = 12 };

/* It also notes where they are, for the grid, and which are at a wall. Returns the square of the longest move. */
static double move_some(Balls *world, size_t first, size_t end, double distance, bool begins_tick, Indices *by_walls) {
    const double edge = BALLS_HALF_WIDTH - world->radius;
    Ball *balls = world->balls.items;
    Blob *blobs = world->grid.blobs.items;
    array_reserve(by_walls, end - first);
    size_t listed = 0;
    double longest = 0;
    for (size_t i = first; i < end; i++) {
        Ball *ball = &balls[i];
        Vec3 move = vec3_scale(ball->velocity, distance), at = ball->position = vec3_add(ball->position, move);
        blobs[i] = blob_at(at, 0);
        ball->moved[0] = (begins_tick ? 0 : ball->moved[0]) + (float)move.x;
        ball->moved[1] = (begins_tick ? 0 : ball->moved[1]) + (float)move.y;
        ball->moved[2] = (begins_tick ? 0 : ball->moved[2]) + (float)move.z;
        longest = greater(vec3_dot(move, move), longest);
        by_walls->items[listed] = (uint32_t)i;
        listed += greater(greater(fabs(at.x), fabs(at.y)), fabs(at.z)) >= edge;
    }
    by_walls->count = listed;
    return longest;
}

/* Returns the longest move. Bounces only deal the same speeds out afresh, so the next will be no longer. */
static double move_all(Balls *world, double distance, bool begins_tick) {
    size_t count = world->balls.count, shares = world->workers.count;
    double longest = 0;
    array_resize(&world->grid.blobs, count);
    OMP_PARALLEL(for reduction(max : longest) if (count >= BALLS_WORTH_THREADS))
    for (size_t share = 0; share < shares; share++)
        longest = greater(longest, move_some(world, count * share / shares, count * (share + 1) / shares, distance,
                                             begins_tick, &world->workers.items[share].by_walls));
    return sqrt(longest);
}

/* `closing` is in the balls' own unit of speed. */
static inline Contact *add_contact(Balls *world, const BallRules *rules, ContactKind kind, uint32_t id, Vec3 normal,
                                   double closing) {
    double strength = 2 * fabs(closing) * rules->speed * (TICKS_PER_SECOND / BALLS_HALF_WIDTH);
    Vec3 at = vec3_add_scaled(world->balls.items[id].position, normal, world->radius);
    Contact *contact = contacts_add(&world->contacts, kind, at, normal, strength);
    contact_name(contact, 0, id, world->radius);
    return contact;
}

static void swap_touching(Balls *world, const BallRules *rules) {
    const KeyedArray pairs = world->touching;
    Ball *balls = world->balls.items;
    for (size_t i = 0; i < pairs.count; i++) {
        Keyed pair = pairs.items[i], ahead = pairs.items[i + AHEAD < pairs.count ? i + AHEAD : i];
        __builtin_prefetch(&balls[ahead.key]);
        __builtin_prefetch(&balls[ahead.item]);
        Ball *a = &balls[pair.key], *b = &balls[pair.item];
        Vec3 offset = vec3_sub(b->position, a->position);
        double closing = vec3_dot(offset, vec3_sub(a->velocity, b->velocity));
        if (balls_touch(world, pair.key, pair.item) && (closing > 0 || rules->literal)) {
            SWAP(Vec3, a->velocity, b->velocity);
            contact_name(
                add_contact(world, rules, CONTACT_BODIES, pair.key, vec3_unit(offset), closing / (2 * world->radius)),
                1, pair.item, world->radius);
        }
    }
}

static void reflect_at_walls(Balls *world, const BallRules *rules, const Indices *by_walls) {
    double edge = BALLS_HALF_WIDTH - world->radius;
    for (size_t i = 0; i < by_walls->count; i++) {
        __builtin_prefetch(&world->balls.items[by_walls->items[i + AHEAD < by_walls->count ? i + AHEAD : i]]);
        Ball *ball = &world->balls.items[by_walls->items[i]];
        double position[] = {ball->position.x, ball->position.y, ball->position.z};
        double *velocity[] = {&ball->velocity.x, &ball->velocity.y, &ball->velocity.z};
        for (int axis = 0; axis < 3; axis++) {
            if (fabs(position[axis]) >= edge && (position[axis] * *velocity[axis] > 0 || rules->literal)) {
                *velocity[axis] = -*velocity[axis]; /* v -= 2 (n . v) n, for n along this axis */
                double outward[3] = {0};
                outward[axis] = copysign(1, position[axis]);
                add_contact(world, rules, CONTACT_WALL, by_walls->items[i], vec3_from_array(outward), *velocity[axis]);
            }
        }
    }
}

/* A large world is allowed more, unless it is in a heap, where more would only be more of a rough answer. */
static bool can_go_on(const Balls *world, BallEffort effort) {
    size_t deserving = effort.thinned ? 0 : world->balls.count;
    return effort.work <= SPARE_WORK + WORK_PER_BALL * deserving &&
           world->contacts.count <= BALLS_SPARE_CONTACTS + 2 * deserving;
}

void balls_tick(Balls *world, const BallRules *rules) {
    world->contacts.count = 0;
    world->has_near_pairs = false;
    while (world->workers.count < (size_t)threads_count())
        array_push(&world->workers, (BallWorker){0});
    for (size_t i = 0; i < world->balls.count && rules->speed <= 0; i++)
        world->balls.items[i].moved[0] = world->balls.items[i].moved[1] = world->balls.items[i].moved[2] = 0;

    double sub_steps = rules->literal ? 1 : balls_sub_steps(rules->speed, world->radius);
    BallEffort effort = {0};
    size_t done = 0;
    for (; (double)done < sub_steps && can_go_on(world, effort); done++) {
        if (rules->speed <= 0)
            continue;
        double longest = move_all(world, rules->speed / sub_steps, done == 0);
        effort.work += world->balls.count + 1;
        balls_find_touching(world, (double)done + 1 < sub_steps ? longest : 0, &effort);
        swap_touching(world, rules);
        for (size_t share = 0; share < world->workers.count; share++)
            reflect_at_walls(world, rules, &world->workers.items[share].by_walls);
    }
    INVARIANT(sub_steps >= 1 && (double)done <= sub_steps);
    world->core.slowed = (double)done < sub_steps || effort.thinned;
    world->core.clock += (double)done / sub_steps;
}
