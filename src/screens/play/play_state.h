/* What the Play tab holds. play.h has what it does. */
#pragma once

#include "game/campaign.h"
#include "game/draft.h"
#include "game/game.h"
#include "screens/arena/effects.h"
#include "screens/controls.h"
#include "screens/notices.h"

typedef enum { PLAY_CLOSED, PLAY_MAP, PLAY_LEVEL, PLAY_EDITOR } PlayView;
typedef enum { FROM_CATALOGUE, FROM_DAILY, FROM_FILE, FROM_DRAFT } LevelOrigin;

/* The pointer or the keyboard's cursor, in the arena. */
typedef struct {
    MoveKind tool;
    enum { GRIP_NONE, GRIP_AIM, GRIP_END, GRIP_WHOLE } grip; /* the last two are of a piece */
    Vec2 at, pressed_at;
    bool is_present, has_aimed, uses_keys;
    double deaf_seconds; /* a key that was meant to hurry the last level on must not shoot in this one */
    Move piece, lifted;  /* as it would be placed; and as it was, if `was_placed` */
    bool was_placed;
    double held_seconds, turn; /* of an arrow key; and what it has turned that the aim does not show yet */
} PlayHand;

/* What follows a verdict. */
typedef struct {
    bool has_begun, is_time_up;
    bool waits;  /* for the player to say what next */
    bool is_low; /* its card is, to keep clear of the eye, or of the angry face */
    int stars, chimed;
    double seconds;
    double zoom; /* from 0 to 1, into the eye where the next level lies */
    Error reason;
} Ending;

/* Zeroed, but for the first three, it is closed. It must not move. */
typedef struct {
    WorkerOptions worker_options;
    const char *shipped, *state; /* folders; without the second no progress is kept */
    Notices *notices;

    PlayView view;
    bool is_started;   /* the campaign and the game are open */
    bool view_is_new;  /* the controls have not yet been built for it */
    bool came_by_key;  /* so the map gives a level the focus */
    bool wants_scene;  /* for the editor, as soon as the faces are shown */
    bool was_editing;  /* a scene, when it was left; so that is where it opens again */
    bool awaits_daily; /* the level that is open is still being made */
    Rect area;         /* of the arena */
    Scroll scroll;
    Campaign campaign;
    Catalogue saved; /* the newest levels in the folder for files, under their files' names */

    LevelOrigin origin;
    size_t index; /* in the catalogue */
    long day;
    Game game;
    PlayHand hand;
    Ending ending;
    Effects effects;
    Moves demonstration; /* still to be made, from the command line */
    double idle_seconds;
    Draft draft;

    Frame frame;     /* of the game's world, for what takes one */
    Attempt scratch; /* for pictures */
} Play;

static inline bool play_is_open(const Play *play) {
    return play->view != PLAY_CLOSED;
}
