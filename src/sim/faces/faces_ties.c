#include "sim/faces/faces_ties.h"

#include "sim/faces/faces_scratch.h"

#include <string.h>

enum { TIES_PER_LOOK = 16, SCANS_PER_SORT = 16 };
#define TYPED_SLACK 1e-3 /* of its length: a string may be so much too short, as rounded decimals leave it */

static int by_key(const void *id, const void *entry) {
    uint32_t wanted = *(const uint32_t *)id, found = ((const Keyed *)entry)->key;
    return (wanted > found) - (wanted < found);
}

/* The sorted list is checked, not kept up. It is made again once doing without it has cost as much. */
const Face *faces_look_up(Faces *world, uint32_t id) {
    faces_make_scratch(world);
    FacesScratch *scratch = world->scratch;
    KeyedArray *list = &scratch->by_id;
    const Keyed *entry = list->count > 0 ? bsearch(&id, list->items, list->count, sizeof *entry, by_key) : NULL;
    if (entry && entry->item < world->faces.count && world->faces.items[entry->item].id == id)
        return &world->faces.items[entry->item];
    world->edit_looks += world->faces.count;
    if (++scratch->id_scans % SCANS_PER_SORT == 0) {
        array_resize(list, world->faces.count);
        for (uint32_t i = 0; i < world->faces.count; i++)
            list->items[i] = (Keyed){world->faces.items[i].id, i};
        sort_by_key(list, &scratch->spare_by_id);
    }
    return faces_find(world, id);
}

static uint32_t index_of(Faces *world, uint32_t id) {
    const Face *face = id == NO_BODY ? NULL : faces_look_up(world, id);
    return face ? (uint32_t)(face - world->faces.items) : NO_BODY;
}

/* The tie that a new one would take the place of, or NULL. */
static Tie *find_alike(Faces *world, const Tie *new_tie, bool by_number) {
    world->edit_looks += world->ties.count / TIES_PER_LOOK;
    FOR_EACH (Tie, tie, &world->ties)
        if (by_number
                ? tie->number == new_tie->number
                : tie_joins(tie, new_tie->ends[0], new_tie->ends[1]) && tie_is_bond(tie) == tie_is_bond(new_tie) &&
                      tie->anchor.x == new_tie->anchor.x && tie->anchor.y == new_tie->anchor.y)
            return tie;
    return NULL;
}

static void drop(Faces *world, const Tie *tie) {
    size_t index = (size_t)(tie - world->ties.items);
    memmove(world->ties.items + index, tie + 1, (--world->ties.count - index) * sizeof *tie);
}

static double span_of(const Faces *world, const Tie *tie) {
    Segment ends = faces_tie_ends(world, tie);
    return vec2_length(vec2_sub(ends.to, ends.from));
}

BounceStatus faces_tie(Faces *world, StringPlan plan, uint32_t *number) {
    Tie tie = {plan.other == NO_BODY ? plan.anchor : (Vec2){0, 0},
               plan.length,
               {index_of(world, plan.face), index_of(world, plan.other)},
               plan.number > 0 ? plan.number : world->last_string_number + 1};
    if (tie.ends[0] == NO_BODY || (tie.ends[1] == NO_BODY) != (plan.other == NO_BODY) || plan.face == plan.other ||
        !vec2_within(tie.anchor, MAX_FIXTURE_REACH))
        return BOUNCE_INVALID;
    tie.length = plan.length == 0 ? span_of(world, &tie) : plan.length;
    if (!within(tie.length, MIN_RADIUS, MAX_STRING_LENGTH))
        return BOUNCE_INVALID;
    if (plan.number == 0 && span_of(world, &tie) > tie.length * (1 + TYPED_SLACK))
        return BOUNCE_OUTSIDE;
    Tie *old = find_alike(world, &tie, plan.number > 0);
    if (!old && (world->ties.count >= MAX_TIES || tie.number > MAX_STRING_NUMBER))
        return BOUNCE_FULL;
    tie.number = old ? old->number : tie.number;
    if (old)
        *old = tie;
    else
        array_push(&world->ties, tie);
    world->last_string_number = tie.number > world->last_string_number ? tie.number : world->last_string_number;
    if (number)
        *number = tie.number;
    return BOUNCE_OK;
}

