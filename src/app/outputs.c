#include "app/outputs.h"

#include "app/messages.h"
#include "formats/dump.h"
#include "formats/png_file.h"
#include "formats/script.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "platform/paths.h"
#include "timeline/frame_text.h"
#include "worlds/bundle.h"
#include "worlds/shelf.h"

#include <string.h>

#define RECORDING_LAG_SECONDS 0.25

enum { NAMED_OUTPUTS = 6 };

static const char *named_output(const Options *options, size_t index) {
    const char *paths[NAMED_OUTPUTS] = {options->dump,  options->shot, options->record,
                                        options->video, options->save, options->measures};
    return paths[index];
}

static bool differs_from_outputs(const Options *options, size_t count, const char *path, const char *role,
                                 Error *error) {
    for (size_t i = 0; path && i < count; i++) {
        const char *output = named_output(options, i);
        if (output && strcmp(output, "-") != 0 && output_same_file(path, output))
            return error_at(error, output, 0, "is also %s of this run; choose another name for it", role);
    }
    return true;
}

bool outputs_spare(const Options *options, const char *input, Error *error) {
    return differs_from_outputs(options, NAMED_OUTPUTS, input, "an input", error);
}

bool outputs_open(Outputs *outputs, const Options *options, Notices *notices, Error *error) {
    *outputs = (Outputs){options, .notices = notices};
    for (size_t i = 0; i < NAMED_OUTPUTS; i++)
        if (!differs_from_outputs(options, i, named_output(options, i), "another output", error))
            return false;
    return (!options->dump || output_open(&outputs->dump, options->dump, OUTPUT_REPLACE, error)) &&
           (!options->measures || output_open(&outputs->measures, options->measures, OUTPUT_REPLACE, error)) &&
           (!options->shot || output_open(&outputs->shot, options->shot, OUTPUT_REPLACE, error)) &&
           (!options->save || output_open(&outputs->save, options->save, OUTPUT_NEW_ONLY, error)) &&
           (!options->record || output_open(&outputs->record, options->record, OUTPUT_JOURNAL, error));
}

bool outputs_are_open(const Outputs *outputs) {
    return outputs->dump.file || outputs->shot.file || outputs->record.file || outputs->save.file ||
           outputs->measures.file;
}

void outputs_fail(Outputs *outputs, const Error *error) {
    outputs->has_failed = true;
    message_complain(outputs->notices, error->text);
}

static Bytes end_line(long ticks) {
    Bytes line = {0};
    script_write_timed(&line, ticks, &(Command){.kind = COMMAND_END});
    return line;
}

void outputs_record(Outputs *outputs, const Bytes *lines, long ticks) {
    if (!outputs->record.file || (lines->count == 0 && clock_seconds() - outputs->recorded_at < RECORDING_LAG_SECONDS))
        return;
    Error error;
    Bytes tail = end_line(ticks);
    array_push(&tail, '\0');
    outputs->recorded_at = clock_seconds();
    if (!output_journal(&outputs->record, lines, tail.items, &error))
        outputs_fail(outputs, &error);
    array_free(&tail);
}

/* It does if some multiple of `every` seconds has this tick as its nearest. */
bool outputs_want_dump(const Outputs *outputs, long ticks) {
    double every = outputs->options->every;
    if (every == 0 || !(outputs->dump.file || outputs->measures.file))
        return false;
    double below = floor((double)ticks / TICKS_PER_SECOND / every);
    return lround(below * every * TICKS_PER_SECOND) == ticks || lround((below + 1) * every * TICKS_PER_SECOND) == ticks;
}

static void give_up_measures(Outputs *outputs, Error *error) {
    error_locate(error, outputs->measures.name, 0);
    output_abandon(&outputs->measures);
    outputs_fail(outputs, error);
}

void outputs_dump(Outputs *outputs, const Frame *frame) {
    Error error;
    if (outputs->measures.file && !measures_table_add(&outputs->table, frame, &error))
        give_up_measures(outputs, &error);
    if (!outputs->dump.file)
        return;
    if (!outputs->has_dumped)
        dump_header(outputs->dump.file);
    outputs->has_dumped = true;
    frame_write_dump(outputs->dump.file, frame);
    if (!output_check(&outputs->dump, &error))
        outputs_fail(outputs, &error);
}

