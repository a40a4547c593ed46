/* A theory of the forces in another program: a form for each aspect of them, and a scale for each weight. */
#pragma once

#include "check/checklist.h"
#include "sim/boids/boids.h"

/* The four forces, and then the damping, which has a scale as they do. */
typedef enum { TERM_COLLISION, TERM_CENTERING, TERM_VELOCITY, TERM_HUNGER, TERMS, SCALE_DAMPING = TERMS, SCALES } Term;

/* As the header of a tank input calls their weights. */
extern const char *const term_names[TERMS];
extern const ProgramPart term_parts[TERMS];

/* The first three are the formulas of those terms. Form 0 of each is fishtank's own. */
typedef enum {
    ASPECT_PICK = TERM_HUNGER, /* which of the fish in range are heeded */
    ASPECT_RANGE,
    ASPECT_ITSELF, /* whether a fish is in its own means */
    ASPECT_SIGHT,
    ASPECT_DIVISOR, /* from here on they are conventions: a bit for centering by N + 1, and one for matching */
    ASPECT_APPETITE,
    ASPECT_PACE, /* 1 if the steps to a frame are those that the distances show, and not those of the frame rate */
    ASPECTS
} Aspect;

enum { RANGE_CUBE = 1 };
enum { DIVISOR_CENTERING = 1, DIVISOR_MATCHING = 2, DIVISOR_BOTH = 3 };

typedef enum {
    APPETITE_NEAREST,  /* toward the nearest piece, within the food range if there is one */
    APPETITE_NONE,     /* food is ignored */
    APPETITE_IN_SIGHT, /* toward the nearest piece within neighbor_radius */
    APPETITE_ANY,      /* toward any one piece in range, or the nearest, or none */
    APPETITES
} Appetite;

/* What a boid sees of those that come before it in the same step. */
typedef enum {
    SEES_OLD_STATE,
    SEES_NEW_STATE,
    SEES_BOUNCED_VELOCITY, /* only the positions were copied before the step */
    SEES_NEW_VELOCITY,     /* the positions have a loop of their own */
    SEES_NEW_BY_OLD_MAP,   /* the new state, of neighbours found where they were: a tree is built once a step */
    SIGHTS
} Sight;

/* One form that an aspect may take. The members after the words are for the aspects that their comments name. */
typedef struct {
    const char *deed; /* "The program seems to ..." */
    const char *formula;
    double (*range)(double radius); /* range */
    Cause cause;

    int power;                                     /* collision: of the distance, that p - pj is divided by */
    enum { LESS_NONE, LESS_ONCE, LESS_EACH } less; /* centering and matching: how often the fish's own is taken off */
    int extra;                                     /* pick: how many more than num_neighbors - 1 */
    bool is_mean, is_unit;                         /* a term: its sum is divided by N, and the result made a unit */
    bool takes_all, takes_first;                   /* pick: there is no limit; they are the first in the file */
    bool has_place_for_itself;                     /* pick: it is one of those first ones, and then left out */
    bool is_cube;                                  /* range */
} Form;

int aspect_forms(Aspect aspect);
/* Of an aspect that is no convention. */
const Form *aspect_form(Aspect aspect, int form);

/* Slips in v = (v + dt * F / mass) * damping, each of which scales all the forces. */
enum { GAIN_NO_MASS = 1, GAIN_NO_DT = 2, GAIN_DAMPS_FIRST = 4, GAIN_OTHER = 8, GAINS };

typedef struct {
    int forms[ASPECTS];
    double scales[SCALES]; /* over the file's */
    double slack[SCALES];  /* how far one may be out */
    /* How the scales are accounted for: */
    double gain;    /* that every force is given */
    unsigned slips; /* the GAIN bits that make it */
    unsigned own;   /* a bit for each scale that is wrong on its own */
} Theory;

#define UNSEEN_SLACK 0.5 /* above this part of its gain, a force is too weak for its weight to be told */

/* The model itself, under the conventions of a theory. NULL for fishtank's own. */
Theory theory_right(const Theory *conventions);
const Form *theory_form(const Theory *theory, Aspect aspect);
bool theories_agree(const Theory *a, const Theory *b);

/* Lists each way of accounting for scales that have been measured, and returns how many there are. */
size_t theory_accounts(const Theory *measured, const TankModel *model, Theory accounts[GAINS]);
/* How much it supposes: less for a usual mistake than for a number that had to be fitted. */
int theory_cost(const Theory *theory, const TankModel *model);
/* Marks each mistake of a theory as wrong, in words. */
void theory_tell(const Theory *theory, const TankModel *model, Checklist *list);
/* Names the divisor, if these are the bits that it could be told for. */
void theory_tell_divisor(const Theory *theory, int known, Checklist *list);
