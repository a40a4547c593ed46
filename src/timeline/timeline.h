/* The worlds, the count of ticks, the script and the recording. No window, and no clock. */
#pragma once

#include "formats/script.h"
#include "timeline/mode_input.h"
#include "timeline/report.h"
#include "timeline/slot.h"

/* A scene that is being opened works on copies of the worlds, so that a fault can put the originals back. */
typedef struct {
    bool is_open;
    bool brings_bodies; /* so a world that stocks itself must not */
    int mode_before;
    size_t recorded_before, reports_before;
    uint64_t seed;
    struct {
        bool is_copied, is_entered, was_started, had_start, wants_seed;
        void *world;
        Setup setup;
    } originals[MAX_MODES];
} SceneOpening;

typedef struct {
    Slot slots[MAX_MODES];
    ModeInput inputs[MAX_MODES];
    int current;
    long ticks;
    SceneOpening scene;

    Script script;
    size_t next_line;
    bool is_playing_line;

    bool records;
    Bytes recording; /* the lines since these were last taken */
    Reports reports; /* likewise */
} Timeline;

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

static inline Slot *timeline_slot(Timeline *timeline) {
    return &timeline->slots[timeline->current];
}
