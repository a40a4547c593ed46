#include "screens/instruments/speeds.h"

#include "formats/dump.h"
#include "formats/number.h"
#include "widgets/chart.h"

#include <string.h>

enum { AVERAGED_TICKS = 45, CURVE_POINTS = 50 };

/* The masses that part the kinds: thirds of their range, on a logarithmic scale. */
static Vec2 kind_borders(const Frame *frame) {
    double lightest = INFINITY, heaviest = 0;
    for (size_t i = 0, count = frame_count(frame); i < count; i++) {
        Body body = frame_body(frame, i, 1);
        lightest = lesser(measures_mass_of(&body), lightest);
        heaviest = greater(measures_mass_of(&body), heaviest);
    }
    double step = cbrt(heaviest / lightest);
    return step > 1.01 ? (Vec2){lightest * step, heaviest / step} : (Vec2){INFINITY, INFINITY};
}

static int kind_of(const Body *body, Vec2 borders) {
    return (measures_mass_of(body) > borders.x) + (measures_mass_of(body) > borders.y);
}

static double rms_speed(const SpeedKind *kind, const Frame *frame) {
    return sqrt((mode_is_flat(frame->mode) ? 2 : 3) * frame->measures.temperature / kind->mass);
}

/* Finds the kinds, and how far each one's bars must go. That is kept while it will do, so that the bars hold still. */
static void find_kinds(Speeds *speeds, const Frame *frame, Vec2 borders) {
    double counts[SPEED_KINDS] = {0}, masses[SPEED_KINDS] = {0}, fastest[SPEED_KINDS] = {0};
    for (size_t i = 0, count = frame_count(frame); i < count; i++) {
        Body body = frame_body(frame, i, 1);
        int kind = kind_of(&body, borders);
        counts[kind]++;
        masses[kind] += measures_mass_of(&body);
        fastest[kind] = greater(vec3_length(body.velocity), fastest[kind]);
    }
    for (int i = 0; i < SPEED_KINDS; i++) {
        SpeedKind *kind = &speeds->kinds[i];
        kind->count = counts[i];
        kind->mass = counts[i] > 0 ? masses[i] / counts[i] : 1;
        double needed = greater(greater(fastest[i], 2.6 * rms_speed(kind, frame)), 1e-9);
        if (counts[i] > 0 && (speeds->ticks == 0 || needed >= kind->reach || needed < 0.55 * kind->reach)) {
            kind->reach = 1.27 * needed; /* which leaves a crowd all at the mean speed well inside one bar */
            speeds->ticks = 0;
        }
    }
}

void speeds_follow(Speeds *speeds, const Frame *frame) {
    double bins[SPEED_KINDS][SPEED_BINS] = {{0}};
    Vec2 borders = kind_borders(frame);
    speeds->ticks = frame->is_tick ? speeds->ticks : 0;
    find_kinds(speeds, frame, borders);
    for (size_t i = 0, count = frame_count(frame); i < count; i++) {
        Body body = frame_body(frame, i, 1);
        int kind = kind_of(&body, borders);
        bins[kind][(int)lesser(vec3_length(body.velocity) / speeds->kinds[kind].reach * SPEED_BINS, SPEED_BINS - 1)] +=
            1 / speeds->kinds[kind].count;
    }
    double weight = 1 / lesser((double)++speeds->ticks, AVERAGED_TICKS);
    for (int kind = 0; kind < SPEED_KINDS; kind++)
        for (int i = 0; i < SPEED_BINS; i++)
            speeds->kinds[kind].bins[i] += (bins[kind][i] - speeds->kinds[kind].bins[i]) * weight;
}

/* The part of a kind that a bar at this speed holds at equilibrium. */
static double expected_share(const SpeedKind *kind, const Frame *frame, double speed) {
    double rms = rms_speed(kind, frame);
    return rms > 0 ? maxwell_boltzmann(speed / rms, mode_is_flat(frame->mode) ? 2 : 3) * kind->reach / SPEED_BINS / rms
                   : 0;
}

/* The histogram may only just have been turned on. */
static Speeds current(const Speeds *speeds, const Frame *frame) {
    Speeds now = *speeds;
    if (now.ticks == 0)
        speeds_follow(&now, frame);
    return now;
}

void speeds_draw(const Ui *ui, Rect rect, const Frame *frame, const Speeds *speeds) {
    const Colour colours[SPEED_KINDS] = {ui->palette.cool, ui->palette.accent, ui->palette.good};
    Vec2 bars[SPEED_KINDS][SPEED_BINS], curves[SPEED_KINDS][CURVE_POINTS + 1];
    char names[SPEED_KINDS][32];
    Series series[2 * SPEED_KINDS];
    Speeds now = current(speeds, frame);
    Chart chart = {"Speeds, % in each bar", frame->mode->instruments->pace ? "" : "m/s", 0,
                   frame_count(frame) > 0 ? 0 : 1, .series = series};
    for (int k = 0, model = 0; k < SPEED_KINDS; k++) {
        const SpeedKind *kind = &now.kinds[k];
        if (kind->count == 0)
            continue;
        for (int i = 0; i < SPEED_BINS; i++)
            bars[k][i] = (Vec2){(i + 0.5) * kind->reach / SPEED_BINS, 100 * kind->bins[i]};
        for (int i = 0; i <= CURVE_POINTS; i++)
            curves[k][i] = (Vec2){kind->reach * i / CURVE_POINTS,
                                  100 * expected_share(kind, frame, kind->reach * i / CURVE_POINTS)};
        bool is_alone = kind->count == (double)frame_count(frame);
        text_format(names[k], sizeof names[k], is_alone ? "Maxwell" : "%s kg",
                    number_show((char[NUMBER_BYTES]){0}, kind->mass, 2));
        bool has_theory = lesson_shows_theory(frame->lesson);
        if (has_theory)
            series[chart.series_count++] = (Series){names[k], is_alone ? ui->palette.accent : colours[model],
                                                    (SeriesStyle)model, curves[k], CURVE_POINTS + 1};
        series[chart.series_count++] = (Series){is_alone     ? "counted"
                                                : has_theory ? NULL
                                                             : names[k],
                                                colours[model++], SERIES_BARS, bars[k], SPEED_BINS};
        chart.right = greater(kind->reach, chart.right);
    }
    ui_chart(ui, rect, &chart);
}

void speeds_write(const Speeds *speeds, const Frame *frame, Bytes *text) {
    const char *header = "mass,from_speed,to_speed,share,maxwell\n";
    Speeds now = current(speeds, frame);
    bytes_append(text, header, strlen(header));
    for (const SpeedKind *kind = now.kinds; kind < now.kinds + SPEED_KINDS; kind++) {
        double width = kind->reach / SPEED_BINS;
        for (int i = 0; i < SPEED_BINS && kind->count > 0; i++)
            csv_add_numbers(text,
                            (double[]){kind->mass, i * width, (i + 1) * width, kind->bins[i],
                                       expected_share(kind, frame, (i + 0.5) * width)},
                            5);
    }
}