/* Fails for a world that has no scene. */
static bool output_write_scene(Output *output, const Frame *frame, const Viewing *viewing, Error *error) {
    if (!frame->mode->world->describe || !frame->world) {
        output_abandon(output);
        return error_at(error, output->name, 0, "the %s mode has no scene to save", frame->mode->name);
    }
    scene_write(output->file, frame, viewing);
    return output_commit(output, error);
}

static bool output_write_picture(Output *output, Image picture, Error *error) {
    return png_file_write(output->file, picture) ? output_commit(output, error)
                                                 : output_fail(output, "the picture could not be encoded", error);
}

void outputs_finish(Outputs *outputs, const Frame *frame, const Viewing *viewing, Image picture) {
    Error error;
    Bytes end = end_line(frame->ticks);
    if (outputs->record.file &&
        !(output_journal(&outputs->record, &end, "", &error) && output_commit(&outputs->record, &error)))
        outputs_fail(outputs, &error);
    array_free(&end);
    outputs_dump(outputs, frame);
    if (outputs->measures.file && !measures_table_write(&outputs->table, outputs->measures.file, &error))
        give_up_measures(outputs, &error);
    if (outputs->measures.file && !output_commit(&outputs->measures, &error))
        outputs_fail(outputs, &error);
    if (outputs->dump.file && !output_commit(&outputs->dump, &error))
        outputs_fail(outputs, &error);
    if (outputs->shot.file && !output_write_picture(&outputs->shot, picture, &error))
        outputs_fail(outputs, &error);
    if (outputs->save.file && !output_write_scene(&outputs->save, frame, viewing, &error))
        outputs_fail(outputs, &error);
}

void outputs_abandon(Outputs *outputs) {
    Output *files[] = {&outputs->record, &outputs->dump, &outputs->shot, &outputs->save, &outputs->measures};
    measures_table_free(&outputs->table);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        output_abandon(files[i]);
}

bool video_recorder_start(VideoRecorder *recorder, const char *path, OutputPolicy policy, int tallest, double now,
                          Error *error) {
    recorder->began = now;
    recorder->frames = 0;
    recorder->is_stopping = false;
    recorder->is_on = video_open(&recorder->video, path, policy, tallest, error);
    return recorder->is_on;
}

static long frames_due(const VideoRecorder *recorder, double now) {
    return (long)((now - recorder->began) * VIDEO_RATE + 1e-6) + 1 - recorder->frames;
}

bool video_recorder_wants(const VideoRecorder *recorder, double now) {
    return recorder->is_on && !recorder->is_working &&
           (recorder->is_stopping ? recorder->frames == 0 : frames_due(recorder, now) > 0);
}

static void work(void *any) {
    VideoRecorder *recorder = any;
    recorder->good = recorder->copies > 0
                         ? video_add(&recorder->video, recorder->picture.image, recorder->copies, &recorder->error)
                         : video_finish(&recorder->video, &recorder->error);
}

static void start_work(VideoRecorder *recorder, long copies) {
    recorder->copies = copies;
    recorder->frames += copies;
    recorder->is_working = true;
    worker_start(recorder->worker, work, recorder);
}

void video_recorder_add(VideoRecorder *recorder, double now) {
    start_work(recorder, frames_due(recorder, now));
}

VideoNews video_recorder_poll(VideoRecorder *recorder, double seconds) {
    while (recorder->is_on && worker_wait(recorder->worker, seconds)) {
        bool is_over = recorder->is_working && (!recorder->good || recorder->copies == 0);
        recorder->is_working = false;
        recorder->is_on = !is_over;
        if (is_over)
            return recorder->good ? VIDEO_SAVED : VIDEO_FAILED;
        if (!recorder->is_stopping || recorder->frames == 0)
            break;
        start_work(recorder, 0);
    }
    return VIDEO_NO_NEWS;
}

void video_recorder_close(VideoRecorder *recorder) {
    worker_close(recorder->worker);
    video_abandon(&recorder->video);
    array_free(&recorder->picture.pixels);
}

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

