#include "modes/common/tank_picture.h"

#include "modes/common/solids.h"

/* The same hue, as bright as it goes. */
static Colour brightest(Colour colour) {
    double gain = 255 / greater(greater(colour.red, colour.green), greater(colour.blue, 1));
    return (Colour){(uint8_t)(colour.red * gain), (uint8_t)(colour.green * gain), (uint8_t)(colour.blue * gain), 255};
}

TankPaints tank_paints(const Palette *palette) {
    Colour water = palette->water, black = colour_hex(0);
    if (palette->vivid < 1) /* a pale theme, where light shows only if the water is made darker first */
        return (TankPaints){.deep = colour_mix(water, colour_hex(0x2890D0), 0.5),
                            .shallow = water,
                            .light = colour_hex(0xFFFFFF),
                            .shade = colour_hex(0x40485A),
                            .sand = colour_hex(0xEAD7A4),
                            .stone = colour_hex(0xA89C8C),
                            .leaf = colour_hex(0x0A6A34)};
    Colour glow = colour_mix(brightest(water), palette->accent, 0.14);
    return (TankPaints){.deep = colour_mix(water, black, 0.15),
                        .shallow = colour_mix(water, glow, 0.5),
                        .light = colour_mix(glow, palette->text, 0.7),
                        .shade = colour_mix(water, black, 0.65),
                        .sand = colour_mix(colour_hex(0xE8C084), water, 0.27),
                        .stone = colour_hex(0xB8A898),
                        .leaf = colour_hex(0x3CC060)};
}

Colour tank_dimmed(Colour colour, Projected at, const Stage *stage) {
    Vec3 back = stage->camera->back;
    double depth = vec3_dot(TANK_HALF, (Vec3){fabs(back.x), fabs(back.y), fabs(back.z)});
    double middle = vec3_dot(camera_eye(stage->camera), back);
    double haze = 0.2 + 0.3 * clamp((at.distance - middle) / depth, -1, 1);
    return colour_mix(colour, stage->palette->water, haze * square(stage->palette->vivid));
}

/* These bring any point that is outside the tank onto its glass, so that nothing is painted beyond it. */
static Projected tank_project(Vec3 point, const Stage *stage) {
    return camera_project(stage->camera, vec3_confine(point, TANK_HALF));
}

static void tank_draw_quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d, Colour colour, const Stage *stage) {
    Vec2 corners[] = {tank_project(a, stage).at, tank_project(b, stage).at, tank_project(c, stage).at,
                      tank_project(d, stage).at};
    draw_polygon(stage->list, corners, 4, colour);
}

/* A soft round patch of light or shade, lying level. It shrinks as it nears the glass. */
static void tank_draw_patch(Vec3 centre, double radius, Colour colour, const Stage *stage) {
    radius = lesser(radius, lesser(TANK_HALF.x - fabs(centre.x), TANK_HALF.z - fabs(centre.z)));
    Projected at = camera_project(stage->camera, centre);
    double squash = lesser(fabs(camera_eye(stage->camera).y - centre.y) / at.distance, 1);
    draw_glow(stage->list, at.at, (Vec2){radius * at.scale, radius * at.scale * squash}, 0, colour);
}

/* ---- The floor of the tank: rippled sand, pebbles, and the light that plays on them ---- */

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

/* From above, to draw before all that stands on it. */
static void tank_draw_floor(const TankPaints *paints, double seconds, const Stage *stage) {
    draw_sheet(paints->sand, stage);
    draw_ripples(paints, stage);
    draw_dapples(paints, seconds, stage);
    draw_grains(paints, stage);
    draw_pebbles(paints, stage);
    draw_starfish(on_floor(-0.085, 0.088), stage);
}

/* From below, to draw last. It is only a veil, so that the fish can still be seen. */
static void tank_draw_underside(const TankPaints *paints, const Stage *stage) {
    draw_sheet(colour_faded(colour_mix(paints->sand, paints->shade, 0.25), 0.6), stage);
    draw_ripples(paints, stage);
    draw_grains(paints, stage);
}

