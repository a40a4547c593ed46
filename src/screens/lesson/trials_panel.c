#include "screens/lesson/trials_panel.h"

#include "lesson/lesson_text.h"
#include "lesson/parts.h"
#include "widgets/chart.h"

#include <string.h>

enum { LINE = 11, NAMES = 30, LEAST_PLOT = 75, TALLEST_PLOT = 150, AXIS_NAME = 26, POWER_BUTTON = 46 }; /* units */

static double value_now(const TrialTable *table, const Apparatus *apparatus, size_t column) {
    Quantity quantity = table->columns[column]->quantity;
    return lesson_hides(table->lesson, quantity) ? NAN : apparatus_read(apparatus, quantity);
}

static bool is_hidden(const TrialTable *table, size_t column) {
    return lesson_hides(table->lesson, table->columns[column]->quantity);
}

/* An experiment that stops by itself is read where it stops. */
static const char *why_too_soon(const ViewModel *model, const Apparatus *apparatus) {
    const double missed_after = 10; /* seconds */
    const Frame *frame = model->frame;
    StopsAt stop = parts_stop(frame->mode, &frame->setup.rules);
    if (frame_is_at_start(frame))
        return "Run the trial first";
    if (stop >= STOPS_AT_LANDING && !frame_core(frame).halted)
        return "Record it where it pauses, as it lands";
    bool may_yet_hit = apparatus->collisions == apparatus->tracker.first_collisions && frame_count(frame) > 1 &&
                       apparatus->tracker.now - apparatus->tracker.began < missed_after;
    return may_yet_hit && (stop == STOPS_AT_HIT || model_looks(model)->lab.pauses) ? "Let it run to the hit first"
                                                                                   : NULL;
}

void record_button(TrialsPanel *panel, const Builder *builder, Rect rect, const TrialTable *table,
                   const Apparatus *apparatus) {
    const Frame *frame = builder->model->frame;
    char label[QUANTITY_TEXT_BYTES], refusal[2 * QUANTITY_TEXT_BYTES] = "";
    double values[MAX_COLUMNS];
    for (size_t column = 0; column < table->column_count; column++)
        if (isnan(values[column] = value_now(table, apparatus, column)) && !is_hidden(table, column))
            text_format(refusal, sizeof refusal, "%s has not been measured yet. Let it run",
                        item_label(table->columns[column], label));
    if (why_too_soon(builder->model, apparatus))
        text_format(refusal, sizeof refusal, "%s", why_too_soon(builder->model, apparatus));
    else if (panel->recorded.run == frame->setup.run && panel->recorded.age == frame->age)
        text_format(refusal, sizeof refusal, "This trial is in the table already");
    if (*refusal && !apparatus->tracker.is_whole && !frame_is_at_start(frame))
        text_format(refusal, sizeof refusal, "This trial was left in the middle. Press Restart, and run it again");
    Control control = {"Record this trial", "add these readings to the table", .is_chosen = !*refusal,
                       .refusal = *refusal ? refusal : NULL};
    control.text = ui_button_width(builder->ui, control) > rect.width ? "Record" : NULL;
    if (!ui_button(builder->ui, rect, control))
        return;
    panel->recorded.run = frame->setup.run;
    panel->recorded.age = frame->age;
    builder_send(builder, trial_command(values, table->column_count));
    notices_remark(&builder->shell->notices, "Recorded trial %zu%s", table->row_count + 1,
                   table->row_count == 0 ? ". Press a row to strike it out" : "");
}

/* Of the first column and the last, passing over those that do not vary where there are others. */
static Graph first_graph(const TrialTable *table) {
    const double least_variation = 1e-6;
    Graph graph = {0};
    for (int takes_any = 0; takes_any < 2 && graph.columns[0] == graph.columns[1]; takes_any++) {
        for (size_t column = 0; column < table->column_count; column++) {
            Summary summary = table_summary(table, column);
            if (is_hidden(table, column) ||
                !(takes_any || summary.deviation > least_variation * greater(fabs(summary.mean), 0.1)))
                continue;
            graph.columns[0] = graph.columns[0] ? graph.columns[0] : (int)column + 1;
            graph.columns[1] =
                (int)column + 1 != graph.columns[0] || !graph.columns[1] ? (int)column + 1 : graph.columns[1];
        }
    }
    return graph;
}

