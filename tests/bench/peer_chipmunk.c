/* Chipmunk, with its spatial hash, in units where a disc is 10 across, as its defaults expect. */
#include "bench/engine.h"

#include <chipmunk/chipmunk.h>

enum { WALLS = 4 };

typedef struct {
    cpSpace *space;
    cpShape **shapes; /* the discs, then the walls */
    size_t count;
    double scale;
} Peer;

static void *create(const Workload *setup) {
    const double radius = 5;
    Peer *peer = malloc(sizeof *peer);
    *peer = (Peer){cpSpaceNew(), calloc(setup->count + WALLS, sizeof(cpShape *)), setup->count, radius / setup->radius};
    cpSpaceUseSpatialHash(peer->space, 2 * radius, (int)(10 * setup->count));
    for (size_t i = 0; i < setup->count; i++) {
        const State *state = &setup->states[i];
        cpBody *body = cpSpaceAddBody(peer->space, cpBodyNew(1, INFINITY));
        cpBodySetPosition(body, cpvmult(cpv(state->position[0], state->position[1]), peer->scale));
        cpBodySetVelocity(body, cpvmult(cpv(state->velocity[0], state->velocity[1]), peer->scale));
        peer->shapes[i] = cpCircleShapeNew(body, radius, cpvzero);
    }
    double edge = peer->scale + radius;
    const cpVect corners[WALLS] = {{-edge, -edge}, {edge, -edge}, {edge, edge}, {-edge, edge}};
    for (size_t i = 0; i < WALLS; i++)
        peer->shapes[setup->count + i] =
            cpSegmentShapeNew(cpSpaceGetStaticBody(peer->space), corners[i], corners[(i + 1) % WALLS], radius);
    for (size_t i = 0; i < setup->count + WALLS; i++) {
        cpShapeSetElasticity(peer->shapes[i], 1);
        cpSpaceAddShape(peer->space, peer->shapes[i]);
    }
    return peer;
}

static void step(void *peer) {
    cpSpaceStep(((Peer *)peer)->space, 1.0 / 60);
}

static void read_states(void *any, State *states) {
    const Peer *peer = any;
    for (size_t i = 0; i < peer->count; i++) {
        const cpBody *body = cpShapeGetBody(peer->shapes[i]);
        cpVect p = cpvmult(cpBodyGetPosition(body), 1 / peer->scale),
               v = cpvmult(cpBodyGetVelocity(body), 1 / peer->scale);
        states[i] = (State){{p.x, p.y, 0}, {v.x, v.y, 0}};
    }
}

static void destroy(void *any) {
    Peer *peer = any;
    cpSpaceFree(peer->space);
    for (size_t i = 0; i < peer->count + WALLS; i++) {
        if (i < peer->count)
            cpBodyFree(cpShapeGetBody(peer->shapes[i]));
        cpShapeFree(peer->shapes[i]);
    }
    free((void *)peer->shapes);
    free(peer);
}

static void print_name(void) {
    printf("Chipmunk %s", cpVersionString);
}

const Engine chipmunk_discs = {print_name, create, step, read_states, destroy};
