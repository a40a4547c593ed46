/* The files that a run writes: those that the command line asks for, videos, and those that keys and buttons ask for.
 */
#pragma once

#include "app/options.h"
#include "app/painter.h"
#include "platform/output.h"
#include "platform/paths.h"
#include "platform/video.h"
#include "platform/worker.h"
#include "screens/notices.h"
#include "timeline/frame_text.h"
#include "timeline/scene_writer.h"
#include "worlds/shelf.h"

/* Those of the command line, but for the video. When one fails it is reported, and the others go on. */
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
void outputs_finish(Outputs *outputs, const Frame *frame, const Viewing *viewing, Image picture);
void outputs_abandon(Outputs *outputs);

/* Feeds a video from a worker, so that ffmpeg holds nothing up. While the worker is busy no picture is taken, and the
 * next one is repeated to keep the video in time. */

/* Zeroed but for its worker to begin with. */
typedef struct {
    Worker *worker;
    bool is_on, is_stopping, is_working;
    double began;
    long frames;

    Video video; /* these five are the worker's while it works */
    Picture picture;
    long copies; /* 0 to finish */
    bool good;
    Error error;
} VideoRecorder;

typedef enum { VIDEO_NO_NEWS, VIDEO_SAVED, VIDEO_FAILED } VideoNews;

bool video_recorder_start(VideoRecorder *recorder, const char *path, OutputPolicy policy, int tallest, double now,
                          Error *error);
/* If it wants a picture, paint `picture` and call video_recorder_add. */
bool video_recorder_wants(const VideoRecorder *recorder, double now);
void video_recorder_add(VideoRecorder *recorder, double now);
/* Waits for the worker, but no longer than `seconds`. Once `is_stopping` has been set, it finishes the file. */
VideoNews video_recorder_poll(VideoRecorder *recorder, double seconds);
void video_recorder_close(VideoRecorder *recorder);

/* The screenshots, scenes and tables that keys and buttons ask for. A worker writes them one after another. */

/* The files that go with a table of measurements, under its number. */
enum { BESIDE_SPEEDS, BESIDE_HIT, BESIDE_CHARTS, BESIDE_KINDS };
/* And the one that goes with a pupil's page, under its name. */
enum { BESIDE_TRIALS };
enum { NOTE_BYTES = 96 };

typedef struct {
    FileAction kind;
    bool good;
    const char *extension;
    Bytes text;                 /* if there is any, it is all that is written */
    Bytes beside[BESIDE_KINDS]; /* those that are empty are not written */
    char folder[MAX_PATH_BYTES];
    Picture picture;              /* for a screenshot */
    const Frame *frame;           /* held */
    Viewing viewing;              /* for a scene */
    char world[SHELF_NAME_BYTES]; /* to export; or for a lesson or the work on one, what to call the file */
    char note[NOTE_BYTES];        /* to follow the name, when it is said to be saved */
    const Paths *paths;
    Output output;
    Error error;
} Capture;

/* Zeroed but for the first two to begin with. */
typedef struct {
    Worker *worker;
    const Paths *paths;
    ARRAY(Capture *) queue; /* the first is the worker's */
    /* In a page, a file is not saved until the browser has it. Whoever passes it on clears this. */
    const char *download_note;
    char note[NOTE_BYTES];
} Captures;

/* Takes over the picture or the texts. It fills in the folder, the frame and the paths. */
void captures_add(Captures *captures, const Capture *wanted, const ViewModel *model, Notices *notices);
/* Tells of those that are done, waiting for each no longer than `seconds`. */
void captures_poll(Captures *captures, double seconds, Notices *notices);
/* Finishes them all first. */
void captures_close(Captures *captures, Notices *notices);
