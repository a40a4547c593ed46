#include "check/report.h"

#include <string.h>

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

char *report_headline(const CheckVerdict *verdict, char *text, size_t size) {
    const Record *right = &verdict->right;
    size_t misses = right->misses[WHERE_ANY];
    bool is_hunger_loose = verdict->diagnosis.theory.forms[ASPECT_APPETITE] == APPETITE_ANY && verdict->most_steps > 1;
    if (verdict->is_miscounted && (misses == 0 || verdict->miscounted_frame < right->first.frame))
        text_format(text, size, "The output does not match: frame %zu has %zu fish, and the input has %zu.",
                    verdict->miscounted_frame, verdict->miscounted_fish, verdict->fish);
    else if (!verdict->matches)
        text_format(text, size, "The output does not match, first at frame %zu, fish %zu.", right->first.frame,
                    right->first.fish);
    else if (misses > 0)
        text_format(text, size, "The output matches, but for %zu stray step%s.", misses, plural(misses));
    else if (verdict->list.statuses[PART_FRAMES] == STATUS_WRONG)
        text_format(text, size, "The output matches, but for its count of frames.");
    else if (10 * right->vague[WHERE_OPEN] > right->steps[WHERE_ANY] || is_hunger_loose || verdict->frames < 2)
        text_format(text, size, "The output matches, as far as can be told from it.");
    else
        text_format(text, size, "The output matches: every frame follows from the one before.");
    if (verdict_is_of_another_input(verdict))
        text_append(text, size, " Is this the input that it was made from?");
    else if (verdict->matches && (double)verdict->stated_frames + 1 < verdict->due_frames)
        text_append(text, size, " It has only %zu of the %.0f frames that are due.", verdict->frames,
                    verdict->due_frames);
    return text;
}

void report_add_extent(const CheckVerdict *verdict, Notes *notes) {
    const Record *right = &verdict->right;
    size_t steps = right->steps[WHERE_ANY], misses = right->misses[WHERE_ANY];
    Note note = {.kind = NOTE_WHOLE, .part = PART_NONE};
    if (verdict->matches)
        text_format(note.text, sizeof note.text, "Checked: %zu fish in %zu frame%s.", verdict->fish, verdict->frames,
                    plural(verdict->frames));
    else
        text_format(note.text, sizeof note.text,
                    "Wrong: %zu of %zu steps, where a step takes one fish to the next frame.", misses, steps);
    if (verdict->matches || misses > 0)
        array_push(notes, note);
    text_format(
        note.text, sizeof note.text,
        "Stray: %zu of %zu steps, the first at frame %zu, fish %zu. That is too rare to be a mistake in the model.",
        misses, steps, right->first.frame, right->first.fish);
    if (verdict->matches && misses > 0)
        array_push(notes, note);
    text_format(note.text, sizeof note.text,
                "Too close to call: %zu of %zu steps. More digits, or fewer steps to a frame, would show more.",
                right->vague[WHERE_OPEN], steps);
    if (10 * right->vague[WHERE_OPEN] > steps)
        array_push(notes, note);
}

static char *report_weight(double weight, char *text) {
    return text_format(text, NUMBER_BYTES, isnan(weight) ? "n/a" : "%.3f", fabs(weight) < 5e-4 ? 0 : weight);
}

char *report_summary(const Checklist *list, char *text, size_t size) {
    ProgramPart first = checklist_first(list, STATUS_WRONG);
    text[0] = '\0';
    if (first == PART_NONE)
        return text;
    text_append(text, size, "To mend first: %s", part_words[first].name);
    const char *lead = ". Then: ";
    for (ProgramPart part = first + 1; part < PARTS; part++) {
        if (list->statuses[part] == STATUS_WRONG) {
            text_append(text, size, "%s%s", lead, part_words[part].name);
            lead = ", ";
        }
    }
    text_append(text, size, ".");
    return text;
}

/* ---- For a terminal ---- */

enum { VECTOR_BYTES = 96, VECTOR_COLUMNS = 44, PAGE_COLUMNS = 100 };

