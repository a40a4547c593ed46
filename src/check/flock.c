#include "check/flock.h"

#include "base/maths.h"

#define COINCIDENT 2e-6 /* programs part boids that are this near in ways of their own */
enum { SPARE_CANDIDATES = 3, FIRST_CANDIDATES = 32, SMALL_FLOCK = 200 };

void flock_begin_step(Flock *flock) {
    flock->after.count = flock->flown.count = flock->wanted = 0;
    flock->most_doubt = flock->longest_move = 0;
    array_resize(&flock->tree.points, flock->before.count);
    for (size_t i = 0; i < flock->before.count; i++) {
        flock->tree.points.items[i] = (KdPoint){flock->before.items[i].position.value, (uint32_t)i};
        flock->most_doubt = greater(flock->most_doubt, vec3_length(flock->before.items[i].position.doubt));
    }
    if (flock->before.count > 0)
        kd_tree_build(&flock->tree);
}

void flock_move(Flock *flock, RoughBoid moved, Rough flown) {
    Vec3 move = vec3_sub(moved.position.value, flock->before.items[flock->after.count].position.value);
    flock->longest_move = greater(flock->longest_move, vec3_length(move));
    array_push(&flock->after, moved);
    array_push(&flock->flown, flown);
}

void flock_free(Flock *flock) {
    array_free(&flock->before);
    array_free(&flock->after);
    array_free(&flock->flown);
    array_free(&flock->nearby);
    kd_tree_free(&flock->tree);
    kd_search_free(&flock->search);
}

static const Rough *position_seen(const Flock *flock, uint32_t id, bool sees_new) {
    return &(sees_new && id < flock->after.count ? flock->after : flock->before).items[id].position;
}

/* ---- Who is heeded ---- */

static int compare_nearby(const void *first, const void *second) {
    const Nearby *a = first, *b = second;
    if ((a->beyond > 0) != (b->beyond > 0))
        return a->beyond > 0 ? 1 : -1;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return a->id < b->id ? -1 : 1;
}

static Nearby nearby_of(const Flock *flock, const Theory *theory, double range, uint32_t other) {
    const Rough *own = &flock->before.items[flock->after.count].position;
    const Rough *position = position_seen(flock, other, theory->forms[ASPECT_SIGHT] == SEES_NEW_STATE);
    Vec3 offset = vec3_sub(position->value, own->value), doubt = vec3_add(own->doubt, position->doubt);
    double distance = vec3_length(offset);
    return (Nearby){.id = other,
                    .distance = distance,
                    .doubt = vec3_length(doubt) + FLOAT_LOSS * distance,
                    .beyond = (flock->range_form->is_cube ? vec3_largest(offset) : distance) - range,
                    .rank = flock->pick_form->takes_first ? other : distance};
}

/* Lists the `wanted` boids that the tree has nearest, in the order that the theory heeds them. Returns the distance
 * within which the tree has no others. */
static double list_nearby(Flock *flock, const Theory *theory, double range, double reach) {
    uint32_t id = (uint32_t)flock->after.count;
    KdSearch *search = &flock->search;
    double farthest = 0;
    LANES_CALL(kd_tree_nearest)
    (&flock->tree, flock->before.items[id].position.value, UINT32_MAX, flock->wanted, reach, search);
    flock->nearby.count = 0;
    for (size_t i = 0; i < search->count; i++) {
        uint32_t other = flock->tree.points.items[search->slots.items[i]].id;
        farthest = greater(farthest, search->distances_squared.items[i]);
        if (other != id)
            array_push(&flock->nearby, nearby_of(flock, theory, range, other));
    }
    if (flock->nearby.count > 1)
        qsort(flock->nearby.items, flock->nearby.count, sizeof(Nearby), compare_nearby);
    return search->count < flock->wanted ? INFINITY : sqrt(farthest);
}

/* The same for a small flock and a theory that does not go by distance, where the file's order needs no sort. */
static double list_in_range(Flock *flock, const Theory *theory, double range) {
    size_t in_range = 0;
    flock->nearby.count = 0;
    for (uint32_t other = 0; other < flock->before.count; other++) {
        Nearby found = nearby_of(flock, theory, range, other);
        if (other == flock->after.count || found.beyond > found.doubt)
            continue;
        array_push(&flock->nearby, found);
        if (found.beyond <= 0) {
            flock->nearby.items[flock->nearby.count - 1] = flock->nearby.items[in_range];
            flock->nearby.items[in_range++] = found;
        }
    }
    return INFINITY;
}

