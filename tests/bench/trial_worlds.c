/* Our worlds by themselves: the time of a step, their memory, and the cost of writing numbers. */
#include "bench/trial.h"
#include "formats/tank_file.h"
#include "sim/balls/balls.h"
#include "sim/boids/boids_step.h"
#include "sim/spheres/spheres_tick.h"

#include <sys/resource.h>

/* Each returns the milliseconds of a step, or of a sub-step for balls and spheres. */
typedef double Timer(size_t count, int ticks);

static double time_faces(Faces *world, int ticks) {
    double began = seconds_now();
    for (int tick = 0; tick < ticks; tick++)
        faces_tick(world, &(FaceRules){.spin = true, .density = true});
    double seconds = seconds_now() - began;
    faces_free(world);
    return 1000 * seconds / ticks;
}

static double faces(size_t count, int ticks) {
    Faces world;
    scene_of_faces(&world, count);
    return time_faces(&world, ticks);
}

static double giant(size_t count, int ticks) {
    Faces world;
    scene_of_giant(&world, count);
    return time_faces(&world, ticks);
}

static double balls(size_t count, int ticks) {
    Balls world = {0};
    balls_restart(&world, count);
    double began = seconds_now();
    for (int tick = 0; tick < ticks; tick++)
        balls_tick(&world, &(BallRules){.speed = world.radius / 2});
    double seconds = seconds_now() - began;
    balls_free(&world);
    return 1000 * seconds / ticks;
}

/* A pile of more spheres is deeper and forms sooner, so each has more neighbours. Without gravity, and at one speed in
 * radii a second, each has as many whatever the count. */
static double time_spheres(size_t count, int ticks, double gravity) {
    SphereRules rules = {.gravity = gravity, .restitution = 0.9};
    Spheres world = {0};
    spheres_restart(&world, &rules, count);
    for (size_t i = 0; gravity == 0 && i < count; i++)
        world.spheres.items[i].velocity =
            vec3_scale(world.spheres.items[i].velocity, world.radius / spheres_radius_for(10000));
    double began = seconds_now(), sub_steps = 0;
    for (int tick = 0; tick < ticks; tick++) {
        spheres_tick(&world, &rules);
        sub_steps += world.sub_steps;
    }
    double seconds = seconds_now() - began;
    spheres_free(&world);
    return 1000 * seconds / sub_steps;
}

static double spheres(size_t count, int ticks) {
    return time_spheres(count, ticks, 0.5);
}

static double floating_spheres(size_t count, int ticks) {
    return time_spheres(count, ticks, 0);
}

static double time_boids(size_t count, int ticks, double num_neighbors, double squeeze) {
    BoidRules rules = boid_rules_plain();
    Boids world;
    scene_of_boids(&world, count, num_neighbors);
    for (size_t i = 0; i < count; i++) {
        Boid *boid = &world.boids.items[i];
        *boid = (Boid){vec3_add_scaled(TANK_HALF, vec3_sub(boid->position, TANK_HALF), squeeze),
                       vec3_scale(boid->velocity, squeeze)};
    }
    world.model.collision *= squeeze * square(squeeze); /* so that it stays packed */
    world.model.centering *= squeeze;
    double began = seconds_now();
    for (int tick = 0; tick < ticks; tick++)
        boids_step(&world, &rules);
    double seconds = seconds_now() - began;
    boids_free(&world);
    return 1000 * seconds / ticks;
}

static double boids(size_t count, int ticks) {
    return time_boids(count, ticks, 0, 1);
}

static double nearest_boids(size_t count, int ticks) {
    return time_boids(count, ticks, 16, 1);
}

static double cornered_boids(size_t count, int ticks) {
    return time_boids(count, ticks, 16, 0.01);
}

static Timer *timer_named(const char *name) {
    static const struct {
        const char *name;
        Timer *timer;
    } timers[] = {{"faces", faces},     {"giant", giant}, {"balls", balls},           {"floating", floating_spheres},
                  {"spheres", spheres}, {"boids", boids}, {"nearest", nearest_boids}, {"cornered", cornered_boids}};
    for (size_t i = 0; i < COUNT_OF(timers); i++)
        if (strcmp(name, timers[i].name) == 0)
            return timers[i].timer;
    return NULL;
}

bool trial_world(Question question) {
    Timer *timer = timer_named(question.name);
    return timer && printf("%g\n", timer(question.count, question.ticks)) > 0;
}

/* How much a world raises the peak memory of this process, in bytes for each body. */
bool trial_memory(Question question) {
    Timer *timer = timer_named(question.name);
    if (!timer)
        return false;
    struct rusage before, after;
    timer(10, 1); /* brings in the code */
    getrusage(RUSAGE_SELF, &before);
    timer(question.count, question.ticks);
    getrusage(RUSAGE_SELF, &after);
    return printf("%g\n", 1024.0 * (double)(after.ru_maxrss - before.ru_maxrss) / (double)question.count) > 0;
}

/* A step for each frame, which is the least simulating that a frame can have. */
bool trial_writing(Question question) {
    BoidRules rules = boid_rules_plain();
    Boids world;
    Bytes scratch = {0};
    FILE *file = tmpfile();
    double stepping = 0, writing = 0;
    scene_of_boids(&world, question.count, 0);
    world.model.dt = 1.0 / TANK_USUAL_RATE;
    for (int frame = 0; frame < question.ticks; frame++) {
        double began = seconds_now();
        boids_step(&world, &rules);
        double stepped = seconds_now();
        tank_output_frame(file, &world, &scratch);
        stepping += stepped - began;
        writing += seconds_now() - stepped;
    }
    fclose(file);
    array_free(&scratch);
    boids_free(&world);
    return printf("%g %.2f\n", 1000 * writing / question.ticks, writing / (stepping + writing)) > 0;
}
