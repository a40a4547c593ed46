#include "app/app.h"

#include <string.h>

enum { LEAST_TICKS_APART = 3, POINTS_IN_ALL = 12000 };

static bool are_wanted(const Settings *settings) {
    return settings->look.trails && settings->look.effects;
}

/* Many long trails make do with fewer points each. */
static long ticks_apart(const Settings *settings) {
    double points = lesser(TRAIL_POINTS, (double)POINTS_IN_ALL / settings->look.trail_count);
    return (long)greater(ceil(settings->look.trail_seconds * TICKS_PER_SECOND / points), LEAST_TICKS_APART);
}

void trails_clear(Trails *trails) {
    trails->notes += 2; /* so that none follows on from the last note */
}

static void note_body(Trails *trails, const Body *body, double longest_stride) {
    Trail *trail = &trails->trails.items[body->id % trails->trails.count];
    bool alive = trail->length > 0 && trail->noted >= trails->notes - 1;
    if (alive && trail->id < body->id)
        return;
    if (!alive || trail->id != body->id ||
        vec3_distance_squared(body->shown, trail->points[trail->noted % TRAIL_POINTS]) > square(longest_stride))
        trail->length = 0;
    trail->points[trails->notes % TRAIL_POINTS] = body->shown;
    trail->length += trail->length < TRAIL_POINTS;
    trail->id = body->id;
    trail->noted = trails->notes;
}

void trails_after_tick(App *app) {
    Trails *trails = &app->trails;
    const Settings *settings = app_settings(app);
    Error unused;
    if (app->timeline.ticks % ticks_apart(settings) != 0)
        return;
    trails->notes++;
    if (!are_wanted(settings) || !app_catch_up(app, &unused))
        return;
    if (trails->trails.count != (size_t)settings->look.trail_count) {
        array_resize(&trails->trails, settings->look.trail_count);
        memset(trails->trails.items, 0, trails->trails.count * sizeof(Trail));
    }
    for (size_t i = 0, count = timeline_count(&app->timeline); i < count; i++) {
        Body body = timeline_body(&app->timeline, i, 1);
        note_body(trails, &body, 0.5 * app_mode(app)->framing.half.x);
    }
}

void trails_draw(const App *app, const Stage *stage) {
    const Trails *trails = &app->trails;
    if (trails->trails.count == 0 || !are_wanted(stage->settings))
        return;
    double points = stage->settings->look.trail_seconds * TICKS_PER_SECOND / (double)ticks_apart(stage->settings);
    for (size_t i = 0, count = timeline_count(&app->timeline); i < count; i++) {
        Body body = timeline_body(&app->timeline, i, stage->fraction);
        const Trail *trail = &trails->trails.items[body.id % trails->trails.count];
        if (trail->id != body.id || trail->noted != trails->notes)
            continue;
        Colour colour = stage->camera->flat ? stage->palette->accent : app_mode(app)->colour(&body, stage);
        Projected newer = camera_project(stage->camera, body.shown);
        for (int age = 0; age < trail->length && age < points; age++) {
            Projected older = camera_project(stage->camera, trail->points[(trails->notes - age) % TRAIL_POINTS]);
            double left = 1 - age / points;
            if (newer.scale > 0 && older.scale > 0)
                draw_edge(stage->list, newer.at, older.at, 1 / newer.distance, 1 / older.distance,
                          stage->line * (0.4 + 0.8 * left), colour_faded(colour, 0.7 * left));
            newer = older;
        }
    }
}

void trails_free(Trails *trails) {
    array_free(&trails->trails);
}
