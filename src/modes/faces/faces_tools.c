/* Making faces by hand, and the outline that shows what a click or a throw would make. */
#include "modes/faces/faces_tools.h"

#include "modes/faces/faces_commands.h"
#include "modes/faces/faces_common.h"
#include "modes/faces/faces_picture.h"
#include "modes/faces/fixture_picture.h"
#include "modes/faces/fixture_shift.h"
#include "modes/faces/freehand.h"
#include "modes/faces/string_tools.h"

#include <string.h>

#define THROW_PER_SECOND 2.5 /* speed for each unit dragged */
#define LONGEST_FLIGHT 20.0  /* seconds */
enum { USUAL_CROWD = 1000 };

/* The next face, with the velocity of the throw if there is one. */
static FaceRecipe faces_recipe_of(const ToolUse *use) {
    FaceRecipe recipe = ((const FacesNext *)use->next)->recipe;
    if (use->is_dragging) {
        Vec3 pull = vec3_sub(camera_unproject(use->camera, use->dragged_to), camera_unproject(use->camera, use->pixel));
        recipe.velocity = vec2_snapped(vec2_scale(vec2_from_vec3(pull), THROW_PER_SECOND), faces_grain_of(use));
    }
    recipe.velocity.y = use->keeps_to_line ? 0 : recipe.velocity.y;
    return recipe;
}

static Vec2 birthplace(const ToolUse *use) {
    Vec2 place = faces_place_of(use, use->pixel);
    return (Vec2){place.x, use->keeps_to_line ? 0 : place.y};
}

const char *faces_make(const ToolUse *use, CommandSink sink) {
    command_send(sink, faces_spawn_command(birthplace(use), faces_recipe_of(use)));
    return NULL;
}

void faces_send_crowd(const ToolUse *use, int x, CommandSink sink) {
    (void)x;
    int fill = ((const FacesRules *)use->rules)->fill;
    command_send(sink, (Command){COMMAND_CROWD, .fill = crowd_of(fill > 0 ? (size_t)fill : USUAL_CROWD)});
}

void faces_send_clear(const ToolUse *use, int x, CommandSink sink) {
    (void)use, (void)x;
    command_send(sink, (Command){COMMAND_NEW, .numbers = {true}});
}

/* Dots along the flight, and an outline where it first hits. */
static void draw_path(const Faces *world, const FaceRules *rules, const Face *face, Colour colour, const Stage *stage) {
    enum { DOTS = 400 };
    double seconds = lesser(faces_time_to_first_hit(world, rules, face), LONGEST_FLIGHT);
    Projected at = camera_project(stage->camera, vec3_from_vec2(face->position));
    Vec2 last_dot = at.at;
    for (int i = 1; i <= DOTS; i++) {
        at = camera_project(stage->camera, vec3_from_vec2(face_position_at(face, seconds * i / DOTS, rules->gravity)));
        if (vec2_length(vec2_sub(at.at, last_dot)) >= 8 * stage->line) {
            draw_disc(stage->list, at.at, 1.4 * stage->line, colour);
            last_dot = at.at;
        }
    }
    draw_ring(stage->list, at.at, face->radius * at.scale, stage->line, colour);
}

void faces_preview_next(const ToolUse *use, const Stage *stage) {
    FaceRules rules = faces_physics(use->rules);
    FaceRecipe recipe = faces_recipe_of(use);
    Face face = {.position = birthplace(use), .velocity = recipe.velocity, .radius = recipe.radius};
    Vec3 centre = vec3_from_vec2(face.position);
    bool fits = faces_preview_under(use->world, &rules, face.position, face.radius) == BOUNCE_OK;
    if (!fits && use->just_clicked)
        return; /* it would only be saying that the face just made is in the way */
    Colour colour = stage_outline_colour(fits, stage);
    if (fits && (use->is_dragging || use->is_aiming))
        draw_path(use->world, &rules, &face, colour_faded(colour, 0.8), stage);
    if (fits && use->is_dragging)
        faces_draw_one(&(Body){.id = NO_BODY,
                               .velocity = vec3_from_vec2(face.velocity),
                               .radius = face.radius,
                               .density = recipe.density,
                               .generation = 1,
                               .shown = centre},
                       stage);
    else
        stage_draw_outline(centre, face.radius, fits, stage);
    double speed = vec2_length(face.velocity);
    if (fits && speed > 0) {
        double length = clamp(ARROW_SECONDS * speed, 0.04, use->is_dragging ? 3 : 0.5);
        Vec3 tip = vec3_from_vec2(vec2_add_scaled(face.position, face.velocity, length / speed));
        draw_arrow(stage->list, camera_project(stage->camera, centre).at, camera_project(stage->camera, tip).at,
                   (use->is_dragging ? 1.6 : 1) * stage->line, colour);
    }
}

