#include "app/shell.h"

#include "app/keyboard.h"
#include "base/threads.h"

#include <signal.h>

#define POLL_SECONDS 0.08
#define TICKING_SECONDS 0.012 /* once a frame's ticks have taken this long, the picture and the user come first */
#define COUNTING_SECONDS 0.5

static volatile sig_atomic_t signalled;

static double clock_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

bool shell_open(Shell *shell, App *app, Error *error) {
    *shell = (Shell){.app = app, .stale = true};
    if (!window_open(&shell->window, app_settings(app), app->options->has_size, error))
        return false;
    app->key_legend = keyboard_legend;
    app->screen.width = shell->window.width;
    app->screen.height = shell->window.height;
    app->frames_per_second = 1 / window_frame_seconds(&shell->window);
    return true;
}

void shell_close(Shell *shell) {
    shell->app->key_legend = NULL;
    sound_close(&shell->sound);
    window_close(&shell->window);
    SDL_Quit();
}

static void follow_window(Shell *shell) {
    window_update(&shell->window, app_settings(shell->app));
    shell->app->screen.width = shell->window.width;
    shell->app->screen.height = shell->window.height;
}

void shell_handle(Shell *shell, const SDL_Event *event) {
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED)
        follow_window(shell); /* at once, for a click may be next in the queue */
    input_handle(&shell->input, shell->app, event, window_pixels_per_point(&shell->window));
    shell->stale = true;
}

static bool run_ticks(Shell *shell, double seconds, Error *error) {
    App *app = shell->app;
    double began = clock_seconds();
    pacer_pass(&app->pacer, seconds);
    hand_frighten(app);
    while (!app_is_done(app) && pacer_take(&app->pacer)) {
        if (!app_tick(app, error))
            return false;
        shell->stale = true;
        if (clock_seconds() - began > TICKING_SECONDS) {
            pacer_give_up(&app->pacer);
            break;
        }
    }
    return true;
}

static void show_picture(Shell *shell) {
    App *app = shell->app;
    Image image = window_begin_frame(&shell->window);
    if (image.pixels)
        screen_paint(app, image);
    threads_rest(); /* before presenting, as the display's server needs a core for that */
    if (image.pixels)
        window_present(&shell->window);
    shell->frames_counted++;
    app->notices.changed = false;
    shell->stale = effects_are_moving(app) || app->screen.behind;
}

static void count_frames(Shell *shell) {
    App *app = shell->app;
    double span = app->now - shell->counted_from;
    if (span >= COUNTING_SECONDS && !app->pacer.paused)
        app->frames_per_second = shell->frames_counted / span;
    if (span >= COUNTING_SECONDS || app->pacer.paused) {
        shell->counted_from = app->now;
        shell->frames_counted = 0;
    }
}

bool shell_frame(Shell *shell, double seconds, Error *error) {
    App *app = shell->app;
    double paced = lesser(seconds, LONGEST_CATCH_UP);
    app->now += seconds;
    notices_age(&app->notices, paced);
    if (app->now >= shell->poll_at) {
        sources_poll(app);
        shell->poll_at = app->now + POLL_SECONDS;
    }
    follow_window(shell);
    bool minimised = window_is_minimised(&shell->window), browsing = app->sheet == SHEET_GALLERY;
    shell->stale |= input_hold(&shell->input, app, paced);
    if (!minimised && !browsing && !app->rewinding && !run_ticks(shell, seconds, error))
        return false;
    if (browsing && !minimised)
        gallery_pass(app, paced);
    shell->stale |= viewpoint_glide(app, paced) || browsing || !app->pacer.paused || app->notices.changed;
    if (!app_catch_up(app, error) || !outputs_feed_video(app, error))
        return false;
    if (shell->stale && !minimised)
        show_picture(shell);
    count_frames(shell);
    sound_update(&shell->sound, app);
    return true;
}

/* Handles events until a time. When nothing is moving, the first event ends the wait. */
static void wait_until(Shell *shell, double deadline, bool idle) {
    SDL_Event event;
    for (int left; !signalled && (left = (int)(1000 * (deadline - clock_seconds()))) > 0;) {
        if (SDL_WaitEventTimeout(&event, left)) {
            shell_handle(shell, &event);
            if (idle)
                break;
        }
    }
    while (SDL_PollEvent(&event))
        shell_handle(shell, &event);
}

static void on_signal(int number) {
    signalled = number;
}

bool shell_run(Shell *shell, bool *interrupted, Error *error) {
    App *app = shell->app;
    /* A window ends as if closed, so that a recording is not lost; a second signal ends it at once. */
    struct sigaction gentle = {.sa_handler = on_signal, .sa_flags = SA_RESTART}, before_interrupt, before_terminate;
    sigaction(SIGINT, &gentle, &before_interrupt);
    sigaction(SIGTERM, &gentle, &before_terminate);
    bool good = true;
    for (double last = clock_seconds(), due = last; good && !signalled && !app_is_done(app);) {
        double now = clock_seconds(), frame = window_frame_seconds(&shell->window);
        good = shell_frame(shell, now - last, error);
        last = now;
        bool still =
            app->pacer.paused && app->sheet != SHEET_GALLERY && !shell->stale && !input_is_holding(&shell->input);
        bool idle = (still && !video_is_on(&app->outputs.video)) || window_is_minimised(&shell->window);
        /* Where presenting waits for the display, this wait is only a guard against one that does not. */
        due = greater(due + frame, now + frame / 2);
        wait_until(shell,
                   idle                              ? now + POLL_SECONDS + 0.002
                   : shell->window.waits_for_display ? now + frame / 2
                                                     : due,
                   idle);
        due = idle ? clock_seconds() : lesser(due, clock_seconds() + frame);
    }
    sigaction(SIGINT, &before_interrupt, NULL);
    sigaction(SIGTERM, &before_terminate, NULL);
    *interrupted = signalled;
    return good;
}
