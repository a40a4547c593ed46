#include "sim/spheres/spheres_contacts.h"

#include "base/threads.h"

#include <string.h>

#define SLOP 0.002 /* overlap that is left alone, as a part of the smaller radius, so that a contact lasts */
/* A load grows by at most this many weights in a sub-step. A blow then passes through a pile without being
 * mistaken for a load and repeated, which would add energy. */
#define LOAD_GROWTH 4.0

double spheres_fly(const SubStep *step, int index) {
    const CubeGrid *grid = &step->world->grid;
    Sphere *spheres = step->world->spheres.items;
    double seconds = step->seconds, fall = step->gravity * seconds, kept = 1 / (1 + step->drag * seconds);
    double farthest = 0;
    for (uint32_t i = cube_grid_layer_start(grid, index), end = cube_grid_layer_start(grid, index + 1); i < end; i++) {
        Vec3 velocity = vec3_scale(spheres[i].velocity, kept);
        Vec3 position =
            vec3_add_scaled(spheres[i].position, (Vec3){velocity.x, velocity.y - fall / 2, velocity.z}, seconds);
        spheres[i].position = position;
        spheres[i].velocity = (Vec3){velocity.x, velocity.y - fall, velocity.z};
        farthest = greater(
            farthest, vec3_distance_squared(position, (Vec3){grid->x.items[i], grid->y.items[i], grid->z.items[i]}));
    }
    return farthest;
}

static inline void push_apart(Sphere *a, Sphere *b, Vec3 normal, double impulse) {
    a->velocity = vec3_add_scaled(a->velocity, normal, -impulse * a->inverse_mass);
    b->velocity = vec3_add_scaled(b->velocity, normal, impulse * b->inverse_mass);
}

static inline double closing_speed(const Sphere *a, const Sphere *b, Vec3 normal) {
    return vec3_dot(vec3_sub(a->velocity, b->velocity), normal);
}

static inline Contact *add_bounce(SphereLayer *layer, ContactKind kind, const Sphere *sphere, Vec3 normal,
                                  double closing) {
    Vec3 at = vec3_add_scaled(sphere->position, normal, sphere->radius);
    Contact *contact = contacts_add(&layer->bounces, kind, at, normal, 2 * closing);
    contact_name(contact, 0, sphere->id, sphere->radius);
    return contact;
}

static inline void collide(const SubStep *step, SphereLayer *layer, Sphere *a, Sphere *b, Vec3 normal, double impulse) {
    const Vec3 before[] = {a->velocity, b->velocity};
    push_apart(a, b, normal, impulse);
    layer->collision.happened = true;
    layer->collision_step = step->number;
    for (int i = 0; i < 2; i++) {
        const Sphere *sphere = i == 0 ? a : b;
        layer->collision.bodies[i] =
            (Collider){sphere->id, sphere->inverse_mass, sphere->radius, {before[i], sphere->velocity}, {0}};
    }
}

void spheres_meet(const SubStep *step, int index) {
    Sphere *spheres = step->world->spheres.items;
    SphereLayer *layer = &step->world->layers.items[index];
    for (size_t i = 0; i < layer->contacts.count; i++)
        layer->loads.items[layer->contacts.items[i].pair] = layer->contacts.items[i].load;
    LANES_CALL(spheres_find_close)(spheres, layer);
    array_reserve(&layer->contacts, layer->close.count);

    size_t count = 0;
    for (size_t i = 0; i < layer->close.count; i++) {
        uint32_t pair = layer->close.items[i], first = layer->pairs.a.items[pair], second = layer->pairs.b.items[pair];
        Sphere *a = &spheres[first], *b = &spheres[second];
        Vec3 offset = vec3_sub(b->position, a->position);
        double distance = vec3_length(offset), overlap = a->radius + b->radius - distance;
        float load = layer->loads.items[pair];
        Vec3 normal = distance > 1e-100 ? vec3_scale(offset, 1 / distance) : parting_direction(a->id, b->id);
        double reduced_mass = 1 / (a->inverse_mass + b->inverse_mass), smaller = lesser(a->radius, b->radius);

        double closing = closing_speed(a, b, normal);
        if (closing > step->settling_speed && load == 0 && overlap >= 0) {
            collide(step, layer, a, b, normal, (1 + step->restitution) * closing * reduced_mass);
            contact_name(add_bounce(layer, CONTACT_BODIES, a, normal, closing), 1, b->id, b->radius);
        }
        /* Weighting by mass leaves the centre of mass, and so the potential energy, where it was. */
        double shift = greater(overlap - SLOP * smaller, 0) * reduced_mass;
        a->position = vec3_add_scaled(a->position, normal, -shift * a->inverse_mass);
        b->position = vec3_add_scaled(b->position, normal, shift * b->inverse_mass);
        layer->contacts.items[count] = (SphereContact){first, second, pair, load, normal, reduced_mass};
        count += (overlap >= 0) | (load > 0);
    }
    layer->contacts.count = count;
    /* A pair that has parted must not find its old load waiting when it next meets. */
    for (size_t pair = 0; pair < layer->loads.count; pair++)
        layer->loads.items[pair] = 0;
}

