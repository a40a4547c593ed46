/* The shapes, eight pixels at a time. Each works out how far a pixel's centre is inside its edge, and that plus
 * one half, held to [0, 1], is how much of the pixel it covers. */
#include "base/lanes.h"
#include "draw/raster.h"

/* A colour, spread out so that red and blue can be multiplied at once, in the two halves of a lane. */
typedef struct {
    Shorts red_blue, green;
    float weight; /* its alpha, out of 256 */
} Paint;

/* The columns from `left` up to, but not including, `right`. */
typedef struct {
    int left, right;
} Span;

/* The rows of a band that a shape may touch. */
typedef struct {
    int top, bottom;
} Rows;

static inline float least(float a, float b) {
    return a < b ? a : b;
}
static inline float most(float a, float b) {
    return a > b ? a : b;
}

static inline Paint paint_of(Colour colour) {
    return (Paint){(Shorts)ints_splat(colour.red << 16 | colour.blue), (Shorts)ints_splat(colour.green),
                   (float)colour.alpha * (256.0F / 255)};
}

/* The pixels that the stretch from `from` to `to` of a row touches. */
static inline Span span_of(const Band *band, float from, float to) {
    float width = (float)band->width;
    return (Span){(int)least(most(from, 0), width), (int)least(most(to + 1, 0), width)};
}

static inline Floats centres_from(int x) {
    return FLOAT_RAMP + ((float)x + 0.5F);
}

static inline ptrdiff_t offset_of(const Band *band, int x, int y) {
    return (y - band->top) * band->stride + x;
}

static inline Shorts in_both_halves(Floats weight) {
    return ints_in_both_halves(floats_to_ints(weight));
}

/* pixels = (pixels x (256 - cover) + paint x gain + 255 x white) / 256, where gain + white <= cover <= 256 */
static inline void mix(uint32_t *pixels, const Paint *paint, Shorts cover, Shorts gain, Shorts white) {
    Shorts under = (Shorts)ints_load(pixels), keep = 256 - cover, shine = (white << 8) - white;
    Shorts red_blue = (under & 0xFF) * keep + paint->red_blue * gain + shine;
    Shorts green = (under >> 8) * keep + paint->green * gain + shine;
    ints_store(pixels, (Ints)(red_blue >> 8) | ((Ints)green & 0xFF00));
}

static inline void blend(uint32_t *pixels, const Paint *paint, Floats coverage) {
    Shorts cover = in_both_halves(coverage * paint->weight);
    mix(pixels, paint, cover, cover, (Shorts){0});
}

static inline void paint_ring_span(const Band *band, const Shape *shape, const Paint *paint, int y, Span span,
                                   int stop) {
    float rise = (float)y + 0.5F - shape->ring.y, inside = shape->ring.half_width + 0.5F;
    for (int x = span.left; x < span.right; x += FLOAT_LANES) {
        Floats run = centres_from(x) - shape->ring.x;
        Floats coverage =
            floats_saturate(inside - floats_abs(floats_sqrt(run * run + rise * rise) - shape->ring.radius));
        if (stop < x + FLOAT_LANES)
            coverage = floats_select(centres_from(x) < (float)stop, coverage, floats_splat(0));
        blend(band->pixels + offset_of(band, x, y), paint, coverage);
    }
}

static void paint_ring(const Band *band, const Shape *shape, const Paint *paint, Rows rows) {
    const float small = 12; /* a ring with this radius or less is not worth searching for its hole */
    float centre = shape->ring.x, outer = shape->ring.radius + shape->ring.half_width;
    float inner = shape->ring.radius - shape->ring.half_width - 1;
    Span whole = span_of(band, centre - outer, centre + outer);
    for (int y = rows.top; y < rows.bottom; y++) {
        if (outer <= small) {
            paint_ring_span(band, shape, paint, y, whole, INT32_MAX);
            continue;
        }
        float rise = fabsf((float)y + 0.5F - shape->ring.y);
        float chord = sqrtf(most((outer + 0.5F - rise) * (outer + 0.5F + rise), 0));
        float hole = inner > rise ? sqrtf((inner - rise) * (inner + rise)) : 0;
        Span right = span_of(band, centre + hole, centre + chord);
        paint_ring_span(band, shape, paint, y, span_of(band, centre - chord, centre - hole), right.left);
        paint_ring_span(band, shape, paint, y, right, INT32_MAX);
    }
}

