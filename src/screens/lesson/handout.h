/* A blank copy of the lesson that is shown: as a link or a file for pupils, or opened to be tried or edited. It is made
 * of the world at its start, so it waits until the world is back there. */
#pragma once

#include "screens/screen.h"

/* Zeroed, none is wanted. */
typedef struct {
    uint32_t document;
    LessonRole role;
    const Action *action; /* that shares it; NULL to open it */
} Handout;

void handout_ask(Handout *handout, const Builder *builder, LessonRole role, const Action *action);
/* Call at every step. Tells whether it is still waiting. */
bool handout_tend(Handout *handout, const Builder *builder);
