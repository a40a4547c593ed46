#include "screens/play/ending.h"

#include "screens/play/hand.h"
#include "screens/play/level_picture.h"
#include "screens/play/play.h"

/* In seconds, from the verdict. */
#define FIRST_STAR 0.35
#define NEXT_STAR 0.22
#define DOOR_OPENS 0.75
#define ZOOM_BEGINS 1.7
#define RETRY_BEGINS 1.4
#define ZOOM_LASTS 1.1
#define DEAF_AFTER_ZOOM 0.5

static void note_win(Play *play) {
    Level *level = &play->game.level;
    const Moves *moves = &play->game.attempt.moves;
    char name[LEVEL_NAME_BYTES];
    if (play->source.origin == FROM_DRAFT)
        play_send(play, moves_command(COMMAND_WON, moves));
    if (play->source.origin == FROM_DRAFT && (level->solution.count == 0 || moves->count < level->par)) {
        level->solution = *moves; /* the author's best is the par */
        level->par = moves->count;
    } else if (level->solution.count == 0) {
        level->solution = *moves;
    }
    play->ending.stars = level_stars(level, moves->count);
    play->ending.is_low = level_doorway(&play->game.attempt).centre.y > 0;
    play->ending.waits = play->ending.stars < 3 || !play_next_level(play);
    if (*play_level_name(play, name))
        campaign_note_win(&play->campaign, name, play->ending.stars);
}

static void begin_ending(Play *play) {
    const Attempt *attempt = &play->game.attempt;
    play->ending.has_begun = true;
    if (attempt->verdict == VERDICT_WON) {
        note_win(play);
        return;
    }
    attempt_explain(attempt, &play->ending.reason);
    bool is_spoilt = goals_tally(attempt->level, attempt->standings.items).spoilt != NULL;
    play->ending.is_time_up = !is_spoilt && attempt->ticks_left == 0;
    for (size_t i = 0; i < attempt->standings.count; i++)
        if (attempt->standings.items[i].generation > attempt->level->goals.items[i].most)
            play->ending.is_low = attempt->standings.items[i].position.y > 0;
    effects_add_cue(&play->shell->effects, (Cue){CUE_GROWL, 0.1, is_spoilt ? 0.9 : 0.3, 0});
}

void ending_skip(Play *play) {
    Error unused;
    if (play->ending.has_gone_on)
        return;
    play->ending.has_gone_on = play->game.attempt.verdict == VERDICT_LOST || play->ending.zoom > 0;
    if (play->game.attempt.verdict == VERDICT_LOST) {
        hand_retry(play);
    } else if (play->ending.zoom > 0) {
        play_numbered(play, (long)play->source.index + 2, &unused);
        play->hand.deaf_seconds = DEAF_AFTER_ZOOM;
    } else if (play_next_level(play) && play->ending.has_begun) {
        play->ending.seconds = ZOOM_BEGINS;
        play->ending.waits = false;
    }
}

bool ending_pass(Play *play, bool with_motion, bool goes_on, double seconds) {
    Ending *ending = &play->ending;
    Verdict verdict = play->game.attempt.verdict;
    if (verdict == VERDICT_OPEN) {
        *ending = (Ending){0};
        return false;
    }
    if (!ending->has_begun)
        begin_ending(play);
    ending->seconds += seconds;
    if (ending->chimed < ending->stars && ending->seconds >= FIRST_STAR + NEXT_STAR * ending->chimed)
        effects_add_cue(&play->shell->effects, (Cue){CUE_CHIME, synth_size_of_step(8 + 2 * ending->chimed++), 1, 0});
    if (verdict == VERDICT_WON && !ending->waits && ending->seconds > ZOOM_BEGINS) {
        ending->zoom = with_motion ? lesser((ending->seconds - ZOOM_BEGINS) / ZOOM_LASTS, 1) : 1;
    }
    bool is_moving = ending->seconds < ZOOM_BEGINS + ZOOM_LASTS;
    if (goes_on && (ending->zoom >= 1 || (verdict == VERDICT_LOST && ending->seconds > RETRY_BEGINS)))
        ending_skip(play);
    return is_moving;
}

/* The next arena is the square that fits in the eye: half its width, in this one's units. */
static double inner_half(Peg eye) {
    return 0.68 * eye.radius;
}

Camera ending_camera(const Play *play) {
    Camera camera = level_camera(&play->game.level, play->area);
    double part = play->ending.zoom;
    if (part <= 0)
        return camera;
    /* A steady rate of growth about the one point that is at the same place in both arenas. */
    Peg eye = level_doorway(&play->game.attempt);
    double half = pow(inner_half(eye), part * part * (3 - 2 * part));
    camera.target = vec3_from_vec2(vec2_scale(eye.centre, (1 - half) / (1 - inner_half(eye))));
    camera.focal /= half;
    return camera;
}

void ending_draw_doorway(Play *play, const DrawContext *context) {
    const Level *next = play_next_level(play);
    double open = clamp((play->ending.seconds - DOOR_OPENS) / 0.3, 0, 1);
    if (play->game.attempt.verdict != VERDICT_WON || !next || open == 0)
        return;
    Peg eye = level_doorway(&play->game.attempt);
    Camera inner = *context->stage.camera;
    inner.middle = context_pixel(context, eye.centre);
    inner.target = (Vec3){0, 0, 0};
    inner.focal = context_pixels(context, open * inner_half(eye));
    draw_disc(context->stage.list, inner.middle, context_pixels(context, open * eye.radius),
              context->stage.palette->margin);
    level_draw_small(next, &play->scratch, &inner, context);
}

