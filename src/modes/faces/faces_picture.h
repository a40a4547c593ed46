/* The picture of a world of faces: its fixtures, its piston and the faces. Each kind of fixture has a shape of its
 * own, and not only a colour. */
#pragma once

#include "modes/faces/faces_common.h"

/* The parts of the fixtures and the piston that lie over the faces. */
void fixtures_draw_over(const Faces *world, const Stage *stage);

/* For the tools. */
void fixture_draw_outline(const Fixture *fixture, Colour colour, const Stage *stage);
/* Where it can be taken to change its size. */
void fixture_draw_handles(const Fixture *fixture, const Stage *stage);
void piston_draw_goal(const Faces *world, double goal, Colour colour, const Stage *stage);

void faces_draw(const void *any, const Stage *stage);
/* Three who peer over the bottom of the picture, and watch the pointer. */
void faces_draw_greeters(double seconds, const Stage *stage);
void faces_draw_one(const Body *face, const Stage *stage);
