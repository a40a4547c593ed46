#include "screens/instruments/instruments.h"

#include "formats/number.h"
#include "widgets/chart.h"
#include "widgets/widgets.h"

#include <string.h>

/* ---- The charts against time, pressure against area, and the momenta ---- */

enum { CURVES = 3, MOST_POINTS = 10 * TICKS_PER_SECOND };

typedef double Curve(const InstrumentContext *context, const Sample *sample, int curve);

/* The last `ticks`, or all so far. A curve that gives NAN has no point there. */
static void draw_against_time(const InstrumentContext *context, Rect rect, const char *title, long ticks,
                              const char *const *names, Curve *value) {
    const Palette *palette = &context->ui->palette;
    const Colour colours[CURVES] = {palette->accent, palette->good, palette->cool};
    const Frame *frame = context->model->frame;
    const Sample *last = readings_at(context->readings, frame, frame->age);
    Vec2 points[CURVES][MOST_POINTS + 2];
    Series series[CURVES];
    long span = 0;
    while (span < ticks && readings_at(context->readings, frame, frame->age - span - 1))
        span++;
    long stride = (span - 1) / MOST_POINTS + 1;
    double left = last ? readings_at(context->readings, frame, frame->age - span)->seconds : 0;
    double right = greater(last ? last->seconds : 0, left + 10);
    int curves = 0;
    for (; curves < CURVES && names[curves]; curves++) {
        series[curves] =
            (Series){*names[curves] ? names[curves] : NULL, colours[curves], (SeriesStyle)curves, points[curves], 0};
        for (long age = frame->age - span; last && age <= frame->age; age++) {
            const Sample *sample = readings_at(context->readings, frame, age);
            double y = age % stride == 0 || sample == last ? value(context, sample, curves) : NAN;
            if (!isnan(y) && sample->seconds >= left && sample->seconds <= right)
                points[curves][series[curves].count++] = (Vec2){sample->seconds, y};
        }
    }
    ui_chart(context->ui, rect, &(Chart){title, "s", left, right, series, .series_count = curves});
}

static double energy_curve(const InstrumentContext *context, const Sample *sample, int curve) {
    (void)context;
    const Measures *sum = &sample->measures;
    return curve == 0 ? measures_energy(sum) : curve == 1 ? sum->kinetic : sum->potential + sum->turning;
}

static void draw_energy_chart(const InstrumentContext *context, Rect rect) {
    const Frame *frame = context->model->frame;
    const Measures *now = &frame->measures;
    const char *rest = now->turning > 0 ? now->potential > 0 ? "other" : "spin" : now->potential > 0 ? "height" : NULL;
    char title[64], number[NUMBER_BYTES];
    text_format(title, sizeof title, "Energy  %s%s", number_show(number, measures_energy(now), 7),
                frame->mode->instruments->pace ? "" : " J");
    draw_against_time(context, rect, title, MOST_POINTS, (const char *[]){"total", rest ? "motion" : NULL, rest},
                      energy_curve);
}

static double momentum_curve(const InstrumentContext *context, const Sample *sample, int curve) {
    (void)context;
    Vec3 momentum = sample->measures.momentum;
    return curve == 0 ? momentum.x : curve == 1 ? momentum.y : momentum.z;
}

static void draw_momentum_chart(const InstrumentContext *context, Rect rect) {
    const Mode *mode = context->model->frame->mode;
    draw_against_time(context, rect, mode->instruments->pace ? "Momentum" : "Momentum, kg m/s", MOST_POINTS,
                      (const char *[]){"x", "y", mode_is_flat(mode) ? NULL : "z"}, momentum_curve);
}

static double kelvin_of(const Frame *frame) {
    return frame->lesson ? frame->lesson->kelvin : 0;
}

