/* A grid over [-1, 1] squared for moving discs of any size and speed.
 *
 * Discs are sorted into cells once a tick. A disc may then roam a little outside its cell (the slack) and still
 * be found; one that goes farther is moved to another cell as a guest. So a fast disc costs only itself. Discs of
 * very different sizes live on different levels, so a huge one does not coarsen the grid for the rest.
 *
 * Discs are known by their index in the caller's arrays. A "slot" is a position in sorted order. */
#pragma once

#include "base/dispatch.h"
#include "space/box.h"
#include "space/pairs.h"

enum { LOOSE_GRID_LEVELS = 11 }; /* each holds radii a quarter of the one before */

#define LOOSE_GRID_ROUNDING 1e-6F /* covers what floats lose of a position in the arena */

typedef struct {
    float above, up_to; /* the radii that belong here */
    uint32_t count, first_slot, first_cell;
    int side;      /* cells each way */
    double cell;   /* their width: at least 2 x (radius + slack) */
    double radius; /* of the largest disc here */
    double slack;
} GridLevel;

/* A disc's level, row and column, and whether it is a guest there, packed into 32 bits. */
enum {
    PLACE_ROW_SHIFT = 12,
    PLACE_LEVEL_SHIFT = 24,
    PLACE_GUEST = 1 << 30,
    LOOSE_GRID_MAX_SIDE = 1 << PLACE_ROW_SHIFT
};

typedef struct {
    /* By disc: where it is, and the straight move that it is about to make. See loose_grid_resize. */
    size_t count;
    FloatArray x, y, move_x, move_y, radius;

    GridLevel levels[LOOSE_GRID_LEVELS];
    int level_count;
    Indices places, cells;           /* by disc */
    Indices order;                   /* by slot: which disc it is */
    Indices starts;                  /* by cell: its first slot */
    Indices first_guest, next_guest; /* linked lists, by cell and by disc, of disc + 1 */
    Indices strays;                  /* the discs whose move may end out of their range, or at the arena's edge */

    FloatArray sweep_x, sweep_y, sweep_radius; /* by slot: a circle around all of the disc's move */
    Indices sweep_cells, hits;
} LooseGrid;

/* Makes room for `count` discs, which the caller then fills in. */
void loose_grid_resize(LooseGrid *grid, size_t count);
/* `sag` is how far a disc may fall below its straight move. */
void loose_grid_build(LooseGrid *grid, double sag);
void loose_grid_free(LooseGrid *grid);

/* Every pair on one level that may meet while both stay in range, and some that will not. A pair may come twice.
 * `sag` is how far one disc may fall below its straight move while another does not.
 * Returns false, with the list unfinished, if there are over `most` or the cells are too crowded to search. Neither
 * that nor the number of pairs depends on the order of the discs. */
LANES_DECLARE(bool, loose_grid_pairs, LooseGrid *grid, float sag, size_t most, Pairs *pairs);

/* Lists the discs, on `first_level` and finer ones, that a disc could touch while its centre is in `path`. One may
 * be listed twice. `solid` promises that the disc overlaps nothing now, which spares searching inside it.
 * Returns the number of cells searched. */
size_t loose_grid_near(const LooseGrid *grid, int first_level, Box2 path, double radius, bool solid, Indices *discs);

/* Starts to fetch from memory what a search around a disc will read. */
void loose_grid_fetch(const LooseGrid *grid, uint32_t disc);

/* Where the centre of a disc may go before it must be moved. */
Box2 loose_grid_range(const LooseGrid *grid, uint32_t disc);
void loose_grid_move(LooseGrid *grid, uint32_t disc, Vec2 centre);

/* The vector parts of loose_grid_build. */
LANES_DECLARE(void, loose_grid_find_levels, LooseGrid *grid);
LANES_DECLARE(void, loose_grid_find_cells, LooseGrid *grid, int level, float sag);
