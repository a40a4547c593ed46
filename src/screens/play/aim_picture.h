/* What helps a player to aim: the path to the first contact, the ghost of the last shot, and the hint. */
#pragma once

#include "game/game.h"
#include "screens/play/actor.h"

void aim_draw_trace(const Trace *trace, const Game *game, const DrawContext *context);
void aim_draw_hint(const Game *game, const DrawContext *context);
/* It is brighter while the player is aiming than before. */
void aim_draw_flight(const Game *game, bool is_held, const DrawContext *context);
/* A pointer that drags from the pad, over and over, for someone who has never played. */
void aim_draw_lesson(const Game *game, const DrawContext *context);
