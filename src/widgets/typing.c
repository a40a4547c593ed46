#include "widgets/typing.h"

#include "base/utf8.h"

#include <string.h>

/* ---- The text ---- */

static bool is_inside_character(const char *text, size_t at) {
    return (text[at] & 0xC0) == 0x80;
}

static size_t character_before(const char *text, size_t at) {
    return at > 0 ? utf8_whole_length(text, at - 1) : 0;
}

static size_t character_after(const char *text, size_t at) {
    const char *next = text + at;
    if (*next)
        utf8_next(&next);
    return (size_t)(next - text);
}

static size_t word_before(const char *text, size_t at) {
    while (at > 0 && text[at - 1] == ' ')
        at--;
    while (at > 0 && text[at - 1] != ' ')
        at--;
    return at;
}

static size_t word_after(const char *text, size_t at) {
    at += strspn(text + at, " ");
    return at + strcspn(text + at, " ");
}

static size_t selection_start(const Caret *caret) {
    return caret->at < caret->anchor ? caret->at : caret->anchor;
}

static size_t selection_end(const Caret *caret) {
    return caret->at < caret->anchor ? caret->anchor : caret->at;
}

static void move_caret(Caret *caret, size_t to, bool selects) {
    caret->at = to;
    caret->anchor = selects ? caret->anchor : to;
    caret->has_moved = true;
}

/* A line break of any kind, a tab or a control code is a space. */
static uint32_t next_in_paragraph(const char **text) {
    uint32_t character = utf8_next(text);
    *text += character == '\r' && **text == '\n';
    bool is_control = character < ' ' || (character >= 0x7F && character < 0xA0);
    return is_control || character == 0x2028 || character == 0x2029 ? ' ' : character;
}

/* Puts as many characters as there is room for in place of the selection. Returns whether that was all of them. */
static bool replace_selection(Ui *ui, const char *text, size_t length) {
    char tail[sizeof ui->typed];
    size_t at = selection_start(&ui->caret);
    size_t tail_size = strlen(text_format(tail, sizeof tail, "%s", ui->typed + selection_end(&ui->caret))) + 1;
    bool fits = true;
    for (const char *end = text + length; text < end && fits;) {
        char bytes[4];
        size_t count = utf8_put(bytes, next_in_paragraph(&text));
        fits = at + count + tail_size <= ui->typed_size;
        if (fits) {
            memcpy(ui->typed + at, bytes, count);
            at += count;
        }
    }
    memcpy(ui->typed + at, tail, tail_size);
    move_caret(&ui->caret, at, false);
    return fits;
}

static void insert(Ui *ui, const char *text, size_t length) {
    if (!replace_selection(ui, text, length))
        error_set(&ui->explanation, "There is no room for more text here");
    ui->is_edited = true;
}

/* A field of the system's own, laid over ours, gives all of its text at each change. Only the part that differs is
 * put in, so that too much in the middle does not push off the end. */
static void take_whole_text(Ui *ui, const char *text) {
    size_t start = 0, old_end = strlen(ui->typed), end = strlen(text);
    while (text[start] && text[start] == ui->typed[start])
        start++;
    while (start > 0 && is_inside_character(ui->typed, start))
        start--;
    while (end > start && old_end > start && text[end - 1] == ui->typed[old_end - 1])
        end--, old_end--;
    while (is_inside_character(ui->typed, old_end))
        end++, old_end++;
    ui->caret.anchor = start;
    ui->caret.at = old_end;
    insert(ui, text + start, end - start);
}

void typing_begin(Ui *ui, WidgetId id, const char *text, size_t size) {
    ui->typing = id;
    ui->typed[0] = '\0';
    ui->typed_size = size < sizeof ui->typed ? size : sizeof ui->typed;
    ui->is_edited = false;
    ui->caret = (Caret){0};
    replace_selection(ui, text, strlen(text));
    ui->caret = (Caret){.at = ui->caret.at};
}

void typing_go_to_end(Ui *ui) {
    move_caret(&ui->caret, strlen(ui->typed), false);
}

/* ---- Its lines ---- */

typedef struct {
    Rect room;
    int count, first_shown, end_shown;
    uint16_t starts[SETTING_TEXT_BYTES + 1]; /* and after the last, where that ends */
} Lines;

static int width_between(const Ui *ui, size_t start, size_t end) {
    return text_part_width(ui->pen, ui->typed + start, end - start);
}

static int line_of(const Lines *lines, size_t at) {
    int line = 0;
    while (line + 1 < lines->count && lines->starts[line + 1] <= at)
        line++;
    return line;
}

