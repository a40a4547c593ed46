#include "modes/common/tank_water.h"

#include "sim/boids/boids.h"

/* One upright pane of the glass, from one of its bottom corners to the other. */
typedef struct {
    Vec3 from, to;
    double shading;
} Pane;

/* `along` and `height` run from 0 to 1. */
static Vec3 point_on(Pane pane, double along, double height) {
    Vec3 point = vec3_add_scaled(pane.from, vec3_sub(pane.to, pane.from), lesser(along, 1));
    point.y += 2 * TANK_HALF.y * height;
    return point;
}

static Colour water_at(const TankPaints *paints, Pane pane, double height) {
    Colour water = colour_mix(paints->deep, paints->shallow, height * (0.35 + 0.65 * height));
    return colour_mix(water, paints->shade, pane.shading);
}

/* In bands, each running on under the next so that no seam shows. A shape costs as much as the upright box around it,
 * so bands that slant on the screen are cut into columns. */
static void draw_gradient(const TankPaints *paints, Pane pane, const Stage *stage) {
    const double band_pixels = 10, overlap_pixels = 2;
    Vec2 corner = tank_project(pane.from, stage).at, across = vec2_sub(tank_project(pane.to, stage).at, corner);
    double tall = greater(fabs(tank_project(point_on(pane, 0, 1), stage).at.y - corner.y), 1);
    int bands = (int)clamp(tall / band_pixels, 28, 56), columns = (int)clamp(fabs(across.y) / band_pixels, 1, 12);
    double spare = overlap_pixels / greater(fabs(across.x), 1);
    for (int column = 0; column < columns; column++) {
        double left = (double)column / columns, right = (column + 1.0) / columns + spare;
        for (int band = 0; band < bands; band++) {
            double low = (double)band / bands, high = (band + 1.0) / bands + overlap_pixels / tall;
            tank_draw_quad(point_on(pane, left, low), point_on(pane, right, low), point_on(pane, right, high),
                           point_on(pane, left, high), water_at(paints, pane, low), stage);
        }
    }
}

/* The height of a distant bank of sand. It depends only on the place, so the banks of two panes meet at their corner.
 */
static double bank_height(Vec3 at, int bank) {
    double way = at.x + 1.7 * at.z;
    return (bank == 0 ? 0.15 : 0.065) * (1 + 0.36 * sin(7 * way + 2.4 * bank) + 0.17 * sin(17 * way + 4 * bank + 1));
}

static void draw_banks(const TankPaints *paints, Pane pane, const Stage *stage) {
    int strips = (int)(48 * vec3_length(vec3_sub(pane.to, pane.from)));
    for (int bank = 0; bank < 2; bank++) {
        Colour colour = colour_mix(water_at(paints, pane, 0.1), paints->sand, bank == 0 ? 0.13 : 0.36);
        for (int strip = 0; strip < strips; strip++) {
            double left = (double)strip / strips, right = (strip + 1.4) / strips;
            Vec3 from = point_on(pane, left, 0), to = point_on(pane, right, 0);
            tank_draw_quad(from, to, point_on(pane, right, bank_height(to, bank)),
                           point_on(pane, left, bank_height(from, bank)), colour, stage);
        }
    }
}

void tank_draw_depths(const TankPaints *paints, const Stage *stage) {
    const Vec3 half = TANK_HALF, eye = camera_eye(stage->camera);
    const Vec3 corners[] = {
        {-half.x, -half.y, -half.z}, {half.x, -half.y, -half.z}, {half.x, -half.y, half.z}, {-half.x, -half.y, half.z}};
    for (int i = 0; i < 4; i++) {
        Pane pane = {corners[i], corners[(i + 1) % 4], i % 2 ? 0.16 : 0};
        Vec3 inward = vec3_cross(vec3_sub(pane.to, pane.from), (Vec3){0, 1, 0});
        if (vec3_dot(inward, vec3_sub(eye, pane.from)) > 0) {
            draw_gradient(paints, pane, stage);
            draw_banks(paints, pane, stage);
        }
    }
}

/* Faint shapes that meet within a row of pixels leave a seam there, so these meet between rows. */
static Vec2 on_row(Vec3 point, const Stage *stage) {
    Vec2 at = tank_project(point, stage).at;
    return (Vec2){at.x, round(at.y)};
}

