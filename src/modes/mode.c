#include "modes/mode.h"

#include "formats/command.h"

void action_send_plain(const ToolUse *use, int x, CommandSink sink) {
    (void)use;
    command_send(sink, (Command){.kind = (CommandKind)x});
}

const ModeCommand *mode_command(const Mode *mode, CommandKind kind) {
    for (size_t i = 0; i < mode->world->commands.count; i++)
        if (mode->world->commands.rows[i].kind == kind)
            return &mode->world->commands.rows[i];
    return NULL;
}

Command mode_describe_core(const WorldCore *core, double a, double b) {
    uint64_t random = core->random.state;
    return (Command){COMMAND_STATE,
                     .state = {core->clock, core->next_id, (uint32_t)(random >> 32), (uint32_t)random, {a, b}}};
}

void mode_restore_core(WorldCore *core, const Command *command) {
    uint32_t next_id = command->state.next_id > core->next_id ? command->state.next_id : core->next_id;
    Random random = {(uint64_t)command->state.random_high << 32 | command->state.random_low};
    *core = (WorldCore){command->state.clock, random, next_id, false, false};
}

bool mode_check_inside(const Mode *mode, Vec3 position, Error *error) {
    double half = mode->framing.half.x;
    return vec3_inside(position, mode->framing.half) ||
           error_set(error, "that %s is outside the box; expected X, Y and Z from %g to %g", mode->noun, -half, half);
}

bool mode_find_body(const Mode *mode, const Change *change, uint32_t id, size_t *index) {
    size_t count = mode->instruments->count(change->world);
    for (*index = 0; *index < count; (*index)++)
        if (mode->instruments->body(change->world, change->rules, *index, 1).id == id)
            return true;
    return error_set(change->error, "there is no %s %u", mode->noun, id);
}

/* Where a body keeps a field that is a double; NULL for the others. */
static double *member_of(Body *body, EditField field) {
    double *members[EDIT_FIELDS] = {&body->position.x, &body->position.y, &body->position.z,
                                    &body->velocity.x, &body->velocity.y, &body->velocity.z,
                                    &body->radius,     &body->density,    &body->mass};
    return members[field];
}

double body_field(const Body *body, EditField field) {
    Body copy = *body;
    if (field == EDIT_SPEED)
        return vec3_length(body->velocity);
    if (field == EDIT_ANGLE)
        return maths_atan2(body->velocity.y + 0.0, body->velocity.x + 0.0) / DEGREE;
    return field == EDIT_GENERATION ? (double)body->generation : *member_of(&copy, field);
}

/* Along an axis it is exact, so that a body that is sent along a line stays on it. */
static Vec2 heading_of(double degrees) {
    Vec2 heading = vec2_from_angle(degrees * DEGREE);
    return fmod(degrees, 90) == 0 ? (Vec2){round(heading.x) + 0.0, round(heading.y) + 0.0} : heading;
}

Vec2 edit_aim(const Edit *edit, Vec2 velocity) {
    if (!(edit->given & (EDIT_BIT(EDIT_SPEED) | EDIT_BIT(EDIT_ANGLE))))
        return velocity;
    double speed = vec2_length(velocity);
    Vec2 heading = edit->given & EDIT_BIT(EDIT_ANGLE) ? heading_of(edit->values[EDIT_ANGLE])
                   : speed > 0                        ? (Vec2){velocity.x / speed, velocity.y / speed}
                                                      : (Vec2){1, 0};
    return vec2_scale(heading, edit->given & EDIT_BIT(EDIT_SPEED) ? edit->values[EDIT_SPEED] : speed);
}

bool mode_edit_body(const Mode *mode, Change *change, const Edit *edit, size_t *index, Body *body) {
    if (!mode_find_body(mode, change, edit->id, index))
        return false;
    *body = mode->instruments->body(change->world, change->rules, *index, 1);
    for (EditField field = 0; field < EDIT_FIELDS; field++) {
        if (!(edit->given & EDIT_BIT(field)))
            continue;
        if (!(mode->tools->editable & EDIT_BIT(field)))
            return error_set(change->error, "a %s has no %s to set", mode->noun, edit_ranges[field].name);
        if (field == EDIT_GENERATION)
            body->generation = (int64_t)edit->values[field];
        else if (field < EDIT_GENERATION)
            *member_of(body, field) = edit->values[field];
    }
    const unsigned room = EDIT_BIT(EDIT_X) | EDIT_BIT(EDIT_Y) | EDIT_BIT(EDIT_Z) | EDIT_BIT(EDIT_RADIUS);
    if (!(edit->given & room) || mode->tools->fits(change->world, change->rules, body))
        return true;
    change->outcome = (Outcome){OUTCOME_REFUSED, body->position, body->radius};
    return error_set(change->error, "%s %u would not fit there", mode->noun, edit->id);
}
