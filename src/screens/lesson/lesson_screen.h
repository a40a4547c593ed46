/* Doing a lesson: the arena and its readings, the step, and the table of trials. All that the step does not offer is
 * locked. */
#pragma once

#include "screens/lesson/handout.h"
#include "screens/lesson/trials_panel.h"
#include "screens/workbench.h"

/* Zeroed but for the first to begin with. */
typedef struct {
    Workbench *workbench; /* whose arena and instruments it uses */
    uint32_t document;    /* these two as it last showed them */
    size_t step;
    uint64_t shuffled_run; /* the last trial that was given its own luck */
    bool is_handing_in, seeks_plot;
    Scroll card_scroll, charts_scroll;
    TrialsPanel trials;
    Offer offer; /* of the work that was done on this lesson before */
    Handout handout;
} LessonScreen;

extern const Screen lesson_screen;
