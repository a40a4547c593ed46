#include "pinball/referee.h"

/* Each is multiplied by the ball's generation. */
static const int points_of[FEAT_KINDS] = {
    [FEAT_BUMPER] = 10, [FEAT_SPINNER] = 10, [FEAT_LAMP] = 20,     [FEAT_ALL_LAMPS] = 500,
    [FEAT_HIT] = 100,   [FEAT_FULL] = 500,   [FEAT_JACKPOT] = 1000};

enum { MOST_FACES = 2 * MAX_TABLE_FACES };
#define TOP_SCORE INT64_C(999999999999)

/* In ticks. */
enum {
    RATTLE = 6,                   /* a ball that scores the same way again within this is only rattling */
    GRACE = 8 * TICKS_PER_SECOND, /* after a plunge */
    LONGEST_STILL = 3 * TICKS_PER_SECOND,
    LONGEST_AWAY = 45 * TICKS_PER_SECOND /* from the flippers */
};

/* In radii of the ball. */
#define NEAR_PLUNGER 3.0
#define SHAKE_HEIGHT 12.0

void pinball_begin(Pinball *game) {
    faces_copy(&game->world, &game->table.world);
    game->state = (PinballState){.turns_left = PINBALL_TURNS, .next_generation = 1};
}

void pinball_free(Pinball *game) {
    faces_free(&game->world);
    table_free(&game->table);
}

void pinball_copy(Pinball *to, const Pinball *from) {
    faces_copy(&to->world, &from->world);
    table_copy(&to->table, &from->table);
    to->state = from->state;
}

int pinball_multiplier(const Pinball *game) {
    int best = game->state.ball_count > 0 ? 1 : game->state.next_generation;
    FOR_EACH_OF (const PinballBall, ball, game->state.balls, game->state.ball_count)
        best = int_greater(ball->generation, best);
    return best;
}

const PinballBall *pinball_ball(const Pinball *game, uint32_t id) {
    FOR_EACH_OF (const PinballBall, ball, game->state.balls, game->state.ball_count)
        if (ball->id == id)
            return ball;
    return NULL;
}

/* These two give what the referee may change, or NULL. */
static PinballBall *ball_of(Pinball *game, uint32_t id) {
    return (PinballBall *)pinball_ball(game, id);
}

static Face *face_of(Pinball *game, uint32_t id) {
    return (Face *)faces_find(&game->world, id);
}

static const Source *plunger_of(const Pinball *game) {
    return &faces_plunger(&game->table.world)->source;
}

/* Pays for a feat, if it is of a kind that earns anything, and tells of it. */
static void note(Pinball *game, PinballBall *ball, FeatKind kind, Vec2 at, double radius) {
    PinballState *state = &game->state;
    int64_t points = (int64_t)points_of[kind] * ball->generation;
    state->score = state->score + points < TOP_SCORE ? state->score + points : TOP_SCORE;
    ball->has_scored |= points > 0;
    if (state->feat_count < MOST_FEATS)
        state->feats[state->feat_count++] = (Feat){kind, at, radius, points, ball->generation};
}

/* ---- Balls that come into play ---- */

/* Returns false if there is no room for it. */
static bool add_ball(Pinball *game, Vec2 at, Vec2 velocity, int generation) {
    PinballState *state = &game->state;
    FaceRules rules = faces_physics(&game->table.rules);
    FaceRecipe recipe = plunger_of(game)->recipe;
    uint32_t id = game->world.core.next_id;
    long now = state->ticks;
    recipe.velocity = velocity;
    rules.anger = false;
    if (state->ball_count == MOST_BALLS || faces_spawn(&game->world, &rules, at, recipe, generation) != BOUNCE_OK)
        return false;
    state->balls[state->ball_count++] = (PinballBall){
        id, generation, .last_target = NO_BODY, .place = at, .bumped = now - RATTLE, .flipped = now, .moved = now};
    return true;
}

