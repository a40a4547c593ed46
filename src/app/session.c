#include "app/session.h"

#include "app/file_kind.h"
#include "app/messages.h"
#include "game/daily.h"
#include "lesson/lesson_text.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "screens/hints.h"
#include "timeline/scene.h"
#include "worlds/bundle.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* What the LEVEL of `bounce play LEVEL` can be. */
typedef struct {
    enum { LEVEL_ANY, LEVEL_NUMBERED, LEVEL_DAILY, LEVEL_BAD_DATE, LEVEL_FILE } is;
    long number; /* from 1; or the day */
    const char *path;
} LevelChoice;

/* A number; "daily" or a date, unless there is a file of that name; or a file. NULL leaves the choice to the game. */
static LevelChoice level_choice(const char *word) {
    enum { MOST_DIGITS = 9 };
    long day;
    if (!word)
        return (LevelChoice){.is = LEVEL_ANY};
    if (*word && !word[strspn(word, "0123456789")] && strlen(word) <= MOST_DIGITS)
        return (LevelChoice){LEVEL_NUMBERED, .number = strtol(word, NULL, 10)};
    if (strcasecmp(word, "daily") == 0 && !file_facts(word).ordinary)
        return (LevelChoice){LEVEL_DAILY, .number = daily_today()};
    if (daily_parse_date(word, &day) && !file_facts(word).ordinary)
        return (LevelChoice){LEVEL_DAILY, .number = day};
    if (isdigit((unsigned char)*word) && strchr(word, '-') && !word[strspn(word, "0123456789-")] &&
        !file_facts(word).ordinary)
        return (LevelChoice){.is = LEVEL_BAD_DATE};
    return (LevelChoice){LEVEL_FILE, .path = word};
}

void session_request(Session *session, Request request) {
    CommandKind kind = request.command.kind;
    session->requested = runner_request(session->runner, request);
    if (request.kind == REQUEST_COMMAND && kind != COMMAND_MODE && kind != COMMAND_POINTER)
        session->last_edit = session->requested;
}

/* Without a window this ends the run, and with one it is a notice. */
static void session_fault(Session *session, const char *text) {
    if (!session->options->headless)
        message_complain(&session->screens.shell.notices, text);
    else if (!session->fatal.text[0])
        error_set(&session->fatal, "%s", text);
}

static void change_setting(Session *session, const char *text, bool is_chosen) {
    Assignment assignment;
    Error error;
    if (!assignment_parse(text, &assignment, &error)) {
        session_fault(session, error.text);
        return;
    }
    bool is_for_runner = assignment.entry->kind != SETTING_PREFERENCE;
    if (is_for_runner)
        session_request(session, (Request){REQUEST_COMMAND, ANY_MODE, .command = command_with_text(COMMAND_SET, text)});
    live_settings_change(&session->settings, &assignment, !is_chosen || !assignment.entry->is_instrument,
                         is_for_runner ? session->requested : 0);
    habits_note(&session->habits, assignment.entry, is_chosen);
}

void session_set(Session *session, const char *text) {
    change_setting(session, text, false);
}

void session_choose(Session *session, const char *text) {
    change_setting(session, text, true);
}

Viewing session_viewing(const Session *session) {
    return (Viewing){session->settings.in_force.looks, session->screens.shell.pacer,
                     .has_pace = !session->options->headless && !frame_is_a_game(session->frame)};
}

FileReaders session_readers(Session *session) {
    return (FileReaders){&session->screens.shell.requests, session->screens.workbench.arena.pointer.next};
}

void session_pass_on_requests(Session *session) {
    Requests *requests = &session->screens.shell.requests;
    for (size_t i = 0; i < requests->count; i++)
        session_request(session, requests->items[i]);
    requests->count = 0;
}

/* Opens the game at the LEVEL of `bounce play`, which may be NULL. */
static void session_open_level(Session *session, const char *word) {
    Play *play = &session->screens.play;
    LevelChoice choice = level_choice(word);
    Error error;
    Level level = {0};
    bool good = true;
    play_start(play);
    if (choice.is == LEVEL_NUMBERED)
        good = play_numbered(play, choice.number, &error) || error_locate(&error, "bounce", 0);
    else if (choice.is == LEVEL_FILE)
        good = outputs_spare(session->options, word, &error) && level_read_file(word, &level, &error);
    else if (choice.is == LEVEL_DAILY)
        play_daily(play, choice.number);
    else if (choice.is == LEVEL_BAD_DATE)
        good = error_set(&error, "bounce: there is no day %s; expected YYYY-MM-DD, from 1970 on", word);
    if (good && choice.is == LEVEL_FILE)
        play_level(play, &level, (LevelSource){.origin = FROM_FILE});
    level_free(&level);
    screens_go_to(&session->screens, &session->model, !good ? "map" : choice.is == LEVEL_ANY ? "play" : "level");
    session_pass_on_requests(session);
    if (good)
        play->demonstration = session->options->moves;
    else
        session_fault(session, error.text);
}

