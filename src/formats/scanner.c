#include "formats/scanner.h"

#include "base/caps.h"
#include "base/utf8.h"
#include "formats/utf16.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <string.h>

#define REPLACEMENT "\uFFFD"
#define BINARY "this is a binary file; expected plain text, saved as UTF-8"
enum { BUFFER_BYTES = 1 << 16, END = -1, END_OF_DOS_FILE = 0x1A };

/* Makes sure that there is a byte to take, unless the file has ended. */
static bool fill(Scanner *scanner) {
    if (scanner->at < scanner->buffer.count)
        return true;
    scanner->buffer_offset += (int64_t)scanner->buffer.count;
    scanner->buffer.count = fread(scanner->buffer.items, 1, BUFFER_BYTES, scanner->file);
    scanner->at = 0;
    return scanner->buffer.count > 0;
}

static void close_file(Scanner *scanner) {
    if (scanner->file && scanner->file != stdin)
        fclose(scanner->file);
    scanner->file = NULL;
}

static void convert_if_utf16(Scanner *scanner) {
    const char *start = scanner->buffer.items;
    if (!fill(scanner) || scanner->buffer.count < 2 ||
        (memcmp(start, "\xFF\xFE", 2) != 0 && memcmp(start, "\xFE\xFF", 2) != 0))
        return;
    FILE *converted = utf16_to_utf8(&scanner->buffer, scanner->file);
    if (!converted) {
        scanner->decoding_fault = errno;
        return;
    }
    close_file(scanner);
    scanner->file = converted;
    scanner->buffer.count = 0;
}

void scanner_adopt(Scanner *scanner, FILE *file, const char *name) {
    *scanner = (Scanner){.name = name, .file = file};
    array_reserve(&scanner->buffer, (size_t)BUFFER_BYTES);
    convert_if_utf16(scanner);
}

bool scanner_open_text(Scanner *scanner, const char *text, size_t size, const char *name, Error *error) {
    FILE *file = size > 0 ? fmemopen((char *)text, size, "r") : NULL;
    if (file)
        scanner_adopt(scanner, file, name);
    return file || error_at(error, name, 1, "is empty");
}

void scanner_close(Scanner *scanner) {
    close_file(scanner);
    array_free(&scanner->buffer);
    array_free(&scanner->raw);
    array_free(&scanner->text);
}

