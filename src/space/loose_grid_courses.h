/* Which discs of a loose grid are on course to touch. These are sieves in floats: they may pass a pair that will miss,
 * and never stop one that will not. What they pass does not depend on the order of the discs, but where they say so. */
#pragma once

#include "space/loose_grid.h"
#include "space/pairs.h"

/* Copies the courses into their slots, which all below need. `sag` is how far one disc may fall below its straight move
 * while another does not; with any, only loose_grid_pairs may be asked. */
LANES_DECLARE(void, loose_grid_sort_courses, const LooseGrid *grid, float sag);

/* Some slots of one level. */
typedef struct {
    int level;
    uint32_t first, end;
    bool has_bends; /* among them or next to them: see loose_grid_bend */
} Slots;

static inline Slots loose_grid_level_slots(const LooseGrid *grid, int level) {
    return (Slots){level, grid->levels[level].first_slot, grid->levels[level].first_slot + grid->levels[level].count,
                   false};
}

/* What a search for pairs may still spend. */
typedef struct {
    size_t pairs, compared; /* the second counts courses in crowded cells */
} PairBudget;

/* Lists, as slots, every pair on the level that may meet while both stay in range, and of which the first is among
 * `slots`. The second is later in its row, or in the next. A pair may come twice. Returns false, with the list
 * unfinished, if the budget runs out. */
LANES_DECLARE(bool, loose_grid_pairs, const LooseGrid *grid, Slots slots, PairBudget *budget, Pairs *pairs);

/* A disc that has turned onto a new course. */
typedef struct {
    uint32_t disc;
    Course course;
} Turn;

/* Lists the discs of its own level that it may touch, from `elapsed` of the way through the move and while both stay in
 * range: a fiftieth of those that loose_grid_near would, and some by their order. It need not list `except`. The grid
 * must have been told of every other turn. Returns the number of cells and discs searched. */
LANES_DECLARE(size_t, loose_grid_threats, const LooseGrid *grid, const Turn *turn, uint32_t except, float elapsed,
              Indices *discs);

/* Floats lose more of a longer move, and in a graze that counts for more the smaller the disc is. `move` is the sum of
 * its parts. This is a macro so that it serves vectors too. */
#define WITH_ROOM_FOR_ROUNDING(radius, move, extent)                                                                   \
    ((radius) + LOOSE_GRID_ROUNDING * ((extent) + (move)) * (1 + (move) / (radius)))

/* Only the few that turn need to know it, so it is not worth an array. */
static inline uint32_t loose_grid_slot_of(const LooseGrid *grid, uint32_t disc) {
    uint32_t slot = grid->starts.items[grid->cells.items[disc]];
    slot += grid->order.items[slot] != disc;
    slot += grid->order.items[slot] != disc;
    while (grid->order.items[slot] != disc)
        slot++;
    return slot;
}

/* Tells the grid of a turn. */
static inline void loose_grid_turn(const LooseGrid *grid, Turn turn) {
    uint32_t slot = loose_grid_slot_of(grid, turn.disc);
    Course course = turn.course;
    grid->course_x.items[slot] = course.x;
    grid->course_y.items[slot] = course.y;
    grid->course_far_x.items[slot] = course.x + 2 * course.move_x;
    grid->course_far_y.items[slot] = course.y + 2 * course.move_y;
    grid->course_radius.items[slot] =
        WITH_ROOM_FOR_ROUNDING(course.radius, fabsf(course.move_x) + fabsf(course.move_y), grid->extent);
}

/* Discs of one level that will leave their first course for another, `elapsed` of the way through the move. They come
 * in twos, which bounce off each other. Zeroed to begin with. */
typedef struct {
    size_t count;
    Indices slots;
    FloatArray elapsed, x, y, move_x, move_y;
    FloatArray radius; /* these two are scratch */
    Indices hits;
} Bends;

/* Makes room for `count`, which the caller then puts in. */
void bends_resize(Bends *bends, size_t count);
void bends_free(Bends *bends);

/* Tells the grid of them all. The two courses of a disc stay within a known distance of one straight course, so it goes
 * down as a larger disc on that. Lists the bends that loose_grid_may_stray is true of. */
LANES_DECLARE(void, loose_grid_bend, const LooseGrid *grid, int level, const Bends *bends, Indices *strays);
/* Follows that, while no disc has been moved: loose_grid_threats for each, as pairs of a bend and a slot. */
LANES_DECLARE(void, loose_grid_bends_threats, const LooseGrid *grid, int level, const Bends *bends, Pairs *threats);

/* Starts to fetch from memory what a search around two discs that touch will read: first their cells, and once those
 * have come, the courses in them. */
void loose_grid_fetch_cells(const LooseGrid *grid, const uint32_t discs[2]);
void loose_grid_fetch_courses(const LooseGrid *grid, const uint32_t discs[2]);
