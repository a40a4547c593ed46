/* What the hotkeys do. */
#pragma once

#include "app/app_fwd.h"
#include "formats/keys.h"

static inline bool deed_lasts(const Action *action) {
    return action->deed >= DEED_REWIND;
}
/* Whether holding its key does it again. */
static inline bool deed_repeats(const Action *action) {
    return action->deed == DEED_STEP || action->deed == DEED_RADIUS;
}

/* The index of the action that a key has in the present mode, or -1. If two have it, the one that was rebound wins. */
int deed_for_key(const App *app, Key key);
void deed_do(App *app, size_t index);
/* For one that lasts: does `seconds` worth of it. */
void deed_hold(App *app, size_t index, double seconds);
