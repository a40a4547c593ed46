#include "app/mode_files.h"

#include "app/messages.h"

#include <string.h>

#define TOGETHER_SECONDS 1.0
/* A program writes its output bit by bit. It is read after a short pause, and taken for finished after a long one. */
enum { POLLS_TO_REREAD = 2, POLLS_TO_GIVE_UP = 40 };

static void take_next(const Mode *mode, const ModeInput *input, ToolValues *next) {
    if (input->contents && mode->file.set_next)
        mode->file.set_next(input->contents, next);
}

ModeInput mode_file_start(WatchedFile *file, int mode, const char *path, bool is_usual, const char *stand_in,
                          ToolValues *next) {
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
    array_push(readers.requests, (Request){REQUEST_INPUT, mode, .input = input});
    return true;
}

bool mode_file_replace(WatchedFile *file, int mode, const char *path, FileReaders readers, Error *error) {
    WatchedFile other = {0};
    watch_start(&other.watch, path);
    if (!send_input(mode, mode_input_read(modes[mode], path, false, &other.warning, error), readers))
        return false;
    *file = other;
    array_push(readers.requests, (Request){REQUEST_OPEN_FILE, .mode = mode});
    return true;
}

int mode_files_match(const char *paths[2], const FileKind kinds[2]) {
    if (kinds[0].is != KIND_OF_MODE || kinds[1].is != KIND_OF_MODE)
        return -1;
    int first = mode_command(modes[kinds[0].mode], COMMAND_COMPARE) ? 0 : 1;
    if (!mode_command(modes[kinds[first].mode], COMMAND_COMPARE))
        return -1;
    SWAP(const char *, paths[0], paths[first]);
    return kinds[first].mode;
}

bool mode_files_pair(ModeFiles *files, const char *path, FileKind kind, double now, Requests *requests) {
    const char *paths[] = {files->single.path, path};
    bool is_together = now - files->single.when <= TOGETHER_SECONDS && strcmp(paths[0], path) != 0;
    int mode = is_together ? mode_files_match(paths, (FileKind[]){files->single.kind, kind}) : -1;
    if (mode >= 0) {
        array_push(requests, request_with_text(REQUEST_OPEN_FILE, mode, paths[0]));
        array_push(requests, (Request){REQUEST_COMMAND, mode, .command = command_with_text(COMMAND_COMPARE, paths[1])});
    }
    text_format(files->single.path, sizeof files->single.path, "%s", path);
    files->single.kind = mode >= 0 ? (FileKind){.is = KIND_UNKNOWN} : kind;
    files->single.when = now;
    return mode >= 0;
}

void mode_files_warn(ModeFiles *files, const Frame *frame, Notices *notices) {
    Error *warning = &files->of[frame->mode_index].warning;
    if (warning->text[0])
        message_complain(notices, warning->text);
    warning->text[0] = '\0';
    const Findings *findings = frame_findings(frame);
    for (int i = 0; findings && i < FINDINGS_WARNINGS; i++) {
        if (strcmp(files->warned[i].text, findings->warnings[i].text) == 0)
            continue;
        files->warned[i] = findings->warnings[i];
        if (files->warned[i].text[0])
            message_complain(notices, files->warned[i].text);
    }
}

static void poll_playback(ModeFiles *files, const Frame *frame, Requests *requests, Notices *notices) {
    Playback playback = frame->mode->player->playback(frame->world);
    uint64_t signature = frame->setup.cast;
    bool is_stale = false;
    for (int i = 0; i < PLAYBACK_FILES; i++) {
        Watch now = playback.files[i];
        is_stale |= watch_changed(&now);
        signature = 31 * signature + now.signature;
    }
    files->quiet_polls =
        signature == files->playback_signature ? files->quiet_polls + (files->quiet_polls <= POLLS_TO_GIVE_UP) : 0;
    files->playback_signature = signature;
    if ((is_stale && files->quiet_polls == POLLS_TO_REREAD) ||
        ((is_stale || files->has_reread) && files->quiet_polls == POLLS_TO_GIVE_UP)) {
        array_push(requests, (Request){REQUEST_COMMAND, frame->mode_index, .command = {.kind = COMMAND_REREAD}});
        files->has_reread = files->quiet_polls == POLLS_TO_REREAD;
        if (is_stale)
            notices_remark(notices, "The file has changed, and is read again");
    }
    if (!playback.has_fault)
        message_problem(notices, PROBLEM_READING, "");
}

void mode_files_poll(ModeFiles *files, const Frame *frame, FileReaders readers, Notices *notices) {
    if (frame->world && frame->mode->player)
        poll_playback(files, frame, readers.requests, notices);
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
            array_push(readers.requests, (Request){REQUEST_RELOAD, .mode = i});
            notices_remark(notices, "%s", kind->reloaded);
        }
        message_problem(notices, PROBLEM_MODE + i, is_shown || kind->is_shared ? file->fault.text : "");
    }
}
