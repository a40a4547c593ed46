/* A random layout is nearly always a lottery, so a puzzle is built backward from its answer. An aim is chosen, and
 * faces are put one by one in the paths that it sets going, and sleepers where those paths leave room. */
#include "game/daily.h"

#include "game/solver.h"
#include "platform/clock.h"

#include <string.h>
#include <time.h>

#define SECONDS_A_DAY 86400
#define ROOM 1.5           /* degrees either way that each addition must leave */
#define WIDEST_WINDOW 14.0 /* any more is no puzzle */
#define CLEARANCE 0.02

enum { TRIES = 12, SPARE_TICKS = 12, GAMES = 200 };

typedef struct {
    Level *level;
    Attempt attempt;
    Random random;
    double aim, radius;
    int last_hit; /* the tick at which the newest face is first hit */
} Maker;

long daily_today(void) {
    return (long)floor(clock_date() / SECONDS_A_DAY);
}

char *daily_date(long day, char *text) {
    struct tm date;
    strftime(text, DATE_BYTES, "%Y-%m-%d", gmtime_r(&(time_t){(time_t)day * SECONDS_A_DAY}, &date));
    return text;
}

bool daily_parse_date(const char *text, long *day) {
    struct tm date = {0};
    char written[DATE_BYTES];
    if (!strptime(text, "%Y-%m-%d", &date))
        return false;
    *day = (long)(timegm(&date) / SECONDS_A_DAY);
    return *day >= 0 && strcmp(daily_date(*day, written), text) == 0;
}

static double between(Maker *maker, double low, double high) {
    return snapped(random_between(&maker->random, low, high), 0.01);
}

static int one_of(Maker *maker, int count) {
    return (int)random_between(&maker->random, 0, count);
}

static bool answer_holds(Maker *maker) {
    attempt_begin(&maker->attempt, maker->level);
    return aim_range_width(solver_window(&maker->attempt, maker->aim, ROOM / 2, ROOM)) >= 2 * ROOM;
}

static bool has_room(const Maker *maker, Vec2 at, double radius) {
    const Pad *pad = &maker->level->pad;
    return vec2_length(vec2_sub(at, pad->at)) > radius + 2 * pad->radius &&
           faces_preview(&maker->level->world, at, radius + CLEARANCE) == BOUNCE_OK;
}

/* Adds a face, and keeps it if the answer still wins. */
static bool try_face(Maker *maker, Vec2 at, double radius, Wish wish) {
    Level *level = maker->level;
    at = vec2_snapped(at, 0.01);
    if (!has_room(maker, at, radius))
        return false;
    uint32_t id = level->world.core.next_id;
    faces_add(&level->world, (Face){at, .radius = radius, .id = id, .density = 1, .generation = 1});
    Goal shot = level->goals.items[level->goals.count - 1], goal = shot;
    goal.face = id;
    goal_set_wish(&goal, wish, 0);
    level->goals.items[level->goals.count - 1] = goal;
    array_push(&level->goals, shot);
    if (answer_holds(maker))
        return true;
    faces_remove(&level->world, faces_find(&level->world, id));
    level->world.core.next_id = id;
    level->goals.items[--level->goals.count - 1] = shot;
    return false;
}

/* Leaves the attempt so many ticks into the answer, whatever its verdict. */
static void play_answer(Maker *maker, int ticks) {
    attempt_begin(&maker->attempt, maker->level);
    attempt_move(&maker->attempt, move_shot(maker->aim));
    for (int i = 0; i < ticks; i++)
        attempt_tick(&maker->attempt);
}

/* A face to wake, a little ahead of the one that is fastest `ticks` after the last hit, or sometimes of any other. */
static bool add_link(Maker *maker, int ticks) {
    play_answer(maker, maker->last_hit + ticks);
    const FaceArray *faces = &maker->attempt.world.faces;
    uint32_t id = (uint32_t)one_of(maker, (int)faces->count);
    const Face *mover = faces_find(&maker->attempt.world, id);
    for (size_t i = 0, is_fastest = one_of(maker, 3) > 0; i < faces->count && is_fastest; i++)
        mover = vec2_length(faces->items[i].velocity) > vec2_length(mover->velocity) ? &faces->items[i] : mover;
    if (vec2_length(mover->velocity) < maker->level->pad.speed / 4)
        return false;
    Vec2 toward = vec2_turned(vec2_unit(mover->velocity), between(maker, -0.7, 0.7));
    /* With no time to spare, so that it is woken by this hit and not by some lucky rebound. */
    maker->level->seconds = (maker->last_hit + ticks + SPARE_TICKS) * TICK_SECONDS;
    bool is_added = try_face(maker, vec2_add_scaled(mover->position, toward, mover->radius + maker->radius),
                             maker->radius, WISH_WAKE);
    maker->last_hit += is_added ? ticks : 0;
    return is_added;
}

