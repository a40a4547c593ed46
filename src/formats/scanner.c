#include "formats/scanner.h"

#include "base/caps.h"
#include "base/utf8.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <string.h>

#define REPLACEMENT "\uFFFD"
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

void scanner_close(Scanner *scanner) {
    if (scanner->file && scanner->file != stdin)
        fclose(scanner->file);
    scanner->file = NULL;
    for (size_t i = 0; i < COUNT_OF(scanner->converters); i++) {
        if (scanner->converters[i] && (intptr_t)scanner->converters[i] != -1)
            iconv_close(scanner->converters[i]);
        scanner->converters[i] = NULL;
    }
    array_free(&scanner->buffer);
    array_free(&scanner->raw);
    array_free(&scanner->text);
}

bool scanner_fail(Scanner *scanner, Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_format_list(error->text, sizeof error->text, format, arguments);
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

/* Most of most files is printable ASCII, which can be copied as it stands. */
static void take_plain_run(Scanner *scanner) {
    const char *bytes = scanner->buffer.items;
    size_t end = scanner->at;
    while (end < scanner->buffer.count && bytes[end] >= ' ' && bytes[end] <= '~')
        end++;
    bytes_append(&scanner->raw, bytes + scanner->at, end - scanner->at);
    scanner->at = end;
}

/* Adds to `text` as much from `*in` as is valid in an encoding, and tells whether any was. */
static bool convert_from(Scanner *scanner, int which, const char *encoding, char **in, size_t size) {
    iconv_t *converter = &scanner->converters[which];
    if (!*converter)
        *converter = iconv_open("UTF-8", encoding);
    size_t room = 3 * size; /* no byte becomes more */
    array_reserve(&scanner->text, scanner->text.count + room);
    char *start = *in, *out = scanner->text.items + scanner->text.count;
    if ((intptr_t)*converter != -1)
        iconv(*converter, in, &size, &out, &room);
    scanner->text.count = (size_t)(out - scanner->text.items);
    return *in > start;
}

/* The first sequence for a number past the last of Unicode, which some iconvs let through as UTF-8. */
static char *find_past_unicode(char *in, const char *end) {
    for (; in < end; in++)
        if ((unsigned char)in[0] > 0xF4 || ((unsigned char)in[0] == 0xF4 && (unsigned char)in[1] >= 0x90))
            break;
    return in;
}

/* A byte that is not UTF-8 is Windows-1252, as in a file that two editors have had. */
static void decode(Scanner *scanner) {
    static const char *const names[] = {
        [ENCODING_BYTES] = "UTF-8", [ENCODING_UTF16_LITTLE] = "UTF-16LE", [ENCODING_UTF16_BIG] = "UTF-16BE"};
    bool bytes = scanner->encoding == ENCODING_BYTES;
    scanner->text.count = 0;
    for (char *in = scanner->raw.items, *end = in + scanner->raw.count - 1, *stop = in; in < end;) {
        if (stop <= in)
            stop = bytes ? find_past_unicode(in, end) : end;
        if (convert_from(scanner, 0, names[scanner->encoding], &in, (size_t)(stop - in)) ||
            (bytes && convert_from(scanner, 1, "WINDOWS-1252", &in, 1)))
            continue;
        bytes_append(&scanner->text, REPLACEMENT, strlen(REPLACEMENT));
        in += bytes || in + 1 == end ? 1 : 2;
    }
    array_push(&scanner->text, '\0');
}

/* Joiners shape the letters of some scripts and join emoji. Anywhere else they are only a slip in pasting. */
static bool is_stray_joiner(uint32_t c, uint32_t before) {
    bool joins = before >= 0x600 && (before < 0x2000 || before >= 0x2300) && before != 0xFF0D;
    return (c == 0x200C || c == 0x200D) && !joins;
}

/* Makes all spaces plain and drops what cannot be seen, in place. */
static char *clean(char *text) {
    char *out = text;
    uint32_t before = ' ';
    for (const char *in = text; *in;) {
        uint32_t c = utf8_next(&in);
        bool is_space = c == '\t' || c == '\f' || c == '\v' || c == 0xA0 || (c >= 0x2000 && c <= 0x200A) ||
                        c == 0x202F || c == 0x205F || c == 0x3000;
        bool is_invisible = c == 0xFEFF || c == 0x200B || c == 0x200E || c == 0x200F || c == 0x2060 ||
                            c == END_OF_DOS_FILE || is_stray_joiner(c, before);
        if (!is_invisible)
            out += utf8_put(out, before = is_space ? ' ' : c);
    }
    *out = '\0';
    return text;
}

/* Reads up to the line's end into `raw`, and tells whether all of it was printable ASCII. */
static bool read_raw_line(Scanner *scanner, bool *plain, Error *error) {
    scanner->raw.count = 0;
    *plain = true;
    for (;;) {
        if (scanner->encoding == ENCODING_BYTES)
            take_plain_run(scanner);
        if (scanner->raw.count > (size_t)(scanner->encoding == ENCODING_BYTES ? 1 : 2) * MAX_LINE_BYTES)
            return scanner_fail(scanner, error, "this line is over the limit of %d bytes", MAX_LINE_BYTES);
        int unit = take_unit(scanner);
        if (unit == '\r' && peek_unit(scanner) == '\n')
            take_unit(scanner);
        if (unit == '\r' || unit == '\n' || unit == END) {
            scanner->line_ended = unit != END;
            array_push(&scanner->raw, '\0');
            return true;
        }
        if (unit < '\a' && scanner->line == 1 && strncmp(scanner->buffer.items, "\x1F\x8B", 2) == 0)
            return scanner_fail(scanner, error, "this is a binary file, packed by gzip; unpack it first, with gunzip");
        if (unit < '\a')
            return scanner_fail(scanner, error, "this is a binary file; expected plain text");
        *plain = false;
        if (scanner->encoding == ENCODING_UTF16_BIG)
            array_push(&scanner->raw, (char)(unit >> 8));
        array_push(&scanner->raw, (char)unit);
        if (scanner->encoding == ENCODING_UTF16_LITTLE)
            array_push(&scanner->raw, (char)(unit >> 8));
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
    if (!plain)
        decode(scanner);
    return text_trim(plain ? scanner->raw.items : clean(scanner->text.items));
}

char *scanner_content(Scanner *scanner, Error *error) {
    for (char *line; (line = scanner_line(scanner, error));) {
        text_cut_comment(line);
        if (*line && *line != ';')
            return text_trim(line);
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

char *text_closing_quote(char *text) {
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
