#include "screens/gallery/preview.h"

#include "platform/files.h"
#include "screens/arena/arena.h"
#include "screens/play/level_picture.h"
#include "timeline/scene.h"

#include <string.h>

enum { LARGEST_BYTES = 16 << 20, MOST_TICKED_BODIES = 30000, WARMING_TICKS = 4 * TICKS_PER_SECOND };
#define WARMING_WORK 2e6 /* looks; a few hundredths of a second */

static void close_world(PreviewJob *job) {
    if (job->is_open)
        timeline_free(&job->timeline);
    job->is_open = false;
}

static bool open_world(PreviewJob *job) {
    Settings defaults = settings_defaults();
    Scanner scanner;
    Script scene;
    close_world(job);
    if (file_facts(job->of->path).size > LARGEST_BYTES || !file_scan(&scanner, job->of->path, &job->fault))
        return false;
    timeline_init(&job->timeline, &defaults.rules, 1, 0, false);
    for (int i = 0; i < mode_count; i++) {
        char path[MAX_PATH_BYTES];
        Error warning, error;
        if (modes[i]->file.name)
            timeline_set_input(
                &job->timeline, i,
                mode_input_read(modes[i], text_format(path, sizeof path, "%s/%s", job->shipped, modes[i]->file.name),
                                true, &warning, &error));
    }
    job->is_open = true;
    bool good = script_read(&scanner, 0, &scene, &job->fault) && scene_open(&job->timeline, &scene, &job->fault);
    scanner_close(&scanner);
    script_free(&scene);
    if (good)
        job->fault.text[0] = '\0';
    else
        close_world(job);
    return good;
}

/* Returns its work, which is INFINITY if it should not go on. */
static double tick(PreviewJob *job) {
    const Document *document = job->timeline.shown;
    const ModeWorld *table = document->mode->world;
    Error unused;
    bool ticks = table->tick_work && document->mode->instruments->count(document->world) <= MOST_TICKED_BODIES;
    const ModeInstruments *instruments = document->mode->instruments;
    if (document->lesson && instruments->count(document->world) <= NUMBERED_BODIES && instruments->is_furnished &&
        !instruments->is_furnished(document->world))
        ticks &= document->history.age < TICKS_PER_SECOND; /* before its carts have left */
    return ticks && timeline_tick(&job->timeline, &unused) ? table->tick_work(document->world) : INFINITY;
}

/* A shipped scene of faces alone fills the picture, which is cut to where they are. Any other is shown whole. */
static Camera camera_of(const Frame *frame, Rect area, bool is_shipped) {
    Framing framing = frame_framing(frame);
    Camera camera = camera_for(framing, (View){0}, area);
    if (!camera.flat || frame_is_furnished(frame) || !is_shipped)
        return camera;
    camera.focal = 1.02 * greater(area.width / framing.half.x, area.height / framing.half.y) / 2;
    Vec3 seen = {area.width / camera.focal / 2, area.height / camera.focal / 2, 0};
    camera.target = vec3_confine(measures_take(frame->mode, frame->world, &frame->setup.rules, 1).centre,
                                 vec3_sub(framing.half, seen));
    return camera;
}

static void draw(PreviewJob *job) {
    Frame frame = {0};
    Rect area = {0, 0, job->width, job->height};
    frame_make(&frame, &job->timeline, job->timeline.shown, false);
    Looks own = job->looks;
    borrowed_apply(&frame.heading.looks, &job->looks);
    own.colours.face = job->looks.colours.face;
    Palette palette = looks_palette(&own);
    palette.margin = palette.background; /* so that an arena of any shape sits on one ground */
    Camera camera = job->opens || job->camera.middle.x != area.width / 2.0 ? camera_of(&frame, area, job->of->warms_up)
                                                                           : job->camera;
    job->camera = camera;
    draw_begin(&job->list, job->width, job->height, palette.background);
    Stage stage = stage_for(&frame, &job->looks, &palette, &camera, area, &job->list);
    stage.line *= 0.7;
    const Level *draft = frame_draft(&frame);
    job->is_draft = draft != NULL;
    if (draft)
        level_draw_small(draft, &job->scratch, &camera, &(DrawContext){stage, {&job->list, NULL, 1, TYPE_PLAIN}, 0});
    else
        frame.mode->picture->draw(frame.world, &stage);
    array_resize(&job->pixels, (size_t)job->width * (size_t)job->height);
    raster_paint(&job->raster, &job->list, (Image){job->pixels.items, job->width, job->height, job->width});
    frame_free(&frame);
}

static void work(void *any) {
    PreviewJob *job = any;
    job->pixels.count = 0;
    job->fault.text[0] = '\0';
    if (job->opens ? !open_world(job) : !job->is_open)
        return;
    const Document *document = job->timeline.shown;
    bool waits = document->lesson || (borrowed_has(&document->heading.looks, settings_named("lab.wait")->index) &&
                                      document->heading.looks.values.lab.waits);
    waits &= document->mode->instruments->count(document->world) > 0;
    long ticks = !job->opens ? job->ticks : job->of->warms_up && !waits ? WARMING_TICKS : 0;
    for (double spent = 0; ticks > 0 && spent < WARMING_WORK; ticks--)
        spent += tick(job);
    draw(job);
}

Thumbnail *previews_find(Previews *previews, const char *path, bool warms_up) {
    uint64_t signature = watch_signature(path);
    for (size_t i = 0; i < previews->thumbnails.count; i++)
        if (previews->thumbnails.items[i]->signature == signature &&
            strcmp(previews->thumbnails.items[i]->path, path) == 0)
            return previews->thumbnails.items[i];
    Thumbnail *thumbnail = memory_zeroed(sizeof *thumbnail);
    *thumbnail = (Thumbnail){memory_copy_text(path), signature, .warms_up = warms_up};
    array_push(&previews->thumbnails, thumbnail);
    return thumbnail;
}

bool previews_collect(Previews *previews) {
    PreviewJob *job = &previews->job;
    if (!previews->is_working || worker_is_busy(previews->worker))
        return !previews->is_working;
    Thumbnail *thumbnail = job->of;
    previews->is_working = false;
    SWAP(Indices, thumbnail->pixels, job->pixels);
    thumbnail->image = (Image){thumbnail->pixels.items, job->width, job->height, job->width};
    thumbnail->is_done = true;
    thumbnail->is_draft = job->is_open && job->is_draft;
    if (job->fault.text[0] && !thumbnail->fault)
        thumbnail->fault = memory_copy_text(job->fault.text);
    return true;
}

void previews_paint(Previews *previews, Thumbnail *thumbnail, int width, int height, const Looks *looks, long ticks) {
    PreviewJob *job = &previews->job;
    job->opens = job->of != thumbnail;
    job->of = thumbnail;
    job->width = width;
    job->height = height;
    job->looks = *looks;
    job->ticks = ticks;
    previews->is_working = true;
    worker_start(previews->worker, work, job);
}

void previews_forget(Previews *previews) {
    PreviewJob *job = &previews->job;
    while (previews->thumbnails.count > 0) {
        Thumbnail *thumbnail = previews->thumbnails.items[--previews->thumbnails.count];
        array_free(&thumbnail->pixels);
        free(thumbnail->path);
        free(thumbnail->fault);
        free(thumbnail);
    }
    array_free(&previews->thumbnails);
    close_world(job);
    attempt_free(&job->scratch);
    draw_free(&job->list);
    raster_free(&job->raster);
    array_free(&job->pixels);
    *job = (PreviewJob){.shipped = job->shipped};
}

void previews_close(Previews *previews) {
    worker_close(previews->worker);
    previews_forget(previews);
}
