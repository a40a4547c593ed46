#include "tester/rig.h"

#include "platform/files.h"

#include <errno.h>
#include <string.h>

#define INPUT_NAME "sample.in"
#define OUTPUT_NAME "sample.out"
enum { MOST_OUTPUT = 32 << 20, KEPT_FRAMES = 1000, FEWEST_FRAMES = 7, MOST_HANGS = 2 };

void rig_open(Rig *rig, char *const *words, double time_limit) {
    *rig = (Rig){.time_limit = time_limit,
                 .weights = {NAN, NAN, NAN, NAN},
                 .length = 1,
                 .calm_damping = 1,
                 .kept = 1,
                 .range = SAMPLE_RADIUS,
                 .motion = RIGHT_MOTION,
                 .theory = theory_right(NULL)};
    static char input[] = INPUT_NAME, output[] = OUTPUT_NAME;
    for (; *words; words++)
        array_push(&rig->words, *words);
    array_push(&rig->words, input);
    array_push(&rig->words, output);
    array_push(&rig->words, NULL);
}

static void forget_frames(Run *run) {
    FOR_EACH (TankFrame, frame, &run->frames)
        tank_frame_free(frame);
    run->frames.count = run->stated_frames = 0;
    run->has_more_frames = false;
}

void rig_close(Rig *rig) {
    forget_frames(&rig->run);
    array_free(&rig->run.frames);
    array_free(&rig->run.text);
    array_free(&rig->words);
    FOR_EACH (RunOutcome, outcome, &rig->outcomes) {
        array_free(&outcome->input);
        array_free(&outcome->output);
    }
    array_free(&rig->outcomes);
    for (ProgramPart part = 0; part < PARTS; part++)
        array_free(&rig->shown[part]);
}

Sample rig_sample(const Rig *rig) {
    Sample sample = sample_empty();
    sample.model.damping = rig->calm_damping;
    sample.length = rig->length;
    return sample;
}

/* ---- Reading what it wrote ---- */

static Digits finer(Digits a, Digits b) {
    return (Digits){int_greater(a.significant, b.significant), int_greater(a.decimals, b.decimals)};
}

/* Takes the frames before any fault. */
static void read_frames(Run *run, Error *fault) {
    Scanner scanner;
    TankPlayer player;
    TankDigitCounts counts = {0};
    TankDigits digits = {.food = {0}};
    forget_frames(run);
    if (!scanner_open_text(&scanner, run->text.items, run->text.count, OUTPUT_NAME, fault) ||
        !tank_player_open(&player, scanner, fault))
        return;
    for (size_t i = 0; i < KEPT_FRAMES && tank_player_show(&player, i, INT64_MAX); i++) {
        array_push(&run->frames, (TankFrame){.lost = 0});
        tank_frame_copy(&run->frames.items[i], &player.shown);
        if (i > 0)
            digits = tank_digits_learn(&counts, &player.shown.digits);
    }
    run->digits.position = finer(run->digits.position, digits.position);
    run->digits.velocity = finer(run->digits.velocity, digits.velocity);
    *fault = player.fault;
    run->stated_frames = player.stated_frames;
    run->has_more_frames = player.frames == player.stated_frames && player.warnings[ODDITY_FRAME_COUNT].text[0];
    tank_player_close(&player);
}

/* Wrong counts, or chatter among the frames, need not hide the rest: the lines of fish are put into frames anew. */
static void mend_form(Run *run) {
    Scanner scanner;
    Error ignored;
    Bytes frames = {0}, whole = {0};
    size_t fish = 0, count = run->sample.count, complete = 0;
    if (!scanner_open_text(&scanner, run->text.items, run->text.count, OUTPUT_NAME, &ignored))
        return;
    for (const char *line; (line = scanner_line(&scanner, &ignored));) {
        if (line[0] != '[' || !strchr(line + 1, '['))
            continue;
        if (fish % count == 0)
            bytes_format(&frames, "%zu\n", count);
        bytes_format(&frames, "%s\n%s", line, ++fish % count == 0 ? "0\n" : "");
        complete = fish % count == 0 ? frames.count : complete;
    }
    scanner_close(&scanner);
    bytes_format(&whole, "%zu\n", fish / count);
    bytes_append(&whole, frames.items, complete);
    SWAP(Bytes, run->text, whole);
    array_free(&whole);
    array_free(&frames);
    read_frames(run, &ignored);
}