StringPlan faces_plan_of(const Faces *world, const Tie *tie) {
    const Face *faces = world->faces.items;
    return (StringPlan){faces[tie->ends[0]].id, tie->ends[1] == NO_BODY ? NO_BODY : faces[tie->ends[1]].id, tie->anchor,
                        tie->length, tie->number};
}

const Tie *faces_find_string(const Faces *world, uint32_t number) {
    FOR_EACH (const Tie, tie, &world->ties)
        if (tie->number == number && !tie_is_bond(tie))
            return tie;
    return NULL;
}

size_t faces_count_strings(const Faces *world, uint32_t id) {
    size_t count = 0;
    FOR_EACH (const Tie, tie, &world->ties) {
        StringPlan plan = faces_plan_of(world, tie);
        count += !tie_is_bond(tie) && (id == NO_BODY || plan.face == id || plan.other == id);
    }
    return count;
}

bool faces_cut(Faces *world, uint32_t number) {
    const Tie *tie = faces_find_string(world, number);
    world->edit_looks += world->ties.count / TIES_PER_LOOK;
    if (tie)
        drop(world, tie);
    return tie != NULL;
}

const Tie *faces_string_at(const Faces *world, Vec2 point, double slack, double *distance) {
    const Tie *nearest = NULL;
    FOR_EACH (const Tie, tie, &world->ties) {
        Segment ends = faces_tie_ends(world, tie);
        double own = vec2_length(segment_offset(&ends, point));
        if (!tie_is_bond(tie) && own <= slack + FACES_TOUCHING) {
            nearest = tie;
            *distance = slack = own;
        }
    }
    return nearest;
}

static bool is_torn(const Faces *world, const Tie *tie) {
    const Face *faces = world->faces.items;
    return tie_is_bond(tie) &&
           span_of(world, tie) > (faces[tie->ends[0]].radius + faces[tie->ends[1]].radius) * (1 + BOND_TEARS);
}

void faces_drop_torn_bonds(Faces *world) {
    size_t kept = 0;
    FOR_EACH (const Tie, tie, &world->ties)
        if (!is_torn(world, tie))
            world->ties.items[kept++] = *tie;
    world->ties.count = kept;
}

BounceStatus faces_stick(Faces *world, uint32_t first, uint32_t second) {
    Tie bond = {.ends = {index_of(world, first), index_of(world, second)}};
    if (bond.ends[0] == NO_BODY || bond.ends[1] == NO_BODY || first == second)
        return BOUNCE_INVALID;
    if (is_torn(world, &bond))
        return BOUNCE_OUTSIDE;
    if (find_alike(world, &bond, false))
        return BOUNCE_OK;
    if (world->ties.count >= MAX_TIES)
        return BOUNCE_FULL;
    array_push(&world->ties, bond);
    return BOUNCE_OK;
}

BounceStatus faces_burst(Faces *world, const FaceRules *rules, uint32_t first, uint32_t second, double energy) {
    Tie bond = {.ends = {index_of(world, first), index_of(world, second)}};
    if (bond.ends[0] == NO_BODY || bond.ends[1] == NO_BODY || span_of(world, &bond) == 0)
        return BOUNCE_INVALID;
    Face *a = &world->faces.items[bond.ends[0]], *b = &world->faces.items[bond.ends[1]];
    Vec2 normal = vec2_unit(vec2_sub(b->position, a->position));
    double weight_a = 1 / face_mass(a, rules), weight_b = 1 / face_mass(b, rules), weight = weight_a + weight_b;
    /* Their energy about the centre of mass is parting^2 / 2 weight. */
    double before = vec2_dot(vec2_sub(b->velocity, a->velocity), normal),
           after = sqrt(square(before) + 2 * energy * weight);
    if (after > greater(fabs(before), MAX_SPEED))
        return BOUNCE_INVALID;
    a->velocity = vec2_add_scaled(a->velocity, normal, -(after - before) * weight_a / weight);
    b->velocity = vec2_add_scaled(b->velocity, normal, (after - before) * weight_b / weight);
    const Tie *stuck = find_alike(world, &bond, false);
    if (stuck)
        drop(world, stuck);
    return BOUNCE_OK;
}

