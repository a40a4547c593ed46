#include "modes/faces/faces_commands.h"

#include "formats/command.h"

enum { MOST_JOINED = 200 };

/* Why a fixture was refused. */
static const char *fixture_refusal(BounceStatus fit) {
    switch (fit) {
    case BOUNCE_OVERLAPS:
        return "that would cut a face";
    case BOUNCE_OUTSIDE:
        return "the source's faces would not fit in the arena";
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
    const Fixture *fixture = faces_fixture_at(change->world, command->grip.at, command->grip.slack);
    faces_count_sweeps(change->world, 1);
    if (fixture)
        bounce_remove_fixture(change->world, fixture->id);
    return true;
}

/* Moves the one of two points that is within reach of the grip, or else both. */
static void shift_pair(Vec2 *a, Vec2 *b, const Command *shift) {
    Vec2 at = shift->grip.at, by = shift->grip.by;
    double reach = lesser(2 * shift->grip.slack, vec2_length(vec2_sub(*b, *a)) / 4), snap = shift->grip.snap;
    Vec2 *end = vec2_length(vec2_sub(at, *a)) <= reach ? a : vec2_length(vec2_sub(at, *b)) <= reach ? b : NULL;
    end = vec2_length(vec2_sub(*b, *a)) > 4 * shift->grip.slack ? end : NULL; /* too short to aim at, as in a bend */
    if (end) {
        *end = vec2_snapped(vec2_add(*end, by), snap);
    } else {
        by = vec2_sub(vec2_snapped(vec2_add(*a, by), snap), *a);
        *a = vec2_add(*a, by);
        *b = vec2_add(*b, by);
    }
}

static void shift_disc(Vec2 *centre, double *radius, const Command *shift) {
    Vec2 at = shift->grip.at, by = shift->grip.by;
    if (vec2_length(vec2_sub(at, *centre)) > *radius - lesser(shift->grip.slack, *radius / 4))
        *radius = greater(snapped(vec2_length(vec2_sub(vec2_add(at, by), *centre)), shift->grip.snap / 5), 0.002);
    else
        *centre = vec2_snapped(vec2_add(*centre, by), shift->grip.snap);
}

static void shift_box(Box2 *box, const Command *shift) {
    Vec2 middle = vec2_scale(vec2_add(box->low, box->high), 0.5);
    if ((shift->grip.at.x < middle.x) != (shift->grip.at.y < middle.y)) /* so the other diagonal is nearer */
        SWAP(double, box->low.y, box->high.y);
    shift_pair(&box->low, &box->high, shift);
    *box = box_between(box->low, box->high);
}

static Fixture fixture_shifted(Fixture fixture, const Command *shift) {
    if (fixture.kind == FIXTURE_WALL)
        shift_pair(&fixture.wall.from, &fixture.wall.to, shift);
    else if (fixture.kind == FIXTURE_PEG)
        shift_disc(&fixture.peg.centre, &fixture.peg.radius, shift);
    else if (fixture.kind == FIXTURE_SOURCE)
        shift_disc(&fixture.source.at, &fixture.source.recipe.radius, shift);
    else if (fixture_is_region(&fixture))
        shift_box(&fixture.region.box, shift);
    return fixture;
}

static bool same_point(Vec2 a, Vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static bool holds(const Fixtures *fixtures, uint32_t id) {
    for (size_t i = 0; i < fixtures->count; i++)
        if (fixtures->items[i].id == id)
            return true;
    return false;
}

/* Adds the other walls that end at a joint, with that end moved; or, if `is_rigid`, both. */
static void add_joined(const Faces *world, Vec2 joint, Vec2 moved_to, bool is_rigid, Fixtures *shifted) {
    for (size_t i = 0; i < world->fixtures.count && shifted->count < MOST_JOINED; i++) {
        Fixture other = world->fixtures.items[i];
        if (other.kind != FIXTURE_WALL || !(same_point(other.wall.from, joint) || same_point(other.wall.to, joint)) ||
            holds(shifted, other.id))
            continue;
        bool starts_there = same_point(other.wall.from, joint);
        Vec2 *near = starts_there ? &other.wall.from : &other.wall.to,
             *far = starts_there ? &other.wall.to : &other.wall.from;
        *near = moved_to;
        if (is_rigid)
            *far = vec2_add(*far, vec2_sub(moved_to, joint));
        for (size_t j = 0; is_rigid && j < shifted->count; j++) { /* a loop must close to the last bit */
            const Segment *was = &faces_find_fixture(world, shifted->items[j].id)->wall, *now = &shifted->items[j].wall;
            Vec2 old_far = starts_there ? world->fixtures.items[i].wall.to : world->fixtures.items[i].wall.from;
            *far = same_point(was->from, old_far) ? now->from : same_point(was->to, old_far) ? now->to : *far;
        }
        array_push(shifted, other);
    }
}

Fixtures fixtures_shifted(const Faces *world, const Command *shift) {
    Fixtures shifted = {0};
    const Fixture *gripped = faces_fixture_at(world, shift->grip.at, shift->grip.slack);
    if (gripped)
        array_push(&shifted, fixture_shifted(*gripped, shift));
    if (!gripped || gripped->kind != FIXTURE_WALL)
        return shifted;
    bool is_rigid = !same_point(gripped->wall.from, shifted.items[0].wall.from) &&
                    !same_point(gripped->wall.to, shifted.items[0].wall.to);
    for (size_t i = 0; i < (is_rigid ? shifted.count : 1); i++) {
        Segment was = faces_find_fixture(world, shifted.items[i].id)->wall, now = shifted.items[i].wall;
        if (!same_point(was.from, now.from))
            add_joined(world, was.from, now.from, is_rigid, &shifted);
        if (!same_point(was.to, now.to))
            add_joined(world, was.to, now.to, is_rigid, &shifted);
    }
    return shifted;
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
    if (command->kind == COMMAND_PISTON)
        return number_check(command->piston.x, &(NumberRange){"X", leftmost, half, false}, change->error) &&
               bounce_move_piston(world, command->piston.x, command->piston.speed) == BOUNCE_OK;
    if (world->faces.count > 0)
        return error_set(change->error, "piston_state must come before the faces; piston moves it among them");
    Piston piston = command->piston_state;
    if (!number_check(piston.inset, &(NumberRange){"INSET", 0, half - leftmost, false}, change->error) ||
        !number_check(piston.goal, &(NumberRange){"GOAL", 0, half - leftmost, false}, change->error))
        return false;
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

/* The piston and the fixtures, as commands. They must come before the faces. */
static void fixtures_describe(const Faces *world, CommandSink sink) {
    for (size_t i = 0; i < world->fixtures.count; i++)
        command_send(sink, fixture_command(world->fixtures.items[i]));
    if (world->piston.inset > 0 || world->piston.speed > 0 || world->piston.stalled)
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
    change->removed = face->id;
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
    Faces *world = change->world;
    while (world->faces.count > 0)
        faces_remove(world, &world->faces.items[world->faces.count - 1]);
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

bool faces_apply_edit(Change *change, const Command *command) {
    Faces *world = change->world;
    FaceRules rules = faces_physics(change->rules);
    size_t index;
    Body body;
    if (!mode_edit_body(&faces_mode, change, &command->edit, &index, &body))
        return false;
    if (command->edit.given & EDIT_BIT(EDIT_MASS)) {
        if (!rules.density)
            return error_set(change->error, "with density off every mass is 1; turn it on to set a mass");
        body.density = body.mass / (PI * square(body.radius));
    }
    if (!number_check(body.density, &edit_ranges[EDIT_DENSITY], change->error))
        return false;
    return faces_edit(world, &rules, face_as(world, &body)) == BOUNCE_OK ||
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

bool faces_apply_state(Change *change, const Command *command) {
    mode_restore_core(change->world, command);
    return true;
}

static BounceStatus fit_saved(Faces *world, const Face *face, bool is_ghost) {
    return faces_fit_under(world, &(FaceRules){.ghosts = is_ghost}, face->position, face->radius, SAVED_OVERLAP);
}

bool faces_apply_saved(Change *change, const Command *command) {
    BounceStatus fit =
        fit_saved(change->world, &command->face, command->kind == COMMAND_GHOST || faces_physics(change->rules).ghosts);
    if (fit != BOUNCE_OK)
        return error_set(change->error, "this face overlaps %s",
                         fit == BOUNCE_OUTSIDE   ? "the boundary"
                         : fit == BOUNCE_BLOCKED ? "a wall or a peg"
                                                 : "another");
    faces_add(change->world, command->face);
    return true;
}

/* Faces overlap while contacts are off, and for a while after. From the first that does, they are saved as ghosts. */
void faces_describe(const void *any, CommandSink sink) {
    const Faces *world = any;
    Faces placed = {.half = world->half};
    bool overlaps = false;
    command_send(sink, mode_describe_core(&world->core, 0, 0));
    if (world->half.x > 0)
        command_send(sink, command_arena(vec2_scale(world->half, 2)));
    fixtures_describe(world, sink);
    FOR_EACH (const Face, face, &world->faces) {
        overlaps = overlaps || fit_saved(&placed, face, false) == BOUNCE_OVERLAPS;
        if (!overlaps)
            faces_add(&placed, *face);
        command_send(sink, (Command){overlaps ? COMMAND_GHOST : COMMAND_FACE, .face = *face});
    }
    faces_free(&placed);
}
