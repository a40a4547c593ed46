/* Touches, as the page sends them. */
#include "unit/play_rig.h"

static void touch(Vec2 from, Vec2 to) {
    const InputKind kinds[] = {EVENT_POINTER_MOVE, EVENT_POINTER_DOWN, EVENT_POINTER_MOVE, EVENT_POINTER_UP,
                               EVENT_POINTER_LEAVE};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        toy_send(toy, (InputEvent){kinds[i], .pointer = {i < 2 ? from : to, BUTTON_LEFT, true}});
}

TEST(swipes_add_up_and_a_tap_after_them_lands_where_it_is) {
    begin("--size=390x700 play 1");
    tap("Esc");
    toy_places(toy);
    touch((Vec2){200, 650}, (Vec2){200, 450});
    touch((Vec2){200, 650}, (Vec2){200, 550});
    assert_int_equal(play()->scroll.offset, 300);
    Vec2 tile = rect_middle(toy_find(toy, "Level 14")->rect);
    touch(tile, tile);
    assert_true(is_on("level") && play()->source.index == 13);
}
