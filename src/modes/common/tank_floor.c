#include "modes/common/tank_floor.h"

#include "sim/boids/boids.h"

enum { SUNLIT = 0xFFF0C8 };

static Vec3 on_floor(double x, double z) {
    return (Vec3){x, -TANK_HALF.y, z};
}

/* Anywhere on the floor, at least `margin` from the glass. */
static Vec3 somewhere(Random *random, double margin) {
    Vec3 at = random_in_box(random, vec3_sub(TANK_HALF, vec3_splat(margin)));
    return on_floor(at.x, at.z);
}

static void draw_sheet(Colour colour, const Stage *stage) {
    const Vec3 half = TANK_HALF;
    tank_draw_quad(on_floor(-half.x, -half.z), on_floor(half.x, -half.z), on_floor(half.x, half.z),
                   on_floor(-half.x, half.z), colour, stage);
}

/* Short ridges that lie aslant, each with a lit side and a shaded one. */
static void draw_ripples(const TankPaints *paints, const Stage *stage) {
    enum { COLUMNS = 18, ROWS = 4, PIECES = 6 };
    Random random = random_stream(7, STREAM_LOOKS);
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        int row = i / COLUMNS, column = i % COLUMNS;
        Vec3 middle = vec3_add(on_floor(-0.45 + 0.9 * column / (COLUMNS - 1), -0.087 + 0.174 * row / (ROWS - 1)),
                               random_in_box(&random, (Vec3){0.012, 0, 0.014}));
        Vec3 last = middle, last_slope = {0};
        for (int piece = 0; piece <= PIECES; piece++) {
            double along = 2.0 * piece / PIECES - 1;
            Vec3 crest = vec3_add(middle, (Vec3){0.034 * along, 0, 0.02 * along + 0.005 * sin(3 * along + i)});
            Vec3 slope = vec3_scale((Vec3){0.003, 0, -0.005}, 1.05 - square(along));
            if (piece > 0) {
                tank_draw_quad(last, crest, vec3_add(crest, slope), vec3_add(last, last_slope),
                               colour_faded(paints->shade, 0.1), stage);
                tank_draw_quad(last, crest, vec3_sub(crest, slope), vec3_sub(last, last_slope),
                               colour_faded(colour_hex(SUNLIT), 0.14), stage);
            }
            last = crest;
            last_slope = slope;
        }
    }
}

static void draw_grains(const TankPaints *paints, const Stage *stage) {
    enum { GRAINS = 600 };
    Random random = random_stream(4, STREAM_LOOKS);
    for (int i = 0; i < GRAINS; i++) {
        Projected at = tank_project(somewhere(&random, 0.004), stage);
        double radius = random_between(&random, 0.0005, 0.001) * at.scale;
        draw_disc(stage->list, at.at, radius,
                  colour_faded(i % 2 ? paints->shade : colour_hex(SUNLIT), 0.3 * lesser(1.5 * radius, 1)));
    }
}

/* The ripples overhead gather the light into patches that wander. */
static void draw_dapples(const TankPaints *paints, double seconds, const Stage *stage) {
    enum { DAPPLES = 44 };
    Colour sunlit = colour_mix(paints->light, colour_hex(SUNLIT), 0.7);
    Random random = random_stream(5, STREAM_LOOKS);
    for (int i = 0; i < DAPPLES; i++) {
        Vec3 at = somewhere(&random, 0.035);
        double phase = random_between(&random, 0, 2 * PI);
        phase += random_between(&random, 0.5, 1.1) * seconds;
        at = vec3_add(at, (Vec3){0.018 * sin(phase), 0, 0.012 * cos(0.7 * phase)});
        tank_draw_patch(at, random_between(&random, 0.025, 0.055), colour_faded(sunlit, 0.2 + 0.16 * sin(1.3 * phase)),
                        stage);
    }
}

static void draw_pebble(Vec3 foot, double radius, Vec3 along, Colour colour, const TankPaints *paints,
                        const Stage *stage) {
    Vec3 centre = {foot.x, foot.y + 0.7 * radius, foot.z};
    Projected from = tank_project(vec3_sub(centre, along), stage), to = tank_project(vec3_add(centre, along), stage);
    tank_draw_patch(foot, 3 * radius, colour_faded(paints->shade, 0.6), stage);
    draw_limb(stage->list, from.at, to.at, radius * from.scale, 0.8 * radius * to.scale,
              tank_dimmed(colour, from, stage));
}

/* In drifts: one large pebble, with smaller ones around it. */
static void draw_pebbles(const TankPaints *paints, const Stage *stage) {
    enum { DRIFTS = 13, AROUND = 3 };
    static const uint32_t colours[] = {0xC8C0B4, 0x9A948E, 0xB88868, 0xE8E0D0, 0x808894};
    Random random = random_stream(6, STREAM_LOOKS);
    for (int drift = 0; drift < DRIFTS; drift++) {
        Vec3 middle = on_floor(-0.43 + 0.86 * drift / (DRIFTS - 1), somewhere(&random, 0.045).z);
        for (int i = 0; i <= AROUND; i++) {
            double radius = i == 0 ? random_between(&random, 0.005, 0.008) : random_between(&random, 0.002, 0.004);
            double distance = i == 0 ? 0 : random_between(&random, 0.018, 0.034);
            Vec2 away = vec2_scale(random_heading(&random), distance);
            Vec2 along = vec2_scale(random_heading(&random), 0.55 * radius);
            draw_pebble(on_floor(middle.x + away.x, middle.z + away.y), radius, (Vec3){along.x, 0, along.y},
                        colour_hex(colours[random_bits(&random) % COUNT_OF(colours)]), paints, stage);
        }
    }
}

static void draw_starfish(Vec3 centre, const Stage *stage) {
    enum { ARMS = 5 };
    const double reach = 0.022, girth = 0.0045;
    centre.y += girth;
    Projected middle = tank_project(centre, stage);
    for (int arm = 0; arm < ARMS; arm++) {
        Vec2 way = vec2_scale(vec2_from_angle(0.4 + 2 * PI * arm / ARMS), reach);
        Projected tip = tank_project(on_floor(centre.x + way.x, centre.z + way.y), stage);
        draw_limb(stage->list, middle.at, tip.at, girth * middle.scale, 0.3 * girth * tip.scale,
                  tank_dimmed(colour_hex(0xF05868), middle, stage));
    }
}

void tank_draw_floor(const TankPaints *paints, double seconds, const Stage *stage) {
    draw_sheet(paints->sand, stage);
    draw_ripples(paints, stage);
    draw_dapples(paints, seconds, stage);
    draw_grains(paints, stage);
    draw_pebbles(paints, stage);
    draw_starfish(on_floor(-0.085, 0.088), stage);
}

void tank_draw_underside(const TankPaints *paints, const Stage *stage) {
    draw_sheet(colour_faded(colour_mix(paints->sand, paints->shade, 0.25), 0.6), stage);
    draw_ripples(paints, stage);
    draw_grains(paints, stage);
}
