#include "screens/play/level_screen.h"

#include "modes/faces/fixture_picture.h"
#include "screens/panels/top_bar.h"
#include "screens/play/ending.h"
#include "screens/play/hand.h"
#include "screens/play/level_picture.h"
#include "screens/play/level_words.h"
#include "screens/play/play.h"

#include <string.h>

#define NO_HINT_YET "There is a hint after three misses"
enum { GOAL_ROW = 15, TALL_ROW = 20 }; /* units */

static GoalTally tally_of(const Play *play) {
    return goals_tally(&play->game.level, play->game.attempt.standings.items);
}

static bool has_pieces(const Play *play) {
    return play->game.level.walls.count + play->game.level.pegs.count > 0;
}

/* Their heights when they are above and below the arena. */
static int goals_panel_height(const Ui *ui, const Play *play) {
    GoalTally tally = tally_of(play);
    int tasks = 0;
    for (Task task = 0; task < TASK_KINDS; task++)
        tasks += tally.asked[task] > 0;
    int rows = (tasks + 1) / 2;
    return ui_units(ui, UI_GAP + 2 * (TEXT_LINE_UNITS + 4) + (GOAL_ROW + 2) * rows);
}

static int buttons_panel_height(const Ui *ui, const Play *play) {
    return play_rows_height(ui, 2 + has_pieces(play), TALL_ROW) + ui_units(ui, UI_GAP);
}

static void draw_task(const Ui *ui, Rect row, Task task, const GoalTally *tally, bool is_short,
                      const DrawContext *context) {
    static const struct {
        Part part;
        const char *one, *many, *brief;
    } tasks[TASK_KINDS] = {[TASK_WAKE] = {PART_WAKER, "Wake it", "Wake them all", "Wake"},
                           [TASK_EXACT] = {PART_EXACT, "Exact hits", "Exact hits", "Exactly"},
                           [TASK_MATCH] = {PART_TWIN, "Match them", "Match pairs", "Match"},
                           [TASK_ZONE] = {PART_TRAVELLER, "Get it home", "Get them home", "Home"},
                           [TASK_SLEEP] = {PART_SLEEPER, "Don't wake it", "Don't wake them", "Hush"}};
    int asked = tally->asked[task], met = tally->met[task];
    char count[2 * NUMBER_BYTES] = "";
    part_draw_icon(tasks[task].part, rect_cut_left(&row, row.height), context);
    rect_cut_left(&row, ui_units(ui, UI_GAP));
    if (task != TASK_SLEEP)
        text_format(count, sizeof count, "%d/%d", met, asked);
    Rect mark = rect_cut_right(&row, (int)greater(text_width(ui->pen, count), ui_units(ui, 9)));
    if (task == TASK_SLEEP ? met < asked : met == asked)
        draw_verdict(ui->pen.list, rect_middle(mark), ui_units(ui, 4), task != TASK_SLEEP,
                     task == TASK_SLEEP ? ui->palette.anger : ui->palette.good);
    else
        ui_text(ui, mark, ALIGN_RIGHT, ui->palette.dim, count);
    const char *words = asked > 1 ? tasks[task].many : tasks[task].one;
    ui_text(ui, row, ALIGN_LEFT, ui->palette.text,
            is_short || text_width(ui->pen, words) > row.width ? tasks[task].brief : words);
}

static void draw_tasks(const Ui *ui, Rect *room, int columns, const Play *play, const DrawContext *context) {
    GoalTally tally = tally_of(play);
    Rect row = *room;
    for (int task = 0, column = 0; task < TASK_KINDS; task++) {
        if (tally.asked[task] == 0)
            continue;
        row = column % columns == 0 ? play_line(ui, room, GOAL_ROW) : row;
        draw_task(ui, rect_column(row, column++ % columns, columns, ui_units(ui, 2 * UI_PAD)), (Task)task, &tally,
                  columns > 1, context);
    }
}

