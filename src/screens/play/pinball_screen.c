#include "screens/play/pinball_screen.h"

#include "modes/faces/faces_commands.h"
#include "platform/clock.h"
#include "screens/sheets/sheets.h"

#include <string.h>

/* After the last ball has gone, hands are still flipping. For so many ticks they start nothing by that. */
enum { DEAF_TICKS = 40 };
enum { KEPT_EVERY_TICKS = 5 * TICKS_PER_SECOND }; /* the score, while a ball is in play */
#define LINES_ACROSS 450.0                        /* the longer side of the table, in widths of a line */

static const Action rows[] = {
    {"pause", .help = "pause; plunge, too", ACTION_PAUSE, .label = "Pause"},
    {"restart", .help = "a new game", ACTION_RETRY, .label = "New game"},
    {"quit", .help = "pause, then the map", ACTION_QUIT},
    {"create", .help = "play again", .kind = ACTION_CLICK},
    {"save", .help = "it opens as a game on this table", ACTION_FILE, .x = FILE_SCENE, .label = "Save the table"},
    {"link", .help = "it opens as a game on this table", ACTION_FILE, .x = FILE_LINK, .label = "Copy a link"},
};
enum { LISTED_ROWS = 3 }; /* in the help */

static const Action *find_action(const Mode *mode, const char *name) {
    (void)mode;
    return play_action((ActionTable)TABLE(rows), name);
}

/* Space and Enter are where most people look for the plunger. */
static const Action *find_lever(const Mode *mode, const char *name) {
    static const Action more[] = {{"pause", .kind = ACTION_LEVER, .x = LEVER_PLUNGER},
                                  {"create", .kind = ACTION_LEVER, .x = LEVER_PLUNGER}};
    (void)mode;
    const Action *own = action_in_table(lever_actions, name);
    return own ? own : action_in_table((ActionTable)TABLE(more), name);
}

static bool has_settled(const Pinball *game) {
    return game->state.plunges == 0 || game->state.ticks - game->state.turn_ended >= DEAF_TICKS;
}

static void set_paused(const Builder *builder, bool paused) {
    const Pinball *game = frame_pinball(builder->model->frame);
    paused &= game && !pinball_is_over(game);
    if (paused != builder->shell->pacer.paused)
        pacer_set_paused(&builder->shell->pacer, paused);
}

/* With no ball in play nothing can be missed; and a replay is only being watched. */
static void look_away(const Builder *builder) {
    const Frame *frame = builder->model->frame;
    if (frame_pinball(frame) && frame_pinball(frame)->state.ball_count > 0 && !frame->is_replaying &&
        builder->model->is_live)
        set_paused(builder, true);
}

/* A table that is being built is gone back to, with its undo. Any other is opened as a copy. */
static void edit_table(PinballScreen *screen, const Builder *builder) {
    const Frame *frame = builder->model->frame;
    const Play *play = screen->play;
    if (play->pinball.built_in && play->pinball.built_in == screen->faces_document) {
        request_mode(builder->requests, faces_mode.name);
        return;
    }
    builder->shell->opens_running = screen->awaits_copy = true;
    play_open_table(screen->play, &frame_pinball(frame)->table, false);
}

/* ---- The picture ---- */

static void draw_table(const PinballScreen *screen, const Builder *builder) {
    const ViewModel *model = builder->model;
    const Pinball *game = frame_pinball(model->frame);
    Camera camera = table_camera(&game->table, screen->area);
    DrawContext context = play_draw_context(builder, &camera, screen->area);
    Liveliness life = {0};
    effects_squash(&builder->shell->effects, model->now, &life);
    context.stage.line = context.stage.palette->line * greater(screen->area.width, screen->area.height) / LINES_ACROSS;
    context.stage.life = context.stage.looks->effects ? &life : NULL;
    context.stage.fraction = pinball_mode.world->is_idle(game) ? 1 : model->fraction;
    pinball_draw(game, &screen->cabinet, &screen->glow, screen->levers.pull, &context);
    effects_draw(&builder->shell->effects, model->now, &context.stage);
}

static void describe(const Pinball *game, bool is_paused, Description *description) {
    char points[NUMBER_BYTES];
    text_format(description->state, sizeof description->state, "Pinball: ");
    if (pinball_is_over(game))
        text_append(description->state, sizeof description->state, "game over, with %s points",
                    points_text(points, game->state.score));
    else
        text_append(description->state, sizeof description->state, "ball %d %s", pinball_turn(game),
                    is_paused                  ? "is paused"
                    : pinball_is_waiting(game) ? "is at the plunger"
                                               : "is in play");
}

