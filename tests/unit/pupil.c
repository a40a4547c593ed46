#include "unit/pupil.h"

#include "formats/tank_file.h"

static const double half[3] = {0.5, 0.25, 0.125};

static int below(Random *random, int count) {
    return (int)(random_bits(random) % (uint64_t)count);
}

Exercise exercise_random(Random *random, double steps_to_a_frame) {
    Exercise e = {.size = 0.01, .dt = 1 / (30 * steps_to_a_frame), .frames = 40, .food = PUPIL_FOOD};
    e.boids = 25 + below(random, PUPIL_BOIDS - 25);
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

char *exercise_text(const Exercise *e) {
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
    return text.items;
}

typedef struct {
    const Pupil *pupil;
    Exercise now;
    double old[PUPIL_BOIDS][6], forces[PUPIL_BOIDS][3];
    enum { WAITING, SINKING, EATEN } food[PUPIL_FOOD];
    Random random;
} Run;

/* The result of an operation, as the program would hold it. */
static double held(const Run *run, double value) {
    return run->pupil->uses_floats ? (float)value : value;
}

static double distance(const Run *run, const double *a, const double *b) {
    return held(run, sqrt(square(a[0] - b[0]) + square(a[1] - b[1]) + square(a[2] - b[2])));
}

static int find_neighbours(const Run *run, int i, int *found) {
    const Pupil *pupil = run->pupil;
    const double(*map)[6] = pupil->order == IN_PLACE ? run->now.boid : run->old;
    double distances[PUPIL_BOIDS],
        radius = pupil->odd == ODD_RADIUS_NOT_SQUARED ? square(run->now.radius) * 2 : run->now.radius;
    int count = 0, most = run->now.neighbours ? run->now.neighbours - 1 + pupil->extra_neighbours : PUPIL_BOIDS;
    for (int j = 0; j < run->now.boids; j++) {
        double d = distance(run, map[i], map[j]);
        if (j == i || d >= radius)
            continue;
        int at = count++;
        for (; at > 0 && distances[at - 1] > d && pupil->odd != ODD_FIRST_NOT_NEAREST; at--) {
            distances[at] = distances[at - 1];
            found[at] = found[at - 1];
        }
        distances[at] = d;
        found[at] = j;
    }
    return count < most ? count : most;
}

static void add_flocking(Run *run, int i, double *force) {
    const Pupil *pupil = run->pupil;
    const double *own = run->now.boid[i], origin[3] = {0};
    int found[PUPIL_BOIDS], count = find_neighbours(run, i, found);
    double push[3] = {0}, mean[6];
    if (count == 0)
        return;
    for (int k = 0; k < 6; k++)
        mean[k] = pupil->counts_itself ? own[k] : 0;
    for (int n = 0; n < count; n++) {
        double other[6];
        memcpy(other, run->now.boid[found[n]], sizeof other);
        if (pupil->order == IN_PLACE_WITH_OLD_POSITIONS)
            memcpy(other, run->old[found[n]], sizeof other / 2);
        double scale = held(run, pow(distance(run, own, other), -3 - pupil->extra_power));
        for (int k = 0; k < 6; k++)
            mean[k] = held(run, mean[k] + other[k]);
        for (int k = 0; k < 3 && (n == 0 || pupil->odd != ODD_PUSHES_ONLY_FROM_NEAREST); k++)
            push[k] = held(run, push[k] + held(run, (own[k] - other[k]) * scale));
    }
    for (int k = 0; k < 6; k++)
        mean[k] = held(run, held(run, mean[k] / (count + pupil->counts_itself + pupil->divides_by_one_more)) -
                                (k >= 3 && pupil->odd == ODD_MATCHES_WITHOUT_SUBTRACTING ? 0 : own[k]));
    double length = pupil->keeps_length ? 1 : distance(run, mean, origin);
    double speed = pupil->odd == ODD_MATCHES_BY_UNIT ? 10 * distance(run, mean + 3, origin) : 1;
    for (int k = 0; k < 3; k++)
        force[k] += held(run, (1 + pupil->extra_weights[0]) * run->now.collision * push[k]) +
                    held(run, (1 + pupil->extra_weights[1]) * run->now.centering * mean[k] / length) +
                    held(run, (1 + pupil->extra_weights[2]) * run->now.velocity * mean[3 + k] / speed);
}

static void add_hunger(Run *run, int i, double *force) {
    Feeding feeding = run->pupil->feeding;
    const double *own = run->now.boid[i], *chosen = NULL;
    double nearest = feeding == FEEDS_ON_NEAREST ? INFINITY : run->now.radius;
    for (int n = 0; n < run->now.food && feeding != FEEDS_NEVER && !(chosen && feeding == FEEDS_ON_FIRST_IN_RANGE);
         n++) {
        if (run->food[n] == SINKING && distance(run, own, run->now.piece[n]) < nearest) {
            chosen = run->now.piece[n];
            nearest = distance(run, own, chosen);
        }
    }
    for (int k = 0; k < 3 && chosen; k++)
        force[k] =
            held(run, force[k] + (1 + run->pupil->extra_weights[3]) * run->now.hunger * (chosen[k] - own[k]) / nearest);
}

static void accelerate(Run *run, int i) {
    const Pupil *pupil = run->pupil;
    double *v = run->now.boid[i] + 3, damping = pupil->odd == ODD_NO_DAMPING ? 1 : held(run, run->now.damping);
    for (int k = 0; k < (pupil->odd == ODD_FORGETS_Z ? 2 : 3); k++) {
        double gain = held(run, held(run, run->now.dt) * run->forces[i][k] / (pupil->omits_mass ? 1 : run->now.mass));
        v[k] = held(run, pupil->damps_first ? held(run, v[k] * damping) + gain : held(run, v[k] + gain) * damping);
    }
    double speed = distance(run, v, (double[3]){0});
    for (int k = 0; k < 3 && pupil->odd == ODD_LIMITS_SPEED && speed > 0.12; k++)
        v[k] *= 0.12 / speed;
}

static void move(Run *run, int i) {
    const Pupil *pupil = run->pupil;
    double *p = run->now.boid[i], *v = p + 3;
    for (int k = 0; k < 3; k++)
        p[k] = held(run,
                    p[k] + held(run, run->now.dt * (pupil->odd == ODD_OLD_VELOCITY_MOVES ? run->old[i][3 + k] : v[k])));
    for (int k = 0; k < 3; k++) {
        double wall = copysign(half[k], p[k]);
        if (fabs(p[k]) <= half[k])
            continue;
        p[k] = pupil->odd == ODD_MIRRORS_AT_WALLS ? 2 * wall - p[k] : pupil->odd == ODD_WRAPS_ROUND ? -wall : wall;
        for (int axis = 0; axis < 3 && pupil->odd != ODD_WRAPS_ROUND; axis++)
            v[axis] *= axis == k || pupil->flips_all ? -1 : 1;
    }
}

static void sink_food(Run *run) {
    for (int n = 0; n < run->now.food; n++) {
        double *piece = run->now.piece[n];
        for (int k = 0; k < 3 && run->food[n] == SINKING; k++) {
            piece[3 + k] += k == 1 ? 0 : random_between(&run->random, -0.0005, 0.0005);
            piece[k] = held(run, clamp(piece[k] + run->now.dt * piece[3 + k], -half[k], half[k]));
        }
    }
}

static void eat(Run *run, int i) {
    for (int n = 0; n < run->now.food && run->pupil->feeding != FEEDS_NEVER; n++)
        if (run->food[n] == SINKING && distance(run, run->now.boid[i], run->now.piece[n]) < 2 * run->now.size)
            run->food[n] = EATEN;
}

static void step(Run *run, double time) {
    const Pupil *pupil = run->pupil;
    memcpy(run->old, run->now.boid, sizeof run->old);
    for (int n = 0; n < run->now.food; n++)
        if (run->food[n] == WAITING && run->now.piece[n][6] <= time)
            run->food[n] = SINKING;
    if (pupil->moves_food_first)
        sink_food(run);
    for (int i = 0; i < run->now.boids; i++) {
        for (int k = 0; k < 3; k++)
            run->forces[i][k] *= pupil->odd == ODD_KEEPS_LAST_FORCE ? 0.5 : 0;
        add_flocking(run, i, run->forces[i]);
        add_hunger(run, i, run->forces[i]);
        if (pupil->eats_at_once)
            eat(run, i);
        if (pupil->order != AT_ONCE)
            accelerate(run, i);
        if (pupil->order != AT_ONCE && pupil->order != VELOCITIES_IN_PLACE)
            move(run, i);
    }
    for (int i = 0; i < run->now.boids; i++) {
        if (pupil->order == AT_ONCE)
            accelerate(run, i);
        if (pupil->order == AT_ONCE || pupil->order == VELOCITIES_IN_PLACE)
            move(run, i);
        if (!pupil->eats_at_once)
            eat(run, i);
    }
    if (!pupil->moves_food_first)
        sink_food(run);
}

static void print_vector(const Run *run, const double *vector, char after, Bytes *text) {
    for (int k = 0; k < 3; k++) {
        array_push(text, k ? ',' : '[');
        bytes_format(text, run->pupil->format ? run->pupil->format : "%g", vector[k]);
    }
    bytes_format(text, "]%c", after);
}

char *pupil_run(const Pupil *pupil, const Exercise *exercise) {
    Run run = {pupil, *exercise, .random = random_stream(1, 1)};
    Bytes text = {0};
    bytes_format(&text, "%d\n", exercise->frames);
    for (int i = 0; i < exercise->boids; i++)
        for (int k = 0; k < 6; k++)
            run.now.boid[i][k] = held(&run, exercise->boid[i][k]);
    for (int frame = 0, steps = 0; frame < exercise->frames; frame++) {
        int passed = frame + pupil->starts_late, sinking = 0;
        run.now.boid[0][3] += frame > 0 && frame == pupil->kicked_frame ? 0.01 : 0;
        for (; pupil->steps_to_a_frame ? steps < passed * pupil->steps_to_a_frame
                                       : steps * exercise->dt < passed / 30.0 - 1e-9;
             steps++)
            step(&run, steps * exercise->dt);
        bytes_format(&text, "%d\n", exercise->boids);
        for (int i = 0; i < exercise->boids; i++) {
            print_vector(&run, run.now.boid[i], ' ', &text);
            print_vector(&run, run.now.boid[i] + 3, '\n', &text);
        }
        for (int n = 0; n < exercise->food; n++)
            sinking += run.food[n] == SINKING;
        bytes_format(&text, "%d\n", sinking);
        for (int n = 0; n < exercise->food; n++)
            if (run.food[n] == SINKING)
                print_vector(&run, run.now.piece[n], '\n', &text);
    }
    array_push(&text, '\0');
    return text.items;
}

void pupil_plant(Pupil *pupil, Cause cause, const Exercise *exercise, Random *random) {
    static const double extra_weights[] = {-1, -0.5, 1, -2};
    static const int extra_powers[] = {-1, -1, -2, 1};
    int form = below(random, 4);
    if (cause == CAUSE_IN_PLACE)
        pupil->order = IN_PLACE + form;
    if (cause == CAUSE_NEIGHBOUR_COUNT) {
        pupil->counts_itself = form == 0 || exercise->neighbours == 0;
        pupil->extra_neighbours = pupil->counts_itself ? 0 : form == 1 ? -1 : 1;
    }
    if (cause == CAUSE_COLLISION_POWER)
        pupil->extra_power = extra_powers[form];
    if (cause == CAUSE_WEIGHTS)
        pupil->extra_weights[below(random, 3)] = extra_weights[form];
    pupil->keeps_length |= cause == CAUSE_CENTERING_LENGTH;
    pupil->omits_mass |= cause == CAUSE_NO_MASS;
    pupil->damps_first |= cause == CAUSE_DAMPING_FIRST;
    pupil->flips_all |= cause == CAUSE_WALL_FLIPS_ALL;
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
        !(checker = checker_open(&boids, &player, 0, &error)))
        FAIL("%s", error.text);
    scanner_close(&scanner);
    return checker;
}

CheckVerdict pupil_verdict(const Pupil *pupil, const Exercise *exercise) {
    char *input = exercise_text(exercise), *output = pupil_run(pupil, exercise);
    Checker *checker = checker_of_texts(input, output);
    assert_true(checker_work(checker, &(Budget){INT64_MAX}));
    CheckVerdict verdict = checker->verdict;
    checker_close(checker);
    free(input);
    free(output);
    return verdict;
}
