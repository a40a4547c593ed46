#include "modes/faces/faces_commands.h"

#include "formats/command.h"
#include "modes/faces/fixture_shift.h"
#include "modes/faces/string_commands.h"

const char *fixture_refusal(BounceStatus fit) {
    switch (fit) {
    case BOUNCE_OVERLAPS:
        return "that would cut a face";
    case BOUNCE_OUTSIDE:
        return "its faces would not fit in the arena";
    case BOUNCE_FULL:
        return "that would pass the limit of 20000 fixtures";
    default:
        return "that fixture has no size, or reaches more than 100 from the middle";
    }
}
_Static_assert(MAX_FIXTURES == 20000, "the message above gives the limit");

bool fixtures_report(Change *change, BounceStatus fit) {
    return fit == BOUNCE_OK || error_set(change->error, "%s", fixture_refusal(fit));
}

bool fixtures_apply_add(Change *change, const Command *command) {
    Fixture fixture = command->fixture;
    fixture.id = 0;
    fixture.kind = (FixtureKind)(command->kind - COMMAND_WALL);
    return fixtures_report(change, faces_add_fixture(change->world, fixture));
}

bool fixtures_apply_erase(Change *change, const Command *command) {
    Gripped gripped = faces_gripped(change->world, command->grip.at, command->grip.slack);
    faces_count_sweeps(change->world, 1);
    change->subject = gripped.string ? gripped.string->number : 0;
    if (gripped.string)
        bounce_cut(change->world, gripped.string->number);
    else if (gripped.fixture)
        bounce_remove_fixture(change->world, gripped.fixture->id);
    return true;
}

bool fixtures_apply_press(Change *change, const Command *command) {
    faces_count_sweeps(change->world, 1);
    return bounce_press(change->world, command->text, command->kind == COMMAND_PRESS) == BOUNCE_OK ||
           error_set(change->error, "there is no flipper named '%.40s'", command->text);
}

bool fixtures_apply_plunge(Change *change, const Command *command) {
    const Fixture *plunger = faces_plunger(change->world);
    faces_count_sweeps(change->world, 1);
    if (!plunger)
        return error_set(change->error, "there is no plunger");
    FaceRecipe recipe = plunger->source.recipe;
    recipe.velocity = vec2_scale(recipe.velocity, command->numbers[0]);
    return faces_apply_spawn(change, (Command[]){faces_spawn_command(plunger->source.at, recipe)});
}

bool fixtures_apply_shift(Change *change, const Command *command) {
    Fixtures shifted = fixtures_shifted(change->world, command);
    BounceStatus fit = BOUNCE_OK;
    faces_count_sweeps(change->world, 1 + shifted.count);
    for (size_t i = 0; i < shifted.count && fit == BOUNCE_OK; i++)
        fit = faces_preview_fixture(change->world, shifted.items[i]);
    for (size_t i = 0; i < shifted.count && fit == BOUNCE_OK; i++)
        faces_replace_fixture(change->world, shifted.items[i]);
    array_free(&shifted);
    return fixtures_report(change, fit);
}

bool fixtures_apply_piston(Change *change, const Command *command) {
    Faces *world = change->world;
    double half = faces_half(world).x, leftmost = PISTON_LEFTMOST * half;
    if (command->kind == COMMAND_PISTON_LOAD)
        return bounce_load_piston(world, command->numbers[0], command->numbers[1]) == BOUNCE_OK;
    if (command->kind == COMMAND_PISTON)
        return number_check(command->piston.x, &(NumberRange){"X", leftmost, half, false}, change->error) &&
               bounce_move_piston(world, command->piston.x, command->piston.speed) == BOUNCE_OK;
    if (world->faces.count > 0)
        return error_set(change->error, "piston_state must come before the faces; piston moves it among them");
    Piston piston = command->piston_state;
    if (!number_check(piston.inset, &(NumberRange){"INSET", 0, half - leftmost, false}, change->error) ||
        !number_check(piston.goal, &(NumberRange){"GOAL", 0, half - leftmost, false}, change->error))
        return false;
    if (piston.load > 0 ? piston.speed > 0 : piston.velocity != 0)
        return error_set(change->error, "a piston has either a SPEED, or a LOAD and a VELOCITY");
    world->piston = piston;
    return true;
}

bool faces_apply_arena(Change *change, const Command *command) {
    return bounce_set_arena(change->world, command->numbers[0], command->numbers[1]) == BOUNCE_OK ||
           error_set(change->error, "an arena of %g by %g would leave a face or a source outside", command->numbers[0],
                     command->numbers[1]);
}

bool fixtures_apply_heat(Change *change, const Command *command) {
    return bounce_set_temperature(faces_under(change->world, change->rules), command->temperature) == BOUNCE_OK;
}

