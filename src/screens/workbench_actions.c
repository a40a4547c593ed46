/* What the actions do, for a key and for a button alike. */
#include "screens/workbench.h"

#include <string.h>

#define REWIND_PACE 2.0
#define ZOOM_PER_SECOND 2.5  /* doublings */
#define SWEEP_PER_SECOND 0.5 /* of the arena's height */
#define AIM_PER_SECOND 1.0
#define RESIZE_STEP 0.2 /* doublings */

PointerContext pointer_context_of(Workbench *workbench, const ViewModel *model) {
    return (PointerContext){model,
                            arena_viewpoint(&workbench->arena, model),
                            workbench->arena.area,
                            &workbench->orders,
                            &workbench->notices,
                            workbench->pacer.paused};
}

static void change_setting(Workbench *workbench, const ViewModel *model, const Action *action, bool by_key) {
    const SettingEntry *entry = settings_named(action->subject);
    const Setting *setting = &entry->setting;
    const void *values = settings_values(model->settings, entry);
    char value[SETTING_TEXT_BYTES];
    double number = setting_number(setting, values), *remembered = &workbench->switched_off[entry->index];
    if (action->kind == ACTION_TOGGLE && setting->type == SETTING_NUMBER) {
        number_write_exact(value, number != 0 ? 0 : *remembered != 0 ? *remembered : action->x);
        *remembered = number;
    } else {
        setting_step(setting, values, action->kind == ACTION_SCALE ? action->x : 1, value);
    }
    if (by_key && strncmp(setting->name, "hud.", strlen("hud.")) != 0)
        notices_remark(&workbench->notices, "%s: %s", setting->label, value);
    if (entry->kind == SETTING_RULE)
        order_mark(&workbench->orders, model);
    order_set(&workbench->orders, setting->name, value);
}

/* A mode without a key joins the round once it has been opened. */
static const char *next_mode(const Frame *frame) {
    int next = (frame->mode_index + 1) % mode_count;
    while (!modes[next]->key && !(frame->opened_modes >> next & 1))
        next = (next + 1) % mode_count;
    return modes[next]->name;
}

static void toggle_sheet(Workbench *workbench, const ViewModel *model, Sheet sheet) {
    Sheets *sheets = &workbench->sheets;
    sheets->open = sheets->open == sheet ? SHEET_NONE : sheet;
    sheets->scroll = (Scroll){0};
    workbench->ui.focused = 0;
    hotkeys_release(&workbench->hotkeys, 0);
    pointer_cancel(&workbench->arena.pointer);
    if (sheets->open == SHEET_GALLERY)
        gallery_open(&sheets->gallery, &model->settings->preferences);
}

/* Each press backs out of one thing, and only the last quits. */
static void back_out(Workbench *workbench, const ViewModel *model) {
    Panels *panels = &workbench->panels;
    Pointer *pointer = &workbench->arena.pointer;
    if (workbench->sheets.open != SHEET_NONE || workbench->ui.focused) {
        workbench->sheets.open = SHEET_NONE;
        workbench->ui.focused = 0;
    } else if (panels->page == PAGE_CHARTS && panels->shows_switches && panels->instruments) {
        panels->shows_switches = false;
    } else if (pointer->choice.is_made && pointer->drag == DRAG_NONE) {
        pointer->choice.is_made = false;
    } else if (!pointer_cancel(pointer) && !model->is_page) {
        array_push(&workbench->orders, (Order){.kind = ORDER_QUIT});
    }
}

static void do_in_arena(Workbench *workbench, const ViewModel *model, const Action *action) {
    Pointer *pointer = &workbench->arena.pointer;
    const Frame *frame = model->frame;
    PointerContext context = pointer_context_of(workbench, model);
    Camera camera = arena_camera(&workbench->arena, model);
    ToolUse use = pointer_tool_use(pointer, model, &camera, context.area);
    switch (action->kind) {
    case ACTION_SEND:
        order_mark(&workbench->orders, model);
        action->send(&use, action->x, order_sink(&(OrderSink){&workbench->orders, model}));
        break;
    case ACTION_TOOL:
        pointer_cancel(pointer);
        for (size_t i = 0; i < frame->mode->tools->count; i++)
            if (strcmp(frame->mode->tools->rows[i].action, action->name) == 0)
                pointer->tools[frame->mode_index] = i;
        break;
    case ACTION_CLICK:
        pointer_click(pointer, &context);
        break;
    case ACTION_GRAB:
        pointer_grab(pointer, &context);
        break;
    case ACTION_ERASE:
        pointer_erase(pointer, &context, true);
        break;
    case ACTION_SCALE_NEXT:
        pointer_adjust_next(pointer, &context, action->subject, exp2(RESIZE_STEP * action->x), 0);
        break;
    case ACTION_FOLLOW:
        viewpoint_toggle_follow(context.viewpoint, model, context.area, pointer_pixel(pointer, context.area));
        break;
    case ACTION_RESET_VIEW:
        *context.viewpoint = (Viewpoint){0};
        break;
    default:
        break;
    }
}

