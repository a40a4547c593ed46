/* Touches, in our terms: one finger is a pointer, and two are a pinch. */
#pragma once

#include "base/array.h"
#include "platform/event.h"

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

/* `kind` is the pointer's going down, moving, coming up or being cancelled. */
void fingers_take(Fingers *fingers, InputKind kind, double id, Vec2 at, InputEvents *events);
