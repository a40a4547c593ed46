#include "app/outputs.h"

#include "app/messages.h"
#include "formats/dump.h"
#include "formats/png_file.h"
#include "formats/script.h"
#include "platform/clock.h"
#include "timeline/frame_text.h"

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

bool output_write_scene(Output *output, const Frame *frame, const Looks *looks, Error *error) {
    if (!frame->mode->world->describe || !frame->world) {
        output_abandon(output);
        return error_at(error, output->name, 0, "the %s mode has no scene to save", frame->mode->name);
    }
    frames_write_scene(output->file, &frame, 1, looks);
    return output_commit(output, error);
}

bool output_write_picture(Output *output, Image picture, Error *error) {
    return png_file_write(output->file, picture) ? output_commit(output, error)
                                                 : output_fail(output, "the picture could not be encoded", error);
}

void outputs_finish(Outputs *outputs, const Frame *frame, const Looks *looks, Image picture) {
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
    if (outputs->save.file && !output_write_scene(&outputs->save, frame, looks, &error))
        outputs_fail(outputs, &error);
}

void outputs_abandon(Outputs *outputs) {
    Output *files[] = {&outputs->record, &outputs->dump, &outputs->shot, &outputs->save, &outputs->measures};
    measures_table_free(&outputs->table);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        output_abandon(files[i]);
}
