/* Sorting the discs into the levels and cells of a loose grid. */
#include "base/lanes.h"
#include "base/threads.h"
#include "space/loose_grid.h"

enum { GLANCE = 8 }; /* slots that one disc is tried against at a time, however wide a vector is */

/* By slot. */
typedef struct {
    float *x, *y, *far_x, *far_y, *radius;
} Courses;

/* One for each lane. */
typedef struct {
    Floats x, y, far_x, far_y, radius;
} Several;

static inline Courses courses_of(const LooseGrid *grid) {
    return (Courses){grid->course_x.items, grid->course_y.items, grid->course_far_x.items, grid->course_far_y.items,
                     grid->course_radius.items};
}

static inline Several several_from(Courses all, size_t first) {
    return (Several){floats_load(all.x + first), floats_load(all.y + first), floats_load(all.far_x + first),
                     floats_load(all.far_y + first), floats_load(all.radius + first)};
}

/* The one in a slot, in every lane. */
static inline Several several_in(Courses all, size_t slot) {
    return (Several){floats_splat(all.x[slot]), floats_splat(all.y[slot]), floats_splat(all.far_x[slot]),
                     floats_splat(all.far_y[slot]), floats_splat(all.radius[slot])};
}

static inline Several several_moving(Floats x, Floats y, Floats move_x, Floats move_y, Floats radius, float extent) {
    return (Several){x, y, x + 2 * move_x, y + 2 * move_y,
                     WITH_ROOM_FOR_ROUNDING(radius, floats_abs(move_x) + floats_abs(move_y), extent)};
}

/* A squared distance is a parabola in time, which never dips below its tangent. So two discs at `offset`, with `move`
 * still to go, can touch only if offset . (offset + 2 move) is less than their reach squared; or, if one of them stands
 * for a bend or a curve and so is too large, if they overlap already. */
static inline Ints may_touch(Floats x, Floats y, Floats far_x, Floats far_y, Floats reach, bool has_bends) {
    Floats least = x * far_x + y * far_y;
    return (has_bends ? floats_min(least, x * x + y * y) : least) <= reach * reach;
}

static inline Ints may_meet(Several a, Several b, bool has_bends) {
    return may_touch(a.x - b.x, a.y - b.y, a.far_x - b.far_x, a.far_y - b.far_y, a.radius + b.radius, has_bends);
}

/* The same from twice `half_elapsed` of the way through the move. */
static inline Ints may_yet_meet(Several a, Several b, Floats half_elapsed) {
    Floats x = a.x - b.x, y = a.y - b.y, far_x = a.far_x - b.far_x, far_y = a.far_y - b.far_y;
    Floats gone_x = half_elapsed * (far_x - x), gone_y = half_elapsed * (far_y - y);
    return may_touch(x + gone_x, y + gone_y, far_x - gone_x, far_y - gone_y, a.radius + b.radius, true);
}

/* Along one axis: whether each disc may `end` too far from its cell. */
static inline Ints may_leave_range(const GridLevel *level, float low, Ints cells, Floats end, Floats doubt) {
    const float cell = (float)level->cell;
    Floats middle = (floats_from_ints(cells) + 0.5F) * cell + low;
    return floats_abs(end - middle) > cell / 2 + (float)level->slack - doubt;
}

/* Along one axis: whether each disc may be at the arena's edge, on its way between two places. */
static inline Ints may_be_at_edge(float edge, float inset, Floats from, Floats to, Floats radius, Floats doubt) {
    return floats_max(floats_max(from, to) + inset, -floats_min(from, to)) + radius > edge - doubt;
}

/* Along one axis: which cell each disc begins in, and whether it may `end` too far from that or at the edge. */
static inline Ints cells_along(const GridLevel *level, int count, float low, float edge, float inset, Floats at,
                               Floats end, Floats radius, Floats doubt, Ints *strays) {
    Ints cells = floats_to_ints(
        floats_min(floats_max((at - low) * (float)level->per_cell, floats_splat(0)), floats_splat((float)count - 1)));
    *strays |= may_leave_range(level, low, cells, end, doubt) | may_be_at_edge(edge, inset, at, end, radius, doubt);
    return cells;
}

