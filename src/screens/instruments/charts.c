/* The charts against time, pressure against area, and the momenta. */
#include "formats/number.h"
#include "screens/instruments/instrument.h"
#include "widgets/chart.h"
#include "widgets/fields.h"

enum { CURVES = 3, MOST_POINTS = 10 * TICKS_PER_SECOND };

typedef double Curve(const Lab *lab, const Sample *sample, int curve);

/* The last `ticks`, or all so far. A curve that gives NAN has no point there. */
static void draw_against_time(const Lab *lab, Rect rect, const char *title, long ticks, const char *const *names,
                              Curve *value) {
    const Palette *palette = &lab->ui->palette;
    const Colour colours[CURVES] = {palette->accent, palette->good, palette->cool};
    const Frame *frame = lab->model->frame;
    const Sample *last = readings_at(lab->readings, frame, frame->age);
    Vec2 points[CURVES][MOST_POINTS + 2];
    Series series[CURVES];
    long span = 0;
    while (span < ticks && readings_at(lab->readings, frame, frame->age - span - 1))
        span++;
    long stride = (span - 1) / MOST_POINTS + 1;
    double left = last ? readings_at(lab->readings, frame, frame->age - span)->seconds : 0;
    double right = greater(last ? last->seconds : 0, left + 10);
    int curves = 0;
    for (; curves < CURVES && names[curves]; curves++) {
        series[curves] =
            (Series){*names[curves] ? names[curves] : NULL, colours[curves], (SeriesStyle)curves, points[curves], 0};
        for (long age = frame->age - span; last && age <= frame->age; age++) {
            const Sample *sample = readings_at(lab->readings, frame, age);
            double y = age % stride == 0 || sample == last ? value(lab, sample, curves) : NAN;
            if (!isnan(y) && sample->seconds >= left && sample->seconds <= right)
                points[curves][series[curves].count++] = (Vec2){sample->seconds, y};
        }
    }
    ui_chart(lab->ui, rect, &(Chart){title, "s", left, right, series, curves});
}

static double energy_curve(const Lab *lab, const Sample *sample, int curve) {
    (void)lab;
    const Measures *sum = &sample->measures;
    return curve == 0 ? measures_energy(sum) : curve == 1 ? sum->kinetic : sum->potential + sum->turning;
}

void draw_energy_chart(const Lab *lab, Rect rect) {
    const Frame *frame = lab->model->frame;
    const Measures *now = &frame->measures;
    const char *rest = now->turning > 0 ? now->potential > 0 ? "other" : "spin" : now->potential > 0 ? "height" : NULL;
    char title[64], number[NUMBER_BYTES];
    text_format(title, sizeof title, "Energy  %s%s", number_show(number, measures_energy(now), 7),
                frame->mode->instruments->pace ? "" : " J");
    draw_against_time(lab, rect, title, MOST_POINTS, (const char *[]){"total", rest ? "motion" : NULL, rest},
                      energy_curve);
}

static double momentum_curve(const Lab *lab, const Sample *sample, int curve) {
    (void)lab;
    Vec3 momentum = sample->measures.momentum;
    return curve == 0 ? momentum.x : curve == 1 ? momentum.y : momentum.z;
}

void draw_momentum_chart(const Lab *lab, Rect rect) {
    const Mode *mode = lab->model->frame->mode;
    draw_against_time(lab, rect, mode->instruments->pace ? "Momentum" : "Momentum, kg m/s", MOST_POINTS,
                      (const char *[]){"x", "y", mode_is_flat(mode) ? NULL : "z"}, momentum_curve);
}

static double chosen_curve(const Lab *lab, const Sample *sample, int curve) {
    const Frame *frame = lab->model->frame;
    int subject = model_looks(lab->model)->lab.chart;
    if (subject == CHART_PRESSURE) {
        PressureReading reading = readings_pressure(lab->readings, frame, sample);
        return pressure_is_known(reading) ? reading.pressure : NAN;
    }
    if (subject >= CHART_X &&
        (sample->id == NO_BODY || sample->id != readings_at(lab->readings, frame, frame->age)->id))
        return NAN;
    const double values[] = {[CHART_COUNT] = sample->count,
                             [CHART_KINETIC] = sample->measures.kinetic,
                             [CHART_POTENTIAL] = sample->measures.potential,
                             [CHART_TEMPERATURE] = sample->measures.temperature,
                             [CHART_AREA] = sample->area,
                             [CHART_COLLISIONS] = sample->collisions,
                             [CHART_ZONES] = sample->tallies[curve],
                             [CHART_X] = sample->position.x,
                             [CHART_Y] = sample->position.y,
                             [CHART_VX] = sample->velocity.x,
                             [CHART_VY] = sample->velocity.y,
                             [CHART_SPEED] = vec3_length(sample->velocity)};
    return values[subject];
}

