#include "screens/play/level_words.h"

#include "screens/play/level_picture.h"

enum { MOST_SAID = 20, PLACE_BYTES = 64 };

static double degrees_within_a_turn(double degrees) {
    return fmod(degrees + 720, 360);
}

static const char *place_of(const Game *game, Vec2 at, char *text) {
    Vec2 way = vec2_sub(at, game->level.pad.at);
    return text_format(text, PLACE_BYTES, "%.0f degrees, %.2f m",
                       degrees_within_a_turn(round(atan2(way.y, way.x) * 180 / PI)), vec2_length(way));
}

static void say_face(const Game *game, size_t index, DrawList *list) {
    static const char *const parts[] = {
        [PART_EXTRA] = "a spare",          [PART_SHOT] = "a spare",  [PART_WAKER] = "to wake",
        [PART_EXACT] = "to hit exactly",   [PART_TWIN] = "to match", [PART_TRAVELLER] = "to get home",
        [PART_SLEEPER] = "to leave asleep"};
    const Goal *goal = &game->level.goals.items[index];
    const Face *face = faces_find(&game->attempt.world, goal->face);
    char place[PLACE_BYTES], more[2 * PLACE_BYTES] = "";
    if (!face)
        return;
    int64_t hits = goal_wanted(&game->level, game->attempt.standings.items, index) - face->generation;
    if (hits > 0)
        text_append(more, sizeof more, ", wants %lld %s", (long long)hits, hits == 1 ? "hit" : "hits");
    if (vec2_length(face->velocity) > 0)
        text_append(more, sizeof more, ", heading %.0f degrees at %.2f m/s",
                    degrees_within_a_turn(round(atan2(face->velocity.y, face->velocity.x) * 180 / PI)),
                    vec2_length(face->velocity));
    draw_say(list, "Face %zu, %s: %s, radius %.2f m%s", index + 1, parts[goal_part(goal)],
             place_of(game, face->position, place), face->radius, more);
}

static void say_fixture(const Game *game, const Fixture *fixture, DrawList *list) {
    static const char *const kinds[FIXTURE_KINDS] = {
        [FIXTURE_WALL] = "Wall",       [FIXTURE_PEG] = "Peg",         [FIXTURE_ZONE] = "Home",
        [FIXTURE_DRAIN] = "Pit",       [FIXTURE_SOURCE] = "Source",   [FIXTURE_ARC] = "Arc",
        [FIXTURE_SPINNER] = "Spinner", [FIXTURE_FLIPPER] = "Flipper", [FIXTURE_PLUNGER] = "Plunger"};
    char first[PLACE_BYTES], second[PLACE_BYTES];
    Box2 box = fixture_bounds(fixture);
    if (fixture->kind == FIXTURE_WALL)
        draw_say(list, "Wall: from %s to %s", place_of(game, fixture->wall.from, first),
                 place_of(game, fixture->wall.to, second));
    else
        draw_say(list, "%s: %s, %.2f m by %.2f m", fixture_kick(fixture).speed > 0 ? "Bumper" : kinds[fixture->kind],
                 place_of(game, vec2_scale(vec2_add(box.low, box.high), 0.5), first), box.high.x - box.low.x,
                 box.high.y - box.low.y);
}

void level_say(const Game *game, DrawList *list) {
    const Faces *world = &game->attempt.world;
    Vec2 pad = game->level.pad.at, half = faces_half(world);
    if (game->hint == HINT_SHOWN)
        draw_say(list, "The green is from %.1f to %.1f degrees", degrees_within_a_turn(game->hinted.from),
                 degrees_within_a_turn(game->hinted.to));
    draw_say(list,
             "From the pad, 0 degrees is right and 90 is up. The sides are %.2f m right, %.2f m up, %.2f m left and "
             "%.2f m down",
             half.x - pad.x, half.y - pad.y, half.x + pad.x, half.y + pad.y);
    draw_say(list, "The shot has a radius of %.2f m and leaves at %.2f m/s. Gravity is %g", game->level.pad.radius,
             game->level.pad.speed, game->level.rules.physics.gravity);
    for (size_t i = 0; i < game->level.goals.count && i < MOST_SAID; i++)
        say_face(game, i, list);
    for (size_t i = 0; i < world->fixtures.count && i < MOST_SAID; i++)
        say_fixture(game, &world->fixtures.items[i], list);
    if (world->faces.count > MOST_SAID || world->fixtures.count > MOST_SAID)
        draw_say(list, "In all there are %zu faces and %zu other things", world->faces.count, world->fixtures.count);
}

void level_say_progress(const Game *game, char *text, size_t size) {
    GoalTally tally = goals_tally(&game->level, game->attempt.standings.items);
    int asked = 0, met = 0;
    for (Task task = 0; task < TASK_SLEEP; task++) {
        asked += tally.asked[task];
        met += tally.met[task];
    }
    *text = '\0';
    if (game_is_aiming(game) && game_shots_fired(game) > 0)
        text_format(text, size, "Goals met: %d of %d. Shots left: %d", met, asked, attempt_shots_left(&game->attempt));
    else if (game_is_aiming(game))
        text_format(text, size, "%s\nWhat to aim at is listed in On the screen", game->level.caption);
}

void level_say_flight(const Game *game, char *text, size_t size) {
    const Flight *flight = &game->flight;
    if (flight->degrees != game->aim || flight->points.count == 0 || !flight->has_contact)
        return;
    long goal = flight->struck == NO_BODY ? -1 : level_goal_of(&game->level, flight->struck);
    if (goal >= 0)
        text_append(text, size, ", to hit face %ld first", goal + 1);
    else if (flight->struck != NO_BODY)
        text_append(text, size, ", to hit a face first");
    else
        text_append(text, size, ", to bounce after %.2f m",
                    vec2_length(vec2_sub(flight->points.items[flight->points.count - 1], game->level.pad.at)));
}
