#include "lesson/trials.h"

#include <string.h>

TrialTable trial_table(const Lesson *lesson, size_t step) {
    while (step > 0 && step_count_items(&lesson->steps.items[step], COMMAND_COLUMN) == 0)
        step--;
    TrialTable table = {lesson, .step = step};
    FOR_EACH_ITEM (item, &lesson->steps.items[step], COMMAND_COLUMN)
        table.columns[table.column_count++] = item;
    FOR_EACH (const TrialRow, trial, &lesson->trials)
        if (trial->step == step)
            table.rows[table.row_count++] = trial;
    return table;
}

double table_value(const TrialTable *table, size_t row, size_t column) {
    return lesson_hides(table->lesson, table->columns[column]->quantity) ? NAN : table->rows[row]->values[column];
}

/* Those of its largest, and up to two more if its smallest would be left with under three digits. */
int table_decimals(const TrialTable *table, size_t column, double more) {
    Quantity quantity = table->columns[column]->quantity;
    double largest = 0, least = INFINITY;
    for (size_t row = 0; row <= table->row_count; row++) {
        double size = fabs(row < table->row_count ? table_value(table, row, column) : more);
        largest = size > largest ? size : largest;
        least = size < least && size > 1e-7 ? size : least;
    }
    int decimals = quantity_decimals(quantity, largest);
    return least <= largest ? int_clamp(quantity_decimals(quantity, least) - (least >= 1), decimals, decimals + 2)
                            : decimals;
}

static char *with_power(const char *base, Power power, char *text) {
    static const char *const marks[POWER_KINDS][2] = {{"", ""}, {"", "\u00B2"}, {"\u221A", ""}, {"1/", ""}};
    bool is_bracketed = power != POWER_PLAIN && (strpbrk(base, " /") || strstr(base, "\u00B2"));
    is_bracketed &= power != POWER_INVERSE || strpbrk(base, " /");
    return text_format(text, QUANTITY_TEXT_BYTES,
                       !*base         ? "%.0s"
                       : is_bracketed ? "%s(%s)%s"
                                      : "%s%s%s",
                       marks[power][0], base, marks[power][1]);
}

char *table_symbol(const TrialTable *table, size_t column, Power power, char *text) {
    return with_power(item_label(table->columns[column], (char[QUANTITY_TEXT_BYTES]){0}), power, text);
}

static char *unit_of(const TrialTable *table, size_t column, Power power, char *text) {
    return with_power(lesson_unit(table->lesson, table->columns[column]->quantity), power, text);
}

char *table_heading(const TrialTable *table, size_t column, Power power, char *text) {
    char unit[QUANTITY_TEXT_BYTES];
    table_symbol(table, column, power, text);
    if (*unit_of(table, column, power, unit))
        text_append(text, QUANTITY_TEXT_BYTES, " (%s)", unit);
    return text;
}

static double counted_value(const TrialTable *table, size_t row, size_t column, Power power) {
    double value = table->rows[row]->is_struck_out ? NAN : table_value(table, row, column);
    const double powers[POWER_KINDS] = {value, square(value), sqrt(value), 1 / value};
    return fabs(powers[power]) < 1e100 ? powers[power] : NAN;
}

Summary table_summary(const TrialTable *table, size_t column) {
    double count = 0, mean = 0, squares = 0;
    for (size_t row = 0; row < table->row_count; row++) { /* Welford's method */
        double value = counted_value(table, row, column, POWER_PLAIN), off = value - mean;
        if (isnan(value))
            continue;
        mean += off / ++count;
        squares += off * (value - mean);
    }
    return (Summary){count > 0 ? mean : NAN, count > 1 ? sqrt(squares / (count - 1)) : NAN};
}

char *summary_write(const TrialTable *table, size_t column, double value, char *text) {
    *text = '\0';
    return isnan(value) ? text : decimals_write(text, value, int_greater(table_decimals(table, column, NAN), 1));
}

