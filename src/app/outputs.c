#include "app/app.h"
#include "formats/dump.h"
#include "formats/png_file.h"

#include <string.h>

enum { TALLEST_GIF = 600 }; /* for the key: a larger one could not be encoded as fast as it is played */

static bool check_paths(const App *app, Error *error) {
    const Options *options = app->options;
    const Sources *sources = &app->sources;
    const char *paths[] = {options->dump,          options->shot,     options->record, options->video,
                           options->save,          options->script,   options->file,   sources->parameters.path,
                           sources->settings.path, sources->tank.path};
    enum { WRITTEN = 5 };
    for (size_t i = 0; i < WRITTEN; i++)
        for (size_t j = i + 1; paths[i] && j < COUNT_OF(paths); j++)
            if (paths[j] && strcmp(paths[i], "-") != 0 && output_same_file(paths[j], paths[i]))
                return error_at(error, paths[i], 0, "is also %s of this run; choose another name for it",
                                j < WRITTEN ? "another output" : "an input");
    return true;
}

bool outputs_open(App *app, Error *error) {
    const Options *options = app->options;
    Outputs *outputs = &app->outputs;
    bool good = check_paths(app, error) &&
                (!options->dump || output_open(&outputs->dump, options->dump, OUTPUT_REPLACE, error)) &&
                (!options->shot || output_open(&outputs->shot, options->shot, OUTPUT_REPLACE, error)) &&
                (!options->record || output_open(&outputs->record, options->record, OUTPUT_REPLACE, error)) &&
                (!options->save || output_open(&outputs->save, options->save, OUTPUT_NEW_ONLY, error)) &&
                (!options->video || video_start(&outputs->video, options->video, OUTPUT_REPLACE, app->screen.width,
                                                app->screen.height, error));
    if (good && options->record)
        timeline_record(&app->timeline, outputs->record.file);
    return good;
}

bool outputs_are_watched(const App *app) {
    return !app->options->headless || app->options->shot || app->options->video;
}

static bool write_dump(App *app, Error *error) {
    Outputs *outputs = &app->outputs;
    do {
        if (!app_catch_up(app, error))
            return false;
    } while (app->screen.behind);
    if (app->timeline.ticks == 0 || app->options->every == 0) /* so this is the first state to be written */
        dump_header(outputs->dump.file);
    timeline_write_dump(&app->timeline, outputs->dump.file);
    return output_check(&outputs->dump, error);
}

/* Whether some multiple of `every` seconds has this tick as its nearest. */
static bool is_dump_tick(long tick, double every) {
    double below = floor((double)tick / TICKS_PER_SECOND / every);
    return lround(below * every * TICKS_PER_SECOND) == tick || lround((below + 1) * every * TICKS_PER_SECOND) == tick;
}

static bool add_frames(App *app, long copies, Error *error) {
    Video *video = &app->outputs.video;
    return app_catch_up(app, error) &&
           video_add(video, screen_capture(app, video->width, video->height), copies, error);
}

bool outputs_feed_video(App *app, Error *error) {
    Video *video = &app->outputs.video;
    long due = (long)((app->now - app->outputs.video_began) * VIDEO_RATE + 1e-6) + 1 - video->frames;
    if (!video_is_on(video) || due <= 0 || add_frames(app, due, error))
        return true;
    return !app->options->video && app_survives(app, error);
}

bool outputs_before_tick(App *app, Error *error) {
    if (app->options->every > 0 && is_dump_tick(app->timeline.ticks, app->options->every) && !write_dump(app, error))
        return false;
    if (app->outputs.record.file && !output_check(&app->outputs.record, error)) {
        app->timeline.recording = NULL;
        return false;
    }
    return !app->options->headless || outputs_feed_video(app, error);
}

static bool write_scene(App *app, Output *output, Error *error) {
    if (!app_mode(app)->describe)
        return error_at(error, output->name, 0, "the %s mode has no scene to save", app_mode(app)->name);
    timeline_write_scene(&app->timeline, output->file);
    return output_check(output, error);
}

static bool write_picture(App *app, Output *output, Error *error) {
    return png_file_write(output, screen_capture(app, app->screen.width, app->screen.height), error);
}

static bool finish_video(App *app, Error *error) {
    return (app->outputs.video.frames > 0 || add_frames(app, 1, error)) && video_finish(&app->outputs.video, error);
}

bool outputs_finish(App *app, Error *error) {
    Outputs *outputs = &app->outputs;
    pacer_set_paused(&app->pacer, app->pacer.paused); /* the last picture shows the last state, whole */
    timeline_apply(&app->timeline, &(Command){.kind = COMMAND_END}, error);
    app->timeline.recording = NULL;
    bool good = (!outputs->dump.file || write_dump(app, error)) &&
                (!outputs->shot.file || write_picture(app, &outputs->shot, error)) &&
                (!outputs->save.file || write_scene(app, &outputs->save, error)) &&
                (!video_is_on(&outputs->video) || finish_video(app, error));
    Output *files[] = {&outputs->record, &outputs->dump, &outputs->shot, &outputs->save};
    for (size_t i = 0; good && i < COUNT_OF(files); i++)
        good = !files[i]->file || output_commit(files[i], error);
    return good;
}

void outputs_abandon(Outputs *outputs) {
    Output *files[] = {&outputs->record, &outputs->dump, &outputs->shot, &outputs->save};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        output_abandon(files[i]);
    video_abandon(&outputs->video);
}

static void write_new_file(App *app, const char *extension, bool (*write)(App *, Output *, Error *)) {
    char path[MAX_PATH_BYTES];
    Output output;
    Error error;
    places_next_free(app_settings(app)->files.folder, extension, path);
    if (output_open(&output, path, OUTPUT_NEW_ONLY, &error) && write(app, &output, &error) &&
        output_commit(&output, &error))
        notices_remark(&app->notices, "Saved %s", path);
    else
        notices_complain(&app->notices, error.text);
    output_abandon(&output);
}

void outputs_screenshot(App *app) {
    write_new_file(app, "png", write_picture);
}

void outputs_save_scene(App *app) {
    write_new_file(app, "scene", write_scene);
}

void outputs_toggle_video(App *app) {
    Video *video = &app->outputs.video;
    Error error;
    bool good;
    if (video_is_on(video)) {
        good = finish_video(app, &error);
        notices_remark(&app->notices, "Saved %s", video->output.name);
    } else {
        char path[MAX_PATH_BYTES];
        bool gif = app_settings(app)->files.video == VIDEO_GIF;
        double shrink = gif ? lesser((double)TALLEST_GIF / app->screen.height, 1) : 1;
        places_next_free(app_settings(app)->files.folder, gif ? "gif" : "mp4", path);
        app->outputs.video_began = app->now;
        good = video_start(video, path, OUTPUT_NEW_ONLY, (int)ceil(app->screen.width * shrink),
                           (int)ceil(app->screen.height * shrink), &error);
    }
    if (!good)
        notices_complain(&app->notices, error.text);
}
