#include "lesson/lesson.h"

#include "settings/actions.h"

#include <string.h>

Lesson *lesson_hold(Lesson *lesson) {
    if (lesson)
        lesson->references++;
    return lesson;
}

void lesson_drop(Lesson *lesson) {
    if (!lesson || --lesson->references > 0)
        return;
    array_free(&lesson->steps);
    array_free(&lesson->trials);
    array_free(&lesson->adjusted);
    free(lesson);
}

Lesson *lesson_copy(const Lesson *lesson) {
    Lesson *copy = memory_zeroed(sizeof *copy);
    copy->references = 1;
    if (!lesson)
        return copy;
    size_t after_count = offsetof(Lesson, role); /* which the runner's thread may be changing */
    memcpy((char *)copy + after_count, (const char *)lesson + after_count, sizeof *copy - after_count);
    memset(&copy->steps, 0, sizeof copy->steps);
    memset(&copy->trials, 0, sizeof copy->trials);
    memset(&copy->adjusted, 0, sizeof copy->adjusted);
    array_append(&copy->steps, &lesson->steps);
    array_append(&copy->trials, &lesson->trials);
    array_append(&copy->adjusted, &lesson->adjusted);
    return copy;
}

/* It still says what has been adjusted, so that opening it puts those values back. */
Lesson *lesson_blank_copy(const Lesson *lesson, LessonRole role) {
    Lesson *copy = lesson_copy(lesson);
    copy->role = role;
    copy->is_open &= role != ROLE_WRITING;
    copy->at = copy->trials.count = 0;
    copy->has_begun = false;
    copy->pupil[0] = '\0';
    FOR_EACH (LessonStep, step, &copy->steps) {
        step->answer[0] = '\0';
        step->tries = 0;
        step->graph = (Graph){0};
    }
    return copy;
}

bool lesson_has_work(const Lesson *lesson) {
    bool has_work = lesson->pupil[0] || lesson->trials.count > 0;
    FOR_EACH (const LessonStep, step, &lesson->steps)
        has_work |= step->answer[0] != '\0';
    return has_work;
}

/* ---- Items ---- */

size_t step_count_items(const LessonStep *step, CommandKind kind) {
    size_t count = 0;
    FOR_EACH_ITEM (item, step, kind)
        count++;
    return count;
}

const StepItem *step_find_item(const LessonStep *step, CommandKind kind, Quantity quantity) {
    FOR_EACH_ITEM (item, step, kind)
        if (quantity_equal(item->quantity, quantity))
            return item;
    return NULL;
}

bool step_has_tool(const LessonStep *step, const char *name) {
    FOR_EACH_ITEM (item, step, COMMAND_TOOL)
        if (strcmp(item->text, name) == 0)
            return true;
    return false;
}

static char *button_label(const StepItem *item, char *text) {
    static const char *const labels[DEED_KINDS] = {[DEED_HEAT] = "Heat the gas",
                                                   [DEED_PISTON] = "Move the piston",
                                                   [DEED_LIFT] = "Lift the wall",
                                                   [DEED_BURST] = "Burst them apart",
                                                   [DEED_CUT] = "Cut the string"};
    if (item->deed != DEED_GAS)
        return text_format(text, QUANTITY_TEXT_BYTES, "%s", labels[item->deed]);
    return text_format(text, QUANTITY_TEXT_BYTES, "Add %.0f particle%s of %s kg", item->numbers[0],
                       item->numbers[0] > 1 ? "s" : "", number_show((char[NUMBER_BYTES]){0}, item->numbers[1], 3));
}

char *item_label(const StepItem *item, char *text) {
    if (item->text[0] || item->kind == COMMAND_CHOICE)
        return text_format(text, QUANTITY_TEXT_BYTES, "%s", item->text);
    if (item->kind == COMMAND_BUTTON)
        return button_label(item, text);
    return (item->kind == COMMAND_COLUMN ? quantity_symbol : quantity_label)(item->quantity, text);
}

