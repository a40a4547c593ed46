#include "app/mode_files.h"

#include "app/messages.h"
#include "platform/files.h"

#include <string.h>

#define TOGETHER_SECONDS 1.0 /* files that are dropped together arrive one by one */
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

static bool replace_input(WatchedFile *file, int mode, const char *path, FileReaders readers, Error *error) {
    WatchedFile other = {0};
    watch_start(&other.watch, path);
    if (!send_input(mode, mode_input_read(modes[mode], path, false, &other.warning, error), readers))
        return false;
    *file = other;
    return true;
}

int mode_files_player(void) {
    int mode = 0;
    while (!mode_command(modes[mode], COMMAND_COMPARE))
        mode++;
    return mode;
}

void mode_files_note(ModeFiles *files, const char *path, FileKind kind) {
    if (kind.is == KIND_OF_MODE)
        text_format(kind.mode == mode_files_player() ? files->output : files->input, MAX_PATH_BYTES, "%s", path);
}

static void play(Requests *requests, const char *output, const char *beside) {
    int mode = mode_files_player();
    array_push(requests, request_with_text(REQUEST_OPEN_FILE, mode, output));
    if (beside[0])
        array_push(requests, (Request){REQUEST_COMMAND, mode, .command = command_with_text(COMMAND_COMPARE, beside)});
}

bool mode_files_open(ModeFiles *files, const char *path, int mode, int shown_mode, double now, FileReaders readers,
                     Error *error) {
    bool is_output = mode == mode_files_player();
    bool follows_output = files->is_output_new && now - files->output_opened <= TOGETHER_SECONDS;
    if (!is_output && !replace_input(&files->of[mode], mode, path, readers, error))
        return false;
    files->is_output_new = is_output;
    files->output_opened = now;
    if (is_output && follows_output && strcmp(path, files->output) != 0) {
        play(readers.requests, files->output, path);
        files->is_output_new = false;
        return true;
    }
    mode_files_note(files, path, (FileKind){KIND_OF_MODE, mode});
    if (is_output || (files->output[0] && (follows_output || shown_mode == mode_files_player())))
        play(readers.requests, files->output, file_facts(files->input).ordinary ? files->input : "");
    else
        array_push(readers.requests, (Request){REQUEST_OPEN_FILE, .mode = mode});
    return true;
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
