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
        grid->blobs.items[i] =
            blob_at(spheres[i].position, spheres[i].radius <= largest_radius ? spheres[i].radius + skin / 2 : LEFT_OUT);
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

static bool are_near(const Sphere *a, const Sphere *b, double skin) {
    return vec3_distance_squared(a->position, b->position) <= square(a->radius + b->radius + skin);
}

static void begin_layer(SphereLayer *layer) {
    array_resize(&layer->loads, layer->pairs.count);
    memset(layer->loads.items, 0, layer->pairs.count * sizeof(float));
    layer->contacts.count = 0;
}

static void list_near_giant(Spheres *world, uint32_t slot, double largest_radius, double skin) {
    const CubeGrid *grid = &world->grid;
    const Sphere *spheres = world->spheres.items, *giant = &spheres[slot];
    SphereLayer *layer = spheres_giants_layer(world);
    CellRange range = cube_grid_cells_around(grid, giant->position, giant->radius + largest_radius + skin);
    for (int z = range.low[2]; z <= range.high[2]; z++) {
        for (int y = range.low[1]; y <= range.high[1]; y++) {
            const uint32_t *starts = grid->starts.items + ((ptrdiff_t)z * grid->side + y) * grid->side;
            uint32_t begin = starts[range.low[0]], end = starts[range.high[0] + 1];
            layer->listing.looks += 1 + end - begin;
            for (uint32_t other = begin; other < end; other++)
                if (!cube_grid_leaves_out(grid, other) && are_near(giant, &spheres[other], skin))
                    pairs_add(&layer->pairs, slot, other);
        }
    }
}

static bool is_overdrawn(const SphereLayer *layer, size_t count) {
    return layer->listing.looks > CUBE_GRID_LOOKS_EACH * count + CUBE_GRID_SPARE_LOOKS / 8 ||
           layer->pairs.count > CUBE_GRID_PAIRS_EACH * count + CUBE_GRID_SPARE_PAIRS;
}

/* First each giant's pairs with the others, and then those of the giants with each other. */
static void list_giants(Spheres *world, double largest_radius, double skin) {
    const Sphere *spheres = world->spheres.items;
    const Indices *giants = &world->giants;
    SphereLayer *layer = spheres_giants_layer(world);
    layer->pairs.count = layer->close.count = world->giants.count = 0;
    layer->listing = (Listing){0};
    for (uint32_t slot = 0; slot < world->spheres.count; slot++)
        if (cube_grid_leaves_out(&world->grid, slot))
            array_push(&world->giants, slot);
    for (size_t i = 0; i < giants->count && !layer->listing.thinned; i++) {
        list_near_giant(world, giants->items[i], largest_radius, skin);
        layer->listing.thinned = is_overdrawn(layer, world->spheres.count);
    }
    world->giants_with_others = layer->pairs.count;
    for (size_t i = 0; i < giants->count && !layer->listing.thinned; i++) {
        for (size_t j = i + 1; j < giants->count; j++)
            if (are_near(&spheres[giants->items[i]], &spheres[giants->items[j]], skin))
                pairs_add(&layer->pairs, giants->items[i], giants->items[j]);
        layer->listing.looks += giants->count - i;
        layer->listing.thinned = is_overdrawn(layer, world->spheres.count);
    }
    size_t count = layer->pairs.count;
    for (size_t i = 0; i < LANES_PADDING; i++)
        pairs_add(&layer->pairs, 0, 0);
    layer->pairs.count = count;
    begin_layer(layer);
}

/* Each of the two parts of the giants' layer is in ascending order. */
static void restore_giants_load(Spheres *world, SphereLink link) {
    uint32_t a = world->new_slots.items[link.a], b = world->new_slots.items[link.b];
    bool is_a_giant = cube_grid_leaves_out(&world->grid, a), is_b_giant = cube_grid_leaves_out(&world->grid, b);
    if (!is_a_giant && !is_b_giant)
        return;
    if (is_a_giant == is_b_giant ? a > b : is_b_giant)
        SWAP(uint32_t, a, b);
    SphereLayer *layer = spheres_giants_layer(world);
    const uint32_t *firsts = layer->pairs.a.items, *seconds = layer->pairs.b.items;
    size_t low = is_a_giant == is_b_giant ? world->giants_with_others : 0;
    size_t end = is_a_giant == is_b_giant ? layer->pairs.count : world->giants_with_others;
    for (size_t high = end; low < high;) {
        size_t middle = (low + high) / 2;
        if (firsts[middle] < a || (firsts[middle] == a && seconds[middle] < b))
            low = middle + 1;
        else
            high = middle;
    }
    if (low < end && firsts[low] == a && seconds[low] == b)
        layer->loads.items[low] = link.load;
}

static void list_layer(Spheres *world, int index) {
    SphereLayer *layer = &world->layers.items[index];
    layer->listing = LANES_CALL(cube_grid_affordable_pairs)(&world->grid, index, &layer->pairs);
    begin_layer(layer);

    uint32_t *first_pairs = world->first_pairs.items;
    for (uint32_t slot = cube_grid_layer_start(&world->grid, index);
         slot < cube_grid_layer_start(&world->grid, index + 1); slot++)
        first_pairs[slot] = UINT32_MAX;
    for (size_t pair = layer->pairs.count; pair-- > 0;)
        first_pairs[layer->pairs.a.items[pair]] = (uint32_t)pair;
}

void spheres_make_lists(Spheres *world, double largest_radius, double skin) {
    sort_spheres(world, largest_radius, skin);
    while (world->layers.count <= (size_t)world->grid.side)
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
    list_giants(world, largest_radius, skin);
    for (size_t i = 0; i < links && world->giants.count > 0; i++)
        restore_giants_load(world, world->links.items[i]);
}

void spheres_keep_loads(Spheres *world) {
    size_t total = 0;
    for (int index = 0; index <= world->grid.side; index++) {
        world->layers.items[index].first_link = total;
        total += world->layers.items[index].contacts.count;
    }
    array_resize(&world->links, total);
    OMP_PARALLEL(for if (world->spheres.count >= SPHERES_WORTH_THREADS))
    for (int index = 0; index <= world->grid.side; index++) {
        const SphereLayer *layer = &world->layers.items[index];
        for (size_t i = 0; i < layer->contacts.count; i++) {
            const SphereContact *contact = &layer->contacts.items[i];
            world->links.items[layer->first_link + i] = (SphereLink){contact->a, contact->b, contact->load};
        }
    }
}
