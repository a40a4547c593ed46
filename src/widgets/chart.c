#include "widgets/chart.h"

#include "widgets/widgets.h"

typedef struct {
    Rect area;
    double left, right, low, high;
} Plot;

static Vec2 pixel_of(const Plot *plot, Vec2 point) {
    return (Vec2){plot->area.left + plot->area.width * (point.x - plot->left) / (plot->right - plot->left),
                  rect_bottom(plot->area) - plot->area.height * (point.y - plot->low) / (plot->high - plot->low)};
}

static double fit_vertically(Plot *plot, const Chart *chart, int most_ticks) {
    for (const Series *series = chart->series; series < chart->series + chart->series_count; series++) {
        for (size_t i = 0; i < series->count; i++) {
            plot->low = lesser(series->points[i].y, plot->low);
            plot->high = greater(series->points[i].y, plot->high);
        }
    }
    double span = plot->high - plot->low, step = number_tick_step(span > 1e-100 && span < 1e100 ? span : 1, most_ticks);
    plot->low = step * clamp(floor(plot->low / step + 1e-6), -most_ticks, 0);
    plot->high = greater(step * clamp(ceil(plot->high / step + 0.05), 0, most_ticks + 1), plot->low + step);
    return step;
}

static void draw_axes(const Ui *ui, const Plot *plot, double y_step, const char *x_unit) {
    const Palette *palette = &ui->palette;
    Rect area = plot->area;
    int line = pen_line(ui->pen), thin = int_greater(ui_units(ui, 0.5), 1), label = ui_units(ui, 40);
    char text[NUMBER_BYTES + 16];
    for (long tick = lround(plot->low / y_step); tick <= lround(plot->high / y_step); tick++) {
        int y = (int)pixel_of(plot, (Vec2){0, (double)tick * y_step}).y;
        ui_box(ui, (Rect){area.left, y, area.width, thin}, 0, tick == 0 ? palette->border : palette->control);
        ui_text(ui, (Rect){area.left - label - ui_units(ui, 3), y - line / 2, label, line}, ALIGN_RIGHT, palette->dim,
                number_show(text, (double)tick * y_step, 3));
    }
    double step = number_tick_step(plot->right - plot->left, int_clamp(area.width / ui_units(ui, 30), 2, 8));
    for (double tick = ceil(plot->left / step - 1e-9); tick * step <= plot->right + 1e-9 * step && tick < 1e15;
         tick++) { /* NOLINT(cert-flp30-c,clang-analyzer-security.FloatLoopCounter): whole numbers */
        int x = (int)pixel_of(plot, (Vec2){tick * step, 0}).x;
        ui_box(ui, (Rect){x, rect_bottom(area), thin, ui_units(ui, 2)}, 0, palette->border);
        number_show(text, tick * step, 5);
        if (x + (text_width(ui->pen, text) + ui_units(ui, 6)) / 2 < rect_right(area) - text_width(ui->pen, x_unit))
            ui_text(ui, (Rect){x - label / 2, rect_bottom(area) + ui_units(ui, 2), label, line}, ALIGN_MIDDLE,
                    palette->dim, text);
    }
    ui_text(ui, (Rect){area.left, rect_bottom(area) + ui_units(ui, 2), area.width, line}, ALIGN_RIGHT, palette->dim,
            x_unit);
}

/* Draws one stretch of a line. `*along` is how far the line has come, for the pattern. */
static void draw_stretch(const Ui *ui, Vec2 from, Vec2 to, const Series *series, double *along) {
    double width = ui->pen.scale, length = vec2_length(vec2_sub(to, from));
    double period = width * (series->style == SERIES_DASHED ? 7 : 3),
           inked = series->style == SERIES_DASHED ? 3.5 * width : 0.3 * width;
    if (series->style == SERIES_SOLID || !(length < 1e4)) {
        draw_line(ui->pen.list, from, to, width, series->colour);
        return;
    }
    Vec2 direction = vec2_unit(vec2_sub(to, from));
    for (int dash = 0; dash * period - fmod(*along, period) < length; dash++) {
        double start = dash * period - fmod(*along, period);
        if (start + inked > 0)
            draw_line(ui->pen.list, vec2_add_scaled(from, direction, greater(start, 0)),
                      vec2_add_scaled(from, direction, lesser(start + inked, length)), width, series->colour);
    }
    *along += length;
}

static void draw_series(const Ui *ui, const Plot *plot, const Series *series, bool are_trials) {
    double along = 0;
    Vec2 last = {0, 0};
    for (size_t i = 0; i < series->count; i++) {
        Vec2 point = pixel_of(plot, series->points[i]);
        if (series->style == SERIES_BARS) {
            double half = (pixel_of(plot, series->points[1]).x - pixel_of(plot, series->points[0]).x) / 2;
            int left = (int)(point.x - half), top = (int)clamp(point.y, plot->area.top, rect_bottom(plot->area));
            ui_box(ui,
                   (Rect){left, top, (int)greater((int)(point.x + half) - left - (half > 2), 1),
                          rect_bottom(plot->area) - top},
                   0, colour_faded(series->colour, 0.55));
        } else if (series->style == SERIES_POINTS) {
            draw_disc(ui->pen.list, point, (i == 0 || are_trials ? 2.2 : 1.2) * ui->pen.scale, series->colour);
        } else if (i > 0 && i + 1 < series->count && vec2_length(vec2_sub(point, last)) < ui->pen.scale) {
            continue;
        } else if (i > 0) {
            draw_stretch(ui, last, point, series, &along);
        }
        last = point;
    }
}

