#include "app/options.h"

#include "app/file_kind.h"
#include "formats/arguments.h"
#include "formats/number.h"
#include "platform/files.h"

#include <string.h>
#include <strings.h>

enum {
    PARAMS,
    SETTINGS,
    SET,
    SEED,
    SIZE,
    THREADS,
    SCRIPT,
    SECONDS,
    HEADLESS,
    DUMP,
    MEASURES,
    EVERY,
    SHOT,
    RECORD,
    VIDEO,
    SAVE,
    MOVES,
    SURVEY,
    HELP,
    VERSION
};
enum { MOST_WORDS = 3 };

static const OptionSpec specs[] = {
    [PARAMS] = {"--params", "FILE", "in place of etc/parameters.txt"},
    [SETTINGS] = {"--settings", "FILE", "in place of etc/settings.ini"},
    [SET] = {"--set", "SECTION.KEY=VALUE", "override one setting; may be repeated"},
    [SEED] = {"--seed", "N", "fix the random numbers (a window picks one; headless, 1)"},
    [SIZE] = {"--size", "WxH", "window or picture size"},
    [THREADS] = {"--threads", "N", "the result is the same for any number (the cores that are free)"},
    [SCRIPT] = {"--script", "FILE", "apply timed commands"},
    [SECONDS] = {"--seconds", "S", "stop after S simulated seconds"},
    [HEADLESS] = {"--headless", NULL, "no window, sound or waiting; stops at the script's last line"},
    [DUMP] = {"--dump", "FILE", "write the last state as CSV"},
    [MEASURES] = {"--measures", "FILE", "write the whole world's figures as CSV"},
    [EVERY] = {"--every", "S", "with either, also the states at 0, S, 2S, ..."},
    [SHOT] = {"--shot", "FILE.png", "write the last frame"},
    [RECORD] = {"--record", "FILE", "write a script that replays this run"},
    [VIDEO] = {"--video", "FILE", "write a .gif or .mp4 (needs ffmpeg)"},
    [SAVE] = {"--save", "FILE", "write the last state as a scene; FILE must be new"},
    [MOVES] = {"--moves", "MOVES", "with play, make these moves, such as \"peg 0 0.5; shoot 31.5\""},
    [SURVEY] = {"--survey", NULL, "with play and --headless, print how fair the level is, and what wins"},
    [HELP] = {"--help", NULL, "show this"},
    [VERSION] = {"--version", NULL, "show the version"},
};

static bool assign(Options *options, const char *text, Error *error) {
    Assignment assignment;
    if (!assignment_parse(text, &assignment, error))
        return false;
    array_push(&options->assignments, assignment);
    return true;
}

/* Sets a number, and calls it `name` if it is out of range. */
static bool assign_number(Options *options, const char *setting, const char *name, const char *text, Error *error) {
    const Setting *row = &settings_named(setting)->setting;
    char assignment[SETTING_NAME_BYTES + NUMBER_BYTES];
    double value;
    return number_parse(text, &(NumberRange){name, row->low, row->high, row->type == SETTING_WHOLE}, &value, error) &&
           assign(options, text_format(assignment, sizeof assignment, "%s=%.17g", setting, value), error);
}

static bool take_size(Options *options, const char *text, Error *error) {
    char width[NUMBER_BYTES];
    int length = (int)strcspn(text, "xX");
    if (!text[length])
        return error_set(error, "--size is '%.40s'; expected WxH, such as 800x600", text);
    options->has_size = true;
    return assign_number(options, "window.width", "the width in --size",
                         text_format(width, sizeof width, "%.*s", length, text), error) &&
           assign_number(options, "window.height", "the height in --size", text + length + 1, error);
}

static bool take_option(Options *options, int which, const char *value, Error *error) {
    const char **files[COUNT_OF(specs)] = {
        [PARAMS] = &options->parameters, [SETTINGS] = &options->settings, [SCRIPT] = &options->script,
        [DUMP] = &options->dump,         [SHOT] = &options->shot,         [RECORD] = &options->record,
        [VIDEO] = &options->video,       [SAVE] = &options->save,         [MEASURES] = &options->measures};
    bool *flags[COUNT_OF(specs)] = {[HEADLESS] = &options->headless,
                                    [SEED] = &options->has_seed,
                                    [SURVEY] = &options->survey,
                                    [HELP] = &options->help,
                                    [VERSION] = &options->version};
    if (flags[which])
        *flags[which] = true;
    if (files[which]) {
        *files[which] = value;
        return *value || error_set(error, "%s needs a value: %s", specs[which].name, specs[which].value);
    }
    double number = 0;
    bool good = true;
    if (which == SET) {
        good = strchr(value, '=') ? assign(options, value, error)
                                  : error_set(error, "--set is '%.60s'; expected SECTION.KEY=VALUE", value);
    } else if (which == SEED) {
        good = number_parse_seed(value, &options->seed, error);
    } else if (which == SIZE) {
        good = take_size(options, value, error);
    } else if (which == THREADS) {
        good = number_parse(value, &(NumberRange){"--threads", 1, MAX_THREADS, true}, &number, error);
        options->threads = good ? (int)number : 0;
    } else if (which == SECONDS) {
        good = number_parse(value, &(NumberRange){"--seconds", 0, MAX_SECONDS, false}, &number, error);
        options->last_tick = good ? lround(number * TICKS_PER_SECOND) : 0;
    } else if (which == MOVES) {
        good = moves_parse(value, &options->moves, error) || error_locate(error, "--moves", 0);
    } else if (which == EVERY) {
        good = number_parse(value, &(NumberRange){"--every", 1e-6, MAX_SECONDS, false}, &options->every, error);
    }
    return good;
}

