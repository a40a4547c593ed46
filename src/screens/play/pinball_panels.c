#include "screens/play/pinball_panels.h"

#include "game/daily.h"
#include "screens/panels/top_bar.h"
#include "screens/play/play.h"

enum {
    STRIP = 24,
    LEAST_PANEL = 80,
    ROOMY_PANEL = 115,
    WIDEST_PANEL = 170,
    CARD = 150,
    LIST_ROW = 12,
    BUTTON = 20
}; /* units */
enum { NEWS_TICKS = 2 * TICKS_PER_SECOND, SECONDS_PER_DAY = 86400 };

PinballLayout pinball_layout(const Ui *ui, const Layout *window, Vec2 shape) {
    PinballLayout layout = {layout_room(window), .has_menu = window->is_short};
    int gap = ui_units(ui, 2);
    Rect room = rect_inset(layout.room, gap, gap), under = room;
    Rect strip = rect_cut_top(&under, ui_row_height(ui, STRIP));
    Rect upright = rect_largest_like(under, shape);
    Rect between = rect_largest_like(rect_inset(room, ui_units(ui, LEAST_PANEL), 0), shape);
    if (window->is_bare) {
        layout.table = rect_largest_like(room, shape);
    } else if (upright.width > between.width) {
        layout.table = upright;
        layout.strip = rect_inset(strip, gap, 0);
    } else {
        int for_card = (room.width - ui_units(ui, CARD)) / 2 >= ui_units(ui, LEAST_PANEL) ? ui_units(ui, CARD) : 0;
        Rect middle =
            rect_centred(room, int_greater(between.width, for_card), room.height); /* a card covers no panel */
        int width = int_lesser(middle.left - room.left, ui_units(ui, WIDEST_PANEL));
        int pad = ui_units(ui, width > ui_units(ui, ROOMY_PANEL) ? 2 * UI_PAD : UI_PAD);
        layout.table = between;
        layout.left = rect_inset((Rect){middle.left - width, room.top, width, room.height}, pad, pad);
        layout.right = rect_inset((Rect){rect_right(middle), room.top, width, room.height}, pad, pad);
        layout.has_buttons = !ui->display.has_fingers && !window->is_short && layout.right.height >= ui_units(ui, 210);
    }
    layout.table.width = int_greater(layout.table.width, 2);
    layout.table.height = int_greater(layout.table.height, 2);
    return layout;
}

/* ---- The figures ---- */

/* In the pixel font, as large as `rect` allows. Its capitals leave much of their line empty. */
static void draw_figures(const Ui *ui, Rect rect, Align align, Colour colour, const char *text) {
    Ui large = ui_styled(ui, 1.3 * rect.height / pen_line(ui->pen), TYPE_PIXELS);
    large.pen = pen_fitted(large.pen, text, rect.width, 0.3);
    ui_text(&large, rect, align, colour, text);
}

static void draw_score(const Ui *ui, Rect rect, Align align, const Pinball *game) {
    char text[NUMBER_BYTES];
    draw_figures(ui, rect, align, ui->palette.accent, points_text(text, game->state.score));
}

static void draw_multiplier(const Ui *ui, Rect rect, Align align, const Pinball *game) {
    char text[NUMBER_BYTES];
    int multiplier = pinball_multiplier(game);
    draw_figures(ui, rect, align, multiplier > 1 ? ui->palette.good : ui->palette.dim,
                 text_format(text, sizeof text, "\u00D7%d", multiplier));
}

/* A face for each that is left, and a ring for each that is lost. */
static void draw_turns(const Builder *builder, Rect row, const Pinball *game) {
    const Ui *ui = builder->ui;
    DrawContext context = play_draw_context(builder, NULL, row);
    int side = int_lesser(row.height, row.width / PINBALL_TURNS);
    for (int i = 0; i < PINBALL_TURNS && ui_draws(ui); i++) {
        Rect pip = rect_centred(rect_cut_left(&row, side), side, side);
        if (i < game->state.turns_left)
            pinball_draw_ball_icon(pip, &context);
        else
            draw_ring(ui->pen.list, rect_middle(pip), 0.38 * side, 0.6 * ui->pen.scale, ui->palette.border);
    }
}

