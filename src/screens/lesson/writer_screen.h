/* Writing a lesson: the workbench, with a page for the steps. What it shares is the lesson as a pupil gets it. */
#pragma once

#include "screens/lesson/handout.h"
#include "screens/lesson/step_page.h"

/* Zeroed but for the first to begin with. */
typedef struct {
    Workbench *workbench;
    uint32_t document; /* that it last showed */
    StepPage page;
    Handout handout;
} Writer;

extern const Screen writer_screen;
/* "Make a lesson". It gives the world that is shown its first step, and the writer's screen follows. */
extern const Screen way_into_the_writer;
/* The same for a new, empty world of faces. */
extern const Screen way_into_a_new_lesson;
