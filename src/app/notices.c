#include "app/notices.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define REMARK_SECONDS 2.5
#define COMPLAINT_SECONDS 8.0

void notices_problem(Notices *notices, ProblemKind kind, const char *text) {
    if (strcmp(notices->problems[kind].text, text) == 0)
        return;
    error_set(&notices->problems[kind], "%s", text);
    notices->changed = true;
    if (*text)
        fprintf(stderr, "%s\n", text);
}

void notices_complain(Notices *notices, const char *text) {
    if (notices->remark_seconds <= 0 || strcmp(notices->remark.text, text) != 0)
        fprintf(stderr, "%s\n", text);
    notices_remark(notices, "%s", text);
    notices->remark_is_bad = true;
    notices->remark_seconds = COMPLAINT_SECONDS;
}

void notices_remark(Notices *notices, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notices->remark.text, sizeof notices->remark.text, format, arguments);
    va_end(arguments);
    notices->remark_is_bad = false;
    notices->remark_seconds = REMARK_SECONDS + 0.03 * (double)strlen(notices->remark.text);
    notices->changed = true;
}

void notices_age(Notices *notices, double seconds) {
    notices->changed |= notices->remark_seconds > 0 && notices->remark_seconds <= seconds;
    notices->remark_seconds -= seconds;
}