/* With this much, few discs leave their range in a tick. Slow ones can have more, as their cells stay small. */
#define SLACK_PER_FAST_MOVE 1.6
#define SLACK_PER_SLOW_MOVE 2.2
#define LEAST_SLACK 0.1 /* in radii, so that a moved disc always has room to roam */
#define MOVE_UNITS 1024.0F

static inline Ints belongs(Floats radius, const GridLevel *level) {
    return (radius > level->above) & (radius <= level->up_to);
}

/* The first disc of one of the parts that threads share. A small grid has only the one. */
static inline uint32_t start_of_part(const LooseGrid *grid, int part, int parts) {
    size_t vectors = (grid->count + LANES_PADDING - 1) / LANES_PADDING;
    return (uint32_t)(vectors * (size_t)part / (size_t)parts * LANES_PADDING);
}

static inline int parts_of(const LooseGrid *grid) {
    return grid->count >= LOOSE_GRID_WORTH_THREADS ? LOOSE_GRID_PARTS : 1;
}

/* Of the discs that belong on a level. The moves are summed as integers, so that their order does not matter. */
typedef struct {
    uint32_t count;
    float largest;
    double moves;
} Survey;

static Survey survey_part(const LooseGrid *grid, const GridLevel *level, uint32_t first, uint32_t end) {
    Ints counts = {0}, moves = {0};
    Floats largest = {0};
    for (size_t i = first; i < end; i += FLOAT_LANES) {
        Floats radius = floats_load(grid->radius.items + i);
        Floats move = floats_max(floats_abs(floats_load(grid->move_x.items + i)),
                                 floats_abs(floats_load(grid->move_y.items + i)));
        Ints here = belongs(radius, level);
        counts -= here;
        moves += here & floats_to_ints(MOVE_UNITS * floats_saturate(move / radius));
        largest = floats_max(largest, (Floats)(here & (Ints)radius));
    }
    Survey survey = {.largest = floats_largest(largest)};
    for (int lane = 0; lane < FLOAT_LANES; lane++) {
        survey.count += (uint32_t)counts[lane];
        survey.moves += moves[lane];
    }
    return survey;
}

/* Counts a level's discs, and finds its largest radius and the slack that they would like. */
static void survey_level(const LooseGrid *grid, GridLevel *level) {
    const int parts = parts_of(grid);
    Survey surveys[LOOSE_GRID_PARTS];
    OMP_FOR_IF(
        parts > 1, schedule(static), for (int part = 0; part < parts; part++) {
            surveys[part] =
                survey_part(grid, level, start_of_part(grid, part, parts), start_of_part(grid, part + 1, parts));
        })
    double mean_move = 0;
    for (int part = 0; part < parts; part++) {
        level->count += surveys[part].count;
        level->radius = greater(level->radius, surveys[part].largest + LOOSE_GRID_ROUNDING * grid->extent);
        mean_move += surveys[part].moves;
    }
    mean_move /= MOVE_UNITS * greater(level->count, 1);
    double per_move = SLACK_PER_SLOW_MOVE + (SLACK_PER_FAST_MOVE - SLACK_PER_SLOW_MOVE) * mean_move;
    level->slack = level->radius * greater(per_move * mean_move, LEAST_SLACK);
}

static float largest_of_part(const LooseGrid *grid, uint32_t first, uint32_t end) {
    Floats largest = {0};
    for (size_t i = first; i < end; i += FLOAT_LANES)
        largest = floats_max(largest, floats_load(grid->radius.items + i));
    return floats_largest(largest);
}

static float largest_radius(const LooseGrid *grid) {
    const int parts = parts_of(grid);
    float of_parts[LOOSE_GRID_PARTS], largest = 0;
    OMP_FOR_IF(
        parts > 1, schedule(static), for (int part = 0; part < parts; part++) {
            of_parts[part] =
                largest_of_part(grid, start_of_part(grid, part, parts), start_of_part(grid, part + 1, parts));
        })
    for (int part = 0; part < parts; part++)
        largest = fmaxf(largest, of_parts[part]);
    return largest;
}