/* One at the edge of the range may be in or out, and in a full list it then takes or leaves the place of another. */
static void mark_near_ties(Flock *flock, bool is_full) {
    Nearby *nearby = flock->nearby.items;
    size_t heeded = flock->neighbours;
    double last_in = is_full ? -INFINITY : INFINITY, first_out = INFINITY;
    for (size_t i = 0; is_full && i < flock->nearby.count; i++) {
        if (i < heeded)
            last_in = greater(last_in, nearby[i].rank + nearby[i].doubt);
        else if (nearby[i].beyond <= nearby[i].doubt)
            first_out = lesser(first_out, nearby[i].rank - nearby[i].doubt);
    }
    bool may_leave = false;
    for (size_t i = 0; i < flock->nearby.count; i++) {
        Nearby *other = &nearby[i];
        may_leave |= i < heeded && -other->beyond <= other->doubt;
        other->is_doubtful = i < heeded ? -other->beyond <= other->doubt || other->rank + other->doubt >= first_out
                                        : other->beyond <= other->doubt &&
                                              (other->rank - other->doubt <= last_in || (may_leave && i == heeded));
    }
}

static void find_neighbours(Flock *flock, const TankModel *model, const Theory *theory) {
    const Form *pick = flock->pick_form = theory_form(theory, ASPECT_PICK);
    const Form *shape = flock->range_form = theory_form(theory, ASPECT_RANGE);
    size_t all = flock->before.count, most = all;
    if (model->num_neighbors > 0 && !pick->takes_all)
        most = (size_t)clamp(model->num_neighbors - 1 + pick->extra, 0, (double)all);
    double range = shape->range(model->radius), reach = range * (shape->is_cube ? sqrt(3) : 1);
    double margin = lesser(5 * flock->most_doubt, range / 4) + FLOAT_LOSS * lesser(range, 1) +
                    (theory->forms[ASPECT_SIGHT] == SEES_NEW_STATE ? flock->longest_move : 0);
    bool wants_few = most < all && !pick->takes_first;
    flock->nearby.count = flock->neighbours = 0;
    if (most == 0)
        return;
    if (wants_few || flock->wanted == 0)
        flock->wanted = wants_few ? most + SPARE_CANDIDATES : FIRST_CANDIDATES;
    size_t count;
    for (;; flock->wanted *= 2) {
        double searched = !wants_few && all <= SMALL_FLOCK ? list_in_range(flock, theory, range)
                                                           : list_nearby(flock, theory, range, reach + margin);
        for (count = 0; count < most && count < flock->nearby.count && flock->nearby.items[count].beyond <= 0;)
            count++;
        if (searched > (count == most && wants_few ? flock->nearby.items[count - 1].distance : reach) + margin)
            break;
    }
    bool is_full = count == most;
    flock->neighbours =
        count - (is_full && pick->has_place_for_itself && flock->nearby.items[count - 1].id > flock->after.count);
    mark_near_ties(flock, is_full);
}

/* ---- The forces ---- */

static bool sees_new_positions(const Theory *theory) {
    return theory->forms[ASPECT_SIGHT] == SEES_NEW_STATE || theory->forms[ASPECT_SIGHT] == SEES_NEW_BY_OLD_MAP;
}

/* The sum of r / |r|^k, whose slope is (I - k r r' / |r|^2) / |r|^k. The boid's own error goes through the sum of the
 * slopes, where they partly cancel. */
static Rough repulsion(const Flock *flock, const Theory *theory) {
    const Rough *own = &flock->before.items[flock->after.count].position;
    const Form *form = theory_form(theory, (Aspect)TERM_COLLISION);
    bool sees_new = sees_new_positions(theory);
    double power = form->power, own_doubt = vec3_length(own->doubt);
    double doubtful = 0;
    Rough sum = {0};
    Vec3 slopes[3] = {{0}};
    for (size_t i = 0; i < flock->nearby.count; i++) {
        const Nearby *other = &flock->nearby.items[i];
        if (i >= flock->neighbours && !other->is_doubtful)
            continue;
        doubtful += other->is_doubtful;
        const Rough *position = position_seen(flock, other->id, sees_new);
        Vec3 offset = vec3_sub(own->value, position->value);
        double distance = vec3_length(offset), doubt = own_doubt + vec3_length(position->doubt);
        if (distance < greater(5 * doubt, COINCIDENT))
            sum.doubt = vec3_splat(NO_IDEA * NO_IDEA);
        if (distance < COINCIDENT)
            continue;
        double scale = 1 / maths_power(distance, form->power), bend = power / square(distance) * scale;
        Vec3 push = vec3_scale(offset, scale);
        Vec3 slope[3] = {vec3_add_scaled((Vec3){scale, 0, 0}, offset, -bend * offset.x),
                         vec3_add_scaled((Vec3){0, scale, 0}, offset, -bend * offset.y),
                         vec3_add_scaled((Vec3){0, 0, scale}, offset, -bend * offset.z)};
        for (int axis = 0; axis < 3; axis++) {
            sum.doubt = vec3_add_scaled(sum.doubt, vec3_abs(slope[axis]),
                                        vec3_on_axis(position->doubt, axis) + (other->is_doubtful ? own_doubt : 0));
            slopes[axis] = vec3_add_scaled(slopes[axis], slope[axis], i < flock->neighbours);
        }
        double second_order = (power + 1) * bend * distance * square(doubt);
        sum.doubt = vec3_add_scaled(vec3_add(sum.doubt, vec3_splat(second_order)), vec3_abs(push),
                                    other->is_doubtful + 2 * FLOAT_LOSS);
        sum.value = vec3_add_scaled(sum.value, push, i < flock->neighbours);
    }
    for (int axis = 0; axis < 3; axis++)
        sum.doubt = vec3_add_scaled(sum.doubt, vec3_abs(slopes[axis]), vec3_on_axis(own->doubt, axis));
    if (!form->is_mean || flock->neighbours == 0)
        return sum;
    double share = 1 / (double)flock->neighbours;
    Vec3 mean = vec3_scale(sum.value, share);
    return (Rough){mean, vec3_scale(vec3_add_scaled(sum.doubt, vec3_abs(mean), doubtful), share)};
}

