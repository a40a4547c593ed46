/* Prints a hash of each kind of world and picture. `make test-portable` builds this for several processors, and
 * compares. With any argument, it does without AVX2. */
#include "base/threads.h"
#include "draw/raster.h"
#include "sim/balls/balls.h"
#include "sim/boids/boids_step.h"
#include "sim/spheres/spheres_tick.h"
#include "support/scenes.h"

#include <inttypes.h>
#include <stdio.h>

static uint64_t hash;

_Noreturn void memory_exhausted(void) {
    abort();
}

#ifdef __EMSCRIPTEN__
void threads_give_way(void) {
}
#endif

/* Fowler, Noll and Vo's. */
static void add(const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3U;
}

/* The size of a snapshot decides which ticks the history keeps, and so where a rewind lands. */
static void report(const char *name, Bytes *snapshot) {
    printf("%s %016" PRIx64 " %zu\n", name, hash, snapshot->count);
    array_free(snapshot);
}

static void run_faces(const char *name, size_t count, int ticks, FaceRules rules) {
    Faces world;
    Bytes snapshot = {0};
    scene_of_faces(&world, count);
    for (int tick = 0; tick < ticks; tick++)
        faces_tick(&world, &rules);
    for (size_t i = 0; i < count; i++)
        add(&world.faces.items[i], offsetof(Face, radius));
    faces_snapshot(&world, &snapshot);
    report(name, &snapshot);
    faces_free(&world);
}

static void run_balls(void) {
    Balls world = {0};
    Bytes snapshot = {0};
    balls_restart(&world, 3000);
    for (int tick = 0; tick < 10; tick++)
        balls_tick(&world, &(BallRules){.speed = 2});
    for (size_t i = 0; i < world.balls.count; i++)
        add(&world.balls.items[i], offsetof(Ball, moved));
    balls_snapshot(&world, &snapshot);
    report("balls", &snapshot);
    balls_free(&world);
}

static void run_spheres(void) {
    const SphereRules rules = {.gravity = 2, .restitution = 0.6};
    Spheres world = {0};
    Bytes snapshot = {0};
    spheres_restart(&world, &rules, 1200);
    for (int tick = 0; tick < 90; tick++)
        spheres_tick(&world, &rules);
    for (size_t i = 0; i < world.spheres.count; i++)
        add(&world.spheres.items[i], offsetof(Sphere, wall_load));
    spheres_snapshot(&world, &snapshot);
    report("spheres", &snapshot);
    spheres_free(&world);
}

static void run_boids(const char *name, size_t count, double crowd) {
    const BoidRules rules = boid_rules_plain();
    Boids world;
    Bytes snapshot = {0};
    scene_of_boids(&world, count, crowd);
    for (int step = 0; step < 10; step++)
        boids_step(&world, &rules);
    add(world.boids.items, count * sizeof(Boid));
    boids_snapshot(&world, &snapshot);
    report(name, &snapshot);
    boids_free(&world);
}

static void paint_shapes(void) {
    enum { SIDE = 403 };
    static uint32_t pixels[SIDE * SIDE];
    DrawList list = {0};
    Raster raster = {0};
    Random random = {1};
    draw_begin(&list, SIDE, SIDE, colour_hex(0x102030));
    for (int i = 0; i < 150; i++) {
        Vec3 place = vec3_add(random_in_box(&random, vec3_splat(SIDE / 2.0)), vec3_splat(SIDE / 2.0));
        Vec2 at = vec2_from_vec3(place), way = random_heading(&random);
        double size = 0.5 + place.z / 20;
        Colour colour = colour_hex((uint32_t)random_bits(&random) >> 8), ink = colour_faded(colour_hex(0), 0.9);
        Vec2 others[6];
        for (size_t j = 0; j < COUNT_OF(others); j++)
            others[j] = vec2_add_scaled(at, random_heading(&random), 3 * size);
        draw_sphere(&list, at, size, 1 / (900.0 - i), size / square(900.0 - i), colour);
        draw_rimmed_disc(&list, others[0], size, i % 2, vec2_scale(way, 0.1 * (i % 3)), colour, ink);
        draw_eyed_disc(&list, others[1], size / 3, vec2_scale(way, size / 7), size / 12, colour, ink);
        draw_ring(&list, others[2], size, 1.5, colour);
        draw_limb(&list, others[3], others[4], 1, size / 4, colour);
        draw_triangle(&list, others[3], others[4], others[5], colour_faded(colour, 0.5));
        draw_glow(&list, others[5], (Vec2){size, size / 2}, 0, colour);
    }
    raster_paint(&raster, &list, (Image){pixels, SIDE, SIDE, SIDE});
    add(pixels, sizeof pixels);
    report("shapes", &(Bytes){0});
    raster_free(&raster);
    draw_free(&list);
}

int main(int argc, char **argv) {
    (void)argv;
    dispatch_force_plain(argc > 1);
    run_faces("faces", 30000, 4, (FaceRules){.spin = true, .density = true});
    run_faces("hot-faces", 300, 100, (FaceRules){.rough = true, .wall_temperature = 0.5});
    run_faces("pile", 300, 150, (FaceRules){.density = true, .gravity = 2, .loss = 0.5, .wall_loss = 0.5});
    run_balls();
    run_spheres();
    run_boids("few-boids", 400, 0);
    run_boids("gridded-boids", 3000, 0);
    run_boids("nearest-boids", 2000, 16);
    paint_shapes();
    return 0;
}