static bool is_usable(const Run *run, size_t fish) {
    bool has_all = run->frames.count >= FEWEST_FRAMES;
    FOR_EACH (const TankFrame, frame, &run->frames)
        has_all &= frame->fish.count >= fish;
    return has_all;
}

/* ---- Running it ---- */

typedef struct {
    ChildEnd end;
    Error fault; /* in the form of its output */
    Error said;  /* its last line on standard error */
    bool is_usable, is_silent;
} Attempt;

/* Only an ordinary file, as a pipe would never end. */
static bool take_file(const char *folder, const char *name, Bytes *text) {
    char path[MAX_PATH_BYTES];
    Error ignored;
    FileFacts facts = file_facts(text_format(path, sizeof path, "%s/%s", folder, name));
    text->count = 0;
    return facts.ordinary && facts.size > 0 && facts.size <= MOST_OUTPUT && file_read_whole(path, text, &ignored);
}

static void take_last_words(const char *folder, Error *said) {
    enum { SHOWN_BYTES = 160 };
    Bytes text = {0};
    take_file(folder, CHILD_ERRORS, &text);
    size_t end = text.count;
    while (end > 0 && (unsigned char)text.items[end - 1] <= ' ')
        end--;
    size_t start = end;
    while (start > 0 && text.items[start - 1] != '\n' && end - start < SHOWN_BYTES)
        start--;
    if (end > start)
        error_set(said, "%.*s", (int)(end - start), text.items + start);
    array_free(&text);
}

static bool write_input(const Bytes *text, const char *folder, Error *error) {
    char path[MAX_PATH_BYTES];
    FILE *file = fopen(text_format(path, sizeof path, "%s/" INPUT_NAME, folder), "w");
    bool good = file && fwrite(text->items, 1, text->count, file) == text->count;
    good &= file && fclose(file) == 0;
    return good || error_at(error, path, 0, "cannot be written: %s", strerror(errno));
}

static bool execute(Rig *rig, double seconds, RunOutcome *outcome) {
    char folder[MAX_PATH_BYTES];
    if (rig->error.text[0] || rig->hangs > MOST_HANGS || !child_folder_make(folder, &rig->error))
        return false;
    bool good =
        write_input(&outcome->input, folder, &rig->error) &&
        child_run(rig->words.items, rig->words.count - 3, folder, seconds, MOST_OUTPUT, &outcome->end, &rig->error);
    if (good) {
        outcome->has_file = take_file(folder, OUTPUT_NAME, &outcome->output);
        if (!outcome->has_file)
            take_file(folder, CHILD_OUTPUT, &outcome->output);
        take_last_words(folder, &outcome->said);
        rig->hangs += outcome->end.how == CHILD_TOO_SLOW || outcome->end.how == CHILD_TOO_LARGE;
    }
    child_folder_remove(folder);
    return good;
}

/* NULL if the program is not to be run any more. */
static const RunOutcome *outcome_of(Rig *rig, const Sample *sample, double seconds) {
    RunOutcome outcome = {.has_file = false};
    const RunOutcome *found = NULL;
    sample_write(sample, &outcome.input);
    FOR_EACH (const RunOutcome, old, &rig->outcomes)
        if (old->input.count == outcome.input.count &&
            memcmp(old->input.items, outcome.input.items, old->input.count) == 0)
            found = old;
    if (found || !execute(rig, seconds, &outcome)) {
        array_free(&outcome.input);
        return found;
    }
    array_push(&rig->outcomes, outcome);
    return &rig->outcomes.items[rig->outcomes.count - 1];
}

static bool has_no_forces(const TankModel *model) {
    return model->collision == 0 && model->centering == 0 && model->matching == 0;
}

static double seconds_for(const Rig *rig, const Sample *sample) {
    enum { FULL_TANK_PATIENCE = 5 };
    return rig->time_limit * (sample->is_full_tank ? FULL_TANK_PATIENCE : 1);
}