static void build_game(PinballScreen *screen, const Builder *builder, const Layout *window) {
    Ui *ui = builder->ui;
    const Pinball *game = frame_pinball(builder->model->frame);
    unsigned flippers = levers_of(builder->model->frame) & BOTH_FLIPPERS;
    unsigned plunger = pinball_is_waiting(game) && !builder->shell->pacer.paused ? lever_bit(LEVER_PLUNGER) : 0;
    PinballView view = {game,          &screen->glow,       &screen->play->campaign.scores,
                        screen->place, screen->levers.pull, .shows_ending = pinball_is_over(game) && has_settled(game)};
    PinballLayout layout = pinball_layout(ui, window, faces_half(&game->world));
    screen->area = layout.table;
    levers_take_keys(&screen->levers, builder, find_lever, flippers | plunger);
    if (ui_draws(ui))
        draw_table(screen, builder);
    play_cover_margins(ui, screen->area);
    if (pinball_panels_build(builder, &layout, &view))
        edit_table(screen, builder);
    levers_take_area(&screen->levers, builder, layout_room(window), flippers | (has_settled(game) ? plunger : 0));
    describe(game, builder->shell->pacer.paused, &builder->shell->description);
}

static void build(void *self, const Builder *builder, const Layout *window) {
    PinballScreen *screen = self;
    if (frame_pinball(builder->model->frame))
        build_game(screen, builder, window);
    builder->ui->is_enabled = true;
    play_finish_screen(builder, window, window->body, !window->is_short);
}

static void help(const Builder *builder, HelpColumns *columns) {
    const Ui *ui = builder->ui;
    ui_paragraph(
        ui, help_group(ui, columns, "Pinball"), ALIGN_LEFT, ui->palette.text,
        "You have three balls; one that is lost at once is given back. Each hit on a face grows both it and "
        "the ball, and adds one to the multiplier. The sixth hit fills a face, and it lets its eyes out as two "
        "more balls. Bumpers score a little, and lighting every star scores a lot.");
    if (ui->display.has_fingers) {
        help_gestures(ui, help_group(ui, columns, "Touch"),
                      "Hold, let go\tplunge\nLeft half\tthe left flipper\nRight half\tthe right flipper");
        return;
    }
    help_gestures(ui, help_group(ui, columns, "Mouse"),
                  "Hold, let go\tplunge\nLeft button\tboth flippers\nTwo buttons\tone flipper each");
    Rect *room = help_group(ui, columns, "Keys");
    help_actions(builder, room, lever_actions);
    help_actions(builder, room, (ActionTable){rows, LISTED_ROWS});
}

/* ---- The hand ---- */

static void point(void *self, const Builder *builder, const InputEvent *event, bool is_free) {
    (void)self, (void)is_free;
    if (event->kind == EVENT_FOCUS_LOST)
        look_away(builder);
}

static bool act(void *self, const Builder *builder, const Action *action, double seconds) {
    PinballScreen *screen = self;
    const Pinball *game = frame_pinball(builder->model->frame);
    bool is_paused = builder->shell->pacer.paused;
    (void)seconds;
    if (!game || action->kind == ACTION_FILE)
        return false;
    if (play_act(screen->play, action, NULL))
        return true;
    if (action->kind == ACTION_QUIT && (is_paused || game->state.ball_count == 0)) {
        shell_go_to(builder->shell, "map");
    } else if (action->kind == ACTION_RETRY || ((action->kind == ACTION_PAUSE || action->kind == ACTION_CLICK) &&
                                                pinball_is_over(game) && has_settled(game))) {
        request_command(builder->requests, builder->model, (Command){.kind = COMMAND_RESTART});
        builder->ui->focused = 0;
    } else if (action->kind == ACTION_PAUSE || action->kind == ACTION_QUIT) {
        set_paused(builder, !is_paused);
        builder->ui->focused = 0; /* or the arrows would go from button to button */
    } else {
        return action->kind == ACTION_CLICK;
    }
    return true;
}

/* ---- Coming and going, and time ---- */

static bool shows(const Frame *frame) {
    return frame_pinball(frame) != NULL;
}

static bool enter(void *self, const Builder *builder) {
    PinballScreen *screen = self;
    screen->play->last = PLAYED_PINBALL;
    builder->shell->notices.remark_seconds = 0; /* it was about building */
    levers_drop(&screen->levers);
    look_away(builder);
    return true;
}

static void meet_game(PinballScreen *screen, const Builder *builder) {
    const Frame *frame = builder->model->frame;
    Play *play = screen->play;
    play_start(play);
    if (play->pinball.document != frame->document) {
        play->pinball.document = frame->document;
        play->pinball.table = frame_pinball(frame)->table.key;
        play->pinball.built_in = play->pinball.asked_from;
        play->pinball.asked_from = 0;
        cabinet_find(&screen->cabinet, &frame_pinball(frame)->table);
    }
    screen->run = frame->setup.run;
    screen->glow = (Afterglow){0};
    play_keep_score(play);
    play->pinball.score = (Score){0};
    screen->kept_points = 0;
    screen->place = 0;
    builder->shell->pacer = (Pacer){.owed = 1};
}