/* It stands between the pad and a face if it can, so that the plainest shot is the wrong one. */
static void add_sleeper(Maker *maker) {
    const Level *level = maker->level;
    bool is_added = false;
    for (int tries = 0; tries < 4 * TRIES && !is_added; tries++) {
        const Face *face = &level->world.faces.items[one_of(maker, (int)level->world.faces.count)];
        Vec2 at = vec2_add_scaled(level->pad.at, vec2_sub(face->position, level->pad.at), between(maker, 0.35, 0.7));
        if (tries >= TRIES) {
            double distance = between(maker, 0.3, 0.9); /* apart, for compilers differ in the order of arguments */
            at = vec2_add_scaled(face->position, random_heading(&maker->random), distance);
        }
        is_added = try_face(maker, at, 0.1, WISH_SLEEP);
    }
}

/* Asks of one face just the hits that the answer gives it. */
static void make_exact(Maker *maker) {
    Level *level = maker->level;
    for (size_t i = 0; level->goals.items[i].face != THE_SHOT; i++) {
        Goal *goal = &level->goals.items[i];
        play_answer(maker, (int)lround(level->seconds * TICKS_PER_SECOND));
        if (faces_find(&maker->attempt.world, goal->face)->generation != goal->start + 2)
            continue;
        goal_set_wish(goal, WISH_EXACT, goal->start + 2);
        if (answer_holds(maker))
            return;
        goal_set_wish(goal, WISH_WAKE, 0);
    }
}

/* Draws a zone round where the newest face goes. */
static void add_zone(Maker *maker) {
    const double half = 0.2;
    Level *level = maker->level;
    Goal *goal = &level->goals.items[level->goals.count - 2];
    play_answer(maker, maker->last_hit + 25 + one_of(maker, 25));
    Vec2 at = faces_find(&maker->attempt.world, goal->face)->position;
    at = vec2_snapped((Vec2){clamp(at.x, half - 1, 1 - half), clamp(at.y, half - 1, 1 - half)}, 0.05);
    if (!has_room(maker, at, half - CLEARANCE - FACES_TOUCHING))
        return;
    faces_add_fixture(&level->world, (Fixture){.kind = FIXTURE_ZONE, .region = {box_around(at, half), .name = "home"}});
    goal->zone = 0;
    if (answer_holds(maker))
        return;
    goal->zone = NO_ZONE;
    faces_erase_fixture(&level->world, level->world.last_fixture_id);
}

static bool lay_out(Maker *maker, long day) {
    Level *level = maker->level;
    const int links = 3 + (int)(day % 3), twist = (int)(day % 4);
    maker->radius = between(maker, 0.11, 0.14);
    maker->aim = round(between(maker, 0, 360));
    double across = between(maker, -0.75, 0.75);
    level->pad = (Pad){{across, between(maker, -0.8, -0.3)}, 0.1, 1.6, 1.5};
    level_clear_goals(level);
    for (int tries = 0; tries < TRIES * links && (int)level->world.faces.count < links; tries++)
        add_link(maker, level->world.faces.count == 0 ? 15 + one_of(maker, 40) : 4 + one_of(maker, 14));
    level->seconds = 2.5;
    if ((int)level->world.faces.count < links)
        return false;
    if (twist == 1)
        make_exact(maker);
    if (twist == 3)
        add_zone(maker);
    for (int i = 0; i < 2 + (twist % 2 == 0); i++)
        add_sleeper(maker);
    return (int)level->world.faces.count > links;
}

static bool passes(Level *level, double aim) {
    level->solution = (Moves){{move_shot(aim)}, 1};
    level->par = 1;
    level->shots = 3;
    Fairness fairness = fairness_measure(level, (Scrutiny){0.1, WIDEST_WINDOW, FAIR_ROOM, 0});
    if (!fairness_has_room(&fairness) || aim_range_width(fairness.window) > WIDEST_WINDOW)
        return false;
    /* The luck with a margin, as so few games give only an estimate. */
    fairness = fairness_measure(level, (Scrutiny){0.01, FAIR_ROOM, FAIR_ROOM, GAMES});
    return fairness_has_room(&fairness) && fairness.luck <= 0.6 * DAILY_LUCK;
}

bool daily_try(long day, int number, Level *level) {
    char date[DATE_BYTES];
    Maker maker = {level, .random = random_stream((uint64_t)day, (uint64_t)number)};
    level_init(level);
    text_format(level->title, sizeof level->title, "%s", daily_date(day, date));
    text_format(level->chapter, sizeof level->chapter, "Daily puzzle");
    bool good = lay_out(&maker, day) && passes(level, maker.aim);
    attempt_free(&maker.attempt);
    if (!good)
        level_free(level);
    return good;
}

void daily_make(long day, Level *level) {
    for (int number = 0; !daily_try(day, number, level);)
        number++;
}
