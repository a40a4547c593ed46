#include "draw/raster.h"

#include "base/threads.h"

#include <string.h>

enum { WORTH_THREADS_SHAPES = 1500, WORTH_THREADS_PIXELS = 2500000 };

static void sort_into_bands(Raster *raster, const DrawList *list, size_t bands) {
    while (raster->bins.count < bands)
        array_push(&raster->bins, (Indices){0});
    for (size_t band = 0; band < bands; band++)
        raster->bins.items[band].count = 0;
    for (size_t i = 0; i < list->shapes.count; i++) {
        const Shape *shape = &list->shapes.items[i];
        for (int band = shape->top / BAND_ROWS; band * BAND_ROWS < shape->bottom; band++)
            array_push(&raster->bins.items[band], (uint32_t)i);
    }
}

static void paint_band(const DrawList *list, const Indices *shapes, int top, BandMemory *memory, Image image) {
    ptrdiff_t stride = (ptrdiff_t)(list->width / LANES_PADDING + 2) * LANES_PADDING;
    array_resize(&memory->pixels, stride * BAND_ROWS);
    array_resize(&memory->nearness, stride * BAND_ROWS);
    int bottom = top + BAND_ROWS < list->height ? top + BAND_ROWS : list->height;
    Band band = {top, bottom, list->width, stride, memory->pixels.items, memory->nearness.items, memory, .light = {0}};
    LANES_CALL(raster_paint_band)(list, shapes, band);
    for (int y = top; y < bottom; y++)
        memcpy(image.pixels + y * image.stride, band.pixels + (y - top) * stride,
               (size_t)list->width * sizeof(uint32_t));
}

void raster_paint(Raster *raster, const DrawList *list, Image image) {
    int bands = (list->height + BAND_ROWS - 1) / BAND_ROWS;
    sort_into_bands(raster, list, (size_t)bands);
    while (raster->memory.count < (size_t)threads_count())
        array_push(&raster->memory, (BandMemory){0});
    OMP(parallel for schedule(dynamic) if (list->shapes.count >= WORTH_THREADS_SHAPES || list->width * list->height >= WORTH_THREADS_PIXELS))
    for (int band = 0; band < bands; band++)
        paint_band(list, &raster->bins.items[band], band * BAND_ROWS, &raster->memory.items[threads_index()], image);
}

void raster_free(Raster *raster) {
    for (size_t i = 0; i < raster->bins.count; i++)
        array_free(&raster->bins.items[i]);
    for (size_t i = 0; i < raster->memory.count; i++) {
        array_free(&raster->memory.items[i].pixels);
        array_free(&raster->memory.items[i].nearness);
        array_free(&raster->memory.items[i].hidden);
        array_free(&raster->memory.items[i].strips);
    }
    array_free(&raster->bins);
    array_free(&raster->memory);
}
