#include "app/captures.h"

#include "app/messages.h"
#include "app/outputs.h"
#include "formats/dump.h"
#include "platform/paths.h"
#include "timeline/frame_text.h"

#include <string.h>

enum { LONGEST_QUEUE = 16 };

static bool write_text(Capture *capture) {
    FILE *file = capture->output.file;
    if (capture->text.count > 0) {
        fwrite(capture->text.items, 1, capture->text.count, file);
    } else if (capture->kind == FILE_MEASUREMENTS) {
        frame_write_table(file, capture->frame);
    } else {
        dump_header(file);
        frame_write_dump(file, capture->frame);
    }
    return output_commit(&capture->output, &capture->error);
}

static void free_capture(Capture *capture) {
    frame_drop(capture->frame);
    array_free(&capture->picture.pixels);
    array_free(&capture->text);
    for (int i = 0; i < BESIDE_KINDS; i++)
        array_free(&capture->beside[i]);
    free(capture);
}

/* Writes all but the table, and gives that its path. */
static bool write_beside(Capture *capture, char *path) {
    const char *const extensions[] = {
        [BESIDE_SPEEDS] = "speeds.csv", [BESIDE_HIT] = "hit.csv", [BESIDE_CHARTS] = "charts.csv", capture->extension};
    long number = path_next_number(capture->folder, extensions, COUNT_OF(extensions));
    for (int i = 0; i < BESIDE_KINDS; i++) {
        const Bytes *text = &capture->beside[i];
        if (text->count == 0)
            continue;
        if (!output_open(&capture->output, path_numbered(capture->folder, number, extensions[i], path), OUTPUT_NEW_ONLY,
                         &capture->error))
            return false;
        fwrite(text->items, 1, text->count, capture->output.file);
        if (!output_commit(&capture->output, &capture->error))
            return false;
    }
    path_numbered(capture->folder, number, capture->extension, path);
    return true;
}

static void write_capture(void *any) {
    Capture *capture = any;
    Output *output = &capture->output;
    Error *error = &capture->error;
    char path[MAX_PATH_BYTES];
    if (capture->kind != FILE_MEASUREMENTS)
        path_next_free(capture->folder, capture->extension, path);
    else if (!write_beside(capture, path))
        return;
    if (!output_open(output, path, OUTPUT_NEW_ONLY, error))
        return;
    if (capture->kind == FILE_SCREENSHOT)
        capture->good = output_write_picture(output, capture->picture.image, error);
    else if (capture->kind == FILE_SCENE && capture->text.count == 0)
        capture->good = output_write_scene(output, capture->frame, &capture->looks, error);
    else
        capture->good = write_text(capture);
}

void captures_add(Captures *captures, const Capture *wanted, const ViewModel *model, Notices *notices) {
    Capture *capture = memory_zeroed(sizeof *capture);
    *capture = *wanted;
    if (captures->queue.count >= LONGEST_QUEUE) {
        free_capture(capture);
        message_complain(notices, "Earlier files are still being written; try again in a moment");
        return;
    }
    capture->frame = frame_hold(model->frame);
    capture->looks = model->settings->looks;
    path_expand(model->settings->preferences.files.folder, capture->folder);
    array_push(&captures->queue, capture);
    if (captures->queue.count == 1)
        worker_start(captures->worker, write_capture, capture);
}

void captures_poll(Captures *captures, double seconds, Notices *notices) {
    while (captures->queue.count > 0 && worker_wait(captures->worker, seconds)) {
        Capture *capture = captures->queue.items[0];
        if (capture->good)
            notices_remark(notices, "Saved %s%s", capture->output.name,
                           capture->kind != FILE_MEASUREMENTS      ? ""
                           : capture->beside[BESIDE_HIT].count > 0 ? ", with the charts and the last hit"
                                                                   : ", with the charts");
        else
            message_complain(notices, capture->error.text);
        free_capture(capture);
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
