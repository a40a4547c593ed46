/* The engine's public face: it checks what it is given, and hands it on. */
#include "public/bounce.h"

#include "sim/faces/faces_gas.h"
#include "sim/faces/faces_rotors.h"
#include "sim/faces/faces_sides.h"
#include "sim/faces/faces_tick.h"
#include "sim/faces/faces_ties.h"

#include <string.h>

#ifdef BOUNCE_LIBRARY
#include <setjmp.h>

/* A library may not end its program. So when memory runs out, it jumps back to the function that was called. All that
 * the engine allocates belongs to a world, and the library is built without threads. */
static _Thread_local jmp_buf way_out;

_Noreturn void memory_exhausted(void) {
    longjmp(way_out, 1);
}

static BounceStatus spoil(BounceWorld *world) {
    faces_free(world);
    world->is_spoilt = true;
    return BOUNCE_NO_MEMORY;
}

#define CATCH_NO_MEMORY(world)                                                                                         \
    if (setjmp(way_out))                                                                                               \
    return spoil(world)
#else
#define CATCH_NO_MEMORY(world) (void)0 /* the toy has its own memory_exhausted, which says so and exits */
#endif

/* Begins each function that changes a world. `are_good` is whether its other arguments are. */
#define BEGIN_CHANGE(world, are_good)                                                                                  \
    do {                                                                                                               \
        if (!(world) || (world)->is_spoilt || !(are_good))                                                             \
            return (world) && (world)->is_spoilt ? BOUNCE_NO_MEMORY : BOUNCE_INVALID;                                  \
        CATCH_NO_MEMORY(world);                                                                                        \
    } while (0)

static Vec2 inward(BounceVec2 vector) {
    return (Vec2){vector.x, vector.y};
}

static BounceVec2 outward(Vec2 vector) {
    return (BounceVec2){vector.x, vector.y};
}

const char *bounce_status_text(BounceStatus status) {
    switch (status) {
    case BOUNCE_OK:
        return "done";
    case BOUNCE_OUTSIDE:
        return "it would leave the arena, or would not reach";
    case BOUNCE_OVERLAPS:
        return "a face is in the way";
    case BOUNCE_BLOCKED:
        return "a solid fixture is in the way";
    case BOUNCE_FULL:
        return "there is no room for more";
    case BOUNCE_INVALID:
        return "an argument is missing or out of its range";
    case BOUNCE_NO_MEMORY:
        return "memory has run out";
    }
    return "not a status";
}

BounceStatus bounce_create(double width, double height, uint64_t seed, BounceWorld **world) {
    if (!world)
        return BOUNCE_INVALID;
    *world = NULL;
    if (!within(width, MIN_ARENA, MAX_ARENA) || !within(height, MIN_ARENA, MAX_ARENA))
        return BOUNCE_INVALID;
    *world = malloc(sizeof **world);
    if (!*world)
        return BOUNCE_NO_MEMORY;
    **world = (BounceWorld){.core.random = random_stream(seed, STREAM_FACES),
                            .half = {width / 2, height / 2},
                            .rules = bounce_default_rules()};
    return BOUNCE_OK;
}

void bounce_destroy(BounceWorld *world) {
    if (world)
        faces_free(world);
    free(world);
}

BounceStatus bounce_copy(BounceWorld *to, const BounceWorld *from) {
    BEGIN_CHANGE(to, from && !from->is_spoilt);
    if (to != from)
        faces_copy(to, from);
    return BOUNCE_OK;
}

BounceRules bounce_default_rules(void) {
    return (BounceRules){.restitution = 1, .wall_restitution = 1, .contacts = true, .density = true, .spin = true};
}

BounceStatus bounce_set_arena(BounceWorld *world, double width, double height) {
    BEGIN_CHANGE(world, within(width, MIN_ARENA, MAX_ARENA) && within(height, MIN_ARENA, MAX_ARENA));
    return faces_resize(world, (Vec2){width / 2, height / 2}) ? BOUNCE_OK : BOUNCE_OUTSIDE;
}

