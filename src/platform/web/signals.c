/* A page gets no signals, but it can run out of memory. */
#include "platform/signals.h"

#include "base/array.h"
#include "platform/web/page.h"

_Noreturn void memory_exhausted(void) {
    page_send_text("failure", "The toy has run out of memory. Try fewer bodies or a smaller window.");
    abort();
}

void signals_install(void) {
}

void signals_be_gentle(void) {
}

bool signals_were_caught(void) {
    return false;
}
