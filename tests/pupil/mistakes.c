/* The mistakes that can be planted, and the marking of a report on them. */
#include "pupil.h"

#include <stdint.h>
#include <string.h>

enum { READ, FRAMES, MOVE, DAMP, MASS, DT, LIMIT, WALL, FLIP, PICK, RANGE, FEW, PUSH, PULL, MATCH, ORDER, SLOTS };

const Mistake pupil_mistakes[] = {
    {"vx-zero", "reading", " misread ", READ, USUAL},
    {"vy-unsigned", "reading", " misread ", READ, USUAL},
    {"fixed-dt", "reading", " header-ignored ", READ, SHOWN_BY_RUNS},
    {"fixed-radius", "reading", " header-ignored ", RANGE, SHOWN_BY_RUNS},
    {"fixed-mass", "reading", " header-ignored ", MASS, SHOWN_BY_RUNS},
    {"fixed-damping", "reading", " header-ignored ", DAMP, SHOWN_BY_RUNS},
    {"frame-short", "frames", " frame-count ", FRAMES, USUAL},
    {"frame-extra", "frames", " frame-count ", FRAMES, USUAL},
    {"frame-fewer", "frames", " frame-count ", FRAMES, SHOWN_BY_RUNS},
    {"no-food-count", "frames", " output-form ", FRAMES, SHOWN_BY_RUNS},
    {"move-twice", "move", " move-factor ", MOVE, USUAL},
    {"move-no-dt", "move", " move-factor ", MOVE, USUAL},
    {"move-old", "move", " move-old-velocity ", MOVE, USUAL},
    {"move-mean", "move", " move-old-velocity ", MOVE, USUAL},
    {"no-damping", "damping", " damping-factor ", DAMP, USUAL},
    {"damp-twice", "damping", " damping-factor ", DAMP, USUAL},
    {"damp-first", "damping", " damping-first ", DAMP, USUAL},
    {"no-mass", "acceleration", " no-mass ", MASS, USUAL},
    {"no-dt", "acceleration", " weights ", DT, USUAL},
    {"force-kept", "acceleration", " force-kept ", DT, UNUSUAL},
    {"top-speed", "acceleration", " speed-limit ", LIMIT, USUAL},
    {"top-axes", "acceleration", " speed-limit ", LIMIT, USUAL},
    {"top-force", "acceleration", " force-limit ", LIMIT, UNUSUAL},
    {"not-put-back", "walls", " wall-not-put-back ", WALL, USUAL},
    {"mirror", "walls", " wall-not-put-back ", WALL, USUAL},
    {"look-ahead", "walls", " wall-not-put-back ", WALL, USUAL},
    {"wrap", "walls", " wall-bounce ", WALL, USUAL},
    {"soft", "walls", " wall-bounce wall-not-put-back ", WALL, USUAL},
    {"soft-margin", "walls", " wall-bounce wall-not-put-back wall-place ", WALL, USUAL},
    {"lossy", "walls", " wall-bounce ", WALL, USUAL},
    {"big-tank", "walls", " wall-place wall-bounce wall-not-put-back ", WALL, USUAL},
    {"small-tank", "walls", " wall-place wall-not-put-back ", WALL, USUAL},
    {"flip-all", "walls", " wall-flips-all ", FLIP, USUAL},
    {"no-limit", "neighbours", " neighbour-count ", PICK, USUAL},
    {"first-found", "neighbours", " neighbour-not-nearest ", PICK, USUAL},
    {"one-more", "neighbours", " neighbour-count ", PICK, USUAL},
    {"one-fewer", "neighbours", " neighbour-count ", PICK, USUAL},
    {"farthest", "neighbours", "", PICK, UNUSUAL},
    {"cube", "neighbours", " neighbour-range ", RANGE, USUAL},
    {"range-root", "neighbours", " neighbour-range ", RANGE, USUAL},
    {"range-short", "neighbours", " neighbour-range ", RANGE, UNUSUAL},
    {"itself", "neighbours", " neighbour-count ", FEW, USUAL},
    {"nan-alone", "neighbours", " not-a-number ", FEW, USUAL},
    {"crash-few", "neighbours", " crash ", FEW, SHOWN_BY_RUNS},
    {"power-2", "collision", " collision-power ", PUSH, USUAL},
    {"power-1", "collision", " collision-power ", PUSH, USUAL},
    {"attracts", "collision", " weights ", PUSH, USUAL},
    {"no-collision", "collision", " weights ", PUSH, USUAL},
    {"push-mean", "collision", " collision-formula weights ", PUSH, USUAL},
    {"push-nearest", "collision", "", PUSH, UNUSUAL},
    {"push-softened", "collision", "", PUSH, UNUSUAL},
    {"not-unit", "centering", " centering-length ", PULL, USUAL},
    {"to-the-mean", "centering", " centering-formula ", PULL, USUAL},
    {"pull-double", "centering", " weights ", PULL, USUAL},
    {"pull-each", "centering", "", PULL, UNUSUAL},
    {"summed", "matching", " matching-sum weights ", MATCH, USUAL},
    {"not-relative", "matching", " matching-formula ", MATCH, USUAL},
    {"match-unit", "matching", " matching-formula ", MATCH, USUAL},
    {"match-half", "matching", " weights ", MATCH, USUAL},
    {"match-weighted", "matching", "", MATCH, UNUSUAL},
    {"in-place", "order", " in-place ", ORDER, USUAL},
    {"steers-in-place", "order", " in-place ", ORDER, USUAL},
    {"in-place-old-map", "order", " in-place ", ORDER, USUAL},
};
const int pupil_mistake_count = sizeof pupil_mistakes / sizeof *pupil_mistakes;

