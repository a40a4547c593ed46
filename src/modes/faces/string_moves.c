#include "modes/faces/string_moves.h"

enum {
    MOST_RELAXED = 400000 /* strings and pairs, in all the sweeps of a pull */,
    MOST_SWEEPS = 2000,
    MOST_PUSHED = 32
};
#define CLEARANCE 1e-4 /* of touching, between faces that have been pushed apart */

static StringMove standing_still(const Faces *world) {
    StringMove move = {0};
    array_resize(&move.places, world->faces.count);
    for (size_t i = 0; i < world->faces.count; i++)
        move.places.items[i] = world->faces.items[i].position;
    return move;
}

static void list_moved(StringMove *move, const Faces *world) {
    for (uint32_t i = 0; i < world->faces.count; i++)
        if (string_move_takes(move, world, i))
            array_push(&move->moved, i);
}

void string_move_free(StringMove *move) {
    array_free(&move->places);
    array_free(&move->moved);
}

/* ---- Pulling: each string that is too long, and each pair that is too close, is put right in turn ---- */

/* Moves two points along their line until they are so far apart. `share` of the way is the first one's. */
static void set_apart(Vec2 *a, Vec2 *b, double distance, double share) {
    Vec2 offset = vec2_sub(*b, *a), excess = vec2_sub(offset, vec2_scale(vec2_unit(offset), distance));
    *a = vec2_add_scaled(*a, excess, share);
    *b = vec2_add_scaled(*b, excess, share - 1);
}

static double distance_between(const Vec2 *a, const Vec2 *b) {
    return vec2_length(vec2_sub(*a, *b));
}

static void keep_inside(const Faces *world, const Face *face, Vec2 *place) {
    Vec2 half = faces_half(world);
    if (!world->is_open)
        *place = (Vec2){clamp(place->x, face->radius - half.x, faces_right(world) - face->radius),
                        clamp(place->y, face->radius - half.y, half.y - face->radius)};
}

/* A string that is being drawn in counts as having the length that it has now. Returns whether anything was wrong. */
static bool relax(const Faces *world, const Indices *pushed, Vec2 *places, bool is_backward) {
    const Face *faces = world->faces.items;
    bool was_wrong = false;
    for (size_t i = 0; i < world->ties.count; i++) {
        const Tie *tie = &world->ties.items[is_backward ? world->ties.count - 1 - i : i];
        Segment ends = faces_tie_ends(world, tie);
        Vec2 anchor = tie->anchor, *a = &places[tie->ends[0]],
             *b = tie->ends[1] == NO_BODY ? &anchor : &places[tie->ends[1]];
        double length = greater(tie->length, distance_between(&ends.from, &ends.to));
        if (tie_is_bond(tie) || distance_between(a, b) <= length * (1 + 1e-9))
            continue;
        set_apart(a, b, length, b == &anchor ? 1 : 0.5);
        keep_inside(world, &faces[tie->ends[0]], a);
        if (b != &anchor)
            keep_inside(world, &faces[tie->ends[1]], b);
        was_wrong = true;
    }
    FOR_EACH (const uint32_t, a, pushed) {
        for (const uint32_t *b = pushed->items; b < a; b++) {
            double touching = faces[*a].radius + faces[*b].radius;
            if (distance_between(&places[*a], &places[*b]) >= touching - FACES_TOUCHING)
                continue;
            set_apart(&places[*a], &places[*b], touching * (1 + CLEARANCE), 0.5);
            keep_inside(world, &faces[*a], &places[*a]);
            keep_inside(world, &faces[*b], &places[*b]);
            was_wrong = true;
        }
    }
    return was_wrong;
}

/* The faces on strings, if they are few. */
static Indices faces_to_push(const Faces *world) {
    Indices pushed = {0};
    FOR_EACH (const Tie, tie, &world->ties) {
        for (int end = 0; end < 2 && !tie_is_bond(tie) && tie->ends[end] != NO_BODY && pushed.count <= MOST_PUSHED;
             end++) {
            bool is_new = true;
            FOR_EACH (const uint32_t, index, &pushed)
                is_new &= *index != tie->ends[end];
            if (is_new)
                array_push(&pushed, tie->ends[end]);
        }
    }
    pushed.count = pushed.count <= MOST_PUSHED ? pushed.count : 0;
    return pushed;
}

