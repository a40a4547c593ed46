#include "base/sort.h"

#include <string.h>

void sort_into_buckets(const uint32_t *bucket_of, size_t count, size_t buckets, Indices *starts, Indices *order) {
    array_resize(starts, buckets + 2);
    array_resize(order, count);
    memset(starts->items, 0, starts->count * sizeof(uint32_t));

    /* Bucket b's cursor is kept in starts[b + 1]. It begins at the start of b and ends at the start of b + 1. */
    uint32_t *cursors = starts->items + 1;
    for (size_t i = 0; i < count; i++)
        cursors[bucket_of[i] + 1]++;
    uint32_t total = 0;
    for (size_t bucket = 0; bucket <= buckets; bucket++)
        cursors[bucket] = total += cursors[bucket];
    for (size_t i = 0; i < count; i++)
        order->items[cursors[bucket_of[i]]++] = (uint32_t)i;
}

void sort_by_key(KeyedArray *array, KeyedArray *spare) {
    enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };
    size_t count = array->count;
    array_resize(spare, count);
    uint32_t differing = 0;
    for (size_t i = 0; i < count; i++)
        differing |= array->items[i].key ^ array->items[0].key;

    for (unsigned shift = 0; shift < 32; shift += DIGIT_BITS) {
        if ((differing >> shift) % DIGITS == 0)
            continue;
        uint32_t cursors[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++)
            cursors[(array->items[i].key >> shift) % DIGITS + 1]++;
        for (size_t digit = 1; digit < DIGITS; digit++)
            cursors[digit] += cursors[digit - 1];
        for (size_t i = 0; i < count; i++)
            spare->items[cursors[(array->items[i].key >> shift) % DIGITS]++] = array->items[i];
        SWAP(KeyedArray, *array, *spare);
    }
}
