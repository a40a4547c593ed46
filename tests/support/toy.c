#include "support/toy.h"

void toy_use_no_display(void) {
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
}

static void require(const Toy *toy, bool good) {
    if (good)
        return;
    fprintf(stderr, "%s\n", toy->error.text);
    exit(EXIT_FAILURE);
}

Toy *toy_open(const char *const *words) {
    Toy *toy = memory_zeroed(sizeof *toy);
    require(toy, options_parse((char **)words, &toy->options, &toy->error) &&
                     app_start(&toy->app, &toy->options, &toy->error) &&
                     shell_open(&toy->shell, &toy->app, &toy->error));
    return toy;
}

void toy_close(Toy *toy) {
    require(toy, app_finish(&toy->app, &toy->error));
    shell_close(&toy->shell);
    app_free(&toy->app);
    options_free(&toy->options);
    free(toy);
}

void toy_frame(Toy *toy, double seconds) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        shell_handle(&toy->shell, &event);
    require(toy, shell_frame(&toy->shell, seconds, &toy->error));
}

void toy_play(Toy *toy, int frames) {
    for (int i = 0; i < frames; i++)
        toy_frame(toy, TICK_SECONDS * (1 + 1e-9));
}

void toy_key(Toy *toy, SDL_Keycode key, Uint16 modifiers, bool down) {
    SDL_Keysym keysym = {SDL_GetScancodeFromKey(key), key, modifiers, 0};
    shell_handle(&toy->shell, &(SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .keysym = keysym}});
}

void toy_tap(Toy *toy, SDL_Keycode key) {
    toy_key(toy, key, 0, true);
    toy_key(toy, key, 0, false);
}

void toy_type(Toy *toy, const char *text) {
    SDL_Event event = {.type = SDL_TEXTINPUT};
    text_format(event.text.text, sizeof event.text.text, "%s", text);
    shell_handle(&toy->shell, &event);
}

void toy_move(Toy *toy, int x, int y) {
    shell_handle(&toy->shell, &(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y}});
}

void toy_button(Toy *toy, Uint8 button, int x, int y, bool down) {
    Uint32 type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP;
    shell_handle(&toy->shell, &(SDL_Event){.button = {.type = type, .button = button, .x = x, .y = y}});
}

void toy_click(Toy *toy, int x, int y) {
    toy_button(toy, SDL_BUTTON_LEFT, x, y, true);
    toy_button(toy, SDL_BUTTON_LEFT, x, y, false);
}

void toy_wheel(Toy *toy, int notches) {
    shell_handle(&toy->shell, &(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = notches}});
}

void toy_drop(Toy *toy, const char *path) {
    shell_handle(&toy->shell, &(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path)}});
} /* NOLINT(clang-analyzer-unix.Malloc): as with SDL's own events, the handler frees the name */
