/* What must be painted again. A band is cut into tiles, and a tile whose shapes hash as they did last time is left. */
#pragma once

#include "draw/draw_list.h"

/* What a band held when it was last repainted, and which parts of it that changed. */
typedef struct {
    ARRAY(uint64_t) hashes;
    ARRAY(Area) changed;
} BandRecord;

/* The tiles that a shape may touch, and the size of its own fields. */
typedef struct {
    uint16_t first, last, size;
} TileSpan;

/* Scratch, for one thread. Zeroed to begin with. */
typedef struct {
    ARRAY(uint64_t) hashes; /* by tile */
    ARRAY(TileSpan) spans;  /* by shape of the band */
    Indices chosen;
} ChangeSearch;

/* Lists in the record the runs of tiles that differ from it, or all unless `is_kept`, and brings it up to date. */
void changes_find(BandRecord *record, const DrawList *list, const Indices *shapes, Area band, bool is_kept,
                  ChangeSearch *search);
/* After that: those of the band's shapes that may touch one of the runs. */
const Indices *changes_shapes_in(Area area, const Indices *shapes, ChangeSearch *search);