const Vec2 *series_point_at(const Series *series, double x, double about) {
    const Vec2 *nearest = series->count > 0 ? series->points : NULL;
    for (size_t i = 1; i < series->count; i++)
        nearest = fabs(series->points[i].x - x) <= fabs(nearest->x - x) ? &series->points[i] : nearest;
    for (size_t i = 0; i < series->count && series->style == SERIES_POINTS; i++)
        if (fabs(series->points[i].x - nearest->x) <= about)
            return &series->points[i];
    return nearest;
}

static const Vec2 *point_nearest(const Plot *plot, const Series *series, double x) {
    const double pixels = 4;
    return series_point_at(series, x, pixels * (plot->right - plot->left) / plot->area.width);
}

/* The place at `x` on the line from its nearest point to the next. The points must be in order of x. */
static Vec2 point_between(const Series *series, const Vec2 *nearest, double x) {
    bool goes_on = x > nearest->x;
    if (nearest == series->points + (goes_on ? series->count - 1 : 0))
        return *nearest;
    Vec2 step = vec2_sub(nearest[goes_on ? 1 : -1], *nearest);
    return vec2_add_scaled(*nearest, step, (x - nearest->x) / step.x);
}

/* With the pointer over the chart, the legend gives the values there in place of the names. */
static void draw_legend(const Ui *ui, Rect row, const Plot *plot, const Chart *chart) {
    bool reads = ui_is_over(ui, plot->area);
    double x = plot->left + (plot->right - plot->left) * (ui->pointer.x - plot->area.left) / plot->area.width;
    for (const Series *series = chart->series; series < chart->series + chart->series_count; series++) {
        const Vec2 *point = reads ? point_nearest(plot, series, x) : NULL;
        Vec2 between;
        if (point && series->style == SERIES_POINTS) {
            x = point->x;
        } else if (point && chart->series->style == SERIES_POINTS) { /* so that a curve is read just at that dot */
            between = point_between(series, point, x);
            point = &between;
        }
        char value[NUMBER_BYTES];
        double along = 0;
        if (!series->name || row.width < ui_units(ui, 20))
            continue;
        Rect swatch = rect_cut_left(&row, ui_units(ui, 13));
        Vec2 start = {swatch.left, rect_middle(swatch).y};
        if (series->style == SERIES_POINTS)
            draw_disc(ui->pen.list, rect_middle(swatch), 2 * ui->pen.scale, series->colour);
        else if (series->style == SERIES_BARS)
            ui_box(ui, rect_centred(swatch, ui_units(ui, 7), ui_units(ui, 7)), 0, colour_faded(series->colour, 0.55));
        else
            draw_stretch(ui, start, vec2_add(start, (Vec2){ui_units(ui, 10), 0}), series, &along);
        const char *text = point ? number_show(value, point->y, 4) : series->name;
        ui_text(ui, row, ALIGN_LEFT, ui->palette.text, text);
        rect_cut_left(&row, text_width(ui->pen, text) + ui_units(ui, 5));
        if (point)
            draw_disc(ui->pen.list, pixel_of(plot, *point), 2 * ui->pen.scale, series->colour);
    }
}

void ui_chart(const Ui *ui, Rect rect, const Chart *chart) {
    if (!ui_draws(ui) || !(chart->right > chart->left))
        return;
    int line = pen_line(ui->pen);
    bool has_names = chart->series_count > 0 && chart->series[0].name;
    Rect title = rect_cut_top(&rect, line), legend = rect_cut_top(&rect, has_names ? line : 0);
    rect_cut_top(&rect, line / 2 + ui_units(ui, 1));
    rect_cut_bottom(&rect, line + ui_units(ui, 2));
    rect_cut_left(&rect, ui_units(ui, 28));
    if (rect_is_empty(rect))
        return;
    Plot plot = {rect, chart->left, chart->right, 0, 0};
    ui_text(ui, title, ALIGN_LEFT, ui->palette.text, chart->title);
    draw_axes(ui, &plot, fit_vertically(&plot, chart, int_clamp(rect.height / (line + line / 2) - 1, 2, 6)),
              chart->x_unit);
    for (int i = chart->series_count - 1; i >= 0; i--)
        draw_series(ui, &plot, &chart->series[i], chart->are_trials);
    draw_legend(ui, legend, &plot, chart);
    if (ui_is_over(ui, rect)) {
        char text[2 * NUMBER_BYTES + 16];
        ui_box(ui, (Rect){(int)ui->pointer.x, rect.top, 1, rect.height}, 0, ui->palette.dim);
        double x = plot.left + (plot.right - plot.left) * (ui->pointer.x - rect.left) / rect.width;
        const Vec2 *point = chart->series_count > 0 ? point_nearest(&plot, chart->series, x) : NULL;
        number_show(text, point && chart->series->style == SERIES_POINTS ? point->x : x, 4);
        text_append(text, sizeof text, " %s", chart->x_unit);
        if (point && !has_names) {
            char value[NUMBER_BYTES];
            text_append(text, sizeof text, ": %s", number_show(value, point->y, 4));
            draw_disc(ui->pen.list, pixel_of(&plot, *point), 2 * ui->pen.scale, chart->series->colour);
        }
        ui_text(ui, (Rect){rect.left, rect.top, rect.width, line}, ALIGN_RIGHT, ui->palette.dim, text);
    }
}