static int below(uint64_t *state, int count) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (int)((*state >> 33) % (uint64_t)count);
}

static void add(char *habits, size_t size, const char *word) {
    snprintf(habits + strlen(habits), size - strlen(habits), "%s ", word);
}

/* One would undo the other, or leave it nothing to spoil. */
static bool clash(const char *habits, const char *name) {
    static const char *const pairs[][2] = {{"flip-all", "wrap"},        {"flip-all", "soft"},
                                           {"flip-all", "soft-margin"}, {"fixed-dt", "move-no-dt"},
                                           {"fixed-dt", "no-damping"},  {"itself", "match-weighted"},
                                           {"itself", "summed"}};
    bool found = false;
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        for (int side = 0; side < 2; side++)
            found |= strcmp(name, pairs[i][side]) == 0 && pupil_has(habits, pairs[i][!side]);
    return found;
}

void pupil_draw(unsigned seed, int mistakes, Rarity rarest, char *habits, size_t size) {
    static const char *const conventions[][4] = {{"", "", "", "floats"},
                                                 {"", "", "", "n+1"},
                                                 {"", "", "late", "late"},
                                                 {"", "", "", "food-first"},
                                                 {"", "", "", "eats-at-once"},
                                                 {"", "no-food", "food-in-range", "food-any"},
                                                 {"format=%g", "format=%g", "format=%f", "format=%.9g"}};
    uint64_t state = (uint64_t)seed * 2654435761U + (uint64_t)mistakes;
    unsigned taken = 0;
    habits[0] = '\0';
    below(&state, 2);
    for (size_t i = 0; i < sizeof conventions / sizeof *conventions; i++) {
        const char *word = conventions[i][below(&state, 4)];
        if (*word)
            add(habits, size, word);
    }
    while (mistakes > 0) {
        const Mistake *mistake = &pupil_mistakes[below(&state, pupil_mistake_count)];
        if (taken >> mistake->slot & 1 || mistake->rarity > rarest || clash(habits, mistake->name))
            continue;
        taken |= 1U << mistake->slot;
        add(habits, size, mistake->name);
        mistakes--;
    }
}

static bool is_planted_in(const char *habits, const char *part) {
    bool found = false;
    for (int i = 0; i < pupil_mistake_count; i++)
        found |= strcmp(pupil_mistakes[i].part, part) == 0 && pupil_has(habits, pupil_mistakes[i].name);
    return found;
}

/* Speeds that grow without bound end as nan, whatever the mistake was. */
static bool is_true(const char *habits, const char *cause, const char *report) {
    bool found = strcmp(cause, "unknown") == 0 || (strcmp(cause, "not-a-number") == 0 && strstr(report, "is lost at"));
    for (int i = 0; i < pupil_mistake_count; i++)
        found |= pupil_has(habits, pupil_mistakes[i].name) && pupil_has(pupil_mistakes[i].causes, cause);
    return found;
}

void pupil_score(const char *habits, const char *report, bool is_verbose, PupilScore *score) {
    bool is_exact = true;
    for (const char *line = report; line; line = strchr(line + 1, '\n')) {
        char name[32], status[16];
        if (sscanf(line, "\ncause: %31s", name) == 1 && line[1] == 'c' && !is_true(habits, name, report)) {
            score->false_causes++;
            fprintf(stderr, "false cause %s: %s\n", name, habits);
        }
        if (line[1] != 'p' || sscanf(line, "\npart %31[a-z]: %15s", name, status) != 2)
            continue;
        bool is_planted = is_planted_in(habits, name), is_wrong = status[0] == 'w', is_ok = status[0] == 'o';
        is_exact &= is_planted ? is_wrong : is_ok;
        score->planted += is_planted;
        score->found += is_planted && is_wrong;
        score->missed += is_planted && is_ok;
        score->unclear += is_planted && !is_wrong && !is_ok;
        score->blamed += !is_planted && is_wrong;
        if (is_planted ? is_verbose && !is_wrong : is_wrong || (is_verbose && !is_ok))
            fprintf(stderr, "%s %s %s: %s\n", is_planted ? "planted" : "innocent", name, status, habits);
    }
    score->programs++;
    score->exact += is_exact;
}

void pupil_print_score(const char *title, const PupilScore *score) {
    fprintf(stderr,
            "%s: %d programs, %d exact; %d parts planted: %d wrong, %d unclear, %d ok; %d blamed, %d false causes\n",
            title, score->programs, score->exact, score->planted, score->found, score->unclear, score->missed,
            score->blamed, score->false_causes);
}
