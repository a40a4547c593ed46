#include "screens/layout.h"

#include "widgets/ui.h"

#define READABLE_POINTS 1.7 /* to a unit */
#define TOUCHABLE_POINTS 2.0

/* In units. */
enum {
    STATUS = 17,
    ONE_ROW_FROM = 500,
    TOOLS = 116,
    WIDEST_TOOLS = 140,
    PANEL = 180,
    WIDEST_PANEL = 250,
    DRAWER = 150,
    LEAST_WIDTH = 180,
    LEAST_HEIGHT = 200,
    ROOM_FOR_FOUR_ROWS = 280,
};

static int scale_for(int width, int height, DisplayFacts display) {
    bool is_upright = height > 1.4 * width;
    int roomy = (int)lesser(width / (is_upright ? 195.0 : 620.0), height / 350.0);
    int least = (int)lesser(round(display_pixels(display, display.has_fingers ? TOUCHABLE_POINTS : READABLE_POINTS)),
                            lesser((double)width / LEAST_WIDTH, (double)height / LEAST_HEIGHT));
    if (display.has_fingers && width > height && height < ROOM_FOR_FOUR_ROWS * least) /* a phone on its side */
        least = (int)lesser(least, (double)width / ONE_ROW_FROM);
    return int_clamp((int)greater(roomy, least), 1, 8);
}

static void place_panels(Layout *layout, int tabs, bool has_fingers, bool drawer_is_open) {
    Rect *middle = &layout->middle;
    int scale = layout->scale, side = middle->height - STATUS * scale, spare = middle->width - side;
    bool is_phone = has_fingers && middle->height < LEAST_HEIGHT * scale; /* whose captions need the width */
    if (middle->width - (TOOLS + PANEL) * scale >= 0.8 * side && !is_phone) {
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
        layout->panel = rect_cut_bottom(middle, drawer_is_open ? open : tabs);
    }
}

Layout layout_for(int width, int height, DisplayFacts display, const Looks *looks, bool drawer_is_open) {
    Rect whole = {0, 0, width, height};
    Layout layout = {LAYOUT_BARE, looks->hud.scale > 0 ? looks->hud.scale : scale_for(width, height, display),
                     .middle = whole, .body = whole};
    layout.is_narrow = width < ONE_ROW_FROM * layout.scale;
    if (!looks->hud.visible)
        return layout;
    int row = (int)greater(UI_ROW * layout.scale, display_least_row(display));
    int one_row = row + (2 * UI_GAP + 2) * layout.scale,
        bar = one_row + (layout.is_narrow ? row + UI_GAP * layout.scale : 0);
    layout.kind = LAYOUT_FOLDED;
    layout.top = rect_cut_top(&layout.middle, bar);
    layout.body = layout.middle;
    layout.bottom = rect_cut_bottom(&layout.middle, bar);
    if (looks->hud.panels)
        place_panels(&layout, one_row, display.has_fingers, drawer_is_open);
    return layout;
}