/* A game may be left at any moment, and a page closed with no time to save. */
static void keep_score(PinballScreen *screen) {
    if (screen->kept_points != screen->play->pinball.score.points)
        screen->place = play_keep_score(screen->play);
    screen->kept_points = screen->play->pinball.score.points;
}

static void follow(void *self, const Builder *builder) {
    PinballScreen *screen = self;
    const Frame *frame = builder->model->frame;
    const Pinball *game = frame_pinball(frame);
    Camera camera = table_camera(&game->table, screen->area);
    if (frame->setup.run != screen->run)
        meet_game(screen, builder);
    if (frame->is_tick)
        afterglow_follow(&screen->glow, builder->model, &camera, &builder->shell->effects);
    screen->play->pinball.is_under_way = game->state.plunges > 0 && !pinball_is_over(game);
    screen->play->pinball.score.points = game->state.score;
    if (game->state.ball_count == 0 || game->state.ticks % KEPT_EVERY_TICKS == 0)
        keep_score(screen);
}

static void sound_levers(unsigned raised, bool has_plunged, Effects *effects) {
    for (Lever lever = 0; lever < LEVER_PLUNGER; lever++)
        if (raised & lever_bit(lever))
            effects_add_cue(effects, (Cue){CUE_WALL, synth_size_of_step(4), 0.8, lever == LEVER_LEFT ? -0.5 : 0.5});
    if (has_plunged)
        effects_add_cue(effects, (Cue){CUE_POP, synth_size_of_step(2), 1, 0.5});
}

static ScreenStep step(void *self, const Builder *builder, double seconds) {
    PinballScreen *screen = self;
    Shell *shell = builder->shell;
    const Pinball *game = frame_pinball(builder->model->frame);
    unsigned raised = screen->levers.raised;
    if (!game)
        return (ScreenStep){0};
    if (shell->sheet != SHEET_NONE) {
        levers_drop(&screen->levers);
        look_away(builder);
    } else if (screen->levers.tapped) { /* so that a ball which was paused at a flipper can be saved */
        set_paused(builder, false);
    }
    bool has_plunged = levers_step(&screen->levers, builder, seconds);
    Play *play = screen->play;
    if (has_plunged && pinball_is_waiting(game) && play->pinball.score.date == 0)
        play->pinball.score = (Score){game->table.key, game->state.score,
                                      scores_free_date(&play->campaign.scores, game->table.key, (int64_t)clock_date())};
    if (shell->pacer.paused)
        keep_score(screen);
    sound_levers(screen->levers.raised & ~raised, has_plunged, &shell->effects);
    return (ScreenStep){effects_are_moving(&shell->effects, builder->model->now - seconds), 1};
}

static bool watch_faces(void *self, const Builder *builder) {
    PinballScreen *screen = self;
    const Frame *frame = builder->model->frame;
    if (frame->mode != &faces_mode)
        return false;
    screen->faces_document = frame->document;
    screen->play->pinball.built_in = screen->awaits_copy ? frame->document : screen->play->pinball.built_in;
    screen->awaits_copy = false;
    return false;
}

const Screen pinball_screen = {"pinball", build, find_action, enter, act,    point,
                               NULL,      step,  watch_faces, shows, follow, help};

static bool play_what_was_built(void *self, const Builder *builder) {
    Play *play = ((PinballScreen *)self)->play;
    const Frame *frame = builder->model->frame;
    PinballTable table = {0};
    Error error;
    if (frame->mode != &faces_mode || !frame->world)
        return false;
    Faces *start =
        frame->origin.start ? world_at_start(frame->mode, &frame->origin, &frame->setup.rules, &(Misfits){0}) : NULL;
    if (table_make(&table, start ? start : frame->world, &frame->setup.rules.faces, &error)) {
        const char *title = frame->heading.title;
        play_start(play);
        bool looks_like_ours = table.key != play->table.key && (!*title || strcmp(title, play->table.title) == 0);
        text_format(table.title, sizeof table.title, "%s", looks_like_ours ? "Home-made pinball" : title);
        text_format(table.caption, sizeof table.caption, "%s", frame->setup.caption);
        play_open_table(play, &table, true);
        play->pinball.asked_from = frame->document;
    } else {
        notices_complain(&builder->shell->notices, error.text);
    }
    world_free(frame->mode, start);
    table_free(&table);
    return false;
}

const Screen way_onto_the_table = {"play_table", .enter = play_what_was_built};
