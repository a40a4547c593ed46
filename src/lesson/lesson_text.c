#include "lesson/lesson_text.h"

#include "lesson/trials.h"
#include "settings/settings.h"

#include <string.h>
#include <strings.h>

enum { LINE_BYTES = PARAGRAPH_BYTES + 64 };

#define UNKNOWN "?" /* in place of a trial's number */

static const char *const question_words[] = {"none", "prediction", "number", "words"};
static const char *const power_words[] = {"plain", "square", "root", "inverse"};
static const char *const role_words[] = {"pupil", "writing", "trying", "open", "stir"};

/* ---- Reading ---- */

static bool take_choice(char **rest, const char *const *words, size_t count, int *chosen, Error *error) {
    const char *word = text_take_value(rest);
    char list[128] = "";
    for (*chosen = 0; *chosen < (int)count; (*chosen)++) {
        if (strcasecmp(word, words[*chosen]) == 0)
            return true;
        text_append(list, sizeof list, "%s%s",
                    *chosen == 0               ? ""
                    : *chosen + 1 < (int)count ? ", "
                                               : " or ",
                    words[*chosen]);
    }
    return error_set(error, "found '%.40s'; expected %s", word, list);
}

static bool take_number(char **rest, NumberRange range, double *value, Error *error) {
    return number_parse(text_take_value(rest), &range, value, error);
}

static NumberRange any_number(const char *name) {
    return (NumberRange){name, -1e300, 1e300, false};
}

/* Words for people may be in quotes, which keep the spaces at their ends. */
static bool take_words(char *rest, char *text, size_t size, Error *error) {
    const char *words = text_unquote(text_trim(rest));
    text_format(text, size, "%s", words);
    return strlen(words) < size || error_set(error, "this text is over the limit of %zu bytes", size - 1);
}

static bool take_end(char *rest, Error *error) {
    text_cut_comment(rest);
    return !*text_trim(rest) || error_set(error, "found '%.40s'; expected the end of the line", text_trim(rest));
}

static bool parse_deed(char **rest, StepItem *item, Error *error) {
    const char *names[DEED_KINDS];
    int deed;
    for (int i = 0; i < DEED_KINDS; i++)
        names[i] = deed_specs[i].name;
    if (!take_choice(rest, names, DEED_KINDS, &deed, error))
        return false;
    item->deed = (DeedKind)deed;
    for (int i = 0; i < DEED_NUMBERS && deed_specs[deed].numbers[i].name; i++)
        if (!take_number(rest, deed_specs[deed].numbers[i], &item->numbers[i], error))
            return false;
    return true;
}

static bool parse_setting(char **rest, StepItem *item, Error *error) {
    char name[QUANTITY_TEXT_BYTES];
    Quantity at_start = item->quantity;
    at_start.when =
        quantity_traits(at_start.kind) & HAS_A_START && at_start.when == WHEN_NOW ? WHEN_START : at_start.when;
    item->quantity = at_start;
    if (!quantity_can_be_set(at_start))
        return error_set(error, "%s can be read, but not set", quantity_name(at_start, name));
    if (item->kind == COMMAND_GIVEN)
        return take_number(rest, any_number("VALUE"), &item->numbers[0], error);
    return take_number(rest, any_number("FROM"), &item->numbers[0], error) &&
           take_number(rest, any_number("TO"), &item->numbers[1], error) &&
           (item->numbers[0] < item->numbers[1] ||
            error_set(error, "the range is from %g to %g; expected the lesser first", item->numbers[0],
                      item->numbers[1]));
}

static bool parse_item(CommandKind kind, char *rest, StepItem *item, Error *error) {
    *item = (StepItem){.kind = kind};
    if (kind == COMMAND_BUTTON && !parse_deed(&rest, item, error))
        return false;
    if (kind >= COMMAND_CHANGE && kind <= COMMAND_COLUMN &&
        !quantity_parse(text_take_value(&rest), &item->quantity, error))
        return false;
    if ((kind == COMMAND_CHANGE || kind == COMMAND_GIVEN) && !parse_setting(&rest, item, error))
        return false;
    if (kind != COMMAND_CHOICE && (rest[strspn(rest, " ")] == '#' || kind == COMMAND_TOOL))
        text_cut_comment(rest);
    return take_words(rest, item->text, sizeof item->text, error);
}

