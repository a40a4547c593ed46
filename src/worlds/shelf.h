/* My worlds as a folder of scene files. A file is named after its world's title or, without one, after its mode and a
 * number. Any number of windows may use the folder at once. */
#pragma once

#include "timeline/moment.h"

#include <stdio.h>

#define SHELF_ENDING ".scene"

enum { SHELF_NAME_BYTES = 256, SHELF_TITLE_BYTES = TITLE_BYTES + 16, MOST_SCRIBBLES = 20 };

/* What the start of a scene file says of it. */
typedef struct {
    char name[SHELF_NAME_BYTES];   /* of the file, without its ending */
    char title[SHELF_TITLE_BYTES]; /* to show */
    char caption[CAPTION_BYTES];   /* or what is wrong with it */
    int mode;
    double date;                /* when it was last worked on, by clock_date */
    bool is_dated;              /* so we wrote it, and may write over it */
    bool is_scribble;           /* it has no name, and nothing has been built in it */
    bool is_slight;             /* a scribble of one body at most */
    bool is_pupils, is_written; /* a lesson that is being done, or written */
    size_t work;                /* a pupil's answers and trials, if the whole file has been read */
    char pupil[HEADING_BYTES];  /* likewise */
    bool is_damaged, has_backup;
} ShelfEntry;

typedef ARRAY(ShelfEntry) ShelfEntries;

/* Each of these two writes at most MAX_PATH_BYTES, and returns `path`. The backup is the save before the last. */
char *shelf_path(const char *folder, const char *name, char *path);
char *shelf_backup_path(const char *folder, const char *name, char *path);

/* These serve any folder of scenes. The list is by name. */
ShelfEntry shelf_entry(const char *folder, const char *name);
ShelfEntry shelf_whole_entry(const char *folder, const char *name);
ShelfEntries shelf_list(const char *folder);
void shelf_sort_newest_first(ShelfEntries *entries);
/* A name for a file with this title and ending that the folder does not have yet, in at most SHELF_NAME_BYTES. */
char *shelf_free_name(const char *folder, const char *title, int mode, const char *ending, char *name);
/* What a world with this title, which may be empty, is called once it is in the file of this name. */
char *shelf_title(const char *title, const char *name, char *text);

/* A file, as this window last read or wrote it. Zeroed, there is none yet. */
typedef struct {
    char name[SHELF_NAME_BYTES];
    uint64_t signature;
} ShelfSlot;

ShelfSlot shelf_slot(const char *folder, const char *name);
/* Whether nobody has changed or removed it since. */
bool shelf_slot_is_ours(const char *folder, const ShelfSlot *slot);

typedef struct {
    const char *title;
    int mode;
    bool is_retitled; /* so its file's name should follow */
    void (*write)(const void *context, FILE *file);
    const void *context;
} ShelfWriting;

/* Writes over the slot's file if that is still ours, and otherwise a new one, which the slot then names. */
bool shelf_write(const char *folder, ShelfSlot *slot, const ShelfWriting *writing, Error *error);
/* Unless somebody has changed it. */
void shelf_remove(const char *folder, const ShelfSlot *slot);
/* Removes all but the latest scribbles, and files of ours that no world needs. */
void shelf_prune(const char *folder);

/* Adds a file with this text, under this name if that is free. If a file has that very text already, it gives that
 * one's slot instead, and clears `*is_new`. */
bool shelf_add(const char *folder, const char *name, const Bytes *text, ShelfSlot *slot, bool *is_new, Error *error);
/* Gives a file's world another title and, unless `date` is 0, another date: in its own place, or as a copy. */
bool shelf_retitle(const char *folder, ShelfSlot *slot, const char *title, double date, bool copies, Error *error);
