#include "screens/panels/inspector.h"

#include <ctype.h>
#include <string.h>

enum { WIDTH = 140, LEAST_WIDTH = 120 }; /* units */

/* The body with the next id up (1) or down (-1) from this one, going round. */
static uint32_t neighbour_by_id(const Frame *frame, uint32_t id, int direction) {
    uint32_t nearest = id, least = UINT32_MAX;
    for (size_t i = 0, count = frame_count(frame); i < count; i++) {
        uint32_t other = frame_body(frame, i, 1).id, gap = (direction > 0 ? other - id : id - other) - 1;
        nearest = gap < least ? other : nearest;
        least = gap < least ? gap : least;
    }
    return nearest;
}

static void body_field_control(const Builder *builder, Rect cell, const Body *body, EditField field) {
    static const char *const units[EDIT_FIELDS] = {"m", "m",          "m",  "m/s", "m/s", "m/s",
                                                   "m", "kg/m\u00B2", "kg", NULL,  "m/s", "\u00B0"};
    Ui *ui = builder->ui;
    const Mode *mode = builder->model->frame->mode;
    const NumberRange *range = &edit_ranges[field];
    const char *name = field == EDIT_ANGLE ? "direction" : range->name;
    double value = body_field(body, field), held = ui->pressed ? ui->pressed_value : value;
    double step = field <= EDIT_Z                           ? frame_yardstick(builder->model->frame) / 200
                  : field <= EDIT_VZ || field == EDIT_SPEED ? 0.01
                  : field == EDIT_ANGLE                     ? 0.5
                                                            : greater(fabs(held) / 100, range->whole ? 0.1 : 1e-12);
    const char *unit = mode->instruments->pace && field >= EDIT_VX && field <= EDIT_VZ ? NULL : units[field];
    ui_text(ui, rect_cut_left(&cell, field > EDIT_VZ ? cell.width / 2 : ui_units(ui, 11)), ALIGN_LEFT, ui->palette.dim,
            name);
    Control control = {.label = name,
                       .tip = "drag it, or click and type",
                       .refusal = mode->tools->editable & EDIT_BIT(field) ? NULL : "This can only be read"};
    if (field == EDIT_ANGLE && body_field(body, EDIT_SPEED) == 0)
        control.refusal = "Give it a speed first";
    Adjustment adjustment = ui_number(ui, cell, control, &(NumberField){*range, step, .unit = unit}, &value);
    Command command = {COMMAND_EDIT, .edit = {.id = body->id}};
    edit_set(&command.edit, field, value);
    if (field == EDIT_RADIUS && body->has_own_mass)
        edit_set(&command.edit, EDIT_MASS, body->mass);
    if (adjustment.began)
        request_mark(builder->requests, builder->model);
    if (adjustment.changed)
        request_command(builder->requests, builder->model, command);
}

/* The title, and so many buttons' room at its right, which it returns. */
static Rect heading(const Builder *builder, Rect *room, const char *title, int buttons, Choice *choice) {
    Ui *ui = builder->ui;
    Rect row = ui_row(ui, room, UI_ROW - 1), close = rect_cut_right(&row, row.height);
    Rect others = rect_cut_right(&row, buttons * row.height);
    ui_title(ui, row, ui->palette.text, title);
    choice->is_made &= !ui_button(ui, close, (Control){"Let it go", .icon = ICON_CLOSE, .is_flat = true});
    return others;
}

static void fixture_values(const Builder *builder, Rect *room, Choice *choice, const FixtureFacts *facts) {
    heading(builder, room, facts->title, 0, choice);
    FOR_EACH_ROW (const Setting, row, &facts->table) {
        char value[SETTING_TEXT_BYTES], words[ASSIGNMENT_BYTES];
        Adjustment adjustment = value_control(builder->ui, room, row, facts->values, value);
        if (adjustment.began)
            request_mark(builder->requests, builder->model);
        if (adjustment.changed)
            request_command(builder->requests, builder->model,
                            command_with_text(COMMAND_TUNE, text_format(words, sizeof words, "%s %s %s", facts->name,
                                                                        row->name, value)));
    }
}

static void body_values(const Builder *builder, Rect *room, Choice *choice, const Body *body) {
    Ui *ui = builder->ui;
    const Frame *frame = builder->model->frame;
    Ui small = ui_styled(ui, 0.9, TYPE_PLAIN);
    char title[64];
    size_t number = frame_number_of(frame, body->id);
    text_format(title, sizeof title, "%s %zu", frame->mode->noun, number);
    if (number != body->id) /* which scripts and dumps go by */
        text_append(title, sizeof title, " (id %u)", body->id);
    title[0] = (char)toupper(title[0]);
    Rect row = heading(builder, room, title, 2, choice);
    for (int i = 0; i < 2; i++)
        if (ui_button(
                ui, rect_column(row, i, 2, 0),
                (Control){i ? "Next one" : "Previous one", .icon = i ? ICON_NEXT : ICON_PREVIOUS, .is_flat = true}))
            choice_make(choice, frame, neighbour_by_id(frame, body->id, i ? 1 : -1), true);
    for (EditField axis = EDIT_X; axis <= (mode_is_flat(frame->mode) ? EDIT_Y : EDIT_Z); axis++) {
        row = ui_row(ui, room, 14);
        body_field_control(builder, rect_column(row, 0, 2, ui_units(ui, UI_PAD)), body, axis);
        body_field_control(builder, rect_column(row, 1, 2, ui_units(ui, UI_PAD)), body, EDIT_VX + axis);
    }
    for (EditField field = EDIT_RADIUS; field < EDIT_FIELDS; field++)
        if (frame->mode->tools->editable & EDIT_BIT(field))
            body_field_control(builder, ui_row(ui, room, 14), body, field);
    if (!(frame->mode->tools->editable & EDIT_BIT(EDIT_SPEED)))
        readout(ui, room, "speed", vec3_length(body->velocity), frame->mode->instruments->pace ? "" : "m/s");
    if (frame->mode->tools->editable & EDIT_BIT(EDIT_MASS))
        ui_paragraph(&small, room, ALIGN_LEFT, ui->palette.dim,
                     !(frame->mode->tools->editable & EDIT_BIT(EDIT_DENSITY)) ? "Mass and radius change together."
                     : body->has_own_mass                                     ? "A new radius keeps the mass."
                                                                              : "A new radius keeps the density.");
}

