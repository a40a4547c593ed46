/* Making a level out of a scene, a click at a time. Any change takes away the proof that it can be won. */
#pragma once

#include "level/level.h"

typedef enum { DRAFT_PAD, DRAFT_WAKE, DRAFT_EXACT, DRAFT_SLEEPER, DRAFT_TWINS, DRAFT_HOME, DRAFT_TOOLS } DraftTool;

/* Zeroed to begin with. */
typedef struct {
    Level level; /* it has a solution once its author has won it */
    DraftTool tool;
    long picked;   /* the goal of the first of the two clicks that twins and homes take, plus one; or 0 */
    uint64_t cast; /* of the scene; see Setup */
    bool starts_still;
    ARRAY(Vec2) velocities; /* that the faces had in the scene */
} Draft;

/* The values of a Level that have controls. */
extern const SettingTable draft_table;

/* Takes a world of faces. The pad and the title stay and, if `cast` says that the faces are the same, so do goals. */
bool draft_take_scene(Draft *draft, const Faces *world, const FacesRules *rules, uint64_t cast, Error *error);
/* Takes a copy of a whole level. */
void draft_take_level(Draft *draft, const Level *level);
void draft_free(Draft *draft);

void draft_set_still(Draft *draft, bool starts_still);
/* Uses the tool at a place. Returns why it has done nothing, or NULL. */
const char *draft_click(Draft *draft, Vec2 at);
void draft_wake_all(Draft *draft);
/* Call after changing the level by any other means. */
void draft_changed(Draft *draft);

/* What it needs before it can be played, or NULL. */
const char *draft_lack(const Draft *draft);
