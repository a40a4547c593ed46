#include "sim/spheres/spheres.h"

#include "base/invariant.h"
#include "sim/scatter.h"

#include <string.h>

#define CLASSIC_RADIUS 0.15
#define CLASSIC_COUNT 50.0
#define SMALLEST_VARIED 0.3 /* of the ordinary radius */
#define LARGEST_VARIED 1.5
enum { MOST_WITHOUT_GIANTS = 1000 }; /* so few can all be tried against each other */

double spheres_radius_for(size_t count) {
    return CLASSIC_RADIUS * maths_cbrt(lesser(CLASSIC_COUNT / (double)count, 1));
}

double spheres_largest_but_giants(const Spheres *world, double smallest, double largest) {
    double limit = 2 * greater(spheres_radius_for(world->spheres.count), smallest);
    if (largest <= limit || world->spheres.count <= MOST_WITHOUT_GIANTS)
        return largest;
    largest = smallest;
    for (size_t i = 0; i < world->spheres.count; i++)
        if (world->spheres.items[i].radius <= limit)
            largest = greater(largest, world->spheres.items[i].radius);
    return largest;
}

void spheres_clear(Spheres *world) {
    world->spheres.count = world->links.count = 0;
    world->core.next_id = 0;
    world->scattered_at = world->core.clock;
}

static void place(Sphere *sphere, Vec3 position, Vec3 velocity) {
    *sphere = (Sphere){position,
                       sphere->radius,
                       velocity,
                       sphere->inverse_mass,
                       {0},
                       sphere->id,
                       {(float)position.x, (float)position.y, (float)position.z}};
}

void spheres_add(Spheres *world, uint32_t id, Vec3 position, Vec3 velocity, double radius) {
    double ratio = world->radius / radius;
    Sphere sphere = {.radius = radius, .inverse_mass = ratio * ratio * ratio, .id = id};
    place(&sphere, position, velocity);
    array_push(&world->spheres, sphere);
    if (id >= world->core.next_id)
        world->core.next_id = id + 1;
}

void spheres_scatter(Spheres *world) {
    double smallest = world->radius, largest = world->radius;
    for (size_t i = 0; i < world->spheres.count; i++) {
        smallest = lesser(smallest, world->spheres.items[i].radius);
        largest = greater(largest, world->spheres.items[i].radius);
    }
    largest = spheres_largest_but_giants(world, smallest, largest);
    Scatter scatter = scatter_begin(1, world->spheres.count, largest);
    for (int pass = 0; pass < 2; pass++) { /* giants first, while there is room for them */
        for (size_t i = 0; i < world->spheres.count; i++) {
            Sphere *sphere = &world->spheres.items[i];
            if ((sphere->radius > largest) != (pass == 0))
                continue;
            Vec3 position = scatter_place(&scatter, &world->core.random, sphere->radius);
            place(sphere, position, random_in_box(&world->core.random, vec3_splat(1)));
        }
    }
    scatter_end(&scatter);
    world->links.count = 0;
    world->scattered_at = world->core.clock;
}

void spheres_restart(Spheres *world, const SphereRules *rules, size_t count) {
    spheres_clear(world);
    world->radius = spheres_radius_for(count);
    array_reserve(&world->spheres, count);
    for (uint32_t id = 0; id < count; id++) {
        /* Evenly spaced sizes span the whole range however few there are; the largest are placed first. */
        double size = 1;
        if (rules->varied && count > 1)
            size = LARGEST_VARIED - (LARGEST_VARIED - SMALLEST_VARIED) * id / (double)(count - 1);
        spheres_add(world, id, vec3_splat(0), vec3_splat(0), size * world->radius);
    }
    spheres_scatter(world);
}

void spheres_shake(Spheres *world) {
    const Vec3 lift = {0, 1.5, 0};
    for (size_t i = 0; i < world->spheres.count; i++) {
        Sphere *sphere = &world->spheres.items[i];
        sphere->velocity =
            vec3_add(sphere->velocity, vec3_add(lift, random_in_box(&world->core.random, vec3_splat(1))));
    }
}

double spheres_countdown(const Spheres *world, const SphereRules *rules) {
    if (rules->reset_seconds <= 0)
        return INFINITY;
    double period = greater(round(rules->reset_seconds * TICKS_PER_SECOND), 1);
    return greater(period - (world->core.clock - world->scattered_at), 0) / TICKS_PER_SECOND;
}

void sphere_contacts_resize(SphereContacts *contacts, size_t count) {
    size_t room = count + LANES_PADDING;
    contacts->spheres.count = 0;
    pairs_make_room(&contacts->spheres, room);
    contacts->spheres.count = count;
    array_reserve(&contacts->pairs, room);
    array_reserve(&contacts->loads, room);
    array_reserve(&contacts->masses, room);
    array_reserve(&contacts->normals, 4 * room);
    array_reserve(&contacts->batches, room);
    memset(contacts->loads.items + count, 0, LANES_PADDING * sizeof(float));
}

static void free_contacts(SphereContacts *contacts) {
    pairs_free(&contacts->spheres);
    array_free(&contacts->pairs);
    array_free(&contacts->loads);
    array_free(&contacts->masses);
    array_free(&contacts->normals);
    array_free(&contacts->batches);
}

void spheres_free(Spheres *world) {
    for (size_t i = 0; i < world->layers.count; i++) {
        SphereLayer *layer = &world->layers.items[i];
        pairs_free(&layer->pairs);
        array_free(&layer->loads);
        array_free(&layer->close);
        array_free(&layer->by_walls);
        free_contacts(&layer->contacts);
        array_free(&layer->bounces);
    }
    array_free(&world->contacts);
    array_free(&world->layers);
    array_free(&world->spheres);
    array_free(&world->spare);
    array_free(&world->links);
    array_free(&world->positions);
    array_free(&world->velocities);
    array_free(&world->last_batches);
    array_free(&world->new_slots);
    array_free(&world->giants);
    cube_grid_free(&world->grid);
}

void spheres_snapshot(const Spheres *world, Bytes *bytes) {
    bytes_append(bytes, world, offsetof(Spheres, spheres));
    bytes_append_array(bytes, &world->spheres);
    bytes_append_array(bytes, &world->links);
}

void spheres_restore(Spheres *world, const char *snapshot) {
    bytes_take(&snapshot, world, offsetof(Spheres, spheres));
    bytes_take_array(&snapshot, &world->spheres);
    bytes_take_array(&snapshot, &world->links);
}