bool plot_button(const Builder *builder, Rect rect, const TrialTable *table) {
    bool is_shown = graph_is_of(lesson_step(table->lesson)->graph, table);
    if (!is_shown && graph_is_of(table_graph(table, table->lesson->at), table)) /* an earlier step's is shown */
        return false;
    if (!ui_button(builder->ui, rect,
                   (Control){"Plot two columns", "with the line that fits them best",
                             .text = is_shown ? "Remove the plot" : NULL,
                             .refusal = table->column_count > 1 ? NULL : "This table has only one column"}))
        return false;
    builder_send(builder, graph_command(is_shown ? (Graph){0} : first_graph(table)));
    return !is_shown;
}

/* ---- The table ---- */

typedef char Cells[MAX_COLUMNS][QUANTITY_TEXT_BYTES];

static void draw_cells(const Ui *ui, Rect row, const TrialTable *table, const char *name, Cells cells, Colour ink) {
    Ui small = ui_styled(ui, 0.85, TYPE_PLAIN);
    row = rect_inset(row, ui_units(ui, 2), 0);
    small.pen = pen_fitted(small.pen, name, ui_units(ui, NAMES), 0.7);
    ui_text(&small, rect_cut_left(&row, ui_units(ui, NAMES)), ALIGN_LEFT, ui->palette.dim, name);
    for (size_t column = 0; column < table->column_count && ui_draws(ui); column++) {
        Rect cell = rect_column(row, (int)column, (int)table->column_count, ui_units(ui, 2));
        Ui fitted = *ui;
        fitted.pen = pen_fitted(ui->pen, cells[column], cell.width, 0.6);
        ui_text(&fitted, cell, ALIGN_RIGHT, is_hidden(table, column) ? ui->palette.dim : ink, cells[column]);
    }
}

/* The units go under the symbols where there is no room beside them. */
static void draw_headings(const Ui *ui, Rect *room, const TrialTable *table) {
    Cells whole, symbols, units;
    bool fits = true;
    for (size_t column = 0; column < table->column_count; column++) {
        int width = text_width(ui->pen, table_heading(table, column, POWER_PLAIN, whole[column]));
        fits &= (width + ui_units(ui, 3)) * (int)table->column_count <= room->width - ui_units(ui, NAMES);
        table_symbol(table, column, POWER_PLAIN, symbols[column]);
        text_format(units[column], sizeof *units, "%s", lesson_unit(table->lesson, table->columns[column]->quantity));
    }
    draw_cells(ui, rect_cut_top(room, ui_units(ui, LINE)), table, "Trial", fits ? whole : symbols, ui->palette.text);
    if (!fits)
        draw_cells(ui, rect_cut_top(room, ui_units(ui, LINE - 2)), table, "", units, ui->palette.dim);
}

/* `trial` is NULL for the readings as they are now. */
static void draw_trial(Ui *ui, Rect row, const TrialTable *table, const Apparatus *apparatus, const TrialRow *trial,
                       const char *name) {
    Cells cells;
    if (!ui_draws(ui))
        return;
    for (size_t column = 0; column < table->column_count; column++) {
        double value = trial ? trial->values[column] : value_now(table, apparatus, column);
        if (is_hidden(table, column) || isnan(value))
            text_format(cells[column], sizeof *cells,
                        is_hidden(table, column) ? "hidden"
                        : apparatus->tracker.is_whole && apparatus->tracker.now > apparatus->tracker.began && !trial
                            ? "wait"
                            : "-");
        else
            decimals_write(cells[column], value, table_decimals(table, column, table->row_count > 0 ? NAN : value));
    }
    char all[UI_SPOKEN_BYTES] = "";
    for (size_t column = 0; column < table->column_count; column++)
        text_append(all, sizeof all, "%s%s", column > 0 ? " " : "", cells[column]);
    if (trial)
        ui_note_value(ui, all);
    if (rect_bottom(row) < ui->clip.top || row.top > rect_bottom(ui->clip))
        return;
    draw_cells(ui, row, table, name, cells, trial && !trial->is_struck_out ? ui->palette.text : ui->palette.dim);
    if (trial && trial->is_struck_out)
        ui_box(ui, rect_centred(row, row.width, int_greater(ui_units(ui, 0.5), 1)), 0, ui->palette.dim);
}

