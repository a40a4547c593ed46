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

void request_action(Requests *requests, const Action *action) {
    array_push(requests, (Request){REQUEST_ACTION, .action = action});
}

void request_text(Requests *requests, RequestKind kind, const char *text) {
    array_push(requests, request_with_text(kind, ANY_MODE, text));
}

void request_set(Requests *requests, const char *name, const char *value) {
    char assignment[ASSIGNMENT_BYTES + 8];
    text_format(assignment, sizeof assignment, "%s=\"%s\"", name, value);
    array_push(requests, (Request){REQUEST_COMMAND, ANY_MODE, .command = command_with_text(COMMAND_SET, assignment)});
}

void request_mode(Requests *requests, const char *name) {
    array_push(requests, (Request){REQUEST_COMMAND, ANY_MODE, .command = command_with_text(COMMAND_MODE, name)});
}

void request_command(Requests *requests, const ViewModel *model, Command command) {
    array_push(requests, (Request){REQUEST_COMMAND, ANY_MODE, model->frame->document, .command = command});
}

void request_mark(Requests *requests, const ViewModel *model) {
    request_command(requests, model, (Command){.kind = COMMAND_MARK});
}

void request_look(Requests *requests, const ViewModel *model, RequestKind kind, double ticks) {
    array_push(requests, (Request){kind, ANY_MODE, model->frame->document, .ticks = ticks});
}

void requests_clear(Requests *requests) {
    for (size_t i = 0; i < requests->count; i++)
        request_free(&requests->items[i]);
    requests->count = 0;
}

static void take(void *any, const Command *command) {
    RequestSink *sink = any;
    request_command(sink->requests, sink->model, command_copy(command));
}

CommandSink request_sink(RequestSink *sink) {
    return (CommandSink){take, sink};
}
