/* The instruments: the switches that choose them, and those that are on. */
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
/* Whether the one with this setting would give away what a lesson, which may be NULL, hides. */
bool instrument_is_hidden(const ViewModel *model, const char *setting, const Lesson *lesson);
/* Both cut their rows from the top of `*room`. The charts share what the tables leave of `height`. */
void instruments_switches(const Builder *builder, Rect *room);
void instruments_draw(const InstrumentContext *context, Rect *room, int height);
/* That those in use would ever take. */
int instruments_most_height(const InstrumentContext *context);
/* As cards in a corner, for a picture that has no panels. */
void instruments_cards(const InstrumentContext *context, Rect area);