static bool add_item(Lesson *lesson, LessonStep *step, CommandKind kind, char *rest, Error *error) {
    StepItem item;
    char name[QUANTITY_TEXT_BYTES];
    if (!parse_item(kind, rest, &item, error))
        return false;
    if (kind <= COMMAND_COLUMN && step_find_item(step, kind, item.quantity))
        return error_set(error, "this step has %s %s already", command_name(kind), quantity_name(item.quantity, name));
    if (step->item_count == MAX_ITEMS)
        return error_set(error, "that would pass the limit of %d values, buttons, tools and choices in a step",
                         MAX_ITEMS);
    if (kind == COMMAND_COLUMN && step_count_items(step, kind) == MAX_COLUMNS)
        return error_set(error, "that would pass the limit of %d columns", MAX_COLUMNS);
    if (kind == COMMAND_COLUMN && lesson->trials.count > 0 &&
        lesson->trials.items[lesson->trials.count - 1].step == lesson->at)
        return error_set(error, "a step's columns must come before its trials");
    step->items[step->item_count++] = item;
    return true;
}

static bool amend_item(LessonStep *step, char *rest, Error *error) {
    double number = 0;
    if (!take_number(&rest, (NumberRange){"ITEM", 1, (double)step->item_count, true}, &number, error))
        return false;
    StepItem *item = &step->items[(size_t)number - 1];
    return parse_item(item->kind, rest, item, error);
}

static void remove_at(void *items, size_t *count, size_t index, size_t size) {
    memmove((char *)items + index * size, (char *)items + (index + 1) * size, (--*count - index) * size);
}

static bool check_has_no_trials(const Lesson *lesson, Error *error) {
    return lesson->trials.count == 0 || error_set(error, "the steps cannot be changed once there are trials");
}

static bool drop(Lesson *lesson, LessonStep *step, double number, Error *error) {
    if (!check_has_no_trials(lesson, error) ||
        !number_check(number, &(NumberRange){"ITEM", 0, (double)step->item_count, true}, error))
        return false;
    if (number > 0) {
        remove_at(step->items, &step->item_count, (size_t)number - 1, sizeof(StepItem));
        return true;
    }
    remove_at(lesson->steps.items, &lesson->steps.count, lesson->at, sizeof(LessonStep));
    lesson->at -= lesson->at > 0 && lesson->at == lesson->steps.count;
    return true;
}

static bool check_step_number(const Lesson *lesson, double number, Error *error) {
    return number_check(number, &(NumberRange){"STEP", 1, (double)lesson->steps.count, true}, error);
}

static bool move_step(Lesson *lesson, double number, Error *error) {
    if (!check_has_no_trials(lesson, error) || !check_step_number(lesson, number, error))
        return false;
    for (size_t goal = (size_t)number - 1; lesson->at != goal;) {
        size_t next = lesson->at < goal ? lesson->at + 1 : lesson->at - 1;
        SWAP(LessonStep, lesson->steps.items[lesson->at], lesson->steps.items[next]);
        lesson->at = next;
    }
    return true;
}

/* It comes after the present one, and begins with its instruments. */
static bool add_step(Lesson *lesson, char *heading, Error *error) {
    size_t count = lesson->steps.count, at = count > 0 ? lesson->at + 1 : 0;
    if (count == MAX_LESSON_STEPS)
        return error_set(error, "that would pass the limit of %d steps", MAX_LESSON_STEPS);
    if (at < count && !check_has_no_trials(lesson, error))
        return false;
    array_resize(&lesson->steps, count + 1);
    LessonStep *step = &lesson->steps.items[lesson->at = at];
    memmove(step + 1, step, (count - at) * sizeof *step);
    memset(step, 0, sizeof *step);
    step->expected = NAN;
    if (at > 0)
        step->instruments = step[-1].instruments;
    return take_words(heading, step->heading, sizeof step->heading, error);
}

/* Its row of the looks, whose offset is then into LabLooks. */
static Setting instrument_row(const SettingEntry *entry) {
    Setting row = entry->setting;
    row.offset -= offsetof(Looks, lab);
    return row;
}

