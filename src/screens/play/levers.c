#include "screens/play/levers.h"

#include "modes/faces/faces_commands.h"

#include <float.h>
#include <string.h>

#define PULL_SECONDS 0.9
#define LEAST_POWER 0.75 /* of a plunge, for the quickest tap */

static const char *const flipper_names[] = {[LEVER_LEFT] = "left", [LEVER_RIGHT] = "right"};

/* NULL unless its flippers can be pressed. */
static const Faces *table_of(const Frame *frame) {
    return frame->mode == &faces_mode || frame_pinball(frame) ? frame->world : NULL;
}

unsigned levers_of(const Frame *frame) {
    const Faces *world = table_of(frame);
    unsigned levers = world && faces_plunger(world) ? lever_bit(LEVER_PLUNGER) : 0;
    for (Lever lever = 0; world && lever < LEVER_PLUNGER; lever++)
        levers |= faces_has_flipper(world, flipper_names[lever]) ? lever_bit(lever) : 0;
    return levers;
}

/* ---- Taking hold, and letting go ---- */

static unsigned held(const Levers *levers) {
    unsigned all = 0;
    FOR_EACH_OF (const LeverGrip, grip, levers->grips, COUNT_OF(levers->grips))
        all |= grip->levers;
    return all;
}

static bool has_a_finger(const Levers *levers) {
    FOR_EACH_OF (const LeverGrip, grip, levers->grips, COUNT_OF(levers->grips))
        if (grip->levers && grip->holder == HOLDER_FINGER)
            return true;
    return false;
}

/* What has gone down or come up in an event. A finger also comes as a pointer, which is passed over. */
static bool holder_of(const InputEvent *event, LeverGrip *grip) {
    if (event->kind == EVENT_KEY_DOWN || event->kind == EVENT_KEY_UP)
        *grip = (LeverGrip){HOLDER_KEY, .id = event->key.place};
    else if (event->kind == EVENT_FINGER_DOWN || event->kind == EVENT_FINGER_UP)
        *grip = (LeverGrip){HOLDER_FINGER, .id = event->finger.id};
    else if ((event->kind == EVENT_POINTER_DOWN || event->kind == EVENT_POINTER_UP) && !event->pointer.is_finger)
        *grip = (LeverGrip){HOLDER_BUTTON, .id = event->pointer.button};
    else
        return false;
    return true;
}

static void let_go_of(Levers *levers, const InputEvent *event) {
    LeverGrip ended;
    if (!holder_of(event, &ended))
        return;
    FOR_EACH_OF (LeverGrip, grip, levers->grips, COUNT_OF(levers->grips))
        grip->levers = grip->holder == ended.holder && grip->id == ended.id ? 0 : grip->levers;
}

/* With the pass's event, which it uses up. */
static void take_hold(Levers *levers, Ui *ui, unsigned which) {
    LeverGrip *grip = levers->grips;
    let_go_of(levers, ui->this_event);
    while (grip->levers && grip + 1 < levers->grips + COUNT_OF(levers->grips))
        grip++;
    if (!which || !holder_of(ui->this_event, grip))
        return;
    grip->levers = which;
    levers->tapped |= which;
    ui->event = NULL;
}

void levers_drop(Levers *levers) {
    FOR_EACH_OF (LeverGrip, grip, levers->grips, COUNT_OF(levers->grips))
        grip->levers = 0;
    levers->tapped = 0;
    levers->pull = 0;
}

void levers_take_keys(Levers *levers, const Builder *builder, ActionFinder *find, unsigned usable) {
    Ui *ui = builder->ui;
    const InputEvent *event = ui->this_event;
    if (!event)
        return;
    if (event->kind == EVENT_FOCUS_LOST || builder->shell->sheet != SHEET_NONE)
        levers_drop(levers);
    else if (event->kind == EVENT_KEY_UP || event->kind == EVENT_POINTER_UP || event->kind == EVENT_FINGER_UP)
        let_go_of(levers, event);
    else if (event->kind == EVENT_PINCH && has_a_finger(levers)) /* two thumbs are no pinch */
        ui->event = NULL;
    if (!ui->event || event->kind != EVENT_KEY_DOWN || !ui->is_enabled || ui->focused || ui->typing)
        return;
    InputEvent first = *event;
    first.key.repeats = false; /* a key that was down already takes hold as soon as it can */
    const Action *action = hotkey_action(builder->model, find, &first);
    if (action)
        take_hold(levers, ui, usable & lever_bit((Lever)action->x));
}