static void paint_stroke(const Band *band, const Shape *shape, const Paint *paint, Rows rows) {
    float dx = shape->stroke.dx, dy = shape->stroke.dy, per_length_squared = 1 / (dx * dx + dy * dy + 1e-6F);
    float reach = shape->stroke.radius + most(shape->stroke.taper, 0);
    float shading = shape->stroke.shading / (reach + 0.5F), mid_tone = 1 - shape->stroke.shading;
    Span span = span_of(band, shape->stroke.x + least(dx, 0) - reach, shape->stroke.x + most(dx, 0) + reach);
    bool slants = span.right - span.left > 2 * FLOAT_LANES && fabsf(dy) > 1;
    for (int y = rows.top; y < rows.bottom; y++) {
        float rise = (float)y + 0.5F - shape->stroke.y;
        if (slants) { /* only the part of the line within reach of this row matters */
            float first = dx * least(most((rise - reach - 0.5F) / dy, 0), 1),
                  second = dx * least(most((rise + reach + 0.5F) / dy, 0), 1);
            span = span_of(band, shape->stroke.x + least(first, second) - reach,
                           shape->stroke.x + most(first, second) + reach);
        }
        for (int x = span.left; x < span.right; x += FLOAT_LANES) {
            Floats run = centres_from(x) - shape->stroke.x;
            Floats along = floats_saturate((run * dx + rise * dy) * per_length_squared);
            Floats aside_x = run - along * dx, aside_y = rise - along * dy;
            Floats inside =
                shape->stroke.radius + along * shape->stroke.taper - floats_sqrt(aside_x * aside_x + aside_y * aside_y);
            Floats cover = floats_saturate(inside + 0.5F) * paint->weight;
            ptrdiff_t at = offset_of(band, x, y);
            if (shape->stroke.nearness > 0)
                cover = floats_select(shape->stroke.nearness + along * shape->stroke.nearing >=
                                          floats_load(band->nearness + at),
                                      cover, floats_splat(0));
            Floats tone = floats_saturate(mid_tone - aside_y * shading);
            mix(band->pixels + at, paint, in_both_halves(cover), in_both_halves(cover * tone), (Shorts){0});
        }
    }
}

static void paint_polygon(const Band *band, const Shape *shape, const Paint *paint, Rows rows) {
    const float *xs = shape->polygon.x, *ys = shape->polygon.y;
    int corners = shape->polygon.corners;
    float inward_x[4], inward_y[4], left = xs[0], right = xs[0];
    for (int i = 0; i < corners; i++) {
        int next = i + 1 < corners ? i + 1 : 0;
        float dx = xs[next] - xs[i], dy = ys[next] - ys[i], per_length = 1 / sqrtf(dx * dx + dy * dy + 1e-12F);
        inward_x[i] = -dy * per_length;
        inward_y[i] = dx * per_length;
        left = least(left, xs[i]);
        right = most(right, xs[i]);
    }
    Span span = span_of(band, left, right);
    for (int y = rows.top; y < rows.bottom; y++) {
        for (int x = span.left; x < span.right; x += FLOAT_LANES) {
            Floats centres = centres_from(x), inside = right - centres; /* which blunts a needle-sharp corner */
            for (int i = 0; i < corners; i++)
                inside = floats_min(inside, (centres - xs[i]) * inward_x[i] + ((float)y + 0.5F - ys[i]) * inward_y[i]);
            if (ints_mask(inside > -0.5F))
                blend(band->pixels + offset_of(band, x, y), paint, floats_saturate(inside + 0.5F));
        }
    }
}