/* The string that a face hangs from a point by, if a place is near to where that is taut or beyond; or NULL. */
static const Tie *swing_toward(const Faces *world, const Face *face, Vec2 to) {
    const double near = 0.75; /* of its length */
    FOR_EACH (const Tie, tie, &world->ties)
        if (&world->faces.items[tie->ends[0]] == face && tie->ends[1] == NO_BODY &&
            distance_between(&to, &tie->anchor) > near * tie->length)
            return tie;
    return NULL;
}

static Vec2 kept_taut(const Tie *swing, Vec2 place) {
    return swing ? vec2_add_scaled(swing->anchor, vec2_unit(vec2_sub(place, swing->anchor)), swing->length) : place;
}

/* The face is led there in steps of under its radius, so that it pushes its neighbours and does not jump them. */
StringMove string_move_by_pulling(const Faces *world, const FaceRules *rules, const Face *face, Vec2 to) {
    StringMove move = standing_still(world);
    Indices pushed = rules->ghosts ? (Indices){0} : faces_to_push(world);
    Vec2 *places = move.places.items, *held = &places[face - world->faces.items];
    const Tie *swing = swing_toward(world, face, to);
    to = kept_taut(swing, to);
    size_t sweeps = MOST_RELAXED / (world->ties.count + pushed.count * pushed.count / 2 + 1);
    sweeps = sweeps < MOST_SWEEPS ? sweeps : MOST_SWEEPS;
    for (size_t sweep = 0; sweep < sweeps; sweep++) {
        Vec2 way = vec2_sub(to, *held);
        bool is_led = sweep < sweeps / 2;
        double longest = pushed.count > 1 ? face->radius / 4 : INFINITY;
        if (is_led)
            *held = vec2_length(way) > longest ? kept_taut(swing, vec2_add_scaled(*held, vec2_unit(way), longest)) : to;
        keep_inside(world, face, held);
        if (!relax(world, &pushed, places, sweep % 2) && !is_led)
            break;
    }
    array_free(&pushed);
    list_moved(&move, world);
    return move;
}

/* ---- Sliding ---- */

StringMove string_move_by_sliding(const Faces *world, const Tie *string, Vec2 by) {
    StringMove move = standing_still(world);
    move.moved = faces_group_of(world, string->ends[0], false);
    move.slid = by;
    FOR_EACH (const uint32_t, index, &move.moved)
        move.places.items[*index] = vec2_add(move.places.items[*index], by);
    return move;
}

/* ---- What comes of either ---- */

Segment string_move_ends(const StringMove *move, const Faces *world, const Tie *string) {
    Vec2 anchor =
        string_move_takes(move, world, string->ends[0]) ? vec2_add(string->anchor, move->slid) : string->anchor;
    return (Segment){move->places.items[string->ends[0]],
                     string->ends[1] == NO_BODY ? anchor : move->places.items[string->ends[1]]};
}

bool string_move_fits(const StringMove *move, const Faces *world, const FaceRules *rules) {
    const double rounding = 1e-9; /* that a run may leave between faces that touch */
    const Face *faces = world->faces.items;
    FOR_EACH (const uint32_t, index, &move->moved) {
        Vec2 place = move->places.items[*index];
        if (faces_preview_under(world, &(FaceRules){.ghosts = true}, place, faces[*index].radius) != BOUNCE_OK)
            return false;
        for (size_t i = 0; i < world->faces.count && !rules->ghosts; i++) {
            Vec2 offset = vec2_sub(move->places.items[i], place);
            if (i != *index && vec2_dot(offset, offset) < square(faces[i].radius + faces[*index].radius - rounding))
                return false;
        }
    }
    FOR_EACH (const Tie, tie, &world->ties)
        if (tie->ends[1] == NO_BODY && !vec2_within(string_move_ends(move, world, tie).to, MAX_FIXTURE_REACH))
            return false;
    return true;
}
