#include "app/window.h"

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
    /* With no display SDL falls back, unasked, to windows that nobody can see. */
    const char *driver = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : NULL;
    bool unseen =
        driver && (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0) && !getenv("SDL_VIDEODRIVER");
    return (driver && !unseen) ||
           error_set(
               error,
               "bounce: there is no display to open a window on. To run without one, use --headless (see --help)");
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

bool window_open(Window *window, const Settings *settings, bool exact_size, Error *error) {
    int width = settings->window.width, height = settings->window.height;
    *window = (Window){.set_width = width, .set_height = height};
    if (!start_video(error))
        return false;
    if (!exact_size)
        fit_display(&width, &height);
    bool gpu = settings->window.renderer == RENDERER_AUTO ? has_gpu() : settings->window.renderer == RENDERER_GPU;
    if (!gpu && strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0)
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    window->window = SDL_CreateWindow("bounce", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                      SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window->window)
        return error_set(error, "bounce: cannot open a window (%s). To run without one, use --headless",
                         SDL_GetError());
    if (gpu)
        window->renderer = SDL_CreateRenderer(window->window, -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC);
    SDL_RendererInfo info;
    window->waits_for_display = window->renderer && SDL_GetRendererInfo(window->renderer, &info) == 0 &&
                                (info.flags & SDL_RENDERER_PRESENTVSYNC);
    window_update(window, settings);
    return true;
}

void window_close(Window *window) {
    SDL_FreeSurface(window->own);
    if (window->renderer)
        SDL_DestroyRenderer(window->renderer);
    if (window->window)
        SDL_DestroyWindow(window->window);
    *window = (Window){0};
}

void window_update(Window *window, const Settings *settings) {
    if (settings->window.fullscreen != window->set_fullscreen)
        SDL_SetWindowFullscreen(window->window, settings->window.fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    int width = settings->window.width, height = settings->window.height;
    if (width != window->set_width || height != window->set_height) {
        fit_display(&width, &height);
        SDL_SetWindowSize(window->window, width, height);
    }
    window->set_fullscreen = settings->window.fullscreen;
    window->set_width = settings->window.width;
    window->set_height = settings->window.height;

    SDL_GetWindowSize(window->window, &width, &height);
    const SDL_Surface *surface = window->renderer ? NULL : SDL_GetWindowSurface(window->window);
    if (window->renderer)
        SDL_GetRendererOutputSize(window->renderer, &width, &height);
    width = surface ? surface->w : width;
    height = surface ? surface->h : height;
    double shrink = lesser(lesser((double)settings->window.max_height / height, (double)MAX_PICTURE_SIDE / width), 1);
    window->width = (int)greater(round(width * shrink), 1);
    window->height = (int)greater(round(height * shrink), 1);
}

Vec2 window_pixels_per_point(const Window *window) {
    int width, height;
    SDL_GetWindowSize(window->window, &width, &height);
    return (Vec2){window->width / greater(width, 1), window->height / greater(height, 1)};
}

bool window_is_minimised(const Window *window) {
    return SDL_GetWindowFlags(window->window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
}

double window_frame_seconds(const Window *window) {
    SDL_DisplayMode mode;
    bool known =
        SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(window->window), &mode) == 0 && mode.refresh_rate >= 20;
    return 1.0 / (known ? mode.refresh_rate : TICKS_PER_SECOND);
}

static Image lock_texture(Window *window) {
    int width = 0, height = 0, pitch = 0;
    void *pixels = NULL;
    if (window->texture)
        SDL_QueryTexture(window->texture, NULL, NULL, &width, &height);
    if (width != window->width || height != window->height) {
        if (window->texture)
            SDL_DestroyTexture(window->texture);
        window->texture = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                            window->width, window->height);
    }
    if (!window->texture || SDL_LockTexture(window->texture, NULL, &pixels, &pitch) != 0)
        return (Image){0};
    return (Image){pixels, window->width, window->height, pitch / (int)sizeof(uint32_t)};
}

static bool suits(const SDL_Surface *surface, const Window *window) {
    return surface && surface->format->format == SDL_PIXELFORMAT_RGB888 && surface->w == window->width &&
           surface->h == window->height;
}

Image window_begin_frame(Window *window) {
    if (window->renderer)
        return lock_texture(window);
    const SDL_Surface *surface = SDL_GetWindowSurface(window->window);
    if (surface && !suits(surface, window)) {
        if (!suits(window->own, window)) {
            SDL_FreeSurface(window->own);
            window->own = SDL_CreateRGBSurfaceWithFormat(0, window->width, window->height, 32, SDL_PIXELFORMAT_RGB888);
        }
        surface = window->own;
    }
    return surface ? (Image){surface->pixels, surface->w, surface->h, surface->pitch / (int)sizeof(uint32_t)}
                   : (Image){0};
}

void window_present(Window *window) {
    if (window->renderer) {
        SDL_UnlockTexture(window->texture);
        SDL_RenderCopy(window->renderer, window->texture, NULL, NULL);
        SDL_RenderPresent(window->renderer);
        return;
    }
    SDL_Surface *surface = SDL_GetWindowSurface(window->window);
    if (!suits(surface, window))
        SDL_BlitScaled(window->own, NULL, surface, NULL);
    SDL_UpdateWindowSurface(window->window);
}