static Attempt attempt(Rig *rig, const Sample *sample, size_t least_fish) {
    Run *run = &rig->run;
    run->sample = *sample;
    run->sample.model.num_neighbors *= !rig->omits_neighbours;
    if (rig->needs_company && has_no_forces(&sample->model) && !sample->is_exact)
        sample_add_company(&run->sample);
    sample_pad(&run->sample, sample->needs_no_crowd ? 0 : least_fish);
    sample_round(&run->sample);
    forget_frames(run);
    const RunOutcome *outcome = outcome_of(rig, &run->sample, seconds_for(rig, sample));
    if (!outcome)
        return (Attempt){.is_silent = true};
    Attempt made = {.end = outcome->end, .said = outcome->said, .is_silent = outcome->output.count == 0};
    array_copy(&run->text, &outcome->output);
    if (!made.is_silent)
        read_frames(run, &made.fault);
    if (!made.is_silent && (rig->has_loose_form || (made.fault.text[0] && !is_usable(run, sample->count))))
        mend_form(run);
    made.is_usable = is_usable(run, sample->count);
    rig->prints |= made.is_usable && !outcome->has_file;
    return made;
}

void rig_write_input(const Rig *rig, Bytes *text) {
    enum { MOST_LINES = 32 };
    Bytes input = {0};
    sample_write(&rig->run.sample, &input);
    bytes_format(text, "    input:\n");
    size_t lines = 0;
    for (size_t start = 0, end = 0; end < input.count && lines < MOST_LINES; end++) {
        if (input.items[end] != '\n')
            continue;
        bytes_format(text, "      %.*s\n", (int)(end - start), input.items + start);
        start = end + 1;
        if (++lines == MOST_LINES && start < input.count)
            bytes_format(text, "      and so on\n");
    }
    array_free(&input);
}

/* How a run has failed, or CAUSE_NONE. An exit status means nothing by itself, as many a main returns any. */
static Cause describe(const Rig *rig, const Attempt *made, char *text, size_t size) {
    const ChildEnd *end = &made->end;
    if (end->how == CHILD_CRASHED)
        text_format(text, size, "crashes (%s)", end->signal);
    else if (end->how == CHILD_TOO_SLOW)
        text_format(text, size, "is still running after the time limit of %g s", seconds_for(rig, &rig->run.sample));
    else if (end->how == CHILD_TOO_LARGE)
        text_format(text, size, "is still writing after the limit of %d MB", MOST_OUTPUT >> 20);
    else if (made->is_usable && !(end->status != 0 && made->fault.text[0]))
        return CAUSE_NONE;
    else if (end->status != 0)
        text_format(text, size, "gives up with the exit status %d", end->status);
    else if (made->is_silent)
        text_format(text, size, "writes nothing to its second argument, to " OUTPUT_NAME " or to standard output");
    else if (made->fault.text[0])
        text_format(text, size, "writes what cannot be read (%.180s)", made->fault.text);
    else if (rig->run.frames.count < FEWEST_FRAMES)
        text_format(text, size, "writes only %zu frames", rig->run.frames.count);
    else
        text_format(text, size, "writes too few fish");
    return end->how == CHILD_TOO_SLOW || end->how == CHILD_TOO_LARGE ? CAUSE_HANG
           : end->how == CHILD_CRASHED || end->status != 0           ? CAUSE_CRASH
                                                                     : CAUSE_OUTPUT_FORM;
}

static bool is_new(const Rig *rig, Cause cause) {
    return cause != CAUSE_NONE && !(rig->list.causes & CAUSE_BIT(cause)) && !rig->error.text[0];
}

/* What is amiss in a run that can still be used. */
static void note_oddities(Rig *rig, const Attempt *made) {
    size_t written = rig->run.frames.items[0].fish.count, given = rig->run.sample.count;
    bool is_malformed = made->fault.text[0] && made->end.how == CHILD_EXITED && made->end.status == 0;
    if (is_malformed && !rig->has_loose_form)
        checklist_fail(&rig->list, PART_FRAMES, CAUSE_OUTPUT_FORM, "%.250s", made->fault.text);
    rig->has_loose_form |= is_malformed;
    if (written != given && is_new(rig, CAUSE_MISREAD))
        checklist_fail(&rig->list, PART_READING, CAUSE_MISREAD, "The program writes %zu fish, where the input has %zu.",
                       written, given);
}

