#include "modes/faces/erasing.h"

#include "modes/faces/fixture_picture.h"
#include "modes/faces/fixture_shift.h"

static Vec2 place_of(const ToolUse *use, Vec2 pixel) {
    return vec2_from_vec3(camera_unproject(use->camera, pixel));
}

/* ---- A swipe, as straight legs ---- */

static size_t count_legs(const ToolUse *use) {
    return use->stroke_count > 0 ? use->stroke_count : 1;
}

static Segment leg_in_pixels(const ToolUse *use, size_t index) {
    return (Segment){index > 0 ? use->stroke[index] : use->pixel,
                     index + 1 < use->stroke_count ? use->stroke[index + 1] : use->dragged_to};
}

static Segment leg_of(const ToolUse *use, size_t index) {
    Segment leg = leg_in_pixels(use, index);
    return (Segment){place_of(use, leg.from), place_of(use, leg.to)};
}

static bool crosses_string(const ToolUse *use, const Tie *tie) {
    Capsule string = {faces_tie_ends(use->world, tie), 0};
    for (size_t i = 0; i < count_legs(use) && !tie_is_bond(tie); i++)
        if (capsule_gap((Capsule){leg_of(use, i), 0}, string) <= 0)
            return true;
    return false;
}

/* If it does, `*on_it` is a point of the fixture. Each step is as long as the way is known to be clear. */
static bool crosses_fixture(const ToolUse *use, const Fixture *fixture, Vec2 *on_it) {
    double near = tool_reach(use) / 8;
    for (size_t i = 0; i < count_legs(use) && fixture_is_solid(fixture) && !fixture_is_rotor(fixture); i++) {
        Segment leg = leg_of(use, i);
        Vec2 along = vec2_sub(leg.to, leg.from);
        double gone = 0;
        while (gone <= vec2_length(along)) {
            Vec2 point = vec2_add_scaled(leg.from, vec2_unit(along), gone);
            double distance = fixture_distance(fixture, point);
            if (distance <= near) {
                *on_it = vec2_add_scaled(point, fixture_normal(fixture, point), -greater(distance, 0));
                return true;
            }
            gone += distance;
        }
    }
    return false;
}

static const char *swipe(const ToolUse *use, CommandSink sink) {
    const Faces *world = use->world;
    const char *remark = NULL;
    Vec2 on_it;
    FOR_EACH (const Fixture, fixture, &world->fixtures)
        if (crosses_fixture(use, fixture, &on_it))
            command_send(sink, (Command){COMMAND_ERASE, .grip = {on_it, .slack = 1e-9}});
    FOR_EACH (const Tie, tie, &world->ties) {
        if (!crosses_string(use, tie))
            continue;
        command_send(sink, (Command){COMMAND_SNIP, .id = tie->number});
        remark = "Snip! To erase a string from the start too, click it";
    }
    return remark;
}

/* ---- The tool ---- */

static Gripped under(const ToolUse *use) {
    return faces_gripped(use->world, place_of(use, use->pixel), tool_reach(use));
}

bool erasing_reaches(const ToolUse *use) {
    return use->is_dragging || under(use).fixture || under(use).string;
}

/* A string is named, as it may have swung on by the time that the command comes. */
const char *erasing_use(const ToolUse *use, CommandSink sink) {
    if (use->is_dragging)
        return swipe(use, sink);
    const Tie *string = under(use).string;
    command_send(sink, string
                           ? (Command){COMMAND_CUT, .id = string->number}
                           : (Command){COMMAND_ERASE, .grip = {place_of(use, use->pixel), .slack = tool_reach(use)}});
    return NULL;
}

void erasing_preview(const ToolUse *use, const Stage *stage) {
    const Faces *world = use->world;
    Gripped clicked = under(use);
    Colour colour = stage->palette->anger;
    Vec2 unused;
    FOR_EACH (const Fixture, fixture, &world->fixtures)
        if (use->is_dragging ? crosses_fixture(use, fixture, &unused) : fixture == clicked.fixture)
            fixture_draw_outline(fixture, colour, stage);
    FOR_EACH (const Tie, tie, &world->ties)
        if (use->is_dragging ? crosses_string(use, tie) : tie == clicked.string)
            string_draw(faces_tie_ends(world, tie), tie->length, tie->ends[1] == NO_BODY, colour, stage);
    for (size_t i = 0; i < count_legs(use) && use->is_dragging; i++)
        draw_line(stage->list, leg_in_pixels(use, i).from, leg_in_pixels(use, i).to, stage->line, stage->palette->dim);
}
