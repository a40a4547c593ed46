/* A pupil's table of trials, and what is worked out from it. Trials that are struck out count for nothing. */
#pragma once

#include "lesson/lesson.h"

/* A step with no columns of its own shows the table of the last one that has. It is good as long as its lesson.
 */
typedef struct {
    const Lesson *lesson;
    size_t step; /* whose columns they are */
    const StepItem *columns[MAX_COLUMNS];
    size_t column_count;
    const TrialRow *rows[MAX_TRIALS];
    size_t row_count;
} TrialTable;

TrialTable trial_table(const Lesson *lesson, size_t step);

/* Only its own step adds to it, as another may have set the world up otherwise. */
static inline bool table_is_open(const TrialTable *table) {
    return table->column_count > 0 && table->step == table->lesson->at;
}

/* NAN if it is hidden. */
double table_value(const TrialTable *table, size_t row, size_t column);
/* For all of a column, and for `more`, which may be NAN. */
int table_decimals(const TrialTable *table, size_t column, double more);
/* "v₁ (m/s)", or with a power "v₁² ((m/s)²)". These write at most QUANTITY_TEXT_BYTES, and return `text`. */
char *table_heading(const TrialTable *table, size_t column, Power power, char *text);
char *table_symbol(const TrialTable *table, size_t column, Power power, char *text);

/* The deviation is a sample's, over n - 1. Each is NAN for too few trials. */
typedef struct {
    double mean, deviation;
} Summary;

Summary table_summary(const TrialTable *table, size_t column);
/* Either of them, with the column's decimals, or one for a count; empty for NAN. In at most NUMBER_BYTES. */
char *summary_write(const TrialTable *table, size_t column, double value, char *text);

static inline bool graph_is_of(Graph graph, const TrialTable *table) {
    return graph.columns[0] > 0 && (size_t)int_greater(graph.columns[0], graph.columns[1]) <= table->column_count;
}

/* A step's own, or else the last that was made of its table before it. */
Graph table_graph(const TrialTable *table, size_t step);

/* The points of a graph, and the line of least squares through them. */
typedef struct {
    Vec2 points[MAX_TRIALS];
    size_t count;
    Box2 box; /* round them and the origin, and never flat */
    bool has_line;
    double slope, intercept, r_squared;
} Fit;

Fit table_fit(const TrialTable *table, Graph graph);
/* Gives the two ends of as much of its line as is in a box. Returns false if none is. */
bool fit_line_within(const Fit *fit, Box2 box, Vec2 *ends);
/* "Slope 3 kg m/s per m/s, intercept 0 kg m/s, r²=1.000"; or what it lacks. Returns `text`. */
char *fit_describe(const Fit *fit, const TrialTable *table, Graph graph, char *text, size_t size);
