#include "base/lanes.h"
#include "sim/spheres/spheres_lists.h"

static inline void restore_load(const Spheres *world, SphereLink link) {
    enum { STRIDE = 64 };
    uint32_t a = link.a < link.b ? link.a : link.b, b = link.a < link.b ? link.b : link.a;
    const SphereLayer *layer = &world->layers.items[cube_grid_row_at(&world->grid, world->grid.z.items[a])];
    const uint32_t *firsts = layer->pairs.a.items, *seconds = layer->pairs.b.items;
    for (size_t pair = world->grid.first_pairs.items[a], count = layer->pairs.count; pair < count && firsts[pair] == a;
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
    for (size_t i = first; i < end; i++) {
        SphereLink *link = &world->links.items[i];
        *link = (SphereLink){world->new_slots.items[link->a], world->new_slots.items[link->b], link->load};
        restore_load(world, *link);
    }
}

bool LANES_NAME(spheres_have_strayed)(const Spheres *world, size_t first, size_t end, float limit) {
    const Rough4 *at = world->positions.items;
    const float *xs = world->grid.x.items, *ys = world->grid.y.items, *zs = world->grid.z.items;
    int strays = 0;
    for (size_t i = first; i < end; i++) {
        float x = at[i].lanes[0] - xs[i], y = at[i].lanes[1] - ys[i], z = at[i].lanes[2] - zs[i];
        strays |= x * x + y * y + z * z > limit * limit;
    }
    return strays;
}
