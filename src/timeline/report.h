/* What a timeline has to tell the rest of the program, besides its frames. */
#pragma once

#include "modes/mode.h"

typedef enum {
    REPORT_OUTCOME,
    REPORT_SETTING, /* a script has set a look or a preference: "NAME VALUE" */
    REPORT_READING, /* a command has opened this path */
    REPORT_REMARK,
    REPORT_WARNING,
    REPORT_FAULT,      /* something that was asked for has failed */
    REPORT_EDITED,     /* an edit by hand has gone through */
    REPORT_HALT,       /* a tick has failed */
    REPORT_FILE_FAULT, /* in the file that a world is being read from */
    REPORT_OPENED,     /* a scene */
} ReportKind;

typedef struct {
    ReportKind kind;
    char *text; /* owned; NULL for an outcome */
    Outcome outcome;
} Report;

typedef ARRAY(Report) Reports;

static inline void reports_add(Reports *reports, ReportKind kind, const char *text) {
    array_push(reports, (Report){kind, .text = memory_copy_text(text)});
}

/* Forgets all but the first `count`. */
static inline void reports_cut(Reports *reports, size_t count) {
    while (reports->count > count)
        free(reports->items[--reports->count].text);
}
