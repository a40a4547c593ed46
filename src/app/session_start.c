/* From the command line to a session that is ready to run. */
#include "app/file_kind.h"
#include "app/messages.h"
#include "app/session.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "timeline/scene.h"

/* The path of one of our editable files, as short as messages can have it. */
static const char *usual_path(Session *session, const char *name, char *path) {
    char whole[MAX_PATH_BYTES];
    Error error;
    if (!session->options->headless && !paths_make_editable(&session->paths, name, &error))
        message_complain(&session->screens.shell.notices, error.text);
    return *path_shorten(paths_editable(&session->paths, name, whole), path) == '~'
               ? text_format(path, MAX_PATH_BYTES, "%s", whole)
               : path;
}

bool session_open(Session *session, const Options *options, Error *error) {
    char path[MAX_PATH_BYTES];
    Notices *notices = &session->screens.shell.notices;
    session->options = options;
    session->paths = paths_find();
    const char *chosen = options->settings           ? options->settings
                         : session->paths.is_in_page ? NULL
                                                     : usual_path(session, "settings.ini", path);
    Error fault;
    if (!live_settings_open(&session->settings, chosen, options, notices, &fault)) {
        if (options->headless)
            session->fatal = fault; /* unless it turns out to be a replay */
        else
            message_problem(notices, PROBLEM_SETTINGS, fault.text);
    }
    if (chosen)
        path_shorten(chosen, session->settings_path);
    int mode;
    return rules_check(&session->settings.own.rules, &mode, error) || error_locate(error, "bounce", 0);
}

/* Of two tank files, the one that is played comes first in `paths`. */
static FileKind kind_at_start(const Options *options, const char *paths[2]) {
    paths[0] = options->file;
    paths[1] = options->beside;
    if (options->beside) {
        mode_files_match(paths, (FileKind[]){file_kind(paths[0]), file_kind(paths[1])});
        for (int i = 0; i < mode_count; i++)
            if (mode_command(modes[i], COMMAND_COMPARE))
                return (FileKind){KIND_OF_MODE, i};
    }
    if (modes[options->mode]->claims)
        return (FileKind){KIND_OF_MODE, options->mode};
    return options->file ? file_kind(options->file) : (FileKind){.is = KIND_UNKNOWN};
}

static bool read_script(const char *path, Script *script, Error *error) {
    Scanner scanner;
    if (!file_scan(&scanner, path, error))
        return false;
    bool good =
        script_read(&scanner, 0, script, error) && script_check_names(script, error) &&
        (script->kind != SCRIPT_LEVEL || error_at(error, path, 1, "is a level; play it with: bounce play FILE"));
    scanner_close(&scanner);
    if (!good)
        script_free(script);
    return good;
}

static bool script_goes_back(const Script *script) {
    for (size_t i = 0; i < script->lines.count; i++) {
        CommandKind kind = script->lines.items[i].command.kind;
        if (kind == COMMAND_REWIND || kind == COMMAND_UNDO || kind == COMMAND_REDO || kind == COMMAND_RETRY)
            return true;
    }
    return false;
}

/* Short, so that it can be read off the screen and typed again. */
static uint64_t pick_seed(void) {
    return clock_entropy() % 90000 + 10000;
}

/* A recording that is older than a rule was made without it. */
static void reset_new_rules(Rules *rules) {
    for (int i = 0; i < mode_count; i++)
        for (size_t row = 0; row < modes[i]->rules.count; row++)
            if (modes[i]->rules.rows[row].is_reset_by_files)
                setting_table_reset((SettingTable){&modes[i]->rules.rows[row], 1}, &rules->of[i]);
}

/* `named` is the file that the command line has given the first mode, or NULL. */
static void read_mode_files(Session *session, Timeline *timeline, const char *named) {
    const Options *options = session->options;
    for (int i = 0; i < mode_count; i++) {
        const ModeFile *kind = &modes[i]->file;
        if (!kind->name)
            continue;
        char usual[MAX_PATH_BYTES], ours[MAX_PATH_BYTES];
        WatchedFile *file = &session->files.of[i];
        const char *chosen = kind->is_shared ? options->parameters : i == timeline->shown->mode_index ? named : NULL;
        text_format(ours, sizeof ours, "%s/%s", session->paths.shipped, kind->name);
        bool is_forgiven = !options->headless || (kind->is_shared && timeline->script.kind == SCRIPT_RECORDING);
        timeline_set_input(timeline, i,
                           mode_file_start(file, i, chosen ? chosen : usual_path(session, kind->name, usual), !chosen,
                                           is_forgiven ? ours : NULL,
                                           &session->screens.workbench.arena.pointer.next[i]));
        if (file->fault.text[0] && kind->is_shared && !is_forgiven)
            session_fault(session, file->fault.text);
    }
}

