/* settings.ini. */
#pragma once

#include "settings/settings.h"

enum { MAX_WARNINGS = 8 };

typedef struct {
    Settings values;              /* the defaults, where the file is silent */
    long lines[MAX_SETTINGS];     /* where each is given; 0 if it is not */
    Error warnings[MAX_WARNINGS]; /* the first few */
    size_t warning_count;
} SettingsFile;

/* After a failure `file` holds nothing of use. */
bool settings_file_read(Scanner *scanner, SettingsFile *file, Error *error);
