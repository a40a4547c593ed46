#include "app/hud.h"

#include "app/app.h"
#include "modes/boids_picture.h"
#include "modes/view_mode.h"

#include <string.h>

#define STRIP_OPACITY 0.8
enum { CROWD = 150 };

/* Writing that lies over a crowd needs a quieter ground. Over a few bodies that would only hide them, and it is
 * enough to break the arena's border where the writing crosses it. */
static void draw_strip(const App *app, const Ui *ui, int top, int height) {
    const DrawList *list = ui->pen.list;
    int inset = 2 * ui->pen.scale, margin = (list->width - list->height) / 2;
    Colour ground = ui->palette->background;
    bool close_up = app->viewpoints[app->timeline.current].view.zoom > 0 ||
                    (app_mode(app) == &boids_mode && app_settings(app)->boids.follow);
    if (timeline_count(&app->timeline) > CROWD || close_up) {
        draw_box(ui->pen.list, (Rect){inset, top, list->width - 2 * inset, height},
                 colour_faded(ground, STRIP_OPACITY));
    } else if (app_mode(app) == &faces_mode && margin > 0) {
        draw_box(ui->pen.list, (Rect){margin, top, 2 * inset, height}, ground);
        draw_box(ui->pen.list, (Rect){list->width - margin - 2 * inset, top, 2 * inset, height}, ground);
    }
}

static void take_from_top(Ui *ui, int height) {
    ui->free.top += height;
    ui->free.height -= height;
}

static void describe_pace(const App *app, char *text, size_t size) {
    int doublings = app->pacer.doublings;
    *text = '\0';
    if (video_is_on(&app->outputs.video) && !app->options->video)
        text_append(text, size, "REC  ");
    if (app->rewinding)
        text_append(text, size, "REWIND  ");
    else if (app->pacer.paused)
        text_append(text, size, "PAUSED  ");
    else if (timeline_core(&app->timeline)->slowed)
        text_append(text, size, "JAMMED: SLOWED  ");
    if (doublings != 0)
        text_append(text, size, "%s%d  ", doublings > 0 ? "\u00D7" : "\u00D71/", 1 << abs(doublings));
}

/* Draws text that ends at `right`, and returns where it begins. */
static int draw_before(const Ui *ui, int right, int y, Colour colour, const char *text) {
    int left = right - text_width(ui->pen, text);
    text_draw(ui->pen, left, y, colour, text);
    return left;
}

static void draw_second_line(const App *app, const Ui *ui, int y) {
    char text[256];
    int x = 2 * ui_pad(ui), right = ui->free.width - x;
    if (app_mode(app) != &view_mode && ui->free.width >= 380 * ui->pen.scale)
        right = draw_before(ui, right, y, ui->palette->dim,
                            text_format(text, sizeof text, "  seed %llu", (unsigned long long)app->timeline.seed));
    if (app_mode(app) == &faces_mode) {
        FaceRecipe next = hand_recipe(app);
        text_format(text, sizeof text, "next: density %.3g  radius %.3g  velocity %.3g, %.3g", next.density,
                    next.radius, next.velocity.x, next.velocity.y);
        text_draw_within(ui->pen, x, y, right - x, ui->palette->dim, text);
    } else if (app_mode(app) == &boids_mode && app_settings(app)->boids.follow) {
        for (int i = 0; i < FORCE_KINDS; i++)
            x = text_draw(ui->pen, x, y, colour_hex(force_legend[i].colour), force_legend[i].name) + 2 * ui_pad(ui);
    } else {
        text_draw_within(ui->pen, x, y, right - x, ui->palette->dim,
                         app->screen.behind ? "reading the file..." : "drag to orbit, wheel to zoom");
    }
}

