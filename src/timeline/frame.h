/* A Frame is all that painting, saving and the tools may read. It has its own copy of a world and never changes once it
 * is made, so one tick can be painted while the next is computed. */
#pragma once

#include "level/draft_mode.h"
#include "level/level_mode.h"
#include "modes/measures.h"
#include "pinball/pinball_mode.h"
#include "timeline/timeline.h"

/* At equilibrium, the density of bodies at a speed of `u` root-mean-square speeds, in two or three dimensions. */
double maxwell_boltzmann(double u, int dimensions);

/* How far the user can go along the time of a world, in ticks. */
typedef struct {
    double first, shown, last;
} Track;

typedef struct {
    int mode_index;
    const Mode *mode;
    uint32_t document; /* its id */
    void *world;       /* for reading only; NULL in the frame that stands in until the first world is made */
    Heading heading;
    Setup setup;
    Origin origin;            /* held or borrowed, as its world is */
    Lesson *lesson;           /* likewise; NULL unless it has one with a step */
    long opened_by, revision; /* as the document has them */
    Rules rules;              /* of every mode */
    unsigned opened_modes;    /* a bit for each that has a world */
    long ticks, age;          /* of the run, and of the world */
    long served;              /* the number of requests that it shows the result of */
    Track track;
    bool is_shown;     /* otherwise it is of a hidden world that has changed */
    bool is_past;      /* it is being looked back at, and the document has not changed */
    bool is_tick;      /* it follows a tick, and has that tick's contacts */
    bool is_behind;    /* its world is still reading its way to the clock */
    bool is_replaying; /* a recording has more to play */
    bool can_undo, can_redo;
    bool is_measured; /* or it lacks these two */
    Measures measures;
    char status[96];

    bool owns_world;
    int references; /* counted on the window's thread alone */
} Frame;

/* Makes a frame of a document. Without `copies` it borrows the world, and is good only until that next changes. */
void frame_make(Frame *frame, const Timeline *timeline, const Document *document, bool copies);
/* Makes a frame of a moment in the history of the document that is shown. */
void frame_make_past(Frame *frame, const Timeline *timeline, const Moment *moment);
/* `world` is the frame's, or the one that it has just been copied from, which is more likely to be in the cache. */
void frame_measure(Frame *frame, const void *world);
void frame_free(Frame *frame);

/* A frame that nobody holds may be made again. Both take NULL. */
const Frame *frame_hold(const Frame *frame);
void frame_drop(const Frame *frame);

static inline size_t frame_count(const Frame *frame) {
    return frame->world ? frame->mode->instruments->count(frame->world) : 0;
}
static inline Framing frame_framing(const Frame *frame) {
    return mode_framing(frame->mode, frame->world);
}
/* Half of the world's shorter side: the yardstick for what is large in it. */
static inline double frame_yardstick(const Frame *frame) {
    Vec3 half = frame_framing(frame).half;
    return half.z > 0 ? half.x : lesser(half.x, half.y);
}
static inline Body frame_body(const Frame *frame, size_t index, double fraction) {
    return frame->mode->instruments->body(frame->world, &frame->setup.rules, index, fraction);
}
static inline bool frame_find_body(const Frame *frame, uint32_t id, double fraction, Body *body) {
    return mode_body_with_id(frame->mode, frame->world, &frame->setup.rules, id, fraction, body);
}
static inline size_t frame_oldest_bodies(const Frame *frame, uint32_t first, Body *bodies, size_t most) {
    return mode_oldest_bodies(frame->mode, frame->world, &frame->setup.rules, first, bodies, most);
}
/* What the window calls a body: for a face, or in a lesson, its place from 1 for the oldest; otherwise its id. */
size_t frame_number_of(const Frame *frame, uint32_t id);
/* Empty unless the frame follows a tick. */
const Contacts *frame_contacts(const Frame *frame);
static inline WorldCore frame_core(const Frame *frame) {
    return frame->world ? *(const WorldCore *)frame->world : (WorldCore){0};
}
static inline Container frame_container(const Frame *frame) {
    return frame->world && frame->mode->instruments->container ? frame->mode->instruments->container(frame->world)
                                                               : (Container){0};
}
static inline bool frame_next_tally(const Frame *frame, size_t *cursor, Tally *tally) {
    return frame->world && frame->mode->instruments->next_tally &&
           frame->mode->instruments->next_tally(frame->world, cursor, tally);
}
/* NULL for a world that has none. */
static inline const Findings *frame_findings(const Frame *frame) {
    return frame->world && frame->mode->player ? frame->mode->player->findings(frame->world) : NULL;
}
static inline bool frame_judge(const Frame *frame, uint32_t id, Judgement *judgement) {
    return frame->world && frame->mode->player && frame->mode->player->judge(frame->world, id, judgement);
}
static inline double frame_seconds(const Frame *frame) {
    return (double)frame->ticks / TICKS_PER_SECOND;
}

/* No time has passed since the start of the experiment. */
static inline bool frame_is_at_start(const Frame *frame) {
    return !frame->origin.start || frame->origin.start->moment.age == frame->age;
}
/* It must have a lesson. */
static inline Apparatus frame_apparatus(const Frame *frame) {
    return apparatus_of(frame->mode, frame->mode_index, frame->world, &frame->setup, &frame->origin, frame->lesson);
}

/* NULL unless it is of a level. */
static inline const LevelWorld *frame_level(const Frame *frame) {
    return frame->mode == &level_mode ? frame->world : NULL;
}
/* NULL unless it is of a level that is being made. The level's title and caption are the frame's. */
static inline const Level *frame_draft(const Frame *frame) {
    return frame->mode == &draft_mode ? frame->world : NULL;
}
/* NULL unless it is of a game of pinball. */
static inline const Pinball *frame_pinball(const Frame *frame) {
    return frame->mode == &pinball_mode ? frame->world : NULL;
}
/* Whether it is played, as those and a level are, and is not the person's to change or to keep. */
static inline bool frame_is_a_game(const Frame *frame) {
    return frame_level(frame) || frame_pinball(frame);
}
/* Whether it has anything but bodies in it. */
static inline bool frame_is_furnished(const Frame *frame) {
    return frame->world && frame->mode->instruments->is_furnished &&
           frame->mode->instruments->is_furnished(frame->world);
}
