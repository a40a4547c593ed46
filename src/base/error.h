/* Errors travel up as values. Only the programs' own folders show them. */
#pragma once

#include "base/array.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* "FILE:LINE: cause", as UTF-8 without control characters. Empty when nothing is wrong. */
typedef struct {
    char text[1024];
} Error;

/* Each returns false, so that a failing function can end with `return error_set(...)`.
 * A `line` of 0 means the file as a whole. */
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);
bool error_at(Error *error, const char *file, long line, const char *format, ...) PRINTF_LIKE(4);
/* Puts a place in front of a cause that was found without knowing it. */
bool error_locate(Error *error, const char *file, long line);

/* As snprintf, for text that may be cut short, though never inside a character. Returns `text`. */
char *text_format(char *text, size_t size, const char *format, ...) PRINTF_LIKE(3);
/* The same, added to the end of what `text` holds. */
void text_append(char *text, size_t size, const char *format, ...) PRINTF_LIKE(3);
void text_format_list(char *text, size_t size, const char *format, va_list arguments);
/* Adds all of a formatted text, without its terminator. */
void bytes_format(Bytes *bytes, const char *format, ...) PRINTF_LIKE(2);
