#include "app/preview.h"

#include "app/app.h"

#define ARROW_SECONDS 0.4   /* an arrow is as long as the flight in this time */
#define LONGEST_FLIGHT 20.0 /* seconds */

static void draw_dashed_ring(Projected centre, double radius, Colour colour, const Stage *stage) {
    enum { PIECES = 4 };
    double pixels = radius * centre.scale;
    int dashes = (int)clamp(pixels / (1.6 * stage->line), 6, 40);
    for (int dash = 0; dash < dashes; dash++) {
        for (int piece = 0; piece < PIECES; piece++) {
            double step = 2 * PI / dashes * 0.5 / PIECES, angle = 2 * PI * dash / dashes + piece * step;
            draw_line(stage->list, vec2_add_scaled(centre.at, vec2_from_angle(angle), pixels),
                      vec2_add_scaled(centre.at, vec2_from_angle(angle + step), pixels), 0.8 * stage->line, colour);
        }
    }
}

/* Dots along the flight, and an outline where it first hits. */
static void draw_path(const Faces *world, const Face *face, Colour colour, const Stage *stage) {
    enum { DOTS = 400 };
    const FaceRules *rules = &stage->settings->faces.rules;
    double seconds = lesser(faces_time_to_first_hit(world, rules, face), LONGEST_FLIGHT);
    Projected at = camera_project(stage->camera, vec3_from_vec2(face->position));
    Vec2 last_dot = at.at;
    for (int i = 1; i <= DOTS; i++) {
        at = camera_project(stage->camera, vec3_from_vec2(face_position_at(face, seconds * i / DOTS, rules->gravity)));
        if (vec2_length(vec2_sub(at.at, last_dot)) >= 7 * stage->line) {
            draw_disc(stage->list, at.at, stage->line, colour);
            last_dot = at.at;
        }
    }
    draw_ring(stage->list, at.at, face->radius * at.scale, 0.7 * stage->line, colour);
}

void preview_draw(const App *app, const Stage *stage) {
    const Hand *hand = &app->hand;
    bool aiming = hand->drag == DRAG_AIM, zoomed_in = app->viewpoints[app->timeline.current].following;
    if (app_mode(app) != &faces_mode || !hand->present || hand->drag == DRAG_VIEW || app->sheet != SHEET_NONE ||
        (zoomed_in && !aiming))
        return;
    const Faces *world = timeline_world(&app->timeline);
    FaceRecipe recipe = hand_recipe(app);
    Camera window = screen_camera(app);
    Face face = {.position = aiming ? hand->aim_from : vec2_from_vec3(camera_unproject(&window, hand->at)),
                 .velocity = recipe.velocity,
                 .radius = recipe.radius};
    bool fits = faces_preview(world, face.position, face.radius) == FIT_YES;
    if (!fits && hand->still_after_click && !aiming)
        return; /* it would only be saying that the face just made is in the way */

    const Palette *palette = stage->palette;
    Colour colour =
        colour_mix(fits ? palette->good : colour_mix(palette->anger, palette->accent, 0.4), palette->background, 0.25);
    Projected centre = camera_project(stage->camera, vec3_from_vec2(face.position));
    draw_dashed_ring(centre, face.radius, colour, stage);
    if (!fits) { /* a bar across it, for those who cannot tell the colours */
        Vec2 corner = vec2_scale((Vec2){1, 1}, face.radius * centre.scale * sqrt(0.5));
        draw_line(stage->list, vec2_sub(centre.at, corner), vec2_add(centre.at, corner), 0.8 * stage->line, colour);
    }
    double speed = vec2_length(face.velocity);
    if (speed > 0) {
        Vec2 tip =
            vec2_add_scaled(face.position, face.velocity, clamp(ARROW_SECONDS * speed, 0.04, aiming ? 2 : 0.5) / speed);
        draw_arrow(stage->list, centre.at, camera_project(stage->camera, vec3_from_vec2(tip)).at, 0.8 * stage->line,
                   colour);
    }
    if (fits && (aiming || hand->has_velocity))
        draw_path(world, &face, colour_faded(colour, 0.7), stage);
}
