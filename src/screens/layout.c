#include "screens/layout.h"

#include "widgets/ui.h"

/* In units. */
enum {
    BAR = UI_ROW + 2 * UI_GAP + 2,
    SECOND_ROW = UI_ROW + UI_GAP,
    STATUS = 17,
    ONE_ROW_FROM = 470,
    TOOLS = 116,
    WIDEST_TOOLS = 140,
    PANEL = 180,
    WIDEST_PANEL = 250,
    DRAWER = 150,
};

static int scale_for(int width, int height) {
    bool is_upright = height > 1.4 * width;
    int roomy = (int)lesser(width / (is_upright ? 195.0 : 620.0), height / 350.0);
    return int_clamp(roomy, width >= 360 && height >= 400 ? 2 : 1, 8);
}

static void place_panels(Layout *layout, bool drawer_is_open) {
    Rect *middle = &layout->middle;
    int scale = layout->scale, side = middle->height - STATUS * scale, spare = middle->width - side;
    if (middle->width - (TOOLS + PANEL) * scale >= 0.8 * side) {
        layout->kind = LAYOUT_WIDE;
        layout->tools = rect_cut_left(middle, int_clamp(spare * 35 / 100, TOOLS * scale, WIDEST_TOOLS * scale));
        layout->panel =
            rect_cut_right(middle, int_clamp(spare - layout->tools.width, PANEL * scale, WIDEST_PANEL * scale));
    } else if (middle->width - PANEL * scale >= lesser(middle->width, side - DRAWER * scale)) {
        layout->kind = LAYOUT_SIDE;
        layout->panel = rect_cut_right(middle, PANEL * scale);
    } else {
        layout->kind = LAYOUT_STACK;
        int open = (int)greater(side - middle->width, lesser(DRAWER * scale, 0.5 * middle->height));
        layout->panel = rect_cut_bottom(middle, drawer_is_open ? open : BAR * scale);
    }
}

Layout layout_for(int width, int height, const Looks *looks, bool drawer_is_open) {
    Rect whole = {0, 0, width, height};
    Layout layout = {LAYOUT_BARE, looks->hud.scale > 0 ? looks->hud.scale : scale_for(width, height), .middle = whole,
                     .body = whole};
    layout.is_narrow = width < ONE_ROW_FROM * layout.scale;
    if (!looks->hud.visible)
        return layout;
    int bar = (BAR + (layout.is_narrow ? SECOND_ROW : 0)) * layout.scale;
    layout.kind = LAYOUT_FOLDED;
    layout.top = rect_cut_top(&layout.middle, bar);
    layout.body = layout.middle;
    layout.bottom = rect_cut_bottom(&layout.middle, bar);
    if (looks->hud.panels)
        place_panels(&layout, drawer_is_open);
    return layout;
}