void LANES_NAME(loose_grid_find_levels)(LooseGrid *grid) {
    float up_to = largest_radius(grid);
    uint32_t placed = 0;
    for (grid->level_count = 0; placed < grid->count - grid->absent && grid->level_count < LOOSE_GRID_LEVELS;) {
        GridLevel *level = &grid->levels[grid->level_count++];
        *level = (GridLevel){
            .above = grid->level_count < LOOSE_GRID_LEVELS ? up_to / 4 : 0, .up_to = up_to, .first_slot = placed};
        survey_level(grid, level);
        placed += level->count;
        up_to /= 4;
    }
}

static inline void store_where(Ints where, uint32_t *to, Ints values) {
    ints_store(to, (where & values) | (~where & ints_load(to)));
}

/* Lists the strays among these discs from next_guest[first] on, which has no other use as yet, and returns how many. */
static size_t find_cells_of(const LooseGrid *shared_grid, int index, uint32_t first, uint32_t end) {
    const LooseGrid grid = *shared_grid; /* a copy, which the stores below cannot be suspected of changing */
    const GridLevel level = grid.levels[index];
    uint32_t *stray_list = grid.next_guest.items + first;
    for (uint32_t i = first; i < end; i += FLOAT_LANES) {
        Floats radius = floats_load(grid.radius.items + i);
        Ints here = belongs(radius, &level), strays = {0};
        Floats x = floats_load(grid.x.items + i), y = floats_load(grid.y.items + i);
        Ints column = cells_along(&level, level.side, (float)level.corner.x, grid.half_x, grid.inset, x,
                                  x + floats_load(grid.move_x.items + i), radius,
                                  floats_splat(LOOSE_GRID_ROUNDING * grid.extent), &strays);
        Ints row = cells_along(&level, level.rows, (float)level.corner.y, grid.half_y, 0, y,
                               y + floats_load(grid.move_y.items + i), radius,
                               floats_splat(LOOSE_GRID_ROUNDING * grid.extent + grid.sag), &strays);
        store_where(here, grid.places.items + i, index << PLACE_LEVEL_SHIFT | row << PLACE_ROW_SHIFT | column);
        store_where(here, grid.cells.items + i, (int32_t)level.first_cell + row * level.side + column);
        stray_list += lanes_append(stray_list, i, ints_mask(strays & here));
    }
    return (size_t)(stray_list - (grid.next_guest.items + first));
}

void LANES_NAME(loose_grid_find_cells)(LooseGrid *grid, int index) {
    const int parts = parts_of(grid);
    size_t strays[LOOSE_GRID_PARTS];
    OMP_FOR_IF(
        parts > 1, schedule(static), for (int part = 0; part < parts; part++) {
            strays[part] =
                find_cells_of(grid, index, start_of_part(grid, part, parts), start_of_part(grid, part + 1, parts));
        })
    for (int part = 0; part < parts; part++)
        for (size_t i = 0; i < strays[part]; i++)
            array_push(&grid->strays, grid->next_guest.items[start_of_part(grid, part, parts) + i]);
}

/* ---- The pairs of a loose grid that are on course to touch ---- */

enum { BESIDE = 8, ABOVE = 24 }; /* the bits of a slot's hits: the slots that follow it, then those of the row above */
enum { USUALLY_BESIDE = 3, USUALLY_ABOVE = FLOAT_LANES + 3 }; /* for a vector of slots, at most */
enum { AT_ONCE = 256 };

