/* Ours against itself: more bodies, more threads, awkward scenes, and the cost of writing numbers. */
#include "base/threads.h"
#include "bench/bench.h"
#include "formats/tank_output.h"
#include "sim/balls/balls.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Each returns the milliseconds of a step, or of a sub-step for balls and spheres. */
typedef double Trial(size_t count, int ticks);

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
static double time_spheres(size_t count, int ticks, double gravity, bool varied) {
    SphereRules rules = {.gravity = gravity, .restitution = 0.9, .varied = varied};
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
    return time_spheres(count, ticks, 0.5, false);
}

static double floating_spheres(size_t count, int ticks) {
    return time_spheres(count, ticks, 0, false);
}

static double mixed_spheres(size_t count, int ticks) {
    return time_spheres(count, ticks, 0.5, true);
}

static double time_boids(size_t count, int ticks, double crowd, double squeeze) {
    BoidRules rules = boid_rules_plain();
    Boids world;
    scene_of_boids(&world, count, crowd);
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

static double drawing(size_t count, int ticks) {
    (void)count;
    (void)ticks;
    return drawing_ours();
}

static const struct {
    const char *name;
    Trial *trial;
    int ticks;
    bool threaded, weighed;
} trials[] = {
    {"faces", faces, 200, false, true},
    {"one huge face among tiny ones", giant, 100, false, false},
    {"balls", balls, 100, false, true},
    {"spheres, floating", floating_spheres, 60, false, false},
    {"spheres, piling up", spheres, 300, true, true},
    {"spheres of mixed sizes", mixed_spheres, 100, false, false},
    {"boids in a radius", boids, 40, true, true},
    {"boids, 16 nearest", nearest_boids, 20, true, false},
    {"boids, 16 nearest, packed in a corner", cornered_boids, 20, false, false},
    {"drawing", drawing, 1, true, false},
};

/* How much a trial raises the peak memory of a fresh process, in bytes. */
static double weigh(Trial *trial, size_t count, int ticks) {
    int ends[2];
    double bytes = NAN;
    if (pipe(ends) != 0)
        return bytes;
    if (fork() == 0) {
        struct rusage before, after;
        trial(10, 1); /* brings in the code */
        getrusage(RUSAGE_SELF, &before);
        trial(count, ticks);
        getrusage(RUSAGE_SELF, &after);
        bytes = 1024.0 * (double)(after.ru_maxrss - before.ru_maxrss);
        _exit(write(ends[1], &bytes, sizeof bytes) < 0);
    }
    close(ends[1]);
    if (read(ends[0], &bytes, sizeof bytes) != sizeof bytes)
        bytes = NAN;
    close(ends[0]);
    wait(NULL);
    return bytes;
}

static void report_memory(void) {
    enum { TICKS = 10 };
    puts("\n| memory | 100,000 over 10,000 | bytes a body at a million |\n|---|---|---|");
    for (size_t i = 0; i < COUNT_OF(trials); i++) {
        Trial *trial = trials[i].trial;
        if (trials[i].weighed)
            printf("| %s | %.1f | %.0f |\n", trials[i].name, weigh(trial, 100000, TICKS) / weigh(trial, 10000, TICKS),
                   weigh(trial, 1000000, TICKS) / 1e6);
    }
}

static void report_sizes(void) {
    puts("\n| one thread | ms for 10,000 | ms for 100,000 | ratio |\n|---|---|---|---|");
    for (size_t i = 0; i < COUNT_OF(trials) && trials[i].trial != drawing; i++) {
        double small[RUNS], large[RUNS];
        for (int run = 0; run < RUNS; run++) {
            small[run] = trials[i].trial(10000, trials[i].ticks);
            large[run] = trials[i].trial(100000, trials[i].ticks);
        }
        printf("| %s | %.2f | %.2f | %.1f |\n", trials[i].name, bench_median(small), bench_median(large),
               bench_median(large) / bench_median(small));
    }
}

static void report_threads(void) {
    puts("\n| 10,000 | ms on one thread | ms on two | gain |\n|---|---|---|---|");
    for (size_t i = 0; i < COUNT_OF(trials); i++) {
        double times[2][RUNS];
        for (int run = 0; trials[i].threaded && run < 2 * RUNS; run++) {
            threads_use(run % 2 + 1);
            times[run % 2][run / 2] = trials[i].trial(10000, trials[i].trial == spheres ? 600 : 5 * trials[i].ticks);
        }
        if (trials[i].threaded)
            printf("| %s | %.2f | %.2f | %.2f |\n", trials[i].name, bench_median(times[0]), bench_median(times[1]),
                   bench_median(times[0]) / bench_median(times[1]));
    }
}

/* A step for each frame, which is the least simulating that a frame can have. */
static void report_writing(void) {
    puts("\n| fishtank, 10,000 boids | ms stepping | ms writing | share of writing |\n|---|---|---|---|");
    for (int threads = 1; threads <= 2; threads++) {
        enum { FRAMES = 150 };
        BoidRules rules = boid_rules_plain();
        Boids world;
        Bytes scratch = {0};
        FILE *file = tmpfile();
        double stepping = 0, writing = 0;
        threads_use(threads);
        scene_of_boids(&world, 10000, 0);
        world.model.dt = 1.0 / TANK_USUAL_RATE;
        for (int frame = 0; frame < FRAMES; frame++) {
            double began = seconds_now();
            boids_step(&world, &rules);
            double stepped = seconds_now();
            tank_output_frame(file, &world, &scratch);
            stepping += 1000 * (stepped - began) / FRAMES;
            writing += 1000 * (seconds_now() - stepped) / FRAMES;
        }
        printf("| %s | %.2f | %.2f | %.2f |\n", threads == 1 ? "one thread" : "two threads", stepping, writing,
               writing / (stepping + writing));
        fclose(file);
        array_free(&scratch);
        boids_free(&world);
    }
}

void bench_scaling(void) {
    threads_use(1);
    if (bench_wants("memory"))
        report_memory();
    if (bench_wants("sizes"))
        report_sizes();
    if (bench_wants("threads"))
        report_threads();
    if (bench_wants("writing"))
        report_writing();
}
