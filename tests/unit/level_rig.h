/* Levels from text, for the tests of the game. All of it lasts until the test ends. */
#pragma once

#include "harness/files.h"

#include "level/attempt.h"
#include "level/level_text.h"
#include "timeline/scene.h"

/* A face of radius 0.1 that stands still. */
#define STILL(x, y) "spawn " #x " " #y " 1 0.1 0 0\n"
/* It fires such faces from the left, at 1 m/s. */
#define LEFT_PAD "pad -0.8 0 0.1 1\n"

/* `lines` is all that follows the header. The level must be good. */
Level *level_of(const char *lines);
/* The message for one that is not. */
const char *level_fault(const char *lines);
const char *level_as_text(const Level *level);

Attempt *attempt_at(const Level *level);
/* "won STARS", or the reason for the loss. */
const char *outcome_of(const Level *level, const char *moves);
