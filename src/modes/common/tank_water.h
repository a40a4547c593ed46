/* The water: its depths on the far glass, the shafts of light in it, its bubbles and its surface. */
#pragma once

#include "modes/common/tank_paints.h"

void tank_draw_depths(const TankPaints *paints, const Stage *stage);
void tank_draw_shafts(const TankPaints *paints, double seconds, const Stage *stage);
void tank_draw_bubbles(const TankPaints *paints, double seconds, const Stage *stage);
/* From below it is a bright ceiling, to draw first. From above it is a sheen, to draw last. */
void tank_draw_surface(const TankPaints *paints, double seconds, const Stage *stage);
