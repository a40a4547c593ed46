#include "base/utf8.h"

uint32_t utf8_next(const char **text) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4)
        return bytes[0];
    unsigned extra = bytes[0] >= 0xF0 ? 3 : bytes[0] >= 0xE0 ? 2 : 1;
    uint32_t character = bytes[0] & (0x3FU >> extra);
    for (unsigned i = 1; i <= extra; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return bytes[0];
        character = character << 6 | (bytes[i] & 0x3FU);
    }
    if (character < smallest[extra])
        return bytes[0];
    *text += extra;
    return character;
}

size_t utf8_put(char *out, uint32_t character) {
    static const uint32_t lead[] = {0, 0xC0, 0xE0, 0xF0};
    size_t extra = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    for (size_t i = extra; i > 0; i--, character >>= 6)
        out[i] = (char)(0x80 | (character & 0x3F));
    out[0] = (char)(lead[extra] | character);
    return extra + 1;
}

size_t utf8_whole_length(const char *text, size_t length) {
    size_t start = length;
    while (start > 0 && length - start < 3 && (text[start - 1] & 0xC0) == 0x80)
        start--;
    unsigned char lead = start > 0 ? (unsigned char)text[start - 1] : 0;
    size_t needs = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : lead >= 0xC2 ? 1 : 0;
    return length - start < needs ? start - 1 : length;
}
