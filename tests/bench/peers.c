/* Ours against other engines: the same start, one thread each, runs interleaved, the median of each. */
#include "base/threads.h"
#include "bench/bench.h"

#include <stdio.h>

enum { MOST_ENGINES = 3, TICKS_PER_LOOK = 20 };

typedef struct {
    const char *name, *title;
    size_t count;
    int ticks;
    double crowd;
    const Engine *engines[MOST_ENGINES]; /* ours first */
} Row;

static const Row rows[] = {
    {"faces-10k", "10,000 faces", 10000, 600, 0, {&our_faces, &chipmunk_discs, &box2d_discs}},
    {"faces-100k", "100,000 faces", 100000, 600, 0, {&our_faces, &chipmunk_discs}},
    {"spheres", "10,000 spheres", 10000, 600, 0, {&our_spheres, &bullet_spheres}},
    {"boids-10k", "10,000 boids in a radius", 10000, 200, 0, {&our_boids, &nanoflann_boids}},
    {"boids-100k", "100,000 boids in a radius", 100000, 40, 0, {&our_boids, &nanoflann_boids}},
    {"boids-nearest", "10,000 boids, 16 nearest", 10000, 200, 16, {&our_boids, &nanoflann_boids}},
};

typedef struct {
    double milliseconds[RUNS];
    double energy_change, overlap; /* of discs and spheres */
    double step_error, neighbours; /* of boids */
} Result;

static Workload set_up(const Row *row, State *states) {
    Workload setup = {row->count, states, .gravity = 0, .restitution = 1};
    if (row->engines[0] == &our_faces) {
        Faces world;
        scene_of_faces(&world, row->count);
        our_faces.read(&world, states);
        setup.radius = world.faces.items[0].radius;
        faces_free(&world);
    } else if (row->engines[0] == &our_spheres) {
        Spheres world = {.core.random = random_stream(1, STREAM_SPHERES)};
        spheres_restart(&world, &(SphereRules){0}, row->count);
        our_spheres.read(&world, states);
        setup = (Workload){row->count, states, world.radius, .gravity = 0.5, .restitution = 0.9};
        spheres_free(&world);
    } else {
        Boids world;
        scene_of_boids(&world, row->count, row->crowd);
        our_boids.read(&world, states);
        TankModel m = world.model;
        setup = (Workload){row->count, states, 0,           0,           0,          m.radius,
                           m.crowd,    m.mass, m.collision, m.centering, m.matching, m.damping};
        boids_free(&world);
    }
    return setup;
}

static void to_bodies(const Workload *setup, const State *states, Bodies *bodies) {
    array_resize(bodies, setup->count);
    for (size_t i = 0; i < setup->count; i++)
        bodies->items[i] = (Body){0, vec3_from_array(states[i].position), vec3_from_array(states[i].velocity),
                                  setup->radius, .mass = 1};
}

/* Checks a sample of boids, one step after `before`, against the plain sum over all the others. */
static void judge_boids(const Workload *setup, const State *before, const State *after, Result *result) {
    enum { SAMPLE = 200 };
    Workload from = *setup;
    from.states = before;
    Boids *world = our_boids.create(&from);
    BoidRules rules = boid_rules_plain();
    Indices neighbours = {0};
    result->neighbours = 0;
    for (uint32_t id = 0; id < setup->count; id += (uint32_t)setup->count / SAMPLE) {
        BoidForces forces = boids_explain(world, &rules, id, &neighbours);
        Vec3 change =
            vec3_scale(vec3_add(vec3_add(forces.avoid, forces.match), forces.centre), TICK_SECONDS / setup->mass);
        double speed = setup->damping * vec3_length(vec3_add(world->boids.items[id].velocity, change));
        result->step_error =
            greater(result->step_error, fabs(vec3_length(vec3_from_array(after[id].velocity)) / speed - 1));
        result->neighbours += (double)neighbours.count / SAMPLE;
    }
    array_free(&neighbours);
    our_boids.destroy(world);
}

static void run_once(const Row *row, const Workload *setup, const Engine *engine, int run, Result *result) {
    State *states = memory_zeroed(2 * setup->count * sizeof(State)), *earlier = states + setup->count;
    Bodies bodies = {0};
    to_bodies(setup, setup->states, &bodies);
    double energy = bodies_energy(&bodies, setup->gravity), seconds = 0;
    void *world = engine->create(setup);
    for (int tick = 1; tick <= row->ticks; tick++) {
        if (tick == row->ticks)
            engine->read(world, earlier);
        double began = seconds_now();
        engine->step(world);
        seconds += seconds_now() - began;
        if (run == 0 && setup->radius > 0 && tick % TICKS_PER_LOOK == 0) {
            engine->read(world, states);
            to_bodies(setup, states, &bodies);
            result->overlap = greater(result->overlap, bodies_worst_overlap(&bodies));
            result->energy_change = bodies_energy(&bodies, setup->gravity) / energy - 1;
        }
    }
    engine->read(world, states);
    if (run == 0 && setup->radius == 0)
        judge_boids(setup, earlier, states, result);
    result->milliseconds[run] = 1000 * seconds / row->ticks;
    engine->destroy(world);
    array_free(&bodies);
    free(states);
}

static void run_row(const Row *row) {
    State *states = memory_zeroed(row->count * sizeof(State));
    Workload setup = set_up(row, states);
    Result results[MOST_ENGINES] = {0};
    int engines = 1;
    while (engines < MOST_ENGINES && row->engines[engines] && !bench_wants("ours"))
        engines++;
    for (int run = 0; run < RUNS; run++)
        for (int i = 0; i < engines; i++)
            run_once(row, &setup, row->engines[i], run, &results[i]);
    for (int i = 0; i < engines; i++) {
        double time = bench_median(results[i].milliseconds);
        printf("| %s | %s | %.2f | %.1f | ", i ? "" : row->title, row->engines[i]->name, time,
               time / bench_median(results[0].milliseconds));
        if (setup.radius > 0)
            printf("energy %+.2g, overlap %.2g radii |\n", results[i].energy_change, results[i].overlap);
        else
            printf("step error %.1g, with %.0f neighbours |\n", results[i].step_error, results[i].neighbours);
    }
    free(states);
}

void bench_peers(void) {
    const char *heading = "\n| scene | engine | ms a step | times ours | what it bought |\n|---|---|---|---|---|\n";
    threads_use(1);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (bench_wants(rows[i].name)) {
            fputs(heading, stdout);
            heading = "";
            run_row(&rows[i]);
        }
    }
}
