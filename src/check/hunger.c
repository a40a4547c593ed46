#include "check/hunger.h"

typedef struct {
    Vec3 offset;
    double distance, doubt;
} Sighting;

/* A program that moves its food first may have moved a piece that no frame shows there. */
static Sighting sight_of(const Piece *piece, Appetite appetite, Vec3 position, double doubt, double part) {
    bool may_have_moved = part > 0 || (appetite == APPETITE_ANY && piece->kind != PIECE_STAYS);
    Vec3 offset = vec3_sub(vec3_add_scaled(piece->position, piece->drift, part), position);
    return (Sighting){offset, vec3_length(offset), doubt + (may_have_moved ? piece->wander : 0)};
}

void hunger_list_pulls(const Leg *leg, const Givens *givens, Appetite appetite, Rough position, double part,
                       Pulls *pulls) {
    pulls->count = 0;
    if (appetite == APPETITE_NONE || leg->pieces.count == 0) {
        array_push(pulls, (Pull){0});
        return;
    }
    /* Until a frame has shown some food, the input's own numbers are all that there is. */
    Digits digits = givens->digits.food.significant > 0 ? givens->digits.food : givens->digits.position;
    double doubt = vec3_length(position.doubt) + vec3_length(rough_as_written(TANK_HALF, digits).doubt);
    double nearest = INFINITY, nearest_moved = INFINITY; /* the most that these distances can be */
    const Piece *end = leg->pieces.items + leg->pieces.count;
    for (const Piece *piece = leg->pieces.items; piece < end; piece++) {
        if (piece->kind == PIECE_COMES || piece->kind == PIECE_GOES ||
            (piece->kind == PIECE_MOVED && appetite != APPETITE_ANY))
            continue;
        Sighting seen = sight_of(piece, appetite, position.value, doubt, part);
        double *least = piece->kind == PIECE_MOVED ? &nearest_moved : &nearest;
        *least = lesser(*least, seen.distance + seen.doubt);
    }
    double range = appetite == APPETITE_IN_SIGHT ? givens->model.radius
                   : givens->food_range > 0      ? givens->food_range
                                                 : MAX_MAGNITUDE;
    if (nearest > range || appetite == APPETITE_ANY)
        array_push(pulls, (Pull){0});
    for (const Piece *piece = leg->pieces.items; piece < end; piece++) {
        if (piece->kind == PIECE_MOVED && appetite != APPETITE_ANY)
            continue;
        Sighting seen = sight_of(piece, appetite, position.value, doubt, part);
        double limit = lesser(piece->kind == PIECE_MOVED ? nearest_moved : nearest, range);
        if (appetite == APPETITE_ANY)
            limit = greater(limit, givens->food_range > 0 ? givens->food_range : givens->model.radius);
        if (seen.distance - seen.doubt <= limit)
            array_push(pulls, (Pull){rough_unit(seen.offset, seen.doubt), piece});
    }
    if (pulls->count == 0) /* the nearest was lost in rounding, among numbers far outside the tank */
        array_push(pulls, (Pull){.direction.doubt = vec3_splat(1)});
}

void hunger_merge_pulls(Pulls *pulls) {
    Vec3 low = vec3_splat(1), high = vec3_splat(-1);
    if (pulls->count == 1)
        return;
    for (size_t i = 0; i < pulls->count; i++) {
        Rough pull = pulls->items[i].direction;
        low = vec3_min(low, vec3_max(vec3_sub(pull.value, pull.doubt), vec3_splat(-1)));
        high = vec3_max(high, vec3_min(vec3_add(pull.value, pull.doubt), vec3_splat(1)));
    }
    pulls->items[0] = (Pull){.direction = {vec3_scale(vec3_add(low, high), 0.5), vec3_scale(vec3_sub(high, low), 0.5)}};
    pulls->count = 1;
}
