#include "app/windowed.h"

#include "app/messages.h"
#include "platform/clock.h"

#define POLL_SECONDS 0.07
#define BUSY_SECONDS 0.3    /* a batch that takes this long is said to be slow */
#define ANSWER_SECONDS 0.03 /* the longest that a step waits for the world to catch up with the keys before it */
#define COUNTING_SECONDS 0.5
#define OFFER_SECONDS 20.0 /* to continue, from when the person has begun something new */

enum { TALLEST_GIF = 600 }; /* for the key: a larger one could not be encoded as fast as it is played */

bool windowed_start(Windowed *toy, Workshop workshop, Error *error) {
    Session *session = &toy->session;
    const Options *options = session->options;
    if (!session_start(session, workshop, error))
        return false;
    toy->is_threaded = workshop.threaded;
    toy->is_stale = true;
    toy->next_fraction = 1;
    toy->touched_at = INFINITY;
    toy->captures.worker = worker_open(workshop);
    autosave_open(&toy->autosave, session->paths.state, workshop, &session->workbench.hints_followed);
    session->autosave = &toy->autosave;
    session->shown.is_live = true;
    session->workbench.offers_to_continue = toy->autosave.earlier[0] && !options->file && !options->script;
    return true;
}

static void toggle_video(Session *session) {
    const Preferences *preferences = &session->settings.in_force.preferences;
    char folder[MAX_PATH_BYTES], path[MAX_PATH_BYTES];
    bool is_gif = preferences->files.video == VIDEO_GIF;
    Error error;
    if (session->recorder.is_on) {
        session->recorder.is_stopping = true;
        notices_remark(&session->workbench.notices, "Finishing the video");
        return;
    }
    path_next_free(path_expand(preferences->files.folder, folder), is_gif ? "gif" : "mp4", path);
    if (!video_recorder_start(&session->recorder, path, OUTPUT_NEW_ONLY, is_gif ? TALLEST_GIF : 0, session->shown.now,
                              &error))
        message_complain(&session->workbench.notices, error.text);
}

static void load_last_saved(Windowed *toy) {
    Session *session = &toy->session;
    Notices *notices = &session->workbench.notices;
    char folder[MAX_PATH_BYTES], path[MAX_PATH_BYTES], key[KEY_TEXT_BYTES];
    captures_poll(&toy->captures, ANSWER_SECONDS, notices); /* it may only just have been asked for */
    if (path_last_taken(path_expand(session->settings.in_force.preferences.files.folder, folder), "scene", path)) {
        notices_remark(notices, "Loaded %s", path);
        session_open_file(session, path);
    } else {
        notices_remark(notices, "There is no saved scene yet: %s saves one", shown_key(&session->shown, "save", key));
    }
}

/* The table comes last, so that its name is the one that stays on the screen. */
static void save_measurements(Windowed *toy) {
    Session *session = &toy->session;
    const Readings *readings = &session->workbench.panels.readings;
    const Collision *collision = readings_last_collision(readings, session->frame);
    Capture files[] = {{FILE_MEASUREMENTS, .extension = "speeds.csv"},
                       {FILE_MEASUREMENTS, .extension = "hit.csv"},
                       {FILE_MEASUREMENTS, .extension = "charts.csv"},
                       {FILE_MEASUREMENTS, .extension = "table.csv"}};
    if (session->settings.in_force.looks.lab.histogram)
        speeds_write(&readings->speeds, session->frame, &files[0].text);
    if (collision)
        collision_write(collision, &files[1].text);
    readings_write(readings, session->frame, &files[2].text);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (files[i].text.count > 0 || i + 1 == COUNT_OF(files))
            captures_add(&toy->captures, &files[i], &session->shown, &session->workbench.notices);
}