static void open_pinball(Session *session) {
    Error error;
    if (!play_pinball(&session->screens.play, &error))
        session_fault(session, error.text);
    session_pass_on_requests(session);
}

static void request_scene(Session *session, const char *path) {
    session_request(session, request_with_text(REQUEST_OPEN, ANY_MODE, path));
    if (!session->keeper)
        return;
    keeper_await(session->keeper, path, session->requested);
    links_note_opening(&session->links, path, session->requested);
}

static bool take_in_worlds(Session *session, const char *path, Error *error) {
    Shell *shell = &session->screens.shell;
    Play *play = &session->screens.play;
    BundleCounts counts;
    if (!session->keeper)
        return error_at(error, path, 0, "holds worlds for My worlds, which only a window has");
    bool good = bundle_take_in(path, session->paths.worlds, session->paths.state, &counts, error);
    session->keeper->changes++;
    if (!good)
        return false;
    if (play->is_started)
        campaign_load(&play->campaign, error);
    notices_remark(&shell->notices,
                   counts.others > 0 ? "Added %zu to My worlds, which had the other %zu" : "Added %zu to My worlds",
                   counts.worlds, counts.others);
    shell_go_to(shell, "gallery");
    return true;
}

void session_open_file(Session *session, const char *path) {
    FileKind kind = file_kind(path);
    Error error;
    if (kind.is == KIND_UNKNOWN && strlen(path) > strlen(SHELF_ENDING) &&
        strcmp(path + strlen(path) - strlen(SHELF_ENDING), SHELF_ENDING) == 0)
        kind.is = KIND_SCENE; /* a damaged one, whose reader says what is wrong */
    bool good = outputs_spare(session->options, path, &error);
    session->files.is_output_new &= kind.is == KIND_OF_MODE;
    if (good && kind.is == KIND_SCRIPT)
        good = error_at(&error, path, 0, "is a script, which runs from the start: bounce --script FILE");
    else if (good && kind.is == KIND_UNKNOWN)
        good = file_facts(path).size == 0
                   ? error_at(&error, path, 0, "is empty")
                   : error_at(&error, path, 1, "is not a scene, a level, a tank input or a tank output");
    else if (good && kind.is == KIND_SCENE)
        request_scene(session, path);
    else if (good && kind.is == KIND_WORLDS)
        good = take_in_worlds(session, path, &error);
    else if (good)
        good = mode_files_open(&session->files, path, kind.mode, session->frame->mode_index, session->model.now,
                               session_readers(session), &error);
    if (good && (kind.is == KIND_OF_MODE || session->screens.shell.sheet == SHEET_SHARE)) /* which would hide it */
        session->screens.shell.sheet = SHEET_NONE;
    if (!good)
        session_fault(session, error.text);
}

static bool is_watched(const Session *session) {
    return !session->options->headless || session->options->shot || session->options->video;
}

static void show_frame(Session *session, const Frame *frame) {
    bool headless = session->options->headless;
    if (!headless && frame->ticks > session->frame->ticks &&
        outputs_want_dump(&session->outputs, session->frame->ticks))
        outputs_dump(&session->outputs, session->frame);
    if (frame->setup.run != session->frame->setup.run)
        message_problem(&session->screens.shell.notices, PROBLEM_READING, "");
    frame_drop(session->frame);
    session->model.frame = session->frame = frame_hold(frame);
    session->model.now = headless ? frame_seconds(frame) : session->model.now;
    live_settings_follow(&session->settings, frame);
    measures_table_follow(&session->outputs.table, frame);
    mode_files_warn(&session->files, frame, &session->screens.shell.notices);
    if (frame_core(frame).slowed && !session->was_jammed)
        fprintf(stderr,
                "bounce: at %.2f s the %s are jammed: a tick ran out of its budget, so world_time falls behind\n",
                frame_seconds(frame), frame->mode->nouns);
    session->was_jammed |= frame_core(frame).slowed;
    if (frame->is_tick && frame_core(frame).halted && !headless && session->last_tick < 0)
        pacer_set_paused(&session->screens.shell.pacer, true);
    if (is_watched(session))
        screens_follow(&session->screens, &session->model);
    if (is_watched(session) && headless && frame_is_a_game(frame)) { /* for its own screen's picture */
        screens_go_to(&session->screens, &session->model, SCREEN_OF_THE_DOCUMENT);
        screens_step(&session->screens, &session->model, frame->is_tick ? TICK_SECONDS : 0, true);
        requests_clear(&session->screens.shell.requests);
    }
}