/* A target that has strayed onto the plunger would end the game, so it is taken off. */
static bool launch(Pinball *game, double power, int generation) {
    const Source *plunger = plunger_of(game);
    Faces *world = &game->world;
    for (size_t i = world->faces.count; i-- > 0;)
        if (face_is_on_plunger(&world->faces.items[i], plunger) && !ball_of(game, world->faces.items[i].id))
            faces_remove(world, &world->faces.items[i]);
    return add_ball(game, plunger->at, vec2_scale(plunger->recipe.velocity, power), generation);
}

bool pinball_plunge(Pinball *game, double power) {
    bool is_sent = pinball_is_waiting(game) && launch(game, power, game->state.next_generation);
    game->state.plunges += is_sent;
    if (is_sent)
        game->state.balls[0].safe_until = game->state.ticks + GRACE;
    return is_sent;
}

/* An eye leaves by its own side of the face, which is -1 or 1; or, if that is blocked, by the nearest way that is not.
 */
static void let_eye_out(Pinball *game, Face target, int side) {
    enum { WAYS = 12 };
    const Source *plunger = plunger_of(game);
    double reach = 1.01 * (target.radius + plunger->recipe.radius), speed = vec2_length(plunger->recipe.velocity) / 3;
    for (int i = 0; i < WAYS; i++) {
        int steps = i % 2 == 0 ? -i / 2 : (i + 1) / 2; /* 0, 1, -1, 2, ... */
        Vec2 way = vec2_from_angle(2 * PI * (steps + 1) / WAYS);
        way.x *= side;
        if (add_ball(game, vec2_add_scaled(target.position, way, reach), vec2_add_scaled(target.velocity, way, speed),
                     EYE_GENERATION))
            return;
    }
}

/* ---- Scoring ---- */

/* If the eyes came out every time, they would fill faces faster than they drain, and no game would end. */
static void hit_target(Pinball *game, PinballBall *ball, Face *target) {
    bool is_full = ++target->generation >= FULL_GENERATION;
    FeatKind kind = !is_full ? FEAT_HIT : game->state.ball_count == 1 ? FEAT_FULL : FEAT_JACKPOT;
    Face was = *target;
    ball->last_target = target->id;
    ball->hit = game->state.ticks;
    ball->generation = int_lesser(ball->generation + 1, TOP_MULTIPLIER);
    target->generation = is_full ? 1 : target->generation;
    note(game, ball, kind, was.position, was.radius);
    if (kind != FEAT_FULL)
        return;
    let_eye_out(game, was, -1);
    let_eye_out(game, was, 1);
}

/* A ball that rolls on a face makes many little hops, each too slow to lift it by its own radius. */
static bool is_a_blow(const Pinball *game, const Contact *contact) {
    const double least = 0.05; /* m/s, for a table without gravity */
    return contact->strength >
           greater(sqrt(2 * game->table.rules.physics.gravity * plunger_of(game)->recipe.radius), least);
}

static void judge_collision(Pinball *game, const Contact *contact) {
    PinballBall *balls[] = {ball_of(game, contact->ids[0]), ball_of(game, contact->ids[1])};
    if (!balls[0] == !balls[1] || !is_a_blow(game, contact))
        return;
    PinballBall *ball = balls[0] ? balls[0] : balls[1];
    Face *target = face_of(game, contact->ids[balls[0] ? 1 : 0]);
    if (target && (target->id != ball->last_target || game->state.ticks - ball->hit >= RATTLE))
        hit_target(game, ball, target);
}

static void judge_bounce(Pinball *game, PinballBall *ball, const Contact *contact) {
    const Fixture *fixture = faces_find_fixture(&game->world, contact->fixture);
    long now = game->state.ticks;
    if (!fixture)
        return;
    if (fixture->kind == FIXTURE_FLIPPER && fixture->rotor.is_pressed)
        ball->flipped = now;
    bool is_bumper = fixture_kick(fixture).speed > 0;
    if (now - ball->bumped < RATTLE || !(is_bumper || (fixture->kind == FIXTURE_SPINNER && is_a_blow(game, contact))))
        return;
    ball->bumped = now;
    if (is_bumper)
        note(game, ball, FEAT_BUMPER, fixture->peg.centre, fixture->peg.radius);
    else
        note(game, ball, FEAT_SPINNER, fixture->rotor.pivot, fixture->rotor.radius);
}

