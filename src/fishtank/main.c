/* fishtank: runs the boids from an input file to an output file. */
#include "base/threads.h"
#include "base/version.h"
#include "formats/arguments.h"
#include "formats/tank_input.h"
#include "formats/tank_output.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "platform/output.h"
#include "platform/signals.h"

enum { EXIT_USAGE = 2 };
enum { NO_FOOD, REFERENCE, FPS, SEED, THREADS, HELP, VERSION };

static const OptionSpec specs[] = {
    [NO_FOOD] = {"--no-food", NULL, "read the food, but leave it out of the tank"},
    [REFERENCE] = {"--reference", NULL, "as the published run: means divide by N + 1, and food is ignored"},
    [FPS] = {"--fps", "N", "frames a second, written after the frame count (30, and not written)"},
    [SEED] = {"--seed", "N", "for the drift of the food (1)"},
    [THREADS] = {"--threads", "N", "the result is the same for any number (OMP_NUM_THREADS, or the cores)"},
    [HELP] = {"--help", NULL, "show this"},
    [VERSION] = {"--version", NULL, "show the version"},
};

typedef struct {
    const char *input, *output;
    bool flags[COUNT_OF(specs)];
    double fps, threads;
    uint64_t seed;
} Options;

static bool take_argument(Options *options, int which, const char *value, Error *error) {
    if (which == ARGUMENT_WORD) {
        if (options->output)
            return error_set(error, "unexpected '%s' after IN and OUT", value);
        *(options->input ? &options->output : &options->input) = value;
        return true;
    }
    options->flags[which] = true;
    if (which == FPS)
        return number_parse(value, &(NumberRange){"--fps", 1, MAX_FRAME_RATE, true}, &options->fps, error);
    if (which == THREADS)
        return number_parse(value, &(NumberRange){"--threads", 1, MAX_THREADS, true}, &options->threads, error);
    return which != SEED || number_parse_seed(value, &options->seed, error);
}

static bool parse_options(char **argv, Options *options, Error *error) {
    *options = (Options){.fps = TANK_USUAL_RATE, .seed = 1};
    Arguments arguments = arguments_begin(argv, specs, COUNT_OF(specs));
    const char *value;
    for (int which; (which = arguments_next(&arguments, &value, error)) != ARGUMENT_END;)
        if (which == ARGUMENT_BAD || !take_argument(options, which, value, error))
            return false;
    return options->output || options->flags[HELP] || options->flags[VERSION] ||
           error_set(error, "expected two files, IN and OUT");
}

/* Shown on a terminal only, and only once a run has lasted long enough to wonder about. */
typedef struct {
    bool wanted, shown;
    double next_at;
} Progress;

static void show_progress(Progress *progress, long frame, long frames) {
    if (!progress->wanted || clock_seconds() < progress->next_at)
        return;
    fprintf(stderr, "\rframe %ld of %ld (%ld%%)", frame, frames, 100 * frame / frames);
    progress->shown = true;
    progress->next_at = clock_seconds() + 0.2;
}

static bool simulate(const Options *options, Boids *world, long frames, Output *output, Error *error) {
    BoidRules rules = boid_rules_plain();
    rules.reference = options->flags[REFERENCE];
    Progress progress = {output_is_terminal(stderr) && !output_is_terminal(output->file), false, clock_seconds() + 0.5};
    Bytes scratch = {0};
    bool good = true;
    tank_output_header(output->file, frames, options->flags[FPS] ? (int)options->fps : 0);
    for (long frame = 0; frame < frames && good; frame++) {
        while (good && world->steps < round((double)frame / options->fps / world->model.dt)) {
            good = boids_step(world, &rules) || error_at(error, options->input, 0,
                                                         "the run diverged at %g s: speeds grew without bound. Try a "
                                                         "smaller dt, weaker forces or a damping below 1",
                                                         boids_time(world));
            world->contacts.count = 0; /* nobody here counts the meals */
            show_progress(&progress, frame, frames);
        }
        if (good) {
            tank_output_frame(output->file, world, &scratch);
            good = output_check(output, error);
        }
        show_progress(&progress, frame, frames);
    }
    if (progress.shown)
        fprintf(stderr, "\r%50s\r", "");
    array_free(&scratch);
    return good;
}

static bool run(const Options *options, Boids *world, Error *error) {
    TankExtras extras;
    if (output_same_file(options->input, options->output))
        return error_at(error, options->output, 0, "is the input file; choose another name for the output");
    Scanner scanner;
    if (!file_scan(&scanner, options->input, error))
        return false;
    bool good = tank_input_read(&scanner, world, &extras, error);
    scanner_close(&scanner);
    if (!good)
        return false;
    if (extras.warning.text[0])
        fprintf(stderr, "%s\n", extras.warning.text);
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
    const char *usage = "usage: fishtank IN OUT [--no-food] [--reference] [--fps N] [--seed N] [--threads N]";
    signals_install();
    Options options;
    Error error = {{0}};
    if (argc < 1 || !parse_options(argv, &options, &error)) {
        fprintf(stderr, "fishtank: %s\n%s\n", error.text, usage);
        return EXIT_USAGE;
    }
    bool good = true;
    if (options.flags[HELP]) {
        printf("%s\n\nSimulates the boids and food of IN, and writes every frame to OUT. \"-\" is standard input or "
               "output.\n\n",
               usage);
        arguments_write_help(stdout, specs, COUNT_OF(specs));
    } else if (options.flags[VERSION]) {
        puts("fishtank " BOUNCE_VERSION);
    } else {
        threads_use((int)options.threads);
        Boids world = {.core.random = random_stream(options.seed, STREAM_BOIDS)};
        good = run(&options, &world, &error);
        boids_free(&world);
    }
    good = good && output_flush_standard(&error);
    if (!good)
        fprintf(stderr, "%s\n", error.text);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