/* One of My worlds goes under its own name, as it is. */
static void export_world(Capture *capture) {
    char path[MAX_PATH_BYTES], name[SHELF_NAME_BYTES];
    ShelfEntry entry = shelf_entry(capture->paths->worlds, capture->world);
    (entry.is_damaged && entry.has_backup ? shelf_backup_path : shelf_path)(capture->paths->worlds, entry.name, path);
    if (!file_read_whole(path, &capture->text, &capture->error))
        return;
    if (entry.is_written) {
        text_format(capture->note, sizeof capture->note,
                    ". It shows the answers; Class file, in the lesson, makes one for pupils");
        text_format(entry.title, sizeof entry.title, "Teacher's copy of %s",
                    text_format(name, sizeof name, "%s", entry.title));
    }
    shelf_free_name(capture->folder, entry.title, entry.mode, SHELF_ENDING, name);
    if (!output_open(&capture->output, shelf_path(*capture->folder ? capture->folder : ".", name, path),
                     OUTPUT_NEW_ONLY, &capture->error))
        return;
    if (capture->text.count > 0)
        fwrite(capture->text.items, 1, capture->text.count, capture->output.file);
    capture->good = output_commit(&capture->output, &capture->error);
}

static void hand_in(Capture *capture) {
    char path[MAX_PATH_BYTES], name[SHELF_NAME_BYTES];
    const char *folder = *capture->folder ? capture->folder : ".";
    const Bytes *csv = &capture->beside[BESIDE_TRIALS];
    shelf_free_name(folder, capture->world, 0, ".html", name);
    if (file_facts(text_format(path, sizeof path, "%s/%s.csv", folder, name))
            .exists) /* whose page has been sent away */
        shelf_free_name(folder, capture->world, 0, ".csv", name);
    if (!output_open(&capture->output, text_format(path, sizeof path, "%s/%s.csv", folder, name), OUTPUT_NEW_ONLY,
                     &capture->error))
        return;
    fwrite(csv->items, 1, csv->count, capture->output.file);
    capture->good = output_commit(&capture->output, &capture->error) &&
                    output_open(&capture->output, text_format(path, sizeof path, "%s/%s.html", folder, name),
                                OUTPUT_NEW_ONLY, &capture->error) &&
                    write_text(capture);
}

static bool export_all(Capture *capture) {
    BundleCounts counts = bundle_write(capture->output.file, capture->paths->worlds, capture->paths->state);
    text_format(capture->note, sizeof capture->note, ", with %zu world%s", counts.worlds,
                counts.worlds == 1 ? "" : "s");
    if (counts.others > 0)
        text_append(capture->note, sizeof capture->note, "; %zu could not be read", counts.others);
    return output_commit(&capture->output, &capture->error);
}

static void write_capture(void *any) {
    Capture *capture = any;
    Output *output = &capture->output;
    Error *error = &capture->error;
    char path[MAX_PATH_BYTES];
    if (capture->kind == FILE_EXPORT || capture->kind == FILE_HAND_IN) {
        (capture->kind == FILE_EXPORT ? export_world : hand_in)(capture);
        return;
    }
    if (capture->world[0]) /* a lesson for a class */
        shelf_path(*capture->folder ? capture->folder : ".",
                   shelf_free_name(capture->folder, capture->world, 0, SHELF_ENDING, (char[SHELF_NAME_BYTES]){0}),
                   path);
    else if (capture->kind != FILE_MEASUREMENTS)
        path_next_free(capture->folder, capture->extension, path);
    else if (!write_beside(capture, path))
        return;
    if (!output_open(output, path, OUTPUT_NEW_ONLY, error))
        return;
    if (capture->kind == FILE_SCREENSHOT)
        capture->good = output_write_picture(output, capture->picture.image, error);
    else if (capture->kind == FILE_EXPORT_ALL)
        capture->good = export_all(capture);
    else if (capture->kind == FILE_SCENE && capture->text.count == 0)
        capture->good = output_write_scene(output, capture->frame, &capture->viewing, error);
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
    capture->paths = captures->paths;
    path_expand(model->settings->preferences.files.folder, capture->folder);
    array_push(&captures->queue, capture);
    if (captures->queue.count == 1)
        worker_start(captures->worker, write_capture, capture);
}

void captures_poll(Captures *captures, double seconds, Notices *notices) {
    char path[MAX_PATH_BYTES];
    while (captures->queue.count > 0 && worker_wait(captures->worker, seconds)) {
        Capture *capture = captures->queue.items[0];
        if (!capture->good)
            message_complain(notices, capture->error.text);
        else if (captures->paths->is_in_page)
            captures->download_note = text_format(captures->note, sizeof captures->note, "%s", capture->note);
        else /* a name alone would not say where the toy was started */
            notices_remark(notices, "Saved %s%s", path_for_anywhere(capture->output.name, path), capture->note);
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