const char *lesson_unit(const Lesson *lesson, Quantity quantity) {
    return quantity_unit(quantity, lesson->kelvin > 0);
}

const Adjusted *lesson_adjusted(const Lesson *lesson, Quantity quantity) {
    FOR_EACH (const Adjusted, adjusted, &lesson->adjusted)
        if (quantity_equal(adjusted->quantity, quantity))
            return adjusted;
    return NULL;
}

/* ---- What a pupil is not shown ---- */

bool lesson_hides(const Lesson *lesson, Quantity quantity) {
    for (size_t i = 0; lesson_is_done(lesson) && i < lesson->hidden_count; i++)
        if (quantity_reveals(quantity, lesson->hidden[i]))
            return true;
    return false;
}

bool lesson_hides_any(const Lesson *lesson, uint64_t kinds) {
    for (int kind = 0; kind < QUANTITY_RULE; kind++)
        if (kinds & KIND_BIT(kind) && lesson_hides(lesson, (Quantity){.kind = (uint8_t)kind}))
            return true;
    return false;
}

bool lesson_shows_theory(const Lesson *lesson) {
    bool is_first = true;
    for (size_t i = 0; lesson_is_done(lesson) && i < lesson->steps.count; i++) {
        const LessonStep *step = &lesson->steps.items[i];
        if (step_awaits_prediction(step) && (is_first || i <= lesson->at))
            return false;
        is_first &= step->question_kind != QUESTION_PREDICTION;
    }
    return true;
}

/* ---- Answers ---- */

/* As a keyboard without ² or ° would have it, and with no spaces. It is never longer than `unit`. */
static char *plain_unit(const char *unit, char *text) {
    static const char *const spellings[][2] = {
        {"\u00B2", "2"}, {"degrees", "\u00B0"}, {"degree", "\u00B0"}, {"deg", "\u00B0"}, {"^", ""}, {" ", ""}};
    for (*text = '\0'; *unit;) {
        size_t i = 0;
        while (i < COUNT_OF(spellings) && strncmp(unit, spellings[i][0], strlen(spellings[i][0])) != 0)
            i++;
        size_t length = strlen(text), taken = i < COUNT_OF(spellings) ? strlen(spellings[i][0]) : 1;
        const char *plain = i < COUNT_OF(spellings) ? spellings[i][1] : (char[]){*unit, '\0'};
        memcpy(text + length, plain, strlen(plain) + 1);
        unit += taken;
    }
    return text;
}

double step_answered_number(const LessonStep *step) {
    double value = 0;
    const char *end = number_scan(step->answer + strspn(step->answer, " "), true, &value);
    if (!end)
        return NAN;
    char typed[PARAGRAPH_BYTES], unit[PARAGRAPH_BYTES];
    return !*plain_unit(end, typed) || strcmp(typed, plain_unit(step->unit, unit)) == 0 ? value : NAN;
}

bool step_is_answered_rightly(const LessonStep *step) {
    const double rounding = 1e-12;
    return fabs(step_answered_number(step) - step->expected) <= step->tolerance + rounding * fabs(step->expected);
}

/* ---- Whether it suits its world ---- */

static bool check_world_has(const Apparatus *apparatus, Quantity quantity, Error *error) {
    return apparatus_has(apparatus, quantity) ||
           error_set(error, "%s (%s) is of something that this world does not have",
                     quantity_label(quantity, (char[QUANTITY_TEXT_BYTES]){0}),
                     quantity_name(quantity, (char[QUANTITY_TEXT_BYTES]){0}));
}

