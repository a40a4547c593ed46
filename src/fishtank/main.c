/* fishtank: runs the boids from an input file to an output file, checks another program's run, or tests that
 * program. */
#include "base/threads.h"
#include "base/version.h"
#include "check/report.h"
#include "fishtank/options.h"
#include "formats/tank_file.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "platform/output.h"
#include "platform/signals.h"
#include "sim/boids/boids_step.h"
#include "tester/tester.h"

#include <string.h>

/* ---- What running and checking both tell on standard error ---- */

/* Shown on a terminal only, and only once a run has lasted long enough to wonder about. */
typedef struct {
    bool wanted, shown;
    double next_at;
} Progress;

static Progress progress_begin(bool wanted) {
    return (Progress){wanted && output_is_terminal(stderr), false, clock_seconds() + 0.5};
}

static void progress_show(Progress *progress, long frame, long frames) {
    if (!progress->wanted || clock_seconds() < progress->next_at)
        return;
    fprintf(stderr, "\r%50s\rframe %ld of %ld (%ld%%)", "", frame, frames, 100 * frame / frames);
    progress->shown = true;
    progress->next_at = clock_seconds() + 0.2;
}

static void progress_end(const Progress *progress) {
    if (progress->shown)
        fprintf(stderr, "\r%50s\r", "");
}

/* It prints nothing for an empty one. */
static void warning_print(const Error *warning) {
    if (warning->text[0])
        fprintf(stderr, "%s\n", warning->text);
}

/* Reads a tank input into an empty world, and prints its warning. */
static bool input_load(const char *path, Boids *world, TankExtras *extras, Error *error) {
    Scanner scanner;
    if (!file_scan(&scanner, path, error))
        return false;
    bool good = tank_input_read(&scanner, world, extras, error);
    scanner_close(&scanner);
    if (good)
        warning_print(&extras->warning);
    return good;
}

enum { WORK_BETWEEN_PROGRESS = 1 << 22 };

static Checker *open_files(const Options *options, Error *error) {
    Boids input = {0};
    TankExtras extras = {0};
    Scanner scanner;
    TankPlayer player;
    Checker *checker = NULL;
    if (input_load(options->input, &input, &extras, error) && file_scan_seekable(&scanner, options->output, error) &&
        tank_player_open(&player, scanner, error)) {
        player.rate = options->flags[FPS] ? options->fps : player.rate;
        checker = checker_open(&input, extras.length, &player, options->food_range, error);
    }
    boids_free(&input);
    return checker;
}

static bool has_step(const Options *options, const Checker *checker, Error *error) {
    const TankPlayer *player = &checker->itinerary.player;
    if (options->frame >= (double)player->frames)
        return error_at(error, player->path, 0, "has no frame %.0f; its %zu frames count from 0", options->frame,
                        player->frames);
    return options->fish < (double)checker->input.boids.count ||
           error_at(error, options->input, 0, "has no fish %.0f; its %zu fish count from 0", options->fish,
                    checker->input.boids.count);
}

static bool reach_verdict(Checker *checker, Error *error) {
    const TankPlayer *player = &checker->itinerary.player;
    Progress progress = progress_begin(true);
    while (!player->fault.text[0] && !checker_work(checker, &(Budget){WORK_BETWEEN_PROGRESS}))
        progress_show(&progress, (long)checker->frame, (long)player->frames);
    progress_end(&progress);
    for (Oddity oddity = 0; oddity < ODDITIES; oddity++)
        warning_print(&player->warnings[oddity]);
    *error = player->fault;
    if (error->text[0])
        return false;
    Error warning = {{0}};
    double usual = checker->verdict.due_frames;
    if (fabs((double)player->frames - usual) > 1)
        error_at(&warning, player->path, 0,
                 "warning: it has %zu frames, where the input's length at %g a second makes %.0f", player->frames,
                 player->rate, usual);
    warning_print(&warning);
    return true;
}

/* ---- fishtank --check ---- */

/* Prints the report. It fails only if a file cannot be read, or has no such step to explain. */
static bool checking_run(const Options *options, bool *follows, Error *error) {
    static const int needless[] = {NO_FOOD, IGNORE_FOOD, DIVISOR, REFERENCE, SEED};
    for (size_t i = 0; i < COUNT_OF(needless); i++)
        if (options->flags[needless[i]])
            fprintf(stderr, "fishtank: warning: %s is ignored; --check finds a program's conventions itself\n",
                    option_name(needless[i]));
    Checker *checker = open_files(options, error);
    bool good =
        checker && (!options->flags[EXPLAIN] || has_step(options, checker, error)) && reach_verdict(checker, error);
    Bytes text = {0};
    if (good) {
        *follows = checker->verdict.matches;
        report_write(&checker->verdict, &text);
        good = !options->flags[EXPLAIN] ||
               explain_step(checker, (size_t)options->frame, (size_t)options->fish, &text, error);
        fwrite(text.items, 1, text.count, stdout);
    }
    array_free(&text);
    checker_close(checker);
    return good;
}

/* ---- fishtank --test ---- */

