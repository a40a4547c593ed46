#include "game/goals.h"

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

bool goals_explain(const Level *level, const Standing *standings, Error *reason) {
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
