/* What a timeline holds. timeline.h has what it does. */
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

static inline Slot *timeline_slot(Timeline *timeline) {
    return &timeline->slots[timeline->current];
}