bool item_suits(const StepItem *item, const Apparatus *apparatus, Error *error) {
    char text[QUANTITY_TEXT_BYTES];
    bool sets = item->kind == COMMAND_CHANGE || item->kind == COMMAND_GIVEN;
    Command command;
    if (item->kind == COMMAND_CHOICE)
        return item->text[0] || error_set(error, "a choice has no words");
    if (item->kind == COMMAND_BUTTON)
        return apparatus_command_for(apparatus, item->deed, item->numbers, &command, error);
    if (item->kind == COMMAND_TOOL)
        return action_in(apparatus->mode, text_format(text, sizeof text, "tool_%s", item->text)) ||
               error_set(error, "this world has no tool called '%.40s'", item->text);
    if (!check_world_has(apparatus, item->quantity, error))
        return false;
    if (sets && item->quantity.kind != QUANTITY_RULE && !apparatus->mode->instruments->container &&
        (item->quantity.number == 0 || !apparatus->mode->tools->editable))
        return error_set(error, "%s cannot be set in this world", quantity_name(item->quantity, text));
    NumberRange limits = apparatus_limits(apparatus, item->quantity);
    limits.name = quantity_name(item->quantity, text);
    return !sets || (number_check(item->numbers[0], &limits, error) &&
                     (item->kind == COMMAND_GIVEN || number_check(item->numbers[1], &limits, error)));
}

/* A copy of a world, on which a value is tried. */
typedef struct {
    const Apparatus *apparatus;
    void *world;
    bool good;
} Fitting;

static void try_command(void *any, const Command *command) {
    Fitting *fitting = any;
    Change change = {fitting->world, fitting->apparatus->rules, .error = &(Error){{0}}};
    fitting->good = fitting->good && mode_command(fitting->apparatus->mode, command->kind)->apply(&change, command);
}

bool value_fits(const Apparatus *apparatus, Quantity quantity, double value) {
    const ModeWorld *table = apparatus->mode->world;
    if (!(quantity_traits(quantity.kind) & OF_A_BODY))
        return true;
    Fitting fitting = {apparatus, memory_zeroed(table->size), true};
    table->copy(fitting.world, apparatus->world);
    apparatus_set(apparatus, quantity, value, (CommandSink){try_command, &fitting});
    table->stop(fitting.world);
    free(fitting.world);
    return fitting.good;
}

bool value_complain(Quantity quantity, double value, Error *error) {
    return error_set(error, "%s cannot be %s, as there is no room",
                     quantity_label(quantity, (char[QUANTITY_TEXT_BYTES]){0}),
                     number_show((char[NUMBER_BYTES]){0}, value, 4));
}

bool item_fits(const StepItem *item, const Apparatus *apparatus, Error *error) {
    if (!item_suits(item, apparatus, error))
        return false;
    for (int i = 0; i < (item->kind == COMMAND_CHANGE ? 2 : item->kind == COMMAND_GIVEN); i++)
        if (!value_fits(apparatus, item->quantity, item->numbers[i]))
            return value_complain(item->quantity, item->numbers[i], error);
    return true;
}

static bool check_step(const LessonStep *step, const Apparatus *apparatus, bool is_written, long *line, Error *error) {
    FOR_EACH_OF (const StepItem, item, step->items, step->item_count) {
        *line = item->line;
        if (!(is_written ? item_fits : item_suits)(item, apparatus, error))
            return false;
    }
    *line = step->question_line;
    if (step->question_kind == QUESTION_NUMBER && isnan(step->expected))
        return error_set(error, "its question has no number to expect");
    return step->question_kind == QUESTION_NONE || step->question[0] || error_set(error, "its question has no words");
}

bool lesson_check(const Lesson *lesson, const Apparatus *apparatus, LessonFault *fault, Error *error) {
    Error cause;
    for (fault->step = 0; fault->step < lesson->steps.count; fault->step++)
        if (!check_step(&lesson->steps.items[fault->step], apparatus, lesson_is_written(lesson), &fault->line, &cause))
            return error_set(error, "step %zu: %s", fault->step + 1, cause.text);
    for (size_t i = 0; i < lesson->hidden_count; i++) {
        *fault = (LessonFault){.line = lesson->hidden_lines[i]};
        if (!check_world_has(apparatus, lesson->hidden[i], &cause))
            return error_set(error, "the hidden values: %s", cause.text);
    }
    return true;
}
