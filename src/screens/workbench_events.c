/* Where each event goes: to a control, a key's action, the arena or the game. */
#include "screens/workbench.h"

#include "screens/hints.h"
#include "screens/play/hand.h"

static void note_hints(Workbench *workbench, const ViewModel *model, const InputEvent *event) {
    const Pointer *pointer = &workbench->arena.pointer;
    bool lets_go = event->kind == EVENT_POINTER_UP && pointer->tools[model->frame->mode_index] == 0 &&
                   pointer_tool(pointer, model->frame)->takes_drags;
    const bool followed[HINT_COUNT] = {
        [HINT_CLICK] = lets_go && pointer->drag == DRAG_PRESSED,
        [HINT_THROW] = lets_go && pointer->drag == DRAG_TOOL,
        [HINT_CARRY] = pointer->drag == DRAG_BODY,
        [HINT_ZOOM] = arena_viewpoint(&workbench->arena, model)->zoom_goal > 0,
        [HINT_GALLERY] = workbench->sheets.open == SHEET_GALLERY,
    };
    for (Hint hint = 0; hint < HINT_COUNT; hint++)
        workbench->hints_followed |= (unsigned)followed[hint] << hint;
}

/* With a sheet open, no key reaches the world behind it. */
static bool works_with_a_sheet(const Action *action) {
    const SettingEntry *setting = action->kind == ACTION_TOGGLE ? settings_named(action->subject) : NULL;
    return action->kind == ACTION_SHEET || action->kind == ACTION_QUIT ||
           (action->kind == ACTION_FILE && action->x != FILE_LOAD) || (setting && setting->kind == SETTING_PREFERENCE);
}

static void press_key(Workbench *workbench, const ViewModel *model, const InputEvent *event) {
    ViewModel own = play_is_open(&workbench->play) ? play_shown(&workbench->play, model) : *model;
    const Action *action = hotkey_action(&own, event);
    bool has_sheet = workbench->sheets.open != SHEET_NONE;
    uint32_t code = event->key.meanings[0];
    if (has_sheet && (code == '\t' || (code >= KEY_LEFT && code <= KEY_DOWN))) {
        ui_focus_after(&workbench->ui, "Close");
    } else if (event_is_key(event, KEY_ESCAPE) &&
               (pointer_cancel(&workbench->arena.pointer) || workbench->ui.pressed)) {
        return;
    } else if (action && (!has_sheet || works_with_a_sheet(action))) {
        if (action->kind >= ACTION_REWIND)
            hotkeys_press(&workbench->hotkeys, action, event->key.place);
        workbench_do(workbench, model, action, true);
    } else if (event_is_key(event, KEY_ESCAPE)) { /* even if quitting has been taken off it */
        workbench->sheets.open = SHEET_NONE;
        workbench->ui.focused = 0;
    }
}

static bool paste_key_is_taken(const ViewModel *model) {
    return action_for_key(model->frame->mode, model->settings->preferences.keys, (Key){'v', .control = true}) != NULL;
}

/* The buttons' actions are carried out after the pass, in their places among the other orders. */
static void do_ordered_actions(Workbench *workbench, const ViewModel *model, bool by_key) {
    Orders given = workbench->orders;
    workbench->orders = (Orders){0};
    for (size_t i = 0; i < given.count; i++) {
        if (given.items[i].kind == ORDER_ACTION)
            workbench_do(workbench, model, given.items[i].action, by_key);
        else
            array_push(&workbench->orders, given.items[i]);
        if (given.items[i].kind == ORDER_REQUEST && given.items[i].request.command.kind == COMMAND_MODE) {
            workbench->sheets.open = SHEET_NONE;
            route_out(&workbench->play);
        }
    }
    array_free(&given);
}

/* For both, a pointer that something else has taken is as good as gone. */
static void point_in_game(Play *play, const InputEvent *event, bool is_free) {
    if (event->kind == EVENT_POINTER_CANCEL)
        hand_let_go(play);
    else if (event->kind <= EVENT_POINTER_LEAVE)
        play_point(play, is_free ? event : &(InputEvent){.kind = EVENT_POINTER_LEAVE});
}

static void point_in_arena(Workbench *workbench, const ViewModel *model, const InputEvent *event, bool is_free) {
    PointerContext context = pointer_context_of(workbench, model);
    const Ui *ui = &workbench->ui;
    bool zooms = event->kind == EVENT_PINCH
                     ? rect_holds(context.area, event->pinch.at)
                     : event->kind == EVENT_WHEEL && (!ui->has_pointer || rect_holds(context.area, ui->pointer));
    if (event->kind == EVENT_POINTER_CANCEL)
        pointer_cancel(&workbench->arena.pointer);
    else if (event->kind <= EVENT_POINTER_LEAVE || (zooms && is_free))
        pointer_handle(&workbench->arena.pointer, &context,
                       is_free ? event : &(InputEvent){.kind = EVENT_POINTER_LEAVE});
}

void workbench_handle(Workbench *workbench, const ViewModel *model, const InputEvent *event) {
    note_hints(workbench, model, event);
    if (event->kind == EVENT_SIZE) {
        workbench->width = event->size.width;
        workbench->height = event->size.height;
    }
    bool had_sheet = workbench->sheets.open != SHEET_NONE, was_playing = play_is_open(&workbench->play);
    bool is_unused = workbench_build(workbench, model, event, NULL) != NULL;
    do_ordered_actions(workbench, model, event->kind == EVENT_KEY_DOWN);
    if (had_sheet && workbench->sheets.open == SHEET_NONE)
        workbench->ui.focused = 0;
    if (workbench->ui.complaint.text[0])
        notices_complain(&workbench->notices, workbench->ui.complaint.text);
    workbench->ui.complaint.text[0] = '\0';

    if (was_playing)
        point_in_game(&workbench->play, event, is_unused && !had_sheet);
    point_in_arena(workbench, model, event, is_unused && !had_sheet && !was_playing && model->frame->world);
    if (event->kind == EVENT_KEY_DOWN && is_unused)
        press_key(workbench, model, event);
    else if (event->kind == EVENT_KEY_UP || event->kind == EVENT_FOCUS_LOST)
        hotkeys_release(&workbench->hotkeys, event->kind == EVENT_KEY_UP ? event->key.place : 0);
    else if (event->kind == EVENT_DROP)
        order_text(&workbench->orders, ORDER_OPEN, event->text);
    else if (event->kind == EVENT_PASTE && is_unused && !paste_key_is_taken(model))
        order_text(&workbench->orders, ORDER_PASTE, event->text);
    else if (event->kind == EVENT_FAULT)
        notices_complain(&workbench->notices, event->text);
    else if (event->kind == EVENT_QUIT)
        array_push(&workbench->orders, (Order){.kind = ORDER_QUIT});
    note_hints(workbench, model, event); /* before, for a drag that this ends; and after, for what it has done */
}
