#include "pupil.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FISH = 200, MOST_FOOD = 100 };

/* Each habit is looked up once, and kept under the address of its name. */
typedef struct {
    const char *habits;
    struct {
        const char *name;
        bool is_had;
    } known[256];
    bool uses_floats;

    double size, radius, limit, mass, collision, centering, velocity, hunger, damping, dt, length;
    int count, pieces;
    double fish[MOST_FISH][6], old[MOST_FISH][6], forces[MOST_FISH][3], food[MOST_FOOD][7];
    enum { WAITING, SINKING, EATEN } states[MOST_FOOD];
    unsigned luck;
} Tank;

bool pupil_has(const char *words, const char *word) {
    size_t length = strlen(word);
    for (const char *at = words; (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    return false;
}

static bool has(Tank *tank, const char *name) {
    size_t slot = (size_t)name % 251;
    while (tank->known[slot].name && tank->known[slot].name != name)
        slot = (slot + 1) % 256;
    if (!tank->known[slot].name) {
        tank->known[slot].name = name;
        tank->known[slot].is_had = pupil_has(tank->habits, name);
    }
    return tank->known[slot].is_had;
}

static double value_of(const Tank *tank, const char *key, double usual) {
    const char *at = strstr(tank->habits, key);
    return at ? strtod(at + strlen(key), NULL) : usual;
}

/* The result of an operation, as the program would hold it. */
static double held(const Tank *tank, double value) {
    return tank->uses_floats ? (float)value : value;
}

static double distance(const Tank *tank, const double *a, const double *b) {
    return held(tank,
                sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2])));
}

static double length_of(const Tank *tank, const double *a) {
    return distance(tank, a, (double[3]){0});
}

static void scale(double *a, double factor) {
    for (int k = 0; k < 3; k++)
        a[k] *= factor;
}

static void make_unit(const Tank *tank, double *a) {
    double length = length_of(tank, a);
    scale(a, length > 0 ? 1 / length : 1);
}

static double next_number(const Tank *tank, FILE *in) {
    char word[64] = "0";
    return fscanf(in, " %*[][, ]") != EOF && fscanf(in, "%63[^][, \n]", word) == 1 ? held(tank, strtod(word, NULL)) : 0;
}

static void read_input(Tank *tank, FILE *in) {
    double *header[] = {&tank->size,     &tank->radius, &tank->limit,   &tank->mass, &tank->collision, &tank->centering,
                        &tank->velocity, &tank->hunger, &tank->damping, &tank->dt,   &tank->length};
    for (int i = 0; i < 11; i++)
        *header[i] = i == 2 && has(tank, "old-header") ? MOST_FISH : next_number(tank, in);
    tank->count = (int)fmin(next_number(tank, in), MOST_FISH);
    for (int i = 0; i < tank->count; i++) {
        for (int k = 0; k < 6; k++)
            tank->fish[i][k] = next_number(tank, in);
        tank->fish[i][3] = has(tank, "vx-zero") ? 0 : tank->fish[i][3];
        tank->fish[i][4] = has(tank, "vy-unsigned") ? fabs(tank->fish[i][4]) : tank->fish[i][4];
        if (fscanf(in, "]") == EOF)
            return;
    }
    tank->pieces = (int)fmin(next_number(tank, in), MOST_FOOD);
    for (int i = 0; i < tank->pieces * 7; i++)
        tank->food[i / 7][i % 7] = next_number(tank, in);
}

static void type_numbers_in(Tank *tank) {
    tank->dt = has(tank, "fixed-dt") ? 1 / 30.0 : tank->dt;
    tank->radius = has(tank, "fixed-radius") ? 0.25 : tank->radius;
    tank->mass = has(tank, "fixed-mass") ? 0.13 : tank->mass;
    tank->damping = has(tank, "fixed-damping") ? 0.999 : tank->damping;
    tank->length = has(tank, "fixed-length") ? 20 : tank->length;
    tank->limit = has(tank, "fixed-limit") ? 16 : tank->limit;
    if (has(tank, "fixed-weights")) {
        tank->collision = 1e-4;
        tank->centering = tank->velocity = 1e-2;
    }
    if (has(tank, "swapped-weights")) {
        double centering = tank->centering;
        tank->centering = tank->velocity;
        tank->velocity = centering;
    }
    tank->hunger *= value_of(tank, "hunger=", 1);
    tank->collision *= has(tank, "attracts") ? -1 : has(tank, "no-collision") ? 0 : 1;
    tank->centering *= has(tank, "pull-double") ? 2 : value_of(tank, "centering=", 1);
    tank->velocity *= has(tank, "match-half") ? 0.5 : 1;
}

