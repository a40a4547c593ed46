/* `bounce play LEVEL --headless`: plays the moves, and prints what came of them. */
#pragma once

#include "app/options.h"

bool headless_play(const Options *options, Error *error);
