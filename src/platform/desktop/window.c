/* An SDL window: a place to put pixels, its events turned into ours, and the loop. */
#include "platform/window.h"

#include "base/array.h"
#include "base/caps.h"
#include "base/error.h"
#include "base/image.h"
#include "base/threads.h"
#include "base/vec.h"
#include "platform/clock.h"
#include "platform/desktop/keyboard.h"
#include "platform/files.h"
#include "platform/signals.h"

#include <SDL.h>
#include <locale.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    SDL_Window *window;
    SDL_Renderer *renderer; /* NULL without a GPU, when we paint the window's own memory instead */
    SDL_Texture *texture;
    SDL_Surface *own;  /* without a GPU: where we paint if the window's memory is the wrong size or format */
    int width, height; /* of the picture */
    bool fills_display;
    bool waits_for_display;
    WindowWish wish; /* as last followed */
} Surface;

/* Asking OpenGL would take longer than the rest of start-up, and on a machine without a GPU it answers with a slow
 * imitation of one. On X11 the devices tell. */
static bool has_gpu(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    if (strcmp(driver, "x11") != 0)
        return strcmp(driver, "dummy") != 0 && strcmp(driver, "offscreen") != 0;
    return access("/dev/dri/renderD128", F_OK) == 0 || access("/dev/nvidiactl", F_OK) == 0 ||
           access("/dev/dxg", F_OK) == 0;
}

static bool start_video(Error *error) {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    /* Tells sdl2-compat that we handle dense displays ourselves. It reads this from the environment. */
    SDL_setenv("SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY", "0", 0);
    /* With no display SDL falls back, unasked, to windows that nobody can see. */
    const char *driver = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : NULL;
    bool unseen =
        driver && (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0) && !getenv("SDL_VIDEODRIVER");
    return (driver && !unseen) ||
           error_set(
               error,
               "bounce: there is no display to open a window on (%s). To run without one, use --headless (see --help)",
               driver ? "neither X11 nor Wayland answered" : SDL_GetError());
}

static void fit_display(int *width, int *height) {
    enum { TITLE_BAR = 24, ROOM_TO_SPARE = 80 };
    SDL_Rect usable;
    if (SDL_GetDisplayUsableBounds(0, &usable) != 0 || (*width <= usable.w && *height + TITLE_BAR <= usable.h))
        return;
    double shrink = lesser((double)usable.w / *width, (double)(usable.h - ROOM_TO_SPARE) / *height);
    *width = (int)greater(*width * shrink, MIN_PICTURE_SIDE);
    *height = (int)greater(*height * shrink, MIN_PICTURE_SIDE);
}

static void open_renderer(Surface *surface, bool was_asked_for) {
    surface->renderer = SDL_CreateRenderer(surface->window, -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC);
    if (!surface->renderer && was_asked_for)
        SDL_Log("bounce: painting without the GPU: %s", SDL_GetError());
    SDL_RendererInfo info;
    surface->waits_for_display = surface->renderer && SDL_GetRendererInfo(surface->renderer, &info) == 0 &&
                                 (info.flags & SDL_RENDERER_PRESENTVSYNC);
}

