/* What the program has to say: problems that stay until they are mended, and one passing remark. */
#pragma once

#include "base/error.h"
#include "modes/looks.h"

/* A mode's own file has the number PROBLEM_MODE plus the mode's. */
enum { PROBLEM_SETTINGS, PROBLEM_FONT, PROBLEM_READING, PROBLEM_MODE, PROBLEM_KINDS = PROBLEM_MODE + MAX_MODES };

typedef struct {
    Error problems[PROBLEM_KINDS];
    Error remark;
    bool remark_is_bad;
    double remark_seconds; /* left to show it */
    bool changed;          /* since the picture was last drawn */
} Notices;

/* An empty text says that it is mended. Like the next, it returns whether this is news. */
bool notices_problem(Notices *notices, int kind, const char *text);
/* Something failed, once. */
bool notices_complain(Notices *notices, const char *text);
void notices_forget_complaint(Notices *notices);
void notices_remark(Notices *notices, const char *format, ...) PRINTF_LIKE(2);
void notices_age(Notices *notices, double seconds);
