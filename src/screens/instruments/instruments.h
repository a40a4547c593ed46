/* The page of instruments: the switches that choose them, and those that are on. */
#pragma once

#include "screens/controls.h"
#include "screens/instruments/readings.h"

/* What the instruments' drawing functions share. */
typedef struct {
    const Ui *ui;
    const ViewModel *model;
    const Readings *readings;
    const Choice *choice;
} InstrumentContext;

/* A bit for each that is on, and has a meaning in the mode that is shown. */
unsigned instruments_in_use(const ViewModel *model);
/* The charts share what the rest leave of `height`. */
void instruments_page(const Builder *builder, Rect *room, int height, const InstrumentContext *context,
                      bool *shows_switches);
/* As cards in a corner, for a picture that has no panels. */
void instruments_cards(const InstrumentContext *context, Rect area);
