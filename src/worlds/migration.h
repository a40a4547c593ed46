/* Moves into My worlds what 1.2.0 kept elsewhere. Nothing is removed until all of it has been written. */
#pragma once

#include "platform/paths.h"

/* Each window left one scene with the worlds of all its modes, in the state folder. A page also kept the scenes and
 * levels that were saved in it. After a failure, the next start tries again. */
bool migration_run(const Paths *paths, Error *error);
