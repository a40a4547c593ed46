#include "modes/faces/faces_start.h"

#include "base/maths.h"
#include "modes/faces/faces_commands.h"
#include "modes/faces/fixture_shift.h"
#include "modes/faces/fixture_values.h"
#include "modes/faces/string_commands.h"

enum { MOST_PLACES = 2000 }; /* that are tried for one face */

/* Whether a new radius keeps a mass depends on the density rule, which may have changed by the time of a restart. */
static Command edit_with_mass(const Faces *world, Command command) {
    const Face *face = faces_find(world, command.edit.id);
    if (face->has_own_mass && command.edit.given & EDIT_BIT(EDIT_RADIUS) && !(command.edit.given & EDIT_BIT(EDIT_MASS)))
        edit_set(&command.edit, EDIT_MASS, face_mass_if(face, true));
    return command;
}

/* With their ids, which a source would otherwise have given to others. */
static void send_new_faces(const Faces *world, uint32_t first_id, CommandSink sink) {
    for (size_t i = world->faces.count - (world->core.next_id - first_id); i < world->faces.count; i++)
        command_send(sink, (Command){COMMAND_FACE, .face = world->faces.items[i]});
}

/* A face that has just this one string is to start from where it was tied, however far it had come by then. */
static void send_strings(const Faces *world, const Tie *strings, size_t count, uint32_t first_id, CommandSink sink) {
    FOR_EACH_OF (const Tie, string, strings, count) {
        for (int end = 0; end < 2 && string->ends[end] != NO_BODY; end++) {
            const Face *face = &world->faces.items[string->ends[end]];
            if (face->id >= first_id || faces_count_strings(world, face->id) > 1)
                continue;
            Command edit = {COMMAND_EDIT, .edit = {.id = face->id}};
            edit_set(&edit.edit, EDIT_X, face->position.x);
            edit_set(&edit.edit, EDIT_Y, face->position.y);
            edit_set(&edit.edit, EDIT_VX, face->velocity.x);
            edit_set(&edit.edit, EDIT_VY, face->velocity.y);
            command_send(sink, edit);
        }
        command_send(sink, tie_command(world, string));
    }
}

void faces_carry_back(const Change *change, const Command *command, uint32_t first_id, CommandSink sink) {
    const Faces *world = change->world;
    switch (command->kind) {
    case COMMAND_SPAWN:
    case COMMAND_FILL:
    case COMMAND_CROWD:
    case COMMAND_GAS:
        send_new_faces(world, first_id, sink);
        break;
    case COMMAND_CHAIN:
        send_new_faces(world, first_id, sink);
        send_strings(world, world->ties.items + world->ties.count - change->subject, change->subject, first_id, sink);
        break;
    case COMMAND_HANG:
    case COMMAND_STRING:
        send_strings(world, faces_find_string(world, change->subject), 1, first_id, sink);
        break;
    case COMMAND_ERASE:
        sink.take(sink.context, change->subject ? &(Command){COMMAND_CUT, .id = change->subject} : command);
        break;
    case COMMAND_POP:
        if (change->outcome.kind == OUTCOME_REMOVED)
            command_send(sink, (Command){COMMAND_REMOVE, .id = change->subject});
        break;
    case COMMAND_EDIT:
        command_send(sink, edit_with_mass(world, *command));
        break;
    default:
        sink.take(sink.context, command);
    }
}

/* Sends a face that is not in the world to the nearest place that has room, on a sunflower's spiral. */
static void put_nearby(Faces *world, const void *rules, Face face, CommandSink sink) {
    const double golden_angle = 2.399963229728653;
    FaceRules physics = faces_physics(rules);
    Vec2 wanted = face.position;
    for (int i = 0; i < MOST_PLACES; i++) {
        face.position = vec2_add_scaled(wanted, vec2_from_angle(i * golden_angle), 0.4 * face.radius * sqrt(i));
        if (faces_fit_under(world, &physics, face.position, face.radius, 0) == BOUNCE_OK) {
            command_send(sink, (Command){COMMAND_FACE, .face = face});
            return;
        }
    }
}

