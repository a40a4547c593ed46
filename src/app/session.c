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
        message_complain(&session->workbench.notices, text);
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
    return (FileReaders){&session->workbench.orders, session->workbench.arena.pointer.next};
}

static bool open_level_file(Session *session, const char *path, Error *error) {
    Level level;
    if (!level_read_file(path, &level, error))
        return false;
    route_to_file(&session->workbench.play, &level);
    session->workbench.sheets.open = SHEET_NONE;
    level_free(&level);
    return true;
}

void session_open_level(Session *session, const char *word) {
    Play *play = &session->workbench.play;
    LevelChoice choice = level_choice(word);
    Error error;
    bool good = true;
    if (choice.is == LEVEL_NUMBERED)
        good = route_to_level(play, choice.number, &error) || error_locate(&error, "bounce", 0);
    else if (choice.is == LEVEL_FILE)
        good = outputs_spare(session->options, word, &error) && open_level_file(session, word, &error);
    else if (choice.is == LEVEL_DAILY)
        route_to_daily(play, choice.number);
    else
        route_in(play);
    if (good) {
        play->demonstration = session->options->moves;
    } else {
        route_to_map(play);
        session_fault(session, error.text);
    }
}

void session_open_file(Session *session, const char *path) {
    FileKind kind = file_kind(path);
    Error error;
    bool good = outputs_spare(session->options, path, &error);
    if (good && mode_files_pair(&session->files, path, kind, session->model.now, &session->workbench.orders))
        return;
    if (good && kind.is == KIND_SCRIPT)
        good = error_at(&error, path, 0, "is a script, which runs from the start: bounce --script FILE");
    else if (good && kind.is == KIND_UNKNOWN)
        good = error_at(&error, path, 1, "is not a scene, a level, a tank input or a tank output");
    else if (good && kind.is == KIND_LEVEL)
        good = open_level_file(session, path, &error);
    else if (good && kind.is == KIND_SCENE)
        session_request(session,
                        (Request){REQUEST_OPEN_SCENE, ANY_MODE, .command = command_with_text(COMMAND_SCENE, path)});
    else if (good && modes[kind.mode]->file.name)
        good = mode_file_replace(&session->files.of[kind.mode], kind.mode, path, session_readers(session), &error);
    else if (good)
        session_request(session,
                        (Request){REQUEST_OPEN_FILE, kind.mode, .command = command_with_text(COMMAND_VIEW, path)});
    if (!good)
        session_fault(session, error.text);
    else if (kind.is == KIND_OF_MODE)
        route_out(&session->workbench.play);
}

static bool is_watched(const Session *session) {
    return !session->options->headless || session->options->shot || session->options->video;
}

static void show_frame(Session *session, const Frame *frame) {
    bool headless = session->options->headless;
    if (!headless && frame->ticks > session->frame->ticks &&
        outputs_want_dump(&session->outputs, session->frame->ticks))
        outputs_dump(&session->outputs, session->frame);
    if (frame->mode_index != session->frame->mode_index || frame->setup.run != session->frame->setup.run)
        message_problem(&session->workbench.notices, PROBLEM_READING, "");
    frame_drop(session->frame);
    session->model.frame = session->frame = frame_hold(frame);
    session->model.now = headless ? frame_seconds(frame) : session->model.now;
    live_settings_follow(&session->settings, frame);
    measures_table_follow(&session->outputs.table, frame);
    mode_files_warn(&session->files, frame, &session->workbench.notices);
    if (frame_core(frame).slowed && !session->was_jammed)
        fprintf(stderr,
                "bounce: at %.2f s the %s are jammed: a tick ran out of its budget, so world_time falls behind\n",
                frame_seconds(frame), frame->mode->nouns);
    session->was_jammed |= frame_core(frame).slowed;
    if (is_watched(session))
        workbench_follow(&session->workbench, &session->model);
}

static void take_report(Session *session, const Report *report) {
    Workbench *workbench = &session->workbench;
    Camera camera;
    switch (report->kind) {
    case REPORT_OUTCOME:
        camera = arena_camera(&workbench->arena, &session->model);
        if (is_watched(session))
            effects_after_command(&workbench->arena.effects, &session->model, &camera, report->outcome);
        break;
    case REPORT_READING:
        outputs_spare(session->options, report->text, &session->fatal);
        break;
    case REPORT_REMARK:
        notices_remark(&workbench->notices, "%s", report->text);
        break;
    case REPORT_WARNING:
        message_complain(&workbench->notices, report->text);
        break;
    case REPORT_OPENED:
        if (session->autosave && session->keeps_opened) {
            session->autosave->is_touched = true;
            autosave_hurry(session->autosave, session->model.now);
        }
        route_out(&workbench->play);
        *arena_viewpoint(&workbench->arena, &session->model) = (Viewpoint){0};
        workbench->sheets.open = SHEET_NONE;
        workbench->offers_to_continue = workbench->panels.shows_switches = false;
        workbench->panels.instruments = 0; /* so that those of the scene are turned to */
        if (session->settings.in_force.looks.lab.waits && session->last_tick < 0)
            pacer_set_paused(&workbench->pacer, true);
        break;
    case REPORT_FILE_FAULT:
        if (session->options->headless)
            session_fault(session, report->text);
        else
            message_problem(&workbench->notices, PROBLEM_READING, report->text);
        break;
    case REPORT_HALT:
        pacer_set_paused(&workbench->pacer, true);
        session_fault(session, report->text);
        break;
    case REPORT_FAULT:
        session_fault(session, report->text);
        break;
    case REPORT_EDITED:
        notices_forget_complaint(&workbench->notices);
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
    session->workbench.notices.changed = true;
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
        notices_remark(&session->workbench.notices, "Saved %s", recorder->video.output.name);
    else if (news == VIDEO_FAILED && session->video_was_named)
        outputs_fail(&session->outputs, &recorder->error);
    else if (news == VIDEO_FAILED)
        message_complain(&session->workbench.notices, recorder->error.text);
    session->video_was_named &= news == VIDEO_NO_NEWS;
}

void session_feed_video(Session *session, double seconds) {
    VideoRecorder *recorder = &session->recorder;
    take_video_news(session, seconds);
    if (!video_recorder_wants(recorder, session->model.now))
        return;
    painter_capture(&session->painter, &session->workbench, &session->model, &recorder->picture);
    video_recorder_add(recorder, session->model.now);
    take_video_news(session, seconds);
}

bool session_finish(Session *session) {
    Picture picture = {0};
    session->model.fraction = 1;
    if (session->outputs.shot.file)
        painter_capture(&session->painter, &session->workbench, &session->model, &picture);
    outputs_finish(&session->outputs, session->frame, &session->settings.in_force.looks, picture.image);
    array_free(&picture.pixels);
    session->recorder.is_stopping = true;
    session_feed_video(session, INFINITY);
    return !session->outputs.has_failed;
}
