/* The colours of the tank in a theme, and the ways of laying them on that its parts share. */
#pragma once

#include "modes/mode.h"

typedef struct {
    Colour deep, shallow; /* the water at the floor and at the surface */
    Colour light, shade;
    Colour sand, stone, leaf;
} TankPaints;

TankPaints tank_paints(const Palette *palette);
/* The more water there is between a thing and the eye, the more it takes the water's colour. */
Colour tank_dimmed(Colour colour, Projected at, const Stage *stage);

/* These bring any point that is outside the tank onto its glass, so that nothing is painted beyond it. */
Projected tank_project(Vec3 point, const Stage *stage);
void tank_draw_quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d, Colour colour, const Stage *stage);
/* A soft round patch of light or shade, lying level. It shrinks as it nears the glass. */
void tank_draw_patch(Vec3 centre, double radius, Colour colour, const Stage *stage);
