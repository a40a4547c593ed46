#include "screens/panels/findings_panel.h"

#include "screens/sheets/sheets.h"
#include "widgets/chart.h"

enum { LEAST_CHART = 70, TALLEST_CHART = 120 }; /* units */

Colour findings_force_colour(const Ui *ui, uint32_t colour) {
    return colour_mix(colour_hex(colour), ui->palette.text, colour_is_light(ui->palette.panel) ? 0.5 : 0.1);
}

Colour findings_colour(const Ui *ui, Tone tone) {
    const Palette *palette = &ui->palette;
    const Colour colours[] = {[TONE_PLAIN] = palette->text,
                              [TONE_DIM] = palette->dim,
                              [TONE_GOOD] = findings_force_colour(ui, EXPECTED_COLOUR),
                              [TONE_BAD] = findings_force_colour(ui, WRONG_COLOUR)};
    return colours[tone];
}

void findings_draw_marks(const Ui *ui, Rect track, const Findings *findings) {
    for (int first = 0, end; first < FINDINGS_MARKS; first = end) {
        for (end = first + 1; end < FINDINGS_MARKS && findings->marks[end] == findings->marks[first];)
            end++;
        int left = track.width * first / FINDINGS_MARKS, width = track.width * end / FINDINGS_MARKS - left;
        if (findings->marks[first])
            ui_box(ui, (Rect){track.left + left, track.top, int_greater(width, ui_units(ui, 1)), track.height}, 0,
                   findings_colour(ui, TONE_BAD));
    }
}

static void place_button(const Builder *builder, Rect row, const Findings *findings, Choice *choice) {
    const Frame *frame = builder->model->frame;
    char text[sizeof findings->place_name + 8];
    Control button = {.label = "Go to the first",
                      .tip = "stop there, and look at that fish",
                      .text = text_format(text, sizeof text, "Go to %s", findings->place_name)};
    if (!ui_button(builder->ui, row, button))
        return;
    request_action(builder->requests,
                   action_in(frame->mode, "step_back")); /* which pauses, whether or not it was playing */
    request_look(builder->requests, builder->model, REQUEST_LOOK_AT, findings->place_ticks);
    choice->is_made = false;
    if (findings->place_body != NO_BODY)
        choice_make(choice, frame, findings->place_body, false);
}

static void force_row(const Ui *ui, Rect *room, const Judgement *judgement, const char *name, const char *expected,
                      const char *actual) {
    Rect row = rect_cut_top(room, pen_line(ui->pen));
    ui_text(ui, rect_cut_left(&row, ui_units(ui, 14)), ALIGN_LEFT, ui->palette.dim, name);
    ui_text(ui, rect_column(row, 0, 2, 0), ALIGN_RIGHT, findings_force_colour(ui, EXPECTED_COLOUR), expected);
    ui_text(ui, rect_column(row, 1, 2, 0), ALIGN_RIGHT, findings_force_colour(ui, judgement_colour(judgement)), actual);
}

static void vector_rows(const Ui *ui, Rect *room, const Judgement *judgement, const char *letter, Vec3 a, Vec3 b) {
    const double parts[][2] = {{a.x, b.x}, {a.y, b.y}, {a.z, b.z}};
    char name[8], numbers[2][NUMBER_BYTES];
    for (int axis = 0; axis < 3; axis++)
        force_row(ui, room, judgement, text_format(name, sizeof name, "%s%c", letter, "xyz"[axis]),
                  number_show(numbers[0], parts[axis][0], 6), number_show(numbers[1], parts[axis][1], 6));
}

static void forces(const Ui *ui, Rect *room, const Frame *frame, uint32_t id, const Judgement *judgement) {
    char text[96];
    text_format(text, sizeof text, "The step of %s %u is %s", frame->mode->noun, id,
                judgement->is_wrong   ? "wrong"
                : judgement->is_vague ? "too close to call"
                                      : "right");
    rect_cut_top(room, ui_units(ui, UI_GAP));
    ui_paragraph(ui, room, ALIGN_LEFT, ui->palette.accent, text);
    force_row(ui, room, judgement, "", "expected", "actual");
    if (judgement->is_of_force) {
        vector_rows(ui, room, judgement, "F", judgement->expected, judgement->actual);
    } else {
        vector_rows(ui, room, judgement, "", judgement->positions[0], judgement->positions[1]);
        vector_rows(ui, room, judgement, "v", judgement->velocities[0], judgement->velocities[1]);
    }
    rect_cut_top(room, ui_units(ui, UI_PAD));
}

static void curve(const Ui *ui, Rect *room, const Frame *frame, const Findings *findings) {
    const Vec2 *points = findings->curve.items, *now = points, *end = points + findings->curve.count;
    while (now + 1 < end && now[1].x <= frame->track.shown / TICKS_PER_SECOND)
        now++;
    int height = int_clamp((int)(ui->clip.height / ui->pen.scale) - 2 * UI_ROW, LEAST_CHART, TALLEST_CHART);
    const Series series[] = {{NULL, ui->palette.cool, SERIES_SOLID, points, findings->curve.count},
                             {NULL, ui->palette.accent, SERIES_POINTS, now, 1}};
    rect_cut_top(room, ui_units(ui, UI_GAP));
    ui_chart(ui, ui_row(ui, room, height),
             &(Chart){findings->curve_title, "s", 0, end[-1].x, series, .series_count = COUNT_OF(series)});
}

void findings_panel(const Builder *builder, Rect *room, Choice *choice) {
    Ui *ui = builder->ui;
    const Frame *frame = builder->model->frame;
    const Findings *findings = frame_findings(frame);
    int top = room->top;
    Judgement judgement;
    Body body;
    if (!findings)
        return;
    if (findings->has_place || builder->model->is_page) {
        Rect row = ui_row(ui, room, UI_ROW);
        if (pick_button(builder, &row))
            rect_cut_right(&row, ui_units(ui, 2));
        if (findings->has_place)
            place_button(builder, row, findings, choice);
    }
    if (choice_find(choice, builder->model, &body) && frame_judge(frame, body.id, &judgement))
        forces(ui, room, frame, body.id, &judgement);
    if (findings->curve.count > 1)
        curve(ui, room, frame, findings);
    for (size_t i = 0; i < findings->paragraphs.count; i++) {
        const Finding *paragraph = &findings->paragraphs.items[i];
        rect_cut_top(room, ui_units(ui, paragraph->is_heading ? UI_PAD : 1));
        Ui styled = ui_styled(ui, 1, paragraph->is_heading ? TYPE_BOLD : TYPE_PLAIN);
        ui_paragraph(&styled, room, ALIGN_LEFT, findings_colour(ui, paragraph->tone), paragraph->text);
    }
    if (room->top > top)
        rect_cut_top(room, ui_units(ui, 2 * UI_PAD));
}
