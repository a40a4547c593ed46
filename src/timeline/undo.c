#include "timeline/undo.h"

#include <string.h>

void moments_push(MomentStack *stack, Moment moment) {
    array_push(stack, moment);
    size_t first = stack->count - 1, bytes = moment.snapshot.count;
    while (first > 0 && stack->count - first < UNDO_STEPS &&
           (bytes += stack->items[first - 1].snapshot.count) <= UNDO_BYTES)
        first--;
    for (size_t i = 0; i < first; i++)
        array_free(&stack->items[i].snapshot);
    stack->count -= first;
    memmove(stack->items, stack->items + first, stack->count * sizeof(Moment));
}

void moments_clear(MomentStack *stack) {
    for (size_t i = 0; i < stack->count; i++)
        array_free(&stack->items[i].snapshot);
    array_free(stack);
}
