#include "timeline/lesson_change.h"

#include "lesson/lesson_text.h"

/* The document's lesson, which nothing else then holds. */
static Lesson *own_lesson(Document *document) {
    if (!document->lesson || document->lesson->references > 1) {
        Lesson *copy = lesson_copy(document->lesson);
        lesson_drop(document->lesson);
        document->lesson = copy;
    }
    return document->lesson;
}

/* ---- Setting the world up ---- */

typedef struct {
    LessonChange *change;
    bool good;
} Parts;

static void apply_part(void *any, const Command *command) {
    Parts *parts = any;
    Error unused;
    parts->good = parts->good && parts->change->apply(parts->change->context, command, &unused);
}

static bool set_value(LessonChange *change, Quantity quantity, double value) {
    Parts parts = {change, true};
    if (quantity_traits(quantity.kind) & IS_LIVE)
        document_prepare_for_act(change->document);
    Apparatus apparatus = document_apparatus(change->document);
    if (apparatus_has(&apparatus, quantity))
        apparatus_set(&apparatus, quantity, value, (CommandSink){apply_part, &parts});
    return parts.good || value_complain(quantity, value, &change->warning);
}

static void go_to_start(Document *document) {
    document->is_marked = false;
    document_retry(document, &(Misfits){0});
    moments_clear(&document->undo); /* whose worlds have other values than the lesson would say */
    moments_clear(&document->redo);
}

/* In the order of their kinds, which puts a speed before its direction; and those that are live last. */
static bool set_values(LessonChange *change) {
    bool good = true;
    for (int turn = 0; turn < 2 * QUANTITY_KINDS; turn++)
        FOR_EACH (const Adjusted, adjusted, &change->document->lesson->adjusted)
            if (adjusted->quantity.kind + (quantity_traits(adjusted->quantity.kind) & IS_LIVE ? QUANTITY_KINDS : 0) ==
                turn)
                good &= set_value(change, adjusted->quantity, adjusted->is);
    return good;
}

static void note_value(Document *document, Quantity quantity, double value) {
    Apparatus apparatus = document_apparatus(document);
    if (apparatus_has(&apparatus, quantity))
        lesson_note_adjusted(own_lesson(document),
                             (Adjusted){quantity, apparatus_setting(&apparatus, quantity), value});
}

/* What the last step has changed goes back to what the teacher made it. */
static void enter_step(LessonChange *change) {
    Document *document = change->document;
    Lesson *lesson = own_lesson(document);
    go_to_start(document);
    for (int kind = 0; kind < QUANTITY_KINDS; kind++)
        FOR_EACH (const Adjusted, adjusted, &lesson->adjusted)
            if (adjusted->quantity.kind == kind && kind != QUANTITY_AREA && kind != QUANTITY_LOAD) /* which are acts */
                set_value(change, adjusted->quantity, adjusted->was);
    go_to_start(document);
    lesson->adjusted.count = 0;
    lesson->has_begun = true;
    if (lesson_is_done(lesson))
        FOR_EACH_ITEM (item, lesson_step(lesson), COMMAND_GIVEN)
            note_value(document, item->quantity, item->numbers[0]);
    set_values(change);
}

void lesson_change_begin(LessonChange *change) {
    Document *document = change->document;
    own_lesson(document)->at = 0;
    enter_step(change);
    document_show_step(document);
    document->setup.is_changed = false;
}

void lesson_change_restart(LessonChange *change) {
    go_to_start(change->document);
    set_values(change);
}

/* A value that does not fit leaves the one before it. */
static bool adjust(LessonChange *change, const char *text, Error *error) {
    Document *document = change->document;
    char name[QUANTITY_TEXT_BYTES];
    Adjusted wanted;
    if (!adjust_parse(text, &wanted, error))
        return false;
    const StepItem *item = step_find_item(lesson_step(document->lesson), COMMAND_CHANGE, wanted.quantity);
    quantity_name(wanted.quantity, name);
    if (!item)
        return error_set(error, "this step does not let %s be changed", name);
    if (!number_check(wanted.is, &(NumberRange){name, item->numbers[0], item->numbers[1], false}, error))
        return false;
    bool is_live = quantity_traits(wanted.quantity.kind) & IS_LIVE;
    if (!is_live)
        go_to_start(document);
    Lesson *before = lesson_hold(document->lesson);
    note_value(document, wanted.quantity, wanted.is);
    if (!(is_live ? set_value(change, wanted.quantity, wanted.is) : set_values(change))) {
        SWAP(Lesson *, document->lesson, before);
        lesson_change_restart(change);
    }
    lesson_drop(before);
    return true;
}

