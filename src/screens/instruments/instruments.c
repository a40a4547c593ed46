#include "screens/instruments/instruments.h"

enum { LEAST_CHART = 78, TALLEST_CHART = 150, SWITCH_ROW = 12 }; /* units */

typedef struct {
    const char *setting;
    void (*draw)(const Lab *lab, Rect rect);
    int (*height)(const Lab *lab); /* NULL for a chart, which takes what there is */
    bool needs_a_vessel;
} Instrument;

static void draw_speeds(const Lab *lab, Rect rect) {
    speeds_draw(lab->ui, rect, lab->model->frame, &lab->readings->speeds);
}

static const Instrument instruments[] = {
    {"lab.table", draw_bodies_table, .height = bodies_table_height},
    {"lab.collision", draw_collision_table, .height = collision_table_height},
    {"lab.momenta", .draw = draw_momenta},
    {"lab.pressure_area", draw_pressure_area_chart, .needs_a_vessel = true},
    {"lab.histogram", .draw = draw_speeds},
    {"lab.chart", .draw = draw_chosen_chart},
    {"lab.plots", .draw = draw_energy_chart},
    {"lab.plots", .draw = draw_momentum_chart},
};

unsigned instruments_in_use(const ViewModel *model) {
    unsigned in_use = 0;
    for (size_t i = 0; i < COUNT_OF(instruments); i++)
        if (model_setting(model, instruments[i].setting) != 0 &&
            (!instruments[i].needs_a_vessel || model->frame->mode->instruments->container))
            in_use |= 1U << i;
    return in_use;
}

static void switches(const Builder *builder, Rect *room) {
    static const char *const actions[] = {"plots", "histogram", "centre_of_mass"};
    static const char *const settings[] = {"lab.table",
                                           "lab.collision",
                                           "lab.momenta",
                                           "lab.pause",
                                           /* these need a flat world */ "lab.pressure_area",
                                           "lab.line",
                                           "lab.grid",
                                           "lab.ruler"};
    Ui *ui = builder->ui;
    size_t count = COUNT_OF(settings) / (mode_is_flat(builder->model->frame->mode) ? 1 : 2);
    for (size_t i = 0; i < COUNT_OF(actions); i++)
        action_switch(builder, ui_row(ui, room, SWITCH_ROW), actions[i]);
    for (size_t i = 0; i < count; i += 2) {
        Rect row = ui_row(ui, room, SWITCH_ROW);
        for (size_t j = i; j < i + 2; j++)
            setting_switch(builder, rect_column(row, (int)(j - i), 2, 0), settings[j]);
    }
    setting_control(builder, room, settings_named("lab.chart"));
}

/* The height of each chart, if the instruments in use are to fill so much. */
static int chart_height(const Lab *lab, unsigned in_use, int height, int gap) {
    int charts = 0;
    for (size_t i = 0; i < COUNT_OF(instruments); i++) {
        if (in_use >> i & 1) {
            height -= gap + (instruments[i].height ? instruments[i].height(lab) : 0);
            charts += !instruments[i].height;
        }
    }
    return charts > 0 ? height / charts : 0;
}

void instruments_page(const Builder *builder, Rect *room, int height, const Lab *lab, bool *shows_switches) {
    Ui *ui = builder->ui;
    unsigned in_use = instruments_in_use(builder->model);
    int top = room->top, gap = ui_units(ui, UI_GAP + 1);
    ui_scope(ui, "charts");
    Rect row = ui_row(ui, room, UI_ROW - 1);
    Control save = {.text = "Save as CSV", .tip = "the table, and the data of the charts"};
    action_button(builder, rect_cut_right(&row, action_button_width(builder, "measurements", save)), "measurements",
                  save);
    rect_cut_right(&row, ui_units(ui, 2));
    *shows_switches |= !in_use;
    *shows_switches ^= ui_button(ui, row,
                                 (Control){.label = "Instruments",
                                           .tip = "choose what to measure",
                                           .text = *shows_switches && in_use ? "Done choosing" : "Choose...",
                                           .is_disabled = !in_use});
    if (*shows_switches)
        switches(builder, room);
    int each = int_clamp(chart_height(lab, in_use, height - (room->top - top), gap), ui_units(ui, LEAST_CHART),
                         ui_units(ui, TALLEST_CHART));
    for (size_t i = 0; i < COUNT_OF(instruments); i++) {
        if (!(in_use >> i & 1))
            continue;
        rect_cut_top(room, gap);
        Rect rect = rect_cut_top(room, instruments[i].height ? instruments[i].height(lab) : each);
        if (ui_draws(ui) && rect.top < rect_bottom(ui->clip) && rect_bottom(rect) > ui->clip.top)
            instruments[i].draw(lab, rect);
    }
}

void instruments_cards(const Lab *lab, Rect area) {
    const Ui *ui = lab->ui;
    unsigned in_use = instruments_in_use(lab->model);
    int pad = ui_units(ui, UI_GAP);
    area = rect_inset(area, pad, pad);
    Rect column = rect_cut_left(&area, (int)lesser(ui_units(ui, 170), area.width));
    int each = int_clamp(chart_height(lab, in_use, column.height, 3 * pad), ui_units(ui, 50), ui_units(ui, 85));
    for (size_t i = COUNT_OF(instruments); i-- > 0 && ui_draws(ui);) {
        if (!(in_use >> i & 1))
            continue;
        Rect card = rect_cut_bottom(&column, 2 * pad + (instruments[i].height ? instruments[i].height(lab) : each));
        rect_cut_bottom(&column, pad);
        ui_box(ui, card, 3, colour_faded(ui->palette.panel, 0.93));
        instruments[i].draw(lab, rect_inset(card, pad, pad));
    }
}
