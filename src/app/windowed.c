#include "app/windowed.h"

#include "app/messages.h"
#include "formats/dump.h"
#include "platform/clock.h"
#include "screens/outline.h"
#include "timeline/frame_text.h"

#define POLL_SECONDS 0.07
#define BUSY_SECONDS 0.3 /* a batch that takes this long is said to be slow */
#define COUNTING_SECONDS 0.5
#define OFFER_SECONDS 20.0 /* to continue, from when the person has begun something new */

bool windowed_start(Windowed *toy, WorkerOptions worker_options, Error *error) {
    Session *session = &toy->session;
    const Options *options = session->options;
    bool is_page = session->paths.is_in_page;
    if (is_page)
        kept_settings_open(&toy->kept, session->paths.state, &session->settings);
    if (!session_start(session, worker_options, error))
        return false;
    toy->is_threaded = worker_options.threaded;
    toy->is_stale = true;
    toy->next_fraction = 1;
    toy->touched_at = INFINITY;
    toy->captures.worker = worker_open(worker_options);
    autosave_open(&toy->autosave, session->paths.state, worker_options, &session->workbench.hints_followed);
    session->autosave = &toy->autosave;
    session->model.is_live = true;
    session->model.is_page = toy->autosave.is_in_page = is_page;
    session->workbench.offers_to_continue = toy->autosave.earlier[0] && !options->file && !options->script;
    return true;
}

static void poll_files(Windowed *toy) {
    Session *session = &toy->session;
    Workbench *workbench = &session->workbench;
    toy->poll_at = session->model.now + POLL_SECONDS;
    mode_files_poll(&session->files, session->frame, session_readers(session), &workbench->notices);
    live_settings_poll(&session->settings, &workbench->orders, &workbench->notices);
    windowed_carry_out_orders(toy);
}

