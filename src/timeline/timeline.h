/* The worlds, the settings, the count of ticks, the history and the recording. No window, and no clock. */
#pragma once

#include "timeline/history.h"

#include <stdio.h>

typedef struct {
    void *world; /* NULL until its mode is first shown */
    History history;
    char caption[200];
} ModeSlot;

typedef struct {
    Settings settings;
    uint64_t seed;
    long ticks;
    int current;
    ModeSlot slots[MODE_COUNT];
    bool keeps_history;
    FILE *recording; /* borrowed; NULL if there is none */
} Timeline;

void timeline_start(Timeline *timeline, const Settings *settings, uint64_t seed, int mode);
void timeline_free(Timeline *timeline);

/* The only way to change a world or a setting. The error gives the cause, and leaves the place to the caller. */
bool timeline_apply(Timeline *timeline, const Command *command, Error *error);
/* Ticks the world that is shown. It counts the tick even if it reports an error. */
bool timeline_tick(Timeline *timeline, Error *error);

/* Writes all that a replay needs of the start, and from then on each command. Call it before the first command. */
void timeline_record(Timeline *timeline, FILE *file);
/* Writes the world that is shown, with its settings, as a scene. Its mode must have `describe`. */
void timeline_write_scene(const Timeline *timeline, FILE *file);
/* Writes the rows of the dump for now, in id order. */
void timeline_write_dump(const Timeline *timeline, FILE *file);

static inline const Mode *timeline_mode(const Timeline *timeline) {
    return modes[timeline->current];
}
static inline void *timeline_world(const Timeline *timeline) {
    return timeline->slots[timeline->current].world;
}
static inline const WorldCore *timeline_core(const Timeline *timeline) {
    return timeline_world(timeline);
}
static inline size_t timeline_count(const Timeline *timeline) {
    return timeline_mode(timeline)->count(timeline_world(timeline));
}
static inline Body timeline_body(const Timeline *timeline, size_t index, double fraction) {
    return timeline_mode(timeline)->body(timeline_world(timeline), &timeline->settings, index, fraction);
}
static inline double timeline_seconds(const Timeline *timeline) {
    return (double)timeline->ticks / TICKS_PER_SECOND;
}
