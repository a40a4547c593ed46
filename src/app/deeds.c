#include "app/deeds.h"

#include "app/app.h"
#include "app/opening.h"
#include "formats/number.h"
#include "modes/view_mode.h"

#include <string.h>

#define REWIND_PACE 2.0
#define ZOOM_PER_SECOND 2.5  /* doublings */
#define SWEEP_PER_SECOND 0.5 /* of the picture's height */
#define AIM_PER_SECOND 1.0
enum { USUAL_FILL = 1000 };

int deed_for_key(const App *app, Key key) {
    int found = -1;
    for (size_t i = 0; i < action_count; i++) {
        if (!action_works_in(&actions[i], app_mode(app)->name) || !binding_has(&app_settings(app)->keys[i], key))
            continue;
        Binding usual;
        Error unused;
        if (found < 0 || (binding_parse(actions[i].keys, &usual, &unused) && !binding_has(&usual, key)))
            found = (int)i;
    }
    return found;
}

static void change_setting(App *app, size_t index) {
    const Action *action = &actions[index];
    size_t setting = (size_t)ui_setting_of(app, action);
    char value[SETTING_TEXT_BYTES];
    double number = settings_number(app_settings(app), setting), *remembered = &app->switched_off[setting];
    if (action->deed == DEED_TOGGLE && settings_spec(setting).type == SETTING_NUMBER) {
        number_write_exact(value, number != 0 ? 0 : *remembered != 0 ? *remembered : action->x);
        *remembered = number;
    } else {
        settings_step(app_settings(app), setting, action->deed == DEED_SCALE ? action->x : 1, value);
    }
    if (action->deed == DEED_TOGGLE && strcmp(action->subject, "hud.visible") != 0)
        notices_remark(&app->notices, "%s: %s", action->help, value);
    app_set(app, setting, value);
}

static void choose_mode(App *app, const char *name) {
    int next = (app->timeline.current + 1) % MODE_COUNT;
    if (modes[next] == &view_mode && !app->timeline.slots[next].world)
        next = 0; /* the viewer joins the round once it has a file */
    app->hand.drag = DRAG_NONE;
    app_do(app, (Command){COMMAND_MODE, .text = name ? name : modes[next]->name});
}

/* Goes back to the last moment that was kept, or a frame in the viewer, if `ticks` reaches that far.
 * Returns the ticks that it went. */
static double go_back(App *app, double ticks) {
    if (app_mode(app) == &view_mode) {
        const Viewer *viewer = timeline_world(&app->timeline);
        double gap = TICKS_PER_SECOND / greater(viewer->player.rate, 0.001);
        if (gap <= ticks)
            app_do(app, viewer_seek(viewer, (double)viewer_wanted_frame(viewer) - 1));
        return gap <= ticks ? gap : 0;
    }
    double gap = (double)history_last_gap(&app->timeline.slots[app->timeline.current].history);
    if (gap < 0)
        notices_remark(&app->notices, "This is as far back as it goes");
    else if (gap <= ticks)
        app_do(app, COMMAND_OF(COMMAND_REWIND, gap / TICKS_PER_SECOND));
    return gap >= 0 && gap <= ticks ? greater(gap, 1) : 0;
}

static void step(App *app, int direction) {
    pacer_set_paused(&app->pacer, true);
    if (direction < 0)
        go_back(app, INFINITY);
    else if (app_mode(app) == &view_mode)
        app_do(app, viewer_seek(timeline_world(&app->timeline),
                                (double)viewer_wanted_frame(timeline_world(&app->timeline)) + 1));
    else
        pacer_step(&app->pacer);
}

static void toggle_sheet(App *app, Sheet sheet) {
    app->sheet = app->sheet == sheet ? SHEET_NONE : sheet;
    app->panel.typing = false;
    if (app->sheet == SHEET_GALLERY)
        gallery_open(app);
}

static void load_last_saved(App *app) {
    char path[MAX_PATH_BYTES], key[KEY_TEXT_BYTES];
    if (!places_last_taken(app_settings(app)->files.folder, "scene", path)) {
        notices_remark(&app->notices, "There is no saved scene yet: %s saves one", ui_key(app, "save", key));
        return;
    }
    notices_remark(&app->notices, "Loaded %s", path);
    opening_try(app, path);
}

