#include "formats/command_text.h"

#include "formats/ini_file.h"
#include "formats/settings.h"
#include "formats/tank_input.h"

#include <string.h>
#include <strings.h>

#define ANY(name)                                                                                                      \
    { name, -MAX_MAGNITUDE, MAX_MAGNITUDE, false }
#define SPEED(name)                                                                                                    \
    { name, -MAX_SPEED, MAX_SPEED, false }
#define WHOLE(name, most)                                                                                              \
    { name, 0, most, true }
#define POSITIVE(name)                                                                                                 \
    { name, 0, MAX_MAGNITUDE, false }
#define DENSITY                                                                                                        \
    { "DENSITY", MIN_DENSITY, MAX_DENSITY, false }
#define RADIUS                                                                                                         \
    { "RADIUS", MIN_RADIUS, 1, false }
#define GENERATION                                                                                                     \
    { "GENERATION", 1, MAX_GENERATION, true }
#define PLACE ANY("X"), ANY("Y"), ANY("Z")
#define MOTION PLACE, ANY("VX"), ANY("VY"), ANY("VZ")
#define MOST_ID 4e9
#define NUMBERS(...) (const NumberRange[]){__VA_ARGS__}, sizeof((NumberRange[]){__VA_ARGS__}) / sizeof(NumberRange)

typedef struct {
    const char *name;
    const NumberRange *numbers;
    int most, least;
    const char *text; /* what the text is, for a command that has one instead of numbers */
} CommandSpec;

static const CommandSpec specs[COMMAND_KINDS] = {
    [COMMAND_SET] = {"set", .text = "SECTION.KEY VALUE"},
    [COMMAND_MODE] = {"mode", .text = "NAME"},
    [COMMAND_SEED] = {"seed", .text = "N"},
    [COMMAND_REWIND] = {"rewind", NUMBERS({"SECONDS", 0, MAX_SECONDS, false}), 1, NULL},
    [COMMAND_CAPTION] = {"caption", .text = "TEXT"},
    [COMMAND_END] = {.name = "end"},
    [COMMAND_CLICK] = {"click", NUMBERS(ANY("X"), ANY("Y")), 2, NULL},
    [COMMAND_SPAWN] = {"spawn", NUMBERS(ANY("X"), ANY("Y"), DENSITY, RADIUS, SPEED("VX"), SPEED("VY"), GENERATION), 6,
                       NULL},
    [COMMAND_POP] = {"pop", NUMBERS(ANY("X"), ANY("Y")), 2, NULL},
    [COMMAND_FILL] = {"fill",
                      NUMBERS(WHOLE("COUNT", MAX_BODIES), RADIUS, {"SPEED", 0, MAX_SPEED, false}, DENSITY,
                              {"LEFT", -1, 1, false}, {"RIGHT", -1, 1, false}),
                      1, NULL},
    [COMMAND_CLEAR] = {.name = "clear"},
    [COMMAND_RESTART] = {.name = "restart"},
    [COMMAND_BODY] = {"body", NUMBERS(MOTION), 6, NULL},
    [COMMAND_SHAKE] = {.name = "shake"},
    [COMMAND_TANK] = {"tank", tank_model_ranges, TANK_MODEL_NUMBERS, TANK_MODEL_NUMBERS, NULL},
    [COMMAND_FOOD] = {"food", NUMBERS(MOTION, ANY("TIME"), WHOLE("ENTERED", 1)), 3, NULL},
    [COMMAND_POINTER] = {"pointer", NUMBERS(ANY("X"), ANY("Y")), 0, NULL},
    [COMMAND_VIEW] = {"view", .text = "FILE"},
    [COMMAND_SEEK] = {"seek", NUMBERS({"SECONDS", 0, 1e12, false}), 1, NULL},
    [COMMAND_STATE] = {"state",
                       NUMBERS(POSITIVE("CLOCK"), WHOLE("NEXT_ID", MOST_ID), WHOLE("RANDOM_HIGH", UINT32_MAX),
                               WHOLE("RANDOM_LOW", UINT32_MAX), POSITIVE("A"), POSITIVE("B")),
                       4, NULL},
    [COMMAND_FACE] = {"face",
                      NUMBERS(WHOLE("ID", MOST_ID), ANY("X"), ANY("Y"), DENSITY, RADIUS, {"VX", -1e30, 1e30, false},
                              {"VY", -1e30, 1e30, false}, {"GENERATION", 1, 9 * MAX_GENERATION, true},
                              {"ANGLE", -1e60, 1e60, false}, {"SPIN", -1e40, 1e40, false}, ANY("CALM_AT")),
                      11, NULL},
    [COMMAND_BALL] = {"ball", NUMBERS(MOTION), 6, NULL},
    [COMMAND_SPHERE] = {"sphere",
                        NUMBERS(WHOLE("ID", MOST_ID), MOTION, {"RADIUS", 1e-4, 0.5, false}, POSITIVE("LOAD_X"),
                                POSITIVE("LOAD_Y"), POSITIVE("LOAD_Z")),
                        8, NULL},
    [COMMAND_CONTACT] = {"contact", NUMBERS(WHOLE("A", MAX_BODIES), WHOLE("B", MAX_BODIES), POSITIVE("LOAD")), 3, NULL},
    [COMMAND_PREDATOR] = {"predator", NUMBERS(MOTION), 6, NULL},
};

