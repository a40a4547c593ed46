/* The pages that take room from the stage. Each cuts its rows from the top of `*room`. */
#pragma once

#include "screens/instruments/instruments.h"
#include "screens/panels/panels.h"

/* What has been found out about a file, the totals and the instruments. A small one has the instruments first. */
void measure_page(const Builder *builder, Rect *room, const Readings *readings, Choice *choice, Panels *panels,
                  bool is_small);
/* The arena's size, and the mode's rules and looks. */
void world_page(const Builder *builder, Rect *room);