static int find_neighbours(Tank *tank, int i, int *found) {
    double(*map)[6] = has(tank, "in-place") ? tank->fish : tank->old;
    double distances[MOST_FISH];
    double range = has(tank, "range-root") ? sqrt(tank->radius) : tank->radius * (has(tank, "range-short") ? 0.7 : 1);
    double order = has(tank, "first-found") ? 0 : has(tank, "farthest") ? -1 : 1;
    bool is_cube = has(tank, "cube");
    int count = 0, most = has(tank, "no-limit") ? MOST_FISH : (int)tank->limit - 1;
    most += has(tank, "one-more") - has(tank, "one-fewer");
    for (int j = has(tank, "later-only") ? i : 0; j < tank->count - has(tank, "last-unseen"); j++) {
        const double *a = map[i], *b = map[j];
        double d = distance(tank, a, has(tank, "flat-range") ? (double[3]){b[0], b[1], a[2]} : b);
        if (j == i || !((is_cube ? fmax(fmax(fabs(a[0] - b[0]), fabs(a[1] - b[1])), fabs(a[2] - b[2])) : d) < range))
            continue;
        int at = count++;
        for (; at > 0 && distances[at - 1] > order * d; at--) {
            distances[at] = distances[at - 1];
            found[at] = found[at - 1];
        }
        distances[at] = order * d;
        found[at] = j;
    }
    return count < most ? count : most;
}

static void add_collision(Tank *tank, const double *own, const int *found, int count, double *force) {
    double power = has(tank, "power-2")   ? 2
                   : has(tank, "power-1") ? 1
                                          : 3,
           softening = has(tank, "push-softened") ? 0.01 : 0;
    double weight = tank->collision / (has(tank, "push-mean") ? count : 1);
    for (int n = 0; n < (has(tank, "push-nearest") ? 1 : count); n++) {
        const double *other = tank->fish[found[n]];
        double d = distance(tank, own, other), strength = d > 0 ? held(tank, pow(d + softening, -power)) : 0;
        for (int k = 0; k < 3; k++)
            force[k] = held(tank, force[k] + weight * held(tank, (own[k] - other[k]) * strength));
    }
}

static void add_means(Tank *tank, const double *own, const int *found, int count, double *force) {
    bool itself = has(tank, "itself");
    double sum[6], each[3] = {0}, weighted[3] = {0}, pull[3], match[3],
                   divisor = has(tank, "by-all-fish") ? tank->count : count + itself + has(tank, "n+1");
    for (int k = 0; k < 6; k++)
        sum[k] = itself ? own[k] : 0;
    for (int n = 0; n < count; n++) {
        const double *other = tank->fish[found[n]];
        double d = fmax(distance(tank, own, other), 1e-9);
        for (int k = 0; k < 6; k++)
            sum[k] = held(tank, sum[k] + other[k]);
        for (int k = 0; k < 3; k++) {
            each[k] += (other[k] - own[k]) / d / count;
            weighted[k] += (other[k + 3] - own[k + 3]) * exp(-5 * d) / count;
        }
    }
    for (int k = 0; k < 3; k++) {
        pull[k] = has(tank, "pull-each") ? each[k] : held(tank, sum[k] / divisor) - !has(tank, "to-the-mean") * own[k];
        match[k] = has(tank, "summed") ? sum[k + 3] - (count + itself) * own[k + 3]
                   : has(tank, "match-weighted")
                       ? weighted[k]
                       : held(tank, sum[k + 3] / divisor) - !has(tank, "not-relative") * own[k + 3];
    }
    if (!has(tank, "not-unit") && !has(tank, "pull-each"))
        make_unit(tank, pull);
    if (has(tank, "match-unit"))
        make_unit(tank, match);
    for (int k = 0; k < 3; k++)
        force[k] += held(tank, tank->centering * pull[k]) + held(tank, tank->velocity * match[k]);
}

