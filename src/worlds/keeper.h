/* Keeps every document that the person changes in My worlds, with no Save to remember. It follows the frames, and a
 * worker writes them. What cannot be written is held, and tried again. */
#pragma once

#include "platform/window.h"
#include "platform/worker.h"
#include "timeline/runner.h"
#include "timeline/scene_writer.h"
#include "worlds/shelf.h"

/* A document that is in My worlds, or is on its way there. */
typedef struct {
    uint32_t document; /* 0 for a state that a rewind has left behind */
    ShelfSlot slot;
    char title[TITLE_BYTES]; /* that the file has */
    const Frame *frame;      /* the last; held while it is in use, or has yet to be saved */
    Viewing viewing;
    long revision;
    bool is_viewed;           /* so its viewing is its own */
    bool has_work, has_ticks; /* that the file lacks; ticks alone are no reason to make a file */
    bool is_touched, has_failed;
    bool is_taken_over; /* another window has changed or removed its file */
    double due, soonest;
    uint32_t left_by; /* for one that was left behind: the document, and the build that it had */
    uint64_t build;
} Kept;

typedef struct {
    long request;
    ShelfSlot slot;
} AwaitedOpening;

typedef struct {
    Kept *kept; /* NULL while the worker is free */
    const Frame *frame;
    Frame titled; /* the worker's own copy, under the title that it is saved with */
    Viewing viewing;
    ShelfSlot slot;
    bool is_work, is_retitled, is_written, is_parted, good;
    Error error;
} KeeperJob;

typedef struct {
    char name[SHELF_NAME_BYTES];
    Bytes text;
    Kept *kept; /* that had it, or NULL */
} DeletedWorld;

/* It must not move. */
typedef struct {
    char folder[MAX_PATH_BYTES]; /* empty if there is nowhere to save */
    /* A page may be closed with no time to save, and there a save holds up the picture. */
    bool is_in_page;
    StorageState storage; /* the program sets this */
    long changes;         /* counts those that this window has made to the folder */

    ARRAY(Kept *) all;
    ARRAY(AwaitedOpening) awaited;
    ARRAY(DeletedWorld) deleted;
    uint32_t shown, in_use[MAX_MODES + 1]; /* documents; the last is the draft */
    Viewing viewing;                       /* of the one that is shown */
    double now, last_date;
    bool is_deaf; /* to frames; the program sets this as it ends */
    Error news;   /* for the person; the program clears this when it has said it */
    Worker *worker;
    KeeperJob job;
} Keeper;

void keeper_open(Keeper *keeper, const char *folder, bool is_in_page, WorkerOptions worker_options);
/* Saves all that is left, and waits for that. */
bool keeper_flush(Keeper *keeper, Error *error);
/* Without saving. */
void keeper_close(Keeper *keeper);

/* Call for every frame, shown or not. */
void keeper_follow(Keeper *keeper, const Frame *frame);
/* Call at every step, with how the shown document is viewed. With `is_last_chance`, all is due at once. Returns false
 * when a document first fails to be saved. */
bool keeper_poll(Keeper *keeper, const Viewing *viewing, double now, bool is_last_chance, Error *error);
/* For someone who is about to look at the list: saves what is waiting now if that is little, and otherwise soon. */
void keeper_hurry(Keeper *keeper);

/* Call as the runner is asked to open any file. One of My worlds then goes on being saved in its own place. */
void keeper_await(Keeper *keeper, const char *path, long request);
/* For a request that has failed. Gives the name of the world that it was to open, or returns false. */
bool keeper_give_up(Keeper *keeper, long request, char *name);
/* Asks for a world to be shown: as it is, with its undo, if this window is still using it. */
void keeper_request_open(const Keeper *keeper, const char *name, Requests *requests);

typedef enum { KEEPING_NOTHING, KEEPING_SAVING, KEEPING_SAVED, KEEPING_FAILED } Keeping;

/* Whether any document's last save has. */
bool keeper_has_failed(const Keeper *keeper);
Keeping keeper_state(const Keeper *keeper, uint32_t document);
/* The name of a document's file; empty if it has none. */
const char *keeper_name(const Keeper *keeper, uint32_t document);
/* What it is called, in at most SHELF_TITLE_BYTES; empty if it has neither a title nor a file. */
char *keeper_title(const Keeper *keeper, const Frame *frame, char *text);

/* Each of these first saves what is waiting. A world is given by its name, which a new title changes. */
bool keeper_rename(Keeper *keeper, char *name, const char *title, Requests *requests, Error *error);
bool keeper_copy(Keeper *keeper, char *name, Error *error);
/* It can be brought back for as long as this window is open, the last first. */
bool keeper_delete(Keeper *keeper, const char *name, Error *error);
bool keeper_undelete(Keeper *keeper, char *name, Error *error);
