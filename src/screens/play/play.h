/* What the screens under Play share: the map, a level, the editor and pinball. And the ways from one to another. */
#pragma once

#include "game/campaign.h"
#include "game/game.h"
#include "screens/controls.h"
#include "screens/layout.h"
#include "screens/play/level_picture.h"
#include "screens/screen.h"
#include "widgets/widgets.h"

typedef enum { FROM_CATALOGUE, FROM_DAILY, FROM_FILE, FROM_DRAFT } LevelOrigin;

/* The pointer or the keyboard's cursor, in the arena. */
typedef struct {
    MoveKind tool;
    enum { GRIP_NONE, GRIP_AIM, GRIP_END, GRIP_WHOLE } grip; /* the last two are of a piece */
    Vec2 at, pressed_at;
    double reach; /* within which it can take a piece */
    bool is_present, has_aimed, uses_keys;
    double deaf_seconds; /* a key that was meant to hurry the last level on must not shoot in this one */
    Move piece, lifted;  /* as it would be placed; and as it was, if `was_placed` */
    bool was_placed;
    double held_seconds, turn; /* of an arrow key; and what it has turned that the aim does not show yet */
} PlayHand;

/* What follows a verdict. */
typedef struct {
    bool has_begun, is_time_up;
    bool waits;       /* for the player to say what next */
    bool is_low;      /* its card is, to keep clear of the eye, or of the angry face */
    bool has_gone_on; /* what comes next has been asked for */
    int stars, chimed;
    double seconds;
    double zoom; /* from 0 to 1, into the eye where the next level lies */
    Error reason;
} Ending;

/* Where a level has come from. */
typedef struct {
    LevelOrigin origin;
    size_t index; /* in the catalogue */
    long day;
} LevelSource;

/* Zeroed but for the first member to begin with. It must not move. */
typedef struct {
    Shell *shell;
    bool is_started; /* the campaign and the game are open */
    Campaign campaign;
    Rect area; /* of the arena */
    Scroll scroll;
    PlayHand hand;
    Attempt scratch; /* for pictures */

    /* The map. */
    bool map_is_new;  /* its controls have not yet been built */
    bool came_by_key; /* so it gives a level the focus */
    Catalogue saved;  /* the newest levels in the folder for files, under their files' names */

    /* A level. */
    uint32_t document; /* that `game` follows; 0 before the first */
    LevelSource source;
    struct {
        bool is_pending;
        LevelSource source;
        char title[LEVEL_NAME_BYTES];
    } asked;           /* of the runner, and not yet shown */
    bool awaits_daily; /* the puzzle that is to be asked for is still being made */
    Game game;
    Ending ending;
    Moves demonstration; /* still to be made, from the command line */
    double idle_seconds;

    /* Pinball. */
    PinballTable table; /* the one that comes with the toy; it has no key if it could not be read */
    Error table_fault;
    struct {
        uint32_t document;             /* of the last game; 0 before the first */
        uint64_t table;                /* its key */
        uint32_t asked_from, built_in; /* the workbench's document that the next game is of, and the last; or 0 */
        bool is_under_way;
        Score score; /* of the game so far; its date is 0 unless the person has plunged in it */
    } pinball;

    enum { PLAYED_LEVELS, PLAYED_EDITOR, PLAYED_PINBALL } last; /* so that is where Play opens again */
} Play;

/* The Play tab. It leads to where the player had got to: the editor, the game that is under way, the first level for
 * a newcomer, or else the map. */
extern const Screen way_into_the_game;

/* Opens the campaign, unless that has been done. */
void play_start(Play *play);
/* Keeps the score that the game of pinball has so far. Returns its place among the best, or 0. */
int play_keep_score(Play *play);
/* Tells whether the progress is safe. */
bool play_close(Play *play, Error *error);
/* Sees to saving progress and making the daily puzzle. Tells whether any of that is going on. */
bool play_tend(Play *play);

/* These ask the runner for a level. Its screen opens when it has come. */
/* One that is under way goes on from where it was. It fails for a number that no level has. */
bool play_numbered(Play *play, long number, Error *error);
/* Call it again while the play `awaits_daily`. */
void play_daily(Play *play, long day);
void play_level(Play *play, const Level *level, LevelSource source);

/* These two are of the table that comes with the toy. A game on it that is under way goes on. */
static inline bool play_has_pinball_under_way(const Play *play) {
    return play->pinball.is_under_way && play->pinball.table == play->table.key;
}
bool play_pinball(Play *play, Error *error);
/* Opens a copy of a table as a game, or else in the workbench. */
void play_open_table(Play *play, const PinballTable *table, bool as_a_game);

/* Whether the level of this index is the one that was last played, and is not yet won. */
bool play_is_under_way(const Play *play, size_t index);
/* The level that a win leads on to, or NULL. */
const Level *play_next_level(const Play *play);
/* The name that the stars of this level are kept under, in at most LEVEL_NAME_BYTES; empty for none. */
char *play_level_name(const Play *play, char *name);
/* Opens a copy of a level in the editor. */
void play_edit(Play *play, const Level *level);
void play_return_to_editor(Play *play);

/* For the level's document. */
void play_send(Play *play, Command command);
/* What any of these screens does with its own tab, with Esc on a control, and with saving or sharing a level, which
 * may be NULL. Tells whether the action was one of those. */
bool play_act(Play *play, const Action *action, const Level *level);
/* Looks for an action among a screen's own, those that all share, and the window's. */
const Action *play_action(ActionTable own, const char *name);
/* The place in the arena of a pointer's event. */
Vec2 play_place_of(const Play *play, const InputEvent *event);
void play_help(const Builder *builder, HelpColumns *columns);

/* The keys of a level. They go by the names of the faces' keys, and so share their bindings. */
extern const ActionTable level_actions;

/* ---- Where a level's arena and its two panels go, and what they are drawn with ---- */

typedef struct {
    Rect arena, tip;
    Rect first, second; /* the panels: at either side, or above and below */
    bool is_upright;    /* the second of those; only then is there a line for the tip */
} PlayLayout;

/* It gives the largest arena of this shape. The heights are what each panel needs when it is upright, in pixels. */
PlayLayout play_layout(const Ui *ui, Rect body, Vec2 shape, int first_height, int second_height);

/* Cuts a row of words off the top of `*room`. Unlike a row of controls, it is no taller for a finger. */
static inline Rect play_line(const Ui *ui, Rect *room, int units) {
    Rect line = rect_cut_top(room, ui_units(ui, units));
    rect_cut_top(room, ui_units(ui, 2));
    return line;
}
/* The height that ui_row takes for so many rows. */
static inline int play_rows_height(const Ui *ui, int rows, int units) {
    return rows * (ui_row_height(ui, units) + ui_units(ui, 2));
}

/* `camera` must outlast it. */
DrawContext play_draw_context(const Builder *builder, const Camera *camera, Rect area);
/* What comes last on each of the screens. */
void play_finish_screen(const Builder *builder, const Layout *layout, Rect area, bool has_top_bar);
/* Covers what a picture has drawn beside its arena. */
void play_cover_margins(const Ui *ui, Rect arena);
