#include "screens/hotkeys.h"

const Action *hotkey_action(const ViewModel *model, ActionFinder *find, const InputEvent *event) {
    const Action *action = NULL;
    /* Shift may be down only to reach the character, as for + or an AZERTY digit, so try without it too. */
    for (int i = 0; i < 2 * KEY_MEANINGS && !action; i++)
        action = action_for_key(
            find, model->frame->mode, model->settings->preferences.keys,
            (Key){event->key.meanings[i % KEY_MEANINGS], event->shift && i < KEY_MEANINGS, event->control});
    bool repeats =
        action && (action->kind == ACTION_STEP || action->kind == ACTION_SCALE_NEXT || action->kind == ACTION_UNDO);
    return event->key.repeats && !repeats ? NULL : action;
}

void hotkeys_press(Hotkeys *hotkeys, const Action *action, int place) {
    HeldKey *free_one = NULL;
    for (HeldKey *held = hotkeys->held; held < hotkeys->held + COUNT_OF(hotkeys->held); held++)
        if (held->action == action || (!free_one && !held->place && !held->is_pending))
            free_one = held;
    if (free_one)
        *free_one = (HeldKey){action, place, action->kind != ACTION_REWIND};
}

void hotkeys_release(Hotkeys *hotkeys, int place) {
    for (size_t i = 0; i < COUNT_OF(hotkeys->held); i++)
        if (hotkeys->held[i].place == place || place == 0)
            hotkeys->held[i].place = 0;
}

bool hotkeys_hold(const Hotkeys *hotkeys, const ActionKind *kind) {
    for (size_t i = 0; i < COUNT_OF(hotkeys->held); i++)
        if (hotkeys->held[i].place && (!kind || hotkeys->held[i].action->kind == *kind))
            return true;
    return false;
}