static void draw_top(const App *app, Ui *ui) {
    const Mode *mode = app_mode(app);
    const char *caption = app->timeline.slots[app->timeline.current].caption;
    int pad = ui_pad(ui), line = pen_line(ui->pen), x = 2 * pad, y = pad + ui->pen.scale, right = ui->free.width - x;
    int height = 2 * line + ui_paragraph(ui, x, y, right - x, (Colour){0}, caption);
    draw_strip(app, ui, y - pad / 2 - ui->pen.scale, height + pad + ui->pen.scale);
    ui_paragraph(ui, x, y + 2 * line, right - x, ui->palette->good, caption);
    draw_second_line(app, ui, y + line);

    char text[256];
    if (!app->options->headless && !app->pacer.paused)
        right = draw_before(ui, right, y, ui->palette->dim,
                            text_format(text, sizeof text, "%.0f fps", app->frames_per_second));
    describe_pace(app, text, sizeof text);
    right = draw_before(ui, right + (app->pacer.paused ? text_width(ui->pen, "  ") : 0), y, ui->palette->accent, text);
    size_t count = timeline_count(&app->timeline);
    x = text_draw(ui->pen, x, y, ui->palette->accent,
                  text_format(text, sizeof text, "%zu %s   ", count, count == 1 ? mode->noun : mode->nouns));
    mode->status(timeline_world(&app->timeline), app_settings(app), text, sizeof text);
    text_draw_within(ui->pen, x, y, right - x - pad, ui->palette->text, text);
    take_from_top(ui, y + height + pad);
}

/* A key in a box, and what it does. The box is filled while its extra is on. Returns the width.
 */
static int draw_chip(const App *app, const Ui *ui, size_t action, int x, int y, bool draws) {
    const Palette *palette = ui->palette;
    char keys[KEY_TEXT_BYTES];
    int scale = ui->pen.scale, setting = ui_setting_of(app, &actions[action]);
    const char *label = actions[action].deed == DEED_MODE ? "modes" : actions[action].help;
    if (actions[action].deed == DEED_CLEAR)
        label = "restart";
    Rect box = {x, y, text_width(ui->pen, ui_keys(app, action, ui_run_end(action), keys)) + 3 * scale,
                pen_line(ui->pen)};
    bool toggles = actions[action].deed == DEED_TOGGLE,
         on = toggles && settings_number(app_settings(app), (size_t)setting) != 0;
    if (draws) {
        draw_box(ui->pen.list, box, on ? palette->accent : colour_mix(palette->background, palette->dim, 0.3));
        text_draw((Pen){ui->pen.list, ui->pen.font, scale, {0}}, x + 2 * scale, y,
                  on ? palette->background : palette->text, keys);
        text_draw(ui->pen, x + box.width + 3 * scale, y, on || !toggles ? palette->text : palette->dim, label);
    }
    return box.width + text_width(ui->pen, label) + 9 * scale;
}

/* Lays the chips out in rows from `top`, the mode's own first, and returns the height. */
static int flow_chips(const App *app, const Ui *ui, int top, bool draws) {
    const char *groups[] = {app_mode(app)->hud_actions, "next_mode gallery help"};
    int left = 2 * ui_pad(ui), right = ui->free.width - ui_pad(ui) / 2, row = pen_line(ui->pen) + 2 * ui->pen.scale,
        x = left, y = top;
    for (size_t group = 0; group < COUNT_OF(groups); group++) {
        char names[128];
        size_t chips[16], count = 0;
        int total = 0;
        for (char *rest = text_format(names, sizeof names, "%s", groups[group]); *rest; count++) {
            chips[count] = ui_action(text_take_word(&rest));
            total += draw_chip(app, ui, chips[count], 0, 0, false);
        }
        if (group > 0) /* the common keys go to the right, or onto a row of their own */
            x = x + total <= right ? right - total : right;
        for (size_t i = 0; i < count; i++) {
            if (x > left && x + draw_chip(app, ui, chips[i], 0, 0, false) > right) {
                x = left;
                y += row;
            }
            x += draw_chip(app, ui, chips[i], x, y, draws);
        }
    }
    return y + row - top;
}

Rect hud_scrub_bar(int width, int height) {
    int thickness = height / 25 > 12 ? height / 25 : 12;
    return (Rect){thickness / 2, height - thickness, width - thickness, thickness};
}

