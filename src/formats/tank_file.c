#include "formats/tank_file.h"

#include "base/caps.h"
#include "base/threads.h"
#include "formats/number.h"

#include <math.h>
#include <string.h>

static bool opens(char c) {
    return c == '[' || c == '(' || c == '{' || c == '<';
}

static bool closes(char c) {
    return c == ']' || c == ')' || c == '}' || c == '>';
}

static bool parts(char c) {
    return c == ' ' || c == ',' || c == ';' || c == '"';
}

static bool ends_a_number(const char *at) {
    return at && (!*at || parts(*at) || opens(*at) || closes(*at));
}

/* Adds the number at `at`, and returns where it ends; NULL at a fault. */
static const char *take_number(Scanner *scanner, const char *at, bool is_result, TankLine *line, Error *error) {
    double value = 0;
    const char *end = number_scan(at, false, &value);
    Digits digits = end ? number_digits(at, end) : (Digits){0};
    if (!ends_a_number(end) && is_result)
        end = number_scan_not_finite(at, &value);
    if (!ends_a_number(end)) {
        Error cause;
        char name[32];
        number_complain(at, text_format(name, sizeof name, "value %zu", line->count + 1), &cause);
        scanner_fail(scanner, error, "%s", cause.text);
    } else if (fabs(value) > MAX_MAGNITUDE && !is_result) {
        scanner_fail(scanner, error, "value %zu is %g; the limit is %g", line->count + 1, value, MAX_MAGNITUDE);
    } else if (line->count == TANK_LINE_NUMBERS) {
        scanner_fail(scanner, error, "this line has over %d numbers; expected one item a line, with decimal points",
                     TANK_LINE_NUMBERS);
    } else {
        line->group_size[line->count] = 0;
        line->digits[line->count] = digits;
        line->values[line->count++] = value;
    }
    return scanner->failed ? NULL : end;
}

static bool parse(Scanner *scanner, const char *at, bool is_result, TankLine *line, Error *error) {
    size_t group_start = 0;
    bool in_group = false;
    while (at && *at) {
        if (parts(*at)) {
            at++;
        } else if (opens(*at) || closes(*at)) {
            if (opens(*at) == in_group)
                return scanner_fail(scanner, error, "the brackets on this line do not pair up");
            for (size_t i = group_start; in_group && i < line->count; i++)
                line->group_size[i] = (uint8_t)(line->count - group_start);
            in_group = opens(*at++);
            group_start = line->count;
        } else {
            at = take_number(scanner, at, is_result, line, error);
        }
    }
    return at && (!in_group || scanner_fail(scanner, error, "the line ends inside a bracket; is the file cut short?"));
}

static bool read_line(Scanner *scanner, bool is_result, TankLine *line, Error *error) {
    for (line->count = 0; line->count == 0;) {
        const char *text = scanner_content(scanner, error);
        if (!text || !parse(scanner, text, is_result, line, error))
            return false;
    }
    return true;
}

bool tank_line_read(Scanner *scanner, TankLine *line, Error *error) {
    return read_line(scanner, false, line, error);
}

bool tank_line_read_results(Scanner *scanner, TankLine *line, Error *error) {
    return read_line(scanner, true, line, error);
}

bool tank_line_as_count(Scanner *scanner, const TankLine *line, const char *name, size_t most, size_t *count,
                        Error *error) {
    Error cause;
    if (line->count != 1)
        return scanner_fail(scanner, error, "found %zu numbers; expected one, %s", line->count, name);
    if (!number_check(line->values[0], &(NumberRange){name, 0, (double)most, true}, &cause))
        return scanner_fail(scanner, error, "%s", cause.text);
    *count = (size_t)line->values[0];
    return true;
}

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

enum { BLOCK_LINES = 256, BLOCKS = 64, LINE_BYTES = 96, BLOCK_BYTES = BLOCK_LINES * LINE_BYTES + NUMBER_BYTES };

void tank_output_header(FILE *file, long frames, int rate) {
    if (rate > 0)
        fprintf(file, "%ld %d\n", frames, rate);
    else
        fprintf(file, "%ld\n", frames);
}

static char *write_vector(char *out, Vec3 vector, char after) {
    *out++ = '[';
    out = number_write_g(out, vector.x);
    *out++ = ',';
    out = number_write_g(out, vector.y);
    *out++ = ',';
    out = number_write_g(out, vector.z);
    *out++ = ']';
    *out++ = after;
    return out;
}

/* Threads turn blocks of boids into text side by side, and the blocks are then written in order. */
static void write_boids(FILE *file, const Boid *boids, size_t count, char *text) {
    size_t blocks = (count + BLOCK_LINES - 1) / BLOCK_LINES, sizes[BLOCKS];
    OMP_PARALLEL(for if (blocks > 2))
    for (size_t block = 0; block < blocks; block++) {
        char *start = text + block * BLOCK_BYTES, *out = start;
        for (size_t i = block * BLOCK_LINES; i < count && i < (block + 1) * BLOCK_LINES; i++)
            out = write_vector(write_vector(out, boids[i].position, ' '), boids[i].velocity, '\n');
        sizes[block] = (size_t)(out - start);
    }
    for (size_t block = 0; block < blocks; block++)
        fwrite(text + block * BLOCK_BYTES, 1, sizes[block], file);
}

void tank_output_frame(FILE *file, const Boids *world, Bytes *scratch) {
    const size_t batch = (size_t)BLOCKS * BLOCK_LINES;
    array_reserve(scratch, (size_t)BLOCKS * BLOCK_BYTES);
    fprintf(file, "%zu\n", world->boids.count);
    for (size_t first = 0; first < world->boids.count; first += batch) {
        size_t left = world->boids.count - first;
        write_boids(file, world->boids.items + first, left < batch ? left : batch, scratch->items);
    }
    size_t active = 0;
    for (size_t i = 0; i < world->food.count; i++)
        active += world->food.items[i].entered;
    fprintf(file, "%zu\n", active);
    for (size_t i = 0; i < world->food.count; i++) {
        if (world->food.items[i].entered) {
            char *end = write_vector(scratch->items, world->food.items[i].position, '\n');
            fwrite(scratch->items, 1, (size_t)(end - scratch->items), file);
        }
    }
}
