/* The pages of the side panels. Each cuts its rows from the top of `*room`. */
#pragma once

#include "screens/arena/pointer.h"
#include "screens/controls.h"

typedef enum { PAGE_TOOLS, PAGE_BODIES, PAGE_CHARTS, PAGE_WORLD, PAGE_COUNT } Page;

/* The mode's tools, switches and buttons, and the values for its next body. */
void tools_page(const Builder *builder, Rect *room, Pointer *pointer, bool *shows_building);
/* A few totals, and the chosen body's values. */
void bodies_page(const Builder *builder, Rect *room, Choice *choice);
/* The mode's rules and looks. */
void world_page(const Builder *builder, Rect *room);
