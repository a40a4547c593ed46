#include "modes/stage.h"

#include "base/threads.h"

void stage_draw_each(size_t count, ItemDrawer *draw, const void *context, const Stage *stage) {
    enum { WORTH_THREADS = 2000 };
    DrawList *list = stage->list;
    size_t shares = count >= WORTH_THREADS ? (size_t)threads_count() : 1;
    while (list->shares.count < shares)
        array_push(&list->shares, (Shapes){0});
    SWAP(Shapes, list->shapes, list->shares.items[0]); /* the first share goes on from what is there */
    bool has_depth = false;
    OMP(parallel for if (shares > 1) reduction(| : has_depth))
    for (size_t share = 0; share < shares; share++) {
        DrawList own_list = *list;
        Stage own_stage = *stage;
        own_list.shapes = list->shares.items[share];
        own_stage.list = &own_list;
        for (size_t i = count * share / shares, end = count * (share + 1) / shares; i < end; i++)
            draw(context, i, &own_stage);
        list->shares.items[share] = own_list.shapes;
        has_depth |= own_list.has_depth;
    }
    list->has_depth = has_depth;
    SWAP(Shapes, list->shapes, list->shares.items[0]);
    for (Shapes *share = list->shares.items + 1; share < list->shares.items + shares; share++) {
        array_append(&list->shapes, share);
        share->count = 0;
    }
}

Colour stage_outline_colour(bool fits, const Stage *stage) {
    const Palette *palette = stage->palette;
    return fits ? palette->good : colour_mix(palette->anger, palette->accent, 0.3);
}

void stage_draw_outline(Vec3 centre, double radius, bool fits, const Stage *stage) {
    enum { PIECES = 4 };
    Projected at = camera_project(stage->camera, centre);
    Colour colour = stage_outline_colour(fits, stage);
    double pixels = radius * at.scale;
    int dashes = (int)clamp(pixels / (1.8 * stage->line), 6, 40);
    for (int dash = 0; dash < dashes; dash++) {
        for (int piece = 0; piece < PIECES; piece++) {
            double step = PI / dashes / PIECES, angle = 2 * PI * dash / dashes + piece * step;
            draw_line(stage->list, vec2_add_scaled(at.at, vec2_from_angle(angle), pixels),
                      vec2_add_scaled(at.at, vec2_from_angle(angle + step), pixels), stage->line, colour);
        }
    }
    Vec2 corner = vec2_scale((Vec2){1, 1}, pixels * sqrt(0.5));
    if (!fits)
        draw_line(stage->list, vec2_sub(at.at, corner), vec2_add(at.at, corner), stage->line, colour);
}
