#include "base/dispatch.h"

bool dispatch_is_plain;

void dispatch_force_plain(bool plain) {
    dispatch_is_plain = plain;
}