void LANES_NAME(loose_grid_sort_courses)(const LooseGrid *shared_grid) {
    const LooseGrid grid = *shared_grid; /* a copy, which the stores below cannot be suspected of changing */
    OMP_FOR_IF(
        grid.count >= LOOSE_GRID_WORTH_THREADS, firstprivate(grid),
        for (size_t slot = 0; slot < grid.count; slot += FLOAT_LANES) {
            const Courses all = courses_of(&grid);
            const uint32_t *discs = grid.order.items + slot;
            Floats move_x = floats_at(grid.move_x.items, discs), move_y = floats_at(grid.move_y.items, discs);
            Several courses = several_moving(floats_at(grid.x.items, discs), floats_at(grid.y.items, discs), move_x,
                                             move_y, floats_at(grid.radius.items, discs), grid.extent);
            ints_store(grid.slot_cells.items + slot, ints_at(grid.cells.items, discs));
            floats_store(all.x + slot, courses.x);
            floats_store(all.y + slot, courses.y);
            floats_store(all.far_x + slot, courses.far_x);
            floats_store(all.far_y + slot, courses.far_y);
            floats_store(all.radius + slot, courses.radius + grid.blur / 2);
        })
    ints_store(grid.slot_cells.items + grid.count, ints_splat(INT32_MAX));
}

/* One level being searched. */
typedef struct {
    Courses all;
    const uint32_t *starts, *cells;
    uint32_t side;
    bool has_bends;
} Search;

/* Looking only to the right and at the row above finds each pair. These are those two runs of slots. */
typedef struct {
    uint32_t beside_end, above, above_end;
} Runs;

static inline Runs runs_of(const Search *search, uint32_t slot) {
    const uint32_t *starts = search->starts + search->cells[slot];
    return (Runs){starts[2], starts[search->side - 1], starts[search->side + 2]};
}

/* Returns the number of courses compared. */
static size_t add_run(const Search *search, uint32_t slot, uint32_t begin, uint32_t end, Pairs *pairs) {
    const Courses all = search->all;
    const Several own = several_in(all, slot);
    for (uint32_t first = begin; first < end; first += FLOAT_LANES)
        for (unsigned hits =
                 ints_mask(may_meet(own, several_from(all, first), search->has_bends)) & lanes_first(end - first);
             hits; hits &= hits - 1)
            pairs_add(pairs, slot, first + lanes_lowest(hits));
    return end - begin > GLANCE ? end - begin - GLANCE : 0;
}

/* Slot by slot, for a block whose runs are too long for its bits. Returns the courses compared in crowded cells. */
static size_t add_runs(const Search *search, uint32_t first, uint32_t end, Pairs *pairs) {
    size_t compared = 0;
    for (uint32_t slot = first; slot < end; slot++) {
        Runs runs = runs_of(search, slot);
        size_t extra = add_run(search, slot, slot + 1, runs.beside_end, pairs) +
                       add_run(search, slot, runs.above, runs.above_end, pairs);
        compared += extra > ABOVE ? extra : 0; /* with so many, no block that it is in would fit */
    }
    return compared;
}

/* A vector of neighbouring slots shares the work: it is tried against itself moved along by one slot, by two and so
 * on, and then against each disc above any of it. Returns each lane's hits, which may lie beyond its own two runs. */
__attribute__((always_inline)) static inline Ints sieve_block(Courses all, size_t first, uint32_t most_beside,
                                                              size_t above, size_t above_end, bool has_bends) {
    const Several own = several_from(all, first);
    Ints hits = {0}, beside = {0};
    for (size_t other = above_end; other > above + USUALLY_ABOVE; other--)
        hits += hits - may_meet(own, several_in(all, other - 1), has_bends);
        /* Trying a few too many is cheaper than a loop whose length cannot be predicted. */
#pragma GCC unroll 16
    for (size_t step = USUALLY_ABOVE; step > 0; step--)
        hits += hits - may_meet(own, several_in(all, above + step - 1), has_bends);
    for (size_t step = most_beside; step > USUALLY_BESIDE; step--)
        beside += beside - may_meet(own, several_from(all, first + step), has_bends);
#pragma GCC unroll 4
    for (size_t step = USUALLY_BESIDE; step > 0; step--)
        beside += beside - may_meet(own, several_from(all, first + step), has_bends);
    return hits << BESIDE | beside;
}

