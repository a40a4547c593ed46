#include "base/array.h"

#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>

static void *checked(void *memory) {
    if (!memory)
        memory_exhausted();
    return memory;
}

void *memory_zeroed(size_t size) {
    return checked(calloc(1, size ? size : 1));
}

void memory_copy(void *to, const void *from, size_t size) {
    if (size > 0)
        memcpy(to, from, size);
}

char *memory_copy_text(const char *text) {
    return checked(strdup(text));
}

/* Jumping about in a large array costs more in looking up its pages than in reading it. Where the system has large
 * pages, this asks for them. */
static void ask_for_large_pages(char *memory, size_t size) {
#ifdef MADV_HUGEPAGE
    const size_t page = 2 << 20, skipped = -(uintptr_t)memory % page;
    if (size >= skipped + page)
        madvise(memory + skipped, (size - skipped) / page * page, MADV_HUGEPAGE);
#else
    (void)memory;
    (void)size;
#endif
}

void *memory_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    enum { CACHE_LINE = 64 }; /* a vector that straddles two costs double */
    size_t old_size = items ? *capacity * item_size : 0, grown = *capacity + *capacity / 2 + 8;
    *capacity = needed > grown ? needed : grown;
    void *larger = NULL;
    bool got = *capacity <= PTRDIFF_MAX / item_size && posix_memalign(&larger, CACHE_LINE, *capacity * item_size) == 0;
    ask_for_large_pages(checked(got ? larger : NULL), *capacity * item_size);
    if (old_size > 0)
        memcpy(larger, items, old_size);
    free(items);
    return larger;
}

void bytes_append(Bytes *bytes, const void *data, size_t size) {
    if (size == 0)
        return;
    array_reserve(bytes, bytes->count + size);
    memcpy(bytes->items + bytes->count, data, size);
    bytes->count += size;
}

void bytes_take(const char **cursor, void *data, size_t size) {
    memory_copy(data, *cursor, size);
    *cursor += size;
}

void bytes_append_count(Bytes *bytes, uint64_t count) {
    bytes_append(bytes, &count, sizeof count);
}

size_t bytes_take_count(const char **cursor) {
    uint64_t count;
    bytes_take(cursor, &count, sizeof count);
    return (size_t)count;
}
