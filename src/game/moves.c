#include "game/moves.h"

#include "formats/number.h"
#include "formats/scanner.h"

#include <string.h>
#include <strings.h>

enum { MOST_NUMBERS = 4 };

/* clang-format off */
#define PLACE(name) {name, -1, 1, false}
static const struct {
    const char *name, *usage;
    int count;
    NumberRange ranges[MOST_NUMBERS];
} specs[] = {
    [MOVE_SHOOT] = {"shoot", "shoot DEGREES", 1, {{"DEGREES", -3600, 3600, false}}},
    [MOVE_WALL] = {"wall", "wall X1 Y1 X2 Y2", 4, {PLACE("X1"), PLACE("Y1"), PLACE("X2"), PLACE("Y2")}},
    [MOVE_PEG] = {"peg", "peg X Y", 2, {PLACE("X"), PLACE("Y")}},
};
/* clang-format on */

int moves_count_of(const Moves *moves, MoveKind kind) {
    int count = 0;
    for (int i = 0; i < moves->count; i++)
        count += moves->items[i].kind == kind;
    return count;
}

static bool parse_move(char *rest, Move *move, Error *error) {
    const char *name = text_take_word(&rest);
    MoveKind kind = 0;
    while (kind < COUNT_OF(specs) && strcasecmp(name, specs[kind].name) != 0)
        kind++;
    if (kind == COUNT_OF(specs))
        return error_set(error, "unknown move '%.40s'; expected shoot, wall or peg", name);
    double numbers[MOST_NUMBERS] = {0};
    int found = 0;
    for (; *rest && found < specs[kind].count; found++)
        if (!number_parse(text_take_word(&rest), &specs[kind].ranges[found], &numbers[found], error))
            return false;
    if (found < specs[kind].count || *rest)
        return error_set(error, "expected %s, and a ; before the next move", specs[kind].usage);
    *move = kind == MOVE_SHOOT ? move_shot(numbers[0])
                               : (Move){kind, .from = {numbers[0], numbers[1]}, .to = {numbers[2], numbers[3]}};
    return true;
}

bool moves_parse(const char *text, Moves *moves, Error *error) {
    char *copy = memory_copy_text(text), *rest = NULL;
    bool good = true;
    moves->count = 0;
    for (char *part = strtok_r(copy, ";\r\n", &rest); part && good; part = strtok_r(NULL, ";\r\n", &rest)) {
        part = text_trim(part);
        if (*part && moves->count == MAX_MOVES)
            good = error_set(error, "that is over the limit of %d moves", MAX_MOVES);
        else if (*part)
            good = parse_move(part, &moves->items[moves->count++], error);
    }
    free(copy);
    return good;
}

void moves_write(Bytes *text, const Moves *moves) {
    for (const Move *move = moves->items; move < moves->items + moves->count; move++) {
        const double numbers[MOST_NUMBERS] = {move->kind == MOVE_SHOOT ? move->degrees : move->from.x, move->from.y,
                                              move->to.x, move->to.y};
        bytes_format(text, "%s%s", move > moves->items ? "; " : "", specs[move->kind].name);
        for (int i = 0; i < specs[move->kind].count; i++)
            number_add_word(text, numbers[i]);
    }
}
