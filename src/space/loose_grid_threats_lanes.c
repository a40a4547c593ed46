/* What a disc of a loose grid may touch once it has turned. */
#include "space/loose_grid_lanes.h"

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
static void list_the_rest(const LooseGrid *grid, size_t first_cell, Indices *discs) {
    for (uint32_t slot = grid->starts.items[first_cell] + GLANCE; slot < grid->starts.items[first_cell + 3]; slot++)
        array_push(discs, grid->order.items[slot]);
    for (size_t cell = first_cell; cell < first_cell + 3; cell++)
        for (uint32_t guest = grid->first_guest.items[cell]; guest; guest = grid->next_guest.items[guest - 1])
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
    uint32_t hits = glance_around(courses_of(grid), around, own, elapsed);
    hits &= ~bits_of_discs(grid->order.items, around, turn->disc, except);
    uint32_t unseen = hits & CROWDED, searched = 9;
    for (size_t cell = corner; cell < corner + 3 * side; cell += side) {
        unseen |= guests[cell] | guests[cell + 1] | guests[cell + 2];
        searched += grid->starts.items[cell + 3] - grid->starts.items[cell];
    }
    discs->count = 0;
    for (size_t row = 0; unseen && row < 3; row++)
        list_the_rest(grid, corner + row * side, discs);
    for (hits %= CROWDED; hits; hits &= hits - 1)
        if (slot_hit(around, hits) != UINT32_MAX)
            array_push(discs, grid->order.items[slot_hit(around, hits)]);
    return searched;
}

void LANES_NAME(loose_grid_bend)(const LooseGrid *grid, int index, const Bends *shared_bends, Indices *strays) {
    const Courses all = courses_of(grid);
    const GridLevel level = grid->levels[index];
    const Bends bends = *shared_bends;
    const float sag = grid->sag, extent = grid->extent, half_x = grid->half_x, half_y = grid->half_y;
    array_reserve(strays, bends.count + LANES_PADDING);
    uint32_t *stray = strays->items;
    for (uint32_t i = 0; i < bends.count; i += FLOAT_LANES) {
        const uint32_t *slots = bends.slots.items + i;
        uint32_t count = bends.count - i < FLOAT_LANES ? (uint32_t)(bends.count - i) : FLOAT_LANES;
        Floats x = floats_at(all.x, slots), y = floats_at(all.y, slots), radius = floats_at(all.radius, slots);
        Floats after_x = floats_load(bends.x.items + i), after_y = floats_load(bends.y.items + i);
        Floats move_x = floats_load(bends.move_x.items + i), move_y = floats_load(bends.move_y.items + i);
        Floats end_x = after_x + move_x, end_y = after_y + move_y, elapsed = floats_load(bends.elapsed.items + i);
        Floats move = floats_abs(move_x) + floats_abs(move_y), doubt = LOOSE_GRID_ROUNDING * (extent + move) + sag;
        Ints may_stray = {0};
        cells_along(&level, (float)level.corner.x, half_x, x, end_x, radius, doubt, &may_stray);
        cells_along(&level, (float)level.corner.y, half_y, y, end_y, radius, doubt, &may_stray);
        stray += lanes_append(stray, i, ints_mask(may_stray) & lanes_first(count));

        /* The turn is farthest from the chord. A course half as far that way is that near to both. */
        Floats off_x = (1 - elapsed) / 2 * (after_x - x), off_y = (1 - elapsed) / 2 * (after_y - y);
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
