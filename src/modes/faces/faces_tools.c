/* Making faces by hand, and the outline that shows what a click or a throw would make. */
#include "modes/faces/faces_common.h"

#define THROW_PER_SECOND 2.5 /* speed for each unit dragged */
#define LONGEST_FLIGHT 20.0  /* seconds */
enum { USUAL_CROWD = 1000 };

Vec2 faces_place_of(const ToolUse *use, Vec2 pixel) {
    return vec2_snapped(vec2_from_vec3(camera_unproject(use->camera, pixel)), use->snap);
}

FaceRecipe faces_recipe_of(const ToolUse *use) {
    FaceRecipe recipe = ((const FacesNext *)use->next)->recipe;
    if (use->is_dragging) {
        Vec3 pull = vec3_sub(camera_unproject(use->camera, use->dragged_to), camera_unproject(use->camera, use->pixel));
        recipe.velocity = vec2_snapped(vec2_scale(vec2_from_vec3(pull), THROW_PER_SECOND), use->snap);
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
