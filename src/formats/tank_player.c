#include "formats/tank_player.h"

#include "formats/tank_line.h"
#include "formats/tank_output.h"

enum { MOST_MARKS = 1 << 16 };

/* After its vectors a line may have groups in brackets: three numbers are a colour, and others mean nothing here. */
static bool take_item(Scanner *scanner, const TankLine *line, size_t numbers, TankItem *item, Error *error) {
    const char *layout = numbers == 3 ? "[x,y,z]" : "[x,y,z] [vx,vy,vz]";
    bool good = line->count >= numbers;
    for (size_t i = 0; good && i < numbers; i++)
        good = line->group_size[i] == 0 || line->group_size[i] == 3;
    *item = (TankItem){0};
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

static bool next_line(TankPlayer *player, TankLine *line, Error *error) {
    Scanner *scanner = &player->scanner;
    if (tank_line_read(scanner, line, error))
        return true;
    return !scanner->failed && scanner_fail(scanner, error, "the file is cut short after %zu of its %zu frames",
                                            player->next_index, player->frames);
}

static bool read_items(TankPlayer *player, const char *count_name, size_t numbers, TankItems *items, Error *error) {
    TankLine line;
    size_t count = 0;
    if (!next_line(player, &line, error) ||
        !tank_line_as_count(&player->scanner, &line, count_name, MAX_BODIES, &count, error))
        return false;
    for (items->count = 0; items->count < count;) {
        TankItem item;
        if (!next_line(player, &line, error) || !take_item(&player->scanner, &line, numbers, &item, error))
            return false;
        array_push(items, item);
    }
    return true;
}

/* Reads the frame that the scanner is at, and shows it if it is whole. */
static bool read_frame(TankPlayer *player, Error *error) {
    if (player->next_index == player->marks.count * player->stride)
        array_push(&player->marks, scanner_mark(&player->scanner));
    if (!read_items(player, "the number of fish", 6, &player->reading.fish, error) ||
        !read_items(player, "the number of pieces of food", 3, &player->reading.food, error))
        return false;
    SWAP(TankFrame, player->shown, player->reading);
    player->shown_index = player->next_index++;
    return true;
}

static bool read_header(TankPlayer *player, Error *error) {
    Scanner *scanner = &player->scanner;
    TankLine line;
    if (!tank_line_read(scanner, &line, error))
        return !scanner->failed && scanner_fail(scanner, error, "the file is empty; expected the number of frames");
    if (line.count > 2)
        return scanner_fail(
            scanner, error,
            "found %zu numbers; expected the number of frames. If this is a tank input, run fishtank on it first",
            line.count);
    player->rate = line.count == 2 ? line.values[1] : TANK_USUAL_RATE;
    if (!number_check(line.values[0], &(NumberRange){"the number of frames", 1, MAX_FRAMES, true}, error) ||
        !number_check(player->rate, &(NumberRange){"the frame rate", 0.001, MAX_FRAME_RATE, false}, error))
        return error_locate(error, scanner->name, scanner->line);
    player->frames = (size_t)line.values[0];
    player->stride = player->frames / MOST_MARKS + 1;
    return true;
}

bool tank_player_open(TankPlayer *player, Scanner scanner, Error *error) {
    *player = (TankPlayer){.path = memory_copy_text(scanner.name), .scanner = scanner};
    player->scanner.name = player->path;
    if (read_header(player, error) && read_frame(player, error))
        return true;
    tank_player_close(player);
    return false;
}

void tank_player_close(TankPlayer *player) {
    scanner_close(&player->scanner);
    void *owned[] = {player->path,
                     player->marks.items,
                     player->shown.fish.items,
                     player->shown.food.items,
                     player->reading.fish.items,
                     player->reading.food.items};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
    *player = (TankPlayer){0};
}

bool tank_player_show(TankPlayer *player, size_t index, int64_t byte_budget) {
    if (index == player->shown_index || index >= player->frames)
        return index == player->shown_index;
    size_t mark = index / player->stride < player->marks.count ? index / player->stride : player->marks.count - 1;
    if (index < player->next_index || mark * player->stride > player->next_index || player->scanner.failed) {
        player->next_index = mark * player->stride;
        scanner_return_to(&player->scanner, player->marks.items[mark], &player->fault);
    }
    int64_t start = scanner_mark(&player->scanner).offset;
    while (player->next_index <= index && scanner_mark(&player->scanner).offset - start <= byte_budget) {
        if (!read_frame(player, &player->fault)) {
            player->frames = player->next_index > 0 ? player->next_index : 1;
            return false;
        }
    }
    return index == player->shown_index;
}
