#include "app/windowed.h"

#include "app/messages.h"
#include "formats/dump.h"
#include "formats/link.h"
#include "lesson/hand_in.h"
#include "platform/clock.h"
#include "screens/outline.h"
#include "timeline/frame_text.h"
#include "worlds/bundle.h"
#include "worlds/migration.h"

#include <string.h>

#define ANSWER_SECONDS 0.03 /* the longest that a step waits for the world to catch up with the keys before it */

#define RESTS_AFTER_SECONDS 1.0

static void render(void *synth, float *samples, size_t frames) {
    synth_render(synth, samples, frames);
}

/* Takes the cues. */
static void sound_update(Sound *sound, Effects *effects, const Preferences *preferences, double now) {
    size_t cues = preferences->sound.enabled ? effects->cue_count : 0;
    effects->cue_count = 0;
    if (!sound->audio.source)
        sound->audio = (Audio){render, &sound->synth, .rate = SYNTH_RATE};
    if (!audio_lock(&sound->audio, cues > 0))
        return;
    sound->synth.volume = preferences->sound.enabled ? preferences->sound.volume : 0;
    for (size_t i = 0; i < cues; i++)
        synth_play(&sound->synth, effects->cues[i]);
    if (!synth_is_silent(&sound->synth))
        sound->last_heard = now;
    audio_unlock(&sound->audio, now - sound->last_heard > RESTS_AFTER_SECONDS);
}

static void sound_close(Sound *sound) {
    audio_close(&sound->audio);
}

enum { TALLEST_GIF = 600 }; /* for the key: a larger one could not be encoded as fast as it is played */

static void toggle_video(Session *session) {
    const Preferences *preferences = &session->settings.in_force.preferences;
    char folder[MAX_PATH_BYTES], path[MAX_PATH_BYTES];
    bool is_gif = preferences->files.video == VIDEO_GIF;
    Error error;
    if (session->recorder.is_on) {
        session->recorder.is_stopping = true;
        notices_remark(&session->screens.shell.notices, "Finishing the video");
        return;
    }
    path_next_free(path_expand(preferences->files.folder, folder), is_gif ? "gif" : "mp4", path);
    if (!video_recorder_start(&session->recorder, path, OUTPUT_NEW_ONLY, is_gif ? TALLEST_GIF : 0, session->model.now,
                              &error))
        message_complain(&session->screens.shell.notices, error.text);
}

static void load_last_saved(Windowed *toy) {
    Session *session = &toy->session;
    Notices *notices = &session->screens.shell.notices;
    char folder[MAX_PATH_BYTES], path[MAX_PATH_BYTES], key[KEY_TEXT_BYTES];
    captures_poll(&toy->captures, ANSWER_SECONDS, notices); /* it may only just have been asked for */
    if (path_last_taken(path_expand(session->settings.in_force.preferences.files.folder, folder), "scene", path)) {
        notices_remark(notices, "Loaded %s", path);
        session_open_file(session, path);
    } else {
        notices_remark(notices, "There is no saved scene yet: %s saves one", model_key(&session->model, "save", key));
    }
}

static void save_measurements(Windowed *toy) {
    Session *session = &toy->session;
    const Readings *readings = session->screens.workbench.readings[0];
    const Collision *collision = readings_last_collision(readings, session->frame);
    Capture capture = {FILE_MEASUREMENTS, .extension = "table.csv"};
    if (session->settings.in_force.looks.lab.histogram)
        speeds_write(&readings->speeds, session->frame, &capture.beside[BESIDE_SPEEDS]);
    if (collision)
        collision_write(collision, &capture.beside[BESIDE_HIT]);
    readings_write(readings, session->frame, &capture.beside[BESIDE_CHARTS]);
    text_format(capture.note, sizeof capture.note, ", with the charts%s", collision ? " and the last hit" : "");
    captures_add(&toy->captures, &capture, &session->model, &session->screens.shell.notices);
}

static void hand_in(Windowed *toy) {
    Session *session = &toy->session;
    const Frame *frame = session->frame;
    const char *title = frame->heading.title[0] ? frame->heading.title : "Lesson";
    Capture capture = {FILE_HAND_IN, .note = ", with its table as CSV"};
    if (!frame->lesson)
        return;
    hand_in_page(&capture.text, frame->lesson, title);
    hand_in_csv(&capture.beside[BESIDE_TRIALS], frame->lesson);
    text_format(capture.world, sizeof capture.world, "%s - %s", frame->lesson->pupil, title);
    captures_add(&toy->captures, &capture, &session->model, &session->screens.shell.notices);
}