static bool is_on_a_control(const Ui *ui, Vec2 at) {
    FOR_EACH (const Place, place, &ui->places)
        if (rect_holds(place->rect, at))
            return true;
    return false;
}

/* Until the right button has been used, the mouse may have only one, and that works both flippers. */
static unsigned flippers_of_button(Levers *levers, Button button) {
    levers->has_used_right_button |= button == BUTTON_RIGHT;
    if (button != BUTTON_LEFT)
        return button == BUTTON_RIGHT ? lever_bit(LEVER_RIGHT) : 0;
    return levers->has_used_right_button ? lever_bit(LEVER_LEFT) : BOTH_FLIPPERS;
}

void levers_take_area(Levers *levers, const Builder *builder, Rect area, unsigned usable) {
    Ui *ui = builder->ui;
    const InputEvent *event = ui->event;
    bool is_finger = event && event->kind == EVENT_FINGER_DOWN;
    if (!ui->is_enabled || !(is_finger || (event && event->kind == EVENT_POINTER_DOWN && !event->pointer.is_finger)))
        return;
    Vec2 at = is_finger ? event->finger.at : event->pointer.at;
    if (!rect_holds(area, at) || is_on_a_control(ui, at))
        return;
    unsigned flippers = is_finger ? lever_bit(at.x < rect_middle(area).x ? LEVER_LEFT : LEVER_RIGHT)
                                  : flippers_of_button(levers, event->pointer.button);
    take_hold(levers, ui, usable & (usable & lever_bit(LEVER_PLUNGER) ? lever_bit(LEVER_PLUNGER) : flippers));
}

static void build_button(Levers *levers, const Builder *builder, Rect rect, Lever lever) {
    static const char *const texts[] = {[LEVER_LEFT] = "Left", [LEVER_RIGHT] = "Right", [LEVER_PLUNGER] = "Plunge"};
    const Action *action = &lever_actions.rows[lever];
    Ui *ui = builder->ui;
    const InputEvent *event = ui->event;
    char key[KEY_TEXT_BYTES];
    bool is_clicked =
        ui_button(ui, rect,
                  (Control){action->label, action->help, model_key(builder->model, action->name, key), texts[lever],
                            .shows_key = lever == LEVER_PLUNGER, .is_chosen = held(levers) & lever_bit(lever)});
    if (lever == LEVER_PLUNGER && levers->pull > 0)
        ui_box(ui, (Rect){rect.left, rect.top, (int)(levers->pull * rect.width), rect.height}, UI_CORNER,
               colour_faded(ui->palette.anger, 0.35));
    if (!event || !ui->is_enabled)
        return;
    bool is_pressed = event->kind == EVENT_POINTER_DOWN && !ui->event;
    if (is_pressed || (event->kind == EVENT_FINGER_DOWN && rect_holds(rect, event->finger.at))) {
        take_hold(levers, ui, lever_bit(lever));
    } else if (is_clicked && event->kind != EVENT_POINTER_UP) { /* by the keyboard's focus, which cannot hold it */
        levers->tapped |= lever_bit(lever);
        levers->pull = lever == LEVER_PLUNGER ? 1 : levers->pull;
    }
}

enum { PLAY_BUTTON = LEVER_PLUNGER + 1, BUTTONS };
enum { LEAST_WIDTH = 40, WIDTH = 80, HEIGHT = 20 }; /* of a button, in units */

/* Two by two in the bottom corners, if the arena leaves those free. Returns false if it does not. */
static bool place_in_corners(const Ui *ui, Rect stage, Vec2 shape, Rect *rects) {
    int gap = ui_units(ui, UI_GAP), height = ui_row_height(ui, HEIGHT);
    int width = int_lesser((stage.width - rect_largest_like(stage, shape).width) / 2 - gap, ui_units(ui, WIDTH));
    Rect left = rect_cut_left(&stage, width), right = rect_cut_right(&stage, width);
    rects[LEVER_LEFT] = rect_cut_bottom(&left, height);
    rects[LEVER_RIGHT] = rect_cut_bottom(&right, height);
    rects[PLAY_BUTTON] = (Rect){left.left, rect_bottom(left) - gap - height, width, height};
    rects[LEVER_PLUNGER] = (Rect){right.left, rects[PLAY_BUTTON].top, width, height};
    return width >= ui_units(ui, LEAST_WIDTH);
}

