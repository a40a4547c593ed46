#include "app/input.h"

#include "app/app.h"
#include "app/deeds.h"
#include "app/keyboard.h"
#include "app/opening.h"

#define LEAST_TAP_SECONDS 0.03

static int action_for(const App *app, SDL_Keysym pressed) {
    Key keys[] = {keyboard_by_label(pressed), keyboard_by_place(pressed)};
    int action = -1;
    /* Shift may be down only to reach the character, as for + or an AZERTY digit, so try without it too. */
    for (size_t i = 0; i < 2 * COUNT_OF(keys) && action < 0; i++) {
        action = deed_for_key(app, keys[i % COUNT_OF(keys)]);
        keys[i % COUNT_OF(keys)].shift = false;
    }
    return action;
}

static void key_down(Input *input, App *app, const SDL_KeyboardEvent *event) {
    Key key = keyboard_by_label(event->keysym);
    if ((app->sheet == SHEET_SETTINGS && panel_key(app, key)) || (app->sheet == SHEET_GALLERY && gallery_key(app, key)))
        return;
    int action = event->keysym.mod & (KMOD_LALT | KMOD_GUI) ? -1 : action_for(app, event->keysym);
    if (action < 0 || (event->repeat && !deed_repeats(&actions[action])))
        return;
    if (deed_lasts(&actions[action]))
        input->held[action] = (Held){event->keysym.scancode, actions[action].deed != DEED_REWIND};
    deed_do(app, (size_t)action);
}

/* Lets go of one key, or of all. */
static void release(Input *input, SDL_Scancode key) {
    for (size_t i = 0; i < action_count; i++)
        if (input->held[i].key == key || key == SDL_SCANCODE_UNKNOWN)
            input->held[i].key = SDL_SCANCODE_UNKNOWN;
}

static void button_down(const Input *input, App *app, Uint8 button) {
    if (app->sheet == SHEET_HELP)
        app->sheet = SHEET_NONE;
    else if (app->sheet == SHEET_GALLERY)
        gallery_click(app, app->hand.at);
    else if ((app->sheet != SHEET_SETTINGS || !panel_click(app, app->hand.at)) && button <= SDL_BUTTON_RIGHT)
        hand_press(app,
                   button == SDL_BUTTON_LEFT    ? BUTTON_LEFT
                   : button == SDL_BUTTON_RIGHT ? BUTTON_RIGHT
                                                : BUTTON_MIDDLE,
                   input->shift, input->control);
}

static void wheel(const Input *input, App *app, const SDL_MouseWheelEvent *event) {
    int notches = event->y != 0 || !input->shift ? event->y : event->x; /* some systems turn Shift-wheel sideways */
    if (notches != 0 && app->sheet == SHEET_GALLERY)
        gallery_key(app, (Key){.code = notches > 0 ? KEY_UP : KEY_DOWN});
    else if (notches != 0 && (app->sheet != SHEET_SETTINGS || !panel_wheel(app, app->hand.at, notches)))
        hand_wheel(app, notches, input->shift);
}

void input_handle(Input *input, App *app, const SDL_Event *event, Vec2 pixels_per_point) {
    switch (event->type) {
    case SDL_QUIT:
        app->quitting = true;
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        input->shift = event->key.keysym.mod & KMOD_SHIFT;
        input->control = event->key.keysym.mod & KMOD_CTRL;
        if (event->type == SDL_KEYDOWN)
            key_down(input, app, &event->key);
        else
            release(input, event->key.keysym.scancode);
        break;
    case SDL_TEXTINPUT:
        panel_type(&app->panel, event->text.text);
        break;
    case SDL_MOUSEMOTION:
        hand_move(app, (Vec2){event->motion.x * pixels_per_point.x, event->motion.y * pixels_per_point.y});
        if (app->sheet == SHEET_GALLERY)
            gallery_point(app, app->hand.at);
        break;
    case SDL_MOUSEBUTTONDOWN:
        hand_move(app, (Vec2){event->button.x * pixels_per_point.x, event->button.y * pixels_per_point.y});
        button_down(input, app, event->button.button);
        break;
    case SDL_MOUSEBUTTONUP:
        hand_release(app);
        break;
    case SDL_MOUSEWHEEL:
        wheel(input, app, &event->wheel);
        break;
    case SDL_DROPFILE:
        opening_try(app, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE)
            hand_leave(app);
        else if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
            release(input, SDL_SCANCODE_UNKNOWN);
        break;
    default:
        break;
    }
}

bool input_hold(Input *input, App *app, double seconds) {
    bool any = app->rewinding; /* so that the picture is drawn once more when it ends */
    app->rewinding = false;
    for (size_t i = 0; i < action_count; i++) {
        Held *held = &input->held[i];
        if ((held->key || held->pending) && action_works_in(&actions[i], app_mode(app)->name)) {
            deed_hold(app, i, held->pending ? LEAST_TAP_SECONDS : seconds);
            any = true;
        }
        held->pending = false;
    }
    return any;
}

bool input_is_holding(const Input *input) {
    for (size_t i = 0; i < action_count; i++)
        if (input->held[i].key)
            return true;
    return false;
}
