#include "screens/play/play_layout.h"

#include "screens/arena/arena.h"
#include "screens/panels/bars.h"
#include "screens/panels/status.h"

enum { LEAST_PANEL = 112, WIDEST_PANEL = 170, TIP = 15 }; /* units */

PlayLayout play_layout(const Ui *ui, Rect body, int first_height, int second_height) {
    PlayLayout layout = {0};
    int pad = ui_units(ui, UI_GAP + 1), tip = ui_units(ui, TIP), least = ui_units(ui, LEAST_PANEL);
    int side = body.height - tip - pad, spare = body.width - side - 2 * pad;
    Rect room = body;
    if (spare >= 2 * least) {
        int width = (int)lesser(spare / 2.0, ui_units(ui, WIDEST_PANEL));
        room = rect_centred(body, side + 2 * pad + 2 * width, body.height);
        layout.first = rect_cut_left(&room, width);
        layout.second = rect_cut_right(&room, width);
    } else if (body.width - least >= body.height - first_height - second_height) {
        layout.first = rect_cut_left(&room, int_clamp(spare, least, ui_units(ui, WIDEST_PANEL)));
        layout.second =
            rect_cut_bottom(&layout.first, (int)greater(layout.first.height * 0.55,
                                                        lesser(second_height * 4 / 3.0, 0.7 * layout.first.height)));
    } else {
        layout.is_upright = true;
        layout.first = rect_cut_top(&room, first_height);
        layout.second =
            rect_cut_bottom(&room, (int)greater(second_height, room.height - (room.width - 2 * pad) - tip - pad));
    }
    layout.tip = rect_cut_top(&room, tip);
    rect_cut_bottom(&room, pad);
    layout.arena = rect_largest_square(rect_inset(room, pad, 0));
    layout.arena.width = layout.arena.height = (int)greater(layout.arena.width, 2);
    layout.tip = (Rect){room.left, layout.arena.top - tip, room.width, tip};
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
    int line = ui->pen.scale;
    ui_box(ui, (Rect){0, 0, whole.width, arena.top}, 0, ui->palette.margin);
    ui_box(ui, (Rect){0, rect_bottom(arena), whole.width, whole.height - rect_bottom(arena)}, 0, ui->palette.margin);
    ui_box(ui, (Rect){0, arena.top, arena.left, arena.height}, 0, ui->palette.margin);
    ui_box(ui, (Rect){rect_right(arena), arena.top, whole.width - rect_right(arena), arena.height}, 0,
           ui->palette.margin);
    if (ui_draws(ui))
        draw_frame(ui->pen.list, rect_inset(arena, -line, -line), line, ui->palette.border);
}

void play_finish_screen(const Builder *builder, const Layout *layout, Rect area, bool is_dragging) {
    builder->shell->description.arena = area;
    if (builder->model->is_live)
        status_cards(builder->ui, area, &builder->shell->notices, true);
    builder->ui->is_enabled = !is_dragging;
    top_bar(builder, layout, "play");
}
