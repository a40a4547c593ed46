#include "tester/tester.h"

#include "check/report.h"
#include "formats/tank_file.h"
#include "sim/boids/boids_step.h"
#include "tester/flight_trials.h"
#include "tester/force_trials.h"
#include "tester/neighbour_trials.h"

static void run_trials(Rig *rig) {
    trial_speed_limit(rig);
    if (!rig->is_erratic)
        trial_damping(rig);
    trial_reading(rig);
    bool can_isolate = !rig->is_erratic && !(rig->reading.misread & POSITION_COLUMNS);
    bool sees = can_isolate && trial_range(rig);
    double strength = sees ? trial_strength(rig) : 0;
    if (can_isolate && !sees)
        trial_no_force(rig);
    trial_move(rig, sample_of_four(rig, strength / 3));
    trial_walls(rig);
    if (strength > 0) {
        trial_limit(rig, strength);
        trial_order(rig, greater(strength, 1));
        trial_forces(rig, strength);
    }
}

/* ---- All the parts together ---- */

/* The course's own header, so that a program that has those numbers typed into it can be judged too. */
static Sample full_tank(const Rig *rig) {
    Sample sample = {.model = {0.01, 0.25, 16, COURSE_MASS, 1e-4, 1e-2, 1e-2, 2.5e-2, 0.999, SAMPLE_DT},
                     .length = 3,
                     .is_full_tank = true,
                     .has_food = !rig->has_loose_form};
    Random random = random_stream(1, STREAM_BOIDS);
    for (int i = 0; i < FULL_TANK; i++) {
        double numbers[COLUMNS];
        for (int column = 0; column < COLUMNS; column++)
            numbers[column] = random_between(&random, -0.95, 0.95);
        sample_add(&sample, vec3_times(vec3_from_array(numbers), TANK_HALF),
                   vec3_scale(vec3_from_array(numbers + 3), 0.05));
    }
    return sample;
}

static bool read_input(const Sample *sample, Boids *world) {
    Bytes text = {0};
    Scanner scanner;
    TankExtras extras;
    Error error;
    sample_write(sample, &text);
    bool good = scanner_open_text(&scanner, text.items, text.count, "sample.in", &error);
    if (good) {
        good = tank_input_read(&scanner, world, &extras, &error);
        scanner_close(&scanner);
    }
    array_free(&text);
    return good;
}

static Checker *check_last_run(const Run *run) {
    Boids input = {0};
    Scanner scanner;
    TankPlayer player;
    Error error;
    Checker *checker = NULL;
    if (read_input(&run->sample, &input) &&
        scanner_open_text(&scanner, run->text.items, run->text.count, "sample.out", &error) &&
        tank_player_open(&player, scanner, &error))
        checker = checker_open(&input, run->sample.length, &player, 0, &error);
    boids_free(&input);
    if (checker)
        checker_work(checker, &(Budget){INT64_MAX});
    return checker;
}

/* Some mistakes show only in a crowd, or with food. But those that are known spoil every step of it, and then it only
 * speaks for the parts that no trial could tell. */
static void take_verdict(Rig *rig, const CheckVerdict *verdict) {
    Checklist *list = &rig->list;
    bool is_clean = !list->causes, has_news = false;
    bool has_own_weights =
        list->causes & CAUSE_BIT(CAUSE_HEADER_IGNORED) && verdict->list.causes & CAUSE_BIT(CAUSE_WEIGHTS);
    for (ProgramPart part = 0; part < PARTS; part++) {
        Status status = verdict->list.statuses[part];
        bool is_open = list->statuses[part] == STATUS_UNCLEAR;
        if (status == STATUS_WRONG && (is_clean || (is_open && !has_own_weights))) {
            checklist_add_part(list, &verdict->list, part);
            checklist_note(list, part, NOTE_TEXT, "That shows in a full tank.");
            rig->examples[part].sample.count = 0;
            has_news = true;
        } else if (status == STATUS_OK && is_open && part != PART_HUNGER) {
            checklist_pass(list, part);
        }
    }
    for (Term term = 0; term < TERM_HUNGER; term++)
        rig->weights[term] =
            isnan(rig->weights[term]) && !has_own_weights ? verdict->weights[term] : rig->weights[term];
    if (is_clean && !verdict->matches && !has_news) {
        for (ProgramPart part = PART_NEIGHBOURS; part <= PART_MATCHING; part++) {
            checklist_clear_part(list, part);
            checklist_note(list, part, NOTE_TEXT,
                           "It is right among a few fish, but may be what goes wrong in a full tank.");
        }
        checklist_fail(list, PART_NONE, CAUSE_UNKNOWN,
                       "Steps go wrong in a full tank with food. fishtank --check, on an output of yours, gives the "
                       "first of them, and --explain works it out to compare with your own numbers.");
    }
    if (verdict->matches && rig->known_divisors == 0) {
        rig->theory = verdict->diagnosis.theory;
        rig->known_divisors = DIVISOR_BOTH;
    }
    if (verdict->matches)
        verdict_tell_appetite(verdict, list);
}

static void trial_full_tank(Rig *rig) {
    rig->part = PART_FRAMES;
    Checker *checker = rig_run(rig, full_tank(rig)) ? check_last_run(&rig->run) : NULL;
    if (checker)
        take_verdict(rig, &checker->verdict);
    checker_close(checker);
}

