/* What fishtank --check prints: its report, and one fish's step worked out as by hand. */
#pragma once

#include "check/checker.h"
#include "check/verdict.h"

void report_write(const CheckVerdict *verdict, Bytes *text);

/* Adds the way from the frame before to this one, under the conventions that a checker has found. The frame and the
 * fish must exist. It fails if the step cannot be taken. */
bool explain_step(Checker *checker, size_t frame, size_t fish, Bytes *text, Error *error);
