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

typedef struct {
    const char *start, *end;
    TTF_Font *font;
    hb_script_t script;
    bool is_leftward;
    bool is_number; /* it reads rightward, but keeps its place among leftward words */
} Run;

typedef ARRAY(Run) Runs;

/* Spaces, marks and signs go with the run that they follow. */
static Runs runs_of(Typeface *typeface, Phrase phrase) {
    Runs runs = {0};
    for (const char *next = phrase.text; *next;) {
        const char *start = next;
        uint32_t character = utf8_next(&next);
        hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
        hb_script_t script = hb_unicode_script(unicode, character);
        Run *last = runs.count > 0 ? &runs.items[runs.count - 1] : NULL;
        bool is_digit = hb_unicode_general_category(unicode, character) == HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER;
        bool is_shared = script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED;
        Run run = {start,
                   next,
                   font_for(&typeface->candidates[phrase.is_bold], character),
                   script,
                   !is_digit && hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL,
                   is_digit && last && (last->is_leftward || last->is_number)};
        bool stays = last && (is_shared ? last->is_number ? character != ' ' : !run.is_number
                                        : script == last->script && run.is_number == last->is_number);
        if (stays && (run.font == last->font || script == HB_SCRIPT_INHERITED ||
                      (is_shared && last->is_leftward && TTF_GlyphIsProvided32(last->font, character))))
            last->end = next;
        else if (run.font)
            array_push(&runs, run);
        if (last && is_shared && !is_digit && runs.items[runs.count - 1].start == start && runs.count > 1)
            runs.items[runs.count - 1].is_leftward =
                runs.items[runs.count - 2].is_leftward || runs.items[runs.count - 2].is_number;
    }
    return runs;
}

static void reverse(Runs *runs, size_t first, size_t end) {
    for (; first + 1 < end; first++, end--)
        SWAP(Run, runs->items[first], runs->items[end - 1]);
}

/* From the order of reading to that on the screen. A phrase that begins leftward is so as a whole. */
static void arrange(Runs *runs) {
    bool is_leftward = runs->count > 0 && runs->items[0].is_leftward;
    if (is_leftward)
        reverse(runs, 0, runs->count);
    for (size_t first = 0, end = 0; first < runs->count; first = ++end) {
        while (end < runs->count && (runs->items[end].is_leftward || runs->items[end].is_number) != is_leftward)
            end++;
        reverse(runs, first, end);
    }
}

/* Sets its font up for it, and returns its text, to be freed. */
static char *begin_run(const Run *run, int size) {
    char tag[5] = "", *text = memory_zeroed((size_t)(run->end - run->start) + 1);
    hb_tag_to_string(hb_script_to_iso15924_tag(run->script), tag);
    TTF_SetFontSize(run->font, size);
    TTF_SetFontScriptName(run->font, tag);
    TTF_SetFontDirection(run->font, run->is_leftward ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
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
