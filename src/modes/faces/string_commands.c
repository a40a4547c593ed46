#include "modes/faces/string_commands.h"

#include "modes/faces/string_moves.h"

static bool check_pair(Change *change, uint32_t first, uint32_t second) {
    const uint32_t ids[] = {first, second};
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        if (ids[i] != NO_BODY && !faces_look_up(change->world, ids[i]))
            return error_set(change->error, "there is no face %u", ids[i]);
    return first != second || error_set(change->error, "that is face %u twice; expected two faces", first);
}

static bool explain_full(Change *change) {
    return error_set(change->error, "that would pass the limit of %d strings and stuck pairs", MAX_TIES);
}

bool strings_tie(Change *change, StringPlan plan) {
    if (!check_pair(change, plan.face, plan.other))
        return false;
    Faces *world = change->world;
    Vec2 far_end = plan.other == NO_BODY ? plan.anchor : faces_look_up(world, plan.other)->position;
    double span = vec2_length(vec2_sub(far_end, faces_look_up(world, plan.face)->position));
    switch (faces_tie(world, plan, &change->subject)) {
    case BOUNCE_OK:
        return true;
    case BOUNCE_OUTSIDE:
        return error_set(change->error, "a string of %g does not reach; its ends are %g apart", plan.length, span);
    case BOUNCE_FULL:
        return explain_full(change);
    default:
        return error_set(change->error, "both ends of that string are at one point; expected a LENGTH");
    }
}

bool strings_apply_tie(Change *change, const Command *command) {
    StringPlan plan = command->string;
    plan.other = command->kind == COMMAND_HANG ? NO_BODY : plan.other;
    return strings_tie(change, plan);
}

Command tie_command(const Faces *world, const Tie *tie) {
    StringPlan plan = faces_plan_of(world, tie);
    if (tie_is_bond(tie))
        return (Command){COMMAND_STUCK, .pair = {plan.face, .b = plan.other}};
    return (Command){plan.other == NO_BODY ? COMMAND_HANG : COMMAND_STRING, .string = plan};
}

/* A face at an end counts as one of the usual size at its rim, so that the gaps are even. */
ChainLayout chain_layout(const Faces *world, const Command *chain) {
    Segment ends = chain->chain.ends;
    const Face *first = faces_at(world, ends.from), *last = faces_at(world, ends.to);
    double radius = chain->chain.recipe.radius;
    ChainLayout layout = {first,
                          last,
                          .end = last ? last->position : ends.to,
                          .links = chain->chain.count,
                          .new_faces = chain->chain.count - (last != NULL),
                          .radius = radius};
    layout.last_radius = last ? last->radius : chain->chain.last_radius > 0 ? chain->chain.last_radius : radius;
    ends.from = first ? first->position : ends.from;
    Vec2 way = vec2_unit(vec2_sub(layout.end, ends.from));
    layout.start = vec2_add_scaled(ends.from, way, first ? first->radius - radius : 0);
    ends.to = vec2_add_scaled(layout.end, way, radius - layout.last_radius);
    layout.step = vec2_scale(vec2_sub(ends.to, layout.start), 1.0 / layout.links);
    return layout;
}

static bool check_chain(Change *change, const ChainLayout *layout, const Command *command) {
    Faces *world = change->world;
    FaceRules rules = faces_physics(change->rules);
    double radius = command->chain.recipe.radius,
           step = vec2_dot(layout->step, vec2_unit(vec2_sub(layout->end, layout->start)));
    if (world->ties.count + command->chain.count > MAX_TIES ||
        world->last_string_number + command->chain.count > MAX_STRING_NUMBER)
        return explain_full(change);
    if (world->faces.count + layout->new_faces > MAX_BODIES || world->core.next_id >= NO_BODY - layout->new_faces)
        return error_set(change->error, "that would pass the limit of %d faces", MAX_BODIES);
    if (step < 2 * MIN_RADIUS || (layout->new_faces > 1 && step < 2 * radius - FACES_TOUCHING / 2) ||
        (layout->first && layout->first == layout->last))
        return error_set(change->error, "that is too short for %u such links", command->chain.count);
    for (uint32_t knot = 1; knot <= layout->new_faces; knot++) {
        Face face = chain_face(layout, knot);
        if (faces_fit_under(world, &rules, face.position, face.radius, FACES_TOUCHING) != BOUNCE_OK)
            return error_set(change->error, "there is no room for a face there");
    }
    return true;
}