/* One of My worlds that will not open gives way to the save before it. Changing that makes a new file. */
static void take_fault(Session *session, const Report *report) {
    char name[SHELF_NAME_BYTES], path[MAX_PATH_BYTES];
    Error error;
    session->screens.shell.opens_running = false;
    bool is_ours = session->keeper && keeper_give_up(session->keeper, report->request, name);
    if (is_ours)
        offer_drop(&session->screens.workbench.offer, session->paths.worlds, name);
    if (!is_ours || !file_facts(shelf_backup_path(session->paths.worlds, name, path)).ordinary) {
        session_fault(session, report->text);
        return;
    }
    error_set(&error, "%s; opening the save before it", report->text);
    session_fault(session, error.text);
    session_request(session, request_with_text(REQUEST_OPEN, ANY_MODE, path));
}

/* With --seconds, a window must come to its end. */
static void greet_scene(Session *session) {
    const Heading *heading = &session->frame->heading;
    Pacer *pacer = &session->screens.shell.pacer;
    workbench_greet(&session->screens.workbench, &session->model);
    if (heading->has_pace)
        pacer->doublings = heading->pace.doublings;
    bool waits = heading->has_pace ? heading->pace.paused : pacer->paused || session->settings.in_force.looks.lab.waits;
    waits |= session->frame->lesson != NULL;
    if (waits != pacer->paused && (!waits || session->last_tick < 0))
        pacer_set_paused(pacer, waits);
}

static void take_report(Session *session, const Report *report) {
    Shell *shell = &session->screens.shell;
    Camera camera;
    switch (report->kind) {
    case REPORT_OUTCOME:
        shell->hints_followed |= (unsigned)(report->outcome.kind == OUTCOME_ANGERED) << HINT_ANGER;
        camera = arena_camera(&session->screens.workbench.arena, &session->model);
        if (is_watched(session))
            effects_after_command(&shell->effects, &session->model, &camera, report->outcome);
        break;
    case REPORT_READING:
        outputs_spare(session->options, report->text, &session->fatal);
        break;
    case REPORT_REMARK:
        notices_remark(&shell->notices, "%s", report->text);
        break;
    case REPORT_WARNING:
        message_complain(&shell->notices, report->text);
        break;
    case REPORT_OPENED:
        greet_scene(session);
        break;
    case REPORT_SHOWN:
        screens_go_to(&session->screens, &session->model, SCREEN_OF_THE_DOCUMENT);
        break;
    case REPORT_FILE_FAULT:
        if (session->options->headless)
            session_fault(session, report->text);
        else
            message_problem(&shell->notices, PROBLEM_READING, report->text);
        break;
    case REPORT_HALT:
        pacer_set_paused(&shell->pacer, true);
        session_fault(session, report->text);
        break;
    case REPORT_FAULT:
        take_fault(session, report);
        break;
    case REPORT_EDITED:
        notices_forget_complaint(&shell->notices);
        break;
    case REPORT_SETTING:
        break;
    }
}

/* What a script has set comes first, so that the frames are seen with it. */
static void take_settings(Session *session, const Reports *reports) {
    for (size_t i = 0; i < reports->count; i++) {
        Assignment assignment;
        Error unused;
        if (reports->items[i].kind == REPORT_SETTING && assignment_parse(reports->items[i].text, &assignment, &unused))
            live_settings_change(&session->settings, &assignment, true, 0);
    }
}

bool session_collect(Session *session, double seconds) {
    Batch batch;
    if (!runner_collect(session->runner, seconds, &batch))
        return false;
    take_settings(session, batch.reports);
    for (size_t i = 0; i < batch.frame_count; i++) {
        if (session->keeper)
            keeper_follow(session->keeper, batch.frames[i]);
        if (batch.frames[i]->is_shown)
            show_frame(session, batch.frames[i]);
    }
    for (size_t i = 0; i < batch.reports->count; i++)
        take_report(session, &batch.reports->items[i]);
    outputs_record(&session->outputs, batch.recording, session->frame->ticks);
    session->screens.shell.notices.changed = true;
    return true;
}

