/* A student's boids, which shares no code with ours or the checker's, and into which mistakes can be planted. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef enum {
    USUAL,
    UNUSUAL,       /* it is none of the variants that the check of an output knows */
    SHOWN_BY_RUNS, /* an output alone cannot show it, or cannot be read */
} Rarity;

typedef struct {
    const char *name;
    const char *part;   /* that it is a mistake in */
    const char *causes; /* that would be true of it, each between spaces; "unknown" is true of any */
    int slot;           /* a program has at most one mistake of each */
    Rarity rarity;
} Mistake;

extern const Mistake pupil_mistakes[];
extern const int pupil_mistake_count;

/* `habits` has words between spaces: the names of mistakes, a few more that pupil.c knows, and these conventions.
 *   floats  n+1  late  food-first  eats-at-once  no-food  food-in-range  food-any  old-header
 *   format=%.4f  steps=2 (to a frame)  hunger=2 (times)  centering=1.002  kick=9 (fish 0, on its way to that frame) */
void pupil_run(const char *habits, FILE *in, FILE *out);
/* Whether a word is among some others. */
bool pupil_has(const char *words, const char *word);

/* Makes up a program with so many mistakes, under random conventions. */
void pupil_draw(unsigned seed, int mistakes, Rarity rarest, char *habits, size_t size);

/* How reports have fared. All but the first two count parts. */
typedef struct {
    int programs, exact; /* the second have every planted part wrong, and every other ok */
    int planted, found, unclear, missed;
    int blamed;       /* called wrong, with no mistake in them */
    int false_causes; /* `cause:` lines */
} PupilScore;

/* Prints each false finding, and with `is_verbose` each part that is not found. */
void pupil_score(const char *habits, const char *report, bool is_verbose, PupilScore *score);
void pupil_print_score(const char *title, const PupilScore *score);