bool scanner_fail(Scanner *scanner, Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_format_list(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    if (scanner->has_bad_bytes && strstr(error->text, REPLACEMENT)) /* then that is the real cause */
        error_set(error, memchr(scanner->buffer.items, 0, scanner->buffer.count)
                             ? BINARY
                             : "this line is not UTF-8; save the file as UTF-8");
    scanner->failed = true;
    return error_locate(error, scanner->name, scanner->line > 0 ? scanner->line : 1);
}

bool scanner_expect_utf8(Scanner *scanner, const char *text, Error *error) {
    return !scanner->has_bad_bytes || !strstr(text, REPLACEMENT) || scanner_fail(scanner, error, REPLACEMENT);
}

static int peek_byte(Scanner *scanner) {
    return fill(scanner) ? (unsigned char)scanner->buffer.items[scanner->at] : END;
}

static int take_byte(Scanner *scanner) {
    int byte = peek_byte(scanner);
    scanner->at += byte != END;
    return byte;
}

/* Most of most files is printable ASCII, which can be copied as it stands. */
static void take_plain_run(Scanner *scanner) {
    const char *bytes = scanner->buffer.items;
    size_t end = scanner->at;
    while (end < scanner->buffer.count && bytes[end] >= ' ' && bytes[end] <= '~')
        end++;
    bytes_append(&scanner->raw, bytes + scanner->at, end - scanner->at);
    scanner->at = end;
}

/* Joiners shape the letters of some scripts and join emoji. Anywhere else they are only a slip in pasting. */
static bool is_stray_joiner(uint32_t c, uint32_t before) {
    bool joins = before >= 0x600 && (before < 0x2000 || before >= 0x2300) && before != 0xFF0D;
    return (c == 0x200C || c == 0x200D) && !joins;
}

/* Copies `raw` to `text`. It makes all spaces plain, and drops what cannot be seen. */
static char *clean(Scanner *scanner) {
    array_reserve(&scanner->text, strlen(REPLACEMENT) * scanner->raw.count);
    char *out = scanner->text.items;
    uint32_t before = ' ';
    for (const char *in = scanner->raw.items; *in;) {
        const char *start = in;
        uint32_t c = utf8_next(&in);
        if ((c >= 0x80 && in == start + 1) || (c >= 0xD800 && c <= 0xDFFF) || c > 0x10FFFF) {
            scanner->has_bad_bytes = true;
            c = 0xFFFD;
        }
        bool is_space = c == '\t' || c == '\f' || c == '\v' || c == 0xA0 || (c >= 0x2000 && c <= 0x200A) ||
                        c == 0x202F || c == 0x205F || c == 0x3000;
        bool is_invisible = c == 0xFEFF || c == 0x200B || c == 0x200E || c == 0x200F || c == 0x2060 ||
                            c == END_OF_DOS_FILE || is_stray_joiner(c, before);
        if (!is_invisible)
            out += utf8_put(out, before = is_space ? ' ' : c);
    }
    *out = '\0';
    return scanner->text.items;
}

/* Reads up to the line's end into `raw`, and tells whether all of it was printable ASCII. */
static bool read_raw_line(Scanner *scanner, bool *plain, Error *error) {
    scanner->raw.count = 0;
    *plain = true;
    for (;;) {
        take_plain_run(scanner);
        if (scanner->raw.count > MAX_LINE_BYTES)
            return scanner_fail(scanner, error, "this line is over the limit of %d bytes", MAX_LINE_BYTES);
        int byte = take_byte(scanner);
        if (byte == '\r' && peek_byte(scanner) == '\n')
            take_byte(scanner);
        if (byte == '\r' || byte == '\n' || byte == END) {
            scanner->line_ended = byte != END;
            array_push(&scanner->raw, '\0');
            return true;
        }
        if (byte < '\a' && scanner->line == 1 && strncmp(scanner->buffer.items, "\x1F\x8B", 2) == 0)
            return scanner_fail(scanner, error, "this is a binary file, packed by gzip; unpack it first, with gunzip");
        if (byte < '\a')
            return scanner_fail(scanner, error, BINARY);
        *plain = false;
        array_push(&scanner->raw, (char)byte);
    }
}

char *scanner_line(Scanner *scanner, Error *error) {
    if (scanner->failed)
        return NULL;
    scanner->has_bad_bytes = false;
    if (scanner->decoding_fault) {
        scanner_fail(scanner, error, "cannot be read as UTF-16 (%s); save the file as UTF-8",
                     strerror(scanner->decoding_fault));
        return NULL;
    }
    if (!fill(scanner)) {
        if (ferror(scanner->file))
            scanner_fail(scanner, error, "cannot be read: %s", strerror(errno));
        return NULL;
    }
    scanner->line++;
    if (scanner->size_limit > 0 && scanner_mark(scanner).offset > scanner->size_limit) {
        scanner_fail(scanner, error, "the file is over the limit of %lld bytes", (long long)scanner->size_limit);
        return NULL;
    }
    bool plain;
    if (!read_raw_line(scanner, &plain, error))
        return NULL;
    return text_trim(plain ? scanner->raw.items : clean(scanner));
}

char *scanner_content(Scanner *scanner, Error *error) {
    for (char *line; (line = scanner_line(scanner, error));) {
        text_cut_comment(line);
        if (*line && *line != ';')
            return scanner_expect_utf8(scanner, line, error) ? text_trim(line) : NULL;
    }
    return NULL;
}

ScannerMark scanner_mark(const Scanner *scanner) {
    return (ScannerMark){scanner->buffer_offset + (int64_t)scanner->at, scanner->line};
}

bool scanner_return_to(Scanner *scanner, ScannerMark mark, Error *error) {
    scanner->line = mark.line;
    scanner->failed = false;
    if (mark.offset >= scanner->buffer_offset &&
        mark.offset <= scanner->buffer_offset + (int64_t)scanner->buffer.count) {
        scanner->at = (size_t)(mark.offset - scanner->buffer_offset);
        return true;
    }
    scanner->buffer_offset = mark.offset;
    scanner->buffer.count = scanner->at = 0;
    return fseeko(scanner->file, mark.offset, SEEK_SET) == 0 ||
           scanner_fail(scanner, error, "cannot be read again: %s", strerror(errno));
}

char *text_trim(char *text) {
    while (*text == ' ')
        text++;
    for (size_t length = strlen(text); length > 0 && text[length - 1] == ' ';)
        text[--length] = '\0';
    return text;
}

char *text_take_word(char **text) {
    char *word = *text + strspn(*text, " "), *end = word + strcspn(word, " ");
    *text = end + strspn(end, " ");
    *end = '\0';
    return word;
}

char *text_take_value(char **text) {
    char *word = text_take_word(text);
    size_t length = strlen(word);
    if (*word == ';')
        return *text = word + length;
    if (length > 1 && (word[length - 1] == ',' || word[length - 1] == ';'))
        word[length - 1] = '\0';
    return word;
}

/* The # of 1.#INF, which older Windows programs print, begins none. */
static bool begins_comment(const char *line, const char *mark) {
    if (*mark == '/')
        return mark[1] == '/';
    bool follows_one = mark - line >= 2 && mark[-2] == '1' && mark[-1] == '.';
    return !follows_one ||
           (strncmp(mark, "#IN", 3) != 0 && strncmp(mark, "#QNAN", 5) != 0 && strncmp(mark, "#SNAN", 5) != 0);
}

void text_cut_comment(char *text) {
    char *mark = strpbrk(text, "#/");
    while (mark && !begins_comment(text, mark))
        mark = strpbrk(mark + 1, "#/");
    if (mark)
        *mark = '\0';
}

static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"\u201C", "\u201D"}, {"\u2018", "\u2019"}};

