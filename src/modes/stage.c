#include "modes/stage.h"

#include "base/threads.h"

typedef void ShareDrawer(const void *job, size_t share, size_t first, size_t end, const Stage *stage);

static void share_out(size_t count, ShareDrawer *draw, const void *job, const Stage *stage) {
    enum { WORTH_THREADS = 2000 };
    DrawList *list = stage->list;
    size_t shares = count >= WORTH_THREADS ? (size_t)threads_count() : 1;
    while (list->shares.count < shares)
        array_push(&list->shares, (Shapes){0});
    SWAP(Shapes, list->shapes, list->shares.items[0]); /* the first share goes on from what is there */
    bool has_depth = false;
    OMP_PARALLEL(for if (shares > 1) reduction(| : has_depth))
    for (size_t share = 0; share < shares; share++) {
        DrawList own_list = *list;
        Stage own_stage = *stage;
        own_list.shapes = list->shares.items[share];
        own_stage.list = &own_list;
        draw(job, share, count * share / shares, count * (share + 1) / shares, &own_stage);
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

typedef struct {
    const void *context;
    ItemDrawer *draw_item;
    SwarmDrawer *draw_swarm;
    bool with_swarm;
} Job;

static void draw_items(const void *any, size_t share, size_t first, size_t end, const Stage *stage) {
    (void)share;
    const Job *job = any;
    for (size_t i = first; i < end; i++)
        job->draw_item(job->context, i, stage);
}

void stage_draw_each(size_t count, ItemDrawer *draw, const void *context, const Stage *stage) {
    share_out(count, draw_items, &(Job){context, .draw_item = draw}, stage);
}

static void add_dots(const void *any, size_t share, size_t first, size_t end, const Stage *stage) {
    const Job *job = any;
    job->draw_swarm(job->context, first, end, &stage->list->swarm.shares.items[share], stage);
}

void stage_add_swarm(size_t count, SwarmDrawer *draw, const void *context, const Stage *stage) {
    DrawList *list = stage->list;
    share_out(count, add_dots, &(Job){context, .draw_swarm = draw}, stage);
    swarm_finish(&list->swarm);
    for (size_t share = 0; share < list->swarm.shares.count; share++)
        array_append(&list->order, &list->swarm.shares.items[share].too_large);
}

/* The levels that are drawn before the item at a place. Each piece of the swarm is a shape in every band, so they go
 * in steps. */
static int levels_behind(const DrawList *list, size_t place) {
    enum { STEP = 8 };
    return swarm_level(&list->swarm, list->order.items[place].key) / STEP * STEP;
}

static void draw_places(const void *any, size_t share, size_t first, size_t end, const Stage *stage) {
    (void)share;
    const Job *job = any;
    DrawList *list = stage->list;
    for (size_t place = first; place < end; place++) {
        if (job->with_swarm)
            draw_swarm(list, place > 0 ? levels_behind(list, place - 1) : 0, levels_behind(list, place));
        job->draw_item(job->context, list->order.items[place].item, stage);
    }
}

void stage_draw_in_order(ItemDrawer *draw, bool with_swarm, const void *context, const Stage *stage) {
    DrawList *list = stage->list;
    size_t count = list->order.count;
    share_out(count, draw_places, &(Job){context, .draw_item = draw, .with_swarm = with_swarm}, stage);
    if (with_swarm)
        draw_swarm(list, count > 0 ? levels_behind(list, count - 1) : 0, SWARM_LEVELS);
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
