/* Memory and growable arrays. A zeroed array is empty and ready for use. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof((fixed_array)[0]))

/* No allocation here returns NULL. When memory runs out they call this, which each program defines: it says so, removes
 * the unfinished files and exits. The library has its own. */
_Noreturn void memory_exhausted(void);
void *memory_zeroed(size_t size);
/* As memcpy, but with a size of 0 either pointer may be NULL. */
void memory_copy(void *to, const void *from, size_t size);
char *memory_copy_text(const char *text);
/* Reallocates `items` to hold at least `needed` items from the start of a cache line, and updates `capacity`. */
void *memory_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

/* Aligned alike on every processor, so that the part of a world that comes before its arrays has one size. */
#define ARRAY(Type)                                                                                                    \
    struct {                                                                                                           \
        Type *items;                                                                                                   \
        _Alignas(8) size_t count;                                                                                      \
        size_t capacity;                                                                                               \
    }

/* NOLINTBEGIN(bugprone-sizeof-expression): the items may be pointers */
/* These evaluate `array` and `size` more than once. Items past the old count start undefined. */
#define array_reserve(array, size)                                                                                     \
    ((size) > (array)->capacity || !(array)->items                                                                     \
         ? (void)((array)->items = memory_grow((array)->items, &(array)->capacity, (size), sizeof *(array)->items))    \
         : (void)0)
#define array_resize(array, size) (array_reserve(array, (size_t)(size)), (void)((array)->count = (size_t)(size)))
#define array_push(array, ...)                                                                                         \
    (array_reserve(array, (array)->count + 1), (void)((array)->items[(array)->count++] = (__VA_ARGS__)))
#define array_append(array, more)                                                                                      \
    (array_reserve(array, (array)->count + (more)->count),                                                             \
     memory_copy((array)->items + (array)->count, (more)->items, (more)->count * sizeof *(array)->items),              \
     (void)((array)->count += (more)->count))
#define array_copy(array, from) ((array)->count = 0, array_append(array, from))
#define array_free(array) (free((array)->items), (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))
/* NOLINTEND(bugprone-sizeof-expression) */

/* Points `item` at each of the items of an array, or of the rows of a table. An empty one may have NULL for them, to
 * which C forbids adding even 0. */
/* NOLINTBEGIN(bugprone-macro-parentheses): they declare `item` */
#define FOR_EACH_OF(Type, item, first, count)                                                                          \
    for (Type *item = (first); (count) > 0 && item < (first) + (count); item++)
#define FOR_EACH(Type, item, array) FOR_EACH_OF (Type, item, (array)->items, (array)->count)
#define FOR_EACH_ROW(Type, row, table) FOR_EACH_OF (Type, row, (table)->rows, (table)->count)
/* NOLINTEND(bugprone-macro-parentheses) */

#define SWAP(Type, a, b)                                                                                               \
    do {                                                                                                               \
        Type swapped = (a);                                                                                            \
        (a) = (b);                                                                                                     \
        (b) = swapped;                                                                                                 \
    } while (0)

typedef ARRAY(uint32_t) Indices;
typedef ARRAY(float) FloatArray;
typedef ARRAY(double) DoubleArray;
typedef ARRAY(char) Bytes;

/* Snapshots are plain bytes: appended at one end, and taken back in the same order through a moving cursor. */
void bytes_append(Bytes *bytes, const void *data, size_t size);
void bytes_take(const char **cursor, void *data, size_t size);

/* A count takes eight bytes on every processor, because the history keeps a world less often the larger its snapshot.
 */
void bytes_append_count(Bytes *bytes, uint64_t count);
size_t bytes_take_count(const char **cursor);

#define bytes_append_array(bytes, array)                                                                               \
    (bytes_append_count(bytes, (array)->count),                                                                        \
     bytes_append(bytes, (array)->items, (array)->count * sizeof *(array)->items))
#define bytes_take_array(cursor, array)                                                                                \
    ((array)->count = bytes_take_count(cursor), array_reserve(array, (array)->count),                                  \
     bytes_take(cursor, (array)->items, (array)->count * sizeof *(array)->items))
