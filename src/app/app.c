#include "app/app.h"

#include "app/opening.h"
#include "base/threads.h"

#include <time.h>
#include <unistd.h>

enum { BYTES_READ_PER_FRAME = 4 << 20 };

bool app_survives(App *app, const Error *error) {
    if (!app->options->headless)
        notices_complain(&app->notices, error->text);
    return !app->options->headless;
}

/* What was drawn from the world's recent past no longer fits it. */
static void forget_the_past(App *app) {
    trails_clear(&app->trails);
    effects_clear(&app->effects);
    lab_clear(&app->lab);
}

static bool apply_and_show(App *app, const Command *command, Error *error) {
    size_t count_before = timeline_count(&app->timeline);
    int mode_before = app->timeline.current;
    if (command->kind == COMMAND_POP)
        effects_before_pop(app, (Vec2){command->numbers[0], command->numbers[1]});
    if (!timeline_apply(&app->timeline, command, error))
        return false;
    CommandKind kind = command->kind;
    if (kind == COMMAND_SPAWN)
        effects_after_spawn(app, (Vec2){command->numbers[0], command->numbers[1]}, command->numbers[3],
                            timeline_count(&app->timeline) > count_before);
    if (app->timeline.current != mode_before || kind == COMMAND_CLEAR || kind == COMMAND_RESTART ||
        kind == COMMAND_REWIND || kind == COMMAND_SEED || kind == COMMAND_SEEK)
        forget_the_past(app);
    if (kind == COMMAND_TANK || kind == COMMAND_SEED)
        app->sources.tank_stocked = kind == COMMAND_TANK;
    return true;
}

bool app_submit(App *app, const Command *command, Error *error) {
    if (command->kind == COMMAND_CLICK && app_mode(app) == &faces_mode) {
        if (!sources_refresh_parameters(app, error))
            return false;
        Command spawn = hand_spawn_command((Vec2){command->numbers[0], command->numbers[1]}, app->sources.recipe);
        return apply_and_show(app, &spawn, error);
    }
    if (command->kind == COMMAND_RESTART && app_mode(app) == &boids_mode)
        return sources_stock_tank(app, error);
    if (!apply_and_show(app, command, error))
        return false;
    /* A recording stocks its own tank, in the lines that follow. */
    bool replaying = app->script.kind == SCRIPT_RECORDING && app->next_line < app->script.lines.count;
    bool arrives = command->kind == COMMAND_MODE || command->kind == COMMAND_SEED;
    return !arrives || app_mode(app) != &boids_mode || app->sources.tank_stocked || replaying ||
           sources_stock_tank(app, error);
}

void app_do(App *app, Command command) {
    Error error;
    if (!app_submit(app, &command, &error))
        notices_complain(&app->notices, error.text);
}

void app_set(App *app, size_t setting, const char *value) {
    char assignment[ASSIGNMENT_BYTES];
    Settings trial = *app_settings(app);
    Error error;
    if (!settings_parse(&trial, setting, value, &error) || !settings_check(&trial, &error))
        notices_complain(&app->notices, error.text);
    else
        app_do(app, (Command){COMMAND_SET, .text = settings_assignment(&trial, setting, assignment)});
}

static bool apply_due_lines(App *app, Error *error) {
    const Script *script = &app->script;
    for (; app->next_line < script->lines.count && script->lines.items[app->next_line].tick <= app->timeline.ticks;
         app->next_line++) {
        const ScriptLine *line = &script->lines.items[app->next_line];
        if (!app_submit(app, &line->command, error) && !error_locate(error, script->name, line->line) &&
            !app_survives(app, error))
            return false;
    }
    return true;
}

static bool load_script(App *app, const char *path, Error *error) {
    Script *script = &app->script;
    if (path && !script_load(path, 0, script, error))
        return app_survives(app, error);
    for (size_t i = 0; i < script->lines.count; i++) {
        const ScriptLine *line = &script->lines.items[i];
        if (line->command.kind == COMMAND_MODE && mode_find(line->command.text, error) < 0) {
            error_locate(error, script->name, line->line);
            script_free(script);
            return app_survives(app, error);
        }
    }
    if (script->notice.text[0])
        notices_complain(&app->notices, script->notice.text);
    return true;
}

