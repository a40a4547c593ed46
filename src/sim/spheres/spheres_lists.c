#include "sim/spheres/spheres_lists.h"

#include "base/threads.h"

#include <string.h>

static void sort_spheres(Spheres *world, double largest_radius, double skin) {
    size_t count = world->spheres.count;
    CubeGrid *grid = &world->grid;
    const Sphere *spheres = world->spheres.items;
    array_resize(&grid->blobs, count);
    OMP(parallel for if (count >= SPHERES_WORTH_THREADS))
    for (size_t i = 0; i < count; i++)
        grid->blobs.items[i] = blob_at(spheres[i].position, spheres[i].radius + skin / 2);
    cube_grid_build(grid, 1, largest_radius + skin / 2);

    array_resize(&world->spare, count);
    array_resize(&world->new_slots, count);
    OMP(parallel for if (count >= SPHERES_WORTH_THREADS))
    for (size_t slot = 0; slot < count; slot++) {
        world->spare.items[slot] = spheres[grid->order.items[slot]];
        world->new_slots.items[grid->order.items[slot]] = (uint32_t)slot;
    }
    SWAP(SphereArray, world->spheres, world->spare);
}

static void list_layer(Spheres *world, int index) {
    SphereLayer *layer = &world->layers.items[index];
    layer->listing = LANES_CALL(cube_grid_affordable_pairs)(&world->grid, index, &layer->pairs);
    array_resize(&layer->loads, layer->pairs.count);
    memset(layer->loads.items, 0, layer->pairs.count * sizeof(float));
    layer->contacts.count = 0;

    uint32_t *first_pairs = world->first_pairs.items;
    for (uint32_t slot = cube_grid_layer_start(&world->grid, index);
         slot < cube_grid_layer_start(&world->grid, index + 1); slot++)
        first_pairs[slot] = UINT32_MAX;
    for (size_t pair = layer->pairs.count; pair-- > 0;)
        first_pairs[layer->pairs.a.items[pair]] = (uint32_t)pair;
}

static void restore_load(Spheres *world, SphereLink link) {
    enum { STRIDE = 64 };
    uint32_t first = world->new_slots.items[link.a], second = world->new_slots.items[link.b];
    uint32_t a = first < second ? first : second, b = first < second ? second : first;
    SphereLayer *layer = &world->layers.items[cube_grid_cell_along(&world->grid, world->grid.z.items[a])];
    const Pairs *pairs = &layer->pairs;
    size_t pair = world->first_pairs.items[a];
    if (pair >= pairs->count)
        return;
    /* A huge sphere can have thousands of pairs. They are in order, so most can be stepped over. */
    while (pair + STRIDE < pairs->count && pairs->a.items[pair + STRIDE] == a && pairs->b.items[pair + STRIDE] <= b)
        pair += STRIDE;
    for (; pair < pairs->count && pairs->a.items[pair] == a; pair++) {
        if (pairs->b.items[pair] == b) {
            layer->loads.items[pair] = link.load;
            return;
        }
    }
}

void spheres_make_lists(Spheres *world, double largest_radius, double skin) {
    sort_spheres(world, largest_radius, skin);
    while (world->layers.count < (size_t)world->grid.side)
        array_push(&world->layers, (SphereLayer){0});
    array_resize(&world->first_pairs, world->spheres.count);
    OMP(parallel if (world->spheres.count >= SPHERES_WORTH_THREADS))
    {
        OMP(for)
        for (int index = 0; index < world->grid.side; index++)
            list_layer(world, index);
        OMP(for nowait)
        for (size_t i = 0; i < world->links.count; i++)
            restore_load(world, world->links.items[i]);
    }
}

void spheres_keep_loads(Spheres *world) {
    size_t total = 0;
    for (int index = 0; index < world->grid.side; index++) {
        world->layers.items[index].first_link = total;
        total += world->layers.items[index].contacts.count;
    }
    array_resize(&world->links, total);
    OMP(parallel for if (world->spheres.count >= SPHERES_WORTH_THREADS))
    for (int index = 0; index < world->grid.side; index++) {
        const SphereLayer *layer = &world->layers.items[index];
        for (size_t i = 0; i < layer->contacts.count; i++) {
            const SphereContact *contact = &layer->contacts.items[i];
            world->links.items[layer->first_link + i] = (SphereLink){contact->a, contact->b, contact->load};
        }
    }
}
