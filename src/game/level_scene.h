/* The part of a level that is a scene. A level comes from anyone, and is played the same by everyone: it starts from
 * the usual rules, whatever the player's own, and the work of building it is limited. */
#pragma once

#include "game/level.h"

typedef struct {
    Level *level;
    int costly; /* commands so far that look at the whole world */
} LevelScene;

/* The errors of these give the cause, and leave the place to the caller. */
bool level_scene_apply(LevelScene *scene, const Command *command, Error *error);
/* Gives each face an empty goal. */
bool level_scene_finish(LevelScene *scene, Error *error);

/* What is in the way of a disc that does not fit. */
const char *level_scene_obstacle(BounceStatus fit);
