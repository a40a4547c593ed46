#include "screens/panels/rail.h"

#include <string.h>

enum { MOST_ITEMS = 32, FEWEST_TOOLS = 4 };
enum { SLOT = 28, LEAST_SLOT = 22, TOOL_CARD = 140, MORE_SLOT = 34 }; /* units */

typedef struct {
    const Action *action;
    const Tool *tool; /* NULL for a button */
    bool is_extra;
} Item;

typedef struct {
    Item items[MOST_ITEMS];
    int count, extras;
} Items;

static void add_item(Items *items, const Action *action, const Tool *tool) {
    items->items[items->count++] = (Item){action, tool, action->is_extra};
    items->extras += action->is_extra;
}

static int slots_of(const Items *items) {
    return items->count - items->extras + (items->extras > 0);
}

/* The tools, and then the buttons. Where they do not fit, the last tools give way, and then the buttons but the last.
 */
static Items list_items(const Mode *mode, int slots) {
    Items items = {0};
    FOR_EACH_ROW (const Tool, tool, mode->tools)
        add_item(&items, action_in(mode, tool->action), tool);
    int tools = items.count;
    FOR_EACH_ROW (const Action, action, &mode->tools->actions)
        if (action->icon && action->kind != ACTION_TOOL)
            add_item(&items, action, NULL);
    const int turns[][2] = {{tools, FEWEST_TOOLS}, {items.count - 1, tools}, {tools, 1}};
    for (size_t turn = 0; turn < COUNT_OF(turns); turn++) {
        for (int i = turns[turn][0]; i-- > turns[turn][1] && slots_of(&items) > slots;) {
            items.extras += !items.items[i].is_extra;
            items.items[i].is_extra = true;
        }
    }
    return items;
}

typedef struct {
    const Builder *builder;
    const Layout *layout;
    Rect stage;
    Pointer *pointer;
    Panels *panels;
} Rail;

static const Tool *in_hand(const Rail *rail) {
    return rail->pointer->is_lent ? NULL : pointer_tool(rail->pointer, rail->builder->model->frame);
}

/* A tool's card comes with it where there is room, and otherwise at a second press. */
static void item_button(const Rail *rail, Rect rect, const Item *item) {
    const Builder *builder = rail->builder;
    Ui *ui = builder->ui;
    Panels *panels = rail->panels;
    bool is_in_hand = item->tool && item->tool == in_hand(rail), has_card = item->tool && item->tool->advice;
    bool is_roomy = !rail->layout->is_narrow && !rail->layout->is_short;
    bool is_clicked = action_button(
        builder, rect, item->action->name,
        (Control){.icon = item->action->icon, .words = WORDS_BELOW, .is_chosen = is_in_hand, .is_flat = true});
    if (is_in_hand && has_card && ui_draws(ui)) { /* a turned-down corner, for the card behind it */
        Vec2 corner = {rect_right(rect) - 2 * ui->pen.scale, rect.top + 2 * ui->pen.scale};
        double side = 3 * ui->pen.scale;
        draw_triangle(ui->pen.list, corner, (Vec2){corner.x - side, corner.y}, (Vec2){corner.x, corner.y + side},
                      ui->palette.panel);
    }
    if (!is_clicked)
        return;
    bool opens = has_card && (is_in_hand ? panels->popup != POPUP_TOOL : is_roomy);
    panels->popup = opens ? POPUP_TOOL : POPUP_NONE;
    panels->popup_scroll.offset = 0;
}

static Rect card_beside(const Rail *rail, Rect slot, int width) {
    Rect card = {rail->layout->is_narrow ? (int)rect_middle(slot).x - width / 2 : rail->stage.left, slot.top, width,
                 ui_popup_height(rail->builder->ui, &rail->panels->popup_scroll)};
    return rect_kept_within(card, rail->stage);
}

static void more_card(const Rail *rail, Rect slot, const Items *items) {
    Ui *ui = rail->builder->ui;
    int columns = items->extras > 6 ? 4 : 3, used = 0;
    Rect card = card_beside(rail, slot, ui_units(ui, columns * MORE_SLOT + 2 * UI_PAD));
    Rect room = ui_popup_begin(ui, card, &rail->panels->popup_scroll), row = room;
    for (int i = 0; i < items->count; i++) {
        if (!items->items[i].is_extra)
            continue;
        row = used % columns == 0 ? ui_row(ui, &room, SLOT) : row;
        item_button(rail, rect_column(row, used++ % columns, columns, 0), &items->items[i]);
    }
    ui_popup_end(ui, card, &rail->panels->popup_scroll, room);
}

