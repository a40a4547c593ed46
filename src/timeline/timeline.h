/* The documents of one run, the count of its ticks, its script and its recording. No window, and no clock.
 *
 * Each mode begins with a document. Opening a scene or a level makes new ones, and puts away those that were in use. */
#pragma once

#include "formats/script.h"
#include "level/level_text.h"
#include "modes/mode.h"
#include "modes/modes.h"
#include "timeline/document.h"

/* ---- What a timeline has to tell the rest of the program, besides its frames ---- */

typedef enum {
    REPORT_OUTCOME,
    REPORT_SETTING, /* a script has set a look or a preference: "NAME VALUE" */
    REPORT_READING, /* a command has opened this path */
    REPORT_REMARK,
    REPORT_WARNING,
    REPORT_FAULT,      /* something that was asked for has failed */
    REPORT_EDITED,     /* an edit by hand has gone through */
    REPORT_HALT,       /* a tick has failed */
    REPORT_FILE_FAULT, /* in the file that a world is being read from */
    REPORT_OPENED,     /* a scene */
    REPORT_SHOWN,      /* a document has been asked for, or has come in place of another */
} ReportKind;

typedef struct {
    ReportKind kind;
    char *text; /* owned; NULL for an outcome */
    Outcome outcome;
    long request; /* the number of the one that a fault is of, or 0 */
} Report;

typedef ARRAY(Report) Reports;

static inline void reports_add(Reports *reports, ReportKind kind, const char *text) {
    array_push(reports, (Report){kind, .text = memory_copy_text(text)});
}

/* Forgets all but the first `count`. */
static inline void reports_cut(Reports *reports, size_t count) {
    while (reports->count > count)
        free(reports->items[--reports->count].text);
}

/* ---- What a mode's editable file holds, on its way to a timeline ---- */

/* It owns all three. */
typedef struct {
    void *contents; /* NULL if there has never been a good one */
    char *path;
    char *fault; /* if not NULL, what needs the file fails with this */
} ModeInput;

/* After a fault it has no contents, and the error says why. */
ModeInput mode_input_read(const Mode *mode, const char *path, bool is_usual, Error *warning, Error *error);
void mode_input_free(const Mode *mode, ModeInput *input);

/* A scene or a level that is being opened. Its documents take the others' places only once it is whole. */
typedef struct {
    bool is_open;
    bool brings_bodies;  /* so a world that stocks itself must not */
    LevelBuilder *level; /* NULL for a scene */
    bool has_run;        /* ticks, so another version may find its bodies elsewhere */
    double work;         /* of those */
    Document *made[MAX_MODES];
    Origin starts[MAX_MODES]; /* that it has named */
    uint64_t seed;
    /* How things stood before it. */
    Document *shown;
    uint32_t last_id;
    size_t recorded, reports;
} Opening;

typedef struct {
    Document *latest[MAX_MODES]; /* the one in use for each mode */
    Document *level, *draft;     /* the last of each that was opened, or NULL */
    Document *game;              /* likewise, of pinball */
    Document *shown;             /* one of those, which alone ticks */
    ARRAY(Document *) put_away;  /* the oldest first, within the limits of undo */
    uint32_t last_id;
    Opening opening;

    /* What a new document starts from. The rules are the person's own, as the last document of each mode that
     * came from no file had them. */
    Rules rules;
    uint64_t seed, fresh_seeds; /* the second counts those that `new` has made from the first */
    bool keeps_past;
    ModeInput inputs[MAX_MODES];

    long ticks;
    long request; /* the number of the one that is being served */
    Script script;
    size_t next_line;
    bool is_playing_line;
    long line; /* in its file, of the command that is being applied; a fault may move it to its cause */
    bool records;
    bool never_halts; /* nobody is there to pause for, so every tick is whole */
    Bytes recording;  /* the lines since these were last taken */
    Reports reports;  /* likewise */
} Timeline;

/* No world is made until timeline_begin. */
void timeline_init(Timeline *timeline, const Rules *rules, uint64_t seed, int mode, bool keeps_past);
/* Writes all that a replay needs of the start, and from then on each command. Call it before timeline_begin. */
void timeline_record(Timeline *timeline, const Looks *looks);
void timeline_begin(Timeline *timeline);
Rules timeline_rules(const Timeline *timeline);
void timeline_free(Timeline *timeline);
/* Takes over the input. */
void timeline_set_input(Timeline *timeline, int mode, ModeInput input);

/* The only way to change a world or a rule. The error gives the cause, and leaves the place to the caller. */
bool timeline_apply(Timeline *timeline, const Command *command, Error *error);
/* Stocks the world that is shown, if it is of a kind that needs that and has not been. */
bool timeline_stock(Timeline *timeline, Error *error);
/* Gives this size to the arena that is shown, if it is new and empty, and no script has a say in it. */
void timeline_fit(Timeline *timeline, Vec2 size);
/* Applies the script's lines that are due. It stops after one that fails, and goes on from there when called again. */
bool timeline_play_due(Timeline *timeline, Error *error);
/* Ticks the world that is shown. It counts the tick even if it reports an error. */
bool timeline_tick(Timeline *timeline, Error *error);

/* Whether a recording is being played, and has lines left. */
bool timeline_is_replaying(const Timeline *timeline);
/* The document that undo or redo would go on to; NULL if none is put away under this id. */
Document *timeline_find(const Timeline *timeline, uint32_t id);
/* Gives a document, wherever it is, the title that its file has been given. That is no change to be saved. */
void timeline_rename(Timeline *timeline, uint32_t id, const char *title);
/* Drops the scene that is being opened, if there is one, as if none of its commands had been given. */
void timeline_abandon_opening(Timeline *timeline);
/* Whether a command, outside a scene, goes to a document that is there already. */
static inline bool command_shows_a_document(CommandKind kind) {
    return kind == COMMAND_MODE || kind == COMMAND_PLAY || kind == COMMAND_DRAFT || kind == COMMAND_PINBALL;
}
/* A scene has no past of its own to go back into, and cannot open another. */
bool scene_may_hold(CommandKind kind);
