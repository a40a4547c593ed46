/* What happens next: a binary heap of predicted events. */
#pragma once

#include "base/array.h"

#include <stdbool.h>

typedef struct {
    double time;
    uint64_t rank;             /* orders events at one instant, lowest first */
    uint32_t a, b;             /* who is involved */
    uint32_t stamp_a, stamp_b; /* lets the owner tell that a prediction has been overtaken */
} Event;

typedef ARRAY(Event) EventQueue;

void event_queue_push(EventQueue *queue, Event event);
/* Takes out the earliest event; false if there is none. */
bool event_queue_pop(EventQueue *queue, Event *event);
