/* UTF-8, one character at a time. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The character at `*text`, which is moved past it. A byte that is not valid UTF-8 is read as Windows-1252,
 * which is what it most often is. */
uint32_t utf8_next(const char **text);
/* Writes one to four bytes, without a terminator, and returns how many. */
size_t utf8_put(char *out, uint32_t character);