/* A level, or a lesson to hand out. */
static void share_text(Windowed *toy, FileAction action, const char *text) {
    Session *session = &toy->session;
    Capture capture = {action, .extension = session->frame->lesson ? "scene" : "level"};
    bytes_append(&capture.text, text, strlen(text));
    if (session->frame->lesson) {
        text_format(capture.world, sizeof capture.world, "%s",
                    session->frame->heading.title[0] ? session->frame->heading.title : "Lesson");
        text_format(capture.note, sizeof capture.note, ", for pupils to open");
    }
    if (action == FILE_SCENE) {
        captures_add(&toy->captures, &capture, &session->model, &session->screens.shell.notices);
    } else {
        if (!lesson_is_done(session->frame->lesson) || !links_copy_name(&session->links, session->frame))
            links_copy(&session->links, &capture.text, &session->screens.shell.notices);
        array_free(&capture.text);
    }
}

/* `name` is NULL for all. */
static void export_worlds(Windowed *toy, const char *name) {
    Session *session = &toy->session;
    Capture capture = {name ? FILE_EXPORT : FILE_EXPORT_ALL, .extension = BUNDLE_EXTENSION};
    Error error;
    if (!keeper_flush(&toy->keeper, &error))
        message_complain(&session->screens.shell.notices, error.text);
    text_format(capture.world, sizeof capture.world, "%s", name ? name : "");
    captures_add(&toy->captures, &capture, &session->model, &session->screens.shell.notices);
}

static void do_file_action(Windowed *toy, FileAction action) {
    Session *session = &toy->session;
    Capture capture = {action, .extension = action == FILE_SCREENSHOT ? "png" : action == FILE_SCENE ? "scene" : "csv"};
    capture.viewing = session_viewing(session);
    if (action == FILE_SCREENSHOT)
        painter_capture(&session->painter, &session->screens, &session->model, &capture.picture);
    if (action == FILE_VIDEO)
        toggle_video(session);
    else if (action == FILE_LOAD)
        load_last_saved(toy);
    else if (action == FILE_EXPORT_ALL)
        export_worlds(toy, NULL);
    else if (action == FILE_HAND_IN)
        hand_in(toy);
    else if (action == FILE_PICK)
        toy->picks_files = true;
    else if (action == FILE_MEASUREMENTS)
        save_measurements(toy);
    else if (action == FILE_LINK)
        links_copy_scene(&session->links, session->frame, &capture.viewing, &session->screens.shell.notices);
    else
        captures_add(&toy->captures, &capture, &session->model, &session->screens.shell.notices);
}

/* Work that cannot be saved is worth one question. */
static bool may_quit(Windowed *toy) {
    Error cause, error;
    bool was_asked = toy->session.model.now < toy->asked_until;
    if (was_asked || !keeper_has_failed(&toy->keeper) || keeper_flush(&toy->keeper, &cause))
        return true;
    error_set(&error, "%s. Share can save it as a file elsewhere; quit again to lose it", cause.text);
    message_complain(&toy->session.screens.shell.notices, error.text);
    toy->asked_until = toy->session.model.now + toy->session.screens.shell.notices.remark_seconds;
    return false;
}

/* Returns whether the runner has taken the request over. */
static bool carry_out(Windowed *toy, const Request *request) {
    Session *session = &toy->session;
    Notices *notices = &session->screens.shell.notices;
    if (request->kind == REQUEST_COMMAND && request->command.kind == COMMAND_SET) {
        notices_forget_complaint(notices);
        (request->is_from_a_file ? session_set : session_choose)(session, request->command.text);
    } else if (request->kind == REQUEST_OPEN) {
        notices_forget_complaint(notices); /* it may have been of the file before */
        session->screens.shell.opens_running |= request->runs;
        session_open_file(session, request->text);
    } else if (request->kind == REQUEST_PASTE) {
        links_paste(&session->links, request->text, &session->screens.shell.requests, notices);
    } else if (request->kind != REQUEST_ACTION) {
        session_request(session, *request);
        return true;
    } else if (request->action->kind == ACTION_QUIT) {
        toy->is_quitting = may_quit(toy);
    } else if (request->action->x == FILE_EXPORT) {
        export_worlds(toy, request->text);
    } else if (request->text) {
        share_text(toy, (FileAction)request->action->x, request->text);
    } else {
        do_file_action(toy, (FileAction)request->action->x);
    }
    return false;
}

