/* The picture of what has been built among the faces: fixtures, strings and the piston. Each kind has a shape of its
 * own, and not only a colour. */
#pragma once

#include "modes/faces/faces_common.h"

/* Zones, drains, sources and plungers go under the faces, and so do the ties. What is solid goes over them. */
void fixtures_draw_under(const Faces *world, const Stage *stage);
void ties_draw(const Faces *world, const Stage *stage);
void fixtures_draw_over(const Faces *world, const Stage *stage);

/* For the tools. */
void fixture_draw_outline(const Fixture *fixture, Colour colour, const Stage *stage);
/* Where it can be taken to change its size. */
void fixture_draw_handles(const Fixture *fixture, const Stage *stage);
void handle_draw(Vec2 at, const Stage *stage);
/* It sags if it is longer than it need be. With `is_hung` its second end is a fixed point. */
void string_draw(Segment ends, double length, bool is_hung, Colour colour, const Stage *stage);
void piston_draw_goal(const Faces *world, double goal, Colour colour, const Stage *stage);
/* Arrows that press on its back. */
void piston_draw_load(const Faces *world, Colour colour, const Stage *stage);