bool rig_try(Rig *rig, Sample sample) {
    return attempt(rig, &sample, rig->least_fish).is_usable;
}

bool rig_run(Rig *rig, Sample sample) {
    static const size_t crowds[] = {SMALL_CROWD, FULL_TANK};
    if (rig->hangs > MOST_HANGS)
        return false;
    Attempt made = attempt(rig, &sample, rig->least_fish), again = made;
    /* Weights that are made up for one step may run wild later, and then the program is not to blame. */
    if (made.is_usable && made.end.how != CHILD_TOO_SLOW && !sample.is_full_tank && !has_no_forces(&sample.model))
        return true;
    char failure[240];
    Cause cause = describe(rig, &made, failure, sizeof failure);
    size_t fish = rig->run.sample.count;
    bool lacks_fish = !made.is_usable && rig->run.frames.count >= FEWEST_FRAMES;
    Bytes shown = {0};
    rig_write_input(rig, &shown);
    if (made.said.text[0])
        bytes_format(&shown, "    its last words: %s\n", made.said.text);
    /* Time is dear, so after a hang there is only the one try. */
    for (size_t i = cause == CAUSE_HANG; !again.is_usable && i < COUNT_OF(crowds); i++) {
        size_t crowd = crowds[i] > sample.count ? crowds[i] : sample.count + lacks_fish;
        again = crowd > fish ? attempt(rig, &sample, crowd) : again;
        rig->least_fish = again.is_usable ? crowd : rig->least_fish;
    }
    ProgramPart part = made.is_usable ? PART_FRAMES : again.is_usable ? PART_NEIGHBOURS : rig->part;
    if (again.is_usable)
        note_oddities(rig, &again);
    if (is_new(rig, cause) && !(lacks_fish && again.is_usable)) {
        if (part == PART_NEIGHBOURS && again.is_usable)
            checklist_fail(&rig->list, part, cause,
                           "With %zu fish the program %s. With %zu it runs, so does it count on finding neighbours?",
                           fish, failure, rig->run.sample.count);
        else
            checklist_fail(&rig->list, part, cause, "The program %s%s.", failure,
                           made.is_usable ? ", though it has written frames" : "");
        if (part != PART_NONE && rig->shown[part].count == 0)
            SWAP(Bytes, shown, rig->shown[part]);
    }
    array_free(&shown);
    return again.is_usable;
}

Steps rig_steps(Rig *rig, Sample sample, size_t fish) {
    Steps steps = {.is_known = rig_run(rig, sample)};
    for (size_t i = 0; steps.is_known && i < COUNT_OF(steps.after); i++) {
        const TankItem *item = &rig->run.frames.items[rig->first + i].fish.items[fish];
        steps.is_lost |= i == 0 && item->is_lost;
        steps.after[i] = item->is_lost ? (RoughBoid){{.doubt = vec3_splat(NO_IDEA)}, {.doubt = vec3_splat(NO_IDEA)}}
                                       : (RoughBoid){rough_as_written(item->position, rig->run.digits.position),
                                                     rough_as_written(item->velocity, rig->run.digits.velocity)};
    }
    return steps;
}

Wake rig_wake(const Rig *rig, size_t frames, size_t fish) {
    const Run *run = &rig->run;
    Wake wake = {.digits = run->digits};
    for (size_t i = rig->first + 1; i < run->frames.count && i <= rig->first + frames; i++) {
        TankFrame from = run->frames.items[i - 1], to = run->frames.items[i];
        from.fish.count = to.fish.count = fish;
        wake_add(&wake, &from, &to, i, 1, 1);
    }
    return wake;
}

void rig_keep_example(Rig *rig, ProgramPart part, const Sample *sample, size_t fish, int steps) {
    if (part != PART_NONE && rig->examples[part].sample.count == 0)
        rig->examples[part] = (Example){*sample, fish, steps};
}

bool roughly_equal(Rough a, Rough b, double part) {
    double spare = (part + FLOAT_LOSS) * greater(vec3_largest(a.value), vec3_largest(b.value));
    return rough_misfit(vec3_sub(a.value, b.value), vec3_add(vec3_add(a.doubt, b.doubt), vec3_splat(spare))) <= 1;
}
