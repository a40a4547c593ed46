#include "platform/desktop/surface.h"

#include "base/array.h"
#include "base/caps.h"

#include <locale.h>
#include <string.h>
#include <unistd.h>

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

bool surface_open(Surface *surface, WindowWish wish, bool exact_size, Error *error) {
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

void surface_close(Surface *surface) {
    SDL_FreeSurface(surface->own);
    if (surface->renderer)
        SDL_DestroyRenderer(surface->renderer);
    if (surface->window)
        SDL_DestroyWindow(surface->window);
    *surface = (Surface){0};
}

void surface_follow(Surface *surface, WindowWish wish) {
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

bool surface_measure(Surface *surface) {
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

Vec2 surface_pixel(const Surface *surface, int x, int y) {
    int width, height;
    SDL_GetWindowSize(surface->window, &width, &height);
    return (Vec2){x * (surface->width / greater(width, 1)), y * (surface->height / greater(height, 1))};
}

bool surface_is_hidden(const Surface *surface) {
    return SDL_GetWindowFlags(surface->window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
}

bool surface_is_fullscreen(const Surface *surface) {
    return SDL_GetWindowFlags(surface->window) & SDL_WINDOW_FULLSCREEN;
}

double surface_frame_seconds(const Surface *surface) {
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

Image surface_begin_frame(Surface *surface) {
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

void surface_present(Surface *surface) {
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

bool surface_lasts(const Surface *surface) {
    return !surface->renderer && suits(SDL_GetWindowSurface(surface->window), surface);
}

void surface_present_areas(Surface *surface, Areas areas) {
    ARRAY(SDL_Rect) rects = {0};
    for (const Area *area = areas.items; area < areas.items + areas.count; area++)
        array_push(&rects, (SDL_Rect){area->left, area->top, area->right - area->left, area->bottom - area->top});
    if (rects.count > 0)
        SDL_UpdateWindowSurfaceRects(surface->window, rects.items, (int)rects.count);
    array_free(&rects);
}