/* A program would take the user's files for its own two, and write over one. */
static bool check_arguments(char *const *words, Error *error) {
    for (words++; *words; words++) {
        Scanner scanner;
        TankLine line;
        Error ignored;
        if (strcmp(*words, option_name(TIME_LIMIT)) == 0)
            fprintf(stderr, "fishtank: warning: %s goes to the program; for fishtank, put it before --test\n", *words);
        if (strcmp(*words, "-") == 0 || !file_facts(*words).ordinary || !file_scan(&scanner, *words, &ignored))
            continue;
        bool is_of_a_tank = tank_line_read(&scanner, &line, &ignored);
        scanner_close(&scanner);
        if (is_of_a_tank)
            return error_at(error, *words, 0,
                            "seems to be a tank's file. Leave it out: --test gives the program its own two");
    }
    return true;
}

static bool testing_run(const Options *options, bool *is_right, Error *error) {
    Bytes text = {0};
    signals_be_gentle(); /* so that the program is ended, and its folder removed */
    bool good = check_arguments(options->program, error) &&
                tester_run(options->program, options->time_limit, &text, is_right, error);
    if (good)
        fwrite(text.items, 1, text.count, stdout);
    array_free(&text);
    return good;
}

/* ---- fishtank IN OUT ---- */

enum { EXIT_USAGE = 2, EXIT_WRONG = 3 };

static bool simulate(const Options *options, Boids *world, long frames, Output *output, Error *error) {
    BoidRules rules = boid_rules_plain();
    rules.divides_by_one_more = options->divides_by_one_more;
    rules.ignores_food = options->flags[REFERENCE] || options->flags[IGNORE_FOOD];
    rules.food_range = options->food_range;
    Progress progress = progress_begin(!output_is_terminal(output->file));
    Bytes scratch = {0};
    bool good = true;
    tank_output_header(output->file, frames, options->flags[FPS] ? (int)options->fps : 0);
    for (long frame = 0; frame < frames && good; frame++) {
        while (good && world->steps < boids_steps_at_frame((double)frame, options->fps, world->model.dt)) {
            good = boids_step(world, &rules) || error_at(error, options->input, 0,
                                                         "the run diverged at %g s: speeds grew without bound. Try a "
                                                         "smaller dt, weaker forces or a damping below 1",
                                                         boids_time(world));
            world->contacts.count = 0; /* nobody here counts the meals */
            progress_show(&progress, frame, frames);
        }
        if (good) {
            tank_output_frame(output->file, world, &scratch);
            good = output_check(output, error);
        }
        progress_show(&progress, frame, frames);
    }
    progress_end(&progress);
    array_free(&scratch);
    return good;
}

static bool run(const Options *options, Boids *world, Error *error) {
    TankExtras extras;
    if (output_same_file(options->input, options->output))
        return error_at(error, options->output, 0, "is the input file; choose another name for the output");
    if (!input_load(options->input, world, &extras, error))
        return false;
    if (options->flags[NO_FOOD])
        world->food.count = 0;
    double frames = round(options->fps * extras.length), steps = extras.length / world->model.dt;
    if (frames > MAX_FRAMES || steps > MAX_STEPS)
        return error_at(error, options->input, extras.header_line,
                        "this length takes %.0f frames and %.0f steps; the limits are %d and %.0f", frames, steps,
                        MAX_FRAMES, MAX_STEPS);

    Output output;
    if (!output_open(&output, options->output, OUTPUT_REPLACE, error))
        return false;
    if (simulate(options, world, (long)frames, &output, error))
        return output_commit(&output, error);
    output_abandon(&output);
    return false;
}

int main(int argc, char **argv) {
    const char *usage = "usage: fishtank IN OUT [OPTIONS]\n       fishtank --test PROGRAM [ARGUMENT ...]\n"
                        "       fishtank --check IN OUT [--explain FRAME FISH]";
    signals_install();
    Options options;
    Error error = {{0}};
    if (argc < 1 || !options_parse(argv, &options, &error)) {
        fprintf(stderr, "fishtank: %s\n%s\n", error.text, usage);
        return EXIT_USAGE;
    }
    bool good = true, follows = true;
    if (options.flags[HELP]) {
        printf(
            "%s\n\nSimulates the boids and food of IN, and writes every frame to OUT. \"-\" is standard input "
            "or\noutput. "
            "--test runs your own program as PROGRAM ARGUMENT ... sample.in sample.out, and says which\nof its parts "
            "are wrong. --check does that from one of its outputs.\n\n",
            usage);
        options_write_help(stdout);
    } else if (options.flags[VERSION]) {
        puts("fishtank " BOUNCE_VERSION);
    } else if (options.flags[TEST]) {
        threads_use_or_share(1); /* the inputs are tiny, and a process that forks is simplest with one thread */
        good = testing_run(&options, &follows, &error);
    } else if (options.flags[CHECK]) {
        threads_use_or_share((int)options.threads);
        good = checking_run(&options, &follows, &error);
    } else {
        threads_use_or_share((int)options.threads);
        Boids world = {.core.random = random_stream(options.seed, STREAM_BOIDS)};
        good = run(&options, &world, &error);
        boids_free(&world);
    }
    good = good && output_flush_standard(&error);
    if (!good)
        fprintf(stderr, "%s\n", error.text);
    return !good ? EXIT_FAILURE : follows ? EXIT_SUCCESS : EXIT_WRONG;
}
