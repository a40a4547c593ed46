#include "platform/packing.h"

#include <zlib.h>

void packing_pack(Packing *packing, const Bytes *plain, size_t limit) {
    uLongf size = limit;
    array_reserve(&packing->result, limit);
    int status = compress((Bytef *)packing->result.items, &size, (const Bytef *)plain->items, plain->count);
    packing->result.count = status == Z_OK ? size : 0;
    packing->state = status == Z_OK ? PACKING_DONE : PACKING_TOO_LARGE;
}

void packing_unpack(Packing *packing, const Bytes *packed, size_t limit) {
    uLongf size = limit + 1; /* one more, to tell too much from just enough */
    uLong used = packed->count;
    array_reserve(&packing->result, limit + 1);
    int status = uncompress2((Bytef *)packing->result.items, &size, (const Bytef *)packed->items, &used);
    packing->state = size > limit                              ? PACKING_TOO_LARGE
                     : status == Z_OK && used == packed->count ? PACKING_DONE
                                                               : PACKING_DAMAGED;
    packing->result.count = packing->state == PACKING_DONE ? size : 0;
}
