#include "formats/tank_player.h"

#include "base/vec.h"
#include "formats/tank_file.h"
#include "sim/boids/boids.h"

#define OUTLIERS 0.02

static void digit_counts_add_vector(DigitCounts *counts, const Digits vector[3]) {
    for (int i = 0; i < 3; i++) {
        counts->significant[int_clamp(vector[i].significant, 0, MOST_COUNTED_DIGITS)]++;
        counts->decimals[int_clamp(vector[i].decimals, 0, MOST_COUNTED_DIGITS)]++;
    }
}

/* A number with none, such as 0, says nothing. */
static int learn_longest(double *so_far, const double *more) {
    double all = 0, longer = 0;
    int digits = MOST_COUNTED_DIGITS;
    for (int i = 1; i <= MOST_COUNTED_DIGITS; i++)
        all += so_far[i] += more[i];
    while (digits > 0 && (longer += so_far[digits]) <= OUTLIERS * all)
        digits--;
    return digits;
}

static Digits learn(DigitCounts *so_far, const DigitCounts *more) {
    return (Digits){learn_longest(so_far->significant, more->significant),
                    learn_longest(so_far->decimals, more->decimals)};
}

TankDigits tank_digits_learn(TankDigitCounts *so_far, const TankDigitCounts *frame) {
    return (TankDigits){learn(&so_far->position, &frame->position), learn(&so_far->velocity, &frame->velocity),
                        learn(&so_far->food, &frame->food)};
}

enum { MOST_MARKS = 1 << 12, FISH_NUMBERS = 6, FOOD_NUMBERS = 3 };

#define FOOD_COUNT "the number of pieces of food"
#define EVERY_FRAME "Every frame needs it after its fish, even if it is 0"

void tank_frame_copy(TankFrame *to, const TankFrame *from) {
    *to = (TankFrame){to->fish, to->food, from->lost, from->digits, from->line};
    array_copy(&to->fish, &from->fish);
    array_copy(&to->food, &from->food);
}

void tank_frame_free(TankFrame *frame) {
    array_free(&frame->fish);
    array_free(&frame->food);
}

/* After its vectors a line may have groups in brackets: three numbers are a colour, and others mean nothing here. */
static bool take_item(Scanner *scanner, const TankLine *line, size_t numbers, TankItem *item, Error *error) {
    const char *layout = numbers == FOOD_NUMBERS ? "[x,y,z]" : "[x,y,z] [vx,vy,vz]";
    bool good = line->count >= numbers;
    *item = (TankItem){0};
    for (size_t i = 0; good && i < numbers; i++) {
        good = line->group_size[i] == 0 || line->group_size[i] == 3;
        item->is_lost |= !(fabs(line->values[i]) <= MAX_MAGNITUDE);
    }
    for (size_t at = numbers; good && at < line->count;) {
        size_t size = line->group_size[at] ? line->group_size[at] : line->count - at;
        good = line->group_size[at] || size == 3;
        for (size_t i = 0; size == 3 && !item->coloured && i < 3; i++)
            item->colour[i] = line->values[at + i] > 0 ? (float)lesser(line->values[at + i], 1) : 0;
        item->coloured |= size == 3;
        at += size;
    }
    if (!good)
        return scanner_fail(scanner, error, "found %zu number%s; expected %s", line->count, line->count == 1 ? "" : "s",
                            layout);
    item->position = vec3_from_array(line->values);
    if (numbers == FISH_NUMBERS)
        item->velocity = vec3_from_array(line->values + 3);
    return true;
}

/* For a fault within one line. Returns false. */
static bool name_the_frame(const TankPlayer *player, Error *error) {
    text_append(error->text, sizeof error->text, " (frame %zu)", player->next_index);
    return false;
}

static void warn_of_lost_fish(TankPlayer *player, const TankLine *line) {
    size_t at = 0;
    while (at + 1 < FISH_NUMBERS && fabs(line->values[at]) <= MAX_MAGNITUDE)
        at++;
    player->lost_frame = player->next_index;
    error_at(&player->warnings[ODDITY_LOST_FISH], player->path, player->scanner.line,
             "warning: frame %zu is the first with a lost fish: fish %zu has %s%c = %g", player->next_index,
             player->reading.fish.count, at < 3 ? "" : "v", "xyz"[at % 3],
             isnan(line->values[at]) ? NAN : line->values[at]);
}

