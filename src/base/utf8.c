#include "base/utf8.h"

static uint32_t from_windows_1252(unsigned char byte) {
    static const uint16_t quotes_and_dashes[] = {0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014};
    return byte >= 0x91 && byte <= 0x97 ? quotes_and_dashes[byte - 0x91] : byte;
}

uint32_t utf8_next(const char **text) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4)
        return from_windows_1252(bytes[0]);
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
