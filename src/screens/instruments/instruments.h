/* The page of instruments: the switches that choose them, and those that are on. */
#pragma once

#include "screens/controls.h"
#include "screens/instruments/instrument.h"

/* A bit for each that is on, and has a meaning in the mode that is shown. */
unsigned instruments_in_use(const ViewModel *model);
/* The charts share what the rest leave of `height`. */
void instruments_page(const Builder *builder, Rect *room, int height, const Lab *lab, bool *shows_switches);
/* As cards in a corner, for a picture that has no panels. */
void instruments_cards(const Lab *lab, Rect area);
