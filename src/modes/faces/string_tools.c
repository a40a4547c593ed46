#include "modes/faces/string_tools.h"

#include "modes/faces/faces_picture.h"
#include "modes/faces/fixture_picture.h"
#include "modes/faces/string_commands.h"
#include "modes/faces/string_moves.h"

#define USUAL_LENGTH 0.6 /* of the string that a click makes */

/* The nearest that is within reach of a pixel, or NULL. */
static const Face *face_under(const ToolUse *use, Vec2 pixel) {
    const Faces *world = use->world;
    const Face *nearest = NULL;
    Vec2 at = vec2_from_vec3(camera_unproject(use->camera, pixel));
    double least = tool_reach(use) / 2;
    FOR_EACH (const Face, face, &world->faces) {
        double gap = vec2_length(vec2_sub(face->position, at)) - face->radius;
        nearest = gap < least ? face : nearest;
        least = lesser(gap, least);
    }
    return nearest;
}

static void ring_face(const Face *face, Colour colour, const Stage *stage) {
    if (face)
        draw_ring(stage->list, camera_pixel(stage->camera, face->position),
                  face->radius * stage->camera->focal + 3 * stage->line, 1.4 * stage->line, colour);
}

/* ---- The String tool ---- */

/* One end of what a hand asks for. */
typedef struct {
    Vec2 at;
    const Face *face; /* or NULL */
} End;

static End end_at(const ToolUse *use, Vec2 pixel) {
    const Face *face = face_under(use, pixel);
    return (End){face ? face->position : faces_place_of(use, pixel), face};
}

/* The top comes first. A click hangs the face that is there, or a new one, from straight above. */
static void find_ends(const ToolUse *use, End ends[2]) {
    ends[0] = end_at(use, use->pixel);
    ends[1] = use->is_dragging ? end_at(use, use->dragged_to) : ends[0];
    if (!use->is_dragging || (ends[0].face && ends[0].face == ends[1].face))
        ends[0] = (End){{ends[1].at.x, lesser(ends[1].at.y + USUAL_LENGTH, faces_half(use->world).y)}, NULL};
    if (ends[0].face && !ends[1].face)
        SWAP(End, ends[0], ends[1]);
}

/* The faces of a chain shrink until they fit along it. */
static Command planned(const ToolUse *use, const End ends[2]) {
    const FacesNext *next = use->next;
    if (ends[1].face && next->links == 1)
        return (Command){ends[0].face ? COMMAND_STRING : COMMAND_HANG,
                         .string = {ends[1].face->id, ends[0].face ? ends[0].face->id : NO_BODY, ends[0].at}};
    double room = vec2_length(vec2_sub(ends[1].at, ends[0].at));
    for (int i = 0; i < 2; i++)
        room -= ends[i].face ? ends[i].face->radius : 0;
    double radius =
        next->links > 1 ? clamp(snapped(0.42 * room / next->links, 1e-4), 1e-4, next->bob_radius) : next->bob_radius;
    return (Command){COMMAND_CHAIN, .chain = {{ends[0].at, ends[1].at}, (uint32_t)next->links, {1, radius}}};
}

const char *strings_make(const ToolUse *use, CommandSink sink) {
    End ends[2];
    find_ends(use, ends);
    command_send(sink, planned(use, ends));
    bool is_first_pendulum = !ends[0].face && faces_count_strings(use->world, NO_BODY) == 0;
    return is_first_pendulum && faces_physics(use->rules).gravity == 0 ? "To make it swing, turn Gravity on" : NULL;
}

void strings_preview(const ToolUse *use, const Stage *stage) {
    End ends[2];
    FaceRules rules = faces_physics(use->rules);
    if (!use->is_dragging && use->just_clicked)
        return;
    find_ends(use, ends);
    Command command = planned(use, ends);
    Colour colour = stage_outline_colour(true, stage);
    string_draw((Segment){ends[1].at, ends[0].at}, 0, !ends[0].face, colour, stage);
    ring_face(ends[0].face, colour, stage);
    ring_face(ends[1].face, colour, stage);
    ChainLayout layout = command.kind == COMMAND_CHAIN ? chain_layout(use->world, &command) : (ChainLayout){0};
    for (uint32_t knot = 1; knot <= layout.new_faces; knot++) {
        Vec2 at = chain_knot(&layout, knot);
        double radius = command.chain.recipe.radius;
        stage_draw_outline(vec3_from_vec2(at), radius, faces_preview_under(use->world, &rules, at, radius) == BOUNCE_OK,
                           stage);
    }
}

/* ---- The Burst tool ---- */

typedef ARRAY(const Face *) FaceList;

/* The face that it has been dragged to; or else all that this one is stuck to; or else those that it touches. */
static FaceList partners_of(const ToolUse *use, const Face *face) {
    const double touching = 0.1; /* of its radius */
    const Faces *world = use->world;
    const Face *faces = world->faces.items, *other = use->is_dragging ? face_under(use, use->dragged_to) : NULL;
    FaceList partners = {0};
    if (other && other != face) {
        array_push(&partners, other);
        return partners;
    }
    FOR_EACH (const Tie, tie, &world->ties)
        for (int end = 0; end < 2 && tie_is_bond(tie); end++)
            if (&faces[tie->ends[end]] == face)
                array_push(&partners, &faces[tie->ends[1 - end]]);
    bool is_stuck = partners.count > 0;
    FOR_EACH (const Face, near, &world->faces)
        if (!is_stuck && near != face &&
            vec2_length(vec2_sub(near->position, face->position)) < near->radius + (1 + touching) * face->radius)
            array_push(&partners, near);
    return partners;
}

