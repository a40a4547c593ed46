#include "level/draft_mode.h"

#include "formats/script.h"
#include "level/level_mode.h"
#include "level/level_text.h"
#include "modes/faces/faces_commands.h"

#include <string.h>

#define PLAIN_BYTES (sizeof(Level) - offsetof(Level, title))

enum { SWEEPS_TO_SORT = 16, COPIES_PER_LOOK = 16 }; /* what making the goals again costs, and copying them */

void draft_begin(Level *draft, const Faces *world, const FacesRules *rules) {
    *draft = (Level){.rules = *rules,
                     .pad = {{INFINITY, 0}, .radius = 0.1, .speed = 1.5, .density = 1},
                     .seconds = 3,
                     .shots = 2,
                     .walls = {.length = 0.5},
                     .pegs = {.radius = 0.06}};
    faces_copy(&draft->world, world);
    level_clear_goals(draft);
}

const char *draft_lack(const Level *draft) {
    if (!level_has_a_pad(draft))
        return "It needs a pad to shoot from";
    if (level_pad_fits(draft, draft->pad) != BOUNCE_OK)
        return "The pad does not fit there";
    return level_has_a_task(draft) ? NULL : "Give a face something to do";
}

/* ---- Keeping the goals true to the world ---- */

/* The goals, with the id of each one's zone in place of its index, which an edit may change. */
static Goals goals_by_zone_id(const Level *draft) {
    Goals goals = {0};
    array_copy(&goals, &draft->goals);
    FOR_EACH (Goal, goal, &goals)
        goal->zone = goal->zone == NO_ZONE ? NO_ZONE : draft->world.fixtures.items[goal->zone].id;
    return goals;
}

/* Gives the faces that are left what they had. An exact goal stays the same number of hits. */
static void restore_goals(Level *draft, const Goals *old) {
    level_clear_goals(draft);
    faces_count_sweeps(&draft->world, SWEEPS_TO_SORT);
    FOR_EACH (const Goal, was, old) {
        long index = level_goal_of(draft, was->face);
        if (index < 0)
            continue;
        Goal *goal = &draft->goals.items[index];
        const Fixture *zone = was->zone == NO_ZONE ? NULL : faces_find_fixture(&draft->world, (uint32_t)was->zone);
        goal_set_wish(goal, goal_wish(was), goal->start + (was->least - was->start));
        goal->twin = was->twin != NO_BODY && level_goal_of(draft, was->twin) >= 0 ? was->twin : NO_BODY;
        goal->zone = zone ? (size_t)(zone - draft->world.fixtures.items) : NO_ZONE;
    }
}

static bool any_goal_names(const Goals *goals, size_t zone_id) {
    FOR_EACH (const Goal, goal, goals)
        if (goal->zone == zone_id)
            return true;
    return false;
}

static void erase_abandoned_homes(Level *draft, const Goals *old) {
    Goals now = goals_by_zone_id(draft);
    FOR_EACH (const Goal, was, old) {
        const Fixture *zone = was->zone == NO_ZONE ? NULL : faces_find_fixture(&draft->world, (uint32_t)was->zone);
        if (zone && strncmp(zone->region.name, HOME_NAME, strlen(HOME_NAME)) == 0 && !any_goal_names(&now, was->zone))
            faces_erase_fixture(&draft->world, zone->id);
    }
    restore_goals(draft, &now);
    array_free(&now);
}

/* ---- Commands ---- */

static void void_proof(Level *draft) {
    draft->solution.count = draft->par = 0;
}

static bool edit_faces(Change *change, const Command *command) {
    Level *draft = change->world;
    FacesRules calm = draft->rules; /* where no time passes, anger would never fade */
    calm.physics.anger = false;
    Change inner = {&draft->world, &calm, .error = change->error};
    Goals old = goals_by_zone_id(draft);
    bool good = level_admits(&draft->world, command, change->error) &&
                mode_command(&faces_mode, command->kind)->apply(&inner, command);
    if (good && (command->kind == COMMAND_CLEAR || command->kind == COMMAND_RESTART))
        old.count = 0; /* the ids begin again */
    if (good) {
        restore_goals(draft, &old);
        erase_abandoned_homes(draft, &old);
    }
    change->outcome = inner.outcome;
    array_free(&old);
    return good;
}

static void drop_goal(Level *draft, const GoalLine *line) {
    long index = level_goal_of(draft, line->face);
    Goal *goal = index < 0 ? NULL : &draft->goals.items[index];
    if (goal && line->task == TASK_MATCH && goal->twin != NO_BODY) {
        draft->goals.items[level_goal_of(draft, goal->twin)].twin = NO_BODY;
        goal->twin = NO_BODY;
    } else if (goal && line->task == TASK_ZONE) {
        goal->zone = NO_ZONE;
    } else if (goal && line->task != TASK_MATCH) {
        goal_set_wish(goal, WISH_NOTHING, 0);
    }
}

