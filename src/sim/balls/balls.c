#include "sim/balls/balls.h"

#include "sim/scatter.h"

#define LARGEST_RADIUS 10.0
#define FULLEST 0.1
enum { FEW = 32 }; /* up to this many, asking about every pair beats sorting */

/* Work is counted in moves of one ball. A near pair costs about as much, and a distance far less. */
enum { LOOKS_PER_MOVE = 32, SPARE_WORK = 4000000, WORK_PER_BALL = 20 };

/* What a tick has taken so far. */
typedef struct {
    size_t work;
    bool thinned; /* some touching pairs were left out */
} Effort;

double balls_radius_for(size_t count) {
    double box = 8 * BALLS_HALF_WIDTH * square(BALLS_HALF_WIDTH);
    return lesser(LARGEST_RADIUS, cbrt(FULLEST * box / (4 * PI / 3 * (double)count)));
}

double balls_sub_steps(double speed, double radius) {
    return greater(ceil(2 * speed / radius), 1);
}

void balls_restart(Balls *world, size_t count) {
    world->radius = balls_radius_for(count);
    array_resize(&world->balls, count);
    Scatter scatter = scatter_begin(BALLS_HALF_WIDTH, count, world->radius);
    for (size_t i = 0; i < count; i++) {
        Vec3 position = scatter_place(&scatter, &world->core.random, world->radius);
        world->balls.items[i] = (Ball){position, random_direction(&world->core.random), {0}};
    }
    scatter_end(&scatter);
}

static void move_all(Balls *world, double distance) {
    for (size_t i = 0; i < world->balls.count; i++) {
        Ball *ball = &world->balls.items[i];
        ball->position = vec3_add_scaled(ball->position, ball->velocity, distance);
        ball->moved[0] += (float)(ball->velocity.x * distance);
        ball->moved[1] += (float)(ball->velocity.y * distance);
        ball->moved[2] += (float)(ball->velocity.z * distance);
    }
}

static bool touch(const Balls *world, uint32_t a, uint32_t b) {
    return vec3_distance_squared(world->balls.items[a].position, world->balls.items[b].position) <=
           square(2 * world->radius);
}

/* Lists the touching pairs as {lower id, higher id}, ordered by the first and then the second. */
static void find_touching(Balls *world, Effort *effort) {
    uint32_t count = (uint32_t)world->balls.count;
    KeyedArray *touching = &world->touching;
    touching->count = 0;
    if (count <= FEW) {
        for (uint32_t a = 0; a < count; a++)
            for (uint32_t b = a + 1; b < count; b++)
                if (touch(world, a, b))
                    array_push(touching, (Keyed){a, b});
        effort->work += touching->count + count * count / LOOKS_PER_MOVE;
        return;
    }
    CubeGrid *grid = &world->grid;
    array_resize(&grid->blobs, count);
    for (uint32_t i = 0; i < count; i++)
        grid->blobs.items[i] = blob_at(world->balls.items[i].position, world->radius);
    cube_grid_build(grid, BALLS_HALF_WIDTH, world->radius);
    for (int layer = 0; layer < grid->side; layer++) {
        Listing listing = LANES_CALL(cube_grid_affordable_pairs)(grid, layer, &world->pairs);
        effort->work += world->pairs.count + listing.looks / LOOKS_PER_MOVE;
        effort->thinned |= listing.thinned;
        for (size_t i = 0; i < world->pairs.count; i++) {
            uint32_t a = grid->order.items[world->pairs.a.items[i]], b = grid->order.items[world->pairs.b.items[i]];
            if (touch(world, a, b))
                array_push(touching, a > b ? (Keyed){a, b} : (Keyed){b, a});
        }
    }
    /* The sort is stable, so sorting by the higher id and then by the lower leaves them in dictionary order. */
    sort_by_key(touching, &world->spare);
    for (size_t i = 0; i < touching->count; i++)
        SWAP(uint32_t, touching->items[i].key, touching->items[i].item);
    sort_by_key(touching, &world->spare);
}

