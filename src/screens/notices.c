#include "screens/notices.h"

#include <string.h>

#define REMARK_SECONDS 2.0
#define COMPLAINT_SECONDS 4.0
#define SECONDS_PER_LETTER 0.04

bool notices_problem(Notices *notices, int kind, const char *text) {
    if (strcmp(notices->problems[kind].text, text) == 0)
        return false;
    error_set(&notices->problems[kind], "%s", text);
    notices->changed = true;
    return *text;
}

bool notices_complain(Notices *notices, const char *text) {
    bool is_news = notices->remark_seconds <= 0 || strcmp(notices->remark.text, text) != 0;
    notices_remark(notices, "%s", text);
    notices->remark_is_bad = true;
    notices->remark_seconds += COMPLAINT_SECONDS - REMARK_SECONDS;
    return is_news;
}

void notices_forget_complaint(Notices *notices) {
    notices->remark_seconds = notices->remark_is_bad ? 0 : notices->remark_seconds;
    notices->changed = true;
}

void notices_remark(Notices *notices, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_format_list(notices->remark.text, sizeof notices->remark.text, format, arguments);
    va_end(arguments);
    notices->remark_is_bad = false;
    notices->remark_seconds = REMARK_SECONDS + SECONDS_PER_LETTER * (double)strlen(notices->remark.text);
    notices->changed = true;
}

void notices_age(Notices *notices, double seconds) {
    notices->changed |= notices->remark_seconds > 0 && notices->remark_seconds <= seconds;
    notices->remark_seconds -= seconds;
}
