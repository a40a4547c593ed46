#include "app/app.h"

#include <assert.h>
#include <string.h>

typedef struct {
    size_t settings[MAX_ACTIONS];
    int count;
} Rows;

/* The present mode's settings, then those that belong to no mode. Keys are left to the file. */
static Rows list_rows(const App *app) {
    Rows rows = {0};
    for (size_t i = 0; i < settings_count(); i++) {
        SettingSpec spec = settings_spec(i);
        bool wanted = spec.type != SETTING_KEYS;
        for (int mode = 0; mode < MODE_COUNT; mode++)
            wanted &= modes[mode] == app_mode(app) || !settings_in_section(&spec, modes[mode]->name);
        if (wanted && rows.count < (int)COUNT_OF(rows.settings))
            rows.settings[rows.count++] = i;
    }
    assert(rows.count > 0);
    return rows;
}

static size_t selected_setting(App *app) {
    Rows rows = list_rows(app);
    app->panel.selected = int_clamp(app->panel.selected, 0, rows.count - 1);
    return rows.settings[app->panel.selected];
}

static void draw_row(const App *app, const Ui *ui, size_t setting, int y, bool selected) {
    const Panel *panel = &app->panel;
    const Palette *palette = ui->palette;
    SettingSpec spec = settings_spec(setting);
    char value[SETTING_TEXT_BYTES + 1];
    int pad = ui_pad(ui), room = panel->more_at - panel->value_at;
    if (selected)
        draw_box(ui->pen.list, (Rect){panel->rows.left, y, panel->rows.width, panel->row_height},
                 colour_faded(palette->accent, 0.18));
    y += ui->pen.scale / 2;
    Colour name = settings_in_section(&spec, app_mode(app)->name) ? palette->good : palette->text;
    text_draw_within(ui->pen, panel->rows.left + pad, y, panel->less_at - panel->rows.left - pad, name, spec.name);
    if (spec.type != SETTING_TEXT) {
        text_draw(ui->pen, panel->less_at + pad, y, selected ? palette->accent : palette->dim, "<");
        text_draw(ui->pen, panel->more_at + pad, y, selected ? palette->accent : palette->dim, ">");
    }
    const char *shown = selected && panel->typing ? text_format(value, sizeof value, "%s_", panel->typed)
                                                  : settings_format(app_settings(app), setting, value);
    while (selected && panel->typing && *shown && (text_width(ui->pen, shown) > room || (*shown & 0xC0) == 0x80))
        shown++;
    int spare = (int)greater(room - text_width(ui->pen, shown), 0);
    text_draw_within(ui->pen, panel->value_at + spare / 2, y, room,
                     strcmp(shown, "off") == 0 ? palette->dim : palette->accent, shown);
}

void panel_draw(App *app, Ui *ui) {
    enum { WIDTH_UNITS = 215, VALUE_UNITS = 52, HELP_LINES = 2 };
    Panel *panel = &app->panel;
    Rows rows = list_rows(app);
    SettingSpec spec = settings_spec(selected_setting(app));
    int pad = ui_pad(ui), line = pen_line(ui->pen),
        width = (int)lesser(WIDTH_UNITS * ui->pen.scale, ui->free.width - 2 * pad);
    int around = (HELP_LINES + 2) * line + 5 * pad;
    panel->row_height = line + ui->pen.scale;
    int shown = int_clamp((ui->free.height - around) / panel->row_height, 1, rows.count);
    panel->first_shown =
        int_clamp(int_clamp(panel->first_shown, panel->selected - shown + 1, panel->selected), 0, rows.count - shown);
    Rect card = panel->card =
        (Rect){ui->free.width - width - pad, ui->free.top, width, shown * panel->row_height + around};
    panel->rows = (Rect){card.left + pad, card.top + line + 2 * pad, width - 3 * pad, shown * panel->row_height};
    panel->more_at = panel->rows.left + panel->rows.width - 3 * pad;
    panel->value_at = panel->more_at - VALUE_UNITS * ui->pen.scale;
    panel->less_at = panel->value_at - 3 * pad;

    ui_card(ui, card, ui->palette->border);
    ui_centred(ui, card.left + width / 2, card.top + pad, ui->palette->text, "SETTINGS");
    for (int i = 0; i < shown; i++)
        draw_row(app, ui, rows.settings[panel->first_shown + i], panel->rows.top + i * panel->row_height,
                 panel->first_shown + i == panel->selected);
    if (shown < rows.count)
        draw_box(ui->pen.list,
                 (Rect){card.left + width - 3 * pad / 2,
                        panel->rows.top + panel->rows.height * panel->first_shown / rows.count, pad / 2,
                        panel->rows.height * shown / rows.count},
                 ui->palette->dim);
    int y = panel->rows.top + panel->rows.height + pad;
    ui_paragraph(ui, card.left + 2 * pad, y, width - 4 * pad, ui->palette->text, spec.help);
    text_draw_within(ui->pen, card.left + 2 * pad, y + HELP_LINES * line + pad, width - 4 * pad, ui->palette->dim,
                     panel->typing ? "Enter sets it, Esc cancels" : "Arrows change, Enter types a value");
    ui->free.width -= width + pad;
}