static void draw_label(const Ui *ui, Rect *room, const char *text) {
    rect_cut_top(room, ui_units(ui, room->height > ui_units(ui, 150) ? UI_PAD : 2));
    ui_text(ui, rect_cut_top(room, pen_line(ui->pen)), ALIGN_LEFT, ui->palette.dim, text);
}

static void draw_scoreboard(const Builder *builder, Rect room, const Pinball *game) {
    const Ui *ui = builder->ui;
    const char *title = builder->model->frame->heading.title;
    int tall = ui_units(ui, room.width >= ui_units(ui, ROOMY_PANEL) && room.height > ui_units(ui, 200) ? 30 : 20);
    char text[NUMBER_BYTES];
    Ui large = ui_styled(ui, tall / (1.6 * pen_line(ui->pen)), TYPE_BOLD);
    large.pen = pen_fitted(large.pen, title, room.width, 0.6);
    ui_text(&large, rect_cut_top(&room, pen_line(large.pen)), ALIGN_LEFT, ui->palette.text, *title ? title : "Pinball");
    draw_label(ui, &room, "Score");
    draw_score(ui, rect_cut_top(&room, tall), ALIGN_LEFT, game);
    draw_label(ui, &room, "Multiplier");
    draw_multiplier(ui, rect_cut_top(&room, tall), ALIGN_LEFT, game);
    draw_label(ui, &room,
               pinball_is_over(game)
                   ? "No balls left"
                   : text_format(text, sizeof text, "Ball %d of %d", pinball_turn(game), PINBALL_TURNS));
    rect_cut_top(&room, ui_units(ui, 2));
    draw_turns(builder, rect_cut_top(&room, tall * 3 / 4), game);
}

static int best_scores_height(const Ui *ui) {
    return (1 + BEST_SCORES) * ui_units(ui, LIST_ROW) + ui_units(ui, UI_GAP);
}

static void draw_best_scores(const Ui *ui, Rect room, const PinballView *view) {
    Score best[BEST_SCORES];
    int count = scores_of_table(view->scores, view->game->table.key, best);
    Ui pixels = ui_styled(ui, 1.45, TYPE_PIXELS), small = ui_styled(ui, 0.8, TYPE_PLAIN);
    ui_text(ui, rect_cut_top(&room, ui_units(ui, LIST_ROW)), ALIGN_LEFT, ui->palette.dim, "Best scores");
    for (int i = 0; i < BEST_SCORES; i++) {
        char text[NUMBER_BYTES];
        Rect row = rect_cut_top(&room, ui_units(ui, LIST_ROW));
        Colour colour = i + 1 == view->place ? ui->palette.accent : i < count ? ui->palette.text : ui->palette.border;
        if (i < count && row.width >= ui_units(ui, ROOMY_PANEL))
            ui_text(&small, row, ALIGN_RIGHT, ui->palette.dim,
                    daily_date((long)(best[i].date / SECONDS_PER_DAY), text));
        ui_text(&pixels, rect_cut_left(&row, ui_units(ui, 14)), ALIGN_LEFT, colour,
                text_format(text, sizeof text, "%d.", i + 1));
        ui_text(&pixels, row, ALIGN_LEFT, colour, i < count ? points_text(text, best[i].points) : "-");
    }
}

/* ---- The buttons ---- */

/* From the right of `*row`. */
static void corner_buttons(const Builder *builder, Rect *row, const PinballLayout *layout, const PinballView *view) {
    Ui *ui = builder->ui;
    bool is_paused = builder->shell->pacer.paused;
    Control pause = {"Pause", .icon = is_paused ? ICON_PLAY : ICON_PAUSE,
                     .refusal = pinball_is_over(view->game) ? "The game is over" : NULL};
    if (layout->has_menu)
        menu_button(builder, rect_cut_right(row, ui_button_width(ui, pause)));
    action_button(builder,
                  rect_centred(rect_cut_right(row, ui_button_width(ui, pause)), ui_button_width(ui, pause),
                               ui_row_height(ui, BUTTON)),
                  "pause", pause);
}

