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
    /* The last file that was opened alone, which the next may belong with. */
    struct {
        char path[MAX_PATH_BYTES];
        FileKind kind;
        double when;
    } single;
} ModeFiles;

/* Reads a mode's file for the first time, and sets its `fault` if it is bad. The input then has the contents of
 * `stand_in` or, if that is NULL, the fault. */
ModeInput mode_file_start(WatchedFile *file, int mode, const char *path, bool is_usual, const char *stand_in,
                          ToolValues *next);
/* Takes another file for a mode, and shows that mode afresh. A bad one changes nothing. */
bool mode_file_replace(WatchedFile *file, int mode, const char *path, FileReaders readers, Error *error);
/* Two files that are played together, of these kinds: gives the mode that plays them and puts its own file first, or
 * returns -1. */
int mode_files_match(const char *paths[2], const FileKind kinds[2]);
/* Files that are dropped together arrive one by one. If this one belongs with the last, it opens both and returns true.
 */
bool mode_files_pair(ModeFiles *files, const char *path, FileKind kind, double now, Requests *requests);
/* Reads those that have been saved, and keeps the notices in step with the mode that is shown. */
void mode_files_poll(ModeFiles *files, const Frame *frame, FileReaders readers, Notices *notices);
/* Warns of what was odd in the file of the mode that is shown, once. */
void mode_files_warn(ModeFiles *files, const Frame *frame, Notices *notices);
