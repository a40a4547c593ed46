/* The table of the bodies, and that of the last collision. */
#include "screens/instruments/instrument.h"
#include "widgets/table.h"

static int axes_of(const Lab *lab) {
    return pointer_keeps_to_line(lab->shown) ? 1 : mode_is_flat(lab->shown->frame->mode) ? 2 : 3;
}

static double part(Vec3 vector, int axis) {
    return axis == 0 ? vector.x : axis == 1 ? vector.y : vector.z;
}

static bool has_gravity(const Frame *frame) {
    return frame->mode->gravity && frame->mode->gravity(&frame->setup.rules) > 0;
}

int bodies_table_height(const Lab *lab) {
    return ui_table_height(lab->ui, 2 + 3 * axes_of(lab) + has_gravity(lab->shown->frame));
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
    table->row_count = row + has_gravity(lab->shown->frame);
}

/* As many as fit: from the first, or else from the chosen one on. */
void draw_bodies_table(const Lab *lab, Rect rect) {
    const Frame *frame = lab->shown->frame;
    Table table = {.title = frame->mode->title, .rounding = 1e-12};
    Body bodies[TABLE_COLUMNS];
    size_t most = (size_t)ui_table_columns_within(lab->ui, rect.width) - 1;
    uint32_t first = frame_count(frame) > most && choice_find(lab->choice, lab->shown, &bodies[0]) ? bodies[0].id : 0;
    for (size_t i = 0, count = bodies_by_id(frame, first, bodies, most); i < count; i++) {
        Measures own = measures_of_body(frame->mode, &frame->setup.rules, &bodies[i]);
        text_format(table.headings[i], sizeof table.headings[i], "#%u", bodies[i].id);
        add_column(&table, lab, &own);
    }
    text_format(table.headings[table.column_count], sizeof table.headings[0], "as one");
    add_column(&table, lab, &frame->measures);
    ui_table(lab->ui, rect, &table);
}

int collision_table_height(const Lab *lab) {
    return ui_table_height(lab->ui, 2 * (axes_of(lab) == 3 ? 4 : 2 * axes_of(lab) + 1));
}

/* `which` is an axis of the velocity, then one of the momentum, and last the energy. */
static TableRow collision_row(const Collision *collision, const char *name, int which, bool after) {
    TableRow row = {.name = after ? "   after" : name};
    int order = collision->bodies[0].id > collision->bodies[1].id;
    double both = measures_mass_of(&collision->bodies[0]) + measures_mass_of(&collision->bodies[1]);
    for (int i = 0; i < 2; i++) {
        Vec3 velocity = after ? collision->bodies[i].velocity : collision->before[i];
        double mass = measures_mass_of(&collision->bodies[i]);
        double value =
            which == 5 ? mass * vec3_dot(velocity, velocity) / 2 : part(velocity, which % 3) * (which < 3 ? 1 : mass);
        row.values[i ^ order] = value;
        row.values[2] += value * (which < 3 ? mass / both : 1);
    }
    return row;
}

void draw_collision_table(const Lab *lab, Rect rect) {
    static const char *const names[] = {"vx before", "vy before", "vz before", "px before", "py before", "KE before"};
    const Collision *collision = readings_last_collision(lab->readings, lab->shown->frame);
    Table table = {"Last hit", {"", "", "both"}, .column_count = 3, .rounding = 1e-6};
    if (!collision) {
        ui_text(lab->ui, rect_cut_top(&rect, pen_line(lab->ui->pen)), ALIGN_LEFT, lab->ui->palette.text, "Last hit");
        ui_paragraph(lab->ui, &rect, ALIGN_LEFT, lab->ui->palette.dim,
                     "When two smooth faces or spheres collide, their values before and after show here.");
        return;
    }
    int axes = axes_of(lab), order = collision->bodies[0].id > collision->bodies[1].id;
    for (int i = 0; i < 2; i++)
        text_format(table.headings[i ^ order], sizeof table.headings[i], "#%u", collision->bodies[i].id);
    for (int which = 0; which < (int)COUNT_OF(names); which++)
        for (int after = 0; after < 2 && (which == 5 || (which % 3 < axes && (which < 3 || axes < 3))); after++)
            table.rows[table.row_count++] = collision_row(collision, names[which], which, after);
    ui_table(lab->ui, rect, &table);
}
