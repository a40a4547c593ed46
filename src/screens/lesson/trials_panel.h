/* A pupil's table of trials, and the plot of two of its columns. */
#pragma once

#include "lesson/trials.h"
#include "screens/screen.h"

/* Zeroed to begin with. */
typedef struct {
    Scroll scroll;
    size_t rows; /* that it last showed, so that a new one is scrolled to */
    struct {
        uint64_t run;
        long age;
    } recorded; /* the last moment that was */
} TrialsPanel;

void record_button(TrialsPanel *panel, const Builder *builder, Rect rect, const TrialTable *table,
                   const Apparatus *apparatus);
/* Tells whether it has just been asked to show the plot. */
bool plot_button(const Builder *builder, Rect rect, const TrialTable *table);

/* The table in a rectangle of its own, where its rows scroll; or all of it, cut from the top of `*room`. */
void trials_within(TrialsPanel *panel, const Builder *builder, Rect rect, const TrialTable *table,
                   const Apparatus *apparatus);
void trials_rows(const Builder *builder, Rect *room, const TrialTable *table, const Apparatus *apparatus);
/* The step's plot and the choice of its columns, cut from the top of `*room`. It tries to keep within `height`. */
void plot_rows(const Builder *builder, Rect *room, const TrialTable *table, int height);
