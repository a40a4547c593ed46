#include "modes/faces/freehand.h"

enum { MOST_POINTS = 800, SMOOTHINGS = 6 };
enum { CORNER_ARM = 3 };      /* points to either side of a corner, between which its angle is taken */
#define CORNER_COSINE 0.3     /* a sharper turn than about 72 degrees is a corner */
#define STRAIGHT_ENOUGH 0.025 /* of its length: a stroke that strays no further was meant to be straight */
#define FLATTEST_RADIUS 40.0  /* m; anything flatter is a wall */

static double distance(Vec2 a, Vec2 b) {
    return vec2_length(vec2_sub(a, b));
}

static Points evenly_spaced(const Points *stroke, double least_step) {
    Points even = {0};
    double length = 0;
    for (size_t i = 1; i < stroke->count; i++)
        length += distance(stroke->items[i - 1], stroke->items[i]);
    double step = length / clamp(round(length / least_step), 1, MOST_POINTS), next = step, passed = 0;
    array_push(&even, stroke->items[0]);
    for (size_t i = 1; i < stroke->count; i++) {
        Vec2 from = stroke->items[i - 1], along = vec2_sub(stroke->items[i], from);
        double own = vec2_length(along);
        while (next < passed + own && next < length - step / 2) {
            array_push(&even, vec2_add_scaled(from, along, (next - passed) / own));
            next += step;
        }
        passed += own;
    }
    array_push(&even, stroke->items[stroke->count - 1]);
    return even;
}

static double cosine_at(const Vec2 *points, size_t index, size_t arm) {
    return vec2_dot(vec2_unit(vec2_sub(points[index], points[index - arm])),
                    vec2_unit(vec2_sub(points[index + arm], points[index])));
}

/* The index of the first corner, or else of the last point. */
static size_t next_corner(const Vec2 *points, size_t count) {
    for (size_t i = CORNER_ARM; i + CORNER_ARM < count; i++) {
        if (cosine_at(points, i, CORNER_ARM) >= CORNER_COSINE)
            continue;
        while (i + 1 + CORNER_ARM < count && cosine_at(points, i + 1, CORNER_ARM) < cosine_at(points, i, CORNER_ARM))
            i++;
        return i;
    }
    return count - 1;
}

/* Takes out the tremble of a hand. The ends stay. */
static void smooth(Vec2 *points, size_t count) {
    for (int pass = 0; pass < SMOOTHINGS; pass++) {
        Vec2 before = points[0];
        for (size_t i = 1; i + 1 < count; i++) {
            Vec2 own = points[i];
            points[i] = vec2_scale(vec2_add_scaled(vec2_add(before, points[i + 1]), own, 2), 0.25);
            before = own;
        }
    }
}

/* The piece that leaves one point along a unit vector, and comes to another. */
static Fixture piece_from(Vec2 from, Vec2 heading, Vec2 to) {
    Vec2 chord = vec2_sub(to, from);
    double aside = vec2_cross(heading, chord), degrees = 2 * maths_atan2(aside, vec2_dot(heading, chord)) / DEGREE;
    if (vec2_dot(chord, chord) >= 2 * fabs(aside) * FLATTEST_RADIUS)
        return (Fixture){.kind = FIXTURE_WALL, .wall = {from, to}};
    return (Fixture){.kind = FIXTURE_ARC,
                     .arc = degrees > 0 ? arc_between(from, to, degrees) : arc_between(to, from, -degrees)};
}

/* Some pieces, and how the last of them ends. */
typedef struct {
    Fixture pieces[2];
    int count;
    Vec2 heading;
} Fit;

static Fit one_piece(Vec2 from, Vec2 heading, Vec2 to) {
    Vec2 chord = vec2_unit(vec2_sub(to, from));
    return (Fit){
        {piece_from(from, heading, to)}, 1, vec2_sub(vec2_scale(chord, 2 * vec2_dot(heading, chord)), heading)};
}

/* A biarc: two arcs that take a given heading at each end. Of the many, this has four tangents of one length. */
static Fit two_pieces(Vec2 from, Vec2 heading, Vec2 to, Vec2 last_heading) {
    Vec2 chord = vec2_sub(to, from);
    double along = vec2_dot(chord, vec2_add(heading, last_heading)), bend = 2 * (1 - vec2_dot(heading, last_heading));
    double tangent = vec2_dot(chord, chord) / (along + sqrt(square(along) + greater(bend, 0) * vec2_dot(chord, chord)));
    Vec2 first = vec2_add_scaled(from, heading, tangent), second = vec2_add_scaled(to, last_heading, -tangent);
    Vec2 joint = vec2_scale(vec2_add(first, second), 0.5);
    return (Fit){
        {piece_from(from, heading, joint), piece_from(joint, vec2_unit(vec2_sub(second, first)), to)}, 2, last_heading};
}

