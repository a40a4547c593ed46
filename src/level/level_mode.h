/* A level as a document. Its world is the faces' with a referee, and its moves are commands. It is not in the list of
 * modes: it has no settings, tab or tools of its own, and a scene that is saved of it is one of faces. */
#pragma once

#include "level/attempt.h"

enum { ENCORE_TICKS = 40 };

typedef struct {
    Attempt attempt; /* which begins with its faces */
    Level level;
    int encore;     /* ticks that are left to play for show, after the verdict */
    bool has_moved; /* in the last tick; while the player aims, ticks pass and nothing does */
} LevelWorld;

extern const Mode level_mode;

/* A world for that mode, which begins a copy of a level. */
LevelWorld *level_world_make(const Level *level);

/* Before and after each line that builds a level's world. A level has fewer faces than a scene may, and one that does
 * not fit is a fault, or the ids of the goals would shift. */
bool level_admits(const Faces *world, const Command *command, Error *error);
bool level_check_made(const Faces *world, const Command *command, size_t faces_before, Error *error);
