#include "fuzz/targets.h"

#include "app/options.h"
#include "check/report.h"
#include "draw/raster.h"
#include "formats/command.h"
#include "formats/link.h"
#include "formats/parameters.h"
#include "formats/script.h"
#include "formats/tank_file.h"
#include "fuzz/game_targets.h"
#include "platform/packing.h"
#include "settings/settings_file.h"
#include "sim/boids/boids_step.h"
#include "timeline/frame_text.h"
#include "timeline/scene.h"
#include "timeline/scene_writer.h"

#include <string.h>

/* More would only be slower. */
enum { MOST_BODIES = 60, MOST_OF_A_RULE = 1000, MOST_TICKS = 4, MOST_WORDS = 14, PICTURE_SIDE = 48 };
enum { MOST_CHECKING = 20000000 };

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
        const SettingEntry *entry = settings_entry(i);
        const void *values = settings_values(&file.values, entry);
        char before[ASSIGNMENT_BYTES], after[ASSIGNMENT_BYTES];
        Assignment assignment;
        if (!file.lines[i])
            continue;
        REQUIRE(assignment_parse(setting_assignment(&entry->setting, values, before), &assignment, &error));
        REQUIRE(assignment.entry == entry);
        settings_put(&file.values, &assignment);
        REQUIRE(strcmp(before, setting_assignment(&entry->setting, values, after)) == 0);
    }
    scanner_close(&scanner);
}

static bool are_the_same(Bytes a, Bytes b) {
    bool same = a.count == b.count && (a.count == 0 || memcmp(a.items, b.items, a.count) == 0);
    array_free(&a);
    array_free(&b);
    return same;
}

static bool is_affordable(const Command *command) {
    Assignment assignment;
    Error error;
    if (command->kind == COMMAND_FILL || command->kind == COMMAND_CROWD)
        return command->fill.count <= MOST_BODIES;
    if (command->kind == COMMAND_RUN)
        return command->numbers[0] <= MOST_TICKS;
    if (command->kind != COMMAND_SET || !assignment_parse(command->text, &assignment, &error))
        return command->kind != COMMAND_VIEW && command->kind != COMMAND_COMPARE;
    Settings after = settings_defaults();
    settings_put(&after, &assignment);
    const Setting *setting = &assignment.entry->setting;
    return assignment.entry->kind != SETTING_RULE ||
           setting_number(setting, &after.rules) <= (setting->restarts ? MOST_BODIES : MOST_OF_A_RULE);
}

static void drop_what_is_costly(Script *script) {
    size_t kept = 0;
    for (size_t i = 0; i < script->lines.count; i++) {
        if (is_affordable(&script->lines.items[i].command))
            script->lines.items[kept++] = script->lines.items[i];
        else
            command_free(&script->lines.items[i].command);
    }
    script->lines.count = kept;
}

static void draw(const Frame *frame) {
    static uint32_t pixels[PICTURE_SIDE * PICTURE_SIDE];
    Looks looks = settings_defaults().looks;
    borrowed_apply(&frame->heading.looks, &looks);
    DrawList list = {0};
    Raster raster = {0};
    Rect area = {0, 0, PICTURE_SIDE, PICTURE_SIDE};
    Camera camera = camera_for(frame->mode->framing, (View){0}, area);
    Palette palette = looks_palette(&looks);
    draw_begin(&list, PICTURE_SIDE, PICTURE_SIDE, palette.background);
    frame->mode->picture->draw(frame->world,
                               &(Stage){&list, &camera, area, &palette, &looks, &looks.of[frame->mode_index],
                                        &frame->setup.rules, .fraction = 0.5, .line = 1});
    raster_paint(&raster, &list, (Image){pixels, PICTURE_SIDE, PICTURE_SIDE, PICTURE_SIDE});
    raster_free(&raster);
    draw_free(&list);
}

