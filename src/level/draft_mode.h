/* A level that is being made, as a document. Its world is a Level that stands still, and takes both the faces' commands
 * and a level's own. Any change takes away its solution, which is the proof that it can be won. */
#pragma once

#include "level/level.h"

/* Like level_mode, it is not in the list of modes. Its title and caption are the document's. */
extern const Mode draft_mode;

#define HOME_NAME "home" /* a zone whose name begins so goes when the last goal that named it does */

/* Into a zeroed level: a copy of a world of faces, with no pad and no goal yet. */
void draft_begin(Level *draft, const Faces *world, const FacesRules *rules);
/* Adds a scene that opens as a draft of this level. */
void draft_write(Bytes *text, const Level *level);
/* What it needs before it can be played, or NULL. */
const char *draft_lack(const Level *draft);