/* ---- The report ---- */

static void write_fish(const char *name, Vec3 p, Vec3 v, Bytes *text) {
    bytes_format(text, "      %-9s [%g,%g,%g] [%g,%g,%g]\n", name, p.x + 0.0, p.y + 0.0, p.z + 0.0, v.x + 0.0,
                 v.y + 0.0, v.z + 0.0);
}

/* What is expected is what a right program with the same conventions writes. It goes on a step or two if need be, and
 * adds nothing if the two do not differ. */
static void write_example(Rig *rig, const Example *example, Bytes *text) {
    Boids world = {0};
    BoidRules rules = boid_rules_plain();
    rules.divides_by_one_more = rig->theory.forms[ASPECT_DIVISOR] & rig->known_divisors;
    bool good = rig_try(rig, example->sample) && read_input(&rig->run.sample, &world);
    for (int steps = example->steps; good && steps < example->steps + 3; steps++) {
        size_t frame = steps == 0 ? 0 : rig->first + (size_t)steps - 1;
        while (world.steps < steps * round(SAMPLE_DT / world.model.dt) && boids_step(&world, &rules))
            continue;
        if (frame >= rig->run.frames.count)
            break;
        const TankItem *got = &rig->run.frames.items[frame].fish.items[example->fish];
        const Boid *expected = &world.boids.items[example->fish];
        const TankDigits *digits = &rig->run.digits;
        if (!got->is_lost &&
            roughly_equal(rough_as_written(got->position, digits->position), (Rough){.value = expected->position}, 0) &&
            roughly_equal(rough_as_written(got->velocity, digits->velocity), (Rough){.value = expected->velocity}, 0))
            continue;
        rig_write_input(rig, text);
        bytes_format(text, "    fish %zu in frame %zu:\n", example->fish, frame);
        write_fish("expected", expected->position, expected->velocity, text);
        write_fish("got", got->position, got->velocity, text);
        break;
    }
    boids_free(&world);
}

static void explain_unclear(Rig *rig, bool has_run) {
    bool has_cause = rig->list.causes;
    for (ProgramPart part = 0; part < PART_HUNGER; part++)
        if (rig->list.statuses[part] == STATUS_UNCLEAR && !checklist_mentions(&rig->list, part))
            checklist_note(&rig->list, part, NOTE_TEXT, "%s",
                           !has_run    ? "It cannot be tried until the program gives frames that can be read."
                           : has_cause ? "It cannot be told until what is wrong has been mended."
                                       : "No trial could tell.");
}

static void write_report(Rig *rig, bool has_run, Bytes *report) {
    Checklist *list = &rig->list;
    enum { FEWEST_DIGITS = 5 };
    int counts[STATUS_WRONG + 1] = {0};
    if (has_run) {
        theory_tell_divisor(&rig->theory, rig->known_divisors, list);
        reading_tell_start(rig->first == 0, list);
        reading_tell_digits(rig->run.digits.velocity, list);
    }
    Digits digits = rig->run.digits.velocity;
    if (has_run && int_lesser(digits.significant, digits.decimals) < FEWEST_DIGITS)
        checklist_note(list, PART_NONE, NOTE_WHOLE,
                       "With so few digits, much is lost in the rounding. Print at least six, as %%g does.");
    if (rig->omits_neighbours)
        checklist_note(list, PART_NONE, NOTE_CONVENTION, "the header has no num_neighbors, so all in range are heeded");
    if (rig->prints)
        checklist_note(list, PART_NONE, NOTE_CONVENTION, "the frames go to standard output");
    explain_unclear(rig, has_run);
    for (ProgramPart part = 0; part < PARTS; part++) {
        Status status = list->statuses[part];
        counts[status] += part != PART_HUNGER || status == STATUS_WRONG;
        if (status == STATUS_WRONG && rig->shown[part].count == 0 && rig->examples[part].sample.count > 0)
            write_example(rig, &rig->examples[part], &rig->shown[part]);
    }
    if (counts[STATUS_WRONG] + counts[STATUS_UNCLEAR] == 0 && !list->causes)
        bytes_format(report, "Every part is right.\n");
    else
        bytes_format(report, "The program is not right yet. Parts: %d ok, %d wrong, %d unclear.\n", counts[STATUS_OK],
                     counts[STATUS_WRONG], counts[STATUS_UNCLEAR]);
    report_write_checklist(list, rig->weights, rig->shown, report);
}

bool tester_run(char *const *words, double time_limit, Bytes *report, bool *is_right, Error *error) {
    Rig *rig = memory_zeroed(sizeof *rig);
    rig_open(rig, words, time_limit);
    bool has_run = trial_first_flight(rig);
    if (has_run)
        run_trials(rig);
    if (has_run || rig->list.causes & CAUSE_BIT(CAUSE_NOT_A_NUMBER))
        trial_full_tank(rig);
    write_report(rig, has_run, report);
    *is_right = !rig->list.causes && checklist_first(&rig->list, STATUS_UNCLEAR) == PART_NONE;
    *error = rig->error;
    rig_close(rig);
    free(rig);
    return !error->text[0];
}
