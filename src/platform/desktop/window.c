/* The loop, and SDL's events turned into ours. */
#include "platform/window.h"

#include "base/threads.h"
#include "platform/clock.h"
#include "platform/desktop/keyboard.h"
#include "platform/desktop/surface.h"
#include "platform/files.h"
#include "platform/signals.h"

/* Xlib has a Window of its own. */
#define Window X11Window
#include <SDL_syswm.h>
#undef Window

#define RESTING_SECONDS 0.08 /* between steps when nothing moves; edited files are noticed this soon */

#ifdef __APPLE__
#define ON_A_MAC true
#else
#define ON_A_MAC false
#endif

struct Window {
    Surface surface;
    ARRAY(InputEvent) events;
    Names texts; /* that those point to */
    Uint16 held; /* the modifiers as of the event being handled, which SDL's own state may be ahead of */
    bool typing;
    bool is_shown; /* the last picture is still in the window's memory, and on the screen */
};

Window *window_open(WindowWish wish, bool exact_size, Error *error) {
    Window *window = memory_zeroed(sizeof *window);
    if (!surface_open(&window->surface, wish, exact_size, error)) {
        window_close(window);
        return NULL;
    }
    SDL_StopTextInput();
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0)
        SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
    return window;
}

void window_hide(Window *window) {
    SDL_HideWindow(window->surface.window);
}

void window_close(Window *window) {
    surface_close(&window->surface);
    SDL_Quit();
    array_free(&window->events);
    names_free(&window->texts);
    free(window);
}

void window_wake(void) {
    SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
}

char *window_key_name(char *text, Key key) {
    return keyboard_name(text, key, ON_A_MAC);
}

static void add(Window *window, InputEvent event) {
    event.shift = window->held & KMOD_SHIFT;
    event.control = keyboard_has_control(window->held, ON_A_MAC);
    array_push(&window->events, event);
}

static void add_text(Window *window, InputKind kind, const char *text) {
    array_push(&window->texts, memory_copy_text(text));
    add(window, (InputEvent){kind, .text = window->texts.items[window->texts.count - 1]});
}

static void add_size(Window *window) {
    window->is_shown = false;
    add(window, (InputEvent){EVENT_SIZE, .size = {.width = window->surface.width, .height = window->surface.height}});
}

static void take_window_event(Window *window, const SDL_WindowEvent *event) {
    if (event->event == SDL_WINDOWEVENT_LEAVE) {
        add(window, (InputEvent){.kind = EVENT_POINTER_LEAVE});
    } else if (event->event == SDL_WINDOWEVENT_FOCUS_LOST) {
        add(window, (InputEvent){.kind = EVENT_FOCUS_LOST});
    } else if (event->event == SDL_WINDOWEVENT_SIZE_CHANGED || event->event == SDL_WINDOWEVENT_EXPOSED) {
        surface_measure(&window->surface); /* at once, for a click may be next in the queue */
        add_size(window);
    }
}

static void take_button(Window *window, const SDL_MouseButtonEvent *event) {
    static const Button buttons[] = {
        [SDL_BUTTON_LEFT] = BUTTON_LEFT, [SDL_BUTTON_MIDDLE] = BUTTON_MIDDLE, [SDL_BUTTON_RIGHT] = BUTTON_RIGHT};
    if (event->button < COUNT_OF(buttons))
        add(window, (InputEvent){event->type == SDL_MOUSEBUTTONDOWN ? EVENT_POINTER_DOWN : EVENT_POINTER_UP,
                                 .pointer = {surface_pixel(&window->surface, event->x, event->y),
                                             .button = buttons[event->button]}});
}

/* A window without the focus gets no key events, and a click with a modifier need not give it the focus. X11 tells the
 * modifiers with each event of the pointer, which comes just before SDL's own. */
static void take_system_event(Window *window, const SDL_SysWMmsg *message) {
#ifdef SDL_VIDEO_DRIVER_X11
    const XEvent *event = &message->msg.x11.event;
    if (message->subsystem != SDL_SYSWM_X11 ||
        (event->type != ButtonPress && event->type != ButtonRelease && event->type != MotionNotify))
        return;
    unsigned state = event->type == MotionNotify ? event->xmotion.state : event->xbutton.state;
    window->held = (Uint16)((state & ShiftMask ? KMOD_LSHIFT : 0) | (state & ControlMask ? KMOD_LCTRL : 0));
#else
    (void)window, (void)message;
#endif
}

