#include "draw/paint.h"

/* ---- Whole faces that are a few pixels wide, each as one shape ---- */

static inline void paint_eyed_ring(const Band *band, const Shape *shape, const Paint *paint, Rows rows) {
    float radius = shape->eyed.radius, outer = radius + shape->eyed.half_width;
    Span span = span_of(band, shape->eyed.x - outer, shape->eyed.x + outer);
    for (int x = span.left; x < span.right; x += FLOAT_LANES) {
        Floats run = centres_from(x) - shape->eyed.x;
        for (int y = rows.top; y < rows.bottom; y++) {
            float rise = (float)y + 0.5F - shape->eyed.y;
            Floats squared = run * run + rise * rise;
            /* |p - e|^2 = p^2 - 2 p . e + e^2, and the nearer eye is the one that makes p . e positive */
            Floats from_eye =
                squared + radius * radius / 4 - 2 * floats_abs(run * shape->eyed.eye_x + rise * shape->eyed.eye_y);
            Floats head = shape->eyed.half_width - floats_abs(floats_sqrt(squared) - radius);
            Floats eye = shape->eyed.eye_half_width - floats_abs(floats_sqrt(floats_abs(from_eye)) - radius / 2);
            blend(band->pixels + offset_of(band, x, y), paint, floats_saturate(floats_max(head, eye) + 0.5F));
        }
    }
}

/* The eyes are painted by taking light out of the fill, which for dots this small looks like any dark ink. */
static inline void paint_eyed_disc(const Band *band, const Shape *shape, const Paint *paint, Rows rows) {
    float radius = shape->eyed_disc.radius, eye_x = shape->eyed_disc.eye_x, eye_y = shape->eyed_disc.eye_y;
    float eye_radius = shape->eyed_disc.eye_radius;
    float per_radius = 0.5F / radius, per_eye = 0.5F / (eye_radius + 0.25F),
          ink = (float)shape->eyed_disc.ink.alpha / 255.0F;
    float eye_edge = (eye_radius + 0.5F) * (eye_radius + 0.5F) - eye_x * eye_x - eye_y * eye_y;
    Span span = span_of(band, shape->eyed_disc.x - radius, shape->eyed_disc.x + radius);
    for (int x = span.left; x < span.right; x += FLOAT_LANES) {
        Floats run = centres_from(x) - shape->eyed_disc.x;
        for (int y = rows.top; y < rows.bottom; y++) {
            float rise = (float)y + 0.5F - shape->eyed_disc.y;
            /* Near an edge of radius r, (r^2 - d^2) / 2r is the distance inside it, and needs no square root. */
            Floats squared = run * run + rise * rise;
            Floats cover = floats_saturate((radius * radius - squared) * per_radius + 0.5F) * paint->weight;
            Floats eye = floats_saturate((eye_edge - squared + 2 * floats_abs(run * eye_x + rise * eye_y)) * per_eye);
            mix(band->pixels + offset_of(band, x, y), paint, in_both_halves(cover),
                in_both_halves(cover * (1 - ink * eye)), (Shorts){0});
        }
    }
}

/* The shapes, a vector of pixels at a time. Each works out how far a pixel's centre is inside its edge, and that plus
 * one half, held to [0, 1], is how much of the pixel it covers. */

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

/* An opaque run of pixels. Returns where it stopped, which is short of `right` by less than a vector. */
static inline int fill_run(const Band *band, int x, int right, int y, Colour colour) {
    Ints solid = ints_splat((int32_t)colour_pixel(colour));
    for (; colour.alpha == 255 && x + FLOAT_LANES <= right; x += FLOAT_LANES)
        ints_store(band->pixels + offset_of(band, x, y), solid);
    return x;
}

/* A point p is inside if |p + (p . s) s stretch| < radius, which undoes a squash along s. */
static void paint_disc(const Band *band, const Shape *shape, const Paint *paint, Rows rows) {
    float radius = shape->disc.radius, squash_x = shape->disc.squash_x, squash_y = shape->disc.squash_y;
    float squash = sqrtf(squash_x * squash_x + squash_y * squash_y),
          stretch = squash > 0 ? 1 / (squash * (1 - squash)) : 0;
    float solid = (radius - shape->disc.rim - 1) * (1 - squash);
    Paint ink = paint_of(shape->disc.ink);
    for (int y = rows.top; y < rows.bottom; y++) {
        float rise = (float)y + 0.5F - shape->disc.y;
        float chord = sqrtf(most((radius + 0.5F - rise) * (radius + 0.5F + rise), 0));
        float core = solid > fabsf(rise) ? sqrtf((solid - rise) * (solid + rise)) : 0;
        Span span = span_of(band, shape->disc.x - chord, shape->disc.x + chord);
        Span inner = span_of(band, shape->disc.x - core, shape->disc.x + core - 1);
        for (int x = span.left; x < span.right; x += FLOAT_LANES) {
            if (x >= inner.left)
                x = fill_run(band, x, inner.right, y, shape->colour);
            Floats run = centres_from(x) - shape->disc.x, along = (run * squash_x + rise * squash_y) * stretch;
            Floats across = run + along * squash_x, up = rise + along * squash_y;
            Floats inside = radius + 0.5F - floats_sqrt(across * across + up * up);
            if (shape->disc.rim > 0)
                blend(band->pixels + offset_of(band, x, y), &ink, floats_saturate(inside));
            blend(band->pixels + offset_of(band, x, y), paint, floats_saturate(inside - shape->disc.rim));
        }
    }
}

