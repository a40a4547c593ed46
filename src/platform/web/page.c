#include "platform/web/page.h"

#include "base/array.h"

#include <emscripten.h>
#include <string.h>

typedef struct {
    const char *kind;
    void (*take)(void *context, const Message *message);
    void *context;
} Listener;

static ARRAY(Listener) listeners;
static Bytes incoming;
static Message message_in;

EM_JS(void, post, (const char *kind, const double *numbers, const char *bytes, size_t size),
      { Module.post(kind, numbers, bytes, size); })

void page_send(Message message) {
    post(message.kind, message.numbers, message.bytes, message.size);
}

void page_send_text(const char *kind, const char *text) {
    page_send((Message){kind, .bytes = text, .size = strlen(text)});
}

static size_t listener_for(const char *kind) {
    size_t index = 0;
    while (index < listeners.count && strcmp(listeners.items[index].kind, kind) != 0)
        index++;
    return index;
}

void page_listen(const char *kind, void (*take)(void *context, const Message *message), void *context) {
    size_t index = listener_for(kind);
    if (index == listeners.count)
        array_resize(&listeners, index + 1);
    listeners.items[index] = (Listener){kind, take, context};
}

/* worker.js fills these two, the second with the kind, a zero and the bytes; and then it calls the third. */
double *page_numbers(void);
char *page_room(size_t size);
void page_receive(void);

EMSCRIPTEN_KEEPALIVE double *page_numbers(void) {
    return message_in.numbers;
}

EMSCRIPTEN_KEEPALIVE char *page_room(size_t size) {
    array_resize(&incoming, size + 1);
    incoming.items[size] = '\0';
    return incoming.items;
}

EMSCRIPTEN_KEEPALIVE void page_receive(void) {
    message_in.kind = incoming.items;
    message_in.bytes = incoming.items + strlen(incoming.items) + 1;
    message_in.size = incoming.count - strlen(incoming.items) - 2;
    size_t index = listener_for(message_in.kind);
    if (index < listeners.count)
        listeners.items[index].take(listeners.items[index].context, &message_in);
}

Message pixels_message(const char *kind, Image image) {
    static Indices turned;
    array_resize(&turned, (size_t)image.width * (size_t)image.height);
    for (int y = 0; y < image.height; y++) {
        const uint32_t *restrict from = image.pixels + y * image.stride;
        uint32_t *restrict to = turned.items + (ptrdiff_t)y * image.width;
        for (int x = 0; x < image.width; x++)
            to[x] = 0xFF000000U | (from[x] & 0xFF) << 16 | (from[x] & 0xFF00) | (from[x] >> 16 & 0xFF);
    }
    return (Message){kind, {image.width, image.height}, (const char *)turned.items, turned.count * sizeof(uint32_t)};
}
