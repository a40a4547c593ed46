/* The plants. They grow along the two long panes, so each is either behind all that swims or in front of it. */
#pragma once

#include "modes/common/tank_paints.h"

typedef enum { PLANTS_BEHIND, PLANTS_IN_FRONT } PlantLayer;

/* Uses the list's order as scratch. */
void tank_draw_plants(PlantLayer layer, const TankPaints *paints, double seconds, const Stage *stage);
