#include "screens/panels/status.h"

#include "screens/hints.h"
#include "screens/panels/findings_panel.h"

#include <string.h>

enum {
    PILL = 13,
    WIDEST_NOTICE = 380,
    LEAST_CAPTION = 90,
    WIDEST_CAPTION = 150,
    USUAL_NOTE = 100,
    MOST_WITH_HINTS = 40
}; /* all but the last are units */

static void draw_notice(const Ui *ui, Rect *room, bool is_bad, const char *text) {
    int pad = ui_units(ui, UI_PAD),
        width = (int)lesser(text_width(ui->pen, text), lesser(ui_units(ui, WIDEST_NOTICE), room->width - 2 * pad));
    int height = ui_paragraph_height(ui, width, text);
    Rect card = rect_centred(rect_cut_bottom(room, height + pad), width + 2 * pad, height + pad);
    Rect words = rect_centred(card, width, height);
    rect_cut_bottom(room, ui_units(ui, 2));
    ui_edged_box(ui, card, UI_CORNER + 2,
                 colour_mix(ui->palette.control, is_bad ? ui->palette.anger : ui->palette.panel, 0.2),
                 is_bad ? ui_alarm_colour(ui) : ui->palette.border);
    ui_paragraph(ui, &words, ALIGN_LEFT, ui->palette.text, text);
}

void status_notices(const Ui *ui, Rect area, const Notices *notices, bool with_remark) {
    area = rect_inset(area, ui_units(ui, UI_GAP), ui_units(ui, UI_PAD));
    for (int i = PROBLEM_KINDS; i-- > 0;)
        if (notices->problems[i].text[0])
            draw_notice(ui, &area, true, notices->problems[i].text);
    if (with_remark && notices->remark_seconds > 0)
        draw_notice(ui, &area, notices->remark_is_bad, notices->remark.text);
}

/* ---- Captions ---- */

static void draw_caption(const Ui *ui, Rect *room, Colour stripe, const char *text) {
    int pad = ui_units(ui, UI_GAP);
    if (!*text)
        return;
    Rect card = rect_cut_top(room, ui_paragraph_height(ui, room->width - 4 * pad, text) + 2 * pad);
    Rect words = {card.left + 3 * pad, card.top + pad, card.width - 4 * pad, 0};
    rect_cut_top(room, pad);
    ui_box(ui, card, UI_CORNER, ui->palette.panel);
    ui_box(ui, (Rect){card.left + pad, card.top + pad, ui_units(ui, 1.5), card.height - 2 * pad}, 1, stripe);
    ui_paragraph(ui, &words, ALIGN_LEFT, ui->palette.text, text);
}

void status_caption_rows(const Builder *builder, Rect *room) {
    const Ui *ui = builder->ui;
    const Findings *findings = frame_findings(builder->model->frame);
    draw_caption(ui, room, ui->palette.good, builder->model->frame->setup.caption);
    if (findings)
        draw_caption(ui, room, findings_colour(ui, findings->headline.tone), findings->headline.text);
}

static int captions_height(const Builder *builder, int width) {
    Ui silent = *builder->ui;
    Builder measuring = *builder;
    Rect room = {.width = width};
    silent.pen.list = NULL;
    measuring.ui = &silent;
    status_caption_rows(&measuring, &room);
    return room.top;
}

void status_captions(const Builder *builder, Rect *stage) {
    const Ui *ui = builder->ui;
    Vec2 shape = vec2_from_vec3(frame_framing(builder->model->frame).half);
    int gap = ui_units(ui, UI_GAP), spare = stage->width - rect_largest_like(*stage, shape).width - gap;
    Rect beside = *stage, under = *stage;
    Rect column = rect_cut_left(&beside, int_clamp(spare, ui_units(ui, LEAST_CAPTION), ui_units(ui, WIDEST_CAPTION)));
    rect_cut_left(&beside, gap);
    rect_cut_top(&under, captions_height(builder, stage->width));
    if (under.height == stage->height)
        return;
    bool goes_beside = captions_height(builder, column.width) <= stage->height &&
                       rect_largest_like(beside, shape).width > rect_largest_like(under, shape).width;
    status_caption_rows(builder, goes_beside ? &column : stage);
    *stage = goes_beside ? beside : under;
}

