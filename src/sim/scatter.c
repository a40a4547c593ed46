#include "sim/scatter.h"

#include <string.h>

enum { TRIES = 200, SPARE_LOOKS = 20000000, LOOKS_EACH = 200 };

Scatter scatter_begin(double half, size_t count, double largest_radius) {
    Scatter scatter = {.half = half, .side = (int)clamp(half / largest_radius, 1, maths_cbrt((double)count + 1))};
    scatter.looks_left = SPARE_LOOKS;
    array_resize(&scatter.first, (size_t)scatter.side * (size_t)scatter.side * (size_t)scatter.side);
    memset(scatter.first.items, 0, scatter.first.count * sizeof(uint32_t));
    array_reserve(&scatter.placed, count);
    return scatter;
}

static int cell_along(const Scatter *scatter, double coordinate) {
    return (int)clamp((coordinate / scatter->half + 1) / 2 * scatter->side, 0, scatter->side - 1);
}

static uint32_t *cell_at(const Scatter *scatter, int x, int y, int z) {
    return &scatter->first.items[(z * scatter->side + y) * scatter->side + x];
}

static bool is_clear_of(Scatter *scatter, uint32_t first, Vec3 centre, double radius) {
    for (uint32_t link = first; link; link = scatter->placed.items[link - 1].next) {
        const Scattered *other = &scatter->placed.items[link - 1];
        scatter->looks_left--;
        if (vec3_distance_squared(centre, other->centre) <= square(radius + other->radius))
            return false;
    }
    return true;
}

static bool is_free(Scatter *scatter, Vec3 centre, double radius) {
    double reach = radius + scatter->half / scatter->side;
    for (int z = cell_along(scatter, centre.z - reach); z <= cell_along(scatter, centre.z + reach); z++)
        for (int y = cell_along(scatter, centre.y - reach); y <= cell_along(scatter, centre.y + reach); y++)
            for (int x = cell_along(scatter, centre.x - reach); x <= cell_along(scatter, centre.x + reach); x++)
                if (!is_clear_of(scatter, *cell_at(scatter, x, y, z), centre, radius))
                    return false;
    return is_clear_of(scatter, scatter->first_large, centre, radius);
}

Vec3 scatter_place(Scatter *scatter, Random *random, double radius) {
    Vec3 centre;
    int tries = 0;
    scatter->looks_left += LOOKS_EACH;
    do {
        centre = random_in_box(random, vec3_splat(scatter->half - radius));
    } while (++tries < TRIES && scatter->looks_left > 0 && !is_free(scatter, centre, radius));
    uint32_t *first =
        cell_at(scatter, cell_along(scatter, centre.x), cell_along(scatter, centre.y), cell_along(scatter, centre.z));
    if (radius > scatter->half / scatter->side)
        first = &scatter->first_large;
    array_push(&scatter->placed, (Scattered){centre, radius, *first});
    *first = (uint32_t)scatter->placed.count;
    return centre;
}

void scatter_end(Scatter *scatter) {
    array_free(&scatter->first);
    array_free(&scatter->placed);
}
