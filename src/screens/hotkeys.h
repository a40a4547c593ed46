/* From keys to actions, and which of those are being held. */
#pragma once

#include "platform/event.h"
#include "screens/view_model.h"

typedef struct {
    const Action *action; /* NULL for none */
    int place;            /* of its key; 0 once that is up */
    bool is_pending;      /* it has not had its effect yet, so even the quickest tap has one */
} HeldKey;

/* Zeroed to begin with. */
typedef struct {
    HeldKey held[8];
} Hotkeys;

/* The action of a key that has gone down, or NULL. */
const Action *hotkey_action(const ViewModel *model, ActionFinder *find, const InputEvent *event);
/* Notes that an action which lasts has begun. */
void hotkeys_press(Hotkeys *hotkeys, const Action *action, int place);
/* Lets go of one key or, with a place of 0, of all. */
void hotkeys_release(Hotkeys *hotkeys, int place);
/* Whether a key for this kind of action, or with NULL for any, is down. */
bool hotkeys_hold(const Hotkeys *hotkeys, const ActionKind *kind);
