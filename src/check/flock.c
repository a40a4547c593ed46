#include "check/flock.h"

#include "base/maths.h"

#define COINCIDENT 2e-6 /* programs part boids that are this near in ways of their own */
enum { SPARE_CANDIDATES = 3, FIRST_CANDIDATES = 32 };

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

void flock_move(Flock *flock, RoughBoid moved, Vec3 flips) {
    Vec3 move = vec3_sub(moved.position.value, flock->before.items[flock->after.count].position.value);
    flock->longest_move = greater(flock->longest_move, vec3_length(move));
    array_push(&flock->after, moved);
    array_push(&flock->flown, (Rough){vec3_times(moved.velocity.value, flips), moved.velocity.doubt});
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

static int compare_nearby(const void *first, const void *second) {
    const Nearby *a = first, *b = second;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return a->id < b->id ? -1 : 1;
}

/* Lists the `wanted` boids that the tree has nearest, by their distances as the theory sees them. Returns the distance
 * within which the tree has no others. */
static double list_nearby(Flock *flock, const Theory *theory, double reach) {
    uint32_t id = (uint32_t)flock->after.count;
    const Rough *own = &flock->before.items[id].position;
    KdSearch *search = &flock->search;
    double farthest = 0, own_doubt = vec3_length(own->doubt);
    LANES_CALL(kd_tree_nearest)(&flock->tree, own->value, UINT32_MAX, flock->wanted, reach, search);
    flock->nearby.count = 0;
    for (size_t i = 0; i < search->count; i++) {
        uint32_t other = flock->tree.points.items[search->slots.items[i]].id;
        const Rough *position = position_seen(flock, other, theory->sight == SEES_NEW_STATE);
        double distance = vec3_length(vec3_sub(position->value, own->value));
        farthest = greater(farthest, search->distances_squared.items[i]);
        if (other != id)
            array_push(&flock->nearby, (Nearby){other, false, distance,
                                                own_doubt + vec3_length(position->doubt) + FLOAT_LOSS * distance});
    }
    if (flock->nearby.count > 1)
        qsort(flock->nearby.items, flock->nearby.count, sizeof(Nearby), compare_nearby);
    return search->count < flock->wanted ? INFINITY : sqrt(farthest);
}

static void mark_near_ties(Flock *flock, double radius, bool is_full) {
    double nearest_out = radius, farthest_in = 0;
    for (size_t i = 0; i < flock->nearby.count; i++) {
        const Nearby *other = &flock->nearby.items[i];
        if (i < flock->neighbours)
            farthest_in = greater(farthest_in, other->distance + other->doubt);
        else
            nearest_out = lesser(nearest_out, other->distance - other->doubt);
    }
    double limit = is_full ? lesser(farthest_in, radius) : radius;
    for (size_t i = 0; i < flock->nearby.count; i++) {
        Nearby *other = &flock->nearby.items[i];
        other->is_doubtful = i < flock->neighbours ? other->distance + other->doubt >= nearest_out
                                                   : other->distance - other->doubt <= limit;
    }
}

static void find_neighbours(Flock *flock, const TankModel *model, const Theory *theory) {
    double extra = (theory->counting == COUNTS_ONE_MORE) - (theory->counting == COUNTS_ONE_FEWER);
    size_t all = flock->before.count,
           most = model->num_neighbors > 0 ? (size_t)clamp(model->num_neighbors - 1 + extra, 0, (double)all) : all;
    double margin = lesser(5 * flock->most_doubt, model->radius / 4) + FLOAT_LOSS * model->radius +
                    (theory->sight == SEES_NEW_STATE ? flock->longest_move : 0);
    flock->nearby.count = flock->neighbours = 0;
    if (most == 0)
        return;
    if (most < all || flock->wanted == 0)
        flock->wanted = most < all ? most + SPARE_CANDIDATES : FIRST_CANDIDATES;
    for (;; flock->wanted *= 2) {
        double searched = list_nearby(flock, theory, model->radius + margin);
        const Nearby *nearby = flock->nearby.items;
        size_t count = 0;
        while (count < most && count < flock->nearby.count && nearby[count].distance <= model->radius)
            count++;
        flock->neighbours = count;
        if (searched > (count == most ? nearby[count - 1].distance : model->radius) + margin)
            break;
    }
    mark_near_ties(flock, model->radius, flock->neighbours == most);
}

/* The sum of r / |r|^k, whose slope is (I - k r r' / |r|^2) / |r|^k. The boid's own error goes through the sum of the
 * slopes, where they partly cancel. */
static Rough repulsion(const Flock *flock, const Theory *theory) {
    const Rough *own = &flock->before.items[flock->after.count].position;
    bool sees_new = theory->sight == SEES_NEW_STATE || theory->sight == SEES_NEW_BY_OLD_MAP;
    double power = theory->power, own_doubt = vec3_length(own->doubt);
    Rough sum = {0};
    Vec3 slopes[3] = {{0}};
    for (size_t i = 0; i < flock->nearby.count; i++) {
        const Nearby *other = &flock->nearby.items[i];
        if (i >= flock->neighbours && !other->is_doubtful)
            continue;
        const Rough *position = position_seen(flock, other->id, sees_new);
        Vec3 offset = vec3_sub(own->value, position->value);
        double distance = vec3_length(offset), doubt = own_doubt + vec3_length(position->doubt);
        if (distance < greater(5 * doubt, COINCIDENT))
            sum.doubt = vec3_splat(NO_IDEA * NO_IDEA);
        if (distance < COINCIDENT)
            continue;
        double scale = 1 / maths_power(distance, theory->power), bend = power / square(distance) * scale;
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
    return sum;
}

static const Rough *quantity_seen(const Flock *flock, Sight sight, uint32_t id, bool is_velocity) {
    if (!is_velocity)
        return position_seen(flock, id, sight == SEES_NEW_STATE || sight == SEES_NEW_BY_OLD_MAP);
    if (sight == SEES_NEW_VELOCITY && id < flock->after.count)
        return &flock->flown.items[id];
    return &(sight != SEES_OLD_STATE && id < flock->after.count ? flock->after : flock->before).items[id].velocity;
}

/* The neighbours' mean position or velocity, less the boid's own. */
static Rough offset_of_mean(const Flock *flock, const Theory *theory, bool is_velocity) {
    const Rough *own = quantity_seen(flock, theory->sight, (uint32_t)flock->after.count, is_velocity);
    bool counts_itself = theory->counting == COUNTS_ITSELF;
    double divisor = (double)flock->neighbours + counts_itself + theory->conventions.divides_by_one_more;
    Rough sum = counts_itself ? *own : (Rough){0};
    for (size_t i = 0; i < flock->neighbours; i++) {
        const Rough *other = quantity_seen(flock, theory->sight, flock->nearby.items[i].id, is_velocity);
        sum.value = vec3_add(sum.value, other->value);
        sum.doubt = vec3_add_scaled(vec3_add(sum.doubt, other->doubt), vec3_abs(other->value), FLOAT_LOSS);
    }
    Vec3 mean = flock->neighbours > 0 ? vec3_scale(sum.value, 1 / divisor) : own->value, swing = {0};
    double leaving = 0, doubtful = 0;
    for (size_t i = 0; i < flock->nearby.count; i++) {
        if (!flock->nearby.items[i].is_doubtful)
            continue;
        const Rough *other = quantity_seen(flock, theory->sight, flock->nearby.items[i].id, is_velocity);
        swing = vec3_add(swing, vec3_add(vec3_abs(vec3_sub(other->value, mean)), other->doubt));
        leaving += i < flock->neighbours;
        doubtful++;
    }
    if (flock->neighbours == 0 && doubtful == 0)
        return (Rough){0};
    Vec3 offset = vec3_sub(mean, own->value);
    Vec3 doubt = vec3_add_scaled(own->doubt, vec3_add(sum.doubt, swing), 1 / greater(divisor - leaving, 1));
    if (leaving == (double)flock->neighbours) /* it may have none, and feel nothing */
        doubt = vec3_add(doubt, vec3_add(vec3_abs(offset), vec3_abs(own->value)));
    return (Rough){offset, doubt};
}

void flock_forces(Flock *flock, const TankModel *model, const Theory *theory, Rough forces[TERMS]) {
    find_neighbours(flock, model, theory);
    Rough centre = offset_of_mean(flock, theory, false);
    double doubt = vec3_length(centre.doubt);
    forces[TERM_COLLISION] = repulsion(flock, theory);
    forces[TERM_CENTERING] = theory->keeps_centering_length || doubt == 0 ? centre : rough_unit(centre.value, doubt);
    forces[TERM_VELOCITY] = offset_of_mean(flock, theory, true);
}
