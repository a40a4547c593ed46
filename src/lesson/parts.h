/* The parts that only a world of faces has, as a lesson sees them. In any other world there are none. */
#pragma once

#include "modes/mode.h"

/* The fixed end of a body's string. */
typedef struct {
    Vec2 at;
    double length;
    uint32_t string; /* its number */
} Hook;

bool parts_find_hook(const Mode *mode, const void *world, uint32_t id, Hook *hook);

typedef struct {
    double load;    /* 0 while it is held */
    double goal;    /* the area that it is going to leave, or has left */
    bool is_driven; /* it is on its way there */
} PistonFacts;

PistonFacts parts_piston(const Mode *mode, const void *world);

/* Their numbers, as `hoist` and `snip` take them, in order. Each returns how many there are, up to `most`. */
size_t parts_list_walls(const Mode *mode, const void *world, uint32_t *numbers, size_t most);
size_t parts_list_strings(const Mode *mode, const void *world, uint32_t *numbers, size_t most);

/* Where the rules stop the world by themselves. After a landing with no bounce, there is nothing more to see. */
typedef enum { STOPS_NOWHERE, STOPS_AT_HIT, STOPS_AT_LANDING, STOPS_FOR_GOOD } StopsAt;

StopsAt parts_stop(const Mode *mode, const void *rules);
