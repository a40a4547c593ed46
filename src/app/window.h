/* The window, as a place to put pixels. */
#pragma once

#include "base/image.h"
#include "formats/settings.h"

#include <SDL.h>

typedef struct {
    SDL_Window *window;
    SDL_Renderer *renderer; /* NULL without a GPU, when we paint the window's own memory instead */
    SDL_Texture *texture;
    SDL_Surface *own;  /* without a GPU: where we paint if the window's memory is the wrong size or format */
    int width, height; /* of the picture */
    bool waits_for_display;
    int set_width, set_height; /* the settings as last followed */
    bool set_fullscreen;
} Window;

/* Unless `exact_size`, it shrinks to fit the display. */
bool window_open(Window *window, const Settings *settings, bool exact_size, Error *error);
void window_close(Window *window);

/* Follows any change of the settings, and works out the size of the picture. */
void window_update(Window *window, const Settings *settings);
Vec2 window_pixels_per_point(const Window *window);
bool window_is_minimised(const Window *window);
double window_frame_seconds(const Window *window);

/* Memory to paint. If it has no pixels, this frame cannot be shown, and there is nothing to present. */
Image window_begin_frame(Window *window);
void window_present(Window *window);