/* A goal takes the place of one that it contradicts. */
static bool edit_goals(Change *change, const Command *command) {
    Level *draft = change->world;
    GoalLines lines = {0};
    long unused;
    bool good = goal_lines_add(&lines, command->text, 0, change->error);
    bool has_homes = good && lines.items[0].task == TASK_ZONE;
    Goals old = has_homes ? goals_by_zone_id(draft) : (Goals){0}, before = {0};
    array_copy(&before, &draft->goals);
    faces_count_sweeps(&draft->world, good && (has_homes || lines.items[0].face == NO_BODY));
    draft->world.edit_looks += before.count / COPIES_PER_LOOK;
    for (size_t i = 0; good && i < lines.count; i++) {
        drop_goal(draft, &lines.items[i]);
        if (lines.items[i].task == TASK_MATCH)
            drop_goal(draft, &(GoalLine){.task = TASK_MATCH, .face = lines.items[i].twin});
    }
    good = good && (command->kind == COMMAND_NO_GOAL || goal_lines_apply(&lines, draft, &unused, change->error));
    if (!good)
        array_copy(&draft->goals, &before);
    else if (has_homes)
        erase_abandoned_homes(draft, &old);
    array_free(&lines);
    array_free(&old);
    array_free(&before);
    return good;
}

static bool edit_terms(Change *change, const Command *command) {
    return level_take_term(change->world, command, change->error);
}

/* All that decides how it plays. */
static Bytes text_of(const Level *draft) {
    Bytes text = {0};
    faces_describe(&draft->world, command_text_sink(&text));
    level_describe_terms(draft, command_text_sink(&text));
    return text;
}

/* A command may go through and change nothing, and then the proof stands. */
static bool edit(Change *change, const Command *command) {
    Level *draft = change->world;
    bool is_proven = draft->solution.count > 0,
         is_goal = command->kind == COMMAND_GOAL || command->kind == COMMAND_NO_GOAL;
    Bytes before = is_proven ? text_of(draft) : (Bytes){0};
    bool good = (is_goal ? edit_goals : level_builder_takes(command->kind) ? edit_terms : edit_faces)(change, command);
    Bytes after = is_proven ? text_of(draft) : (Bytes){0};
    if (is_proven && (before.count != after.count || memcmp(before.items, after.items, after.count) != 0))
        void_proof(draft);
    draft->world.edit_looks += 2 * after.count;
    array_free(&before);
    array_free(&after);
    return good;
}

static bool take_solution(Change *change, const Command *command) {
    Moves moves;
    if (!moves_parse(command->text, &moves, change->error))
        return false;
    ((Level *)change->world)->solution = moves;
    return true;
}

/* The moves are played here, so those that won an earlier form of the level prove nothing. The fewest are its par. */
static bool take_win(Change *change, const Command *command) {
    Level *draft = change->world;
    Moves moves;
    Attempt attempt = {0};
    Error unused;
    if (!moves_parse(command->text, &moves, change->error))
        return false;
    attempt_begin(&attempt, draft);
    if (!draft_lack(draft) && attempt_play_all(&attempt, &moves, &unused) &&
        (draft->solution.count == 0 || attempt.moves.count < draft->par)) {
        draft->solution = attempt.moves;
        draft->par = attempt.moves.count;
    }
    attempt_free(&attempt);
    return true;
}

