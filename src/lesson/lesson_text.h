/* A lesson as commands. The same ones are its lines in a scene, and what the window sends as it is written or done. */
#pragma once

#include "lesson/lesson.h"

static inline bool lesson_takes(CommandKind kind) {
    return kind >= COMMAND_LESSON && kind <= COMMAND_LEAVE;
}
/* Whether it is a pupil's doing, and not a part of what the teacher writes. */
static inline bool command_is_a_pupils(CommandKind kind) {
    return kind >= COMMAND_PUPIL && kind <= COMMAND_LEAVE;
}

/* Changes a lesson that nothing else holds, and not its world. After a failure it is good only to be dropped. The error
 * leaves the place to the caller. */
bool lesson_apply(Lesson *lesson, const Command *command, Error *error);
/* Notes that a value of the world, which `was` something else until this step, now `is` this. */
void lesson_note_adjusted(Lesson *lesson, Adjusted adjusted);
/* The "QUANTITY VALUE" of an `adjust`. */
bool adjust_parse(const char *text, Adjusted *adjusted, Error *error);

/* The line that says what it is, which goes near the top of a scene; and then all the others. */
Command lesson_head_command(const Lesson *lesson);
void lesson_send(const Lesson *lesson, CommandSink sink);

/* For one whose text is all words for people. */
Command words_command(CommandKind kind, const char *words);
Command item_command(const StepItem *item);
/* Puts an item in the place of the step's one with this index. */
Command amend_command(size_t index, const StepItem *item);
Command question_command(QuestionKind kind, const char *text);
Command expect_command(double expected, double tolerance, const char *unit);
Command trial_command(const double *values, size_t count);
Command graph_command(Graph graph);
/* `hide`, `unhide` or, with its value, `adjust`. */
Command quantity_command(CommandKind kind, Quantity quantity, double value);