static uint32_t root_of(uint32_t *parents, uint32_t index) {
    while (parents[index] != index)
        index = parents[index] = parents[parents[index]];
    return index;
}

Indices faces_group_of(const Faces *world, uint32_t index, bool by_bonds_alone) {
    Indices parents = {0}, group = {0}; /* the first is a union-find forest */
    bool *is_listed = memory_zeroed(world->faces.count * sizeof(bool));
    array_resize(&parents, world->faces.count);
    for (uint32_t i = 0; i < world->faces.count; i++)
        parents.items[i] = i;
    FOR_EACH (const Tie, tie, &world->ties) {
        if (tie->ends[1] == NO_BODY || (by_bonds_alone && !tie_is_bond(tie)))
            continue;
        uint32_t first = root_of(parents.items, tie->ends[0]), second = root_of(parents.items, tie->ends[1]);
        parents.items[first] = second;
    }
    array_push(&group, index);
    is_listed[index] = true;
    FOR_EACH (const Tie, tie, &world->ties) {
        for (int end = 0; end < 2 && tie->ends[end] != NO_BODY; end++) {
            if (is_listed[tie->ends[end]] || root_of(parents.items, tie->ends[end]) != root_of(parents.items, index))
                continue;
            is_listed[tie->ends[end]] = true;
            array_push(&group, tie->ends[end]);
        }
    }
    free(is_listed);
    array_free(&parents);
    return group;
}

/* Adding H times its offset to each velocity adds H^2 inertia / 2 + H spreading to the energy. */
static BounceStatus blast(Faces *world, const FaceRules *rules, const Indices *clump, double energy) {
    Face *faces = world->faces.items;
    Vec2 centre = {0, 0};
    double mass = 0, inertia = 0, spreading = 0, furthest = 0;
    FOR_EACH (const uint32_t, index, clump) {
        mass += face_mass(&faces[*index], rules);
        centre = vec2_add_scaled(centre, faces[*index].position, face_mass(&faces[*index], rules));
    }
    centre = vec2_scale(centre, 1 / mass);
    FOR_EACH (const uint32_t, index, clump) {
        Vec2 offset = vec2_sub(faces[*index].position, centre);
        inertia += face_mass(&faces[*index], rules) * vec2_dot(offset, offset);
        spreading += face_mass(&faces[*index], rules) * vec2_dot(offset, faces[*index].velocity);
        furthest = greater(vec2_length(offset), furthest);
    }
    double rate = (sqrt(square(spreading) + 2 * inertia * energy) - spreading) / inertia;
    if (clump->count < 2 || !within(rate * furthest, 0, MAX_SPEED))
        return BOUNCE_INVALID;
    FOR_EACH (const uint32_t, index, clump) {
        faces[*index].velocity =
            vec2_add_scaled(faces[*index].velocity, vec2_sub(faces[*index].position, centre), rate);
        faces[*index].is_listed = true;
    }
    size_t kept = 0;
    FOR_EACH (const Tie, tie, &world->ties)
        if (!tie_is_bond(tie) || !faces[tie->ends[0]].is_listed)
            world->ties.items[kept++] = *tie;
    world->ties.count = kept;
    FOR_EACH (const uint32_t, index, clump)
        faces[*index].is_listed = false;
    return BOUNCE_OK;
}

BounceStatus faces_blast(Faces *world, const FaceRules *rules, uint32_t id, double energy) {
    uint32_t index = index_of(world, id);
    if (index == NO_BODY)
        return BOUNCE_INVALID;
    Indices clump = faces_group_of(world, index, true);
    BounceStatus status = blast(world, rules, &clump, energy);
    array_free(&clump);
    return status;
}
