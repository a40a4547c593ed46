#include "fishtank/options.h"

#include "formats/arguments.h"
#include "formats/number.h"
#include "sim/boids/boids.h"
#include "tester/tester.h"

#include <strings.h>

static const OptionSpec specs[OPTIONS] = {
    [TEST] = {"--test", "PROGRAM", "run a program on tiny inputs, and say which of its parts are right"},
    [TIME_LIMIT] = {"--time-limit", "SECONDS", "for each of those runs; put it before --test (3)"},
    [CHECK] = {"--check", NULL, "say whether OUT follows from IN, and if not, where and why"},
    [EXPLAIN] = {"--explain", "FRAME FISH", "also work out by hand the step that takes this fish to this frame"},
    [NO_FOOD] = {"--no-food", NULL, "read the food, but leave it out of the tank"},
    [IGNORE_FOOD] = {"--ignore-food", NULL, "the food sinks, but no boid seeks or eats it"},
    [FOOD_RANGE] = {"--food-range", "R", "how far a boid senses food (0, for any distance)"},
    [DIVISOR] = {"--divisor", "N|N+1", "what the means over N neighbours divide by (N)"},
    [REFERENCE] = {"--reference", NULL, "as the published run: --divisor N+1 --ignore-food"},
    [FPS] = {"--fps", "N", "frames a second, written after the frame count (30, and not written)"},
    [SEED] = {"--seed", "N", "for the drift of the food (1)"},
    [THREADS] = {"--threads", "N", "the result is the same for any number (OMP_NUM_THREADS, or the free cores)"},
    [HELP] = {"--help", NULL, "show this"},
    [VERSION] = {"--version", NULL, "show the version"},
};

static bool take_word(Options *options, const char *word, Error *error) {
    if (options->output)
        return error_set(error, "unexpected '%s' after IN and OUT", word);
    *(options->input ? &options->output : &options->input) = word;
    return true;
}

static bool take_step(Options *options, Arguments *arguments, const char *frame, Error *error) {
    const char *fish;
    if (!number_parse(frame, &(NumberRange){"FRAME", 0, MAX_FRAMES - 1, true}, &options->frame, error))
        return false;
    if (arguments_next(arguments, &fish, error) != ARGUMENT_WORD)
        return error_set(error, "--explain needs two values: FRAME FISH");
    options->flags[CHECK] = true;
    return number_parse(fish, &(NumberRange){"FISH", 0, MAX_BODIES - 1, true}, &options->fish, error);
}

static bool take_option(Options *options, Arguments *arguments, int which, const char *value, Error *error) {
    options->flags[which] = true;
    switch (which) {
    case TEST:
        options->program = arguments_take_rest(arguments, value);
        return true;
    case TIME_LIMIT:
        return number_parse(value, &(NumberRange){"--time-limit", 0.01, 3600, false}, &options->time_limit, error);
    case EXPLAIN:
        return take_step(options, arguments, value, error);
    case FOOD_RANGE:
        return number_parse(value, &(NumberRange){"--food-range", 0, 10, false}, &options->food_range, error);
    case DIVISOR:
        options->divides_by_one_more = strcasecmp(value, "N+1") == 0;
        return options->divides_by_one_more || strcasecmp(value, "N") == 0 ||
               error_set(error, "--divisor is '%.40s'; expected N or N+1", value);
    case REFERENCE:
        options->divides_by_one_more |= !options->flags[DIVISOR];
        return true;
    case FPS:
        return number_parse(value, &(NumberRange){"--fps", 1, MAX_FRAME_RATE, true}, &options->fps, error);
    case THREADS:
        return number_parse(value, &(NumberRange){"--threads", 1, MAX_THREADS, true}, &options->threads, error);
    default:
        return which != SEED || number_parse_seed(value, &options->seed, error);
    }
}

bool options_parse(char **argv, Options *options, Error *error) {
    *options = (Options){.fps = TANK_USUAL_RATE, .time_limit = TESTER_SECONDS, .seed = 1};
    Arguments arguments = arguments_begin(argv, specs, OPTIONS);
    const char *value;
    for (int which; (which = arguments_next(&arguments, &value, error)) != ARGUMENT_END;)
        if (which == ARGUMENT_BAD || !(which == ARGUMENT_WORD ? take_word(options, value, error)
                                                              : take_option(options, &arguments, which, value, error)))
            return false;
    if (options->flags[HELP] || options->flags[VERSION])
        return true;
    if (options->flags[TEST] && options->input)
        return error_set(error, "unexpected '%s' before --test, which makes its own inputs", options->input);
    for (int which = CHECK; options->flags[TEST] && which < THREADS; which++)
        if (options->flags[which])
            return error_set(error, "%s has no meaning with --test", specs[which].name);
    if (options->flags[TEST])
        return true;
    if (options->flags[TIME_LIMIT])
        return error_set(error, "--time-limit has a meaning only before --test");
    if (!options->output)
        return error_set(error, "expected two files, IN and OUT");
    return !options->flags[CHECK] || strcasecmp(options->input, "-") != 0 || strcasecmp(options->output, "-") != 0 ||
           error_set(error, "only one file can be standard input");
}

void options_write_help(FILE *file) {
    arguments_write_help(file, specs, OPTIONS);
}

const char *option_name(int which) {
    return specs[which].name;
}
