/* A lesson goes with a world: the steps that a teacher has written, and a pupil's work on them.
 *
 * One that is held never changes, so frames and undo share it. Only the runner's thread holds and drops. */
#pragma once

#include "lesson/apparatus.h"
#include "modes/looks.h"

enum {
    MAX_LESSON_STEPS = 30,
    MAX_ITEMS = 40, /* in a step */
    MAX_COLUMNS = 8,
    MAX_TRIALS = 300,
    MAX_HIDDEN = 16,
    HEADING_BYTES = 96,
    PARAGRAPH_BYTES = 1024,
    UNIT_BYTES = 24,
};

/* One line of a step, of the kind that its command has: change, given, read, column, button, tool or choice. */
typedef struct {
    CommandKind kind;
    Quantity quantity;
    DeedKind deed;
    double numbers[DEED_NUMBERS]; /* a change's range, the value that is given, or the deed's */
    char text[HEADING_BYTES];     /* the teacher's own label, if any; a tool's name; a choice */
    long line;                    /* of the file that it came from */
} StepItem;

typedef enum { QUESTION_NONE, QUESTION_PREDICTION, QUESTION_NUMBER, QUESTION_WORDS, QUESTION_KINDS } QuestionKind;

/* What is done to a column before it is plotted, to straighten a curve. */
typedef enum { POWER_PLAIN, POWER_SQUARE, POWER_ROOT, POWER_INVERSE, POWER_KINDS } Power;

/* Zeroed, there is none. */
typedef struct {
    int columns[2]; /* across and up, from 1 */
    Power powers[2];
} Graph;

typedef struct {
    char heading[HEADING_BYTES], text[PARAGRAPH_BYTES];
    LabLooks instruments;
    StepItem items[MAX_ITEMS];
    size_t item_count;
    QuestionKind question_kind;
    char question[PARAGRAPH_BYTES], unit[UNIT_BYTES];
    double expected, tolerance; /* the first is NAN until it is given */
    long question_line;

    /* The pupil's. */
    char answer[PARAGRAPH_BYTES];
    int tries; /* the times that a number has been checked; 1 once a prediction has been made */
    Graph graph;
} LessonStep;

/* A row of a table. */
typedef struct {
    size_t step;                /* whose columns it has */
    double values[MAX_COLUMNS]; /* NAN for one that is hidden */
    bool is_struck_out;
} TrialRow;

/* A value of the world that this step, or the pupil in it, has changed. */
typedef struct {
    Quantity quantity;
    double was, is;
} Adjusted;

typedef enum {
    ROLE_PUPIL,
    ROLE_WRITING,
    ROLE_TRYING /* as a pupil, in a copy that is not kept */
} LessonRole;

typedef struct {
    int references;
    LessonRole role;
    bool is_open; /* anyone may edit a copy of it */
    bool stirs;   /* each trial begins with the bodies going in new directions */
    double kelvin;
    Quantity hidden[MAX_HIDDEN];
    long hidden_lines[MAX_HIDDEN]; /* in the scene that was opened */
    size_t hidden_count;
    ARRAY(LessonStep) steps;

    size_t at;      /* the step that is shown, or was last written */
    bool has_begun; /* so the world has been set up for that step */
    char pupil[HEADING_BYTES];
    ARRAY(TrialRow) trials;
    ARRAY(Adjusted) adjusted;
} Lesson;

/* These take NULL, which is no lesson. A copy of that is an empty one. */
Lesson *lesson_hold(Lesson *lesson);
void lesson_drop(Lesson *lesson);
Lesson *lesson_copy(const Lesson *lesson);
/* A copy without the pupil's work, which is to open at its first step. Any thread may make one. */
Lesson *lesson_blank_copy(const Lesson *lesson, LessonRole role);

static inline const LessonStep *lesson_step(const Lesson *lesson) {
    return &lesson->steps.items[lesson->at];
}
static inline bool lesson_is_written(const Lesson *lesson) {
    return lesson && lesson->role == ROLE_WRITING;
}
static inline bool lesson_is_done(const Lesson *lesson) {
    return lesson && lesson->role != ROLE_WRITING;
}
bool lesson_has_work(const Lesson *lesson);

#define FOR_EACH_ITEM(item, step, of_kind)                                                                             \
    FOR_EACH_OF (const StepItem, item, (step)->items, (step)->item_count)                                              \
        if ((item)->kind == (of_kind))

size_t step_count_items(const LessonStep *step, CommandKind kind);
/* NULL if it has none of that kind for this quantity. */
const StepItem *step_find_item(const LessonStep *step, CommandKind kind, Quantity quantity);
bool step_has_tool(const LessonStep *step, const char *name);
/* Its own, or else its quantity's label or, for a column, symbol. It writes at most QUANTITY_TEXT_BYTES. */
char *item_label(const StepItem *item, char *text);
const char *lesson_unit(const Lesson *lesson, Quantity quantity);
/* NULL unless it has been. */
const Adjusted *lesson_adjusted(const Lesson *lesson, Quantity quantity);

/* Whether a pupil must not be shown this quantity; or any of these kinds, a KIND_BIT for each, of any body. The lesson
 * may be NULL, and hides nothing from its writer. */
bool lesson_hides(const Lesson *lesson, Quantity quantity);
bool lesson_hides_any(const Lesson *lesson, uint64_t kinds);

static inline bool step_awaits_prediction(const LessonStep *step) {
    return step->question_kind == QUESTION_PREDICTION && step->tries == 0;
}
/* Theory is kept back until the predictions so far, and the lesson's first, have been made. It may be NULL. */
bool lesson_shows_theory(const Lesson *lesson);
/* The number that an answer begins with, or NAN. A unit may follow it. */
double step_answered_number(const LessonStep *step);
bool step_is_answered_rightly(const LessonStep *step);

/* Whether the world has what an item uses; and also whether, at its start, it has room for the item's values. */
bool item_suits(const StepItem *item, const Apparatus *apparatus, Error *error);
bool item_fits(const StepItem *item, const Apparatus *apparatus, Error *error);
bool value_fits(const Apparatus *apparatus, Quantity quantity, double value);
/* Says that it does not. Returns false. */
bool value_complain(Quantity quantity, double value, Error *error);

typedef struct {
    size_t step;
    long line; /* of the file that it came from */
} LessonFault;

/* Whether it can be handed out. If not, the error names the first thing that a step or its world lacks. */
bool lesson_check(const Lesson *lesson, const Apparatus *apparatus, LessonFault *fault, Error *error);
