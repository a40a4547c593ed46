/* The picture of the tank and what swims in it, which the live tank and the viewer share. */
#pragma once

#include "modes/mode.h"
#include "sim/boids/boids_step.h"

/* ---- The colours of the tank in a theme, and the ways of laying them on that its parts share ---- */

typedef struct {
    Colour deep, shallow; /* the water at the floor and at the surface */
    Colour light, shade;
    Colour sand, stone, leaf;
} TankPaints;

TankPaints tank_paints(const Palette *palette);
/* The more water there is between a thing and the eye, the more it takes the water's colour. */
Colour tank_dimmed(Colour colour, Projected at, const Stage *stage);

/* The obstacles of the live tank: rocks where they rest on the floor, and moored floats where they do not. */

/* An obstacle is tall, so it is sorted among the fish in level slices, numbered from the floor up. */
enum { OBSTACLE_SLICES = 6 };

/* The point to sort a slice by. */
Vec3 tank_slice_centre(const Obstacle *obstacle, int slice);
void tank_draw_slice(const Obstacle *obstacle, int slice, const TankPaints *paints, const Stage *stage);
void tank_draw_shadow(const Obstacle *obstacle, const TankPaints *paints, const Stage *stage);

#define TANK_FRAMING                                                                                                   \
    { {0.5, 0.25, 0.125}, 0.14, 0.12 }

typedef struct {
    Vec3 position, velocity;
    double length;
    double beat; /* how far through a beat of its tail it is, in beats */
    Colour colour;
} Fish;

/* The length to draw `count` fish at: they shrink as they multiply, or the tank would be solid fish. */
double tank_fish_length(double size, size_t count);
enum { FISH_COLOURS = 5 }; /* which the ids take in turn */
Colour tank_fish_colour(const Body *body, const Stage *stage);
double tank_fish_beat(uint32_t id, double seconds);
Colour tank_food_colour(void);

/* Draw what is behind, then the contents from back to front, then what is in front. The plants sway and the light
 * plays as `seconds` passes; hold it at 0 to still them. Both use the list's order as scratch. */
void tank_draw_behind(double seconds, const Stage *stage);
void tank_draw_front(double seconds, const Stage *stage);

void tank_draw_fish(const Fish *fish, const Stage *stage);
void tank_draw_food(Vec3 position, Colour colour, const Stage *stage);
