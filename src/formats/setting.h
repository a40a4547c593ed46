/* One setting: a row of a table, which says how its value is typed, checked, kept and shown. */
#pragma once

#include "base/error.h"

enum {
    SETTING_TEXT_BYTES = 1024,
    SETTING_NAME_BYTES = 48,
    ASSIGNMENT_BYTES = SETTING_TEXT_BYTES + 64,
    COLOUR_OF_THEME = -1,
};

/* Kept as a bool, a double, an int, an int from 0, an int 0xRRGGBB, SETTING_TEXT_BYTES chars and a Binding. */
typedef enum {
    SETTING_SWITCH,
    SETTING_NUMBER,
    SETTING_WHOLE,
    SETTING_CHOICE,
    SETTING_COLOUR,
    SETTING_TEXT,
    SETTING_KEYS
} SettingType;

typedef struct { /* NOLINT(clang-analyzer-optin.performance.Padding): in the order that rows are written */
    char name[SETTING_NAME_BYTES]; /* section.key */
    SettingType type;
    size_t offset;       /* in the struct that its table describes */
    const char *initial; /* the default, as it would be typed */
    double low, high;
    const char *choices; /* with spaces between; for a whole number, a word that stands for 0 */
    const char *help;

    const char *label, *unit; /* for its control */
    double from, to;          /* what a slider spans; it is logarithmic if `from` is above 0 */
    bool restarts;            /* a change starts its world again, so a rewind takes the setting back too */
    bool is_reset_by_files;   /* a rule that the first scenes and recordings lack, and so were made without */
} Setting;

typedef struct {
    const Setting *rows;
    size_t count;
} SettingTable;

/* The first members of a row. */
#define SWITCH(name, offset, initial) name, SETTING_SWITCH, offset, initial, 0, 1
#define NUMBER(name, offset, initial, low, high) name, SETTING_NUMBER, offset, initial, low, high
#define WHOLE(name, offset, initial, low, high) name, SETTING_WHOLE, offset, initial, low, high
#define CHOICE(name, offset, initial, words) name, SETTING_CHOICE, offset, initial, .choices = (words)

/* ---- In all of these, `values` is the struct that the row's table describes ---- */

/* Changes nothing unless the text is a good value. The error gives the cause and leaves the place to the caller. */
bool setting_parse(const Setting *setting, void *values, const char *text, Error *error);
/* Writes the value as it would be typed, in at most SETTING_TEXT_BYTES. Returns `text`. */
char *setting_format(const Setting *setting, const void *values, char *text);
/* Writes "NAME VALUE", in at most ASSIGNMENT_BYTES. Returns `text`. */
char *setting_assignment(const Setting *setting, const void *values, char *text);
/* A switch, number or choice as a number. */
double setting_number(const Setting *setting, const void *values);
/* Copies one value between two such structs. */
void setting_copy(const Setting *setting, void *to, const void *from);
/* Writes the next value up (1) or down (-1) from the present one, for a key press. Switches, choices and colours go
 * round, and numbers go along 1, 1.5, 2, 3, 5, 7, 10. Returns false for a text or a key. */
bool setting_step(const Setting *setting, const void *values, int direction, char *text);

void setting_table_reset(SettingTable table, void *values);
/* NULL if there is none of exactly that name. */
const Setting *setting_table_find(SettingTable table, const char *name);
