#include "level/level.h"

#include "formats/number.h"
#include "formats/scanner.h"
#include "modes/faces/faces_commands.h"

#include <string.h>
#include <strings.h>

enum { MOST_NUMBERS = 4 };

/* clang-format off */
#define PLACE(name) {name, -MAX_ARENA / 2, MAX_ARENA / 2, false}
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
    FOR_EACH (const Move, move, moves) {
        const double numbers[MOST_NUMBERS] = {move->kind == MOVE_SHOOT ? move->degrees : move->from.x, move->from.y,
                                              move->to.x, move->to.y};
        bytes_format(text, "%s%s", move > moves->items ? "; " : "", specs[move->kind].name);
        for (int i = 0; i < specs[move->kind].count; i++)
            number_add_word(text, numbers[i]);
    }
}

bool moves_are_equal(const Moves *a, const Moves *b) {
    bool same = a->count == b->count;
    for (int i = 0; i < a->count && same; i++)
        same = a->items[i].degrees == b->items[i].degrees && moves_place_alike(a->items[i], b->items[i]);
    return same;
}

Command moves_command(CommandKind kind, const Moves *moves) {
    Bytes text = {0};
    moves_write(&text, moves);
    array_push(&text, '\0');
    return (Command){kind, .text = text.items};
}

Command move_command(Move move) {
    return move.kind == MOVE_SHOOT ? (Command){COMMAND_SHOOT, .numbers = {move.degrees}}
                                   : moves_command(COMMAND_PLACE, &(Moves){{move}, 1});
}

void goal_set_wish(Goal *goal, Wish wish, int64_t generation) {
    goal->least = wish == WISH_EXACT ? generation : goal->start + (wish == WISH_WAKE);
    goal->most = wish == WISH_EXACT || wish == WISH_SLEEP ? goal->least : ANY_GENERATION;
}

void level_init(Level *level) {
    *level = (Level){.seconds = 3, .shots = 1};
    level->world.core.random = random_stream(1, STREAM_FACES);
    setting_table_reset(faces_mode.rules, &level->rules);
}

void level_free(Level *level) {
    faces_free(&level->world);
    array_free(&level->goals);
    *level = (Level){0};
}

void level_copy(Level *to, const Level *from) {
    Faces world = to->world;
    Goals goals = to->goals;
    *to = *from;
    to->world = world;
    to->goals = goals;
    faces_copy(&to->world, &from->world);
    array_copy(&to->goals, &from->goals);
}

static int by_face(const void *a, const void *b) {
    uint32_t first = ((const Goal *)a)->face, second = ((const Goal *)b)->face;
    return (first > second) - (first < second);
}

static Goal empty_goal(uint32_t face, int64_t generation) {
    return (Goal){face, NO_BODY, generation, generation, ANY_GENERATION, NO_ZONE};
}

void level_clear_goals(Level *level) {
    const FaceArray *faces = &level->world.faces;
    level->goals.count = 0;
    for (size_t i = 0; i < faces->count; i++)
        array_push(&level->goals, empty_goal(faces->items[i].id, faces->items[i].generation));
    array_push(&level->goals, empty_goal(THE_SHOT, 1));
    qsort(level->goals.items, level->goals.count, sizeof(Goal), by_face);
}

long level_goal_of(const Level *level, uint32_t face) {
    const Goal *goal = bsearch(&(Goal){.face = face}, level->goals.items, level->goals.count, sizeof(Goal), by_face);
    return goal ? (long)(goal - level->goals.items) : -1;
}

void level_wake_the_rest(Level *level) {
    for (Goal *goal = level->goals.items; goal->face != THE_SHOT; goal++)
        if (goal_wish(goal) == WISH_NOTHING && goal->twin == NO_BODY && goal->zone == NO_ZONE)
            goal_set_wish(goal, WISH_WAKE, 0);
}

bool level_has_a_task(const Level *level) {
    FOR_EACH (const Goal, goal, &level->goals)
        if (goal->least > goal->start || goal->twin != NO_BODY || goal->zone != NO_ZONE)
            return true;
    return false;
}

BounceStatus level_pad_fits(const Level *level, Pad pad) {
    return faces_preview(&level->world, pad.at, pad.radius);
}

double level_opening_aim(const Level *level) {
    Vec2 at = level->pad.at;
    Vec2 half = faces_half(&level->world);
    if (fabs(at.x) / half.x > fabs(at.y) / half.y)
        return at.x > 0 ? 180 : 0;
    return at.y > 0 ? 270 : 90;
}

int level_stars(const Level *level, int moves) {
    return int_clamp(3 - (moves - level->par), 1, 3);
}
