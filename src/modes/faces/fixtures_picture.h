/* The pictures of the fixtures and the piston. Each kind has a shape of its own, and not only a colour. */
#pragma once

#include "modes/faces/faces_common.h"

/* Zones, drains and sources go under the faces; walls, pegs and the piston go over them. */
void fixtures_draw_under(const Faces *world, const Stage *stage);
void fixtures_draw_over(const Faces *world, const Stage *stage);

/* For the tools. */
void fixture_draw_outline(const Fixture *fixture, Colour colour, const Stage *stage);
/* Where it can be taken to change its size. */
void fixture_draw_handles(const Fixture *fixture, const Stage *stage);
void piston_draw_goal(const Faces *world, double goal, Colour colour, const Stage *stage);
