/* Controls made from the tables of actions and settings. */
#pragma once

#include "screens/view_model.h"
#include "widgets/widgets.h"

/* What a screen or a panel is built with. */
typedef struct {
    Ui *ui;
    const ViewModel *model;
    Requests *requests;
    ActionFinder *find_action; /* of the screen */
    struct Shell *shell;
} Builder;

static inline const Action *builder_action(const Builder *builder, const char *name) {
    return builder->find_action(builder->model->frame->mode, name);
}

/* Requests a command for the document that is shown. */
static inline void builder_send(const Builder *builder, Command command) {
    request_command(builder->requests, builder->model, command);
}

/* A button for an action of the screen. Its label, tip and key are the action's, unless `look` has its own. Tells
 * whether it was clicked, and so has requested the action. */
bool action_button(const Builder *builder, Rect rect, const char *name, Control look);
int action_button_width(const Builder *builder, const char *name, Control look);
/* A switch for an ACTION_TOGGLE. */
void action_switch(const Builder *builder, Rect rect, const char *name);
/* What such a switch shows. `key` is room for the name of its key. */
Control action_switch_control(const Builder *builder, const Action *action, char *key);

/* The control for one value, cut from the top of `*room`. If it changes, `text` gets the new value, in at most
 * SETTING_TEXT_BYTES. */
Adjustment value_control(Ui *ui, Rect *room, const Setting *setting, const void *values, char *text);
/* The same for one of the settings, which it requests changed. */
void setting_control(const Builder *builder, Rect *room, const SettingEntry *entry);
/* The switch for a look that has no key. */
void setting_switch(const Builder *builder, Rect rect, const char *name);

/* A name at the left, and its value at the right. */
void readout(const Ui *ui, Rect *room, const char *name, double value, const char *unit);