BounceStatus bounce_set_rules(BounceWorld *world, const BounceRules *rules) {
    BEGIN_CHANGE(world, rules && within(rules->gravity, 0, 1000) && within(rules->restitution, 0, 1) &&
                            within(rules->wall_restitution, 0, 1) && within(rules->wall_temperature, 0, 1e9) &&
                            within(rules->thermostat, 0, 1e9) && within(rules->spin_rate, -1000, 1000) &&
                            (unsigned)rules->sides <= BOUNCE_SIDES_OPEN &&
                            (unsigned)rules->halt <= BOUNCE_HALT_LANDING);
    world->rules = *rules;
    FaceRules physics = face_rules_from(rules);
    faces_follow_sides(world, &physics);
    return BOUNCE_OK;
}

BounceStatus bounce_step(BounceWorld *world) {
    BEGIN_CHANGE(world, true);
    FaceRules rules = face_rules_from(&world->rules);
    faces_tick(world, &rules);
    return BOUNCE_OK;
}

double bounce_time(const BounceWorld *world) {
    return world ? world_seconds(&world->core) : 0;
}

bool bounce_has_halted(const BounceWorld *world) {
    return world && world->core.halted;
}

BounceFaceDef bounce_default_face(void) {
    return (BounceFaceDef){.radius = 0.1, .density = 1, .generation = 1};
}

/* The engine checks the rest. */
static bool is_slow_enough(const BounceFaceDef *face) {
    return face && vec2_within(inward(face->velocity), MAX_SPEED) && (double)face->generation <= MAX_GENERATION;
}

static FaceRecipe recipe_of(const BounceFaceDef *face) {
    return (FaceRecipe){face->density, face->radius, inward(face->velocity)};
}

BounceStatus bounce_add_face(BounceWorld *world, const BounceFaceDef *face, uint32_t *id) {
    BEGIN_CHANGE(world, is_slow_enough(face));
    FaceRules rules = face_rules_from(&world->rules);
    BounceStatus status = faces_spawn(world, &rules, inward(face->position), recipe_of(face), face->generation);
    if (status == BOUNCE_OK && id)
        *id = world->core.next_id - 1;
    return status;
}

BounceStatus bounce_set_face(BounceWorld *world, uint32_t id, const BounceFaceDef *face) {
    BEGIN_CHANGE(world, is_slow_enough(face) && faces_find(world, id));
    FaceRules rules = face_rules_from(&world->rules);
    Face changed = *faces_find(world, id);
    changed.position = inward(face->position);
    changed.velocity = inward(face->velocity);
    changed.radius = face->radius;
    changed.has_own_mass &= changed.density == face->density;
    changed.density = face->density;
    changed.generation = face->generation;
    return faces_edit(world, &rules, changed);
}

BounceStatus bounce_set_mass(BounceWorld *world, uint32_t id, double mass) {
    BEGIN_CHANGE(world, faces_find(world, id));
    FaceRules rules = face_rules_from(&world->rules);
    Face changed = *faces_find(world, id);
    face_give_mass(&changed, mass);
    return faces_edit(world, &rules, changed);
}

BounceStatus bounce_remove_face(BounceWorld *world, uint32_t id) {
    BEGIN_CHANGE(world, faces_find(world, id));
    faces_remove(world, faces_find(world, id));
    return BOUNCE_OK;
}

BounceStatus bounce_find_face(const BounceWorld *world, uint32_t id, size_t *index) {
    const Face *face = world && index ? faces_find(world, id) : NULL;
    if (!face)
        return BOUNCE_INVALID;
    *index = (size_t)(face - world->faces.items);
    return BOUNCE_OK;
}

BounceCrowd bounce_default_crowd(size_t count) {
    return crowd_of(count);
}

BounceStatus bounce_add_crowd(BounceWorld *world, const BounceCrowd *crowd) {
    BEGIN_CHANGE(world, crowd && (crowd->radius == 0 || within(crowd->radius, MIN_RADIUS, MAX_FIXTURE_REACH)) &&
                            within(crowd->speed, -MAX_SPEED, MAX_SPEED) &&
                            within(crowd->density, MIN_DENSITY, MAX_DENSITY) && crowd->left <= crowd->right);
    FaceRules rules = face_rules_from(&world->rules);
    bool fits = crowd->count <= MAX_BODIES - world->faces.count && faces_fill(world, &rules, *crowd);
    return fits ? BOUNCE_OK : BOUNCE_FULL;
}

