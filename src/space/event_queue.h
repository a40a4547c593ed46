/* What happens next: a queue of predicted events over one stretch of time.
 *
 * The stretch is cut into slices. Events wait unsorted in their slice, and only the slice being played is kept in a
 * binary heap, which therefore stays tiny unless very many events fall at one instant. */
#pragma once

#include "base/array.h"

#include <stdbool.h>

/* A place in the order of events. */
typedef struct {
    double time;
    uint64_t rank; /* orders events at one time, lowest first */
} Instant;

/* Ties are rare, so that branch is predicted well, and the comparison of times needs none. */
static inline bool instant_is_before(Instant a, Instant b) {
    if (a.time == b.time)
        return a.rank < b.rank;
    return a.time < b.time;
}

typedef struct {
    double time;
    uint64_t rank;             /* as in an Instant */
    uint32_t a, b;             /* who is involved */
    uint32_t stamp_a, stamp_b; /* lets the owner tell that a prediction has been overtaken */
} Event;

/* Zeroed, it needs event_queue_begin. */
typedef struct {
    ARRAY(Event) heap, waiting;
    Indices first, next;    /* linked lists, by slice and by waiting event, of index + 1 */
    ARRAY(uint64_t) filled; /* a bit for each slice that has a list; `first` means nothing for the others */
    size_t slice;           /* the one in the heap */
    double start, slices_per_second;
} EventQueue;

/* Empties the queue, for events from `start` to `end`. `expected` need only be a rough guess at their number. */
void event_queue_begin(EventQueue *queue, double start, double end, size_t expected);
void event_queue_push(EventQueue *queue, const Event *event);
/* Takes out the earliest event; false if there is none. */
bool event_queue_pop(EventQueue *queue, Event *event);
void event_queue_free(EventQueue *queue);

/* The first slice after `slice` in which events are waiting, or SIZE_MAX. */
static inline size_t event_queue_next_slice(const EventQueue *queue, size_t slice) {
    size_t word = slice / 64;
    uint64_t bits = queue->filled.items[word] & ~UINT64_C(1) << slice % 64;
    while (bits == 0) {
        if (++word == queue->filled.count)
            return SIZE_MAX;
        bits = queue->filled.items[word];
    }
    return 64 * word + (size_t)__builtin_ctzll(bits);
}

/* One of the events in such a slice: a chance to fetch from memory what it will need. */
static inline const Event *event_queue_glimpse(const EventQueue *queue, size_t slice) {
    return &queue->waiting.items[queue->first.items[slice] - 1];
}
