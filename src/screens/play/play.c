#include "screens/play/play.h"

#include "game/level_text.h"
#include "modes/faces/faces_commands.h"
#include "screens/play/editor_screen.h"
#include "screens/play/ending.h"
#include "screens/play/hand.h"
#include "screens/play/level_screen.h"
#include "screens/play/map_screen.h"

#include <string.h>

bool play_close(Play *play, Error *error) {
    game_close(&play->game);
    draft_free(&play->draft);
    attempt_free(&play->scratch);
    catalogue_free(&play->saved);
    bool good = campaign_close(&play->campaign, error);
    *play = (Play){0};
    return good;
}

ViewModel play_shown(Play *play, const ViewModel *model) {
    Error unused;
    ViewModel own = *model;
    play->frame = (Frame){mode_find(faces_mode.name, &unused),        &faces_mode,     &play->game.attempt.world,
                          .opened_modes = model->frame->opened_modes, .is_tick = true, .references = 1};
    memcpy(&play->frame.setup.rules, &play->game.level.rules, sizeof(FacesRules));
    play->frame.rules.of[play->frame.mode_index] = play->frame.setup.rules;
    play->frame.ticks = lround(play->game.attempt.world.core.clock - play->game.level.world.core.clock);
    own.frame = &play->frame;
    own.is_playing = true;
    return own;
}

void play_build(const Builder *builder, Rect body, bool has_panels, Play *play) {
    Ui *ui = builder->ui;
    PlayView view = play->view;
    bool was_new = play->view_is_new;
    if (was_new)
        ui->focused = 0;
    ui->is_enabled &= play->hand.grip == GRIP_NONE;
    if (view == PLAY_MAP)
        map_screen(builder, body, play);
    else if (view == PLAY_EDITOR)
        editor_screen(builder, body, play);
    else
        level_screen(builder, body, has_panels, play);
    play->view_is_new &= !was_new || play->view != view;
    if (play->view != view)
        ui->focused = 0;
}

void play_point(Play *play, const InputEvent *event) {
    Camera camera = camera_for(faces_mode.framing, (View){0}, play->area);
    Vec2 at = event->kind == EVENT_POINTER_LEAVE ? play->hand.at
                                                 : vec2_from_vec3(camera_unproject(&camera, event->pointer.at));
    play->idle_seconds = 0;
    play->hand.uses_keys &= event->kind == EVENT_POINTER_LEAVE;
    if (play->view == PLAY_LEVEL && !rect_is_empty(play->area))
        level_screen_point(play, event, at);
    else if (play->view == PLAY_EDITOR && !rect_is_empty(play->area))
        editor_screen_point(play, event, at);
}

bool play_pass(Play *play, const ViewModel *model, double seconds) {
    bool moves = route_pass(play) && play_is_open(play);
    if (play->wants_scene && model->frame->world && model->frame->mode == &faces_mode) {
        route_to_editor(play, model->frame);
        moves = true;
    }
    if (play->view != PLAY_LEVEL)
        return moves || play->wants_scene || (play_is_open(play) && play->view_is_new);
    ViewModel own = play_shown(play, model);
    return level_screen_pass(play, &own, seconds) || moves;
}

static void ask_for_hint(Play *play) {
    if (play->game.misses >= MISSES_FOR_A_HINT)
        game_ask_for_hint(&play->game);
    else
        notices_remark(play->notices, "There is a hint after three misses");
    hand_choose(play, MOVE_SHOOT);
}

static void do_game_action(const Builder *builder, Play *play, GameAction action) {
    if (action == GAME_MAKE || (action == GAME_OPEN && !play_is_open(play) && play->was_editing)) {
        order_command(builder->orders, builder->model, command_with_text(COMMAND_MODE, faces_mode.name));
        play->wants_scene = true;
    } else if (action == GAME_HINT) {
        if (play->view == PLAY_LEVEL && !play->awaits_daily)
            ask_for_hint(play);
    } else if (play_is_open(play)) {
        route_to_map(play);
    } else {
        route_in(play);
    }
}

/* Each press backs out of one thing. */
static void back_out(Play *play) {
    if (play->view == PLAY_LEVEL && hand_let_go(play))
        return;
    if (play->view == PLAY_EDITOR && play->draft.picked)
        play->draft.picked = 0;
    else if (play->view == PLAY_LEVEL && play->origin == FROM_DRAFT)
        route_to_editor(play, NULL);
    else if (play->view == PLAY_LEVEL)
        route_to_map(play);
    else
        route_out(play);
}

