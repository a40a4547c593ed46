/* A grid over an arena that is centred on the origin, for moving discs of any size and speed.
 *
 * Discs are sorted into cells once a tick. A disc may then roam a little outside its cell (the slack) and still
 * be found; one that goes farther is moved to another cell as a guest. So a fast disc costs only itself. Discs of
 * very different sizes live on different levels, so a huge one does not coarsen the grid for the rest.
 *
 * Discs are known by their index in the caller's arrays. A "slot" is a position in sorted order. */
#pragma once

#include "base/array.h"
#include "base/dispatch.h"
#include "space/box.h"
#include "space/pairs.h"

enum { LOOSE_GRID_LEVELS = 11 }; /* each holds radii a quarter of the one before */

enum { LOOSE_GRID_WORTH_THREADS = 20000, LOOSE_GRID_PARTS = 16 }; /* in which threads share a build */

#define LOOSE_GRID_ROUNDING 1e-6F /* covers what floats lose of a position, for each unit of `extent` */

typedef struct {
    float above, up_to; /* the radii that belong here */
    uint32_t count, first_slot, first_cell;
    Vec2 corner; /* the lowest */
    double per_cell;
    int side, rows; /* the first counts the cells in a row */
    double cell;    /* their width: at least 2 x (radius + slack) */
    double radius;  /* of the largest disc here */
    double slack;
} GridLevel;

/* A disc's level, row and column, and whether it is a guest there, packed into 32 bits. */
enum {
    PLACE_ROW_SHIFT = 12,
    PLACE_LEVEL_SHIFT = 24,
    PLACE_GUEST = 1 << 30,
    LOOSE_GRID_MAX_SIDE = 1 << PLACE_ROW_SHIFT
};

static inline uint32_t place_column(uint32_t place) {
    return place % LOOSE_GRID_MAX_SIDE;
}
static inline uint32_t place_row(uint32_t place) {
    return place_column(place >> PLACE_ROW_SHIFT);
}
static inline uint32_t place_level(uint32_t place) {
    return (place & ~(uint32_t)PLACE_GUEST) >> PLACE_LEVEL_SHIFT;
}
static inline uint32_t place_cell(const GridLevel *level, uint32_t place) {
    return level->first_cell + place_row(place) * (uint32_t)level->side + place_column(place);
}

/* A straight move. */
typedef struct {
    float x, y, move_x, move_y, radius;
} Course;

typedef struct {
    /* By disc: where it is, and the straight move that it is about to make. See loose_grid_resize. */
    size_t count;
    FloatArray x, y, move_x, move_y, radius;
    /* The caller sets these before a build. */
    size_t absent; /* so many have a radius of 0. They are on no level, and are never found. */
    float beyond;  /* above 0, discs may be this far from the origin, and the outer cells have no outer edge */
    float sag;     /* how far a disc may fall below its straight move */
    float blur;    /* how far one may be from its straight course, seen from another */
    float inset;   /* of the arena's right edge, at most */
    int fineness;  /* 0, or as the last build left it: a crowd that has gathered in one part needs more cells */

    GridLevel levels[LOOSE_GRID_LEVELS];
    int level_count;
    float half_x, half_y, extent;    /* the arena's half width and height; and the larger, or 1 if that is more */
    Indices places, cells;           /* by disc */
    Indices order;                   /* by slot: which disc it is */
    Indices starts;                  /* by cell: its first slot */
    Indices first_guest, next_guest; /* linked lists, by cell and by disc, of disc + 1 */
    Indices strays;                  /* the discs whose move may end out of their range, or at the arena's edge */

    /* By slot: the straight course that each disc is now on, as if it had been on it from the start: where it began,
     * where twice its move would take it, and its radius with room for rounding. A row of cells is a few slots side by
     * side, so one vector tries a course against all in it. See loose_grid.h. */
    FloatArray course_x, course_y, course_far_x, course_far_y, course_radius;
    Indices slot_cells;
} LooseGrid;

/* Makes room for `count` discs, which the caller then puts in. */
void loose_grid_resize(LooseGrid *grid, size_t count);
static inline void loose_grid_put(const LooseGrid *grid, size_t disc, Course course) {
    grid->x.items[disc] = course.x;
    grid->y.items[disc] = course.y;
    grid->move_x.items[disc] = course.move_x;
    grid->move_y.items[disc] = course.move_y;
    grid->radius.items[disc] = course.radius;
}
static inline Course loose_grid_get(const LooseGrid *grid, size_t disc) {
    return (Course){grid->x.items[disc], grid->y.items[disc], grid->move_x.items[disc], grid->move_y.items[disc],
                    grid->radius.items[disc]};
}
/* No disc goes farther than `half` from the origin, or `beyond`. */
void loose_grid_build(LooseGrid *grid, Vec2 half);
void loose_grid_free(LooseGrid *grid);