static char *format_vector(char *text, Vec3 vector, int digits) {
    return text_format(text, VECTOR_BYTES, "[%.*g, %.*g, %.*g]", digits, vector.x + 0.0, digits, vector.y + 0.0, digits,
                       vector.z + 0.0);
}

static void write_row(Bytes *text, const char *name, Vec3 first, const Vec3 *second, int digits) {
    char vectors[2][VECTOR_BYTES];
    bytes_format(text, "  %-12s%-*s%s%s\n", name, second ? VECTOR_COLUMNS : 0, format_vector(vectors[0], first, digits),
                 second ? " " : "", second ? format_vector(vectors[1], *second, digits) : "");
}

/* Rows of a table whose columns are vectors. `second` may be NULL. */
static void report_write_row(Bytes *text, const char *name, Vec3 first, const Vec3 *second) {
    write_row(text, name, first, second, 7);
}

/* Expected, got, and how far apart they may be. */
static void report_write_comparison(const Miss *miss, Bytes *text) {
    const Arrival *arrival = &miss->arrival;
    Vec3 faster = vec3_sub(miss->got.velocity, arrival->expected.velocity);
    bytes_format(text, "  %-12s%-*s %s\n", "", VECTOR_COLUMNS, "position", "velocity");
    report_write_row(text, "expected", arrival->expected.position, &arrival->expected.velocity);
    report_write_row(text, "got", miss->got.position, &miss->got.velocity);
    if (isinf(arrival->misfit))
        return;
    write_row(text, "difference", vec3_sub(miss->got.position, arrival->expected.position), &faster, 2);
    write_row(text, "tolerance", arrival->tolerance.position, &arrival->tolerance.velocity, 2);
}

static void write_wrapped(Bytes *text, const char *lead, const char *words) {
    int indent = (int)strlen(lead);
    for (; *words; lead = "") {
        int length = (int)strlen(words);
        if (length > PAGE_COLUMNS - indent)
            for (length = PAGE_COLUMNS - indent; length > 1 && words[length] != ' ';)
                length--;
        bytes_format(text, "%-*s%.*s\n", indent, lead, length, words);
        words += length + (words[length] == ' ');
    }
}

static void write_weights(const double *weights, Bytes *text) {
    char number[NUMBER_BYTES];
    bytes_format(text, "\nweights:");
    for (Term term = 0; term < TERM_HUNGER; term++)
        bytes_format(text, " %s %s", term_names[term], report_weight(weights[term], number));
    array_push(text, '\n');
}

void report_write_checklist(const Checklist *list, const double *weights, const Bytes *examples, Bytes *text) {
    static const char *const leads[] = {[NOTE_PART] = "part ",
                                        [NOTE_CAUSE] = "cause: ",
                                        [NOTE_TEXT] = "  ",
                                        [NOTE_SEEMS] = "    seems: ",
                                        [NOTE_RIGHT] = "    right: ",
                                        [NOTE_WHOLE] = "  ",
                                        [NOTE_CONVENTION] = "convention: "};
    Notes lines = {0};
    char summary[sizeof(Note)];
    checklist_lay_out(list, &lines);
    array_push(text, '\n');
    size_t at = 0;
    for (; at < lines.count && lines.items[at].kind != NOTE_CONVENTION; at++) {
        const Note *line = &lines.items[at];
        if (line->part == PART_NONE && lines.items[at - 1].part != PART_NONE)
            array_push(text, '\n');
        write_wrapped(text, leads[line->kind], line->text);
        if (examples && line->kind == NOTE_RIGHT)
            array_append(text, &examples[line->part]);
    }
    write_weights(weights, text);
    for (; at < lines.count; at++)
        write_wrapped(text, leads[NOTE_CONVENTION], lines.items[at].text);
    if (*report_summary(list, summary, sizeof summary)) {
        array_push(text, '\n');
        write_wrapped(text, "", summary);
    }
    array_free(&lines);
}

