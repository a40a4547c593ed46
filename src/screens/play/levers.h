/* The player's hold on a table: its flippers named left and right, and its plunger. A key, a button of the mouse or a
 * finger can hold each, and several at once. The game and the workbench both have one of these. */
#pragma once

#include "screens/screen.h"

typedef struct {
    enum { HOLDER_KEY, HOLDER_BUTTON, HOLDER_FINGER } holder;
    int64_t id;      /* the key's place, the button, or the finger's own */
    unsigned levers; /* a bit for each; 0 for a grip that is not in use */
} LeverGrip;

/* Zeroed to begin with. */
typedef struct {
    LeverGrip grips[8];
    unsigned tapped, raised;       /* bits: taken hold of since the last step, and asked to be up */
    long raised_at[LEVER_PLUNGER]; /* the run's ticks, for each flipper */
    double pull;                   /* of the plunger, from 0 to 1 */
    bool has_used_right_button;
    uint64_t run; /* these two as the world last had them */
    long rewinds;
} Levers;

static inline unsigned lever_bit(Lever lever) {
    return 1U << lever;
}
#define BOTH_FLIPPERS (1U << LEVER_LEFT | 1U << LEVER_RIGHT)

/* A bit for each that the frame's world has. */
unsigned levers_of(const Frame *frame);
/* Lets go of all, without sending a ball. */
void levers_drop(Levers *levers);

/* In a pass, these use up an event that works one of the levers in `usable`. Call the first in every pass, so that it
 * sees each key and finger come up. `find` gives the actions of the keys. */
void levers_take_keys(Levers *levers, const Builder *builder, ActionFinder *find, unsigned usable);
/* Makes all of `area` that is not a control work them. Call it after the controls. */
void levers_take_area(Levers *levers, const Builder *builder, Rect area, unsigned usable);
/* A button for each of the frame's and, if it has a plunger, one that starts a game. They go beside the arena, unless a
 * card may be lying there and so it `is_covered`. With no room beside it, they take a row off `*stage`. */
void levers_build_buttons(Levers *levers, const Builder *builder, Rect *stage, bool is_covered);

/* Sends the commands that have come due, and tells whether one was a plunge. */
bool levers_step(Levers *levers, const Builder *builder, double seconds);