/* ---- The line ---- */

static int pill_width(const Ui *ui, const char *text) {
    return text_width(ui->pen, text) + ui_units(ui, 2 * UI_PAD - 2);
}

static void draw_pill(const Ui *ui, Rect rect, Colour ground, Colour ink, const char *text) {
    rect = rect_centred(rect, rect.width, ui_units(ui, PILL));
    ui_box(ui, rect, PILL / 2, ground);
    ui_text(ui, rect_inset(rect, ui_units(ui, UI_PAD - 2), 0), ALIGN_MIDDLE, ink, text);
}

static void draw_badge(const Ui *ui, Rect *line, Colour colour, const char *text) {
    draw_pill(ui, rect_cut_right(line, pill_width(ui, text)), colour, ui->palette.panel, text);
    rect_cut_right(line, ui_units(ui, 2));
}

void status_filming(const Ui *ui, Rect *line, const ViewModel *model) {
    if (model->is_filming)
        draw_badge(ui, line, ui_alarm_colour(ui), "REC");
}

/* Words that can be read over any world. */
static void draw_note(const Ui *ui, Rect *line, Colour ink, const char *text) {
    if (*text && line->width > ui_units(ui, UI_ROW))
        draw_pill(ui, rect_cut_left(line, (int)lesser(pill_width(ui, text), line->width)),
                  colour_faded(ui->palette.panel, 0.85), ink, text);
    rect_cut_left(line, *text ? ui_units(ui, 2) : 0);
}

/* A little map of the arena, with the part that is in view. */
static void draw_map(const Ui *ui, Rect map, Vec2 half, const Arena *arena, const Camera *camera) {
    Vec3 corner = camera_unproject(camera, (Vec2){arena->area.left, arena->area.top});
    Vec3 far = camera_unproject(camera, (Vec2){rect_right(arena->area), rect_bottom(arena->area)});
    map = rect_largest_like(map, half);
    double scale = map.width / (2 * half.x), least = ui_units(ui, 2);
    Rect seen = {map.left + (int)clamp((corner.x + half.x) * scale, 0, map.width),
                 map.top + (int)clamp((half.y - corner.y) * scale, 0, map.height),
                 (int)greater((far.x - corner.x) * scale, least), (int)greater((corner.y - far.y) * scale, least)};
    ui_box(ui, map, 1, ui->palette.control);
    ui_box(ui, rect_kept_within(seen, map), 0, ui->palette.accent);
}

void status_view_controls(const Builder *builder, Rect *line, const Arena *arena) {
    Ui *ui = builder->ui;
    const Frame *frame = builder->model->frame;
    const View *view = &arena->viewpoints[frame->mode_index].view;
    if (view->zoom == 0 && view->yaw == 0 && view->pitch == 0)
        return;
    char text[NUMBER_BYTES + 4];
    action_button(builder, rect_cut_right(line, action_button_width(builder, "reset_view", (Control){0})), "reset_view",
                  (Control){0});
    rect_cut_right(line, ui_units(ui, UI_GAP));
    Camera camera = arena_camera(arena, builder->model);
    if (camera.flat) {
        Rect map = rect_cut_right(line, ui_units(ui, 2 * PILL));
        draw_map(ui, rect_centred(map, map.width, ui_units(ui, PILL)), vec2_from_vec3(frame_framing(frame).half), arena,
                 &camera);
        rect_cut_right(line, ui_units(ui, UI_GAP));
    }
    number_show(text, exp2(view->zoom), 2);
    text_append(text, sizeof text, "\u00D7");
    if (view->zoom != 0)
        draw_pill(ui, rect_cut_right(line, pill_width(ui, text)), colour_faded(ui->palette.panel, 0.85),
                  ui->palette.dim, text);
}