/* The most slots that follow any of a block in its own cell and the next, or one more than BESIDE. */
static inline uint32_t most_beside(const uint32_t *cells, uint32_t count) {
    uint32_t most = USUALLY_BESIDE;
    while (most <= BESIDE && ints_mask(ints_load(cells + most + 1) - 1 <= ints_load(cells)) & lanes_first(count))
        most++;
    return most;
}

/* The hits of AT_ONCE slots. */
typedef struct {
    uint32_t bits[AT_ONCE], above[AT_ONCE / FLOAT_LANES]; /* by slot, and by block: where its bits above begin */
    uint32_t struck[AT_ONCE + LANES_PADDING], count;      /* the slots that have any, from the first */
} Hits;

/* Hits beyond a slot's runs are dropped: which those are depends on the width of a vector and the order in a cell.
 * Each round takes one hit of every slot that has any left, as a loop over those of one slot could not be predicted. */
static void list_hits(const Search *search, uint32_t begin, Hits *hits, Pairs *pairs) {
    for (uint32_t count = hits->count, left = 0; count > 0; count = left, left = 0) {
        pairs_make_room(pairs, count);
        uint32_t *a = pairs->a.items, *b = pairs->b.items;
        size_t listed = pairs->count;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t offset = hits->struck[i], slot = begin + offset, bits = hits->bits[offset];
            uint32_t bit = lanes_lowest(bits), beside = -(uint32_t)(bit < BESIDE);
            uint32_t other = bit + (((slot + 1) & beside) | ((hits->above[offset / FLOAT_LANES] - BESIDE) & ~beside));
            Runs runs = runs_of(search, slot);
            a[listed] = slot;
            b[listed] = other;
            listed += 1 & ((beside & (other < runs.beside_end)) |
                           (~beside & (other - runs.above < runs.above_end - runs.above)));
            hits->bits[offset] = bits &= bits - 1;
            hits->struck[left] = offset;
            left += bits != 0;
        }
        pairs->count = listed;
    }
}

/* Returns the number of courses compared in crowded cells. */
static size_t list_slots(const Search *shared, uint32_t begin, uint32_t end, const PairBudget *budget, Pairs *pairs) {
    const Search search = *shared;
    Hits hits;
    uint32_t struck = 0;
    size_t compared = 0;
    for (uint32_t first = begin; first < end; first += FLOAT_LANES) {
        uint32_t count = end - first < FLOAT_LANES ? end - first : FLOAT_LANES;
        uint32_t beside = most_beside(search.cells + first, count);
        uint32_t above = runs_of(&search, first).above, above_end = runs_of(&search, first + count - 1).above_end;
        if (beside > BESIDE || above_end - above >= ABOVE) {
            compared += add_runs(shared, first, first + count, pairs);
            if (pairs->count > budget->pairs || compared > budget->compared)
                break;
            continue;
        }
        Ints bits = search.has_bends ? sieve_block(search.all, first, beside, above, above_end, true)
                                     : sieve_block(search.all, first, beside, above, above_end, false);
        ints_store(hits.bits + (first - begin), bits);
        hits.above[(first - begin) / FLOAT_LANES] = above;
        struck += lanes_append(hits.struck + struck, first - begin, ints_mask(bits > 0) & lanes_first(count));
    }
    hits.count = struck;
    list_hits(shared, begin, &hits, pairs);
    return compared;
}

bool LANES_NAME(loose_grid_pairs)(const LooseGrid *grid, Slots slots, PairBudget *budget, Pairs *pairs) {
    const Search search = {courses_of(grid), grid->starts.items, grid->slot_cells.items,
                           (uint32_t)grid->levels[slots.level].side, slots.has_bends || grid->blur > 0};
    pairs->count = 0;
    for (uint32_t first = slots.first; first < slots.end; first += AT_ONCE) {
        size_t compared =
            list_slots(&search, first, slots.end - first < AT_ONCE ? slots.end : first + AT_ONCE, budget, pairs);
        if (pairs->count > budget->pairs || compared > budget->compared)
            return false;
        budget->compared -= compared;
    }
    budget->pairs -= pairs->count;
    return true;
}

