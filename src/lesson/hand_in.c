#include "lesson/hand_in.h"

#include "formats/html.h"
#include "lesson/trials.h"

#include <string.h>

/* "right", "right after 3 tries" or "not right"; empty for an answer that is not marked. */
static char *verdict_of(const LessonStep *step, char *text, size_t size) {
    if (step->question_kind == QUESTION_PREDICTION)
        return text_format(text, size, step->tries > 0 ? "predicted beforehand" : "");
    if (step->question_kind != QUESTION_NUMBER || !step->answer[0])
        return text_format(text, size, "%s", "");
    if (isnan(step_answered_number(step)))
        return text_format(text, size, "not marked, as it is not just a number");
    return text_format(text, size, step->tries > 1 ? "%s after %d tries" : "%s",
                       step_is_answered_rightly(step) ? "right" : "not right", step->tries);
}

/* A number has its unit, whether or not that was typed. */
static char *answer_of(const LessonStep *step, char *text, size_t size) {
    double number;
    const char *end = step->question_kind == QUESTION_NUMBER ? number_scan(step->answer, true, &number) : NULL;
    return text_format(text, size, end && !*end && step->unit[0] ? "%s %s" : "%s", step->answer, step->unit);
}

static const char *cell_of(const TrialTable *table, size_t column, double value, char *text) {
    return lesson_hides(table->lesson, table->columns[column]->quantity) ? "hidden"
           : isnan(value)                                                ? ""
                          : decimals_write(text, value, table_decimals(table, column, NAN));
}

/* ---- The page ---- */

static const char style[] =
    "body{font:11pt/1.4 system-ui,sans-serif;max-width:44em;margin:1.5em auto;padding:0 1em;color:#000;background:#fff}"
    "h1{font-size:17pt;margin:0}h2{font-size:12pt;margin:1.1em 0 .2em;break-after:avoid}"
    "p{margin:.3em 0;overflow-wrap:anywhere}.said{color:#444;font-size:9.5pt}"
    ".answer{border-left:3px solid #000;padding:.1em .6em;white-space:pre-wrap}"
    "table{border-collapse:collapse;margin:.5em 0;font-size:10pt;font-variant-numeric:tabular-nums}"
    "th,td{padding:.1em .7em;text-align:right}thead{border-bottom:1px solid #000}tfoot{border-top:1px solid #000}"
    ".out{text-decoration:line-through;color:#666}table,figure{break-inside:avoid}figure{margin:.5em 0}"
    "svg{max-width:100%;height:auto;font-size:11px}@media print{body{margin:0;max-width:none}}";

static void add_element(Bytes *page, const char *opening, const char *text) {
    bytes_format(page, "<%s>", opening);
    html_append_text(page, text);
    bytes_format(page, "</%.*s>", (int)strcspn(opening, " "), opening);
}

static void add_answer(Bytes *page, const LessonStep *step) {
    char text[PARAGRAPH_BYTES + UNIT_BYTES + 1];
    add_element(page, "p", step->question);
    bytes_format(page, "\n<p class=answer>");
    add_element(page, step->answer[0] ? "b" : "i",
                step->answer[0] ? answer_of(step, text, sizeof text) : "Not answered");
    bytes_format(page, *verdict_of(step, text, sizeof text) ? " (%s)</p>\n" : "</p>\n", text);
}

static void add_table(Bytes *page, const TrialTable *table) {
    char text[QUANTITY_TEXT_BYTES];
    bytes_format(page, "<table><thead><tr><th>Trial</th>");
    for (size_t column = 0; column < table->column_count; column++)
        add_element(page, "th", table_heading(table, column, POWER_PLAIN, text));
    bytes_format(page, "</thead>\n");
    for (size_t row = 0; row < table->row_count; row++) {
        bytes_format(page, "<tr%s><td>%zu</td>", table->rows[row]->is_struck_out ? " class=out" : "", row + 1);
        for (size_t column = 0; column < table->column_count; column++)
            add_element(page, "td", cell_of(table, column, table_value(table, row, column), text));
        bytes_format(page, "\n");
    }
    bytes_format(page, "<tfoot>");
    for (int is_deviation = 0; is_deviation < 2 && table->row_count > 1; is_deviation++) {
        bytes_format(page, "<tr><th>%s</th>", is_deviation ? "Deviation" : "Mean");
        for (size_t column = 0; column < table->column_count; column++) {
            Summary summary = table_summary(table, column);
            add_element(page, "td",
                        summary_write(table, column, is_deviation ? summary.deviation : summary.mean, text));
        }
    }
    bytes_format(page, "</table>\n");
}