static void paint_box(const Band *band, const Shape *shape, const Paint *paint, Rows rows) {
    int left = int_clamp(shape->box.left, band->left, band->right),
        right = int_clamp(shape->box.right, band->left, band->right);
    float corner = (float)shape->box.corner;
    for (int y = rows.top; y < rows.bottom; y++) {
        float rise = corner - 0.5F - least((float)(y - shape->box.top), (float)(shape->box.bottom - 1 - y));
        for (int x = rise > 0 ? left : fill_run(band, left, right, y, shape->colour); x < right; x += FLOAT_LANES) {
            Floats coverage = floats_saturate((float)(right - x) - FLOAT_RAMP);
            if (rise > 0) {
                Floats run = corner - floats_min(centres_from(x) - (float)shape->box.left,
                                                 (float)shape->box.right - centres_from(x));
                run = floats_max(run, floats_splat(0));
                coverage *= floats_saturate(corner + 0.5F - floats_sqrt(run * run + rise * rise));
            }
            blend(band->pixels + offset_of(band, x, y), paint, coverage);
        }
    }
}

static void paint_image(const Band *band, const Shape *shape, Rows rows) {
    const Image *source = shape->image.source;
    int left = int_clamp(shape->image.left, band->left, band->right),
        right = int_clamp(shape->image.left + shape->image.width, band->left, band->right);
    int64_t step = ((int64_t)source->width << 16) / shape->image.width;
    for (int y = rows.top; y < rows.bottom; y++) {
        const uint32_t *row =
            source->pixels + (y - shape->image.top) * source->height / shape->image.height * source->stride;
        if (source->width == shape->image.width && left < right) {
            memcpy(band->pixels + offset_of(band, left, y), row + (left - shape->image.left),
                   (size_t)(right - left) * sizeof *row);
            continue;
        }
        for (int x = left; x < right; x++)
            band->pixels[offset_of(band, x, y)] = row[(x - shape->image.left) * step >> 16];
    }
}

static void paint_glow(const Band *band, const Shape *shape, const Paint *paint, Rows rows) {
    float per_width = 1 / shape->glow.width, per_height = 1 / shape->glow.height;
    for (int y = rows.top; y < rows.bottom; y++) {
        float above = (float)y + 0.5F - shape->glow.y, rise = above * per_height;
        float chord = shape->glow.width * sqrtf(most(1 - rise * rise, 0));
        Span span = span_of(band, shape->glow.x - chord, shape->glow.x + chord);
        float hollow = sqrtf(most(shape->glow.hole * shape->glow.hole - above * above, 0));
        Span hole = span_of(band, shape->glow.x - hollow + 1, shape->glow.x + hollow - 2);
        for (int x = span.left; x < span.right; x += FLOAT_LANES) {
            x = x >= hole.left && x < hole.right ? hole.right : x;
            Floats run = (centres_from(x) - shape->glow.x) * per_width;
            Floats depth = floats_max((1 - rise * rise) - run * run, floats_splat(0));
            ptrdiff_t at = offset_of(band, x, y);
            if (shape->glow.nearness > 0)
                depth = floats_select(shape->glow.nearness >= floats_load(band->nearness + at), depth, floats_splat(0));
            blend(band->pixels + at, paint, depth * depth);
        }
    }
}

static void paint_mask(const Band *band, const Shape *shape, const Paint *paint, Rows rows) {
    int left = shape->mask.left, right = left + shape->mask.width;
    for (int y = rows.top; y < rows.bottom; y++) {
        const uint8_t *row = shape->mask.coverage + (ptrdiff_t)(y - shape->mask.top) * shape->mask.width;
        for (int x = left > band->left ? left : band->left; x < right && x < band->right; x += FLOAT_LANES) {
            Floats coverage = {0};
            for (int i = 0; i < FLOAT_LANES; i++)
                coverage[i] = row[x - left + i];
            blend(band->pixels + offset_of(band, x, y), paint,
                  floats_min(coverage / 255, floats_saturate((float)(right - x) - FLOAT_RAMP)));
        }
    }
}

void LANES_NAME(raster_paint_band)(const DrawList *list, const Indices *shapes, Band shared) {
    const Band band =
        shared; /* a copy that is never lent out, so the stores to pixels cannot be suspected of changing it */
    Ints background = ints_splat((int32_t)colour_pixel(list->background));
    for (int y = band.top; y < band.bottom; y++)
        for (int x = band.left; x < band.right; x += FLOAT_LANES)
            ints_store(band.pixels + offset_of(&band, x, y), background);
    const uint32_t *strips = list->has_depth ? LANES_NAME(raster_plan_spheres)(list, shapes, &shared) : NULL;
    for (size_t i = 0; i < shapes->count; i++) {
        const Shape *listed = &list->shapes.items[shapes->items[i]];
        Shape shape = *listed; /* likewise */
        Paint paint = paint_of(shape.colour);
        Rows rows = rows_of(&band, &shape);
        switch ((ShapeKind)shape.kind) {
        case SHAPE_RING:
            paint_ring(&band, &shape, &paint, rows);
            break;
        case SHAPE_EYED_RING:
            paint_eyed_ring(&band, &shape, &paint, rows);
            break;
        case SHAPE_DISC:
            paint_disc(&band, &shape, &paint, rows);
            break;
        case SHAPE_EYED_DISC:
            paint_eyed_disc(&band, &shape, &paint, rows);
            break;
        case SHAPE_IMAGE:
            paint_image(&band, &shape, rows);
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
            strips = LANES_NAME(raster_paint_sphere)(&shared, listed, strips);
            break;
        case SHAPE_MASK:
            paint_mask(&band, &shape, &paint, rows);
            break;
        case SHAPE_SWARM:
            LANES_NAME(raster_paint_swarm)(&shared, listed, &list->swarm);
            break;
        }
    }
}
