/* What the program has to say: problems that stay until they are mended, and one passing remark. */
#pragma once

#include "base/error.h"

typedef enum {
    PROBLEM_PARAMETERS,
    PROBLEM_SETTINGS,
    PROBLEM_TANK,
    PROBLEM_FONT,
    PROBLEM_FILM,
    PROBLEM_KINDS
} ProblemKind;

typedef struct {
    Error problems[PROBLEM_KINDS];
    Error remark;
    bool remark_is_bad;
    double remark_seconds; /* left to show it */
    bool changed;          /* since the picture was last drawn */
} Notices;

/* A new problem also goes to standard error. An empty text says that it is mended. */
void notices_problem(Notices *notices, ProblemKind kind, const char *text);
/* Something failed, once. It also goes to standard error. */
void notices_complain(Notices *notices, const char *text);
/* For the screen alone. */
void notices_remark(Notices *notices, const char *format, ...) PRINTF_LIKE(2);
void notices_age(Notices *notices, double seconds);
