#include "formats/tank_output.h"

#include "base/threads.h"
#include "formats/number.h"

enum { BLOCK_LINES = 256, BLOCKS = 64, LINE_BYTES = 96, BLOCK_BYTES = BLOCK_LINES * LINE_BYTES + NUMBER_BYTES };

void tank_output_header(FILE *file, long frames, int rate) {
    if (rate > 0)
        fprintf(file, "%ld %d\n", frames, rate);
    else
        fprintf(file, "%ld\n", frames);
}

static char *write_vector(char *out, Vec3 vector, char after) {
    *out++ = '[';
    out = number_write_g(out, vector.x);
    *out++ = ',';
    out = number_write_g(out, vector.y);
    *out++ = ',';
    out = number_write_g(out, vector.z);
    *out++ = ']';
    *out++ = after;
    return out;
}

/* Threads turn blocks of boids into text side by side, and the blocks are then written in order. */
static void write_boids(FILE *file, const Boid *boids, size_t count, char *text) {
    size_t blocks = (count + BLOCK_LINES - 1) / BLOCK_LINES, sizes[BLOCKS];
    OMP_PARALLEL(for if (blocks > 2))
    for (size_t block = 0; block < blocks; block++) {
        char *start = text + block * BLOCK_BYTES, *out = start;
        for (size_t i = block * BLOCK_LINES; i < count && i < (block + 1) * BLOCK_LINES; i++)
            out = write_vector(write_vector(out, boids[i].position, ' '), boids[i].velocity, '\n');
        sizes[block] = (size_t)(out - start);
    }
    for (size_t block = 0; block < blocks; block++)
        fwrite(text + block * BLOCK_BYTES, 1, sizes[block], file);
}

void tank_output_frame(FILE *file, const Boids *world, Bytes *scratch) {
    const size_t batch = (size_t)BLOCKS * BLOCK_LINES;
    array_reserve(scratch, (size_t)BLOCKS * BLOCK_BYTES);
    fprintf(file, "%zu\n", world->boids.count);
    for (size_t first = 0; first < world->boids.count; first += batch) {
        size_t left = world->boids.count - first;
        write_boids(file, world->boids.items + first, left < batch ? left : batch, scratch->items);
    }
    size_t active = 0;
    for (size_t i = 0; i < world->food.count; i++)
        active += world->food.items[i].entered;
    fprintf(file, "%zu\n", active);
    for (size_t i = 0; i < world->food.count; i++) {
        if (world->food.items[i].entered) {
            char *end = write_vector(scratch->items, world->food.items[i].position, '\n');
            fwrite(scratch->items, 1, (size_t)(end - scratch->items), file);
        }
    }
}
