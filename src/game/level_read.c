#include "game/level_text.h"

#include "base/version.h"
#include "formats/command_text.h"
#include "formats/ini_file.h"
#include "game/goal_lines.h"
#include "game/level_scene.h"

#include <string.h>
#include <strings.h>

enum { MOST_NUMBERS = 5 };

typedef enum { PAD, ROUND, SHOTS, PAR, WALLS, PEGS, TITLE, CHAPTER, SOLUTION, GOAL, OWN_COMMANDS } OwnCommand;

/* clang-format off */
static const struct {
    const char *name, *usage;
    int least, most;
    NumberRange ranges[MOST_NUMBERS];
} specs[OWN_COMMANDS] = {
    [PAD] = {"pad", "X Y RADIUS SPEED [DENSITY]", 4, 5, {{"X", -1, 1, false}, {"Y", -1, 1, false},
        {"RADIUS", 0.005, 0.5, false}, {"SPEED", 0.01, 100, false}, {"DENSITY", MIN_DENSITY, MAX_DENSITY, false}}},
    [ROUND] = {"round", "SECONDS", 1, 1, {{"SECONDS", 0.5, MAX_ROUND_SECONDS, false}}},
    [SHOTS] = {"shots", "COUNT", 1, 1, {{"COUNT", 1, MAX_SHOTS, true}}},
    [PAR] = {"par", "MOVES", 1, 1, {{"MOVES", 1, MAX_SHOTS + 2 * MAX_PIECES, true}}},
    [WALLS] = {"walls", "COUNT LENGTH", 2, 2, {{"COUNT", 0, MAX_PIECES, true}, {"LENGTH", 0.05, 3, false}}},
    [PEGS] = {"pegs", "COUNT RADIUS [KICK]", 2, 3, {{"COUNT", 0, MAX_PIECES, true}, {"RADIUS", 0.005, 0.5, false},
        {"KICK", 0, 100, false}}},
    [TITLE] = {.name = "title"},
    [CHAPTER] = {.name = "chapter"},
    [SOLUTION] = {.name = "solution"},
    [GOAL] = {.name = "goal"},
};
/* clang-format on */

typedef struct {
    Level *level;
    LevelScene scene;
    GoalLines goals;
    long lines[OWN_COMMANDS]; /* where each was given; 0 for nowhere */
} Reader;

static bool read_header(char *line, Error *error) {
    line[strcspn(line, "#")] = '\0';
    double format = 0;
    if (strcasecmp(text_take_word(&line), "bounce") != 0 || strcasecmp(text_take_word(&line), "level") != 0)
        return error_set(error, "is not a level; expected 'bounce level %d' as its first line", LEVEL_FORMAT);
    if (!number_parse(text_take_word(&line), &(NumberRange){"the format version", 1, 1e9, true}, &format, error))
        return false;
    return format <= LEVEL_FORMAT ||
           error_set(error, "this level has format version %.0f, from a newer bounce; bounce %s reads up to version %d",
                     format, BOUNCE_VERSION, LEVEL_FORMAT);
}

static void store_numbers(Level *level, OwnCommand which, const double *numbers, int count) {
    if (which == PAD) {
        level->pad = (Pad){{numbers[0], numbers[1]}, numbers[2], numbers[3], count > 4 ? numbers[4] : 1};
    } else if (which == ROUND) {
        level->seconds = numbers[0];
    } else if (which == WALLS) {
        level->walls.count = (int)numbers[0];
        level->walls.length = numbers[1];
    } else if (which == PEGS) {
        level->pegs.count = (int)numbers[0];
        level->pegs.radius = numbers[1];
        level->pegs.kick = numbers[2];
    } else {
        *(which == SHOTS ? &level->shots : &level->par) = (int)numbers[0];
    }
}

static bool read_numbers(Level *level, OwnCommand which, char *rest, Error *error) {
    double numbers[MOST_NUMBERS] = {0};
    int found = 0;
    const char *word;
    for (; *(word = text_take_value(&rest)) && found < specs[which].most; found++)
        if (!number_parse(word, &specs[which].ranges[found], &numbers[found], error))
            return false;
    if (found < specs[which].least || *word)
        return error_set(error, "expected %s %s", specs[which].name, specs[which].usage);
    store_numbers(level, which, numbers, found);
    return true;
}

