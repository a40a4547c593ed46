/* A seeded random hand. It prefers the actions and controls that it has not tried, so that it soon reaches them all. */
#pragma once

#include "support/toy.h"

enum { MOST_BODIES = 400 };

typedef struct {
    Random random;
    InputEvent held;
    bool has_done[MAX_MODES][MAX_ACTIONS];
    ARRAY(WidgetId) pressed;
} Hand;

int hand_below(Hand *hand, size_t limit);
/* Does one thing to the toy, or to the files p.txt, s.ini and t.in. */
void hand_act(Hand *hand, Toy *toy);
/* A random hand would soon have quit, or be sitting paused before a million bodies. */
void hand_keep_it_going(Hand *hand, Toy *toy);
/* Prints each action that has never been done, and returns how many there are. */
int hand_list_undone(const Hand *hand);
