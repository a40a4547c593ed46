#include "screens/play/level_panels.h"

#include "screens/play/hand.h"
#include "screens/play/ornaments.h"
#include "screens/play/play.h"

enum { GOAL_ROW = 15, TALL_ROW = 20 }; /* units */

static GoalTally tally_of(const Play *play) {
    return goals_tally(&play->game.level, play->game.attempt.standings.items);
}

static bool has_pieces(const Play *play) {
    return play->game.level.walls.count + play->game.level.pegs.count > 0;
}

int goals_panel_height(const Ui *ui, const Play *play) {
    GoalTally tally = tally_of(play);
    int tasks = 0;
    for (Task task = 0; task < TASK_KINDS; task++)
        tasks += tally.asked[task] > 0;
    return ui_units(ui, UI_GAP + 2 * (TEXT_LINE_UNITS + 4) + (GOAL_ROW + 2) * ((tasks + 1) / 2));
}

int buttons_panel_height(const Ui *ui, const Play *play) {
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
    Ui large = *ui;
    large.pen.scale += room->height > ui_units(ui, 200) && room->width >= ui_units(ui, 120) ? ui->pen.scale / 2 : 0;
    ui_paragraph(&large, room, ALIGN_LEFT, ui->palette.accent, title);
    rect_cut_top(room, ui_units(ui, UI_PAD));
}

void goals_panel(const Builder *builder, Rect room, bool is_upright, const Play *play) {
    const Ui *ui = builder->ui;
    if (!ui_draws(ui))
        return;
    DrawContext context = play_draw_context(builder, NULL, room);
    room = rect_inset(room, ui_units(ui, UI_PAD), 0);
    rect_cut_top(&room, ui_units(ui, is_upright || room.height < ui_units(ui, 200) ? UI_GAP : 14));
    draw_title(ui, &room, is_upright, play);
    draw_tasks(ui, &room, is_upright ? 2 : 1, play, &context);
    rect_cut_top(&room, ui_units(ui, is_upright ? 0 : UI_PAD));
    draw_shots(ui, play_line(ui, &room, TEXT_LINE_UNITS + 2), play, &context);
    rect_cut_top(&room, ui_units(ui, UI_PAD));
    if (room.height > ui_units(ui, 100))
        ui_paragraph(ui, &room, ALIGN_LEFT, ui->palette.dim, play->game.level.caption);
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
            action_button(builder, rect_column(row, column++, columns, ui_units(builder->ui, 2)), actions[kind],
                          (Control){.label = labels[kind],
                                    .tip = kind == MOVE_SHOOT ? "aim the shot" : "place one; drag it to move it",
                                    .text = kind == MOVE_SHOOT
                                                ? NULL
                                                : text_format(text, sizeof text, "%s \u00D7%d", labels[kind], left),
                                    .shows_key = true,
                                    .is_chosen = play->hand.tool == kind,
                                    .is_disabled = left == 0});
    }
}

/* For a finer aim than a finger has. */
static void aim_buttons(const Builder *builder, Rect row, Play *play) {
    Ui *ui = builder->ui;
    bool is_off = !game_is_aiming(&play->game);
    char text[NUMBER_BYTES];
    int gap = ui_units(ui, 2), side = row.height;
    if (ui_button(ui, rect_cut_left(&row, side),
                  (Control){"Turn left", "half a degree anticlockwise", .icon = ICON_PREVIOUS, .is_disabled = is_off}))
        hand_turn(play, 0.5);
    if (ui_button(ui, rect_cut_right(&row, side),
                  (Control){"Turn right", "half a degree clockwise", .icon = ICON_NEXT, .is_disabled = is_off}))
        hand_turn(play, -0.5);
    text_format(text, sizeof text, "Shoot %.1f\u00B0", play->game.aim);
    if (ui_button(ui, rect_inset(row, gap, 0), (Control){"Shoot", .text = text, .is_disabled = is_off}))
        hand_make(play, move_shot(play->game.aim));
}

static void hint_button(const Builder *builder, Rect rect, const Play *play, bool shows_key) {
    const Game *game = &play->game;
    bool is_ready = game->misses >= MISSES_FOR_A_HINT;
    if (is_ready && game->hint == HINT_OFF)
        ui_box(builder->ui, rect_inset(rect, -builder->ui->pen.scale, -builder->ui->pen.scale), 4,
               builder->ui->palette.good);
    char text[NUMBER_BYTES];
    text_format(text, sizeof text, "Hint in %d", MISSES_FOR_A_HINT - game->misses);
    action_button(builder, rect, "hint",
                  (Control){.tip = is_ready ? "the solver shows where to aim" : "after three misses",
                            .text = !is_ready && game->misses > 0 && shows_key ? text : NULL,
                            .shows_key = shows_key,
                            .is_chosen = game->hint != HINT_OFF && game->hint != HINT_FAILED,
                            .is_disabled = !is_ready});
}

void buttons_panel(const Builder *builder, Rect room, bool is_upright, Play *play) {
    enum { MOST_BUTTONS = 5 };
    Ui *ui = builder->ui;
    int buttons = MOST_BUTTONS - (play->source.origin != FROM_FILE);
    ui_scope(ui, "level");
    bool is_roomy = !is_upright && room.height >= ui_units(ui, 200);
    int height = is_roomy || is_upright ? TALL_ROW : UI_ROW, columns = is_upright ? buttons : is_roomy ? 1 : 2;
    room = rect_inset(room, ui_units(ui, is_upright ? UI_GAP + 1 : UI_PAD), 0);
    rect_cut_top(&room, ui_units(ui, is_roomy ? 15 : 0));
    if (has_pieces(play))
        tool_buttons(builder, ui_row(ui, &room, height), play);
    aim_buttons(builder, ui_row(ui, &room, height), play);
    rect_cut_top(&room, ui_units(ui, is_roomy ? 2 * UI_PAD : 0));
    Rect places[MOST_BUTTONS], row = room;
    for (int i = 0; i < buttons; i++) {
        row = i % columns == 0 ? ui_row(ui, &room, height) : row;
        places[i] = rect_column(row, i % columns, columns, ui_units(ui, 2));
    }
    action_button(builder, places[0], "rewind",
                  (Control){"Retry", "back to before the first shot", .shows_key = is_roomy,
                            .is_disabled = game_shots_fired(&play->game) == 0});
    action_button(builder, places[1], "undo",
                  (Control){.tip = "take back the last move",
                            .shows_key = is_roomy,
                            .is_disabled = !builder->model->frame->can_undo});
    hint_button(builder, places[2], play, is_roomy);
    action_button(builder, places[3], "quit",
                  (Control){play->source.origin == FROM_DRAFT ? "Edit" : "Levels",
                            play->source.origin == FROM_DRAFT ? "back to the editor" : "the map of all the levels",
                            .shows_key = is_roomy});
    if (play->source.origin == FROM_FILE &&
        ui_button(ui, places[4], (Control){"Edit", .tip = "a copy of this level"})) {
        draft_take_level(&play->draft, &play->game.level);
        play_return_to_editor(play);
    }
}
