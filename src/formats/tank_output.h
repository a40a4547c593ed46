/* Writing a fishtank output, a frame at a time. */
#pragma once

#include "sim/boids/boids.h"

#include <stdio.h>

/* A `rate` of 0 leaves it out, as the older viewers need. */
void tank_output_header(FILE *file, long frames, int rate);
/* `scratch` is kept by the caller from frame to frame. */
void tank_output_frame(FILE *file, const Boids *world, Bytes *scratch);
