#include "level/attempt.h"

#include "base/maths.h"

/* Twins that begin alike must both be hit. */
static int64_t twins_wanted(const Level *level, const Standing *standings, size_t index) {
    const Goal *goal = &level->goals.items[index];
    long other = level_goal_of(level, goal->twin);
    int64_t own = standings[index].generation, others = standings[other].generation;
    bool are_untouched = own == goal->start && others == level->goals.items[other].start;
    return (own > others ? own : others) + (own == others && are_untouched);
}

int64_t goal_wanted(const Level *level, const Standing *standings, size_t index) {
    const Goal *goal = &level->goals.items[index];
    int64_t wanted = goal->twin == NO_BODY ? standings[index].generation : twins_wanted(level, standings, index);
    return wanted > goal->least ? wanted : goal->least;
}

static void count(GoalTally *tally, Task task, bool is_met) {
    tally->asked[task]++;
    tally->met[task] += is_met;
}

static void count_goal(GoalTally *tally, const Level *level, const Standing *standings, size_t index) {
    static const Task tasks[] = {[WISH_WAKE] = TASK_WAKE, [WISH_EXACT] = TASK_EXACT, [WISH_SLEEP] = TASK_SLEEP};
    const Goal *goal = &level->goals.items[index];
    const Standing *standing = &standings[index];
    Wish wish = goal_wish(goal);
    int64_t missing = goal_wanted(level, standings, index) - standing->generation;
    bool is_astray = goal->zone != NO_ZONE && !standing->is_home;
    if (wish != WISH_NOTHING)
        count(tally, tasks[wish], standing->generation >= goal->least && standing->generation <= goal->most);
    if (goal->zone != NO_ZONE)
        count(tally, TASK_ZONE, standing->is_home);
    if (goal->twin != NO_BODY && goal->twin > goal->face)
        count(tally, TASK_MATCH,
              twins_wanted(level, standings, index) == standing->generation &&
                  standings[level_goal_of(level, goal->twin)].generation == standing->generation);
    tally->to_do += missing + is_astray;
    tally->can_spoil |= !standing->is_gone && (goal->most != ANY_GENERATION || goal->twin != NO_BODY);
    if (standing->generation > goal->most)
        tally->spoilt = wish == WISH_SLEEP ? "a sleeper was woken" : "one hit too many";
    else if (standing->is_gone && goal->face != THE_SHOT && (missing > 0 || is_astray) && !tally->spoilt)
        tally->spoilt = standing->is_home ? "a face came home short of hits" : "a face went down a drain";
}

GoalTally goals_tally(const Level *level, const Standing *standings) {
    GoalTally tally = {0};
    for (size_t i = 0; i < level->goals.count; i++)
        count_goal(&tally, level, standings, i);
    return tally;
}

/* Says why the goals are not met. Returns false. */
static bool goals_explain(const Level *level, const Standing *standings, Error *reason) {
    static const char *const words[TASK_KINDS][2] = {
        [TASK_WAKE] = {"a face was not woken", "faces were not woken"},
        [TASK_EXACT] = {"a face is short of hits", "faces are short of hits"},
        [TASK_MATCH] = {"the twins do not match", "pairs of twins do not match"},
        [TASK_ZONE] = {"a face did not get home", "faces did not get home"},
    };
    GoalTally tally = goals_tally(level, standings);
    for (Task task = 0; task < TASK_SLEEP && !tally.spoilt; task++) {
        int unmet = tally.asked[task] - tally.met[task];
        if (unmet > 0)
            return unmet == 1 ? error_set(reason, "%s", words[task][0])
                              : error_set(reason, "%d %s", unmet, words[task][1]);
    }
    return error_set(reason, "%s", tally.spoilt ? tally.spoilt : "the twins do not match");
}

#define SHORTEST_WALL 0.02

/* Each tick has its budget, and a round has this, so that no level can keep a machine busy for hours. */
#define MOST_WORK 2e7

static void give_home(Attempt *attempt, uint32_t face, const Goal *goal) {
    if (goal->zone != NO_ZONE)
        faces_add_home(&attempt->world, (FaceHome){face, attempt->level->world.fixtures.items[goal->zone].id});
}

