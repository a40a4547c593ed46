#include "screens/play/hand.h"

#define GRID 0.01
#define LEAST_DRAG 0.04   /* a shorter one is a click */
#define REPEAT_DELAY 0.25 /* seconds */

static bool hand_can_place(const Play *play, MoveKind kind) {
    return game_shots_fired(&play->game) == 0 && attempt_pieces_left(&play->game.attempt, kind) > 0;
}

bool hand_is_outside(const Play *play, Vec2 at, double margin) {
    return !box_has(box_grown(box_centred(faces_half(&play->game.level.world)), margin), at);
}

void hand_retry(Play *play) {
    play_send(play, (Command){.kind = COMMAND_RETRY});
}

void hand_choose(Play *play, MoveKind tool) {
    hand_let_go(play);
    if (tool != MOVE_SHOOT && game_shots_fired(&play->game) > 0)
        hand_retry(play);
    play->hand.tool = tool == MOVE_SHOOT || attempt_pieces_left(&play->game.attempt, tool) > 0 ? tool : MOVE_SHOOT;
}

void hand_take_next_tool(Play *play) {
    play->hand.tool = hand_can_place(play, MOVE_WALL)  ? MOVE_WALL
                      : hand_can_place(play, MOVE_PEG) ? MOVE_PEG
                                                       : MOVE_SHOOT;
}

void hand_follow_pieces(Play *play, int more) {
    if (more > 0 && play->game.attempt.moves.count + 1 == play->game.level.par) /* another would cost a star */
        play->hand.tool = MOVE_SHOOT;
    else if (more > 0 ? !hand_can_place(play, play->hand.tool) : play->hand.grip == GRIP_NONE)
        hand_take_next_tool(play);
}

/* Lifting a piece and putting it down again are one step of undo. */
bool hand_make(Play *play, Move move) {
    const char *refusal = attempt_refusal(&play->game.attempt, move);
    effects_add_cue(&play->shell->effects,
                    (Cue){refusal ? CUE_WALL : CUE_POP, move.kind == MOVE_SHOOT ? 0.2 : 0.08, 0.8, 0});
    if (refusal) {
        notices_remark(&play->shell->notices, "No: %s", refusal);
        return false;
    }
    if (move.kind == MOVE_SHOOT)
        play->hand.tool = MOVE_SHOOT;
    else if (play->hand.grip == GRIP_NONE || !play->hand.was_placed)
        play_send(play, (Command){.kind = COMMAND_MARK});
    play_send(play, move_command(move));
    return true;
}

static void remove_piece(Play *play, int move) {
    play_send(play, (Command){.kind = COMMAND_MARK});
    play_send(play, (Command){COMMAND_LIFT, .id = (uint32_t)move});
}

static Vec2 on_grid(const Play *play, Vec2 point) {
    Vec2 half = faces_half(&play->game.level.world),
         most = {floor(half.x / GRID + 1e-9) * GRID, floor(half.y / GRID + 1e-9) * GRID};
    return vec2_snapped((Vec2){clamp(point.x, -most.x, most.x), clamp(point.y, -most.y, most.y)}, GRID);
}

static bool is_on_pad(const Play *play, Vec2 at) {
    const Pad *pad = &play->game.level.pad;
    return vec2_length(vec2_sub(at, pad->at)) < pad->radius + 0.02;
}

/* The far end of a wall that reaches toward a point, as far as it may. */
static Vec2 wall_end(const Play *play, Vec2 from, Vec2 toward) {
    Vec2 way = vec2_sub(toward, from), end = on_grid(play, toward);
    double longest = play->game.level.walls.length;
    for (int shorter = 0; vec2_length(vec2_sub(end, from)) > longest; shorter++)
        end = on_grid(play, vec2_add_scaled(from, vec2_unit(way), longest - shorter * GRID / 2));
    return end;
}

static Move shifted(const Play *play, Move piece, Vec2 by) {
    Vec2 half = faces_half(&play->game.level.world);
    Box2 box = box_between(piece.from, piece.kind == MOVE_WALL ? piece.to : piece.from);
    by = vec2_snapped((Vec2){clamp(by.x, -half.x - box.low.x, half.x - box.high.x),
                             clamp(by.y, -half.y - box.low.y, half.y - box.high.y)},
                      GRID);
    piece.from = on_grid(play, vec2_add(piece.from, by));
    piece.to = piece.kind == MOVE_WALL ? on_grid(play, vec2_add(piece.to, by)) : piece.to;
    return piece;
}

void hand_move(Play *play, Vec2 at) {
    PlayHand *hand = &play->hand;
    Vec2 offset = vec2_sub(at, play->game.level.pad.at);
    hand->at = at;
    hand->is_present = true;
    if (hand->grip == GRIP_AIM && !is_on_pad(play, at)) {
        game_aim(&play->game, atan2(offset.y, offset.x) * (180 / PI));
        hand->has_aimed = true;
    } else if (hand->grip == GRIP_END) {
        hand->piece.to = wall_end(play, hand->piece.from, at);
    } else if (hand->grip == GRIP_WHOLE) {
        hand->piece = shifted(play, hand->lifted, vec2_sub(at, hand->pressed_at));
    }
}

/* The number of the move that placed the piece there, or -1. */
static int piece_at(const Play *play, Vec2 at) {
    const Moves *moves = &play->game.attempt.moves;
    for (int i = moves->count; i-- > 0;) {
        if (moves->items[i].kind == MOVE_SHOOT)
            continue;
        Fixture piece = attempt_piece(&play->game.level, moves->items[i]);
        if (fixture_distance(&piece, at) < play->hand.reach / (piece.kind == FIXTURE_WALL ? 1 : 2))
            return i;
    }
    return -1;
}