static void do_file_action(Windowed *toy, FileAction action) {
    Session *session = &toy->session;
    Capture capture = {action, .extension = action == FILE_SCREENSHOT ? "png" : action == FILE_SCENE ? "scene" : "csv"};
    if (action == FILE_SCREENSHOT)
        painter_capture(&session->painter, &session->workbench, &session->shown, &capture.picture);
    if (action == FILE_VIDEO)
        toggle_video(session);
    else if (action == FILE_LOAD)
        load_last_saved(toy);
    else if (action == FILE_MEASUREMENTS)
        save_measurements(toy);
    else
        captures_add(&toy->captures, &capture, &session->shown, &session->workbench.notices);
}

/* Whether an order makes the worlds worth keeping. A rule that is set by hand comes with a mark. */
static bool is_work(const Order *order) {
    CommandKind kind = order->request.command.kind;
    bool is_command = order->kind == ORDER_REQUEST && order->request.kind == REQUEST_COMMAND;
    return is_command ? kind != COMMAND_POINTER && kind != COMMAND_MODE
                      : order->kind == ORDER_OPEN || order->kind == ORDER_CONTINUE ||
                            (order->kind == ORDER_FILE && order->file == FILE_LOAD);
}

static void carry_out(Windowed *toy, Order *order) {
    Session *session = &toy->session;
    if (is_work(order)) {
        toy->autosave.is_touched = true;
        toy->touched_at = lesser(toy->touched_at, session->shown.now);
    }
    switch (order->kind) {
    case ORDER_REQUEST:
        session_request(session, order->request);
        order->request = (Request){0};
        break;
    case ORDER_SET:
        session_set(session, order->text);
        break;
    case ORDER_OPEN:
        session_open_file(session, order->text);
        break;
    case ORDER_CONTINUE:
        session_open_file(session, toy->autosave.earlier);
        break;
    case ORDER_FILE:
        do_file_action(toy, order->file);
        break;
    case ORDER_QUIT:
        toy->is_quitting = true;
        break;
    case ORDER_ACTION:
        break;
    }
}

/* Carrying one out may add more. */
static void carry_out_orders(Windowed *toy) {
    Orders *orders = &toy->session.workbench.orders;
    for (size_t i = 0; i < orders->count; i++) {
        Order order = orders->items[i];
        carry_out(toy, &order);
        orders->items[i] = order;
    }
    orders_clear(orders);
}

static void poll_files(Windowed *toy) {
    Session *session = &toy->session;
    Workbench *workbench = &session->workbench;
    toy->poll_at = session->shown.now + POLL_SECONDS;
    mode_files_poll(&session->files, session->frame, session_readers(session), &workbench->notices);
    live_settings_poll(&session->settings, &workbench->orders, &workbench->notices);
    carry_out_orders(toy);
}

/* A key or a click works on the files as they are now, and on the world as the one before it has left that. */
static void handle_events(Windowed *toy, const StepInput *input) {
    Session *session = &toy->session;
    Workbench *workbench = &session->workbench;
    double deadline = clock_seconds() + (session->shown.is_busy ? 0 : ANSWER_SECONDS);
    for (size_t i = 0; i < input->event_count && !toy->is_quitting; i++) {
        const InputEvent *event = &input->events[i];
        if (event->kind == EVENT_KEY_DOWN || event->kind == EVENT_POINTER_DOWN || event->kind == EVENT_POINTER_UP) {
            poll_files(toy);
            session_catch_up(session, greater(deadline - clock_seconds(), 0));
        }
        workbench->font =
            painter_font(&session->painter, session->settings.in_force.preferences.font, &workbench->notices);
        workbench_handle(workbench, &session->shown, event);
        carry_out_orders(toy);
        toy->is_stale = true;
    }
}

/* The window manager can change it too. */
static void follow_fullscreen(Windowed *toy, bool is_fullscreen) {
    if (is_fullscreen != toy->was_fullscreen)
        session_set(&toy->session, is_fullscreen ? "window.fullscreen on" : "window.fullscreen off");
    toy->was_fullscreen = is_fullscreen;
}

/* Hands the runner the ticks that are due, and tells whether it was ready for them. A worker's batch is shown a step
 * after it is asked for, and so is the fraction that goes with it. */
