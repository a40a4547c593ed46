/* Moving along a world's past without changing it. A world that is read from a file seeks instead. */
#pragma once

#include "timeline/request.h"

/* Zeroed, it is at the present. */
typedef struct {
    size_t back; /* in moments of the history */
    double owed; /* ticks that have been asked for, but do not reach the next moment */
} LookBack;

/* Serves one of the three requests to look. Returns false for a step past the present, which needs a tick. */
bool look_back_serve(LookBack *look, Timeline *timeline, const Request *request);
/* Rewinds to the moment that is being looked at, through commands. */
void look_back_commit(LookBack *look, Timeline *timeline);
