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

/* A new face that is hung about straight, and about beside another, is hung just like that one and all but touching
 * it. So a cradle can be built by hand. */
static void line_up(const ToolUse *use, End ends[2]) {
    const double gap = 1e-5;
    const Faces *world = use->world;
    double radius = ((const FacesNext *)use->next)->bob_radius, near = lesser(1.5 * tool_reach(use), radius);
    FOR_EACH (const Tie, tie, &world->ties) {
        const Face *other = &world->faces.items[tie->ends[0]];
        Vec2 top = {tie->anchor.x + copysign(other->radius + radius + gap, ends[1].at.x - tie->anchor.x),
                    tie->anchor.y};
        Vec2 bottom = {top.x, top.y - tie->length};
        if (tie->ends[1] == NO_BODY && vec2_within(vec2_sub(ends[1].at, bottom), near) &&
            vec2_within(vec2_sub(ends[0].at, top), 2 * near)) {
            ends[0].at = top;
            ends[1].at = bottom;
            return;
        }
    }
}

/* The top comes first. A click hangs the face that is there, or a new one, from straight above. */
static void find_ends(const ToolUse *use, End ends[2]) {
    ends[0] = end_at(use, use->pixel);
    ends[1] = use->is_dragging ? end_at(use, use->dragged_to) : ends[0];
    if (!use->is_dragging || (ends[0].face && ends[0].face == ends[1].face))
        ends[0] = (End){{ends[1].at.x, lesser(ends[1].at.y + USUAL_LENGTH, faces_half(use->world).y)}, NULL};
    if (ends[0].face && !ends[1].face)
        SWAP(End, ends[0], ends[1]);
    if (!ends[1].face && use->snap == 0)
        line_up(use, ends);
}

/* The links of a chain are small faces, as many as are asked for. */
static Command planned(const ToolUse *use, const End ends[2]) {
    const FacesNext *next = use->next;
    if (ends[1].face && next->links == 1)
        return (Command){ends[0].face ? COMMAND_STRING : COMMAND_HANG,
                         .string = {ends[1].face->id, ends[0].face ? ends[0].face->id : NO_BODY, .anchor = ends[0].at}};
    double last = ends[1].face ? ends[1].face->radius : next->bob_radius;
    double room = vec2_length(vec2_sub(ends[1].at, ends[0].at)) - last - (ends[0].face ? ends[0].face->radius : 0);
    double bead = clamp(snapped(0.42 * room / next->links, 1e-4), 1e-4, next->bob_radius / 2);
    Command chain = {
        COMMAND_CHAIN,
        .chain = {{ends[0].at, ends[1].at}, (uint32_t)next->links, .recipe = {1, .radius = next->bob_radius}}};
    if (next->links > 1) {
        chain.chain.recipe.radius = greater(bead, MIN_RADIUS);
        chain.chain.last_radius = next->bob_radius;
    }
    return chain;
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
        Face face = chain_face(&layout, knot);
        stage_draw_outline(vec3_from_vec2(face.position), face.radius,
                           faces_preview_under(use->world, &rules, face.position, face.radius) == BOUNCE_OK, stage);
    }
}

/* ---- The Burst tool ---- */

/* What a use would send flying: the face under the pointer first, and then the others. */
typedef struct {
    Indices faces;
    bool is_clump; /* otherwise it is parted from each of the others */
} Blown;

/* The face that it has been dragged to; or else its clump; or else those that it touches. */
static Blown blown_by(const ToolUse *use) {
    const double touching = 0.1; /* of its radius */
    const Faces *world = use->world;
    const Face *faces = world->faces.items, *face = face_under(use, use->pixel);
    const Face *other = use->is_dragging ? face_under(use, use->dragged_to) : NULL;
    Blown blown = {0};
    if (!face)
        return blown;
    blown.faces = faces_group_of(world, (uint32_t)(face - faces), true);
    if (other && other != face) {
        blown.faces.count = 1;
        array_push(&blown.faces, (uint32_t)(other - faces));
        return blown;
    }
    blown.is_clump = blown.faces.count > 1;
    for (uint32_t i = 0; i < world->faces.count && !blown.is_clump; i++)
        if (&faces[i] != face &&
            vec2_length(vec2_sub(faces[i].position, face->position)) < faces[i].radius + (1 + touching) * face->radius)
            array_push(&blown.faces, i);
    return blown;
}

/* A clump gets the energy that would part its two halves at the speed that is asked for. */
const char *strings_burst(const ToolUse *use, CommandSink sink) {
    const Face *faces = ((const Faces *)use->world)->faces.items;
    FaceRules rules = faces_physics(use->rules);
    Blown blown = blown_by(use);
    double for_each_kg = square(((const FacesNext *)use->next)->burst_speed) / 2, mass = 0;
    size_t count = blown.faces.count;
    for (size_t i = 0; i < count; i++) {
        const Face *face = &faces[blown.faces.items[0]], *other = &faces[blown.faces.items[i]];
        double reduced_mass = 1 / (1 / face_mass(face, &rules) + 1 / face_mass(other, &rules));
        mass += face_mass(other, &rules);
        if (i > 0 && !blown.is_clump)
            command_send(sink, (Command){COMMAND_BURST, .pair = {face->id, other->id,
                                                                 lesser(for_each_kg * reduced_mass, MAX_MAGNITUDE)}});
        else if (i + 1 == count && blown.is_clump)
            command_send(sink, (Command){COMMAND_BLAST,
                                         .pair = {face->id, .energy = lesser(for_each_kg * mass / 4, MAX_MAGNITUDE)}});
    }
    array_free(&blown.faces);
    if (count == 0)
        return rules.stick ? "Burst works on a face that is stuck to others"
                           : "Burst works on faces that are stuck together. Turn Sticky on";
    return count == 1 ? "That face is stuck to nothing. Drag from it to another to push them apart" : NULL;
}

void strings_preview_burst(const ToolUse *use, const Stage *stage) {
    const Face *faces = ((const Faces *)use->world)->faces.items;
    Blown blown = blown_by(use);
    FOR_EACH (const uint32_t, index, &blown.faces)
        ring_face(&faces[*index], stage->palette->accent, stage);
    draw_icon(stage->list, use->is_dragging ? use->dragged_to : use->pixel, 16 * stage->line, ICON_BURST,
              stage->palette->accent);
    array_free(&blown.faces);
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
        return (Command){COMMAND_SLIDE, .pull = {string->number, .to = by}};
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
