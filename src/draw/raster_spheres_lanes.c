/* Lit spheres. In a crowd most of each is hidden, so a quick pass from front to back first finds the parts that show.
 */
#include "draw/paint.h"

/* Strips begin on a multiple of their width, where loads and stores are quickest. */
static inline Span strips_of(const Band *band, const Shape *shape) {
    Span span = span_of(band, shape->sphere.x - shape->sphere.radius, shape->sphere.x + shape->sphere.radius);
    return (Span){span.left / FLOAT_LANES, (span.right + FLOAT_LANES - 1) / FLOAT_LANES};
}

/* For each column of a strip, the set of rows whose centres are inside a circle around the sphere's centre. */
static inline Ints rows_within(const Band *band, const Shape *shape, int strip, float radius_squared) {
    Floats run = centres_from(strip * FLOAT_LANES) - shape->sphere.x, zero = floats_splat(0);
    Floats chord = floats_sqrt(floats_max(radius_squared - run * run, zero));
    float middle = shape->sphere.y - (float)band->top + 0.5F;
    return ints_bits_from(floats_to_ints(floats_max(middle - chord, zero))) &
           ~ints_bits_from(floats_to_ints(floats_max(middle + chord, zero)));
}

static inline void hide_behind(const Band *band, const Shape *shape) {
    float radius = shape->sphere.radius;
    uint32_t *hidden = band->memory->hidden.items;
    Span strips = strips_of(band, shape);
    for (int strip = strips.left; strip < strips.right; strip++) {
        uint32_t *columns = hidden + (ptrdiff_t)strip * FLOAT_LANES;
        ints_store(columns, ints_load(columns) | rows_within(band, shape, strip, radius * (radius - 1.01F)));
    }
}

static Light light_of(Vec3 toward) {
    Vec3 half = vec3_scale(vec3_unit(vec3_add(toward, (Vec3){0, 0, 1})), SPHERE_SHARPNESS),
         lit = vec3_scale(toward, 1 - SPHERE_AMBIENT);
    return (Light){(float)lit.x, (float)lit.y, (float)lit.z, (float)half.x, (float)half.y, (float)half.z};
}

const uint32_t *LANES_NAME(raster_plan_spheres)(const DrawList *list, const Indices *shapes, Band *band) {
    BandMemory *memory = band->memory;
    band->light = light_of(list->light);
    for (int row = 0; row < BAND_ROWS; row++)
        memset(band->nearness + row * band->stride + band->left, 0,
               (size_t)(band->right - band->left + LANES_PADDING) * sizeof(float));
    array_resize(&memory->hidden, band->stride);
    memset(memory->hidden.items, 0, memory->hidden.count * sizeof(uint32_t));
    memory->strips.count = 0;
    array_reserve(&memory->strips, 1);

    /* A sphere hides only those wholly behind it, as others may poke through. So `hider` trails behind `i`. */
    size_t hider = shapes->count;
    float farthest_hider = INFINITY;
    for (size_t i = shapes->count; i-- > 0;) {
        const Shape shape = list->shapes.items[shapes->items[i]];
        if (shape.kind != SHAPE_SPHERE)
            continue;
        float front = shape.sphere.nearness + shape.sphere.bulge;
        for (; hider > i + 1; hider--) {
            const Shape *other = &list->shapes.items[shapes->items[hider - 1]];
            if (other->kind != SHAPE_SPHERE || other->colour.alpha < 255)
                continue;
            if (other->sphere.nearness < front)
                break;
            hide_behind(band, other);
            farthest_hider = least(farthest_hider, other->sphere.nearness);
        }
        Span strips = strips_of(band, &shape);
        Ints is_behind = ints_splat(front <= farthest_hider ? -1 : 0);
        array_reserve(&memory->strips, memory->strips.count + (size_t)(strips.right - strips.left));
        for (int strip = strips.right - 1; strip >= strips.left; strip--) {
            Ints touched = rows_within(band, &shape, strip, shape.sphere.radius * (shape.sphere.radius + 1));
            Ints hidden = ints_load(memory->hidden.items + (ptrdiff_t)strip * FLOAT_LANES) & is_behind;
            memory->strips.items[memory->strips.count++] = ints_any(touched & ~hidden);
        }
    }
    return memory->strips.items + memory->strips.count; /* it is read from its end */
}