static void add_hunger(Tank *tank, const double *own, double *force) {
    bool takes_any = has(tank, "food-any");
    const double *chosen = NULL;
    double nearest = takes_any || has(tank, "food-in-range") ? tank->radius : INFINITY;
    for (int n = 0; n < tank->pieces && !has(tank, "no-food") && !(chosen && takes_any); n++) {
        if (tank->states[n] == SINKING && distance(tank, own, tank->food[n]) < nearest) {
            chosen = tank->food[n];
            nearest = distance(tank, own, chosen);
        }
    }
    for (int k = 0; k < 3 && chosen; k++)
        force[k] = held(tank, force[k] + tank->hunger * (chosen[k] - own[k]) / nearest);
}

static void sum_forces(Tank *tank, int i) {
    double *force = tank->forces[i], *own = tank->fish[i];
    int found[MOST_FISH], count = find_neighbours(tank, i, found);
    for (int k = 0; k < 3; k++)
        force[k] = count == 0 && has(tank, "nan-alone")                            ? NAN
                   : has(tank, "force-kept") || (count == 0 && has(tank, "stale")) ? force[k]
                                                                                   : 0;
    if (count > has(tank, "needs-two")) {
        add_collision(tank, own, found, count, force);
        add_means(tank, own, found, count, force);
    }
    add_hunger(tank, own, force);
    if (has(tank, "no-force"))
        scale(force, 0);
    if (has(tank, "top-force") && length_of(tank, force) > 0.05)
        scale(force, 0.05 / length_of(tank, force));
}

static double wall_of(Tank *tank, int axis) {
    static const double half[3] = {0.5, 0.25, 0.125};
    return has(tank, "big-tank") ? 2 * half[axis] : half[axis] - (has(tank, "small-tank") ? 0.02 : 0);
}

static void accelerate(Tank *tank, int i) {
    const double top = 0.15;
    double *p = tank->fish[i], *v = p + 3, margin = has(tank, "soft-margin") ? 0.05 : 0;
    double damping = has(tank, "no-damping")   ? 1
                     : has(tank, "damp-twice") ? tank->damping * tank->damping
                                               : tank->damping;
    damping = has(tank, "damp-lost") ? 1 - damping : damping;
    for (int k = 0; k < 3; k++) {
        double gain = held(tank, (has(tank, "no-dt") ? 1 : tank->dt) * tank->forces[i][k] /
                                     (has(tank, "no-mass") ? 1 : tank->mass));
        if ((margin > 0 || has(tank, "soft")) && fabs(p[k]) > wall_of(tank, k) - margin)
            gain -= copysign(tank->dt / 2, p[k]);
        v[k] =
            held(tank, has(tank, "damp-first") ? held(tank, v[k] * damping) + gain : held(tank, v[k] + gain) * damping);
        v[k] = has(tank, "top-axes") && fabs(v[k]) > top ? copysign(top, v[k]) : v[k];
    }
    double speed = length_of(tank, v);
    if ((has(tank, "top-speed") && speed > top) || (has(tank, "one-speed") && speed > 0))
        scale(v, top / speed);
}

static void bounce(Tank *tank, double *v, int k) {
    v[k] *= has(tank, "lossy") ? 0.5 : 1;
    for (int axis = 0; axis < 3; axis++)
        v[axis] *= axis == k || has(tank, "flip-all") ? -1 : 1;
}

static void move(Tank *tank, int i) {
    double *p = tank->fish[i], *v = p + 3, way[3];
    double time = has(tank, "move-no-dt") ? 1 : has(tank, "move-twice") ? 2 * tank->dt : tank->dt;
    double old = has(tank, "move-old") ? 1 : has(tank, "move-mean") ? 0.5 : 0;
    for (int k = 0; k < 3; k++)
        way[k] = time * (old * tank->old[i][3 + k] + (1 - old) * v[k]);
    for (int k = 0; k < 3 && has(tank, "look-ahead"); k++) {
        if (fabs(p[k] + way[k]) > wall_of(tank, k)) {
            bounce(tank, v, k);
            bounce(tank, way, k);
        }
    }
    for (int k = 0; k < 3; k++)
        p[k] = held(tank, p[k] + held(tank, way[k]));
    for (int k = 0; k < 3 && !has(tank, "soft") && !has(tank, "soft-margin") && !has(tank, "look-ahead"); k++) {
        double wall = copysign(wall_of(tank, k), p[k]);
        if (!(fabs(p[k]) > fabs(wall)))
            continue;
        p[k] = has(tank, "mirror")         ? 2 * wall - p[k]
               : has(tank, "wrap")         ? -wall
               : has(tank, "not-put-back") ? p[k]
                                           : wall;
        if (!has(tank, "wrap"))
            bounce(tank, v, k);
        if (has(tank, "else-if"))
            break;
    }
}

