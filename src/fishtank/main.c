/* fishtank: runs the boids from an input file to an output file, or checks another program's run. */
#include "base/threads.h"
#include "base/version.h"
#include "fishtank/checking.h"
#include "fishtank/console.h"
#include "formats/tank_output.h"
#include "platform/output.h"
#include "platform/signals.h"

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
    const char *usage = "usage: fishtank IN OUT [OPTIONS]\n       fishtank --check IN OUT [--explain FRAME FISH]";
    signals_install();
    Options options;
    Error error = {{0}};
    if (argc < 1 || !options_parse(argv, &options, &error)) {
        fprintf(stderr, "fishtank: %s\n%s\n", error.text, usage);
        return EXIT_USAGE;
    }
    bool good = true, follows = true;
    if (options.flags[HELP]) {
        printf("%s\n\nSimulates the boids and food of IN, and writes every frame to OUT. With --check it reads "
               "another\nprogram's OUT, and says what that does wrong. \"-\" is standard input or output.\n\n",
               usage);
        options_write_help(stdout);
    } else if (options.flags[VERSION]) {
        puts("fishtank " BOUNCE_VERSION);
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
