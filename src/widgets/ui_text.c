/* Boxes and writing. */
#include "widgets/ui.h"

#include <string.h>

void ui_box(const Ui *ui, Rect rect, int corner_units, Colour colour) {
    if (ui_draws(ui))
        draw_round_box(ui->pen.list, rect, ui_units(ui, corner_units), colour);
}

/* What is written on a control is its name already. Texts that stand side by side are one line. */
static void note_words(const Ui *ui, Rect rect, const char *text) {
    Words *words = ui->words;
    if (!words || !ui->is_enabled || !*text ||
        (ui->places.count > 0 && rect_holds(ui->places.items[ui->places.count - 1].rect, rect_middle(rect))))
        return;
    if (words->text.count > 0)
        words->text.items[words->text.count - 1] = rect.top == words->last_top ? ' ' : '\n';
    bytes_append(&words->text, text, strlen(text) + 1);
    words->last_top = rect.top;
}

static void draw_line_of_text(const Ui *ui, Rect rect, Align align, Colour colour, const char *text) {
    int spare = (int)greater(rect.width - text_width(ui->pen, text) + ui->pen.scale, 0); /* a letter ends in a gap */
    text_draw_within(ui->pen, rect.left + spare * (int)align / 2, rect.top + (rect.height - pen_line(ui->pen)) / 2,
                     rect.width + ui->pen.scale, colour, text);
}

void ui_text(const Ui *ui, Rect rect, Align align, Colour colour, const char *text) {
    if (!ui_draws(ui) || colour.alpha == 0)
        return;
    note_words(ui, rect, text);
    draw_line_of_text(ui, rect, align, colour, text);
}

void ui_paragraph(const Ui *ui, Rect *room, Align align, Colour colour, const char *text) {
    bool shows = ui_draws(ui) && colour.alpha != 0;
    if (shows)
        note_words(ui, (Rect){room->left, room->top, room->width, 0}, text);
    while (*text) {
        char line[512];
        text = text_wrap(ui->pen, text, room->width, line, sizeof line);
        Rect row = rect_cut_top(room, pen_line(ui->pen));
        if (shows)
            draw_line_of_text(ui, row, align, colour, line);
    }
}
