/* Lines of text, however they were saved. Every format is read through this.
 *
 * A byte order mark names the encoding, and otherwise it is UTF-8. Lines may end in LF, CRLF, CR or nothing. What comes
 * out is UTF-8, with tabs and the other kinds of space turned into plain spaces. Bytes that are not UTF-8 come out as
 * U+FFFD, which is harmless in a comment and a fault anywhere else. */
#pragma once

#include "base/array.h"
#include "base/error.h"

#include <stdio.h>

/* A place between two lines. */
typedef struct {
    int64_t offset;
    long line;
} ScannerMark;

typedef struct {
    const char *name;   /* borrowed; for messages */
    long line;          /* the number of the line last read */
    bool failed;        /* reading stopped for a fault rather than at the end */
    bool line_ended;    /* the line last read had a line end */
    int64_t size_limit; /* in bytes; 0 for none */

    FILE *file;
    int decoding_fault; /* an errno, if it is UTF-16 and could not be converted */
    bool has_bad_bytes; /* the line last read was not all UTF-8 */
    Bytes buffer, raw, text;
    size_t at;             /* the next byte of the buffer */
    int64_t buffer_offset; /* of its first byte, in the file */
} Scanner;

/* Reads from a stream, which scanner_close then closes. */
void scanner_adopt(Scanner *scanner, FILE *file, const char *name);
/* The same for text in memory, which must outlast it. After a failure there is nothing to close. */
bool scanner_open_text(Scanner *scanner, const char *text, size_t size, const char *name, Error *error);
void scanner_close(Scanner *scanner);

/* The next line, without spaces at either end, which the caller may change. NULL at the end of the file or, with
 * `failed` and `error` set, at a fault. */
char *scanner_line(Scanner *scanner, Error *error);
/* The next line that holds anything once its comment (from # or //) is cut off. */
char *scanner_content(Scanner *scanner, Error *error);

/* For a reader that cuts off comments itself: fails if this part of the line last read had bytes that are not UTF-8. */
bool scanner_expect_utf8(Scanner *scanner, const char *text, Error *error);

/* Sets the error, at the line last read, and returns false. */
bool scanner_fail(Scanner *scanner, Error *error, const char *format, ...) PRINTF_LIKE(3);

ScannerMark scanner_mark(const Scanner *scanner);
bool scanner_return_to(Scanner *scanner, ScannerMark mark, Error *error);

/* Cuts the spaces off both ends, in place. */
char *text_trim(char *text);
/* Ends the first word of `*text` and moves `*text` on to the second. Returns "" when there are no more. */
char *text_take_word(char **text);
/* The same for a value, which may have a comma or a semicolon after it. A word that begins with ; ends the text. */
char *text_take_value(char **text);
/* Ends a text at its first # or //. */
void text_cut_comment(char *text);
/* Removes one pair of straight or curly quotes from around a text, in place. */
char *text_unquote(char *text);
/* Adds a space and a text, in a kind of quotes that the text does not have. */
void text_add_quoted(Bytes *line, const char *text);
/* The number of single-letter edits between two names, ignoring case. */
size_t text_distance(const char *a, const char *b);

/* Cuts a # or ; comment off a value, and the spaces around what is left. It spares quoted text, a colour's #, and a
 * # or ; inside a path. */
char *text_cut_ini_comment(char *value);
