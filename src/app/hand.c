#include "app/app.h"
#include "app/hud.h"
#include "modes/view_mode.h"

#define FLING_PER_SECOND 2.5 /* speed for each unit dragged */
#define CLICK_SLOP 5.0       /* pixels that a click may wander and not be a drag */
#define NOTCH_ZOOM 0.5
#define NOTCH_RADIUS 0.2 /* doublings */
enum { PINCH = 6 };      /* pieces of food */

Vec2 hand_pixel(const App *app) {
    return app->hand.present ? app->hand.at : (Vec2){app->screen.width / 2.0, app->screen.height / 2.0};
}

static Vec3 place_under(const App *app) {
    Camera camera = screen_camera(app);
    return camera_unproject_to_middle(&camera, hand_pixel(app));
}

FaceRecipe hand_recipe(const App *app) {
    const Hand *hand = &app->hand;
    FaceRecipe recipe = app->sources.recipe;
    if (hand->radius > 0)
        recipe.radius = hand->radius;
    if (hand->has_velocity)
        recipe.velocity = hand->velocity;
    if (hand->drag == DRAG_AIM)
        recipe.velocity = vec2_scale(vec2_sub(vec2_from_vec3(place_under(app)), hand->aim_from), FLING_PER_SECOND);
    return recipe;
}

void hand_forget_changes(Hand *hand) {
    hand->radius = 0;
    hand->has_velocity = false;
}

Command hand_spawn_command(Vec2 centre, FaceRecipe recipe) {
    return COMMAND_OF(COMMAND_SPAWN, centre.x, centre.y, recipe.density, recipe.radius, recipe.velocity.x,
                      recipe.velocity.y);
}

bool hand_find_body(const App *app, const Camera *camera, Vec2 pixel, double slack, Body *found) {
    double least_miss = INFINITY, least_distance = INFINITY, fraction = screen_fraction(app);
    for (size_t i = 0, count = timeline_count(&app->timeline); i < count; i++) {
        Body body = timeline_body(&app->timeline, i, fraction);
        Projected shown = camera_project(camera, body.shown);
        double miss = greater(vec2_length(vec2_sub(shown.at, pixel)) - body.radius * shown.scale, 0);
        if (shown.scale > 0 && miss <= slack &&
            (miss < least_miss || (miss == least_miss && shown.distance < least_distance))) {
            least_miss = miss;
            least_distance = shown.distance;
            *found = body;
        }
    }
    return isfinite(least_miss);
}

static void create_face(App *app, Vec2 centre) {
    Error unused;
    sources_refresh_parameters(app, &unused);
    app_do(app, hand_spawn_command(centre, hand_recipe(app)));
    app->hand.still_after_click = true;
}

static void drop_food(App *app) {
    Random random = random_stream((uint64_t)app->timeline.ticks, STREAM_LOOKS);
    Vec3 centre = vec3_confine(place_under(app), TANK_HALF);
    for (int i = 0; i < PINCH; i++) {
        Vec3 at = vec3_confine(vec3_add(centre, random_in_box(&random, (Vec3){0.02, 0.012, 0.02})), TANK_HALF);
        app_do(app, COMMAND_OF(COMMAND_FOOD, at.x, at.y, at.z, 0, -0.02, 0, 0, 1));
    }
}

void hand_place(App *app) {
    if (app_mode(app) == &faces_mode)
        create_face(app, vec2_from_vec3(place_under(app)));
    else if (app_mode(app) == &boids_mode)
        drop_food(app);
}

void hand_pop(App *app) {
    const double slack = 4;
    Camera camera = screen_camera(app);
    Body face;
    if (app_mode(app) == &faces_mode && hand_find_body(app, &camera, hand_pixel(app), slack, &face))
        app_do(app, COMMAND_OF(COMMAND_POP, face.position.x, face.position.y));
}

void hand_resize(App *app, double notches) {
    app->hand.radius = clamp(hand_recipe(app).radius * exp2(NOTCH_RADIUS * notches), 0.002, 1);
}

void hand_aim(App *app, Vec2 change) {
    app->hand.velocity = vec2_from_vec3(
        vec3_confine(vec3_from_vec2(vec2_add(hand_recipe(app).velocity, change)), vec3_splat(MAX_SPEED)));
    app->hand.has_velocity = true;
}

static void scrub(App *app) {
    const Viewer *viewer = timeline_world(&app->timeline);
    Rect bar = hud_scrub_bar(app->screen.width, app->screen.height);
    double part = clamp((app->hand.at.x - bar.left) / bar.width, 0, 1);
    app_do(app, viewer_seek(viewer, round(part * ((double)viewer->player.frames - 1))));
}

void hand_move(App *app, Vec2 pixel) {
    Hand *hand = &app->hand;
    Vec2 moved = vec2_sub(pixel, hand->at);
    hand->at = pixel;
    hand->present = true;
    hand->moved_at = app->now;
    hand->dragged += vec2_length(moved);
    hand->still_after_click &= moved.x == 0 && moved.y == 0;
    if (hand->drag == DRAG_VIEW && hand->dragged > CLICK_SLOP)
        viewpoint_drag(app, moved);
    else if (hand->drag == DRAG_SCRUB && app_mode(app) == &view_mode)
        scrub(app);
}

void hand_leave(App *app) {
    app->hand.present = app->hand.drag != DRAG_NONE;
}

void hand_press(App *app, Button button, bool shift, bool control) {
    Hand *hand = &app->hand;
    hand->dragged = button == BUTTON_LEFT && !control ? 0 : INFINITY; /* so only a left press can be a click */
    if (button == BUTTON_RIGHT) {
        hand_pop(app);
    } else if (app_mode(app) == &view_mode &&
               rect_holds(hud_scrub_bar(app->screen.width, app->screen.height), hand->at)) {
        hand->drag = DRAG_SCRUB;
        scrub(app);
    } else if (app_mode(app) != &faces_mode || button == BUTTON_MIDDLE || control) {
        hand->drag = DRAG_VIEW;
    } else if (shift) {
        hand->aim_from = vec2_from_vec3(place_under(app));
        hand->drag = DRAG_AIM;
    } else {
        hand_place(app);
    }
}

void hand_release(App *app) {
    if (app->hand.drag == DRAG_AIM && app_mode(app) == &faces_mode)
        create_face(app, app->hand.aim_from);
    else if (app->hand.drag == DRAG_VIEW && app->hand.dragged <= CLICK_SLOP)
        hand_place(app);
    app->hand.drag = DRAG_NONE;
}

void hand_wheel(App *app, double notches, bool shift) {
    if (shift && app_mode(app) == &faces_mode)
        hand_resize(app, notches);
    else
        viewpoint_zoom(app, hand_pixel(app), notches * (app_mode(app) == &faces_mode ? NOTCH_ZOOM : NOTCH_ZOOM / 3));
}

void hand_frighten(App *app) {
    if (app_mode(app) != &boids_mode || !app_settings(app)->boids.rules.fear)
        return;
    const Boids *world = timeline_world(&app->timeline);
    Vec3 at = place_under(app);
    if (app->hand.present && (!world->has_pointer || hypot(at.x - world->pointer.x, at.y - world->pointer.y) > 0.002))
        app_do(app, COMMAND_OF(COMMAND_POINTER, at.x, at.y));
    else if (!app->hand.present && world->has_pointer)
        app_do(app, (Command){.kind = COMMAND_POINTER});
}
