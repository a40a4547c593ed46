/* Scenes and measurements that the tests and the benchmarks share. */
#pragma once

#include "sim/boids/boids.h"
#include "sim/faces/faces_gas.h"
#include "sim/faces/faces_tick.h"
#include "sim/spheres/spheres.h"

typedef ARRAY(Body) Bodies;

/* Equal faces that cover 0.3 of the arena, each moving a quarter of a radius a tick. */
void scene_of_faces(Faces *world, size_t count);
/* One face of radius 0.5 among tiny ones. */
void scene_of_giant(Faces *world, size_t count);
/* Boids spread evenly. With `num_neighbors` 0 each has about 30 others in its radius; otherwise the radius is wide. */
void scene_of_boids(Boids *world, size_t count, double num_neighbors);

void bodies_of_faces(const Faces *world, const FaceRules *rules, Bodies *bodies);
void bodies_of_spheres(const Spheres *world, Bodies *bodies);

/* Kinetic and potential, with heights from the floor at -1. */
double bodies_energy(const Bodies *bodies, double gravity);
/* The deepest overlap of two bodies or of a body and a wall at 1, in radii of the smaller. It shares no code with
 * the grids under test. */
double bodies_worst_overlap(const Bodies *bodies);
