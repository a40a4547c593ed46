/* What happens next: a queue of predicted events over one stretch of time.
 *
 * The stretch is cut into slices. Events wait unsorted in their slice, and only the slice being played is kept in a
 * binary heap, which therefore stays tiny unless very many events fall at one instant. */
#pragma once

#include "base/array.h"

#include <stdbool.h>

typedef struct {
    double time;
    uint64_t rank;             /* orders events at one instant, lowest first */
    uint32_t a, b;             /* who is involved */
    uint32_t stamp_a, stamp_b; /* lets the owner tell that a prediction has been overtaken */
} Event;

/* Zeroed, it needs event_queue_begin. */
typedef struct {
    ARRAY(Event) heap, waiting;
    Indices first, next; /* linked lists, by slice and by waiting event, of index + 1 */
    size_t slice;        /* the one in the heap */
    double slices_per_second;
} EventQueue;

/* Empties the queue, for events from 0 to `seconds`. `expected` need only be a rough guess at their number. */
void event_queue_begin(EventQueue *queue, double seconds, size_t expected);
void event_queue_push(EventQueue *queue, Event event);
/* Takes out the earliest event; false if there is none. */
bool event_queue_pop(EventQueue *queue, Event *event);
void event_queue_free(EventQueue *queue);

/* An event that is waiting in a slice, or NULL: a chance to fetch from memory what it will need. */
static inline const Event *event_queue_glimpse(const EventQueue *queue, size_t slice) {
    return slice < queue->first.count && queue->first.items[slice]
               ? &queue->waiting.items[queue->first.items[slice] - 1]
               : NULL;
}
