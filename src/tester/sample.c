#include "tester/sample.h"

#include "base/error.h"
#include "formats/number.h"

#include <string.h>

Sample sample_empty(void) {
    return (Sample){.model = {.size = 0.01,
                              .radius = SAMPLE_RADIUS,
                              .num_neighbors = 6,
                              .mass = SAMPLE_MASS,
                              .damping = 1,
                              .dt = SAMPLE_DT},
                    .length = 1};
}

void sample_add(Sample *sample, Vec3 position, Vec3 velocity) {
    if (sample->count < SAMPLE_FISH)
        sample->fish[sample->count++] = (Boid){position, velocity};
}

/* No two have the same velocity, as a program may make a unit of the difference. */
void sample_add_company(Sample *sample) {
    for (size_t i = 0, count = sample->count; i < count; i++)
        sample_add(sample, vec3_add(sample->fish[i].position, (Vec3){0.004, 0.008, 0.001}),
                   vec3_scale(sample->fish[i].velocity, 1.002));
}

void sample_pad(Sample *sample, size_t count) {
    for (int pair = 0; sample->count < count; pair++) {
        int row = pair / 8;
        Vec3 place = {(pair % 2 ? 1 : -1) * (0.46 - 0.005 * row), (pair / 2 % 2 ? 1 : -1) * (0.22 - 0.02 * row),
                      (pair / 4 % 2 ? 1 : -1) * 0.08};
        sample_add(sample, place, (Vec3){0.0001, 0.0002, 0.0001});
        sample_add(sample, vec3_add(place, (Vec3){0.004, 0.008, 0.001}), (Vec3){0.0002, 0.0001, -0.0001});
    }
}

/* Without an exponent, which not every program reads. Returns `text`. */
static char *write_plainly(char text[NUMBER_BYTES], double value, int digits) {
    int decimals = digits - 1;
    while (decimals < 15 && value != 0 && fabs(value) * maths_power(10, decimals - digits + 1) < 1)
        decimals++;
    char *end = text + strlen(text_format(text, NUMBER_BYTES, "%.*f", int_greater(decimals, 1), value + 0.0));
    while (end[-1] == '0')
        end--;
    end[end[-1] == '.' ? -1 : 0] = '\0';
    return text;
}

enum { DIGITS = 6, HEADER_DIGITS = 8 };

static double rounded(double value, int digits) {
    char text[NUMBER_BYTES];
    return strtod(write_plainly(text, value, digits), NULL);
}

double sample_round_number(double value) {
    char text[NUMBER_BYTES];
    return strtod(text_format(text, sizeof text, "%.0e", value), NULL);
}

static Vec3 rounded_vector(Vec3 a) {
    return (Vec3){rounded(a.x, DIGITS), rounded(a.y, DIGITS), rounded(a.z, DIGITS)};
}

void sample_round(Sample *sample) {
    FOR_EACH_OF (Boid, fish, sample->fish, sample->count)
        *fish = (Boid){rounded_vector(fish->position), rounded_vector(fish->velocity)};
}

static void write_vector(Vec3 a, bool has_exponent, Bytes *text) {
    char numbers[3][NUMBER_BYTES];
    bytes_format(text, "[%s,%s,%s]", write_plainly(numbers[0], a.x, DIGITS), write_plainly(numbers[1], a.y, DIGITS),
                 has_exponent ? text_format(numbers[2], NUMBER_BYTES, "%.5e", a.z)
                              : write_plainly(numbers[2], a.z, DIGITS));
}

void sample_write(const Sample *sample, Bytes *text) {
    const TankModel *m = &sample->model;
    const double header[] = {m->size,     m->radius, m->num_neighbors, m->mass, m->collision,  m->centering,
                             m->matching, m->hunger, m->damping,       m->dt,   sample->length};
    char number[NUMBER_BYTES];
    for (size_t i = 0; i < COUNT_OF(header); i++)
        if (i != 2 || m->num_neighbors > 0)
            bytes_format(text, "%s%s", i > 0 ? " " : "", write_plainly(number, header[i], HEADER_DIGITS));
    bytes_format(text, "\n%zu\n", sample->count);
    for (size_t i = 0; i < sample->count; i++) {
        write_vector(sample->fish[i].position, false, text);
        array_push(text, ' ');
        write_vector(sample->fish[i].velocity, sample->has_exponent && i == 0, text);
        array_push(text, '\n');
    }
    bytes_format(text, "%d\n", sample->has_food ? SAMPLE_FOOD : 0);
    for (int i = 0; sample->has_food && i < SAMPLE_FOOD; i++)
        bytes_format(text, "[%g,0.5,%g] [0,-0.01,0] 2\n", 0.14 * i - 0.37, 0.03 * i - 0.08);
}
