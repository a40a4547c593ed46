/* One face for ours and for each peer, so that all are started, timed and judged alike. */
#pragma once

#include <stddef.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    double position[3], velocity[3];
} State;

typedef struct {
    size_t count;
    const State *states;
    double radius, gravity, restitution;                                        /* of discs and spheres */
    double sight, num_neighbors, mass, collision, centering, matching, damping; /* of boids */
    size_t links;   /* above 0, the discs hang on strings, in chains of so many */
    double link[2]; /* from where each string is tied to its disc, at the start */
} Workload;

typedef struct {
    void (*print_name)(void); /* with the version */
    void *(*create)(const Workload *setup);
    void (*step)(void *world); /* 1/60 s */
    void (*read)(void *world, State *states);
    void (*destroy)(void *world);
} Engine;

extern const Engine our_faces, our_spheres, our_boids, chipmunk_discs, box2d_discs, bullet_spheres, nanoflann_boids;

#ifdef __cplusplus
}
#endif
