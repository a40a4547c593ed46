#include "game/goal_lines.h"

#include "formats/number.h"

#include <string.h>
#include <strings.h>

enum { MOST_GOALS = 3 * MAX_LEVEL_FACES, MOST_ZONE_GOALS = 100 };

static const struct {
    const char *name, *usage;
} specs[TASK_KINDS] = {[TASK_WAKE] = {"wake", "[ID ...]"},
                       [TASK_EXACT] = {"generation", "GENERATION ID ..."},
                       [TASK_MATCH] = {"match", "ID ID"},
                       [TASK_ZONE] = {"zone", "NAME ID ..., where an ID may be shot"},
                       [TASK_SLEEP] = {"asleep", "ID ..."}};

static bool explain_usage(Task task, Error *error) {
    return error_set(error, "expected goal %s %s", specs[task].name, specs[task].usage);
}

static bool parse_face(const char *word, Task task, uint32_t *face, Error *error) {
    double id = THE_SHOT;
    if (!(task == TASK_ZONE && strcasecmp(word, "shot") == 0) &&
        !number_parse(word, &(NumberRange){"ID", 0, 4e9, true}, &id, error))
        return false;
    *face = (uint32_t)id;
    return true;
}

/* What comes before the list of faces. */
static bool parse_subject(GoalLine *goal, char **rest, Error *error) {
    if (goal->task == TASK_WAKE || goal->task == TASK_SLEEP)
        return true;
    const char *word = text_take_value(rest);
    double generation = 0;
    if (!*word)
        return explain_usage(goal->task, error);
    if (goal->task == TASK_MATCH)
        return parse_face(word, goal->task, &goal->twin, error);
    text_format(goal->zone, sizeof goal->zone, "%s", word);
    if (goal->task == TASK_EXACT &&
        !number_parse(word, &(NumberRange){"GENERATION", 2, MAX_GENERATION, true}, &generation, error))
        return false;
    goal->generation = (int64_t)generation;
    return true;
}

bool goal_lines_add(GoalLines *lines, char *rest, long line, Error *error) {
    const char *name = text_take_value(&rest);
    GoalLine goal = {line, .face = NO_BODY};
    while (goal.task < TASK_KINDS && strcasecmp(name, specs[goal.task].name) != 0)
        goal.task++;
    if (goal.task == TASK_KINDS)
        return error_set(error, "unknown goal '%.40s'; expected wake, generation, asleep, match or zone", name);
    if (!parse_subject(&goal, &rest, error))
        return false;
    int faces = 0;
    for (const char *word; *(word = text_take_value(&rest)) && lines->count <= MOST_GOALS; faces++) {
        if (!parse_face(word, goal.task, &goal.face, error))
            return false;
        array_push(lines, goal);
    }
    if (faces == 0 && goal.task == TASK_WAKE)
        array_push(lines, goal);
    else if (faces == 0 || (goal.task == TASK_MATCH && faces > 1))
        return explain_usage(goal.task, error);
    return lines->count <= MOST_GOALS || error_set(error, "that is over the limit of %d goals", MOST_GOALS);
}

static Goal *find_goal(Level *level, uint32_t face, Error *error) {
    long index = level_goal_of(level, face);
    if (index < 0)
        error_set(error, "there is no face %u; ids count from 0, in the order that the faces are made", face);
    return index < 0 ? NULL : &level->goals.items[index];
}

static bool apply_wish(Goal *goal, const GoalLine *line, Error *error) {
    Goal wished = *goal;
    goal_set_wish(&wished,
                  line->task == TASK_WAKE    ? WISH_WAKE
                  : line->task == TASK_EXACT ? WISH_EXACT
                                             : WISH_SLEEP,
                  line->generation);
    if (line->task == TASK_EXACT && line->generation <= goal->start)
        return error_set(error, "face %u begins at generation %lld; expected a higher one", goal->face,
                         (long long)goal->start);
    if (goal_wish(goal) != WISH_NOTHING && (goal->least != wished.least || goal->most != wished.most))
        return error_set(error, "face %u already has a goal that this one contradicts", goal->face);
    *goal = wished;
    return true;
}

static bool apply_match(Level *level, Goal *goal, const GoalLine *line, Error *error) {
    Goal *twin = find_goal(level, line->twin, error);
    if (!twin)
        return false;
    if (twin == goal || goal->twin != NO_BODY || twin->twin != NO_BODY)
        return error_set(error, "a face can have only one twin, and not itself");
    goal->twin = twin->face;
    twin->twin = goal->face;
    return true;
}

static bool apply_zone(const Level *level, Goal *goal, const GoalLine *line, Error *error) {
    const Fixture *fixtures = level->world.fixtures.items;
    if (goal->zone != NO_ZONE)
        return error_set(error, "that face already has a zone");
    for (size_t i = 0; i < level->world.fixtures.count && goal->zone == NO_ZONE; i++)
        if (fixtures[i].kind == FIXTURE_ZONE && strcmp(fixtures[i].region.name, line->zone) == 0)
            goal->zone = i;
    return goal->zone != NO_ZONE || error_set(error, "there is no zone named '%s'", line->zone);
}

static bool apply_line(Level *level, const GoalLine *line, Error *error) {
    Goal *goal = find_goal(level, line->face, error);
    return goal && (line->task == TASK_MATCH  ? apply_match(level, goal, line, error)
                    : line->task == TASK_ZONE ? apply_zone(level, goal, line, error)
                                              : apply_wish(goal, line, error));
}

bool goal_lines_apply(const GoalLines *lines, Level *level, long *line, Error *error) {
    bool wakes_the_rest = false;
    for (size_t i = 0, zones = 0; i < lines->count; i++) {
        const GoalLine *goal = &lines->items[i];
        zones += goal->task == TASK_ZONE;
        wakes_the_rest |= goal->face == NO_BODY;
        if (zones > MOST_ZONE_GOALS)
            error_set(error, "that is over the limit of %d faces with a zone", MOST_ZONE_GOALS);
        else if (goal->face == NO_BODY || apply_line(level, goal, error))
            continue;
        *line = goal->line;
        return false;
    }
    if (wakes_the_rest)
        level_wake_the_rest(level);
    return true;
}

void goal_lines_write(Bytes *text, const Level *level) {
    for (const Goal *goal = level->goals.items; goal < level->goals.items + level->goals.count; goal++) {
        char face[NUMBER_BYTES];
        text_format(face, sizeof face, goal->face == THE_SHOT ? "shot" : "%u", goal->face);
        Wish wish = goal_wish(goal);
        if (wish == WISH_EXACT)
            bytes_format(text, "goal generation %lld %s\n", (long long)goal->least, face);
        else if (wish != WISH_NOTHING)
            bytes_format(text, "goal %s %s\n", specs[wish == WISH_WAKE ? TASK_WAKE : TASK_SLEEP].name, face);
        if (goal->twin != NO_BODY && goal->twin > goal->face)
            bytes_format(text, "goal match %s %u\n", face, goal->twin);
        if (goal->zone != NO_ZONE)
            bytes_format(text, "goal zone %s %s\n", level->world.fixtures.items[goal->zone].region.name, face);
    }
}
