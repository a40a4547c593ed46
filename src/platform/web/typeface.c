/* The browser's own fonts, through worker.js. */
#include "platform/typeface.h"

#include "base/array.h"

#include <emscripten.h>

struct Typeface {
    char unused;
};

EM_JS(double, measure_text, (const char *text, int size, bool is_bold),
      { return Module.measureText(text, size, is_bold); })
EM_JS(void, render_text,
      (const char *text, int size, bool is_bold, uint8_t *coverage, int left, int top, int width, int height), {
          Module.renderText(text, size, is_bold, coverage, [ left, top, width, height ]);
      })

Typeface *typeface_open(const char *path, Error *error) {
    static Typeface browsers;
    return !*path || error_at(error, path, 0, "cannot be used in a browser") ? &browsers : NULL;
}

void typeface_close(Typeface *typeface) {
    (void)typeface;
}

bool typeface_is_empty(const Typeface *typeface) {
    (void)typeface;
    return measure_text("0", 100, false) == 0;
}

double typeface_measure(Typeface *typeface, Phrase phrase) {
    (void)typeface;
    return measure_text(phrase.text, phrase.size, phrase.is_bold);
}

Lettering typeface_render(Typeface *typeface, Phrase phrase) {
    int overhang = phrase.size / 4;
    Lettering lettering = {NULL, -overhang, -phrase.size * 3 / 2,
                           (int)typeface_measure(typeface, phrase) + 1 + 2 * overhang, phrase.size * 9 / 4};
    lettering.coverage = memory_zeroed((size_t)lettering.width * (size_t)lettering.height + 1);
    if (lettering.width > 0)
        render_text(phrase.text, phrase.size, phrase.is_bold, lettering.coverage, lettering.left, lettering.top,
                    lettering.width, lettering.height);
    return lettering;
}