/* Lists the discs, on `first_level` and finer ones, that a disc could touch while its centre is in `path`. One may
 * be listed twice. `solid` promises that the disc overlaps nothing now, which spares searching inside it.
 * Returns the number of cells searched. */
size_t loose_grid_near(const LooseGrid *grid, int first_level, Box2 path, double radius, bool solid, Indices *discs);

/* Adds to a list of threats the discs of the other levels, as loose_grid_near would. */
size_t loose_grid_near_other_sizes(const LooseGrid *grid, uint32_t disc, Box2 path, double radius, Indices *discs);

/* For the function below: takes away the outer edges of an outer cell. */
Box2 loose_grid_open_range(const GridLevel *level, uint32_t place, Box2 range);
/* Where the centre of a disc may go before it must be moved. */
static inline Box2 loose_grid_range(const LooseGrid *grid, uint32_t disc) {
    uint32_t place = grid->places.items[disc];
    const GridLevel *level = &grid->levels[place_level(place)];
    Vec2 corner = vec2_add_scaled(level->corner, (Vec2){place_column(place), place_row(place)}, level->cell);
    double before = level->slack, after = level->cell + level->slack;
    Box2 range = {{corner.x - before, corner.y - before}, {corner.x + after, corner.y + after}};
    return grid->beyond > 0 ? loose_grid_open_range(level, place, range) : range;
}
/* Whether the rest of a course may take a disc out of its range, or to the arena's edge. */
static inline bool loose_grid_may_stray(const LooseGrid *grid, uint32_t disc, Course course) {
    uint32_t place = grid->places.items[disc];
    const GridLevel *level = &grid->levels[place_level(place)];
    float doubt = LOOSE_GRID_ROUNDING * (grid->extent + fabsf(course.move_x) + fabsf(course.move_y)) + grid->sag;
    float x = course.x + course.move_x, y = course.y + course.move_y, cell = (float)level->cell;
    float off_x = fabsf(x - (float)level->corner.x - ((float)place_column(place) + 0.5F) * cell),
          off_y = fabsf(y - (float)level->corner.y - ((float)place_row(place) + 0.5F) * cell);
    float out_x = (x + grid->inset > -x ? x + grid->inset : -x) + course.radius + doubt,
          out_y = fabsf(y) + course.radius + doubt;
    return ((off_x > off_y ? off_x : off_y) + doubt > cell / 2 + (float)level->slack) | (out_x > grid->half_x) |
           (out_y > grid->half_y);
}
void loose_grid_move(LooseGrid *grid, uint32_t disc, Vec2 centre);

/* The vector parts of loose_grid_build. */
LANES_DECLARE(void, loose_grid_find_levels, LooseGrid *grid);
LANES_DECLARE(void, loose_grid_find_cells, LooseGrid *grid, int level);

/* Which discs of a loose grid are on course to touch. These are sieves in floats: they may pass a pair that will miss,
 * and never stop one that will not. What they pass does not depend on the order of the discs, but where they say so. */

/* Copies the courses into their slots, which all below need. */
LANES_DECLARE(void, loose_grid_sort_courses, const LooseGrid *grid);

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
 * range: a fiftieth of those that loose_grid_near would, and some by their order. It leaves out `except`. The grid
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
        WITH_ROOM_FOR_ROUNDING(course.radius, fabsf(course.move_x) + fabsf(course.move_y), grid->extent) +
        grid->blur / 2;
}

/* Discs of one level that will leave their last course for another, `elapsed` of the way through the move. They come
 * in twos, which bounce off each other. Zeroed to begin with. */
typedef struct {
    size_t count;
    Indices discs, slots;
    FloatArray elapsed, x, y, move_x, move_y;
    FloatArray radius; /* these two are scratch */
    Indices hits;
} Bends;

/* Makes room for `count`, which the caller then puts in. */
void bends_resize(Bends *bends, size_t count);
void bends_free(Bends *bends);

/* Tells the grid of them all. All the courses of a disc stay within a known distance of one straight course, so it goes
 * down as a larger disc on that. Lists the bends that loose_grid_may_stray is true of. */
LANES_DECLARE(void, loose_grid_bend, const LooseGrid *grid, int level, const Bends *bends, Indices *strays);
/* Follows that, while no disc has been moved: loose_grid_threats for each, as pairs of a bend and a slot. */
LANES_DECLARE(void, loose_grid_bends_threats, const LooseGrid *grid, int level, const Bends *bends, Pairs *threats);

/* Starts to fetch from memory what a search around two discs that touch will read: first their cells, and once those
 * have come, the courses in them. */
void loose_grid_fetch_cells(const LooseGrid *grid, const uint32_t discs[2]);
void loose_grid_fetch_courses(const LooseGrid *grid, const uint32_t discs[2]);
