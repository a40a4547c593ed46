#include "formats/dump.h"

#include "formats/number.h"

#include <string.h>

void dump_header(FILE *file) {
    fputs("time,id,x,y,z,vx,vy,vz,radius,mass,generation,angle,anger,spin,density,world_time\n", file);
}

void dump_row(FILE *file, double time, double world_time, const Body *body) {
    const double columns[] = {time,
                              body->id,
                              body->position.x,
                              body->position.y,
                              body->position.z,
                              body->velocity.x,
                              body->velocity.y,
                              body->velocity.z,
                              body->radius,
                              body->mass,
                              (double)body->generation,
                              body->angle,
                              body->anger,
                              body->spin,
                              body->density,
                              world_time};
    char row[COUNT_OF(columns) * NUMBER_BYTES], *out = row;
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        out = number_write_exact(out, columns[i] + 0.0); /* turns -0 into 0 */
        *out++ = i + 1 < COUNT_OF(columns) ? ',' : '\n';
    }
    fwrite(row, 1, (size_t)(out - row), file);
}

void csv_add_numbers(Bytes *text, const double *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char number[NUMBER_BYTES];
        number_write_exact(number, values[i] + 0.0);
        bytes_append(text, number, isnan(values[i]) ? 0 : strlen(number));
        array_push(text, i + 1 < count ? ',' : '\n');
    }
}
