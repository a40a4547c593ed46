#include "screens/play/level_screen.h"

#include "modes/faces/fixtures_picture.h"
#include "screens/play/aim_picture.h"
#include "screens/play/ending.h"
#include "screens/play/hand.h"
#include "screens/play/level_panels.h"
#include "screens/play/level_picture.h"
#include "screens/play/ornaments.h"

#define DEMONSTRATION_PAUSE 0.6 /* seconds before each move */
#define RESTS_AFTER 20.0        /* seconds without a move; then the snores and the dots stop, to spare the battery */

enum { MOST_POPPED = 100 }; /* of the faces that are looked at */

static bool is_first_lesson(const Play *play) {
    return play->origin == FROM_CATALOGUE && play->index == 0 && !play->hand.has_aimed &&
           game_shots_fired(&play->game) == 0 && play->game.misses == 0;
}

static void draw_piece_in_hand(const Play *play, const DrawContext *context) {
    const PlayHand *hand = &play->hand;
    bool is_held = hand->grip > GRIP_AIM;
    if (!is_held && (hand->tool == MOVE_SHOOT || !(hand->is_present || hand->uses_keys) || hand->grip == GRIP_AIM))
        return;
    Move move = is_held ? hand->piece : (Move){hand->tool, .from = hand->at, .to = hand->at};
    Fixture piece = attempt_piece(&play->game.level, move);
    bool is_dot = move.kind == MOVE_WALL && vec2_length(vec2_sub(move.to, move.from)) < 0.02;
    Colour colour = stage_outline_colour(is_dot || !attempt_refusal(&play->game.attempt, move), &context->stage);
    fixture_draw_outline(&piece, colour, &context->stage);
    if (move.kind == MOVE_WALL)
        draw_cursor(context->stage.list, context_pixel(context, hand->at), context->stage.line, colour,
                    context->stage.palette->background);
}

static void draw_handles(const Play *play, const DrawContext *context) {
    const Faces *world = &play->game.attempt.world;
    for (size_t i = play->game.level.world.fixtures.count; i < world->fixtures.count; i++)
        if (world->fixtures.items[i].kind == FIXTURE_WALL && game_shots_fired(&play->game) == 0)
            fixture_draw_handles(&world->fixtures.items[i], &context->stage);
}

/* A bar along the top of the arena runs out with the round. */
static void draw_clock(const Play *play, const DrawContext *context) {
    const Attempt *attempt = &play->game.attempt;
    Rect bar = play->area;
    bar.width = (int)(bar.width * attempt->ticks_left / (attempt->level->seconds * TICKS_PER_SECOND));
    bar.height = (int)ceil(3 * context->stage.line);
    if (attempt_is_running(attempt))
        draw_box(context->stage.list, bar, context->stage.palette->accent);
}

static void draw_arena(const Builder *builder, Play *play) {
    const Game *game = &play->game;
    const PlayHand *hand = &play->hand;
    Camera camera = ending_camera(play);
    DrawContext context = play_draw_context(builder, &camera, play->area);
    Liveliness life = {0};
    effects_squash(&play->effects, builder->model->now, &life);
    context.stage.life = context.stage.looks->effects ? &life : NULL;
    context.stage.fraction = builder->model->is_live ? game_fraction(game) : 1;
    context.stage.line *= camera.focal / (play->area.width / 2.0);
    context.now = play->idle_seconds < RESTS_AFTER ? context.now : 0;
    const Trace *trace = game->attempt.verdict == VERDICT_OPEN ? game_earlier_trace(game) : &game->trace;
    bool is_aiming = game_is_aiming(game), is_lesson = is_first_lesson(play) && builder->model->is_live;

    level_draw_ground(&game->attempt, &context);
    if (trace && play->ending.zoom == 0)
        aim_draw_trace(trace, game, &context);
    if (is_aiming)
        aim_draw_hint(game, &context);
    if (is_aiming && !is_lesson)
        aim_draw_flight(game, hand->has_aimed, &context);
    level_draw_cast(&game->attempt, vec2_add(game->level.pad.at, vec2_from_angle(game->aim * (PI / 180))), &context);
    effects_draw(&play->effects, builder->model->now, &context.stage);
    if (is_aiming) {
        draw_handles(play, &context);
        draw_piece_in_hand(play, &context);
    }
    if (is_lesson)
        aim_draw_lesson(game, &context);
    draw_clock(play, &context);
    ending_draw_doorway(play, &context);
}

/* `text` is room for it. */
static const char *tip_for(const Play *play, char *text, size_t size) {
    const Game *game = &play->game;
    if (attempt_is_running(&game->attempt))
        return text_format(text, size, "%.1f s", game->attempt.ticks_left * TICK_SECONDS);
    if (!game_is_aiming(game))
        return "";
    if (game->hint == HINT_WANTED || game->hint == HINT_SEARCHING)
        return "The solver is trying every aim";
    if (game->hint == HINT_SHOWN)
        return game->started_over ? "From here: aim into the green" : "Aim into the green";
    if (game->hint == HINT_FAILED)
        return "The solver has found no way";
    if (play->hand.tool != MOVE_SHOOT && play->hand.uses_keys)
        return play->hand.tool == MOVE_WALL ? "Arrows move; Enter sets each end" : "Arrows move; Enter places a peg";
    if (play->hand.tool != MOVE_SHOOT)
        return play->hand.tool == MOVE_WALL ? "Drag to draw a wall" : "Click to place a peg";
    if (play->origin == FROM_DRAFT && game->level.solution.count == 0)
        return "Win it, and you can share it";
    return play->origin == FROM_CATALOGUE && play->index == 0 && game->misses == 0 ? "Drag from the pad, and let go"
                                                                                   : "";
}

