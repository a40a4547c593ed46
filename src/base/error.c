#include "base/error.h"

#include "base/utf8.h"

#include <stdio.h>
#include <string.h>

/* Removes the start of a character that a cut has parted from the rest, wherever in the text that is. A precision such
 * as %.40s leaves one in the middle. */
static void drop_split_characters(char *text) {
    char *out = text;
    for (const char *in = text; *in;) {
        size_t length = 1;
        while ((in[length] & 0xC0) == 0x80 && length < 4)
            length++;
        size_t kept = utf8_whole_length(in, length);
        memmove(out, in, kept);
        out += kept;
        in += length;
    }
    *out = '\0';
}

void text_format_list(char *text, size_t size, const char *format, va_list arguments) {
    int length = vsnprintf(text, size, format, arguments);
    if (size > 0 && length > 0 && (size_t)length >= size)
        text[utf8_whole_length(text, size - 1)] = '\0';
}

/* Messages quote users' files, and a stray escape code must not reach their terminal. */
static void hide_control_characters(char *text) {
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == '\x7f')
            *text = '?';
}

bool error_set(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_format_list(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    drop_split_characters(error->text);
    hide_control_characters(error->text);
    return false;
}

bool error_at(Error *error, const char *file, long line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_format_list(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    return error_locate(error, file, line);
}

bool error_locate(Error *error, const char *file, long line) {
    enum { LONGEST_NAME = 600 }; /* leaves room for the cause */
    Error cause = *error;
    size_t length = strlen(file);
    const char *dots = length > LONGEST_NAME ? "..." : "";
    const char *name = length > LONGEST_NAME ? file + length - LONGEST_NAME : file;
    while ((*name & 0xC0) == 0x80)
        name++;
    if (line > 0)
        return error_set(error, "%s%s:%ld: %s", dots, name, line, cause.text);
    return error_set(error, "%s%s: %s", dots, name, cause.text);
}

char *text_format(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void text_append(char *text, size_t size, const char *format, ...) {
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text + used, size - used, format, arguments);
    va_end(arguments);
}

void bytes_format(Bytes *bytes, const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    array_reserve(bytes, bytes->count + size);
    bytes->count += (size_t)vsnprintf(bytes->items + bytes->count, size, format, again);
    va_end(again);
    va_end(arguments);
}