const char *strings_burst(const ToolUse *use, CommandSink sink) {
    const Face *face = face_under(use, use->pixel);
    if (!face)
        return "Burst needs a face. Turn Sticky on, and they stick when they meet";
    FaceRules rules = faces_physics(use->rules);
    FaceList partners = partners_of(use, face);
    for (size_t i = 0; i < partners.count; i++) {
        double reduced_mass = 1 / (1 / face_mass(face, &rules) + 1 / face_mass(partners.items[i], &rules));
        double energy = reduced_mass * square(((const FacesNext *)use->next)->burst_speed) / 2;
        command_send(
            sink, (Command){COMMAND_BURST, .pair = {face->id, partners.items[i]->id, lesser(energy, MAX_MAGNITUDE)}});
    }
    bool is_alone = partners.count == 0;
    array_free(&partners);
    return is_alone ? "That face is stuck to nothing. Drag from it to another to push them apart" : NULL;
}

void strings_preview_burst(const ToolUse *use, const Stage *stage) {
    const Face *face = face_under(use, use->pixel);
    FaceList partners = face ? partners_of(use, face) : (FaceList){0};
    Colour colour = stage->palette->accent;
    if (!face || use->is_dragging)
        draw_icon(stage->list, use->is_dragging ? use->dragged_to : use->pixel, 16 * stage->line, ICON_BURST,
                  stage->palette->dim);
    ring_face(face, colour, stage);
    for (size_t i = 0; i < partners.count; i++) {
        const Face *other = partners.items[i];
        Vec2 tip =
            vec2_add_scaled(other->position, vec2_unit(vec2_sub(other->position, face->position)), 2 * other->radius);
        draw_arrow(stage->list, camera_pixel(stage->camera, other->position), camera_pixel(stage->camera, tip),
                   1.6 * stage->line, colour);
    }
    array_free(&partners);
}

/* ---- Moving what is tied ---- */

/* What is left behind is only a shadow. `held` is not drawn. */
static bool draw_move(const Faces *world, const StringMove *move, const Face *held, const Stage *stage) {
    FaceRules rules = faces_physics(stage->rules);
    bool fits = string_move_fits(move, world, &rules);
    Colour shadow = colour_faded(stage->palette->background, 0.75);
    FOR_EACH (const uint32_t, index, &move->moved)
        if (&world->faces.items[*index] != held)
            draw_disc(stage->list, camera_pixel(stage->camera, world->faces.items[*index].position),
                      world->faces.items[*index].radius * stage->camera->focal + 1, shadow);
    FOR_EACH (const Tie, tie, &world->ties) {
        bool is_hung = tie->ends[1] == NO_BODY;
        if (tie_is_bond(tie) || !(string_move_takes(move, world, tie->ends[0]) ||
                                  (!is_hung && string_move_takes(move, world, tie->ends[1]))))
            continue;
        string_draw(faces_tie_ends(world, tie), tie->length, false, shadow, stage);
        string_draw(string_move_ends(move, world, tie), tie->length, is_hung, stage_outline_colour(fits, stage), stage);
    }
    FOR_EACH (const uint32_t, index, &move->moved) {
        Body body = faces_body(world, stage->rules, *index, 1);
        body.position = body.shown = vec3_from_vec2(move->places.items[*index]);
        if (&world->faces.items[*index] != held)
            faces_draw_one(&body, stage);
    }
    return fits;
}

bool strings_hold(const void *world, uint32_t id) {
    return faces_count_strings(world, id) > 0;
}

bool strings_preview_pull(const void *any, Body *body, const Stage *stage) {
    const Faces *world = any;
    const Face *face = faces_find(world, body->id);
    FaceRules rules = faces_physics(stage->rules);
    StringMove move = string_move_by_pulling(world, &rules, face, vec2_from_vec3(body->position));
    bool fits = draw_move(world, &move, face, stage);
    body->position = body->shown = vec3_from_vec2(move.places.items[face - world->faces.items]);
    string_move_free(&move);
    return fits;
}

Command string_dragged(const ToolUse *use, const Tie *string) {
    Vec2 at = vec2_from_vec3(camera_unproject(use->camera, use->pixel));
    Vec2 by =
        vec2_sub(faces_place_of(use, use->is_dragging ? use->dragged_to : use->pixel), faces_place_of(use, use->pixel));
    if (string->ends[1] != NO_BODY || vec2_length(vec2_sub(at, string->anchor)) > 1.5 * tool_reach(use))
        return (Command){COMMAND_SLIDE, .pull = {string->number, by}};
    Command hang = tie_command(use->world, string);
    Vec2 face = faces_tie_ends(use->world, string).from;
    hang.string.anchor = vec2_snapped(vec2_add(string->anchor, by), faces_grain_of(use));
    hang.string.length = greater(vec2_length(vec2_sub(hang.string.anchor, face)), MIN_RADIUS);
    return hang;
}

void string_preview_drag(const ToolUse *use, const Tie *string, const Stage *stage) {
    Command command = string_dragged(use, string);
    Segment ends = faces_tie_ends(use->world, string);
    if (command.kind == COMMAND_SLIDE && use->is_dragging) {
        StringMove move = string_move_by_sliding(use->world, string, command.pull.to);
        draw_move(use->world, &move, NULL, stage);
        string_move_free(&move);
        return;
    }
    ends.to = use->is_dragging ? command.string.anchor : ends.to;
    string_draw(ends, use->is_dragging ? 0 : string->length, false, stage_outline_colour(true, stage), stage);
    if (string->ends[1] == NO_BODY)
        handle_draw(ends.to, stage);
}
