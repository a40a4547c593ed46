#include "sim/faces/faces_gas.h"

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

void faces_move_piston(Faces *world, double x, double speed) {
    double inset = world->piston.inset, goal = 1 - clamp(x, PISTON_LEFTMOST, 1);
    world->piston = speed > 0 && goal != inset ? (Piston){inset, goal, speed, false} : (Piston){inset, inset, 0, false};
}

/* Its goal, or as near to that as the largest face allows. */
static double reachable_inset(const Faces *world) {
    double largest = 0;
    for (size_t i = 0; i < world->faces.count; i++)
        largest = greater(largest, world->faces.items[i].radius);
    return lesser(world->piston.goal, greater(2 - LEAST_WIDTH * largest, world->piston.inset));
}

/* In its last tick it goes slower, so as to arrive just as that ends. */
RightSide piston_begin_tick(const Faces *world) {
    const Piston *piston = &world->piston;
    double distance = piston->speed > 0 ? piston->inset - reachable_inset(world) : 0;
    return (RightSide){faces_right(world), clamp(distance / TICK_SECONDS, -piston->speed, piston->speed)};
}

/* Squeezing heats, so the piston also gives up while the world can still keep time. */
static bool labours(const Faces *world) {
    return 4 * world->work.events > world->allowed.events;
}

bool piston_is_crushing(const Faces *world, const Face *face, double now) {
    double path = vec2_length(face->velocity) * (now - face->time);
    return labours(world) || (face->stamp >= CRUSHING_BOUNCES && path <= CRUSHING_PATH * face->radius);
}

void piston_stall(Piston *piston, RightSide *right, double now) {
    *right = (RightSide){right->x + right->velocity * now, 0};
    *piston = (Piston){1 - right->x, 1 - right->x, 0, true};
}

void piston_end_tick(Faces *world, RightSide right, double reached) {
    const double arrived = 1e-13; /* more than rounding leaves of the way */
    Piston *piston = &world->piston;
    if (piston->speed == 0)
        return;
    double stop = reachable_inset(world), inset = piston->inset - right.velocity * reached;
    if (fabs(inset - stop) < arrived)
        *piston = (Piston){stop, stop, 0, stop != piston->goal};
    else if (right.velocity < 0 && (labours(world) || world->core.slowed))
        piston_stall(piston, &right, reached);
    else
        piston->inset = inset;
}