static void do_in_level(Play *play, const Action *action) {
    Game *game = &play->game;
    ActionKind kind = action->kind;
    if (kind == ACTION_CLICK || kind == ACTION_PAUSE || kind == ACTION_GRAB) {
        if (game->attempt.verdict != VERDICT_OPEN)
            ending_skip(play);
        else if (game_is_aiming(game) && play->hand.deaf_seconds <= 0)
            hand_use(play);
    } else if (kind == ACTION_REWIND || kind == ACTION_RETRY) {
        hand_let_go(play);
        game_retry(game);
    } else if (kind == ACTION_UNDO && action->x == 0 && !hand_let_go(play)) {
        bool takes_piece = game_shots_fired(game) == 0;
        game_undo(game);
        if (takes_piece)
            hand_take_next_tool(play);
    } else if (kind == ACTION_ERASE) {
        hand_remove(play);
    } else if (kind == ACTION_TOOL) {
        hand_choose(play, strcmp(action->name, "tool_wall") == 0  ? MOVE_WALL
                          : strcmp(action->name, "tool_peg") == 0 ? MOVE_PEG
                                                                  : MOVE_SHOOT);
    }
}

/* Those that are about the window, and not about a world. */
static bool is_the_toys(const Action *action) {
    if (action->kind == ACTION_TOGGLE)
        return settings_named(action->subject)->kind != SETTING_RULE && settings_named(action->subject)->mode < 0 &&
               strncmp(action->subject, "lab.", strlen("lab.")) != 0;
    return action->kind == ACTION_SHEET || action->kind == ACTION_FOCUS ||
           (action->kind == ACTION_FILE && action->x != FILE_BODIES && action->x != FILE_MEASUREMENTS);
}

bool play_do(const Builder *builder, Play *play, const Action *action, bool by_key) {
    bool is_arrow = action->kind == ACTION_POINT || action->kind == ACTION_AIM;
    bool is_gallery = action->kind == ACTION_SHEET && action->x == SHEET_GALLERY;
    if (action->kind != ACTION_GAME && !play_is_open(play))
        return false;
    play->idle_seconds = 0;
    play->came_by_key = play->hand.uses_keys = by_key;
    if (action->kind == ACTION_GAME) {
        do_game_action(builder, play, (GameAction)action->x);
    } else if (is_gallery && by_key) {
        route_to_map(play);
    } else if (is_gallery || (action->kind == ACTION_MODE && action->subject)) {
        route_out(play);
        return false;
    } else if (action->kind == ACTION_MODE) { /* Tab */
        ui_move_focus(builder->ui, 1);
    } else if (action->kind == ACTION_QUIT) {
        back_out(play);
    } else if (is_the_toys(action)) {
        return false;
    } else if (is_arrow) {
        play_keep_doing(play, action, 0);
    } else if (play->view == PLAY_EDITOR && (action->kind == ACTION_CLICK || action->kind == ACTION_PAUSE)) {
        editor_screen_click(play);
    } else if (play->view == PLAY_LEVEL && !play->awaits_daily) {
        do_in_level(play, action);
    }
    play->came_by_key &= play->view == PLAY_MAP;
    return true;
}

void play_keep_doing(Play *play, const Action *action, double seconds) {
    Vec2 direction = {action->x, action->y};
    if (action->kind == ACTION_AIM && strcmp(action->subject, "vy") == 0)
        direction = (Vec2){0, action->x};
    if ((action->kind == ACTION_POINT || action->kind == ACTION_AIM) &&
        (play->view == PLAY_EDITOR || (play->view == PLAY_LEVEL && !play->awaits_daily)))
        hand_arrow(play, direction, action->kind == ACTION_AIM, seconds);
}

bool play_write_level(const Play *play, Bytes *text) {
    const Level *level = play->view == PLAY_EDITOR                         ? &play->draft.level
                         : play->view == PLAY_LEVEL && !play->awaits_daily ? &play->game.level
                                                                           : NULL;
    if (!level || level->solution.count == 0) {
        notices_complain(play->notices, level ? "Win it first, and then you can share it" : "Open a level to share it");
        return false;
    }
    level_write(text, level);
    return true;
}
