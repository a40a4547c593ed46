/* Stacks of moments, for undo and redo. */
#pragma once

#include "timeline/moment.h"

enum { UNDO_STEPS = 200, UNDO_BYTES = 64 << 20 };

typedef ARRAY(Moment) MomentStack;

/* Takes over the moment. The oldest give way to keep the stack within both limits. */
void moments_push(MomentStack *stack, Moment moment);
void moments_clear(MomentStack *stack);
