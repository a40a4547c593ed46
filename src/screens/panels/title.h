/* The document's title, which can be typed over, and whether it is saved. And the offer to go on from last time. */
#pragma once

#include "screens/screen.h"

/* Whether there is anything to say of the document that is shown. */
bool title_is_shown(const Builder *builder);
/* The name and its state, in the middle of `rect`. */
void title_build(const Builder *builder, Rect rect);
/* The same in words alone, for where there is no room to change it. Returns `text`. */
const char *title_describe(const Builder *builder, char *text, size_t size);

enum { MOST_OFFERED = 2 };

/* The world that was last worked on and, if that is only a scribble, the last that is more. Zeroed, there is none. */
typedef struct {
    ShelfEntry worlds[MOST_OFFERED];
    size_t count;
} Offer;

void offer_make(Offer *offer, const char *folder);
/* Of the most work that has been done on the lesson with this title, other than that in the file named `but`. */
void offer_earlier_work(Offer *offer, const char *folder, const char *title, const char *but);
/* Puts the next in the place of one that would not open. */
void offer_drop(Offer *offer, const char *folder, const char *name);
/* Takes out those that have been deleted or renamed. */
void offer_follow_folder(Offer *offer, const char *folder);
/* Takes a row off the top of `*room`, if there is an offer. */
void offer_build(const Builder *builder, Rect *room, Offer *offer);
