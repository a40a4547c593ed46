#include "screens/panels/pages.h"

#include "formats/command.h"
#include "screens/panels/findings_panel.h"

#include <ctype.h>
#include <string.h>

enum { SWITCH_ROW = 12 }; /* units */

/* Cells that fill rows from the left. */
typedef struct {
    Rect *room, row;
    int columns, height, used;
} Grid;

static Rect next_cell(const Ui *ui, Grid *grid) {
    if (grid->used % grid->columns == 0)
        grid->row = ui_row(ui, grid->room, grid->height);
    return rect_column(grid->row, grid->used++ % grid->columns, grid->columns,
                       ui_units(ui, grid->height > SWITCH_ROW ? 2 : UI_PAD));
}

static void divider(const Ui *ui, Rect *room) {
    rect_cut_top(room, ui_units(ui, 1));
    ui_box(ui, rect_cut_top(room, (ui->pen.scale + 1) / 2), 0, ui->palette.control);
    rect_cut_top(room, ui_units(ui, UI_GAP + 1));
}

static Grid grid_of(const Ui *ui, Rect *room, int least_width, int height) {
    return (Grid){room, .columns = int_clamp(room->width / ui_units(ui, least_width), 1, 4), .height = height};
}

/* Those that pick or erase serve for building too. A key that is more than one letter needs a whole row. */
static void tool_buttons(const Builder *builder, Rect *room, const Pointer *pointer, bool builds) {
    const Frame *frame = builder->model->frame;
    Grid grid = grid_of(builder->ui, room, 50, UI_ROW), wide = grid_of(builder->ui, room, 80, UI_ROW);
    grid.columns = builds ? (int)lesser(grid.columns, 2) : grid.columns;
    FOR_EACH_ROW (const Tool, tool, frame->mode->tools) {
        char key[KEY_TEXT_BYTES];
        if (tool->builds == builds || tool->kind != TOOL_PLACE)
            action_button(
                builder,
                next_cell(builder->ui,
                          builds && strlen(model_key(builder->model, tool->action, key)) > 2 ? &wide : &grid),
                tool->action,
                (Control){.shows_key = true, .is_chosen = tool == pointer_tool(pointer, frame) && !pointer->is_lent});
    }
}

static void switches(const Builder *builder, Rect *room) {
    ActionTable actions = builder->model->frame->mode->tools->actions;
    Grid grid = grid_of(builder->ui, room, 80, SWITCH_ROW);
    for (size_t i = 0; i < actions.count; i++)
        if (actions.rows[i].kind == ACTION_TOGGLE && actions.rows[i].label)
            action_switch(builder, next_cell(builder->ui, &grid), actions.rows[i].name);
    action_switch(builder, next_cell(builder->ui, &grid), "trails");
    action_switch(builder, next_cell(builder->ui, &grid), "arrows");
}

static void buttons(const Builder *builder, Rect *room, bool builds) {
    ActionTable actions = builder->model->frame->mode->tools->actions;
    Grid grid = grid_of(builder->ui, room, builds ? 80 : 50, UI_ROW);
    grid.columns = (int)lesser(grid.columns, 2); /* they come in pairs */
    FOR_EACH_ROW (const Action, action, &actions)
        if ((action->kind == ACTION_SEND || action->kind == ACTION_SCALE) && action->label && action->builds == builds)
            action_button(builder, next_cell(builder->ui, &grid), action->name, (Control){.shows_key = true});
}

static void tool_values(const Builder *builder, Rect *room, Pointer *pointer) {
    const Frame *frame = builder->model->frame;
    const Tool *tool = pointer_tool(pointer, frame);
    SettingTable table = frame->mode->tools->next;
    char text[SETTING_TEXT_BYTES];
    Error unused;
    ui_scope(builder->ui, "next");
    FOR_EACH_ROW (const Setting, setting, &table)
        if ((!tool->values || strstr(tool->values, text_format(text, sizeof text, " %s ", setting->name))) &&
            value_control(builder->ui, room, setting, &pointer->next[frame->mode_index], text).changed)
            setting_parse(setting, &pointer->next[frame->mode_index], text, &unused);
    ui_scope(builder->ui, "tools");
}