/* `bounce 20 1` is how the classic exercise is run: the numbers are for the first mode that takes two. */
static int mode_for_numbers(const char *word) {
    double number;
    for (int i = 0; i < mode_count && number_scan(word, true, &number) && !file_facts(word).exists; i++)
        if (modes[i]->arguments[1].word)
            return i;
    return -1;
}

static bool take_level(Options *options, const char *const *words, size_t count, Error *error) {
    options->plays_pinball = count > 1 && strcasecmp(words[1], "pinball") == 0 && !file_facts(words[1]).ordinary;
    options->plays = !options->plays_pinball;
    options->level = options->plays ? words[1] : NULL;
    return count <= 2 || error_set(error, "unexpected '%.60s' after '%.60s'", words[2], words[1]);
}

static bool take_words(Options *options, const char *const *words, size_t count, Error *error) {
    if (strcasecmp(words[0], "play") == 0)
        return take_level(options, words, count, error);
    options->mode = mode_for_numbers(words[0]);
    size_t used = options->mode < 0;
    if (options->mode < 0)
        options->mode = mode_find(words[0], error);
    if (options->mode < 0) {
        options->mode = 0;
        options->file = words[0];
        if (!strpbrk(words[0], "./") && strcmp(words[0], "-") != 0 && !file_facts(words[0]).exists)
            return false; /* more likely a slip in a mode's name than a missing file */
    }
    const Mode *mode = modes[options->mode];
    for (size_t i = 0; i < COUNT_OF(mode->arguments) && mode->arguments[i].word && used < count; i++)
        if (!assign_number(options, mode->arguments[i].setting, mode->arguments[i].word, words[used++], error))
            return false;
    if (mode->claims && used < count)
        options->file = words[used++];
    bool takes_two = mode->claims ? mode_command(mode, COMMAND_COMPARE) != NULL
                                  : options->file && used < count && file_kind(options->file).is == KIND_OF_MODE;
    if (takes_two && used < count)
        options->beside = words[used++];
    if (mode->claims && !mode->file.name && !options->file)
        return error_set(error, "%s needs a file: bounce %.*s", mode->name,
                         (int)(strstr(mode->usage, "  ") - mode->usage), mode->usage);
    return used == count || error_set(error, "unexpected '%.60s' after '%.60s'", words[used], words[used - 1]);
}

static bool check_play(const Options *options, Error *error) {
    if (!options->plays)
        return (options->moves.count == 0 && !options->survey) ||
               error_set(error, "%s needs a level: bounce play LEVEL", options->survey ? "--survey" : "--moves");
    if (!options->headless)
        return !options->survey || error_set(error, "--survey needs --headless");
    if (options->script || options->last_tick >= 0)
        return error_set(error, "without a window a level is played by --moves, and not by --script or --seconds");
    return options->level || error_set(error, "play --headless needs a level: a number, daily, a date or a file");
}

static bool check_together(const Options *options, Error *error) {
    const char *inputs[] = {options->parameters, options->settings, options->script,
                            options->file,       options->beside,   options->level};
    const char *outputs[] = {options->dump,  options->shot, options->record,
                             options->video, options->save, options->measures};
    int readers = 0, writers = 0;
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        readers += inputs[i] && strcmp(inputs[i], "-") == 0;
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        writers += outputs[i] && strcmp(outputs[i], "-") == 0;
    if (readers > 1 || writers > 1)
        return error_set(error, "only one file can be standard %s", readers > 1 ? "input" : "output");
    if (!check_play(options, error))
        return false;
    if (options->every > 0 && !options->dump && !options->measures)
        return error_set(error, "--every needs --dump FILE or --measures FILE");
    Settings settings = settings_defaults();
    options_override(options, &settings);
    int mode;
    return rules_check(&settings.rules, &mode, error);
}

bool options_parse(char **argv, Options *options, Error *error) {
    *options = (Options){.seed = 1, .last_tick = -1};
    Arguments arguments = arguments_begin(argv, specs, COUNT_OF(specs));
    const char *words[MOST_WORDS + 1] = {0}, *value;
    size_t word_count = 0;
    for (int which; (which = arguments_next(&arguments, &value, error)) != ARGUMENT_END;) {
        if (which == ARGUMENT_BAD || (which != ARGUMENT_WORD && !take_option(options, which, value, error)))
            return false;
        if (which == ARGUMENT_WORD && word_count < COUNT_OF(words))
            words[word_count++] = value;
    }
    if (options->help || options->version)
        return true;
    return (word_count == 0 || take_words(options, words, word_count, error)) && check_together(options, error);
}

void options_free(Options *options) {
    array_free(&options->assignments);
}

void options_override(const Options *options, Settings *settings) {
    for (size_t i = 0; i < options->assignments.count; i++)
        settings_put(settings, &options->assignments.items[i]);
}

void options_write_help(FILE *file) {
    for (int i = 0; i < mode_count; i++)
        fprintf(file, "%s bounce %s\n", i == 0 ? "usage:" : "      ", modes[i]->usage);
    fputs("       bounce COUNT [SPEED]          the same as bounce balls COUNT SPEED\n"
          "       bounce play [LEVEL]           the game; LEVEL is a number, daily, a date or a file\n"
          "       bounce play pinball           pinball\n"
          "       bounce FILE                   open a scene, a level, a recording or a tank file\n\n",
          file);
    arguments_write_help(file, specs, COUNT_OF(specs));
    fputs("\n\"-\" as a file is standard input or output. In the window, H lists the keys.\n", file);
}