#define GLASS_GAP 0.008 /* more than any leaf is thick */

/* ---- The plants ---- */

/* They grow along the two long panes, so each is either behind all that swims or in front of it. */
typedef enum { PLANTS_BEHIND, PLANTS_IN_FRONT } PlantLayer;

typedef struct {
    double x, z, height;
    int stalks;
    bool leafy;    /* a weed with leaves up its stem, and not a grass */
    uint32_t tint; /* mixed into the theme's green */
} Plant;

/* Tall at the back and short at the front, so that the usual view is clear. */
static const Plant plants[] = {
    {-0.44, -0.095, 0.38, 7, false, 0x40C878}, {-0.36, -0.1, 0.29, 3, true, 0x98D848},
    {-0.29, -0.105, 0.16, 6, false, 0x20A088}, {-0.1, -0.1, 0.17, 3, true, 0xFF3070},
    {-0.02, -0.105, 0.26, 6, false, 0x70D050}, {0.11, -0.1, 0.11, 7, false, 0x20A088},
    {0.17, -0.105, 0.22, 2, true, 0x60D070},   {0.33, -0.105, 0.3, 6, false, 0x30B880},
    {0.44, -0.095, 0.37, 3, true, 0x98D848},   {-0.43, 0.1, 0.085, 8, false, 0x90E050},
    {-0.36, 0.105, 0.05, 6, false, 0x50D070},  {0.14, 0.105, 0.045, 6, false, 0x90E050},
    {0.38, 0.105, 0.06, 7, false, 0x50D070},   {0.45, 0.095, 0.11, 3, true, 0xFF3070},
};

typedef struct {
    Vec3 root, lean; /* the lean is how far its tip is from upright, in still water */
    double height, phase;
    Colour foot, tip;
} Stalk;

/* `along` runs from 0 at the root to 1 at the tip. A wave travels up the stalk, growing as it goes. */
static Vec3 point_along(const Stalk *stalk, double along) {
    double wave = stalk->phase - 14 * stalk->height * along, reach = 0.07 * stalk->height * along;
    Vec3 sway = {reach * sin(wave), stalk->height * along, 0.35 * reach * cos(0.8 * wave)};
    return vec3_add_scaled(vec3_add(stalk->root, sway), stalk->lean, square(along));
}

static Projected shown(Vec3 point, const Stage *stage) {
    return camera_project(stage->camera, vec3_confine(point, vec3_sub(TANK_HALF, (Vec3){GLASS_GAP, 0, GLASS_GAP})));
}

/* Pointed at both ends, with one half in shade. */
static void draw_leaf(Vec3 base, Vec3 way, Colour colour, const Stage *stage) {
    Projected from = shown(base, stage), to = shown(vec3_add(base, way), stage);
    Vec2 length = vec2_sub(to.at, from.at), aside = vec2_scale(vec2_perpendicular(length), copysign(0.17, length.x));
    for (int side = -1; side <= 1; side += 2) {
        Vec2 corners[] = {from.at, vec2_add_scaled(vec2_add_scaled(from.at, length, 0.25), aside, side),
                          vec2_add_scaled(vec2_add_scaled(from.at, length, 0.62), aside, side), to.at};
        draw_polygon(stage->list, corners, 4, side < 0 ? colour : colour_mix(colour, colour_hex(0), 0.2));
    }
}

static int pieces_of(const Stalk *stalk) {
    return 5 + (int)(36 * stalk->height);
}

static Colour colour_along(const Stalk *stalk, double along, const Stage *stage) {
    return tank_dimmed(colour_mix(stalk->foot, stalk->tip, along), shown(stalk->root, stage), stage);
}

