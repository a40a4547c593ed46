/* Sorting by integer keys, in linear time. Both sorts are stable. */
#pragma once

#include "base/array.h"

/* Groups the items 0 .. count - 1 by their bucket. Afterwards bucket b holds order[starts[b]] up to, but not
 * including, order[starts[b + 1]]. */
void sort_into_buckets(const uint32_t *bucket_of, size_t count, size_t buckets, Indices *starts, Indices *order);
/* The same for items that are nearly in order already, which lets threads share the work. */
void sort_again_into_buckets(const uint32_t *bucket_of, size_t count, size_t buckets, Indices *starts, Indices *order);

typedef struct {
    uint32_t key, item;
} Keyed;
typedef ARRAY(Keyed) KeyedArray;

/* Sorts by ascending key. `spare` is scratch that the caller keeps, to save allocating it again. */
void sort_by_key(KeyedArray *array, KeyedArray *spare);
