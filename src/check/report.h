/* A verdict in words: what fishtank prints, and one fish's step worked out as by hand. */
#pragma once

#include "check/checker.h"

/* One sentence: whether it matches, or where it first does not. Returns `text`. */
char *report_headline(const CheckVerdict *verdict, char *text, size_t size);
/* Adds what there is to say of how many steps are wrong, stray or too close to call. */
void report_add_extent(const CheckVerdict *verdict, Notes *notes);
/* Which parts are wrong, and which to mend first. It is empty if none is. Returns `text`. */
char *report_summary(const Checklist *list, char *text, size_t size);

void report_write(const CheckVerdict *verdict, Bytes *text);
/* The parts, the weights and the conventions. `examples` has a text to go under each part, or is NULL. */
void report_write_checklist(const Checklist *list, const double *weights, const Bytes *examples, Bytes *text);

/* Adds the way from the frame before to this one, under the conventions that a checker has found. The frame and the
 * fish must exist. It fails if the step cannot be taken. */
bool explain_step(Checker *checker, size_t frame, size_t fish, Bytes *text, Error *error);
