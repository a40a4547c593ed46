#include "draw/raster.h"

#include "base/threads.h"

#include <string.h>

enum { TILE_WIDTH = 64 };

#define ALWAYS_CHANGED 0 /* as the hash of a tile */
#define SIZE_OF(member) sizeof(((Shape *)NULL)->member)

/* The columns that a shape may touch, and how many bytes of its own it has. */
typedef struct {
    float left, right;
    size_t size;
} Extent;

static Extent around(float x, float reach, size_t size) {
    return (Extent){x - reach, x + reach, size};
}

static Extent extent_of_polygon(const Shape *shape) {
    Extent extent = {INFINITY, -INFINITY, SIZE_OF(polygon)};
    for (int i = 0; i < shape->polygon.corners; i++) {
        extent.left = (float)lesser(extent.left, shape->polygon.x[i]);
        extent.right = (float)greater(extent.right, shape->polygon.x[i]);
    }
    return extent;
}

static Extent extent_of(const Shape *shape) {
    switch ((ShapeKind)shape->kind) {
    case SHAPE_RING:
        return around(shape->ring.x, shape->ring.radius + shape->ring.half_width, SIZE_OF(ring));
    case SHAPE_EYED_RING:
        return around(shape->eyed.x, shape->eyed.radius + shape->eyed.half_width, SIZE_OF(eyed));
    case SHAPE_DISC:
        return around(shape->disc.x, shape->disc.radius, SIZE_OF(disc));
    case SHAPE_EYED_DISC:
        return around(shape->eyed_disc.x, shape->eyed_disc.radius, SIZE_OF(eyed_disc));
    case SHAPE_SWARM:
        return (Extent){(float)shape->swarm.left, (float)shape->swarm.right, 0};
    case SHAPE_STROKE:
        return around(shape->stroke.x + shape->stroke.dx / 2,
                      fabsf(shape->stroke.dx) / 2 + shape->stroke.radius + fabsf(shape->stroke.taper), SIZE_OF(stroke));
    case SHAPE_POLYGON:
        return extent_of_polygon(shape);
    case SHAPE_BOX:
        return (Extent){(float)shape->box.left, (float)shape->box.right, SIZE_OF(box)};
    case SHAPE_GLOW:
        return around(shape->glow.x, shape->glow.width, SIZE_OF(glow));
    case SHAPE_SPHERE:
        return around(shape->sphere.x, shape->sphere.radius, SIZE_OF(sphere));
    case SHAPE_MASK:
        return (Extent){(float)shape->mask.left, (float)(shape->mask.left + shape->mask.width),
                        sizeof(void *) + 3 * sizeof(int)};
    case SHAPE_IMAGE:
        break;
    }
    return (Extent){(float)shape->image.left, (float)(shape->image.left + shape->image.width), 0};
}

static inline uint64_t stirred(uint64_t hash, uint64_t more) {
    return (hash ^ hash >> 32 ^ more) * 0x9E3779B97F4A7C15U;
}

static uint64_t hash_of(const void *bytes, size_t size, uint64_t hash) {
    for (size_t i = 0; i < size; i += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)bytes + i, sizeof word);
        hash = stirred(hash, word);
    }
    return hash;
}

static uint64_t hash_of_shape(const Shape *shape, size_t size) {
    uint64_t hash = stirred(shape->kind, (uint64_t)shape->top << 16 | (uint64_t)shape->bottom);
    return hash_of(&shape->ring, size, hash_of(&shape->colour, sizeof(Colour), hash));
}

static uint16_t tile_at(float x, Area band) {
    return (uint16_t)((unsigned)clamp(x, 0, band.right - 1) / TILE_WIDTH);
}

static void hash_tiles(const DrawList *list, const Indices *shapes, Area band, ChangeSearch *search) {
    /* So many shapes in a band are seldom still, and hashing the small ones would cost as much as painting them. */
    enum { MANY = 400 };
    const float blur = 2;
    uint64_t *hashes = search->hashes.items,
             ground = hash_of(&list->light, sizeof(Vec3), colour_pixel(list->background));
    for (size_t tile = 0; tile < search->hashes.count; tile++)
        hashes[tile] = ground | 1;
    array_resize(&search->spans, shapes->count);
    TileSpan *spans = search->spans.items;
    for (size_t i = 0; i < shapes->count; i++) {
        Extent extent = extent_of(&list->shapes.items[shapes->items[i]]);
        spans[i] =
            (TileSpan){tile_at(extent.left - blur, band), tile_at(extent.right + blur, band), (uint16_t)extent.size};
    }
    for (size_t i = 0; i < shapes->count; i++) {
        const Shape *shape = &list->shapes.items[shapes->items[i]];
        TileSpan span = spans[i];
        bool is_small = shape->kind != SHAPE_MASK && shape->kind != SHAPE_BOX && span.last - span.first < 2;
        if (is_small && shapes->count > MANY) {
            hashes[span.first] = hashes[span.last] = ALWAYS_CHANGED;
            continue;
        }
        uint64_t hash = hash_of_shape(shape, span.size);
        bool is_unknown = shape->kind == SHAPE_IMAGE || shape->kind == SHAPE_SWARM; /* the shape does not tell all */
        for (size_t tile = span.first; tile <= span.last; tile++)
            hashes[tile] =
                hashes[tile] == ALWAYS_CHANGED || is_unknown ? ALWAYS_CHANGED : stirred(hashes[tile], hash) | 1;
    }
}

/* Lists in the record the runs of tiles that differ from it, or all unless `is_kept`, and brings it up to date. */
static void changes_find(BandRecord *record, const DrawList *list, const Indices *shapes, Area band, bool is_kept,
                         ChangeSearch *search) {
    size_t tiles = (size_t)(band.right + TILE_WIDTH - 1) / TILE_WIDTH;
    array_resize(&search->hashes, tiles);
    hash_tiles(list, shapes, band, search);
    record->changed.count = 0;
    for (size_t tile = 0; tile < tiles; tile++) {
        uint64_t hash = search->hashes.items[tile];
        if (is_kept && hash != ALWAYS_CHANGED && hash == record->hashes.items[tile])
            continue;
        int left = (int)tile * TILE_WIDTH, right = int_clamp(left + TILE_WIDTH, 0, band.right);
        if (record->changed.count > 0 && record->changed.items[record->changed.count - 1].right == left)
            record->changed.items[record->changed.count - 1].right = right;
        else
            array_push(&record->changed, (Area){left, band.top, right, band.bottom});
    }
    array_copy(&record->hashes, &search->hashes);
}

/* After that: those of the band's shapes that may touch one of the runs. */
static const Indices *changes_shapes_in(Area area, const Indices *shapes, ChangeSearch *search) {
    int first = area.left / TILE_WIDTH, last = (area.right - 1) / TILE_WIDTH;
    array_reserve(&search->chosen, shapes->count);
    uint32_t *chosen = search->chosen.items;
    const TileSpan *spans = search->spans.items;
    size_t count = 0;
    for (size_t i = 0; i < shapes->count; i++)
        if (spans[i].first <= last && spans[i].last >= first)
            chosen[count++] = shapes->items[i];
    search->chosen.count = count;
    return &search->chosen;
}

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
    FOR_EACH (const Area, area, &record->changed)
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
    FOR_EACH (BandMemory, memory, &raster->memory) {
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
