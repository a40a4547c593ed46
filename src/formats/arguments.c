#include "formats/arguments.h"

#include "formats/scanner.h"

#include <string.h>
#include <strings.h>

enum { FIRST_OPTION = 256, A_WORD = 1 }; /* as getopt_long returns them */

/* Words are returned in their places, and a missing value is told from an unknown option. */
#define SHORT_OPTIONS "-:h"

Arguments arguments_begin(char **argv, const OptionSpec *specs, size_t spec_count) {
    Arguments arguments = {.argv = argv, .specs = specs, .spec_count = spec_count};
    while (argv[arguments.count])
        arguments.count++;
    for (size_t i = 0; i < spec_count && i < MAX_OPTIONS; i++)
        arguments.options[i] =
            (struct option){specs[i].name + strlen("--"), specs[i].value ? required_argument : no_argument, NULL,
                            FIRST_OPTION + (int)i};
    optind = 0; /* with this, a call on no arguments makes getopt_long forget any earlier command line */
    getopt_long(1, (char *[]){(char[]){""}, NULL}, SHORT_OPTIONS, arguments.options, NULL);
    return arguments;
}

static bool is_negative_number(const char *word) {
    return word[0] == '-' &&
           (strspn(word + 1, "0123456789.") > 0 || strcasecmp(word, "-inf") == 0 || strcasecmp(word, "-nan") == 0);
}

static const OptionSpec *nearest_to(const Arguments *arguments, const char *name) {
    const OptionSpec *nearest = arguments->specs;
    for (size_t i = 1; i < arguments->spec_count; i++)
        if (text_distance(name, arguments->specs[i].name) < text_distance(name, nearest->name))
            nearest = &arguments->specs[i];
    return nearest;
}

int arguments_next(Arguments *arguments, const char **value, Error *error) {
    if (optind >= arguments->count)
        return ARGUMENT_END;
    const char *word = *value = arguments->argv[optind];
    if (arguments->only_words || is_negative_number(word)) {
        optind++;
        return ARGUMENT_WORD;
    }
    int found = getopt_long(arguments->count, arguments->argv, SHORT_OPTIONS, arguments->options, NULL);
    arguments->only_words = found == -1; /* it has passed "--" */
    if (found == -1 || found == A_WORD)
        return found == A_WORD ? ARGUMENT_WORD : arguments_next(arguments, value, error);

    char name[64];
    text_format(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    const OptionSpec *spec = nearest_to(arguments, strcmp(word, "-h") == 0 ? "--help" : name);
    /* getopt_long takes an abbreviation, which a new option could turn into another's. */
    if (strcmp(word, "-h") != 0 && strcmp(name, spec->name) != 0)
        error_set(error, "unknown option %s; the nearest is %s", name, spec->name);
    else if (found == '?')
        error_set(error, "%s takes no value", name);
    else if (found == ':' || (spec->value && !strchr(word, '=') && strncmp(optarg, "--", 2) == 0))
        error_set(error, "%s needs a value: %s", name, spec->value);
    else {
        *value = optarg;
        return (int)(spec - arguments->specs);
    }
    return ARGUMENT_BAD;
}

char **arguments_take_rest(Arguments *arguments, const char *value) {
    char **rest = &arguments->argv[optind - 1];
    *rest += value - *rest; /* past any "--name=" */
    optind = arguments->count;
    return rest;
}

void arguments_write_help(FILE *file, const OptionSpec *specs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char usage[64];
        text_format(usage, sizeof usage, "%s %s", specs[i].name, specs[i].value ? specs[i].value : "");
        fprintf(file, "  %-25s %s\n", usage, specs[i].help);
    }
}