static void draw_scrub_bar(const App *app, Ui *ui) {
    const Viewer *viewer = timeline_world(&app->timeline);
    Rect bar = hud_scrub_bar(ui->pen.list->width, ui->pen.list->height);
    double last = greater((double)viewer->player.frames - 1, 1), y = bar.top + bar.height / 2.0;
    Vec2 start = {bar.left, y}, shown = {bar.left + bar.width * (double)viewer->player.shown_index / last, y};
    draw_line(ui->pen.list, start, (Vec2){bar.left + bar.width, y}, bar.height / 6.0,
              colour_faded(ui->palette->dim, 0.5));
    draw_line(ui->pen.list, start, shown, bar.height / 6.0, ui->palette->accent);
    draw_disc(ui->pen.list, (Vec2){bar.left + bar.width * (double)viewer_wanted_frame(viewer) / last, y},
              bar.height / 4.0, ui->palette->accent);
    ui->free.height -= bar.height - ui_pad(ui);
}

static void draw_bottom(const App *app, Ui *ui) {
    if (app_mode(app) == &view_mode)
        draw_scrub_bar(app, ui);
    int height = flow_chips(app, ui, 0, false), pad = ui_pad(ui), top = ui->free.top + ui->free.height - pad - height;
    draw_strip(app, ui, top - pad / 2, height + pad);
    flow_chips(app, ui, top, true);
    ui->free.height -= height + 2 * pad;
}

static void draw_invitation(const App *app, const Ui *ui) {
    char text[MAX_PATH_BYTES + 64], path[MAX_PATH_BYTES], key[KEY_TEXT_BYTES];
    const char *title = app_mode(app)->when_empty;
    Ui large = *ui;
    int middle = ui->free.width / 2, y = ui->pen.list->height * 2 / 5, width = ui->free.width - 8 * ui_pad(ui);
    for (large.pen.scale = 2 * ui->pen.scale > TEXT_MAX_SCALE ? TEXT_MAX_SCALE : 2 * ui->pen.scale;
         large.pen.scale > 1 && text_width(large.pen, title) > width;)
        large.pen.scale--;
    ui_centred(&large, middle, y, ui->palette->text, title);
    y += pen_line(large.pen) + 2 * ui_pad(ui);
    if (app_mode(app) == &faces_mode)
        text_format(text, sizeof text, "Shift-drag flings one. %s fills the arena.\nEdit %s to change the next.",
                    ui_key(app, "fill", key), places_shorten(app->sources.parameters.path, path));
    else
        text_format(text, sizeof text, "Press %s to start again.", ui_key(app, "clear", key));
    for (char *next, *sentence = text; sentence; sentence = next) {
        if ((next = strchr(sentence, '\n')))
            *next++ = '\0';
        for (const char *rest = sentence; *rest; y += pen_line(ui->pen)) {
            char line[256];
            rest = text_wrap(ui->pen, rest, width, line, sizeof line);
            ui_centred(ui, middle, y, ui->palette->dim, line);
        }
    }
}

void hud_draw(const App *app, Ui *ui) {
    ui->pen.halo = ui->palette->background;
    draw_top(app, ui);
    draw_bottom(app, ui);
    ui->pen.halo.alpha = 0;
    if (timeline_count(&app->timeline) == 0 && app->sheet == SHEET_NONE)
        draw_invitation(app, ui);
}

static void draw_notice(Ui *ui, const char *text, Colour edge) {
    int pad = ui_pad(ui), width = (int)lesser(text_width(ui->pen, text) + 4 * pad, ui->free.width - 4 * pad);
    Rect card = {ui->free.left + (ui->free.width - width) / 2, ui->free.top + pad, width, 0};
    card.height = ui_paragraph(ui, 0, 0, width - 4 * pad, (Colour){0}, text) + 2 * pad;
    ui_card(ui, card, edge);
    ui_paragraph(ui, card.left + 2 * pad, card.top + pad, width - 4 * pad, ui->palette->text, text);
    take_from_top(ui, card.height + pad);
}

void hud_draw_notices(const App *app, Ui *ui) {
    const Notices *notices = &app->notices;
    Colour alarm = colour_mix(ui->palette->anger, ui->palette->accent, 0.3);
    for (int i = 0; i < PROBLEM_KINDS; i++)
        if (notices->problems[i].text[0])
            draw_notice(ui, notices->problems[i].text, alarm);
    if (notices->remark_seconds > 0 && !app->options->headless)
        draw_notice(ui, notices->remark.text, notices->remark_is_bad ? alarm : ui->palette->border);
}