/* The area inside the axes, in a picture of 440 by 250. */
enum { PLOT_LEFT = 62, PLOT_WIDTH = 360, PLOT_TOP = 10, PLOT_HEIGHT = 200, PLOT_TICKS = 6 };

static Vec2 place_of(Box2 box, Vec2 point) {
    return (Vec2){PLOT_LEFT + PLOT_WIDTH * (point.x - box.low.x) / (box.high.x - box.low.x),
                  PLOT_TOP + PLOT_HEIGHT * (box.high.y - point.y) / (box.high.y - box.low.y)};
}

static void add_line(Bytes *page, Vec2 from, Vec2 to, const char *look) {
    bytes_format(page, "<path d=\"M%.1f %.1fL%.1f %.1f\" %s/>", from.x, from.y, to.x, to.y, look);
}

/* Widens the box to whole steps, and draws them. */
static Box2 add_grid(Bytes *page, Box2 box) {
    Vec2 step = {number_tick_step(box.high.x - box.low.x, PLOT_TICKS),
                 number_tick_step(box.high.y - box.low.y, PLOT_TICKS)};
    long first[2] = {lround(floor(box.low.x / step.x)), lround(floor(box.low.y / step.y))};
    long last[2] = {lround(ceil(box.high.x / step.x)), lround(ceil(box.high.y / step.y))};
    box = (Box2){{(double)first[0] * step.x, (double)first[1] * step.y},
                 {(double)last[0] * step.x, (double)last[1] * step.y}};
    for (int axis = 0; axis < 2; axis++) {
        for (long tick = first[axis]; tick <= last[axis]; tick++) {
            double at = (double)tick * (axis ? step.y : step.x);
            Vec2 from = place_of(box, axis ? (Vec2){box.low.x, at} : (Vec2){at, box.low.y});
            add_line(page, from, place_of(box, axis ? (Vec2){box.high.x, at} : (Vec2){at, box.high.y}),
                     tick == 0 ? "stroke=\"#000\"" : "stroke=\"#ccc\"");
            bytes_format(page, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>\n", from.x - (axis ? 5 : 0),
                         from.y + (axis ? 4 : 15), axis ? "end" : "middle",
                         number_show((char[NUMBER_BYTES]){0}, at, 5));
        }
    }
    return box;
}

static void add_plot(Bytes *page, const TrialTable *table, Graph graph) {
    static const char *const titles[] = {"text x=\"242\" y=\"244\" text-anchor=\"middle\"",
                                         "text transform=\"translate(12 110) rotate(-90)\" text-anchor=\"middle\""};
    char text[4 * QUANTITY_TEXT_BYTES];
    Fit fit = table_fit(table, graph);
    bytes_format(page, "<figure><svg width=\"440\" height=\"250\" viewBox=\"0 0 440 250\">\n");
    Box2 box = add_grid(page, fit.box);
    for (int axis = 0; axis < 2; axis++)
        add_element(page, titles[axis],
                    table_heading(table, (size_t)graph.columns[axis] - 1, graph.powers[axis], text));
    Vec2 ends[2];
    if (fit_line_within(&fit, box, ends))
        add_line(page, place_of(box, ends[0]), place_of(box, ends[1]), "stroke=\"#000\" stroke-dasharray=\"5 3\"");
    for (size_t i = 0; i < fit.count; i++)
        bytes_format(page, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\"/>", place_of(box, fit.points[i]).x,
                     place_of(box, fit.points[i]).y);
    bytes_format(page, "</svg>\n");
    add_element(page, "figcaption", fit_describe(&fit, table, graph, text, sizeof text));
    bytes_format(page, "</figure>\n");
}

static void add_step(Bytes *page, const Lesson *lesson, size_t index) {
    const LessonStep *step = &lesson->steps.items[index];
    TrialTable table = trial_table(lesson, index);
    char heading[HEADING_BYTES + 16];
    add_element(page, "h2", text_format(heading, sizeof heading, "%zu. %s", index + 1, step->heading));
    add_element(page, "p class=said", step->text);
    if (table.step == index && table.column_count > 0)
        add_table(page, &table);
    if (graph_is_of(step->graph, &table))
        add_plot(page, &table, step->graph);
    if (step->question_kind != QUESTION_NONE)
        add_answer(page, step);
}