size_t bounce_face_count(const BounceWorld *world) {
    return world ? world->faces.count : 0;
}

static BounceFace described(const BounceWorld *world, const Face *face) {
    FaceRules rules = face_rules_from(&world->rules);
    return (BounceFace){face->id,      outward(face->position),         outward(face->velocity), face->radius,
                        face->density, face_mass(face, &rules),         face->generation,        face->angle,
                        face->spin,    faces_anger(world, face, &rules)};
}

BounceStatus bounce_get_face(const BounceWorld *world, size_t index, BounceFace *face) {
    if (!face || index >= bounce_face_count(world))
        return BOUNCE_INVALID;
    *face = described(world, &world->faces.items[index]);
    return BOUNCE_OK;
}

static BounceStatus add_fixture(BounceWorld *world, const Fixture *fixture, uint32_t *id) {
    BEGIN_CHANGE(world, fixture);
    BounceStatus status = faces_add_fixture(world, *fixture);
    if (status == BOUNCE_OK && id)
        *id = world->last_fixture_id;
    return status;
}

BounceStatus bounce_add_wall(BounceWorld *world, BounceVec2 from, BounceVec2 to, uint32_t *id) {
    return add_fixture(world, &(Fixture){.kind = FIXTURE_WALL, .wall = {inward(from), inward(to)}}, id);
}

BounceStatus bounce_add_peg(BounceWorld *world, BounceVec2 centre, double radius, double kick, uint32_t *id) {
    return add_fixture(world, &(Fixture){.kind = FIXTURE_PEG, .peg = {inward(centre), radius, kick, 0}}, id);
}

BounceStatus bounce_add_drain(BounceWorld *world, BounceVec2 corner, BounceVec2 opposite, uint32_t *id) {
    Region region = {{inward(corner), inward(opposite)}, "drain", 0};
    return add_fixture(world, &(Fixture){.kind = FIXTURE_DRAIN, .region = region}, id);
}

BounceStatus bounce_add_source(BounceWorld *world, const BounceFaceDef *face, double rate, int64_t count, double spread,
                               uint32_t *id) {
    if (!face)
        return BOUNCE_INVALID;
    Source source = {inward(face->position), recipe_of(face), rate, spread, count, 0};
    return add_fixture(world, &(Fixture){.kind = FIXTURE_SOURCE, .source = source}, id);
}

BounceStatus bounce_add_arc(BounceWorld *world, BounceVec2 centre, double radius, double from, double to,
                            uint32_t *id) {
    Arc arc = {inward(centre), radius, from / DEGREE, .to = to / DEGREE};
    return add_fixture(world, &(Fixture){.kind = FIXTURE_ARC, .arc = arc}, id);
}

BounceStatus bounce_add_spinner(BounceWorld *world, BounceVec2 pivot, double radius, double rate, int blades,
                                double angle, uint32_t *id) {
    Rotor rotor = {inward(pivot), radius, angle / DEGREE, .blades = (uint32_t)blades, .rate = rate};
    return add_fixture(world, &(Fixture){.kind = FIXTURE_SPINNER, .rotor = rotor}, id);
}

BounceStatus bounce_add_flipper(BounceWorld *world, const char *name, BounceVec2 pivot, double length, double rest,
                                double raised, uint32_t *id) {
    if (!name || !fixture_name_is_valid(name))
        return BOUNCE_INVALID;
    Rotor rotor = {inward(pivot), length, rest / DEGREE, .rest = rest / DEGREE, .raised = raised / DEGREE};
    memcpy(rotor.name, name, strlen(name) + 1);
    return add_fixture(world, &(Fixture){.kind = FIXTURE_FLIPPER, .rotor = rotor}, id);
}

BounceStatus bounce_press(BounceWorld *world, const char *name, bool is_pressed) {
    BEGIN_CHANGE(world, name);
    return faces_press(world, name, is_pressed) ? BOUNCE_OK : BOUNCE_INVALID;
}

BounceStatus bounce_remove_fixture(BounceWorld *world, uint32_t id) {
    BEGIN_CHANGE(world, true);
    return faces_erase_fixture(world, id) ? BOUNCE_OK : BOUNCE_INVALID;
}

