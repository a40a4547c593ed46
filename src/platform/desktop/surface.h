/* An SDL window, as a place to put pixels. */
#pragma once

#include "base/error.h"
#include "base/image.h"
#include "base/vec.h"
#include "platform/window_wish.h"

#include <SDL.h>

typedef struct {
    SDL_Window *window;
    SDL_Renderer *renderer; /* NULL without a GPU, when we paint the window's own memory instead */
    SDL_Texture *texture;
    SDL_Surface *own;  /* without a GPU: where we paint if the window's memory is the wrong size or format */
    int width, height; /* of the picture */
    bool fills_display;
    bool waits_for_display;
    WindowWish wish; /* as last followed */
} Surface;

bool surface_open(Surface *surface, WindowWish wish, bool exact_size, Error *error);
void surface_close(Surface *surface);

/* Follows what has changed in the wish. */
void surface_follow(Surface *surface, WindowWish wish);
/* Works out the size of the picture, and tells whether it has changed. */
bool surface_measure(Surface *surface);
/* From the window's coordinates to the picture's. */
Vec2 surface_pixel(const Surface *surface, int x, int y);
bool surface_is_hidden(const Surface *surface);
bool surface_is_fullscreen(const Surface *surface);
double surface_frame_seconds(const Surface *surface);

/* Memory to paint. If it has no pixels, this frame cannot be shown, and there is nothing to present. */
Image surface_begin_frame(Surface *surface);
void surface_present(Surface *surface);
/* Whether that memory is the window's own, which keeps its picture, so that only what has changed need be presented. */
bool surface_lasts(const Surface *surface);
void surface_present_areas(Surface *surface, Areas areas);