static double length_of(const Fixture *piece) {
    return piece->kind == FIXTURE_WALL ? distance(piece->wall.from, piece->wall.to)
                                       : arc_sweep(&piece->arc) * DEGREE * piece->arc.radius;
}

/* Whether it passes near to all of the points, and makes no detour. */
static bool follows(const Fit *fit, const Vec2 *points, size_t count, double tolerance) {
    double spare = 2 * tolerance;
    for (size_t i = 1; i < count; i++) {
        if (lesser(fixture_distance(&fit->pieces[0], points[i]),
                   fixture_distance(&fit->pieces[fit->count - 1], points[i])) > tolerance)
            return false;
        spare += 1.05 * distance(points[i - 1], points[i]);
    }
    for (int i = 0; i < fit->count; i++)
        spare -= fixture_is_valid(&fit->pieces[i]) ? length_of(&fit->pieces[i]) : INFINITY;
    return spare >= 0;
}

static Vec2 heading_at(const Vec2 *points, size_t count, size_t index) {
    const size_t arm = 2;
    return vec2_unit(
        vec2_sub(points[index + arm < count ? index + arm : count - 1], points[index > arm ? index - arm : 0]));
}

/* The heading of the circle through the first, the middle and the last of some points, as it sets out. */
static Vec2 heading_of_circle(const Vec2 *points, size_t count) {
    Vec2 near = vec2_sub(points[count / 2], points[0]), far = vec2_sub(points[count - 1], points[0]);
    return vec2_unit(vec2_sub(vec2_scale(near, vec2_dot(far, far)), vec2_scale(far, vec2_dot(near, near))));
}

static bool fit_at_once(const Vec2 *points, size_t count, double tolerance, Fit *fit) {
    Vec2 from = points[0], to = points[count - 1];
    *fit = (Fit){{{.kind = FIXTURE_WALL, .wall = {from, to}}}, .count = 1};
    if (follows(fit, points, count, greater(tolerance, STRAIGHT_ENOUGH * distance(from, to))))
        return true;
    *fit = one_piece(from, heading_of_circle(points, count), to);
    return follows(fit, points, count, tolerance);
}

static void add_pieces(Fixtures *pieces, const Fit *fit) {
    for (int i = 0; i < fit->count; i++)
        if (fixture_is_valid(&fit->pieces[i]))
            array_push(pieces, fit->pieces[i]);
}

/* From one corner to the next. Each biarc goes as far as it can, and the next takes up its heading. */
static void fit_between_corners(Vec2 *points, size_t count, double tolerance, Fixtures *pieces) {
    enum { MOST_MISSES = 12 };
    Fit best;
    smooth(points, count);
    if (fit_at_once(points, count, tolerance, &best)) {
        add_pieces(pieces, &best);
        return;
    }
    Vec2 heading = heading_at(points, count, 0);
    for (size_t first = 0, reached = 0; first + 1 < count; first = reached) {
        best = one_piece(points[first], heading, points[reached = first + 1]);
        for (size_t last = first + 2; last < count && last < reached + MOST_MISSES; last++) {
            Fit fit = one_piece(points[first], heading, points[last]);
            if (last + 1 < count || !follows(&fit, points + first, last - first + 1, tolerance))
                fit = two_pieces(points[first], heading, points[last], heading_at(points, count, last));
            if (follows(&fit, points + first, last - first + 1, tolerance)) {
                best = fit;
                reached = last;
            }
        }
        add_pieces(pieces, &best);
        heading = best.heading;
    }
}

Fixtures freehand_fit(const Points *stroke, double tolerance) {
    Fixtures pieces = {0};
    Points points = evenly_spaced(stroke, tolerance);
    for (size_t first = 0; first + 1 < points.count;) {
        size_t corner = next_corner(points.items + first, points.count - first);
        fit_between_corners(points.items + first, corner + 1, tolerance, &pieces);
        first += corner;
    }
    array_free(&points);
    return pieces;
}
