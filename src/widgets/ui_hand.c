/* Where the pointer or the finger is, and what it means to do. */
#include "widgets/ui.h"

#include <string.h>

enum { SWIPE_SLOP = 4 }; /* units */

/* A control that is smaller than a finger takes the touches around it. */
static WidgetId nearest_to_finger(const Ui *ui) {
    WidgetId nearest = 0;
    double least = INFINITY, finger = greater(display_least_row(ui->display), ui_units(ui, UI_ROW)) + ui_units(ui, 2);
    for (size_t i = 0; i < ui->last_places.count; i++) {
        const Place *place = &ui->last_places.items[i];
        Vec2 offset = vec2_sub(ui->pointer, rect_middle(place->rect));
        Vec2 gap = {greater(fabs(offset.x) - place->rect.width / 2.0, 0),
                    greater(fabs(offset.y) - place->rect.height / 2.0, 0)};
        bool reaches = fabs(offset.x) <= greater(finger, place->rect.width) / 2 &&
                       fabs(offset.y) <= greater(finger, place->rect.height) / 2;
        if (reaches && rect_holds(place->clip, ui->pointer) && vec2_length(gap) < least) {
            least = vec2_length(gap);
            nearest = place->id;
        }
    }
    return nearest;
}

static void follow_finger(Ui *ui, const InputEvent *event) {
    ui->by_finger = event->pointer.is_finger;
    ui->nearest = ui->by_finger ? nearest_to_finger(ui) : 0;
    /* A finger that comes down is first moved there, from wherever the last was lifted. That is no swipe. */
    if (event->kind == EVENT_POINTER_DOWN || !ui->finger_is_down) {
        ui->finger_from = ui->pointer;
        ui->swipe = SWIPE_NONE;
    }
    ui->finger_is_down = event->kind == EVENT_POINTER_MOVE ? ui->finger_is_down : event->kind == EVENT_POINTER_DOWN;
    Vec2 moved = vec2_sub(ui->pointer, ui->finger_from);
    if (ui->by_finger && !ui->swipe && vec2_length(moved) > ui_units(ui, SWIPE_SLOP))
        ui->swipe = fabs(moved.y) > fabs(moved.x) ? SWIPE_UPRIGHT : SWIPE_ACROSS;
}

void ui_follow_hand(Ui *ui, const InputEvent *event) {
    if (event->kind == EVENT_CONTROL && event->widget.verb == CONTROL_FOCUS) {
        ui->focused = event->widget.id;
        ui->focus_has_moved = true;
    }
    if (event->kind == EVENT_POINTER_CANCEL) {
        ui->pressed = 0;
        ui->finger_is_down = false;
    }
    if (event->kind == EVENT_POINTER_LEAVE)
        ui->has_pointer = false;
    if (event->kind == EVENT_KEY_DOWN || event->kind == EVENT_WHEEL)
        ui->hides_tip = true;
    if (event->kind != EVENT_POINTER_MOVE && event->kind != EVENT_POINTER_DOWN && event->kind != EVENT_POINTER_UP)
        return;
    ui->has_pointer = true;
    ui->last_pointer = ui->pointer;
    ui->pointer = event->pointer.at;
    follow_finger(ui, event);
    ui->touched_at = ui->now;
    ui->hides_tip = event->kind != EVENT_POINTER_MOVE || ui->by_finger;
    if (event->kind == EVENT_POINTER_DOWN)
        ui->focused = 0; /* so that the hotkeys work again */
}

const char *ui_for_hand(const Ui *ui, const char *words, char *text, size_t size) {
    size_t length = strlen("Click");
    return ui->display.has_fingers && strncmp(words, "Click", length) == 0
               ? text_format(text, size, "Tap%s", words + length)
               : words;
}