static bool take_fish(TankPlayer *player, const TankLine *line, Error *error) {
    TankFrame *frame = &player->reading;
    TankItem fish;
    if (line->count == 1)
        return scanner_fail(&player->scanner, error, "frame %zu has only %zu of the %zu fish that line %ld counts",
                            player->next_index, frame->fish.count, player->counted, frame->line);
    if (!take_item(&player->scanner, line, FISH_NUMBERS, &fish, error))
        return name_the_frame(player, error);
    if (fish.is_lost && !player->warnings[ODDITY_LOST_FISH].text[0])
        warn_of_lost_fish(player, line);
    digit_counts_add_vector(&frame->digits.position, line->digits);
    digit_counts_add_vector(&frame->digits.velocity, line->digits + 3);
    frame->lost += fish.is_lost;
    array_push(&frame->fish, fish);
    return true;
}

/* Without counts of food, the next frame's fish would pass for food with a colour. */
static bool seems_a_fish(const TankPlayer *player, const TankLine *line) {
    const TankFrame *frame = &player->reading;
    if (player->next_index > 0 || player->counted != frame->fish.count || line->count < FISH_NUMBERS)
        return false;
    const TankItem *fish = &frame->fish.items[frame->food.count];
    Vec3 velocity = vec3_from_array(line->values + 3);
    Vec3 flight = vec3_scale(vec3_add(fish->velocity, velocity), 0.5 / player->rate);
    Vec3 moved = vec3_sub(vec3_from_array(line->values), fish->position);
    return vec3_length(vec3_sub(moved, flight)) <= 0.002 + vec3_length(flight) &&
           vec3_length(vec3_sub(velocity, fish->velocity)) <= 0.2 + vec3_length(fish->velocity) / 2;
}

static bool take_food(TankPlayer *player, const TankLine *line, Error *error) {
    TankFrame *frame = &player->reading;
    TankItem piece;
    if (line->count == 1)
        return scanner_fail(&player->scanner, error, "frame %zu has only %zu of the %zu pieces of food that it counts",
                            player->next_index, frame->food.count, player->counted);
    player->seeming_fish += seems_a_fish(player, line);
    if (player->seeming_fish > player->counted / 2) {
        player->scanner.line -= (long)frame->food.count + 1;
        return scanner_fail(&player->scanner, error,
                            "the next frame begins here, so frame 0 lacks " FOOD_COUNT ". " EVERY_FRAME);
    }
    if (!take_item(&player->scanner, line, FOOD_NUMBERS, &piece, error))
        return name_the_frame(player, error);
    digit_counts_add_vector(&frame->digits.food, line->digits);
    array_push(&frame->food, piece);
    return true;
}

static bool take_fish_count(TankPlayer *player, const TankLine *line, Error *error) {
    TankFrame *frame = &player->reading;
    *frame = (TankFrame){frame->fish, frame->food, .line = player->scanner.line};
    frame->fish.count = frame->food.count = player->seeming_fish = 0;
    if (line->count >= FOOD_NUMBERS && player->next_index > 0)
        return scanner_fail(&player->scanner, error,
                            line->count < FISH_NUMBERS
                                ? "frame %zu has more pieces of food than it counts"
                                : "a fish is here, so a count is missing after the fish of frame %zu: "
                                  "expected " FOOD_COUNT ", and then the next number of fish",
                            player->next_index - 1);
    return tank_line_as_count(&player->scanner, line, "the number of fish", MAX_BODIES, &player->counted, error);
}

static bool take_food_count(TankPlayer *player, const TankLine *line, Error *error) {
    Scanner *scanner = &player->scanner;
    if (line->count >= FISH_NUMBERS)
        return scanner_fail(scanner, error, "frame %zu has more fish than the %zu that line %ld counts",
                            player->next_index, player->counted, player->reading.line);
    if (line->count == FOOD_NUMBERS)
        return scanner_fail(scanner, error, "frame %zu has food here, but lacks " FOOD_COUNT ". " EVERY_FRAME,
                            player->next_index);
    return tank_line_as_count(scanner, line, FOOD_COUNT, MAX_BODIES, &player->counted, error);
}

/* A loop that stops one short is common, and leaves nothing in doubt. So that sets a warning, and no error. */
static bool fail_at_the_end(TankPlayer *player, Error *error) {
    if (player->place == AT_FISH_COUNT && player->next_index > 0 && player->next_index + 1 == player->stated_frames)
        return error_at(&player->warnings[ODDITY_FRAME_COUNT], player->path, player->scanner.line,
                        "warning: the file ends after %zu frame%s, one short of the %zu that it counts",
                        player->next_index, player->next_index == 1 ? "" : "s", player->stated_frames);
    if (player->place == AT_FOOD_COUNT && player->next_index + 1 == player->stated_frames)
        return scanner_fail(&player->scanner, error, "the file ends, and frame %zu lacks " FOOD_COUNT ". " EVERY_FRAME,
                            player->next_index);
    if (player->place == AT_FISH)
        return scanner_fail(&player->scanner, error,
                            "the file is cut short after %zu of its %zu frames: the next has only %zu of its %zu fish",
                            player->next_index, player->stated_frames, player->reading.fish.count, player->counted);
    return scanner_fail(&player->scanner, error, "the file is cut short after %zu of its %zu frames",
                        player->next_index, player->stated_frames);
}

