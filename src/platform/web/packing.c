#include "platform/packing.h"

#include "platform/web/page.h"

#include <stdbool.h>

static void take_result(void *any, const Message *message) {
    Packing *packing = any;
    bool is_damaged = message->numbers[0] != 0, is_too_large = message->numbers[1] != 0;
    packing->state = is_too_large ? PACKING_TOO_LARGE : is_damaged ? PACKING_DAMAGED : PACKING_DONE;
    packing->result.count = 0;
    bytes_append(&packing->result, message->bytes, message->size);
}

static void start(Packing *packing, const char *kind, const Bytes *input, size_t limit) {
    packing->state = PACKING_BUSY;
    page_listen(kind, take_result, packing);
    page_send((Message){kind, {limit}, input->items, input->count});
}

void packing_pack(Packing *packing, const Bytes *plain, size_t limit) {
    start(packing, "pack", plain, limit);
}

void packing_unpack(Packing *packing, const Bytes *packed, size_t limit) {
    start(packing, "unpack", packed, limit);
}
