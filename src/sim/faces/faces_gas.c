#include "sim/faces/faces_gas.h"

#include "sim/faces/faces_scratch.h"

#define RADIUS_PER_CELL 0.30901936161855165 /* sqrt(0.3 / pi) */
#define LARGEST_CHOSEN_RADIUS 0.1
#define FASTEST_CHOSEN_SPEED 0.5
#define RADII_PER_TICK 0.25
#define MOST_LOOKS 500000000 /* at what is in the way, which only a thicket of fixtures can use up */

/* Tries one random place in each cell of a lattice, and lists those that are free. Places in different cells
 * cannot overlap, so only what is already in the arena needs checking. */
static void find_places(Faces *world, const FaceRules *rules, const BounceCrowd *crowd, size_t columns, size_t rows,
                        double radius, uint64_t last_look) {
    Vec2 cell = {(crowd->right - crowd->left) / (double)columns, 2 * faces_half(world).y / (double)rows};
    world->scratch->places.count = 0;
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < columns && world->edit_looks < last_look; column++) {
            Vec2 place = {crowd->left + (double)column * cell.x, (double)row * cell.y - faces_half(world).y};
            place.x += random_between(&world->core.random, radius, cell.x - radius);
            place.y += random_between(&world->core.random, radius, cell.y - radius);
            if (faces_fit_under(world, rules, place, radius, 0) == BOUNCE_OK)
                array_push(&world->scratch->places, place);
        }
    }
}

/* Makes the lattice finer until enough places are free, and returns the radius that they are for; 0 if it cannot. */
static double find_enough_places(Faces *world, const FaceRules *rules, const BounceCrowd *crowd) {
    double width = crowd->right - crowd->left, height = 2 * faces_half(world).y, cells = (double)crowd->count;
    double most_cells = 16 * cells + 1000;
    uint64_t last_look = world->edit_looks + MOST_LOOKS;
    while (cells <= most_cells && world->edit_looks < last_look) {
        double cell = sqrt(height * width / cells);
        double columns = greater(round(width / cell), 1), rows = ceil(cells / columns);
        double radius = crowd->radius > 0
                            ? crowd->radius
                            : lesser(RADIUS_PER_CELL * lesser(cell, lesser(width, height)), LARGEST_CHOSEN_RADIUS);
        if (2 * radius > lesser(width / columns, height / rows) || radius < MIN_RADIUS)
            return 0;
        find_places(world, rules, crowd, (size_t)columns, (size_t)rows, radius, last_look);
        if (world->scratch->places.count >= crowd->count && world->edit_looks < last_look)
            return radius;
        cells *= clamp((double)crowd->count / (double)(world->scratch->places.count + 1), 1.02, 4);
    }
    return 0;
}

bool faces_fill(Faces *world, const FaceRules *rules, BounceCrowd crowd) {
    if (crowd.count == 0)
        return true;
    crowd.left = greater(crowd.left, -faces_half(world).x);
    crowd.right = lesser(crowd.right, faces_right(world));
    faces_make_scratch(world);
    Random *random = &world->core.random;
    double radius = crowd.right > crowd.left ? find_enough_places(world, rules, &crowd) : 0;
    double speed =
        crowd.speed >= 0 ? crowd.speed : lesser(RADII_PER_TICK * radius * TICKS_PER_SECOND, FASTEST_CHOSEN_SPEED);
    /* Taking each place with probability wanted / left picks exactly `count` of them, evenly. */
    for (size_t i = 0, wanted = crowd.count; radius > 0 && i < world->scratch->places.count; i++) {
        if (random_between(random, 0, (double)(world->scratch->places.count - i)) >= (double)wanted)
            continue;
        wanted--;
        faces_add(world, (Face){.position = world->scratch->places.items[i],
                                .velocity = vec2_scale(random_heading(random), speed),
                                .radius = radius,
                                .id = world->core.next_id,
                                .density = crowd.density,
                                .generation = 1,
                                .spin = rules->spin_rate});
    }
    return radius > 0;
}

bool faces_refill(Faces *world, const FaceRules *rules, BounceCrowd crowd) {
    FaceArray old = world->faces;
    WorldCore core = world->core;
    size_t ties = world->ties.count;
    world->ties.count = 0;
    world->faces = (FaceArray){0};
    world->core.next_id = 0;
    world->core.slowed = false;
    world->indexed = 0;
    bool fits = faces_fill(world, rules, crowd);
    if (!fits) {
        SWAP(FaceArray, world->faces, old);
        world->core = core;
        world->ties.count = ties;
        world->indexed = 0;
    }
    array_free(&old);
    return fits;
}