/* `closing` is in the balls' own unit of speed. */
static Contact contact_of(const Balls *world, const BallRules *rules, ContactKind kind, uint32_t id, Vec3 normal,
                          double closing) {
    double strength = 2 * fabs(closing) * rules->speed * TICKS_PER_SECOND / BALLS_HALF_WIDTH;
    Vec3 at = vec3_add_scaled(world->balls.items[id].position, normal, world->radius);
    return contact_with(contact_at(kind, at, normal, strength), 0, id, world->radius);
}

static void swap_touching(Balls *world, const BallRules *rules) {
    for (size_t i = 0; i < world->touching.count; i++) {
        Ball *a = &world->balls.items[world->touching.items[i].key],
             *b = &world->balls.items[world->touching.items[i].item];
        Vec3 offset = vec3_sub(b->position, a->position);
        double closing = vec3_dot(offset, vec3_sub(a->velocity, b->velocity));
        if (closing > 0 || rules->literal) {
            SWAP(Vec3, a->velocity, b->velocity);
            Keyed pair = world->touching.items[i];
            Contact contact =
                contact_of(world, rules, CONTACT_BODIES, pair.key, vec3_unit(offset), closing / (2 * world->radius));
            array_push(&world->contacts, contact_with(contact, 1, pair.item, world->radius));
        }
    }
}

static void reflect_at_walls(Balls *world, const BallRules *rules) {
    double edge = BALLS_HALF_WIDTH - world->radius;
    for (size_t i = 0; i < world->balls.count; i++) {
        Ball *ball = &world->balls.items[i];
        double position[] = {ball->position.x, ball->position.y, ball->position.z};
        double *velocity[] = {&ball->velocity.x, &ball->velocity.y, &ball->velocity.z};
        for (int axis = 0; axis < 3; axis++) {
            if (fabs(position[axis]) >= edge && (position[axis] * *velocity[axis] > 0 || rules->literal)) {
                *velocity[axis] = -*velocity[axis]; /* v -= 2 (n . v) n, for n along this axis */
                double outward[3] = {0};
                outward[axis] = copysign(1, position[axis]);
                array_push(&world->contacts, contact_of(world, rules, CONTACT_WALL, (uint32_t)i,
                                                        vec3_from_array(outward), *velocity[axis]));
            }
        }
    }
}

/* A large world is allowed more, unless it is in a heap, where more would only be more of a rough answer. */
static bool can_go_on(const Balls *world, Effort effort) {
    size_t deserving = effort.thinned ? 0 : world->balls.count;
    return effort.work <= SPARE_WORK + WORK_PER_BALL * deserving &&
           world->contacts.count <= BALLS_SPARE_CONTACTS + 2 * deserving;
}

void balls_tick(Balls *world, const BallRules *rules) {
    world->contacts.count = 0;
    for (size_t i = 0; i < world->balls.count; i++)
        world->balls.items[i].moved[0] = world->balls.items[i].moved[1] = world->balls.items[i].moved[2] = 0;

    double sub_steps = rules->literal ? 1 : balls_sub_steps(rules->speed, world->radius);
    Effort effort = {0};
    size_t done = 0;
    for (; (double)done < sub_steps && can_go_on(world, effort); done++) {
        if (rules->speed <= 0)
            continue;
        move_all(world, rules->speed / sub_steps);
        effort.work += world->balls.count + 1;
        find_touching(world, &effort);
        swap_touching(world, rules);
        reflect_at_walls(world, rules);
    }
    world->core.slowed = (double)done < sub_steps || effort.thinned;
    world->core.clock += (double)done / sub_steps;
}

void balls_free(Balls *world) {
    array_free(&world->balls);
    array_free(&world->contacts);
    array_free(&world->touching);
    array_free(&world->spare);
    pairs_free(&world->pairs);
    cube_grid_free(&world->grid);
}

void balls_snapshot(const Balls *world, Bytes *bytes) {
    bytes_append(bytes, &world->core, sizeof world->core);
    bytes_append(bytes, &world->radius, sizeof world->radius);
    bytes_append_array(bytes, &world->balls);
}

void balls_restore(Balls *world, const char *snapshot) {
    bytes_take(&snapshot, &world->core, sizeof world->core);
    bytes_take(&snapshot, &world->radius, sizeof world->radius);
    bytes_take_array(&snapshot, &world->balls);
}
