#include "sim/faces/faces_fill.h"

#define RADIUS_PER_CELL 0.30901936161855165 /* sqrt(0.3 / pi) */
#define LARGEST_CHOSEN_RADIUS 0.1
#define FASTEST_CHOSEN_SPEED 0.5
#define RADII_PER_TICK 0.25
#define MOST_LOOKS 500000000 /* at what is in the way, which only a thicket of fixtures can use up */

typedef ARRAY(Vec2) Places;

/* Tries one random place in each cell of a lattice, and lists those that are free. Places in different cells
 * cannot overlap, so only what is already in the arena needs checking. */
static void find_places(Faces *world, const FaceRules *rules, const Crowd *crowd, size_t columns, size_t rows,
                        double radius, uint64_t last_look, Places *places) {
    Vec2 cell = {(crowd->right - crowd->left) / (double)columns, 2 / (double)rows};
    places->count = 0;
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < columns && world->edit_looks < last_look; column++) {
            Vec2 place = {crowd->left + (double)column * cell.x, (double)row * cell.y - 1};
            place.x += random_between(&world->core.random, radius, cell.x - radius);
            place.y += random_between(&world->core.random, radius, cell.y - radius);
            if (faces_fit_under(world, rules, place, radius, 0) == FIT_YES)
                array_push(places, place);
        }
    }
}

/* Makes the lattice finer until enough places are free, and returns the radius that they are for; 0 if it cannot. */
static double find_enough_places(Faces *world, const FaceRules *rules, const Crowd *crowd, Places *places) {
    double width = crowd->right - crowd->left, cells = (double)crowd->count;
    double most_cells = 16 * cells + 1000;
    uint64_t last_look = world->edit_looks + MOST_LOOKS;
    while (cells <= most_cells && world->edit_looks < last_look) {
        double cell = sqrt(2 * width / cells);
        double columns = greater(round(width / cell), 1), rows = ceil(cells / columns);
        double radius =
            crowd->radius > 0 ? crowd->radius : lesser(RADIUS_PER_CELL * lesser(cell, width), LARGEST_CHOSEN_RADIUS);
        if (2 * radius > lesser(width / columns, 2 / rows) || radius < MIN_RADIUS)
            return 0;
        find_places(world, rules, crowd, (size_t)columns, (size_t)rows, radius, last_look, places);
        if (places->count >= crowd->count && world->edit_looks < last_look)
            return radius;
        cells *= clamp((double)crowd->count / (double)(places->count + 1), 1.02, 4);
    }
    return 0;
}

bool faces_fill(Faces *world, const FaceRules *rules, Crowd crowd) {
    if (crowd.count == 0)
        return true;
    if (world->piston.inset > 0)
        crowd.right = lesser(crowd.right, faces_right(world));
    Places places = {0};
    Random *random = &world->core.random;
    double radius = crowd.right > crowd.left ? find_enough_places(world, rules, &crowd, &places) : 0;
    double speed =
        crowd.speed >= 0 ? crowd.speed : lesser(RADII_PER_TICK * radius * TICKS_PER_SECOND, FASTEST_CHOSEN_SPEED);
    /* Taking each place with probability wanted / left picks exactly `count` of them, evenly. */
    for (size_t i = 0, wanted = crowd.count; radius > 0 && i < places.count; i++) {
        if (random_between(random, 0, (double)(places.count - i)) >= (double)wanted)
            continue;
        wanted--;
        faces_add(world, (Face){.position = places.items[i],
                                .velocity = vec2_scale(random_heading(random), speed),
                                .radius = radius,
                                .id = world->core.next_id,
                                .density = crowd.density,
                                .generation = 1,
                                .spin = rules->spin_rate});
    }
    array_free(&places);
    return radius > 0;
}

bool faces_refill(Faces *world, const FaceRules *rules, Crowd crowd) {
    FaceArray old = world->faces;
    WorldCore core = world->core;
    world->faces = (FaceArray){0};
    world->core.next_id = 0;
    world->core.slowed = false;
    world->indexed = 0;
    bool fits = faces_fill(world, rules, crowd);
    if (!fits) {
        SWAP(FaceArray, world->faces, old);
        world->core = core;
        world->indexed = 0;
    }
    array_free(&old);
    return fits;
}