void faces_make_gas(Faces *world, size_t first, double temperature) {
    Face *gas = world->faces.items + first;
    size_t count = world->faces.count - first;
    Vec2 sum = {0, 0};
    double squares = 0;
    FOR_EACH_OF (Face, face, gas, count) {
        double speed = random_rayleigh(&world->core.random, 1);
        face->velocity = vec2_scale(random_heading(&world->core.random), speed);
        face->has_own_mass = true;
        sum = vec2_add(sum, face->velocity);
    }
    FOR_EACH_OF (Face, face, gas, count) {
        face->velocity = vec2_add_scaled(face->velocity, sum, count > 1 ? -1 / (double)count : 0);
        squares += vec2_dot(face->velocity, face->velocity);
    }
    double factor = squares > 0 ? sqrt(2 * temperature * (double)count / (face_mass_if(gas, true) * squares)) : 0;
    FOR_EACH_OF (Face, face, gas, count)
        face->velocity = vec2_scale(face->velocity, factor);
}

/* The piston stalls when a face has bounced this often in a tick, and moved less than this many radii since. */
enum { CRUSHING_BOUNCES = 200 };
#define CRUSHING_PATH 0.1
#define LEAST_WIDTH 2.2 /* of the arena, in radii of the largest face */

static double energy_of(const Face *face, const FaceRules *rules) {
    return face_mass(face, rules) * vec2_dot(face->velocity, face->velocity) / 2;
}

/* A sum of doubles depends on their order, and heating must not. So each energy is cut into two whole numbers, of
 * coarse and of fine units, and those add up exactly. */
double faces_temperature(const Faces *world, const FaceRules *rules) {
    const double units = 0x1p32;
    double largest = 0;
    for (size_t i = 0; i < world->faces.count; i++)
        largest = greater(largest, energy_of(&world->faces.items[i], rules));
    if (largest == 0)
        return 0;
    int64_t coarse = 0, fine = 0;
    for (size_t i = 0; i < world->faces.count; i++) {
        double share = energy_of(&world->faces.items[i], rules) / largest * units;
        int64_t whole = (int64_t)share;
        coarse += whole;
        fine += (int64_t)((share - (double)whole) * units);
    }
    return ((double)coarse + (double)fine / units) / units * largest / (double)world->faces.count;
}

/* Gives each face an energy of 1, and a heading that depends on its id and not on its place in memory. */
static void stir(Faces *world, const FaceRules *rules) {
    uint64_t seed = random_bits(&world->core.random);
    for (size_t i = 0; i < world->faces.count; i++) {
        Face *face = &world->faces.items[i];
        Random random = random_stream(seed, face->id);
        face->velocity = vec2_scale(random_heading(&random), sqrt(2 / face_mass(face, rules)));
    }
}

void faces_heat(Faces *world, const FaceRules *rules, double temperature) {
    double before = faces_temperature(world, rules);
    if (before == 0 && temperature > 0) {
        stir(world, rules);
        before = 1;
    }
    double factor = temperature > 0 ? sqrt(temperature) / sqrt(before) : 0;
    for (size_t i = 0; i < world->faces.count; i++) {
        Face *face = &world->faces.items[i];
        face->velocity = vec2_scale(face->velocity, factor);
        face->rest = FACE_FLYING;
    }
}

void faces_scatter(Faces *world) {
    uint64_t seed = random_bits(&world->core.random);
    FOR_EACH (const Tie, tie, &world->ties)
        for (int end = 0; end < 2 && tie->ends[end] != NO_BODY; end++)
            world->faces.items[tie->ends[end]].is_listed = true;
    FOR_EACH (Face, face, &world->faces) {
        Random random = random_stream(seed, face->id);
        double speed = vec2_length(face->velocity);
        if (speed > 0 && !face->is_listed) {
            face->velocity = vec2_scale(random_heading(&random), speed);
            face->rest = FACE_FLYING;
        }
        face->is_listed = false;
    }
}

void faces_move_piston(Faces *world, double x, double speed) {
    double inset = world->piston.inset, half = faces_half(world).x,
           goal = half - clamp(x, PISTON_LEFTMOST * half, half);
    world->piston = speed > 0 && goal != inset ? (Piston){inset, goal, .speed = speed} : (Piston){inset, .goal = inset};
}

void faces_load_piston(Faces *world, double pressure, double mass) {
    Piston old = world->piston;
    world->piston = pressure > 0 ? (Piston){old.inset, .load = pressure, .mass = mass, .velocity = old.velocity}
                                 : (Piston){old.inset, .goal = old.inset};
}

/* A goal, or as near to it as the largest face allows. */
static double reachable_inset(const Faces *world, double goal) {
    double largest = 0;
    for (size_t i = 0; i < world->faces.count; i++)
        largest = greater(largest, world->faces.items[i].radius);
    return lesser(goal, greater(2 * faces_half(world).x - LEAST_WIDTH * largest, world->piston.inset));
}

