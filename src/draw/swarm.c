#include "draw/swarm.h"

#include "base/threads.h"

/* Parts of a pixel. */
typedef struct {
    double cover, gain, white;
} Ink;

/* Near an edge of radius r, (r^2 - d^2) / 2r is the distance inside it. */
static Ink disc_at(Vec2 offset, double radius) {
    double cover = clamp((square(radius) - vec2_dot(offset, offset)) / (2 * radius) + 0.5, 0, 1);
    return (Ink){cover, cover, 0};
}

static Ink sphere_at(Vec2 offset, double radius, Vec3 light) {
    Vec2 across = vec2_scale(offset, 1 / radius);
    Vec3 normal = {across.x, across.y, sqrt(greater(1 - vec2_dot(across, across), 0))};
    Vec3 halfway = vec3_unit(vec3_add(light, (Vec3){0, 0, 1}));
    double lit = clamp(SPHERE_AMBIENT + (1 - SPHERE_AMBIENT) * vec3_dot(normal, light), SPHERE_AMBIENT, 1);
    double shine = clamp(1 + SPHERE_SHARPNESS * (vec3_dot(normal, halfway) - 1), 0, 1);
    double cover = disc_at(offset, radius).cover, white = square(square(shine)) * SPHERE_GLOSS * cover;
    return (Ink){cover, (cover - white) * lit, white};
}

static Ink fish_at(Vec2 offset, double length, int pose) {
    const double steps = (STAMP_HEADINGS - 1) / 2.0;
    const int column = pose % STAMP_HEADINGS, row = pose / STAMP_HEADINGS;
    Vec2 heading = {column / steps - 1, row / steps - 1};
    heading = vec2_scale(heading, length / greater(vec2_length(heading), 1));
    Vec2 from_head = vec2_add_scaled(offset, heading, -FISH_HEAD), spine = vec2_scale(heading, FISH_TAIL - FISH_HEAD);
    double along = clamp(vec2_dot(from_head, spine) / (vec2_dot(spine, spine) + 1e-6), 0, 1);
    Vec2 aside = vec2_add_scaled(from_head, spine, -along);
    double radius = length * (FISH_HEAD_RADIUS + along * (FISH_TAIL_RADIUS - FISH_HEAD_RADIUS));
    double cover = clamp(radius - vec2_length(aside) + 0.5, 0, 1);
    double tone = clamp(1 - LIMB_SHADING * (1 + aside.y / (FISH_HEAD_RADIUS * length + 0.5)), 0, 1);
    return (Ink){cover, cover * tone, 0};
}

static uint32_t pixel_of(const Stamps *stamps, Vec2 offset, double reach, int pose) {
    Ink ink = stamps->kind == STAMP_DISC     ? disc_at(offset, reach)
              : stamps->kind == STAMP_SPHERE ? sphere_at(offset, reach, stamps->light)
                                             : fish_at(offset, reach / FISH_REACH, pose);
    /* Rounding each down keeps the last two within the first. */
    return (uint32_t)(255.99 * ink.cover) | (uint32_t)(255.99 * ink.gain) << STAMP_GAIN_SHIFT |
           (uint32_t)(255.99 * ink.white) << STAMP_WHITE_SHIFT | (uint32_t)(ink.cover > 0.5) << 31;
}

/* Of the last stamp: for each column, the rows that are covered at least so much. */
static void add_outline(StampSheet *sheet, uint32_t least_cover) {
    const uint32_t *stamp = sheet->pixels.items + sheet->pixels.count - (ptrdiff_t)sheet->side * sheet->stride;
    for (int x = 0; x < sheet->stride; x++) {
        uint32_t rows = 0;
        for (int y = 0; y < sheet->side; y++)
            rows |= (uint32_t)((stamp[y * sheet->stride + x] & 0xFF) >= least_cover) << y;
        array_push(&sheet->outlines, rows);
    }
}

static void add_stamp(const Stamps *stamps, StampSheet *sheet, Vec2 middle, double reach, int pose) {
    for (int y = 0; y < sheet->side; y++)
        for (int x = 0; x < sheet->stride; x++)
            array_push(&sheet->pixels,
                       x < sheet->side ? pixel_of(stamps, vec2_sub((Vec2){x + 0.5, y + 0.5}, middle), reach, pose) : 0);
    add_outline(sheet, 1);
    add_outline(sheet, 0xFF);
}

