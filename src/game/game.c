#include "game/game.h"

#include "platform/clock.h"

enum { MOST_WORK = 400000 }; /* faces and events, summed over the ticks */

static void end_at(Flight *flight, const Contact *contact, int side, const Fixture *fixture) {
    Vec2 at = vec2_from_vec3(contact_position(contact));
    Vec2 onward = vec2_scale(vec2_from_vec3(contact_normal(contact)), side ? -1 : 1);
    array_push(&flight->points, vec2_add_scaled(at, onward, -contact->radii[side]));
    flight->has_contact = true;
    flight->struck = contact->ids[!side];
    flight->struck_radius = contact->radii[!side];
    flight->struck_at = vec2_add_scaled(at, onward, flight->struck_radius);
    if (fixture && fixture->kind == FIXTURE_SPINNER) {
        Vec2 blade = vec2_sub(at, fixture->rotor.pivot);
        flight->spinner = fixture->rotor;
        flight->spinner.angle = maths_atan2(blade.y, blade.x) / DEGREE;
    }
}

/* Ends the flight at a contact of the last tick, if there is one. Tells whether the shot has only glided on an arc. */
static bool follow_contacts(Flight *flight, const Attempt *attempt) {
    bool has_glided = false;
    FOR_EACH (const Contact, contact, &attempt->world.contacts) {
        int side = contact->ids[1] == attempt->shot;
        if (contact->ids[side] != attempt->shot)
            continue;
        const Fixture *fixture = faces_find_fixture(&attempt->world, contact->fixture);
        has_glided = fixture && fixture->kind == FIXTURE_ARC && attempt->level->rules.physics.wall_restitution == 0;
        if (!has_glided) {
            end_at(flight, contact, side, fixture);
            break;
        }
    }
    return has_glided;
}

void flight_follow(Flight *flight, Attempt *attempt, double degrees) {
    flight->degrees = degrees;
    flight->has_contact = false;
    flight->struck = NO_BODY;
    flight->spinner = (Rotor){0};
    flight->points.count = 0;
    attempt_move(attempt, move_shot(degrees));
    const Face *shot = faces_find(&attempt->world, attempt->shot);
    bool is_gliding = false;
    for (size_t work = 0; shot && !flight->has_contact && attempt_is_running(attempt) && work < MOST_WORK;) {
        bool was_gliding = is_gliding;
        array_push(&flight->points, shot->position);
        attempt_tick(attempt);
        is_gliding = follow_contacts(flight, attempt);
        flight->has_contact |= was_gliding && !is_gliding;
        shot = faces_find(&attempt->world, attempt->shot);
        work += attempt->world.faces.count + attempt->world.work.events;
    }
}

#define SECONDS_A_PASS 0.008 /* the longest that it works or waits */
enum { SWEEP_TICKS = 1500, MOST_TRACED = 16, TICKS_A_DOT = 3 };

static void free_trace(Trace *trace) {
    array_free(&trace->shot);
    array_free(&trace->others);
}

static void forget_traces(Game *game, int from) {
    for (int i = from; i < MAX_SHOTS; i++)
        free_trace(&game->earlier[i]);
}

/* The world has been changed by a move, so what was worked out from it no longer holds. */
static void begin_era(Game *game) {
    const Trace *earlier = &game->earlier[int_clamp(game_shots_fired(game), 0, MAX_SHOTS - 1)];
    game->era++;
    game->flight.points.count = 0;
    game->hint = game->hint == HINT_OFF || game->hint == HINT_FAILED ? HINT_OFF : HINT_WANTED;
    if (game_is_aiming(game) && earlier->shot.count > 0)
        game->aim = earlier->degrees;
}

void game_open(Game *game, const LevelWorld *world) {
    const Level *level = &world->level;
    worker_wait(game->worker, INFINITY); /* a job reads the level */
    level_copy(&game->level, level);
    attempt_begin(&game->attempt, &game->level);
    forget_traces(game, 0);
    free_trace(&game->trace);
    game->misses = 0;
    game->hint = HINT_OFF;
    game->started_over = game->wants_solution_laid = false;
    game->aim = level_opening_aim(level);
    begin_era(game);
}

void game_close(Game *game) {
    worker_close(game->worker);
    level_free(&game->level);
    attempt_free(&game->attempt);
    forget_traces(game, 0);
    free_trace(&game->trace);
    array_free(&game->flight.points);
    attempt_free(&game->job.attempt);
    array_free(&game->job.flight.points);
    sweep_free(&game->job.sweep);
}

const Trace *game_earlier_trace(const Game *game) {
    int shot = game_shots_fired(game) - !game_is_aiming(game);
    if (shot < MAX_SHOTS && game->earlier[shot].shot.count > 0)
        return &game->earlier[shot];
    return shot > 0 && game_is_aiming(game) ? &game->earlier[shot - 1] : NULL;
}

void game_aim(Game *game, double degrees) {
    game->aim = fmod(fmod(round(degrees * 10), 3600) + 3600, 3600) / 10;
}

