#include "soak/builds.h"

#include <string.h>
#include <unistd.h>

enum { WINDOWS = 2, ROW = 16, MOST_PEGS = ROW * ROW, STEPS_TO_A_ROUND = 150 };

/* A build is a set of pegs, each of which is placed only once, and known by its place. */
typedef struct {
    uint64_t has[MOST_PEGS / 64];
} Build;

typedef struct {
    Hand *hand;
    Toy *windows[WINDOWS];
    ARRAY(Build) saved;
    int pegs, kills, checked;
} Trial;

static Vec2 place_of_peg(int peg) {
    return (Vec2){-0.81 + 0.11 * (peg % ROW), -0.81 + 0.11 * (peg / ROW)}; /* NOLINT(bugprone-integer-division) */
}

static bool shows_faces(const Toy *toy) {
    return toy_shown_frame(toy)->mode_index == 0 && !frame_level(toy_shown_frame(toy));
}

static Build build_shown(const Toy *toy) {
    Build build = {{0}};
    const Faces *world = toy_shown_frame(toy)->world;
    for (size_t i = 0; shows_faces(toy) && i < world->fixtures.count; i++)
        for (int peg = 0; peg < MOST_PEGS && world->fixtures.items[i].kind == FIXTURE_PEG; peg++)
            if (vec2_length(vec2_sub(world->fixtures.items[i].peg.centre, place_of_peg(peg))) < 0.01)
                build.has[peg / 64] |= UINT64_C(1) << peg % 64;
    return build;
}

static bool holds(Build whole, Build part) {
    bool good = true;
    for (size_t i = 0; i < COUNT_OF(whole.has); i++)
        good &= (part.has[i] & ~whole.has[i]) == 0;
    return good;
}

static Toy *open_window(bool threaded) {
    static const char *const words[] = {"bounce", "--size=1280x720", "--settings=none.ini", NULL};
    return (threaded ? toy_open_threaded : toy_open)(words);
}

/* As by SIGKILL, but for a write that is under way, which appears whole or not at all in either case. */
static void kill_window(Toy *toy) {
    Keeper *keeper = &toy->windowed.keeper;
    keeper->is_deaf = true;
    worker_wait(keeper->worker, INFINITY);
    for (size_t i = 0; i < keeper->all.count; i++)
        keeper->all.items[i]->has_work = keeper->all.items[i]->has_ticks = false;
    toy_close(toy);
}

static bool is_saved(const Toy *toy) {
    const Frame *frame = toy_shown_frame(toy);
    return !frame->is_past && keeper_state(&toy->windowed.keeper, frame->document) == KEEPING_SAVED;
}

static void log_build(Build build) {
    for (int peg = 0; peg < MOST_PEGS; peg++)
        if (build.has[peg / 64] >> peg % 64 & 1)
            fprintf(stderr, " %d", peg);
    fputc('\n', stderr);
}

static void note_build(Trial *trial, Build build) {
    FOR_EACH (const Build, saved, &trial->saved)
        if (holds(*saved, build))
            return;
    array_push(&trial->saved, build);
}

/* To undo the placing of a peg is to ask for it to go. */
static void undo(Trial *trial, Toy *toy) {
    uint32_t document = toy_shown_frame(toy)->document;
    Build before = build_shown(toy);
    toy_tap(toy, "Ctrl+Z");
    Build after = build_shown(toy);
    for (size_t i = 0; i < COUNT_OF(before.has) && toy_shown_frame(toy)->document == document; i++)
        FOR_EACH (Build, saved, &trial->saved)
            saved->has[i] &= ~(before.has[i] & ~after.has[i]);
}

static const Gallery *open_gallery(Toy *toy) {
    const Gallery *gallery = &toy->session->screens.gallery;
    toy_press(toy, "Gallery");
    return gallery;
}

static size_t count_mine(const Gallery *gallery) {
    size_t count = 0;
    FOR_EACH (const Exhibit, exhibit, &gallery->exhibits)
        count += exhibit->group == GROUP_MINE;
    return count;
}

static void go_right(Toy *toy, size_t tiles) {
    for (; tiles > 0; tiles--)
        toy_tap(toy, "Right");
}

static void use_the_gallery(Trial *trial, Toy *toy) {
    const Gallery *gallery = open_gallery(toy);
    size_t mine = count_mine(gallery),
           tile = (size_t)hand_below(trial->hand, mine + 3); /* or one of the first scenes */
    FOR_EACH (const Exhibit, exhibit, &gallery->exhibits)    /* nothing can be built in a lesson */
        tile += tile >= mine && exhibit->group == GROUP_LESSONS;
    char label[2 * UI_LABEL_BYTES];
    if (mine == 0 || hand_below(trial->hand, 5)) {
        go_right(toy, tile);
        toy_tap(toy, "Enter");
        return;
    }
    text_format(label, sizeof label, "More for %s", gallery->exhibits.items[0].entry.title);
    toy_press(toy, text_format((char[UI_LABEL_BYTES]){0}, UI_LABEL_BYTES, "%s", label));
    int deed = hand_below(trial->hand, 3);
    toy_press(toy, (const char *const[]){"Rename", "Copy", "Delete"}[deed]);
    if (deed == 0) {
        toy_type(toy, hand_below(trial->hand, 2) ? "Ramp" : "Faces 1");
        toy_tap(toy, "Enter");
    } else if (deed == 2) {
        toy_press(toy, "Undo delete");
    }
    toy_press(toy, "Gallery");
}