static void build_trials(const Builder *builder, Rect *room, const TrialTable *table, const Apparatus *apparatus) {
    Ui *ui = builder->ui;
    ui_scope(ui, "trials");
    for (size_t i = 0; i < table->row_count; i++) {
        char label[32];
        Rect row = rect_cut_top(room, ui_row_height(ui, LINE));
        Touch touch = ui_touch(
            ui, row,
            &(Control){text_format(label, sizeof label, "Trial %zu", i + 1),
                       table->rows[i]->is_struck_out ? "count it again" : "strike it out, so that it is not counted",
                       .is_chosen = table->rows[i]->is_struck_out});
        ui_draw_focus(ui, row, touch);
        ui_box(ui, row, 1, colour_mix(ui->palette.panel, ui->palette.control, touch.is_hovered ? 1 : i % 2 ? 0 : 0.55));
        draw_trial(ui, row, table, apparatus, table->rows[i], label + strlen("Trial "));
        if (touch.clicked)
            builder_send(builder, (Command){COMMAND_STRIKE, .numbers = {(double)i + 1}});
    }
    if (table_is_open(table))
        draw_trial(ui, rect_cut_top(room, ui_units(ui, LINE)), table, apparatus, NULL, "Now");
}

static int summary_height(const Ui *ui, const TrialTable *table) {
    return table->row_count > 1 ? 2 * ui_units(ui, LINE - 1) : 0;
}

static void draw_summary(const Ui *ui, Rect rect, const TrialTable *table) {
    Cells means, deviations;
    if (rect.height == 0 || !ui_draws(ui))
        return;
    for (size_t column = 0; column < table->column_count; column++) {
        Summary summary = table_summary(table, column);
        summary_write(table, column, summary.mean, means[column]);
        summary_write(table, column, summary.deviation, deviations[column]);
    }
    ui_box(ui, (Rect){rect.left, rect.top, rect.width, int_greater(ui_units(ui, 0.5), 1)}, 0, ui->palette.border);
    draw_cells(ui, rect_cut_top(&rect, rect.height / 2), table, "Mean", means, ui->palette.cool);
    draw_cells(ui, rect, table, "Deviation", deviations, ui->palette.cool);
}

void trials_within(TrialsPanel *panel, const Builder *builder, Rect rect, const TrialTable *table,
                   const Apparatus *apparatus) {
    Ui *ui = builder->ui;
    Rect inner = rect_inset(rect, ui_units(ui, UI_PAD), 0);
    draw_headings(ui, &inner, table);
    draw_summary(ui, rect_cut_bottom(&inner, summary_height(ui, table)), table);
    Rect view = {rect.left, inner.top - ui_units(ui, 1), rect.width, inner.height};
    if (panel->rows != table->row_count) {
        panel->scroll.height = (int)table->row_count * ui_row_height(ui, LINE) + ui_units(ui, LINE + UI_GAP);
        panel->scroll.offset = panel->scroll.height;
    }
    panel->rows = table->row_count;
    Rect room = ui_scroll_begin(ui, view, &panel->scroll);
    build_trials(builder, &room, table, apparatus);
    ui_scroll_end(ui, view, &panel->scroll, room);
}

void trials_rows(const Builder *builder, Rect *room, const TrialTable *table, const Apparatus *apparatus) {
    draw_headings(builder->ui, room, table);
    build_trials(builder, room, table, apparatus);
    draw_summary(builder->ui, rect_cut_top(room, summary_height(builder->ui, table)), table);
    rect_cut_top(room, ui_units(builder->ui, UI_GAP));
}

/* ---- The plot ---- */