static bool check_inputs(const Session *session, const Script *script, Error *error) {
    const Options *options = session->options;
    bool good = outputs_spare(options, options->script, error) && outputs_spare(options, options->file, error) &&
                outputs_spare(options, options->beside, error) &&
                outputs_spare(options, session->settings.watch.path, error);
    for (int i = 0; i < mode_count; i++)
        good = good && (!modes[i]->file.name || outputs_spare(options, session->files.of[i].watch.path, error));
    for (size_t i = 0; i < script->lines.count; i++)
        if (script->lines.items[i].command.kind == COMMAND_VIEW ||
            script->lines.items[i].command.kind == COMMAND_COMPARE)
            good = good && outputs_spare(options, script->lines.items[i].command.text, error);
    return good;
}

static bool open_outputs(Session *session, WorkerOptions worker_options, Error *error) {
    const Options *options = session->options;
    session->recorder.worker = worker_open(worker_options);
    session->video_was_named = options->video != NULL;
    return (!options->video || video_recorder_start(&session->recorder, options->video, OUTPUT_REPLACE, 0, 0, error)) &&
           outputs_open(&session->outputs, options, &session->screens.shell.notices, error);
}

static void make_timeline(Session *session, Timeline *timeline, const char *script_path, int mode) {
    const Options *options = session->options;
    Script script = {0};
    Error error;
    bool is_bad = script_path && !read_script(script_path, &script, &error);
    if (is_bad ||
        script.kind == SCRIPT_RECORDING) /* a replay needs no settings, so it must not matter what has become of them */
        session->fatal = (Error){{0}};
    if (is_bad)
        session_fault(session, error.text);
    if (script.notice.text[0])
        message_complain(&session->screens.shell.notices, script.notice.text);
    Rules rules = session->settings.own.rules;
    if (script.kind == SCRIPT_RECORDING)
        reset_new_rules(&rules);
    timeline_init(timeline, &rules, options->has_seed || options->headless ? options->seed : pick_seed(), mode,
                  !options->headless || script_goes_back(&script));
    timeline->script = script;
    session->last_tick = options->last_tick;
    if (options->headless && options->last_tick < 0)
        session->last_tick = script.lines.count > 0 ? script.lines.items[script.lines.count - 1].tick : 0;
    session->stand_in = (Frame){mode,           modes[mode],     timeline->shown->id, .setup = timeline->shown->setup,
                                .rules = rules, .is_shown = true};
    session->model.frame = session->frame = frame_hold(&session->stand_in);
}

static void play_files(Session *session, int mode, const char *const paths[2]) {
    session_request(session, request_with_text(REQUEST_OPEN_FILE, mode, paths[0]));
    if (paths[1])
        session_request(session,
                        (Request){REQUEST_COMMAND, mode, .command = command_with_text(COMMAND_COMPARE, paths[1])});
}

bool session_start(Session *session, WorkerOptions worker_options, Error *error) {
    const Options *options = session->options;
    const char *paths[2];
    FileKind kind = kind_at_start(options, paths);
    bool is_script = kind.is == KIND_SCRIPT && !options->script;
    bool is_input = kind.is == KIND_OF_MODE && modes[kind.mode]->file.name;
    WindowWish wish = preferences_window(&session->settings.own.preferences, options->headless);
    session->model = (ViewModel){.settings = &session->settings.in_force,
                                 .fraction = 1,
                                 .key_name = key_format,
                                 .settings_path = session->settings_path};
    Shell *shell = &session->screens.shell;
    shell->worker_options = worker_options;
    shell->shipped = session->paths.shipped;
    shell->state = options->headless ? NULL : session->paths.state;
    shell->width = wish.width;
    shell->height = wish.height;
    screens_open(&session->screens);

    Timeline *timeline = memory_zeroed(sizeof *timeline);
    make_timeline(session, timeline, is_script ? options->file : options->script, is_input ? kind.mode : options->mode);
    read_mode_files(session, timeline, is_input ? options->file : NULL);
    *error = session->fatal;
    bool good = !error->text[0] && check_inputs(session, &timeline->script, error) &&
                open_outputs(session, worker_options, error);
    if (good && options->record)
        timeline_record(timeline, &session->settings.own.looks);
    bool is_pictured = options->shot || options->video;
    session->runner =
        runner_open(timeline, (RunnerOptions){worker_options, .copies = !options->headless,
                                              .measures = !options->headless || is_pictured,
                                              .reads_ahead = options->headless ? is_pictured : options->every > 0,
                                              .stops_at_faults = options->headless});
    free(timeline);
    if (good && kind.is == KIND_OF_MODE && !is_input)
        play_files(session, kind.mode, paths);
    else if (good && options->file && !is_script && !is_input)
        session_open_file(session, options->file);
    else if (good && options->plays)
        session_open_level(session, options->level);
    return good;
}

void session_close(Session *session) {
    live_settings_close(&session->settings);
    if (!session->runner) /* it was never started */
        return;
    outputs_abandon(&session->outputs);
    video_recorder_close(&session->recorder);
    screens_close(&session->screens);
    runner_close(session->runner);
    painter_free(&session->painter);
}
