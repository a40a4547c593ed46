/* The plots of energy and momentum, and the histogram of speeds. */
#pragma once

#include "screens/controls.h"

enum { PLOT_TICKS = 10 * TICKS_PER_SECOND, KEPT_TICKS = PLOT_TICKS + HISTORY_TICKS, HISTOGRAM_BINS = 24 };

typedef struct {
    int mode;
    uint32_t run; /* 0 for no sample */
    long age;
    double seconds;
    Measures measures;
} Sample;

/* Zeroed to begin with. */
typedef struct {
    Sample samples[KEPT_TICKS];  /* by the world's age, modulo their number, so that going back trims the plots */
    double bins[HISTOGRAM_BINS]; /* the part of the bodies in each, averaged over the last second or so */
    long binned_ticks;
} Plots;

/* Call for every frame, in order. */
void plots_follow(Plots *plots, const Shown *shown);
/* The switches, and the charts that are on. They share `height` between them. */
void plots_page(const Builder *builder, Rect *room, int height, const Plots *plots);
/* The charts that are on as cards in a corner, for a picture that has no panels. */
void plots_cards(const Ui *ui, const Shown *shown, Rect area, const Plots *plots);