static bool run_ticks(Windowed *toy, double seconds, bool is_still) {
    Session *session = &toy->session;
    Pacer *pacer = &session->workbench.pacer;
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
    session->shown.fraction = is_still ? 1 : toy->next_fraction;
    toy->next_fraction = pacer_fraction(pacer);
    toy->batch_began = session->shown.now;
    runner_run(session->runner, ticks);
    if (!toy->is_threaded) {
        session_collect(session, 0);
        session->shown.fraction = toy->next_fraction;
    }
    return true;
}

static void tend_files(Windowed *toy) {
    Session *session = &toy->session;
    Workbench *workbench = &session->workbench;
    Error error;
    session_feed_video(session, 0);
    captures_poll(&toy->captures, 0, &workbench->notices);
    if (!autosave_poll(&toy->autosave, workbench->hints_followed, session->shown.now, &error))
        message_complain(&workbench->notices, error.text);
    workbench->offers_to_continue &= session->shown.now < toy->touched_at + OFFER_SECONDS;
}

static void count_frames(Windowed *toy, bool is_still) {
    Shown *shown = &toy->session.shown;
    double span = shown->now - toy->counted_from;
    if (span >= COUNTING_SECONDS && !is_still)
        shown->frames_per_second = toy->frames_counted / span;
    if (span >= COUNTING_SECONDS || is_still) {
        toy->counted_from = shown->now;
        toy->frames_counted = 0;
    }
}

static StepResult step(void *any, const StepInput *input) {
    Windowed *toy = any;
    Session *session = &toy->session;
    Workbench *workbench = &session->workbench;
    Shown *shown = &session->shown;
    bool was_busy = shown->is_busy;
    shown->now += input->seconds;
    session_collect(session, 0);
    if (shown->now >= toy->poll_at)
        poll_files(toy);
    follow_fullscreen(toy, input->fullscreen);
    handle_events(toy, input);
    bool moves = workbench_pass(workbench, shown, lesser(input->seconds, LONGEST_CATCH_UP));
    carry_out_orders(toy);

    bool is_still = workbench->pacer.paused || input->hidden || workbench_holds_still(workbench) || toy->is_quitting;
    bool is_late = !run_ticks(toy, input->seconds, is_still);
    shown->is_busy = is_late && shown->now - toy->batch_began > BUSY_SECONDS;
    shown->is_filming = session->recorder.is_on && !session->recorder.is_stopping;
    tend_files(toy);
    sound_update(&toy->sound, &workbench->arena.effects, &session->settings.in_force.preferences, shown->now);

    toy->is_stale |= moves || workbench->notices.changed || was_busy != shown->is_busy || (!is_still && !is_late);
    bool has_picture = toy->is_stale && !input->hidden && !toy->is_quitting;
    toy->is_stale &= !has_picture;
    toy->frames_counted += has_picture && !is_late;
    workbench->notices.changed = false;
    count_frames(toy, is_still);
    bool is_idle =
        input->hidden || (is_still && !moves && !session->recorder.is_on && !runner_has_work(session->runner));
    return (StepResult){toy->is_quitting || session_is_over(session), has_picture, workbench->ui.typing != 0,
                        is_idle   ? NEXT_WHEN_ASKED
                        : is_late ? NEXT_WHEN_WOKEN
                                  : NEXT_FRAME,
                        preferences_window(&session->settings.in_force.preferences, false)};
}

static void paint(void *any, Image image) {
    Session *session = &((Windowed *)any)->session;
    painter_paint(&session->painter, &session->workbench, &session->shown, image);
}

Program windowed_program(Windowed *toy) {
    return (Program){toy, step, paint};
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

bool windowed_finish(Windowed *toy, Error *error) {
    Session *session = &toy->session;
    Workbench *workbench = &session->workbench;
    sound_close(&toy->sound);
    settle(session);
    bool good = !session->fatal.text[0] && session_finish(session);
    captures_close(&toy->captures, &workbench->notices);
    if (!autosave_close(&toy->autosave, workbench->hints_followed, error))
        message_complain(&workbench->notices, error->text);
    session->autosave = NULL;
    *error = session->fatal;
    return good;
}