/* What the screens and the watched files have asked for. Carrying one out may add more. */
static void carry_out_requests(Windowed *toy) {
    Requests *requests = &toy->session.screens.shell.requests;
    for (size_t i = 0; i < requests->count; i++) {
        Request request = requests->items[i];
        if (!carry_out(toy, &request))
            request_free(&request);
    }
    requests->count = 0;
}

#define POLL_SECONDS 0.07
#define BUSY_SECONDS 0.3 /* a batch that takes this long is said to be slow */
#define COUNTING_SECONDS 0.5

bool windowed_start(Windowed *toy, WorkerOptions worker_options, Error *error) {
    Session *session = &toy->session;
    const Options *options = session->options;
    bool is_page = session->paths.is_in_page;
    Error fault;
    if (!migration_run(&session->paths, &fault))
        message_complain(&session->screens.shell.notices, fault.text);
    keeper_open(session->keeper = &toy->keeper, session->paths.worlds, is_page, worker_options);
    if (!session_start(session, worker_options, error))
        return false;
    toy->is_threaded = worker_options.threaded;
    toy->is_stale = true;
    toy->next_fraction = 1;
    toy->captures = (Captures){worker_open(worker_options), .paths = &session->paths};
    session->model.is_live = true;
    session->model.is_page = is_page;
    session->model.own_page = session->paths.page;
    if (!options->file && !options->script)
        offer_make(&session->screens.workbench.offer, session->paths.worlds);
    return true;
}

static void poll_files(Windowed *toy) {
    Session *session = &toy->session;
    Shell *shell = &session->screens.shell;
    toy->poll_at = session->model.now + POLL_SECONDS;
    mode_files_poll(&session->files, session->frame, session_readers(session), &shell->notices);
    live_settings_poll(&session->settings, &shell->requests, &shell->notices);
    carry_out_requests(toy);
}

/* A key or a click works on the files as they are now, and on the world as the one before it has left that. */
static void handle_events(Windowed *toy, const StepInput *input) {
    Session *session = &toy->session;
    Shell *shell = &session->screens.shell;
    double deadline = clock_seconds() + (session->model.is_busy ? 0 : ANSWER_SECONDS);
    for (size_t i = 0; i < input->event_count && !toy->is_quitting; i++) {
        const InputEvent *event = &input->events[i];
        if (event->kind == EVENT_KEY_DOWN || event->kind == EVENT_POINTER_DOWN || event->kind == EVENT_POINTER_UP) {
            poll_files(toy);
            session_catch_up(session, greater(deadline - clock_seconds(), 0));
        }
        if (event->kind == EVENT_SIZE)
            session->model.display = event->size.display;
        shell->font = painter_font(&session->painter, session->settings.in_force.preferences.font, &shell->notices);
        screens_handle(&session->screens, &session->model, event);
        carry_out_requests(toy);
        toy->is_stale = true;
    }
}

/* The window manager can change it too. */
static void follow_fullscreen(Windowed *toy, bool is_fullscreen) {
    if (is_fullscreen != toy->was_fullscreen)
        session_set(&toy->session, is_fullscreen ? "window.fullscreen on" : "window.fullscreen off");
    toy->was_fullscreen = is_fullscreen;
}

/* The person's own choice comes before the system's. */
static void follow_calm(Windowed *toy, bool is_calm) {
    if (is_calm != toy->was_calm && !toy->session.habits.is_kept[settings_named("look.effects")->index])
        session_set(&toy->session, is_calm ? "look.effects off" : "look.effects on");
    toy->is_stale |= is_calm != toy->was_calm;
    toy->was_calm = is_calm;
}

/* Hands the runner the ticks that are due, and tells whether it was ready for them. A worker's batch is shown a step
 * after it is asked for, and so is the fraction that goes with it. */
static bool run_ticks(Windowed *toy, double seconds, bool is_still) {
    Session *session = &toy->session;
    Pacer *pacer = &session->screens.shell.pacer;
    if (is_still)
        pacer_set_paused(pacer, pacer->paused);
    else
        pacer_pass(pacer, seconds);
    if (!runner_is_ready(session->runner))
        return false;
    long ticks = is_still || !session->frame->world ? 0 : pacer_take(pacer);
    if (session->last_tick >= 0 && ticks > session->last_tick - session->frame->ticks)
        ticks = session->last_tick - session->frame->ticks;
    if (session->settings.in_force.looks.lab.pauses && ticks > 1)
        ticks = 1;
    session->model.fraction = is_still ? 1 : toy->next_fraction;
    toy->next_fraction = pacer_fraction(pacer);
    toy->batch_began = session->model.now;
    runner_run(session->runner, ticks);
    if (!toy->is_threaded) {
        session_collect(session, 0);
        session->model.fraction = pacer->paused ? 1 : toy->next_fraction;
    }
    return true;
}