static bool use_button(LessonChange *change, double number, Error *error) {
    Document *document = change->document;
    const StepItem *button = NULL;
    double counted = 0;
    FOR_EACH_ITEM (item, lesson_step(document->lesson), COMMAND_BUTTON)
        button = ++counted == number ? item : button;
    Apparatus apparatus = document_apparatus(document);
    Command command;
    if (!button)
        return error_set(error, "this step has no button %.0f", number);
    if (!apparatus_command_for(&apparatus, button->deed, button->numbers, &command, error))
        return false;
    document_prepare_for_act(document);
    uint64_t *used = &document->setup.tracker.used, bit = 1;
    FOR_EACH_ITEM (item, lesson_step(document->lesson), COMMAND_BUTTON) { /* the walls that are left have moved up */
        bit <<= 1;
        if (button->deed == DEED_LIFT && item->deed == DEED_LIFT && *used & bit &&
            item->numbers[0] < button->numbers[0])
            command.numbers[0]--;
    }
    bit = UINT64_C(1) << (int)number;
    if (*used & bit && deed_is_done_once(button->deed))
        return error_set(error, "that button works once in a trial");
    *used |= bit;
    Journal *edits = journal_hold(document->origin.edits); /* as they are, so that Restart takes even a gas back */
    if (!change->apply(change->context, &command, error))
        change->warning = *error;
    journal_drop(document->origin.edits);
    document->origin.edits = edits;
    return true;
}

/* ---- Changing the lesson ---- */

void lesson_change_instruments(Document *document) {
    if (lesson_is_written(document_lesson(document))) {
        Lesson *lesson = own_lesson(document);
        lesson->steps.items[lesson->at].instruments = document->heading.looks.values.lab;
        document->setup.is_edited = true;
    }
    document_show_step(document);
}

static bool check_allows(const Document *document, CommandKind kind, Error *error) {
    const Lesson *lesson = document->lesson;
    if (kind == COMMAND_LESSON && !document_lesson(document))
        return true;
    if (!lesson || (command_is_a_pupils(kind) && !document_lesson(document)))
        return error_set(error, "%s has a meaning only in a lesson", command_name(kind));
    if (command_is_a_pupils(kind) ? kind == COMMAND_TURN_TO || lesson_is_done(lesson) : lesson_is_written(lesson))
        return true;
    return error_set(error, "%s has no meaning while a lesson is being %s", command_name(kind),
                     lesson_is_written(lesson) ? "written" : "done");
}

/* So that what is wrong with it can be traced once the scene is whole. */
static void note_line(Lesson *lesson, CommandKind kind, long line) {
    LessonStep *step = lesson->steps.count > 0 ? &lesson->steps.items[lesson->at] : NULL;
    if (kind == COMMAND_HIDE)
        lesson->hidden_lines[lesson->hidden_count - 1] = line;
    else if (step && kind == COMMAND_QUESTION)
        step->question_line = line;
    else if (step && kind >= COMMAND_CHANGE && kind <= COMMAND_CHOICE)
        step->items[step->item_count - 1].line = line;
}

bool lesson_change_apply(LessonChange *change, const Command *command, Error *error) {
    Document *document = change->document;
    CommandKind kind = command->kind;
    if (change->is_opening) {        /* a fault drops the whole document */
        document->keeps_past = true; /* even without a window, as its readings go by its start */
        Lesson *lesson = own_lesson(document);
        if (kind == COMMAND_QUESTION && lesson->steps.count > 0 &&
            lesson->steps.items[lesson->at].question_kind != QUESTION_NONE)
            return error_set(error, "this step has a question already; expected a step line before another");
        if (!lesson_apply(lesson, command, error))
            return false;
        note_line(document->lesson, kind, change->line);
        return true;
    }
    if (!check_allows(document, kind, error))
        return false;
    if (kind == COMMAND_ADJUST || kind == COMMAND_USE)
        return kind == COMMAND_USE ? use_button(change, command->numbers[0], error)
                                   : adjust(change, command->text, error);
    Lesson *changed = lesson_copy(document->lesson);
    if (!lesson_apply(changed, command, error)) {
        lesson_drop(changed);
        return false;
    }
    Moment before = document_before_change(document);
    lesson_drop(document->lesson);
    document->lesson = changed;
    changed->has_begun = true;
    document->setup.is_changed = true;
    document->setup.is_edited |= change->is_by_hand && kind != COMMAND_TURN_TO;
    document_after_change(document, before, true);
    if (kind == COMMAND_TURN_TO && lesson_is_done(changed))
        enter_step(change);
    document_show_step(document);
    return true;
}
