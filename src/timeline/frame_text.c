#include "timeline/frame_text.h"

#include "formats/command_text.h"
#include "formats/dump.h"

#include <string.h>

typedef struct {
    FILE *file; /* NULL to find out only which format the scene needs */
    int format;
    Bytes line;
} SceneWriter;

static void write_command(void *any, const Command *command) {
    SceneWriter *writer = any;
    writer->format = command_format(command->kind) > writer->format ? command_format(command->kind) : writer->format;
    if (!writer->file || ferror(writer->file))
        return;
    command_write(&writer->line, command);
    fwrite(writer->line.items, 1, writer->line.count, writer->file);
    writer->line.count = 0;
}

/* A newer setting is left out while it has its default, so that such a scene stays in the first format. */
static void write_settings(SceneWriter *writer, const Frame *frame, const Looks *looks) {
    for (size_t i = 0; i < settings_count(); i++) {
        const SettingEntry *entry = settings_entry(i);
        const void *values = entry->mode != frame->mode_index ? NULL
                             : entry->kind == SETTING_RULE    ? (const void *)&frame->rules
                                                              : looks;
        char text[ASSIGNMENT_BYTES];
        if (borrowed_has(&frame->setup.looks, i))
            values = &frame->setup.looks.values;
        if (!values || (entry->setting.is_new &&
                        strcmp(setting_format(&entry->setting, values, text), entry->setting.initial) == 0))
            continue;
        writer->format = entry->setting.is_new ? SCENE_FORMAT : writer->format;
        command_send((CommandSink){write_command, writer},
                     command_with_text(COMMAND_SET, setting_assignment(&entry->setting, values, text)));
    }
}

static void write_worlds(SceneWriter *writer, const Frame *const *frames, size_t count, const Looks *looks) {
    CommandSink sink = {write_command, writer};
    for (size_t i = 0; i < count; i++) {
        const Frame *frame = frames[i];
        command_send(sink, command_with_text(COMMAND_MODE, frame->mode->name));
        write_settings(writer, frame, looks);
        bool is_whole = looks || frame_count(frame) <= MAX_AUTOSAVED_BODIES;
        command_send(sink, (Command){.kind = is_whole ? COMMAND_CLEAR : COMMAND_RESTART});
        if (frame->setup.caption[0])
            command_send(sink, command_with_text(COMMAND_CAPTION, frame->setup.caption));
        if (is_whole)
            frame->mode->describe(frame->world, sink);
    }
    command_send(sink, (Command){.kind = COMMAND_END});
}

void frames_write_scene(FILE *file, const Frame *const *frames, size_t count, const Looks *looks) {
    SceneWriter writer = {.format = 1};
    write_worlds(&writer, frames, count, looks);
    writer.file = file;
    script_write_header(&writer.line, SCRIPT_SCENE, writer.format);
    write_worlds(&writer, frames, count, looks);
    array_free(&writer.line);
}

void frame_write_dump(FILE *file, const Frame *frame) {
    KeyedArray by_id = {0}, spare = {0};
    size_t count = frame_count(frame);
    WorldCore core = frame_core(frame);
    array_resize(&by_id, count);
    for (size_t i = 0; i < count; i++)
        by_id.items[i] = (Keyed){frame_body(frame, i, 1).id, (uint32_t)i};
    sort_by_key(&by_id, &spare);
    for (size_t i = 0; i < count && !ferror(file); i++) {
        Body body = frame_body(frame, by_id.items[i].item, 1);
        dump_row(file, frame_seconds(frame), world_seconds(&core), &body);
    }
    array_free(&by_id);
    array_free(&spare);
}