/* ---- What a disc of a loose grid may touch once it has turned ---- */

enum { CROWDED = 1 << 3 * GLANCE }; /* among the bits of three glances: they have not seen all */

/* The three rows of three cells around a disc. */
typedef struct {
    const uint32_t *starts; /* of the first cell */
    size_t side;
} Around;

/* A bit for each of the first GLANCE slots of each row, though the row may be shorter. */
static inline uint32_t glance_around(Courses all, Around around, Several own, float elapsed) {
    uint32_t hits = 0, counts = 0;
#pragma GCC unroll 3
    for (size_t row = 0; row < 3; row++) {
        size_t first = around.starts[row * around.side];
#pragma GCC unroll 2
        for (size_t lane = 0; lane < GLANCE; lane += FLOAT_LANES)
            hits |= ints_mask(may_yet_meet(own, several_from(all, first + lane), floats_splat(elapsed / 2)))
                    << (row * GLANCE + lane);
        counts |= around.starts[row * around.side + 3] - (uint32_t)first;
    }
    return hits | (counts >= GLANCE ? CROWDED : 0);
}

/* The bit that a slot has in one row's glance, if any. */
static inline uint32_t bit_in_row(Around around, size_t row, uint32_t slot) {
    uint32_t lane = slot - around.starts[row * around.side];
    return (uint32_t)(lane < GLANCE) << (row * GLANCE + lane % GLANCE);
}

/* A disc is always within its own reach, and nearly always within that of one that it has just left. */
static inline uint32_t without(uint32_t hits, Around around, uint32_t own, uint32_t left) {
    return hits & ~(bit_in_row(around, 1, own) | bit_in_row(around, 0, left) | bit_in_row(around, 1, left) |
                    bit_in_row(around, 2, left));
}

/* The same two, for one who knows the discs and not their slots. */
static inline uint32_t bits_of_discs(const uint32_t *order, Around around, uint32_t own, uint32_t left) {
    uint32_t bits = 0;
#pragma GCC unroll 3
    for (size_t row = 0; row < 3; row++) {
        for (size_t lane = 0; lane < GLANCE; lane += FLOAT_LANES) {
            Ints discs = ints_load(order + around.starts[row * around.side] + lane);
            bits |= ints_mask((discs == (int32_t)own) | (discs == (int32_t)left)) << (row * GLANCE + lane);
        }
    }
    return bits;
}

/* The slot of the lowest hit, or UINT32_MAX if that is beyond its row. */
static inline uint32_t slot_hit(Around around, uint32_t hits) {
    const uint32_t *row = around.starts + lanes_lowest(hits) / GLANCE * around.side;
    uint32_t slot = row[0] + lanes_lowest(hits) % GLANCE;
    return slot | -(uint32_t)(slot >= row[3]);
}

/* Lists what a glance at three cells has left out. */
static void list_the_rest(const LooseGrid *grid, size_t first_cell, Several own, float elapsed, uint32_t except,
                          Indices *discs) {
    const uint32_t *order = grid->order.items, end = grid->starts.items[first_cell + 3];
    for (uint32_t slot = grid->starts.items[first_cell] + GLANCE; slot < end; slot += FLOAT_LANES) {
        Ints may = may_yet_meet(own, several_from(courses_of(grid), slot), floats_splat(elapsed / 2));
        array_reserve(discs, discs->count + LANES_PADDING);
        discs->count +=
            lanes_pick(discs->items + discs->count, order + slot,
                       ints_mask(may & (ints_load(order + slot) != (int32_t)except)) & lanes_first(end - slot));
    }
    for (size_t cell = first_cell; cell < first_cell + 3; cell++)
        for (uint32_t guest = grid->first_guest.items[cell]; guest; guest = grid->next_guest.items[guest - 1])
            if (guest - 1 != except)
                array_push(discs, guest - 1);
}

