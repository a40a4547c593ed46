/* The plots of energy and momentum, and the histogram of speeds. */
#include "app/app.h"

#define HISTOGRAM_REACH 3.0 /* root-mean-square speeds */
#define HISTOGRAM_TOP 1.5   /* the curves peak near 1 */
enum { AVERAGED_TICKS = 45, CHART_UNITS = 125, GRAPH_UNITS = 40, CURVES = 3 };

void lab_clear(Lab *lab) {
    lab->sample_count = lab->binned_ticks = 0;
}

/* Each speed is measured in the root-mean-square speed that its own mass has at the common temperature, so that
 * one curve holds for a mixture too. */
static void count_speeds(const Timeline *timeline, double *bins) {
    size_t count = timeline_count(timeline);
    double mean_energy = measures_take(timeline, 1).kinetic / (double)count;
    for (int i = 0; i < HISTOGRAM_BINS; i++)
        bins[i] = 0;
    for (size_t i = 0; i < count && mean_energy > 0; i++) {
        Body body = timeline_body(timeline, i, 1);
        double speed = sqrt(measures_mass_of(&body) * vec3_dot(body.velocity, body.velocity) / 2 / mean_energy);
        /* The nudge keeps a crowd all at the mean speed from flickering between the two bins that meet there. */
        bins[(int)lesser(speed / HISTOGRAM_REACH * HISTOGRAM_BINS + 1e-6, HISTOGRAM_BINS - 1)] += 1 / (double)count;
    }
}

void lab_after_tick(App *app) {
    Lab *lab = &app->lab;
    if (app_settings(app)->lab.plots)
        lab->samples[lab->sample_count++ % PLOT_TICKS] = measures_take(&app->timeline, 1);
    else
        lab->sample_count = 0;
    lab->binned_ticks = app_settings(app)->lab.histogram ? lab->binned_ticks + 1 : 0;
    if (lab->binned_ticks == 0)
        return;
    double bins[HISTOGRAM_BINS];
    count_speeds(&app->timeline, bins);
    for (int i = 0; i < HISTOGRAM_BINS; i++)
        lab->bins[i] += (bins[i] - lab->bins[i]) / lesser((double)lab->binned_ticks, AVERAGED_TICKS);
}

typedef struct {
    char title[64];
    const char *names[CURVES]; /* NULL for one that is left out */
    double (*value)(const Measures *measures, int curve);
    bool is_signed;
} Plot;

static double energy_curve(const Measures *measures, int curve) {
    return curve == 0   ? measures_energy(measures)
           : curve == 1 ? measures->kinetic
                        : measures->potential + measures->turning;
}

static double momentum_curve(const Measures *measures, int curve) {
    return curve == 0 ? measures->momentum.x : curve == 1 ? measures->momentum.y : measures->momentum.z;
}

static Colour curve_colour(const Ui *ui, int curve) {
    return curve == 0   ? ui->palette->accent
           : curve == 1 ? ui->palette->good
                        : colour_from_hsv(0.85, 0.55, ui->palette->vivid);
}

/* Draws the card with its title and legend, and returns the room for the graph. */
static Rect draw_chart_card(const Ui *ui, Rect card, const char *title, const char *const *names) {
    int pad = ui_pad(ui), line = pen_line(ui->pen), x = card.left + pad;
    ui_card(ui, card, ui->palette->border);
    text_draw_within(ui->pen, x, card.top + pad / 2, card.width - 2 * pad, ui->palette->text, title);
    for (int curve = 0; curve < CURVES; curve++)
        if (names[curve])
            x = text_draw(ui->pen, x, card.top + card.height - line - pad / 2, curve_colour(ui, curve), names[curve]) +
                3 * pad / 2;
    return (Rect){card.left + pad, card.top + line + pad, card.width - 2 * pad, card.height - 2 * line - 2 * pad};
}

