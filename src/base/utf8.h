/* UTF-8, one character at a time. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The character at `*text`, which is moved past it. A byte that is not valid UTF-8 stands for itself. */
uint32_t utf8_next(const char **text);
/* Writes one to four bytes, without a terminator, and returns how many. */
size_t utf8_put(char *out, uint32_t character);
/* `length`, or less if that many bytes would end inside a character. */
size_t utf8_whole_length(const char *text, size_t length);
