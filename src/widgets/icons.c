/* The little pictures on buttons, drawn in units from the middle of one. */
#include "widgets/ui.h"

typedef struct {
    DrawList *list;
    Vec2 middle, unit; /* a negative `unit.x` mirrors it */
    Colour colour;
} IconPen;

static Vec2 at(const IconPen *pen, double x, double y) {
    return (Vec2){pen->middle.x + x * pen->unit.x, pen->middle.y + y * pen->unit.y};
}

static void stroke(const IconPen *pen, double x1, double y1, double x2, double y2) {
    draw_line(pen->list, at(pen, x1, y1), at(pen, x2, y2), 1.4 * pen->unit.y, pen->colour);
}

static void bar(const IconPen *pen, double left, double right) {
    Vec2 corners[] = {at(pen, left, -4), at(pen, right, -4), at(pen, right, 4), at(pen, left, 4)};
    draw_polygon(pen->list, corners, 4, pen->colour);
}

/* An arc that runs anticlockwise on the screen, in turns from the right, to an arrowhead. */
static void curved_arrow(const IconPen *pen, Vec2 centre, double radius, double from, double to) {
    enum { CHORDS = 12 };
    Vec2 last = {0, 0}, point = last;
    for (int i = 0; i <= CHORDS; i++, last = point) {
        point = vec2_add_scaled(centre, vec2_from_angle(-2 * PI * (from + (to - from) * i / CHORDS)), radius);
        if (i > 0)
            stroke(pen, last.x, last.y, point.x, point.y);
    }
    Vec2 outward = vec2_from_angle(-2 * PI * to), tip = vec2_add_scaled(point, vec2_perpendicular(outward), -3.4);
    Vec2 outer = vec2_add_scaled(point, outward, 2.5), inner = vec2_add_scaled(point, outward, -2.5);
    draw_triangle(pen->list, at(pen, tip.x, tip.y), at(pen, outer.x, outer.y), at(pen, inner.x, inner.y), pen->colour);
}

void ui_icon(const Ui *ui, Rect rect, Icon icon, Colour colour) {
    if (!ui_draws(ui))
        return;
    bool mirrored = icon == ICON_STEP_BACK || icon == ICON_REDO || icon == ICON_PREVIOUS;
    const IconPen pen = {
        ui->pen.list, rect_middle(rect), {mirrored ? -ui->pen.scale : ui->pen.scale, ui->pen.scale}, colour};
    switch (icon) {
    case ICON_PLAY:
        draw_triangle(pen.list, at(&pen, -3, -4.5), at(&pen, 4.5, 0), at(&pen, -3, 4.5), colour);
        break;
    case ICON_PAUSE:
        bar(&pen, -3.5, -1);
        bar(&pen, 1, 3.5);
        break;
    case ICON_STEP_BACK:
    case ICON_STEP_ON:
        draw_triangle(pen.list, at(&pen, -3.5, -4), at(&pen, 2, 0), at(&pen, -3.5, 4), colour);
        bar(&pen, 2, 3.5);
        break;
    case ICON_RESTART:
        curved_arrow(&pen, (Vec2){0, 0.3}, 3.8, -0.42, 0.3);
        break;
    case ICON_UNDO:
    case ICON_REDO:
        curved_arrow(&pen, (Vec2){1, 1}, 3, -0.25, 0.25);
        stroke(&pen, 1, 4, -2, 4);
        break;
    case ICON_PREVIOUS:
    case ICON_NEXT:
        stroke(&pen, -1.5, -3, 1.5, 0);
        stroke(&pen, -1.5, 3, 1.5, 0);
        break;
    case ICON_PLUS:
    case ICON_MINUS:
        stroke(&pen, -3, 0, 3, 0);
        stroke(&pen, 0, icon == ICON_PLUS ? -3 : 0, 0, icon == ICON_PLUS ? 3 : 0);
        break;
    case ICON_CLOSE:
        stroke(&pen, -3, -3, 3, 3);
        stroke(&pen, -3, 3, 3, -3);
        break;
    case ICON_PANELS:
        draw_frame(pen.list, rect_centred(rect, ui_units(ui, 12), ui_units(ui, 10)), ui->pen.scale, colour);
        bar(&pen, -5, -2.5);
        bar(&pen, 2.5, 5);
        break;
    case ICON_NONE:
        break;
    }
}
