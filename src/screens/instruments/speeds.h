/* The histogram of speeds. Bodies are sorted into a few kinds by their mass, and each kind has its own bars and its own
 * Maxwell-Boltzmann curve, at the temperature of them all. */
#pragma once

#include "timeline/frame.h"
#include "widgets/ui.h"

enum { SPEED_KINDS = 3, SPEED_BINS = 20 };

typedef struct {
    double count, mass;      /* the mean mass */
    double reach;            /* the end of its last bar, which no body passes */
    double bins[SPEED_BINS]; /* the part of the kind in each, averaged over the last second or so */
} SpeedKind;

/* Zeroed to begin with. */
typedef struct {
    SpeedKind kinds[SPEED_KINDS]; /* the lightest first; one with no bodies is not shown */
    long ticks;                   /* that the bars are averaged over */
} Speeds;

void speeds_follow(Speeds *speeds, const Frame *frame);
void speeds_draw(const Ui *ui, Rect rect, const Frame *frame, const Speeds *speeds);
/* The bars, as CSV. */
void speeds_write(const Speeds *speeds, const Frame *frame, Bytes *text);
