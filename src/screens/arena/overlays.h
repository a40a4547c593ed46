/* What is drawn over a world to help read it: marks on the bodies, the grid, the line, the ruler and the zones' counts.
 */
#pragma once

#include "draw/text.h"
#include "screens/view_model.h"

/* The distance in its space that a body's arrow shows for a velocity of 1. */
double marks_arrow_scale(const Frame *frame);
/* Of a body that moves. A pupil has no arrow to drag, so there it begins at the rim, where a slow one can be seen. */
Vec3 marks_arrow_tail(const Frame *frame, const Body *body);
void marks_draw(const ViewModel *model, const Stage *stage);

/* Centred on a pixel, but kept in the picture, on a ground of its own. */
void overlay_label(Pen pen, Vec2 at, Colour colour, const char *text, const Stage *stage);

/* ---- What helps to measure a flat world: the grid, the line, the ruler, and the counts of the zones ---- */

enum { RULER_NOWHERE = -1, RULER_WHOLE = 2 }; /* 0 and 1 are its ends */

typedef struct {
    Vec2 ends[2];
} Ruler;

/* The part of the ruler at a pixel, if it is in use. */
int ruler_part_at(const Ruler *ruler, const ViewModel *model, const Camera *camera, Vec2 pixel);
/* The ruler with one part moved. It stays in the arena. */
Ruler ruler_moved(Ruler ruler, int part, Vec2 by, double snap, Vec2 half);
/* For an arena that may have become smaller. */
Ruler ruler_within(Ruler ruler, Vec2 half);

void guides_draw_under(const ViewModel *model, Pen pen, const Stage *stage);
void guides_draw_over(const ViewModel *model, const Ruler *ruler, Pen pen, const Stage *stage);
