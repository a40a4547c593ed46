/* The totals of a world of any mode, and finding its bodies. */
#pragma once

#include "modes/mode.h"

static inline double measures_energy(const Measures *measures) {
    return measures->kinetic + measures->turning + measures->potential;
}

Measures measures_of_body(const Mode *mode, const void *world, const void *rules, const Body *body);
/* `fraction` moves the centre alone. */
Measures measures_take(const Mode *mode, const void *world, const void *rules, double fraction);

bool mode_body_with_id(const Mode *mode, const void *world, const void *rules, uint32_t id, double fraction,
                       Body *body);
/* The bodies with the lowest ids from `first` on, in order. Returns how many there are, up to `most`. */
size_t mode_oldest_bodies(const Mode *mode, const void *world, const void *rules, uint32_t first, Body *bodies,
                          size_t most);
