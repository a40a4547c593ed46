/* The numbers of a fixture or a string that is in place, as its card shows them and as `tune` changes them. */
#pragma once

#include "modes/faces/faces_common.h"

/* The rest of ModeTools. */
uint32_t fixtures_pick(const ToolUse *use);
bool fixtures_describe_one(const void *world, uint32_t id, FixtureFacts *facts);
void fixtures_draw_chosen(const void *world, uint32_t id, const Stage *stage);

/* The fixture as a `tune` command would leave it. */
bool fixture_tuned(const Faces *world, const Command *tune, Fixture *tuned, Error *error);
bool fixtures_apply_tune(Change *change, const Command *command);