static void end_frame(TankPlayer *player) {
    Error ignored;
    SWAP(TankFrame, player->shown, player->reading);
    player->shown_index = player->next_index++;
    player->place = AT_FISH_COUNT;
    if (player->next_index == player->stated_frames &&
        (scanner_content(&player->scanner, &ignored) || player->scanner.failed))
        error_at(&player->warnings[ODDITY_FRAME_COUNT], player->path, player->scanner.line,
                 "warning: the file goes on after the %zu frame%s that it counts; the rest is ignored",
                 player->stated_frames, player->stated_frames == 1 ? "" : "s");
}

/* Reads one line, and shows the frame if that makes it whole. */
static bool read_line(TankPlayer *player, Error *error) {
    static bool (*const takers[])(TankPlayer *, const TankLine *, Error *) = {[AT_FISH_COUNT] = take_fish_count,
                                                                              [AT_FISH] = take_fish,
                                                                              [AT_FOOD_COUNT] = take_food_count,
                                                                              [AT_FOOD] = take_food};
    TankLine line;
    if (player->place == AT_FISH_COUNT && player->next_index == player->marks.count * player->stride)
        array_push(&player->marks, scanner_mark(&player->scanner));
    if (!tank_line_read_results(&player->scanner, &line, error))
        return player->scanner.failed ? name_the_frame(player, error) : fail_at_the_end(player, error);
    if (!takers[player->place](player, &line, error))
        return false;
    if (player->place <= AT_FISH)
        player->place = player->reading.fish.count < player->counted ? AT_FISH : AT_FOOD_COUNT;
    else if (player->reading.food.count < player->counted)
        player->place = AT_FOOD;
    else
        end_frame(player);
    /* Keeping every other mark bounds their memory, however long the file is. */
    if (player->marks.count == MOST_MARKS) {
        for (size_t i = 0; i < MOST_MARKS / 2; i++)
            player->marks.items[i] = player->marks.items[2 * i];
        player->marks.count /= 2;
        player->stride *= 2;
    }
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
    player->frames = player->stated_frames = (size_t)line.values[0];
    return true;
}

bool tank_player_open(TankPlayer *player, Scanner scanner, Error *error) {
    *player = (TankPlayer){.path = memory_copy_text(scanner.name), .scanner = scanner, .stride = 1};
    player->scanner.name = player->path;
    bool good = read_header(player, error);
    while (good && player->next_index == 0)
        good = read_line(player, error);
    if (!good)
        tank_player_close(player);
    return good;
}

void tank_player_close(TankPlayer *player) {
    scanner_close(&player->scanner);
    free(player->path);
    array_free(&player->marks);
    tank_frame_free(&player->shown);
    tank_frame_free(&player->reading);
    *player = (TankPlayer){0};
}

bool tank_player_approach(TankPlayer *player, size_t index, int64_t *byte_budget) {
    if (index == player->shown_index || index >= player->frames)
        return index == player->shown_index;
    size_t mark = index / player->stride < player->marks.count ? index / player->stride : player->marks.count - 1;
    if (index < player->next_index || mark * player->stride > player->next_index || player->scanner.failed) {
        player->next_index = mark * player->stride;
        player->place = AT_FISH_COUNT;
        scanner_return_to(&player->scanner, player->marks.items[mark], &player->fault);
    }
    int64_t start = scanner_mark(&player->scanner).offset;
    bool good = true;
    while (good && player->next_index <= index && scanner_mark(&player->scanner).offset - start <= *byte_budget)
        good = read_line(player, &player->fault);
    *byte_budget -= scanner_mark(&player->scanner).offset - start;
    if (!good) {
        player->frames = player->next_index > 0 ? player->next_index : 1;
        player->fault_offset = scanner_mark(&player->scanner).offset;
    }
    return good && index == player->shown_index;
}

bool tank_player_show(TankPlayer *player, size_t index, int64_t byte_budget) {
    return tank_player_approach(player, index, &byte_budget);
}