void draw_chosen_chart(const Lab *lab, Rect rect) {
    static const char *const words[][2] = {[CHART_COUNT] = {"Count", ""},
                                           [CHART_KINETIC] = {"Kinetic energy", "J"},
                                           [CHART_POTENTIAL] = {"Potential energy", "J"},
                                           [CHART_TEMPERATURE] = {"Temperature kT", "J"},
                                           [CHART_PRESSURE] = {"Pressure", "N/m"},
                                           [CHART_AREA] = {"Area", "m\u00B2"},
                                           [CHART_COLLISIONS] = {"Collisions", ""},
                                           [CHART_ZONES] = {"Zones and drains", ""},
                                           [CHART_X] = {"x", "m"},
                                           [CHART_Y] = {"y", "m"},
                                           [CHART_VX] = {"vx", "m/s"},
                                           [CHART_VY] = {"vy", "m/s"},
                                           [CHART_SPEED] = {"Speed", "m/s"}};
    const Frame *frame = lab->model->frame;
    const Sample *last = readings_at(lab->readings, frame, frame->age);
    int subject = model_looks(lab->model)->lab.chart;
    const char *names[CURVES] = {subject == CHART_ZONES ? NULL : ""};
    char title[96], number[NUMBER_BYTES];
    Tally tally;
    for (size_t i = 0, cursor = 0; subject == CHART_ZONES && i < CURVES && frame_next_tally(frame, &cursor, &tally);
         i++)
        names[i] = tally.name;
    text_format(title, sizeof title, "%s", words[subject][0]);
    double now = last && subject != CHART_ZONES ? chosen_curve(lab, last, 0) : NAN;
    if (subject >= CHART_X && last && !isnan(now))
        text_append(title, sizeof title, " of %s %u", frame->mode->noun, last->id);
    if (isnan(now) && subject == CHART_PRESSURE)
        text_append(title, sizeof title, "  measuring...");
    if (!isnan(now))
        text_append(title, sizeof title, "  %s %s", number_show(number, now, 4),
                    frame->mode->instruments->pace ? "" : words[subject][1]);
    draw_against_time(lab, rect, title, KEPT_TICKS - 1, names, chosen_curve);
}

/* The first dot is the present reading, and the rest are earlier whole ones. The curve is an ideal gas at the present
 * temperature. */
void draw_pressure_area_chart(const Lab *lab, Rect rect) {
    enum { EVERY = TICKS_PER_SECOND / 2, CURVE_POINTS = 40 };
    const Frame *frame = lab->model->frame;
    Vec2 dots[KEPT_TICKS / EVERY + 2], curve[CURVE_POINTS + 1];
    size_t count = 0;
    double widest = 4 * frame->mode->framing.half.x * frame->mode->framing.half.y, least = frame_container(frame).area;
    char title[64] = "Pressure, N/m", number[NUMBER_BYTES];
    for (long age = frame->age; age > frame->age - KEPT_TICKS && age > 0; age = (age - 1) / EVERY * EVERY) {
        const Sample *sample = readings_at(lab->readings, frame, age);
        PressureReading reading = sample ? readings_pressure(lab->readings, frame, sample) : (PressureReading){0};
        if (age == frame->age && !pressure_is_known(reading) && frame_count(frame) > 0)
            text_append(title, sizeof title, "   measuring...");
        if (age == frame->age ? !pressure_is_known(reading) : reading.ticks < PRESSURE_TICKS)
            continue;
        dots[count++] = (Vec2){reading.area, reading.pressure};
        least = lesser(reading.area, least);
        if (age == frame->age)
            text_append(title, sizeof title, "   P A = %s J", number_show(number, reading.pressure * reading.area, 3));
    }
    least = lesser(0.9 * least, widest / 2);
    for (int i = 0; i <= CURVE_POINTS; i++) {
        double area = least + (widest - least) * i / CURVE_POINTS;
        curve[i] = (Vec2){area, (double)frame_count(frame) * frame->measures.temperature / area};
    }
    const Series series[] = {{"measured", lab->ui->palette.accent, SERIES_POINTS, dots, count},
                             {"N kT / A", lab->ui->palette.cool, SERIES_DASHED, curve, COUNT_OF(curve)}};
    ui_chart(lab->ui, rect, &(Chart){title, "m\u00B2", 0, 1.1 * widest, series, COUNT_OF(series)});
}

