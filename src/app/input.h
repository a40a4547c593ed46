/* SDL's events, handed to whichever part of the toy they are for. */
#pragma once

#include "app/app_fwd.h"
#include "base/vec.h"
#include "formats/keys.h"

#include <SDL.h>

typedef struct {
    SDL_Scancode key; /* 0 once it is up */
    bool pending;     /* it has not had its effect yet, so even the quickest tap has one */
} Held;

/* Zeroed to begin with. */
typedef struct {
    Held held[MAX_ACTIONS];
    bool shift, control; /* as of the event being handled, which SDL's own state may be ahead of */
} Input;

/* `pixels_per_point` turns the window's coordinates into the picture's. */
void input_handle(Input *input, App *app, const SDL_Event *event, Vec2 pixels_per_point);
/* Does what the keys being held do. Tells whether there are any. */
bool input_hold(Input *input, App *app, double seconds);
bool input_is_holding(const Input *input);
