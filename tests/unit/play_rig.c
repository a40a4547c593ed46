#include "unit/play_rig.h"

Vec2 spot(Vec2 place) {
    toy_places(toy);
    if (is_on("editor"))
        return at(place.x, place.y);
    Rect area = play()->area;
    return vec2_add(rect_middle(area), vec2_scale((Vec2){place.x, -place.y}, area.width / 2.0));
}

void drop_level(const char *lines) {
    file_write("dropped.level", test_text("bounce level 1\n%s\n", lines));
    toy_drop(toy, "dropped.level");
}

void play_wait_a_frame(int frames_waited, const char *what) {
    if (frames_waited > 60 * TICKS_PER_SECOND)
        FAIL("it never came about that %s", what);
    toy_play(toy, 1);
    if (play()->is_started) { /* so that a frame is worth as much on threads, however busy the machine */
        worker_wait(play()->game.worker, INFINITY);
        worker_wait(play()->campaign.worker, INFINITY);
    }
}

Verdict await_round(void) {
    await_that(!attempt_is_running(attempt()));
    return attempt()->verdict;
}

/* A pointer is on a whole pixel. */
static Vec2 pixel_at(Vec2 place) {
    Vec2 pixel = spot(place);
    return (Vec2){floor(pixel.x) + 0.5, floor(pixel.y) + 0.5};
}

Verdict move_by_mouse(Move move) {
    Vec2 pad = play()->game.level.pad.at;
    if (move.kind == MOVE_SHOOT) {
        toy_drag(toy, pixel_at(pad), pixel_at(vec2_add_scaled(pad, vec2_from_angle(move.degrees * PI / 180), 0.6)));
    } else {
        toy_press(toy, move.kind == MOVE_WALL ? "Wall" : "Peg");
        toy_drag(toy, pixel_at(move.from), pixel_at(move.kind == MOVE_WALL ? move.to : move.from));
    }
    return await_round();
}

static void tap_times(const char *up, const char *down, long times) {
    for (long i = 0; i < labs(times); i++)
        toy_tap(toy, times > 0 ? up : down);
}

static void cursor_to(Vec2 place) {
    tap("Shift+Up Shift+Down"); /* onto the grid */
    long right = lround((place.x - play()->hand.at.x) / 0.01), up = lround((place.y - play()->hand.at.y) / 0.01);
    tap_times("Right", "Left", right / 2);
    tap_times("Shift+Right", "Shift+Left", right % 2);
    tap_times("Up", "Down", up / 2);
    tap_times("Shift+Up", "Shift+Down", up % 2);
}

Verdict move_by_keys(Move move) {
    tap(move.kind == MOVE_SHOOT ? "5" : move.kind == MOVE_WALL ? "8" : "9");
    long tenths = lround(10 * remainder(move.degrees - play()->game.aim, 360));
    if (move.kind == MOVE_SHOOT) {
        tap_times("Up", "Down", tenths / 100);
        tap_times("Left", "Right", tenths / 10 % 10);
        tap_times("Shift+Left", "Shift+Right", tenths % 10);
    } else {
        cursor_to(move.from);
    }
    tap("Enter");
    if (move.kind == MOVE_WALL) {
        cursor_to(move.to);
        tap("Enter");
    }
    return await_round();
}