static bool choose_axis(Ui *ui, Rect *room, const TrialTable *table, Graph *graph, int axis) {
    static const char *const powers[POWER_KINDS] = {"plain", "squared", "root", "1 over"};
    static const char *const names[][2] = {{"Across", "Power across"}, {"Up", "Power up"}};
    Cells labels, symbols;
    Control tabs[MAX_COLUMNS];
    Ui small = ui_styled(ui, 0.85, TYPE_PLAIN);
    Rect row = ui_row(ui, room, UI_ROW - 3);
    ui_text(&small, rect_cut_left(&row, ui_units(ui, AXIS_NAME)), ALIGN_LEFT, ui->palette.dim, names[axis][0]);
    ui->group = names[axis][0];
    Rect power = rect_cut_right(&row, ui_units(ui, POWER_BUTTON));
    rect_cut_right(&row, ui_units(ui, 2));
    for (size_t column = 0; column < table->column_count; column++) {
        table_symbol(table, column, POWER_PLAIN, symbols[column]);
        tabs[column] = (Control){text_format(labels[column], sizeof *labels, "%s %s", names[axis][0], symbols[column]),
                                 .text = symbols[column], .is_chosen = (int)column + 1 == graph->columns[axis],
                                 .refusal = is_hidden(table, column) ? "That column is hidden" : NULL};
    }
    int count = (int)table->column_count, width = 0, clicked = -1;
    for (int i = 0; i < count; i++)
        width += ui_button_width(ui, tabs[i]) + ui_units(ui, 2);
    if (width <= row.width + ui_units(ui, 2))
        clicked = ui_tabs(ui, row, tabs, count);
    else if (ui_button(
                 ui, row,
                 (Control){names[axis][0], "press for the next column", .text = symbols[graph->columns[axis] - 1]}))
        for (int step = count; step > 0; step--)
            clicked = tabs[(graph->columns[axis] - 1 + step) % count].refusal
                          ? clicked
                          : (graph->columns[axis] - 1 + step) % count;
    bool is_raised =
        ui_button(ui, power,
                  (Control){names[axis][1], "square it, or take its root or 1 over it, to straighten a curve",
                            .text = powers[graph->powers[axis]], .icon = ICON_NEXT, .words = WORDS_BESIDE});
    ui->group = NULL;
    graph->columns[axis] = clicked >= 0 ? clicked + 1 : graph->columns[axis];
    graph->powers[axis] = (Power)((graph->powers[axis] + is_raised) % POWER_KINDS);
    return clicked >= 0 || is_raised;
}

static void draw_plot(const Ui *ui, Rect rect, const TrialTable *table, Graph graph, Fit *fit) {
    char title[QUANTITY_TEXT_BYTES], across[QUANTITY_TEXT_BYTES];
    Box2 box = {vec2_scale(fit->box.low, 1.1), vec2_scale(fit->box.high, 1.1)};
    Vec2 ends[2];
    for (size_t i = 0; i < fit->count / 2; i++) /* a chart has the newest first */
        SWAP(Vec2, fit->points[i], fit->points[fit->count - 1 - i]);
    const Series series[] = {{NULL, ui->palette.accent, SERIES_POINTS, fit->points, fit->count},
                             {NULL, ui->palette.cool, SERIES_DASHED, ends, 2}};
    double spare = 0.15 * (box.high.x - box.low.x); /* for the name of the axis */
    ui_chart(ui, rect,
             &(Chart){table_heading(table, (size_t)graph.columns[1] - 1, graph.powers[1], title),
                      table_heading(table, (size_t)graph.columns[0] - 1, graph.powers[0], across), box.low.x,
                      box.high.x + spare, series, 1 + fit_line_within(fit, box, ends), true});
}

void plot_rows(const Builder *builder, Rect *room, const TrialTable *table, int height) {
    Ui *ui = builder->ui;
    Graph graph = table_graph(table, table->lesson->at);
    char text[4 * QUANTITY_TEXT_BYTES];
    int top = room->top;
    Fit fit = table_fit(table, graph);
    Graph chosen = graph;
    ui_scope(ui, "plot");
    bool has_changed = choose_axis(ui, room, table, &chosen, 1);
    if (choose_axis(ui, room, table, &chosen, 0) || has_changed)
        builder_send(builder, graph_command(chosen));
    fit_describe(&fit, table, graph, text, sizeof text);
    height -= room->top - top + ui_paragraph_height(ui, room->width, text) + ui_units(ui, UI_GAP);
    draw_plot(ui, rect_cut_top(room, int_clamp(height, ui_units(ui, LEAST_PLOT), ui_units(ui, TALLEST_PLOT))), table,
              graph, &fit);
    ui_paragraph(ui, room, ALIGN_LEFT, fit.has_line ? ui->palette.cool : ui->palette.dim, text);
    rect_cut_top(room, ui_units(ui, UI_GAP));
}