static double chosen_curve(const InstrumentContext *context, const Sample *sample, int curve) {
    const Frame *frame = context->model->frame;
    int subject = model_looks(context->model)->lab.chart;
    if (subject == CHART_PRESSURE) {
        PressureReading reading = readings_pressure(context->readings, frame, sample);
        return pressure_is_known(reading) ? reading.pressure : NAN;
    }
    if (subject >= CHART_X &&
        (sample->id == NO_BODY || sample->id != readings_at(context->readings, frame, frame->age)->id))
        return NAN;
    const double values[] = {[CHART_COUNT] = sample->count,
                             [CHART_KINETIC] = sample->measures.kinetic,
                             [CHART_POTENTIAL] = sample->measures.potential,
                             [CHART_TEMPERATURE] =
                                 sample->measures.temperature * (kelvin_of(frame) > 0 ? kelvin_of(frame) : 1),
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

static void draw_chosen_chart(const InstrumentContext *context, Rect rect) {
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
    const Frame *frame = context->model->frame;
    const Sample *last = readings_at(context->readings, frame, frame->age);
    int subject = model_looks(context->model)->lab.chart;
    const char *names[CURVES] = {subject == CHART_ZONES ? NULL : ""};
    char title[96], number[NUMBER_BYTES];
    Tally tally;
    for (size_t i = 0, cursor = 0; subject == CHART_ZONES && i < CURVES && frame_next_tally(frame, &cursor, &tally);
         i++)
        names[i] = tally.name;
    bool is_in_kelvin = subject == CHART_TEMPERATURE && kelvin_of(frame) > 0;
    text_format(title, sizeof title, "%s", is_in_kelvin ? "Temperature" : words[subject][0]);
    double now = last && subject != CHART_ZONES ? chosen_curve(context, last, 0) : NAN;
    if (subject >= CHART_X && last && !isnan(now))
        text_append(title, sizeof title, " of %s %zu", frame->mode->noun, frame_number_of(frame, last->id));
    if (isnan(now) && subject == CHART_PRESSURE)
        text_append(title, sizeof title, "  measuring...");
    if (!isnan(now))
        text_append(title, sizeof title, "  %s %s", number_show(number, now, 4),
                    frame->mode->instruments->pace ? ""
                    : is_in_kelvin                 ? "K"
                                                   : words[subject][1]);
    draw_against_time(context, rect, title, KEPT_TICKS - 1, names, chosen_curve);
}

/* The first dot is the present reading, and the rest are earlier whole ones. The curve is an ideal gas at the present
 * temperature. */
static void draw_pressure_area_chart(const InstrumentContext *context, Rect rect) {
    enum { EVERY = TICKS_PER_SECOND / 2, CURVE_POINTS = 40 };
    const Frame *frame = context->model->frame;
    Vec2 dots[KEPT_TICKS / EVERY + 2], curve[CURVE_POINTS + 1];
    size_t count = 0;
    double widest = 4 * frame_framing(frame).half.x * frame_framing(frame).half.y, least = frame_container(frame).area;
    char title[64] = "Pressure, N/m", number[NUMBER_BYTES];
    for (long age = frame->age; age > frame->age - KEPT_TICKS && age > 0; age = (age - 1) / EVERY * EVERY) {
        const Sample *sample = readings_at(context->readings, frame, age);
        PressureReading reading = sample ? readings_pressure(context->readings, frame, sample) : (PressureReading){0};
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
    const Series series[] = {{"measured", context->ui->palette.accent, SERIES_POINTS, dots, count},
                             {"N kT / A", context->ui->palette.cool, SERIES_DASHED, curve, COUNT_OF(curve)}};
    ui_chart(
        context->ui, rect,
        &(Chart){title, "m\u00B2", 0, 1.1 * widest, series, .series_count = 1 + lesson_shows_theory(frame->lesson)});
}

/* The curve is what the bins would get if each row of pegs above them were the toss of a coin. */
static void draw_bins(const InstrumentContext *context, Rect rect) {
    const Frame *frame = context->model->frame;
    double counts[NUMBERED_ZONES], all = 0;
    Vec2 bars[NUMBERED_ZONES], binomial[NUMBERED_ZONES];
    size_t bins = frame->world ? bins_count(frame->mode, frame->world, counts) : 0;
    if (bins < 2) {
        ui_paragraph(context->ui, &rect, ALIGN_LEFT, context->ui->palette.dim,
                     "Bins need two zones or drains, or more.");
        return;
    }
    for (size_t bin = 0; bin < bins; bin++)
        all += counts[bin];
    double expected = ldexp(all, 1 - (int)bins);
    for (size_t bin = 0; bin < bins; bin++) {
        bars[bin] = (Vec2){(double)bin, counts[bin]};
        binomial[bin] = (Vec2){(double)bin, expected};
        expected *= (double)(bins - 1 - bin) / (double)(bin + 1);
    }
    const Series series[] = {{"binomial", context->ui->palette.accent, SERIES_SOLID, binomial, bins},
                             {"counted", context->ui->palette.cool, SERIES_BARS, bars, bins}};
    bool has_theory = lesson_shows_theory(frame->lesson);
    ui_chart(context->ui, rect,
             &(Chart){"Count in each bin", "bin", -0.5, (double)bins + 0.3, series + !has_theory,
                      .series_count = 1 + has_theory});
}

enum { BAR_ROW = 13, BAR_NAME = 40, BAR_VALUE = 40 }; /* units */

static int bars_height(const InstrumentContext *context) {
    return 3 * ui_units(context->ui, BAR_ROW) + pen_line(context->ui->pen);
}

/* The scale is the most energy that there has lately been, so that a loss shows as a shorter bar. */
static void draw_bars(const InstrumentContext *context, Rect rect) {
    static const char *const names[] = {"Kinetic", "Potential", "Total"};
    const Ui *ui = context->ui;
    const Frame *frame = context->model->frame;
    const Measures *now = &frame->measures;
    const double values[] = {now->kinetic + now->turning, now->potential, measures_energy(now)};
    const Colour colours[] = {ui->palette.good, ui->palette.cool, ui->palette.accent};
    double most = greater(values[2], greater(values[0], values[1]));
    const Sample *sample;
    for (long age = frame->age; (sample = readings_at(context->readings, frame, age)); age--)
        most = greater(measures_energy(&sample->measures), most);
    ui_text(ui, rect_cut_top(&rect, pen_line(ui->pen)), ALIGN_LEFT, ui->palette.text,
            frame->mode->instruments->pace ? "Energy" : "Energy, J");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Rect row = rect_cut_top(&rect, ui_units(ui, BAR_ROW));
        ui_text(ui, rect_cut_left(&row, ui_units(ui, BAR_NAME)), ALIGN_LEFT, ui->palette.dim, names[i]);
        ui_text(ui, rect_cut_right(&row, ui_units(ui, BAR_VALUE)), ALIGN_RIGHT, ui->palette.text,
                decimals_write((char[NUMBER_BYTES]){0}, values[i],
                               quantity_decimals((Quantity){.kind = QUANTITY_ENERGY}, most)));
        row = rect_inset(row, 0, ui_units(ui, 2));
        ui_box(ui, row, 1, colour_faded(ui->palette.control, 0.6));
        ui_box(ui, rect_cut_left(&row, most > 0 ? (int)lround(row.width * clamp(values[i] / most, 0, 1)) : 0), 1,
               colours[i]);
    }
}

static void draw_momenta(const InstrumentContext *context, Rect rect) {
    enum { MOST = 40 };
    const Ui *ui = context->ui;
    const Frame *frame = context->model->frame;
    Body bodies[MOST];
    Vec2 tips[MOST + 2] = {{0, 0}}, total = vec2_from_vec3(frame->measures.momentum);
    Box2 box = box_between(tips[0], total);
    size_t count = frame_oldest_bodies(frame, 0, bodies, MOST);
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
        text_append(text, sizeof text, "; %.1f\u00B0 apart",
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
            text_draw(ui->pen, (int)at.x + ui_units(ui, 1), (int)at.y - pen_line(ui->pen), ui->palette.text,
                      text_format(text, sizeof text, "%zu", frame_number_of(frame, bodies[i].id)));
    }
}

/* ---- The table of the bodies, and that of the last collision ---- */

static int axes_of(const InstrumentContext *context) {
    return pointer_keeps_to_line(context->model) ? 1 : mode_is_flat(context->model->frame->mode) ? 2 : 3;
}

static double part(Vec3 vector, int axis) {
    return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

static bool has_gravity(const Frame *frame) {
    return frame->mode->instruments->gravity && frame->mode->instruments->gravity(&frame->setup.rules) > 0;
}

static void draw_footnote(const Ui *ui, Rect *rect, const char *text) {
    Ui small = ui_styled(ui, 0.85, TYPE_PLAIN);
    ui_text(&small, rect_cut_bottom(rect, pen_line(ui->pen)), ALIGN_LEFT, ui->palette.dim, text);
}

static int bodies_table_height(const InstrumentContext *context) {
    return ui_table_height(context->ui, 3 + 3 * axes_of(context) + has_gravity(context->model->frame));
}

/* The total's position and velocity are those of the centre of mass. */
static void add_column(Table *table, const InstrumentContext *context, const Measures *of) {
    static const char *const names[3][3] = {
        {"x m", "y m", "z m"}, {"vx m/s", "vy m/s", "vz m/s"}, {"px kg m/s", "py kg m/s", "pz kg m/s"}};
    const Vec3 vectors[3] = {of->centre, vec3_scale(of->momentum, of->mass > 0 ? 1 / of->mass : 0), of->momentum};
    int column = table->column_count++, row = 0;
    table->rows[row].name = "mass kg";
    table->rows[row++].values[column] = of->mass;
    for (int which = 0; which < 3; which++) {
        for (int axis = 0; axis < axes_of(context); axis++) {
            table->rows[row].name = names[which][axis];
            table->rows[row++].values[column] = part(vectors[which], axis);
        }
    }
    table->rows[row].name = "KE J";
    table->rows[row++].values[column] = of->kinetic;
    table->rows[row].name = "PE J";
    table->rows[row].values[column] = of->potential;
    table->row_count = row + has_gravity(context->model->frame);
}

/* As many as fit: from the first, or else from the chosen one on. */
static void draw_bodies_table(const InstrumentContext *context, Rect rect) {
    const Frame *frame = context->model->frame;
    Table table = {.title = frame->mode->title, .rounding = 1e-12};
    Body bodies[TABLE_COLUMNS];
    size_t most = (size_t)ui_table_columns_within(context->ui, rect.width) - 1;
    uint32_t first =
        frame_count(frame) > most && choice_find(context->choice, context->model, &bodies[0]) ? bodies[0].id : 0;
    for (size_t i = 0, count = frame_oldest_bodies(frame, first, bodies, most); i < count; i++) {
        Measures own = measures_of_body(frame->mode, frame->world, &frame->setup.rules, &bodies[i]);
        text_format(table.headings[i], sizeof table.headings[i], "%zu", frame_number_of(frame, bodies[i].id));
        add_column(&table, context, &own);
    }
    text_format(table.headings[table.column_count], sizeof table.headings[0], "Total");
    add_column(&table, context, &frame->measures);
    draw_footnote(context->ui, &rect, "Total position and velocity: of the centre of mass");
    ui_table(context->ui, rect, &table);
}

/* The rows of the last hit, each of which comes twice: before and after. */
typedef enum { HIT_VX, HIT_VY, HIT_VZ, HIT_PX, HIT_PY, HIT_SPIN, HIT_ENERGY, HIT_ROWS } HitRow;

static bool shows_row(const InstrumentContext *context, const Collision *collision, HitRow row) {
    int axes = axes_of(context);
    if (row >= HIT_SPIN)
        return row == HIT_ENERGY || (collision && collision->is_rough);
    return row < HIT_PX ? (int)row < axes : (int)row - HIT_PX < axes && axes < 3;
}

static int collision_table_height(const InstrumentContext *context) {
    const Collision *collision = readings_last_collision(context->readings, context->model->frame);
    int rows = 1; /* for the units */
    for (HitRow row = 0; row < HIT_ROWS; row++)
        rows += 2 * shows_row(context, collision, row);
    return ui_table_height(context->ui, rows);
}

static double collider_value(const Collider *body, HitRow row, bool after, bool is_rough) {
    Vec3 velocity = body->velocity[after];
    double rim = is_rough ? body->radius * body->spin[after] : 0;
    if (row >= HIT_SPIN)
        return row == HIT_SPIN ? body->spin[after] : body->mass * (vec3_dot(velocity, velocity) + square(rim) / 2) / 2;
    return row < HIT_PX ? part(velocity, (int)row) : body->mass * part(velocity, (int)row - HIT_PX);
}

/* Light bodies are weighed in g or mg, or their momenta would have room for nothing but zeros. */
typedef struct {
    double per_kg;
    const char *names;
} HitUnits;

static HitUnits units_of(const Collision *collision) {
    double mass = collision->bodies[0].mass + collision->bodies[1].mass;
    return mass >= 0.1    ? (HitUnits){1, "m/s, kg m/s and J"}
           : mass >= 1e-4 ? (HitUnits){1e3, "m/s, g m/s and mJ"}
                          : (HitUnits){1e6, "m/s, mg m/s and \u00B5J"};
}

/* The velocity of both is that of their centre of mass. They have no one spin. */
static TableRow collision_row(const Collision *collision, HitRow which, bool after) {
    static const char *const names[HIT_ROWS] = {"vx before", "vy before", "vz before", "px before",
                                                "py before", "spin",      "KE before"};
    TableRow row = {.name = after ? "   after" : names[which], .values[2] = which == HIT_SPIN ? NAN : 0};
    if (which == HIT_ENERGY && collision->is_rough && !after)
        row.name = "E before"; /* it has the spin's too */
    int order = collision->bodies[0].id > collision->bodies[1].id;
    double both = collision->bodies[0].mass + collision->bodies[1].mass;
    for (int i = 0; i < 2; i++) {
        row.values[i ^ order] = collider_value(&collision->bodies[i], which, after, collision->is_rough);
        row.values[i ^ order] *= which < HIT_PX || which == HIT_SPIN ? 1 : units_of(collision).per_kg;
        row.values[2] += row.values[i ^ order] * (which < HIT_PX ? collision->bodies[i].mass / both : 1);
    }
    return row;
}

static void draw_collision_table(const InstrumentContext *context, Rect rect) {
    const Collision *collision = readings_last_collision(context->readings, context->model->frame);
    Table table = {"Last hit", {"", "", "Total"}, .column_count = 3, .rounding = 1e-12};
    if (!collision) {
        ui_text(context->ui, rect_cut_top(&rect, pen_line(context->ui->pen)), ALIGN_LEFT, context->ui->palette.text,
                "Last hit");
        ui_paragraph(context->ui, &rect, ALIGN_LEFT, context->ui->palette.dim,
                     "When two faces or spheres collide, their values before and after show here.");
        return;
    }
    int order = collision->bodies[0].id > collision->bodies[1].id;
    for (int i = 0; i < 2; i++)
        text_format(table.headings[i ^ order], sizeof table.headings[i], "%zu",
                    frame_number_of(context->model->frame, collision->bodies[i].id));
    for (HitRow row = 0; row < HIT_ROWS; row++)
        for (int after = 0; after < 2 && shows_row(context, collision, row); after++)
            table.rows[table.row_count++] = collision_row(collision, row, after);
    char units[128];
    text_format(units, sizeof units, "In %s%s; total v: of the centre of mass", collision->is_rough ? "rad/s, " : "",
                units_of(collision).names);
    draw_footnote(context->ui, &rect, units);
    ui_table(context->ui, rect, &table);
}

enum { LEAST_CHART = 72, TALLEST_CHART = 150, SWITCH_ROW = 11 }; /* units */

typedef struct {
    const char *setting;
    void (*draw)(const InstrumentContext *context, Rect rect);
    int (*height)(const InstrumentContext *context); /* NULL for a chart, which takes what there is */
    bool needs_a_container;
    uint64_t shows; /* the kinds of quantity, any of which a lesson may hide */
} Instrument;

#define ENERGIES KIND_BIT(QUANTITY_ENERGY)
#define MOMENTA (KIND_BIT(QUANTITY_MOMENTUM) | KIND_BIT(QUANTITY_KINETIC))
#define PLACES (KIND_BIT(QUANTITY_X) | KIND_BIT(QUANTITY_Y))
#define GAS_LAW (KIND_BIT(QUANTITY_PRESSURE) | KIND_BIT(QUANTITY_AREA) | KIND_BIT(QUANTITY_PRESSURE_AREA))

static uint64_t kinds_charted(const ViewModel *model) {
    static const QuantityKind kinds[] = {QUANTITY_TIME,        QUANTITY_COUNT,    QUANTITY_KINETIC, QUANTITY_POTENTIAL,
                                         QUANTITY_TEMPERATURE, QUANTITY_PRESSURE, QUANTITY_AREA,    QUANTITY_COLLISIONS,
                                         QUANTITY_ZONE,        QUANTITY_X,        QUANTITY_Y,       QUANTITY_VX,
                                         QUANTITY_VY,          QUANTITY_SPEED}; /* by ChartSubject */
    return KIND_BIT(kinds[model_looks(model)->lab.chart]);
}

static void draw_speeds(const InstrumentContext *context, Rect rect) {
    speeds_draw(context->ui, rect, context->model->frame, &context->readings->speeds);
}

static const Instrument instruments[] = {
    {"lab.table", draw_bodies_table, bodies_table_height, .shows = MOMENTA | ENERGIES | PLACES},
    {"lab.collision", draw_collision_table, collision_table_height, .shows = MOMENTA},
    {"lab.bars", draw_bars, bars_height, .shows = ENERGIES},
    {"lab.momenta", draw_momenta, .shows = MOMENTA | KIND_BIT(QUANTITY_APART)},
    {"lab.pressure_area", draw_pressure_area_chart, .needs_a_container = true, .shows = GAS_LAW},
    {"lab.histogram", draw_speeds, .shows = KIND_BIT(QUANTITY_MASS)},
    {"lab.bins", draw_bins, .shows = KIND_BIT(QUANTITY_ZONE)},
    {"lab.chart", .draw = draw_chosen_chart},
    {"lab.plots", draw_energy_chart, .shows = ENERGIES},
    {"lab.plots", draw_momentum_chart, .shows = MOMENTA},
};

bool instrument_is_hidden(const ViewModel *model, const char *setting, const Lesson *lesson) {
    uint64_t kinds = strcmp(setting, "lab.momentum") == 0 ? KIND_BIT(QUANTITY_MOMENTUM)
                     : strcmp(setting, "lab.centre") == 0 ? KIND_BIT(QUANTITY_MASS)
                     : strcmp(setting, "lab.chart") == 0  ? kinds_charted(model)
                                                          : 0;
    for (size_t i = 0; i < COUNT_OF(instruments) && lesson; i++)
        kinds |= strcmp(setting, instruments[i].setting) == 0 ? instruments[i].shows : 0;
    return lesson_hides_any(lesson, kinds);
}

unsigned instruments_in_use(const ViewModel *model) {
    unsigned in_use = 0;
    for (size_t i = 0; i < COUNT_OF(instruments); i++)
        if (model_setting(model, instruments[i].setting) != 0 &&
            !instrument_is_hidden(model, instruments[i].setting, model->frame->lesson) &&
            (!instruments[i].needs_a_container || model->frame->mode->instruments->container))
            in_use |= 1U << i;
    return in_use;
}

void instruments_switches(const Builder *builder, Rect *room) {
    static const char *const actions[] = {"plots", "histogram", "arrows", "centre_of_mass"};
    static const char *const settings[] = {"lab.numbers",   "lab.momentum", "lab.bars", "lab.table",
                                           "lab.collision", "lab.momenta",  "lab.pause"};
    static const char *const of_a_flat_world[] = {"lab.pressure_area", "lab.bins",  "lab.grid",
                                                  "lab.snap",          "lab.ruler", "lab.line"};
    Ui *ui = builder->ui;
    for (size_t i = 0; i < COUNT_OF(actions); i++)
        action_switch(builder, ui_row(ui, room, SWITCH_ROW), actions[i]);
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        setting_switch(builder, ui_row(ui, room, SWITCH_ROW), settings[i]);
    for (size_t i = 0; i < COUNT_OF(of_a_flat_world) && mode_is_flat(builder->model->frame->mode); i++)
        setting_switch(builder, ui_row(ui, room, SWITCH_ROW), of_a_flat_world[i]);
    setting_control(builder, room, settings_named("lab.chart"));
}

/* The height of each chart, if the instruments in use are to fill so much. */
static int chart_height(const InstrumentContext *context, unsigned in_use, int height, int gap) {
    int charts = 0;
    for (size_t i = 0; i < COUNT_OF(instruments); i++) {
        if (in_use >> i & 1) {
            height -= gap + (instruments[i].height ? instruments[i].height(context) : 0);
            charts += !instruments[i].height;
        }
    }
    return charts > 0 ? height / charts : 0;
}

int instruments_most_height(const InstrumentContext *context) {
    unsigned in_use = instruments_in_use(context->model);
    int height = 0;
    for (size_t i = 0; i < COUNT_OF(instruments); i++)
        if (in_use >> i & 1)
            height += ui_units(context->ui, UI_GAP + 1) +
                      (instruments[i].height ? instruments[i].height(context) : ui_units(context->ui, TALLEST_CHART));
    return height;
}

void instruments_draw(const InstrumentContext *context, Rect *room, int height) {
    const Ui *ui = context->ui;
    unsigned in_use = instruments_in_use(context->model);
    int gap = ui_units(ui, UI_GAP + 1);
    int each =
        int_clamp(chart_height(context, in_use, height, gap), ui_units(ui, LEAST_CHART), ui_units(ui, TALLEST_CHART));
    for (size_t i = 0; i < COUNT_OF(instruments); i++) {
        if (!(in_use >> i & 1))
            continue;
        rect_cut_top(room, gap);
        Rect rect = rect_cut_top(room, instruments[i].height ? instruments[i].height(context) : each);
        if (ui_draws(ui) && rect.top < rect_bottom(ui->clip) && rect_bottom(rect) > ui->clip.top)
            instruments[i].draw(context, rect);
    }
}

void instruments_cards(const InstrumentContext *context, Rect area) {
    const Ui *ui = context->ui;
    unsigned in_use = instruments_in_use(context->model);
    int pad = ui_units(ui, UI_GAP);
    area = rect_inset(area, pad, pad);
    Rect column = rect_cut_left(&area, (int)lesser(ui_units(ui, 170), area.width));
    int each = int_clamp(chart_height(context, in_use, column.height, 3 * pad), ui_units(ui, 50), ui_units(ui, 85));
    for (size_t i = COUNT_OF(instruments); i-- > 0 && ui_draws(ui);) {
        if (!(in_use >> i & 1))
            continue;
        Rect card = rect_cut_bottom(&column, 2 * pad + (instruments[i].height ? instruments[i].height(context) : each));
        rect_cut_bottom(&column, pad);
        ui_box(ui, card, 3, colour_faded(ui->palette.panel, 0.93));
        instruments[i].draw(context, rect_inset(card, pad, pad));
    }
}
