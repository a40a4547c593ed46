/* The floor of the tank: rippled sand, pebbles, and the light that plays on them. */
#pragma once

#include "modes/common/tank_paints.h"

/* From above, to draw before all that stands on it. */
void tank_draw_floor(const TankPaints *paints, double seconds, const Stage *stage);
/* From below, to draw last. It is only a veil, so that the fish can still be seen. */
void tank_draw_underside(const TankPaints *paints, const Stage *stage);
