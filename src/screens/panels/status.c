#include "screens/panels/status.h"

#include "screens/hints.h"
#include "screens/panels/findings_panel.h"

enum { LINE = 17, TITLE = 110 }; /* units */

static Colour alarm_colour(const Ui *ui) {
    return colour_mix(ui->palette.anger, ui->palette.accent, 0.3);
}

/* A paragraph on its own ground, with a stripe beside it. */
static void draw_card(const Ui *ui, Rect *room, Colour stripe, Colour ink, const char *text) {
    int pad = ui_units(ui, UI_GAP);
    Rect words = {room->left + 2 * pad, 0, room->width - 3 * pad, 0};
    ui_paragraph(ui, &words, ALIGN_LEFT, (Colour){0}, text);
    Rect card = rect_cut_top(room, words.top + 2 * pad);
    ui_box(ui, card, 0, ui->palette.panel);
    words.top = card.top + pad;
    ui_box(ui, rect_inset(rect_cut_left(&card, ui_units(ui, 2)), 0, pad / 2), 0, stripe);
    ui_paragraph(ui, &words, ALIGN_LEFT, ink, text);
}

static void draw_problems(const Ui *ui, Rect *room, const Notices *notices) {
    for (int i = 0; i < PROBLEM_KINDS; i++)
        if (notices->problems[i].text[0])
            draw_card(ui, room, alarm_colour(ui), ui->palette.text, notices->problems[i].text);
}

void status_cards(const Ui *ui, Rect area, const Notices *notices, bool with_remark) {
    draw_problems(ui, &area, notices);
    if (with_remark && notices->remark_seconds > 0)
        draw_card(ui, &area, notices->remark_is_bad ? alarm_colour(ui) : ui->palette.border, ui->palette.text,
                  notices->remark.text);
}

static void draw_headline(const Ui *ui, Rect *room, const Findings *findings, bool is_page_hidden) {
    char text[sizeof(Finding) + 32];
    bool has_more = is_page_hidden && findings->has_place;
    draw_card(ui, room, findings_colour(ui, findings->headline.tone), ui->palette.text,
              text_format(text, sizeof text, "%s%s", findings->headline.text, has_more ? " Bodies has more." : ""));
}

static void draw_badge(const Ui *ui, Rect *line, Colour colour, const char *text) {
    Rect badge =
        rect_inset(rect_cut_right(line, text_width(ui->pen, text) + ui_units(ui, 8)), ui->pen.scale, ui->pen.scale);
    ui_box(ui, badge, 3, colour);
    ui_text(ui, badge, ALIGN_MIDDLE, ui->palette.background, text);
}

/* A little map of the arena, with the part that is in view. */
static void draw_map(const Ui *ui, Rect map, const Arena *arena, const Camera *camera) {
    Vec3 corner = camera_unproject(camera, (Vec2){arena->area.left, arena->area.top});
    Vec3 far = camera_unproject(camera, (Vec2){rect_right(arena->area), rect_bottom(arena->area)});
    int least = ui_units(ui, 2);
    int width = (int)clamp((far.x - corner.x) / 2 * map.width, least, map.width),
        height = (int)clamp((corner.y - far.y) / 2 * map.height, least, map.height);
    ui_box(ui, map, 0, ui->palette.control);
    ui_box(ui,
           (Rect){map.left + (int)clamp((corner.x + 1) / 2 * map.width, 0, map.width - width),
                  map.top + (int)clamp((1 - corner.y) / 2 * map.height, 0, map.height - height), width, height},
           0, ui->palette.accent);
}