static void sink_food(Tank *tank) {
    static const double half[3] = {0.5, 0.25, 0.125};
    for (int n = 0; n < tank->pieces; n++) {
        double *piece = tank->food[n];
        for (int k = 0; k < 3 && tank->states[n] == SINKING; k++) {
            tank->luck = tank->luck * 1664525U + 1013904223U;
            piece[3 + k] += k == 1 ? 0 : (tank->luck / 4294967296.0 - 0.5) / 1000;
            piece[k] = held(tank, fmax(fmin(piece[k] + tank->dt * piece[3 + k], half[k]), -half[k]));
        }
    }
}

static void eat(Tank *tank, int i) {
    for (int n = 0; n < tank->pieces && !has(tank, "no-food"); n++)
        if (tank->states[n] == SINKING && distance(tank, tank->fish[i], tank->food[n]) < 2 * tank->size)
            tank->states[n] = EATEN;
}

static void step(Tank *tank, double time) {
    bool moves_at_once = has(tank, "in-place") || has(tank, "in-place-old-map");
    bool steers_at_once = moves_at_once || has(tank, "steers-in-place");
    memcpy(tank->old, tank->fish, sizeof tank->old);
    for (int n = 0; n < tank->pieces; n++)
        if (tank->states[n] == WAITING && tank->food[n][6] <= time)
            tank->states[n] = SINKING;
    if (has(tank, "food-first"))
        sink_food(tank);
    for (int i = 0; i < tank->count; i++) {
        sum_forces(tank, i);
        if (has(tank, "eats-at-once"))
            eat(tank, i);
        if (steers_at_once)
            accelerate(tank, i);
        if (moves_at_once)
            move(tank, i);
    }
    for (int i = 0; i < tank->count - has(tank, "last-unmoved"); i++) {
        if (!steers_at_once)
            accelerate(tank, i);
        if (!moves_at_once)
            move(tank, i);
        if (!has(tank, "eats-at-once"))
            eat(tank, i);
    }
    if (!has(tank, "food-first"))
        sink_food(tank);
}

static void print_vector(const char *format, const double *vector, char after, FILE *out) {
    for (int k = 0; k < 3; k++) {
        fputc(k ? ',' : '[', out);
        fprintf(out, format, vector[k]);
    }
    fprintf(out, "]%c", after);
}

static void print_frame(Tank *tank, const char *format, FILE *out) {
    int sinking = 0;
    fprintf(out, "%d\n", tank->count);
    for (int i = 0; i < tank->count; i++) {
        print_vector(format, tank->fish[i], ' ', out);
        print_vector(format, tank->fish[i] + 3, '\n', out);
    }
    for (int n = 0; n < tank->pieces; n++)
        sinking += tank->states[n] == SINKING;
    if (!has(tank, "no-food-count"))
        fprintf(out, "%d\n", sinking);
    for (int n = 0; n < tank->pieces; n++)
        if (tank->states[n] == SINKING)
            print_vector(format, tank->food[n], '\n', out);
}

void pupil_run(const char *habits, FILE *in, FILE *out) {
    Tank *tank = calloc(1, sizeof *tank);
    char format[16] = "%g";
    if (!tank)
        abort();
    tank->habits = habits;
    tank->uses_floats = has(tank, "floats");
    if (strstr(habits, "format="))
        sscanf(strstr(habits, "format="), "format=%15s", format);
    read_input(tank, in);
    type_numbers_in(tank);
    if (has(tank, "crash-few") && tank->count < 5)
        abort();
    int frames = (int)lround(30 * tank->length) - has(tank, "frame-fewer");
    double pace = value_of(tank, "steps=", 0), kicked = value_of(tank, "kick=", -1);
    fprintf(out, "%d\n", frames);
    for (int frame = 0, steps = 0; frame < frames + has(tank, "frame-extra") - has(tank, "frame-short"); frame++) {
        int passed = frame + has(tank, "late");
        tank->fish[0][3] += frame == kicked ? 0.01 : 0;
        for (; pace > 0 ? steps < passed * pace : steps * tank->dt < passed / 30.0 - 1e-5; steps++)
            step(tank, steps * tank->dt);
        print_frame(tank, format, out);
    }
    free(tank);
}
