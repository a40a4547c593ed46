#include "formats/scanner.h"

#include "base/caps.h"
#include "base/utf8.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>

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

static void detect_encoding(Scanner *scanner) {
    fill(scanner);
    const unsigned char *bytes = (const unsigned char *)scanner->buffer.items;
    if (scanner->buffer.count < 2)
        return;
    /* Without a mark, UTF-16 shows itself by the zero half of each of its first two characters. */
    bool unmarked = scanner->buffer.count >= 4 && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3];
    if ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (unmarked && bytes[0] && !bytes[1]))
        scanner->encoding = ENCODING_UTF16_LITTLE;
    else if ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (unmarked && !bytes[0] && bytes[1]))
        scanner->encoding = ENCODING_UTF16_BIG;
}

void scanner_adopt(Scanner *scanner, FILE *file, const char *name) {
    *scanner = (Scanner){.name = name, .file = file};
    array_reserve(&scanner->buffer, (size_t)BUFFER_BYTES);
    detect_encoding(scanner);
}

bool scanner_open(Scanner *scanner, const char *path, Error *error) {
    bool is_stdin = strcmp(path, "-") == 0;
    FILE *file = is_stdin ? stdin : fopen(path, "rb");
    if (!file)
        return error_at(error, path, 0, "cannot be read: %s", strerror(errno));
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && S_ISDIR(status.st_mode)) {
        fclose(file);
        return error_at(error, path, 0, "is a directory; expected a text file");
    }
    scanner_adopt(scanner, file, is_stdin ? "standard input" : path);
    return true;
}

void scanner_close(Scanner *scanner) {
    if (scanner->file && scanner->file != stdin)
        fclose(scanner->file);
    scanner->file = NULL;
    array_free(&scanner->buffer);
    array_free(&scanner->raw);
    array_free(&scanner->text);
}

bool scanner_fail(Scanner *scanner, Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    scanner->failed = true;
    return error_locate(error, scanner->name, scanner->line > 0 ? scanner->line : 1);
}

/* The next byte, or the next 16 bits of UTF-16. The buffer's size is even, so those never straddle two. */
static int peek_unit(Scanner *scanner) {
    if (!fill(scanner))
        return END;
    const unsigned char *bytes = (const unsigned char *)scanner->buffer.items + scanner->at;
    if (scanner->encoding == ENCODING_BYTES || scanner->at + 1 == scanner->buffer.count)
        return bytes[0];
    return scanner->encoding == ENCODING_UTF16_LITTLE ? bytes[1] << 8 | bytes[0] : bytes[0] << 8 | bytes[1];
}

static int take_unit(Scanner *scanner) {
    int unit = peek_unit(scanner);
    if (unit != END)
        scanner->at += scanner->encoding == ENCODING_BYTES || scanner->at + 1 == scanner->buffer.count ? 1 : 2;
    return unit;
}

static void append_character(Bytes *bytes, uint32_t character) {
    array_reserve(bytes, bytes->count + 4);
    bytes->count += utf8_put(bytes->items + bytes->count, character);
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

static char *clean(Scanner *scanner) {
    scanner->text.count = 0;
    for (const char *raw = scanner->raw.items; *raw;) {
        uint32_t c = utf8_next(&raw);
        bool is_space = c == '\t' || c == '\f' || c == '\v' || c == 0xA0 || (c >= 0x2000 && c <= 0x200A) ||
                        c == 0x202F || c == 0x205F || c == 0x3000;
        bool is_invisible = c == 0xFEFF || (c >= 0x200B && c <= 0x200F) || c == 0x2060 || c == END_OF_DOS_FILE;
        if (!is_invisible)
            append_character(&scanner->text, is_space ? ' ' : c);
    }
    array_push(&scanner->text, '\0');
    return scanner->text.items;
}

/* Reads up to the line's end into `raw`, and tells whether all of it was printable ASCII. */
static bool read_raw_line(Scanner *scanner, bool *plain, Error *error) {
    scanner->raw.count = 0;
    *plain = true;
    for (;;) {
        if (scanner->encoding == ENCODING_BYTES)
            take_plain_run(scanner);
        if (scanner->raw.count > MAX_LINE_BYTES)
            return scanner_fail(scanner, error, "this line is over the limit of %d bytes", MAX_LINE_BYTES);
        int unit = take_unit(scanner);
        if (unit == '\r' && peek_unit(scanner) == '\n')
            take_unit(scanner);
        if (unit == '\r' || unit == '\n' || unit == END) {
            scanner->line_ended = unit != END;
            array_push(&scanner->raw, '\0');
            return true;
        }
        if (unit < '\a')
            return scanner_fail(scanner, error, "this is a binary file; expected plain text");
        *plain = false;
        if (scanner->encoding == ENCODING_BYTES)
            array_push(&scanner->raw, (char)unit);
        else if (unit >> 10 == 0xD800 >> 10 && peek_unit(scanner) >> 10 == 0xDC00 >> 10)
            append_character(&scanner->raw,
                             (uint32_t)(0x10000 + ((unit & 0x3FF) << 10) + (take_unit(scanner) & 0x3FF)));
        else
            append_character(&scanner->raw, (uint32_t)unit);
    }
}

char *scanner_line(Scanner *scanner, Error *error) {
    if (scanner->failed)
        return NULL;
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
        char *mark = strpbrk(line, "#/");
        while (mark && mark[0] == '/' && mark[1] != '/')
            mark = strpbrk(mark + 1, "#/");
        if (mark)
            *mark = '\0';
        if (*line && *line != ';')
            return mark ? text_trim(line) : line;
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

char *text_unquote(char *text) {
    static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"\u201C", "\u201D"}, {"\u2018", "\u2019"}};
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