void spheres_repeat_loads(const SubStep *step, int index) {
    Sphere *spheres = step->world->spheres.items;
    const SphereLayer *layer = &step->world->layers.items[index];
    for (size_t i = 0; i < layer->contacts.count; i++) {
        const SphereContact *contact = &layer->contacts.items[i];
        push_apart(&spheres[contact->a], &spheres[contact->b], contact->normal, contact->load);
    }
}

void spheres_settle(const SubStep *step, int index) {
    Sphere *spheres = step->world->spheres.items;
    SphereLayer *layer = &step->world->layers.items[index];
    double growth = LOAD_GROWTH * step->gravity * step->seconds;
    for (size_t i = 0; i < layer->contacts.count; i++) {
        SphereContact *contact = &layer->contacts.items[i];
        Sphere *a = &spheres[contact->a], *b = &spheres[contact->b];
        /* Stop them closing; and take back what was too much, but never pull. */
        double impulse = greater(closing_speed(a, b, contact->normal) * contact->reduced_mass, -contact->load);
        push_apart(a, b, contact->normal, impulse);
        contact->load = (float)(contact->load + lesser(impulse, growth * contact->reduced_mass));
    }
}

/* One axis of a sphere at a wall. `outward` is 1 or -1, and `pull` is gravity's acceleration along the axis. */
static double meet_wall(const SubStep *step, double edge, double pull, double *position, double *velocity,
                        float *load) {
    double outward = *position > 0 ? 1 : -1, depth = fabs(*position) - edge, closing = *velocity * outward;
    if (depth < (*load > 0 ? -SPHERES_HOLD * (1 - edge) : 0)) {
        *load = 0;
        return 0;
    }
    *position = clamp(*position, -edge, edge);
    if (*load > 0) {
        *velocity -= outward * *load;
        return 0;
    }
    /* Moving it back against gravity takes energy, which its speed pays for. */
    if (pull != 0 && (pull * outward > 0 || fabs(closing) > step->settling_speed))
        closing = copysign(sqrt(greater(square(closing) - 2 * pull * outward * depth, 0)), closing);
    bool bounces = closing > step->settling_speed;
    *velocity = outward * (bounces ? -step->restitution * closing : closing);
    return bounces ? closing : 0;
}

static inline bool is_by_a_wall(const Sphere *sphere) {
    Vec3 at = sphere->position;
    return greater(greater(fabs(at.x), fabs(at.y)), fabs(at.z)) > 1 - (1 + SPHERES_HOLD) * sphere->radius;
}

void spheres_meet_walls(const SubStep *step, int index) {
    Indices *by_walls = &step->world->layers.items[index].by_walls;
    by_walls->count = 0;
    const CubeGrid *grid = &step->world->grid;
    for (uint32_t i = cube_grid_layer_start(grid, index), end = cube_grid_layer_start(grid, index + 1); i < end; i++) {
        Sphere *sphere = &step->world->spheres.items[i];
        float *load = sphere->wall_load;
        if (!is_by_a_wall(sphere)) {
            load[0] = load[1] = load[2] = 0;
            continue;
        }
        array_push(by_walls, i);
        double edge = 1 - sphere->radius;
        double *position[] = {&sphere->position.x, &sphere->position.y, &sphere->position.z};
        double *velocity[] = {&sphere->velocity.x, &sphere->velocity.y, &sphere->velocity.z};
        for (int axis = 0; axis < 3; axis++) {
            double closing =
                meet_wall(step, edge, axis == 1 ? -step->gravity : 0, position[axis], velocity[axis], &load[axis]);
            double outward[3] = {0};
            outward[axis] = copysign(1, *position[axis]);
            if (closing > 0)
                add_bounce(&step->world->layers.items[index], CONTACT_WALL, sphere, vec3_from_array(outward), closing);
        }
    }
}

static void settle_on_wall(double edge, double growth, double position, double *velocity, float *load) {
    if (fabs(position) < edge && *load == 0)
        return;
    double outward = position > 0 ? 1 : -1, impulse = greater(*velocity * outward, -*load);
    *velocity -= outward * impulse;
    *load = (float)(*load + lesser(impulse, growth));
}

void spheres_settle_walls(const SubStep *step, int index) {
    const Indices *by_walls = &step->world->layers.items[index].by_walls;
    double growth = LOAD_GROWTH * step->gravity * step->seconds;
    for (size_t i = 0; i < by_walls->count; i++) {
        Sphere *sphere = &step->world->spheres.items[by_walls->items[i]];
        double edge = 1 - sphere->radius;
        settle_on_wall(edge, growth, sphere->position.x, &sphere->velocity.x, &sphere->wall_load[0]);
        settle_on_wall(edge, growth, sphere->position.y, &sphere->velocity.y, &sphere->wall_load[1]);
        settle_on_wall(edge, growth, sphere->position.z, &sphere->velocity.z, &sphere->wall_load[2]);
    }
}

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
        for (int index = 0; index < world->grid.side; index++) {
            threads_give_way();
            list_layer(world, index);
        }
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