static bool surface_open(Surface *surface, WindowWish wish, bool exact_size, Error *error) {
    int width = wish.width, height = wish.height;
    *surface = (Surface){.wish = wish};
    if (!start_video(error))
        return false;
    if (!exact_size)
        fit_display(&width, &height);
    bool gpu = wish.renderer == RENDERER_AUTO ? has_gpu() : wish.renderer == RENDERER_GPU;
    if (!gpu && strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0)
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    /* Hidden at first, because giving a window a renderer can make SDL close it and open another. */
    surface->window = SDL_CreateWindow("bounce", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                       SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    if (!surface->window)
        return error_set(error, "bounce: cannot open a window (%s). To run without one, use --headless",
                         SDL_GetError());
    if (gpu)
        open_renderer(surface, wish.renderer == RENDERER_GPU);
    if (!surface->renderer && !SDL_GetWindowSurface(surface->window))
        return error_set(error, "bounce: cannot paint the window (%s)", SDL_GetError());
    SDL_ShowWindow(surface->window);
    if (wish.fullscreen)
        SDL_SetWindowFullscreen(surface->window, SDL_WINDOW_FULLSCREEN_DESKTOP);
    setlocale(LC_NUMERIC, "C"); /* a toolkit that draws the window's frame may have changed it */
    return true;
}

static void surface_close(Surface *surface) {
    SDL_FreeSurface(surface->own);
    if (surface->renderer)
        SDL_DestroyRenderer(surface->renderer);
    if (surface->window)
        SDL_DestroyWindow(surface->window);
    *surface = (Surface){0};
}

/* From the window's coordinates to the picture's. */
static Vec2 surface_pixel(const Surface *surface, int x, int y) {
    int width, height;
    SDL_GetWindowSize(surface->window, &width, &height);
    return (Vec2){x * (surface->width / greater(width, 1)), y * (surface->height / greater(height, 1))};
}

static bool surface_is_hidden(const Surface *surface) {
    return SDL_GetWindowFlags(surface->window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
}

static bool surface_is_fullscreen(const Surface *surface) {
    return SDL_GetWindowFlags(surface->window) & SDL_WINDOW_FULLSCREEN;
}

/* Follows what has changed in the wish. */
static void surface_follow(Surface *surface, WindowWish wish) {
    if (wish.fullscreen != surface->wish.fullscreen && wish.fullscreen != surface_is_fullscreen(surface) &&
        SDL_SetWindowFullscreen(surface->window, wish.fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) != 0)
        SDL_Log("bounce: cannot change to or from fullscreen: %s", SDL_GetError());
    int width = wish.width, height = wish.height;
    if (width != surface->wish.width || height != surface->wish.height) {
        fit_display(&width, &height);
        SDL_SetWindowSize(surface->window, width, height);
    }
    surface->wish = wish;
}

/* On X11, SDL keeps its flag when the window manager takes the window out of fullscreen. The size tells. */
static void notice_leaving_fullscreen(Surface *surface, int width, int height) {
    SDL_Rect display;
    bool filled = surface->fills_display, is_flagged = surface_is_fullscreen(surface);
    surface->fills_display = is_flagged &&
                             SDL_GetDisplayBounds(SDL_GetWindowDisplayIndex(surface->window), &display) == 0 &&
                             width >= display.w && height >= display.h;
    if (is_flagged && filled && !surface->fills_display && strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0)
        SDL_SetWindowFullscreen(surface->window, 0);
}

/* Works out the size of the picture, and tells whether it has changed. */
static bool surface_measure(Surface *surface) {
    int width, height, old_width = surface->width, old_height = surface->height;
    SDL_GetWindowSize(surface->window, &width, &height);
    notice_leaving_fullscreen(surface, width, height);
    const SDL_Surface *memory = surface->renderer ? NULL : SDL_GetWindowSurface(surface->window);
    if (surface->renderer)
        SDL_GetRendererOutputSize(surface->renderer, &width, &height);
    width = memory ? memory->w : width;
    height = memory ? memory->h : height;
    double shrink = lesser(lesser((double)surface->wish.max_height / height, (double)MAX_PICTURE_SIDE / width), 1);
    surface->width = (int)greater(round(width * shrink), 1);
    surface->height = (int)greater(round(height * shrink), 1);
    return surface->width != old_width || surface->height != old_height;
}

static double surface_frame_seconds(const Surface *surface) {
    SDL_DisplayMode mode;
    bool known =
        SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(surface->window), &mode) == 0 && mode.refresh_rate >= 20;
    return 1.0 / (known ? mode.refresh_rate : TICKS_PER_SECOND);
}

static Image lock_texture(Surface *surface) {
    int width = 0, height = 0, pitch = 0;
    void *pixels = NULL;
    if (surface->texture)
        SDL_QueryTexture(surface->texture, NULL, NULL, &width, &height);
    if (width != surface->width || height != surface->height) {
        if (surface->texture)
            SDL_DestroyTexture(surface->texture);
        surface->texture = SDL_CreateTexture(surface->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                             surface->width, surface->height);
    }
    if (!surface->texture || SDL_LockTexture(surface->texture, NULL, &pixels, &pitch) != 0)
        return (Image){0};
    return (Image){pixels, surface->width, surface->height, pitch / (int)sizeof(uint32_t)};
}

static bool suits(const SDL_Surface *memory, const Surface *surface) {
    return memory && memory->format->format == SDL_PIXELFORMAT_RGB888 && memory->w == surface->width &&
           memory->h == surface->height;
}

/* Memory to paint. If it has no pixels, this frame cannot be shown, and there is nothing to present. */
static Image surface_begin_frame(Surface *surface) {
    if (surface->renderer)
        return lock_texture(surface);
    const SDL_Surface *memory = SDL_GetWindowSurface(surface->window);
    if (memory && !suits(memory, surface)) {
        if (!suits(surface->own, surface)) {
            SDL_FreeSurface(surface->own);
            surface->own =
                SDL_CreateRGBSurfaceWithFormat(0, surface->width, surface->height, 32, SDL_PIXELFORMAT_RGB888);
        }
        memory = surface->own;
    }
    return memory ? (Image){memory->pixels, memory->w, memory->h, memory->pitch / (int)sizeof(uint32_t)} : (Image){0};
}

static void surface_present(Surface *surface) {
    if (surface->renderer) {
        SDL_UnlockTexture(surface->texture);
        SDL_RenderCopy(surface->renderer, surface->texture, NULL, NULL);
        SDL_RenderPresent(surface->renderer);
        return;
    }
    SDL_Surface *memory = SDL_GetWindowSurface(surface->window);
    if (!suits(memory, surface))
        SDL_BlitScaled(surface->own, NULL, memory, NULL);
    SDL_UpdateWindowSurface(surface->window);
}

/* Whether that memory is the window's own, which keeps its picture, so that only what has changed need be presented. */
static bool surface_lasts(const Surface *surface) {
    return !surface->renderer && suits(SDL_GetWindowSurface(surface->window), surface);
}

static void surface_present_areas(Surface *surface, Areas areas) {
    ARRAY(SDL_Rect) rects = {0};
    FOR_EACH (const Area, area, &areas)
        array_push(&rects, (SDL_Rect){area->left, area->top, area->right - area->left, area->bottom - area->top});
    if (rects.count > 0)
        SDL_UpdateWindowSurfaceRects(surface->window, rects.items, (int)rects.count);
    array_free(&rects);
}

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
    Names texts;   /* that those point to */
    Bytes dropped; /* the lines so far of a text that is being dropped */
    Uint16 held;   /* the modifiers as of the event being handled, which SDL's own state may be ahead of */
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
                                             buttons[event->button], event->which == SDL_TOUCH_MOUSEID}});
}