const char *command_name(CommandKind kind) {
    return specs[kind].name;
}

static bool find_kind(const char *name, CommandKind *kind, Error *error) {
    CommandKind nearest = 0;
    for (*kind = 0; *kind < COMMAND_KINDS; (*kind)++)
        if (strcasecmp(name, specs[*kind].name) == 0)
            return true;
    for (CommandKind other = 0; other < COMMAND_KINDS; other++)
        if (text_distance(name, specs[other].name) < text_distance(name, specs[nearest].name))
            nearest = other;
    if (!*name)
        return error_set(error, "expected a command, such as click, spawn, set or mode");
    return error_set(error, "unknown command '%.40s'; the nearest is %s", name, specs[nearest].name);
}

static bool explain_usage(const CommandSpec *spec, int found, Error *error) {
    char usage[200] = "";
    for (int i = 0; i < spec->most; i++)
        text_append(usage, sizeof usage, " %s%s%s", i == spec->least ? "[" : "", spec->numbers[i].name,
                    i + 1 == spec->most && i >= spec->least ? "]" : "");
    return error_set(error, "%s has %d number%s here; expected %s%s", spec->name, found, found == 1 ? "" : "s",
                     spec->name, usage);
}

static bool parse_numbers(const CommandSpec *spec, char *rest, Command *command, Error *error) {
    rest[strcspn(rest, "#")] = '\0';
    char *slashes = strstr(rest, "//");
    if (slashes)
        *slashes = '\0';
    int found = 0;
    for (char *word; *(word = text_take_word(&rest)) && *word != ';'; found++) {
        size_t last = strlen(word) - 1;
        if (last > 0 && (word[last] == ',' || word[last] == ';'))
            word[last] = '\0';
        if (found < spec->most && !number_parse(word, &spec->numbers[found], &command->numbers[found], error))
            return false;
    }
    command->count = found;
    return (found >= spec->least && found <= spec->most) || explain_usage(spec, found, error);
}

static bool parse_text(const CommandSpec *spec, char *rest, Command *command, Error *error) {
    if (command->kind == COMMAND_SET) {
        char *value = rest + strcspn(rest, " =");
        ini_cut_comment(value + strspn(value, " ="));
        command->text = text_trim(rest);
        Settings trial = {0};
        return *rest ? settings_assign(&trial, command->text, error) >= 0
                     : error_set(error, "expected set %s", spec->text);
    }
    command->text = text_unquote(ini_cut_comment(rest));
    uint64_t seed;
    if (!*command->text && command->kind != COMMAND_CAPTION)
        return error_set(error, "expected %s %s", spec->name, spec->text);
    return command->kind != COMMAND_SEED || number_parse_seed(command->text, &seed, error);
}

bool command_parse(char *line, Command *command, Error *error) {
    *command = (Command){0};
    size_t name_length = strcspn(line, " #");
    if (line[name_length] == '#')
        line[name_length] = '\0';
    if (!find_kind(text_take_word(&line), &command->kind, error))
        return false;
    const CommandSpec *spec = &specs[command->kind];
    return spec->text ? parse_text(spec, line, command, error) : parse_numbers(spec, line, command, error);
}

bool command_check(const Command *command, Error *error) {
    const CommandSpec *spec = &specs[command->kind];
    if (command->count < spec->least || command->count > spec->most)
        return explain_usage(spec, command->count, error);
    for (int i = 0; i < command->count; i++)
        if (!number_check(command->numbers[i], &spec->numbers[i], error))
            return false;
    return true;
}

void command_write(FILE *file, const Command *command) {
    fputs(specs[command->kind].name, file);
    for (int i = 0; i < command->count; i++) {
        char number[NUMBER_BYTES + 1] = " ";
        number_write_exact(number + 1, command->numbers[i]);
        fputs(number, file);
    }
    if (command->kind == COMMAND_VIEW || command->kind == COMMAND_CAPTION) {
        char quote = strchr(command->text, '"') ? '\'' : '"';
        fprintf(file, " %c%s%c", quote, command->text, quote);
    } else if (command->text) {
        fprintf(file, " %s", command->text);
    }
    fputc('\n', file);
}