bool faces_apply_shuffle(Change *change, const Command *command) {
    Faces *world = change->world;
    faces_count_sweeps(world, 1);
    world->core.random = random_stream((uint64_t)command->numbers[0], STREAM_FACES);
    if (command->numbers[1] > 0)
        faces_scatter(world);
    return true;
}

/* It counts the walls, because the ids of fixtures close up when a scene is saved and opened. */
bool fixtures_apply_hoist(Change *change, const Command *command) {
    Faces *world = change->world;
    double walls = 0;
    faces_count_sweeps(world, 1);
    FOR_EACH (const Fixture, fixture, &world->fixtures)
        if (fixture->kind == FIXTURE_WALL && ++walls == command->numbers[0])
            return bounce_remove_fixture(world, fixture->id) == BOUNCE_OK;
    return error_set(change->error, "there is no wall %.0f", command->numbers[0]);
}

/* The piston and the fixtures, as commands. They must come before the faces. */
static void fixtures_describe(const Faces *world, CommandSink sink) {
    for (size_t i = 0; i < world->fixtures.count; i++)
        command_send(sink, fixture_command(world->fixtures.items[i]));
    if (world->piston.inset > 0 || piston_may_move(&world->piston) || world->piston.stalled)
        command_send(sink, (Command){COMMAND_PISTON_STATE, .piston_state = world->piston});
}

Container fixtures_container(const void *world) {
    return (Container){faces_area(world), ((const Faces *)world)->impulse / faces_perimeter(world)};
}

bool fixtures_next_tally(const void *any, size_t *cursor, Tally *tally) {
    const Faces *world = any;
    while (*cursor < world->fixtures.count) {
        const Fixture *fixture = &world->fixtures.items[(*cursor)++];
        const Region *region = &fixture->region;
        if (fixture->kind == FIXTURE_ZONE)
            *tally = (Tally){"zone", region->name, (double)faces_count_in(world, region), region->box};
        else if (fixture->kind == FIXTURE_DRAIN)
            *tally = (Tally){"drain", region->name, (double)region->drained, region->box};
        if (fixture_is_region(fixture))
            return true;
    }
    return false;
}

#define SAVED_OVERLAP 1e-8 /* more than a run ever leaves */

bool faces_apply_spawn(Change *change, const Command *command) {
    const FaceRecipe *recipe = &command->spawn.recipe;
    BounceFaceDef face = {{command->spawn.at.x, command->spawn.at.y},
                          {recipe->velocity.x, recipe->velocity.y},
                          recipe->radius,
                          recipe->density,
                          command->spawn.generation};
    BounceStatus fit = bounce_add_face(faces_under(change->world, change->rules), &face, NULL);
    change->outcome = (Outcome){fit == BOUNCE_OK                                               ? OUTCOME_BORN
                                : fit == BOUNCE_OVERLAPS && faces_physics(change->rules).anger ? OUTCOME_ANGERED
                                                                                               : OUTCOME_REFUSED,
                                vec3_from_vec2(command->spawn.at), command->spawn.recipe.radius};
    return true;
}

static bool take_out(Change *change, const Face *face) {
    change->outcome = (Outcome){OUTCOME_REMOVED, vec3_from_vec2(face->position), face->radius};
    change->subject = face->id;
    return bounce_remove_face(change->world, face->id) == BOUNCE_OK;
}

bool faces_apply_pop(Change *change, const Command *command) {
    const Face *face = faces_at(change->world, command->at);
    return !face || take_out(change, face);
}

bool faces_apply_remove(Change *change, const Command *command) {
    size_t index;
    return mode_find_body(&faces_mode, change, command->id, &index) &&
           take_out(change, &((Faces *)change->world)->faces.items[index]);
}

bool faces_apply_empty(Change *change, const Command *command) {
    (void)command;
    faces_remove_all(change->world);
    return true;
}

static Face face_as(const Faces *world, const Body *body) {
    const Face *old = faces_find(world, body->id);
    Face face = old ? *old : (Face){.id = NO_BODY};
    face.position = vec2_from_vec3(body->position);
    face.velocity = vec2_from_vec3(body->velocity);
    face.radius = body->radius;
    face.density = body->density;
    face.generation = body->generation;
    return face;
}

bool faces_would_fit(const void *world, const void *rules, const Body *body) {
    FaceRules physics = faces_physics(rules);
    return faces_preview_edit(world, &physics, face_as(world, body)) == BOUNCE_OK;
}

