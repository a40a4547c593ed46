/* All of My worlds, with the stars and the best scores, as one text file that the other platform takes in.
 * docs/formats.md has it. */
#pragma once

#include "base/error.h"

#include <stdio.h>

#define BUNDLE_EXTENSION "worlds"

/* `state` is the folder with the ledgers. A file that cannot be read as text is left out, and counted. */
typedef struct {
    size_t worlds, others; /* the second: left out of an export, or there already at an import */
} BundleCounts;

BundleCounts bundle_write(FILE *file, const char *folder, const char *state);
/* It adds nothing unless the whole file can be read. It never writes over a world. */
bool bundle_take_in(const char *path, const char *folder, const char *state, BundleCounts *counts, Error *error);
