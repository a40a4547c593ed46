#include "app/mode_files.h"

#include "app/messages.h"

static void take_next(const Mode *mode, const ModeInput *input, ModeValues *next) {
    if (input->contents && mode->file.set_next)
        mode->file.set_next(input->contents, next);
}

ModeInput mode_file_start(WatchedFile *file, int mode, const char *path, bool is_usual, const char *stand_in,
                          ModeValues *next) {
    *file = (WatchedFile){.is_usual = is_usual};
    watch_start(&file->watch, path);
    ModeInput input = mode_input_read(modes[mode], path, is_usual, &file->warning, &file->fault);
    if (!input.contents && stand_in) {
        Error warning, fault;
        mode_input_free(modes[mode], &input);
        input = mode_input_read(modes[mode], stand_in, true, &warning, &fault);
    } else if (!input.contents) {
        input.fault = memory_copy_text(file->fault.text);
    }
    take_next(modes[mode], &input, next);
    return input;
}

static bool send_input(int mode, ModeInput input, FileReaders readers) {
    if (!input.contents) {
        mode_input_free(modes[mode], &input);
        return false;
    }
    take_next(modes[mode], &input, &readers.next[mode]);
    array_push(readers.orders, (Order){ORDER_REQUEST, .request = {REQUEST_INPUT, mode, .input = input}});
    return true;
}

bool mode_file_replace(WatchedFile *file, int mode, const char *path, FileReaders readers, Error *error) {
    WatchedFile other = {0};
    watch_start(&other.watch, path);
    if (!send_input(mode, mode_input_read(modes[mode], path, false, &other.warning, error), readers))
        return false;
    *file = other;
    array_push(readers.orders, (Order){ORDER_REQUEST, .request = {REQUEST_OPEN_FILE, .mode = mode}});
    return true;
}

void mode_files_warn(ModeFiles *files, const Frame *frame, Notices *notices) {
    Error *warning = &files->of[frame->mode_index].warning;
    if (warning->text[0])
        message_complain(notices, warning->text);
    warning->text[0] = '\0';
}

void mode_files_poll(ModeFiles *files, const Frame *frame, FileReaders readers, Notices *notices) {
    for (int i = 0; i < mode_count; i++) {
        WatchedFile *file = &files->of[i];
        const ModeFile *kind = &modes[i]->file;
        bool is_shown = i == frame->mode_index;
        if (watch_changed(&file->watch)) {
            ModeInput input = mode_input_read(modes[i], file->watch.path, file->is_usual, &file->warning, &file->fault);
            file->wants_reload = send_input(i, input, readers) && kind->reload && frame->opened_modes >> i & 1;
            notices->changed = true;
        }
        if (is_shown && file->wants_reload) {
            file->wants_reload = false;
            array_push(readers.orders, (Order){ORDER_REQUEST, .request = {REQUEST_RELOAD, .mode = i}});
            notices_remark(notices, "%s", kind->reloaded);
        }
        message_problem(notices, PROBLEM_MODE + i, is_shown || kind->is_shared ? file->fault.text : "");
    }
}
