/* What opening a scene may cost. A few lines can ask for minutes of work, and a link may come from anyone.
 * Work is counted, never timed. Each mode has its own share, as a saved scene may hold them all. */
#pragma once

#include "timeline/timeline.h"

/* Before any line is carried out: whether the scene makes no more than MAX_BODIES_MADE in any mode. */
bool scene_check_bodies_made(const Timeline *timeline, const Script *scene, Error *error);

/* What its other lines cost depends on the world that they meet. Zeroed to begin with. */
typedef struct {
    double looks[MAX_MODES];
} SceneBudget;

/* As timeline_apply, but it also fails once the scene has gone through its world too often. */
bool scene_budget_apply(SceneBudget *budget, Timeline *timeline, const Command *command, Error *error);
