#include "formats/arguments.h"

#include "formats/scanner.h"

#include <string.h>
#include <strings.h>

static bool is_option(const char *word) {
    return word[0] == '-' && word[1] && !strchr("0123456789.", word[1]) && strcasecmp(word, "-inf") != 0 &&
           strcasecmp(word, "-nan") != 0;
}

int arguments_next(Arguments *arguments, const char **value, Error *error) {
    if (*arguments->next && !arguments->only_words && strcmp(*arguments->next, "--") == 0) {
        arguments->only_words = true;
        arguments->next++;
    }
    const char *word = *value = *arguments->next;
    if (!word)
        return ARGUMENT_END;
    arguments->next++;
    if (arguments->only_words || !is_option(word))
        return ARGUMENT_WORD;

    char name[64];
    const char *equals = strchr(word, '=');
    text_format(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    const char *wanted = strcmp(word, "-h") == 0 ? "--help" : name;
    const OptionSpec *nearest = arguments->specs;
    for (size_t i = 1; i < arguments->spec_count; i++)
        if (text_distance(wanted, arguments->specs[i].name) < text_distance(wanted, nearest->name))
            nearest = &arguments->specs[i];

    if (strcmp(wanted, nearest->name) != 0) {
        error_set(error, "unknown option %s; the nearest is %s", name, nearest->name);
    } else if (!nearest->value && equals) {
        error_set(error, "%s takes no value", name);
    } else if (nearest->value && !equals && (!*arguments->next || strncmp(*arguments->next, "--", 2) == 0)) {
        error_set(error, "%s needs a value: %s", name, nearest->value);
    } else {
        if (nearest->value)
            *value = equals ? equals + 1 : *arguments->next++;
        return (int)(nearest - arguments->specs);
    }
    return ARGUMENT_BAD;
}

void arguments_write_help(FILE *file, const OptionSpec *specs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char usage[64];
        text_format(usage, sizeof usage, "%s %s", specs[i].name, specs[i].value ? specs[i].value : "");
        fprintf(file, "  %-25s %s\n", usage, specs[i].help);
    }
}
