/* From bodies to dots, a vector at a time. */
#include "base/lanes.h"
#include "draw/swarm.h"

static inline Floats along(Vec3 axis, Floats x, Floats y, Floats z) {
    return x * (float)axis.x + y * (float)axis.y + z * (float)axis.z;
}

void LANES_NAME(swarm_project)(const Camera *shared_camera, DotBatch *batch) {
    const Camera camera = *shared_camera; /* a copy, which the stores below cannot be suspected of changing */
    for (size_t i = 0; i < batch->count; i += FLOAT_LANES) {
        Floats x = floats_load(batch->x + i) - (float)camera.target.x;
        Floats y = floats_load(batch->y + i) - (float)camera.target.y;
        Floats z = floats_load(batch->z + i) - (float)camera.target.z;
        Floats distance = (float)camera.distance - along(camera.back, x, y, z), scale = (float)camera.focal / distance;
        floats_store(batch->x + i, (float)camera.middle.x + scale * along(camera.right, x, y, z));
        floats_store(batch->y + i, (float)camera.middle.y - scale * along(camera.up, x, y, z));
        floats_store(batch->z + i, distance);
        floats_store(batch->reach + i, floats_select(distance > (float)(CAMERA_NEAREST * camera.distance),
                                                     scale * floats_load(batch->reach + i), floats_splat(INFINITY)));
    }
}

/* The least and the most that each lane has seen. */
typedef struct {
    Floats least, most;
} Range;

static inline Range range_of(int least, int most) {
    return (Range){floats_splat((float)least), floats_splat((float)most)};
}

static inline Range widened(Range range, Ints where, Floats value) {
    return (Range){floats_select(where, floats_min(range.least, value), range.least),
                   floats_select(where, floats_max(range.most, value), range.most)};
}

static void take_range(Range range, int *least, int *most) {
    for (int lane = 0; lane < FLOAT_LANES; lane++) {
        *least = int_lesser(*least, (int)range.least[lane]);
        *most = int_greater(*most, (int)range.most[lane]);
    }
}

/* The parts of the dots of a batch. */
typedef struct {
    uint32_t corner[DOT_BATCH], stamp[DOT_BATCH], paint[DOT_BATCH];
    uint32_t spills[DOT_BATCH]; /* 1 if it may reach the next band */
    uint32_t shown[DOT_BATCH + LANES_PADDING], count;
} Packed;

/* Whether a dot reaches the next band cannot be predicted, so it is written there in any case. */
static void put_in_bands(const Packed *packed, Dots *bands) {
    for (uint32_t shown = 0, count = packed->count; shown < count; shown++) {
        uint32_t i = packed->shown[shown];
        Dots *band = &bands[(packed->corner[i] >> 16) / BAND_ROWS], *next = band + 1;
        array_reserve(band, band->count + 1);
        array_reserve(next, next->count + 1);
        band->items[band->count++] = next->items[next->count] =
            (Dot){packed->corner[i], packed->stamp[i], packed->paint[i]};
        next->count += packed->spills[i];
    }
}

size_t LANES_NAME(swarm_add)(const Swarm *swarm, SwarmShare *share, const DotBatch *batch,
                             uint32_t too_large[DOT_BATCH + LANES_PADDING]) {
    const StampKind kind = swarm->stamps.kind;
    const Area room = swarm->room;
    const float per_pixel = stamp_sizes_per_pixel(kind), far_key = (float)swarm->far_key;
    const Floats zero = {0};
    Range columns = range_of(share->used.left, share->used.right), rows = range_of(share->used.top, share->used.bottom);
    Range sizes = range_of(share->least_size, share->most_size);
    Packed packed;
    uint32_t shown = 0, large = 0;
    for (uint32_t i = 0; i < batch->count; i += FLOAT_LANES) {
        Floats reach = floats_load(batch->reach + i);
        Ints fits = (reach < STAMP_MOST_REACH) & (FLOAT_RAMP < (float)(batch->count - i));
        Ints size = floats_to_ints(floats_select(fits, reach, zero) * per_pixel);
        reach = (floats_from_ints(size) + 0.5F) * (1 / per_pixel);
        Floats x = floats_load(batch->x + i) - reach, y = floats_load(batch->y + i) - reach;
        Ints shows = fits & (x >= (float)room.left) & (x < (float)room.right) & (y >= (float)room.top) &
                     (y < (float)room.bottom);
        large += lanes_append(too_large + large, i, ints_mask(~fits) & lanes_first((uint32_t)batch->count - i));
        shown += lanes_append(packed.shown + shown, i, ints_mask(shows));

        Ints across = floats_to_ints((floats_select(shows, x, zero) + BAND_ROWS) * STAMP_PLACES);
        Ints down = floats_to_ints((floats_select(shows, y, zero) + BAND_ROWS) * STAMP_PLACES);
        Ints column = across >> STAMP_PLACE_BITS, row = down >> STAMP_PLACE_BITS;
        Ints stamp = (ints_load(batch->pose + i) << STAMP_PLACE_BITS | (down & (STAMP_PLACES - 1)))
                         << STAMP_PLACE_BITS |
                     (across & (STAMP_PLACES - 1));
        Floats key = floats_from_ints(~(Ints)floats_load(batch->distance + i) >> 8 & 0xFFFFFF); /* key_of_distance */
        Ints level = floats_to_ints(
            floats_min(floats_max((key - far_key) * swarm->levels_per_key, zero), floats_splat(SWARM_LEVELS - 1)));
        ints_store(packed.corner + i, row << 16 | column);
        ints_store(packed.stamp + i, level << 16 | stamp);
        ints_store(packed.paint + i, size << 24 | ints_load(batch->colour + i));
        ints_store(packed.spills + i, -((row & (BAND_ROWS - 1)) + floats_to_ints(2 * reach + 1) >= BAND_ROWS));
        columns = widened(columns, shows, floats_from_ints(column - BAND_ROWS));
        rows = widened(rows, shows, floats_from_ints(row - BAND_ROWS));
        sizes = widened(sizes, shows, floats_from_ints(size));
    }
    take_range(columns, &share->used.left, &share->used.right);
    take_range(rows, &share->used.top, &share->used.bottom);
    take_range(sizes, &share->least_size, &share->most_size);
    packed.count = shown;
    put_in_bands(&packed, share->bands.items);
    return large;
}
