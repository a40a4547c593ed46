#include "draw/raster.h"

#include "base/threads.h"

#include <string.h>

enum { WORTH_THREADS_SHAPES = 1500, WORTH_THREADS_PIXELS = 2500000 };

/* One picture being painted. */
typedef struct {
    Raster *raster;
    const DrawList *list;
    Image image;
    size_t bands, shares;
    bool compares, is_kept; /* as raster_repaint */
} Job;

/* Threads take a share of the shapes each, and so have bins of their own. */
static void sort_into_bands(const Job *job, size_t share) {
    Indices *bins = job->raster->bins.items + share * job->bands;
    const Shapes shapes = job->list->shapes;
    for (size_t band = 0; band < job->bands; band++)
        bins[band].count = 0;
    for (size_t i = shapes.count * share / job->shares, end = shapes.count * (share + 1) / job->shares; i < end; i++)
        for (int band = shapes.items[i].top / BAND_ROWS; band * BAND_ROWS < shapes.items[i].bottom; band++)
            array_push(&bins[band], (uint32_t)i);
}

static const Indices *shapes_of_band(const Job *job, size_t band) {
    Indices *bins = job->raster->bins.items;
    for (size_t share = 1; share < job->shares; share++)
        array_append(&bins[band], &bins[share * job->bands + band]);
    return &bins[band];
}

/* An odd number of cache lines. Rows a power of two apart would all compete for the same few places in the cache. */
static ptrdiff_t stride_for(int width) {
    enum { LINE_PIXELS = 16 };
    return (ptrdiff_t)(((width + STAMP_MOST_SIDE + LANES_PADDING) / LINE_PIXELS + 1) | 1) * LINE_PIXELS;
}

static void paint_area(const Job *job, const Indices *shapes, Area area, BandMemory *memory) {
    ptrdiff_t stride = stride_for(job->list->width);
    array_resize(&memory->pixels, STAMP_MOST_SIDE + stride * BAND_ROWS);
    array_resize(&memory->nearness, memory->pixels.count);
    Band band = {area.top,
                 area.bottom,
                 area.left,
                 area.right,
                 stride,
                 memory->pixels.items + STAMP_MOST_SIDE,
                 memory->nearness.items + STAMP_MOST_SIDE,
                 memory,
                 .light = {0}};
    LANES_CALL(raster_paint_band)(job->list, shapes, band);
    for (int y = area.top; y < area.bottom; y++)
        memcpy(job->image.pixels + y * job->image.stride + area.left, band.pixels + (y - area.top) * stride + area.left,
               (size_t)(area.right - area.left) * sizeof(uint32_t));
}

static void paint_band(const Job *job, size_t band, BandMemory *memory) {
    const DrawList *list = job->list;
    const Indices *shapes = shapes_of_band(job, band);
    int top = (int)band * BAND_ROWS;
    Area whole = {0, top, list->width, top + BAND_ROWS < list->height ? top + BAND_ROWS : list->height};
    if (list->swarm.is_begun && top < list->swarm.extent.bottom && whole.bottom > list->swarm.extent.top)
        LANES_CALL(raster_plan_swarm)(&list->swarm, top, memory);
    if (!job->compares) {
        paint_area(job, shapes, whole, memory);
        return;
    }
    BandRecord *record = &job->raster->records.items[band];
    changes_find(record, list, shapes, whole, job->is_kept, &memory->changes);
    for (const Area *area = record->changed.items; area < record->changed.items + record->changed.count; area++)
        paint_area(job, changes_shapes_in(*area, shapes, &memory->changes), *area, memory);
}

static void paint(Job job) {
    Raster *raster = job.raster;
    const DrawList *list = job.list;
    job.bands = (size_t)(list->height + BAND_ROWS - 1) / BAND_ROWS;
    job.shares = list->shapes.count >= WORTH_THREADS_SHAPES ? (size_t)threads_count() : 1;
    while (raster->bins.count < job.bands * job.shares)
        array_push(&raster->bins, (Indices){0});
    while (raster->records.count < job.bands)
        array_push(&raster->records, (BandRecord){0});
    while (raster->memory.count < (size_t)threads_count())
        array_push(&raster->memory, (BandMemory){0});
    OMP_PARALLEL(if (job.shares > 1 || list->swarm.is_begun || list->width * list->height >= WORTH_THREADS_PIXELS)) {
        OMP(for schedule(dynamic))
        for (size_t share = 0; share < job.shares; share++)
            sort_into_bands(&job, share);
        OMP(for schedule(dynamic) nowait)
        for (size_t band = 0; band < job.bands; band++)
            paint_band(&job, band, &raster->memory.items[threads_index()]);
    }
}

void raster_paint(Raster *raster, const DrawList *list, Image image) {
    paint((Job){.raster = raster, .list = list, .image = image});
}

Areas raster_repaint(Raster *raster, const DrawList *list, Image image, bool is_kept) {
    is_kept &=
        raster->last.pixels == image.pixels && raster->last.width == image.width && raster->last.height == image.height;
    raster->last = image;
    paint((Job){.raster = raster, .list = list, .image = image, .compares = true, .is_kept = is_kept});
    raster->changed.count = 0;
    for (int band = 0; band * BAND_ROWS < list->height; band++)
        array_append(&raster->changed, &raster->records.items[band].changed);
    return (Areas){raster->changed.items, raster->changed.count};
}

void raster_forget(Raster *raster) {
    raster->last = (Image){0};
}

void raster_free(Raster *raster) {
    for (size_t i = 0; i < raster->bins.count; i++)
        array_free(&raster->bins.items[i]);
    for (size_t i = 0; i < raster->records.count; i++) {
        array_free(&raster->records.items[i].hashes);
        array_free(&raster->records.items[i].changed);
    }
    for (BandMemory *memory = raster->memory.items; memory < raster->memory.items + raster->memory.count; memory++) {
        void *owned[] = {memory->pixels.items,         memory->nearness.items,       memory->hidden.items,
                         memory->strips.items,         memory->changes.hashes.items, memory->changes.spans.items,
                         memory->changes.chosen.items, memory->dots.dots.items,      memory->dots.rows.items};
        for (size_t i = 0; i < COUNT_OF(owned); i++)
            free(owned[i]);
    }
    void *owned[] = {raster->bins.items, raster->records.items, raster->memory.items, raster->changed.items};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
    *raster = (Raster){0};
}