static void draw_weed(const Stalk *stalk, const Stage *stage) {
    const double stem = 0.0024;
    Projected last = shown(stalk->root, stage);
    for (int piece = 1, pieces = pieces_of(stalk); piece <= pieces; piece++) {
        double along = (double)piece / pieces, leaf = (0.02 + 0.05 * stalk->height) * (1.1 - 0.4 * along);
        Vec3 point = point_along(stalk, along);
        Projected at = shown(point, stage);
        Colour colour = colour_along(stalk, along, stage);
        draw_line(stage->list, last.at, at.at, stem * at.scale, colour_mix(colour, colour_hex(0), 0.2));
        for (int side = -1; side <= 1; side += 2) {
            double turn = 1.1 * sin(2.4 * piece), flutter = 0.2 * sin(stalk->phase + piece);
            Vec3 way = {side * cos(turn), 0.35 + 0.7 * along + side * flutter, side * sin(turn)};
            draw_leaf(point, vec3_scale(vec3_unit(way), leaf), colour, stage);
        }
        last = at;
    }
}

typedef struct {
    Vec2 left, right;
} BladeEdges;

/* A blade always shows its flat side. It is widest a little below its middle. */
static BladeEdges edges_of_blade(const Stalk *stalk, double along, const Stage *stage) {
    Projected at = shown(point_along(stalk, along), stage);
    Vec2 onward = vec2_unit(vec2_sub(shown(point_along(stalk, along + 0.1), stage).at, at.at));
    double half_width = (0.0022 + 0.01 * stalk->height) * (0.05 + sin(PI * (0.15 + 0.85 * along))) * at.scale;
    Vec2 aside = vec2_scale(vec2_perpendicular(onward), half_width);
    return (BladeEdges){vec2_sub(at.at, aside), vec2_add(at.at, aside)};
}

static void draw_blade(const Stalk *stalk, const Stage *stage) {
    const double overlap = 0.2; /* of a piece, so that no seam shows */
    for (int piece = 0, pieces = pieces_of(stalk); piece < pieces; piece++) {
        BladeEdges from = edges_of_blade(stalk, greater(piece - overlap, 0) / pieces, stage);
        BladeEdges to = edges_of_blade(stalk, (piece + 1.0) / pieces, stage);
        draw_polygon(stage->list, (Vec2[]){from.left, from.right, to.right, to.left}, 4,
                     colour_along(stalk, (piece + 0.5) / pieces, stage));
    }
}

static Vec3 root_of(const Plant *plant) {
    return (Vec3){plant->x, -TANK_HALF.y, plant->z};
}

static void draw_plant(uint32_t index, const TankPaints *paints, double seconds, const Stage *stage) {
    const Plant *plant = &plants[index];
    Colour colour = colour_mix(paints->leaf, colour_hex(plant->tint), plant->leafy ? 0.75 : 0.5);
    Random random = random_stream(100 + index, STREAM_LOOKS);
    for (int i = 0; i < plant->stalks; i++) {
        /* From the outside in, so that the tallest stand in the middle and are drawn last. */
        double aside = (i % 2 ? 1 : -1) * (1 - (double)i / plant->stalks), deep = random_between(&random, -1, 1);
        double growth = random_between(&random, 0.85, 1.05), lag = random_between(&random, 0, 1.8);
        double paleness = random_between(&random, 0.05, 0.3);
        Stalk stalk = {.root = vec3_add(root_of(plant), (Vec3){0.014 * aside, 0, 0.008 * deep}),
                       .lean = {(0.025 + 0.04 * plant->height) * aside, 0, 0.012 * deep},
                       .height = plant->height * (1 - 0.4 * fabs(aside)) * growth,
                       .phase = 1.1 * seconds - 5 * plant->x + lag,
                       .foot = colour_mix(colour, paints->shade, 0.5 - 0.4 * i / plant->stalks),
                       .tip = colour_mix(colour, paints->light, paleness)};
        if (plant->leafy)
            draw_weed(&stalk, stage);
        else
            draw_blade(&stalk, stage);
    }
}

