/* A timeline written out: as the start of a recording, as a scene and as a dump. */
#include "formats/command_text.h"
#include "formats/dump.h"
#include "formats/script.h"
#include "timeline/timeline.h"

static void describe_settings(const Settings *settings, const Mode *mode, CommandSink sink) {
    for (size_t i = 0; i < settings_count(); i++) {
        SettingSpec spec = settings_spec(i);
        char assignment[ASSIGNMENT_BYTES];
        if (settings_in_section(&spec, mode->name))
            command_send(sink, (Command){COMMAND_SET, .text = settings_assignment(settings, i, assignment)});
    }
}

static void write_at_start(void *file, const Command *command) {
    script_write_timed(file, 0, command);
}

void timeline_record(Timeline *timeline, FILE *file) {
    CommandSink sink = {write_at_start, file};
    char seed[32];
    script_write_header(file, SCRIPT_RECORDING);
    for (int i = 0; i < MODE_COUNT; i++)
        describe_settings(&timeline->settings, modes[i], sink);
    command_send(sink, (Command){COMMAND_MODE, .text = timeline_mode(timeline)->name});
    /* Last, because it starts the worlds afresh, with the settings above. */
    command_send(sink, (Command){COMMAND_SEED,
                                 .text = text_format(seed, sizeof seed, "%llu", (unsigned long long)timeline->seed)});
    timeline->recording = file;
}

static void write_untimed(void *file, const Command *command) {
    command_write(file, command);
}

void timeline_write_scene(const Timeline *timeline, FILE *file) {
    CommandSink sink = {write_untimed, file};
    const Mode *mode = timeline_mode(timeline);
    const char *caption = timeline->slots[timeline->current].caption;
    script_write_header(file, SCRIPT_SCENE);
    command_send(sink, (Command){COMMAND_MODE, .text = mode->name});
    describe_settings(&timeline->settings, mode, sink);
    command_send(sink, (Command){.kind = COMMAND_CLEAR});
    if (*caption)
        command_send(sink, (Command){COMMAND_CAPTION, .text = caption});
    mode->describe(timeline_world(timeline), sink);
    command_send(sink, (Command){.kind = COMMAND_END});
}

void timeline_write_dump(const Timeline *timeline, FILE *file) {
    KeyedArray by_id = {0}, spare = {0};
    size_t count = timeline_count(timeline);
    array_resize(&by_id, count);
    for (size_t i = 0; i < count; i++)
        by_id.items[i] = (Keyed){timeline_body(timeline, i, 1).id, (uint32_t)i};
    sort_by_key(&by_id, &spare);
    for (size_t i = 0; i < count && !ferror(file); i++) {
        Body body = timeline_body(timeline, by_id.items[i].item, 1);
        dump_row(file, timeline_seconds(timeline), world_seconds(timeline_core(timeline)), &body);
    }
    array_free(&by_id);
    array_free(&spare);
}
