#include "screens/play/play.h"

#include "level/level_text.h"
#include "platform/files.h"
#include "screens/arena/arena.h"
#include "screens/hints.h"
#include "screens/panels/top_bar.h"
#include "screens/sheets/sheets.h"
#include "timeline/scene.h"
#include "worlds/shipped.h"

#include <string.h>

static void read_shipped_table(Play *play) {
    char path[MAX_PATH_BYTES];
    Scanner scanner;
    if (!shipped_find(play->shell->shipped, "pinball", path)) {
        error_at(&play->table_fault, play->shell->shipped, 0, "has no pinball table among its scenes");
    } else if (file_scan(&scanner, path, &play->table_fault)) {
        table_read(&scanner, &play->table, &play->table_fault);
        scanner_close(&scanner);
    }
}

void play_start(Play *play) {
    Shell *shell = play->shell;
    Error error;
    if (play->is_started)
        return;
    play->is_started = true;
    play->game.worker = worker_open(shell->worker_options);
    read_shipped_table(play);
    if (!campaign_open(&play->campaign, shell->worker_options, shell->shipped, shell->state, &error))
        notices_complain(&shell->notices, error.text);
}

int play_keep_score(Play *play) {
    return play->pinball.score.date > 0 ? campaign_note_score(&play->campaign, play->pinball.score) : 0;
}

bool play_close(Play *play, Error *error) {
    play_keep_score(play);
    game_close(&play->game);
    attempt_free(&play->scratch);
    catalogue_free(&play->saved);
    table_free(&play->table);
    bool good = campaign_close(&play->campaign, error);
    *play = (Play){.shell = play->shell};
    return good;
}

bool play_tend(Play *play) {
    Error error;
    bool was_busy = play->is_started && campaign_is_busy(&play->campaign);
    if (was_busy && !campaign_poll(&play->campaign, &error))
        notices_complain(&play->shell->notices, error.text);
    return was_busy;
}

void play_send(Play *play, Command command) {
    array_push(&play->shell->requests, (Request){REQUEST_COMMAND, ANY_MODE, play->document, .command = command});
}

/* To be freed. */
static char *text_of(const Level *level) {
    Bytes text = {0};
    level_write(&text, level);
    array_push(&text, '\0');
    return text.items;
}

void play_level(Play *play, const Level *level, LevelSource source) {
    array_push(&play->shell->requests, (Request){REQUEST_OPEN_TEXT, ANY_MODE, .text = text_of(level)});
    play->asked.is_pending = true;
    play->asked.source = source;
    text_format(play->asked.title, sizeof play->asked.title, "%s", level->title);
}

static bool is_unfinished(const Play *play) {
    return play->document && play->game.attempt.verdict != VERDICT_WON;
}

bool play_is_under_way(const Play *play, size_t index) {
    return is_unfinished(play) && play->source.origin == FROM_CATALOGUE && play->source.index == index;
}

static void resume(Play *play) {
    play->awaits_daily = false;
    array_push(&play->shell->requests, (Request){REQUEST_COMMAND, ANY_MODE, .command = {.kind = COMMAND_PLAY}});
}

bool play_numbered(Play *play, long number, Error *error) {
    const Catalogue *catalogue = &play->campaign.catalogue;
    play_start(play);
    if (catalogue->count == 0)
        return error_set(error, "%s", play->shell->notices.remark.text);
    if (number < 1 || (size_t)number > catalogue->count)
        return error_set(error, "there is no level %ld; expected 1 to %zu", number, catalogue->count);
    size_t index = (size_t)number - 1;
    if (play_is_under_way(play, index))
        resume(play);
    else
        play_level(play, &catalogue->items[index].level, (LevelSource){FROM_CATALOGUE, .index = index});
    return true;
}

void play_daily(Play *play, long day) {
    play_start(play);
    const Level *level = campaign_daily(&play->campaign, day);
    play->awaits_daily = !level;
    if (level)
        play_level(play, level, (LevelSource){FROM_DAILY, .day = day});
    else
        shell_go_to(play->shell, "level");
}

void play_edit(Play *play, const Level *level) {
    Bytes text = {0};
    draft_write(&text, level);
    array_push(&text, '\0');
    array_push(&play->shell->requests, (Request){REQUEST_OPEN_TEXT, ANY_MODE, .text = text.items});
}

void play_return_to_editor(Play *play) {
    array_push(&play->shell->requests, (Request){REQUEST_COMMAND, ANY_MODE, .command = {.kind = COMMAND_DRAFT}});
}

void play_open_table(Play *play, const PinballTable *table, bool as_a_game) {
    Bytes text = {0};
    table_write(&text, table, as_a_game);
    array_push(&text, '\0');
    array_push(&play->shell->requests, (Request){REQUEST_OPEN_TEXT, ANY_MODE, .text = text.items});
}

static void return_to_pinball(Play *play) {
    array_push(&play->shell->requests, (Request){REQUEST_COMMAND, ANY_MODE, .command = {.kind = COMMAND_PINBALL}});
}

