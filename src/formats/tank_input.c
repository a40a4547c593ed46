#include "formats/tank_input.h"

#include "formats/tank_line.h"

#include <string.h>

enum { NUM_NEIGHBORS_AT = 2, BOID_NUMBERS = 6, FOOD_NUMBERS = 7 };

#define RANGE(member, ...) {__VA_ARGS__},
static const NumberRange tank_model_ranges[TANK_MODEL_NUMBERS] = {TANK_MODEL_FIELDS(RANGE)};

static TankModel tank_model_from_numbers(const double *n) {
    return (TankModel){n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], n[8], n[9]};
}

static bool read_header(Scanner *scanner, Boids *world, TankExtras *extras, Error *error) {
    const char *fields =
        "size neighbor_radius [num_neighbors] mass collision centering velocity hunger damping dt length";
    TankLine line;
    if (!tank_line_read(scanner, &line, error))
        return !scanner->failed && scanner_fail(scanner, error, "the file is empty; expected a header: %s", fields);
    if (line.count <= 2)
        return scanner_fail(scanner, error,
                            "the header has %zu number%s, as a tank output does; expected an input, which comes first, "
                            "with 10 or 11: %s",
                            line.count, line.count == 1 ? "" : "s", fields);
    if (line.count != TANK_MODEL_NUMBERS && line.count != TANK_MODEL_NUMBERS + 1)
        return scanner_fail(scanner, error, "the header has %zu numbers; expected 10 or 11: %s", line.count, fields);
    double *values = line.values;
    if (line.count == TANK_MODEL_NUMBERS) {
        memmove(values + NUM_NEIGHBORS_AT + 1, values + NUM_NEIGHBORS_AT,
                (TANK_MODEL_NUMBERS - NUM_NEIGHBORS_AT) * sizeof *values);
        values[NUM_NEIGHBORS_AT] = 0;
    } else if (values[NUM_NEIGHBORS_AT] == 0) {
        values[NUM_NEIGHBORS_AT] = 1; /* a boid that counts only itself; in the model, 0 stands for "all" */
    }
    bool good = number_check(values[TANK_MODEL_NUMBERS], &(NumberRange){"length", 0, MAX_SECONDS, false}, error);
    for (size_t i = 0; i < TANK_MODEL_NUMBERS && good; i++)
        good = number_check(values[i], &tank_model_ranges[i], error);
    world->model = tank_model_from_numbers(values);
    extras->length = values[TANK_MODEL_NUMBERS];
    extras->header_line = scanner->line;
    return good || error_locate(error, scanner->name, scanner->line);
}

typedef struct {
    const char *count_name, *plural, *layout;
    size_t numbers;
} Section;

static const Section boid_section = {"the number of boids", "boids", "[x,y,z] [vx,vy,vz]", BOID_NUMBERS};
static const Section food_section = {"the number of pieces of food", "pieces of food", "[x,y,z] [vx,vy,vz] time",
                                     FOOD_NUMBERS};

/* Reads the line of item `index` of `count`. */
static bool read_item(Scanner *scanner, const Section *section, size_t index, size_t count, TankLine *line,
                      Error *error) {
    if (!tank_line_read(scanner, line, error) || line->count == 1)
        return !scanner->failed &&
               scanner_fail(scanner, error, "expected %zu %s, but found only %zu", count, section->plural, index);
    if (line->count != section->numbers)
        return scanner_fail(scanner, error, "found %zu numbers; expected %zu: %s", line->count, section->numbers,
                            section->layout);
    for (size_t i = 0; i < BOID_NUMBERS; i++)
        if (line->group_size[i] != 0 && line->group_size[i] != 3 && line->group_size[i] != line->count)
            return scanner_fail(scanner, error, "a vector has %d numbers; expected 3: %s", line->group_size[i],
                                section->layout);
    return true;
}

static bool read_section(Scanner *scanner, const Section *section, Boids *world, Error *warning, Error *error) {
    TankLine line;
    size_t count = 0;
    if (!tank_line_read(scanner, &line, error)) {
        if (!scanner->failed && section == &food_section)
            return !error_at(warning, scanner->name, scanner->line,
                             "warning: the file ends after the boids, without %s; it is taken as 0",
                             section->count_name);
        return !scanner->failed &&
               scanner_fail(scanner, error, "the file ends here; expected %s (0 for none)", section->count_name);
    }
    if (section == &food_section && line.count == BOID_NUMBERS)
        return scanner_fail(scanner, error, "found another boid after the %zu that were counted; expected %s",
                            world->boids.count, section->count_name);
    if (!tank_line_as_count(scanner, &line, section->count_name, MAX_BODIES, &count, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!read_item(scanner, section, i, count, &line, error))
            return false;
        Vec3 position = vec3_from_array(line.values), velocity = vec3_from_array(line.values + 3);
        if (section == &boid_section)
            array_push(&world->boids, (Boid){position, velocity});
        else
            array_push(&world->food,
                       (Food){.position = position, .velocity = velocity, .time = line.values[BOID_NUMBERS]});
    }
    return true;
}

bool tank_input_read(Scanner *scanner, Boids *world, TankExtras *extras, Error *error) {
    *extras = (TankExtras){0};
    if (!read_header(scanner, world, extras, error) ||
        !read_section(scanner, &boid_section, world, &extras->warning, error) ||
        !read_section(scanner, &food_section, world, &extras->warning, error))
        return false;
    Error ignored;
    if (scanner_content(scanner, &ignored) || scanner->failed)
        error_at(&extras->warning, scanner->name, scanner->line,
                 "warning: lines are left over after the %zu counted pieces of food, and are ignored",
                 world->food.count);
    return true;
}
