/* Rectangles of pixels, and cutting them up for a layout. */
#pragma once

#include "base/vec.h"

typedef struct {
    int left, top, width, height;
} Rect;

static inline int rect_right(Rect rect) {
    return rect.left + rect.width;
}
static inline int rect_bottom(Rect rect) {
    return rect.top + rect.height;
}
static inline Vec2 rect_middle(Rect rect) {
    return (Vec2){rect.left + rect.width / 2.0, rect.top + rect.height / 2.0};
}
static inline bool rect_holds(Rect rect, Vec2 point) {
    return point.x >= rect.left && point.x < rect_right(rect) && point.y >= rect.top && point.y < rect_bottom(rect);
}
static inline bool rect_is_empty(Rect rect) {
    return rect.width <= 0 || rect.height <= 0;
}

/* Smaller by `x` at the left and right, and by `y` at the top and bottom. */
static inline Rect rect_inset(Rect rect, int x, int y) {
    return (Rect){rect.left + x, rect.top + y, rect.width - 2 * x, rect.height - 2 * y};
}
/* A rectangle of this size in the middle of another. */
static inline Rect rect_centred(Rect rect, int width, int height) {
    return (Rect){rect.left + (rect.width - width) / 2, rect.top + (rect.height - height) / 2, width, height};
}

/* Moved, and if need be made smaller, so that it is inside `room`. */
static inline Rect rect_kept_within(Rect rect, Rect room) {
    rect.width = rect.width < room.width ? rect.width : room.width;
    rect.height = rect.height < room.height ? rect.height : room.height;
    rect.left = int_clamp(rect.left, room.left, rect_right(room) - rect.width);
    rect.top = int_clamp(rect.top, room.top, rect_bottom(room) - rect.height);
    return rect;
}
/* The largest in the middle of `rect` whose sides are in this proportion. */
static inline Rect rect_largest_like(Rect rect, Vec2 shape) {
    double scale = greater(lesser(rect.width / shape.x, rect.height / shape.y), 0);
    return rect_centred(rect, (int)lround(shape.x * scale), (int)lround(shape.y * scale));
}

static inline Rect rect_largest_square(Rect rect) {
    return rect_largest_like(rect, (Vec2){1, 1});
}

/* Each takes a strip off one side of `*rect`, and returns the strip. */
static inline Rect rect_cut_top(Rect *rect, int height) {
    rect->top += height;
    rect->height -= height;
    return (Rect){rect->left, rect->top - height, rect->width, height};
}
static inline Rect rect_cut_bottom(Rect *rect, int height) {
    rect->height -= height;
    return (Rect){rect->left, rect_bottom(*rect), rect->width, height};
}
static inline Rect rect_cut_left(Rect *rect, int width) {
    rect->left += width;
    rect->width -= width;
    return (Rect){rect->left - width, rect->top, width, rect->height};
}
static inline Rect rect_cut_right(Rect *rect, int width) {
    rect->width -= width;
    return (Rect){rect_right(*rect), rect->top, width, rect->height};
}

/* Column `index` of `count` equal ones, with `gap` between them. */
static inline Rect rect_column(Rect rect, int index, int count, int gap) {
    int left = (rect.width + gap) * index / count, right = (rect.width + gap) * (index + 1) / count - gap;
    return (Rect){rect.left + left, rect.top, right - left, rect.height};
}