static void keep_worlds(Windowed *toy, const StepInput *input) {
    Session *session = &toy->session;
    Notices *notices = &session->screens.shell.notices;
    Keeper *keeper = &toy->keeper;
    Viewing viewing = session_viewing(session);
    Error error;
    keeper->storage = input->storage;
    bool is_last_chance = input->hidden && session->model.is_page; /* it may never be shown again */
    if (!keeper_poll(keeper, &viewing, session->model.now, is_last_chance, &error))
        message_complain(notices, error.text);
    if (keeper->news.text[0])
        notices_remark(notices, "%s", keeper->news.text);
    keeper->news.text[0] = '\0';
    Keeping keeping = keeper_state(keeper, session->frame->document);
    toy->is_stale |= keeping != toy->keeping;
    toy->keeping = keeping;
}

static void tend_files(Windowed *toy, const StepInput *input) {
    Session *session = &toy->session;
    Shell *shell = &session->screens.shell;
    Error error;
    session_feed_video(session, 0);
    captures_poll(&toy->captures, 0, &shell->notices);
    keep_worlds(toy, input);
    if (!shell->ui.pressed &&
        !habits_save(&session->habits, &session->settings, shell->hints_followed, session->model.now, &error))
        message_complain(&shell->notices, error.text);
}

/* What a page should open if it were reloaded now, or NULL if it has been told so. */
static const char *new_place(Windowed *toy, StorageState storage) {
    const Session *session = &toy->session;
    if (!session->model.is_page || !session->frame->world || session->frame->served < session->requested ||
        session->links.incoming.state != PACKING_NONE)
        return NULL;
    char own[SHELF_NAME_BYTES + sizeof LINK_TO_WORLD];
    const char *name = storage == STORAGE_REFUSED ? "" : keeper_name(&toy->keeper, session->frame->document);
    const char *place =
        *name ? text_format(own, sizeof own, LINK_TO_WORLD "%s", name) : links_source(&session->links, session->frame);
    if (!place && ((frame_level(session->frame) && session->screens.play.source.origin == FROM_DRAFT) ||
                   (session->frame->lesson && session->frame->lesson->role == ROLE_TRYING)))
        return NULL; /* a trial, which a reload leaves for its draft */
    place = place ? place : "";
    if (strcmp(place, toy->place ? toy->place : "") == 0)
        return NULL;
    free(toy->place);
    return toy->place = memory_copy_text(place);
}

static void count_frames(Windowed *toy, bool is_still) {
    ViewModel *model = &toy->session.model;
    double span = model->now - toy->counted_from;
    if (span >= COUNTING_SECONDS && !is_still)
        model->frames_per_second = toy->frames_counted / span;
    if (span >= COUNTING_SECONDS || is_still) {
        toy->counted_from = model->now;
        toy->frames_counted = 0;
    }
}

/* Nothing moves in an idle world but the clock, which can be brought up to date a few ticks at a time. */
static bool is_idle_world(const Session *session) {
    const Frame *frame = session->frame;
    return frame->world && frame->mode->world->is_idle && frame->mode->world->is_idle(frame->world) &&
           frame->served == session->requested && session->last_tick < 0;
}

static const char *frame_title(const Frame *frame) {
    const LevelWorld *game = frame_level(frame);
    const char *title = game ? game->level.title : frame->heading.title;
    return *title ? title : frame->mode->title;
}