static void tool_values(const Builder *builder, Rect *room, const Tool *tool, ToolValues *next) {
    SettingTable table = builder->model->frame->mode->tools->next;
    char text[SETTING_TEXT_BYTES];
    Error unused;
    FOR_EACH_ROW (const Setting, setting, &table)
        if (strstr(tool->values, text_format(text, sizeof text, " %s ", setting->name)) &&
            value_control(builder->ui, room, setting, next, text).changed)
            setting_parse(setting, next, text, &unused);
}

static void tool_card(const Rail *rail, Rect slot, const Tool *tool) {
    const Builder *builder = rail->builder;
    const ViewModel *model = builder->model;
    Ui *ui = builder->ui;
    Ui small = ui_styled(ui, 0.9, TYPE_PLAIN);
    char text[MAX_PATH_BYTES + 64];
    Rect card = card_beside(rail, slot, ui_units(ui, TOOL_CARD));
    ui_scope(ui, "next");
    Rect room = ui_popup_begin(ui, card, &rail->panels->popup_scroll);
    ui_heading(ui, &room, builder_action(builder, tool->action)->label);
    ui_paragraph(&small, &room, ALIGN_LEFT, ui->palette.dim, ui_for_hand(ui, tool->advice, text, sizeof text));
    rect_cut_top(&room, ui_units(ui, UI_GAP));
    tool_values(builder, &room, tool, &rail->pointer->next[model->frame->mode_index]);
    if (tool->builds)
        setting_switch(builder, ui_row(ui, &room, 13), "lab.snap");
    else if (!model->is_page)
        ui_paragraph(&small, &room, ALIGN_LEFT, ui->palette.dim,
                     text_format(text, sizeof text, "These follow %s whenever you save it.", model->parameters_path));
    rect_cut_top(&room, ui_units(ui, 2));
    ui_popup_end(ui, card, &rail->panels->popup_scroll, room);
}

/* While a tool from under it is in hand, it has that one's picture. */
static void more_button(const Rail *rail, Rect slot, const Items *items) {
    Control more = {"More tools", .text = "More", .icon = ICON_MORE, .words = WORDS_BELOW,
                    .is_flat = rail->panels->popup != POPUP_MORE};
    for (int i = 0; i < items->count; i++) {
        if (items->items[i].is_extra && items->items[i].tool && items->items[i].tool == in_hand(rail)) {
            more.icon = items->items[i].action->icon;
            more.is_chosen = true;
        }
    }
    if (ui_button(rail->builder->ui, slot, more))
        panels_toggle_popup(rail->panels, POPUP_MORE);
}

void rail_build(const Builder *builder, const Layout *layout, const BenchLayout *bench, Pointer *pointer,
                Panels *panels) {
    Ui *ui = builder->ui;
    const Rail rail = {builder, layout, bench->stage, pointer, panels};
    int margin = ui_units(ui, UI_GAP);
    Rect room =
        layout->is_narrow ? rect_inset(bench->rail, margin / 3, margin / 2) : rect_inset(bench->rail, margin, margin);
    int length = layout->is_narrow ? room.width : room.height;
    Items items = list_items(builder->model->frame->mode, length / ui_row_height(ui, LEAST_SLOT));
    int each = (int)lesser((double)length / slots_of(&items), ui_row_height(ui, layout->is_narrow ? MORE_SLOT : SLOT));
    room = layout->is_narrow ? rect_centred(room, each * slots_of(&items), room.height) : room;
    Rect (*cut)(Rect *, int) = layout->is_narrow ? rect_cut_left : rect_cut_top;
    Rect more = {0}, held = {0};
    ui_scope(ui, "tools");
    for (int i = 0; i <= items.count; i++) {
        const Item *item = &items.items[i];
        if (items.extras > 0 && rect_is_empty(more) && (i == items.count || !item->tool))
            more_button(&rail, more = cut(&room, each), &items);
        if (i == items.count || item->is_extra)
            continue;
        Rect slot = cut(&room, each);
        held = item->tool && item->tool == in_hand(&rail) ? slot : held;
        item_button(&rail, slot, item);
    }
    if (panels->popup == POPUP_MORE && items.extras > 0)
        more_card(&rail, more, &items);
    else if (panels->popup == POPUP_TOOL && in_hand(&rail) && in_hand(&rail)->advice)
        tool_card(&rail, rect_is_empty(held) ? more : held, in_hand(&rail));
    else if (panels->popup != POPUP_PACE)
        panels->popup = POPUP_NONE;
}
