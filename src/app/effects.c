#include "app/app.h"

#include <string.h>

enum { FLASHES_PER_TICK = 4, CUES_PER_TICK = 2 };

static const double lifetimes[] = {
    [SPARK_FLASH] = 0.22, [SPARK_LEVEL] = 0.4, [SPARK_BORN] = 0.25, [SPARK_REFUSED] = 0.7, [SPARK_POPPED] = 0.4};

void effects_clear(Effects *effects) {
    memset(effects, 0, sizeof *effects);
}

static void add_spark(App *app, SparkKind kind, Vec3 position, double radius, double brightness) {
    Effects *effects = &app->effects;
    effects->sparks[effects->next_spark++ % COUNT_OF(effects->sparks)] =
        (Spark){kind, position, radius, brightness, app->now};
}

static void add_cue(App *app, CueKind kind, Vec3 position, double radius, double loudness) {
    Effects *effects = &app->effects;
    double half = app_mode(app)->framing.half.x;
    double yaw = app_mode(app)->framing.yaw + app->viewpoints[app->timeline.current].view.yaw;
    double pan = clamp((position.x * cos(yaw) - position.z * sin(yaw)) / half, -1, 1);
    if (effects->cue_count < COUNT_OF(effects->cues))
        effects->cues[effects->cue_count++] = (Cue){kind, radius / half, loudness, pan};
}

void effects_after_tick(App *app) {
    static const CueKind cues[] = {[CONTACT_WALL] = CUE_WALL, [CONTACT_BODIES] = CUE_HIT, [CONTACT_MEAL] = CUE_POP};
    const Mode *mode = app_mode(app);
    const Contacts *contacts = mode->contacts ? mode->contacts(timeline_world(&app->timeline)) : NULL;
    for (size_t i = 0; contacts && i < contacts->count && i < FLASHES_PER_TICK; i++) {
        const Contact *contact = &contacts->items[i];
        double force = contact->strength / (contact->strength + 0.6); /* from 0 toward 1 */
        /* In a crowd each collision matters less, and all of them together must not become a strobe or a din. */
        double share = 1 / sqrt(clamp((double)contacts->count / 4, 1, 16));
        if (mode == &faces_mode || (contact->kind != CONTACT_WALL && force > 0.4))
            add_spark(app, SPARK_FLASH, contact_position(contact), contact->radii[0], share * force);
        if (i < CUES_PER_TICK)
            add_cue(app, cues[contact->kind], contact_position(contact), contact->radii[0], force * share);
    }
}

void effects_after_spawn(App *app, Vec2 centre, double radius, bool made) {
    if (!outputs_are_watched(app))
        return;
    bool angered = !made && app_settings(app)->faces.rules.anger &&
                   faces_preview(timeline_world(&app->timeline), centre, radius) == FIT_OVERLAPS;
    add_spark(app, made ? SPARK_BORN : SPARK_REFUSED, vec3_from_vec2(centre), radius, 1);
    add_cue(app, made ? CUE_POP : angered ? CUE_GROWL : CUE_WALL, vec3_from_vec2(centre), radius, 0.7);
}

void effects_before_pop(App *app, Vec2 point) {
    const Face *face = app_mode(app) == &faces_mode ? faces_at(timeline_world(&app->timeline), point) : NULL;
    if (face) {
        add_spark(app, SPARK_POPPED, vec3_from_vec2(face->position), face->radius, 1);
        add_cue(app, CUE_POP, vec3_from_vec2(face->position), face->radius / 2, 0.9);
    }
}

/* From 0 to 1 while it lasts. */
static double age_of(const App *app, const Spark *spark) {
    return spark->brightness > 0 ? (app->now - spark->began) / lifetimes[spark->kind] : 1;
}

bool effects_are_moving(const App *app) {
    for (size_t i = 0; i < COUNT_OF(app->effects.sparks); i++)
        if (age_of(app, &app->effects.sparks[i]) < 1)
            return true;
    return false;
}

static void draw_rays(Vec2 centre, double from, double to, int count, Colour colour, const Stage *stage) {
    for (int i = 0; i < count; i++) {
        Vec2 ray = vec2_from_angle(2 * PI * (i + 0.5) / count);
        draw_line(stage->list, vec2_add_scaled(centre, ray, from), vec2_add_scaled(centre, ray, to), stage->line,
                  colour);
    }
}

static void draw_spark(const Spark *spark, double age, const Stage *stage) {
    const Palette *palette = stage->palette;
    Projected centre = camera_project(stage->camera, spark->position);
    double radius = spark->radius * centre.scale, fade = spark->brightness * (1 - age), eased = 1 - square(1 - age);
    double glow = clamp(0.7 * radius, 4, 25 * stage->line) * (0.6 + 0.6 * eased);
    switch (spark->kind) {
    case SPARK_FLASH:
        draw_glow(stage->list, centre.at, (Vec2){glow, glow}, 1 / (centre.distance - 0.7 * spark->radius),
                  colour_faded(palette->accent, fade));
        break;
    case SPARK_LEVEL:
        draw_ring(stage->list, centre.at, radius * (1.05 + 0.5 * eased), 1.5 * stage->line * (1 - age),
                  colour_faded(palette->accent, fade));
        if (radius > 10)
            draw_rays(centre.at, radius * (1.2 + 0.6 * eased), radius * (1.45 + 0.4 * eased), 10,
                      colour_faded(palette->accent, fade), stage);
        break;
    case SPARK_BORN:
        draw_ring(stage->list, centre.at, radius * (1 + 0.35 * eased), stage->line, colour_faded(palette->good, fade));
        break;
    case SPARK_REFUSED:
        draw_ring(stage->list, centre.at, radius, stage->line, colour_faded(palette->accent, 2 * fade));
        draw_rays(centre.at, 0, 0.5 * radius, 4, colour_faded(palette->accent, 2 * fade), stage);
        break;
    case SPARK_POPPED:
        draw_rays(centre.at, radius * (0.6 + eased), radius * (1 + 0.7 * eased), 14, colour_faded(palette->face, fade),
                  stage);
        break;
    }
}

void effects_draw(const App *app, const Stage *stage) {
    for (size_t i = 0; i < COUNT_OF(app->effects.sparks); i++) {
        const Spark *spark = &app->effects.sparks[i];
        /* A refusal must be seen, and it only fades. */
        if (age_of(app, spark) < 1 && (stage->settings->look.effects || spark->kind == SPARK_REFUSED))
            draw_spark(spark, age_of(app, spark), stage);
    }
}
