#include "screens/panels/dock.h"

#include "screens/panels/findings_panel.h"
#include "screens/panels/inspector.h"

static void totals(const Ui *ui, Rect *room, const Frame *frame) {
    char text[160], number[NUMBER_BYTES];
    size_t count = frame_count(frame);
    text_format(text, sizeof text, "%zu %s", count, count == 1 ? frame->mode->noun : frame->mode->nouns);
    if (frame->mode->tools->editable)
        text_append(text, sizeof text, ", %lld collision%s", (long long)frame->setup.collisions,
                    frame->setup.collisions == 1 ? "" : "s");
    text_append(text, sizeof text, ", energy %s%s", number_show(number, measures_energy(&frame->measures), 4),
                frame->mode->instruments->pace ? "" : " J");
    text_append(text, sizeof text, "%s%s", frame->status[0] && count > 0 ? ", " : "", count > 0 ? frame->status : "");
    Ui small = ui_styled(ui, 0.9, TYPE_PLAIN);
    Rect lines = rect_cut_top(room, 2 * pen_line(small.pen)); /* always, so that the charts hold still */
    ui_paragraph(&small, &lines, ALIGN_LEFT, ui->palette.dim, text);
}

void measure_page(const Builder *builder, Rect *room, const Readings *readings, Choice *choice, Panels *panels,
                  bool is_small) {
    Ui *ui = builder->ui;
    const InstrumentContext context = {ui, builder->model, readings, choice};
    bool has_any = instruments_in_use(builder->model) != 0,
         must_choose = !has_any && !frame_findings(builder->model->frame);
    int bottom = room->top + room->height, gap = ui_units(ui, 2);
    ui_scope(ui, "measure");
    findings_panel(builder, room, choice);
    if (is_small) {
        instruments_draw(&context, room, bottom - room->top);
        rect_cut_top(room, ui_units(ui, UI_GAP));
    }
    Rect row = ui_row(ui, room, UI_ROW - 1);
    panels->shows_switches |= must_choose;
    panels->shows_switches ^= ui_button(ui, rect_column(row, 0, 3, gap),
                                        (Control){"Instruments", "choose what to measure",
                                                  .text = panels->shows_switches && !must_choose ? "Done" : "Choose...",
                                                  .refusal = must_choose ? "Turn on one of those below" : NULL,
                                                  .is_chosen = panels->shows_switches && !must_choose});
    inspector_button(builder, rect_column(row, 1, 3, gap), choice);
    action_button(builder, rect_column(row, 2, 3, gap), "measurements",
                  (Control){.text = "Save as CSV", .tip = "the table, and the data of the charts"});
    if (panels->shows_switches)
        instruments_switches(builder, room);
    if (builder->model->frame->mode->world->describe && panels->shows_switches)
        action_button(builder, ui_row(ui, room, UI_ROW - 1), "make_lesson",
                      (Control){.tip = "add steps and questions to this world"});
    totals(ui, room, builder->model->frame);
    if (!is_small)
        instruments_draw(&context, room, bottom - room->top);
}

static void arena_size(const Builder *builder, Rect *room) {
    static const Setting sides[] = {
        {NUMBER("width", offsetof(Vec2, x), "2", MIN_ARENA, MAX_ARENA), .label = "Arena width", .unit = "m"},
        {NUMBER("height", offsetof(Vec2, y), "2", MIN_ARENA, MAX_ARENA), .label = "Arena height", .unit = "m"}};
    Vec2 size = vec2_scale(vec2_from_vec3(frame_framing(builder->model->frame).half), 2);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        char text[SETTING_TEXT_BYTES];
        Adjustment adjustment = value_control(builder->ui, room, &sides[i], &size, text);
        if (adjustment.began)
            request_mark(builder->requests, builder->model);
        if (adjustment.changed && setting_parse(&sides[i], &size, text, &builder->ui->complaint))
            request_command(builder->requests, builder->model, command_arena(size));
    }
}

void world_page(const Builder *builder, Rect *room) {
    Ui *ui = builder->ui;
    const Frame *frame = builder->model->frame;
    char text[96];
    ui_scope(ui, frame->mode->name);
    if (mode_command(frame->mode, COMMAND_ARENA))
        arena_size(builder, room);
    for (size_t i = 0; i < settings_count(); i++)
        if (settings_entry(i)->mode == frame->mode_index)
            setting_control(builder, room, settings_entry(i));
    setting_control(builder, room, settings_named("look.trails"));
    rect_cut_top(room, ui_units(ui, UI_GAP));
    text_format(text, sizeof text, "Seed %llu", (unsigned long long)frame->setup.seed);
    if (builder->model->frames_per_second > 0)
        text_append(text, sizeof text, ", %.0f frames a second", builder->model->frames_per_second);
    ui_paragraph(ui, room, ALIGN_LEFT, ui->palette.dim, text);
    rect_cut_top(room, ui_units(ui, UI_GAP));
}