/* A box that is too low for all the lines shows those round the caret. */
static void wrap_lines(Ui *ui, Lines *lines) {
    const char *rest = ui->typed;
    do {
        char line[UI_LINE_BYTES];
        rest = text_wrap(ui->pen, rest, lines->room.width, line, sizeof line);
        lines->starts[++lines->count] = (uint16_t)(rest - ui->typed);
    } while (*rest);
    int rows = int_clamp(lines->room.height / pen_line(ui->pen), 1, lines->count), own = line_of(lines, ui->caret.at);
    lines->first_shown = int_clamp(int_clamp((int)ui->caret.first_shown, own - rows + 1, own), 0, lines->count - rows);
    lines->end_shown = lines->first_shown + rows;
    ui->caret.first_shown = (size_t)lines->first_shown;
}

/* A single line that is too long slides as little as keeps the caret in the box. */
static void slide_line(Ui *ui, Lines *lines) {
    const char *text = ui->typed;
    Rect *room = &lines->room;
    size_t at = ui->caret.at, start = ui->caret.first_shown < at ? ui->caret.first_shown : at, end = at;
    start = utf8_whole_length(text, start);
    while (start < at && width_between(ui, start, at) > room->width)
        start = character_after(text, start);
    while (text[end] && width_between(ui, start, character_after(text, end)) <= room->width)
        end = character_after(text, end);
    while (start > 0 && width_between(ui, character_before(text, start), end) <= room->width)
        start = character_before(text, start);
    ui->caret.first_shown = start;
    lines->starts[0] = (uint16_t)start;
    lines->starts[1] = (uint16_t)end;
    lines->count = lines->end_shown = 1;
    *room = rect_centred(rect_cut_right(room, width_between(ui, start, end)), width_between(ui, start, end),
                         pen_line(ui->pen));
}

static Lines lines_in(Ui *ui, TextBox box) {
    Lines lines = {.room = box.room};
    (box.wraps ? wrap_lines : slide_line)(ui, &lines);
    return lines;
}

/* The place after a line's last character is the start of the next, so the caret stops short of it. */
static size_t line_end(const Ui *ui, const Lines *lines, int line) {
    size_t end = lines->starts[line + 1];
    return line + 1 < lines->count ? character_before(ui->typed, end) : end;
}

/* Spaces at the end of a line may hang over the edge. */
static int x_of(const Ui *ui, const Lines *lines, int line, size_t at) {
    size_t start = lines->starts[line], within = (size_t)int_clamp((int)at, (int)start, lines->starts[line + 1]);
    return lines->room.left + int_clamp(width_between(ui, start, within), 0, int_greater(lines->room.width, 0));
}

static int top_of(const Ui *ui, const Lines *lines, int line) {
    return lines->room.top + (line - lines->first_shown) * pen_line(ui->pen);
}

/* Above the first line is the start of the text, and below the last is its end. */
static size_t place_in_line(const Ui *ui, const Lines *lines, int line, double x) {
    if (line < 0 || line >= lines->count)
        return line < 0 ? 0 : strlen(ui->typed);
    size_t at = lines->starts[line], end = line_end(ui, lines, line);
    while (at < end && x_of(ui, lines, line, at) + x_of(ui, lines, line, character_after(ui->typed, at)) < 2 * x)
        at = character_after(ui->typed, at);
    return at;
}

static size_t place_under(const Ui *ui, const Lines *lines, Vec2 point) {
    int line = lines->first_shown + (int)floor((point.y - lines->room.top) / pen_line(ui->pen));
    return place_in_line(ui, lines, int_clamp(line, 0, lines->count - 1), point.x);
}

/* ---- Events ---- */

/* A finger may mean to scroll, so it does nothing until it is lifted or has gone sideways. */
static void take_pointer(Ui *ui, TextBox box, Touch touch) {
    bool is_steady = ui->by_finger && ui->swipe != SWIPE_ACROSS;
    if (!touch.ended && (is_steady || !(touch.began || touch.moved)))
        return;
    Lines lines = lines_in(ui, box);
    if (!ui->has_dragged)
        move_caret(&ui->caret, place_under(ui, &lines, ui->pressed_at), ui->this_event->shift);
    if (touch.moved || (touch.ended && !ui->has_dragged && !is_steady))
        move_caret(&ui->caret, place_under(ui, &lines, ui->pointer), true);
    ui->has_dragged = true;
}

static size_t place_beside(const Ui *ui, bool is_before, bool by_words) {
    if (by_words)
        return (is_before ? word_before : word_after)(ui->typed, ui->caret.at);
    return (is_before ? character_before : character_after)(ui->typed, ui->caret.at);
}

static size_t place_for_key(Ui *ui, TextBox box, const InputEvent *event) {
    const Caret *caret = &ui->caret;
    uint32_t code = event->key.meanings[0];
    bool is_back = code == KEY_LEFT || code == KEY_UP || code == KEY_HOME;
    if (code == KEY_LEFT || code == KEY_RIGHT)
        return caret->at != caret->anchor && !event->shift ? (is_back ? selection_start : selection_end)(caret)
                                                           : place_beside(ui, is_back, event->control);
    if (!box.wraps || event->control)
        return is_back ? 0 : strlen(ui->typed);
    Lines lines = lines_in(ui, box);
    int line = line_of(&lines, caret->at);
    if (code == KEY_HOME || code == KEY_END)
        return is_back ? lines.starts[line] : line_end(ui, &lines, line);
    return place_in_line(ui, &lines, line + (is_back ? -1 : 1), x_of(ui, &lines, line, caret->at));
}

