/* A list of pairs, as two parallel arrays so that kernels can fill it a vector at a time. */
#pragma once

#include "base/array.h"

typedef struct {
    Indices a, b; /* only their items and capacities are used */
    size_t count;
} Pairs;

static inline void pairs_make_room(Pairs *pairs, size_t more) {
    array_reserve(&pairs->a, pairs->count + more);
    array_reserve(&pairs->b, pairs->count + more);
}

static inline void pairs_add(Pairs *pairs, uint32_t a, uint32_t b) {
    pairs_make_room(pairs, 1);
    pairs->a.items[pairs->count] = a;
    pairs->b.items[pairs->count++] = b;
}

static inline void pairs_free(Pairs *pairs) {
    array_free(&pairs->a);
    array_free(&pairs->b);
}
