#include "app/ui.h"

#include "app/app.h"

#include <assert.h>
#include <string.h>

void ui_card(const Ui *ui, Rect rect, Colour edge) {
    draw_box(ui->pen.list, rect, colour_faded(ui->palette->panel, 0.95));
    draw_frame(ui->pen.list, rect, (ui->pen.scale + 1) / 2, edge);
}

int ui_paragraph(const Ui *ui, int x, int y, int width, Colour colour, const char *text) {
    int height = 0;
    for (; *text; height += pen_line(ui->pen)) {
        char line[512];
        text = text_wrap(ui->pen, text, width, line, sizeof line);
        text_draw(ui->pen, x, y + height, colour, line);
    }
    return height;
}

void ui_centred(const Ui *ui, int middle, int y, Colour colour, const char *text) {
    text_draw(ui->pen, middle - text_width(ui->pen, text) / 2, y, colour, text);
}

size_t ui_action(const char *name) {
    size_t index = 0;
    while (index < action_count && strcmp(actions[index].name, name) != 0)
        index++;
    assert(index < action_count);
    return index;
}

size_t ui_run_end(size_t action) {
    size_t end = action + 1;
    while (end < action_count && strcmp(actions[end].help, actions[action].help) == 0)
        end++;
    return end;
}

char *ui_keys(const App *app, size_t first, size_t end, char *text) {
    const Binding *bindings = app_settings(app)->keys;
    Key lead = bindings[first].keys[0];
    bool are_arrows = end - first == 4;
    *text = '\0';
    for (size_t i = first; i < end; i++) {
        char name[KEY_TEXT_BYTES];
        Key key = bindings[i].keys[0];
        are_arrows &= key_equal(key, (Key){KEY_LEFT + (uint32_t)(i - first), lead.shift, lead.control});
        text_append(text, KEY_TEXT_BYTES, "%s%s", i > first ? " " : "",
                    key.code ? key_format(name, app->key_legend ? app->key_legend(key) : key) : "(none)");
    }
    return are_arrows ? text_format(text, KEY_TEXT_BYTES, "%s%sArrows", lead.control ? "Ctrl+" : "",
                                    lead.shift ? "Shift+" : "")
                      : text;
}

char *ui_key(const App *app, const char *action, char *text) {
    return ui_keys(app, ui_action(action), ui_action(action) + 1, text);
}

int ui_setting_of(const App *app, const Action *action) {
    char name[SETTING_NAME_BYTES];
    Error unused;
    if (action->deed != DEED_TOGGLE && action->deed != DEED_SCALE)
        return -1;
    return settings_find(
        text_format(name, sizeof name, "%s%s", *action->subject == '.' ? app_mode(app)->name : "", action->subject),
        &unused);
}
