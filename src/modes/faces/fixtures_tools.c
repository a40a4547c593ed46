#include "modes/faces/fixtures_tools.h"

#include "modes/faces/fixtures_commands.h"
#include "modes/faces/fixtures_picture.h"

#include <string.h>

#define USUAL_HALF 0.2 /* of what a click makes */
#define REACH_PIXELS 7.0

static bool has_region_named(const Faces *world, const char *name) {
    for (size_t i = 0; i < world->fixtures.count; i++)
        if (fixture_is_region(&world->fixtures.items[i]) && strcmp(world->fixtures.items[i].region.name, name) == 0)
            return true;
    return false;
}

/* The first free letter or, past Z, a number that no fixture has had. */
static void name_region(const Faces *world, Region *region) {
    for (region->name[0] = 'A'; region->name[0] <= 'Z'; region->name[0]++)
        if (!has_region_named(world, region->name))
            return;
    text_format(region->name, sizeof region->name, "N%u", world->last_fixture_id + 1);
}

static Fixture planned(const ToolUse *use) {
    const FacesNext *next = use->next;
    Vec2 at = faces_place_of(use, use->pixel), half = {USUAL_HALF, use->variant == BUILD_WALL ? 0 : USUAL_HALF};
    Vec2 from = use->is_dragging ? at : vec2_sub(at, half),
         to = use->is_dragging ? faces_place_of(use, use->dragged_to) : vec2_add(at, half);
    Fixture fixture = {.kind = use->variant == BUILD_ZONE ? FIXTURE_ZONE : FIXTURE_DRAIN};
    switch (use->variant) {
    case BUILD_WALL:
        return (Fixture){.kind = FIXTURE_WALL, .wall = {from, to}};
    case BUILD_PEG:
    case BUILD_BUMPER:
        return (Fixture){.kind = FIXTURE_PEG,
                         .peg = {at, use->is_dragging ? vec2_length(vec2_sub(to, at)) : next->peg_radius,
                                 use->variant == BUILD_BUMPER ? next->kick : 0}};
    case BUILD_SOURCE:
        fixture = (Fixture){.kind = FIXTURE_SOURCE,
                            .source = {at, faces_recipe_of(use), next->rate, next->spread, next->count, 0}};
        fixture.source.recipe.radius = next->source_radius;
        return fixture;
    default:
        fixture.region = (Region){.box = box_between(from, to)};
        name_region(use->world, &fixture.region);
        return fixture;
    }
}

const char *fixtures_build(const ToolUse *use, CommandSink sink) {
    command_send(sink, fixture_command(planned(use)));
    return NULL;
}

static void draw_plan(const ToolUse *use, const Fixture *fixture, const Stage *stage) {
    bool fits = faces_preview_fixture(use->world, *fixture) == BOUNCE_OK;
    Box2 bounds = fixture_bounds(fixture);
    fixture_draw_outline(fixture, stage_outline_colour(fits, stage), stage);
    if (!fits && use->is_dragging)
        stage_draw_outline(vec3_from_vec2(vec2_scale(vec2_add(bounds.low, bounds.high), 0.5)),
                           8 * stage->line / stage->camera->focal, false, stage);
}

void fixtures_preview(const ToolUse *use, const Stage *stage) {
    Fixture fixture = planned(use);
    if (use->is_dragging || !use->just_clicked)
        draw_plan(use, &fixture, stage);
}

static Command grip(const ToolUse *use, CommandKind kind) {
    Vec2 at = vec2_from_vec3(camera_unproject(use->camera, use->pixel));
    Vec2 to = use->is_dragging ? vec2_from_vec3(camera_unproject(use->camera, use->dragged_to)) : at;
    return (Command){kind, .grip = {at, vec2_sub(to, at), lesser(REACH_PIXELS / use->camera->focal, 1), use->snap}};
}

static const Fixture *gripped(const ToolUse *use) {
    Command command = grip(use, COMMAND_ERASE);
    return faces_fixture_at(use->world, command.grip.at, command.grip.slack);
}

bool fixtures_reach(const ToolUse *use) {
    return gripped(use) != NULL;
}

const char *fixtures_shift(const ToolUse *use, CommandSink sink) {
    command_send(sink, grip(use, COMMAND_SHIFT));
    return NULL;
}

void fixtures_preview_shift(const ToolUse *use, const Stage *stage) {
    Command shift = grip(use, COMMAND_SHIFT);
    Fixtures shifted = use->is_dragging ? fixtures_shifted(use->world, &shift) : (Fixtures){0};
    if (shifted.count == 0)
        array_push(&shifted, *gripped(use));
    for (size_t i = 0; i < shifted.count; i++)
        draw_plan(use, &shifted.items[i], stage);
    fixture_draw_handles(&shifted.items[0], stage);
    array_free(&shifted);
}

const char *fixtures_erase(const ToolUse *use, CommandSink sink) {
    command_send(sink, grip(use, COMMAND_ERASE));
    return NULL;
}

void fixtures_preview_erase(const ToolUse *use, const Stage *stage) {
    const Fixture *fixture = gripped(use);
    if (fixture)
        fixture_draw_outline(fixture, stage->palette->anger, stage);
}

static double piston_goal(const ToolUse *use) {
    double half = faces_half(use->world).x;
    return clamp(faces_place_of(use, use->is_dragging ? use->dragged_to : use->pixel).x, PISTON_LEFTMOST * half, half);
}

const char *fixtures_send_piston(const ToolUse *use, CommandSink sink) {
    command_send(sink,
                 (Command){COMMAND_PISTON, .piston = {piston_goal(use), ((const FacesNext *)use->next)->piston_speed}});
    return NULL;
}

void fixtures_preview_piston(const ToolUse *use, const Stage *stage) {
    piston_draw_goal(use->world, piston_goal(use), stage->palette->good, stage);
}

void fixtures_send_heat(const ToolUse *use, int x, CommandSink sink) {
    const double usual_speed = 0.3; /* for faces that stand still */
    const Faces *world = use->world;
    FaceRules rules = faces_physics(use->rules);
    double temperature = ldexp(faces_temperature(world, &rules), x);
    if (temperature == 0 && x > 0 && world->faces.count > 0)
        temperature = face_mass(&world->faces.items[0], &rules) * square(usual_speed) / 2;
    command_send(sink, (Command){COMMAND_HEAT, .temperature = lesser(temperature, MAX_MAGNITUDE)});
}