/* A face for each shot that is left, and a ring for each that is spent. */
static void draw_shots(const Ui *ui, Rect row, const Play *play, const DrawContext *context) {
    const Level *level = &play->game.level;
    char text[NUMBER_BYTES];
    text_format(text, sizeof text, has_pieces(play) && row.width > ui_units(ui, 135) ? "Par %d moves" : "Par %d",
                level->par);
    if (play->source.origin != FROM_DRAFT || level->solution.count > 0)
        ui_text(ui, rect_cut_right(&row, text_width(ui->pen, text)), ALIGN_RIGHT, ui->palette.dim, text);
    ui_text(ui, rect_cut_left(&row, text_width(ui->pen, "Shots ")), ALIGN_LEFT, ui->palette.dim, "Shots");
    int side = (int)lesser(row.height, (double)row.width / level->shots);
    draw_say(ui->pen.list, "Shots left: %d of %d", attempt_shots_left(&play->game.attempt), level->shots);
    for (int i = 0; i < level->shots; i++) {
        Rect pip = rect_centred(rect_cut_left(&row, side), side, side);
        if (i < attempt_shots_left(&play->game.attempt))
            part_draw_icon(PART_SHOT, pip, context);
        else
            draw_ring(ui->pen.list, rect_middle(pip), 0.38 * side, 0.6 * ui->pen.scale, ui->palette.border);
    }
}

static void draw_title(const Ui *ui, Rect *room, bool is_upright, const Play *play) {
    const Level *level = &play->game.level;
    char title[2 * LEVEL_NAME_BYTES], name[LEVEL_NAME_BYTES];
    text_format(title, sizeof title, "%s", level->title[0] ? level->title : "A level");
    if (play->source.origin == FROM_CATALOGUE)
        text_format(title, sizeof title, "%zu. %s", play->source.index + 1, level->title);
    Rect row = play_line(ui, room, TEXT_LINE_UNITS + 2), stars = rect_cut_right(&row, ui_units(ui, 32));
    if (*play_level_name(play, name))
        draw_stars(ui->pen.list, stars, progress_stars(&play->campaign.progress, name), ui->palette.control);
    ui_text(ui, row, ALIGN_LEFT, is_upright ? ui->palette.accent : ui->palette.dim,
            is_upright ? title : level->chapter);
    if (is_upright)
        return;
    Ui large =
        ui_styled(ui, room->height > ui_units(ui, 200) && room->width >= ui_units(ui, 110) ? 1.8 : 1.1, TYPE_BOLD);
    ui_paragraph(&large, room, ALIGN_LEFT, ui->palette.accent, title);
    rect_cut_top(room, ui_units(ui, UI_PAD));
}

/* `tip` goes in a panel that is beside the arena. */
static void goals_panel(const Builder *builder, Rect room, bool is_upright, const Play *play, const char *tip) {
    const Ui *ui = builder->ui;
    if (!ui_draws(ui))
        return;
    bool is_roomy = !is_upright && room.height >= ui_units(ui, 200) && room.width >= ui_units(ui, 120);
    Ui large = ui_styled(ui, is_roomy ? 1.2 : 1, TYPE_PLAIN);
    DrawContext context = play_draw_context(builder, NULL, room);
    room = rect_inset(room, ui_units(ui, is_roomy ? 2 * UI_PAD : UI_PAD - !is_upright * 2), 0);
    rect_cut_top(&room, ui_units(ui, is_roomy ? UI_PAD : UI_GAP));
    draw_title(ui, &room, is_upright, play);
    draw_tasks(&large, &room, is_upright ? 2 : 1, play, &context);
    rect_cut_top(&room, ui_units(ui, is_upright ? 0 : UI_GAP));
    draw_shots(&large, play_line(&large, &room, TEXT_LINE_UNITS + 2), play, &context);
    if (is_upright)
        return;
    rect_cut_top(&room, ui_units(ui, UI_PAD));
    int needed = ui_paragraph_height(&large, room.width, play->game.level.caption) + 2 * pen_line(large.pen);
    if (room.height > needed)
        ui_paragraph(&large, &room, ALIGN_LEFT, ui->palette.dim, play->game.level.caption);
    rect_cut_top(&room, room.height > needed ? ui_units(ui, UI_PAD) : 0);
    ui_paragraph(&large, &room, ALIGN_LEFT, ui->palette.good, tip);
}

