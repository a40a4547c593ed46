/* Turns the screens into pixels. */
#pragma once

#include "draw/raster.h"
#include "screens/screens.h"

/* Zeroed to begin with. */
typedef struct {
    Font *font;
    char font_path[SETTING_TEXT_BYTES];
    DrawList list;
    Raster raster;
} Painter;

/* A picture that owns its pixels. Zeroed to begin with. */
typedef struct {
    Indices pixels;
    Image image;
} Picture;

/* Opens the font that the preferences name, if that has changed, or else the usual one. No list that was drawn before
 * may be painted after. */
Font *painter_font(Painter *painter, const char *wanted, Notices *notices);
void painter_paint(Painter *painter, Screens *screens, const ViewModel *model, Image image);
/* The same, as raster_repaint. */
Areas painter_repaint(Painter *painter, Screens *screens, const ViewModel *model, Image image, bool is_kept);
/* The same, at the shell's size. */
void painter_capture(Painter *painter, Screens *screens, const ViewModel *model, Picture *picture);
void painter_free(Painter *painter);
