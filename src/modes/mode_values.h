/* The structs that the modes' tables of settings describe. The rest of the program reaches them through those tables.
 */
#pragma once

#include "public/bounce.h"
#include "sim/balls/balls.h"
#include "sim/boids/boids.h"
#include "sim/faces/face.h"
#include "sim/spheres/spheres.h"

typedef struct {
    BounceRules physics;
    int fill;
} FacesRules;

typedef struct {
    BallRules physics;
    int count;
} BallsRules;

typedef struct {
    SphereRules physics;
    int count;
} SpheresRules;

typedef union {
    FacesRules faces;
    BallsRules balls;
    SpheresRules spheres;
    BoidRules boids;
} ModeRules;

/* These count from 0 in the order of their settings' lists. */
enum { FACES_PLAIN, FACES_BY_GENERATION, FACES_BY_DENSITY, FACES_BY_MASS };
enum { FACES_LIVELY, FACES_CLASSIC };

typedef struct {
    int colour, look;
    double lightest, heaviest; /* no settings: the picture finds these masses for itself */
} FacesLooks;

typedef union {
    FacesLooks faces;
    bool shows_cube;     /* spheres */
    bool follows_a_fish; /* boids */
} ModeLooks;

/* The values that the tools work with. */
typedef struct {
    FaceRecipe recipe;
    double peg_radius, kick, source_radius, rate, spread, piston_speed, piston_load;
    double bend, bob_radius, spinner_rate, burst_speed;
    double gas_mass, gas_temperature, gas_radius;
    int count, links, blades, gas_count;
} FacesNext;

typedef union {
    FacesNext faces;
} ToolValues;