static void paint_box(const Band *band, const Shape *shape, const Paint *paint, Rows rows) {
    int right = shape->box.right;
    Ints solid = ints_splat((int32_t)colour_pixel(shape->colour));
    for (int y = rows.top; y < rows.bottom; y++) {
        int x = shape->box.left;
        for (; shape->colour.alpha == 255 && x + FLOAT_LANES <= right; x += FLOAT_LANES)
            ints_store(band->pixels + offset_of(band, x, y), solid);
        for (; x < right; x += FLOAT_LANES)
            blend(band->pixels + offset_of(band, x, y), paint, floats_saturate((float)(right - x) - FLOAT_RAMP));
    }
}

static void paint_glow(const Band *band, const Shape *shape, const Paint *paint, Rows rows) {
    float per_width = 1 / shape->glow.width, per_height = 1 / shape->glow.height;
    Span span = span_of(band, shape->glow.x - shape->glow.width + 0.5F, shape->glow.x + shape->glow.width - 0.5F);
    for (int y = rows.top; y < rows.bottom; y++) {
        float rise = ((float)y + 0.5F - shape->glow.y) * per_height;
        for (int x = span.left; x < span.right; x += FLOAT_LANES) {
            Floats run = (centres_from(x) - shape->glow.x) * per_width;
            Floats depth = floats_max((1 - rise * rise) - run * run, floats_splat(0));
            ptrdiff_t at = offset_of(band, x, y);
            if (shape->glow.nearness > 0)
                depth = floats_select(shape->glow.nearness >= floats_load(band->nearness + at), depth, floats_splat(0));
            blend(band->pixels + at, paint, depth * depth);
        }
    }
}

#define AMBIENT 0.22F
#define GLOSS 0.7F
#define HIGHLIGHT_SHARPNESS 10.0F

/* Where the light comes from, and the direction halfway between that and the eye, where the highlight sits. Each is
 * already multiplied by what its dot product would be. */
typedef struct {
    float x, y, z, half_x, half_y, half_z;
} Light;

/* A strip of a sphere, eight pixels wide, between the two passes over it. In one pass each step would wait for the
 * one before it; in two, the processor can work on several rows at once. */
typedef struct {
    Floats nx, ny[BAND_ROWS], nz[BAND_ROWS]; /* the normal */
    Floats cover[BAND_ROWS];
} Strip;

static inline void find_surface(const Band *band, const Shape *shape, const Paint *paint, ptrdiff_t at, int rows,
                                Floats ny, Strip *strip) {
    float radius = shape->sphere.radius, nearness = shape->sphere.nearness, bulge = shape->sphere.bulge,
          per_radius = 1 / radius;
    float pixels_per_nearness = radius / bulge; /* makes the seam between two spheres as smooth as their rims */
    Floats across = 1 - strip->nx * strip->nx;
    for (int row = 0; row < rows; row++, at += band->stride, ny += per_radius) {
        Floats nz_squared = across - ny * ny, nz = floats_sqrt(floats_max(nz_squared, floats_splat(0)));
        Floats own = nearness + nz * bulge, other = floats_load(band->nearness + at);
        /* Near the rim, (1 - d^2) / 2 is the distance inside it, in radii. */
        Floats inside = floats_min(nz_squared * (radius / 2), (own - other) * pixels_per_nearness);
        floats_store(band->nearness + at, floats_select(inside > 0, own, other));
        strip->cover[row] = floats_saturate(inside + 0.5F) * paint->weight;
        strip->ny[row] = ny;
        strip->nz[row] = nz;
    }
}

static inline void shade_surface(const Band *band, const Paint *paint, ptrdiff_t at, int rows, const Light *light,
                                 const Strip *strip) {
    Floats lit_across = strip->nx * light->x + AMBIENT,
           shine_across = strip->nx * light->half_x + (1 - HIGHLIGHT_SHARPNESS);
    for (int row = 0; row < rows; row++, at += band->stride) {
        Floats lit = (lit_across + strip->ny[row] * light->y) + strip->nz[row] * light->z;
        Floats shine =
            floats_saturate((shine_across + strip->ny[row] * light->half_y) + strip->nz[row] * light->half_z);
        lit = floats_min(floats_max(lit, floats_splat(AMBIENT)), floats_splat(1));
        shine *= shine;
        Floats cover = strip->cover[row], white = (shine * shine) * (cover * GLOSS);
        mix(band->pixels + at, paint, in_both_halves(cover), in_both_halves((cover - white) * lit),
            in_both_halves(white));
    }
}

