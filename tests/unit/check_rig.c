#include "unit/check_rig.h"

#include "check/report.h"
#include "formats/tank_file.h"

static const double half[3] = {0.5, 0.25, 0.125};

static int below(Random *random, int count) {
    return (int)(random_bits(random) % (uint64_t)count);
}

Exercise exercise_random(Random *random, double steps_to_a_frame) {
    Exercise e = {.size = 0.01, .dt = 1 / (30 * steps_to_a_frame), .frames = 40, .food = EXERCISE_FOOD};
    e.boids = 25 + below(random, EXERCISE_BOIDS - 25);
    e.radius = random_between(random, 0.15, 0.3);
    e.neighbours = 4 + below(random, 7);
    e.mass = random_between(random, 0.1, 0.6);
    e.collision = e.mass * random_between(random, 2e-4, 1e-3);
    e.centering = e.mass * random_between(random, 0.05, 0.25);
    e.velocity = e.mass * random_between(random, 0.1, 1.5);
    e.hunger = e.mass * random_between(random, 0.05, 0.3);
    e.damping = random_between(random, 0.98, 0.999);
    for (int i = 0; i < e.boids; i++)
        for (int k = 0; k < 6; k++)
            e.boid[i][k] = random_between(random, -1, 1) * (k < 3 ? half[k] : 0.12);
    for (int i = 0; i < e.food; i++) {
        e.piece[i][0] = random_between(random, -0.4, 0.4);
        e.piece[i][1] = i % 2 ? 0.5 : random_between(random, -0.2, 0.2);
        e.piece[i][2] = random_between(random, -0.1, 0.1);
        e.piece[i][4] = -0.01;
        e.piece[i][6] = i < 8 ? 0.45 : 0.8;
    }
    return e;
}

Exercise exercise_of_the_course(Random *random, int frames) {
    Exercise e = {0.01, 0.25, 0.13, 1e-4, 1e-2, 1e-2, 2.5e-2, 0.999, 0.033333334, 16, frames, 50, EXERCISE_FOOD};
    for (int i = 0; i < e.boids; i++)
        for (int k = 0; k < 6; k++)
            e.boid[i][k] = random_between(random, -1, 1) * (k < 3 ? half[k] : 0.05);
    for (int i = 0; i < e.food; i++) {
        const double piece[7] = {0.07 * i - 0.4, 0.5, 0.015 * i - 0.09, 0, -0.01, 0, i < 8 ? 2 : 10};
        memcpy(e.piece[i], piece, sizeof piece);
    }
    return e;
}

const char *exercise_text(const Exercise *e) {
    Bytes text = {0};
    bytes_format(&text, e->neighbours ? "%.17g %.17g %d" : "%.17g %.17g", e->size, e->radius, e->neighbours);
    bytes_format(&text, " %.17g %.17g %.17g %.17g %.17g %.17g %.17g %g\n%d\n", e->mass, e->collision, e->centering,
                 e->velocity, e->hunger, e->damping, e->dt, e->frames / 30.0, e->boids);
    for (int i = 0; i < e->boids; i++)
        for (int k = 0; k < 6; k++)
            bytes_format(&text, "%.17g%c", e->boid[i][k], k < 5 ? ' ' : '\n');
    bytes_format(&text, "%d\n", e->food);
    for (int i = 0; i < e->food; i++)
        for (int k = 0; k < 7; k++)
            bytes_format(&text, "%.17g%c", e->piece[i][k], k < 6 ? ' ' : '\n');
    array_push(&text, '\0');
    return test_keep(text.items);
}

const char *pupil_output(const char *habits, const Exercise *exercise) {
    const char *input = exercise_text(exercise);
    char *output = NULL;
    size_t size;
    FILE *in = fmemopen((void *)input, strlen(input), "r"), *out = open_memstream(&output, &size);
    pupil_run(exercise->neighbours ? habits : test_text("%s old-header", habits), in, out);
    fclose(in);
    fclose(out);
    return test_keep(output);
}

const char *report_of(const CheckVerdict *verdict) {
    Bytes text = {0};
    report_write(verdict, &text);
    array_push(&text, '\0');
    return test_keep(text.items);
}

static Scanner scanner_of(const char *text, const char *name) {
    Scanner scanner;
    scanner_adopt(&scanner, fmemopen((void *)text, strlen(text), "r"), name);
    return scanner;
}

Checker *checker_of_texts(const char *input, const char *output) {
    Scanner scanner = scanner_of(input, "in");
    Boids boids = {0};
    TankExtras extras;
    TankPlayer player;
    Error error;
    Checker *checker = NULL;
    if (!tank_input_read(&scanner, &boids, &extras, &error) ||
        !tank_player_open(&player, scanner_of(output, "out"), &error) ||
        !(checker = checker_open(&boids, extras.length, &player, 0, &error)))
        FAIL("%s", error.text);
    scanner_close(&scanner);
    return checker;
}

CheckVerdict verdict_on(const char *input, const char *output) {
    Checker *checker = checker_of_texts(input, output);
    assert_true(checker_work(checker, &(Budget){INT64_MAX}));
    CheckVerdict verdict = checker->verdict;
    checker_close(checker);
    return verdict;
}

CheckVerdict pupil_verdict(const char *habits, const Exercise *exercise) {
    return verdict_on(exercise_text(exercise), pupil_output(habits, exercise));
}
