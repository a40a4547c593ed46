#include "screens/view_model.h"

char *model_key(const ViewModel *model, const char *action, char *text) {
    Key key = model->settings->preferences.keys[action_number(action)].keys[0];
    *text = '\0';
    return key.code ? model->key_name(text, key) : text;
}

double model_setting(const ViewModel *model, const char *name) {
    const SettingEntry *entry = settings_named(name);
    return setting_number(&entry->setting, settings_values(model->settings, entry));
}

void order_action(Orders *orders, const Action *action) {
    array_push(orders, (Order){ORDER_ACTION, .action = action});
}

void order_text(Orders *orders, OrderKind kind, const char *text) {
    array_push(orders, (Order){kind, .text = memory_copy_text(text)});
}

void order_set(Orders *orders, const char *name, const char *value) {
    char assignment[ASSIGNMENT_BYTES + 8];
    order_text(orders, ORDER_SET, text_format(assignment, sizeof assignment, "%s=\"%s\"", name, value));
}

void order_command(Orders *orders, const ViewModel *model, Command command) {
    int mode = command.kind == COMMAND_MODE ? ANY_MODE : model->frame->mode_index;
    array_push(orders, (Order){ORDER_REQUEST, .request = {REQUEST_COMMAND, mode, .command = command}});
}

void order_mark(Orders *orders, const ViewModel *model) {
    order_command(orders, model, (Command){.kind = COMMAND_MARK});
}

void order_look(Orders *orders, const ViewModel *model, RequestKind kind, double ticks) {
    array_push(orders, (Order){ORDER_REQUEST, .request = {kind, model->frame->mode_index, .ticks = ticks}});
}

void orders_clear(Orders *orders) {
    for (size_t i = 0; i < orders->count; i++) {
        request_free(&orders->items[i].request);
        free(orders->items[i].text);
    }
    orders->count = 0;
}

static void take(void *any, const Command *command) {
    OrderSink *sink = any;
    Command own = *command;
    own.text = command->text ? memory_copy_text(command->text) : NULL;
    order_command(sink->orders, sink->model, own);
}

CommandSink order_sink(OrderSink *sink) {
    return (CommandSink){take, sink};
}