static void tick_and_draw(Timeline *timeline) {
    Error error;
    Frame frame = {0};
    timeline_tick(timeline, &error);
    frame_make(&frame, timeline, timeline->shown, true);
    frame_measure(&frame, frame.world);
    for (size_t i = 0; i < frame_count(&frame); i++) {
        Body body = frame_body(&frame, i, 1);
        REQUIRE(isfinite(vec3_length(body.position) + vec3_length(body.velocity) + body.angle));
    }
    draw(&frame);
    frame_free(&frame);
}

/* Every world that has been made, as text. */
static Bytes worlds_of(const Timeline *timeline) {
    Bytes text = {0};
    Looks looks = settings_defaults().looks;
    FILE *file = open_memstream(&text.items, &text.count);
    fprintf(file, "%u\n", timeline->shown->id);
    for (int i = 0; i < mode_count; i++) {
        Frame frame = {0};
        frame_make(&frame, timeline, timeline->latest[i], false);
        if (frame.world && frame.mode->world->describe)
            scene_write(file, &frame, &(Viewing){looks});
    }
    fclose(file);
    return text;
}

/* One that fails must leave no trace. */
static void open_scene(Timeline *timeline, const Script *scene) {
    Error error = {{0}};
    Bytes before = worlds_of(timeline);
    bool good = scene_open(timeline, scene, &error);
    REQUIRE(are_the_same(before, worlds_of(timeline)) || good);
    REQUIRE(good || error.text[0]);
    tick_and_draw(timeline);
    timeline_apply(timeline, &(Command){.kind = COMMAND_UNDO}, &error);
}

static void play(Timeline *timeline, const Script *script) {
    Error error;
    for (size_t i = 0; i < script->lines.count; i++) {
        const ScriptLine *line = &script->lines.items[i];
        if (line->tick > timeline->ticks && timeline->ticks < MOST_TICKS && !timeline->opening.is_open)
            tick_and_draw(timeline);
        timeline_apply(timeline, &line->command, &error);
    }
    if (timeline->opening.is_open)
        timeline_apply(timeline, &(Command){.kind = COMMAND_END_SCENE}, &error);
}

static void require_reads_back(const Command *command) {
    Bytes first = {0}, second = {0};
    Command again;
    Error error;
    if (command->text)
        return;
    command_write(&first, command);
    first.items[--first.count] = '\0';
    char *line = memory_copy_text(first.items);
    REQUIRE(command_parse(line, &again, &error));
    command_write(&second, &again);
    second.count--;
    REQUIRE(are_the_same(first, second));
    free(line);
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
    for (size_t i = 0; i < parsed.lines.count; i++)
        require_reads_back(&parsed.lines.items[i].command);
    drop_what_is_costly(&parsed);
    Timeline *timeline = memory_zeroed(sizeof *timeline);
    Rules rules = settings_defaults().rules;
    timeline_init(timeline, &rules, 1, 0, true);
    timeline_begin(timeline);
    (parsed.kind == SCRIPT_SCENE ? open_scene : play)(timeline, &parsed);
    tick_and_draw(timeline);
    timeline_free(timeline);
    free(timeline);
    script_free(&parsed);
}

/* Adds the command of the first byte, with as many words as it will take, which the other bytes pick. */
static void add_command(Bytes *text, const uint8_t *bytes, size_t size, const char *time) {
    static const char *const words[] = {"0",    "1",    "0.1", "0.5", "-0.5", "0.02", "2",  "5", "-1",    "0.9",
                                        "1e-9", "1e15", "1e4", "40",  "a",    "x",    "vy", "z", "radius"};
    CommandKind kind = bytes[0] % COMMAND_KINDS;
    char line[400], copy[sizeof line];
    for (size_t count = size < MOST_WORDS ? size : MOST_WORDS; count > 0; count--) {
        text_format(line, sizeof line, "%s", command_name(kind));
        for (size_t i = 1; i < count; i++)
            text_append(line, sizeof line, " %s",
                        kind == COMMAND_MODE            ? modes[bytes[i] % mode_count]->name
                        : kind == COMMAND_SET && i == 1 ? settings_entry(bytes[i] % settings_count())->setting.name
                                                        : words[bytes[i] % COUNT_OF(words)]);
        Command command;
        Error error;
        if (command_parse(text_format(copy, sizeof copy, "%s", line), &command, &error)) {
            bytes_append(text, time, strlen(time));
            command_write(text, &command);
            command_free(&command);
            return;
        }
    }
}