static void change_school(App *app, int direction) {
    double count = (double)timeline_count(&app->timeline);
    double wanted = direction > 0 ? greater(round(count * 1.5), count + 1) : lesser(round(count / 1.5), count - 1);
    app_do(app, COMMAND_OF(COMMAND_FILL, clamp(wanted, 0, MAX_BODIES)));
}

void deed_do(App *app, size_t index) {
    const Action *action = &actions[index];
    int fill = app_settings(app)->faces.fill;
    switch (action->deed) {
    case DEED_TOGGLE:
    case DEED_SCALE:
        change_setting(app, index);
        break;
    case DEED_MODE:
        choose_mode(app, action->subject);
        break;
    case DEED_PAUSE:
        pacer_set_paused(&app->pacer, !app->pacer.paused);
        break;
    case DEED_STEP:
        step(app, action->x);
        break;
    case DEED_PACE:
        pacer_shift(&app->pacer, action->x);
        break;
    case DEED_CLEAR:
        app_do(app, (Command){.kind = app_mode(app) == &faces_mode ? COMMAND_CLEAR : COMMAND_RESTART});
        break;
    case DEED_SHAKE:
        app_do(app, (Command){.kind = COMMAND_SHAKE});
        break;
    case DEED_FILL:
        app_do(app, (Command){.kind = COMMAND_CLEAR});
        app_do(app, COMMAND_OF(COMMAND_FILL, fill > 0 ? fill : USUAL_FILL));
        break;
    case DEED_FISH:
        change_school(app, action->x);
        break;
    case DEED_PLACE:
        hand_place(app);
        break;
    case DEED_POP:
        hand_pop(app);
        break;
    case DEED_RADIUS:
        hand_move(app, hand_pixel(app));
        hand_resize(app, action->x);
        break;
    case DEED_FOLLOW:
        viewpoint_toggle_follow(app, hand_pixel(app));
        break;
    case DEED_RESET_VIEW:
        app->viewpoints[app->timeline.current] = (Viewpoint){0};
        break;
    case DEED_HELP:
        toggle_sheet(app, SHEET_HELP);
        break;
    case DEED_PANEL:
        toggle_sheet(app, SHEET_SETTINGS);
        break;
    case DEED_GALLERY:
        toggle_sheet(app, SHEET_GALLERY);
        break;
    case DEED_SCREENSHOT:
        outputs_screenshot(app);
        break;
    case DEED_VIDEO:
        outputs_toggle_video(app);
        break;
    case DEED_SAVE:
        outputs_save_scene(app);
        break;
    case DEED_LOAD:
        load_last_saved(app);
        break;
    case DEED_QUIT:
        app->quitting = app->sheet == SHEET_NONE;
        app->sheet = SHEET_NONE;
        break;
    case DEED_REWIND: /* even a tap goes back a little */
        app->rewind_owed = 0;
        go_back(app, INFINITY);
        break;
    default:
        break;
    }
}

static void hold_rewind(App *app, double seconds) {
    app->rewinding = true;
    app->rewind_owed += ldexp(REWIND_PACE * seconds, app->pacer.doublings) * TICKS_PER_SECOND;
    while (app->rewind_owed >= 1) {
        double gone = go_back(app, app->rewind_owed);
        if (gone == 0)
            break;
        app->rewind_owed -= gone;
    }
}

void deed_hold(App *app, size_t index, double seconds) {
    const Action *action = &actions[index];
    Vec2 sweep = vec2_scale((Vec2){action->x, -action->y}, SWEEP_PER_SECOND * seconds * app->screen.height);
    if (action->deed == DEED_REWIND) {
        hold_rewind(app, seconds);
    } else if (action->deed == DEED_ZOOM) {
        viewpoint_zoom(app, hand_pixel(app),
                       action->x * ZOOM_PER_SECOND * seconds * (app_mode(app) == &faces_mode ? 1 : 0.4));
    } else if (action->deed == DEED_AIM) {
        hand_move(app, hand_pixel(app));
        hand_aim(app, vec2_scale((Vec2){action->x, action->y}, AIM_PER_SECOND * seconds));
    } else if (action->deed == DEED_MOVE && app_mode(app) == &faces_mode) {
        Vec2 to = vec2_add(hand_pixel(app), sweep);
        hand_move(app, (Vec2){clamp(to.x, 0, app->screen.width), clamp(to.y, 0, app->screen.height)});
    } else {
        viewpoint_drag(app, vec2_scale(sweep, -1));
    }
}