/* A key or a click works on the files as they are now, and on the world as the one before it has left that. */
static void handle_events(Windowed *toy, const StepInput *input) {
    Session *session = &toy->session;
    Workbench *workbench = &session->workbench;
    double deadline = clock_seconds() + (session->model.is_busy ? 0 : ANSWER_SECONDS);
    for (size_t i = 0; i < input->event_count && !toy->is_quitting; i++) {
        const InputEvent *event = &input->events[i];
        if (event->kind == EVENT_KEY_DOWN || event->kind == EVENT_POINTER_DOWN || event->kind == EVENT_POINTER_UP) {
            poll_files(toy);
            session_catch_up(session, greater(deadline - clock_seconds(), 0));
        }
        if (event->kind == EVENT_SIZE)
            session->model.display = event->size.display;
        workbench->font =
            painter_font(&session->painter, session->settings.in_force.preferences.font, &workbench->notices);
        workbench_handle(workbench, &session->model, event);
        windowed_carry_out_orders(toy);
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
    if (is_calm != toy->was_calm && !toy->kept.is_kept[settings_named("look.effects")->index])
        session_set(&toy->session, is_calm ? "look.effects off" : "look.effects on");
    toy->is_stale |= is_calm != toy->was_calm;
    toy->was_calm = is_calm;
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
    session->model.fraction = is_still ? 1 : toy->next_fraction;
    toy->next_fraction = pacer_fraction(pacer);
    toy->batch_began = session->model.now;
    runner_run(session->runner, ticks);
    if (!toy->is_threaded) {
        session_collect(session, 0);
        session->model.fraction = toy->next_fraction;
    }
    return true;
}

static void tend_files(Windowed *toy) {
    Session *session = &toy->session;
    Workbench *workbench = &session->workbench;
    Error error;
    session_feed_video(session, 0);
    captures_poll(&toy->captures, 0, &workbench->notices);
    if (!autosave_poll(&toy->autosave, workbench->hints_followed, session->model.now, &error) ||
        !kept_settings_save(&toy->kept, &session->settings.own, &error))
        message_complain(&workbench->notices, error.text);
    if (workbench->pacer.paused)
        autosave_hurry(&toy->autosave, session->model.now);
    workbench->offers_to_continue &= session->model.now < toy->touched_at + OFFER_SECONDS;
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

/* Nothing moves in an empty arena but the clock, which can be brought up to date a few ticks at a time. */
static bool is_empty(const Session *session) {
    const Frame *frame = session->frame;
    return frame->world && frame->mode->instruments->is_furnished &&
           !frame->mode->instruments->is_furnished(frame->world) && frame_count(frame) == 0 &&
           frame->served == session->requested && session->last_tick < 0;
}

static StepResult step(void *any, const StepInput *input) {
    Windowed *toy = any;
    Session *session = &toy->session;
    Workbench *workbench = &session->workbench;
    ViewModel *model = &session->model;
    bool was_busy = model->is_busy;
    model->now += input->seconds;
    session_collect(session, 0);
    if (model->now >= toy->poll_at)
        poll_files(toy);
    follow_fullscreen(toy, input->fullscreen);
    follow_calm(toy, input->calm);
    toy->picks_files = false;
    handle_events(toy, input);
    const char *page = session->settings.in_force.preferences.files.page;
    const char *link =
        links_poll(&session->links, *page ? page : session->paths.page, &workbench->orders, &workbench->notices);
    bool moves = workbench_pass(workbench, model, lesser(input->seconds, LONGEST_CATCH_UP));
    windowed_carry_out_orders(toy);

    bool is_still = workbench->pacer.paused || input->hidden || workbench_holds_still(workbench) || toy->is_quitting ||
                    (play_is_open(&workbench->play) && session->last_tick < 0);
    bool is_late = !run_ticks(toy, input->seconds, is_still);
    model->is_busy = is_late && model->now - toy->batch_began > BUSY_SECONDS;
    model->is_filming = session->recorder.is_on && !session->recorder.is_stopping;
    if (input->hidden && model->is_page) /* it may never be shown again */
        toy->autosave.due = 0;
    tend_files(toy);
    sound_update(&toy->sound, workbench_effects(workbench), &session->settings.in_force.preferences, model->now);

    toy->is_stale |= moves || workbench->notices.changed || was_busy != model->is_busy || (!is_still && !is_late);
    bool has_picture = toy->is_stale && !input->hidden && !toy->is_quitting;
    toy->is_stale &= !has_picture;
    toy->frames_counted += has_picture && !is_late;
    workbench->notices.changed = false;
    is_still |= is_empty(session);
    count_frames(toy, is_still);
    bool is_idle =
        input->hidden || (is_still && !moves && !session->recorder.is_on && !runner_has_work(session->runner));
    return (StepResult){toy->is_quitting || session_is_over(session),
                        has_picture,
                        workbench->ui.typing != 0,
                        is_idle   ? NEXT_WHEN_ASKED
                        : is_late ? NEXT_WHEN_WOKEN
                                  : NEXT_FRAME,
                        preferences_window(&session->settings.in_force.preferences, false),
                        link,
                        toy->picks_files};
}

static void paint(void *any, Image image) {
    Session *session = &((Windowed *)any)->session;
    painter_paint(&session->painter, &session->workbench, &session->model, image);
}

static void outline(void *any, Bytes *json) {
    const Session *session = &((Windowed *)any)->session;
    outline_write(json, &session->workbench, session->frame);
}

static void dump(void *any, FILE *file) {
    Session *session = &((Windowed *)any)->session;
    session_catch_up(session, INFINITY);
    dump_header(file);
    Play *play = &session->workbench.play;
    frame_write_dump(file, play_is_open(play) ? play_shown(play, &session->model).frame : session->frame);
}

static Areas repaint(void *any, Image image, bool is_kept) {
    Session *session = &((Windowed *)any)->session;
    return painter_repaint(&session->painter, &session->workbench, &session->model, image, is_kept);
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

bool windowed_finish(Windowed *toy, Error *error) {
    Session *session = &toy->session;
    Workbench *workbench = &session->workbench;
    sound_close(&toy->sound);
    settle(session);
    bool good = !session->fatal.text[0] && session_finish(session);
    captures_close(&toy->captures, &workbench->notices);
    if (!autosave_close(&toy->autosave, workbench->hints_followed, error))
        message_complain(&workbench->notices, error->text);
    if (!play_close(&workbench->play, error))
        message_complain(&workbench->notices, error->text);
    session->autosave = NULL;
    links_close(&session->links);
    *error = session->fatal;
    return good;
}
