/* The program runs in a Web Worker, so that nothing it does can freeze the page. The two share only messages, and
 * worker.js carries those. */
#pragma once

#include "base/image.h"

#include <stdbool.h>
#include <stddef.h>

enum { MESSAGE_NUMBERS = 9 };

typedef struct {
    const char *kind;
    double numbers[MESSAGE_NUMBERS];
    const char *bytes; /* those that are received end in a zero, which `size` does not count */
    size_t size;
} Message;

void page_send(Message message);
void page_send_text(const char *kind, const char *text);

/* Gives the messages of one kind to `take`, in place of whoever had them. They last for the call. */
void page_listen(const char *kind, void (*take)(void *context, const Message *message), void *context);

/* ---- Pictures, as a canvas takes them ---- */

/* A message with the width and the height, and bytes of red, green, blue and alpha that last until the next call. */
Message pixels_message(const char *kind, Image image);

/* ---- Jobs: see worker.c ---- */

/* worker.js has them done after each step, and then the page is told that it may ask for another. */
void jobs_note_step(bool had_events, bool moves);
