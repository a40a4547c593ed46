#include "screens/layout.h"

/* Points to a unit. */
#define USUAL_SCALE 2.0
#define LEAST_BY_ITSELF 1.75
#define LEAST_READABLE 1.6

/* In units. */
enum {
    USUAL_WIDTH = 640,
    USUAL_HEIGHT = 360,
    LEAST_WIDTH = 160, /* that every screen works in */
    LEAST_LENGTH = 280,
    LEAST_HEIGHT = 150,
    NARROW = 330,
    SHORT = 222,
    ONE_BAR_FROM = 540,
    BAR = 24,
    RAIL = 33,
    LEAST_DOCK = 150,
    DOCK = 190,
    MARGIN = 3,
};

/* A larger window gets larger writing, but also more room. */
static double scale_by_itself(int width, int height, DisplayFacts display) {
    double roomy = lesser((double)width / USUAL_WIDTH, (double)height / USUAL_HEIGHT) / display_pixels(display, 1);
    return roomy > USUAL_SCALE ? USUAL_SCALE + 0.6 * (roomy - USUAL_SCALE)
                               : greater(roomy, display.has_fingers ? USUAL_SCALE : LEAST_BY_ITSELF);
}

/* Whatever is asked for, the controls can be read and reached, so that it can be changed back. */
static double scale_for(int width, int height, DisplayFacts display, double asked) {
    double wanted = asked > 0 ? greater(asked, LEAST_READABLE) : scale_by_itself(width, height, display);
    double most = lesser(lesser((double)width / LEAST_WIDTH, (double)height / LEAST_HEIGHT),
                         greater(width, height) / LEAST_LENGTH);
    return greater(floor(20 * lesser(display_pixels(display, wanted), most)) / 20, 1);
}

Layout layout_for(int width, int height, DisplayFacts display, const Looks *looks) {
    Rect whole = {0, 0, width, height};
    Layout layout = {scale_for(width, height, display, looks->hud.scale), !looks->hud.visible, .whole = whole,
                     .body = whole};
    layout.is_short = height < SHORT * layout.scale && width > height;
    layout.is_narrow = width < NARROW * layout.scale && !layout.is_short;
    layout.bar =
        int_greater((int)lround((layout.is_short ? BAR - 2 : BAR) * layout.scale), display_least_target(display));
    layout.top = rect_cut_top(&layout.body, layout.is_bare ? 0 : layout.bar);
    return layout;
}

BenchLayout layout_bench(const Layout *layout, BenchWish wish) {
    BenchLayout bench = {.stage = layout_room(layout)};
    Rect *room = &bench.stage;
    int margin = (int)lround(MARGIN * layout->scale);
    if (layout->is_bare)
        return bench;
    bench.bottom = rect_cut_bottom(room, layout->bar);
    if (!layout->is_short && room->width < ONE_BAR_FROM * layout->scale &&
        (!layout->is_narrow || !wish.has_dock || wish.keeps_switches))
        bench.switches = rect_cut_bottom(room, layout->bar);
    if (layout->is_narrow) {
        bench.rail = rect_cut_bottom(room, wish.has_rail ? layout->bar + margin : 0);
        bench.dock = rect_cut_bottom(room, wish.has_dock ? room->height * 12 / 25 : 0);
    } else {
        bench.rail = rect_cut_left(
            room, wish.has_rail ? int_greater((int)lround(RAIL * layout->scale), layout->bar + 2 * margin) : 0);
        double dock =
            clamp(0.36 * room->width, lesser(LEAST_DOCK * layout->scale, 0.55 * room->width), DOCK * layout->scale);
        bench.dock = rect_cut_right(room, wish.has_dock ? (int)dock : 0);
    }
    bool joins_rail = wish.has_rail && !layout->is_narrow;
    *room = rect_inset(*room, margin, margin);
    rect_cut_left(room, joins_rail ? -margin : 0);
    return bench;
}