/* Rows of strips, on their way through the short passes below. In one long pass each step would wait for the one
 * before it; in short ones, the processor works on several rows at once. */
enum { BATCH = 2 * BAND_ROWS };
typedef struct {
    int count;
    ptrdiff_t at[BATCH];
    Floats nz_squared[BATCH], nz[BATCH]; /* of the normal */
    Floats lit[BATCH], shine[BATCH], cover[BATCH];
} Surface;

static inline void add_rows(const Band *band, const Shape *shape, int x, uint32_t rows, Surface *surface) {
    float per_radius = 1 / shape->sphere.radius, first_rise = (float)band->top + 0.5F - shape->sphere.y;
    Floats nx = (centres_from(x) - shape->sphere.x) * per_radius, across = 1 - nx * nx;
    Floats lit_across = nx * band->light.x + SPHERE_AMBIENT,
           shine_across = nx * band->light.half_x + (1 - SPHERE_SHARPNESS);
    int i = surface->count;
    for (; rows; rows &= rows - 1, i++) {
        int row = (int)lanes_lowest(rows);
        Floats ny = floats_splat(((float)row + first_rise) * per_radius);
        surface->at[i] = row * band->stride + x;
        surface->nz_squared[i] = across - ny * ny;
        surface->lit[i] = lit_across + ny * band->light.y;
        surface->shine[i] = shine_across + ny * band->light.half_y;
    }
    surface->count = i;
}

static inline void finish_surface(const Band *band, const Shape *shape, Surface *surface) {
    const Floats zero = floats_splat(0), one = floats_splat(1);
    const Paint paint = paint_of(shape->colour);
    const float radius = shape->sphere.radius, bulge = shape->sphere.bulge;
    const float pixels_per_nearness = radius / bulge; /* makes the seam between two spheres as smooth as their rims */
    const int count = surface->count;
    for (int i = 0; i < count; i++)
        surface->nz[i] = floats_sqrt(floats_max(surface->nz_squared[i], zero));
    for (int i = 0; i < count; i++) {
        Floats nz = surface->nz[i], own = shape->sphere.nearness + nz * bulge,
               other = floats_load(band->nearness + surface->at[i]);
        /* Near the rim, (1 - d^2) / 2 is the distance inside it, in radii. */
        Floats inside = floats_min(surface->nz_squared[i] * (radius / 2), (own - other) * pixels_per_nearness);
        floats_store(band->nearness + surface->at[i], floats_select(inside > 0, own, other));
        surface->cover[i] = inside;
        surface->lit[i] =
            floats_min(floats_max(surface->lit[i] + nz * band->light.z, floats_splat(SPHERE_AMBIENT)), one);
        surface->shine[i] = floats_saturate(surface->shine[i] + nz * band->light.half_z);
    }
    for (int i = 0; i < count; i++) {
        Floats cover = floats_saturate(surface->cover[i] + 0.5F) * paint.weight,
               shine = surface->shine[i] * surface->shine[i];
        surface->cover[i] = cover;
        surface->shine[i] = (shine * shine) * (cover * SPHERE_GLOSS);
    }
    for (int i = 0; i < count; i++) {
        Floats cover = surface->cover[i], white = surface->shine[i];
        mix(band->pixels + surface->at[i], &paint, in_both_halves(cover),
            in_both_halves((cover - white) * surface->lit[i]), in_both_halves(white));
    }
    surface->count = 0;
}

const uint32_t *LANES_NAME(raster_paint_sphere)(const Band *shared_band, const Shape *shared_shape,
                                                const uint32_t *plan) {
    const Band band = *shared_band; /* copies, which the stores to pixels cannot be suspected of changing */
    const Shape shape = *shared_shape;
    Surface surface;
    surface.count = 0;
    Span strips = strips_of(&band, &shape);
    for (int strip = strips.left; strip < strips.right; strip++) {
        if (*--plan)
            add_rows(&band, &shape, strip * FLOAT_LANES, *plan, &surface);
        if (surface.count > (strip + 1 < strips.right ? BATCH - BAND_ROWS : 0))
            finish_surface(&band, &shape, &surface);
    }
    return plan;
}