bool session_catch_up(Session *session, double seconds) {
    double deadline = clock_seconds() + seconds;
    while (!session->frame->world || session->frame->served < session->requested) {
        runner_run(session->runner, 0);
        if (!session_collect(session, greater(deadline - clock_seconds(), 0)))
            return false;
    }
    return true;
}

static void take_video_news(Session *session, double seconds) {
    VideoRecorder *recorder = &session->recorder;
    VideoNews news = video_recorder_poll(recorder, seconds);
    if (news == VIDEO_SAVED && !session->paths.is_in_page) /* whose recorder has yet to finish, and tells of that */
        notices_remark(&session->screens.shell.notices, "Saved %s", recorder->video.output.name);
    else if (news == VIDEO_FAILED && session->video_was_named)
        outputs_fail(&session->outputs, &recorder->error);
    else if (news == VIDEO_FAILED)
        message_complain(&session->screens.shell.notices, recorder->error.text);
    session->video_was_named &= news == VIDEO_NO_NEWS;
}

void session_feed_video(Session *session, double seconds) {
    VideoRecorder *recorder = &session->recorder;
    take_video_news(session, seconds);
    if (!video_recorder_wants(recorder, session->model.now))
        return;
    painter_capture(&session->painter, &session->screens, &session->model, &recorder->picture);
    video_recorder_add(recorder, session->model.now);
    take_video_news(session, seconds);
}

bool session_finish(Session *session) {
    Picture picture = {0};
    Viewing viewing = session_viewing(session);
    session->model.fraction = 1;
    if (session->outputs.shot.file)
        painter_capture(&session->painter, &session->screens, &session->model, &picture);
    outputs_finish(&session->outputs, session->frame, &viewing, picture.image);
    array_free(&picture.pixels);
    session->recorder.is_stopping = true;
    session_feed_video(session, INFINITY);
    return !session->outputs.has_failed;
}

/* ---- From the command line to a session that is ready to run ---- */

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
    if (!options->headless)
        habits_open(&session->habits, session->paths.state, &session->settings);
    if (!options->headless && !session->paths.is_in_page) { /* whose command line is only its defaults */
        options_override(options, &session->settings.own);
        session->settings.in_force = session->settings.own;
    }
    session->links.paths = &session->paths;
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
        FileKind first = file_kind(paths[0]), second = file_kind(paths[1]);
        int player = mode_files_player();
        if (first.is == KIND_OF_MODE && second.is == KIND_OF_MODE && first.mode != player && second.mode == player)
            SWAP(const char *, paths[0], paths[1]);
        return (FileKind){KIND_OF_MODE, player};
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
        if (kind == COMMAND_REWIND || kind == COMMAND_UNDO || kind == COMMAND_REDO || kind == COMMAND_RETRY ||
            lesson_takes(kind))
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
        if (kind->is_shared)
            path_shorten(file->watch.path, session->parameters_path);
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
    /* A recording must play alike with a window and without. */
    timeline->never_halts = options->headless && !options->record && script.kind != SCRIPT_RECORDING;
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
                                 .settings_path = session->settings_path,
                                 .parameters_path = session->parameters_path};
    Shell *shell = &session->screens.shell;
    shell->worker_options = worker_options;
    shell->shipped = session->paths.shipped;
    shell->state = options->headless ? NULL : session->paths.state;
    shell->keeper = session->keeper;
    shell->hints_followed = session->habits.saved_hints;
    shell->luck = random_stream(options->has_seed ? options->seed : clock_entropy(), STREAM_LOOKS);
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
    if (paths[1]) /* first, since of two outputs it is the other that is played */
        mode_files_note(&session->files, paths[1], file_kind(paths[1]));
    if (paths[0])
        mode_files_note(&session->files, paths[0], kind);
    if (good && kind.is == KIND_OF_MODE && !is_input)
        play_files(session, kind.mode, paths);
    else if (good && options->file && !is_script && !is_input)
        session_open_file(session, options->file);
    else if (good && options->plays_pinball)
        open_pinball(session);
    else if (good && options->plays)
        session_open_level(session, options->level);
    return good;
}

void session_close(Session *session) {
    live_settings_close(&session->settings);
    if (!session->runner) /* it was never started */
        return;
    if (session->keeper)
        keeper_close(session->keeper);
    links_close(&session->links);
    outputs_abandon(&session->outputs);
    video_recorder_close(&session->recorder);
    screens_close(&session->screens);
    runner_close(session->runner);
    painter_free(&session->painter);
}