/* Where it is going, and how fast. A free one goes toward one end of its travel. */
static double stop_of(const Faces *world, double *speed) {
    const Piston *piston = &world->piston;
    double travel = (1 - PISTON_LEFTMOST) * faces_half(world).x;
    *speed = piston->load > 0 ? fabs(piston->velocity) : piston->speed;
    return reachable_inset(world, piston->load == 0 ? piston->goal : piston->velocity < 0 ? travel : 0);
}

/* In its last tick it goes slower, so as to arrive just as that ends. */
Sides piston_begin_tick(const Faces *world) {
    Sides sides = faces_sides(world);
    double speed;
    if (piston_may_move(&world->piston) && !world->is_open) {
        double distance = world->piston.inset - stop_of(world, &speed);
        sides.velocity = clamp(distance / TICK_SECONDS, -speed, speed);
    }
    return sides;
}

/* Squeezing heats, so the piston also gives up while the world can still keep time. */
static bool labours(const Faces *world) {
    return 4 * world->work.events > world->allowed.events;
}

bool faces_is_crushing(const Faces *world, const Face *face, double now) {
    double path = vec2_length(face->velocity) * (now - face->time);
    return labours(world) || (face_bounces(face) >= CRUSHING_BOUNCES && path <= CRUSHING_PATH * face->radius);
}

static void stand_at(Piston *piston, double inset, bool stalled) {
    *piston = (Piston){inset, inset, 0, stalled, piston->load, piston->mass, 0};
}

void piston_stall(Piston *piston, Sides *sides, double now) {
    *sides = (Sides){sides->half, sides->right + sides->velocity * now, 0, false};
    stand_at(piston, sides->half.x - sides->right, true);
}

void piston_end_tick(Faces *world, Sides sides, double reached) {
    const double arrived = 1e-13; /* more than rounding leaves of the way */
    Piston *piston = &world->piston;
    INVARIANT(piston->inset >= 0 && piston->inset < 2 * faces_half(world).x);
    if ((piston->speed == 0 && piston->velocity == 0) || world->is_open)
        return;
    double speed, stop = stop_of(world, &speed), inset = piston->inset - sides.velocity * reached;
    if (fabs(inset - stop) < arrived)
        stand_at(piston, stop, piston->load == 0 && stop != piston->goal);
    else if (sides.velocity < 0 && (labours(world) || world->core.slowed))
        piston_stall(piston, &sides, reached);
    else
        piston->inset = inset;
}

#define FASTEST_SWING 2.5 /* of a free piston on the gas, in radians a second */
#define DAMPING_RATIO 0.7
#define FASTEST_FREE_PISTON 2.0 /* in half widths a second */
enum { FEWEST_IN_A_GAS = 20 };

/* Faces bounce off the piston as if it had no end of mass, and its damping turns work into heat. Giving the gas the
 * balance keeps its energy plus P A, so one with no thermostat neither warms nor cools by itself. */
static void return_heat(Faces *world, const FaceRules *rules, double heat) {
    if (world->faces.count < FEWEST_IN_A_GAS || face_rules_lose_energy(rules))
        return;
    double before = faces_temperature(world, rules);
    if (before > 0)
        faces_heat(world, rules, greater(before + heat / (double)world->faces.count, before / 2));
}

/* To six digits, in whole numbers, so that the order of the faces does not matter. */
static double total_mass(const Faces *world, const FaceRules *rules) {
    const double units = 0x1p20;
    double heaviest = 0;
    int64_t sum = 0;
    FOR_EACH (const Face, face, &world->faces)
        heaviest = greater(heaviest, face_mass(face, rules));
    FOR_EACH (const Face, face, &world->faces)
        sum += (int64_t)(face_mass(face, rules) / heaviest * units);
    return (double)sum / units * heaviest;
}

/* M dv/dt = push - load - drag v. Filling half the arena, the gas is a spring of stiffness force / half width. A piston
 * that is much lighter than the gas would tremble, and so feel too much pressure. */
void piston_yield(Faces *world, const FaceRules *rules, double pushed, double reached) {
    Piston *piston = &world->piston;
    Vec2 half = faces_half(world);
    double force = piston->load * 2 * half.y, stiffness = force / half.x;
    double usual_mass = greater(stiffness / square(FASTEST_SWING), total_mass(world, rules) / 2);
    double drag = 2 * DAMPING_RATIO * sqrt(stiffness * usual_mass);
    double mass = piston->mass > 0 ? piston->mass : usual_mass, before = piston->velocity;
    double after = (mass * before + pushed - force * reached) / greater(mass + drag * reached, 1e-300);
    piston->stalled &= after <= 0;
    piston->velocity = piston->stalled ? 0 : clamp(after, -FASTEST_FREE_PISTON * half.x, FASTEST_FREE_PISTON * half.x);
    if (before != 0)
        return_heat(world, rules,
                    (pushed - force * reached) * before - mass * (square(piston->velocity) - square(before)) / 2);
}