/* The engine grows both faces at every collision, however slight. Here only the referee may. */
static void take_back_growth(Pinball *game) {
    FOR_EACH (const Contact, contact, &game->world.contacts) {
        for (int side = 0; side < 2 && contact->kind == CONTACT_BODIES; side++) {
            Face *face = face_of(game, contact->ids[side]);
            if (face)
                face->generation--;
        }
    }
}

static void judge_contacts(Pinball *game) {
    take_back_growth(game);
    FOR_EACH (const Contact, contact, &game->world.contacts) {
        PinballBall *ball = ball_of(game, contact->ids[0]);
        if (contact->kind == CONTACT_BODIES)
            judge_collision(game, contact);
        else if (ball)
            judge_bounce(game, ball, contact);
    }
}

/* A ball lights each zone that it enters. When the last is lit they all go out again. */
static void pass_lamps(Pinball *game, PinballBall *ball, Vec2 at) {
    uint32_t all = 0, under = 0;
    int count = 0;
    FOR_EACH (const Fixture, zone, &game->world.fixtures) {
        if (zone->kind != FIXTURE_ZONE || count == MOST_LAMPS)
            continue;
        uint32_t bit = 1U << count++;
        all |= bit;
        under |= box_holds(zone->region.box, (Box2){at, at}) ? bit : 0;
    }
    uint32_t entered = under & ~ball->lamps;
    ball->lamps = under;
    game->state.lit |= entered;
    if (!entered)
        return;
    bool are_all_lit = game->state.lit == all;
    note(game, ball, are_all_lit ? FEAT_ALL_LAMPS : FEAT_LAMP, at, plunger_of(game)->recipe.radius);
    game->state.lit = are_all_lit ? 0 : game->state.lit;
}

/* ---- Balls that leave play, or will not ---- */

static bool is_near_plunger(const Pinball *game, Vec2 at) {
    const Source *plunger = plunger_of(game);
    return vec2_length(vec2_sub(at, plunger->at)) < NEAR_PLUNGER * plunger->recipe.radius;
}

/* A ball that has fallen back to the plunger is not lost. Nor is one that has had no chance: so often as it has not
 * scored, and otherwise once in a turn. */
static bool gives_back(Pinball *game, const PinballBall *ball, Vec2 at) {
    PinballState *state = &game->state;
    if (state->ticks - ball->flipped > LONGEST_AWAY)
        return false;
    if (is_near_plunger(game, at))
        return true;
    if (state->ticks >= ball->safe_until || (ball->has_scored && state->has_been_saved))
        return false;
    state->has_been_saved |= ball->has_scored;
    return true;
}

/* One that is given back while others are in play is sent out again at once. */
static void take_off(Pinball *game, int index, Vec2 at) {
    PinballState *state = &game->state;
    PinballBall ball = state->balls[index];
    const Face *face = face_of(game, ball.id);
    bool is_given_back = gives_back(game, &ball, at);
    if (face)
        faces_remove(&game->world, face);
    state->balls[index] = state->balls[--state->ball_count];
    if (state->ball_count == 0) {
        state->turns_left -= !is_given_back;
        state->next_generation = is_given_back ? ball.generation : 1;
        state->has_been_saved &= is_given_back;
        state->turn_ended = state->ticks;
    } else if (is_given_back && (is_given_back = launch(game, 1, ball.generation))) {
        state->balls[state->ball_count - 1].flipped = ball.flipped; /* so that it cannot go round for ever */
    }
    note(game, &ball, is_given_back ? FEAT_RETURN : FEAT_LOSS, at, plunger_of(game)->recipe.radius);
}

static bool is_on_the_floor(const Contact *contact) {
    return contact->kind == CONTACT_WALL && !contact->fixture && contact_normal(contact).y < 0;
}

