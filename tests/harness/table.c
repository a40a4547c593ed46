#include "harness/table.h"

static size_t count_of(const char *text, char wanted) {
    size_t count = 0;
    for (; *text; text++)
        count += *text == wanted;
    return count;
}

Table table_parse(const char *text) {
    const char *body = strchr(text, '\n');
    if (!body)
        FAIL("'%s' has no header", text);
    Table table = {test_text("%.*s", (int)(body - text), text), .rows = count_of(body + 1, '\n')};
    table.columns = count_of(table.header, ',') + 1;
    table.cells = test_keep(memory_zeroed((table.rows + 1) * table.columns * sizeof(double)));
    for (size_t i = 0; i < table.rows * table.columns; i++) {
        char *end;
        table.cells[i] = strtod(body + 1, &end);
        if (end == body + 1 || *end != ((i + 1) % table.columns == 0 ? '\n' : ','))
            FAIL("row %zu is not %zu numbers", i / table.columns, table.columns);
        body = end;
    }
    return table;
}

double table_cell(Table table, size_t row, const char *column) {
    const char *names = test_text(",%s,", table.header), *found = strstr(names, test_text(",%s,", column));
    if (!found || row >= table.rows)
        FAIL("no %s in row %zu, among %zu rows of %s", column, row, table.rows, table.header);
    return table.cells[row * table.columns + count_of(names, ',') - count_of(found, ',')];
}

double table_last(Table table, const char *column) {
    return table_cell(table, table.rows - 1, column);
}

double table_mean(Table table, size_t first_row, const char *column) {
    double sum = table_cell(table, first_row, column);
    for (size_t row = first_row + 1; row < table.rows; row++)
        sum += table_cell(table, row, column);
    return sum / (double)(table.rows - first_row);
}

static const char *output_of(const char *option, const char *arguments, const char *script) {
    file_write("steps", script);
    Ran ran = run("bounce %s --headless --threads 1 %s %s -", arguments, *script ? "--script steps" : "", option);
    if (ran.status != 0 || *ran.err)
        FAIL("bounce %s ended with %d, and said: %s", arguments, ran.status, ran.err);
    return ran.out;
}

Table measures_of(const char *arguments, const char *script) {
    return table_parse(output_of("--measures", arguments, script));
}

Dump dump_of(const char *arguments, const char *script) {
    return dump_parse(output_of("--dump", arguments, script));
}
