#include "screens/arena/arena.h"

#include "screens/arena/body_labels.h"
#include "screens/arena/overlays.h"

#define GREETS_FOR 10.0 /* seconds after the pointer last moved; then it rests, to spare the battery */

void arena_open(Arena *arena, WorkerOptions worker_options, Effects *effects) {
    *arena = (Arena){.effects = effects,
                     .backdrop = {.worker = worker_open(worker_options)},
                     .paints_apart = worker_options.threaded};
    arena->pointer.ruler = (Ruler){{{-0.5, -0.6}, {0.5, -0.6}}};
    for (int i = 0; i < mode_count; i++)
        setting_table_reset(modes[i]->tools->next, &arena->pointer.next[i]);
}

void arena_close(Arena *arena) {
    backdrop_free(&arena->backdrop);
    trails_free(&arena->trails);
}

Camera arena_camera(const Arena *arena, const ViewModel *model) {
    return viewpoint_camera(&arena->viewpoints[model->frame->mode_index], model, arena->area);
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

void arena_follow(Arena *arena, const ViewModel *model) {
    if (arena->trails.run != model->frame->setup.run) {
        *arena->effects = (Effects){0};
        pointer_cancel(&arena->pointer);
    }
    Body chosen;
    FixtureFacts facts;
    Choice *choice = &arena->pointer.choice;
    if (!model->frame->is_tick && choice->mode == model->frame->mode_index && !choice_find(choice, model, &chosen) &&
        !choice_find_fixture(choice, model, &facts))
        choice->is_made = false; /* or a new body could come to have its id */
    if (mode_is_flat(model->frame->mode))
        arena->pointer.ruler = ruler_within(arena->pointer.ruler, vec2_from_vec3(frame_framing(model->frame).half));
    trails_follow(&arena->trails, model);
    if (model->frame->is_tick) {
        Camera camera = arena_camera(arena, model);
        effects_after_tick(arena->effects, model, &camera);
    }
}

static bool is_huge(const Arena *arena, const Frame *frame) {
    return arena->paints_apart && frame_count(frame) >= BACKDROP_LEAST_BODIES;
}

bool arena_pass(Arena *arena, const ViewModel *model, double seconds, bool is_paused) {
    bool changed = viewpoint_glide(arena_viewpoint(arena, model), model, arena->area, seconds) ||
                   effects_are_moving(arena->effects, model->now - seconds);
    if (arena->greets && model->frame->mode->picture->draw_greeter && model_looks(model)->effects &&
        model->now - arena->pointer.moved_at < GREETS_FOR && !is_paused) {
        arena->greeted_for += seconds;
        changed = true;
    }
    if (!is_huge(arena, model->frame)) {
        backdrop_rest(&arena->backdrop);
        return changed;
    }
    Palette palette = looks_palette(model_looks(model));
    Camera camera = arena_camera(arena, model);
    Stage stage = stage_for(model->frame, model_looks(model), &palette, &camera, arena->area, NULL);
    return backdrop_update(&arena->backdrop, model->frame, &stage) || changed;
}

/* It keeps within the sides. */
static void draw_greeter(const Arena *arena, const Frame *frame, const Stage *stage) {
    Stage inside = *stage;
    inside.area = rect_largest_like(stage->area, vec2_from_vec3(frame_framing(frame).half));
    int end_row = stage->list->end_row;
    stage->list->end_row = int_clamp(rect_bottom(inside.area) - (int)ceil(stage->line), 0, end_row);
    frame->mode->picture->draw_greeter(arena->greeted_for, &inside);
    stage->list->end_row = end_row;
}

void arena_draw(const Arena *arena, const ViewModel *model, Pen pen, const Palette *palette, bool with_pointer,
                WorldDrawer *draw_world, void *context) {
    DrawList *list = pen.list;
    const Frame *frame = model->frame;
    if (!frame->world || rect_is_empty(arena->area))
        return;
    Camera camera = arena_camera(arena, model);
    Body chosen;
    Liveliness life = {with_pointer && arena->pointer.is_present, camera_unproject(&camera, arena->pointer.at),
                       .chosen = choice_find(&arena->pointer.choice, model, &chosen) ? chosen.id : NO_BODY};
    Stage stage = stage_for(frame, model_looks(model), palette, &camera, arena->area, list);
    stage.life = &life;
    stage.fraction = is_huge(arena, frame) ? 1 : model->fraction;
    effects_squash(arena->effects, model->now, &life);

    list->first_row = int_clamp(arena->area.top, 0, list->height);
    list->end_row = int_clamp(rect_bottom(arena->area), 0, list->height);
    if (draw_world)
        draw_world(context, model, &stage, pen);
    guides_draw_under(model, pen, &stage);
    if (is_huge(arena, frame))
        backdrop_draw(&arena->backdrop, frame, &stage);
    else if (!draw_world)
        frame->mode->picture->draw(frame->world, &stage);
    if (arena->greets && frame->mode->picture->draw_greeter)
        draw_greeter(arena, frame, &stage);
    trails_draw(&arena->trails, model, &stage);
    marks_draw(model, &stage);
    if (stage.looks->hud.visible) {
        effects_draw(arena->effects, model->now, &stage);
        Ruler ruler = pointer_ruler(&arena->pointer, model, &camera);
        guides_draw_over(model, &ruler, pen, &stage);
        body_labels_draw(frame, pen, &stage);
    }
    if (with_pointer && !arena->pointer.is_lent)
        pointer_draw(&arena->pointer, model, &stage);
    list->first_row = 0;
    list->end_row = list->height;
}