void report_write(const CheckVerdict *verdict, Bytes *text) {
    const Miss *first = &verdict->right.first;
    char headline[sizeof(Note)];
    Notes notes = {0};
    bytes_format(text, "%s\n", report_headline(verdict, headline, sizeof headline));
    report_add_extent(verdict, &notes);
    FOR_EACH (const Note, note, &notes)
        write_wrapped(text, "", note->text);
    if (verdict->right.misses[WHERE_ANY] > 0) {
        bytes_format(text, "\nframe %zu, fish %zu; the frame begins on line %ld, and both count from 0\n", first->frame,
                     first->fish, first->line);
        report_write_comparison(first, text);
    }
    report_write_checklist(&verdict->list, verdict->weights, NULL, text);
    if (!verdict->matches && verdict->right.misses[WHERE_ANY] > 0)
        bytes_format(text, "Add --explain %zu %zu to see the first wrong step worked out.\n", first->frame,
                     first->fish);
    array_free(&notes);
}

/* ---- One step, by hand ---- */

typedef struct {
    const Retrace *retrace;
    Bytes *text;
} Page;

static void write_neighbours(const Flock *flock, const TankModel *model, Bytes *text) {
    bytes_format(text, "\n%zu neighbour%s within %g", flock->neighbours, flock->neighbours == 1 ? "" : "s",
                 model->radius);
    if (model->num_neighbors > 0)
        bytes_format(text, ", of at most %.0f", model->num_neighbors - 1);
    bytes_format(text,
                 flock->neighbours > 0 ? "\n  %-6s%-12s%-38s %s\n" : ", so no collision, centering or velocity force\n",
                 "fish", "distance", "position pj", "velocity vj");
    for (size_t i = 0; i < flock->nearby.count; i++) {
        const Nearby *other = &flock->nearby.items[i];
        Vec3 p = flock->before.items[other->id].position.value, v = flock->before.items[other->id].velocity.value;
        char position[96];
        if (i >= flock->neighbours && !other->is_doubtful)
            continue;
        bytes_format(text, "  %-6u%-12g%-38s [%g, %g, %g]%s\n", other->id, other->distance,
                     text_format(position, sizeof position, "[%g, %g, %g]", p.x, p.y, p.z), v.x, v.y, v.z,
                     i >= flock->neighbours ? "  left out, by a near tie"
                     : other->is_doubtful   ? "  a near tie"
                                            : "");
    }
}

static void write_formula(Bytes *text, const char *name, Vec3 value, const char *formula) {
    char vector[96];
    bytes_format(text, "  %-12s%-44s %s\n", name,
                 text_format(vector, sizeof vector, "[%.7g, %.7g, %.7g]", value.x + 0.0, value.y + 0.0, value.z + 0.0),
                 formula);
}

static void write_means(const Flock *flock, int divisors, Bytes *text) {
    size_t divisor = flock->neighbours + ((divisors & DIVISOR_CENTERING) != 0);
    Boid sum = {0};
    char formula[48];
    for (size_t i = 0; i < flock->neighbours; i++) {
        const RoughBoid *other = &flock->before.items[flock->nearby.items[i].id];
        sum = (Boid){vec3_add(sum.position, other->position.value), vec3_add(sum.velocity, other->velocity.value)};
    }
    write_formula(text, "mean pj", vec3_scale(sum.position, 1 / (double)divisor),
                  text_format(formula, sizeof formula, "= sum pj / %zu", divisor));
    divisor = flock->neighbours + ((divisors & DIVISOR_MATCHING) != 0);
    write_formula(text, "mean vj", vec3_scale(sum.velocity, 1 / (double)divisor),
                  text_format(formula, sizeof formula, "= sum vj / %zu", divisor));
}

