#include "sim/boids/boids_food.h"

#include "sim/boids/boids_extras.h"

#define USUAL_SINKING 0.01
#define JOSTLE 0.0005 /* the most that a piece's x and z velocity change in a step */

void food_begin_step(Boids *world) {
    const double rounding = 1e-9;
    double now = boids_time(world) + rounding * world->model.dt;
    world->food_tree.points.count = 0;
    for (size_t i = 0; i < world->food.count; i++) {
        Food *piece = &world->food.items[i];
        piece->entered |= piece->time <= now;
        if (piece->entered)
            array_push(&world->food_tree.points, (KdPoint){vec3_confine(piece->position, TANK_HALF), (uint32_t)i});
    }
    if (world->food_tree.points.count > 0)
        kd_tree_build(&world->food_tree);
}

static void sink(Food *piece, Random *random, double dt) {
    if (piece->position.y <= -TANK_HALF.y) {
        piece->velocity = vec3_splat(0);
    } else {
        piece->velocity.x += random_between(random, -JOSTLE, JOSTLE);
        piece->velocity.z += random_between(random, -JOSTLE, JOSTLE);
        if (piece->velocity.y >= 0)
            piece->velocity.y = -USUAL_SINKING;
    }
    piece->position = vec3_confine(vec3_add_scaled(piece->position, piece->velocity, dt), TANK_HALF);
}

/* Inside a rock it would be out of reach, and the school would wait by it for ever. */
static void slide_off_rocks(const Boids *world, Food *piece) {
    Boid moved = {piece->position, piece->velocity};
    moved = extras_keep_out_of_obstacles(world, moved);
    piece->position = moved.position;
}

void food_end_step(Boids *world, const BoidRules *rules) {
    for (size_t i = 0; i < world->workers.count; i++) {
        for (KeyedArray *eaten = &world->workers.items[i].eaten; eaten->count > 0;) {
            Keyed meal = eaten->items[--eaten->count];
            uint32_t *eater = &world->food.items[meal.key].eater;
            *eater = *eater && *eater <= meal.item ? *eater : meal.item + 1;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < world->food.count; i++) {
        Food piece = world->food.items[i];
        if (piece.eater) {
            Contact meal = contact_at(CONTACT_MEAL, piece.position, vec3_splat(0), 0.5);
            array_push(&world->contacts, contact_with(meal, 0, piece.eater - 1, world->model.size));
            continue;
        }
        if (piece.entered)
            sink(&piece, &world->core.random, world->model.dt);
        if (piece.entered && world->roams && rules->obstacles)
            slide_off_rocks(world, &piece);
        world->food.items[kept++] = piece;
    }
    world->food.count = kept;
}
