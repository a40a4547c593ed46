/* Frames written out: as a scene, and as the rows of a dump. */
#pragma once

#include "timeline/frame.h"

enum { MAX_AUTOSAVED_BODIES = 200000 };

/* One scene that holds each of these worlds, and ends on the last. Their modes must have `describe`. With `looks`, each
 * mode's own looks go with it. Without, it is for continuing from, and a world of more than the above starts afresh. */
void frames_write_scene(FILE *file, const Frame *const *frames, size_t count, const Looks *looks);
/* In id order. */
void frame_write_dump(FILE *file, const Frame *frame);
/* The bodies with their momenta and energies, and the totals of a frame that is measured, as CSV. */
void frame_write_table(FILE *file, const Frame *frame);
