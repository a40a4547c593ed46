/* The table of the bodies, and that of the last collision. */
#include "screens/instruments/instrument.h"
#include "widgets/table.h"

static int axes_of(const Lab *lab) {
    return pointer_keeps_to_line(lab->model) ? 1 : mode_is_flat(lab->model->frame->mode) ? 2 : 3;
}

static double part(Vec3 vector, int axis) {
    return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

static bool has_gravity(const Frame *frame) {
    return frame->mode->instruments->gravity && frame->mode->instruments->gravity(&frame->setup.rules) > 0;
}

int bodies_table_height(const Lab *lab) {
    return ui_table_height(lab->ui, 2 + 3 * axes_of(lab) + has_gravity(lab->model->frame));
}

/* The total's position and velocity are those of the centre of mass. */
static void add_column(Table *table, const Lab *lab, const Measures *of) {
    static const char *const names[3][3] = {
        {"x m", "y m", "z m"}, {"vx m/s", "vy m/s", "vz m/s"}, {"px kg m/s", "py kg m/s", "pz kg m/s"}};
    const Vec3 vectors[3] = {of->centre, vec3_scale(of->momentum, of->mass > 0 ? 1 / of->mass : 0), of->momentum};
    int column = table->column_count++, row = 0;
    table->rows[row].name = "mass kg";
    table->rows[row++].values[column] = of->mass;
    for (int which = 0; which < 3; which++) {
        for (int axis = 0; axis < axes_of(lab); axis++) {
            table->rows[row].name = names[which][axis];
            table->rows[row++].values[column] = part(vectors[which], axis);
        }
    }
    table->rows[row].name = "KE J";
    table->rows[row++].values[column] = of->kinetic;
    table->rows[row].name = "PE J";
    table->rows[row].values[column] = of->potential;
    table->row_count = row + has_gravity(lab->model->frame);
}

/* As many as fit: from the first, or else from the chosen one on. */
void draw_bodies_table(const Lab *lab, Rect rect) {
    const Frame *frame = lab->model->frame;
    Table table = {.title = frame->mode->title, .rounding = 1e-12};
    Body bodies[TABLE_COLUMNS];
    size_t most = (size_t)ui_table_columns_within(lab->ui, rect.width) - 1;
    uint32_t first = frame_count(frame) > most && choice_find(lab->choice, lab->model, &bodies[0]) ? bodies[0].id : 0;
    for (size_t i = 0, count = bodies_by_id(frame, first, bodies, most); i < count; i++) {
        Measures own = measures_of_body(frame->mode, &frame->setup.rules, &bodies[i]);
        text_format(table.headings[i], sizeof table.headings[i], "#%u", bodies[i].id);
        add_column(&table, lab, &own);
    }
    text_format(table.headings[table.column_count], sizeof table.headings[0], "as one");
    add_column(&table, lab, &frame->measures);
    ui_table(lab->ui, rect, &table);
}

/* The rows of the last hit, each of which comes twice: before and after. */
typedef enum { HIT_VX, HIT_VY, HIT_VZ, HIT_PX, HIT_PY, HIT_SPIN, HIT_ENERGY, HIT_ROWS } HitRow;

static bool shows_row(const Lab *lab, const Collision *collision, HitRow row) {
    int axes = axes_of(lab);
    if (row >= HIT_SPIN)
        return row == HIT_ENERGY || (collision && collision->is_rough);
    return row < HIT_PX ? (int)row < axes : (int)row - HIT_PX < axes && axes < 3;
}

int collision_table_height(const Lab *lab) {
    const Collision *collision = readings_last_collision(lab->readings, lab->model->frame);
    int rows = 1; /* for the units */
    for (HitRow row = 0; row < HIT_ROWS; row++)
        rows += 2 * shows_row(lab, collision, row);
    return ui_table_height(lab->ui, rows);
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

void draw_collision_table(const Lab *lab, Rect rect) {
    const Collision *collision = readings_last_collision(lab->readings, lab->model->frame);
    Table table = {"Last hit", {"", "", "both"}, .column_count = 3, .rounding = 1e-12};
    if (!collision) {
        ui_text(lab->ui, rect_cut_top(&rect, pen_line(lab->ui->pen)), ALIGN_LEFT, lab->ui->palette.text, "Last hit");
        ui_paragraph(lab->ui, &rect, ALIGN_LEFT, lab->ui->palette.dim,
                     "When two faces or spheres collide, their values before and after show here.");
        return;
    }
    int order = collision->bodies[0].id > collision->bodies[1].id;
    for (int i = 0; i < 2; i++)
        text_format(table.headings[i ^ order], sizeof table.headings[i], "#%u", collision->bodies[i].id);
    for (HitRow row = 0; row < HIT_ROWS; row++)
        for (int after = 0; after < 2 && shows_row(lab, collision, row); after++)
            table.rows[table.row_count++] = collision_row(collision, row, after);
    char units[64];
    text_format(units, sizeof units, "in %s%s", collision->is_rough ? "rad/s, " : "", units_of(collision).names);
    ui_text(lab->ui, rect_cut_bottom(&rect, pen_line(lab->ui->pen)), ALIGN_LEFT, lab->ui->palette.dim, units);
    ui_table(lab->ui, rect, &table);
}