/* Uses the list's order as scratch. */
static void tank_draw_plants(PlantLayer layer, const TankPaints *paints, double seconds, const Stage *stage) {
    DrawList *list = stage->list;
    Vec3 eye = camera_eye(stage->camera);
    list->order.count = 0;
    for (uint32_t i = 0; i < COUNT_OF(plants); i++) {
        bool in_front = eye.z / plants[i].z > 1;
        if (in_front == (layer == PLANTS_IN_FRONT))
            draw_order_add(list, i, vec3_distance_squared(root_of(&plants[i]), eye));
        if (layer == PLANTS_BEHIND && eye.y > -TANK_HALF.y)
            tank_draw_patch(root_of(&plants[i]), 0.03, colour_faded(paints->shade, 0.55), stage);
    }
    draw_order_sort(list);
    for (size_t i = 0; i < list->order.count; i++)
        draw_plant(list->order.items[i].item, paints, seconds, stage);
}

/* ---- The water: its depths on the far glass, the shafts of light in it, its bubbles and its surface ---- */

/* One upright pane of the glass, from one of its bottom corners to the other. */
typedef struct {
    Vec3 from, to;
    double shading;
} Pane;

/* `along` and `height` run from 0 to 1. */
static Vec3 point_on_pane(Pane pane, double along, double height) {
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
    double tall = greater(fabs(tank_project(point_on_pane(pane, 0, 1), stage).at.y - corner.y), 1);
    int bands = (int)clamp(tall / band_pixels, 28, 56), columns = (int)clamp(fabs(across.y) / band_pixels, 1, 12);
    double spare = overlap_pixels / greater(fabs(across.x), 1);
    for (int column = 0; column < columns; column++) {
        double left = (double)column / columns, right = (column + 1.0) / columns + spare;
        for (int band = 0; band < bands; band++) {
            double low = (double)band / bands, high = (band + 1.0) / bands + overlap_pixels / tall;
            tank_draw_quad(point_on_pane(pane, left, low), point_on_pane(pane, right, low),
                           point_on_pane(pane, right, high), point_on_pane(pane, left, high),
                           water_at(paints, pane, low), stage);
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
            Vec3 from = point_on_pane(pane, left, 0), to = point_on_pane(pane, right, 0);
            tank_draw_quad(from, to, point_on_pane(pane, right, bank_height(to, bank)),
                           point_on_pane(pane, left, bank_height(from, bank)), colour, stage);
        }
    }
}