#define USUAL_HALF 0.2 /* of what a click makes */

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

static Arc planned_arc(Vec2 from, Vec2 to, double bend) {
    Vec2 radius = vec2_scale(vec2_sub(to, from), 0.5);
    return bend < 360 ? arc_between(from, to, bend) : arc_of(vec2_add(from, radius), vec2_length(radius), 0, 360);
}

/* It is raised upward, and is worked by the key of the side that its pivot is on. */
static Rotor planned_flipper(Vec2 pivot, Vec2 blade) {
    const double swing = 55; /* degrees */
    double rest = round(maths_atan2(blade.y, blade.x) / DEGREE);
    Rotor flipper = {pivot, snapped(vec2_length(blade), 1e-4), rest, .rest = rest,
                     .raised = rest + (blade.x >= 0 ? swing : -swing)};
    text_format(flipper.name, sizeof flipper.name, blade.x >= 0 ? "left" : "right");
    return flipper;
}

static Fixture planned(const ToolUse *use) {
    const FacesNext *next = use->next;
    Vec2 at = faces_place_of(use, use->pixel),
         half = {USUAL_HALF, use->variant == BUILD_WALL || use->variant == BUILD_ARC ? 0 : USUAL_HALF};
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
                                 use->variant == BUILD_BUMPER ? next->kick : 0, 0}};
    case BUILD_SOURCE:
        fixture = (Fixture){.kind = FIXTURE_SOURCE,
                            .source = {at, faces_recipe_of(use), next->rate, next->spread, next->count, 0}};
        fixture.source.recipe.radius = next->source_radius;
        return fixture;
    case BUILD_ARC:
        return (Fixture){.kind = FIXTURE_ARC, .arc = planned_arc(from, to, next->bend)};
    case BUILD_SPINNER:
        return (Fixture){.kind = FIXTURE_SPINNER,
                         .rotor = {at, use->is_dragging ? vec2_length(vec2_sub(to, at)) : USUAL_HALF,
                                   .blades = (uint32_t)next->blades, .rate = next->spinner_rate}};
    case BUILD_FLIPPER:
        return (Fixture){
            .kind = FIXTURE_FLIPPER,
            .rotor = planned_flipper(at, use->is_dragging ? vec2_sub(to, at) : (Vec2){at.x > 0 ? -0.27 : 0.27, -0.13})};
    case BUILD_PLUNGER:
        fixture = (Fixture){.kind = FIXTURE_PLUNGER, .source = {at, .recipe = {1, next->source_radius, {0, 3}}}};
        fixture.source.recipe.velocity =
            use->is_dragging ? faces_recipe_of(use).velocity : fixture.source.recipe.velocity;
        return fixture;
    default:
        fixture.region = (Region){.box = box_between(from, to)};
        name_region(use->world, &fixture.region);
        return fixture;
    }
}

#define STROKE_TOLERANCE 0.4 /* of the pointer's reach */

/* One fixture, or the pieces of a wall that has been drawn by hand. */
static Fixtures all_planned(const ToolUse *use) {
    Fixtures pieces = {0};
    if (use->variant == BUILD_WALL && use->is_dragging && use->snap == 0 && use->stroke_count > 2) {
        Points stroke = {0};
        for (size_t i = 0; i <= use->stroke_count; i++)
            array_push(&stroke, faces_place_of(use, i < use->stroke_count ? use->stroke[i] : use->dragged_to));
        pieces = freehand_fit(&stroke, STROKE_TOLERANCE * tool_reach(use));
        array_free(&stroke);
    }
    if (pieces.count == 0)
        array_push(&pieces, fixture_completed(planned(use)));
    return pieces;
}

/* It is all of a stroke or none. */
const char *fixtures_build(const ToolUse *use, CommandSink sink) {
    Fixtures pieces = all_planned(use);
    BounceStatus fit = BOUNCE_OK;
    for (size_t i = 0; i < pieces.count && pieces.count > 1 && fit == BOUNCE_OK; i++)
        fit = faces_preview_fixture(use->world, pieces.items[i]);
    for (size_t i = 0; i < pieces.count && fit == BOUNCE_OK; i++)
        command_send(sink, fixture_command(pieces.items[i]));
    array_free(&pieces);
    return fit == BOUNCE_OK ? NULL : fixture_refusal(fit);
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
    Fixtures pieces = all_planned(use);
    for (size_t i = 0; i < pieces.count && (use->is_dragging || !use->just_clicked); i++)
        draw_plan(use, &pieces.items[i], stage);
    array_free(&pieces);
}