void attempt_begin(Attempt *attempt, const Level *level) {
    attempt->level = level;
    faces_copy(&attempt->world, &level->world);
    array_resize(&attempt->standings, level->goals.count);
    for (size_t i = 0; i < level->goals.count; i++) {
        const Goal *goal = &level->goals.items[i];
        attempt->standings.items[i] = (Standing){.generation = goal->start};
        if (goal->face != THE_SHOT)
            give_home(attempt, goal->face, goal);
    }
    attempt->moves.count = attempt->ticks_left = attempt->hits = 0;
    attempt->work = 0;
    attempt->verdict = VERDICT_OPEN;
    attempt->shot = NO_BODY;
    attempt->to_do = goals_tally(level, attempt->standings.items).to_do;
}

void attempt_copy(Attempt *to, const Attempt *from) {
    to->level = from->level;
    faces_copy(&to->world, &from->world);
    array_copy(&to->standings, &from->standings);
    memory_copy((char *)to + offsetof(Attempt, moves), (const char *)from + offsetof(Attempt, moves),
                ATTEMPT_PLAIN_BYTES);
}

void attempt_free(Attempt *attempt) {
    faces_free(&attempt->world);
    array_free(&attempt->standings);
    *attempt = (Attempt){0};
}

int attempt_pieces_left(const Attempt *attempt, MoveKind kind) {
    const Level *level = attempt->level;
    return (kind == MOVE_WALL ? level->walls.count : level->pegs.count) - moves_count_of(&attempt->moves, kind);
}

Fixture attempt_piece(const Level *level, Move move) {
    return move.kind == MOVE_WALL
               ? (Fixture){.kind = FIXTURE_WALL, .wall = {move.from, move.to}}
               : (Fixture){.kind = FIXTURE_PEG, .peg = {move.from, level->pegs.radius, level->pegs.kick, 0}};
}

static Face attempt_shot(const Attempt *attempt, double degrees) {
    const Pad *pad = &attempt->level->pad;
    double radians = degrees * (PI / 180);
    return (Face){.position = pad->at,
                  .velocity = vec2_scale((Vec2){maths_cos(radians), maths_sin(radians)}, pad->speed),
                  .radius = pad->radius,
                  .id = attempt->world.core.next_id,
                  .density = pad->density,
                  .generation = 1};
}

static const char *piece_refusal(const Attempt *attempt, Move move) {
    const Level *level = attempt->level;
    Fixture piece = attempt_piece(level, move);
    double length = vec2_length(vec2_sub(move.to, move.from));
    if (attempt_pieces_left(attempt, move.kind) <= 0)
        return move.kind == MOVE_WALL ? "there is no wall left to place" : "there is no peg left to place";
    if (attempt_shots_left(attempt) < level->shots)
        return "pieces are placed before the first shot";
    if (move.kind == MOVE_WALL && (length > level->walls.length + 1e-9 || length < SHORTEST_WALL))
        return length < SHORTEST_WALL ? "that wall is too short" : "that wall is too long";
    Box2 arena = box_grown(box_centred(faces_half(&level->world)), FACES_TOUCHING);
    if (!box_has(arena, move.from) || (move.kind == MOVE_WALL && !box_has(arena, move.to)))
        return "that is outside the arena";
    if (fixture_distance(&piece, level->pad.at) < level->pad.radius)
        return "that would cover the pad";
    BounceStatus fit = faces_preview_fixture(&attempt->world, piece);
    return fit == BOUNCE_OK ? NULL : fit == BOUNCE_OVERLAPS ? "that would cut a face" : "there is no room for that";
}

const char *attempt_refusal(const Attempt *attempt, Move move) {
    if (attempt->verdict != VERDICT_OPEN || attempt->ticks_left > 0)
        return "it is not the time for a move";
    return move.kind == MOVE_SHOOT ? NULL : piece_refusal(attempt, move);
}

void attempt_move(Attempt *attempt, Move move) {
    attempt->moves.items[attempt->moves.count++] = move;
    if (move.kind != MOVE_SHOOT) {
        faces_add_fixture(&attempt->world, attempt_piece(attempt->level, move));
        return;
    }
    /* It is fired even if a face has stopped on the pad, and then bounces off that at once. */
    Face shot = attempt_shot(attempt, move.degrees);
    faces_add(&attempt->world, shot);
    size_t goal = (size_t)level_goal_of(attempt->level, THE_SHOT);
    if (!attempt->standings.items[goal].is_home)
        give_home(attempt, shot.id, &attempt->level->goals.items[goal]);
    attempt->shot = shot.id;
    attempt->hits = 0;
    attempt->work = 0;
    attempt->ticks_left = (int)lround(attempt->level->seconds * TICKS_PER_SECOND);
}