static bool read_own(Reader *reader, OwnCommand which, char *rest, long line, Error *error) {
    Level *level = reader->level;
    if (which != GOAL && reader->lines[which])
        return error_set(error, "%s was already given on line %ld", specs[which].name, reader->lines[which]);
    reader->lines[which] = line;
    if (which == TITLE || which == CHAPTER) {
        text_format(which == TITLE ? level->title : level->chapter, LEVEL_NAME_BYTES, "%s",
                    text_unquote(ini_cut_comment(rest)));
        return true;
    }
    text_cut_comment(rest);
    if (which == SOLUTION)
        return moves_parse(rest, &level->solution, error);
    return which == GOAL ? goal_lines_add(&reader->goals, rest, line, error) : read_numbers(level, which, rest, error);
}

/* Whether a word is more likely a slip for one of the level's own commands than for one of a scene's. */
static bool is_slip(const char *word, Error *error) {
    OwnCommand nearest = 0;
    for (OwnCommand which = 0; which < OWN_COMMANDS; which++)
        nearest = text_distance(word, specs[which].name) < text_distance(word, specs[nearest].name) ? which : nearest;
    for (CommandKind kind = 0; kind < COMMAND_KINDS; kind++)
        if (text_distance(word, command_name(kind)) < text_distance(word, specs[nearest].name))
            return false;
    return !error_set(error, "unknown command '%.40s'; the nearest is %s", word, specs[nearest].name);
}

static bool read_line(Reader *reader, char *text, long line, Error *error) {
    char word[48];
    size_t length = strcspn(text, " #");
    text_format(word, sizeof word, "%.*s", (int)lesser((double)length, sizeof word), text);
    for (OwnCommand which = 0; which < OWN_COMMANDS; which++)
        if (strcasecmp(word, specs[which].name) == 0)
            return read_own(reader, which, text_trim(text + length), line, error);
    Command command;
    if (is_slip(word, error) || !command_parse(text, &command, error))
        return false;
    bool good = level_scene_apply(&reader->scene, &command, error);
    command_free(&command);
    return good;
}

/* What can be checked only once the world is whole. A failure sets `*line`. */
static bool finish(Reader *reader, long *line, Error *error) {
    Level *level = reader->level;
    if (!level_scene_finish(&reader->scene, error) || !goal_lines_apply(&reader->goals, level, line, error))
        return false;
    if (!reader->lines[PAD])
        return error_set(error, "the level ends without a pad; expected pad %s", specs[PAD].usage);
    if (!level_has_a_task(level))
        return error_set(error, "the level ends with nothing to do; expected a line such as 'goal wake'");
    BounceStatus fit = level_pad_fits(level, level->pad);
    *line = reader->lines[PAD];
    if (fit != BOUNCE_OK)
        return error_set(error, "the pad overlaps %s", level_scene_obstacle(fit));
    if (!reader->lines[PAR])
        level->par = level->solution.count > 0 ? level->solution.count : level->shots;
    return true;
}

bool level_read(Scanner *scanner, Level *level, Error *error) {
    level_init(level);
    Reader reader = {level, .scene = {.level = level}};
    Error cause;
    bool has_header = false;
    scanner->size_limit = MAX_LEVEL_BYTES;
    for (char *text; (text = scanner_line(scanner, error));) {
        if (!*text || *text == '#' || *text == ';' || strncmp(text, "//", 2) == 0)
            continue;
        if (!(has_header ? read_line(&reader, text, scanner->line, &cause) : read_header(text, &cause)))
            scanner_fail(scanner, error, "%s", cause.text);
        else if (scanner_expect_utf8(scanner, level->title, error))
            scanner_expect_utf8(scanner, level->chapter, error);
        has_header = true;
    }
    long line = scanner->line > 0 ? scanner->line : 1;
    bool good = !scanner->failed;
    if (good && !(has_header ? finish(&reader, &line, &cause) : read_header((char[]){""}, &cause)))
        good = error_at(error, scanner->name, line, "%s", cause.text);
    array_free(&reader.goals);
    if (!good)
        level_free(level);
    return good;
}

bool level_parse(const Bytes *text, const char *name, Level *level, Error *error) {
    FILE *file = text->count > 0 ? fmemopen(text->items, text->count, "r") : NULL;
    if (!file)
        return error_at(error, name, 1, "is empty; expected a level");
    Scanner scanner;
    scanner_adopt(&scanner, file, name);
    bool good = level_read(&scanner, level, error);
    scanner_close(&scanner);
    return good;
}
