/* The files that the command line asks for, but for the video. When one fails it is reported, and the others go on. */
#pragma once

#include "app/options.h"
#include "platform/output.h"
#include "screens/notices.h"
#include "timeline/frame_text.h"

typedef struct {
    const Options *options;
    Notices *notices;
    Output dump, shot, record, save, measures;
    MeasuresTable table;
    bool has_dumped, has_failed;
    double recorded_at; /* by the clock */
} Outputs;

/* Whether a file that the run reads is safe from it. NULL is no file. */
bool outputs_spare(const Options *options, const char *input, Error *error);
/* Opens them all at the start, so that a bad path is found before the work and not after it. */
bool outputs_open(Outputs *outputs, const Options *options, Notices *notices, Error *error);
bool outputs_are_open(const Outputs *outputs);
void outputs_fail(Outputs *outputs, const Error *error);

/* Adds lines to the recording, which then replays as far as `ticks`. */
void outputs_record(Outputs *outputs, const Bytes *lines, long ticks);
/* Whether --every asks for the state at this tick. */
bool outputs_want_dump(const Outputs *outputs, long ticks);
/* Adds this state to the dump and to the measures. */
void outputs_dump(Outputs *outputs, const Frame *frame);
/* Writes the last state, and gives the files their names. `picture` is needed only for --shot. */
void outputs_finish(Outputs *outputs, const Frame *frame, const Looks *looks, Image picture);
void outputs_abandon(Outputs *outputs);

/* Fails for a world that has no scene. */
bool output_write_scene(Output *output, const Frame *frame, const Looks *looks, Error *error);
bool output_write_picture(Output *output, Image picture, Error *error);
