#include "game/level.h"

#include "modes/faces/faces_commands.h"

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
    level_free(to);
    *to = *from;
    to->world = (Faces){0};
    faces_copy(&to->world, &from->world);
    to->goals = (Goals){0};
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
    for (const Goal *goal = level->goals.items; goal < level->goals.items + level->goals.count; goal++)
        if (goal->least > goal->start || goal->twin != NO_BODY || goal->zone != NO_ZONE)
            return true;
    return false;
}

BounceStatus level_pad_fits(const Level *level, Pad pad) {
    return faces_preview(&level->world, pad.at, pad.radius);
}

double level_opening_aim(const Level *level) {
    Vec2 at = level->pad.at;
    if (fabs(at.x) > fabs(at.y))
        return at.x > 0 ? 180 : 0;
    return at.y > 0 ? 270 : 90;
}

int level_stars(const Level *level, int moves) {
    return int_clamp(3 - (moves - level->par), 1, 3);
}
