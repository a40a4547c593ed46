/* Chipmunk, with its spatial hash, in units where a disc is 10 across, as its defaults expect. */
#include "bench/engine.h"

#include <chipmunk/chipmunk.h>
#include <stdbool.h>

enum { WALLS = 4 };

typedef struct {
    cpSpace *space;
    cpShape **shapes;       /* the discs, then the walls */
    cpConstraint **strings; /* by disc, or NULL */
    size_t count;
    double scale;
} Peer;

static void tie(Peer *peer, size_t disc, const Workload *setup) {
    cpBody *body = cpShapeGetBody(peer->shapes[disc]);
    cpVect link = cpvmult(cpv(setup->link[0], setup->link[1]), peer->scale);
    bool is_first = disc % setup->links == 0;
    cpBody *holder = is_first ? cpSpaceGetStaticBody(peer->space) : cpShapeGetBody(peer->shapes[disc - 1]);
    cpVect anchor = is_first ? cpvsub(cpBodyGetPosition(body), link) : cpvzero;
    peer->strings[disc] =
        cpSpaceAddConstraint(peer->space, cpSlideJointNew(holder, body, anchor, cpvzero, 0, cpvlength(link)));
}

static void *create(const Workload *setup) {
    const double radius = 5;
    Peer *peer = malloc(sizeof *peer);
    *peer = (Peer){cpSpaceNew(), calloc(setup->count + WALLS, sizeof(cpShape *)),
                   calloc(setup->count, sizeof(cpConstraint *)), setup->count, radius / setup->radius};
    cpSpaceUseSpatialHash(peer->space, 2 * radius, (int)(10 * setup->count));
    cpSpaceSetGravity(peer->space, cpv(0, -peer->scale * setup->gravity));
    if (setup->restitution < 1)
        cpSpaceSetSleepTimeThreshold(peer->space, 0.5);
    for (size_t i = 0; i < setup->count; i++) {
        const State *state = &setup->states[i];
        cpBody *body = cpSpaceAddBody(peer->space, cpBodyNew(1, INFINITY));
        cpBodySetPosition(body, cpvmult(cpv(state->position[0], state->position[1]), peer->scale));
        cpBodySetVelocity(body, cpvmult(cpv(state->velocity[0], state->velocity[1]), peer->scale));
        peer->shapes[i] = cpCircleShapeNew(body, radius, cpvzero);
        if (setup->links > 0)
            tie(peer, i, setup);
    }
    const double thickness = setup->gravity > 0 ? 20 * radius : radius; /* or a falling disc would jump over a side */
    double edge = peer->scale + thickness;
    const cpVect corners[WALLS] = {{-edge, -edge}, {edge, -edge}, {edge, edge}, {-edge, edge}};
    for (size_t i = 0; i < WALLS; i++)
        peer->shapes[setup->count + i] =
            cpSegmentShapeNew(cpSpaceGetStaticBody(peer->space), corners[i], corners[(i + 1) % WALLS], thickness);
    for (size_t i = 0; i < setup->count + WALLS; i++) {
        cpShapeSetElasticity(peer->shapes[i], sqrt(setup->restitution)); /* those of two shapes are multiplied */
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
        if (i < peer->count) {
            cpConstraintFree(peer->strings[i]);
            cpBodyFree(cpShapeGetBody(peer->shapes[i]));
        }
        cpShapeFree(peer->shapes[i]);
    }
    free((void *)peer->shapes);
    free((void *)peer->strings);
    free(peer);
}

static void print_name(void) {
    printf("Chipmunk %s", cpVersionString);
}

const Engine chipmunk_discs = {print_name, create, step, read_states, destroy};