/* A wall that is taken by an end swings about the other. */
static void lift(Play *play, int move) {
    PlayHand *hand = &play->hand;
    hand->piece = hand->lifted = play->game.attempt.moves.items[move];
    hand->was_placed = true;
    double reach = lesser(1.3 * hand->reach, vec2_length(vec2_sub(hand->piece.to, hand->piece.from)) / 3);
    if (hand->piece.kind == MOVE_WALL && vec2_length(vec2_sub(hand->at, hand->piece.from)) < reach)
        SWAP(Vec2, hand->piece.from, hand->piece.to);
    bool by_end = hand->piece.kind == MOVE_WALL && vec2_length(vec2_sub(hand->at, hand->piece.to)) < reach;
    hand->grip = by_end ? GRIP_END : GRIP_WHOLE;
    remove_piece(play, move);
}

void hand_press(Play *play, bool has_retried) {
    PlayHand *hand = &play->hand;
    if (!(has_retried || game_is_aiming(&play->game)) || hand->grip != GRIP_NONE)
        return;
    int piece = is_on_pad(play, hand->at) ? -1 : piece_at(play, hand->at);
    hand->pressed_at = hand->at;
    hand->was_placed = false;
    if (piece >= 0 && game_shots_fired(&play->game) > 0) {
        notices_remark(&play->shell->notices, "Retry first, to move a piece");
    } else if (piece >= 0) {
        lift(play, piece);
    } else if (hand->tool == MOVE_SHOOT || is_on_pad(play, hand->at)) {
        hand->grip = GRIP_AIM;
        hand_move(play, hand->at);
    } else {
        hand->piece = hand->lifted = (Move){hand->tool, .from = on_grid(play, hand->at)};
        hand->piece.to = hand->tool == MOVE_WALL ? hand->piece.from : hand->piece.to;
        hand->grip = hand->tool == MOVE_WALL ? GRIP_END : GRIP_WHOLE;
    }
}

bool hand_let_go(Play *play) {
    PlayHand *hand = &play->hand;
    bool had_grip = hand->grip != GRIP_NONE;
    if (hand->grip > GRIP_AIM && hand->was_placed)
        play_send(play, (Command){.kind = COMMAND_UNDO});
    hand->grip = GRIP_NONE;
    return had_grip;
}

static void put_down(Play *play) {
    PlayHand *hand = &play->hand;
    Move piece = hand->piece;
    bool is_click = vec2_length(vec2_sub(hand->at, hand->pressed_at)) < LEAST_DRAG;
    if (piece.kind == MOVE_WALL && !hand->was_placed && is_click) { /* a level one, to be turned by its ends */
        piece.from = on_grid(play, vec2_sub(hand->at, (Vec2){play->game.level.walls.length / 2, 0}));
        piece.to = wall_end(play, piece.from, vec2_add(piece.from, (Vec2){3, 0}));
    }
    bool is_thrown_out = hand->grip == GRIP_WHOLE && hand_is_outside(play, hand->at, 0.03);
    hand->was_placed &= !is_thrown_out && !hand_make(play, piece);
    if (is_thrown_out)
        hand_take_next_tool(play);
}

void hand_release(Play *play) {
    PlayHand *hand = &play->hand;
    if (hand->grip == GRIP_AIM && !is_on_pad(play, hand->at))
        hand_make(play, move_shot(play->game.aim));
    else if (hand->grip > GRIP_AIM)
        put_down(play);
    hand_let_go(play);
}

void hand_remove(Play *play) {
    int piece = piece_at(play, play->hand.at);
    if (hand_let_go(play) || piece < 0 || game_shots_fired(&play->game) > 0)
        return;
    remove_piece(play, piece);
}

void hand_use(Play *play) {
    PlayHand *hand = &play->hand;
    if (hand->grip != GRIP_NONE) {
        hand_release(play);
    } else if (hand->tool == MOVE_SHOOT) {
        hand_make(play, move_shot(play->game.aim));
    } else if (is_on_pad(play, hand->at)) {
        notices_remark(&play->shell->notices, "Move off the pad with the arrow keys");
    } else {
        hand->is_present = true;
        hand_press(play, false);
        if (hand->tool == MOVE_PEG && !hand->was_placed)
            hand_release(play);
    }
}

void hand_turn(Play *play, double degrees) {
    if (!game_is_aiming(&play->game))
        return;
    game_aim(&play->game, play->game.aim + degrees);
    play->hand.has_aimed = true;
}

/* A tap is one step, and holding on repeats it smoothly. */
static double steps_of(PlayHand *hand, double seconds) {
    const double steps_a_second = 40;
    hand->held_seconds = seconds > 0 ? hand->held_seconds + seconds : 0;
    hand->turn = seconds > 0 ? hand->turn + steps_a_second * clamp(hand->held_seconds - REPEAT_DELAY, 0, seconds) : 1;
    double steps = floor(hand->turn);
    hand->turn -= steps;
    return steps;
}

static Vec2 stepped(const Play *play, const Action *arrow, double steps) {
    return on_grid(play, vec2_add_scaled(play->hand.at, (Vec2){arrow->x, arrow->y},
                                         steps * (arrow->kind == ACTION_AIM ? GRID : 2 * GRID)));
}

void hand_arrow(Play *play, const Action *arrow, double seconds) {
    PlayHand *hand = &play->hand;
    double steps = steps_of(hand, seconds);
    if (hand->tool != MOVE_SHOOT || hand->grip > GRIP_AIM)
        hand_move(play, stepped(play, arrow, steps));
    else
        hand_turn(play, steps * (10 * arrow->y - arrow->x) * (arrow->kind == ACTION_AIM ? 0.1 : 1));
}