/* Where density is off, a mass has nothing to do with a radius, and so a new radius leaves it alone. */
Face face_edited(Face face, const FaceRules *rules, const Edit *edit) {
    double mass = face_mass(&face, rules), generation = 0;
    double *const members[EDIT_FIELDS] = {
        [EDIT_X] = &face.position.x,  [EDIT_Y] = &face.position.y,    [EDIT_VX] = &face.velocity.x,
        [EDIT_VY] = &face.velocity.y, [EDIT_RADIUS] = &face.radius,   [EDIT_DENSITY] = &face.density,
        [EDIT_MASS] = &mass,          [EDIT_GENERATION] = &generation};
    for (EditField field = 0; field < EDIT_FIELDS; field++)
        if (members[field] && edit->given & EDIT_BIT(field))
            *members[field] = edit->values[field];
    face.generation = generation > 0 ? (int64_t)generation : face.generation;
    face.velocity = edit_aim(edit, face.velocity);
    face.has_own_mass &= !(edit->given & EDIT_BIT(EDIT_DENSITY));
    if (edit->given & EDIT_BIT(EDIT_MASS) ||
        (edit->given & EDIT_BIT(EDIT_RADIUS) && face.has_own_mass && !rules->density))
        face_give_mass(&face, mass);
    return face;
}

bool faces_apply_edit(Change *change, const Command *command) {
    Faces *world = change->world;
    FaceRules rules = faces_physics(change->rules);
    size_t index;
    Body body;
    if (!mode_edit_body(&faces_mode, change, &command->edit, &index, &body))
        return false;
    Face face = face_edited(world->faces.items[index], &rules, &command->edit);
    if (!number_check(face.density, &edit_ranges[EDIT_DENSITY], change->error))
        return false;
    return faces_edit(world, &rules, face) == BOUNCE_OK ||
           error_set(change->error, "there is no room for the face there");
}

bool faces_apply_fill(Change *change, const Command *command) {
    Faces *world = change->world;
    FaceRules rules = faces_physics(change->rules);
    size_t first = world->faces.count;
    if (first + command->fill.count > MAX_BODIES)
        return error_set(change->error, "that would pass the limit of %d faces", MAX_BODIES);
    if (bounce_add_crowd(faces_under(world, change->rules), &command->fill) != BOUNCE_OK)
        return error_set(change->error, "there is no room for %zu such faces", command->fill.count);
    for (size_t i = first; command->kind == COMMAND_CROWD && i < world->faces.count; i++) {
        Face *face = &world->faces.items[i];
        face->angle = rules.spin ? random_between(&world->core.random, -PI, PI) : 0;
        face->spin *= random_between(&world->core.random, -1.5, 1.5);
    }
    return true;
}

bool faces_apply_gas(Change *change, const Command *command) {
    const BounceGas *gas = &command->gas;
    return number_check(gas->mass / (PI * square(gas->radius)), &edit_ranges[EDIT_DENSITY], change->error) &&
           (bounce_add_gas(faces_under(change->world, change->rules), gas) == BOUNCE_OK ||
            error_set(change->error, "there is no room for %zu such faces", gas->count));
}

bool faces_apply_state(Change *change, const Command *command) {
    mode_restore_core(change->world, command);
    ((Faces *)change->world)->is_open |= command->state.own[0] > 0;
    return true;
}

/* With open sides, faces that have been over the horizon may overlap. */
static BounceStatus fit_saved(Faces *world, const Face *face, bool is_ghost) {
    return faces_fit_under(world, &(FaceRules){.ghosts = is_ghost || world->is_open}, face->position, face->radius,
                           SAVED_OVERLAP);
}

bool faces_apply_saved(Change *change, const Command *command) {
    BounceStatus fit =
        fit_saved(change->world, &command->face, command->kind == COMMAND_GHOST || faces_physics(change->rules).ghosts);
    if (fit != BOUNCE_OK)
        return error_set(change->error, "this face overlaps %s",
                         fit == BOUNCE_OUTSIDE   ? "the boundary"
                         : fit == BOUNCE_BLOCKED ? "a fixture"
                                                 : "another");
    faces_add(change->world, command->face);
    return true;
}

/* Faces overlap while contacts are off, and for a while after. From the first that does, they are saved as ghosts. */
void faces_describe(const void *any, CommandSink sink) {
    const Faces *world = any;
    Faces placed = {.half = world->half, .is_open = world->is_open};
    bool overlaps = false;
    command_send(sink, mode_describe_core(&world->core, world->is_open, 0));
    if (world->half.x > 0)
        command_send(sink, command_arena(vec2_scale(world->half, 2)));
    fixtures_describe(world, sink);
    FOR_EACH (const Face, face, &world->faces) {
        overlaps = overlaps || fit_saved(&placed, face, false) == BOUNCE_OVERLAPS;
        if (!overlaps)
            faces_add(&placed, *face);
        command_send(sink, (Command){overlaps ? COMMAND_GHOST : COMMAND_FACE, .face = *face});
    }
    FOR_EACH (const Tie, tie, &world->ties)
        command_send(sink, tie_command(world, tie));
    faces_free(&placed);
}
