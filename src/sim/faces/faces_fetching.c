#include "sim/faces/faces_fetching.h"

#include "sim/faces/faces_predict.h"

enum { FACES_IN_CACHE = 16000 };

Fetching fetching_begin(const Faces *world) {
    return (Fetching){.slices = {world->faces.count > FACES_IN_CACHE ? 0 : SIZE_MAX}};
}

/* Of the event that was taken up so many before the one that is next. */
static size_t place_before(const Fetching *fetching, size_t back) {
    return (fetching->oldest + FETCHING_LENGTH - back) % FETCHING_LENGTH;
}

void fetching_take_next(Fetching *fetching, const Faces *world) {
    const EventQueue *queue = &world->queue;
    const LooseGrid *grid = &world->grid;
    loose_grid_fetch_courses(grid, fetching->faces[place_before(fetching, 2 * (size_t)FETCHING_STAGE_LENGTH)]);
    loose_grid_fetch_cells(grid, fetching->faces[place_before(fetching, FETCHING_STAGE_LENGTH)]);
    size_t last = fetching->slices[place_before(fetching, 1)], place = fetching->oldest;
    fetching->oldest = (place + 1) % FETCHING_LENGTH;
    fetching->slices[place] =
        last == SIZE_MAX ? SIZE_MAX : event_queue_next_slice(queue, last > queue->slice ? last : queue->slice);
    if (fetching->slices[place] == SIZE_MAX)
        return;
    const Event *event = event_queue_glimpse(queue, fetching->slices[place]);
    for (size_t side = 0; side < 2; side++) {
        uint32_t face = fetching->faces[place][side] = side == 1 && is_face_index(event->b) ? event->b : event->a;
        face_fetch(&world->faces.items[face]);
        __builtin_prefetch(&grid->cells.items[face]);
        __builtin_prefetch(&grid->places.items[face]);
    }
}
