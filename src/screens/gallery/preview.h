/* Pictures of scene files, and one that moves. A worker opens, ticks and paints them with a timeline of its own, so
 * that no scene can hold the gallery up. */
#pragma once

#include "draw/raster.h"
#include "level/attempt.h"
#include "platform/worker.h"
#include "timeline/frame.h"

typedef struct {
    char *path;
    uint64_t signature; /* of the file that it shows */
    bool warms_up;      /* an empty start says little, so it is pictured a few seconds in */
    bool is_done;       /* otherwise it has not been painted at this size */
    bool is_draft;
    Indices pixels; /* none for one that is too large, or has a fault */
    Image image;
    char *fault;
} Thumbnail;

/* The worker's, while it is busy. */
typedef struct {
    Thumbnail *of; /* whose world the timeline has; the worker reads only its path and `warms_up` */
    bool opens, is_open, is_draft;
    long ticks;
    int width, height;
    Looks looks;
    const char *shipped;
    Timeline timeline;
    Attempt scratch;
    Camera camera; /* which holds still while the picture is alive */
    DrawList list;
    Raster raster;
    Indices pixels;
    Error fault;
} PreviewJob;

/* Zeroed but for its worker and the job's `shipped` to begin with. It must not move. */
typedef struct {
    Worker *worker;
    bool is_working;
    PreviewJob job;
    ARRAY(Thumbnail *) thumbnails;
} Previews;

/* The one for a file as it is now. It lasts until previews_forget. */
Thumbnail *previews_find(Previews *previews, const char *path, bool warms_up);
/* Takes what the worker has painted. Tells whether the worker is free. */
bool previews_collect(Previews *previews);
/* With the worker free: paints a file as it opens or, if it is the last that was asked for, so many ticks later. */
void previews_paint(Previews *previews, Thumbnail *thumbnail, int width, int height, const Looks *looks, long ticks);
/* With the worker free: frees them all, and the world. */
void previews_forget(Previews *previews);
void previews_close(Previews *previews);
