/* What the user's preferences ask of the window. */
#pragma once

#include <stdbool.h>

typedef enum { RENDERER_AUTO, RENDERER_GPU, RENDERER_SOFTWARE } Renderer;

typedef struct {
    int width, height; /* in points */
    int max_height;    /* of the picture, in pixels */
    int renderer;
    bool fullscreen;
} WindowWish;