/* A ribbon that faces the eye, fading as it goes down. Narrower ones on top of it soften its edges. */
static void draw_shaft(Vec3 top, Vec3 way, double width, Colour colour, const Stage *stage) {
    enum { LENGTHS = 14, RIBBONS = 3 };
    for (int ribbon = 1; ribbon <= RIBBONS; ribbon++) {
        Vec3 aside = vec3_scale(stage->camera->right, width * ribbon / RIBBONS);
        for (int i = 0; i < LENGTHS; i++) {
            double start = (double)i / LENGTHS, end = (i + 1.0) / LENGTHS;
            Vec3 upper = vec3_add_scaled(top, way, start), lower = vec3_add_scaled(top, way, end);
            Vec2 corners[] = {on_row(vec3_add_scaled(upper, aside, -1 - start), stage),
                              on_row(vec3_add_scaled(upper, aside, 1 + start), stage),
                              on_row(vec3_add_scaled(lower, aside, 1 + end), stage),
                              on_row(vec3_add_scaled(lower, aside, -1 - end), stage)};
            draw_polygon(stage->list, corners, 4, colour_faded(colour, 1 - start));
        }
    }
}

void tank_draw_shafts(const TankPaints *paints, double seconds, const Stage *stage) {
    enum { SHAFTS = 7 };
    /* Seen from overhead a ribbon would show for what it is. */
    double strength = (stage->palette->vivid < 1 ? 0.12 : 0.062) * square(stage->camera->up.y);
    Random random = random_stream(1, STREAM_LOOKS);
    for (int i = 0; i < SHAFTS; i++) {
        double phase = random_between(&random, 0, 2 * PI), width = random_between(&random, 0.01, 0.028);
        Vec3 top = {-0.41 + 0.11 * i + 0.025 * sin(0.21 * seconds + phase), TANK_HALF.y,
                    random_between(&random, -0.06, 0.04)};
        Vec3 way = vec3_scale((Vec3){0.26 + 0.02 * i, -1, 0}, random_between(&random, 0.36, 0.48));
        draw_shaft(top, way, width,
                   colour_faded(paints->light, strength * (0.7 + 0.3 * sin(0.6 * seconds + 3 * phase))), stage);
    }
}

void tank_draw_bubbles(const TankPaints *paints, double seconds, const Stage *stage) {
    enum { BUBBLES = 14 };
    const Vec3 source = {0.375, -0.24, -0.08};
    Random random = random_stream(2, STREAM_LOOKS);
    for (int i = 0; i < BUBBLES; i++) {
        double size = random_between(&random, 0.002, 0.0045);
        double trips = seconds * (0.08 + 20 * size) + random_between(&random, 0, 1), risen = trips - floor(trips);
        Vec3 wobble = {0.012 * risen * sin(14 * risen + i), 0.48 * risen, 0.012 * risen * cos(11 * risen + 2 * i)};
        Projected at = tank_project(vec3_add(source, wobble), stage);
        double radius = size * (0.7 + 0.5 * risen) * at.scale;
        Colour colour = colour_faded(paints->light, lesser(12 * lesser(risen, 1 - risen), 0.6));
        draw_disc(stage->list, at.at, radius, colour_faded(colour, 0.25));
        draw_ring(stage->list, at.at, radius, 0.25 * radius, colour);
    }
}

/* The crests of ripples, each a lens that swells and dies away. */
static void draw_glints(const TankPaints *paints, double seconds, const Stage *stage) {
    enum { GLINTS = 90 };
    Random random = random_stream(3, STREAM_LOOKS);
    for (int i = 0; i < GLINTS; i++) {
        Vec3 at = random_in_box(&random, (Vec3){0.455, 0, 0.115});
        double phase = random_between(&random, 0, 2 * PI);
        phase += random_between(&random, 0.7, 1.5) * seconds;
        at = vec3_add(at, (Vec3){0.01 * cos(phase), TANK_HALF.y, 0});
        double swell = 0.5 + 0.5 * sin(phase);
        Vec3 along = {0.012 + 0.022 * swell, 0, 0}, across = {0.004, 0, 0.001 + 0.003 * swell};
        tank_draw_quad(vec3_sub(at, along), vec3_sub(at, across), vec3_add(at, along), vec3_add(at, across),
                       colour_faded(paints->light, 0.55 * swell), stage);
    }
}

void tank_draw_surface(const TankPaints *paints, double seconds, const Stage *stage) {
    const Vec3 half = TANK_HALF;
    double above = (camera_eye(stage->camera).y - half.y) / stage->camera->distance;
    /* Water is a mirror at a glancing angle, and clear from overhead. */
    double opacity = above < 0 ? 1 : 0.08 + 0.8 * pow(greater(1 - above, 0), 4);
    tank_draw_quad((Vec3){-half.x, half.y, -half.z}, (Vec3){half.x, half.y, -half.z}, half,
                   (Vec3){-half.x, half.y, half.z},
                   colour_faded(colour_mix(paints->shallow, paints->light, 0.55), opacity), stage);
    TankPaints faint = *paints;
    faint.light = colour_faded(paints->light, 0.3 + opacity);
    draw_glints(&faint, seconds, stage);
}
