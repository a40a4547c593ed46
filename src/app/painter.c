#include "app/painter.h"

#include "app/messages.h"
#include "platform/files.h"
#include "platform/paths.h"

#include <string.h>

static Font *open_font(const char *typed, Error *error) {
    char path[MAX_PATH_BYTES];
    FileFacts facts = file_facts(path_expand(typed, path));
    if (facts.exists && !facts.ordinary) { /* reading a pipe might never end */
        error_at(error, path, 0, "is not a font file");
        return NULL;
    }
    return font_open(path, error);
}

Font *painter_font(Painter *painter, const char *wanted, Notices *notices) {
    if (painter->font && font_tidy(painter->font))
        raster_forget(&painter->raster);
    if (painter->font && strcmp(painter->font_path, wanted) == 0)
        return painter->font;
    font_close(painter->font);
    raster_forget(&painter->raster);
    text_format(painter->font_path, sizeof painter->font_path, "%s", wanted);
    Error error = {{0}}, unused;
    painter->font = open_font(wanted, &error);
    if (!painter->font) {
        text_append(error.text, sizeof error.text, "; using the usual one");
        painter->font = font_open("", &unused);
    }
    message_problem(notices, PROBLEM_FONT, error.text);
    return painter->font;
}

static void begin_picture(Painter *painter, Screens *screens, const ViewModel *model) {
    screens->shell.font = painter_font(painter, model->settings->preferences.font, &screens->shell.notices);
    screens_draw(screens, model, &painter->list);
}

void painter_paint(Painter *painter, Screens *screens, const ViewModel *model, Image image) {
    begin_picture(painter, screens, model);
    raster_paint(&painter->raster, &painter->list, image);
}

Areas painter_repaint(Painter *painter, Screens *screens, const ViewModel *model, Image image, bool is_kept) {
    begin_picture(painter, screens, model);
    return raster_repaint(&painter->raster, &painter->list, image, is_kept);
}

void painter_capture(Painter *painter, Screens *screens, const ViewModel *model, Picture *picture) {
    array_resize(&picture->pixels, (size_t)screens->shell.width * (size_t)screens->shell.height);
    picture->image = (Image){picture->pixels.items, screens->shell.width, screens->shell.height, screens->shell.width};
    painter_paint(painter, screens, model, picture->image);
}

void painter_free(Painter *painter) {
    draw_free(&painter->list);
    raster_free(&painter->raster);
    font_close(painter->font);
}