/* As a `face` line would hold it. */
static Face lifted(const Face *face) {
    return (Face){.id = face->id,
                  .position = face->position,
                  .velocity = face->velocity,
                  .radius = face->radius,
                  .density = face->density,
                  .has_own_mass = face->has_own_mass,
                  .generation = face->generation,
                  .angle = face->angle,
                  .spin = face->spin};
}

/* The fixtures that a command would put in place. */
static Fixtures built_by(const Faces *world, const Command *command) {
    if (command->kind == COMMAND_SHIFT)
        return fixtures_shifted(world, command);
    Fixtures built = {0};
    Fixture fixture = command->fixture;
    Error unused;
    fixture.kind = (FixtureKind)(command->kind - COMMAND_WALL);
    if (command_adds_a_fixture(command->kind) ||
        (command->kind == COMMAND_TUNE && fixture_tuned(world, command, &fixture, &unused)))
        array_push(&built, fixture_completed(fixture));
    return built;
}

static FaceArray faces_in_the_way(const Faces *world, const Command *command) {
    FaceArray cut = {0};
    Fixtures built = built_by(world, command);
    FOR_EACH (const Face, face, &world->faces) {
        Face moved = lifted(face);
        bool is_cut = false;
        if (command->kind == COMMAND_ARENA) {
            Vec2 room = {command->numbers[0] / 2 - face->radius, command->numbers[1] / 2 - face->radius};
            moved.position = (Vec2){clamp(face->position.x, -room.x, room.x), clamp(face->position.y, -room.y, room.y)};
            is_cut = moved.position.x != face->position.x || moved.position.y != face->position.y;
        }
        FOR_EACH (const Fixture, fixture, &built)
            is_cut |= fixture_is_solid(fixture) && fixture_is_valid(fixture) &&
                      fixture_distance(fixture, face->position) < face->radius;
        if (is_cut)
            array_push(&cut, moved);
    }
    array_free(&built);
    return cut;
}

typedef ARRAY(Command) Commands;

/* Those that would put back the strings of some faces. */
static Commands strings_of(const Faces *world, const FaceArray *faces) {
    Commands strings = {0};
    FOR_EACH (const Tie, tie, &world->ties) {
        StringPlan plan = faces_plan_of(world, tie);
        bool is_theirs = false;
        FOR_EACH (const Face, face, faces)
            is_theirs |= face->id == plan.face || face->id == plan.other;
        if (is_theirs && !tie_is_bond(tie))
            array_push(&strings, tie_command(world, tie));
    }
    return strings;
}

bool faces_make_room(void *any, const void *rules, const Command *command, CommandSink sink) {
    Faces *world = any;
    CommandKind kind = command->kind;
    const Face *edited = kind == COMMAND_EDIT ? faces_find(world, command->edit.id) : NULL;
    bool builds =
        command_adds_a_fixture(kind) || kind == COMMAND_SHIFT || kind == COMMAND_TUNE || kind == COMMAND_ARENA;
    FaceArray moved = builds ? faces_in_the_way(world, command) : (FaceArray){0};
    if (edited)
        array_push(&moved, face_edited(lifted(edited), (FaceRules[]){faces_physics(rules)}, &command->edit));
    Commands strings = strings_of(world, &moved);
    FOR_EACH (const Face, face, &moved)
        command_send(sink, (Command){COMMAND_REMOVE, .id = face->id});
    faces_count_sweeps(world, 1 + moved.count);
    if (builds)
        sink.take(sink.context, command);
    if (kind == COMMAND_FACE)
        array_push(&moved, command->face);
    FOR_EACH (const Face, face, &moved)
        put_nearby(world, rules, *face, sink);
    FOR_EACH (const Command, string, &strings)
        sink.take(sink.context, string);
    array_free(&strings);
    array_free(&moved);
    return kind != COMMAND_HANG && kind != COMMAND_STRING && kind != COMMAND_PULL && kind != COMMAND_SLIDE;
}