void hand_in_page(Bytes *text, const Lesson *lesson, const char *title) {
    bytes_format(text, "<!doctype html>\n<meta charset=utf-8><meta name=viewport content=\"width=device-width\">\n");
    add_element(text, "title", title);
    bytes_format(text, "\n<style>%s</style>\n", style);
    add_element(text, "h1", title);
    add_element(text, "p", lesson->pupil);
    for (size_t i = 0; i < lesson->steps.count; i++)
        add_step(text, lesson, i);
}

/* ---- The CSV ---- */

/* A spreadsheet takes a cell that begins with one of these for a formula, even in quotes. An apostrophe stops that. */
static void add_text_cell(Bytes *csv, const char *text, char end) {
    const char *first = text + strspn(text, " ");
    bytes_format(csv, *first && strchr("=+-@", *first) ? "\"'" : *text ? "\"" : "");
    for (const char *at = text; *at; at++)
        bytes_format(csv, *at == '"' ? "\"\"" : "%c", *at);
    bytes_format(csv, *text ? "\"%c" : "%c", end);
}

/* Tables share the columns whose headings and quantities are the same. */
typedef struct {
    Quantity quantity;
    char heading[QUANTITY_TEXT_BYTES];
} SharedColumn;

typedef ARRAY(SharedColumn) SharedColumns;

static bool is_shared(const SharedColumn *shared, const TrialTable *table, size_t column) {
    return quantity_equal(shared->quantity, table->columns[column]->quantity) &&
           strcmp(shared->heading, table_heading(table, column, POWER_PLAIN, (char[QUANTITY_TEXT_BYTES]){0})) == 0;
}

static SharedColumns list_columns(const Lesson *lesson) {
    SharedColumns all = {0};
    for (size_t step = 0; step < lesson->steps.count; step++) {
        TrialTable table = trial_table(lesson, step);
        for (size_t column = 0; column < table.column_count; column++) {
            SharedColumn own = {.quantity = table.columns[column]->quantity};
            bool is_known = false;
            table_heading(&table, column, POWER_PLAIN, own.heading);
            FOR_EACH (const SharedColumn, shared, &all)
                is_known |= is_shared(shared, &table, column);
            if (!is_known)
                array_push(&all, own);
        }
    }
    return all;
}

static void add_trials(Bytes *csv, const TrialTable *table, const SharedColumns *all) {
    for (size_t row = 0; row < table->row_count; row++) {
        add_text_cell(csv, table->lesson->pupil, ',');
        bytes_format(csv, "%zu,%zu,", table->step + 1, row + 1);
        FOR_EACH (const SharedColumn, shared, all) {
            for (size_t column = 0; column < table->column_count; column++)
                if (is_shared(shared, table, column))
                    bytes_format(csv, "%s",
                                 cell_of(table, column, table_value(table, row, column), (char[NUMBER_BYTES]){0}));
            bytes_format(csv, ",");
        }
        bytes_format(csv, ",,%s\n", table->rows[row]->is_struck_out ? "struck out" : "");
    }
}

static void add_question(Bytes *csv, const Lesson *lesson, size_t index, size_t columns) {
    const LessonStep *step = &lesson->steps.items[index];
    char text[PARAGRAPH_BYTES + UNIT_BYTES + 1];
    add_text_cell(csv, lesson->pupil, ',');
    bytes_format(csv, "%zu,,", index + 1);
    for (size_t i = 0; i < columns; i++)
        bytes_format(csv, ",");
    add_text_cell(csv, step->question, ',');
    add_text_cell(csv, answer_of(step, text, sizeof text), ',');
    add_text_cell(csv, verdict_of(step, text, sizeof text), '\n');
}

void hand_in_csv(Bytes *text, const Lesson *lesson) {
    SharedColumns all = list_columns(lesson);
    bytes_format(text, "\xEF\xBB\xBFPupil,Step,Trial,"); /* without the mark, Excel does not read it as UTF-8 */
    FOR_EACH (const SharedColumn, shared, &all)
        add_text_cell(text, shared->heading, ',');
    bytes_format(text, "Question,Answer,Note\n");
    for (size_t step = 0; step < lesson->steps.count; step++) {
        TrialTable table = trial_table(lesson, step);
        if (table.step == step)
            add_trials(text, &table, &all);
    }
    for (size_t step = 0; step < lesson->steps.count; step++)
        if (lesson->steps.items[step].question_kind != QUESTION_NONE)
            add_question(text, lesson, step, all.count);
    array_free(&all);
}
