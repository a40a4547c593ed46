/* The parts of a pinball table that its walls shut the ball out of. Painted solid, they give any table a body. */
#pragma once

#include "modes/stage.h"
#include "pinball/table.h"

enum { CABINET_CELLS = 240 }; /* along the arena's longer side */

/* Zeroed, no part is shut off. */
typedef struct {
    Vec2 corner; /* the bottom left one of the arena */
    double side; /* of a cell */
    int columns, rows;
    uint8_t cells[CABINET_CELLS][CABINET_CELLS]; /* by row, and then by column */
} Cabinet;

void cabinet_find(Cabinet *cabinet, const PinballTable *table);
/* Its edges are ragged, by about a cell. Draw wide walls of the same colour over them. */
void cabinet_draw(const Cabinet *cabinet, Colour colour, const Stage *stage);
