/* The modes' editable files, such as parameters.txt: read at the start and at every save, and passed on as requests. */
#pragma once

#include "app/file_kind.h"
#include "platform/watch.h"
#include "screens/notices.h"
#include "screens/view_model.h"

typedef struct {
    Watch watch;
    bool is_usual;     /* nobody has named it */
    bool wants_reload; /* it was saved while its world was hidden */
    Error fault, warning;
} WatchedFile;

/* Where what is read goes. */
typedef struct {
    Requests *requests;
    ToolValues *next; /* by mode: the values for the next body */
} FileReaders;

typedef struct {
    WatchedFile of[MAX_MODES];
    /* The files that the world shown is played from. */
    uint64_t playback_signature;
    int quiet_polls; /* since that last changed */
    bool has_reread;
    Error warned[FINDINGS_WARNINGS];
    /* The last tank files that were opened, which the next may belong with. */
    char input[MAX_PATH_BYTES], output[MAX_PATH_BYTES];
    bool is_output_new; /* nothing has been opened since it was, at this time: */
    double output_opened;
} ModeFiles;

/* Reads a mode's file for the first time, and sets its `fault` if it is bad. The input then has the contents of
 * `stand_in` or, if that is NULL, the fault. */
ModeInput mode_file_start(WatchedFile *file, int mode, const char *path, bool is_usual, const char *stand_in,
                          ToolValues *next);
/* Opens a file that a mode claims. An output is checked against the last input, and an input against the output that is
 * shown or was just opened. Two outputs that come together are compared. A bad input changes nothing. */
bool mode_files_open(ModeFiles *files, const char *path, int mode, int shown_mode, double now, FileReaders readers,
                     Error *error);
/* Notes a file that the command line has opened. */
void mode_files_note(ModeFiles *files, const char *path, FileKind kind);
/* The mode that plays outputs. */
int mode_files_player(void);
/* Reads those that have been saved, and keeps the notices in step with the mode that is shown. */
void mode_files_poll(ModeFiles *files, const Frame *frame, FileReaders readers, Notices *notices);
/* Warns of what was odd in the file of the mode that is shown, once. */
void mode_files_warn(ModeFiles *files, const Frame *frame, Notices *notices);
