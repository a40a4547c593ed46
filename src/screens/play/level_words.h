/* A level in words, for someone who cannot see it. Each thing is placed as a shot is aimed: by degrees from the pad. */
#pragma once

#include "draw/draw_list.h"
#include "game/game.h"

void level_say(const Game *game, DrawList *list);
/* Appends where the dotted path of the aim ends, once that is known. */
void level_say_flight(const Game *game, char *text, size_t size);