bool strings_apply_chain(Change *change, const Command *command) {
    Faces *world = change->world;
    ChainLayout layout = chain_layout(world, command);
    faces_count_sweeps(world, 2);
    if (!check_chain(change, &layout, command))
        return false;
    uint32_t before = layout.first ? layout.first->id : NO_BODY, last = layout.last ? layout.last->id : NO_BODY;
    uint32_t first_id = world->core.next_id;
    for (uint32_t knot = 1; knot <= layout.new_faces; knot++) {
        Face face = chain_face(&layout, knot);
        face.id = world->core.next_id;
        face.density = command->chain.recipe.density;
        face.generation = 1;
        faces_add(world, face);
        change->outcome = (Outcome){OUTCOME_BORN, vec3_from_vec2(face.position), face.radius};
    }
    for (uint32_t link = 0; link < command->chain.count; link++) {
        uint32_t face = link < layout.new_faces ? first_id + link : last;
        faces_tie(world, (StringPlan){face, before, layout.start, 0, world->last_string_number + 1}, NULL);
        before = face;
    }
    change->subject = command->chain.count;
    return true;
}

bool strings_apply_cut(Change *change, const Command *command) {
    return bounce_cut(change->world, command->id) == BOUNCE_OK ||
           error_set(change->error, "there is no string %u", command->id);
}

/* What is pulled along starts from rest, and comes unstuck. What slides goes on as it was. */
static void make_move(Faces *world, const StringMove *move, bool is_pulled) {
    FOR_EACH (Tie, tie, &world->ties)
        tie->anchor = tie->ends[1] == NO_BODY ? string_move_ends(move, world, tie).to : tie->anchor;
    FOR_EACH (const uint32_t, index, &move->moved) {
        Face *face = &world->faces.items[*index];
        face->position = move->places.items[*index];
        face->velocity = is_pulled ? (Vec2){0, 0} : face->velocity;
        face->moved_x = face->moved_y = 0;
        if (is_pulled)
            faces_unstick(world, face);
    }
    world->indexed = 0;
}

bool strings_apply_move(Change *change, const Command *command) {
    enum { LOOKS_TO_PULL = 1000000 };
    Faces *world = change->world;
    FaceRules rules = faces_physics(change->rules);
    bool is_pulled = command->kind == COMMAND_PULL;
    const Face *face = is_pulled ? faces_find(world, command->pull.id) : NULL;
    const Tie *string = is_pulled ? NULL : faces_find_string(world, command->pull.id);
    if (!face && !string)
        return error_set(change->error, "there is no %s %u", is_pulled ? "face" : "string", command->pull.id);
    StringMove move = face ? string_move_by_pulling(world, &rules, face, command->pull.to)
                           : string_move_by_sliding(world, string, command->pull.to);
    bool fits = string_move_fits(&move, world, &rules);
    faces_count_sweeps(world, 2 + move.moved.count);
    world->edit_looks += is_pulled ? LOOKS_TO_PULL : 0;
    if (fits)
        make_move(world, &move, is_pulled);
    if (fits && face)
        world->faces.items[face - world->faces.items].velocity = command->pull.velocity;
    string_move_free(&move);
    return fits || error_set(change->error, "there is no room for the face there");
}

bool strings_apply_stuck(Change *change, const Command *command) {
    if (!check_pair(change, command->pair.a, command->pair.b))
        return false;
    BounceStatus status = faces_stick(change->world, command->pair.a, command->pair.b);
    if (status == BOUNCE_OUTSIDE)
        return error_set(change->error, "faces %u and %u do not touch", command->pair.a, command->pair.b);
    return status == BOUNCE_OK || explain_full(change);
}

bool strings_apply_burst(Change *change, const Command *command) {
    Faces *world = faces_under(change->world, change->rules);
    if (!check_pair(change, command->pair.a, command->pair.b))
        return false;
    if (bounce_burst(world, command->pair.a, command->pair.b, command->pair.energy) != BOUNCE_OK)
        return error_set(change->error, "those faces are at one point, or would part at over %g m/s", MAX_SPEED);
    const Face *a = faces_look_up(world, command->pair.a), *b = faces_look_up(world, command->pair.b);
    Vec2 between =
        vec2_add_scaled(a->position, vec2_sub(b->position, a->position), a->radius / (a->radius + b->radius));
    change->outcome = (Outcome){OUTCOME_BURST, vec3_from_vec2(between), lesser(a->radius, b->radius)};
    return true;
}

bool strings_apply_blast(Change *change, const Command *command) {
    FaceRules rules = faces_physics(change->rules);
    faces_count_sweeps(change->world, 2);
    if (!check_pair(change, command->pair.a, NO_BODY))
        return false;
    if (faces_blast(change->world, &rules, command->pair.a, command->pair.energy) != BOUNCE_OK)
        return error_set(change->error, "face %u is stuck to none, or its clump would fly apart at over %g m/s",
                         command->pair.a, MAX_SPEED);
    const Face *face = faces_look_up(change->world, command->pair.a);
    change->outcome = (Outcome){OUTCOME_BURST, vec3_from_vec2(face->position), 2 * face->radius};
    return true;
}