void level_screen(const Builder *builder, Rect body, bool has_panels, Play *play) {
    Ui *ui = builder->ui;
    if (play->awaits_daily) {
        ui_box(ui, ui->whole, 0, ui->palette.margin);
        ui_text(ui, body, ALIGN_MIDDLE, ui->palette.text, "Making the day's puzzle...");
        return;
    }
    PlayLayout layout = play_layout(ui, body, goals_panel_height(ui, play), buttons_panel_height(ui, play));
    play->area = has_panels ? layout.arena : rect_largest_square(body);
    if (ui_draws(ui))
        draw_arena(builder, play);
    play_cover_margins(ui, play->area);
    if (has_panels) {
        char time[NUMBER_BYTES], text[UI_LABEL_BYTES];
        ui_text(ui, layout.tip, ALIGN_MIDDLE, ui->palette.good,
                ui_for_hand(ui, tip_for(play, time, sizeof time), text, sizeof text));
        goals_panel(builder, layout.first, layout.is_upright, play);
        buttons_panel(builder, layout.second, layout.is_upright, play);
    }
    if (play->view == PLAY_LEVEL)
        ending_build_card(builder, play);
}

void level_screen_point(Play *play, const InputEvent *event, Vec2 at) {
    Game *game = &play->game;
    bool is_near = greater(fabs(at.x), fabs(at.y)) < 1.02;
    if (play->awaits_daily)
        return;
    if (event->kind != EVENT_POINTER_LEAVE && (is_near || play->hand.grip != GRIP_NONE))
        hand_move(play, at);
    play->hand.is_present = event->kind != EVENT_POINTER_LEAVE && is_near;
    if (event->kind == EVENT_POINTER_UP && event->pointer.button == BUTTON_LEFT)
        hand_release(play);
    if (event->kind != EVENT_POINTER_DOWN || !is_near)
        return;
    if (event->pointer.button != BUTTON_LEFT) {
        hand_remove(play);
        return;
    }
    /* A press on the pad cuts a hopeless round short, and one anywhere cuts the reason short. */
    bool is_on_pad = vec2_length(vec2_sub(at, game->level.pad.at)) < 1.3 * game->level.pad.radius;
    bool was_over = game->attempt.verdict != VERDICT_OPEN;
    if (was_over)
        ending_skip(play);
    else if (is_on_pad && attempt_is_running(&game->attempt))
        game_retry(game);
    if (!was_over || is_on_pad)
        hand_press(play);
}

typedef struct {
    Play *play;
    const ViewModel *model;
} Listener;

/* Those that a pit has swallowed or a home has taken in. */
static void pop_those_that_have_gone(Play *play, const ViewModel *model, const Camera *camera) {
    const Faces *before = game_tick_before(&play->game), *now = &play->game.attempt.world;
    for (size_t i = 0; i < before->faces.count && now->faces.count < before->faces.count && i < MOST_POPPED; i++) {
        const Face *face = &before->faces.items[i];
        if (!faces_find(now, face->id))
            effects_after_command(&play->effects, model, camera,
                                  (Outcome){OUTCOME_REMOVED, vec3_from_vec2(face->position), face->radius});
    }
}

/* The sounds of hits between faces climb the scale, a step for each of the round. */
static void after_tick(void *any) {
    Play *play = ((Listener *)any)->play;
    Effects *effects = &play->effects;
    Camera camera = ending_camera(play);
    size_t first = effects->cue_count;
    effects_after_tick(effects, ((Listener *)any)->model, &camera);
    for (Cue *cue = effects->cues + first; cue < effects->cues + effects->cue_count; cue++)
        if (cue->kind == CUE_HIT || cue->kind == CUE_LEVEL)
            *cue = (Cue){CUE_CHIME, synth_size_of_step(play->game.attempt.hits), greater(cue->loudness, 0.6), cue->pan};
    pop_those_that_have_gone(play, ((Listener *)any)->model, &camera);
}

static void demonstrate(Play *play) {
    Moves *moves = &play->demonstration;
    if (moves->count == 0 || !game_is_aiming(&play->game) || play->idle_seconds < DEMONSTRATION_PAUSE)
        return;
    moves->count = hand_make(play, moves->items[0]) ? moves->count - 1 : 0;
    for (int i = 0; i < moves->count; i++)
        moves->items[i] = moves->items[i + 1];
    play->idle_seconds = 0;
}

bool level_screen_pass(Play *play, const ViewModel *model, double seconds) {
    if (play->awaits_daily)
        return true;
    bool with_motion = model_looks(model)->effects;
    play->hand.deaf_seconds -= seconds;
    demonstrate(play);
    bool moves = game_pass(&play->game, seconds, after_tick, &(Listener){play, model});
    play->demonstration.count = play->game.attempt.verdict == VERDICT_OPEN ? play->demonstration.count : 0;
    moves |= ending_pass(play, with_motion, seconds);
    bool is_lively = with_motion && play->idle_seconds < RESTS_AFTER;
    play->idle_seconds = moves ? 0 : play->idle_seconds + seconds;
    return moves || is_lively || play->demonstration.count > 0 ||
           effects_are_moving(&play->effects, model->now - seconds);
}
