/* The commands for what is built into the arena, and for the faces as a gas. */
#pragma once

#include "modes/faces/faces_common.h"

bool fixtures_apply_add(Change *change, const Command *command);
bool fixtures_apply_erase(Change *change, const Command *command);
bool fixtures_apply_shift(Change *change, const Command *command);
bool fixtures_apply_piston(Change *change, const Command *command);
bool fixtures_apply_heat(Change *change, const Command *command);

/* The piston and the fixtures, as commands. They must come before the faces. */
void fixtures_describe(const Faces *world, CommandSink sink);
Container fixtures_container(const void *world);
bool fixtures_next_tally(const void *world, size_t *cursor, Tally *tally);

static inline Command fixture_command(Fixture fixture) {
    return (Command){COMMAND_WALL + fixture.kind, .fixture = fixture};
}
typedef ARRAY(Fixture) Fixtures;
/* The fixtures that a `shift` changes, as it would leave them; the one that it grips is first. Taken by an end, a
 * corner or its rim that one changes size, and otherwise it moves. Walls that meet end to end stay joined. */
Fixtures fixtures_shifted(const Faces *world, const Command *shift);
/* Why a fixture was refused. */
const char *fixture_refusal(BounceStatus fit);
