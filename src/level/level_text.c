#include "level/level_text.h"

#include "formats/command.h"
#include "formats/number.h"
#include "formats/script.h"
#include "modes/faces/faces_commands.h"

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

static bool add_words(GoalLines *lines, char *rest, long line, Error *error) {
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

bool goal_lines_add(GoalLines *lines, const char *text, long line, Error *error) {
    char *words = memory_copy_text(text);
    bool good = add_words(lines, words, line, error);
    free(words);
    return good;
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

static void describe_goals(const Level *level, CommandSink sink) {
    FOR_EACH (const Goal, goal, &level->goals) {
        char face[NUMBER_BYTES], text[2 * NUMBER_BYTES + MAX_NAME_BYTES];
        Command command = {COMMAND_GOAL, .text = text};
        text_format(face, sizeof face, goal->face == THE_SHOT ? "shot" : "%u", goal->face);
        Wish wish = goal_wish(goal);
        if (wish == WISH_EXACT)
            text_format(text, sizeof text, "generation %lld %s", (long long)goal->least, face);
        else
            text_format(text, sizeof text, "%s %s", specs[wish == WISH_WAKE ? TASK_WAKE : TASK_SLEEP].name, face);
        if (wish != WISH_NOTHING)
            sink.take(sink.context, &command);
        if (goal->twin != NO_BODY && goal->twin > goal->face) {
            text_format(text, sizeof text, "match %s %u", face, goal->twin);
            sink.take(sink.context, &command);
        }
        if (goal->zone != NO_ZONE) {
            text_format(text, sizeof text, "zone %s %s", level->world.fixtures.items[goal->zone].region.name, face);
            sink.take(sink.context, &command);
        }
    }
}

void level_builder_begin(LevelBuilder *builder) {
    *builder = (LevelBuilder){0};
    level_init(&builder->level);
}

void level_builder_free(LevelBuilder *builder) {
    level_free(&builder->level);
    array_free(&builder->goals);
}

bool level_builder_takes(CommandKind kind) {
    return kind == COMMAND_TITLE || kind == COMMAND_CAPTION || (kind >= COMMAND_PAD && kind <= COMMAND_GOAL);
}

bool level_take_term(Level *level, const Command *command, Error *error) {
    const double *numbers = command->numbers;
    switch (command->kind) {
    case COMMAND_PAD:
        level->pad = (Pad){{numbers[0], numbers[1]}, numbers[2], numbers[3], numbers[4]};
        break;
    case COMMAND_ROUND:
        level->seconds = numbers[0];
        break;
    case COMMAND_WALLS:
        level->walls.count = (int)numbers[0];
        level->walls.length = numbers[1];
        break;
    case COMMAND_PEGS:
        level->pegs.count = (int)numbers[0];
        level->pegs.radius = numbers[1];
        level->pegs.kick = numbers[2];
        break;
    case COMMAND_SHOTS:
    case COMMAND_PAR:
        *(command->kind == COMMAND_SHOTS ? &level->shots : &level->par) = (int)numbers[0];
        break;
    case COMMAND_SOLUTION:
        return moves_parse(command->text, &level->solution, error);
    case COMMAND_CAPTION:
        text_format(level->caption, sizeof level->caption, "%s", command->text);
        break;
    default:
        text_format(command->kind == COMMAND_TITLE ? level->title : level->chapter, LEVEL_NAME_BYTES, "%s",
                    command->text);
    }
    return true;
}

bool level_builder_add(LevelBuilder *builder, const Command *command, long line, Error *error) {
    CommandKind kind = command->kind;
    if (kind != COMMAND_GOAL && kind != COMMAND_CAPTION && builder->lines[kind])
        return error_set(error, "%s was already given on line %ld", command_name(kind), builder->lines[kind]);
    builder->lines[kind] = line;
    return kind == COMMAND_GOAL ? goal_lines_add(&builder->goals, command->text, line, error)
                                : level_take_term(&builder->level, command, error);
}

bool level_check_count(size_t faces, Error *error) {
    return faces <= MAX_LEVEL_FACES ||
           error_set(error, "that would pass the limit of %d faces in a level", MAX_LEVEL_FACES);
}

const char *level_obstacle(BounceStatus status) {
    return status == BOUNCE_OUTSIDE ? "the boundary" : status == BOUNCE_BLOCKED ? "a fixture" : "a face";
}

bool level_builder_finish(LevelBuilder *builder, const Faces *world, const FacesRules *rules, long *line,
                          Error *error) {
    Level *level = &builder->level;
    if (!level_check_count(world->faces.count, error))
        return false;
    if (world->is_open)
        return error_set(error, "a level needs closed sides");
    faces_copy(&level->world, world);
    level->rules = *rules;
    level->rules.physics.halt = BOUNCE_HALT_NEVER; /* a round is counted in whole ticks */
    level_clear_goals(level);
    for (size_t i = 1; i < level->goals.count; i++)
        if (level->goals.items[i].face == level->goals.items[i - 1].face)
            return error_set(error, "two faces have the id %u", level->goals.items[i].face);
    if (!goal_lines_apply(&builder->goals, level, line, error))
        return false;
    if (!builder->lines[COMMAND_PAD])
        return error_set(error, "the level ends without a pad; expected pad X Y RADIUS SPEED [DENSITY]");
    if (!level_has_a_task(level))
        return error_set(error, "the level ends with nothing to do; expected a line such as 'goal wake'");
    BounceStatus fit = level_pad_fits(level, level->pad);
    if (fit != BOUNCE_OK) {
        *line = builder->lines[COMMAND_PAD];
        return error_set(error, "the pad overlaps %s", level_obstacle(fit));
    }
    if (!builder->lines[COMMAND_PAR])
        level->par = level->solution.count > 0 ? level->solution.count : level->shots;
    return true;
}

/* Only the rules that differ from the usual ones, and not the crowd that the world once began with. */
static void write_rules(CommandSink sink, const FacesRules *rules) {
    FOR_EACH_ROW (const Setting, row, &faces_mode.rules) {
        char text[ASSIGNMENT_BYTES];
        if (!row->restarts && strcmp(setting_format(row, rules, text), row->initial) != 0)
            command_send(sink, command_with_text(COMMAND_SET, setting_assignment(row, rules, text)));
    }
}

void level_describe_terms(const Level *level, CommandSink sink) {
    const Pad *pad = &level->pad;
    describe_goals(level, sink);
    if (level->walls.count > 0)
        command_send(sink, (Command){COMMAND_WALLS, .numbers = {level->walls.count, level->walls.length}});
    if (level->pegs.count > 0)
        command_send(sink,
                     (Command){COMMAND_PEGS, .numbers = {level->pegs.count, level->pegs.radius, level->pegs.kick}});
    command_send(sink, (Command){COMMAND_ROUND, .numbers = {level->seconds}});
    command_send(sink, (Command){COMMAND_SHOTS, .numbers = {level->shots}});
    if (level->par > 0)
        command_send(sink, (Command){COMMAND_PAR, .numbers = {level->par}});
    /* The pad comes after those, so that a file that has lost its tail is refused, and not played with fewer goals. */
    if (level_has_a_pad(level))
        command_send(sink,
                     (Command){COMMAND_PAD, .numbers = {pad->at.x, pad->at.y, pad->radius, pad->speed, pad->density}});
    if (level->solution.count > 0)
        command_send(sink, moves_command(COMMAND_SOLUTION, &level->solution));
}

void level_write(Bytes *text, const Level *level) {
    CommandSink sink = command_text_sink(text);
    const CommandKind kinds[] = {COMMAND_MODE, COMMAND_TITLE, COMMAND_CHAPTER, COMMAND_CAPTION};
    const char *const words[] = {faces_mode.name, level->title, level->chapter, level->caption};
    script_write_header(text, SCRIPT_LEVEL, false);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (*words[i])
            command_send(sink, command_with_text(kinds[i], words[i]));
    write_rules(sink, &level->rules);
    faces_describe(&level->world, sink);
    level_describe_terms(level, sink);
}