/* In so many columns. Tells whether the table is to be edited. */
static bool other_buttons(const Builder *builder, Rect *room, int columns) {
    enum { EDIT, SHARE, NEW_GAME, MAP, BUTTONS };
    Ui *ui = builder->ui;
    Rect places[BUTTONS], row = *room;
    for (int i = 0; i < BUTTONS; i++) {
        row = i % columns == 0 ? ui_row(ui, room, BUTTON) : row;
        places[i] = rect_column(row, i % columns, columns, ui_units(ui, 2));
    }
    bool edits = ui_button(ui, places[EDIT], (Control){"Edit the table", .tip = "open it in the workbench"});
    action_button(builder, places[SHARE], "link",
                  (Control){"Share the table", .tip = "copy a link that opens as a game on it"});
    action_button(builder, places[NEW_GAME], "restart", (Control){.shows_key = columns == 1});
    action_button(builder, places[MAP], "gallery",
                  (Control){"Levels", "the map of all the levels", .shows_key = columns == 1});
    return edits;
}

/* ---- Over the table ---- */

/* A line of the arcade's own kind, for what has just happened. */
static void draw_news(const Ui *ui, Rect table, const PinballView *view) {
    const Pinball *game = view->game;
    static const char *const news[FEAT_KINDS] = {[FEAT_FULL] = "EYES OUT!",
                                                 [FEAT_JACKPOT] = "JACKPOT!",
                                                 [FEAT_ALL_LAMPS] = "ALL STARS!",
                                                 [FEAT_SHAKE] = "SHAKE!",
                                                 [FEAT_RETURN] = "BALL SAVED"};
    unsigned kinds = pinball_is_waiting(game) ? 1U << FEAT_RETURN : GREAT_FEATS | 1U << FEAT_SHAKE;
    const Feat *feat =
        afterglow_latest(view->glow, game, kinds,
                         pinball_is_waiting(game) ? game->state.ticks - game->state.turn_ended + 1 : NEWS_TICKS);
    char text[NUMBER_BYTES];
    if (pinball_is_over(game) || game->state.plunges == 0 || !(feat || pinball_is_waiting(game)))
        return;
    if (feat)
        text_format(text, sizeof text, "%s", news[feat->kind]);
    else
        text_format(text, sizeof text, game->state.turns_left == 1 ? "LAST BALL" : "BALL %d", pinball_turn(game));
    rect_cut_top(&table, table.height * 13 / 20);
    draw_figures(ui, rect_inset(rect_cut_top(&table, table.height / 6), table.width / 5, 0), ALIGN_MIDDLE,
                 colour_faded(ui->palette.accent, 0.85), text);
}

/* A bar shows how hard the plunger will send the ball. */
static void draw_pull(const Ui *ui, Rect table, const PinballView *view) {
    Rect bar = rect_centred(table, table.width / 3, ui_units(ui, 5));
    bar.top = table.top + table.height * 29 / 40;
    if (view->pull == 0)
        return;
    ui_box(ui, bar, 2, ui->palette.control);
    bar.width = int_greater((int)(view->pull * bar.width), bar.height);
    ui_box(ui, bar, 2, colour_mix(ui->palette.good, ui->palette.accent, view->pull));
}

static Rect card_for(const Ui *ui, const PinballLayout *layout, int height) {
    int pad = ui_units(ui, UI_PAD);
    Rect card = rect_centred(layout->table, ui_units(ui, CARD), height + 2 * pad);
    card.top -= layout->table.height / 10;
    card = rect_kept_within(card, layout->room);
    ui_card(ui, card);
    return rect_inset(card, pad, pad);
}

