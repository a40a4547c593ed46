/* How far the faces are from what a level asks of them. */
#pragma once

#include "game/level.h"

/* How the face of a goal is doing. */
typedef struct {
    int64_t generation;
    Vec2 position; /* where it was last seen */
    bool is_home;  /* in its zone, and so out of the world */
    bool is_gone;  /* from the world, for that or any other reason */
} Standing;

/* The kinds of thing that can be asked, in the order that they are listed. */
typedef enum { TASK_WAKE, TASK_EXACT, TASK_MATCH, TASK_ZONE, TASK_SLEEP, TASK_KINDS } Task;

typedef struct {
    int asked[TASK_KINDS], met[TASK_KINDS]; /* counts of faces or, for a match, of pairs */
    int64_t to_do;                          /* hits still wanted, and other goals unmet */
    const char *spoilt;                     /* why it can no longer be won; or NULL */
    bool can_spoil;                         /* a hit could still undo what has been done */
} GoalTally;

/* In all of these, `standings` has one for each of the level's goals. */
GoalTally goals_tally(const Level *level, const Standing *standings);
/* Says why the goals are not met. Returns false. */
bool goals_explain(const Level *level, const Standing *standings, Error *reason);
/* The generation that the face of a goal is working toward; its own, if it needs no more hits. */
int64_t goal_wanted(const Level *level, const Standing *standings, size_t index);
