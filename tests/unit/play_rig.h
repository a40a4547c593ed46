/* The Play tab of the toy in toy_rig.h, as a hand meets it. */
#pragma once

#include "unit/toy_rig.h"

#include "screens/play/play.h"

static inline Play *play(void) {
    return &toy->session->screens.play;
}
static inline const Attempt *attempt(void) {
    return &play()->game.attempt;
}

/* The pixel of a place in the arena of a level or of the editor. */
Vec2 spot(Vec2 place);
/* Drops a file that holds a level's header and these lines. */
void drop_level(const char *lines);

/* Lets frames pass until the world stands still or there is a verdict. */
Verdict await_round(void);
/* Lets frames pass until something holds; a minute of them is a failure. */
#define await_that(condition)                                                                                          \
    for (int frames_waited = 0; !(condition); frames_waited++)                                                         \
    play_wait_a_frame(frames_waited, #condition)
void play_wait_a_frame(int frames_waited, const char *what);

/* These make a move, with nothing but the mouse or nothing but the keyboard, and wait for its round. */
Verdict move_by_mouse(Move move);
Verdict move_by_keys(Move move);