static void draw_how_to_play(const Builder *builder, const PinballLayout *layout) {
    const Ui *ui = builder->ui;
    const char *goal =
        "Hit the faces. Each hit raises the multiplier, and a full face lets its eyes out as more balls.";
    char how[256], plunge[KEY_TEXT_BYTES], left[KEY_TEXT_BYTES], right[KEY_TEXT_BYTES];
    if (ui->display.has_fingers)
        text_format(how, sizeof how, "Hold anywhere and let go to plunge. Then touch the left or right half to flip.");
    else
        text_format(how, sizeof how,
                    "Hold %s and let go to plunge. Flip with %s and %s. The mouse's buttons do it all, too.",
                    model_key(builder->model, "plunge", plunge), model_key(builder->model, "flip_left", left),
                    model_key(builder->model, "flip_right", right));
    int width = int_lesser(ui_units(ui, CARD), layout->room.width) - 2 * ui_units(ui, UI_PAD),
        gap = ui_units(ui, UI_GAP);
    Rect room = card_for(ui, layout, ui_paragraph_height(ui, width, how) + gap + ui_paragraph_height(ui, width, goal));
    ui_paragraph(ui, &room, ALIGN_MIDDLE, ui->palette.text, how);
    rect_cut_top(&room, gap);
    ui_paragraph(ui, &room, ALIGN_MIDDLE, ui->palette.good, goal);
}

/* For a pause, or for the end. It has all that the panels have no room for. */
static bool build_card(const Builder *builder, const PinballLayout *layout, const PinballView *view) {
    enum { HEADING = 16, SCORE = 24 }; /* units */
    Ui *ui = builder->ui;
    bool is_over = view->shows_ending, has_list = rect_is_empty(layout->right);
    int height = ui_units(ui, HEADING + is_over * SCORE + UI_GAP) + has_list * best_scores_height(ui) +
                 play_rows_height(ui, layout->has_buttons ? 1 : 3, BUTTON);
    Rect room = card_for(ui, layout, height);
    ui_scope(ui, "card");
    draw_figures(ui, rect_cut_top(&room, ui_units(ui, HEADING)), ALIGN_MIDDLE,
                 is_over && view->place == 1 ? ui->palette.good : ui->palette.text,
                 !is_over           ? "PAUSED"
                 : view->place == 1 ? "A NEW BEST!"
                                    : "GAME OVER");
    if (is_over)
        draw_score(ui, rect_cut_top(&room, ui_units(ui, SCORE)), ALIGN_MIDDLE, view->game);
    rect_cut_top(&room, ui_units(ui, UI_GAP));
    if (has_list)
        draw_best_scores(ui, rect_cut_top(&room, best_scores_height(ui)), view);
    action_button(builder, ui_row(ui, &room, BUTTON), "pause",
                  (Control){is_over ? "Play again" : "Resume", is_over ? "on this table" : "a flipper does so too",
                            .shows_key = true, .is_chosen = true});
    return !layout->has_buttons && other_buttons(builder, &room, 2);
}

bool pinball_panels_build(const Builder *builder, const PinballLayout *layout, const PinballView *view) {
    Ui *ui = builder->ui;
    const Pinball *game = view->game;
    Rect strip = layout->strip, right = layout->right;
    bool edits = false;
    ui_scope(ui, "pinball");
    if (!rect_is_empty(strip)) {
        corner_buttons(builder, &strip, layout, view);
        draw_turns(builder, rect_inset(rect_cut_right(&strip, ui_units(ui, 46)), ui_units(ui, UI_GAP), 0), game);
        draw_multiplier(ui, rect_inset(rect_cut_right(&strip, ui_units(ui, 32)), 0, strip.height / 6), ALIGN_RIGHT,
                        game);
        draw_score(ui, strip, ALIGN_LEFT, game);
    } else if (!rect_is_empty(right)) {
        Rect corner = ui_row(ui, &right, BUTTON);
        draw_scoreboard(builder, layout->left, game);
        corner_buttons(builder, &corner, layout, view);
        draw_best_scores(ui, rect_cut_top(&right, best_scores_height(ui)), view);
        rect_cut_top(&right, ui_units(ui, UI_PAD));
        edits = layout->has_buttons && other_buttons(builder, &right, 1);
    }
    draw_news(ui, layout->table, view);
    draw_pull(ui, layout->table, view);
    if (view->shows_ending || builder->shell->pacer.paused)
        edits |= build_card(builder, layout, view);
    else if (game->state.plunges == 0 && view->pull == 0 && builder->model->is_live)
        draw_how_to_play(builder, layout);
    return edits;
}
