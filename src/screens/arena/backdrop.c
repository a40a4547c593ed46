#include "screens/arena/backdrop.h"

#include <string.h>

static void paint(void *any) {
    Backdrop *backdrop = any;
    const BackdropOrder *order = &backdrop->order;
    const Frame *frame = order->frame;
    Palette palette = looks_palette(&order->looks);
    draw_begin(&backdrop->list, order->width, order->height, palette.background);
    frame->mode->picture->draw(frame->world, &(Stage){&backdrop->list,
                                                      &order->camera,
                                                      {0, 0, order->width, order->height},
                                                      &palette,
                                                      &order->looks,
                                                      &order->looks.of[frame->mode_index],
                                                      &frame->setup.rules,
                                                      NULL,
                                                      1,
                                                      order->line,
                                                      order->shuffle});
    array_resize(&backdrop->painted, (size_t)order->width * (size_t)order->height);
    raster_paint(&backdrop->raster, &backdrop->list,
                 (Image){backdrop->painted.items, order->width, order->height, order->width});
}

static bool collect(Backdrop *backdrop) {
    if (!backdrop->is_painting || worker_is_busy(backdrop->worker))
        return false;
    backdrop->is_painting = false;
    SWAP(Indices, backdrop->pixels, backdrop->painted);
    backdrop->image =
        (Image){backdrop->pixels.items, backdrop->order.width, backdrop->order.height, backdrop->order.width};
    backdrop->mode = backdrop->order.frame->mode_index;
    return true;
}

static bool looks_the_same(const BackdropOrder *a, const BackdropOrder *b) {
    bool same = a->frame == b->frame && a->width == b->width && a->height == b->height &&
                a->camera.focal == b->camera.focal &&
                vec3_distance_squared(camera_eye(&a->camera), camera_eye(&b->camera)) == 0;
    for (size_t i = 0; i < settings_count(); i++) {
        const SettingEntry *entry = settings_entry(i);
        same &= entry->kind != SETTING_LOOK ||
                setting_number(&entry->setting, &a->looks) == setting_number(&entry->setting, &b->looks);
    }
    return same;
}

bool backdrop_update(Backdrop *backdrop, const Frame *frame, const Stage *stage) {
    bool is_new = collect(backdrop);
    BackdropOrder order = {frame,          *stage->camera,    *stage->looks,     stage->line,
                           stage->shuffle, stage->area.width, stage->area.height};
    order.camera.middle = vec2_sub(order.camera.middle, (Vec2){stage->area.left, stage->area.top});
    if (backdrop->is_painting || rect_is_empty(stage->area) || looks_the_same(&order, &backdrop->order))
        return is_new;
    frame_hold(frame);
    frame_drop(backdrop->order.frame);
    backdrop->order = order;
    backdrop->is_painting = true;
    worker_start(backdrop->worker, paint, backdrop);
    return collect(backdrop) || is_new;
}

void backdrop_rest(Backdrop *backdrop) {
    collect(backdrop);
    if (backdrop->is_painting || !backdrop->order.frame)
        return;
    frame_drop(backdrop->order.frame);
    draw_free(&backdrop->list);
    raster_free(&backdrop->raster);
    array_free(&backdrop->painted);
    array_free(&backdrop->pixels);
    *backdrop = (Backdrop){.worker = backdrop->worker};
}

void backdrop_draw(const Backdrop *backdrop, const Frame *frame, const Stage *stage) {
    const Image *image = &backdrop->image;
    if (!image->pixels || backdrop->mode != frame->mode_index)
        return;
    double scale = lesser((double)stage->area.width / image->width, (double)stage->area.height / image->height);
    draw_image(stage->list, rect_centred(stage->area, (int)(image->width * scale), (int)(image->height * scale)),
               image);
}

void backdrop_free(Backdrop *backdrop) {
    worker_wait(backdrop->worker, INFINITY);
    backdrop_rest(backdrop);
    worker_close(backdrop->worker);
}
