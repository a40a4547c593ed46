/* The C library's iconv would be a fifth of the page, for its tables of Chinese, Japanese and Korean. This one knows
 * only what formats/scanner.c asks for: from UTF-8, UTF-16 or Windows-1252, into room enough for the UTF-8. */
#include "base/array.h"
#include "base/utf8.h"

#include <iconv.h>
#include <stdbool.h>
#include <string.h>

/* Each gives the size of the character at `in`, or 0 if there is no valid one. */
typedef size_t Decoder(const uint8_t *in, size_t size, uint32_t *character);

static bool is_surrogate(uint32_t character) {
    return character >= 0xD800 && character < 0xE000;
}

static size_t from_utf8(const uint8_t *in, size_t size, uint32_t *character) {
    char copy[5] = {0};
    const char *end = memcpy(copy, in, size < 4 ? size : 4);
    *character = utf8_next(&end);
    return (in[0] >= 0x80 && end == copy + 1) || is_surrogate(*character) ? 0 : (size_t)(end - copy);
}

static size_t from_utf16(const uint8_t *in, size_t size, int high, uint32_t *character) {
    uint32_t units[2] = {0};
    for (size_t i = 0; i < 2 && 2 * i + 1 < size; i++)
        units[i] = (uint32_t)(in + 2 * i)[high] << 8 | (in + 2 * i)[!high];
    bool is_pair = units[0] >> 10 == 0xD800 >> 10 && units[1] >> 10 == 0xDC00 >> 10;
    *character = is_pair ? 0x10000 + ((units[0] & 0x3FF) << 10 | (units[1] & 0x3FF)) : units[0];
    return is_pair ? 4 : size < 2 || is_surrogate(units[0]) ? 0 : 2;
}

static size_t from_utf16_little(const uint8_t *in, size_t size, uint32_t *character) {
    return from_utf16(in, size, 1, character);
}

static size_t from_utf16_big(const uint8_t *in, size_t size, uint32_t *character) {
    return from_utf16(in, size, 0, character);
}

static size_t from_windows(const uint8_t *in, size_t size, uint32_t *character) {
    static const uint16_t from_0x80[] = u"€\0‚ƒ„…†‡ˆ‰Š‹Œ\0Ž\0\0‘’“”•–—˜™š›œ\0žŸ"; /* the rest is Latin-1 */
    *character = in[0] >= 0x80 && in[0] < 0xA0 ? from_0x80[in[0] - 0x80] : in[0];
    return size > 0 && *character;
}

typedef struct {
    const char *name;
    Decoder *decode;
} Charset;

iconv_t iconv_open(const char *to, const char *from) {
    static Charset charsets[] = {{"UTF-8", from_utf8},
                                 {"UTF-16LE", from_utf16_little},
                                 {"UTF-16BE", from_utf16_big},
                                 {"WINDOWS-1252", from_windows}};
    for (size_t i = 0; i < COUNT_OF(charsets); i++)
        if (strcmp(to, "UTF-8") == 0 && strcmp(from, charsets[i].name) == 0)
            return &charsets[i];
    abort();
}

size_t iconv(iconv_t charset, char **in, size_t *size, char **out, size_t *room) {
    uint32_t character;
    for (size_t taken; *size > 0; *in += taken, *size -= taken) {
        if (!(taken = ((const Charset *)charset)->decode((const uint8_t *)*in, *size, &character)))
            return SIZE_MAX;
        size_t written = utf8_put(*out, character);
        *out += written;
        *room -= written;
    }
    return 0;
}

int iconv_close(iconv_t charset) {
    (void)charset;
    return 0;
}
