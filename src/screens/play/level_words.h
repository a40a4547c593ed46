/* A level in words, for someone who cannot see it. Each thing is placed as a shot is aimed: by degrees from the pad. */
#pragma once

#include "draw/draw_list.h"
#include "game/game.h"

void level_say(const Game *game, DrawList *list);
/* Its caption at first, and after a shot how much is left to do. */
void level_say_progress(const Game *game, char *text, size_t size);
/* Appends where the dotted path of the aim ends, once that is known. */
void level_say_flight(const Game *game, char *text, size_t size);