/* Keeps the trace of the shot that is under way. Those of later shots go, unless it has been fired just as before. */
static void keep_trace(Game *game) {
    int shot = game_shots_fired(game) - 1;
    if (game->trace.shot.count == 0)
        return;
    forget_traces(game, shot + (game->earlier[shot].degrees == game->trace.degrees));
    SWAP(Trace, game->earlier[shot], game->trace);
    free_trace(&game->trace);
}

static void count_miss(Game *game) {
    game->misses += !game->miss_is_counted && game->attempt.verdict != VERDICT_WON;
    game->miss_is_counted = true;
}

void game_ask_for_hint(Game *game) {
    game->hint = game->hint == HINT_OFF || game->hint == HINT_FAILED ? HINT_WANTED : HINT_OFF;
}

static void do_job(void *any) {
    GameJob *job = any;
    if (job->kind == JOB_FLIGHT)
        flight_follow(&job->flight, &job->attempt, job->aim);
    else if (sweep_continue(&job->sweep, SWEEP_TICKS))
        job->advice = hint_advice(&job->sweep);
}

/* Returns false if there is nothing to do. */
static bool start_job(Game *game) {
    GameJob *job = &game->job;
    bool is_aiming = game_is_aiming(game);
    if (is_aiming && (game->flight.points.count == 0 || game->flight.degrees != game->aim))
        job->kind = JOB_FLIGHT;
    else if (is_aiming && (game->hint == HINT_WANTED || game->hint == HINT_SEARCHING))
        job->kind = JOB_SWEEP;
    else
        return false;
    if (job->kind != JOB_SWEEP) {
        attempt_copy(&job->attempt, &game->attempt);
    } else if (game->hint == HINT_WANTED) {
        sweep_begin(&job->sweep, &game->attempt);
        game->hint = HINT_SEARCHING;
    }
    job->era = game->era;
    job->aim = game->aim;
    worker_start(game->worker, do_job, job);
    return true;
}

static void add_to_trace(Game *game) {
    const Attempt *attempt = &game->attempt;
    const FaceArray *faces = &attempt->world.faces;
    bool dots_others = faces->count <= MOST_TRACED && game->trace.shot.count % TICKS_A_DOT == 0;
    FOR_EACH (const Face, face, faces) {
        long goal = level_goal_of(&game->level, face->id);
        if (face->id == attempt->shot)
            array_push(&game->trace.shot, face->position);
        else if (dots_others && goal >= 0 && face->generation > game->level.goals.items[goal].start)
            array_push(&game->trace.others, face->position);
    }
}

/* One frame may show a retry, a new shot and its first tick all at once. */
void game_follow(Game *game, const LevelWorld *world, uint64_t run, bool is_tick) {
    const Attempt *now = &world->attempt;
    bool has_jumped = run != game->run, has_changed = has_jumped || !moves_are_equal(&now->moves, &game->attempt.moves);
    bool was_running = attempt_is_running(&game->attempt);
    if (has_jumped && game_shots_fired(game) > 0) {
        keep_trace(game);
        count_miss(game);
    }
    if (has_changed && attempt_shots_fired(now) > 0 && !attempt_awaits_a_move(now)) {
        free_trace(&game->trace);
        game->trace.degrees = game->aim = now->moves.items[now->moves.count - 1].degrees;
        game->started_over = game->miss_is_counted = false;
        game->to_do_before = now->to_do;
    }
    game->run = run;
    attempt_copy(&game->attempt, now);
    game->attempt.level = &game->level;

    bool has_flown = is_tick && was_running && !has_changed;
    if (has_flown)
        add_to_trace(game);
    if (has_flown && game_is_aiming(game)) {
        if (now->to_do >= game->to_do_before)
            count_miss(game);
        keep_trace(game);
    }
    if (has_changed || (has_flown && game_is_aiming(game)))
        begin_era(game);
}

static void take_advice(Game *game) {
    Advice advice = game->job.advice;
    game->hinted = advice.arc;
    game->hint = advice.kind == ADVICE_AIM ? HINT_SHOWN : HINT_FAILED;
    if (advice.kind == ADVICE_START_OVER && !game->started_over) {
        game->started_over = game->wants_solution_laid = true;
        game->hint = HINT_WANTED;
    }
}

static void take_job(Game *game) {
    GameJob *job = &game->job;
    if (job->era == game->era && job->kind == JOB_FLIGHT) {
        SWAP(Flight, game->flight, job->flight);
    } else if (job->era == game->era && game->hint == HINT_SEARCHING) {
        game->searched = job->sweep.done;
        if (job->sweep.done == SWEEP_AIMS)
            take_advice(game);
    }
    job->kind = JOB_NONE;
}

bool game_work(Game *game) {
    double deadline = clock_seconds() + SECONDS_A_PASS;
    bool has_worked = false;
    while (!game->wants_solution_laid && clock_seconds() < deadline &&
           (game->job.kind != JOB_NONE || start_job(game))) {
        has_worked = true;
        if (worker_wait(game->worker, greater(deadline - clock_seconds(), 0)))
            take_job(game);
    }
    return has_worked;
}
