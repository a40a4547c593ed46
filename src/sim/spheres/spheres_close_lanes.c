#include "base/lanes.h"
#include "sim/spheres/spheres_contacts.h"

/* Most listed pairs do not touch, and which ones cannot be predicted, so this has no branch. */
void LANES_NAME(spheres_find_close)(const Sphere *spheres, SphereLayer *layer) {
    /* A sphere begins x, y, z, radius. With these, the lanes of a pair add up to distance^2 - reach^2. */
    const Doubles flip = {1, 1, 1, -1}, weigh = {1, 1, 1, -square(1 + SPHERES_HOLD)};
    const uint32_t *first = layer->pairs.a.items, *second = layer->pairs.b.items;
    uint32_t count = (uint32_t)layer->pairs.count, found = 0;
    array_reserve(&layer->close, count + LANES_PADDING);
    uint32_t *close = layer->close.items;
    for (uint32_t pair = 0; pair < count; pair += DOUBLE_LANES) {
        Doubles squares[DOUBLE_LANES];
        for (size_t i = 0; i < DOUBLE_LANES; i++) {
            Doubles offset = doubles_load(&spheres[first[pair + i]]) - doubles_load(&spheres[second[pair + i]]) * flip;
            squares[i] = offset * offset * weigh;
        }
        unsigned hits = longs_mask((Longs)(doubles_sums(squares[0], squares[1], squares[2], squares[3]) < 0));
        found += lanes_append4(close + found, pair, hits & lanes_first(count - pair));
    }
    layer->close.count = found;
}