bool play_pinball(Play *play, Error *error) {
    play_start(play);
    if (!play->table.key)
        return error_set(error, "%s", play->table_fault.text);
    if (play_has_pinball_under_way(play))
        return_to_pinball(play);
    else
        play_open_table(play, &play->table, true);
    return true;
}

static bool find_the_way(void *self, const Builder *builder) {
    Play *play = self;
    Error unused;
    play_start(play);
    builder->shell->hints_followed |= 1U << HINT_GAME;
    if (play->last == PLAYED_EDITOR)
        play_return_to_editor(play);
    else if (play->last == PLAYED_PINBALL && play->pinball.is_under_way)
        return_to_pinball(play);
    else if (is_unfinished(play))
        resume(play);
    else if (play->campaign.progress.count + play->campaign.scores.count > 0 || !play_numbered(play, 1, &unused))
        shell_go_to(builder->shell, "map");
    return false;
}

static bool tend(void *self, const Builder *builder) {
    (void)builder;
    return play_tend(self);
}

const Screen way_into_the_game = {"play", .enter = find_the_way, .tend = tend};

const Level *play_next_level(const Play *play) {
    const Catalogue *catalogue = &play->campaign.catalogue;
    size_t next = play->source.index + 1;
    return play->source.origin == FROM_CATALOGUE && next < catalogue->count ? &catalogue->items[next].level : NULL;
}

char *play_level_name(const Play *play, char *name) {
    const LevelSource *source = &play->source;
    if (source->origin == FROM_DAILY)
        return progress_daily_name(source->day, name);
    return text_format(name, LEVEL_NAME_BYTES, "%s",
                       source->origin == FROM_CATALOGUE ? play->campaign.catalogue.items[source->index].name : "");
}

Vec2 play_place_of(const Play *play, const InputEvent *event) {
    Camera camera = level_camera(&play->game.level, play->area);
    return event->kind == EVENT_POINTER_LEAVE ? play->hand.at
                                              : vec2_from_vec3(camera_unproject(&camera, event->pointer.at));
}

static const Action level_rows[] = {
    {"cursor_left", .help = "aim by 1\u00B0", ACTION_POINT, .x = -1},
    {"cursor_right", .help = "aim by 1\u00B0", ACTION_POINT, .x = 1},
    {"cursor_up", .help = "aim by 10\u00B0", ACTION_POINT, .y = 1},
    {"cursor_down", .help = "aim by 10\u00B0", ACTION_POINT, .y = -1},
    {"aim_left", .help = "a tenth of that", ACTION_AIM, .x = -1},
    {"aim_right", .help = "a tenth of that", ACTION_AIM, .x = 1},
    {"aim_up", .help = "a tenth of that", ACTION_AIM, .y = 1},
    {"aim_down", .help = "a tenth of that", ACTION_AIM, .y = -1},
    {"create", .help = "shoot, or place", ACTION_CLICK},
    {"pause", .help = "shoot, or place", ACTION_CLICK},
    {"rewind", .help = "retry", ACTION_RETRY},
    {"restart", .help = "retry", ACTION_RETRY},
    {"undo", .help = "take back a move", ACTION_UNDO, .label = "Undo"},
    {"tool_wall", .help = "take a wall, a peg", ACTION_TOOL, .x = MOVE_WALL},
    {"tool_peg", .help = "take a wall, a peg", ACTION_TOOL, .x = MOVE_PEG},
    {"tool_add", .help = "back to aiming", ACTION_TOOL, .x = MOVE_SHOOT},
    {"grab", .help = "take up a piece", ACTION_CLICK},
    {"pop", .help = "remove a piece", ACTION_ERASE},
    {"hint", .help = "a hint", ACTION_HINT, .label = "Hint"},
};

const ActionTable level_actions = TABLE(level_rows);

enum { LISTED_ROWS = 3 }; /* in the help */
static const Action shared_rows[] = {
    {"gallery", .help = "the map", ACTION_SCREEN, "map"},
    {"quit", .help = "the map", ACTION_QUIT},
    {"next_mode", .help = "go to the buttons", ACTION_FOCUS, .x = 1},
    {"save", .help = "the level that is open", ACTION_FILE, .x = FILE_SCENE, .label = "Save the level"},
    {"link", .help = "the level that is open", ACTION_FILE, .x = FILE_LINK, .label = "Copy a link"},
};

const Action *play_action(ActionTable own, const char *name) {
    const Action *action = action_in_table(own, name);
    action = action ? action : action_in_table((ActionTable)TABLE(shared_rows), name);
    return action ? action : action_of_window(name);
}

bool play_act(Play *play, const Action *action, const Level *level) {
    Shell *shell = play->shell;
    play->idle_seconds = 0;
    play->hand.uses_keys = shell->is_by_key;
    if (action == action_of_window("play"))
        shell_go_to(shell, "map");
    else if (action->kind == ACTION_QUIT && shell->ui.focused && event_is_key(shell->ui.this_event, KEY_ESCAPE))
        shell->ui.focused = 0;
    else if (action->kind != ACTION_FILE || action->is_of_window)
        return false;
    else if (level && level->solution.count > 0)
        array_push(&shell->requests, (Request){REQUEST_ACTION, .action = action, .text = text_of(level)});
    else
        notices_complain(&shell->notices,
                         level ? "Win it first, and then you can share it" : "Open a level to share it");
    return true;
}