static bool show_instrument(LessonStep *step, char *rest, Error *error) {
    char name[SETTING_NAME_BYTES];
    text_cut_comment(rest);
    const SettingEntry *entry = settings_find(text_format(name, sizeof name, "lab.%s", text_take_value(&rest)), error);
    if (!entry || !entry->is_instrument)
        return entry && error_set(error, "%s is not an instrument", name);
    Setting row = instrument_row(entry);
    return setting_parse(&row, &step->instruments, *text_trim(rest) ? text_trim(rest) : "on", error);
}

static bool set_role(Lesson *lesson, char *rest, Error *error) {
    lesson->role = ROLE_PUPIL;
    lesson->is_open = lesson->stirs = false;
    text_cut_comment(rest);
    for (int word; *text_trim(rest);) {
        if (!take_choice(&rest, role_words, COUNT_OF(role_words), &word, error))
            return false;
        lesson->role = word <= ROLE_TRYING ? (LessonRole)word : lesson->role;
        lesson->is_open |= word == ROLE_TRYING + 1;
        lesson->stirs |= word == ROLE_TRYING + 2;
    }
    return true;
}

/* The temperatures that the steps name stay as hot as they were. */
static void set_kelvin(Lesson *lesson, double kelvin) {
    double factor = (kelvin > 0 ? kelvin : 1) / (lesson->kelvin > 0 ? lesson->kelvin : 1);
    lesson->kelvin = kelvin;
    FOR_EACH (LessonStep, step, &lesson->steps) {
        FOR_EACH_OF (StepItem, item, step->items, step->item_count) {
            bool is_set = item->kind <= COMMAND_GIVEN && item->quantity.kind == QUANTITY_TEMPERATURE;
            bool is_deed = item->kind == COMMAND_BUTTON;
            item->numbers[0] *= is_set || (is_deed && item->deed == DEED_HEAT) ? factor : 1;
            item->numbers[1] *= is_set ? factor : 1;
            item->numbers[2] *= is_deed && item->deed == DEED_GAS ? factor : 1;
        }
    }
}

static bool hide(Lesson *lesson, bool hides, char *rest, Error *error) {
    Quantity quantity;
    if (!quantity_parse(text_take_value(&rest), &quantity, error) || !take_end(rest, error))
        return false;
    for (size_t i = lesson->hidden_count; i-- > 0;)
        if (quantity_equal(lesson->hidden[i], quantity))
            remove_at(lesson->hidden, &lesson->hidden_count, i, sizeof quantity);
    if (hides && lesson->hidden_count == MAX_HIDDEN)
        return error_set(error, "that would pass the limit of %d hidden values", MAX_HIDDEN);
    if (hides)
        lesson->hidden[lesson->hidden_count++] = quantity;
    return true;
}

static bool set_question(LessonStep *step, char *rest, Error *error) {
    int kind;
    if (!take_choice(&rest, question_words, QUESTION_KINDS, &kind, error))
        return false;
    step->question_kind = (QuestionKind)kind;
    return take_words(rest, step->question, sizeof step->question, error);
}

static bool set_expected(LessonStep *step, char *rest, Error *error) {
    if (!take_number(&rest, any_number("NUMBER"), &step->expected, error) ||
        !take_number(&rest, (NumberRange){"TOLERANCE", 0, 1e300, false}, &step->tolerance, error))
        return false;
    if (rest[strspn(rest, " ")] != '"')
        text_cut_comment(rest);
    return take_words(rest, step->unit, sizeof step->unit, error);
}

static bool set_answer(LessonStep *step, char *text, Error *error) {
    if (step->question_kind == QUESTION_PREDICTION && step->tries > 0)
        return error_set(error, "a prediction that has been made cannot be changed");
    return take_words(text, step->answer, sizeof step->answer, error);
}

static bool add_trial(Lesson *lesson, char *rest, Error *error) {
    TrialTable table = trial_table(lesson, lesson->at);
    TrialRow trial = {.step = table.step};
    if (table.column_count == 0)
        return error_set(error, "there is no table for this trial; expected a column before it");
    if (lesson->trials.count == MAX_TRIALS)
        return error_set(error, "that would pass the limit of %d trials", MAX_TRIALS);
    for (size_t i = 0; i < table.column_count; i++) {
        const char *word = text_take_value(&rest);
        NumberRange range = any_number("a trial's value");
        trial.values[i] = NAN;
        if (strcmp(word, UNKNOWN) != 0 && !number_parse(word, &range, &trial.values[i], error))
            return false;
    }
    array_push(&lesson->trials, trial);
    return take_end(rest, error);
}