/* Each of the three rows around a disc nearly always fits a glance, and has no guest. That takes no branch. */
size_t LANES_NAME(loose_grid_threats)(const LooseGrid *grid, const Turn *turn, uint32_t except, float elapsed,
                                      Indices *discs) {
    const uint32_t place = grid->places.items[turn->disc], *guests = grid->first_guest.items;
    const GridLevel *level = &grid->levels[place_level(place)];
    const size_t side = (size_t)level->side, corner = place_cell(level, place) - side - 1;
    const Around around = {grid->starts.items + corner, side};
    Course course = turn->course;
    Several own = several_moving(floats_splat(course.x), floats_splat(course.y), floats_splat(course.move_x),
                                 floats_splat(course.move_y), floats_splat(course.radius), grid->extent);
    own.radius += grid->blur / 2;
    uint32_t hits = glance_around(courses_of(grid), around, own, elapsed);
    hits &= ~bits_of_discs(grid->order.items, around, turn->disc, except);
    uint32_t unseen = hits & CROWDED, searched = 9;
    for (size_t cell = corner; cell < corner + 3 * side; cell += side) {
        unseen |= guests[cell] | guests[cell + 1] | guests[cell + 2];
        searched += grid->starts.items[cell + 3] - grid->starts.items[cell];
    }
    discs->count = 0;
    for (size_t row = 0; unseen && row < 3; row++)
        list_the_rest(grid, corner + row * side, own, elapsed, except, discs);
    for (hits %= CROWDED; hits; hits &= hits - 1)
        if (slot_hit(around, hits) != UINT32_MAX)
            array_push(discs, grid->order.items[slot_hit(around, hits)]);
    return searched;
}

void LANES_NAME(loose_grid_bend)(const LooseGrid *grid, int index, const Bends *shared_bends, Indices *strays) {
    const Courses all = courses_of(grid);
    const GridLevel level = grid->levels[index];
    const Bends bends = *shared_bends;
    const float sag = grid->sag, extent = grid->extent, half_x = grid->half_x, half_y = grid->half_y,
                inset = grid->inset;
    array_reserve(strays, bends.count + LANES_PADDING);
    uint32_t *stray = strays->items;
    for (uint32_t i = 0; i < bends.count; i += FLOAT_LANES) {
        const uint32_t *slots = bends.slots.items + i;
        uint32_t count = bends.count - i < FLOAT_LANES ? (uint32_t)(bends.count - i) : FLOAT_LANES;
        Floats x = floats_at(all.x, slots), y = floats_at(all.y, slots), radius = floats_at(all.radius, slots);
        Floats move_x = floats_load(bends.move_x.items + i), move_y = floats_load(bends.move_y.items + i);
        Floats end_x = floats_load(bends.x.items + i) + move_x, end_y = floats_load(bends.y.items + i) + move_y;
        Floats move = floats_abs(move_x) + floats_abs(move_y), doubt = LOOSE_GRID_ROUNDING * (extent + move) + sag;
        Ints places = ints_at(grid->places.items, bends.discs.items + i);
        Ints columns = places & (LOOSE_GRID_MAX_SIDE - 1), rows = places >> PLACE_ROW_SHIFT & (LOOSE_GRID_MAX_SIDE - 1);
        Ints may_stray = may_leave_range(&level, (float)level.corner.x, columns, end_x, doubt) |
                         may_leave_range(&level, (float)level.corner.y, rows, end_y, doubt) |
                         may_be_at_edge(half_x, inset, x, end_x, radius, doubt) |
                         may_be_at_edge(half_y, 0, y, end_y, radius, doubt);
        stray += lanes_append(stray, i, ints_mask(may_stray) & lanes_first(count));

        /* The grid's course up to the turn, and a line from there to the new end, hold the disc within that course's
         * radius. Their corner is farthest from the chord, and a course half as far that way is that near to both. */
        Floats half_elapsed = floats_load(bends.elapsed.items + i) / 2;
        Floats off_x = half_elapsed * ((x + floats_at(all.far_x, slots)) / 2 - end_x),
               off_y = half_elapsed * ((y + floats_at(all.far_y, slots)) / 2 - end_y);
        radius = WITH_ROOM_FOR_ROUNDING(radius, move, extent);
        floats_store(bends.radius.items + i, radius);
        radius += floats_sqrt(off_x * off_x + off_y * off_y);
        Several bent = several_moving(x + off_x, y + off_y, end_x - x, end_y - y, radius, extent);
        for (uint32_t lane = 0; lane < count; lane++) {
            size_t slot = slots[lane];
            all.x[slot] = bent.x[lane];
            all.y[slot] = bent.y[lane];
            all.far_x[slot] = bent.far_x[lane];
            all.far_y[slot] = bent.far_y[lane];
            all.radius[slot] = bent.radius[lane];
        }
    }
    strays->count = (size_t)(stray - strays->items);
}

