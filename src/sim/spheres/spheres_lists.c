#include "sim/spheres/spheres_lists.h"

#include "base/threads.h"

#include <string.h>

/* Returns how many are giants. */
static size_t build_grid(Spheres *world, double largest_radius, double skin) {
    const size_t count = world->spheres.count;
    CubeGrid *grid = &world->grid;
    array_resize(&grid->blobs, count);
    size_t giants = 0;
    OMP_PARALLEL(for reduction(+ : giants) if (count >= SPHERES_WORTH_THREADS))
    for (size_t i = 0; i < count; i++) {
        const float *at = world->positions.items[i].lanes;
        bool is_giant = at[3] > (float)largest_radius;
        giants += is_giant;
        grid->blobs.items[i] = (Blob){at[0], at[1], at[2], (float)(is_giant ? LEFT_OUT : at[3] + skin / 2)};
    }
    cube_grid_build(grid, 1, largest_radius + skin / 2);
    return giants;
}

static bool are_near(const Sphere *a, const Sphere *b, double skin) {
    return vec3_distance_squared(a->position, b->position) <= square(a->radius + b->radius + skin);
}

static void begin_layer(SphereLayer *layer) {
    array_resize(&layer->loads, layer->pairs.count);
    memset(layer->loads.items, 0, layer->pairs.count * sizeof(float));
    layer->contacts.spheres.count = layer->by_walls.count = 0;
}

static void list_near_giant(Spheres *world, uint32_t slot, double largest_radius, double skin) {
    const CubeGrid *grid = &world->grid;
    const Sphere *spheres = world->spheres.items, *giant = &spheres[slot];
    SphereLayer *layer = spheres_giants_layer(world);
    CellRange range = cube_grid_cells_around(grid, giant->position, giant->radius + largest_radius + skin);
    for (int z = range.low[2]; z <= range.high[2]; z++) {
        for (int y = range.low[1]; y <= range.high[1]; y++) {
            const uint32_t *starts = cube_grid_row_starts(grid, z, y);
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
static void list_giants(Spheres *world, size_t giant_count, double largest_radius, double skin) {
    const Sphere *spheres = world->spheres.items;
    const Indices *giants = &world->giants;
    SphereLayer *layer = spheres_giants_layer(world);
    layer->pairs.count = layer->close.count = world->giants.count = 0;
    layer->listing = (Listing){0};
    for (uint32_t slot = 0; giants->count < giant_count; slot++)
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
    uint32_t a = link.a, b = link.b;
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

/* Brings a layer's spheres from `spare` to their new slots, and lists those that have a load at a wall. */
static void move_in(const Spheres *world, SphereLayer *layer, uint32_t first, uint32_t end) {
    array_reserve(&layer->by_walls, 3 * (size_t)(end - first) + 1);
    uint32_t *touches = layer->by_walls.items, count = 0;
    for (uint32_t slot = first; slot < end; slot++) {
        const uint32_t from = world->grid.order.items[slot];
        const Sphere *sphere = &world->spare.items[from];
        world->spheres.items[slot] = *sphere;
        spheres_copy_roughly(world, slot, sphere);
        world->last_batches.items[slot] = 0;
        world->new_slots.items[from] = slot;
        for (uint32_t axis = 0; axis < 3; axis++) {
            touches[count] = 4 * slot + axis;
            count += sphere->wall_load[axis] > 0;
        }
    }
    layer->by_walls.count = count;
}

static void list_layer(Spheres *world, int index) {
    SphereLayer *layer = &world->layers.items[index];
    layer->listing = LANES_CALL(cube_grid_affordable_pairs)(&world->grid, index, &layer->pairs);
    begin_layer(layer);
    move_in(world, layer, cube_grid_layer_start(&world->grid, index), cube_grid_layer_start(&world->grid, index + 1));
}

void spheres_make_lists(Spheres *world, double largest_radius, double skin) {
    const size_t giants = build_grid(world, largest_radius, skin);
    while (world->layers.count <= (size_t)world->grid.side)
        array_push(&world->layers, (SphereLayer){0});
    SWAP(SphereArray, world->spheres, world->spare);
    array_resize(&world->spheres, world->spare.count);
    array_resize(&world->new_slots, world->spare.count);
    array_resize(&world->last_batches, world->spare.count);
    const size_t shares = (size_t)threads_count(), links = world->links.count;
    OMP_PARALLEL(if (world->spheres.count >= SPHERES_WORTH_THREADS)) {
        OMP(for)
        for (int index = 0; index < world->grid.side; index++) {
            threads_give_way();
            list_layer(world, index);
        }
        OMP(for nowait)
        for (size_t share = 0; share < shares; share++)
            LANES_CALL(spheres_restore_loads)(world, links * share / shares, links * (share + 1) / shares);
    }
    list_giants(world, giants, largest_radius, skin);
    for (size_t i = 0; i < links && giants > 0; i++)
        restore_giants_load(world, world->links.items[i]);
}

/* Lists as links, from `link` up to `end`, the contacts that have a load. */
static void list_links(const SphereContacts *contacts, SphereLink *link, const SphereLink *end) {
    for (size_t i = 0; link < end; i++) {
        *link = (SphereLink){contacts->spheres.a.items[i], contacts->spheres.b.items[i], contacts->loads.items[i]};
        link += link->load > 0;
    }
}

void spheres_keep_loads(Spheres *world) {
    size_t total = 0;
    for (int index = 0; index <= world->grid.side; index++) {
        const SphereContacts *contacts = &world->layers.items[index].contacts;
        world->layers.items[index].first_link = total;
        for (size_t i = 0; i < contacts->spheres.count; i++)
            total += contacts->loads.items[i] > 0;
    }
    array_resize(&world->links, total);
    const SphereLayer *layers = world->layers.items;
    OMP_PARALLEL(for if (world->spheres.count >= SPHERES_WORTH_THREADS))
    for (int index = 0; index <= world->grid.side; index++) {
        size_t end = index < world->grid.side ? layers[index + 1].first_link : total;
        if (layers[index].first_link < end)
            list_links(&layers[index].contacts, world->links.items + layers[index].first_link,
                       world->links.items + end);
    }
}
