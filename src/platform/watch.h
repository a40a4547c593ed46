/* Noticing that a file has changed, by looking at its path again. Holding nothing open is what makes this work
 * alike for editors that write in place, rename, or delete and recreate. */
#pragma once

#include "base/caps.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char path[MAX_PATH_BYTES]; /* empty to watch nothing */
    uint64_t signature;
} Watch;

void watch_start(Watch *watch, const char *path);
/* Whether the file differs from when this, or watch_start, last looked. A pipe or a device never does. */
bool watch_changed(Watch *watch);
/* A number that changes whenever the file does, or goes. */
uint64_t watch_signature(const char *path);
