/* The page's events, turned into ours. */
#pragma once

#include "base/array.h"
#include "platform/event.h"
#include "platform/files.h"

/* Fills in what a key means. `key` and `code` are those of a KeyboardEvent. */
void keyboard_translate(const char *key, const char *code, InputEvent *event);

/* ---- Touches, in our terms: one finger is a pointer, and two are a pinch ---- */

typedef ARRAY(InputEvent) InputEvents;

/* Zeroed to begin with. */
typedef struct {
    struct {
        double id;
        Vec2 at;
    } down[2];
    int count;
    bool has_pinched; /* so the finger that is left does nothing */
} Fingers;

typedef struct {
    InputEvents events;
    Names texts;  /* that those point to */
    double ratio; /* of the picture's pixels to the page's points */
    Fingers fingers;
} Input;

/* From now on the events gather in `input`, which must not move. */
void input_listen(Input *input);
void input_clear(Input *input);