/* clang-format off */
static const ModeCommand commands[] = {
    {COMMAND_SPAWN, .apply = edit}, {COMMAND_POP, .apply = edit}, {COMMAND_REMOVE, .apply = edit},
    {COMMAND_EDIT, .apply = edit}, {COMMAND_FILL, .apply = edit}, {COMMAND_CROWD, .apply = edit},
    {COMMAND_CLEAR, .apply = edit}, {COMMAND_RESTART, .apply = edit}, {COMMAND_WALL, .apply = edit},
    {COMMAND_PEG, .apply = edit}, {COMMAND_ZONE, .apply = edit}, {COMMAND_DRAIN, .apply = edit},
    {COMMAND_SOURCE, .apply = edit}, {COMMAND_ERASE, .apply = edit}, {COMMAND_SHIFT, .apply = edit},
    {COMMAND_PISTON, .apply = edit}, {COMMAND_HEAT, .apply = edit}, {COMMAND_EMPTY, .apply = edit},
    {COMMAND_ARENA, .apply = edit}, {COMMAND_TUNE, .apply = edit}, {COMMAND_ARC, .apply = edit},
    {COMMAND_SPINNER, .apply = edit}, {COMMAND_FLIPPER, .apply = edit}, {COMMAND_PLUNGER, .apply = edit},
    {COMMAND_HANG, .apply = edit}, {COMMAND_STRING, .apply = edit}, {COMMAND_CHAIN, .apply = edit},
    {COMMAND_CUT, .apply = edit}, {COMMAND_SLIDE, .apply = edit}, {COMMAND_PULL, .apply = edit},
    {COMMAND_STUCK, .apply = edit}, {COMMAND_BURST, .apply = edit}, {COMMAND_BLAST, .apply = edit},
    {COMMAND_SNIP, .apply = edit}, {COMMAND_GAS, .apply = edit}, {COMMAND_PISTON_LOAD, .apply = edit},
    {COMMAND_HOIST, .apply = edit},
    {COMMAND_PAD, .apply = edit}, {COMMAND_ROUND, .apply = edit}, {COMMAND_SHOTS, .apply = edit},
    {COMMAND_WALLS, .apply = edit}, {COMMAND_PEGS, .apply = edit}, {COMMAND_GOAL, .apply = edit},
    {COMMAND_NO_GOAL, .apply = edit},
    {COMMAND_CHAPTER, .apply = edit_terms}, {COMMAND_PAR, .apply = edit_terms},
    {COMMAND_SOLUTION, .apply = take_solution}, {COMMAND_WON, .apply = take_win},
};
/* clang-format on */

/* ---- The rest of the mode ---- */

static void follow_rules(void *world, const void *rules) {
    Level *draft = world;
    draft->rules = *(const FacesRules *)rules;
    void_proof(draft);
}

/* The crowd that a world starts with means nothing to a level, which is played from its faces as they are. */
static bool never_restarts(const void *rules) {
    (void)rules;
    return false;
}

static bool tick(void *world, const void *rules, Error *error) {
    (void)world, (void)rules, (void)error;
    return true;
}

static bool is_idle(const void *world) {
    (void)world;
    return true;
}

static uint64_t edit_work(const void *world) {
    return ((const Level *)world)->world.edit_looks;
}

static void stop(void *world) {
    level_free(world);
}

static void copy(void *to, const void *from) {
    level_copy(to, from);
}

static void snapshot(const void *world, Bytes *bytes) {
    const Level *draft = world;
    bytes_append(bytes, (const char *)draft + offsetof(Level, title), PLAIN_BYTES);
    bytes_append_array(bytes, &draft->goals);
    faces_snapshot(&draft->world, bytes);
}

static void restore(void *world, const char *bytes) {
    Level *draft = world;
    bytes_take(&bytes, (char *)draft + offsetof(Level, title), PLAIN_BYTES);
    bytes_take_array(&bytes, &draft->goals);
    faces_restore(&draft->world, bytes);
}

static void describe(const void *world, CommandSink sink) {
    const Level *draft = world;
    faces_describe(&draft->world, sink);
    command_send(sink, (Command){.kind = COMMAND_DRAFT});
    if (draft->chapter[0])
        command_send(sink, command_with_text(COMMAND_CHAPTER, draft->chapter));
    level_describe_terms(draft, sink);
}

void draft_write(Bytes *text, const Level *level) {
    CommandSink sink = command_text_sink(text);
    script_write_header(text, SCRIPT_SCENE, false);
    command_send(sink, command_with_text(COMMAND_MODE, faces_mode.name));
    FOR_EACH_ROW (const Setting, row, &faces_mode.rules) {
        char assignment[ASSIGNMENT_BYTES];
        if (!row->restarts)
            command_send(sink, command_with_text(COMMAND_SET, setting_assignment(row, &level->rules, assignment)));
    }
    command_send(sink, (Command){.kind = COMMAND_CLEAR});
    command_send(sink, command_with_text(COMMAND_TITLE, level->title));
    command_send(sink, command_with_text(COMMAND_CAPTION, level->caption));
    describe(level, sink);
    command_send(sink, (Command){.kind = COMMAND_END});
}

static const ModeWorld world_table = {
    .size = sizeof(Level),
    .commands = TABLE(commands),
    .stop = stop,
    .tick = tick,
    .copy = copy,
    .snapshot = snapshot,
    .restore = restore,
    .describe = describe,
    .restarts = never_restarts,
    .edit_work = edit_work,
    .follow_rules = follow_rules,
    .is_idle = is_idle,
    .stands_still = true,
};

const Mode draft_mode = {
    .name = "faces",
    .title = "Level",
    .noun = "face",
    .nouns = "faces",
    .when_empty = "",
    .framing = {{1, 1, 0}, 0, 0},
    .world = &world_table,
    .instruments = &faces_instruments,
    .picture = &faces_picture, /* the editor has a picture of its own */
    .tools = &faces_tools,
};