static inline Several several_after(const Bends *bends, size_t bend) {
    Floats x = floats_splat(bends->x.items[bend]), y = floats_splat(bends->y.items[bend]);
    return (Several){x, y, x + 2 * floats_splat(bends->move_x.items[bend]),
                     y + 2 * floats_splat(bends->move_y.items[bend]), floats_splat(bends->radius.items[bend])};
}

static inline Around around_slot(const LooseGrid *grid, size_t side, uint32_t slot) {
    return (Around){grid->starts.items + grid->slot_cells.items[slot] - side - 1, side};
}

/* For rows that a glance does not cover. */
static void list_crowded(const LooseGrid *grid, size_t side, const Bends *bends, uint32_t bend, Pairs *threats) {
    const Courses all = courses_of(grid);
    const Several own = several_after(bends, bend);
    const uint32_t *slots = bends->slots.items, *row = around_slot(grid, side, slots[bend]).starts;
    for (int rows = 0; rows < 3; rows++, row += side) {
        for (uint32_t first = row[0]; first < row[3]; first += FLOAT_LANES) {
            Ints may = may_yet_meet(own, several_from(all, first), floats_splat(bends->elapsed.items[bend] / 2));
            for (unsigned hits = ints_mask(may) & lanes_first(row[3] - first); hits; hits &= hits - 1)
                if (first + lanes_lowest(hits) != slots[bend] && first + lanes_lowest(hits) != slots[bend ^ 1])
                    pairs_add(threats, bend, first + lanes_lowest(hits));
        }
    }
}

void LANES_NAME(loose_grid_bends_threats)(const LooseGrid *shared_grid, int level, const Bends *shared_bends,
                                          Pairs *threats) {
    const LooseGrid grid = *shared_grid; /* copies, which the stores below cannot be suspected of changing */
    const Bends bends = *shared_bends;
    const Courses all = courses_of(&grid);
    const size_t side = (size_t)grid.levels[level].side;
    const uint32_t *slots = bends.slots.items;
    for (size_t i = 0; i < bends.count; i++) {
        Around around = around_slot(&grid, side, slots[i]);
        uint32_t hits = glance_around(all, around, several_after(&bends, i), bends.elapsed.items[i]);
        bends.hits.items[i] = without(hits, around, slots[i], slots[i ^ 1]);
    }
    threats->count = 0;
    for (uint32_t first = 0; first < bends.count; first += 32) {
        uint32_t struck = 0;
        for (uint32_t i = first; i < first + 32 && i < bends.count; i += FLOAT_LANES)
            struck |= (ints_mask(ints_load(bends.hits.items + i) > 0) & lanes_first((uint32_t)bends.count - i))
                      << (i - first);
        for (; struck; struck &= struck - 1) {
            uint32_t bend = first + lanes_lowest(struck), hits = bends.hits.items[bend];
            Around around = around_slot(&grid, side, slots[bend]);
            if (hits & CROWDED)
                list_crowded(shared_grid, side, shared_bends, bend, threats);
            for (; hits > 0 && hits < CROWDED; hits &= hits - 1)
                if (slot_hit(around, hits) != UINT32_MAX)
                    pairs_add(threats, bend, slot_hit(around, hits));
        }
    }
}
