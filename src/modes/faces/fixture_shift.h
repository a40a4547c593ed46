/* What a hand takes hold of, and what dragging a fixture does to it. */
#pragma once

#include "modes/faces/faces_common.h"

/* At most one of these is not NULL. */
typedef struct {
    const Fixture *fixture;
    const Tie *string;
} Gripped;

/* The nearest within `slack` of a point. */
Gripped faces_gripped(const Faces *world, Vec2 at, double slack);

/* The fixtures that a `shift` changes, as it would leave them; the one that it grips is first. Taken by an end, a
 * corner, a tip or its rim that one changes size, and otherwise it moves. Walls and arcs that meet end to end stay
 * joined. */
Fixtures fixtures_shifted(const Faces *world, const Command *shift);
/* Whether it meets another end to end, and one of the two is an arc. It then has no handles, which would only put a
 * kink in the curve. */
bool fixture_is_in_a_curve(const Faces *world, const Fixture *fixture);
/* It and all that it is joined to, where they are. */
Fixtures fixtures_joined(const Faces *world, const Fixture *fixture);
