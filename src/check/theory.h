/* A theory of what another program does: the model, with its conventions and perhaps some mistakes. */
#pragma once

#include <stdbool.h>

typedef enum { TERM_COLLISION, TERM_CENTERING, TERM_VELOCITY, TERM_HUNGER, TERMS } Term;

/* As the header of a tank input calls their weights. */
extern const char *const term_names[TERMS];

typedef enum {
    APPETITE_NEAREST,  /* toward the nearest piece, within the food range if there is one */
    APPETITE_NONE,     /* food is ignored */
    APPETITE_IN_SIGHT, /* toward the nearest piece within neighbor_radius */
    APPETITE_ANY,      /* toward any one piece in range, or the nearest, or none */
    APPETITES
} Appetite;

/* Where right programs differ. Zeroed, they are fishtank's own. */
typedef struct {
    Appetite appetite;
    bool divides_by_one_more;
    bool has_own_pace; /* the steps to a frame are those that the distances show, and not those of the frame rate */
} Conventions;

typedef enum {
    CAUSE_IN_PLACE,
    CAUSE_NEIGHBOUR_COUNT,
    CAUSE_CENTERING_LENGTH,
    CAUSE_COLLISION_POWER,
    CAUSE_NO_MASS,
    CAUSE_DAMPING_FIRST,
    CAUSE_WALL_FLIPS_ALL,
    CAUSE_WEIGHTS,
    CAUSE_UNKNOWN,
    CAUSES
} Cause;

typedef unsigned Causes; /* a bit for each */
#define CAUSE_BIT(cause) (1U << (cause))

extern const char *const cause_names[CAUSES];

/* What a boid sees of those that come before it in the same step. */
typedef enum {
    SEES_OLD_STATE,
    SEES_NEW_STATE,
    SEES_BOUNCED_VELOCITY, /* only the positions were copied before the step */
    SEES_NEW_VELOCITY,     /* the positions have a loop of their own */
    SEES_NEW_BY_OLD_MAP,   /* the new state, of neighbours found where they were: a tree is built once a step */
    SIGHTS
} Sight;

typedef enum { COUNTS_RIGHT, COUNTS_ONE_MORE, COUNTS_ONE_FEWER, COUNTS_ITSELF, COUNTINGS } Counting;

enum { RIGHT_POWER = 3, POWERS = 5 };

typedef struct {
    Conventions conventions;
    Sight sight;
    Counting counting;
    int power; /* of the distance, that p - pj is divided by */
    bool keeps_centering_length, wall_flips_all;
    /* These two only scale all the forces, so they are in the weights as well. */
    bool omits_mass, damps_first;
    unsigned fitted;       /* a bit for each term whose weight has been fitted */
    double weights[TERMS]; /* over the file's */
    double slack[TERMS];   /* how far a fitted weight may be out */
} Theory;

Theory theory_without_mistakes(Conventions conventions);
/* Every convention with every set of mistakes of form, at the file's weights. The appetite changes fastest. */
enum { FORMS = APPETITES * 2 * 2 * 2 * POWERS * 2 * COUNTINGS * SIGHTS };
Theory theory_numbered(int number);
Causes theory_causes(const Theory *theory);
/* How much it supposes: one for each mistake, and for each fitted weight. */
int theory_cost(const Theory *theory);
bool theories_agree(const Theory *a, const Theory *b);
