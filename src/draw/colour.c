#include "draw/colour.h"

#include <stddef.h>

/* Holds `strength` to [0, 1] without a branch, which among the colours of a crowd could not be predicted. */
static inline uint8_t channel_of(double strength, double saturation, double value) {
    double held = (fabs(strength) - fabs(strength - 1) + 1) / 2;
    return (uint8_t)(255 * value * (1 - saturation * (1 - held)) + 0.5);
}

Colour colour_from_hsv(double hue, double saturation, double value) {
    double sixths = 6 * (hue - (double)(int64_t)hue + (hue < 0));
    return (Colour){channel_of(fabs(sixths - 3) - 1, saturation, value),
                    channel_of(2 - fabs(sixths - 2), saturation, value),
                    channel_of(2 - fabs(sixths - 4), saturation, value), 255};
}

Colour colour_of_body(uint32_t id, uint64_t shuffle) {
    /* Steps by three unrelated irrational parts of a turn (of 2^32) never come back to the same point. */
    uint32_t hue = id * 2654435769U + (uint32_t)shuffle, saturation = id * 1779033704U + (uint32_t)(shuffle >> 32);
    uint32_t value = id * 3144134278U;
    return colour_from_hsv(hue * 0x1p-32, 0.55 + 0.4 * saturation * 0x1p-32, 1 - 0.2 * value * 0x1p-32);
}

void body_colours_need(BodyColours *colours, size_t count, uint64_t shuffle) {
    if (colours->shuffle != shuffle)
        colours->by_id.count = 0;
    colours->shuffle = shuffle;
    for (size_t id = colours->by_id.count; id < count; id++)
        array_push(&colours->by_id, colour_pixel(colour_of_body((uint32_t)id, shuffle)));
}

Palette palette_of_theme(int theme) {
    /* clang-format off */
    static const uint32_t colours[][15] = {
        /* ground, margin,   face,     anger,    border,   text,     dim,      accent,   good,     panel,    water,
         * control, cool,    skin,     ink */
        {0x0F1224, 0x090B16, 0xFFFFFF, 0xFF0000, 0x46558C, 0xE8ECFF, 0x97A0C6, 0xFFD24A, 0x5FE3A1, 0x151A30, 0x0B3350,
         0x262E50, 0x5BC4FF, 0xFFFFFF, 0x1A2040},
        {0xFFFFFF, 0xE4E6EC, 0x000000, 0xE00000, 0x40465A, 0x10121A, 0x4A5062, 0x0050D0, 0x007A3D, 0xF4F6FB, 0xC4E4F6,
         0xD3D9E8, 0x00708F, 0xFFFFFF, 0x000000},
        {0x03120A, 0x010704, 0x7DFFA8, 0xFF3020, 0x1E7A45, 0xB8FFD0, 0x5CBA80, 0xF4FF7A, 0x7DFFA8, 0x071F13, 0x06301F,
         0x103C25, 0x40E0D0, 0xC8FFDA, 0x04200F},
        {0x2A1038, 0x150820, 0xFFE9C4, 0xFF1030, 0xA8487C, 0xFFEEDD, 0xD09CC4, 0xFFB03C, 0x6FF0D8, 0x341642, 0x3A2466,
         0x522664, 0xFF8FB8, 0xFFF3DC, 0x35123F},
    };
    /* clang-format on */
    enum { PROJECTOR = 1 };
    Palette palette = {.line = theme == PROJECTOR ? 1.7 : 1, .vivid = theme == PROJECTOR ? 0.72 : 1};
    Colour *members[] = {&palette.background, &palette.margin,  &palette.face,   &palette.anger, &palette.border,
                         &palette.text,       &palette.dim,     &palette.accent, &palette.good,  &palette.panel,
                         &palette.water,      &palette.control, &palette.cool,   &palette.skin,  &palette.ink};
    for (size_t i = 0; i < sizeof members / sizeof(Colour *); i++)
        *members[i] = colour_hex(colours[theme][i]);
    return palette;
}