static Command grip(const ToolUse *use, CommandKind kind) {
    Vec2 at = vec2_from_vec3(camera_unproject(use->camera, use->pixel));
    Vec2 to = use->is_dragging ? vec2_from_vec3(camera_unproject(use->camera, use->dragged_to)) : at;
    return (Command){kind, .grip = {at, vec2_sub(to, at), tool_reach(use), use->snap}};
}

static Gripped gripped(const ToolUse *use) {
    Command command = grip(use, COMMAND_ERASE);
    return faces_gripped(use->world, command.grip.at, command.grip.slack);
}

bool fixtures_reach(const ToolUse *use) {
    Gripped held = gripped(use);
    return held.fixture || held.string;
}

const char *fixtures_shift(const ToolUse *use, CommandSink sink) {
    const Tie *string = gripped(use).string;
    command_send(sink, string ? string_dragged(use, string) : grip(use, COMMAND_SHIFT));
    return NULL;
}

void fixtures_preview_shift(const ToolUse *use, const Stage *stage) {
    Gripped held = gripped(use);
    if (held.string) {
        string_preview_drag(use, held.string, stage);
        return;
    }
    Command shift = grip(use, COMMAND_SHIFT);
    bool is_in_a_curve = fixture_is_in_a_curve(use->world, held.fixture);
    Fixtures shifted = use->is_dragging ? fixtures_shifted(use->world, &shift)
                       : is_in_a_curve  ? fixtures_joined(use->world, held.fixture)
                                        : (Fixtures){0};
    if (shifted.count == 0)
        array_push(&shifted, *held.fixture);
    for (size_t i = 0; i < shifted.count; i++)
        draw_plan(use, &shifted.items[i], stage);
    if (!is_in_a_curve)
        fixture_draw_handles(&shifted.items[0], stage);
    array_free(&shifted);
}

/* Upright and from floor to ceiling, as nearly as a hand draws it. */
static bool is_a_divider(const Fixture *fixture, double half_height) {
    Box2 bounds = fixture_bounds(fixture);
    double slack = 0.05 * half_height;
    return fixture->kind == FIXTURE_WALL && bounds.high.x - bounds.low.x <= slack &&
           bounds.low.y <= slack - half_height && bounds.high.y >= half_height - slack;
}

/* The part of the arena that the pointer is in. */
static Box2 compartment_of(const ToolUse *use) {
    const Faces *world = use->world;
    Box2 room = box_centred(faces_half(world));
    double x = camera_unproject(use->camera, use->pixel).x;
    room.high.x = faces_right(world);
    FOR_EACH (const Fixture, fixture, &world->fixtures) {
        if (!is_a_divider(fixture, room.high.y))
            continue;
        Box2 bounds = fixture_bounds(fixture);
        if (bounds.high.x <= x)
            room.low.x = greater(room.low.x, bounds.high.x);
        else
            room.high.x = lesser(room.high.x, bounds.low.x);
    }
    return room;
}

const char *gas_make(const ToolUse *use, CommandSink sink) {
    const FacesNext *next = use->next;
    Box2 room = compartment_of(use);
    command_send(sink, (Command){COMMAND_GAS, .gas = {(size_t)next->gas_count, next->gas_radius, next->gas_mass,
                                                      next->gas_temperature, room.low.x, room.high.x}});
    return NULL;
}

void gas_preview(const ToolUse *use, const Stage *stage) {
    fixture_draw_outline(&(Fixture){.kind = FIXTURE_ZONE, .region.box = compartment_of(use)}, stage->palette->good,
                         stage);
}

static double piston_goal(const ToolUse *use) {
    double half = faces_half(use->world).x;
    return clamp(faces_place_of(use, use->is_dragging ? use->dragged_to : use->pixel).x, PISTON_LEFTMOST * half, half);
}

const char *fixtures_send_piston(const ToolUse *use, CommandSink sink) {
    const FacesNext *next = use->next;
    if (((const Faces *)use->world)->is_open)
        return "There is no piston while the sides are open";
    command_send(sink, next->piston_load > 0
                           ? (Command){COMMAND_PISTON_LOAD, .numbers = {next->piston_load}}
                           : (Command){COMMAND_PISTON, .piston = {piston_goal(use), next->piston_speed}});
    return NULL;
}

void fixtures_preview_piston(const ToolUse *use, const Stage *stage) {
    if (((const FacesNext *)use->next)->piston_load > 0)
        piston_draw_load(use->world, stage->palette->good, stage);
    else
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
