/* The pairs of a loose grid that are on course to touch. */
#include "base/threads.h"
#include "space/loose_grid_lanes.h"

enum { BESIDE = 8, ABOVE = 24 }; /* the bits of a slot's hits: the slots that follow it, then those of the row above */
enum { USUALLY_BESIDE = 3, USUALLY_ABOVE = FLOAT_LANES + 3 }; /* for a vector of slots, at most */
enum { AT_ONCE = 256, WORTH_THREADS = 20000 };

/* Where some discs fall and others rest, none keeps to its course. Each then stands for a circle around all its move.
 */
static inline Several blurred(Several course, Floats move_x, Floats move_y, float sag) {
    Floats length = 1.001F * floats_sqrt(move_x * move_x + move_y * move_y);
    Floats x = course.x + move_x / 2, y = course.y + move_y / 2;
    return (Several){x, y, x, y, course.radius + (length + sag) / 2};
}

void LANES_NAME(loose_grid_sort_courses)(const LooseGrid *shared_grid, float sag) {
    const LooseGrid grid = *shared_grid; /* a copy, which the stores below cannot be suspected of changing */
    OMP_PARALLEL(for firstprivate(grid) if (grid.count >= WORTH_THREADS))
    for (size_t slot = 0; slot < grid.count; slot += FLOAT_LANES) {
        const Courses all = courses_of(&grid);
        const uint32_t *discs = grid.order.items + slot;
        Floats move_x = floats_at(grid.move_x.items, discs), move_y = floats_at(grid.move_y.items, discs);
        Several courses = several_moving(floats_at(grid.x.items, discs), floats_at(grid.y.items, discs), move_x, move_y,
                                         floats_at(grid.radius.items, discs), grid.extent);
        if (sag > 0)
            courses = blurred(courses, move_x, move_y, sag);
        ints_store(grid.slot_cells.items + slot, ints_at(grid.cells.items, discs));
        floats_store(all.x + slot, courses.x);
        floats_store(all.y + slot, courses.y);
        floats_store(all.far_x + slot, courses.far_x);
        floats_store(all.far_y + slot, courses.far_y);
        floats_store(all.radius + slot, courses.radius);
    }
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
                           (uint32_t)grid->levels[slots.level].side, slots.has_bends};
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
