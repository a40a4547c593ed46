#include "screens/panels/plots.h"

#include "widgets/chart.h"

#define HISTOGRAM_REACH 3.0 /* root-mean-square speeds */
enum { AVERAGED_TICKS = 45, CURVES = 3, LEAST_HEIGHT = 80, MOST_HEIGHT = 130 };

/* Each speed is measured in the root-mean-square speed that its own mass has at the common temperature, so that
 * one curve holds for a mixture too. */
static void count_speeds(const Frame *frame, double *bins) {
    size_t count = frame_count(frame);
    double mean_energy = frame->measures.kinetic / (double)count;
    for (size_t i = 0; i < count && mean_energy > 0; i++) {
        Body body = frame_body(frame, i, 1);
        double speed = sqrt(measures_mass_of(&body) * vec3_dot(body.velocity, body.velocity) / 2 / mean_energy);
        /* The nudge keeps a crowd all at the mean speed from flickering between the two bins that meet there. */
        bins[(int)lesser(speed / HISTOGRAM_REACH * HISTOGRAM_BINS + 1e-6, HISTOGRAM_BINS - 1)] += 1 / (double)count;
    }
}

void plots_follow(Plots *plots, const Shown *shown) {
    const Frame *frame = shown->frame;
    WorldCore core = frame_core(frame);
    plots->samples[frame->age % KEPT_TICKS] =
        (Sample){frame->mode_index, frame->setup.run, frame->age, world_seconds(&core), frame->measures};
    plots->binned_ticks = !shown_looks(shown)->lab.histogram ? 0 : frame->is_tick ? plots->binned_ticks + 1 : 1;
    if (plots->binned_ticks == 0)
        return;
    double bins[HISTOGRAM_BINS] = {0};
    count_speeds(frame, bins);
    for (int i = 0; i < HISTOGRAM_BINS; i++)
        plots->bins[i] += (bins[i] - plots->bins[i]) / lesser((double)plots->binned_ticks, AVERAGED_TICKS);
}

static double energy_curve(const Measures *measures, int curve) {
    return curve == 0   ? measures_energy(measures)
           : curve == 1 ? measures->kinetic
                        : measures->potential + measures->turning;
}

static double momentum_curve(const Measures *measures, int curve) {
    return curve == 0 ? measures->momentum.x : curve == 1 ? measures->momentum.y : measures->momentum.z;
}

static void draw_plot(const Ui *ui, Rect rect, const Frame *frame, const Plots *plots, const char *title,
                      const char *const *names, double (*value)(const Measures *measures, int curve)) {
    const Colour colours[CURVES] = {ui->palette.accent, ui->palette.good, ui->palette.cool};
    Vec2 points[CURVES][PLOT_TICKS + 1];
    Series series[CURVES];
    WorldCore core = frame_core(frame);
    double right = greater(world_seconds(&core), (double)PLOT_TICKS / TICKS_PER_SECOND),
           left = right - (double)PLOT_TICKS / TICKS_PER_SECOND;
    int curves = 0;
    for (; curves < CURVES && names[curves]; curves++) {
        series[curves] = (Series){names[curves], colours[curves], (SeriesStyle)curves, points[curves], 0};
        for (long age = frame->age > PLOT_TICKS ? frame->age - PLOT_TICKS : 0; age <= frame->age; age++) {
            const Sample *sample = &plots->samples[age % KEPT_TICKS];
            if (sample->age == age && sample->run == frame->setup.run && sample->mode == frame->mode_index &&
                sample->seconds >= left && sample->seconds <= right)
                points[curves][series[curves].count++] = (Vec2){sample->seconds, value(&sample->measures, curves)};
        }
    }
    ui_chart(ui, rect, &(Chart){title, "s", left, right, series, curves});
}

static void draw_energy(const Ui *ui, Rect rect, const Frame *frame, const Plots *plots) {
    const Measures *now = &frame->measures;
    const char *rest = now->turning > 0 ? now->potential > 0 ? "other" : "spin" : now->potential > 0 ? "height" : NULL;
    char title[64];
    text_format(title, sizeof title, "Energy  %.7g%s", measures_energy(now), frame->mode->pace ? "" : " J");
    draw_plot(ui, rect, frame, plots, title, (const char *[]){"total", rest ? "motion" : NULL, rest}, energy_curve);
}

