/* fontconfig chooses a font for each character, and SDL2_ttf shapes and draws each run of one font and script. */
#include "platform/typeface.h"

#include "base/array.h"
#include "base/utf8.h"
#include "base/vec.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <hb.h>

#define WANTED_FAMILIES "Inter,sans-serif"
enum { MEASURING_SIZE = 200 };

typedef struct {
    FcPattern *pattern; /* NULL for the person's own file */
    TTF_Font *font;     /* NULL until it is first wanted */
    bool has_failed;
} Candidate;

typedef ARRAY(Candidate) Candidates;

struct Typeface {
    FcConfig *config;
    TTF_Font *own;
    FcFontSet *sets[2]; /* these two are by weight, with the best first */
    Candidates candidates[2];
};

/* A coloured font has pictures of one size, which are no use as a mask. */
static void list_candidates(Typeface *typeface, bool is_bold) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)WANTED_FAMILIES ":scalable=true:color=false");
    FcResult result;
    FcPatternAddInteger(wanted, FC_WEIGHT, is_bold ? FC_WEIGHT_BOLD : FC_WEIGHT_MEDIUM);
    FcConfigSubstitute(typeface->config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcFontSet *set = typeface->sets[is_bold] = FcFontSort(typeface->config, wanted, FcTrue, NULL, &result);
    FcPatternDestroy(wanted);
    if (typeface->own)
        array_push(&typeface->candidates[is_bold], (Candidate){.font = typeface->own});
    for (int i = 0; set && i < set->nfont; i++) {
        FcBool is_coloured = FcFalse;
        FcPatternGetBool(set->fonts[i], FC_COLOR, 0, &is_coloured);
        if (!is_coloured)
            array_push(&typeface->candidates[is_bold], (Candidate){.pattern = set->fonts[i]});
    }
}

static TTF_Font *open_font(const char *path, int index) {
    TTF_Font *font = TTF_OpenFontIndex(path, MEASURING_SIZE, index);
    if (font)
        TTF_SetFontHinting(font, TTF_HINTING_LIGHT_SUBPIXEL);
    return font;
}

Typeface *typeface_open(const char *path, Error *error) {
    if (TTF_Init() != 0) {
        error_set(error, "cannot start SDL2_ttf: %s", TTF_GetError());
        return NULL;
    }
    TTF_Font *own = *path ? open_font(path, 0) : NULL;
    if (*path && !own) {
        error_at(error, path, 0, "is missing or is not a font (%s)", TTF_GetError());
        TTF_Quit();
        return NULL;
    }
    Typeface *typeface = memory_zeroed(sizeof *typeface);
    *typeface = (Typeface){.config = FcInitLoadConfigAndFonts(), .own = own};
    list_candidates(typeface, false);
    list_candidates(typeface, true);
    return typeface;
}

void typeface_close(Typeface *typeface) {
    if (!typeface)
        return;
    for (int weight = 0; weight < 2; weight++) {
        FOR_EACH (const Candidate, candidate, &typeface->candidates[weight])
            if (candidate->pattern && candidate->font)
                TTF_CloseFont(candidate->font);
        array_free(&typeface->candidates[weight]);
        if (typeface->sets[weight])
            FcFontSetDestroy(typeface->sets[weight]);
    }
    if (typeface->own)
        TTF_CloseFont(typeface->own);
    FcConfigDestroy(typeface->config);
    free(typeface);
    TTF_Quit();
}

bool typeface_is_empty(const Typeface *typeface) {
    return typeface->candidates[0].count == 0;
}

/* NULL if it lacks the character, or cannot be opened. */
static TTF_Font *font_with(Candidate *candidate, uint32_t character) {
    FcCharSet *characters = NULL;
    FcChar8 *path = NULL;
    int index = 0;
    if (!candidate->pattern)
        return TTF_GlyphIsProvided32(candidate->font, character) ? candidate->font : NULL;
    if (FcPatternGetCharSet(candidate->pattern, FC_CHARSET, 0, &characters) != FcResultMatch ||
        !FcCharSetHasChar(characters, character))
        return NULL;
    if (!candidate->font && !candidate->has_failed &&
        FcPatternGetString(candidate->pattern, FC_FILE, 0, &path) == FcResultMatch) {
        FcPatternGetInteger(candidate->pattern, FC_INDEX, 0, &index);
        candidate->font = open_font((const char *)path, index);
    }
    candidate->has_failed = !candidate->font;
    return candidate->font;
}

static TTF_Font *font_for(Candidates *candidates, uint32_t character) {
    FOR_EACH (Candidate, candidate, candidates) {
        TTF_Font *font = font_with(candidate, character);
        if (font)
            return font;
    }
    return character == '0' ? NULL : font_for(candidates, '0'); /* which draws its sign for what it lacks */
}

/* A stretch of one font, script and direction; at first, one character. */
typedef struct {
    const char *start, *end;
    TTF_Font *font;
    hb_script_t script;
    int level; /* as in Unicode's bidirectional algorithm: odd ones run leftward, and each lies within those below it */
} Run;

typedef ARRAY(Run) Runs;

enum { NEUTRAL = -1, RIGHTWARD, LEFTWARD, EMBEDDED };

