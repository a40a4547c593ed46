/* soak SECONDS SEED: a seeded random hand plays the whole toy for so many simulated seconds. At the end its recording
 * must replay to the same bits, and its memory must have stayed flat. `make soak` runs it under the sanitizers. */
#include "support/process.h"
#include "support/toy.h"

#include <sys/stat.h>
#include <unistd.h>

enum { MOST_BODIES = 400, REPORTS = 12 };
#define MOST_GROWTH (12 << 20) /* bytes, besides the histories, which have their own budget */

/* From AddressSanitizer. */
size_t __sanitizer_get_current_allocated_bytes(void); /* NOLINT: the name is not ours */

static Random random_numbers;

static int below(size_t limit) {
    return (int)(random_bits(&random_numbers) % limit);
}

/* One save in four is caught half written. */
static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    fprintf(file, "%.*s", below(4) ? (int)strlen(text) : below(strlen(text)), text);
    fclose(file);
}

static void edit_a_file(void) {
    char text[256];
    int which = below(3);
    if (which == 0)
        text_format(text, sizeof text, "%d 0.%02d %d.5 -0.%d\n", 1 + below(9), 1 + below(30), below(3), below(10));
    else if (which == 1)
        text_format(text, sizeof text,
                    "[faces]\ngravity = %d\n[hud]\nscale = %d\nfont = %s\n[spheres]\nrestitution = %g\n", below(4),
                    below(5), below(5) ? "" : "missing.ttf", below(11) / 10.0);
    else
        text_format(text, sizeof text,
                    "0.01 0.2 %d 0.1 1e-5 0.01 0.1 0.01 0.99 0.0%d 9\n2\n0 0 0 0 0 0\n0 0 0 0 0 0\n0\n", below(20),
                    1 + below(5));
    const char *const paths[] = {"p.txt", "s.ini", "t.in"};
    if (below(12))
        write_file(paths[which], text);
    else
        unlink(paths[which]);
}

static SDL_Keycode any_key(void) {
    static const SDL_Keycode named[] = {SDLK_LEFT,   SDLK_RIGHT, SDLK_UP,     SDLK_DOWN,      SDLK_RETURN,
                                        SDLK_DELETE, SDLK_TAB,   SDLK_ESCAPE, SDLK_BACKSPACE, SDLK_F2,
                                        SDLK_F5,     SDLK_F9,    SDLK_F11,    SDLK_LSHIFT,    SDLK_LCTRL};
    const char plain[] = "abcdefghijklmnopqrstuvwxyz01234-=[],. ";
    return below(3) ? plain[below(sizeof plain - 1)] : named[below(COUNT_OF(named))];
}

static void act(Toy *toy) {
    static SDL_Keycode held;
    static const Uint16 modifiers[] = {0, 0, 0, 0, KMOD_LSHIFT, KMOD_LCTRL, KMOD_CAPS};
    static const char *const dropped[] = {"t.in", "film", "p.txt", "missing", "saved/bounce-0001.scene", "saved"};
    int x = below(toy->app.screen.width + 20) - 10, y = below(toy->app.screen.height + 20) - 10, choice = below(100);
    if (choice < 45) {
        toy_key(toy, held, 0, false);
        held = any_key();
        toy_key(toy, held, modifiers[below(COUNT_OF(modifiers))], true);
    } else if (choice < 65) {
        toy_click(toy, x, y);
    } else if (choice < 75) {
        toy_button(toy, (Uint8)(1 + below(3)), x, y, below(2));
    } else if (choice < 85) {
        toy_move(toy, x, y);
    } else if (choice < 91) {
        toy_wheel(toy, below(13) - 6);
    } else if (choice < 93) {
        toy_type(toy, below(2) ? "2" : "%s\u00E9");
    } else if (choice < 97) {
        edit_a_file();
    } else if (choice < 99) {
        SDL_SetWindowSize(toy->shell.window.window, 1 + below(700), 1 + below(500));
    } else {
        toy_drop(toy, dropped[below(COUNT_OF(dropped))]);
    }
}

