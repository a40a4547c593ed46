#include "base/sort.h"

#include "base/threads.h"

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

enum { WORTH_THREADS = 20000, BLOCKS = 64, MOST_SHARES = 16 };

/* The buckets from `first` to before `end`. */
typedef struct {
    uint32_t first, end;
} Buckets;

/* Items that are nearly in order can be shared out by bucket, as few blocks of them have anything for each thread. */
typedef struct {
    const uint32_t *bucket_of;
    size_t count;
    Buckets in_block[BLOCKS];
    uint32_t *cursors, *order;
} Sorting;

static size_t start_of_block(const Sorting *sorting, size_t block) {
    return sorting->count * block / BLOCKS;
}

static Buckets buckets_in(const Sorting *sorting, size_t block) {
    int32_t least = INT32_MAX, most = 0;
    for (size_t i = start_of_block(sorting, block), end = start_of_block(sorting, block + 1); i < end; i++) {
        int32_t bucket = (int32_t)sorting->bucket_of[i];
        least = bucket < least ? bucket : least;
        most = bucket > most ? bucket : most;
    }
    return (Buckets){(uint32_t)least, (uint32_t)most + 1};
}

/* Moves on the cursor of each item in some buckets. With an `order`, it first writes the item there. Returns how many.
 */
static inline uint32_t visit(const Sorting *sorting, Buckets own, uint32_t *order) {
    const uint32_t *bucket_of = sorting->bucket_of;
    uint32_t *cursors = sorting->cursors, visited = 0;
    for (size_t block = 0; block < BLOCKS; block++) {
        if (sorting->in_block[block].end <= own.first || sorting->in_block[block].first >= own.end)
            continue;
        for (size_t i = start_of_block(sorting, block), end = start_of_block(sorting, block + 1); i < end; i++) {
            if (bucket_of[i] - own.first >= own.end - own.first)
                continue;
            uint32_t place = cursors[bucket_of[i]]++;
            if (order)
                order[place] = (uint32_t)i;
            visited++;
        }
    }
    return visited;
}

static uint32_t count_share(const Sorting *sorting, Buckets own) {
    memset(sorting->cursors + own.first, 0, (own.end - own.first) * sizeof(uint32_t));
    return visit(sorting, own, NULL);
}

static void place_share(const Sorting *sorting, Buckets own, uint32_t start) {
    for (uint32_t *cursor = sorting->cursors + own.first; cursor < sorting->cursors + own.end; cursor++) {
        uint32_t held = *cursor;
        *cursor = start;
        start += held;
    }
    visit(sorting, own, sorting->order);
}

static Buckets share_of(size_t buckets, size_t share, size_t shares) {
    return (Buckets){(uint32_t)(buckets * share / shares), (uint32_t)(buckets * (share + 1) / shares)};
}

static void sort_on_threads(Sorting *sorting, size_t buckets) {
    const size_t shares = (size_t)(threads_count() < MOST_SHARES ? threads_count() : MOST_SHARES);
    uint32_t counts[MOST_SHARES];
    OMP_PARALLEL() {
        OMP(for)
        for (size_t block = 0; block < BLOCKS; block++)
            sorting->in_block[block] = buckets_in(sorting, block);
        OMP(for)
        for (size_t share = 0; share < shares; share++)
            counts[share] = count_share(sorting, share_of(buckets, share, shares));
        OMP(for nowait)
        for (size_t share = 0; share < shares; share++) {
            uint32_t start = 0;
            for (size_t before = 0; before < share; before++)
                start += counts[before];
            place_share(sorting, share_of(buckets, share, shares), start);
        }
    }
}

void sort_again_into_buckets(const uint32_t *bucket_of, size_t count, size_t buckets, Indices *starts, Indices *order) {
    if (count < WORTH_THREADS || threads_free() == 1) {
        sort_into_buckets(bucket_of, count, buckets, starts, order);
        return;
    }
    array_resize(starts, buckets + 2);
    array_resize(order, count);
    starts->items[0] = 0;
    starts->items[buckets + 1] = (uint32_t)count;
    Sorting sorting = {.bucket_of = bucket_of, .count = count, .cursors = starts->items + 1, .order = order->items};
    sort_on_threads(&sorting, buckets);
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