static void describe_body(const Frame *frame, const Body *body, char *text, size_t size) {
    text_format(text, size, "%s %zu", frame->mode->noun, frame_number_of(frame, body->id));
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

static void draw_legend(const Ui *ui, Rect *line, const Mode *mode) {
    FOR_EACH_ROW (const Legend, legend, &mode->picture->legend)
        draw_note(ui, line, findings_force_colour(ui, legend->colour), legend->name);
}

static void draw_force_legend(const Ui *ui, Rect *line, const Frame *frame, const Judgement *judgement) {
    char text[48];
    draw_note(ui, line, ui->palette.dim,
              text_format(text, sizeof text, "frame %.0f:", frame->mode->player->playback(frame->world).wanted));
    draw_note(ui, line, findings_force_colour(ui, EXPECTED_COLOUR), "expected");
    draw_note(ui, line, findings_force_colour(ui, judgement_colour(judgement)), "actual");
}

static const char *describe_task(const Frame *frame, char *text, size_t size) {
    Playback playback = frame->mode->player ? frame->mode->player->playback(frame->world) : (Playback){0};
    return playback.task ? text_format(text, size, "%s %.0f%%", playback.task, floor(100 * playback.progress))
                         : "READING";
}

/* Only someone who is playing with a few faces is given hints. */
static const char *hint_for(const Builder *builder, const Arena *arena) {
    const ViewModel *model = builder->model;
    const Frame *frame = model->frame;
    const Tool *tool = pointer_tool(&arena->pointer, frame);
    bool is_playing = model->is_live && !frame_draft(frame) && tool->takes_drags && !tool->builds &&
                      frame_count(frame) > 0 && frame_count(frame) <= MOST_WITH_HINTS && !frame_is_furnished(frame) &&
                      !frame->setup.caption[0];
    unsigned passed = 1U << HINT_CLICK | (unsigned)(model_setting(model, "faces.anger") == 0) << HINT_ANGER;
    return is_playing ? hint_next(builder->shell->hints_followed | passed, model->display) : NULL;
}

/* Notes begin inside the arena's left side, unless they have room beside it or none within it. */
static void keep_off_side(const Ui *ui, Rect *line, const Frame *frame, const Camera *camera) {
    double side = camera_project(camera, (Vec3){-frame_framing(frame).half.x, 0, 0}).at.x;
    double skipped = side + ui_units(ui, UI_GAP) - line->left, usual = ui_units(ui, USUAL_NOTE);
    if (camera->flat && skipped > 0 && skipped < usual && line->width - skipped >= usual)
        rect_cut_left(line, (int)skipped);
}

static void draw_words(const Builder *builder, Rect line, const Status *status) {
    const ViewModel *model = builder->model;
    const Frame *frame = model->frame;
    const Mode *mode = frame->mode;
    const Ui *ui = builder->ui;
    Ui small = ui_styled(ui, 0.9, TYPE_PLAIN);
    Camera camera = arena_camera(status->arena, model);
    size_t count = frame_count(frame);
    char text[256];
    Body body;
    Judgement judgement;
    keep_off_side(ui, &line, frame, &camera);
    if (status->shows_title && title_is_shown(builder) &&
        (!frame->setup.caption[0] || keeper_state(builder->shell->keeper, frame->document) != KEEPING_NOTHING))
        draw_note(&small, &line, ui->palette.text, title_describe(builder, text, sizeof text));
    if (model_looks(model)->lab.hover && pointer_hovered(&status->arena->pointer, model, &camera, &body)) {
        describe_body(frame, &body, text, sizeof text);
        draw_note(&small, &line, ui->palette.text, text);
    } else if (choice_find(&status->arena->pointer.choice, model, &body) && frame_judge(frame, body.id, &judgement) &&
               judgement.is_of_force) {
        draw_force_legend(&small, &line, frame, &judgement);
    } else if (mode->picture->followed && mode->picture->followed(&model_looks(model)->of[frame->mode_index]) >= 0) {
        draw_legend(&small, &line, mode);
    } else if (count > 0 && status->shows_count && !frame->setup.caption[0] && !frame_is_furnished(frame)) {
        size_t brief = strlen(text_format(text, sizeof text, "%zu %s", count, count == 1 ? mode->noun : mode->nouns));
        text_append(text, sizeof text, "%s%s", frame->status[0] ? ", " : "", frame->status);
        text[pill_width(&small, text) > line.width ? brief : sizeof text - 1] = '\0';
        draw_note(&small, &line, ui->palette.dim, text);
    }
}

void status_line(const Builder *builder, Rect *room, const Status *status) {
    Ui *ui = builder->ui;
    const ViewModel *model = builder->model;
    char text[128];
    ui_scope(ui, "status");
    Rect line = ui_row(ui, room, UI_ROW - 1), middle = line;
    status_view_controls(builder, &line, status->arena);
    line.height = middle.height = ui_units(ui, UI_ROW - 1);
    status_filming(ui, &line, model);
    if (status->is_rewinding || frame_core(model->frame).slowed || model->frame->is_behind || model->is_busy)
        draw_badge(ui, &line, ui->palette.accent,
                   status->is_rewinding      ? "REWIND"
                   : model->frame->is_behind ? describe_task(model->frame, text, sizeof text)
                   : model->is_busy          ? "WORKING"
                                             : "JAMMED");
    const char *advice =
        status->advice ? ui_for_hand(ui, status->advice, text, sizeof text) : hint_for(builder, status->arena);
    if (advice && *advice) { /* in the middle of the line if that is clear, and otherwise under it */
        int width = (int)lesser(pill_width(ui, advice), room->width);
        bool fits =
            (middle.width - width) / 2 >= ui_units(ui, 120) && rect_middle(middle).x + width / 2.0 <= rect_right(line);
        middle = rect_centred(fits ? middle : rect_cut_top(room, ui_units(ui, PILL)), width, ui_units(ui, PILL));
        line.width = fits ? middle.left - line.left - ui_units(ui, 2) : line.width;
        draw_pill(ui, middle, colour_mix(ui->palette.panel, ui->palette.good, 0.2),
                  colour_mix(ui->palette.good, ui->palette.text, 0.3), advice);
    }
    if (ui_draws(ui))
        draw_words(builder, line, status);
}

void status_invitation(const Ui *ui, const ViewModel *model, Rect area) {
    const Frame *frame = model->frame;
    char text[128];
    Rect room = rect_inset(area, ui_units(ui, 2 * UI_PAD), 0);
    Ui large = ui_styled(ui, clamp(lesser(room.width / 90.0, room.height / 110.0) / ui->pen.scale, 1, 2.5), TYPE_BOLD);
    Ui medium = ui_styled(ui, sqrt(large.pen.scale / ui->pen.scale), TYPE_PLAIN);
    const char *words =
        frame->world ? ui_for_hand(ui, frame->mode->when_empty, text, sizeof text) : "Making the world...";
    if (text_width(large.pen, words) > room.width) /* for lines of even length */
        room = rect_centred(room, (int)lesser(0.62 * text_width(large.pen, words), room.width), room.height);
    rect_cut_top(&room, room.height * 3 / 10);
    ui_paragraph(&large, &room, ALIGN_MIDDLE, ui->palette.text, words);
    rect_cut_top(&room, ui_units(ui, 2));
    if (frame->world && frame->mode->tools->rows[0].takes_drags)
        ui_paragraph(&medium, &room, ALIGN_MIDDLE, ui->palette.dim, "or drag to throw one");
}