static void tool_buttons(const Builder *builder, Rect row, Play *play) {
    static const char *const labels[] = {[MOVE_SHOOT] = "Aim", [MOVE_WALL] = "Wall", [MOVE_PEG] = "Peg"};
    static const char *const actions[] = {
        [MOVE_SHOOT] = "tool_add", [MOVE_WALL] = "tool_wall", [MOVE_PEG] = "tool_peg"};
    const int counts[] = {1, play->game.level.walls.count, play->game.level.pegs.count};
    int column = 0, columns = 1 + (counts[MOVE_WALL] > 0) + (counts[MOVE_PEG] > 0);
    for (MoveKind kind = 0; kind < COUNT_OF(labels); kind++) {
        char text[NUMBER_BYTES];
        int left = kind == MOVE_SHOOT ? 1 : attempt_pieces_left(&play->game.attempt, kind);
        if (counts[kind] > 0)
            action_button(
                builder, rect_column(row, column++, columns, ui_units(builder->ui, 2)), actions[kind],
                (Control){.label = labels[kind],
                          .tip = kind == MOVE_SHOOT ? "aim the shot" : "place one; drag it to move it",
                          .text = kind == MOVE_SHOOT
                                      ? NULL
                                      : text_format(text, sizeof text, "%s \u00D7%d", labels[kind], left),
                          .shows_key = true,
                          .is_chosen = play->hand.tool == kind,
                          .refusal = left > 0 ? NULL : "None is left. Drag one out of the arena to take it back"});
    }
}

/* For a finer aim than a finger has. */
static void aim_buttons(const Builder *builder, Rect *room, int height, Play *play) {
    Ui *ui = builder->ui;
    const char *refusal = game_is_aiming(&play->game) ? NULL : "Wait for this shot to end";
    char text[NUMBER_BYTES];
    Rect row = ui_row(ui, room, height), shoot = rect_inset(row, row.height + ui_units(ui, 2), 0);
    int side = row.height;
    if (shoot.width < ui_units(ui, 52)) {
        shoot = ui_row(ui, room, height);
        side = (row.width - ui_units(ui, 2)) / 2;
    }
    if (ui_button(ui, rect_cut_left(&row, side),
                  (Control){"Turn left", "half a degree anticlockwise", .icon = ICON_PREVIOUS, .refusal = refusal}))
        hand_turn(play, 0.5);
    if (ui_button(ui, rect_cut_right(&row, side),
                  (Control){"Turn right", "half a degree clockwise", .icon = ICON_NEXT, .refusal = refusal}))
        hand_turn(play, -0.5);
    text_format(text, sizeof text, "Shoot %.1f\u00B0", play->game.aim);
    if (ui_button(ui, shoot, (Control){"Shoot", .text = text, .refusal = refusal}))
        hand_make(play, move_shot(play->game.aim));
}

static void hint_button(const Builder *builder, Rect rect, const Play *play, bool shows_key) {
    const Game *game = &play->game;
    bool is_ready = game->misses >= MISSES_FOR_A_HINT;
    if (is_ready && game->hint == HINT_OFF)
        ui_box(builder->ui, rect_inset(rect, -ui_units(builder->ui, 1), -ui_units(builder->ui, 1)), UI_CORNER + 1,
               builder->ui->palette.good);
    char text[NUMBER_BYTES];
    text_format(text, sizeof text, "Hint in %d", MISSES_FOR_A_HINT - game->misses);
    action_button(builder, rect, "hint",
                  (Control){.tip = "the solver shows where to aim",
                            .text = !is_ready && game->misses > 0 ? text : NULL,
                            .shows_key = shows_key,
                            .is_chosen = game->hint != HINT_OFF && game->hint != HINT_FAILED,
                            .refusal = is_ready ? NULL : NO_HINT_YET});
}

