#include "app/opening.h"

#include "app/app.h"
#include "formats/tank_input.h"
#include "formats/tank_line.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static FileKind kind_of_text(Scanner *scanner) {
    Error unused;
    ScannerMark start = scanner_mark(scanner);
    char *line = scanner_content(scanner, &unused);
    if (!line)
        return FILE_UNKNOWN;
    const char *first = text_take_word(&line), *second = text_take_word(&line);
    double time;
    if (strcasecmp(first, "bounce") == 0)
        return strcasecmp(second, "recording") == 0 ? FILE_SCRIPT : FILE_SCENE;
    if (number_scan(first, true, &time) && *second >= 'A' && !number_scan(second, true, &time))
        return FILE_SCRIPT;
    TankLine numbers;
    if (!scanner_return_to(scanner, start, &unused) || !tank_line_read(scanner, &numbers, &unused))
        return FILE_UNKNOWN;
    return numbers.count <= 2                        ? FILE_TANK_OUTPUT
           : numbers.count >= TANK_MODEL_NUMBERS - 2 ? FILE_TANK_INPUT
                                                     : FILE_UNKNOWN;
}

FileKind opening_kind(const char *path) {
    struct stat status;
    Scanner scanner;
    Error unused;
    /* A pipe cannot be read twice, so it is taken for a scene; and that reader names whatever else is wrong. */
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || !scanner_open(&scanner, path, &unused))
        return FILE_SCENE;
    FileKind kind = kind_of_text(&scanner);
    scanner_close(&scanner);
    return kind;
}

FileKind opening_kind_at_start(const Options *options) {
    if (modes[options->mode] == &boids_mode)
        return FILE_TANK_INPUT;
    if (modes[options->mode] == &view_mode)
        return FILE_TANK_OUTPUT;
    FileKind kind = options->file ? opening_kind(options->file) : FILE_UNKNOWN;
    return kind == FILE_SCRIPT && options->script ? FILE_UNKNOWN : kind;
}

static bool rehearse(const App *app, const Script *scene, Timeline *timeline, Error *error) {
    Settings plain = settings_defaults();
    timeline_start(timeline, &plain, app->timeline.seed, 0);
    if (scene->kind != SCRIPT_SCENE)
        return error_at(error, scene->name, 1, "is not a scene; expected 'bounce scene %d' as its first line",
                        SCENE_FORMAT);
    if (scene->lines.count == 0 || scene->lines.items[0].command.kind != COMMAND_MODE)
        return error_at(error, scene->name, scene->lines.count ? scene->lines.items[0].line : 1,
                        "expected a mode command first");
    for (size_t i = 0; i < scene->lines.count; i++)
        if (!timeline_apply(timeline, &scene->lines.items[i].command, error))
            return error_locate(error, scene->name, scene->lines.items[i].line);
    return true;
}

bool opening_rehearse(const App *app, const char *path, Timeline *timeline, Error *error) {
    Script scene;
    *timeline = (Timeline){0};
    if (!script_load(path, 0, &scene, error))
        return false;
    bool good = rehearse(app, &scene, timeline, error);
    script_free(&scene);
    return good;
}

static bool open_scene(App *app, const char *path, Error *error) {
    Script scene;
    if (!script_load(path, 0, &scene, error))
        return false;
    Timeline rehearsal;
    bool good = rehearse(app, &scene, &rehearsal, error);
    app->sources.tank_stocked |= good && timeline_mode(&rehearsal) == &boids_mode && timeline_count(&rehearsal) > 0;
    timeline_free(&rehearsal);
    for (size_t i = 0; good && i < scene.lines.count; i++) {
        const ScriptLine *line = &scene.lines.items[i];
        good = line->command.kind == COMMAND_END || app_submit(app, &line->command, error) ||
               error_locate(error, scene.name, line->line);
    }
    script_free(&scene);
    if (good) {
        app->viewpoints[app->timeline.current] = (Viewpoint){0};
        effects_clear(&app->effects);
    }
    return good;
}

static bool open_tank_input(App *app, const char *path, Error *error) {
    watch_start(&app->sources.tank, path);
    bool stocks_itself = !app->sources.tank_stocked;
    return app_submit(app, &(Command){COMMAND_MODE, .text = boids_mode.name}, error) &&
           (stocks_itself || sources_stock_tank(app, error));
}

static bool open_tank_output(App *app, const char *path, Error *error) {
    const char *mode_before = app_mode(app)->name;
    app_do(app, (Command){COMMAND_MODE, .text = view_mode.name});
    if (app_submit(app, &(Command){COMMAND_VIEW, .text = path}, error))
        return true;
    app_do(app, (Command){COMMAND_MODE, .text = mode_before});
    return false;
}

bool opening_open(App *app, const char *path, FileKind kind, Error *error) {
    switch (kind) {
    case FILE_SCENE:
        return open_scene(app, path, error);
    case FILE_TANK_INPUT:
        return open_tank_input(app, path, error);
    case FILE_TANK_OUTPUT:
        return open_tank_output(app, path, error);
    case FILE_SCRIPT:
        return error_at(error, path, 0, "is a script, which runs from the start: bounce --script FILE");
    default:
        return error_at(error, path, 1, "is not a scene, a tank input or a tank output");
    }
}

void opening_try(App *app, const char *path) {
    Error error;
    if (!opening_open(app, path, opening_kind(path), &error))
        notices_complain(&app->notices, error.text);
}