static void draw_plot(const Lab *lab, const Ui *ui, Rect card, const Plot *plot) {
    enum { STRIDE = 3 };
    Rect graph = draw_chart_card(ui, card, plot->title, plot->names);
    long first = lab->sample_count > PLOT_TICKS ? (lab->sample_count - PLOT_TICKS) / STRIDE * STRIDE + STRIDE : 0;
    double largest = 1e-300, zero = graph.top + graph.height * (plot->is_signed ? 0.5 : 1);
    for (long i = first; i < lab->sample_count; i++)
        for (int curve = 0; curve < CURVES; curve++)
            largest = greater(largest, fabs(plot->value(&lab->samples[i % PLOT_TICKS], curve)));
    draw_box(ui->pen.list, (Rect){graph.left, (int)zero, graph.width, 1}, ui->palette->dim);
    for (int curve = CURVES - 1; curve >= 0; curve--) {
        Vec2 last = {0, 0};
        for (long i = first; plot->names[curve] && i < lab->sample_count; i += STRIDE) {
            Vec2 point = {graph.left + graph.width * (double)(i - first) / PLOT_TICKS,
                          zero - 0.92 * (zero - graph.top) *
                                     (plot->value(&lab->samples[i % PLOT_TICKS], curve) / largest)};
            if (i > first)
                draw_line(ui->pen.list, last, point, 0.8 * ui->pen.scale + 0.4, curve_colour(ui, curve));
            last = point;
        }
    }
}

static void draw_histogram(const App *app, const Ui *ui, Rect card) {
    enum { CURVE_POINTS = 60 };
    Rect graph =
        draw_chart_card(ui, card, "speeds, 0 to 3 \u00D7 rms", (const char *[]){"Maxwell-Boltzmann", NULL, NULL});
    double now[HISTOGRAM_BINS] = {0};
    if (app->lab.binned_ticks == 0)
        count_speeds(&app->timeline, now);
    for (int i = 0; i < HISTOGRAM_BINS; i++) {
        double density = (app->lab.binned_ticks > 0 ? app->lab.bins[i] : now[i]) * HISTOGRAM_BINS / HISTOGRAM_REACH;
        int height = (int)lround(graph.height * lesser(density / HISTOGRAM_TOP, 1));
        int left = graph.width * i / HISTOGRAM_BINS, right = graph.width * (i + 1) / HISTOGRAM_BINS;
        draw_box(ui->pen.list, (Rect){graph.left + left, graph.top + graph.height - height, right - left - 1, height},
                 colour_faded(ui->palette->good, 0.7));
    }
    Vec2 last = {graph.left, graph.top + graph.height};
    for (int i = 1; i <= CURVE_POINTS; i++) {
        double part = (double)i / CURVE_POINTS,
               density = maxwell_boltzmann(part * HISTOGRAM_REACH, app_mode(app)->framing.half.z == 0 ? 2 : 3);
        Vec2 point = {graph.left + graph.width * part, graph.top + graph.height * (1 - density / HISTOGRAM_TOP)};
        draw_line(ui->pen.list, last, point, ui->pen.scale, ui->palette->accent);
        last = point;
    }
}

void lab_draw_charts(const App *app, const Ui *ui) {
    const Settings *settings = app_settings(app);
    int pad = ui_pad(ui), writing = 2 * pen_line(ui->pen) + 2 * pad;
    int height = (int)clamp(ui->free.height / 3.0 - pad, writing + pad, writing + GRAPH_UNITS * ui->pen.scale * 1.4);
    Rect card = {2 * pad, ui->free.top + ui->free.height - height - pad / 2, CHART_UNITS * ui->pen.scale, height};
    if (settings->lab.histogram) {
        draw_histogram(app, ui, card);
        card.top -= height + pad;
    }
    if (!settings->lab.plots)
        return;
    Measures now = measures_take(&app->timeline, 1);
    bool flat = app_mode(app)->framing.half.z == 0;
    const char *rest = now.turning > 0 ? now.potential > 0 ? "other" : "spin" : now.potential > 0 ? "height" : NULL;
    Plot momentum = {"", {"x", "y", flat ? NULL : "z"}, momentum_curve, true},
         energy = {"", {"total", "motion", rest}, energy_curve, false};
    text_format(momentum.title, sizeof momentum.title, "momentum %.4g", vec3_length(now.momentum));
    text_format(energy.title, sizeof energy.title, "energy %.7g", measures_energy(&now));
    draw_plot(&app->lab, ui, card, &momentum);
    card.top -= height + pad;
    draw_plot(&app->lab, ui, card, &energy);
}