static void place_in_a_row(const Ui *ui, Rect *stage, Rect *rects) {
    int gap = ui_units(ui, UI_GAP), width = int_lesser((stage->width - 3 * gap) / BUTTONS, ui_units(ui, WIDTH));
    Rect row = rect_cut_bottom(stage, ui_row_height(ui, HEIGHT));
    rect_cut_bottom(stage, gap);
    rects[LEVER_LEFT] = rect_cut_left(&row, width);
    rects[LEVER_RIGHT] = rect_cut_right(&row, width);
    row = rect_centred(row, 2 * width + gap, row.height);
    rects[PLAY_BUTTON] = rect_cut_left(&row, width);
    rects[LEVER_PLUNGER] = rect_cut_right(&row, width);
}

void levers_build_buttons(Levers *levers, const Builder *builder, Rect *stage, bool is_covered) {
    Ui *ui = builder->ui;
    const Frame *frame = builder->model->frame;
    unsigned present = levers_of(frame);
    Rect rects[BUTTONS];
    if (!present)
        return;
    if (!place_in_corners(ui, *stage, faces_half(frame->world), rects))
        place_in_a_row(ui, stage, rects);
    else if (is_covered)
        return;
    ui_scope(ui, "levers");
    for (Lever lever = 0; lever <= LEVER_PLUNGER; lever++)
        if (present & lever_bit(lever))
            build_button(levers, builder, rects[lever], lever);
    Control play = {"Play pinball", "three balls on this table, as it was built", .is_chosen = true};
    play.text = ui_button_width(ui, play) > rects[PLAY_BUTTON].width + ui_units(ui, UI_PAD) ? "Pinball" : NULL;
    if (present & lever_bit(LEVER_PLUNGER) && ui_button(ui, rects[PLAY_BUTTON], play))
        shell_go_to(builder->shell, "play_table");
}

/* ---- Telling the world ---- */

/* A world that has jumped, as by undo, may have a flipper up that no hand is holding. */
static void follow_jump(Levers *levers, const Frame *frame) {
    if (levers->run == frame->setup.run && levers->rewinds == frame->setup.rewinds)
        return;
    levers->run = frame->setup.run;
    levers->rewinds = frame->setup.rewinds;
    levers->raised = 0;
    FOR_EACH (const Fixture, fixture, &table_of(frame)->fixtures)
        for (Lever lever = 0; lever < LEVER_PLUNGER && !frame->is_replaying; lever++)
            if (fixture->kind == FIXTURE_FLIPPER && fixture->rotor.is_pressed &&
                strcmp(fixture->rotor.name, flipper_names[lever]) == 0)
                levers->raised |= lever_bit(lever);
}

/* A flipper that has been sent up is not let down before it has got there, so even the quickest tap is a whole flip. */
static void step_flipper(Levers *levers, const Builder *builder, Lever lever) {
    long now = builder->model->frame->ticks;
    bool is_raised = levers->raised & lever_bit(lever);
    bool is_rising = is_raised && now - levers->raised_at[lever] < FLIPPER_TICKS && !builder->shell->pacer.paused;
    bool is_wanted = is_rising || (held(levers) | levers->tapped) & lever_bit(lever);
    if (is_wanted == is_raised)
        return;
    levers->raised ^= lever_bit(lever);
    levers->raised_at[lever] = now;
    request_command(builder->requests, builder->model,
                    command_with_text(is_wanted ? COMMAND_PRESS : COMMAND_RELEASE, flipper_names[lever]));
}

static bool step_plunger(Levers *levers, const Builder *builder, double seconds) {
    const double grain = 100; /* so that a recording has short numbers */
    bool is_held = held(levers) & lever_bit(LEVER_PLUNGER);
    bool is_let_go = !is_held && (levers->pull > 0 || levers->tapped & lever_bit(LEVER_PLUNGER));
    double power = round(grain * (LEAST_POWER + (1 - LEAST_POWER) * levers->pull)) / grain;
    if (is_let_go)
        request_command(builder->requests, builder->model, (Command){COMMAND_PLUNGE, .numbers = {power}});
    levers->pull = is_held ? clamp(levers->pull + seconds / PULL_SECONDS, DBL_MIN, 1) : 0;
    return is_let_go;
}

bool levers_step(Levers *levers, const Builder *builder, double seconds) {
    const Frame *frame = builder->model->frame;
    unsigned present = frame->is_past ? 0 : levers_of(frame); /* a command would make looking back a rewind */
    if (present)
        follow_jump(levers, frame);
    for (Lever lever = 0; lever < LEVER_PLUNGER; lever++)
        if (present & lever_bit(lever))
            step_flipper(levers, builder, lever);
    bool has_plunged = present & lever_bit(LEVER_PLUNGER) && step_plunger(levers, builder, seconds);
    levers->tapped = 0;
    return has_plunged;
}
