/* A kd-tree over points in space, for exact searches by radius and for the k nearest.
 * A "slot" is a point's position in tree order, where each node's points lie together. */
#pragma once

#include "base/array.h"
#include "base/dispatch.h"
#include "base/vec.h"

enum { KD_LEAF_POINTS = 24, KD_MAX_DEPTH = 96 };

typedef struct {
    Vec3 position;
    uint32_t id; /* the caller's; of two points equally far away, the lower id counts as nearer */
} KdPoint;

typedef struct {
    Vec3 low, high;      /* the box around its points */
    uint32_t begin, end; /* their slots */
    uint32_t children;   /* the first of two nodes side by side; 0 in a leaf */
    uint32_t lowest_id;
} KdNode;

typedef struct {
    ARRAY(KdPoint) points; /* the caller fills these; kd_tree_build puts them in tree order */
    ARRAY(KdNode) nodes;   /* the root is first */
    Indices leaves;        /* nodes, in tree order */
    FloatArray x, y, z;    /* by slot */
    Indices sides;         /* scratch */
} KdTree;

typedef struct {
    size_t first, count;
} KdRun;

/* The result of a search, and its scratch. One for each thread; zeroed to begin with. */
typedef struct {
    size_t count;
    Indices slots;
    DoubleArray distances_squared;

    /* A "look" is about the work of one distance. With `most_looks` at 0 every search is exact, whatever it costs.
     * Otherwise one that needs more settles for points that are near, if not all or the nearest, and sets `thinned`. */
    size_t most_looks;
    uint64_t looks; /* these two add up over searches, until the caller clears them */
    bool thinned;

    /* For one leaf. */
    uint32_t first_slot;
    Indices forks, leaves; /* the nodes near it */
    Indices candidates;    /* the slots near it, its own first, with their coordinates beside them */
    FloatArray x, y, z;
    double doubt;               /* how far out a distance in floats may be */
    double guess;               /* from kd_tree_guess: the radius that they were gathered for; 0 if they were not */
    Indices shortlist;          /* the candidates that a sieve has passed, */
    FloatArray rough;           /* their squared distances, */
    KdRun runs[KD_LEAF_POINTS]; /* and which of those are for each of its slots */
} KdSearch;

void kd_tree_build(KdTree *tree);
/* The vector part of that. */
LANES_DECLARE(void, kd_node_fit_box, KdNode *node, const KdPoint *points);
void kd_tree_free(KdTree *tree);
void kd_search_free(KdSearch *search);

/* Searching by radius takes two steps, because the points of a leaf can share the walk through the tree. Gather
 * once for a leaf; then, for each of its slots, find the other points at most `radius` away. */
LANES_DECLARE(void, kd_tree_gather, const KdTree *tree, const KdNode *leaf, double radius, KdSearch *search);
LANES_DECLARE(void, kd_tree_within, const KdTree *tree, uint32_t slot, double radius, KdSearch *search);

/* The `wanted` points nearest to `centre` and at most `radius` from it, leaving out the slot `except`. Their order
 * depends only on the tree and the question. */
LANES_DECLARE(void, kd_tree_nearest, const KdTree *tree, Vec3 centre, uint32_t except, size_t wanted, double radius,
              KdSearch *search);

/* The same for the tree's own points, and several times as fast. Guess once for a leaf; then search for its slots. */
LANES_DECLARE(void, kd_tree_guess, const KdTree *tree, const KdNode *leaf, size_t wanted, double radius,
              KdSearch *search);
LANES_DECLARE(void, kd_tree_nearest_to_slot, const KdTree *tree, uint32_t slot, size_t wanted, double radius,
              KdSearch *search);
