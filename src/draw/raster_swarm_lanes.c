/* The dots of a swarm. What they have beyond the sides of the band falls in its spare columns. */
#include "draw/paint.h"

typedef uint32_t Bits __attribute__((vector_size(4 * FLOAT_LANES)));

/* A dot, unpacked. */
typedef struct {
    int left, top; /* the second from the top of the band */
    const StampSheet *sheet;
    ptrdiff_t stamp;
} Placed;

static inline Placed placed(const Dot *dot, const Swarm *swarm, int band_top) {
    return (Placed){(int)(dot->corner & 0xFFFF) - BAND_ROWS, (int)(dot->corner >> 16) - BAND_ROWS - band_top,
                    &swarm->stamps.sheets[dot->paint >> 24], dot->stamp & 0xFFFF};
}

/* Sets of a stamp's rows, as rows of the band. */
static inline Bits lowered(const uint32_t *sets, int top) {
    return (Bits)ints_load(sets) >> int_greater(-top, 0) << int_greater(top, 0);
}

/* In a crowd of spheres most rows of most are hidden. From front to back, `hidden` has a set of rows for each column.
 */
static inline uint32_t rows_that_show(Placed dot, uint32_t *hidden) {
    const ptrdiff_t stride = dot.sheet->stride;
    const uint32_t *touched = dot.sheet->outlines.items + 2 * dot.stamp * stride, *filled = touched + stride;
    Bits shows = {0};
    for (ptrdiff_t x = 0; x < dot.sheet->side; x += FLOAT_LANES) {
        Bits before = (Bits)ints_load(hidden + dot.left + x);
        shows |= lowered(touched + x, dot.top) & ~before;
        ints_store(hidden + dot.left + x, (Ints)(before | lowered(filled + x, dot.top)));
    }
    return ints_any((Ints)shows);
}

void LANES_NAME(raster_plan_swarm)(const Swarm *swarm, int band_top, BandMemory *memory) {
    BandDots *band = &memory->dots;
    swarm_sort_band(swarm, (size_t)band_top / BAND_ROWS, &band->dots);
    array_resize(&band->rows, band->dots.count);
    array_resize(&memory->hidden, int_greater(swarm->room.right, 0) + 2 * STAMP_MOST_SIDE);
    uint32_t *hidden = (uint32_t *)memset(memory->hidden.items, 0, memory->hidden.count * sizeof(uint32_t));
    const int above = int_clamp(swarm->room.top + STAMP_MOST_SIDE - band_top, 0, BAND_ROWS);
    const int below = int_clamp(band_top + BAND_ROWS - swarm->room.bottom, 0, BAND_ROWS);
    const uint32_t in_room = (uint32_t)((uint64_t)UINT32_MAX << above & (uint64_t)UINT32_MAX >> below);
    const bool hides = swarm->stamps.kind == STAMP_SPHERE;
    Dot *dots = band->dots.items;
    uint32_t *sets = band->rows.items;
    size_t first = band->dots.count;
    for (size_t i = first; i-- > 0;) {
        Placed dot = placed(&dots[i], swarm, band_top);
        uint32_t rows =
            hides
                ? rows_that_show(dot, hidden + STAMP_MOST_SIDE)
                : (uint32_t)(((UINT64_C(1) << dot.sheet->side) - 1) << (dot.top + STAMP_MOST_SIDE) >> STAMP_MOST_SIDE);
        dots[first - 1] = dots[i];
        sets[first - 1] = rows & in_room;
        first -= (rows & in_room) != 0;
    }
    band->first = first;
}

static inline void paint_row(const Band *band, ptrdiff_t at, const uint32_t *inks, const Paint *paint, float nearness) {
    Ints ink = ints_load(inks);
    Shorts low = ints_in_both_halves(ink & 0xFFFF);
    mix(band->pixels + at, paint, low & 0xFF, low >> STAMP_GAIN_SHIFT,
        nearness > 0 ? ints_in_both_halves(ink >> STAMP_WHITE_SHIFT & 0xFF) : (Shorts){0});
    if (nearness > 0)
        floats_store(band->nearness + at,
                     floats_select(ink < 0, floats_splat(nearness), floats_load(band->nearness + at)));
}

/* A nearness of 0 is for a flat one. */
static inline void paint_dot(const Band *band, const Swarm *swarm, const Dot *packed, uint32_t rows, float nearness) {
    const Placed dot = placed(packed, swarm, band->top);
    const Paint paint = {(Shorts)ints_splat((int32_t)(packed->paint & 0xFF00FF)),
                         (Shorts)ints_splat((int32_t)(packed->paint >> 8 & 0xFF)), 0};
    const ptrdiff_t side = dot.sheet->side, stride = dot.sheet->stride,
                    origin = ((ptrdiff_t)dot.stamp * side - dot.top) * stride;
    const uint32_t *inks = dot.sheet->pixels.items;
    for (; rows; rows &= rows - 1) {
        ptrdiff_t row = (ptrdiff_t)lanes_lowest(rows), x = 0;
        do
            paint_row(band, row * band->stride + dot.left + x, inks + (origin + row * stride + x), &paint, nearness);
        while ((x += FLOAT_LANES) < side);
    }
}

static size_t first_on_level(const BandDots *band, int level) {
    size_t low = band->first, high = band->dots.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (dot_level(&band->dots.items[middle]) < (uint32_t)level)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void LANES_NAME(raster_paint_swarm)(const Band *shared_band, const Shape *shape, const Swarm *swarm) {
    const Band band = *shared_band; /* copies, which the stores to pixels cannot be suspected of changing */
    const BandDots own = band.memory->dots;
    const size_t first = first_on_level(&own, shape->swarm.first_level),
                 end = first_on_level(&own, shape->swarm.end_level);
    if (swarm->stamps.kind != STAMP_SPHERE) {
        for (size_t i = first; i < end; i++)
            paint_dot(&band, swarm, &own.dots.items[i], own.rows.items[i], 0);
        return;
    }
    const float keys_per_level = 1 / swarm->levels_per_key;
    for (size_t i = first; i < end; i++) {
        uint32_t key = swarm->far_key + (uint32_t)((float)(dot_level(&own.dots.items[i]) + 1) * keys_per_level);
        paint_dot(&band, swarm, &own.dots.items[i], own.rows.items[i], 1 / distance_of_key(key));
    }
}
