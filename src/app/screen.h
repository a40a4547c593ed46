/* The whole picture: the world, then what lies over it, in order. The same for a window, a PNG and a video. */
#pragma once

#include "app/app_fwd.h"
#include "draw/raster.h"
#include "draw/text.h"
#include "modes/mode.h"

typedef struct {
    int width, height; /* of the window's picture, or of a headless one */
    bool behind;       /* the viewer is still reading its way to the frame wanted */
    DrawList list;
    Raster raster;
    Font *font;
    char font_path[SETTING_TEXT_BYTES]; /* as the setting was when the font was opened */
    Indices capture;
} Screen;

Palette screen_palette(const Settings *settings);
/* The camera of the window's picture, for turning pixels into places. */
Camera screen_camera(const App *app);
/* How far through the last tick the picture is. */
double screen_fraction(const App *app);

void screen_paint(App *app, Image image);
/* Paints into the screen's own memory, which is good until the next capture. */
Image screen_capture(App *app, int width, int height);
void screen_free(Screen *screen);
