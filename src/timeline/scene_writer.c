#include "timeline/scene_writer.h"

#include "lesson/lesson_text.h"

#include <string.h>

enum {
    SHORT_TEXT_BYTES = 2500, /* packs into a link that any chat takes */
    MOST_BRIEF_START_BODIES = 2000,
    MOST_EXACT_IN_A_LESSON = 30,
    FLUSHED_BYTES = 1 << 16,
};

static void send_setting(CommandSink sink, const SettingEntry *entry, const void *values) {
    char text[ASSIGNMENT_BYTES];
    command_send(sink, command_with_text(COMMAND_SET, setting_assignment(&entry->setting, values, text)));
}

/* What a list of scenes reads comes first. */
static void send_head(CommandSink sink, const Frame *frame, const Viewing *viewing) {
    command_send(sink, command_with_text(COMMAND_MODE, frame->mode->name));
    if (frame->heading.title[0])
        command_send(sink, command_with_text(COMMAND_TITLE, frame->heading.title));
    if (frame->lesson)
        command_send(sink, lesson_head_command(frame->lesson));
    if (viewing->date > 0)
        command_send(sink, (Command){COMMAND_DATE, .numbers = {viewing->date}});
    if (viewing->has_pace)
        command_send(sink, (Command){COMMAND_PACE, .numbers = {ldexp(1, viewing->pace.doublings)}});
    if (viewing->has_pace && viewing->pace.paused)
        command_send(sink, (Command){.kind = COMMAND_PAUSE});
    for (size_t i = 0; i < settings_count(); i++) {
        const SettingEntry *entry = settings_entry(i);
        bool is_of_the_world = entry->mode == frame->mode_index || entry->is_instrument ||
                               entry == settings_named("look.trails") || borrowed_has(&frame->heading.looks, i);
        if (entry->kind == SETTING_LOOK && is_of_the_world && !(frame->lesson && entry->is_instrument) &&
            !(viewing->has_pace && entry == settings_named("lab.wait")))
            send_setting(sink, entry, &viewing->looks);
    }
}

static void send_world(CommandSink sink, const Frame *frame, const void *world, int64_t collisions) {
    command_send(sink, (Command){.kind = COMMAND_CLEAR});
    if (frame->setup.caption[0])
        command_send(sink, command_with_text(COMMAND_CAPTION, frame->setup.caption));
    if (collisions > 0)
        command_send(sink, (Command){COMMAND_COLLISIONS, .collisions = collisions});
    frame->mode->world->describe(world, sink);
}

static void send_tail(CommandSink sink, const Frame *frame) {
    if (frame->lesson)
        lesson_send(frame->lesson, sink);
    command_send(sink, (Command){.kind = COMMAND_END});
}

static void send_state(CommandSink sink, const Frame *frame, const Viewing *viewing, size_t most_at_start) {
    const Start *start = frame->origin.start;
    send_head(sink, frame, viewing);
    for (size_t i = 0; i < settings_count(); i++)
        if (settings_entry(i)->kind == SETTING_RULE && settings_entry(i)->mode == frame->mode_index)
            send_setting(sink, settings_entry(i), &frame->rules);
    if (start && start->moment.bodies + (frame->origin.edits ? frame->origin.edits->count : 0) <= most_at_start) {
        Misfits misfits = {0};
        void *world = world_at_start(frame->mode, &frame->origin, &frame->setup.rules, &misfits);
        send_world(sink, frame, world, start->moment.setup.collisions);
        command_send(sink, (Command){COMMAND_START, .numbers = {(double)misfits.left_out}});
        world_free(frame->mode, world);
    }
    send_world(sink, frame, frame->world, frame->setup.collisions);
    send_tail(sink, frame);
}

typedef struct {
    FILE *file;
    Bytes text;
} FileSink;

static void write_to_file(void *any, const Command *command) {
    FileSink *sink = any;
    if (ferror(sink->file))
        return;
    command_write(&sink->text, command);
    if (sink->text.count >= FLUSHED_BYTES || command->kind == COMMAND_END) {
        fwrite(sink->text.items, 1, sink->text.count, sink->file);
        sink->text.count = 0;
    }
}

void scene_write(FILE *file, const Frame *frame, const Viewing *viewing) {
    FileSink sink = {.file = file};
    script_write_header(&sink.text, SCRIPT_SCENE, false);
    send_state((CommandSink){write_to_file, &sink}, frame, viewing, MAX_SAVED_START_BODIES);
    array_free(&sink.text);
}

static void write_recipe(Bytes *text, const Frame *frame, const Viewing *viewing) {
    CommandSink sink = command_text_sink(text);
    script_write_header(text, SCRIPT_SCENE, frame->origin.recipe.work > 0);
    send_head(sink, frame, viewing);
    recipe_send(&frame->origin.recipe, sink);
    send_tail(sink, frame);
}

/* The state is as exact in later versions too, so it is preferred where it is short. */
bool scene_write_briefly(Bytes *text, const Frame *frame, const Viewing *viewing, size_t most_bodies) {
    const Start *start = frame->origin.start;
    if (lesson_is_done(frame->lesson) && frame_count(frame) > MOST_EXACT_IN_A_LESSON && start && !frame->origin.edits &&
        start->moment.origin.recipe.lines) { /* a pupil's gas goes as it was at the start of the trial */
        Frame at_start = *frame;
        at_start.origin.recipe = start->moment.origin.recipe;
        write_recipe(text, &at_start, viewing);
        return true;
    }
    Bytes state = {0}, recipe = {0};
    bool has_recipe = frame->origin.recipe.lines != NULL;
    if (has_recipe)
        write_recipe(&recipe, frame, viewing);
    if (frame_count(frame) <= (has_recipe ? MOST_BRIEF_START_BODIES : most_bodies)) {
        script_write_header(&state, SCRIPT_SCENE, false);
        send_state(command_text_sink(&state), frame, viewing, MOST_BRIEF_START_BODIES);
    }
    bool is_state_best =
        state.count > 0 && (!has_recipe || state.count <= SHORT_TEXT_BYTES || state.count <= recipe.count);
    bool has_any = is_state_best || has_recipe;
    array_append(text, is_state_best ? &state : &recipe);
    array_free(&state);
    array_free(&recipe);
    return has_any;
}

void scene_write_blank_lesson(Bytes *text, const Frame *frame, const Viewing *viewing, LessonRole role) {
    Frame blank = *frame;
    blank.lesson = lesson_blank_copy(frame->lesson, role);
    scene_write_briefly(text, &blank, viewing, MAX_BODIES);
    lesson_drop(blank.lesson);
}
