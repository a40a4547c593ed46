#include "draw/swarm.h"

#include "base/threads.h"

void swarm_begin(Swarm *swarm, Area room, uint32_t far_key, uint32_t near_key) {
    room.left -= STAMP_MOST_SIDE;
    room.top -= STAMP_MOST_SIDE;
    swarm->is_begun = true;
    swarm->extent = (Area){0};
    swarm->room = room;
    swarm->far_key = far_key;
    swarm->levels_per_key = SWARM_LEVELS / (float)greater((double)near_key - far_key, 1);
    while (swarm->shares.count < (size_t)threads_count())
        array_push(&swarm->shares, (SwarmShare){0});
    for (SwarmShare *share = swarm->shares.items; share < swarm->shares.items + swarm->shares.count; share++) {
        while (share->bands.count < (size_t)room.bottom / BAND_ROWS + 3)
            array_push(&share->bands, (Dots){0});
        for (size_t band = 0; band < share->bands.count; band++)
            share->bands.items[band].count = 0;
        share->too_large.count = 0;
        share->used = (Area){room.right, room.bottom, room.left, room.top};
        share->least_size = STAMP_SIZES;
        share->most_size = 0;
    }
}

void swarm_finish(Swarm *swarm) {
    Area all = swarm->shares.items[0].used;
    int side = 0;
    for (const SwarmShare *share = swarm->shares.items; share < swarm->shares.items + swarm->shares.count; share++) {
        all = (Area){int_lesser(all.left, share->used.left), int_lesser(all.top, share->used.top),
                     int_greater(all.right, share->used.right), int_greater(all.bottom, share->used.bottom)};
        for (int size = share->least_size; size <= share->most_size; size++) {
            stamps_need(&swarm->stamps, size);
            side = int_greater(side, swarm->stamps.sheets[size].side);
        }
    }
    all.right += side;
    all.bottom = int_lesser(all.bottom + side, swarm->room.bottom);
    swarm->extent = side > 0 ? all : (Area){0};
}

void swarm_sort_band(const Swarm *swarm, size_t band, Dots *sorted) {
    uint32_t cursors[SWARM_LEVELS + 1] = {0};
    for (size_t share = 0; share < swarm->shares.count; share++) {
        const Dots dots = swarm->shares.items[share].bands.items[band + 1];
        for (size_t i = 0; i < dots.count; i++)
            cursors[dot_level(&dots.items[i]) + 1]++;
    }
    for (size_t level = 0; level < SWARM_LEVELS; level++)
        cursors[level + 1] += cursors[level];
    array_resize(sorted, cursors[SWARM_LEVELS]);
    Dot *to = sorted->items;
    for (size_t share = 0; share < swarm->shares.count; share++) {
        const Dots dots = swarm->shares.items[share].bands.items[band + 1];
        for (size_t i = 0; i < dots.count; i++)
            to[cursors[dot_level(&dots.items[i])]++] = dots.items[i];
    }
}

void swarm_free(Swarm *swarm) {
    for (SwarmShare *share = swarm->shares.items; share < swarm->shares.items + swarm->shares.count; share++) {
        for (size_t band = 0; band < share->bands.count; band++)
            array_free(&share->bands.items[band]);
        array_free(&share->bands);
        array_free(&share->too_large);
    }
    array_free(&swarm->shares);
    stamps_free(&swarm->stamps);
}