static bool strike_out(Lesson *lesson, double number, Error *error) {
    TrialTable table = trial_table(lesson, lesson->at);
    if (!number_check(number, &(NumberRange){"TRIAL", 1, (double)table.row_count, true}, error))
        return false;
    lesson->trials.items[table.rows[(size_t)number - 1] - lesson->trials.items].is_struck_out ^= true;
    return true;
}

static bool set_graph(const Lesson *lesson, LessonStep *step, char *rest, Error *error) {
    NumberRange range = {"COLUMN", 1, (double)trial_table(lesson, lesson->at).column_count, true};
    step->graph = (Graph){0};
    if (strcasecmp(rest, "none") == 0)
        return true;
    for (int axis = 0, power; axis < 2; axis++) {
        double column = 0;
        if (!take_number(&rest, range, &column, error) || !take_choice(&rest, power_words, POWER_KINDS, &power, error))
            return false;
        step->graph.columns[axis] = (int)column;
        step->graph.powers[axis] = (Power)power;
    }
    return take_end(rest, error);
}

void lesson_note_adjusted(Lesson *lesson, Adjusted adjusted) {
    const Adjusted *known = lesson_adjusted(lesson, adjusted.quantity);
    if (known)
        lesson->adjusted.items[known - lesson->adjusted.items].is = adjusted.is;
    else
        array_push(&lesson->adjusted, adjusted);
}

static bool take_adjusted(char **rest, Adjusted *adjusted, Error *error) {
    StepItem item = {.kind = COMMAND_GIVEN};
    bool good = quantity_parse(text_take_value(rest), &item.quantity, error) && parse_setting(rest, &item, error);
    *adjusted = (Adjusted){item.quantity, NAN, item.numbers[0]};
    return good;
}

bool adjust_parse(const char *text, Adjusted *adjusted, Error *error) {
    char line[LINE_BYTES], *rest = text_format(line, sizeof line, "%s", text);
    return take_adjusted(&rest, adjusted, error) && take_end(rest, error);
}

static bool add_adjusted(Lesson *lesson, char *rest, Error *error) {
    Adjusted adjusted;
    if (!take_adjusted(&rest, &adjusted, error) || !take_number(&rest, any_number("WAS"), &adjusted.was, error))
        return false;
    lesson_note_adjusted(lesson, adjusted);
    return take_end(rest, error);
}

static bool apply_to_step(Lesson *lesson, LessonStep *step, const Command *command, char *text, Error *error) {
    switch (command->kind) {
    case COMMAND_HEADING:
        return take_words(text, step->heading, sizeof step->heading, error);
    case COMMAND_SAY:
        return take_words(text, step->text, sizeof step->text, error);
    case COMMAND_SHOW:
        return show_instrument(step, text, error);
    case COMMAND_QUESTION:
        return set_question(step, text, error);
    case COMMAND_EXPECT:
        return set_expected(step, text, error);
    case COMMAND_AMEND:
        return amend_item(step, text, error);
    case COMMAND_DROP:
        return drop(lesson, step, command->numbers[0], error);
    case COMMAND_MOVE_STEP:
        return move_step(lesson, command->numbers[0], error);
    case COMMAND_ANSWER:
        return set_answer(step, text, error);
    case COMMAND_TRIES:
        step->tries = (int)command->numbers[0];
        return true;
    case COMMAND_TRIAL:
        return add_trial(lesson, text, error);
    case COMMAND_STRIKE:
        return strike_out(lesson, command->numbers[0], error);
    case COMMAND_PLOT:
        return set_graph(lesson, step, text, error);
    case COMMAND_TURN_TO:
        lesson->at = (size_t)command->numbers[0] - 1;
        lesson->has_begun = true;
        return check_step_number(lesson, command->numbers[0], error);
    default:
        return command->kind <= COMMAND_CHOICE
                   ? add_item(lesson, step, command->kind, text, error)
                   : error_set(error, "%s has no meaning inside a scene", command_name(command->kind));
    }
}