/* Makes a command of each line of bytes, so that all in the table are reached, whatever the dictionary lacks. */
static void commands(const uint8_t *bytes, size_t size) {
    for (int as_scene = 0; as_scene < 2; as_scene++) {
        Bytes text = {0};
        const char *start = as_scene ? "bounce scene 2\nmode faces\n" : "0 fill 5\n";
        bytes_append(&text, start, strlen(start));
        for (size_t at = 0, lines = 0; at < size; lines++) {
            const uint8_t *end = memchr(bytes + at, '\n', size - at);
            size_t length = end ? (size_t)(end - bytes) - at : size - at;
            char time[32];
            text_format(time, sizeof time, "%zu ", lines / 4);
            add_command(&text, bytes + at, length, as_scene ? "" : time);
            at += length + 1;
        }
        script((const uint8_t *)text.items, text.count);
        array_free(&text);
    }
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
    bool good = tank_player_open(&player, scanner_of(bytes, size), &error);
    require_place(good, &error);
    for (size_t i = 0; good && i < COUNT_OF(visits); i++) {
        bool there = tank_player_show(&player, visits[i] % player.frames, INT64_MAX);
        require_place(there, &player.fault);
        REQUIRE(player.shown_index < player.frames);
    }
    tank_player_close(&player);
}

/* An input, a form feed, and an output. */
static void tank_check(const uint8_t *bytes, size_t size) {
    const uint8_t *feed = size > 0 ? memchr(bytes, '\f', size) : NULL;
    if (!feed)
        return;
    Scanner scanner = scanner_of(bytes, (size_t)(feed - bytes));
    Boids input = {0};
    TankExtras extras;
    TankPlayer player;
    Checker *checker = NULL;
    Bytes text = {0};
    Error error = {{0}};
    if (tank_input_read(&scanner, &input, &extras, &error) &&
        tank_player_open(&player, scanner_of(feed + 1, size - (size_t)(feed + 1 - bytes)), &error))
        checker = checker_open(&input, extras.length, &player, 0, &error);
    require_place(checker != NULL, &error);
    if (checker && checker_work(checker, &(Budget){MOST_CHECKING})) {
        const CheckVerdict *verdict = &checker->verdict;
        REQUIRE(verdict->matches == !verdict->list.causes);
        REQUIRE(!verdict->matches || !(verdict->has_lost_fish || verdict->is_miscounted));
        REQUIRE(verdict->matches || verdict->is_miscounted || verdict->right.misses[WHERE_ANY] > 0);
        report_write(verdict, &text);
        if (verdict->fish > 0)
            require_place(explain_step(checker, verdict->frames / 2, 0, &text, &error), &error);
    }
    array_free(&text);
    checker_close(checker);
    boids_free(&input);
    scanner_close(&scanner);
}

static void link_code(const uint8_t *bytes, size_t size) {
    char *text = memory_zeroed(size + 1);
    memory_copy(text, bytes, size);
    Bytes packed = {0};
    Packing packing = {0};
    Error error = {{0}};
    if (link_read(text, (int)(size % LINK_GUESSES), &packed, &error))
        packing_unpack(&packing, &packed, MOST_OF_A_RULE);
    REQUIRE(error.text[0] || (packing.state > PACKING_BUSY && packing.result.count <= MOST_OF_A_RULE));
    array_free(&packing.result);
    array_free(&packed);
    free(text);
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
    } targets[] = {{"parameters", parameters}, {"settings", settings},     {"script", script},
                   {"commands", commands},     {"tank_input", tank_input}, {"tank_output", tank_output},
                   {"tank_check", tank_check}, {"link", link_code},        {"arguments", arguments},
                   {"level", fuzz_level},      {"progress", fuzz_progress}};
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (strcmp(name, targets[i].name) == 0)
            return targets[i].target;
    return NULL;
}
