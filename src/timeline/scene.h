/* Opening a scene or a level as new documents: all of it or nothing, and with no harm to those that there are. */
#pragma once

#include "pinball/table.h"
#include "timeline/timeline.h"

/* Applies the lines of either. Those that a scene has no say in are skipped, with a warning. */
bool scene_open(Timeline *timeline, const Script *scene, Error *error);
/* The same for a few commands of our own making, whose errors need no place. */
bool scene_open_commands(Timeline *timeline, const Command *commands, size_t count, Error *error);
/* Opens a level in a timeline of its own, for what needs only the level. After a failure there is nothing to free. */
bool level_read(Scanner *scanner, Level *level, Error *error);
/* The same from text in memory, which messages call `name`. */
bool level_parse(const Bytes *text, const char *name, Level *level, Error *error);

/* Checks the names in a script or scene, which its format knows nothing of. */
bool script_check_names(const Script *script, Error *error);
/* Reads a scene of faces into a zeroed table. After a failure there is nothing to free. */
bool table_read(Scanner *scanner, PinballTable *table, Error *error);
