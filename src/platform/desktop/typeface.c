#include "platform/typeface.h"

#include "base/array.h"
#include "platform/desktop/font_data.h"

#include <SDL_ttf.h>

enum { TRIAL_SIZE = 9 };

struct Typeface {
    TTF_Font *font;
    bool is_ours;
};

Typeface *typeface_open(const char *path, Error *error) {
    if (TTF_Init() != 0) {
        error_set(error, "cannot start SDL2_ttf: %s", TTF_GetError());
        return NULL;
    }
    TTF_Font *font =
        *path ? TTF_OpenFont(path, TRIAL_SIZE) : TTF_OpenFontRW(SDL_RWFromConstMem(font_data, font_data_size), 1, 0);
    if (!font) {
        error_at(error, *path ? path : "the built-in font", 0, "is missing or is not a font (%s)", TTF_GetError());
        TTF_Quit();
        return NULL;
    }
    Typeface *typeface = memory_zeroed(sizeof *typeface);
    *typeface = (Typeface){font, !*path};
    return typeface;
}

void typeface_close(Typeface *typeface) {
    if (!typeface)
        return;
    TTF_CloseFont(typeface->font);
    free(typeface);
    TTF_Quit();
}

bool typeface_has(const Typeface *typeface, uint32_t character) {
    return TTF_GlyphIsProvided32(typeface->font, character);
}

Letter typeface_render(Typeface *typeface, uint32_t character, int size) {
    if (!typeface->is_ours)
        TTF_SetFontSize(typeface->font, size);
    SDL_Surface *surface = TTF_RenderGlyph32_Blended(typeface->font, character, (SDL_Color){255, 255, 255, 255});
    Letter letter = {NULL, surface ? surface->w : 0, surface ? surface->h : 0, TTF_FontAscent(typeface->font), 0};
    TTF_GlyphMetrics32(typeface->font, character, NULL, NULL, NULL, NULL, &letter.advance);
    letter.coverage = memory_zeroed((size_t)letter.width * (size_t)letter.height);
    for (int y = 0; surface && y < letter.height; y++) {
        const uint32_t *row = (const void *)((const char *)surface->pixels + (ptrdiff_t)y * surface->pitch);
        for (int x = 0; x < letter.width; x++)
            letter.coverage[y * letter.width + x] = (uint8_t)(row[x] >> 24);
    }
    SDL_FreeSurface(surface);
    return letter;
}
