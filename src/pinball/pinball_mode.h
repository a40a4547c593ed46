/* A game of pinball as a document. Its world is a Pinball, and its moves are commands. Like a level, it is not in the
 * list of modes. It has no past, so nothing can be undone, and what is saved of it is its table. */
#pragma once

#include "pinball/referee.h"

extern const Mode pinball_mode;
