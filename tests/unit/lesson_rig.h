/* A small lesson, and the moves of a pupil who does it. */
#pragma once

#include "unit/toy_rig.h"

#define TWO_CARTS                                                                                                      \
    "bounce scene 3\nmode faces\ntitle Two carts\nset faces.spin off\nset faces.sides open\narena 4 1.5\n"             \
    "spawn -0.5 0 1 0.17 0.5 0\nspawn 0.2 0 1 0.17 0 0\nedit 0 mass 1\nedit 1 mass 2.71\n"
enum { TWO_CARTS_LINES = 10 };

#define MYSTERY_STEPS                                                                                                  \
    "hide mass.2\n"                                                                                                    \
    "step Predict\nsay Cart #2 is heavier; how much?\nshow numbers\nshow arrows\n"                                     \
    "question prediction What will cart 1 do?\nchoice Go on\nchoice Bounce back\n"                                     \
    "step Measure\nchange start.speed.1 0.2 2 Speed\n"                                                                 \
    "column start.vx.1 u\ncolumn vx.2 v\ncolumn delta.px.1 kick\ncolumn mass.2\nread speed.2\n"                        \
    "question number What is its mass?\nexpect 2.71 0.05 kg\n"                                                         \
    "step Explain\nquestion words Why?\n"

static inline void drop_lesson(const char *text) {
    file_write("lesson.scene", text);
    toy_drop(toy, "lesson.scene");
    toy_play(toy, 2);
}

static inline const Lesson *shown_lesson(void) {
    if (!frame()->lesson)
        FAIL("there is no lesson; the window says: %s", remark());
    return frame()->lesson;
}

/* A second later, so that it is no double click. */
static inline void press(const char *label) {
    toy_frame(toy, toy->shell->pacer.paused ? 1 : 0);
    toy_press(toy, label);
}

static inline void predict(const char *choice) {
    press(choice);
    press("That is my prediction");
}

static inline void run_for(double seconds) {
    if (toy->shell->pacer.paused)
        press("Pause");
    toy_play(toy, (int)lround(seconds * TICKS_PER_SECOND));
    if (!toy->shell->pacer.paused)
        press("Pause");
}

static inline void record_at_speed(const char *speed) {
    toy_enter(toy, "Speed value", speed);
    run_for(1.5);
    press("Record this trial");
}
