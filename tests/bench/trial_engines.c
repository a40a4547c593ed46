/* One engine on one scene: its time for a step, and how right its answer is. */
#include "bench/trial.h"

#include "sim/boids/boids_step.h"

enum { TICKS_PER_LOOK = 20 };

typedef struct {
    const char *name;
    const Engine *engine, *ours; /* which makes the scene */
    double num_neighbors;
} Row;

static const Row rows[] = {
    {"faces", &our_faces, &our_faces},
    {"spheres", &our_spheres, &our_spheres},
    {"boids", &our_boids, &our_boids},
    {"nearest", &our_boids, &our_boids, 16},
    {"chipmunk", &chipmunk_discs, &our_faces},
    {"box2d", &box2d_discs, &our_faces},
    {"bullet", &bullet_spheres, &our_spheres},
    {"nanoflann", &nanoflann_boids, &our_boids},
    {"nanoflann-nearest", &nanoflann_boids, &our_boids, 16},
};

typedef struct {
    double milliseconds;
    double energy_change, overlap; /* of discs and spheres */
    double step_error, neighbours; /* of boids */
} Result;

static Workload set_up(const Row *row, size_t count, State *states) {
    Workload setup = {count, states, .gravity = 0, .restitution = 1};
    if (row->ours == &our_faces) {
        Faces world;
        scene_of_faces(&world, count);
        our_faces.read(&world, states);
        setup.radius = world.faces.items[0].radius;
        faces_free(&world);
    } else if (row->ours == &our_spheres) {
        Spheres world = {.core.random = random_stream(1, STREAM_SPHERES)};
        spheres_restart(&world, &(SphereRules){0}, count);
        our_spheres.read(&world, states);
        setup = (Workload){count, states, world.radius, .gravity = 0.5, .restitution = 0.9};
        spheres_free(&world);
    } else {
        Boids world;
        scene_of_boids(&world, count, row->num_neighbors);
        our_boids.read(&world, states);
        TankModel m = world.model;
        setup = (Workload){count,           states, 0,           0,           0,          m.radius,
                           m.num_neighbors, m.mass, m.collision, m.centering, m.matching, m.damping};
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

static void run_once(const Workload *setup, const Engine *engine, int ticks, Result *result) {
    State *states = memory_zeroed(2 * setup->count * sizeof(State)), *earlier = states + setup->count;
    Bodies bodies = {0};
    to_bodies(setup, setup->states, &bodies);
    double energy = bodies_energy(&bodies, setup->gravity), seconds = 0;
    void *world = engine->create(setup);
    for (int tick = 1; tick <= ticks; tick++) {
        if (tick == ticks)
            engine->read(world, earlier);
        double began = seconds_now();
        engine->step(world);
        seconds += seconds_now() - began;
        if (setup->radius > 0 && tick % TICKS_PER_LOOK == 0) {
            engine->read(world, states);
            to_bodies(setup, states, &bodies);
            result->overlap = greater(result->overlap, bodies_worst_overlap(&bodies));
            result->energy_change = bodies_energy(&bodies, setup->gravity) / energy - 1;
        }
    }
    engine->read(world, states);
    if (setup->radius == 0)
        judge_boids(setup, earlier, states, result);
    result->milliseconds = 1000 * seconds / ticks;
    engine->destroy(world);
    array_free(&bodies);
    free(states);
}

bool trial_engine(Question question) {
    const Row *row = rows;
    while (strcmp(row->name, question.name) != 0)
        if (++row == rows + COUNT_OF(rows))
            return false;
    State *states = memory_zeroed(question.count * sizeof(State));
    Workload setup = set_up(row, question.count, states);
    Result result = {0};
    run_once(&setup, row->engine, question.ticks, &result);
    printf("%g ", result.milliseconds);
    row->engine->print_name();
    if (setup.radius > 0)
        printf(" | energy %+.2g, overlap %.2g radii\n", result.energy_change, result.overlap);
    else
        printf(" | step error %.1g, with %.0f neighbours\n", result.step_error, result.neighbours);
    free(states);
    return true;
}
