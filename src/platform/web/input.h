/* The page's events, turned into ours. */
#pragma once

#include "platform/files.h"
#include "platform/web/fingers.h"

typedef struct {
    InputEvents events;
    Names texts;  /* that those point to */
    double ratio; /* of the picture's pixels to the page's points */
    Fingers fingers;
} Input;

/* From now on the events gather in `input`, which must not move. */
void input_listen(Input *input);
void input_clear(Input *input);
