/* The toy, with its workbench and its workers. A frame paints one tick while the next is computed, and lasts until
 * both are done. */
#include "bench/trial.h"
#include "support/toy.h"

static Toy *toy;
static Window *window;

void screen_open(const char *const *words) {
    Error error;
    threads_be_patient();
    threads_gather();
    toy = toy_open_threaded(words);
    window = window_open(preferences_window(&toy->model->settings->preferences, false), true, &error);
    if (!window)
        toy_fail(error.text);
}

void screen_frame(void) {
    long ticks = toy_shown_frame(toy)->ticks;
    window_step(window, windowed_program(&toy->windowed), TICK_SECONDS * (1 + 1e-9));
    toy_wait(toy);
    worker_wait(toy->workbench->arena.backdrop.worker, INFINITY); /* which paints a huge world */
    if (ticks > 0 && toy_shown_frame(toy)->ticks != ticks + 1)
        toy_fail("a frame did not have one tick");
}

size_t screen_bodies(void) {
    return toy_count(toy);
}

void screen_close(void) {
    toy_close(toy);
    window_close(window);
}
