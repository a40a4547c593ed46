/* Searching the listed pairs of spheres. */
#include "base/lanes.h"
#include "sim/spheres/spheres_contacts.h"

#include <float.h>

enum { BATCH = 256 }; /* pairs tried before any is listed, so that no store waits for its address */

/* Most listed pairs do not touch, and which ones cannot be predicted, so this has no branch. */
void LANES_NAME(spheres_find_close)(const Sphere *spheres, SphereLayer *layer) {
    /* A sphere begins x, y, z, radius. With these, the lanes of a pair add up to distance^2 - reach^2. */
    const Doubles flip = {1, 1, 1, -1}, weigh = {1, 1, 1, -square(1 + SPHERES_HOLD)};
    const uint32_t *first = layer->pairs.a.items, *second = layer->pairs.b.items;
    uint32_t count = (uint32_t)layer->pairs.count, found = 0;
    array_reserve(&layer->close, count + LANES_PADDING);
    uint32_t *close = layer->close.items;
    for (uint32_t begin = 0; begin < count; begin += BATCH) {
        const uint32_t end = count - begin < BATCH ? count : begin + BATCH;
        uint8_t masks[BATCH / DOUBLE_LANES];
        for (size_t pair = begin; pair < end; pair += DOUBLE_LANES) {
            Doubles squares[DOUBLE_LANES];
            for (size_t i = 0; i < DOUBLE_LANES; i++) {
                Doubles offset =
                    doubles_load(&spheres[first[pair + i]]) - doubles_load(&spheres[second[pair + i]]) * flip;
                squares[i] = offset * offset * weigh;
            }
            masks[(pair - begin) / DOUBLE_LANES] =
                (uint8_t)doubles_within(doubles_sums(squares[0], squares[1], squares[2], squares[3]), -DBL_TRUE_MIN);
        }
        for (uint32_t pair = begin; pair < end; pair += DOUBLE_LANES)
            found += lanes_append4(close + found, pair, masks[(pair - begin) / DOUBLE_LANES]);
    }
    while (found > 0 && close[found - 1] >= count) /* from the padding */
        found--;
    layer->close.count = found;
}

static inline void restore_load(const Spheres *world, SphereLink link) {
    enum { STRIDE = 64 };
    uint32_t first = world->new_slots.items[link.a], second = world->new_slots.items[link.b];
    uint32_t a = first < second ? first : second, b = first < second ? second : first;
    const SphereLayer *layer = &world->layers.items[cube_grid_cell_along(&world->grid, world->grid.z.items[a])];
    const uint32_t *firsts = layer->pairs.a.items, *seconds = layer->pairs.b.items;
    for (size_t pair = world->first_pairs.items[a], count = layer->pairs.count; pair < count && firsts[pair] == a;
         pair += FLOAT_LANES) {
        unsigned found =
            ints_mask((ints_load(firsts + pair) == (int32_t)a) & (ints_load(seconds + pair) == (int32_t)b));
        if (found) {
            layer->loads.items[pair + lanes_lowest(found)] = link.load;
            return;
        }
        /* A huge sphere can have thousands of pairs. They are in order, so most can be stepped over. */
        while (pair + STRIDE < count && firsts[pair + STRIDE] == a && seconds[pair + STRIDE] <= b)
            pair += STRIDE - FLOAT_LANES;
    }
}

void LANES_NAME(spheres_restore_loads)(const Spheres *world, size_t first, size_t end) {
    for (size_t i = first; i < end; i++)
        restore_load(world, world->links.items[i]);
}
