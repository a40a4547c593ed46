#include "app/session.h"

#include "app/file_kind.h"
#include "app/level_choice.h"
#include "app/messages.h"
#include "platform/clock.h"

void session_request(Session *session, Request request) {
    session->requested = runner_request(session->runner, request);
}

void session_fault(Session *session, const char *text) {
    if (!session->options->headless)
        message_complain(&session->screens.shell.notices, text);
    else if (!session->fatal.text[0])
        error_set(&session->fatal, "%s", text);
}

void session_set(Session *session, const char *text) {
    Assignment assignment;
    Error error;
    if (!assignment_parse(text, &assignment, &error)) {
        session_fault(session, error.text);
        return;
    }
    bool is_for_runner = assignment.entry->kind != SETTING_PREFERENCE;
    if (is_for_runner)
        session_request(session, (Request){REQUEST_COMMAND, ANY_MODE, .command = command_with_text(COMMAND_SET, text)});
    live_settings_change(&session->settings, &assignment, is_for_runner ? session->requested : 0);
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

void session_open_level(Session *session, const char *word) {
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

void session_open_file(Session *session, const char *path) {
    FileKind kind = file_kind(path);
    Error error;
    bool good = outputs_spare(session->options, path, &error);
    if (good && mode_files_pair(&session->files, path, kind, session->model.now, &session->screens.shell.requests))
        return;
    if (good && kind.is == KIND_SCRIPT)
        good = error_at(&error, path, 0, "is a script, which runs from the start: bounce --script FILE");
    else if (good && kind.is == KIND_UNKNOWN)
        good = error_at(&error, path, 1, "is not a scene, a level, a tank input or a tank output");
    else if (good && kind.is == KIND_SCENE)
        session_request(session, request_with_text(REQUEST_OPEN, ANY_MODE, path));
    else if (good && modes[kind.mode]->file.name)
        good = mode_file_replace(&session->files.of[kind.mode], kind.mode, path, session_readers(session), &error);
    else if (good)
        session_request(session, request_with_text(REQUEST_OPEN_FILE, kind.mode, path));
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
    if (is_watched(session))
        screens_follow(&session->screens, &session->model);
    if (is_watched(session) && headless && frame_level(frame)) { /* for the aim's path, and the stars */
        screens_go_to(&session->screens, &session->model, SCREEN_OF_THE_DOCUMENT);
        screens_step(&session->screens, &session->model, frame->is_tick ? TICK_SECONDS : 0, true);
        requests_clear(&session->screens.shell.requests);
    }
}

static void take_report(Session *session, const Report *report) {
    Shell *shell = &session->screens.shell;
    Camera camera;
    switch (report->kind) {
    case REPORT_OUTCOME:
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
        if (session->autosave && session->keeps_opened) {
            session->autosave->is_touched = true;
            autosave_hurry(session->autosave, session->model.now);
        }
        workbench_greet(&session->screens.workbench, &session->model);
        if (session->settings.in_force.looks.lab.waits && session->last_tick < 0)
            pacer_set_paused(&shell->pacer, true);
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
        shell->opens_running = false;
        session_fault(session, report->text);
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
            live_settings_change(&session->settings, &assignment, 0);
    }
}

bool session_collect(Session *session, double seconds) {
    Batch batch;
    if (!runner_collect(session->runner, seconds, &batch))
        return false;
    take_settings(session, batch.reports);
    for (size_t i = 0; i < batch.frame_count; i++) {
        if (session->autosave)
            autosave_follow(session->autosave, batch.frames[i]);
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
    if (news == VIDEO_SAVED)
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
    session->model.fraction = 1;
    if (session->outputs.shot.file)
        painter_capture(&session->painter, &session->screens, &session->model, &picture);
    outputs_finish(&session->outputs, session->frame, &session->settings.in_force.looks, picture.image);
    array_free(&picture.pixels);
    session->recorder.is_stopping = true;
    session_feed_video(session, INFINITY);
    return !session->outputs.has_failed;
}
