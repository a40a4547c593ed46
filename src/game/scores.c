#include "game/scores.h"

#include "base/caps.h"
#include "formats/number.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_SCORES = 5000, KEY_DIGITS = 16 };

static void take_out(Scores *scores, size_t index) {
    memmove(scores->items + index, scores->items + index + 1, (--scores->count - index) * sizeof(Score));
}

static size_t oldest_of(const Scores *scores) {
    size_t oldest = 0;
    for (size_t i = 1; i < scores->count; i++)
        oldest = scores->items[i].date < scores->items[oldest].date ? i : oldest;
    return oldest;
}

static void keep_within_limits(Scores *scores, uint64_t table) {
    for (size_t i = 0, place = 0; i < scores->count; i++)
        if (scores->items[i].table == table && ++place > BEST_SCORES)
            take_out(scores, i);
    if (scores->count > MOST_SCORES)
        take_out(scores, oldest_of(scores));
}

static bool is_before(const Score *a, const Score *b) {
    return a->points > b->points || (a->points == b->points && a->date < b->date);
}

static const Score *find_game(const Scores *scores, uint64_t table, int64_t date) {
    FOR_EACH (const Score, score, scores)
        if (score->table == table && score->date == date)
            return score;
    return NULL;
}

int64_t scores_free_date(const Scores *scores, uint64_t table, int64_t now) {
    while (find_game(scores, table, now))
        now++;
    return now;
}

int scores_note(Scores *scores, Score score) {
    const Score *same = find_game(scores, score.table, score.date);
    if (same && same->points < score.points)
        take_out(scores, (size_t)(same - scores->items));
    else if (same)
        score = *same;
    size_t index = 0;
    int place = 1;
    for (; index < scores->count && !is_before(&score, &scores->items[index]); index++) {
        const Score *other = &scores->items[index];
        if (other->table == score.table && !is_before(other, &score))
            return place;
        place += other->table == score.table;
    }
    if (place > BEST_SCORES || score.points <= 0)
        return 0;
    array_push(scores, score);
    memmove(scores->items + index + 1, scores->items + index, (scores->count - 1 - index) * sizeof score);
    scores->items[index] = score;
    keep_within_limits(scores, score.table);
    return place;
}

int scores_of_table(const Scores *scores, uint64_t table, Score *best) {
    int count = 0;
    FOR_EACH (const Score, score, scores)
        if (score->table == table && count < BEST_SCORES)
            best[count++] = *score;
    return count;
}

int64_t scores_best(const Scores *scores, uint64_t table) {
    Score best[BEST_SCORES];
    return scores_of_table(scores, table, best) > 0 ? best[0].points : 0;
}

static bool read_score(char *line, void *scores, Error *error) {
    const int base = 16;
    const char *key = text_take_word(&line), *points_word = text_take_word(&line);
    double points = 0, date = 0;
    if (!*line || strlen(key) != KEY_DIGITS || key[strspn(key, "0123456789abcdef")])
        return error_set(error, "expected a table's key, a score and its date");
    if (!number_parse(points_word, &(NumberRange){"the score", 1, MAX_MAGNITUDE, true}, &points, error) ||
        !number_parse(line, &(NumberRange){"the date", 0, 1e11, true}, &date, error))
        return false;
    scores_note(scores, (Score){strtoull(key, NULL, base), (int64_t)points, (int64_t)date});
    return true;
}

static void write_scores(FILE *file, const void *any) {
    const Scores *scores = any;
    FOR_EACH (const Score, score, scores)
        fprintf(file, "%0*" PRIx64 " %" PRId64 " %" PRId64 "\n", KEY_DIGITS, score->table, score->points, score->date);
}

const Ledger scores_ledger = {"scores", 1, read_score, write_scores};
