#include "screens/outline.h"

#include <string.h>

static void add(Bytes *json, const char *text) {
    bytes_append(json, text, strlen(text));
}

static void add_quoted(Bytes *json, const char *before, const char *text) {
    add(json, before);
    array_push(json, '"');
    for (char escape[8]; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
            add(json, text_format(escape, sizeof escape, "\\u%04x", (unsigned)*text));
        else
            array_push(json, *text);
    }
    array_push(json, '"');
}

/* An area may be taller than the column that it scrolls in. */
static Rect rows_in_view(const Place *place) {
    int top = int_greater(place->rect.top, place->clip.top);
    int bottom = (int)lesser(rect_bottom(place->rect), rect_bottom(place->clip));
    return (Rect){place->rect.left, top, place->rect.width, bottom - top};
}

static void add_control(Bytes *json, const Ui *ui, const Place *place) {
    static const char *const roles[] = {
        [ROLE_BUTTON] = "button", [ROLE_SWITCH] = "switch", [ROLE_SLIDER] = "slider", [ROLE_NUMBER] = "number",
        [ROLE_SIGNED] = "signed", [ROLE_TEXT] = "text",     [ROLE_AREA] = "area"};
    char text[256];
    Rect rect = place->role == ROLE_AREA ? rows_in_view(place) : place->rect;
    bool is_in_view = place->role == ROLE_AREA ? !rect_is_empty(rect) : place->is_in_view;
    add(json, text_format(text, sizeof text, "{\"id\":%u,\"box\":[%d,%d,%d,%d],\"inView\":%d,\"on\":%d,\"disabled\":%d",
                          place->id, rect.left, rect.top, rect.width, rect.height, is_in_view, place->is_chosen,
                          place->is_disabled));
    bytes_format(json, ",\"copies\":%d,\"percent\":%.0f", place->copies, 100 * place->part);
    add_quoted(json, ",\"role\":", roles[place->role]);
    add_quoted(json, ",\"name\":", place->name);
    add_quoted(json, ",\"group\":", place->group);
    add_quoted(json, ",\"tip\":", place->tip);
    add_quoted(json, ",\"value\":", ui->typing == place->id ? ui->typed : place->value);
    if (ui->typing == place->id)
        bytes_format(json, ",\"editor\":{\"selection\":[%zu,%zu],\"mostBytes\":%zu,\"unit\":%g,\"above\":%d}",
                     ui->caret.anchor, ui->caret.at, ui->typed_size - 1, ui->pen.scale, rect.top - place->rect.top);
    add(json, "}");
}

void outline_write(Bytes *json, const Shell *shell) {
    const Ui *ui = &shell->ui;
    const Notices *notices = &shell->notices;
    char text[sizeof shell->description.caption + 4 * sizeof(Error)];
    add_quoted(json, "{\"state\":", shell->description.state);
    text_format(text, sizeof text, "%s", shell->description.caption);
    for (int i = 0; i < PROBLEM_KINDS; i++)
        if (notices->problems[i].text[0])
            text_append(text, sizeof text, "\n%s", notices->problems[i].text);
    add_quoted(json, ",\"caption\":", text);
    add_quoted(json, ",\"remark\":", notices->remark_seconds > 0 ? notices->remark.text : "");
    add_quoted(json, ",\"words\":", ui->words && ui->words->text.count > 0 ? ui->words->text.items : "");
    Rect area = shell->description.arena;
    add(json, text_format(text, sizeof text, ",\"arena\":[%d,%d,%d,%d]", area.left, area.top, area.width, area.height));
    add(json, text_format(text, sizeof text, ",\"focused\":%u,\"typing\":%u,\"controls\":[", ui->focused, ui->typing));
    for (size_t i = 0; i < ui->places.count; i++) {
        add(json, i > 0 ? "," : "");
        add_control(json, ui, &ui->places.items[(shell->description.first_control + i) % ui->places.count]);
    }
    add(json, "]}");
}
