/* The toy of 1.0.0, which ticks, paints and shows in turn. */
#include "bench/trial.h"
#include "support/toy.h"

static Toy *toy;

void screen_open(const char *const *words) {
    toy = toy_open(words);
}

void screen_frame(void) {
    toy_play(toy, 1);
}

size_t screen_bodies(void) {
    return timeline_count(&toy->app.timeline);
}

void screen_close(void) {
    toy_close(toy);
}

/* It had neither fixtures nor faces that lose energy. */
bool trial_fixtures(Question question) {
    (void)question;
    return false;
}
