#include "modes/faces/fixtures_commands.h"

const char *fixture_refusal(Fit fit) {
    switch (fit) {
    case FIT_OVERLAPS:
        return "that would cut a face";
    case FIT_OUTSIDE:
        return "the source's faces would not fit in the arena";
    case FIT_FULL:
        return "that would pass the limit of 20000 fixtures";
    default:
        return "that fixture has no size, or reaches more than 100 from the middle";
    }
}
_Static_assert(MAX_FIXTURES == 20000, "the message above gives the limit");

static bool report(Change *change, Fit fit) {
    return fit == FIT_YES || error_set(change->error, "%s", fixture_refusal(fit));
}

bool fixtures_apply_add(Change *change, const Command *command) {
    Fixture fixture = command->fixture;
    fixture.id = 0;
    fixture.kind = (FixtureKind)(command->kind - COMMAND_WALL);
    return report(change, faces_add_fixture(change->world, fixture));
}

bool fixtures_apply_erase(Change *change, const Command *command) {
    const Fixture *fixture = faces_fixture_at(change->world, command->grip.at, command->grip.slack);
    if (fixture)
        faces_erase_fixture(change->world, fixture->id);
    return true;
}

/* Moves the one of two points that is within reach of the grip, or else both. */
static void shift_pair(Vec2 *a, Vec2 *b, const Command *shift) {
    Vec2 at = shift->grip.at, by = shift->grip.by;
    double reach = lesser(2 * shift->grip.slack, vec2_length(vec2_sub(*b, *a)) / 4), snap = shift->grip.snap;
    Vec2 *end = vec2_length(vec2_sub(at, *a)) <= reach ? a : vec2_length(vec2_sub(at, *b)) <= reach ? b : NULL;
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

Fixture fixture_shifted(Fixture fixture, const Command *shift) {
    if (fixture.kind == FIXTURE_WALL) {
        shift_pair(&fixture.wall.from, &fixture.wall.to, shift);
    } else if (fixture.kind == FIXTURE_PEG) {
        shift_disc(&fixture.peg.centre, &fixture.peg.radius, shift);
    } else if (fixture.kind == FIXTURE_SOURCE) {
        shift_disc(&fixture.source.at, &fixture.source.recipe.radius, shift);
    } else {
        Box2 box = fixture.region.box;
        Vec2 middle = vec2_scale(vec2_add(box.low, box.high), 0.5);
        if ((shift->grip.at.x < middle.x) != (shift->grip.at.y < middle.y)) /* so the other diagonal is nearer */
            SWAP(double, box.low.y, box.high.y);
        shift_pair(&box.low, &box.high, shift);
        fixture.region.box = box_between(box.low, box.high);
    }
    return fixture;
}

bool fixtures_apply_shift(Change *change, const Command *command) {
    const Fixture *fixture = faces_fixture_at(change->world, command->grip.at, command->grip.slack);
    return !fixture || report(change, faces_replace_fixture(change->world, fixture_shifted(*fixture, command)));
}

bool fixtures_apply_piston(Change *change, const Command *command) {
    Faces *world = change->world;
    if (command->kind == COMMAND_PISTON)
        faces_move_piston(world, command->piston.x, command->piston.speed);
    else if (world->faces.count == 0)
        world->piston = command->piston_state;
    else
        return error_set(change->error, "piston_state must come before the faces; piston moves it among them");
    return true;
}

bool fixtures_apply_heat(Change *change, const Command *command) {
    FaceRules rules = faces_physics(change->rules);
    faces_heat(change->world, &rules, command->temperature);
    return true;
}

void fixtures_describe(const Faces *world, CommandSink sink) {
    for (size_t i = 0; i < world->fixtures.count; i++)
        command_send(sink, fixture_command(world->fixtures.items[i]));
    if (world->piston.inset > 0 || world->piston.speed > 0 || world->piston.stalled)
        command_send(sink, (Command){COMMAND_PISTON_STATE, .piston_state = world->piston});
}

Vessel fixtures_vessel(const void *world) {
    return (Vessel){faces_area(world), ((const Faces *)world)->impulse / faces_perimeter(world)};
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