static void view_controls(const Builder *builder, Rect *line, const Arena *arena) {
    Ui *ui = builder->ui;
    const View *view = &arena->viewpoints[builder->model->frame->mode_index].view;
    if (view->zoom == 0 && view->yaw == 0 && view->pitch == 0)
        return;
    char text[NUMBER_BYTES + 4];
    Control look = {.text = line->width < ui_units(ui, 250) ? "Back" : NULL};
    action_button(builder, rect_cut_right(line, action_button_width(builder, "reset_view", look)), "reset_view", look);
    rect_cut_right(line, ui_units(ui, UI_GAP));
    Camera camera = arena_camera(arena, builder->model);
    if (camera.flat)
        draw_map(ui, rect_cut_right(line, line->height), arena, &camera);
    number_show(text, exp2(view->zoom), 2);
    text_append(text, sizeof text, "\u00D7 ");
    if (view->zoom != 0)
        ui_text(ui, rect_cut_right(line, text_width(ui->pen, text)), ALIGN_LEFT, ui->palette.dim, text);
}

static void describe_body(const Frame *frame, const Body *body, char *text, size_t size) {
    text_format(text, size, "%s %u", frame->mode->noun, body->id);
    if (body->generation > 0)
        text_append(text, size, ", generation %lld", (long long)body->generation);
    char number[NUMBER_BYTES];
    text_append(text, size, frame->mode->instruments->pace ? ", speed %s" : ", %s m/s",
                number_show(number, vec3_length(body->velocity), 3));
    if (body->mass > 0)
        text_append(text, size, ", %s kg", number_show(number, body->mass, 3));
    text_append(text, size, mode_is_flat(frame->mode) ? ", at %.2f, %.2f" : ", at %.3g, %.3g, %.3g", body->position.x,
                body->position.y, body->position.z);
}

static void draw_legend(const Ui *ui, Rect line, const Mode *mode) {
    for (size_t i = 0; i < mode->picture->legend.count; i++) {
        ui_text(ui, line, ALIGN_LEFT,
                colour_mix(colour_hex(mode->picture->legend.rows[i].colour), ui->palette.text, 0.2),
                mode->picture->legend.rows[i].name);
        rect_cut_left(&line, text_width(ui->pen, mode->picture->legend.rows[i].name) + ui_units(ui, UI_PAD));
    }
}

static void draw_force_legend(const Ui *ui, Rect line, const Frame *frame, const Judgement *judgement) {
    char text[48];
    const char *words[] = {
        text_format(text, sizeof text, "frame %.0f:", frame->mode->player->playback(frame->world).wanted), "expected",
        "actual"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        ui_text(ui, line, ALIGN_LEFT,
                i ? findings_force_colour(ui, i == 2 ? judgement_colour(judgement) : EXPECTED_COLOUR) : ui->palette.dim,
                words[i]);
        rect_cut_left(&line, text_width(ui->pen, words[i]) + ui_units(ui, UI_PAD));
    }
}

static const char *describe_task(const Frame *frame, char *text, size_t size) {
    Playback playback = frame->mode->player ? frame->mode->player->playback(frame->world) : (Playback){0};
    return playback.task ? text_format(text, size, "%s %.0f%%", playback.task, floor(100 * playback.progress))
                         : "READING";
}

static void draw_words(const Ui *ui, Rect line, const ViewModel *model, const Status *status) {
    const Frame *frame = model->frame;
    const Mode *mode = frame->mode;
    const Palette *palette = &ui->palette;
    Camera camera = arena_camera(status->arena, model);
    Hint hint = model->is_live && !frame_draft(frame) && mode->tools->rows[0].takes_drags && frame_count(frame) > 0
                    ? hint_next(status->hints_followed | 1U << HINT_CLICK)
                    : HINT_COUNT;
    size_t count = frame_count(frame);
    char text[256];
    Body body;
    Judgement judgement;
    if (status->advice) {
        ui_text(ui, line, ALIGN_LEFT, palette->good, ui_for_hand(ui, status->advice, text, sizeof text));
    } else if (model_looks(model)->lab.hover && pointer_hovered(&status->arena->pointer, model, &camera, &body)) {
        describe_body(frame, &body, text, sizeof text);
        ui_text(ui, line, ALIGN_LEFT, palette->text, text);
    } else if (choice_find(&status->arena->pointer.choice, model, &body) && frame_judge(frame, body.id, &judgement)) {
        draw_force_legend(ui, line, frame, &judgement);
    } else if (mode->picture->followed && mode->picture->followed(&model_looks(model)->of[frame->mode_index]) >= 0) {
        draw_legend(ui, line, mode);
    } else if (hint < HINT_COUNT && !frame->setup.caption[0]) {
        ui_text(ui, line, ALIGN_LEFT, palette->good,
                text_format(text, sizeof text, "Try: %s", hint_text_for(hint, ui->display)));
    } else if ((status->shows_count || (frame_findings(frame) && frame_findings(frame)->headline.text[0])) &&
               count > 0) {
        ui_text(ui, line, ALIGN_LEFT, palette->dim,
                text_format(text, sizeof text, "%zu %s%s%s", count, count == 1 ? mode->noun : mode->nouns,
                            frame->status[0] ? ", " : "", frame->status));
    }
}