Graph table_graph(const TrialTable *table, size_t step) {
    while (step > table->step && !graph_is_of(table->lesson->steps.items[step].graph, table))
        step--;
    return table->lesson->steps.items[step].graph;
}

static void fit_line(Fit *fit) {
    Vec2 mean = {0, 0};
    double xx = 0, xy = 0, yy = 0;
    for (size_t i = 0; i < fit->count; i++)
        mean = vec2_add_scaled(mean, fit->points[i], 1 / (double)fit->count);
    for (size_t i = 0; i < fit->count; i++) {
        Vec2 off = vec2_sub(fit->points[i], mean);
        xx += off.x * off.x;
        xy += off.x * off.y;
        yy += off.y * off.y;
    }
    const double rounding = 1e-9;
    Vec2 size = vec2_sub(fit->box.high, fit->box.low);
    fit->has_line = xx > square(rounding * size.x);
    bool is_level = yy <= square(rounding * size.y) || fabs(xy) * size.x <= rounding * xx * size.y;
    fit->slope = fit->has_line && !is_level ? xy / xx : 0;
    fit->intercept = mean.y - fit->slope * mean.x;
    fit->intercept = fabs(fit->intercept) > 1e-4 * size.y ? fit->intercept : 0;
    fit->r_squared = yy > square(rounding * size.y) ? fit->slope * xy / yy : NAN;
}

Fit table_fit(const TrialTable *table, Graph graph) {
    const double least_size = 1e-7;
    Fit fit = {0};
    for (size_t row = 0; row < table->row_count; row++) {
        Vec2 point = {counted_value(table, row, (size_t)graph.columns[0] - 1, graph.powers[0]),
                      counted_value(table, row, (size_t)graph.columns[1] - 1, graph.powers[1])};
        if (isnan(point.x) || isnan(point.y))
            continue;
        fit.points[fit.count++] = point;
        fit.box = (Box2){box_between(fit.box.low, point).low, box_between(fit.box.high, point).high};
    }
    fit.box.high.x += fit.box.high.x - fit.box.low.x < least_size;
    fit.box.high.y += fit.box.high.y - fit.box.low.y < least_size;
    fit_line(&fit);
    return fit;
}

bool fit_line_within(const Fit *fit, Box2 box, Vec2 *ends) {
    double from = box.low.x, to = box.high.x;
    if (fit->slope != 0) {
        double low = (box.low.y - fit->intercept) / fit->slope, high = (box.high.y - fit->intercept) / fit->slope;
        from = greater(lesser(low, high), from);
        to = lesser(greater(low, high), to);
    }
    ends[0] = (Vec2){from, fit->intercept + fit->slope * from};
    ends[1] = (Vec2){to, fit->intercept + fit->slope * to};
    return fit->has_line && from < to;
}

char *fit_describe(const Fit *fit, const TrialTable *table, Graph graph, char *text, size_t size) {
    char units[2][QUANTITY_TEXT_BYTES], number[NUMBER_BYTES];
    if (!fit->has_line)
        return text_format(text, size, "A line needs two trials that differ in %s.",
                           table_symbol(table, (size_t)graph.columns[0] - 1, graph.powers[0], units[0]));
    for (int axis = 0; axis < 2; axis++)
        unit_of(table, (size_t)graph.columns[axis] - 1, graph.powers[axis], units[axis]);
    text_format(text, size, "Slope %s", number_show(number, fit->slope, 4));
    if (strcmp(units[0], units[1]) != 0)
        text_append(text, size, "%s%s%s%s", *units[1] ? " " : "", units[1], *units[0] ? " per " : "", units[0]);
    text_append(text, size, ", intercept %s%s%s", number_show(number, fit->intercept, 3), *units[1] ? " " : "",
                units[1]);
    if (fit->count > 2 && !isnan(fit->r_squared))
        text_append(text, size, ", r\u00B2=%.3f", fit->r_squared);
    return text;
}
