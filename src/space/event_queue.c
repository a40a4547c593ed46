#include "space/event_queue.h"

#include "base/invariant.h"

#include <string.h>

enum { SLICES_PER_EVENT = 4 }; /* so that most events have one to themselves */

static bool comes_before(const Event *a, const Event *b) {
    return instant_is_before((Instant){a->time, a->rank}, (Instant){b->time, b->rank});
}

static void rise(Event *heap, size_t hole, const Event *event) {
    for (; hole > 0 && comes_before(event, &heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = *event;
}

static void heap_push(EventQueue *queue, const Event *event) {
    array_reserve(&queue->heap, queue->heap.count + 1);
    rise(queue->heap.items, queue->heap.count++, event);
}

void event_queue_begin(EventQueue *queue, double start, double end, size_t expected) {
    queue->heap.count = queue->waiting.count = queue->next.count = queue->slice = 0;
    size_t slices = SLICES_PER_EVENT * expected;
    queue->start = start;
    queue->slices_per_second = end > start ? (double)slices / (end - start) : 0;
    array_resize(&queue->first, slices + 1);
    array_resize(&queue->filled, slices / 64 + 1);
    memset(queue->filled.items, 0, queue->filled.count * sizeof(uint64_t));
}

void event_queue_push(EventQueue *queue, const Event *event) {
    INVARIANT(event->time >= queue->start && queue->first.count > 0);
    double place = (event->time - queue->start) * queue->slices_per_second, last = (double)(queue->first.count - 1);
    size_t slice = (size_t)(int64_t)(place < last ? place : last);
    if (slice <= queue->slice) {
        heap_push(queue, event);
        return;
    }
    uint64_t *filled = &queue->filled.items[slice / 64];
    array_push(&queue->waiting, *event);
    array_push(&queue->next, *filled >> slice % 64 & 1 ? queue->first.items[slice] : 0);
    queue->first.items[slice] = (uint32_t)queue->waiting.count;
    *filled |= UINT64_C(1) << slice % 64;
}

void event_queue_free(EventQueue *queue) {
    array_free(&queue->heap);
    array_free(&queue->waiting);
    array_free(&queue->first);
    array_free(&queue->next);
    array_free(&queue->filled);
}

bool event_queue_pop(EventQueue *queue, Event *event) {
    while (queue->heap.count == 0) {
        size_t slice = event_queue_next_slice(queue, queue->slice);
        if (slice == SIZE_MAX)
            return false;
        uint32_t link = queue->first.items[queue->slice = slice];
        if (!queue->next.items[link - 1]) { /* alone in its slice */
            *event = queue->waiting.items[link - 1];
            return true;
        }
        for (; link; link = queue->next.items[link - 1])
            heap_push(queue, &queue->waiting.items[link - 1]);
    }
    Event *heap = queue->heap.items;
    *event = heap[0];
    size_t count = --queue->heap.count;
    Event last = heap[count];

    /* The last event nearly always belongs near the bottom, so sink the hole all the way and let it rise. */
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && comes_before(&heap[child + 1], &heap[child]);
        heap[hole] = heap[child];
        hole = child;
    }
    INVARIANT(count == 0 || !comes_before(&last, event));
    rise(heap, hole, &last);
    return true;
}
