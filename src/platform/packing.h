/* zlib's format. A browser does this work later, and a desktop at once. */
#pragma once

#include "base/array.h"

typedef enum { PACKING_NONE, PACKING_BUSY, PACKING_DONE, PACKING_DAMAGED, PACKING_TOO_LARGE } PackingState;

/* It must not move while it is busy. */
typedef struct {
    PackingState state;
    Bytes result; /* the caller frees it */
} Packing;

/* Neither lets the result grow past `limit` bytes, or needs its input after it returns. */
void packing_pack(Packing *packing, const Bytes *plain, size_t limit);
void packing_unpack(Packing *packing, const Bytes *packed, size_t limit);
