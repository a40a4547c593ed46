#include "formats/tank_film.h"

#include "formats/tank_line.h"
#include "formats/tank_output.h"

#include <errno.h>
#include <string.h>

enum { MOST_MARKS = 1 << 16 };

/* After its vectors a line may have groups in brackets: three numbers are a colour, and others mean nothing here. */
static bool take_item(Scanner *scanner, const TankLine *line, size_t numbers, FilmItem *item, Error *error) {
    const char *layout = numbers == 3 ? "[x,y,z]" : "[x,y,z] [vx,vy,vz]";
    bool good = line->count >= numbers;
    for (size_t i = 0; good && i < numbers; i++)
        good = line->group_size[i] == 0 || line->group_size[i] == 3;
    *item = (FilmItem){0};
    for (size_t at = numbers; good && at < line->count;) {
        size_t size = line->group_size[at] ? line->group_size[at] : line->count - at;
        good = line->group_size[at] || size == 3;
        for (size_t i = 0; size == 3 && !item->coloured && i < 3; i++)
            item->colour[i] = (float)clamp(line->values[at + i], 0, 1);
        item->coloured |= size == 3;
        at += size;
    }
    if (!good)
        return scanner_fail(scanner, error, "found %zu number%s; expected %s", line->count, line->count == 1 ? "" : "s",
                            layout);
    item->position = vec3_from_array(line->values);
    if (numbers > 3)
        item->velocity = vec3_from_array(line->values + 3);
    return true;
}

static bool next_line(Film *film, TankLine *line, Error *error) {
    Scanner *scanner = &film->scanner;
    if (tank_line_read(scanner, line, error))
        return true;
    return !scanner->failed && scanner_fail(scanner, error, "the file is cut short after %zu of its %zu frames",
                                            film->next_index, film->frames);
}

static bool read_items(Film *film, const char *count_name, size_t numbers, FilmItems *items, Error *error) {
    TankLine line;
    size_t count = 0;
    if (!next_line(film, &line, error) ||
        !tank_line_as_count(&film->scanner, &line, count_name, MAX_BODIES, &count, error))
        return false;
    for (items->count = 0; items->count < count;) {
        FilmItem item;
        if (!next_line(film, &line, error) || !take_item(&film->scanner, &line, numbers, &item, error))
            return false;
        array_push(items, item);
    }
    return true;
}

/* Reads the frame that the scanner is at, and shows it if it is whole. */
static bool read_frame(Film *film, Error *error) {
    if (film->next_index == film->marks.count * film->stride)
        array_push(&film->marks, scanner_mark(&film->scanner));
    if (!read_items(film, "the number of fish", 6, &film->reading.fish, error) ||
        !read_items(film, "the number of pieces of food", 3, &film->reading.food, error))
        return false;
    SWAP(FilmFrame, film->shown, film->reading);
    film->shown_index = film->next_index++;
    return true;
}

static bool read_header(Film *film, Error *error) {
    Scanner *scanner = &film->scanner;
    TankLine line;
    if (!tank_line_read(scanner, &line, error))
        return !scanner->failed && scanner_fail(scanner, error, "the file is empty; expected the number of frames");
    if (line.count > 2)
        return scanner_fail(
            scanner, error,
            "found %zu numbers; expected the number of frames. If this is a tank input, run fishtank on it first",
            line.count);
    film->rate = line.count == 2 ? line.values[1] : TANK_USUAL_RATE;
    if (!number_check(line.values[0], &(NumberRange){"the number of frames", 1, MAX_FRAMES, true}, error) ||
        !number_check(film->rate, &(NumberRange){"the frame rate", 0.001, MAX_FRAME_RATE, false}, error))
        return error_locate(error, scanner->name, scanner->line);
    film->frames = (size_t)line.values[0];
    film->stride = film->frames / MOST_MARKS + 1;
    return true;
}

bool film_adopt(Film *film, FILE *file, const char *name, Error *error) {
    *film = (Film){.path = memory_copy_text(name)};
    scanner_adopt(&film->scanner, file, film->path);
    if (read_header(film, error) && read_frame(film, error))
        return true;
    film_close(film);
    return false;
}

/* Looping and stepping back need a file that can be read again, so a pipe is copied into one. */
static FILE *copy_to_temporary_file(Scanner *source) {
    FILE *copy = tmpfile();
    size_t size = source->buffer.count;
    while (copy && size > 0 && fwrite(source->buffer.items, 1, size, copy) == size)
        size = fread(source->buffer.items, 1, source->buffer.capacity, source->file);
    if (copy && (size > 0 || fseeko(copy, 0, SEEK_SET) != 0)) {
        fclose(copy);
        return NULL;
    }
    return copy;
}

bool film_open(Film *film, const char *path, Error *error) {
    Scanner source;
    if (!scanner_open(&source, path, error))
        return false;
    FILE *file = source.file;
    if (file != stdin && fseeko(file, 0, SEEK_SET) == 0)
        source.file = NULL;
    else if (!(file = copy_to_temporary_file(&source)))
        error_at(error, source.name, 0, "cannot be copied to a temporary file: %s", strerror(errno));
    scanner_close(&source);
    return file && film_adopt(film, file, source.name, error);
}

void film_close(Film *film) {
    scanner_close(&film->scanner);
    void *owned[] = {film->path,
                     film->marks.items,
                     film->shown.fish.items,
                     film->shown.food.items,
                     film->reading.fish.items,
                     film->reading.food.items};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
    *film = (Film){0};
}

bool film_show(Film *film, size_t index, int64_t byte_budget) {
    if (index == film->shown_index || index >= film->frames)
        return index == film->shown_index;
    size_t mark = index / film->stride < film->marks.count ? index / film->stride : film->marks.count - 1;
    if (index < film->next_index || mark * film->stride > film->next_index || film->scanner.failed) {
        film->next_index = mark * film->stride;
        scanner_return_to(&film->scanner, film->marks.items[mark], &film->fault);
    }
    int64_t start = scanner_mark(&film->scanner).offset;
    while (film->next_index <= index && scanner_mark(&film->scanner).offset - start <= byte_budget) {
        if (!read_frame(film, &film->fault)) {
            film->frames = film->next_index > 0 ? film->next_index : 1;
            return false;
        }
    }
    return index == film->shown_index;
}
