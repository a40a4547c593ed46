#include "unit/pinball_rig.h"

#include "pinball/pinball_mode.h"

#include <string.h>

enum { HOLD_TICKS = 12, REST_TICKS = 6, LONGEST_GAME = 30 * 60 * TICKS_PER_SECOND };

void pinball_flip(Pinball *game, const char *name, bool is_up) {
    Command command = command_with_text(is_up ? COMMAND_PRESS : COMMAND_RELEASE, name);
    mode_command(&pinball_mode, command.kind)
        ->apply(&(Change){game, &game->table.rules, .error = &(Error){{0}}}, &command);
    command_free(&command);
}

typedef struct {
    const char *name;
    long pressed_at;
    double foresight; /* seconds, for the next flip */
} Thumb;

/* Whether a ball, going on as it is, will soon be on the outer two thirds of the flipper. */
static bool sees_a_ball(const Pinball *game, const Thumb *thumb) {
    FOR_EACH (const Fixture, flipper, &game->world.fixtures) {
        if (flipper->kind != FIXTURE_FLIPPER || strcmp(flipper->rotor.name, thumb->name) != 0)
            continue;
        FOR_EACH_OF (const PinballBall, ball, game->state.balls, game->state.ball_count) {
            const Face *face = faces_find(&game->world, ball->id);
            Vec2 soon = vec2_add_scaled(face->position, face->velocity, thumb->foresight);
            if (fixture_distance(flipper, soon) < 1.5 * face->radius &&
                vec2_length(vec2_sub(soon, flipper->rotor.pivot)) > flipper->rotor.radius / 3)
                return true;
        }
    }
    return false;
}

static void move_thumb(Pinball *game, Thumb *thumb, PlayerKind player, Random *random) {
    long since = game->state.ticks - thumb->pressed_at;
    double mean_wait = player == PLAYER_RANDOM ? 0.7 : 0.05; /* seconds, after its rest */
    if (since == HOLD_TICKS)
        pinball_flip(game, thumb->name, false);
    if (since < HOLD_TICKS + REST_TICKS ||
        !(player == PLAYER_SIMPLE ? sees_a_ball(game, thumb) : random_between(random, 0, mean_wait) < TICK_SECONDS))
        return;
    pinball_flip(game, thumb->name, true);
    thumb->pressed_at = game->state.ticks;
    thumb->foresight = random_between(random, -0.03, 0.07);
}

static void play_game(Pinball *game, PlayerKind player, Random random, PlayerRecord *record) {
    Thumb thumbs[] = {{"left", -TICKS_PER_SECOND}, {"right", -TICKS_PER_SECOND}};
    pinball_begin(game);
    while (!pinball_is_over(game) && game->state.ticks < LONGEST_GAME) {
        if (pinball_is_waiting(game) && game->state.ticks - game->state.turn_ended > TICKS_PER_SECOND)
            pinball_plunge(game, random_between(&random, 0.75, 1));
        FOR_EACH_OF (Thumb, thumb, thumbs, COUNT_OF(thumbs))
            move_thumb(game, thumb, player, &random);
        pinball_tick(game);
        FOR_EACH_OF (const Feat, feat, game->state.feats, game->state.feat_count)
            record->feats[feat->kind]++;
    }
    record->shakes += game->state.shakes;
    record->timeouts += game->state.timeouts;
    record->unfinished += !pinball_is_over(game);
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* It sorts them. */
static double median_of(DoubleArray *values) {
    qsort(values->items, values->count, sizeof(double), compare);
    return values->items[values->count / 2];
}

PlayerRecord pinball_play_games(const PinballTable *table, PlayerKind player, int games, uint64_t seed) {
    PlayerRecord record = {games};
    Pinball game = {0};
    DoubleArray scores = {0}, seconds = {0};
    array_resize(&scores, games);
    array_resize(&seconds, games);
    table_copy(&game.table, table);
    for (int i = 0; i < games; i++) {
        play_game(&game, player, random_stream(seed, (uint64_t)i), &record);
        record.mean_score += (scores.items[i] = (double)game.state.score) / games;
        record.mean_seconds += (seconds.items[i] = (double)game.state.ticks * TICK_SECONDS) / games;
    }
    record.median_score = median_of(&scores);
    record.median_seconds = median_of(&seconds);
    record.longest_seconds = seconds.items[games - 1];
    array_free(&scores);
    array_free(&seconds);
    pinball_free(&game);
    return record;
}