/* Works out those of one size, unless it has them. */
static void stamps_need(Stamps *stamps, int size) {
    StampSheet *sheet = &stamps->sheets[size];
    if (sheet->pixels.count > 0)
        return;
    double reach = stamp_reach(stamps->kind, size);
    sheet->side = (int)ceil(2 * reach + 1 - 1.0 / STAMP_PLACES / 2);
    sheet->stride = (sheet->side + STAMP_ROW - 1) / STAMP_ROW * STAMP_ROW;
    int poses = stamps->kind == STAMP_FISH ? STAMP_HEADINGS * STAMP_HEADINGS : 1;
    for (int pose = 0; pose < poses; pose++)
        for (int down = 0; down < STAMP_PLACES; down++)
            for (int across = 0; across < STAMP_PLACES; across++)
                add_stamp(stamps, sheet,
                          (Vec2){reach + (across + 0.5) / STAMP_PLACES, reach + (down + 0.5) / STAMP_PLACES}, reach,
                          pose);
}

static void stamps_free(Stamps *stamps) {
    for (int size = 0; size < STAMP_SIZES; size++) {
        array_free(&stamps->sheets[size].pixels);
        array_free(&stamps->sheets[size].outlines);
    }
}

void stamps_choose(Stamps *stamps, StampKind kind, Vec3 light) {
    if (stamps->kind == kind && vec3_distance_squared(stamps->light, light) == 0)
        return;
    stamps_free(stamps);
    stamps->kind = kind;
    stamps->light = light;
}

void swarm_begin(Swarm *swarm, Area room, uint32_t far_key, uint32_t near_key) {
    room.left -= STAMP_MOST_SIDE;
    room.top -= STAMP_MOST_SIDE;
    swarm->is_begun = true;
    swarm->extent = (Area){0};
    swarm->room = room;
    swarm->far_key = far_key;
    swarm->levels_per_key = SWARM_LEVELS / (float)greater((double)near_key - far_key, 1);
    while (swarm->shares.count < (size_t)threads_count())
        array_push(&swarm->shares, (SwarmShare){0});
    FOR_EACH (SwarmShare, share, &swarm->shares) {
        while (share->bands.count < (size_t)room.bottom / BAND_ROWS + 3)
            array_push(&share->bands, (Dots){0});
        for (size_t band = 0; band < share->bands.count; band++)
            share->bands.items[band].count = 0;
        share->too_large.count = 0;
        share->used = (Area){room.right, room.bottom, room.left, room.top};
        share->least_size = STAMP_SIZES;
        share->most_size = 0;
    }
}

void swarm_finish(Swarm *swarm) {
    Area all = swarm->shares.items[0].used;
    int side = 0;
    FOR_EACH (const SwarmShare, share, &swarm->shares) {
        all = (Area){int_lesser(all.left, share->used.left), int_lesser(all.top, share->used.top),
                     int_greater(all.right, share->used.right), int_greater(all.bottom, share->used.bottom)};
        for (int size = share->least_size; size <= share->most_size; size++) {
            stamps_need(&swarm->stamps, size);
            side = int_greater(side, swarm->stamps.sheets[size].side);
        }
    }
    all.right += side;
    all.bottom = int_lesser(all.bottom + side, swarm->room.bottom);
    swarm->extent = side > 0 ? all : (Area){0};
}

void swarm_sort_band(const Swarm *swarm, size_t band, Dots *sorted) {
    uint32_t cursors[SWARM_LEVELS + 1] = {0};
    for (size_t share = 0; share < swarm->shares.count; share++) {
        const Dots dots = swarm->shares.items[share].bands.items[band + 1];
        for (size_t i = 0; i < dots.count; i++)
            cursors[dot_level(&dots.items[i]) + 1]++;
    }
    for (size_t level = 0; level < SWARM_LEVELS; level++)
        cursors[level + 1] += cursors[level];
    array_resize(sorted, cursors[SWARM_LEVELS]);
    Dot *to = sorted->items;
    for (size_t share = 0; share < swarm->shares.count; share++) {
        const Dots dots = swarm->shares.items[share].bands.items[band + 1];
        for (size_t i = 0; i < dots.count; i++)
            to[cursors[dot_level(&dots.items[i])]++] = dots.items[i];
    }
}

void swarm_free(Swarm *swarm) {
    FOR_EACH (SwarmShare, share, &swarm->shares) {
        for (size_t band = 0; band < share->bands.count; band++)
            array_free(&share->bands.items[band]);
        array_free(&share->bands);
        array_free(&share->too_large);
    }
    array_free(&swarm->shares);
    stamps_free(&swarm->stamps);
}