void status_strip(const Builder *builder, Rect *room, const Status *status) {
    Ui *ui = builder->ui;
    const ViewModel *model = builder->model;
    const Notices *notices = status->notices;
    const Findings *findings = frame_findings(model->frame);
    char task[32];
    ui_scope(ui, "status");
    draw_problems(ui, room, notices);
    offer_build(builder, room, status->offer);
    if (model->frame->setup.caption[0] && !status->hides_caption)
        draw_card(ui, room, ui->palette.good, ui->palette.text, model->frame->setup.caption);
    if (findings && findings->headline.text[0])
        draw_headline(ui, room, findings, status->shows_count);
    Rect line = rect_inset(rect_cut_top(room, ui_units(ui, LINE)), ui_units(ui, UI_GAP), ui_units(ui, 2));
    view_controls(builder, &line, status->arena);
    if (model->is_filming)
        draw_badge(ui, &line, alarm_colour(ui), "REC");
    if (status->is_rewinding || frame_core(model->frame).slowed || model->frame->is_behind || model->is_busy)
        draw_badge(ui, &line, ui->palette.accent,
                   status->is_rewinding      ? "REWIND"
                   : model->frame->is_behind ? describe_task(model->frame, task, sizeof task)
                   : model->is_busy          ? "WORKING"
                                             : "JAMMED");

    bool has_remark = model->is_live && notices->remark_seconds > 0;
    if (status->shows_title && (!has_remark || ui->typing) && title_is_shown(builder))
        title_build(builder, rect_cut_right(&line, (int)lesser(line.width, ui_units(ui, TITLE))));
    if (has_remark && text_width(ui->pen, notices->remark.text) > line.width)
        draw_card(ui, notices->remark_is_bad ? room : &(Rect){room->left, line.top, room->width, room->height},
                  notices->remark_is_bad ? alarm_colour(ui) : ui->palette.border, ui->palette.text,
                  notices->remark.text);
    else if (has_remark)
        ui_text(ui, line, ALIGN_LEFT, notices->remark_is_bad ? alarm_colour(ui) : ui->palette.text,
                notices->remark.text);
    else if (ui_draws(ui))
        draw_words(ui, line, model, status);
}

void status_invitation(const Ui *ui, const ViewModel *model, Rect area) {
    const Frame *frame = model->frame;
    Ui large = *ui;
    char text[128];
    Rect room = rect_inset(rect_largest_square(area), ui_units(ui, 2 * UI_PAD), 0);
    large.pen.scale = int_clamp(room.width >= ui_units(ui, 160) ? 2 * ui->pen.scale : ui->pen.scale, 1, TEXT_MAX_SCALE);
    room = rect_inset(room, (int)greater(room.width - ui_units(&large, 95), 0) / 2, 0); /* for lines of even length */
    rect_cut_top(&room, room.height * 2 / 5);
    ui_paragraph(&large, &room, ALIGN_MIDDLE, ui->palette.text,
                 frame->world ? ui_for_hand(ui, frame->mode->when_empty, text, sizeof text) : "Making the world...");
    rect_cut_top(&room, ui_units(ui, UI_PAD));
    if (frame->world && frame->mode->tools->rows[0].takes_drags)
        ui_paragraph(ui, &room, ALIGN_MIDDLE, ui->palette.dim, "or drag to throw one");
}
