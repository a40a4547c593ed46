#include "game/level_text.h"

#include "formats/command_text.h"
#include "game/goal_lines.h"
#include "modes/faces/faces_commands.h"

#include <string.h>

static void write_command(void *text, const Command *command) {
    command_write(text, command);
}

static void write_name(Bytes *text, const char *command, const char *name) {
    if (!*name)
        return;
    bytes_format(text, "%s", command);
    text_add_quoted(text, name);
    array_push(text, '\n');
}

static void write_numbers(Bytes *text, const char *command, const double *numbers, size_t count) {
    bytes_format(text, "%s", command);
    for (size_t i = 0; i < count; i++)
        number_add_word(text, numbers[i]);
    array_push(text, '\n');
}

#define WRITE_NUMBERS(text, command, ...)                                                                              \
    write_numbers(text, command, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

/* Only the rules that differ from the usual ones, and not the crowd that the world once began with. */
static void write_rules(CommandSink sink, const FacesRules *rules) {
    for (const Setting *row = faces_mode.rules.rows; row < faces_mode.rules.rows + faces_mode.rules.count; row++) {
        char text[ASSIGNMENT_BYTES];
        if (!row->restarts && strcmp(setting_format(row, rules, text), row->initial) != 0)
            command_send(sink, command_with_text(COMMAND_SET, setting_assignment(row, rules, text)));
    }
}

void level_write(Bytes *text, const Level *level) {
    CommandSink sink = {write_command, text};
    const Pad *pad = &level->pad;
    bytes_format(text, "bounce level %d\nmode faces\n", LEVEL_FORMAT);
    write_name(text, "title", level->title);
    write_name(text, "chapter", level->chapter);
    write_name(text, "caption", level->caption);
    write_rules(sink, &level->rules);
    faces_describe(&level->world, sink);
    goal_lines_write(text, level);
    if (level->walls.count > 0)
        WRITE_NUMBERS(text, "walls", level->walls.count, level->walls.length);
    if (level->pegs.count > 0)
        WRITE_NUMBERS(text, "pegs", level->pegs.count, level->pegs.radius, level->pegs.kick);
    WRITE_NUMBERS(text, "round", level->seconds);
    WRITE_NUMBERS(text, "shots", level->shots);
    if (level->par > 0)
        WRITE_NUMBERS(text, "par", level->par);
    /* The pad comes last, so that a file that has lost its tail is refused, and not played with fewer goals. */
    WRITE_NUMBERS(text, "pad", pad->at.x, pad->at.y, pad->radius, pad->speed, pad->density);
    if (level->solution.count > 0) {
        bytes_format(text, "solution ");
        moves_write(text, &level->solution);
        array_push(text, '\n');
    }
}
