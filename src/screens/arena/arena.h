/* The world in its part of the window, with all that lies over it. */
#pragma once

#include "screens/arena/backdrop.h"
#include "screens/arena/effects.h"
#include "screens/arena/pointer.h"
#include "screens/arena/trails.h"

typedef struct {
    Rect area;
    Viewpoint viewpoints[MAX_MODES];
    Pointer pointer;
    Effects *effects;
    Trails trails;
    Backdrop backdrop;
    bool greets;        /* the world is empty, and waits for a first click */
    double greeted_for; /* seconds */
    bool paints_apart;  /* a huge world goes to the backdrop */
} Arena;

void arena_open(Arena *arena, WorkerOptions worker_options, Effects *effects);
void arena_close(Arena *arena);

static inline Viewpoint *arena_viewpoint(Arena *arena, const ViewModel *model) {
    return &arena->viewpoints[model->frame->mode_index];
}
Camera arena_camera(const Arena *arena, const ViewModel *model);

/* Call for every frame, in order. */
void arena_follow(Arena *arena, const ViewModel *model);
/* Lets real time pass. Tells whether the picture has changed. */
bool arena_pass(Arena *arena, const ViewModel *model, double seconds, bool is_paused);
typedef void WorldDrawer(void *context, const ViewModel *model, const Stage *stage, Pen pen);
/* Without `with_pointer`, it shows nothing of the tools or the chosen body. `draw_world` is NULL for the mode's own. */
void arena_draw(const Arena *arena, const ViewModel *model, Pen pen, const Palette *palette, bool with_pointer,
                WorldDrawer *draw_world, void *context);

/* A stage for any frame, without life. It keeps the pointers that it is given. */
Stage stage_for(const Frame *frame, const Looks *looks, const Palette *palette, const Camera *camera, Rect area,
                DrawList *list);