static bool apply(Lesson *lesson, const Command *command, char *text, Error *error) {
    switch (command->kind) {
    case COMMAND_LESSON:
        return set_role(lesson, text, error);
    case COMMAND_KELVIN:
        set_kelvin(lesson, command->numbers[0]);
        return true;
    case COMMAND_HIDE:
    case COMMAND_UNHIDE:
        return hide(lesson, command->kind == COMMAND_HIDE, text, error);
    case COMMAND_STEP:
        return add_step(lesson, text, error);
    case COMMAND_PUPIL:
        return take_words(text, lesson->pupil, sizeof lesson->pupil, error);
    case COMMAND_ADJUSTED:
        return add_adjusted(lesson, text, error);
    default:
        return lesson->steps.count > 0 ? apply_to_step(lesson, &lesson->steps.items[lesson->at], command, text, error)
                                       : error_set(error, "%s belongs to a step; expected a step line before it",
                                                   command_name(command->kind));
    }
}

bool lesson_apply(Lesson *lesson, const Command *command, Error *error) {
    char *text = memory_copy_text(command->text ? command->text : "");
    bool good = apply(lesson, command, text, error);
    free(text);
    return good;
}

/* ---- Writing ---- */

static void add_number(char *line, double value) {
    char number[NUMBER_BYTES] = UNKNOWN;
    if (isfinite(value))
        number_write_exact(number, value);
    text_append(line, LINE_BYTES, "%s%s", *line ? " " : "", number);
}

/* In quotes only where they would not read back without. */
static void add_words(char *line, const char *words) {
    char copy[LINE_BYTES];
    bool needs_quotes = strcmp(text_unquote(text_trim(text_format(copy, sizeof copy, "%s", words))), words) != 0 ||
                        (*line && strpbrk(words, "#/\"")) || strstr(words, "# ") ||
                        (*words && words[strlen(words) - 1] == '#');
    if (*words)
        text_append(line, LINE_BYTES, needs_quotes ? "%s\"%s\"" : "%s%s", *line ? " " : "", words);
}

Command words_command(CommandKind kind, const char *words) {
    char line[LINE_BYTES] = "";
    add_words(line, words);
    return command_with_text(kind, line);
}

static Command number_command(CommandKind kind, double number) {
    return (Command){kind, .numbers = {number}};
}

static char *item_line(const StepItem *item, char *line) {
    char name[QUANTITY_TEXT_BYTES];
    int numbers = item->kind == COMMAND_CHANGE ? 2 : item->kind == COMMAND_GIVEN;
    if (item->kind <= COMMAND_BUTTON)
        text_append(line, LINE_BYTES, "%s%s", *line ? " " : "",
                    item->kind == COMMAND_BUTTON ? deed_specs[item->deed].name : quantity_name(item->quantity, name));
    for (int i = 0; i < DEED_NUMBERS; i++)
        if (item->kind == COMMAND_BUTTON ? deed_specs[item->deed].numbers[i].name != NULL : i < numbers)
            add_number(line, item->numbers[i]);
    add_words(line, item->text);
    return line;
}

Command item_command(const StepItem *item) {
    return command_with_text(item->kind, item_line(item, (char[LINE_BYTES]){""}));
}

Command amend_command(size_t index, const StepItem *item) {
    char line[LINE_BYTES];
    return command_with_text(COMMAND_AMEND, item_line(item, text_format(line, sizeof line, "%zu", index + 1)));
}

Command question_command(QuestionKind kind, const char *text) {
    char line[LINE_BYTES], words[LINE_BYTES] = "";
    add_words(words, text);
    return command_with_text(COMMAND_QUESTION,
                             text_format(line, sizeof line, "%s%s%s", question_words[kind], *words ? " " : "", words));
}

Command expect_command(double expected, double tolerance, const char *unit) {
    char line[LINE_BYTES] = "";
    add_number(line, expected);
    add_number(line, tolerance);
    add_words(line, unit);
    return command_with_text(COMMAND_EXPECT, line);
}

Command trial_command(const double *values, size_t count) {
    char line[LINE_BYTES] = "";
    for (size_t i = 0; i < count; i++)
        add_number(line, values[i]);
    return command_with_text(COMMAND_TRIAL, line);
}

