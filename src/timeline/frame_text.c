#include "timeline/frame_text.h"

#include "formats/command.h"
#include "formats/dump.h"

#include <errno.h>
#include <string.h>

/* The table of --measures. Its last columns are the zones and drains that the whole run has had, so its rows wait in a
 * temporary file until the header is known. */

enum { MOST_TALLY_COLUMNS = 1000 };

static KeyedArray order_by_id(const Frame *frame) {
    KeyedArray by_id = {0}, spare = {0};
    array_resize(&by_id, frame_count(frame));
    for (size_t i = 0; i < by_id.count; i++)
        by_id.items[i] = (Keyed){frame_body(frame, i, 1).id, (uint32_t)i};
    sort_by_key(&by_id, &spare);
    array_free(&spare);
    return by_id;
}

void frame_write_dump(FILE *file, const Frame *frame) {
    KeyedArray by_id = order_by_id(frame);
    WorldCore core = frame_core(frame);
    for (size_t i = 0; i < by_id.count && !ferror(file); i++) {
        Body body = frame_body(frame, by_id.items[i].item, 1);
        dump_row(file, frame_seconds(frame), world_seconds(&core), &body);
    }
    array_free(&by_id);
}

static void write_table_row(FILE *file, const Measures *of, Vec3 velocity, Bytes *line) {
    const double row[] = {of->mass,   of->centre.x,   of->centre.y,   of->centre.z,   velocity.x,  velocity.y,
                          velocity.z, of->momentum.x, of->momentum.y, of->momentum.z, of->kinetic, of->potential};
    line->count = 0;
    csv_add_numbers(line, row, COUNT_OF(row));
    fwrite(line->items, 1, line->count, file);
}

void frame_write_table(FILE *file, const Frame *frame) {
    KeyedArray by_id = order_by_id(frame);
    const Measures *sum = &frame->measures;
    Bytes line = {0};
    fputs("id,mass,x,y,z,vx,vy,vz,px,py,pz,kinetic,potential\n", file);
    for (size_t i = 0; i < by_id.count && !ferror(file); i++) {
        Body body = frame_body(frame, by_id.items[i].item, 1);
        Measures own = measures_of_body(frame->mode, frame->world, &frame->setup.rules, &body);
        fprintf(file, "%u,", body.id);
        write_table_row(file, &own, body.velocity, &line);
    }
    fputs("total,", file);
    write_table_row(file, sum, vec3_scale(sum->momentum, sum->mass > 0 ? 1 / sum->mass : 0), &line);
    array_free(&line);
    array_free(&by_id);
}

enum { FIXED_COLUMNS = 12 };

typedef struct {
    double fixed[FIXED_COLUMNS];
    size_t tallies; /* that follow it in the file */
} Row;

void measures_table_follow(MeasuresTable *table, const Frame *frame) {
    double clock = frame_core(frame).clock;
    if (frame->is_tick) {
        table->push += frame_container(frame).push;
        table->seconds += (clock - table->clock) * TICK_SECONDS;
    }
    table->clock = clock;
}

/* Those of one kind and name share a column. */
static bool count_tallies(MeasuresTable *table, const Frame *frame, Error *error) {
    Tally tally;
    for (size_t i = 0; i < table->columns.count; i++)
        table->columns.items[i].count = 0;
    for (size_t cursor = 0; frame_next_tally(frame, &cursor, &tally);) {
        TallyColumn column = {.count = 0};
        size_t i = 0;
        text_format(column.name, sizeof column.name, "%s.%s", tally.kind, tally.name);
        while (i < table->columns.count && strcmp(table->columns.items[i].name, column.name) != 0)
            i++;
        if (i == MOST_TALLY_COLUMNS)
            return error_set(error, "the run has more than %d names of zones and drains", MOST_TALLY_COLUMNS);
        if (i == table->columns.count)
            array_push(&table->columns, column);
        table->columns.items[i].count += tally.count;
    }
    return true;
}

static bool fail(Error *error) {
    return error_set(error, "cannot keep its rows in a temporary file: %s", strerror(errno));
}

bool measures_table_add(MeasuresTable *table, const Frame *frame, Error *error) {
    if (!count_tallies(table, frame, error))
        return false;
    Measures measures = measures_take(frame->mode, frame->world, &frame->setup.rules, 1);
    WorldCore core = frame_core(frame);
    Row row = {{frame_seconds(frame), world_seconds(&core), (double)frame_count(frame), measures.kinetic,
                measures.potential, measures.momentum.x, measures.momentum.y, measures.momentum.z, measures.temperature,
                table->seconds > 0 ? table->push / table->seconds : 0, frame_container(frame).area,
                (double)frame->setup.collisions},
               table->columns.count};
    table->push = table->seconds = 0;
    table->rows = table->rows ? table->rows : tmpfile();
    bool good = table->rows && fwrite(&row, sizeof row, 1, table->rows) == 1;
    for (size_t i = 0; i < row.tallies && good; i++)
        good = fwrite(&table->columns.items[i].count, sizeof(double), 1, table->rows) == 1;
    return good || fail(error);
}

bool measures_table_write(MeasuresTable *table, FILE *file, Error *error) {
    size_t width = FIXED_COLUMNS + table->columns.count;
    fputs("time,world_time,count,kinetic,potential,px,py,pz,temperature,pressure,area,collisions", file);
    for (size_t i = 0; i < table->columns.count; i++)
        fprintf(file, ",%s", table->columns.items[i].name);
    fputc('\n', file);
    if (fseek(table->rows, 0, SEEK_SET) != 0)
        return fail(error);
    ARRAY(double) values = {0};
    Bytes line = {0};
    array_resize(&values, width);
    for (Row row; fread(&row, sizeof row, 1, table->rows) == 1 && !ferror(file); line.count = 0) {
        memset(values.items, 0, width * sizeof(double));
        memcpy(values.items, row.fixed, sizeof row.fixed);
        if (fread(values.items + FIXED_COLUMNS, sizeof(double), row.tallies, table->rows) != row.tallies)
            break;
        csv_add_numbers(&line, values.items, width);
        fwrite(line.items, 1, line.count, file);
    }
    array_free(&values);
    array_free(&line);
    return !ferror(table->rows) || fail(error);
}

void measures_table_free(MeasuresTable *table) {
    if (table->rows)
        fclose(table->rows);
    array_free(&table->columns);
    *table = (MeasuresTable){0};
}