/* On a keyboard for another alphabet, a shortcut goes by its place. */
static bool is_shortcut(const InputEvent *event, uint32_t letter) {
    return event->control && (event->key.meanings[0] == letter || event->key.meanings[KEY_MEANINGS - 1] == letter);
}

static void take_key(Ui *ui, TextBox box, const InputEvent *event) {
    Caret *caret = &ui->caret;
    uint32_t code = event->key.meanings[0];
    size_t start = selection_start(caret), length = selection_end(caret) - start;
    if (code >= KEY_LEFT && code <= KEY_END) {
        move_caret(caret, place_for_key(ui, box, event), event->shift);
    } else if (code == '\b' || code == KEY_DELETE) {
        caret->at = length > 0 ? caret->at : place_beside(ui, code == '\b', event->control);
        insert(ui, "", 0);
    } else if (is_shortcut(event, 'a')) {
        caret->anchor = 0;
        caret->at = strlen(ui->typed);
    } else if (length > 0 && (is_shortcut(event, 'c') || is_shortcut(event, 'x'))) {
        text_format(ui->copied, sizeof ui->copied, "%.*s", (int)length, ui->typed + start);
        ui->has_copied = true;
        if (is_shortcut(event, 'x'))
            insert(ui, "", 0);
    }
}

static bool goes_elsewhere(const InputEvent *event, Touch touch) {
    return event_is_key(event, '\t') || (event->kind == EVENT_CONTROL && event->widget.id != touch.id) ||
           (event->kind == EVENT_POINTER_DOWN && !touch.began);
}

/* Returns whether the event was the editor's. No key reaches anything else meanwhile. */
static bool edit(Ui *ui, TextBox box, const InputEvent *event) {
    if (event->kind == EVENT_KEY_DOWN)
        take_key(ui, box, event);
    else if (event->kind == EVENT_TEXT || event->kind == EVENT_PASTE)
        insert(ui, event->text, strcspn(event->text, box.wraps ? "" : "\r\n\t"));
    else if (event_is_control(event, ui->typing, CONTROL_TYPE))
        take_whole_text(ui, event->widget.text);
    else
        return false;
    return true;
}

Typing typing_take(Ui *ui, TextBox box, Touch touch) {
    const InputEvent *event = ui->this_event;
    if (!event)
        return (Typing){0};
    if (goes_elsewhere(event, touch) || ui_take_key(ui, '\r') || ui_take_key(ui, KEY_ESCAPE)) {
        ui->typing = 0;
        if (event_is_key(event, '\t')) /* so that it goes on from here */
            ui->focused = ui->entered = touch.id;
        return (Typing){.ended = true, .is_dropped = event_is_key(event, KEY_ESCAPE)};
    }
    char before[sizeof ui->typed];
    memcpy(before, ui->typed, sizeof before);
    ui->caret.has_moved |= event->kind == EVENT_SIZE;
    take_pointer(ui, box, touch);
    if (edit(ui, box, event))
        ui->event = NULL;
    return (Typing){.changed = strcmp(before, ui->typed) != 0};
}

/* ---- The picture ---- */

static void draw_line_of(const Ui *ui, const Lines *lines, int line) {
    char text[sizeof ui->typed];
    int top = top_of(ui, lines, line), start = lines->starts[line];
    int left = x_of(ui, lines, line, selection_start(&ui->caret));
    int right = x_of(ui, lines, line, selection_end(&ui->caret));
    if (right > left)
        ui_box(ui, (Rect){left, top, right - left, pen_line(ui->pen)}, 0, colour_faded(ui->palette.cool, 0.4));
    text_format(text, sizeof text, "%.*s", lines->starts[line + 1] - start, ui->typed + start);
    text_draw(ui->pen, lines->room.left, top, ui->palette.text, text);
}

void typing_show(Ui *ui, TextBox box) {
    Lines lines = lines_in(ui, box);
    int own = line_of(&lines, ui->caret.at);
    Rect caret = {x_of(ui, &lines, own, ui->caret.at), top_of(ui, &lines, own), (ui_units(ui, 1) + 1) / 2,
                  pen_line(ui->pen)};
    if (ui->caret.has_moved)
        ui->moved_caret = caret;
    ui->caret.has_moved = false;
    for (int line = lines.first_shown; line < lines.end_shown && ui_draws(ui); line++)
        draw_line_of(ui, &lines, line);
    ui_box(ui, caret, 0, ui->palette.accent);
}