static void click_with(Toy *toy, const char *tool, Vec2 at) {
    toy_tap(toy, tool);
    toy_click(toy, toy_pixel(toy, at.x, at.y, 0));
}

static void act(Trial *trial, int window) {
    static const char *const keys[] = {"C", "Shift+R", "Ctrl+Y", "Space", "G", ",", "2", "1", "1", "Shift+L"};
    Hand *hand = trial->hand;
    Toy *toy = trial->windows[window];
    int choice = hand_below(hand, 100);
    if (choice < 25 && shows_faces(toy) && trial->pegs < MOST_PEGS) {
        click_with(toy, "9", place_of_peg(trial->pegs++));
    } else if (choice < 30) {
        click_with(toy, "5", (Vec2){0, 0.9});
    } else if (choice < 50) {
        toy_tap(toy, keys[choice % COUNT_OF(keys)]);
    } else if (choice < 58) {
        toy_hold(toy, "R", hand_below(hand, 30));
    } else if (choice < 64) {
        undo(trial, toy);
    } else if (choice < 76) {
        use_the_gallery(trial, toy);
    } else if (choice < 82) {
        trial->kills += choice % 2;
        if (choice % 2 == 0 && !toy_shown_frame(toy)->is_past) /* to quit is to be promised that it is saved */
            note_build(trial, build_shown(toy));
        (choice % 2 ? kill_window : toy_close)(toy);
        toy = trial->windows[window] = open_window(window == 1);
        if (toy_find(toy, "Continue") && hand_below(hand, 3))
            toy_press(toy, "Continue");
    } else {
        for (int frames = hand_below(hand, 8); frames > 0; frames--)
            toy_frame(toy, hand_below(hand, 20) ? 0.1 : 6);
    }
    toy_play(toy, hand_below(hand, 3));
    if (is_saved(toy))
        note_build(trial, build_shown(toy));
    fprintf(stderr, "window %d, choice %d: document %u in '%s'%s:", window, choice, toy_shown_frame(toy)->document,
            keeper_name(&toy->windowed.keeper, toy_shown_frame(toy)->document), is_saved(toy) ? ", saved" : "");
    log_build(build_shown(toy));
}

static bool all_can_be_reached(Trial *trial) {
    ARRAY(Build) found = {0};
    Toy *toy = open_window(false);
    for (size_t tile = 0; tile < count_mine(open_gallery(toy)); tile++) {
        go_right(toy, tile);
        toy_tap(toy, "Enter");
        array_push(&found, build_shown(toy));
    }
    toy_close(toy);
    size_t lost = 0;
    FOR_EACH (const Build, saved, &trial->saved) {
        bool is_found = holds((Build){{0}}, *saved);
        FOR_EACH (const Build, build, &found)
            is_found |= holds(*build, *saved);
        if (!is_found && ++lost) {
            fputs("lost:", stderr);
            log_build(*saved);
        }
    }
    trial->checked += (int)trial->saved.count;
    array_free(&found);
    return lost == 0;
}

bool builds_are_never_lost(Hand *hand, int steps) {
    char here[MAX_PATH_BYTES], folder[MAX_PATH_BYTES];
    Trial trial = {hand};
    bool good = getcwd(here, sizeof here) && fclose(fopen("none.ini", "w")) == 0;
    for (int round = 0; good && round * STEPS_TO_A_ROUND < steps; round++) {
        setenv("XDG_DATA_HOME", text_format(folder, sizeof folder, "%s/round-%d", here, round), 1);
        setenv("XDG_STATE_HOME", folder, 1);
        trial.saved.count = (size_t)(trial.pegs = 0);
        for (int i = 0; i < WINDOWS; i++)
            trial.windows[i] = open_window(i == 1);
        for (int step = 0, window = 0; step < STEPS_TO_A_ROUND; step++) {
            window = hand_below(hand, 6) ? window : hand_below(hand, WINDOWS);
            act(&trial, window);
        }
        for (int i = 0; i < WINDOWS; i++)
            kill_window(trial.windows[i]);
        good = all_can_be_reached(&trial);
    }
    printf("Of %d saved builds, through %d kills, %s.\n", trial.checked, trial.kills,
           good ? "all could be reached" : "one was LOST");
    array_free(&trial.saved);
    return good && trial.checked > 0;
}