static StepResult step(void *any, const StepInput *input) {
    Windowed *toy = any;
    Session *session = &toy->session;
    Shell *shell = &session->screens.shell;
    ViewModel *model = &session->model;
    bool was_busy = model->is_busy;
    model->now += input->seconds;
    session_collect(session, 0);
    if (model->now >= toy->poll_at)
        poll_files(toy);
    follow_fullscreen(toy, input->fullscreen);
    follow_calm(toy, input->calm);
    toy->picks_files = false;
    toy->captures.download_note = NULL;
    model->lacks_fullscreen = input->lacks_fullscreen;
    handle_events(toy, input);
    const char *link =
        links_poll(&session->links, model_page(model), shell->embeds ? frame_title(session->frame) : NULL,
                   &shell->requests, &shell->notices);
    ScreenStep screen =
        screens_step(&session->screens, model, lesser(input->seconds, LONGEST_CATCH_UP), session->last_tick >= 0);
    bool moves = screen.moves;
    carry_out_requests(toy);

    bool is_still = shell->pacer.paused || input->hidden || screen.pace == 0 || toy->is_quitting;
    bool is_late = !run_ticks(toy, screen.pace * input->seconds, is_still);
    model->is_busy = is_late && model->now - toy->batch_began > BUSY_SECONDS;
    model->is_filming = session->recorder.is_on && !session->recorder.is_stopping;
    tend_files(toy, input);
    sound_update(&toy->sound, &shell->effects, &session->settings.in_force.preferences, model->now);

    toy->is_stale |= moves || shell->notices.changed || was_busy != model->is_busy || (!is_still && !is_late);
    bool has_picture = toy->is_stale && !input->hidden && !toy->is_quitting;
    toy->is_stale &= !has_picture;
    toy->frames_counted += has_picture && !is_late;
    shell->notices.changed = false;
    is_still |= is_idle_world(session);
    count_frames(toy, is_still);
    bool is_idle =
        input->hidden || (is_still && !moves && !session->recorder.is_on && !runner_has_work(session->runner));
    return (StepResult){toy->is_quitting || session_is_over(session),
                        has_picture,
                        ui_wants_text(&shell->ui),
                        is_idle   ? NEXT_WHEN_ASKED
                        : is_late ? NEXT_WHEN_WOKEN
                                  : NEXT_FRAME,
                        preferences_window(&session->settings.in_force.preferences, false),
                        link ? link : ui_take_copied(&shell->ui),
                        toy->picks_files,
                        new_place(toy, input->storage),
                        link ? session->links.news.text : NULL,
                        toy->captures.download_note};
}

static void paint(void *any, Image image) {
    Session *session = &((Windowed *)any)->session;
    painter_paint(&session->painter, &session->screens, &session->model, image);
}

static void outline(void *any, Bytes *json) {
    const Session *session = &((Windowed *)any)->session;
    outline_write(json, &session->screens.shell);
}

static void dump(void *any, FILE *file) {
    Session *session = &((Windowed *)any)->session;
    session_catch_up(session, INFINITY);
    dump_header(file);
    frame_write_dump(file, session->frame);
}

static Areas repaint(void *any, Image image, bool is_kept) {
    Session *session = &((Windowed *)any)->session;
    return painter_repaint(&session->painter, &session->screens, &session->model, image, is_kept);
}

Program windowed_program(Windowed *toy) {
    return (Program){toy, step, paint, outline, dump, repaint};
}

/* A slow tick is not waited for, unless a file needs a world and there is none yet. */
static void settle(Session *session) {
    const Options *options = session->options;
    bool has_outputs = outputs_are_open(&session->outputs);
    bool needs_all = has_outputs && (!session->frame->world || (session->frame->is_behind &&
                                                                (options->dump || options->measures || options->shot)));
    if (needs_all || !session->frame->is_behind)
        session_request(session, (Request){REQUEST_SETTLE, .mode = ANY_MODE});
    session_catch_up(session, needs_all ? INFINITY : has_outputs ? 1 : ANSWER_SECONDS);
}

/* An edit that waits behind a slow tick is waited for. The past that is only being looked at is not kept. */
static void keep_what_is_left(Windowed *toy) {
    Session *session = &toy->session;
    Viewing viewing = session_viewing(session);
    if (session->frame->served < session->last_edit)
        session_catch_up(session, INFINITY);
    keeper_poll(&toy->keeper, &viewing, session->model.now, false, &(Error){{0}});
    toy->keeper.is_deaf = true;
}

bool windowed_finish(Windowed *toy, Error *error) {
    Session *session = &toy->session;
    Shell *shell = &session->screens.shell;
    sound_close(&toy->sound);
    keep_what_is_left(toy);
    settle(session);
    bool good = !session->fatal.text[0] && session_finish(session);
    captures_close(&toy->captures, &shell->notices);
    if (!keeper_flush(&toy->keeper, error))
        message_complain(&shell->notices, error->text);
    session->habits.retry_at = 0;
    if (!habits_save(&session->habits, &session->settings, shell->hints_followed, 0, error))
        message_complain(&shell->notices, error->text);
    if (!play_close(&session->screens.play, error))
        message_complain(&shell->notices, error->text);
    free(toy->place);
    *error = session->fatal;
    return good;
}