/* Whether a ball has gone down a drain or onto the floor in the last tick; and if so, where. */
static bool has_fallen(const Faces *world, uint32_t id, Vec2 *at) {
    FOR_EACH (const FaceExit, exit, &world->exits) {
        *at = exit->face.position;
        if (exit->face.id == id)
            return true;
    }
    FOR_EACH (const Contact, contact, &world->contacts) {
        *at = vec2_add(vec2_from_vec3(contact_position(contact)), (Vec2){0, contact->radii[0]});
        if (contact->ids[0] == id && is_on_the_floor(contact))
            return true;
    }
    return false;
}

static bool holds_a_flipper(const Faces *world) {
    FOR_EACH (const Fixture, fixture, &world->fixtures)
        if (fixture->kind == FIXTURE_FLIPPER && fixture->rotor.is_pressed)
            return true;
    return false;
}

/* Throws it up and to one side, hard enough to clear what it has lodged in. */
static void shake(Pinball *game, PinballBall *ball, Face face) {
    FaceRules rules = faces_physics(&game->table.rules);
    double speed = sqrt(2 * greater(rules.gravity, 1) * SHAKE_HEIGHT * face.radius);
    face.velocity = vec2_scale(vec2_from_angle(random_between(&game->world.core.random, PI / 6, 5 * PI / 6)), speed);
    faces_edit(&game->world, &rules, face);
    ball->moved = game->state.ticks;
    game->state.shakes++;
    note(game, ball, FEAT_SHAKE, face.position, face.radius);
}

static void watch_ball(Pinball *game, int index) {
    PinballBall *ball = &game->state.balls[index];
    Face *face = face_of(game, ball->id);
    long now = game->state.ticks;
    Vec2 fell_at = ball->place;
    if (has_fallen(&game->world, ball->id, &fell_at) || !face) {
        take_off(game, index, fell_at);
        return;
    }
    face->generation = ball->generation;
    pass_lamps(game, ball, face->position);
    bool has_moved = vec2_length(vec2_sub(face->position, ball->place)) > face->radius;
    bool may_be_cradled = !has_moved && holds_a_flipper(&game->world);
    ball->place = has_moved ? face->position : ball->place;
    ball->flipped += may_be_cradled; /* such time does not count */
    ball->moved = has_moved ? now : ball->moved + may_be_cradled;
    bool is_still = now - ball->moved > LONGEST_STILL, is_out_of_reach = now - ball->flipped > LONGEST_AWAY;
    game->state.timeouts += is_out_of_reach;
    if (is_out_of_reach || (is_still && is_near_plunger(game, face->position)))
        take_off(game, index, face->position);
    else if (is_still)
        shake(game, ball, *face);
}

/* Sources make targets, while the table has room for them. One that pours a flood in a single tick loses the excess. */
static void hold_back_sources(Faces *world) {
    FOR_EACH (Fixture, fixture, &world->fixtures)
        if (fixture->kind == FIXTURE_SOURCE && world->faces.count >= MAX_TABLE_FACES)
            fixture->source.wait = greater(fixture->source.wait, 2 * TICK_SECONDS);
    for (size_t i = world->faces.count; i-- > 0 && world->faces.count > MOST_FACES;)
        faces_remove(world, &world->faces.items[i]);
}

/* The floor is a drain for a target that falls, too. */
static void drop_fallen_targets(Pinball *game) {
    Faces *world = &game->world;
    FOR_EACH (const Contact, contact, &world->contacts) {
        const Face *face = is_on_the_floor(contact) ? faces_find(world, contact->ids[0]) : NULL;
        if (face && !ball_of(game, face->id) && game->table.rules.physics.gravity > 0)
            faces_remove(world, face);
    }
}

void pinball_tick(Pinball *game) {
    game->state.feat_count = 0;
    game->state.ticks++;
    bounce_step(faces_under(&game->world, &game->table.rules));
    hold_back_sources(&game->world);
    judge_contacts(game);
    drop_fallen_targets(game);
    for (int i = game->state.ball_count; i-- > 0;)
        watch_ball(game, i);
}