static bool script_rewinds(const Script *script) {
    for (size_t i = 0; i < script->lines.count; i++)
        if (script->lines.items[i].command.kind == COMMAND_REWIND)
            return true;
    return false;
}

/* Short, so that it can be read off the screen and typed again. */
static uint64_t pick_seed(void) {
    Random random = random_stream((uint64_t)time(NULL), (uint64_t)getpid());
    return random_bits(&random) % 90000 + 10000;
}

bool app_start(App *app, const Options *options, Error *error) {
    *app = (App){.options = options, .last_tick = options->last_tick};
    threads_use(options->threads);
    FileKind kind = opening_kind_at_start(options);
    Settings settings;
    if (!load_script(app, kind == FILE_SCRIPT ? options->file : options->script, error) ||
        !sources_start(app, &settings, error))
        return false;
    if (options->headless && app->last_tick < 0)
        app->last_tick = app->script.lines.count > 0 ? app->script.lines.items[app->script.lines.count - 1].tick : 0;

    timeline_start(&app->timeline, &settings, options->has_seed || options->headless ? options->seed : pick_seed(),
                   options->mode);
    app->timeline.keeps_history = !options->headless || script_rewinds(&app->script);
    app->screen.width = settings.window.width;
    app->screen.height = settings.window.height;
    if (!outputs_open(app, error))
        return false;
    bool opened = true;
    if (options->file && kind != FILE_SCRIPT)
        opened = opening_open(app, options->file, kind, error);
    else if (app_mode(app) == &boids_mode)
        opened = sources_stock_tank(app, error);
    return (opened || app_survives(app, error)) && apply_due_lines(app, error);
}

bool app_catch_up(App *app, Error *error) {
    const Mode *mode = app_mode(app);
    bool headless = app->options->headless;
    Error fault = {{0}};
    if (mode->catch_up)
        app->screen.behind =
            !mode->catch_up(timeline_world(&app->timeline), headless ? INT64_MAX : BYTES_READ_PER_FRAME, &fault);
    else
        app->screen.behind = false;
    if (headless && fault.text[0]) {
        *error = fault;
        return false;
    }
    notices_problem(&app->notices, PROBLEM_FILM, fault.text);
    return true;
}

bool app_tick(App *app, Error *error) {
    if (!outputs_before_tick(app, error))
        return false;
    if (!timeline_tick(&app->timeline, error)) {
        error_locate(error, app->sources.tank.path, 0); /* only the boids can fail to tick */
        if (!app_survives(app, error))
            return false;
        pacer_set_paused(&app->pacer, true);
    }
    if (app->options->headless)
        app->now = timeline_seconds(&app->timeline);
    if (timeline_core(&app->timeline)->slowed && !app->outputs.ever_slowed)
        fprintf(stderr,
                "bounce: at %.2f s the %s are jammed: a tick ran out of its budget, so world_time falls behind\n",
                timeline_seconds(&app->timeline), app_mode(app)->nouns);
    app->outputs.ever_slowed |= timeline_core(&app->timeline)->slowed;
    if (outputs_are_watched(app)) {
        effects_after_tick(app);
        trails_after_tick(app);
        lab_after_tick(app);
    }
    return apply_due_lines(app, error);
}

bool app_finish(App *app, Error *error) {
    do {
        if (!app_catch_up(app, error))
            return false;
    } while (app->screen.behind && (app->options->dump || app->options->shot));
    return outputs_finish(app, error);
}

void app_free(App *app) {
    outputs_abandon(&app->outputs);
    timeline_free(&app->timeline);
    script_free(&app->script);
    screen_free(&app->screen);
    trails_free(&app->trails);
    gallery_free(&app->gallery);
}
