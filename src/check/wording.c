#include "check/wording.h"

void notes_add(Notes *notes, NoteKind kind, const char *format, ...) {
    Note note = {.kind = kind};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(note.text, sizeof note.text, format, arguments);
    va_end(arguments);
    array_push(notes, note);
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

static bool is_hunger_loose(const CheckVerdict *verdict) {
    return verdict->theory.conventions.appetite == APPETITE_ANY && verdict->most_steps > 1;
}

char *wording_headline(const CheckVerdict *verdict, char *text, size_t size) {
    const Record *right = &verdict->right;
    size_t misses = right->misses[WHERE_ANY];
    if (verdict->is_miscounted && (misses == 0 || verdict->miscounted_frame < right->first.frame))
        return text_format(text, size, "The output does not match: frame %zu has %zu fish, and the input has %zu.",
                           verdict->miscounted_frame, verdict->miscounted_fish, verdict->fish);
    if (verdict->causes)
        return text_format(text, size, "The output does not match, first at frame %zu, fish %zu.", right->first.frame,
                           right->first.fish);
    if (misses > 0)
        return text_format(text, size, "The output matches, but for %zu stray step%s.", misses, plural(misses));
    if (10 * right->vague > right->steps[WHERE_ANY] || is_hunger_loose(verdict))
        return text_format(text, size, "The output matches, as far as can be told from it.");
    return text_format(text, size, "The output matches: every frame follows from the one before.");
}

void wording_add_extent(const CheckVerdict *verdict, Notes *notes) {
    size_t steps = verdict->right.steps[WHERE_ANY], misses = verdict->right.misses[WHERE_ANY];
    size_t left = verdict->best.misses[WHERE_ANY];
    if (verdict->causes && misses > 0)
        notes_add(notes, NOTE_TEXT, "Wrong: %zu of %zu steps, where a step takes one fish to the next frame.", misses,
                  steps);
    else if (!verdict->causes)
        notes_add(notes, NOTE_TEXT, "Checked: %zu fish in %zu frame%s.", verdict->fish, verdict->frames,
                  plural(verdict->frames));
    if (!verdict->causes && misses > 0)
        notes_add(
            notes, NOTE_TEXT,
            "Stray: %zu of %zu steps, the first at frame %zu, fish %zu. That is too rare to be a mistake in the model.",
            misses, steps, verdict->right.first.frame, verdict->right.first.fish);
    if (verdict->causes && !(verdict->causes & CAUSE_BIT(CAUSE_UNKNOWN)) && left == 0)
        notes_add(notes, NOTE_TEXT, "What follows explains every one of them.");
    else if (verdict->causes && !(verdict->causes & CAUSE_BIT(CAUSE_UNKNOWN)))
        notes_add(notes, NOTE_TEXT, "What follows explains all but %zu stray step%s.", left, plural(left));
    if (10 * verdict->best.vague > steps)
        notes_add(notes, NOTE_TEXT,
                  "Too close to call: %zu of %zu steps. More digits, or fewer steps to a frame, would show more.",
                  verdict->best.vague, steps);
}

static void add_appetite(const CheckVerdict *verdict, Notes *notes) {
    const Givens *givens = &verdict->givens;
    Appetite appetite = verdict->theory.conventions.appetite;
    if (!verdict->has_food)
        notes_add(notes, NOTE_CONVENTION, "no frame has food");
    else if (appetite == APPETITE_NONE || givens->model.hunger == 0)
        notes_add(notes, NOTE_CONVENTION, "food is ignored");
    else if (appetite == APPETITE_ANY)
        notes_add(notes, NOTE_CONVENTION, "hunger is toward any one piece in range, or none%s",
                  is_hunger_loose(verdict)
                      ? "; over several steps, a mistake that is smaller than hunger cannot be seen"
                      : "");
    else if (appetite == APPETITE_IN_SIGHT || givens->food_range > 0)
        notes_add(notes, NOTE_CONVENTION, "hunger is toward the nearest piece within %g",
                  appetite == APPETITE_IN_SIGHT ? givens->model.radius : givens->food_range);
    else
        notes_add(notes, NOTE_CONVENTION, "hunger is toward the nearest piece");
}

char *wording_weight(const CheckVerdict *verdict, Term term, char *text) {
    double weight = verdict->weights[term];
    return text_format(text, NUMBER_BYTES, isnan(weight) ? "n/a" : "%.3f", fabs(weight) < 5e-4 ? 0 : weight);
}

void wording_add_habits(const CheckVerdict *verdict, Notes *notes) {
    char weights[TERM_HUNGER][NUMBER_BYTES];
    Digits digits = verdict->givens.digits.position;
    for (Term term = 0; term < TERM_HUNGER; term++)
        wording_weight(verdict, term, weights[term]);
    notes_add(notes, NOTE_WEIGHTS, "collision %s centering %s velocity %s", weights[0], weights[1], weights[2]);
    bool is_known = 2 * verdict->best.misses[WHERE_ANY] <= verdict->best.steps[WHERE_ANY];
    notes_add(notes, NOTE_CONVENTION, "means over N neighbours divide by N%s%s",
              verdict->theory.conventions.divides_by_one_more ? " + 1" : "",
              is_known ? "" : " (assumed: too little matches to tell)");
    notes_add(notes, NOTE_CONVENTION, "frame 0 is %s the first step", verdict->starts_late ? "after" : "before");
    if (is_known)
        add_appetite(verdict, notes);
    if (verdict->fewest_steps == verdict->most_steps)
        notes_add(notes, NOTE_CONVENTION, "%ld step%s to a frame", verdict->most_steps,
                  plural((size_t)verdict->most_steps));
    else if (verdict->fewest_steps < verdict->most_steps)
        notes_add(notes, NOTE_CONVENTION, "%ld to %ld steps to a frame", verdict->fewest_steps, verdict->most_steps);
    if (fabs(verdict->steps_taken - verdict->steps_due) > 1 + 0.02 * verdict->steps_due)
        notes_add(notes, NOTE_CONVENTION, "so it plays at %.3g times the speed of real time",
                  verdict->steps_taken / verdict->steps_due);
    if (verdict->fish > 0 && digits.decimals <= digits.significant)
        notes_add(notes, NOTE_CONVENTION, "numbers have %d decimal%s", digits.decimals,
                  plural((size_t)digits.decimals));
    else if (verdict->fish > 0)
        notes_add(notes, NOTE_CONVENTION, "numbers have %d digit%s", digits.significant,
                  plural((size_t)digits.significant));
}