/* A random hand would soon have quit, or be sitting paused before a million bodies. */
static void keep_it_going(App *app) {
    app->quitting = false;
    if (below(40) == 0)
        pacer_set_paused(&app->pacer, false);
    if (below(200) == 0) {
        app->sheet = SHEET_NONE;
        app->pacer.doublings = 1;
    }
    const Settings *settings = app_settings(app);
    const char *const tamer[] = {"balls.count 30", "spheres.count 30", "faces.fill 30", "balls.speed 3",
                                 "files.folder saved"};
    const bool wild[] = {settings->balls.count > MOST_BODIES, settings->spheres.count > MOST_BODIES,
                         settings->faces.fill > MOST_BODIES, settings->balls.rules.speed > 100,
                         strcmp(settings->files.folder, "saved") != 0};
    for (size_t i = 0; i < COUNT_OF(tamer); i++)
        if (wild[i])
            app_do(app, (Command){COMMAND_SET, .text = tamer[i]});
    if ((timeline_count(&app->timeline) > MOST_BODIES && below(30) == 0) || timeline_core(&app->timeline)->slowed)
        app_do(app, (Command){.kind = COMMAND_CLEAR});
}

static double bytes_besides_history(const App *app) {
    double bytes = (double)__sanitizer_get_current_allocated_bytes();
    for (int i = 0; i < MODE_COUNT; i++) {
        const History *history = &app->timeline.slots[i].history;
        for (size_t moment = 0; moment < history->count; moment++)
            bytes -= (double)history->moments[(history->oldest + moment) % HISTORY_MOMENTS].snapshot.capacity;
    }
    return bytes;
}

/* Tells whether memory stayed flat. */
static bool play(Toy *toy, double seconds) {
    double first = 0, most = 0;
    for (int report = 1; report <= REPORTS; report++) {
        while (timeline_seconds(&toy->app.timeline) < seconds * report / REPORTS) {
            if (below(3) == 0)
                act(toy);
            keep_it_going(&toy->app);
            toy_frame(toy, below(100) ? 2 * TICK_SECONDS : 0.5);
        }
        double bytes = bytes_besides_history(&toy->app);
        first = report == 1 ? bytes : first;
        most = greater(most, bytes);
        printf("%6.0f s: %.1f MB besides the histories\n", timeline_seconds(&toy->app.timeline), bytes / 1e6);
        fflush(stdout);
    }
    return most - first < MOST_GROWTH;
}

static bool replay(void) {
    const char *words[] = {"bounce", "--headless", "--script=run.txt", "--dump=replayed.csv", NULL};
    static App app;
    Options options;
    Error error = {{0}};
    bool good = options_parse((char **)words, &options, &error) && app_start(&app, &options, &error);
    while (good && !app_is_done(&app))
        good = app_tick(&app, &error);
    good = good && app_finish(&app, &error);
    app_free(&app);
    options_free(&options);
    if (!good)
        puts(error.text);
    return good && process_wait(process_start("cmp live.csv replayed.csv"), 60) == 0;
}

int main(int argc, char **argv) {
    char folder[] = "/tmp/bounce-soak-XXXXXX", command[64];
    if (argc != 3 || !mkdtemp(folder) || chdir(folder) != 0 || mkdir("saved", 0700) != 0)
        return 2;
    random_numbers = random_stream(strtoull(argv[2], NULL, 10), 0);
    FILE *film = fopen("film", "w");
    fputs("2\n1\n[0,0,0] [1,0,0]\n0\n1\n[0.6,0,0] [1,0,0]\n1\n[0,0,0]\n", film);
    fclose(film);
    /* The toy's complaints about the spoilt files go to a log; the sanitizers write to the descriptor itself. */
    stderr = fopen("log", "w");

    const char *words[] = {"bounce",           "--size=640x480",   "--seed",          argv[2], "--params=p.txt",
                           "--settings=s.ini", "--record=run.txt", "--dump=live.csv", NULL};
    toy_use_no_display();
    Toy *toy = toy_open(words);
    bool flat = play(toy, strtod(argv[1], NULL));
    toy_close(toy);
    bool same = replay();
    printf("Memory %s; the replay %s.\n", flat ? "stayed flat" : "GREW", same ? "gave the same bits" : "DIFFERED");
    if (flat && same)
        return process_wait(process_start(text_format(command, sizeof command, "rm -r %s", folder)), 60);
    printf("The files are in %s.\n", folder);
    return 1;
}
