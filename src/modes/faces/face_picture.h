/* The picture of one face, in its two looks. Both have the same geometry.
 *
 * Generation g shows g faces: the head is 1, the eyes of face k are 2k and 2k + 1, and eye n is a face if n <= g. */
#pragma once

#include "modes/stage.h"
#include "sim/world.h"

/* Radii in pixels. */
#define FACE_LEAST 0.7
#define FACE_LEAST_WITH_DOTS 2.0
#define FACE_LEAST_WITH_PUPILS 7.0

typedef struct {
    Colour colour;
    /* The rest is for the lively look. */
    bool watches;
    Vec2 watched; /* a place in the arena */
    double blink; /* from 0, open, to 1 */
    Vec2 squash;  /* as in a Squash */
} FaceMood;

/* On a light ground, a pale face that is too small for a rim needs a darker fill. */
static inline Colour face_small_colour(Colour colour, const Palette *palette) {
    return colour_is_light(palette->background) ? colour_mix(colour, palette->ink, 0.4) : colour;
}

void face_draw_classic(const Body *face, const FaceMood *mood, const Stage *stage);
void face_draw_lively(const Body *face, const FaceMood *mood, const Stage *stage);
