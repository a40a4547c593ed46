/* The card with the values of the chosen body or fixture. It lies beside that, where it was when it was chosen. */
#pragma once

#include "screens/arena/arena.h"
#include "screens/controls.h"

/* Zeroed to begin with. */
typedef struct {
    bool is_placed;
    Choice of;
    double focal; /* these three as they were when it was placed */
    Rect stage, beside;
    Scroll scroll;
} Inspector;

/* Tells whether there is one. */
bool inspector_build(const Builder *builder, Rect room, Arena *arena, Inspector *inspector);
/* For the keyboard, and for a crowd: a button that chooses the first body. */
void inspector_button(const Builder *builder, Rect rect, Choice *choice);