static void buttons_panel(const Builder *builder, Rect room, bool is_upright, bool has_menu, Play *play) {
    enum { MOST_BUTTONS = 6, LEVELS_BEFORE_THE_MAP = 3 }; /* a newcomer is led through those without seeing it */
    Ui *ui = builder->ui;
    bool offers_pinball = play->source.origin == FROM_CATALOGUE && play->source.index < LEVELS_BEFORE_THE_MAP;
    int buttons = MOST_BUTTONS - (play->source.origin != FROM_FILE && !offers_pinball) - !has_menu;
    Error error;
    ui_scope(ui, "level");
    bool is_roomy = !is_upright && room.height >= ui_units(ui, 240) && room.width >= ui_units(ui, 120);
    int height = is_roomy     ? TALL_ROW + 2
                 : is_upright ? TALL_ROW
                              : UI_ROW,
        columns = is_upright ? buttons
                  : is_roomy ? 1
                             : 2;
    room = rect_inset(room, ui_units(ui, is_roomy ? 2 * UI_PAD : UI_GAP + 1), 0);
    rect_cut_top(&room, ui_units(ui, is_roomy ? UI_PAD : 0));
    if (has_pieces(play))
        tool_buttons(builder, ui_row(ui, &room, height), play);
    aim_buttons(builder, &room, height, play);
    rect_cut_top(&room, ui_units(ui, is_roomy ? 2 * UI_PAD : 0));
    Rect places[MOST_BUTTONS], row = room;
    for (int i = 0; i < buttons; i++) {
        row = i % columns == 0 ? ui_row(ui, &room, height) : row;
        places[i] = rect_column(row, i % columns, columns, ui_units(ui, 2));
    }
    action_button(builder, places[0], "rewind",
                  (Control){"Retry", "back to before the first shot", .shows_key = is_roomy,
                            .refusal = game_shots_fired(&play->game) > 0 ? NULL : "No shot has been taken yet"});
    action_button(builder, places[1], "undo",
                  (Control){.tip = "take back the last move",
                            .shows_key = is_roomy,
                            .refusal = builder->model->frame->can_undo ? NULL : "There is nothing to undo"});
    hint_button(builder, places[2], play, is_roomy);
    action_button(builder, places[3], "quit",
                  (Control){play->source.origin == FROM_DRAFT ? "Edit" : "Levels",
                            play->source.origin == FROM_DRAFT ? "back to the editor" : "the map of all the levels",
                            .shows_key = is_roomy});
    if (play->source.origin == FROM_FILE && ui_button(ui, places[4], (Control){"Edit", .tip = "a copy of this level"}))
        play_edit(play, &play->game.level);
    if (offers_pinball && ui_button(ui, places[4], (Control){"Pinball", .tip = "a game of another kind"}) &&
        !play_pinball(play, &error))
        notices_complain(&builder->shell->notices, error.text);
    if (has_menu)
        menu_button(builder, places[buttons - 1]);
}

#define LEAST_REACH 0.07 /* m */
#define REACH_POINTS 11.0
#define DEMONSTRATION_PAUSE 0.6 /* seconds before each move */
#define RESTS_AFTER 20.0        /* seconds without a move; then the snores and the dots stop, to spare the battery */

enum { MOST_POPPED = 16 }; /* in a tick */

