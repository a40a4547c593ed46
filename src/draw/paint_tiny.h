/* Whole faces that are a few pixels wide, each as one shape. Only raster_lanes.c includes this. */
#pragma once

#include "draw/paint.h"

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
