/* Every action: those of the modes, and those that work in all of them. */
#pragma once

#include "formats/keys.h"
#include "modes/modes.h"

enum { MAX_ACTIONS = 128 };

/* The `x` of an ACTION_SHEET and an ACTION_FILE. */
typedef enum { SHEET_NONE, SHEET_HELP, SHEET_SETTINGS, SHEET_SHARE, SHEET_MENU } Sheet;
typedef enum {
    FILE_SCREENSHOT,
    FILE_VIDEO,
    FILE_SCENE,
    FILE_BODIES,
    FILE_LOAD,
    FILE_MEASUREMENTS,
    FILE_LINK,
    FILE_PICK,   /* the person is to choose files to open */
    FILE_EXPORT, /* one of My worlds */
    FILE_EXPORT_ALL,
    FILE_HAND_IN,    /* a lesson's page and CSV */
    FILE_BLANK_LINK, /* to a lesson, without the work on it */
    FILE_EMBED       /* a link, as the HTML of a frame */
} FileAction;

/* The `x` of an ACTION_LEVER. */
typedef enum { LEVER_LEFT, LEVER_RIGHT, LEVER_PLUNGER } Lever;

/* In that order. They take their keys only while there is such a lever to work, so other actions may have the same. */
extern const ActionTable lever_actions;

typedef struct {
    const char *title;
    ActionTable actions;
} ActionGroup;

/* The actions that work in every mode, as the help screen groups them. */
size_t action_group_count(void);
ActionGroup action_group(size_t index);

/* Actions of one name share a number, from 0, and a binding. action_numbered gives the first of that name. */
size_t action_count(void);
const Action *action_numbered(size_t number);
size_t action_number(const char *name);

/* The action of this name while a mode's document is shown; NULL if there is none. Each screen has such a function. */
typedef const Action *ActionFinder(const Mode *mode, const char *name);
/* The workbench's. */
const Action *action_in(const Mode *mode, const char *name);
/* What the others are made from. */
const Action *action_in_table(ActionTable table, const char *name);
const Action *action_of_window(const char *name);
/* With a sheet open, no key reaches the world behind it. */
bool action_works_with_a_sheet(const Action *action);
/* The action that a key has on a screen, or NULL. If two have it, the one that was rebound wins. */
const Action *action_for_key(ActionFinder *find, const Mode *mode, const Binding *bindings, Key key);
/* Finds another action that has one of this one's keys in some mode. Returns its number, or -1. */
int action_find_clash(const Binding *bindings, size_t number, Key *shared);
/* The row after the run of those that share this one's help. */
size_t action_run_end(ActionTable table, size_t row);

/* It has no key. */
extern const Action action_blank_link;

static inline bool action_copies(const Action *action) {
    return action->kind == ACTION_FILE &&
           (action->x == FILE_LINK || action->x == FILE_BLANK_LINK || action->x == FILE_EMBED);
}