/* SDL also makes a mouse of the first finger. Those on a touchpad are nowhere in the window. */
static void take_finger(Window *window, const SDL_TouchFingerEvent *event) {
    Vec2 at = {event->x * (double)window->surface.width, event->y * (double)window->surface.height};
    if (SDL_GetTouchDeviceType(event->touchId) == SDL_TOUCH_DEVICE_DIRECT)
        add(window, (InputEvent){event->type == SDL_FINGERDOWN ? EVENT_FINGER_DOWN : EVENT_FINGER_UP,
                                 .finger = {at, event->fingerId}});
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

/* A dragged link or text is as good as pasted. It comes a line at a time, and then NULL. */
static void take_dropped_text(Window *window, const char *line) {
    if (line) {
        bytes_format(&window->dropped, "%s\n", line);
    } else if (window->dropped.count > 0) {
        window->dropped.items[window->dropped.count - 1] = '\0';
        add_text(window, EVENT_PASTE, window->dropped.items);
        array_free(&window->dropped);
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
                                 .pointer = {.at = surface_pixel(&window->surface, event->motion.x, event->motion.y),
                                             .is_finger = event->motion.which == SDL_TOUCH_MOUSEID}});
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        take_button(window, &event->button);
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERUP:
        take_finger(window, &event->tfinger);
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
    case SDL_DROPTEXT:
    case SDL_DROPCOMPLETE:
        take_dropped_text(window, event->drop.file);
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

static void copy(Window *window, const StepResult *result) {
    Error error;
    if (SDL_SetClipboardText(result->copied) != 0) {
        error_set(&error, "Nothing has been copied (%s). Share can save a file instead", SDL_GetError());
        add_text(window, EVENT_FAULT, error.text);
    } else if (result->copy_news) {
        add_text(window, EVENT_NEWS, result->copy_news);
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
    StepResult result = program.step(
        program.context, &(StepInput){window->events.items, window->events.count, seconds, surface_is_hidden(surface),
                                      surface_is_fullscreen(surface), false, STORAGE_SAFE, false});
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
        copy(window, &result);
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