/* Letters have their script's direction. Digits run rightward, but keep their place among leftward words. */
static Runs characters_of(Candidates *candidates, const char *text, int *base) {
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    Runs characters = {0};
    int last = *base = NEUTRAL;
    while (*text) {
        Run run = {.start = text, .level = NEUTRAL};
        uint32_t character = utf8_next(&text);
        run.end = text;
        run.font = font_for(candidates, character);
        run.script = hb_unicode_script(unicode, character);
        if (hb_unicode_general_category(unicode, character) == HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER) {
            run.level = last == LEFTWARD || *base == LEFTWARD ? EMBEDDED : RIGHTWARD;
        } else if (run.script != HB_SCRIPT_COMMON && run.script != HB_SCRIPT_INHERITED) {
            last = hb_script_get_horizontal_direction(run.script) == HB_DIRECTION_RTL ? LEFTWARD : RIGHTWARD;
            *base = *base == NEUTRAL ? last : *base;
            run.level = last == RIGHTWARD && *base == LEFTWARD ? EMBEDDED : last;
        }
        if (run.font)
            array_push(&characters, run);
    }
    *base = int_greater(*base, RIGHTWARD);
    return characters;
}

/* A space or a sign takes the lower level of its neighbours, and a mark belongs to its letter. */
static Runs runs_of(Typeface *typeface, Phrase phrase) {
    int base = 0;
    Runs runs = characters_of(&typeface->candidates[phrase.is_bold], phrase.text, &base);
    size_t count = 0;
    for (size_t i = 0, next = 0; i < runs.count; i++) {
        Run run = runs.items[i], *last = count > 0 ? &runs.items[count - 1] : NULL;
        while (next < runs.count && (next <= i || runs.items[next].level == NEUTRAL))
            next++;
        if (run.level == NEUTRAL)
            run.level = (int)lesser(last ? last->level : base, next < runs.count ? runs.items[next].level : base);
        bool is_shared = run.script == HB_SCRIPT_COMMON;
        if (last && (run.script == HB_SCRIPT_INHERITED ||
                     (run.font == last->font && run.level == last->level && (is_shared || run.script == last->script))))
            last->end = run.end;
        else
            runs.items[count++] = run;
    }
    runs.count = count;
    return runs;
}

/* From the order of reading to that on the screen. */
static void arrange(Runs *runs) {
    for (int level = EMBEDDED; level > RIGHTWARD; level--) {
        for (size_t first = 0, end = 0; first < runs->count; first = ++end) {
            while (end < runs->count && runs->items[end].level >= level)
                end++;
            for (size_t low = first, high = end; low + 1 < high; low++, high--)
                SWAP(Run, runs->items[low], runs->items[high - 1]);
        }
    }
}

/* Sets its font up for it, and returns its text, to be freed. */
static char *begin_run(const Run *run, int size) {
    char tag[5] = "", *text = memory_zeroed((size_t)(run->end - run->start) + 1);
    hb_tag_to_string(hb_script_to_iso15924_tag(run->script), tag);
    TTF_SetFontSize(run->font, size);
    TTF_SetFontScriptName(run->font, tag);
    TTF_SetFontDirection(run->font, run->level == LEFTWARD ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
    return memcpy(text, run->start, (size_t)(run->end - run->start));
}

/* SDL2_ttf gives whole pixels, which are too coarse at the size that is wanted. */
static double width_of_run(const Run *run, int size) {
    char *text = begin_run(run, MEASURING_SIZE);
    int width = 0;
    TTF_SizeUTF8(run->font, text, &width, NULL);
    free(text);
    return TTF_FontHeight(run->font) < MEASURING_SIZE / 2
               ? width
               : (double)width * size / MEASURING_SIZE; /* a bitmap font has one size */
}

double typeface_measure(Typeface *typeface, Phrase phrase) {
    Runs runs = runs_of(typeface, phrase);
    double sum = 0;
    FOR_EACH (const Run, run, &runs)
        sum += width_of_run(run, phrase.size);
    array_free(&runs);
    return sum;
}

static void add_run(Lettering *lettering, int left, const Run *run, int size) {
    char *text = begin_run(run, size);
    SDL_Surface *surface = TTF_RenderUTF8_Blended(run->font, text, (SDL_Color){255, 255, 255, 255});
    free(text);
    if (!surface)
        return;
    int top = -TTF_FontAscent(run->font) - lettering->top;
    for (int y = int_greater(-top, 0); y < surface->h && top + y < lettering->height; y++) {
        const uint32_t *row = (const void *)((const char *)surface->pixels + (ptrdiff_t)y * surface->pitch);
        uint8_t *coverage = lettering->coverage + (ptrdiff_t)(top + y) * lettering->width + left;
        for (int x = 0; x < surface->w && left + x < lettering->width; x++)
            coverage[x] = (uint8_t)int_greater(coverage[x], (int)(row[x] >> 24));
    }
    SDL_FreeSurface(surface);
}

Lettering typeface_render(Typeface *typeface, Phrase phrase) {
    Lettering lettering = {.top = -phrase.size * 3 / 2,
                           .width = (int)typeface_measure(typeface, phrase) + phrase.size / 4 + 2,
                           .height = phrase.size * 9 / 4};
    lettering.coverage = memory_zeroed((size_t)lettering.width * (size_t)lettering.height + 1);
    Runs runs = runs_of(typeface, phrase);
    double left = 0;
    arrange(&runs);
    FOR_EACH (const Run, run, &runs) {
        add_run(&lettering, (int)lround(left), run, phrase.size);
        left += width_of_run(run, phrase.size);
    }
    array_free(&runs);
    return lettering;
}