/* The tabs for a mode that has tools for building. Returns whether those are shown. */
static bool kit_tabs(const Builder *builder, Rect *room, Pointer *pointer, bool *shows_building) {
    const Frame *frame = builder->model->frame;
    const Tool *in_hand = pointer_tool(pointer, frame);
    size_t first = 0;
    while (first < frame->mode->tools->count && !frame->mode->tools->rows[first].builds)
        first++;
    if (first == frame->mode->tools->count)
        return false;
    *shows_building = in_hand->kind == TOOL_PLACE ? in_hand->builds : *shows_building;
    const Control tabs[] = {
        {.label = "Toy", .tip = "make and throw faces", .is_chosen = !*shows_building},
        {.label = "Build", .tip = "walls, pegs, sources and a piston", .is_chosen = *shows_building}};
    int clicked = ui_tabs(builder->ui, ui_row(builder->ui, room, UI_ROW), tabs, COUNT_OF(tabs));
    if (clicked >= 0)
        pointer->tools[frame->mode_index] = clicked == 1 ? first : 0;
    pointer->is_lent &= clicked < 0;
    divider(builder->ui, room);
    return *shows_building;
}

void tools_page(const Builder *builder, Rect *room, Pointer *pointer, bool *shows_building) {
    static const char *const guides[] = {"lab.grid", "lab.snap", "lab.ruler", "lab.line"};
    Ui *ui = builder->ui;
    const Mode *mode = builder->model->frame->mode;
    char text[64];
    ui_scope(ui, "tools");
    bool builds = kit_tabs(builder, room, pointer, shows_building);
    tool_buttons(builder, room, pointer, builds);
    rect_cut_top(room, ui_units(ui, UI_GAP));
    buttons(builder, room, builds);
    rect_cut_top(room, ui_units(ui, UI_GAP));
    if (builds) {
        Grid grid = grid_of(ui, room, 80, SWITCH_ROW);
        if (pointer_tool(pointer, builder->model->frame)->builds)
            tool_values(builder, room, pointer);
        for (size_t i = 0; i < COUNT_OF(guides); i++)
            setting_switch(builder, next_cell(ui, &grid), guides[i]);
        return;
    }
    switches(builder, room);
    if (mode->tools->next.count > 0) {
        rect_cut_top(room, ui_units(ui, UI_GAP));
        ui_heading(ui, room, text_format(text, sizeof text, "Next %s", mode->noun));
    }
    tool_values(builder, room, pointer);
}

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

/* Where density is off, every mass is 1 and is not the body's to keep. */
static bool radius_keeps_mass(const Choice *choice, const Body *body) {
    return choice->keeps_mass && fabs(body->density * PI * square(body->radius) / body->mass - 1) < 1e-9;
}

static void body_field_control(const Builder *builder, Rect cell, Choice *choice, const Body *body, EditField field) {
    static const char *const units[EDIT_FIELDS] = {"m", "m", "m", "m/s", "m/s", "m/s", "m", "kg/m\u00B2", "kg", NULL};
    Ui *ui = builder->ui;
    const Mode *mode = builder->model->frame->mode;
    const NumberRange *range = &edit_ranges[field];
    double value = body_field(body, field), held = ui->pressed ? ui->pressed_value : value;
    double step = field <= EDIT_Z    ? frame_yardstick(builder->model->frame) / 200
                  : field <= EDIT_VZ ? 0.01
                                     : greater(fabs(held) / 100, range->whole ? 0.1 : 1e-12);
    const char *unit = mode->instruments->pace && field >= EDIT_VX && field <= EDIT_VZ ? NULL : units[field];
    ui_text(ui, rect_cut_left(&cell, field > EDIT_VZ ? cell.width / 2 : ui_units(ui, 14)), ALIGN_LEFT, ui->palette.dim,
            range->name);
    Control control = {.label = range->name,
                       .tip = "drag it, or click and type",
                       .is_disabled = !(mode->tools->editable & EDIT_BIT(field))};
    Adjustment adjustment = ui_number(ui, cell, control, &(NumberField){*range, step, unit, NULL}, &value);
    Command command = {COMMAND_EDIT, .edit = {.id = body->id}};
    edit_set(&command.edit, field, value);
    if (field == EDIT_RADIUS && radius_keeps_mass(choice, body))
        edit_set(&command.edit, EDIT_MASS, body->mass);
    if (adjustment.changed && (field == EDIT_MASS || field == EDIT_DENSITY))
        choice->keeps_mass = field == EDIT_MASS;
    if (adjustment.began)
        request_mark(builder->requests, builder->model);
    if (adjustment.changed)
        request_command(builder->requests, builder->model, command);
}

