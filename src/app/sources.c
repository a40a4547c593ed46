#include "app/app.h"
#include "formats/parameters.h"
#include "formats/settings_file.h"
#include "formats/tank_input.h"
#include "modes/boids_mode.h"

#include <string.h>

/* Shows that a file is bad, or mended. Without a window a bad file ends the run instead. */
static bool judge(App *app, ProblemKind kind, bool good, const Error *error) {
    if (!good && app->options->headless)
        return false;
    notices_problem(&app->notices, kind, good ? "" : error->text);
    return true;
}

static bool load_parameters(App *app, Error *error) {
    bool good = parameters_load(app->sources.parameters.path, &app->sources.recipe, error);
    if (good)
        hand_forget_changes(&app->hand);
    app->notices.changed = true;
    return judge(app, PROBLEM_PARAMETERS, good, error);
}

/* Returns the file, to be freed, or NULL if it is bad. */
static SettingsFile *load_settings(App *app, Error *error) {
    SettingsFile *file = memory_zeroed(sizeof *file);
    if (!settings_file_load(app->sources.settings.path, file, error)) {
        free(file);
        return NULL;
    }
    notices_problem(&app->notices, PROBLEM_SETTINGS, file->warnings[0].text);
    for (size_t i = 1; i < file->warning_count; i++)
        fprintf(stderr, "%s\n", file->warnings[i].text);
    return file;
}

static void watch_file(const Sources *sources, Watch *watch, const char *chosen, const char *usual) {
    char path[MAX_PATH_BYTES], shorter[MAX_PATH_BYTES];
    if (!chosen)
        chosen = *places_shorten(places_file(&sources->places, usual, path), shorter) == '~' ? path : shorter;
    watch_start(watch, chosen);
}

bool sources_start(App *app, Settings *settings, Error *error) {
    const Options *options = app->options;
    Sources *sources = &app->sources;
    *sources = (Sources){.places = places_find(), .recipe = DEFAULT_RECIPE, .file_settings = settings_defaults()};
    if (!options->headless && !places_create_editable(&sources->places, error))
        notices_complain(&app->notices, error->text);
    watch_file(sources, &sources->parameters, options->parameters, "parameters.txt");
    watch_file(sources, &sources->settings, options->settings, "settings.ini");
    watch_file(sources, &sources->tank, NULL, "sample.in");

    /* A replay needs neither file, so it must not matter what has become of them. */
    bool replays = options->headless && app->script.kind == SCRIPT_RECORDING;
    if (!load_parameters(app, error) && !replays)
        return false;
    SettingsFile *file = load_settings(app, error);
    if (file)
        sources->file_settings = file->values;
    else if (!judge(app, PROBLEM_SETTINGS, false, error) && !replays)
        return false;
    free(file);
    *settings = sources->file_settings;
    options_override(options, settings);
    return true;
}

bool sources_refresh_parameters(App *app, Error *error) {
    return !watch_changed(&app->sources.parameters) || load_parameters(app, error);
}

/* Only what the edit changed is applied, so a hotkey or --set outlasts it. A line that has gone changes nothing,
 * because a half-written file looks just like that. */
static void reload_settings(App *app) {
    Error error;
    SettingsFile *file = load_settings(app, &error);
    bool says_anything = false;
    for (size_t i = 0; file && i < settings_count(); i++) {
        char before[ASSIGNMENT_BYTES], after[ASSIGNMENT_BYTES];
        settings_assignment(&app->sources.file_settings, i, before);
        says_anything |= file->lines[i] != 0;
        if (file->lines[i] && strcmp(before, settings_assignment(&file->values, i, after)) != 0) {
            settings_assign(&app->sources.file_settings, after, &error);
            app_do(app, (Command){COMMAND_SET, .text = after});
        }
    }
    if (file && !says_anything && file->warning_count == 0)
        error_at(&error, app->sources.settings.path, 1, "holds no settings; keeping the last good ones");
    if (!file || (!says_anything && file->warning_count == 0))
        notices_problem(&app->notices, PROBLEM_SETTINGS, error.text);
    app->notices.changed = true;
    free(file);
}

static bool load_tank(App *app, const char *path, Boids *tank, Error *error) {
    TankExtras extras;
    bool good = tank_input_load(path, tank, &extras, error);
    if (good && extras.warning.text[0])
        notices_complain(&app->notices, extras.warning.text);
    return good;
}

static void submit_to(void *app, const Command *command) {
    app_do(app, *command);
}

bool sources_stock_tank(App *app, Error *error) {
    Sources *sources = &app->sources;
    Boids tank = {0};
    bool good = load_tank(app, sources->tank.path, &tank, error), goes_on = judge(app, PROBLEM_TANK, good, error);
    if (!good && goes_on && !sources->tank_stocked) { /* our own sample swims until the file is mended */
        char path[MAX_PATH_BYTES];
        boids_free(&tank);
        good = load_tank(app, text_format(path, sizeof path, "%s/sample.in", sources->places.shipped), &tank, error);
    }
    if (good) {
        app_do(app, (Command){.kind = COMMAND_CLEAR});
        app_do(app, boids_describe_model(&tank.model));
        boids_describe_contents(&tank, (CommandSink){submit_to, app});
    }
    boids_free(&tank);
    return goes_on;
}

static void reload_tank(App *app) {
    Boids tank = {0};
    Error error;
    bool good = load_tank(app, app->sources.tank.path, &tank, &error);
    judge(app, PROBLEM_TANK, good, &error);
    if (good) {
        app_do(app, boids_describe_model(&tank.model));
        notices_remark(&app->notices, "The fish have the new weights. Restart to load the file's fish and food too");
    }
    boids_free(&tank);
}

void sources_poll(App *app) {
    Error error;
    sources_refresh_parameters(app, &error);
    if (watch_changed(&app->sources.settings))
        reload_settings(app);
    if (app_mode(app) == &boids_mode && watch_changed(&app->sources.tank))
        reload_tank(app);
}