static const Rough *quantity_seen(const Flock *flock, const Theory *theory, uint32_t id, Term term) {
    Sight sight = (Sight)theory->forms[ASPECT_SIGHT];
    if (term == TERM_CENTERING)
        return position_seen(flock, id, sees_new_positions(theory));
    if (sight == SEES_NEW_VELOCITY && id < flock->after.count)
        return &flock->flown.items[id];
    return &(sight != SEES_OLD_STATE && id < flock->after.count ? flock->after : flock->before).items[id].velocity;
}

/* The neighbours' mean position or velocity less the boid's own, or what the theory has in place of that. */
static Rough gather(const Flock *flock, const Theory *theory, Term term) {
    const Form *form = theory_form(theory, (Aspect)term);
    const Rough *own = quantity_seen(flock, theory, (uint32_t)flock->after.count, term);
    bool counts_itself = theory->forms[ASPECT_ITSELF];
    bool one_more = theory->forms[ASPECT_DIVISOR] & (term == TERM_CENTERING ? DIVISOR_CENTERING : DIVISOR_MATCHING);
    double count = (double)flock->neighbours + counts_itself, divisor = form->is_mean ? count + one_more : 1;
    double owns = form->less == LESS_EACH ? count : form->less == LESS_ONCE;
    Rough sum = counts_itself ? *own : (Rough){0};
    for (size_t i = 0; i < flock->neighbours; i++) {
        const Rough *other = quantity_seen(flock, theory, flock->nearby.items[i].id, term);
        sum.value = vec3_add(sum.value, other->value);
        sum.doubt = vec3_add_scaled(vec3_add(sum.doubt, other->doubt), vec3_abs(other->value), FLOAT_LOSS);
    }
    Vec3 mean = divisor > 0 ? vec3_scale(sum.value, 1 / divisor) : own->value, swing = {0};
    Vec3 usual = form->is_mean ? mean : vec3_scale(own->value, form->less == LESS_EACH); /* changes nothing by coming */
    double leaving = 0, doubtful = 0;
    for (size_t i = 0; i < flock->nearby.count; i++) {
        if (!flock->nearby.items[i].is_doubtful)
            continue;
        const Rough *other = quantity_seen(flock, theory, flock->nearby.items[i].id, term);
        swing = vec3_add(swing, vec3_add(vec3_abs(vec3_sub(other->value, usual)), other->doubt));
        leaving += i < flock->neighbours;
        doubtful++;
    }
    if (count == 0 && doubtful == 0)
        return (Rough){0};
    Vec3 offset = vec3_add_scaled(mean, own->value, -owns);
    Vec3 doubt =
        vec3_add_scaled(vec3_scale(own->doubt, owns), vec3_add(sum.doubt, swing), 1 / greater(divisor - leaving, 1));
    if (leaving == (double)flock->neighbours && doubtful > 0) /* it may have none, and feel nothing */
        doubt = vec3_add(doubt, vec3_add(vec3_abs(offset), vec3_abs(own->value)));
    return (Rough){offset, doubt};
}

void flock_forces(Flock *flock, const TankModel *model, const Theory *theory, Rough forces[TERMS]) {
    find_neighbours(flock, model, theory);
    for (Term term = 0; term < TERM_HUNGER; term++) {
        Rough force = term == TERM_COLLISION ? repulsion(flock, theory) : gather(flock, theory, term);
        double doubt = vec3_length(force.doubt);
        forces[term] = theory_form(theory, (Aspect)term)->is_unit && doubt > 0 ? rough_unit(force.value, doubt) : force;
    }
}
