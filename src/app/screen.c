#include "app/app.h"
#include "app/help.h"
#include "app/hud.h"
#include "app/preview.h"

#include <string.h>

Palette screen_palette(const Settings *settings) {
    Palette palette = palette_of_theme(settings->look.theme);
    const int chosen[] = {settings->colours.background, settings->colours.face, settings->colours.anger,
                          settings->colours.border, settings->colours.text};
    Colour *colours[] = {&palette.background, &palette.face, &palette.anger, &palette.border, &palette.text};
    for (size_t i = 0; i < COUNT_OF(chosen); i++)
        if (chosen[i] != COLOUR_OF_THEME)
            *colours[i] = colour_hex((uint32_t)chosen[i]);
    if (settings->colours.background != COLOUR_OF_THEME)
        palette.margin = colour_mix(palette.background, colour_hex(0), 0.45);
    return palette;
}

double screen_fraction(const App *app) {
    return app->options->headless || app->rewinding ? 1 : pacer_fraction(&app->pacer);
}

Camera screen_camera(const App *app) {
    return viewpoint_camera(app, app->screen.width, app->screen.height);
}

/* Follows the font setting. A font that cannot be used leaves a problem on show, and ours in its place. */
static void open_font(App *app) {
    Screen *screen = &app->screen;
    const char *wanted = app_settings(app)->hud.font;
    if (screen->font && strcmp(screen->font_path, wanted) == 0)
        return;
    font_close(screen->font);
    text_format(screen->font_path, sizeof screen->font_path, "%s", wanted);
    Error error = {{0}}, unused;
    screen->font = font_open(wanted, &error);
    if (!screen->font) {
        text_append(error.text, sizeof error.text, "; using our own font");
        screen->font = font_open("", &unused);
    }
    notices_problem(&app->notices, PROBLEM_FONT, error.text);
}

static int text_scale(const Settings *settings, int width, int height) {
    int roomy = (int)lesser(width / 400.0, height / 350.0), least = width >= 640 && height >= 480 ? 2 : 1;
    return settings->hud.scale > 0 ? settings->hud.scale : (int)clamp(roomy, least, 8);
}

static void draw_writing(App *app, const Stage *stage) {
    const Settings *settings = stage->settings;
    Ui ui = {{stage->list, app->screen.font, text_scale(settings, stage->list->width, stage->list->height), {0}},
             stage->palette,
             {0, 0, stage->list->width, stage->list->height}};
    bool covered = app->sheet == SHEET_HELP || app->sheet == SHEET_GALLERY;
    if (settings->hud.visible && !covered)
        hud_draw(app, &ui);
    if (!covered)
        lab_draw_charts(app, &ui);
    if (settings->hud.visible && app->sheet == SHEET_NONE)
        lab_draw_numbers(app, stage, &ui);
    if (app->sheet == SHEET_HELP)
        help_draw(app, &ui);
    else if (app->sheet == SHEET_SETTINGS)
        panel_draw(app, &ui);
    else if (app->sheet == SHEET_GALLERY)
        gallery_draw(app, stage, &ui);
    if (settings->hud.visible || !app->options->headless)
        hud_draw_notices(app, &ui);
}

void screen_paint(App *app, Image image) {
    Screen *screen = &app->screen;
    const Settings *settings = app_settings(app);
    Palette palette = screen_palette(settings);
    Camera camera = viewpoint_camera(app, image.width, image.height);
    Random looks = random_stream(app->timeline.seed, STREAM_LOOKS);
    double line = palette.line * greater(lesser(image.width, image.height) / 500.0, 1.2);
    Stage stage = {&screen->list, &camera, settings, &palette, screen_fraction(app), line, random_bits(&looks), false};

    draw_begin(&screen->list, image.width, image.height, palette.background);
    app_mode(app)->draw(timeline_world(&app->timeline), &stage);
    trails_draw(app, &stage);
    lab_draw_marks(app, &stage);
    if (settings->hud.visible) {
        effects_draw(app, &stage);
        preview_draw(app, &stage);
    }
    open_font(app);
    if (screen->font)
        draw_writing(app, &stage);
    raster_paint(&screen->raster, &screen->list, image);
}

Image screen_capture(App *app, int width, int height) {
    array_resize(&app->screen.capture, (size_t)width * (size_t)height);
    Image image = {app->screen.capture.items, width, height, width};
    screen_paint(app, image);
    return image;
}

void screen_free(Screen *screen) {
    draw_free(&screen->list);
    raster_free(&screen->raster);
    font_close(screen->font);
    array_free(&screen->capture);
}
