/* Puts in the order of time the contacts of a tick that was not played in that order. */
#pragma once

#include "base/sort.h"
#include "sim/world.h"
#include "space/event_queue.h"

/* What a contact does not say of itself. */
typedef struct {
    Instant when;
    double impulse; /* on the sides */
    bool is_struck_out;
} Logged;
typedef ARRAY(Logged) LogLines;

/* Zeroed, it is empty. */
typedef struct {
    LogLines lines; /* one for each contact */
    KeyedArray order, spare_order;
    Contacts spare;
} ContactLog;

/* Drops those that are struck out, and returns the sum of the impulses, whose last bits depend on the order too.
 * Contacts of one instant and rank stay in the order that they have. */
double contact_log_sort(ContactLog *log, Contacts *contacts);
void contact_log_free(ContactLog *log);