void workbench_do(Workbench *workbench, const ViewModel *model, const Action *action, bool by_key) {
    Orders *orders = &workbench->orders;
    bool backs_out = action->kind == ACTION_QUIT && (workbench->sheets.open != SHEET_NONE ||
                                                     (workbench->ui.focused && workbench->play.view != PLAY_MAP &&
                                                      event_is_key(workbench->ui.this_event, KEY_ESCAPE)));
    if (!backs_out && play_do(&(Builder){&workbench->ui, model, orders}, &workbench->play, action, by_key)) {
        workbench->sheets.open = SHEET_NONE;
        pointer_cancel(&workbench->arena.pointer);
        return;
    }
    switch (action->kind) {
    case ACTION_TOGGLE:
    case ACTION_SCALE:
        change_setting(workbench, model, action, by_key);
        break;
    case ACTION_MODE:
        order_command(orders, model,
                      command_with_text(COMMAND_MODE, action->subject ? action->subject : next_mode(model->frame)));
        break;
    case ACTION_PAUSE:
        pacer_set_paused(&workbench->pacer, !workbench->pacer.paused);
        break;
    case ACTION_STEP:
        pacer_set_paused(&workbench->pacer, true);
        order_look(orders, model, REQUEST_LOOK_STEP, action->x);
        break;
    case ACTION_REWIND: /* even a tap goes back a little */
        order_look(orders, model, REQUEST_LOOK_STEP, -1);
        break;
    case ACTION_PACE:
        pacer_shift(&workbench->pacer, action->x);
        break;
    case ACTION_UNDO:
        order_command(orders, model, (Command){.kind = action->x ? COMMAND_REDO : COMMAND_UNDO});
        break;
    case ACTION_RETRY:
        notices_remark(&workbench->notices, "Back to your last change");
        order_mark(orders, model);
        order_command(orders, model, (Command){.kind = COMMAND_RETRY});
        break;
    case ACTION_SHEET:
        toggle_sheet(workbench, model, (Sheet)action->x);
        break;
    case ACTION_FILE: /* the sheet that it was asked for from should not be in the picture */
        workbench->sheets.open = workbench->sheets.open == SHEET_SHARE ? SHEET_NONE : workbench->sheets.open;
        array_push(orders, (Order){ORDER_FILE, .file = (FileAction)action->x});
        break;
    case ACTION_FOCUS:
        if (workbench->ui.focused)
            workbench->ui.focused = 0;
        else
            ui_move_focus(&workbench->ui, 1);
        break;
    case ACTION_QUIT:
        back_out(workbench, model);
        break;
    default:
        if (model->frame->world)
            do_in_arena(workbench, model, action);
    }
}

void workbench_keep_doing(Workbench *workbench, const ViewModel *model, const Action *action, double seconds) {
    Pointer *pointer = &workbench->arena.pointer;
    PointerContext context = pointer_context_of(workbench, model);
    Vec2 sweep = vec2_scale((Vec2){action->x, -action->y}, SWEEP_PER_SECOND * seconds * context.area.height);
    if (action->kind == ACTION_REWIND)
        order_look(context.orders, model, REQUEST_LOOK_BACK,
                   ldexp(REWIND_PACE * seconds, workbench->pacer.doublings) * TICKS_PER_SECOND);
    else if (action->kind == ACTION_ZOOM)
        viewpoint_zoom(context.viewpoint, model, context.area, pointer_pixel(pointer, context.area),
                       action->x * ZOOM_PER_SECOND * seconds);
    else if (action->kind == ACTION_AIM)
        pointer_adjust_next(pointer, &context, action->subject, 1, action->x * AIM_PER_SECOND * seconds);
    else if (action->kind == ACTION_POINT)
        pointer_move_by(pointer, &context, sweep);
    else
        viewpoint_drag(context.viewpoint, model, context.area, vec2_scale(sweep, -1));
}
