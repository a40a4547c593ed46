/* The overlays for teaching: arrows, the centre of mass, plots, the histogram, and a body's numbers. */
#pragma once

#include "app/measures.h"
#include "app/ui.h"

enum { PLOT_TICKS = 10 * TICKS_PER_SECOND, HISTOGRAM_BINS = 24 };

typedef struct {
    Measures samples[PLOT_TICKS]; /* a ring */
    long sample_count;
    double bins[HISTOGRAM_BINS]; /* the part of the bodies in each, averaged over the last second or so */
    long binned_ticks;
    bool hovering;
    uint32_t hovered;
    double hovered_since; /* by the app's `now` */
} Lab;

void lab_clear(Lab *lab);
void lab_after_tick(App *app);
void lab_draw_marks(const App *app, const Stage *stage);
void lab_draw_charts(const App *app, const Ui *ui);
void lab_draw_numbers(App *app, const Stage *stage, const Ui *ui);
