/* The `goal` lines of a level. They name faces and zones that may come later, so they are kept until the end. */
#pragma once

#include "game/goals.h"

/* What one line asks of one face. */
typedef struct {
    long line;
    int64_t generation;
    Task task;
    uint32_t face, twin; /* the face is NO_BODY for all that have no other goal */
    char zone[MAX_NAME_BYTES + 1];
} GoalLine;

typedef ARRAY(GoalLine) GoalLines;

/* The errors of these two give the cause, and leave the place to the caller. */
/* `rest` is what follows the word "goal". */
bool goal_lines_add(GoalLines *lines, char *rest, long line, Error *error);
/* A failure sets `*line`. */
bool goal_lines_apply(const GoalLines *lines, Level *level, long *line, Error *error);

/* Adds the lines for all of a level's goals. */
void goal_lines_write(Bytes *text, const Level *level);