static void tank_draw_depths(const TankPaints *paints, const Stage *stage) {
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

static void tank_draw_shafts(const TankPaints *paints, double seconds, const Stage *stage) {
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

static void tank_draw_bubbles(const TankPaints *paints, double seconds, const Stage *stage) {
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

/* From below it is a bright ceiling, to draw first. From above it is a sheen, to draw last. */
static void tank_draw_surface(const TankPaints *paints, double seconds, const Stage *stage) {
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

/* ---- The obstacles ---- */

#define TOWARD_LIGHT ((Vec3){-0.42, 0.85, 0.32})
enum { CORNERS = 10, TOP_SLICE = OBSTACLE_SLICES - 1 };

static bool is_rock(const Obstacle *obstacle) {
    return obstacle->centre.y <= -TANK_HALF.y;
}

/* Slice 0 of a rock is its base, and slice n lies between rings n - 1 and n. This is a ring's angle above the floor. */
static double latitude_of(double ring) {
    return PI / 2 * ring / TOP_SLICE;
}

/* The slices of a float are the lengths of its line, and then the ball. */
static Vec3 point_on_line(const Obstacle *obstacle, double slice) {
    double length = obstacle->centre.y - obstacle->radius + TANK_HALF.y;
    return (Vec3){obstacle->centre.x, length * slice / TOP_SLICE - TANK_HALF.y, obstacle->centre.z};
}

Vec3 tank_slice_centre(const Obstacle *obstacle, int slice) {
    if (!is_rock(obstacle))
        return slice == TOP_SLICE ? obstacle->centre : point_on_line(obstacle, slice + 0.5);
    double height = obstacle->radius * obstacle->stretch * sin(latitude_of(greater(slice - 0.5, 0)));
    return vec3_add(obstacle->centre, (Vec3){0, height, 0});
}

static Random random_for(const Obstacle *rock, int ring, int corner) {
    return random_stream((uint64_t)(1000 * rock->radius), (uint64_t)ring * CORNERS + (uint64_t)(corner % CORNERS));
}

/* The corners are on or a little inside the egg that the fish go round, so no fish is ever inside the stone. */
static Vec3 corner_of(const Obstacle *rock, int ring, int corner) {
    Random random = random_for(rock, ring, corner);
    double roughness = 0.15 * (TOP_SLICE - ring) / TOP_SLICE; /* none at the top, where all corners are one */
    double reach = rock->radius * (1 - random_between(&random, 0, roughness));
    double around = 2 * PI * (corner + 0.5 * ring + random_between(&random, -0.25, 0.25)) / CORNERS;
    double up = latitude_of(ring + (ring > 0 && ring < TOP_SLICE ? random_between(&random, -0.3, 0.15) : 0));
    Vec3 way = {cos(up) * cos(around), sin(up) * rock->stretch, cos(up) * sin(around)};
    return vec3_add_scaled(rock->centre, way, reach);
}

/* The corners go anticlockwise as seen from outside. Moss grows on what faces up. */
static void draw_facet(Vec3 a, Vec3 b, Vec3 c, const TankPaints *paints, const Stage *stage) {
    Vec3 normal = vec3_unit(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)));
    if (vec3_dot(normal, vec3_sub(camera_eye(stage->camera), a)) <= 0)
        return;
    Projected corners[] = {tank_project(a, stage), tank_project(b, stage), tank_project(c, stage)};
    Colour colour = colour_mix(paints->stone, paints->leaf, 0.9 * (normal.y - 0.5));
    colour = colour_mix(paints->shade, colour, 0.58 + 0.55 * vec3_dot(normal, TOWARD_LIGHT));
    colour = tank_dimmed(colour, corners[0], stage);
    draw_triangle(stage->list, corners[0].at, corners[1].at, corners[2].at, colour);
    for (int i = 0; i < 3; i++) /* or what is behind would show through the seams */
        draw_line(stage->list, corners[i].at, corners[(i + 1) % 3].at, 1, colour);
}

static void draw_rock_slice(const Obstacle *rock, int slice, const TankPaints *paints, const Stage *stage) {
    for (int i = 0; i < CORNERS; i++) {
        Vec3 upper = corner_of(rock, slice, i), next_upper = corner_of(rock, slice, i + 1);
        if (slice == 0) {
            draw_facet(rock->centre, upper, next_upper, paints, stage);
            continue;
        }
        Vec3 lower = corner_of(rock, slice - 1, i), next_lower = corner_of(rock, slice - 1, i + 1);
        draw_facet(lower, upper, next_lower, paints, stage);
        if (slice < TOP_SLICE)
            draw_facet(next_lower, upper, next_upper, paints, stage);
    }
}

static void draw_float_slice(const Obstacle *ball, int slice, const TankPaints *paints, const Stage *stage) {
    const double rope = 0.003, weight = 0.011;
    if (slice == TOP_SLICE) {
        solids_draw_sphere(ball->centre, ball->radius, colour_mix(colour_hex(0xD85868), paints->deep, 0.2), stage);
        return;
    }
    Projected from = tank_project(point_on_line(ball, slice), stage);
    Projected to = tank_project(point_on_line(ball, slice + 1), stage);
    draw_line(stage->list, from.at, to.at, greater(rope * from.scale, 1),
              colour_mix(colour_hex(0xC8B088), stage->palette->text, 0.4));
    if (slice == 0) {
        Vec3 centre = vec3_add(point_on_line(ball, 0), (Vec3){0, 0.5 * weight, 0}), aside = {weight, 0, 0};
        draw_limb(stage->list, tank_project(vec3_sub(centre, aside), stage).at,
                  tank_project(vec3_add(centre, aside), stage).at, 0.6 * weight * from.scale, 0.6 * weight * from.scale,
                  colour_mix(paints->stone, paints->shade, 0.4));
    }
}

void tank_draw_slice(const Obstacle *obstacle, int slice, const TankPaints *paints, const Stage *stage) {
    if (is_rock(obstacle))
        draw_rock_slice(obstacle, slice, paints, stage);
    else
        draw_float_slice(obstacle, slice, paints, stage);
}

void tank_draw_shadow(const Obstacle *obstacle, const TankPaints *paints, const Stage *stage) {
    enum { PATCHES = 4 };
    if (camera_eye(stage->camera).y <= -TANK_HALF.y)
        return;
    /* A row of patches, from under its lowest part to where the light throws its highest. */
    double top = obstacle->centre.y + obstacle->radius * obstacle->stretch + TANK_HALF.y;
    double bottom = is_rock(obstacle) ? 0 : top - 2 * obstacle->radius;
    for (int i = 0; i < PATCHES; i++) {
        double height = bottom + (top - bottom) * i / (PATCHES - 1);
        Vec3 at = {obstacle->centre.x - height * TOWARD_LIGHT.x / TOWARD_LIGHT.y, -TANK_HALF.y, obstacle->centre.z};
        tank_draw_patch(at, 1.5 * obstacle->radius,
                        colour_faded(paints->shade, is_rock(obstacle) ? 0.9 - 0.18 * i : 0.2), stage);
    }
}

/* ---- The whole, and what swims in it ---- */

/* Lengths on the screen, in pixels, from which a fish has more parts. */
#define WITH_TAIL 11.0
#define WITH_FINS 22.0

double tank_fish_length(double size, size_t count) {
    return clamp(4.5 * size, 0.015, 0.08) * cbrt(lesser(120 / (double)(count + 1), 1));
}

Colour tank_fish_colour(const Body *body, const Stage *stage) {
    static const Colour scales[FISH_COLOURS] = {
        {255, 150, 50, 255}, {255, 196, 70, 255}, {255, 120, 70, 255}, {255, 172, 60, 255}, {250, 225, 160, 255}};
    Colour colour = scales[body->id % COUNT_OF(scales)];
    return stage->palette->vivid < 1 ? colour_mix(colour, colour_hex(0xA02800), 0.45) : colour;
}

double tank_fish_beat(uint32_t id, double seconds) {
    return seconds * (2 + 0.13 * (id % 7)) + 0.381 * id;
}

Colour tank_food_colour(void) {
    return colour_hex(0x8CE85A);
}

void tank_draw_behind(double seconds, const Stage *stage) {
    TankPaints paints = tank_paints(stage->palette);
    double eye_height = camera_eye(stage->camera).y;
    tank_draw_depths(&paints, stage);
    if (eye_height < TANK_HALF.y)
        tank_draw_surface(&paints, seconds, stage);
    if (eye_height > -TANK_HALF.y)
        tank_draw_floor(&paints, seconds, stage);
    solids_draw_edges(TANK_HALF, EDGES_FAR, colour_faded(paints.light, 0.2), stage);
    tank_draw_plants(PLANTS_BEHIND, &paints, seconds, stage);
    tank_draw_shafts(&paints, seconds, stage);
    tank_draw_bubbles(&paints, seconds, stage);
}

void tank_draw_front(double seconds, const Stage *stage) {
    TankPaints paints = tank_paints(stage->palette);
    double eye_height = camera_eye(stage->camera).y;
    tank_draw_plants(PLANTS_IN_FRONT, &paints, seconds, stage);
    if (eye_height >= TANK_HALF.y)
        tank_draw_surface(&paints, seconds, stage);
    if (eye_height <= -TANK_HALF.y)
        tank_draw_underside(&paints, stage);
    solids_draw_edges(TANK_HALF, EDGES_NEAR, colour_mix(stage->palette->border, stage->palette->text, 0.3), stage);
}

typedef struct {
    const Camera *camera;
    Vec3 centre, ahead, up, sway; /* the last three are as long as the fish */
} FishFrame;

static Vec2 point_on_fish(const FishFrame *frame, double ahead, double up, double sway) {
    Vec3 point = vec3_add_scaled(vec3_add_scaled(frame->centre, frame->ahead, ahead), frame->up, up);
    return camera_project(frame->camera, vec3_add_scaled(point, frame->sway, sway)).at;
}

void tank_draw_fish(const Fish *fish, const Stage *stage) {
    DrawList *list = stage->list;
    Projected centre = camera_project(stage->camera, fish->position);
    double pixels = fish->length * centre.scale, speed = vec3_length(fish->velocity);
    if (centre.distance < 4 * fish->length || !draw_shows(list, centre.at, pixels))
        return;
    Colour colour = tank_dimmed(fish->colour, centre, stage);
    Vec3 ahead = speed > 0 ? vec3_scale(fish->velocity, 1 / speed) : (Vec3){1, 0, 0};
    if (pixels < WITH_TAIL) {
        Vec2 along = {vec3_dot(ahead, stage->camera->right) * pixels, -vec3_dot(ahead, stage->camera->up) * pixels};
        draw_limb(list, vec2_add_scaled(centre.at, along, FISH_HEAD), vec2_add_scaled(centre.at, along, FISH_TAIL),
                  FISH_HEAD_RADIUS * pixels, FISH_TAIL_RADIUS * pixels, colour);
        return;
    }
    Vec3 side = fabs(ahead.y) < 0.999 ? vec3_unit(vec3_cross(ahead, (Vec3){0, 1, 0})) : (Vec3){0, 0, 1},
         up = vec3_cross(side, ahead);
    /* A real tail beats sideways, which from the side cannot be seen, so ours also nods. */
    Vec3 sway = vec3_scale(vec3_add_scaled(side, up, 0.45), fish->length * sin(2 * PI * fish->beat));
    FishFrame frame = {stage->camera, fish->position, vec3_scale(ahead, fish->length), vec3_scale(up, fish->length),
                       sway};
    Vec2 shoulder = point_on_fish(&frame, 0.18, 0, 0), waist = point_on_fish(&frame, -0.27, 0, 0.05);
    Colour fins = colour_mix(colour, colour_hex(0x701000), 0.25);

    draw_triangle(list, point_on_fish(&frame, -0.2, 0, 0.04), point_on_fish(&frame, -0.52, 0.17, 0.17),
                  point_on_fish(&frame, -0.52, -0.17, 0.17), fins);
    if (pixels >= WITH_FINS) {
        draw_triangle(list, point_on_fish(&frame, 0.22, 0.12, 0), point_on_fish(&frame, 0, 0.25, 0.02),
                      point_on_fish(&frame, -0.12, 0.05, 0.02), fins);
        draw_limb(list, shoulder, point_on_fish(&frame, 0.4, -0.01, 0), 0.145 * pixels, 0.05 * pixels, colour);
    }
    draw_limb(list, shoulder, waist, 0.15 * pixels, 0.035 * pixels, colour);
    double facing = vec3_dot(side, stage->camera->back);
    if (pixels >= WITH_FINS && vec3_dot(ahead, stage->camera->back) > -0.75) {
        frame.sway = vec3_scale(side, copysign(fish->length, facing));
        draw_disc(list, point_on_fish(&frame, 0.31, 0.03, 0.06), 0.032 * pixels, colour_hex(0x101018));
    }
}

void tank_draw_food(Vec3 position, Colour colour, const Stage *stage) {
    const double radius = 0.0035;
    Projected at = camera_project(stage->camera, position);
    double pixels = greater(radius * at.scale, 1);
    if (at.scale <= 0)
        return;
    if (pixels > 2) /* a rim, or it would be lost among the leaves */
        draw_disc(stage->list, at.at, 1.35 * pixels, colour_faded(colour_hex(0x102008), 0.7));
    draw_disc(stage->list, at.at, pixels, tank_dimmed(colour, at, stage));
}