static bool is_first_lesson(const Play *play) {
    return play->source.origin == FROM_CATALOGUE && play->source.index == 0 && !play->hand.has_aimed &&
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
    effects_squash(&play->shell->effects, builder->model->now, &life);
    context.stage.life = context.stage.looks->effects ? &life : NULL;
    context.stage.fraction = frame_level(builder->model->frame)->has_moved ? builder->model->fraction : 1;
    context.stage.line *= camera.focal / greater(level_camera(&game->level, play->area).focal, 1e-9);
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
    effects_draw(&play->shell->effects, builder->model->now, &context.stage);
    if (is_aiming) {
        level_say(game, context.stage.list);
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
    if (play->source.origin == FROM_DRAFT && game->level.solution.count == 0)
        return "Win it, and you can share it";
    return play->source.origin == FROM_CATALOGUE && play->source.index == 0 && game->misses == 0
               ? "Drag from the pad, and let go"
               : "";
}

/* Whether the level that has been asked for is there to be played. */
static bool is_ready(const Play *play, const Builder *builder) {
    return !play->awaits_daily && play->document == builder->model->frame->document;
}

static void describe(const Play *play, char *text, size_t size) {
    const Game *game = &play->game;
    text_format(text, size, "Play: %s, ", game->level.title);
    if (game->attempt.verdict == VERDICT_WON)
        text_append(text, size, "won with %d of 3 stars", level_stars(&game->level, game->attempt.moves.count));
    else if (game->attempt.verdict != VERDICT_OPEN)
        text_append(text, size, "lost: %s", play->ending.reason.text);
    else if (game_is_aiming(game))
        text_append(text, size, "aiming at %.1f degrees", game->aim);
    else
        text_append(text, size, "the shot is under way");
    if (game_is_aiming(game))
        level_say_flight(game, text, size);
}

static void build_level(const Builder *builder, const Layout *window, Play *play) {
    Ui *ui = builder->ui;
    bool has_panels = !window->is_bare && (model_looks(builder->model)->hud.panels || window->is_short);
    Vec2 shape = faces_half(&play->game.level.world);
    PlayLayout layout =
        play_layout(ui, layout_room(window), shape, goals_panel_height(ui, play), buttons_panel_height(ui, play));
    play->area = has_panels ? layout.arena : rect_largest_like(window->body, shape);
    play->hand.reach = greater(LEAST_REACH, display_slack(ui->display, REACH_POINTS) /
                                                greater(level_camera(&play->game.level, play->area).focal, 1));
    if (ui_draws(ui))
        draw_arena(builder, play);
    play_cover_margins(ui, play->area);
    if (has_panels) {
        char time[NUMBER_BYTES], text[UI_LABEL_BYTES];
        const char *tip = ui_for_hand(ui, tip_for(play, time, sizeof time), text, sizeof text);
        if (layout.is_upright)
            ui_text(ui, layout.tip, ALIGN_MIDDLE, ui->palette.good, tip);
        goals_panel(builder, layout.first, layout.is_upright, play, tip);
        buttons_panel(builder, layout.second, layout.is_upright, window->is_short, play);
    }
    ending_build_card(builder, play);
}

static void build(void *self, const Builder *builder, const Layout *window) {
    Play *play = self;
    Ui *ui = builder->ui;
    Description *description = &builder->shell->description;
    ui->is_enabled &= play->hand.grip == GRIP_NONE;
    if (is_ready(play, builder)) {
        build_level(builder, window, play);
        describe(play, description->state, sizeof description->state);
        level_say_progress(&play->game, description->caption, sizeof description->caption);
    } else {
        text_format(description->state, sizeof description->state, "%s",
                    play->awaits_daily ? "Making the day's puzzle..." : "");
        ui_box(ui, ui->whole, 0, ui->palette.margin);
        ui_text(ui, play->area = window->body, ALIGN_MIDDLE, ui->palette.text, description->state);
    }
    ui->is_enabled = play->hand.grip == GRIP_NONE;
    play_finish_screen(builder, window, play->area, !window->is_short);
}

/* A press on the pad cuts a hopeless round short, and one anywhere cuts the reason short. */
static void press(Play *play) {
    const Game *game = &play->game;
    bool is_on_pad = vec2_length(vec2_sub(play->hand.at, game->level.pad.at)) < 1.3 * game->level.pad.radius;
    if (game->attempt.verdict != VERDICT_OPEN)
        ending_skip(play);
    else if (is_on_pad && attempt_is_running(&game->attempt))
        hand_retry(play);
    hand_press(play, is_on_pad && game->attempt.verdict != VERDICT_WON);
}

static void point(void *self, const Builder *builder, const InputEvent *event, bool is_free) {
    Play *play = self;
    if (event->kind > EVENT_POINTER_LEAVE || !is_ready(play, builder) || rect_is_empty(play->area))
        return;
    Vec2 at = play_place_of(play, event);
    bool is_here = is_free && event->kind != EVENT_POINTER_LEAVE;
    play->idle_seconds = 0;
    play->hand.uses_keys &= !is_here;
    bool is_near = is_here && !hand_is_outside(play, at, 0.02);
    if (is_near || (is_here && play->hand.grip != GRIP_NONE))
        hand_move(play, at);
    play->hand.is_present = is_near;
    if (is_here && event->kind == EVENT_POINTER_UP && event->pointer.button == BUTTON_LEFT)
        hand_release(play);
    else if (is_near && event->kind == EVENT_POINTER_DOWN)
        (event->pointer.button == BUTTON_LEFT ? press : hand_remove)(play);
}

static bool let_go(void *self) {
    return hand_let_go(self);
}

static const Action *find_action(const Mode *mode, const char *name) {
    (void)mode;
    return play_action(level_actions, name);
}

static void ask_for_hint(Play *play) {
    if (play->game.misses >= MISSES_FOR_A_HINT)
        game_ask_for_hint(&play->game);
    else
        notices_remark(&play->shell->notices, NO_HINT_YET);
    hand_choose(play, MOVE_SHOOT);
}

static void act_in_level(Play *play, const Action *action, double seconds) {
    switch (action->kind) {
    case ACTION_CLICK:
        if (play->game.attempt.verdict != VERDICT_OPEN)
            ending_skip(play);
        else if (game_is_aiming(&play->game) && play->hand.deaf_seconds <= 0)
            hand_use(play);
        break;
    case ACTION_RETRY:
        hand_let_go(play);
        hand_retry(play);
        break;
    case ACTION_UNDO:
        if (!hand_let_go(play))
            play_send(play, (Command){.kind = COMMAND_UNDO});
        break;
    case ACTION_ERASE:
        hand_remove(play);
        break;
    case ACTION_TOOL:
        hand_choose(play, (MoveKind)action->x);
        break;
    case ACTION_HINT:
        ask_for_hint(play);
        break;
    default:
        hand_arrow(play, action, seconds);
    }
}

static bool act(void *self, const Builder *builder, const Action *action, double seconds) {
    Play *play = self;
    if (play_act(play, action, is_ready(play, builder) ? &play->game.level : NULL))
        return true;
    if (action->kind == ACTION_QUIT && play->source.origin == FROM_DRAFT && is_ready(play, builder))
        play_return_to_editor(play);
    else if (action->kind == ACTION_QUIT)
        shell_go_to(play->shell, "map");
    else if (action != action_in_table(level_actions, action->name))
        return false;
    else if (is_ready(play, builder))
        act_in_level(play, action, seconds);
    return true;
}

static bool shows(const Frame *frame) {
    return frame_level(frame) != NULL;
}

/* One that this screen has not asked for was dropped on the window, or is being replayed, and earns no stars. */
static void meet_level(Play *play, const Frame *frame) {
    const LevelWorld *world = frame->world;
    bool was_asked = play->asked.is_pending && strcmp(play->asked.title, world->level.title) == 0;
    play_start(play);
    play->demonstration.count = play->document ? 0 : play->demonstration.count;
    play->document = frame->document;
    play->source = was_asked ? play->asked.source : (LevelSource){.origin = FROM_FILE};
    play->asked.is_pending = play->awaits_daily = false;
    play->last = PLAYED_LEVELS;
    play->ending = (Ending){0};
    play->hand = (PlayHand){.uses_keys = play->hand.uses_keys, .deaf_seconds = play->hand.deaf_seconds};
    play->shell->ui.focused = 0;
    game_open(&play->game, world);
    hand_take_next_tool(play);
}

/* The sounds of hits between faces climb the scale, a step for each of the round. */
static void add_effects(Play *play, const ViewModel *model) {
    Effects *effects = &play->shell->effects;
    const Faces *world = model->frame->world;
    Camera camera = ending_camera(play);
    size_t first = effects->cue_count;
    effects_after_tick(effects, model, &camera);
    for (Cue *cue = effects->cues + first; cue < effects->cues + effects->cue_count; cue++)
        if (cue->kind == CUE_HIT || cue->kind == CUE_LEVEL)
            *cue = (Cue){CUE_CHIME, synth_size_of_step(play->game.attempt.hits), greater(cue->loudness, 0.6), cue->pan};
    for (size_t i = 0; i < world->exits.count && i < MOST_POPPED; i++) { /* into a pit or a home */
        const Face *face = &world->exits.items[i].face;
        effects_after_command(effects, model, &camera,
                              (Outcome){OUTCOME_REMOVED, vec3_from_vec2(face->position), face->radius});
    }
}

static int pieces_placed(const Game *game) {
    return game->attempt.moves.count - game_shots_fired(game);
}

static void follow(void *self, const Builder *builder) {
    Play *play = self;
    const Frame *frame = builder->model->frame;
    if (frame->document != play->document)
        meet_level(play, frame);
    int pieces = pieces_placed(&play->game);
    game_follow(&play->game, frame_level(frame), frame->setup.run, frame->is_tick);
    if (pieces_placed(&play->game) != pieces)
        hand_follow_pieces(play, pieces_placed(&play->game) - pieces);
    if (play->game.attempt.verdict == VERDICT_OPEN)
        play->ending = (Ending){0};
    if (frame->is_tick)
        add_effects(play, builder->model);
}

static void demonstrate(Play *play) {
    Moves *moves = &play->demonstration;
    moves->count = play->game.attempt.verdict == VERDICT_OPEN ? moves->count : 0;
    if (moves->count == 0 || !game_is_aiming(&play->game) || play->idle_seconds < DEMONSTRATION_PAUSE)
        return;
    moves->count = hand_make(play, moves->items[0]) ? moves->count - 1 : 0;
    for (int i = 0; i < moves->count; i++)
        moves->items[i] = moves->items[i + 1];
    play->idle_seconds = 0;
}

/* The hint has found no way on from here. A file's solution may say anything, so its pieces are tried first. */
static void lay_solution(Play *play) {
    const Moves *solution = &play->game.level.solution;
    play->game.wants_solution_laid = false;
    play_send(play, (Command){.kind = COMMAND_MARK});
    play_send(play, (Command){.kind = COMMAND_RESTART});
    Attempt *trial = &play->scratch;
    attempt_begin(trial, &play->game.level);
    for (int i = 0; i < solution->count && solution->items[i].kind != MOVE_SHOOT; i++) {
        if (!attempt_refusal(trial, solution->items[i])) {
            attempt_move(trial, solution->items[i]);
            play_send(play, move_command(solution->items[i]));
        }
    }
}

static ScreenStep step(void *self, const Builder *builder, double seconds) {
    Play *play = self;
    const ViewModel *model = builder->model;
    if (play->awaits_daily)
        play_daily(play, play->campaign.wanted_day);
    if (!is_ready(play, builder))
        return (ScreenStep){.moves = true};
    if (play->shell->sheet == SHEET_HELP) /* which hides it, so that a round would be won or lost unseen */
        return (ScreenStep){0};
    const LevelWorld *world = frame_level(model->frame);
    bool with_motion = model_looks(model)->effects;
    play->hand.deaf_seconds -= seconds;
    demonstrate(play);
    bool moves = game_work(&play->game) || !level_mode.world->is_idle(world);
    if (play->game.wants_solution_laid)
        lay_solution(play);
    moves |= ending_pass(play, with_motion, !model->frame->is_replaying, seconds);
    bool is_lively = with_motion && play->idle_seconds < RESTS_AFTER;
    play->idle_seconds = moves ? 0 : play->idle_seconds + seconds;
    moves |=
        is_lively || play->demonstration.count > 0 || effects_are_moving(&play->shell->effects, model->now - seconds);
    /* After the verdict the world slows to a halt, and it must not move under the zoom. */
    double pace = world->encore > 0 ? sqrt((double)world->encore / ENCORE_TICKS) : 1;
    return (ScreenStep){moves, play->ending.zoom > 0 ? 0 : pace};
}

const Screen level_screen = {"level", build, find_action, NULL,  act,    point,
                             let_go,  step,  NULL,        shows, follow, play_help};