static void step(App *app, int direction) {
    char value[SETTING_TEXT_BYTES];
    size_t setting = selected_setting(app);
    if (settings_step(app_settings(app), setting, direction, value))
        app_set(app, setting, value);
}

/* Switches and choices go on to their next value, and the others can be typed. */
static void activate(App *app) {
    SettingType type = settings_spec(selected_setting(app)).type;
    app->panel.typing = type != SETTING_SWITCH && type != SETTING_CHOICE;
    app->panel.typed[0] = '\0';
    if (!app->panel.typing)
        step(app, 1);
}

static void type_key(App *app, uint32_t code) {
    Panel *panel = &app->panel;
    size_t setting = selected_setting(app), length = strlen(panel->typed);
    if (code == '\r' && (length > 0 || settings_spec(setting).type == SETTING_TEXT))
        app_set(app, setting, text_trim(panel->typed));
    while (code == '\b' && length > 0 && (panel->typed[--length] & 0xC0) == 0x80)
        continue;
    panel->typed[length] = '\0';
    panel->typing = code != '\r' && code != KEY_ESCAPE;
}

bool panel_key(App *app, Key key) {
    Panel *panel = &app->panel;
    int count = list_rows(app).count;
    if (panel->typing)
        type_key(app, key.code);
    else if (key.code == KEY_UP || key.code == KEY_DOWN)
        panel->selected = (panel->selected + (key.code == KEY_DOWN ? 1 : count - 1)) % count;
    else if (key.code == KEY_LEFT || key.code == KEY_RIGHT)
        step(app, key.code == KEY_RIGHT ? 1 : -1);
    else if (key.code == '\r')
        activate(app);
    else
        return false;
    return true;
}

bool panel_click(App *app, Vec2 pixel) {
    Panel *panel = &app->panel;
    panel->typing = false;
    if (rect_holds(panel->rows, pixel)) {
        panel->selected = panel->first_shown + ((int)pixel.y - panel->rows.top) / panel->row_height;
        if (pixel.x >= panel->value_at && pixel.x < panel->more_at)
            activate(app);
        else if (pixel.x >= panel->less_at)
            step(app, pixel.x < panel->value_at ? -1 : 1);
    }
    return rect_holds(panel->card, pixel);
}

bool panel_wheel(App *app, Vec2 pixel, int notches) {
    Panel *panel = &app->panel;
    if (!rect_holds(panel->card, pixel))
        return false;
    panel->typing = false;
    panel->first_shown -= 2 * notches;
    panel->selected = int_clamp(panel->selected - 2 * notches, 0, list_rows(app).count - 1);
    return true;
}

void panel_type(Panel *panel, const char *text) {
    if (panel->typing)
        text_append(panel->typed, sizeof panel->typed, "%s", text);
}
