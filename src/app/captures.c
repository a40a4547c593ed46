#include "app/captures.h"

#include "app/messages.h"
#include "app/outputs.h"
#include "formats/dump.h"
#include "platform/paths.h"
#include "timeline/frame_text.h"

#include <string.h>

enum { LONGEST_QUEUE = 16 };

static bool write_bodies(Output *output, const Frame *frame, Error *error) {
    dump_header(output->file);
    frame_write_dump(output->file, frame);
    return output_commit(output, error);
}

static void write_capture(void *any) {
    static const char *const extensions[] = {[FILE_SCREENSHOT] = "png", [FILE_SCENE] = "scene", [FILE_BODIES] = "csv"};
    Capture *capture = any;
    Output *output = &capture->output;
    Error *error = &capture->error;
    char path[MAX_PATH_BYTES];
    if (!output_open(output, path_next_free(capture->folder, extensions[capture->kind], path), OUTPUT_NEW_ONLY, error))
        return;
    if (capture->kind == FILE_SCREENSHOT)
        capture->good = output_write_picture(output, capture->picture.image, error);
    else if (capture->kind == FILE_SCENE)
        capture->good = output_write_scene(output, capture->frame, &capture->looks, error);
    else
        capture->good = write_bodies(output, capture->frame, error);
}

void captures_add(Captures *captures, FileAction kind, const Shown *shown, Picture picture, Notices *notices) {
    if (captures->queue.count >= LONGEST_QUEUE) {
        array_free(&picture.pixels);
        message_complain(notices, "Earlier files are still being written; try again in a moment");
        return;
    }
    Capture *capture = memory_zeroed(sizeof *capture);
    capture->kind = kind;
    capture->picture = picture;
    capture->frame = kind == FILE_SCREENSHOT ? NULL : frame_hold(shown->frame);
    capture->looks = shown->settings->looks;
    path_expand(shown->settings->preferences.files.folder, capture->folder);
    array_push(&captures->queue, capture);
    if (captures->queue.count == 1)
        worker_start(captures->worker, write_capture, capture);
}

void captures_poll(Captures *captures, double seconds, Notices *notices) {
    while (captures->queue.count > 0 && worker_wait(captures->worker, seconds)) {
        Capture *capture = captures->queue.items[0];
        if (capture->good)
            notices_remark(notices, "Saved %s", capture->output.name);
        else
            message_complain(notices, capture->error.text);
        frame_drop(capture->frame);
        array_free(&capture->picture.pixels);
        free(capture);
        for (size_t i = 1; i < captures->queue.count; i++)
            captures->queue.items[i - 1] = captures->queue.items[i];
        if (--captures->queue.count > 0)
            worker_start(captures->worker, write_capture, captures->queue.items[0]);
    }
}

void captures_close(Captures *captures, Notices *notices) {
    captures_poll(captures, INFINITY, notices);
    worker_close(captures->worker);
    array_free(&captures->queue);
}