static void paint_sphere(const Band *band, const Shape *shape, const Paint *paint, Rows rows, const Light *light) {
    float radius = shape->sphere.radius, per_radius = 1 / radius, centre_x = shape->sphere.x,
          centre_y = shape->sphere.y;
    Span span = span_of(band, centre_x - radius, centre_x + radius);
    for (int x = span.left; x < span.right; x += FLOAT_LANES) {
        float aside = most(most((float)x - centre_x, centre_x - (float)(x + FLOAT_LANES)), 0);
        float chord = sqrtf(most(radius * radius - aside * aside, 0));
        int top = (int)most(centre_y - chord, (float)rows.top),
            count = (int)least(centre_y + chord + 1, (float)rows.bottom) - top;
        Strip strip;
        strip.nx = (centres_from(x) - centre_x) * per_radius;
        find_surface(band, shape, paint, offset_of(band, x, top), count,
                     floats_splat(((float)top + 0.5F - centre_y) * per_radius), &strip);
        shade_surface(band, paint, offset_of(band, x, top), count, light, &strip);
    }
}

static void paint_mask(const Band *band, const Shape *shape, const Paint *paint, Rows rows) {
    int left = shape->mask.left, right = left + shape->mask.width;
    for (int y = rows.top; y < rows.bottom; y++) {
        const uint8_t *row = shape->mask.coverage + (ptrdiff_t)(y - shape->mask.top) * shape->mask.width;
        for (int x = left > 0 ? left : 0; x < right && x < band->width; x += FLOAT_LANES) {
            Floats coverage;
            for (int i = 0; i < FLOAT_LANES; i++)
                coverage[i] = row[x - left + i];
            blend(band->pixels + offset_of(band, x, y), paint,
                  floats_min(coverage / 255, floats_saturate((float)(right - x) - FLOAT_RAMP)));
        }
    }
}

void LANES_NAME(raster_paint_band)(const DrawList *list, const Indices *shapes, Band band) {
    ptrdiff_t size = (band.bottom - band.top) * band.stride;
    Ints background = ints_splat((int32_t)colour_pixel(list->background));
    for (ptrdiff_t i = 0; i < size; i += FLOAT_LANES)
        ints_store(band.pixels + i, background);
    if (list->has_depth)
        memset(band.nearness, 0, (size_t)size * sizeof(float));
    Vec3 half = vec3_scale(vec3_unit(vec3_add(list->light, (Vec3){0, 0, 1})), HIGHLIGHT_SHARPNESS),
         toward = vec3_scale(list->light, 1 - AMBIENT);
    Light light = {(float)toward.x, (float)toward.y, (float)toward.z, (float)half.x, (float)half.y, (float)half.z};

    for (size_t i = 0; i < shapes->count; i++) {
        /* A copy, which the stores to pixels cannot be suspected of changing. */
        Shape shape = list->shapes.items[shapes->items[i]];
        Paint paint = paint_of(shape.colour);
        Rows rows = {shape.top > band.top ? shape.top : band.top,
                     shape.bottom < band.bottom ? shape.bottom : band.bottom};
        switch ((ShapeKind)shape.kind) {
        case SHAPE_RING:
            paint_ring(&band, &shape, &paint, rows);
            break;
        case SHAPE_STROKE:

            paint_stroke(&band, &shape, &paint, rows);
            break;
        case SHAPE_POLYGON:
            paint_polygon(&band, &shape, &paint, rows);
            break;
        case SHAPE_BOX:
            paint_box(&band, &shape, &paint, rows);
            break;
        case SHAPE_GLOW:
            paint_glow(&band, &shape, &paint, rows);
            break;
        case SHAPE_SPHERE:
            paint_sphere(&band, &shape, &paint, rows, &light);
            break;
        case SHAPE_MASK:
            paint_mask(&band, &shape, &paint, rows);
            break;
        }
    }
}
