/* The worlds, the count of ticks, the script and the recording. No window, and no clock. */
#pragma once

#include "timeline/timeline_state.h"

/* No world is made until timeline_begin. */
void timeline_init(Timeline *timeline, const Rules *rules, uint64_t seed, int mode, bool keeps_past);
/* Writes all that a replay needs of the start, and from then on each command. Call it before timeline_begin. */
void timeline_record(Timeline *timeline, const Looks *looks);
void timeline_begin(Timeline *timeline);
Rules timeline_rules(const Timeline *timeline);
void timeline_free(Timeline *timeline);
/* Takes over the input. */
void timeline_set_input(Timeline *timeline, int mode, ModeInput input);

/* The only way to change a world or a rule. The error gives the cause, and leaves the place to the caller. */
bool timeline_apply(Timeline *timeline, const Command *command, Error *error);
/* Stocks the world that is shown, if it is of a kind that needs that and has not been. */
bool timeline_stock(Timeline *timeline, Error *error);
/* Applies the script's lines that are due. It stops after one that fails, and goes on from there when called again. */
bool timeline_play_due(Timeline *timeline, Error *error);
/* Ticks the world that is shown. It counts the tick even if it reports an error. */
bool timeline_tick(Timeline *timeline, Error *error);
