#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Messages quote users' files, and a stray escape code must not reach their terminal. */
static void hide_control_characters(char *text) {
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == '\x7f')
            *text = '?';
}

bool error_set(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    hide_control_characters(error->text);
    return false;
}

bool error_at(Error *error, const char *file, long line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    return error_locate(error, file, line);
}

bool error_locate(Error *error, const char *file, long line) {
    enum { LONGEST_NAME = 600 }; /* leaves room for the cause */
    Error cause = *error;
    size_t length = strlen(file);
    const char *dots = length > LONGEST_NAME ? "..." : "";
    const char *name = length > LONGEST_NAME ? file + length - LONGEST_NAME : file;
    if (line > 0)
        return error_set(error, "%s%s:%ld: %s", dots, name, line, cause.text);
    return error_set(error, "%s%s: %s", dots, name, cause.text);
}

char *text_format(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void text_append(char *text, size_t size, const char *format, ...) {
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, size - used, format, arguments);
    va_end(arguments);
}
