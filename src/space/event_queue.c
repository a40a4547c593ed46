#include "space/event_queue.h"

/* Ties are rare, so that branch is predicted well, and the comparison of times needs none. */
static bool comes_before(const Event *a, const Event *b) {
    if (a->time == b->time)
        return a->rank < b->rank;
    return a->time < b->time;
}

static void rise(Event *heap, size_t hole, const Event *event) {
    for (; hole > 0 && comes_before(event, &heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = *event;
}

void event_queue_push(EventQueue *queue, Event event) {
    array_reserve(queue, queue->count + 1);
    rise(queue->items, queue->count++, &event);
}

bool event_queue_pop(EventQueue *queue, Event *event) {
    if (queue->count == 0)
        return false;
    Event *heap = queue->items;
    *event = heap[0];
    size_t count = --queue->count;
    Event last = heap[count];

    /* The last event nearly always belongs near the bottom, so sink the hole all the way and let it rise. */
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && comes_before(&heap[child + 1], &heap[child]);
        heap[hole] = heap[child];
        hole = child;
    }
    rise(heap, hole, &last);
    return true;
}
