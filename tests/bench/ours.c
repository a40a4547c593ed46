/* Our worlds as engines. */
#include "base/version.h"
#include "bench/trial.h"
#include "sim/boids/boids_step.h"
#include "sim/faces/faces_ties.h"
#include "sim/spheres/spheres_tick.h"

static void print_name(void) {
    fputs("bounce " BOUNCE_VERSION, stdout);
}

static State state_of(Vec3 p, Vec3 v) {
    return (State){{p.x, p.y, p.z}, {v.x, v.y, v.z}};
}

static void *create_faces(const Workload *setup) {
    FacesRun *run = memory_zeroed(sizeof *run);
    Faces *world = &run->world;
    const double loss = 1 - setup->restitution;
    run->rules = (FaceRules){.spin = true, .density = true, .gravity = setup->gravity, .loss = loss, .wall_loss = loss};
    for (uint32_t i = 0; i < setup->count; i++) {
        const State *state = &setup->states[i];
        faces_add(world, (Face){{state->position[0], state->position[1]},
                                {state->velocity[0], state->velocity[1]},
                                setup->radius,
                                .id = i,
                                .density = 1,
                                .generation = 1,
                                .spin = 1.5});
        Vec2 anchor = {state->position[0] - setup->link[0], state->position[1] - setup->link[1]};
        if (setup->links > 0 &&
            faces_tie(world, (StringPlan){i, i % setup->links > 0 ? i - 1 : NO_BODY, .anchor = anchor}, NULL) !=
                BOUNCE_OK)
            abort();
    }
    return run;
}

static void step_faces(void *any) {
    FacesRun *run = any;
    faces_tick(&run->world, &run->rules);
    if (run->world.core.slowed) /* its time would be for less than a step */
        abort();
}

static void read_faces(void *any, State *states) {
    const Faces *world = any;
    for (size_t i = 0; i < world->faces.count; i++)
        states[world->faces.items[i].id] =
            state_of(vec3_from_vec2(world->faces.items[i].position), vec3_from_vec2(world->faces.items[i].velocity));
}

static void destroy_faces(void *world) {
    faces_free(world);
    free(world);
}

const Engine our_faces = {print_name, create_faces, step_faces, read_faces, destroy_faces};

typedef struct {
    Spheres world;
    SphereRules rules;
} SpheresRun;

static void *create_spheres(const Workload *setup) {
    SpheresRun *run = memory_zeroed(sizeof *run);
    run->rules = (SphereRules){.gravity = setup->gravity, .restitution = setup->restitution};
    run->world.radius = setup->radius;
    for (uint32_t i = 0; i < setup->count; i++)
        spheres_add(&run->world, i, vec3_from_array(setup->states[i].position),
                    vec3_from_array(setup->states[i].velocity), setup->radius);
    return run;
}

static void step_spheres(void *any) {
    SpheresRun *run = any;
    spheres_tick(&run->world, &run->rules);
}

static void read_spheres(void *any, State *states) {
    const Spheres *world = any;
    for (size_t i = 0; i < world->spheres.count; i++)
        states[i] = state_of(world->spheres.items[i].position, world->spheres.items[i].velocity);
}

static void destroy_spheres(void *run) {
    spheres_free(run);
    free(run);
}

const Engine our_spheres = {print_name, create_spheres, step_spheres, read_spheres, destroy_spheres};

static void *create_boids(const Workload *setup) {
    Boids *world = memory_zeroed(sizeof *world);
    world->model = (TankModel){
        0.01, setup->sight,   setup->num_neighbors, setup->mass, setup->collision, setup->centering, setup->matching,
        0,    setup->damping, TICK_SECONDS};
    for (size_t i = 0; i < setup->count; i++)
        array_push(&world->boids,
                   (Boid){vec3_from_array(setup->states[i].position), vec3_from_array(setup->states[i].velocity)});
    return world;
}

static void step_boids(void *world) {
    BoidRules rules = boid_rules_plain();
    boids_step(world, &rules);
}

static void read_boids(void *any, State *states) {
    const Boids *world = any;
    for (size_t i = 0; i < world->boids.count; i++)
        states[i] = state_of(world->boids.items[i].position, world->boids.items[i].velocity);
}

static void destroy_boids(void *world) {
    boids_free(world);
    free(world);
}

const Engine our_boids = {print_name, create_boids, step_boids, read_boids, destroy_boids};
