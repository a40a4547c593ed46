/* A grid over [-1, 1] squared for moving discs of any size and speed.
 *
 * Discs are sorted into cells once a tick. A disc may then roam a little outside its cell (the slack) and still
 * be found; one that goes farther is moved to another cell as a guest. So a fast disc costs only itself. Discs of
 * very different sizes live on different levels, so a huge one does not coarsen the grid for the rest.
 *
 * A "slot" is a disc's position in sorted order. */
#pragma once

#include "base/dispatch.h"
#include "base/vec.h"
#include "space/pairs.h"

enum { LOOSE_GRID_LEVELS = 11 }; /* each holds radii a quarter of the one before */

/* A disc, and the straight move that it is about to make. */
typedef struct {
    float x, y, move_x, move_y, radius;
} Sweep;

typedef struct {
    uint32_t count, first_slot, first_cell;
    int side;      /* cells each way */
    double cell;   /* their width: 2 x (radius + slack) */
    double radius; /* of the largest disc here */
    double slack;
} GridLevel;

typedef struct {
    uint16_t column, row;
    uint8_t level;
    bool guest;
} GridPlace;

typedef struct {
    GridLevel levels[LOOSE_GRID_LEVELS];
    int level_count;
    ARRAY(Sweep) sweeps;                     /* the caller fills these before loose_grid_build */
    Indices order;                           /* by slot: which sweep it is */
    Indices starts;                          /* by cell: its first slot */
    ARRAY(GridPlace) places;                 /* by slot */
    FloatArray x, y, move_x, move_y, radius; /* by slot */
    Indices first_guest, next_guest;         /* linked lists, by cell and by slot, of slot + 1 */
    ARRAY(GridPlace) unsorted_places;
    Indices unsorted_cells;
} LooseGrid;

typedef struct {
    Vec2 low, high;
} Box2;

void loose_grid_build(LooseGrid *grid);
void loose_grid_free(LooseGrid *grid);

/* Every pair on one level whose sweeps may meet while both stay in range, and a few more. */
LANES_DECLARE(void, loose_grid_pairs, const LooseGrid *grid, Pairs *pairs);

/* Lists the slots, on `first_level` and finer ones, that a disc could touch while its centre is in `path`. A slot
 * may be listed twice. `solid` promises that the disc overlaps nothing now, which spares searching inside it. */
void loose_grid_near(const LooseGrid *grid, int first_level, Box2 path, double radius, bool solid, Indices *slots);

/* Where the centre of a disc may go before it must be moved. */
Box2 loose_grid_range(const LooseGrid *grid, uint32_t slot);
void loose_grid_move(LooseGrid *grid, uint32_t slot, Vec2 centre);