static void draw_momentum(const Ui *ui, Rect rect, const Frame *frame, const Plots *plots) {
    draw_plot(ui, rect, frame, plots, frame->mode->pace ? "Momentum" : "Momentum, kg m/s",
              (const char *[]){"x", "y", mode_is_flat(frame->mode) ? NULL : "z"}, momentum_curve);
}

static void draw_histogram(const Ui *ui, Rect rect, const Frame *frame, const Plots *plots) {
    enum { CURVE_POINTS = 60 };
    Vec2 bars[HISTOGRAM_BINS], curve[CURVE_POINTS + 1];
    double now[HISTOGRAM_BINS] = {0}, width = HISTOGRAM_REACH / HISTOGRAM_BINS;
    if (plots->binned_ticks == 0)
        count_speeds(frame, now);
    for (int i = 0; i < HISTOGRAM_BINS; i++)
        bars[i] = (Vec2){(i + 0.5) * width, (plots->binned_ticks > 0 ? plots->bins[i] : now[i]) / width};
    for (int i = 0; i <= CURVE_POINTS; i++)
        curve[i] = (Vec2){HISTOGRAM_REACH * i / CURVE_POINTS,
                          maxwell_boltzmann(HISTOGRAM_REACH * i / CURVE_POINTS, mode_is_flat(frame->mode) ? 2 : 3)};
    const Series series[] = {{"Maxwell", ui->palette.accent, SERIES_SOLID, curve, COUNT_OF(curve)},
                             {"counted", ui->palette.good, SERIES_BARS, bars, COUNT_OF(bars)}};
    ui_chart(ui, rect, &(Chart){"Speed over its mass's rms", "\u00D7", 0, HISTOGRAM_REACH, series, COUNT_OF(series)});
}

typedef void ChartDrawer(const Ui *ui, Rect rect, const Frame *frame, const Plots *plots);

static int list_charts(const Looks *looks, ChartDrawer **charts) {
    int count = 0;
    if (looks->lab.histogram)
        charts[count++] = draw_histogram;
    if (looks->lab.plots) {
        charts[count++] = draw_energy;
        charts[count++] = draw_momentum;
    }
    return count;
}

void plots_page(const Builder *builder, Rect *room, int height, const Plots *plots) {
    static const char *const actions[] = {"plots", "histogram", "centre_of_mass"};
    Ui *ui = builder->ui;
    ChartDrawer *charts[3];
    int count = list_charts(shown_looks(builder->shown), charts), top = room->top;
    ui_scope(ui, "charts");
    for (size_t i = 0; i < COUNT_OF(actions); i++)
        action_switch(builder, ui_row(ui, room, 12), actions[i]);
    int each = int_clamp((height - (room->top - top)) / (count > 0 ? count : 1), ui_units(ui, LEAST_HEIGHT),
                         ui_units(ui, MOST_HEIGHT));
    for (int i = 0; i < count; i++) {
        Rect rect = rect_cut_top(room, each);
        rect_cut_top(&rect, ui_units(ui, UI_GAP));
        if (ui_draws(ui))
            charts[i](ui, rect, builder->shown->frame, plots);
    }
}

void plots_cards(const Ui *ui, const Shown *shown, Rect area, const Plots *plots) {
    ChartDrawer *charts[3];
    int pad = ui_units(ui, UI_GAP), count = list_charts(shown_looks(shown), charts);
    area = rect_inset(area, pad, pad);
    Rect column = rect_cut_left(&area, (int)lesser(ui_units(ui, 150), area.width));
    int height = (int)lesser(ui_units(ui, 90), column.height / 3.0 - pad);
    for (int i = count - 1; i >= 0 && ui_draws(ui); i--) {
        Rect card = rect_cut_bottom(&column, height);
        rect_cut_bottom(&column, pad);
        ui_box(ui, card, 3, colour_faded(ui->palette.panel, 0.93));
        charts[i](ui, rect_inset(card, pad, pad), shown->frame, plots);
    }
}