/* ---- Where it goes ---- */

static Rect pixels_of(Box2 box, Rect stage) {
    Vec2 low = {clamp(box.low.x, stage.left, rect_right(stage)), clamp(box.low.y, stage.top, rect_bottom(stage))};
    Vec2 high = {clamp(box.high.x, low.x, rect_right(stage)), clamp(box.high.y, low.y, rect_bottom(stage))};
    return (Rect){(int)low.x, (int)low.y, (int)(high.x - low.x), (int)(high.y - low.y)};
}

/* With the handle of its arrow. */
static Box2 outline_of_body(const ViewModel *model, const Camera *camera, const Body *body) {
    Projected centre = camera_project(camera, body->shown);
    Box2 disc = box_around(centre.at, body->radius * centre.scale);
    Vec2 handle = pointer_arrow_tip(model, camera, body);
    return (Box2){box_between(disc.low, handle).low, box_between(disc.high, handle).high};
}

/* To one side if there is room, the outer first; and otherwise above or below. */
static Rect place_card(const Ui *ui, Rect room, Rect thing, int height) {
    thing = rect_inset(thing, -ui_units(ui, 10), -ui_units(ui, 10));
    int left = thing.left - room.left, right = rect_right(room) - rect_right(thing), width = ui_units(ui, WIDTH);
    int above = thing.top - room.top, below = rect_bottom(room) - rect_bottom(thing);
    if (int_greater(left, right) >= ui_units(ui, LEAST_WIDTH) || room.width > 2 * room.height) {
        bool goes_left = lesser(left, right) >= width ? left < right : left > right;
        width = int_clamp(goes_left ? left : right, ui_units(ui, LEAST_WIDTH), width);
        return rect_kept_within((Rect){goes_left ? thing.left - width : rect_right(thing),
                                       (int)rect_middle(thing).y - height / 2, width, height},
                                room);
    }
    height = (int)lesser(height, int_greater(int_greater(above, below), room.height * 2 / 5));
    return rect_kept_within((Rect){(int)rect_middle(thing).x - width / 2,
                                   above > below ? thing.top - height : rect_bottom(thing), width, height},
                            room);
}

bool inspector_build(const Builder *builder, Rect room, Arena *arena, Inspector *inspector) {
    Ui *ui = builder->ui;
    const ViewModel *model = builder->model;
    Choice *choice = &arena->pointer.choice;
    Body body;
    FixtureFacts facts;
    bool is_body = choice_find(choice, model, &body), is_fixture = choice_find_fixture(choice, model, &facts);
    if (!(is_body || is_fixture) || !choice->shows_values || arena->pointer.drag > DRAG_PRESSED) {
        inspector->is_placed = false;
        return false;
    }
    /* It holds still under the pointer, as when its own arrows choose another. */
    bool is_other = inspector->of.id != choice->id || inspector->of.is_fixture != choice->is_fixture;
    Camera camera = arena_camera(arena, model);
    bool has_other_view =
        memcmp(&inspector->stage, &arena->area, sizeof(Rect)) != 0 || inspector->focal != camera.focal;
    bool is_in_use = inspector->is_placed && (ui->focused || !arena->pointer.is_present);
    if (!inspector->is_placed || (is_other && !is_in_use) || has_other_view) {
        Box2 box = is_body
                       ? outline_of_body(model, &camera, &body)
                       : box_between(camera_pixel(&camera, facts.bounds.low), camera_pixel(&camera, facts.bounds.high));
        *inspector = (Inspector){true, .focal = camera.focal, .stage = arena->area,
                                 .beside = pixels_of(box, arena->area), .scroll.height = inspector->scroll.height};
    }
    inspector->of = *choice;
    Rect card = place_card(ui, room, inspector->beside, ui_popup_height(ui, &inspector->scroll));
    ui_scope(ui, "chosen");
    Rect rows = ui_popup_begin(ui, card, &inspector->scroll);
    if (is_body)
        body_values(builder, &rows, choice, &body);
    else
        fixture_values(builder, &rows, choice, &facts);
    rect_cut_top(&rows, ui_units(ui, 2));
    ui_popup_end(ui, card, &inspector->scroll, rows);
    return true;
}

void inspector_button(const Builder *builder, Rect rect, Choice *choice) {
    const Frame *frame = builder->model->frame;
    char text[64];
    if (ui_button(builder->ui, rect,
                  (Control){"Look at one", .text = text_format(text, sizeof text, "One %s", frame->mode->noun),
                            .tip = "its values; or pick one in the world",
                            .refusal = frame_count(frame) > 0 ? NULL : "There are none yet"}))
        choice_make(choice, frame, neighbour_by_id(frame, NO_BODY, 1), true);
}