static void take_key(Window *window, const SDL_KeyboardEvent *event) {
    InputEvent key;
    window->held = event->keysym.mod;
    if (!keyboard_translate(event, ON_A_MAC, &key))
        return;
    array_push(&window->events, key);
    if (key.kind == EVENT_KEY_DOWN && key.control && !key.key.repeats &&
        (key.key.meanings[0] == 'v' || key.key.meanings[KEY_MEANINGS - 1] == 'v')) {
        char *text = SDL_GetClipboardText();
        add_text(window, EVENT_PASTE, text ? text : "");
        SDL_free(text);
    }
}

static void take(Window *window, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        add(window, (InputEvent){.kind = EVENT_QUIT});
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        take_key(window, &event->key);
        break;
    case SDL_TEXTINPUT:
        add_text(window, EVENT_TEXT, event->text.text);
        break;
    case SDL_MOUSEMOTION:
        add(window, (InputEvent){EVENT_POINTER_MOVE,
                                 .pointer = {.at = surface_pixel(&window->surface, event->motion.x, event->motion.y)}});
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        take_button(window, &event->button);
        break;
    case SDL_MOUSEWHEEL: /* some systems turn Shift-wheel sideways */
        add(window,
            (InputEvent){EVENT_WHEEL, .notches = event->wheel.y == 0 && window->held & KMOD_SHIFT ? event->wheel.x
                                                                                                  : event->wheel.y});
        break;
    case SDL_DROPFILE:
        add_text(window, EVENT_DROP, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_SYSWMEVENT:
        take_system_event(window, event->syswm.msg);
        break;
    case SDL_WINDOWEVENT:
        take_window_event(window, &event->window);
        break;
    default:
        break;
    }
}

StepResult window_step(Window *window, Program program, double seconds) {
    Surface *surface = &window->surface;
    if (surface_measure(surface))
        add_size(window);
    for (SDL_Event event; SDL_PollEvent(&event);)
        take(window, &event);
    window->held = (Uint16)SDL_GetModState(); /* a modifier that went down in another window may have had no event */
    if (surface_measure(surface))
        add_size(window);
    threads_be_busy(true);
    StepResult result =
        program.step(program.context, &(StepInput){window->events.items, window->events.count, seconds,
                                                   surface_is_hidden(surface), surface_is_fullscreen(surface), false});
    window->events.count = 0;
    names_free(&window->texts);
    Image image = result.has_picture ? surface_begin_frame(surface) : (Image){0};
    if (image.pixels && surface_lasts(surface)) {
        surface_present_areas(surface, program.repaint(program.context, image, window->is_shown));
        window->is_shown = true;
    } else if (image.pixels) {
        window->is_shown = false;
        program.paint(program.context, image);
        threads_be_busy(false); /* presenting may wait for the display */
        surface_present(surface);
    }
    threads_be_busy(false);
    if (result.copied)
        SDL_SetClipboardText(result.copied);
    if (result.typing != window->typing)
        (result.typing ? SDL_StartTextInput : SDL_StopTextInput)();
    window->typing = result.typing;
    surface_follow(surface, result.wish);
    return result;
}

/* Gathers events until a time, or until what `next` is waiting for. */
static void wait_until(Window *window, double deadline, NextStep next) {
    SDL_Event event;
    for (int left; !signals_were_caught() && (left = (int)(1000 * (deadline - clock_seconds()))) > 0;) {
        if (!SDL_WaitEventTimeout(&event, left))
            continue;
        take(window, &event);
        if (next == NEXT_WHEN_ASKED || (next == NEXT_WHEN_WOKEN && event.type == SDL_USEREVENT))
            return;
    }
}

void window_run(Window *window, Program program) {
    for (double last = clock_seconds(), due = last; !signals_were_caught();) {
        double now = clock_seconds(), frame = surface_frame_seconds(&window->surface);
        StepResult result = window_step(window, program, now - last);
        if (result.done)
            return;
        last = now;
        /* Where presenting waits for the display, this wait is only a guard against one that does not: a hidden
         * window on Wayland, which is never told that it is hidden, gets no frames to wait for. */
        due = window->surface.waits_for_display && result.has_picture ? now + frame / 2
                                                                      : greater(due + frame, now + frame / 2);
        wait_until(window, result.next == NEXT_WHEN_ASKED ? now + RESTING_SECONDS : due, result.next);
        due = result.next == NEXT_FRAME ? lesser(due, clock_seconds() + frame) : clock_seconds();
    }
}