static void write_forces(const Working *working, const Retrace *retrace, Bytes *text) {
    const TankModel *model = &retrace->givens->model;
    const Piece *piece = working->pull.piece;
    char formulas[TERMS][128];
    text_format(formulas[TERM_COLLISION], sizeof *formulas, "= %g * sum (p - pj) / |p - pj|^3", model->collision);
    text_format(formulas[TERM_CENTERING], sizeof *formulas, "= %g * unit(mean pj - p)", model->centering);
    text_format(formulas[TERM_VELOCITY], sizeof *formulas, "= %g * (mean vj - v)", model->matching);
    text_format(formulas[TERM_HUNGER], sizeof *formulas,
                piece                     ? "= %g * unit(food - p)"
                : working->pull.is_merged ? "the middle of several possible pulls"
                                          : "no food pulls",
                model->hunger);
    bytes_format(text, "\nforces\n");
    if (working->flock->neighbours > 0)
        write_means(working->flock, retrace->theory.forms[ASPECT_DIVISOR], text);
    if (piece)
        report_write_row(text, "food",
                         vec3_add_scaled(piece->position, piece->drift, (double)working->step / (double)retrace->steps),
                         NULL);
    Vec3 sum = {0};
    for (Term term = 0; term < TERMS; term++) {
        write_formula(text, term_names[term], working->forces[term], formulas[term]);
        sum = vec3_add(sum, working->forces[term]);
    }
    write_formula(text, "F", sum, "= their sum");
}

static void write_step(void *any, const Working *working) {
    const Page *page = any;
    const TankModel *model = &page->retrace->givens->model;
    Bytes *text = page->text;
    char formula[96];
    if (page->retrace->steps > 1)
        bytes_format(text, "\n--- step %ld of %ld\n", working->step + 1, page->retrace->steps);
    bytes_format(text, "\nbefore\n");
    report_write_row(text, "p", working->before.position, NULL);
    report_write_row(text, "v", working->before.velocity, NULL);
    write_neighbours(working->flock, model, text);
    write_forces(working, page->retrace, text);
    bytes_format(text, "\nafter\n");
    write_formula(
        text, "new v", working->flown.velocity,
        text_format(formula, sizeof formula, "= (v + %.9g * F / %g) * %g", model->dt, model->mass, model->damping));
    write_formula(text, "new p", working->flown.position,
                  text_format(formula, sizeof formula, "= p + %.9g * new v", model->dt));
    for (int axis = 0; axis < 3; axis++)
        if (vec3_on_axis(working->after.velocity, axis) != vec3_on_axis(working->flown.velocity, axis))
            bytes_format(text, "  It meets a wall: p.%c becomes %g, and v.%c is negated.\n", "xyz"[axis],
                         vec3_on_axis(working->after.position, axis), "xyz"[axis]);
}

bool explain_step(Checker *checker, size_t frame, size_t fish, Bytes *text, Error *error) {
    Retrace *watched = &checker->retrace;
    const Retrace *retrace;
    Page page = {watched, text};
    size_t before = text->count;
    if (frame > 0)
        bytes_format(text, "\n=== fish %zu, from the output's frame %zu to its frame %zu\n", fish, frame - 1, frame);
    else
        bytes_format(text, "\n=== fish %zu, from the input to frame 0\n", fish);
    watched->watcher = write_step;
    watched->context = &page;
    watched->watched = fish;
    while (!checker_revisit(checker, frame, &(Budget){INT64_MAX}, &retrace))
        continue;
    watched->watcher = NULL;
    watched->context = NULL;
    if (!retrace) {
        text->count = before;
        return error_at(error, checker->itinerary.player.path, 0, "the step to frame %zu cannot be worked out: %s",
                        frame,
                        checker->itinerary.leg.from.lost > 0 ? "the frame before has lost fish"
                                                             : "the number of fish is not the input's");
    }
    Miss result = miss_of(retrace, fish);
    if (retrace->steps == 0)
        bytes_format(text, "\nNo step lies between them.\n");
    bytes_format(text, "\nframe %zu\n", frame);
    report_write_comparison(&result, text);
    if (retrace->steps > 0 && !isinf(result.arrival.misfit))
        write_formula(text, "actual F", retrace_actual_force(retrace, fish),
                      retrace->steps > 1 ? "the mean force that would give what it got"
                                         : "the force that would give what it got");
    bytes_format(text, "This step %s.\n",
                 result.arrival.misfit > 1 ? "is wrong"
                 : result.arrival.is_vague ? "is too close to call"
                                           : "is right");
    return true;
}