void draw_momenta(const Lab *lab, Rect rect) {
    enum { MOST = 40 };
    const Ui *ui = lab->ui;
    const Frame *frame = lab->model->frame;
    Body bodies[MOST];
    Vec2 tips[MOST + 2] = {{0, 0}}, total = vec2_from_vec3(frame->measures.momentum);
    Box2 box = box_between(tips[0], total);
    size_t count = bodies_by_id(frame, 0, bodies, MOST);
    char text[96], parts[2][NUMBER_BYTES];
    for (size_t i = 0; i < count; i++) {
        tips[i + 1] = vec2_add_scaled(tips[i], vec2_from_vec3(bodies[i].velocity), measures_mass_of(&bodies[i]));
        box = (Box2){box_between(box.low, tips[i + 1]).low, box_between(box.high, tips[i + 1]).high};
    }
    double noise = 1e-12 * vec2_length(vec2_sub(box.high, box.low));
    tips[count + 1] = total; /* all the other bodies, as one */
    ui_text(ui, rect_cut_top(&rect, pen_line(ui->pen)), ALIGN_LEFT, ui->palette.text,
            frame->mode->instruments->pace ? "Momenta, tip to tail" : "Momenta, tip to tail, kg m/s");
    text_format(text, sizeof text, "total %s, %s", number_show(parts[0], fabs(total.x) > noise ? total.x : 0, 3),
                number_show(parts[1], fabs(total.y) > noise ? total.y : 0, 3));
    Vec2 first = tips[1], second = vec2_sub(total, first);
    if (frame_count(frame) == 2 && lesser(vec2_length(first), vec2_length(second)) > 1e-9 * vec2_length(total))
        text_append(text, sizeof text, "; %.1f deg apart",
                    atan2(fabs(vec2_cross(first, second)), vec2_dot(first, second)) * 180 / PI);
    ui_text(ui, rect_cut_top(&rect, pen_line(ui->pen)), ALIGN_LEFT, ui->palette.accent, text);
    ui_box(ui, rect, 3, colour_faded(ui->palette.control, 0.35));
    rect = rect_inset(rect, ui_units(ui, 12), ui_units(ui, 12));
    Vec2 size = vec2_sub(box.high, box.low), middle = vec2_scale(vec2_add(box.low, box.high), 0.5);
    double scale = lesser(rect.width / greater(size.x, 1e-300), rect.height / greater(size.y, 1e-300));
    /* Arrows along one line would hide each other, so each is drawn a little lower. */
    double step = size.y * scale < 1 ? lesser(ui_units(ui, 13), rect.height / ((double)count + 1)) : 0;
    for (size_t i = 0; i <= count + 1 && (size.x > 0 || size.y > 0); i++) {
        bool is_total = i == count + 1;
        Vec2 ends[2] = {is_total ? tips[0] : tips[i], is_total ? total : tips[i + 1]};
        for (int end = 0; end < 2; end++)
            ends[end] = vec2_add(rect_middle(rect), (Vec2){(ends[end].x - middle.x) * scale,
                                                           (middle.y - ends[end].y) * scale +
                                                               step * ((double)(i - is_total) - (double)count / 2)});
        if (vec2_length(vec2_sub(ends[1], ends[0])) < 1)
            continue;
        draw_arrow(ui->pen.list, ends[0], ends[1], (is_total ? 1.8 : 1) * ui->pen.scale,
                   is_total ? ui->palette.accent
                   : i % 2  ? ui->palette.cool
                            : ui->palette.good);
        Vec2 at = vec2_scale(vec2_add(ends[0], ends[1]), 0.5);
        if (i < count && count <= 6)
            text_draw(ui->pen, (int)at.x + ui->pen.scale, (int)at.y - pen_line(ui->pen), ui->palette.text,
                      text_format(text, sizeof text, "%u", bodies[i].id));
    }
}
