/* One engine on one scene: its time for a step, and how right its answer is. */
#include "bench/trial.h"

#include "sim/boids/boids_step.h"

enum { TICKS_PER_LOOK = 20 };

typedef struct {
    double milliseconds;
    double energy_change, overlap; /* of discs and spheres */
    double height, stretch;        /* of a pile, and of strings */
    double step_error, neighbours; /* of boids */
} Result;

static Workload gas(size_t count, State *states) {
    Faces world;
    scene_of_faces(&world, count);
    our_faces.read(&(FacesRun){world}, states);
    Workload setup = {count, states, world.faces.items[0].radius, .restitution = 1};
    faces_free(&world);
    return setup;
}

static Workload pile(size_t count, State *states) {
    FacesRun run = {{.core.random = random_stream(1, STREAM_FACES)}};
    const double radius = 0.6 / sqrt((double)count);
    if (!faces_fill(&run.world, &run.rules, (BounceCrowd){count, radius, 0.1, 1, -1, 1}))
        abort();
    our_faces.read(&run, states);
    faces_free(&run.world);
    return (Workload){count, states, radius, .gravity = 2, .restitution = 0.5};
}

/* Chains of ten, side by side, that are let go at 30 degrees and swing into each other and the sides. */
static Workload chains(size_t count, State *states) {
    enum { LINKS = 10 };
    const double apart = LINKS / (double)count;
    const Vec2 link = vec2_scale(vec2_from_angle(-60 * DEGREE), 1.5 / LINKS);
    for (size_t i = 0; i < count; i++) {
        size_t chain = i / LINKS, place = i % LINKS;
        Vec2 at = vec2_add_scaled((Vec2){-0.9 + (double)chain * apart, 0.95}, link, (double)(place + 1));
        states[i] = (State){{at.x, at.y}};
    }
    return (Workload){
        count, states, 0.4 * apart, .gravity = 2, .restitution = 1, .links = LINKS, .link = {link.x, link.y}};
}

static Workload spheres(size_t count, State *states) {
    Spheres world = {.core.random = random_stream(1, STREAM_SPHERES)};
    spheres_restart(&world, &(SphereRules){0}, count);
    our_spheres.read(&world, states);
    Workload setup = {count, states, world.radius, .gravity = 0.5, .restitution = 0.9};
    spheres_free(&world);
    return setup;
}

static Workload flock(size_t count, State *states, double num_neighbors) {
    Boids world;
    scene_of_boids(&world, count, num_neighbors);
    our_boids.read(&world, states);
    TankModel m = world.model;
    boids_free(&world);
    return (Workload){count,           states, 0,           0,           0,          m.radius,
                      m.num_neighbors, m.mass, m.collision, m.centering, m.matching, m.damping};
}

static Workload in_a_radius(size_t count, State *states) {
    return flock(count, states, 0);
}

static Workload nearest(size_t count, State *states) {
    return flock(count, states, 16);
}

typedef struct {
    const char *name;
    const Engine *engine;
    Workload (*scene)(size_t count, State *states);
} Row;

static const Row rows[] = {
    {"faces", &our_faces, gas},
    {"chipmunk", &chipmunk_discs, gas},
    {"box2d", &box2d_discs, gas},
    {"pile", &our_faces, pile},
    {"chipmunk-pile", &chipmunk_discs, pile},
    {"box2d-pile", &box2d_discs, pile},
    {"strings", &our_faces, chains},
    {"chipmunk-strings", &chipmunk_discs, chains},
    {"box2d-strings", &box2d_discs, chains},
    {"spheres", &our_spheres, spheres},
    {"bullet", &bullet_spheres, spheres},
    {"boids", &our_boids, in_a_radius},
    {"nanoflann", &nanoflann_boids, in_a_radius},
    {"nearest", &our_boids, nearest},
    {"nanoflann-nearest", &nanoflann_boids, nearest},
};

/* Twice the mean, so that a few that are out of place do not count for much. */
static double height_of(const Workload *setup, const State *states) {
    double sum = 0;
    for (size_t i = 0; i < setup->count; i++)
        sum += states[i].position[1] + 1;
    return 2 * sum / (double)setup->count;
}

static double worst_stretch(const Workload *setup, const State *states) {
    const Vec3 link = {setup->link[0], setup->link[1], 0};
    double worst = 0;
    for (size_t i = 0; i < setup->count && setup->links > 0; i++) {
        Vec3 tied = i % setup->links > 0 ? vec3_from_array(states[i - 1].position)
                                         : vec3_sub(vec3_from_array(setup->states[i].position), link);
        worst =
            greater(worst, vec3_length(vec3_sub(vec3_from_array(states[i].position), tied)) / vec3_length(link) - 1);
    }
    return worst;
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
            result->height = height_of(setup, states);
            result->stretch = greater(result->stretch, worst_stretch(setup, states));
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
    Workload setup = row->scene(question.count, states);
    Result result = {0};
    run_once(&setup, row->engine, question.ticks, &result);
    printf("%g ", result.milliseconds);
    row->engine->print_name();
    if (row->scene == pile)
        printf(" | height %.3f, overlap %.2g radii\n", result.height, result.overlap);
    else if (row->scene == chains)
        printf(" | stretch %.2g %%, overlap %.2g radii\n", 100 * result.stretch, result.overlap);
    else if (setup.radius > 0)
        printf(" | energy %+.2g, overlap %.2g radii\n", result.energy_change, result.overlap);
    else
        printf(" | step error %.1g, with %.0f neighbours\n", result.step_error, result.neighbours);
    free(states);
    return true;
}