BounceStatus bounce_hang(BounceWorld *world, uint32_t face, BounceVec2 point, double length, uint32_t *id) {
    BEGIN_CHANGE(world, true);
    return faces_tie(world, (StringPlan){face, NO_BODY, inward(point), .length = length}, id);
}

BounceStatus bounce_tie(BounceWorld *world, uint32_t face, uint32_t other, double length, uint32_t *id) {
    BEGIN_CHANGE(world, other != NO_BODY);
    return faces_tie(world, (StringPlan){face, other, .length = length}, id);
}

BounceStatus bounce_cut(BounceWorld *world, uint32_t id) {
    BEGIN_CHANGE(world, true);
    return faces_cut(world, id) ? BOUNCE_OK : BOUNCE_INVALID;
}

BounceStatus bounce_burst(BounceWorld *world, uint32_t face, uint32_t other, double energy) {
    BEGIN_CHANGE(world, within(energy, 0, MAX_MAGNITUDE));
    FaceRules rules = face_rules_from(&world->rules);
    return faces_burst(world, &rules, face, other, energy);
}

BounceStatus bounce_add_gas(BounceWorld *world, const BounceGas *gas) {
    BEGIN_CHANGE(world, gas && gas->radius > 0 && within(gas->temperature, 0, MAX_MAGNITUDE));
    size_t first = world->faces.count;
    BounceCrowd crowd = {gas->count, gas->radius, 0, gas->mass / (PI * square(gas->radius)), gas->left, gas->right};
    BounceStatus status = bounce_add_crowd(world, &crowd);
    if (status == BOUNCE_OK && gas->count > 0)
        faces_make_gas(world, first, gas->temperature);
    return status;
}

BounceStatus bounce_move_piston(BounceWorld *world, double x, double speed) {
    BEGIN_CHANGE(world, isfinite(x) && within(speed, 0, MAX_SPEED));
    faces_move_piston(world, x, speed);
    return BOUNCE_OK;
}

BounceStatus bounce_load_piston(BounceWorld *world, double pressure, double mass) {
    BEGIN_CHANGE(world, within(pressure, 0, MAX_MAGNITUDE) && within(mass, 0, MAX_MAGNITUDE));
    faces_load_piston(world, pressure, mass);
    return BOUNCE_OK;
}

double bounce_area(const BounceWorld *world) {
    return world ? faces_area(world) : 0;
}

double bounce_temperature(const BounceWorld *world) {
    if (!world)
        return 0;
    FaceRules rules = face_rules_from(&world->rules);
    return faces_temperature(world, &rules);
}

BounceStatus bounce_set_temperature(BounceWorld *world, double temperature) {
    BEGIN_CHANGE(world, within(temperature, 0, MAX_MAGNITUDE));
    FaceRules rules = face_rules_from(&world->rules);
    faces_heat(world, &rules, temperature);
    return BOUNCE_OK;
}

double bounce_pressure(const BounceWorld *world) {
    return world ? world->impulse / faces_perimeter(world) / TICK_SECONDS : 0;
}

size_t bounce_contact_count(const BounceWorld *world) {
    return world ? world->contacts.count : 0;
}

BounceStatus bounce_get_contact(const BounceWorld *world, size_t index, BounceContact *contact) {
    if (!contact || index >= bounce_contact_count(world))
        return BOUNCE_INVALID;
    const Contact *kept = &world->contacts.items[index];
    *contact = (BounceContact){
        kept->ids[0],  kept->ids[1], kept->fixture, {kept->at[0], kept->at[1]}, {kept->to[0], kept->to[1]},
        kept->strength};
    return BOUNCE_OK;
}

size_t bounce_drained_count(const BounceWorld *world) {
    return world ? world->exits.count : 0;
}

BounceStatus bounce_get_drained(const BounceWorld *world, size_t index, BounceFace *face, uint32_t *drain) {
    if (!face || index >= bounce_drained_count(world))
        return BOUNCE_INVALID;
    *face = described(world, &world->exits.items[index].face);
    if (drain)
        *drain = world->exits.items[index].fixture;
    return BOUNCE_OK;
}
