#include "fuzz/targets.h"

#include "app/options.h"
#include "draw/raster.h"
#include "formats/command_text.h"
#include "formats/parameters.h"
#include "formats/script.h"
#include "formats/settings_file.h"
#include "formats/tank_input.h"
#include "formats/tank_player.h"
#include "timeline/timeline.h"

#include <string.h>

enum { MOST_BODIES = 60, PICTURE_SIDE = 48 }; /* more would only be slower */

#define REQUIRE(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), abort()))

static FILE *stream_of(const uint8_t *bytes, size_t size) {
    return size > 0 ? fmemopen((void *)bytes, size, "r") : fopen("/dev/null", "r");
}

static Scanner scanner_of(const uint8_t *bytes, size_t size) {
    Scanner scanner;
    scanner_adopt(&scanner, stream_of(bytes, size), "input");
    return scanner;
}

static void require_place(bool good, const Error *error) {
    REQUIRE(good || strncmp(error->text, "input:", strlen("input:")) == 0);
}

static void parameters(const uint8_t *bytes, size_t size) {
    Scanner scanner = scanner_of(bytes, size);
    FaceRecipe recipe = DEFAULT_RECIPE;
    Error error = {{0}};
    require_place(parameters_read(&scanner, &recipe, &error), &error);
    REQUIRE(recipe.density > 0 && recipe.radius > 0 && recipe.radius <= 1 && isfinite(vec2_length(recipe.velocity)));
    scanner_close(&scanner);
}

static void settings(const uint8_t *bytes, size_t size) {
    static SettingsFile file;
    Scanner scanner = scanner_of(bytes, size);
    Error error = {{0}};
    bool good = settings_file_read(&scanner, &file, &error);
    require_place(good, &error);
    for (size_t i = 0; good && i < settings_count(); i++) { /* a reload passes each value on as text */
        char before[ASSIGNMENT_BYTES], after[ASSIGNMENT_BYTES];
        if (!file.lines[i])
            continue;
        REQUIRE(settings_assign(&file.values, settings_assignment(&file.values, i, before), &error) == (int)i);
        REQUIRE(strcmp(before, settings_assignment(&file.values, i, after)) == 0);
    }
    scanner_close(&scanner);
}

static bool is_affordable(const Timeline *timeline, const Command *command) {
    Settings after = timeline->settings;
    Error error;
    if (command->kind == COMMAND_SET)
        settings_assign(&after, command->text, &error);
    return command->kind != COMMAND_VIEW && (command->kind != COMMAND_FILL || command->numbers[0] <= MOST_BODIES) &&
           after.faces.fill <= MOST_BODIES && after.balls.count <= MOST_BODIES && after.spheres.count <= MOST_BODIES &&
           after.balls.rules.speed <= 1000;
}

static void tick_and_draw(Timeline *timeline) {
    static uint32_t pixels[PICTURE_SIDE * PICTURE_SIDE];
    const Mode *mode = timeline_mode(timeline);
    Error error;
    timeline_tick(timeline, &error);
    for (size_t i = 0; i < timeline_count(timeline); i++) {
        Body body = timeline_body(timeline, i, 1);
        REQUIRE(isfinite(vec3_length(body.position) + vec3_length(body.velocity) + body.angle));
    }
    DrawList list = {0};
    Raster raster = {0};
    Camera camera = camera_for(mode->framing, (View){0}, PICTURE_SIDE, PICTURE_SIDE);
    Palette palette = palette_of_theme(timeline->settings.look.theme);
    draw_begin(&list, PICTURE_SIDE, PICTURE_SIDE, palette.background);
    mode->draw(timeline_world(timeline), &(Stage){&list, &camera, &timeline->settings, &palette, 0.5, 1});
    raster_paint(&raster, &list, (Image){pixels, PICTURE_SIDE, PICTURE_SIDE, PICTURE_SIDE});
    raster_free(&raster);
    draw_free(&list);
}

/* Scripts, recordings and scenes. What parses is also carried out. */
static void script(const uint8_t *bytes, size_t size) {
    Scanner scanner = scanner_of(bytes, size);
    Script parsed;
    Error error = {{0}};
    bool good = script_read(&scanner, 0, &parsed, &error);
    require_place(good, &error);
    scanner_close(&scanner);
    if (!good)
        return;
    Timeline timeline;
    Settings defaults = settings_defaults();
    timeline_start(&timeline, &defaults, 1, 0);
    timeline.keeps_history = true;
    for (size_t i = 0; i < parsed.lines.count; i++) {
        const ScriptLine *line = &parsed.lines.items[i];
        if (line->tick > timeline.ticks && timeline.ticks < 3)
            tick_and_draw(&timeline);
        if (is_affordable(&timeline, &line->command))
            timeline_apply(&timeline, &line->command, &error);
    }
    tick_and_draw(&timeline);
    timeline_free(&timeline);
    script_free(&parsed);
}

static void tank_input(const uint8_t *bytes, size_t size) {
    Scanner scanner = scanner_of(bytes, size);
    Boids world = {0};
    BoidRules rules = boid_rules_plain();
    TankExtras extras;
    Error error = {{0}};
    bool good = tank_input_read(&scanner, &world, &extras, &error);
    require_place(good, &error);
    for (int step = 0; good && step < 3; step++)
        good = boids_step(&world, &rules);
    for (size_t i = 0; i < world.boids.count; i++)
        REQUIRE(isfinite(vec3_length(world.boids.items[i].position) + vec3_length(world.boids.items[i].velocity)));
    boids_free(&world);
    scanner_close(&scanner);
}

static void tank_output(const uint8_t *bytes, size_t size) {
    const size_t visits[] = {1, 4, 0, 3, 2, 900, 1};
    TankPlayer player;
    Error error = {{0}};
    bool good = tank_player_adopt(&player, stream_of(bytes, size), "input", &error);
    require_place(good, &error);
    for (size_t i = 0; good && i < COUNT_OF(visits); i++) {
        bool there = tank_player_show(&player, visits[i] % player.frames, INT64_MAX);
        require_place(there, &player.fault);
        REQUIRE(player.shown_index < player.frames);
    }
    tank_player_close(&player);
}

/* A word to a line. */
static void arguments(const uint8_t *bytes, size_t size) {
    char *text = memory_zeroed(size + 1), *words[32] = {text}, *rest = NULL;
    memcpy(text, bytes, size);
    for (size_t i = 1; i + 1 < COUNT_OF(words) && words[i - 1]; i++)
        words[i] = strtok_r(i == 1 ? text : NULL, "\n", &rest);
    Options options;
    Error error = {{0}};
    REQUIRE(options_parse(words, &options, &error) || error.text[0]);
    options_free(&options);
    free(text);
}

FuzzTarget *fuzz_target_named(const char *name) {
    static const struct {
        const char *name;
        FuzzTarget *target;
    } targets[] = {{"parameters", parameters}, {"settings", settings},       {"script", script},
                   {"tank_input", tank_input}, {"tank_output", tank_output}, {"arguments", arguments}};
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (strcmp(name, targets[i].name) == 0)
            return targets[i].target;
    return NULL;
}