Command graph_command(Graph graph) {
    char line[LINE_BYTES];
    text_format(line, sizeof line, "%d %s %d %s", graph.columns[0], power_words[graph.powers[0]], graph.columns[1],
                power_words[graph.powers[1]]);
    return command_with_text(COMMAND_PLOT, graph.columns[0] ? line : "none");
}

Command quantity_command(CommandKind kind, Quantity quantity, double value) {
    char line[LINE_BYTES];
    quantity_name(quantity, line);
    if (kind == COMMAND_ADJUST)
        add_number(line, value);
    return command_with_text(kind, line);
}

Command lesson_head_command(const Lesson *lesson) {
    char line[LINE_BYTES];
    text_format(line, sizeof line, "%s%s%s", role_words[lesson->role], lesson->is_open ? " open" : "",
                lesson->stirs ? " stir" : "");
    return command_with_text(COMMAND_LESSON, line);
}

static void send_instruments(const LabLooks *instruments, const LabLooks *before, CommandSink sink) {
    for (size_t i = 0; i < settings_count(); i++) {
        char line[ASSIGNMENT_BYTES];
        if (!settings_entry(i)->is_instrument)
            continue;
        Setting row = instrument_row(settings_entry(i));
        if (setting_number(&row, instruments) != setting_number(&row, before))
            command_send(sink,
                         command_with_text(COMMAND_SHOW, setting_assignment(&row, instruments, line) + strlen("lab.")));
    }
}

static void send_step(const LessonStep *step, const LabLooks *before, CommandSink sink) {
    command_send(sink, words_command(COMMAND_STEP, step->heading));
    if (step->text[0])
        command_send(sink, words_command(COMMAND_SAY, step->text));
    send_instruments(&step->instruments, before, sink);
    if (step->question_kind != QUESTION_NONE || step->question[0])
        command_send(sink, question_command(step->question_kind, step->question));
    if (!isnan(step->expected))
        command_send(sink, expect_command(step->expected, step->tolerance, step->unit));
    FOR_EACH_OF (const StepItem, item, step->items, step->item_count)
        command_send(sink, item_command(item));
}

static void send_work(const Lesson *lesson, size_t index, CommandSink sink) {
    const LessonStep *step = &lesson->steps.items[index];
    TrialTable table = trial_table(lesson, index);
    if (step->answer[0])
        command_send(sink, words_command(COMMAND_ANSWER, step->answer));
    if (step->tries > 0)
        command_send(sink, number_command(COMMAND_TRIES, step->tries));
    for (size_t row = 0; row < table.row_count && table.step == index; row++) {
        command_send(sink, trial_command(table.rows[row]->values, table.column_count));
        if (table.rows[row]->is_struck_out)
            command_send(sink, number_command(COMMAND_STRIKE, (double)row + 1));
    }
    if (graph_is_of(step->graph, &table))
        command_send(sink, graph_command(step->graph));
}

void lesson_send(const Lesson *lesson, CommandSink sink) {
    if (lesson->kelvin > 0)
        command_send(sink, number_command(COMMAND_KELVIN, lesson->kelvin));
    for (size_t i = 0; i < lesson->hidden_count; i++)
        command_send(sink, quantity_command(COMMAND_HIDE, lesson->hidden[i], 0));
    for (size_t i = 0; i < lesson->steps.count; i++) {
        send_step(&lesson->steps.items[i], i > 0 ? &lesson->steps.items[i - 1].instruments : &(LabLooks){0}, sink);
        send_work(lesson, i, sink);
    }
    if (lesson->pupil[0])
        command_send(sink, words_command(COMMAND_PUPIL, lesson->pupil));
    FOR_EACH (const Adjusted, adjusted, &lesson->adjusted) {
        char line[LINE_BYTES];
        add_number(quantity_name(adjusted->quantity, line), adjusted->is);
        add_number(line, adjusted->was);
        command_send(sink, command_with_text(COMMAND_ADJUSTED, line));
    }
    if (lesson->has_begun && lesson->steps.count > 0)
        command_send(sink, number_command(COMMAND_TURN_TO, (double)lesson->at + 1));
}
