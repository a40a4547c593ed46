/* Where a level's arena and its two panels go, and what they are drawn with. */
#pragma once

#include "screens/controls.h"
#include "screens/layout.h"
#include "screens/play/actor.h"

typedef struct {
    Rect arena, tip;
    Rect first, second; /* the panels: at either side, one above the other at the left, or above and below */
    bool is_upright;    /* the last of those */
} PlayLayout;

/* The heights are what each panel needs when it is upright, in pixels. */
PlayLayout play_layout(const Ui *ui, Rect body, int first_height, int second_height);

/* Cuts a row of words off the top of `*room`. Unlike a row of controls, it is no taller for a finger. */
static inline Rect play_line(const Ui *ui, Rect *room, int units) {
    Rect line = rect_cut_top(room, ui_units(ui, units));
    rect_cut_top(room, ui_units(ui, 2));
    return line;
}
/* The height that ui_row takes for so many rows. */
static inline int play_rows_height(const Ui *ui, int rows, int units) {
    return rows * (ui_row_height(ui, units) + ui_units(ui, 2));
}

/* `camera` must outlast it. */
DrawContext play_draw_context(const Builder *builder, const Camera *camera, Rect area);
/* The notices and the top bar, which come last on each of the screens. */
void play_finish_screen(const Builder *builder, const Layout *layout, Rect area, bool is_dragging);
/* Covers what a picture has drawn beside its arena. */
void play_cover_margins(const Ui *ui, Rect arena);