/* Where the quote that a text begins with is closed; or NULL. */
static char *text_closing_quote(char *text) {
    for (size_t i = 0; i < COUNT_OF(quotes); i++)
        if (strncmp(text, quotes[i][0], strlen(quotes[i][0])) == 0)
            return strstr(text + strlen(quotes[i][0]), quotes[i][1]);
    return NULL;
}

char *text_unquote(char *text) {
    size_t length = strlen(text);
    for (size_t i = 0; i < COUNT_OF(quotes); i++) {
        size_t size = strlen(quotes[i][0]);
        if (length >= 2 * size && strncmp(text, quotes[i][0], size) == 0 &&
            strcmp(text + length - size, quotes[i][1]) == 0) {
            text[length - size] = '\0';
            return text + size;
        }
    }
    return text;
}

void text_add_quoted(Bytes *line, const char *text) {
    size_t i = 0;
    while (i + 1 < COUNT_OF(quotes) && strstr(text, quotes[i][1]))
        i++;
    bytes_format(line, " %s%s%s", quotes[i][0], text, quotes[i][1]);
}

size_t text_distance(const char *a, const char *b) {
    enum { LONGEST = 63 };
    size_t row[LONGEST + 1], width = strnlen(b, LONGEST);
    for (size_t j = 0; j <= width; j++)
        row[j] = j;
    for (size_t i = 0; a[i] && i < LONGEST; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= width; j++) {
            size_t replace = diagonal + (tolower((unsigned char)a[i]) != tolower((unsigned char)b[j - 1]));
            size_t insert_or_delete = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = replace < insert_or_delete ? replace : insert_or_delete;
        }
    }
    return row[width];
}

char *text_cut_ini_comment(char *value) {
    value = text_trim(value);
    char *closing = text_closing_quote(value);
    char *at = closing ? closing : value + (*value == '#' && isxdigit((unsigned char)value[1]));
    for (bool in_path = false; *at; at++) {
        in_path |= *at == '/';
        if ((*at == '#' || *at == ';') && (!in_path || at[-1] == ' '))
            break;
    }
    *at = '\0';
    return text_trim(value);
}