static void follow_face(Attempt *attempt, const Face *face, bool is_home, bool is_gone) {
    long index = level_goal_of(attempt->level, face->id == attempt->shot ? THE_SHOT : face->id);
    if (index >= 0 && !attempt->standings.items[index].is_home)
        attempt->standings.items[index] = (Standing){face->generation, face->position, is_home, is_gone};
}

static void follow_faces(Attempt *attempt) {
    const Faces *world = &attempt->world;
    for (size_t i = 0; i < world->faces.count; i++)
        follow_face(attempt, &world->faces.items[i], false, false);
    for (size_t i = 0; i < world->exits.count; i++) {
        const FaceExit *exit = &world->exits.items[i];
        follow_face(attempt, &exit->face, faces_find_fixture(world, exit->fixture)->kind == FIXTURE_ZONE, true);
    }
}

/* One for each face. The caller frees it. */
static bool *which_are_on_strings(const Faces *world) {
    bool *is_on_string = memory_zeroed((world->faces.count + 1) * sizeof(bool));
    FOR_EACH (const Tie, tie, &world->ties)
        for (int end = 0; end < 2 && !tie_is_bond(tie) && tie->ends[end] != NO_BODY; end++)
            is_on_string[tie->ends[end]] = true;
    return is_on_string;
}

static void stand_still(Attempt *attempt) {
    Faces *world = &attempt->world;
    const Face *shot = faces_find(world, attempt->shot);
    if (shot)
        faces_remove(world, shot);
    bool *is_on_string = which_are_on_strings(world);
    for (size_t i = 0; i < world->faces.count; i++) {
        Face *face = &world->faces.items[i];
        long index = level_goal_of(attempt->level, face->id);
        if (index >= 0 && face->generation > attempt->level->goals.items[index].start && !is_on_string[i])
            face->velocity = (Vec2){0, 0};
        face->moved_x = face->moved_y = 0;
    }
    free(is_on_string);
}

static bool is_overworked(const Attempt *attempt) {
    return attempt->work > MOST_WORK || attempt->world.faces.count > 2 * (size_t)MAX_LEVEL_FACES;
}

static void judge(Attempt *attempt) {
    GoalTally tally = goals_tally(attempt->level, attempt->standings.items);
    bool is_over = attempt->ticks_left == 0;
    attempt->to_do = tally.to_do;
    if (!tally.spoilt && tally.to_do == 0 && (is_over || !tally.can_spoil))
        attempt->verdict = VERDICT_WON;
    else if (tally.spoilt || is_overworked(attempt) || (is_over && attempt_shots_left(attempt) == 0))
        attempt->verdict = VERDICT_LOST;
    else if (is_over)
        stand_still(attempt);
}

void attempt_tick(Attempt *attempt) {
    bounce_step(faces_under(&attempt->world, &attempt->level->rules));
    if (attempt->verdict != VERDICT_OPEN)
        return;
    const Contacts *contacts = &attempt->world.contacts;
    for (size_t i = 0; i < contacts->count; i++)
        attempt->hits += contacts->items[i].kind == CONTACT_BODIES;
    attempt->work += faces_work_of_tick(&attempt->world);
    attempt->ticks_left--;
    follow_faces(attempt);
    judge(attempt);
    if (attempt->verdict != VERDICT_OPEN)
        attempt->world.homes.count = 0; /* the standings are final, so no face may vanish into one */
}

Verdict attempt_play(Attempt *attempt, Move move) {
    attempt_move(attempt, move);
    while (attempt_is_running(attempt))
        attempt_tick(attempt);
    return attempt->verdict;
}

bool attempt_play_all(Attempt *attempt, const Moves *moves, Error *reason) {
    for (int i = 0; i < moves->count && attempt->verdict == VERDICT_OPEN; i++) {
        const char *refusal = attempt_refusal(attempt, moves->items[i]);
        if (refusal)
            return error_set(reason, "move %d is not allowed: %s", i + 1, refusal);
        attempt_play(attempt, moves->items[i]);
    }
    return attempt->verdict == VERDICT_WON || attempt_explain(attempt, reason);
}

bool attempt_explain(const Attempt *attempt, Error *reason) {
    return is_overworked(attempt) ? error_set(reason, "the faces are too crowded to go on")
                                  : goals_explain(attempt->level, attempt->standings.items, reason);
}