void play_help(const Builder *builder, HelpColumns *columns) {
    const Ui *ui = builder->ui;
    ui_paragraph(ui, help_group(ui, columns, "The game"), ALIGN_LEFT, ui->palette.text,
                 "Each hit grows a face in a face's eyes. Grow those that are dotted in. A number is the hits that a "
                 "face wants, and no more. Leave the nightcaps alone, get green faces home, and give pink twins the "
                 "same eyes. A striped pit swallows faces, and a round lasts until its bar runs out. Each shot and "
                 "each piece is a move, and par earns three stars.");
    if (ui->display.has_fingers) {
        help_gestures(ui, help_group(ui, columns, "Touch"),
                      "Drag\taim; let go to shoot\nTo the pad\tlet go to cancel\nDrag a piece\tmove it\n"
                      "Off the side\tremove a piece");
        return;
    }
    help_gestures(ui, help_group(ui, columns, "Mouse"),
                  "Drag\taim; let go to shoot\nTo the pad\tlet go to cancel\nDrag a piece\tmove it\n"
                  "Right click\tremove a piece");
    Rect *room = help_group(ui, columns, "Keys");
    help_actions(builder, room, level_actions);
    help_actions(builder, room, (ActionTable){shared_rows, LISTED_ROWS});
}

enum { LEAST_GOALS = 76, LEAST_BUTTONS = 90, WIDEST_PANEL = 160, TIP = 13 }; /* units */

static PlayLayout with_panels_beside(const Ui *ui, Rect body, Vec2 shape) {
    int pad = ui_units(ui, UI_GAP), goals = ui_units(ui, LEAST_GOALS), buttons = ui_units(ui, LEAST_BUTTONS);
    Rect room = rect_inset(body, 0, pad);
    Rect arena = rect_largest_like(rect_inset(room, (goals + buttons) / 2, 0), shape);
    int spare = body.width - arena.width, widest = ui_units(ui, WIDEST_PANEL);
    buttons = int_clamp(spare / 2, buttons, widest);
    goals = int_clamp(spare - buttons, goals, widest);
    room = rect_centred(room, goals + arena.width + buttons, room.height);
    PlayLayout layout = {.first = rect_cut_left(&room, goals)};
    layout.second = rect_cut_right(&room, buttons);
    layout.arena = rect_centred(room, arena.width, arena.height);
    return layout;
}

static PlayLayout with_panels_above_and_below(const Ui *ui, Rect room, Vec2 shape, int first_height,
                                              int second_height) {
    int pad = ui_units(ui, UI_GAP), tip = ui_units(ui, TIP);
    PlayLayout layout = {.is_upright = true, .first = rect_cut_top(&room, first_height)};
    layout.second = rect_cut_bottom(&room, second_height);
    rect_cut_top(&room, tip);
    rect_cut_bottom(&room, pad);
    layout.arena = rect_largest_like(rect_inset(room, pad, 0), shape);
    layout.tip = (Rect){room.left, layout.arena.top - tip, room.width, tip};
    return layout;
}

PlayLayout play_layout(const Ui *ui, Rect body, Vec2 shape, int first_height, int second_height) {
    PlayLayout beside = with_panels_beside(ui, body, shape);
    PlayLayout upright = with_panels_above_and_below(ui, body, shape, first_height, second_height);
    PlayLayout layout = beside.arena.width >= upright.arena.width ? beside : upright;
    layout.arena.width = int_greater(layout.arena.width, 2);
    layout.arena.height = int_greater(layout.arena.height, 2);
    return layout;
}

DrawContext play_draw_context(const Builder *builder, const Camera *camera, Rect area) {
    const ViewModel *model = builder->model;
    const Ui *ui = builder->ui;
    return (DrawContext){stage_for(model->frame, model_looks(model), &ui->palette, camera, area, ui->pen.list), ui->pen,
                         model_looks(model)->effects ? model->now : 0};
}

void play_cover_margins(const Ui *ui, Rect arena) {
    Rect whole = ui->whole;
    int line = ui_units(ui, 1);
    ui_box(ui, (Rect){0, 0, whole.width, arena.top}, 0, ui->palette.margin);
    ui_box(ui, (Rect){0, rect_bottom(arena), whole.width, whole.height - rect_bottom(arena)}, 0, ui->palette.margin);
    ui_box(ui, (Rect){0, arena.top, arena.left, arena.height}, 0, ui->palette.margin);
    ui_box(ui, (Rect){rect_right(arena), arena.top, whole.width - rect_right(arena), arena.height}, 0,
           ui->palette.margin);
    if (ui_draws(ui))
        draw_frame(ui->pen.list, rect_inset(arena, -line, -line), line, ui->palette.border);
}

void play_finish_screen(const Builder *builder, const Layout *layout, Rect area, bool has_top_bar) {
    builder->shell->description.arena = area;
    builder->shell->description.tab = "play";
    if (has_top_bar)
        top_bar(builder, layout, (TopBar){.lit = "play"});
}
