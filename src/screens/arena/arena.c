#include "screens/arena/arena.h"

#include "screens/arena/marks.h"

void arena_open(Arena *arena, Workshop workshop) {
    *arena = (Arena){.backdrop = {.worker = worker_open(workshop)}, .paints_apart = workshop.threaded};
    arena->pointer.ruler = (Ruler){{{-0.5, -0.6}, {0.5, -0.6}}};
    for (int i = 0; i < mode_count; i++)
        setting_table_reset(modes[i]->next, &arena->pointer.next[i]);
}

void arena_close(Arena *arena) {
    backdrop_free(&arena->backdrop);
    trails_free(&arena->trails);
}

Camera arena_camera(const Arena *arena, const Shown *shown) {
    return viewpoint_camera(&arena->viewpoints[shown->frame->mode_index], shown, arena->area);
}

Stage stage_for(const Frame *frame, const Looks *looks, const Palette *palette, const Camera *camera, Rect area,
                DrawList *list) {
    Random random = random_stream(frame->setup.seed, STREAM_LOOKS);
    double line = palette->line * greater(lesser(area.width, area.height) / 500.0, 1.2);
    return (Stage){list,
                   camera,
                   area,
                   palette,
                   looks,
                   &looks->of[frame->mode_index],
                   &frame->setup.rules,
                   NULL,
                   1,
                   line,
                   random_bits(&random)};
}

void arena_follow(Arena *arena, const Shown *shown) {
    if (arena->trails.mode != shown->frame->mode_index || arena->trails.run != shown->frame->setup.run) {
        arena->effects = (Effects){0};
        pointer_cancel(&arena->pointer);
    }
    Body chosen;
    Choice *choice = &arena->pointer.choice;
    if (!shown->frame->is_tick && choice->mode == shown->frame->mode_index && !choice_find(choice, shown, &chosen))
        choice->is_made = false; /* or a new body could come to have its id */
    trails_follow(&arena->trails, shown);
    if (shown->frame->is_tick) {
        Camera camera = arena_camera(arena, shown);
        effects_after_tick(&arena->effects, shown, &camera);
    }
}

static bool is_huge(const Arena *arena, const Frame *frame) {
    return arena->paints_apart && frame_count(frame) >= BACKDROP_LEAST_BODIES;
}

bool arena_pass(Arena *arena, const Shown *shown, double seconds) {
    bool changed = viewpoint_glide(arena_viewpoint(arena, shown), shown, arena->area, seconds) ||
                   effects_are_moving(&arena->effects, shown->now - seconds);
    if (!is_huge(arena, shown->frame)) {
        backdrop_rest(&arena->backdrop);
        return changed;
    }
    Palette palette = looks_palette(shown_looks(shown));
    Camera camera = arena_camera(arena, shown);
    Stage stage = stage_for(shown->frame, shown_looks(shown), &palette, &camera, arena->area, NULL);
    return backdrop_update(&arena->backdrop, shown->frame, &stage) || changed;
}

void arena_draw(const Arena *arena, const Shown *shown, Pen pen, const Palette *palette, bool with_pointer) {
    DrawList *list = pen.list;
    const Frame *frame = shown->frame;
    if (!frame->world || rect_is_empty(arena->area))
        return;
    Camera camera = arena_camera(arena, shown);
    Body chosen;
    Liveliness life = {with_pointer && arena->pointer.is_present, camera_unproject(&camera, arena->pointer.at),
                       .chosen = choice_find(&arena->pointer.choice, shown, &chosen) ? chosen.id : NO_BODY};
    Stage stage = stage_for(frame, shown_looks(shown), palette, &camera, arena->area, list);
    stage.life = &life;
    stage.fraction = is_huge(arena, frame) ? 1 : shown->fraction;
    effects_squash(&arena->effects, shown->now, &life);

    list->first_row = int_clamp(arena->area.top, 0, list->height);
    list->end_row = int_clamp(rect_bottom(arena->area), 0, list->height);
    guides_draw_under(shown, pen, &stage);
    if (is_huge(arena, frame))
        backdrop_draw(&arena->backdrop, frame, &stage);
    else
        frame->mode->draw(frame->world, &stage);
    trails_draw(&arena->trails, shown, &stage);
    marks_draw(shown, &stage);
    if (stage.looks->hud.visible) {
        effects_draw(&arena->effects, shown->now, &stage);
        Ruler ruler = pointer_ruler(&arena->pointer, shown, &camera);
        guides_draw_over(shown, &ruler, pen, &stage);
    }
    if (with_pointer)
        pointer_draw(&arena->pointer, shown, &stage);
    list->first_row = 0;
    list->end_row = list->height;
}
