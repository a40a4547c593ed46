/* The fuzz targets for the game's files. */
#pragma once

#include <stddef.h>
#include <stdint.h>

void fuzz_level(const uint8_t *bytes, size_t size);
void fuzz_progress(const uint8_t *bytes, size_t size);
