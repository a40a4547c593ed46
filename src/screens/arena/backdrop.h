/* The picture of a world that is too large to paint between two events. A worker paints it, and meanwhile the last one
 * is shown, stretched if the window has changed. */
#pragma once

#include "draw/raster.h"
#include "platform/worker.h"
#include "screens/view_model.h"

enum { BACKDROP_LEAST_BODIES = 400000 };

/* All that decides the picture. */
typedef struct {
    const Frame *frame;
    Camera camera;
    Looks looks;
    double line;
    uint64_t shuffle;
    int width, height;
} BackdropOrder;

/* Zeroed but for its worker to begin with. */
typedef struct {
    Worker *worker;
    bool is_painting;
    BackdropOrder order; /* these four are the worker's while it paints */
    DrawList list;
    Raster raster;
    Indices painted;
    Indices pixels;
    Image image; /* of `pixels` */
    int mode;    /* that it shows */
} Backdrop;

/* Takes a picture that is done, and requests another if the stage would look different. Tells whether there is a new
 * one.
 */
bool backdrop_update(Backdrop *backdrop, const Frame *frame, const Stage *stage);
/* Lets go of the frame and the picture, once the worker is done with them. */
void backdrop_rest(Backdrop *backdrop);
void backdrop_draw(const Backdrop *backdrop, const Frame *frame, const Stage *stage);
void backdrop_free(Backdrop *backdrop);