static void chosen_body(const Builder *builder, Rect *room, Choice *choice, const Body *body) {
    Ui *ui = builder->ui;
    const Frame *frame = builder->model->frame;
    char title[64];
    Rect row = ui_row(ui, room, UI_ROW - 1);
    Rect keys = rect_cut_right(&row, ui_units(ui, 3 * UI_ROW + 4));
    text_format(title, sizeof title, "%s %u", frame->mode->noun, body->id);
    title[0] = (char)toupper(title[0]);
    ui_text(ui, row, ALIGN_LEFT, ui->palette.accent, title);
    for (int i = 0; i < 2; i++)
        if (ui_button(ui, rect_column(keys, i, 3, ui_units(ui, 2)),
                      (Control){.label = i ? "Next one" : "Previous one", .icon = i ? ICON_NEXT : ICON_PREVIOUS}))
            choice_make(choice, frame, neighbour_by_id(frame, body->id, i ? 1 : -1));
    choice->is_made &=
        !ui_button(ui, rect_column(keys, 2, 3, ui_units(ui, 2)), (Control){.label = "Let it go", .icon = ICON_CLOSE});

    for (EditField axis = EDIT_X; axis <= (mode_is_flat(frame->mode) ? EDIT_Y : EDIT_Z); axis++) {
        row = ui_row(ui, room, 14);
        body_field_control(builder, rect_column(row, 0, 2, ui_units(ui, UI_PAD)), choice, body, axis);
        body_field_control(builder, rect_column(row, 1, 2, ui_units(ui, UI_PAD)), choice, body, EDIT_VX + axis);
    }
    for (EditField field = EDIT_RADIUS; field < EDIT_FIELDS; field++)
        if (frame->mode->tools->editable & EDIT_BIT(field))
            body_field_control(builder, ui_row(ui, room, 14), choice, body, field);
    readout(ui, room, "speed", vec3_length(body->velocity), frame->mode->instruments->pace ? "" : "m/s");
    if (frame->mode->tools->editable & EDIT_BIT(EDIT_MASS))
        ui_paragraph(ui, room, ALIGN_LEFT, ui->palette.dim,
                     !(frame->mode->tools->editable & EDIT_BIT(EDIT_DENSITY)) ? "Mass and radius change together."
                     : radius_keeps_mass(choice, body)                        ? "A new radius keeps the mass."
                                                                              : "A new radius keeps the density.");
}

static void totals(const Ui *ui, Rect *room, const Frame *frame) {
    char text[96];
    size_t count = frame_count(frame);
    Ui large = *ui;
    text_format(text, sizeof text, "%zu %s", count, count == 1 ? frame->mode->noun : frame->mode->nouns);
    large.pen.scale = int_clamp(2 * ui->pen.scale, 1, TEXT_MAX_SCALE);
    large.pen.scale = text_width(large.pen, text) > room->width ? ui->pen.scale : large.pen.scale;
    ui_text(&large, ui_row(ui, room, 2 * TEXT_LINE_UNITS + 2), ALIGN_LEFT, ui->palette.text, text);
    if (count == 0)
        return;
    ui_paragraph(ui, room, ALIGN_LEFT, ui->palette.accent, frame->status);
    rect_cut_top(room, ui_units(ui, UI_GAP));
    WorldCore core = frame_core(frame);
    readout(ui, room, "clock", world_seconds(&core), "s");
    if (frame->mode->tools->editable)
        readout(ui, room, "collisions", (double)frame->setup.collisions, "");
    readout(ui, room, "energy", measures_energy(&frame->measures), frame->mode->instruments->pace ? "" : "J");
}

void bodies_page(const Builder *builder, Rect *room, Choice *choice) {
    Ui *ui = builder->ui;
    const Frame *frame = builder->model->frame;
    char text[96];
    Body body;
    ui_scope(ui, "bodies");
    findings_panel(builder, room, choice);
    totals(ui, room, frame);
    if (frame_count(frame) == 0)
        return;
    rect_cut_top(room, ui_units(ui, UI_GAP));
    divider(ui, room);
    if (choice_find(choice, builder->model, &body))
        chosen_body(builder, room, choice, &body);
    else if (ui_button(ui, ui_row(ui, room, UI_ROW),
                       (Control){.label = "Look at one",
                                 .text = text_format(text, sizeof text, "Look at one %s", frame->mode->noun),
                                 .tip = frame->mode->tools->editable
                                            ? "or drag one in the arena; then its values can be changed"
                                            : "or pick one in the tank"}))
        choice_make(choice, frame, neighbour_by_id(frame, NO_BODY, 1));
}

void world_page(const Builder *builder, Rect *room) {
    const Frame *frame = builder->model->frame;
    char text[64];
    ui_scope(builder->ui, frame->mode->name);
    for (size_t i = 0; i < settings_count(); i++)
        if (settings_entry(i)->mode == frame->mode_index)
            setting_control(builder, room, settings_entry(i));
    rect_cut_top(room, ui_units(builder->ui, UI_GAP));
    ui_heading(builder->ui, room, text_format(text, sizeof text, "seed %llu", (unsigned long long)frame->setup.seed));
    if (builder->model->frames_per_second > 0)
        ui_heading(builder->ui, room,
                   text_format(text, sizeof text, "%.0f frames a second", builder->model->frames_per_second));
}