static void draw_popping_stars(const Ui *ui, Rect row, const Ending *ending, bool with_motion) {
    double radius = row.height / 2.0;
    for (int i = 0; i < 3 && ui_draws(ui); i++) {
        Vec2 at = vec2_add(rect_middle(row), (Vec2){2.3 * radius * (i - 1), 0});
        double age = with_motion ? (ending->seconds - FIRST_STAR - NEXT_STAR * i) / 0.25 : 1;
        draw_star(ui->pen.list, at, radius, ui->palette.control);
        if (i < ending->stars && age > 0)
            draw_star(ui->pen.list, at, radius * (age < 1 ? age + 0.8 * sin(PI * age) * age : 1), COLOUR_GOLD);
    }
}

static void describe_win(const Play *play, char *text, size_t size) {
    int over = play->game.attempt.moves.count - play->game.level.par;
    int streak = progress_streak(&play->campaign.progress, play->source.day);
    if (play->source.origin == FROM_DRAFT)
        text_format(text, size, "It can be won: par %d", play->game.level.par);
    else if (play->source.origin == FROM_DAILY && streak > 1)
        text_format(text, size, "%d days in a row", streak);
    else if (over > 0)
        text_format(text, size, "%d over par", over);
    else
        text_format(text, size, "%s", over < 0 ? "Under par!" : "Par!");
    if (play->source.origin == FROM_CATALOGUE && !play_next_level(play))
        text_append(text, size, " That was the last");
}

static void build_choices(const Builder *builder, Rect *room, Play *play) {
    Ui *ui = builder->ui;
    int gap = ui_units(ui, 2);
    const char *onward = play_next_level(play) ? "Next" : play->source.origin == FROM_DRAFT ? "Edit it" : "More levels";
    Rect row = ui_row(ui, room, UI_ROW);
    if (!play_next_level(play)) {
        action_button(builder, rect_column(row, 0, 2, gap), "link", (Control){.tip = "it holds this level"});
        action_button(builder, rect_column(row, 1, 2, gap), "save",
                      (Control){.label = "Save the level", .tip = "as a file"});
        row = ui_row(ui, room, UI_ROW);
    }
    if (ui_button(ui, rect_column(row, 0, 2, gap), (Control){.label = "Again"}))
        hand_retry(play);
    if (!ui_button(ui, rect_column(row, 1, 2, gap), (Control){.label = onward, .is_chosen = true}))
        return;
    if (play_next_level(play))
        ending_skip(play);
    else if (play->source.origin == FROM_DRAFT)
        play_return_to_editor(play);
    else
        shell_go_to(play->shell, "map");
}

void ending_build_card(const Builder *builder, Play *play) {
    enum { STARS = 26, WIDTH = 120, WIDE = 180 }; /* units */
    Ui *ui = builder->ui;
    const Ending *ending = &play->ending;
    bool is_won = play->game.attempt.verdict == VERDICT_WON, has_choices = is_won && ending->waits;
    int rows = has_choices ? 1 + !play_next_level(play) : 0;
    char text[sizeof ending->reason.text];
    if (!ending->has_begun || ending->zoom > 0 || play->game.attempt.verdict == VERDICT_OPEN)
        return;
    if (is_won)
        describe_win(play, text, sizeof text);
    else if (ending->is_time_up && text_width(ui->pen, ending->reason.text) < ui->whole.width - ui_units(ui, 70))
        text_format(text, sizeof text, "Time's up: %s", ending->reason.text);
    else
        text_format(text, sizeof text, "%c%s", ending->reason.text[0] - (ending->reason.text[0] >= 'a') * ('a' - 'A'),
                    ending->reason.text + 1);
    int width = (int)greater(ui_units(ui, rows > 1 ? WIDE : WIDTH), text_width(ui->pen, text) + ui_units(ui, 20));
    int height = ui_units(ui, 2 * UI_PAD + TEXT_LINE_UNITS + is_won * (STARS + 2) + 2 * has_choices) +
                 play_rows_height(ui, rows, UI_ROW);
    Rect card = rect_centred(play->area, (int)lesser(width, ui->whole.width), height);
    card.top = ending->is_low ? rect_bottom(play->area) - height - play->area.height / 14
                              : play->area.top + play->area.height / 14;
    ui_scope(ui, "ending");
    ui_box(ui, rect_inset(card, -ui_units(ui, 1), -ui_units(ui, 1)), 7,
           is_won ? COLOUR_GOLD : colour_mix(ui->palette.anger, ui->palette.accent, 0.3));
    ui_box(ui, card, 6, ui->palette.panel);
    Rect room = rect_inset(card, ui_units(ui, UI_PAD), ui_units(ui, UI_PAD));
    if (is_won)
        draw_popping_stars(ui, play_line(ui, &room, STARS), ending,
                           model_looks(builder->model)->effects && builder->model->is_live);
    ui_text(ui, play_line(ui, &room, TEXT_LINE_UNITS), ALIGN_MIDDLE, ui->palette.text, text);
    rect_cut_top(&room, ui_units(ui, 2));
    if (has_choices) {
        build_choices(builder, &room, play);
        ui_block(ui, card);
    }
}
