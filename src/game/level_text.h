/* Level files: "bounce level 1", the commands of a scene of faces, and the level's own. docs/game.md has the format. */
#pragma once

#include "game/level.h"

enum { LEVEL_FORMAT = 1, MAX_LEVEL_BYTES = 8 << 20 };

/* After a failure there is nothing to free. */
bool level_read(Scanner *scanner, Level *level, Error *error);
/* The same from text in memory, which messages call `name`. */
bool level_parse(const Bytes *text, const char *name, Level *level, Error *error);
/* Adds text that reads back to a level that plays to the same bits. */
void level_write(Bytes *text, const Level *level);
