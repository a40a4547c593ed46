/* Drawing that the three-dimensional modes share: boxes, lit spheres and their shadows. */
#pragma once

#include "modes/mode.h"

typedef struct {
    Vec3 centre;
    double radius;
    uint32_t id;
} Solid;

/* Gives one of a world's spheres, where it is to be drawn. */
typedef Solid SolidReader(const void *world, size_t index, double fraction);

Colour solids_colour(const Body *body, const Stage *stage);
/* A world's spheres from back to front, over their shadows on the floor of a cube if the settings ask for those. */
void solids_draw_all(const void *world, size_t count, SolidReader *read, double half, const Stage *stage);
void solids_draw_sphere(Vec3 centre, double radius, Colour colour, const Stage *stage);

typedef enum { EDGES_FAR = 1, EDGES_NEAR = 2, EDGES_ALL = 3 } Edges;

/* Edges of the box from -half to half. Spheres already drawn hide the parts behind them. */
void solids_draw_edges(Vec3 half, Edges which, Colour colour, const Stage *stage);
/* The inner sides of the box that face the eye. */
void solids_draw_far_walls(Vec3 half, Colour walls, Colour floor, const Stage *stage);
