#include "sim/spheres/spheres_lists.h"

#include "base/threads.h"

#include <string.h>

static void sort_spheres(Spheres *world, double largest_radius, double skin) {
    size_t count = world->spheres.count;
    CubeGrid *grid = &world->grid;
    const Sphere *spheres = world->spheres.items;
    array_resize(&grid->blobs, count);
    OMP_PARALLEL(for if (count >= SPHERES_WORTH_THREADS))
    for (size_t i = 0; i < count; i++)
        grid->blobs.items[i] = blob_at(spheres[i].position, spheres[i].radius + skin / 2);
    cube_grid_build(grid, 1, largest_radius + skin / 2);

    array_resize(&world->spare, count);
    array_resize(&world->new_slots, count);
    OMP_PARALLEL(for if (count >= SPHERES_WORTH_THREADS))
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

void spheres_make_lists(Spheres *world, double largest_radius, double skin) {
    sort_spheres(world, largest_radius, skin);
    while (world->layers.count < (size_t)world->grid.side)
        array_push(&world->layers, (SphereLayer){0});
    array_resize(&world->first_pairs, world->spheres.count);
    const size_t shares = (size_t)threads_count(), links = world->links.count;
    OMP_PARALLEL(if (world->spheres.count >= SPHERES_WORTH_THREADS)) {
        OMP(for)
        for (int index = 0; index < world->grid.side; index++)
            list_layer(world, index);
        OMP(for nowait)
        for (size_t share = 0; share < shares; share++)
            LANES_CALL(spheres_restore_loads)(world, links * share / shares, links * (share + 1) / shares);
    }
}

void spheres_keep_loads(Spheres *world) {
    size_t total = 0;
    for (int index = 0; index < world->grid.side; index++) {
        world->layers.items[index].first_link = total;
        total += world->layers.items[index].contacts.count;
    }
    array_resize(&world->links, total);
    OMP_PARALLEL(for if (world->spheres.count >= SPHERES_WORTH_THREADS))
    for (int index = 0; index < world->grid.side; index++) {
        const SphereLayer *layer = &world->layers.items[index];
        for (size_t i = 0; i < layer->contacts.count; i++) {
            const SphereContact *contact = &layer->contacts.items[i];
            world->links.items[layer->first_link + i] = (SphereLink){contact->a, contact->b, contact->load};
        }
    }
}
