#include "modes/common/tank_plants.h"

#include "sim/boids/boids.h"

#define GLASS_GAP 0.008 /* more than any leaf is thick */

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
} Edges;

/* A blade always shows its flat side. It is widest a little below its middle. */
static Edges edges_of_blade(const Stalk *stalk, double along, const Stage *stage) {
    Projected at = shown(point_along(stalk, along), stage);
    Vec2 onward = vec2_unit(vec2_sub(shown(point_along(stalk, along + 0.1), stage).at, at.at));
    double half_width = (0.0022 + 0.01 * stalk->height) * (0.05 + sin(PI * (0.15 + 0.85 * along))) * at.scale;
    Vec2 aside = vec2_scale(vec2_perpendicular(onward), half_width);
    return (Edges){vec2_sub(at.at, aside), vec2_add(at.at, aside)};
}

static void draw_blade(const Stalk *stalk, const Stage *stage) {
    const double overlap = 0.2; /* of a piece, so that no seam shows */
    for (int piece = 0, pieces = pieces_of(stalk); piece < pieces; piece++) {
        Edges from = edges_of_blade(stalk, greater(piece - overlap, 0) / pieces, stage);
        Edges to = edges_of_blade(stalk, (piece + 1.0) / pieces, stage);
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

void tank_draw_plants(PlantLayer layer, const TankPaints *paints, double seconds, const Stage *stage) {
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
