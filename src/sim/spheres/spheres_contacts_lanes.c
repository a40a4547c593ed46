#include "base/lanes.h"
#include "sim/spheres/spheres_contacts.h"

#define SLOP 0.002 /* overlap that is left alone, as a part of the smaller radius, so that a contact lasts */
/* A load grows by at most this many weights in a sub-step. A blow then passes through a pile without being
 * mistaken for a load and repeated, which would add energy. */
#define LOAD_GROWTH 4.0

#define ROUNDING 1e-6F /* covers what floats lose of a position */

/* ---- Flight, in doubles. The lanes are x, y, z, and the radius or the inverse mass. ---- */

/* What the contacts have done to the rough copy is nothing, unless they have touched it. */
static inline Doubles with_changes(Doubles exact, const float *rough) {
    return exact + doubles_from_quad(quad_load(rough) - quad_from_doubles(exact));
}

static inline void take_changes(Sphere *sphere, const Rough4 *position, const Rough4 *velocity) {
    doubles_store(&sphere->position, with_changes(doubles_load(&sphere->position), position->lanes));
    doubles_store(&sphere->velocity, with_changes(doubles_load(&sphere->velocity), velocity->lanes));
}

void LANES_NAME(spheres_take_changes)(const SubStep *step, size_t first, size_t end) {
    Sphere *spheres = step->world->spheres.items;
    const Rough4 *positions = step->world->positions.items, *velocities = step->world->velocities.items;
    for (size_t i = first; i < end; i++)
        take_changes(&spheres[i], &positions[i], &velocities[i]);
}

void LANES_NAME(spheres_fly)(const SubStep *step, size_t first, size_t end) {
    Sphere *spheres = step->world->spheres.items;
    Rough4 *positions = step->world->positions.items, *velocities = step->world->velocities.items;
    const double fall = step->gravity * step->seconds, kept = 1 / (1 + step->drag * step->seconds);
    const Doubles keep = {kept, kept, kept, 1}, seconds = {step->seconds, step->seconds, step->seconds, 0};
    enum { AHEAD = 24 };
    const size_t count = step->world->spheres.count;
    const bool has_changes = step->number > 0;
    for (size_t i = first; i < end; i++) {
        Doubles position = doubles_load(&spheres[i].position), velocity = doubles_load(&spheres[i].velocity);
        __builtin_prefetch(&spheres[i + AHEAD < count ? i + AHEAD : i]);
        __builtin_prefetch(&spheres[i + AHEAD < count ? i + AHEAD : i].inverse_mass);
        if (has_changes) {
            position = with_changes(position, positions[i].lanes);
            velocity = with_changes(velocity, velocities[i].lanes);
        }
        velocity *= keep;
        position += (velocity - (Doubles){0, fall / 2, 0, 0}) * seconds;
        velocity -= (Doubles){0, fall, 0, 0};
        doubles_store(&spheres[i].position, position);
        doubles_store(&spheres[i].velocity, velocity);
        quad_store(positions[i].lanes, quad_from_doubles(position));
        quad_store(velocities[i].lanes, quad_from_doubles(velocity));
    }
}

/* ---- Bounces, likewise ---- */

static inline Contact *add_bounce(SphereLayer *layer, ContactKind kind, const Sphere *sphere, Vec3 normal,
                                  double closing) {
    Vec3 at = vec3_add_scaled(sphere->position, normal, sphere->radius);
    Contact *contact = contacts_add(&layer->bounces, kind, at, normal, 2 * closing);
    contact_name(contact, 0, sphere->id, sphere->radius);
    return contact;
}

static inline void note_collider(Collider *collider, const Sphere *sphere, Vec3 before) {
    collider->id = sphere->id;
    collider->mass = sphere->inverse_mass;
    collider->radius = sphere->radius;
    collider->velocity[0] = before;
    collider->velocity[1] = sphere->velocity;
}

static void bounce(const SubStep *step, SphereLayer *layer, uint32_t first, uint32_t second) {
    Sphere *a = &step->world->spheres.items[first], *b = &step->world->spheres.items[second];
    Rough4 *positions = step->world->positions.items, *velocities = step->world->velocities.items;
    take_changes(a, &positions[first], &velocities[first]);
    take_changes(b, &positions[second], &velocities[second]);
    const Vec3 offset = vec3_sub(b->position, a->position), before[] = {a->velocity, b->velocity};
    double squared = greater(vec3_dot(offset, offset), 1e-100),
           approach = vec3_dot(vec3_sub(a->velocity, b->velocity), offset);
    double push = (1 + step->restitution) * approach / (squared * (a->inverse_mass + b->inverse_mass));
    a->velocity = vec3_add_scaled(a->velocity, offset, -push * a->inverse_mass);
    b->velocity = vec3_add_scaled(b->velocity, offset, push * b->inverse_mass);
    spheres_copy_roughly(step->world, first, a);
    spheres_copy_roughly(step->world, second, b);
    layer->collision.happened = true;
    layer->collision_step = step->number;
    note_collider(&layer->collision.bodies[0], a, before[0]);
    note_collider(&layer->collision.bodies[1], b, before[1]);
    double per_distance = 1 / sqrt(squared);
    contact_name(add_bounce(layer, CONTACT_BODIES, a, vec3_scale(offset, per_distance), approach * per_distance), 1,
                 b->id, b->radius);
}

/* ---- Contacts between spheres, in floats, a batch at a time ---- */

/* A Quad for each lane of a vector. That of lane i is in parts[i % 4]. */
typedef struct {
    Floats parts[4];
} Quads;

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `part` */
#define EACH_PART(part) _Pragma("GCC unroll 4") for (int part = 0; part < 4; part++)

/* The positions or the velocities of the spheres in some slots. */
static inline Quads quads_at(const Rough4 *rough, const uint32_t *slots) {
    Quads quads;
    EACH_PART (part)
        quads.parts[part] = floats_from_quads(rough[slots[part]].lanes, rough[slots[FLOAT_LANES - 4 + part]].lanes);
    return quads;
}

static inline Floats quads_dot(Quads a, Quads b) {
    return floats_sums(a.parts[0] * b.parts[0], a.parts[1] * b.parts[1], a.parts[2] * b.parts[2],
                       a.parts[3] * b.parts[3]);
}

static inline Quads quads_sub(Quads a, Quads b) {
    EACH_PART (part)
        a.parts[part] -= b.parts[part];
    return a;
}

static inline Quads quads_xyz(Quads a) {
    EACH_PART (part)
        a.parts[part] =
            (Floats)((Ints)a.parts[part] & (Ints)floats_of_quad((Quad)(Four){UINT32_MAX, UINT32_MAX, UINT32_MAX, 0}));
    return a;
}

static inline Quads quads_scaled(Quads a, Floats factors) {
    EACH_PART (part)
        a.parts[part] *= floats_spread(factors, part);
    return a;
}

static inline Floats fourths(Quads a) {
    return floats_fourths(a.parts[0], a.parts[1], a.parts[2], a.parts[3]);
}

static inline Floats only_where(Ints where, Floats a) {
    return (Floats)(where & (Ints)a);
}

/* Some contacts that share no sphere, and so can be solved at once. The lanes after theirs hold the contacts that
 * follow, which must be left as they are. */
typedef struct {
    size_t first;
    const uint32_t *a, *b;
    Ints is_own;
} Batch;

static inline Batch batch_of(const SphereContacts *contacts, size_t index) {
    size_t first = contacts->batches.items[index];
    return (Batch){first, contacts->spheres.a.items + first, contacts->spheres.b.items + first,
                   floats_to_ints(FLOAT_RAMP) < (int32_t)(contacts->batches.items[index + 1] - first)};
}

/* Moves the positions or the velocities of a batch apart by `push` times their inverse masses. The last lanes are
 * stored first, since a lane that is not the batch's own may hold one of its spheres. */
static inline void push_apart(Rough4 *rough, Batch batch, Quads a, Quads b, Quads push, Quads lightness_a,
                              Quads lightness_b) {
    EACH_PART (part) {
        a.parts[part] -= push.parts[part] * floats_spread(lightness_a.parts[part], 3);
        b.parts[part] += push.parts[part] * floats_spread(lightness_b.parts[part], 3);
    }
#pragma GCC unroll 8
    for (int lane = FLOAT_LANES - 1; lane >= 0; lane--) {
        quad_store(rough[batch.a[lane]].lanes, quad_in(a.parts[lane % 4], lane / 4));
        quad_store(rough[batch.b[lane]].lanes, quad_in(b.parts[lane % 4], lane / 4));
    }
}

/* Lists in `close` the pairs that touch, or nearly. Most do not, and which cannot be predicted, so it has no branch. */
static void find_close(const Rough4 *positions, SphereLayer *layer) {
    enum { AT_ONCE = 256 }; /* pairs tried before any is listed, so that no store waits for its address */
    /* With these, the lanes of a pair add up to distance^2 - reach^2. */
    const Floats flip = floats_of_quad((Quad){1, 1, 1, -1});
    const Floats weigh = floats_of_quad((Quad){1, 1, 1, (float)-square(1 + SPHERES_HOLD)});
    const uint32_t *first = layer->pairs.a.items, *second = layer->pairs.b.items;
    uint32_t count = (uint32_t)layer->pairs.count, found = 0;
    array_reserve(&layer->close, count + LANES_PADDING);
    uint32_t *close = layer->close.items;
    for (uint32_t begin = 0; begin < count; begin += AT_ONCE) {
        const uint32_t end = count - begin < AT_ONCE ? count : begin + AT_ONCE;
        uint8_t masks[AT_ONCE / FLOAT_LANES];
        for (size_t pair = begin; pair < end; pair += FLOAT_LANES) {
            Quads a = quads_at(positions, first + pair), b = quads_at(positions, second + pair);
            EACH_PART (part) {
                a.parts[part] -= b.parts[part] * flip;
                b.parts[part] = a.parts[part] * weigh;
            }
            masks[(pair - begin) / FLOAT_LANES] = (uint8_t)ints_mask(quads_dot(a, b) < 0);
        }
        for (uint32_t pair = begin; pair < end; pair += FLOAT_LANES)
            found += lanes_append(close + found, pair, masks[(pair - begin) / FLOAT_LANES]);
    }
    while (found > 0 && close[found - 1] >= count) /* from the padding */
        found--;
    layer->close.count = found;
}

/* Makes a contact of each close pair. One pair after another nearly always shares a sphere, so several stretches of the
 * list take turns. A batch ends early where two do share one. So the result is that of taking the contacts one by one,
 * however wide a vector is. */
static void make_batches(uint32_t *last_batches, SphereLayer *shared) {
    enum { STRETCHES = 8 };
    const size_t close = shared->close.count, length = (close + STRETCHES - 1) / STRETCHES;
    sphere_contacts_resize(&shared->contacts, close);
    const SphereLayer layer = *shared; /* copies, which the stores below cannot be suspected of changing */
    const SphereContacts contacts = layer.contacts;
    uint32_t count = 0, batch = 0, full_at = 0;
    for (size_t first = 0; first < length; first++) {
        for (size_t i = first; i < close; i += length, count++) {
            uint32_t pair = layer.close.items[i], a = layer.pairs.a.items[pair], b = layer.pairs.b.items[pair];
            if (count == full_at || last_batches[a] == full_at || last_batches[b] == full_at) {
                contacts.batches.items[batch++] = count;
                full_at = count + FLOAT_LANES;
            }
            last_batches[a] = last_batches[b] = full_at;
            contacts.spheres.a.items[count] = a;
            contacts.spheres.b.items[count] = b;
            contacts.pairs.items[count] = pair;
            contacts.loads.items[count] = layer.loads.items[pair];
        }
    }
    contacts.batches.items[shared->contacts.batches.count = batch] = count;
    ints_store(contacts.spheres.a.items + count, ints_splat(count > 0 ? (int32_t)layer.pairs.a.items[0] : 0));
    ints_store(contacts.spheres.b.items + count, ints_splat(count > 0 ? (int32_t)layer.pairs.b.items[0] : 0));
}

static inline Quads normals_of(const SphereContacts *contacts, Batch batch) {
    const float *normals = contacts->normals.items + 4 * batch.first;
    Quads quads;
    EACH_PART (part)
        quads.parts[part] =
            floats_from_quads(normals + (ptrdiff_t)4 * part, normals + (ptrdiff_t)4 * (FLOAT_LANES - 4 + part));
    return quads;
}

/* Two at one point have no normal. They are given one for the next sub-step. */
static void part_by_a_hair(const Spheres *world, uint32_t a, uint32_t b) {
    Vec3 away = parting_direction(world->spheres.items[a].id, world->spheres.items[b].id);
    float *position = world->positions.items[b].lanes;
    quad_store(position, quad_load(position) + ROUNDING * (Quad){(float)away.x, (float)away.y, (float)away.z, 0});
}

/* Undoes overlap. A pair that neither touches nor has a load gets a normal of 0, and so takes no further part. */
static inline void meet_batch(const SubStep *step, SphereLayer *layer, const SphereContacts *contacts, Batch batch) {
    Rough4 *positions = step->world->positions.items, *velocities = step->world->velocities.items;
    Quads from = quads_at(positions, batch.a), to = quads_at(positions, batch.b);
    Quads offset = quads_xyz(quads_sub(to, from));
    Floats distance = floats_sqrt(quads_dot(offset, offset)), load = floats_load(contacts->loads.items + batch.first);
    Floats overlap = fourths(from) + fourths(to) - distance;
    Ints is_apart = distance > 0, touches = batch.is_own & (overlap >= 0);
    Quads normal = quads_scaled(offset, only_where(is_apart & (touches | (load > 0)), 1 / distance));
    Quads a = quads_at(velocities, batch.a), b = quads_at(velocities, batch.b);
    Floats mass = 1 / (fourths(a) + fourths(b)), closing = quads_dot(quads_sub(a, b), normal);
    /* Weighting by mass leaves the centre of mass, and so the potential energy, where it was. */
    Floats depth = floats_max(overlap - (float)SLOP * floats_min(fourths(from), fourths(to)), floats_splat(0));
    push_apart(positions, batch, from, to, quads_scaled(normal, only_where(touches, depth * mass)), a, b);
    floats_store(contacts->masses.items + batch.first, mass);
#pragma GCC unroll 8
    for (int lane = 0; lane < FLOAT_LANES; lane++)
        quad_store(contacts->normals.items + 4 * (batch.first + (size_t)lane),
                   quad_in(normal.parts[lane % 4], lane / 4));

    for (unsigned lanes = ints_mask(touches & (load == 0) & (closing > (float)step->settling_speed)); lanes;
         lanes &= lanes - 1)
        bounce(step, layer, batch.a[lanes_lowest(lanes)], batch.b[lanes_lowest(lanes)]);
    for (unsigned lanes = ints_mask(batch.is_own & ~is_apart); lanes; lanes &= lanes - 1)
        part_by_a_hair(step->world, batch.a[lanes_lowest(lanes)], batch.b[lanes_lowest(lanes)]);
}

void LANES_NAME(spheres_meet)(const SubStep *step, int index) {
    SphereLayer *layer = &step->world->layers.items[index];
    for (size_t i = 0; i < layer->contacts.spheres.count; i++)
        layer->loads.items[layer->contacts.pairs.items[i]] = layer->contacts.loads.items[i];
    find_close(step->world->positions.items, layer);
    make_batches(step->world->last_batches.items, layer);
    /* A pair that has parted must not find its old load waiting when it next meets. */
    memset(layer->loads.items, 0, layer->loads.count * sizeof(float));
    const SphereContacts contacts = layer->contacts;
    for (size_t i = 0; i < contacts.batches.count; i++)
        meet_batch(step, layer, &contacts, batch_of(&contacts, i));
}

void LANES_NAME(spheres_repeat_loads)(const SubStep *step, int index) {
    const SphereContacts contacts = step->world->layers.items[index].contacts;
    Rough4 *velocities = step->world->velocities.items;
    for (size_t i = 0; i < contacts.batches.count; i++) {
        Batch batch = batch_of(&contacts, i);
        Quads a = quads_at(velocities, batch.a), b = quads_at(velocities, batch.b);
        Floats load = only_where(batch.is_own, floats_load(contacts.loads.items + batch.first));
        push_apart(velocities, batch, a, b, quads_scaled(normals_of(&contacts, batch), load), a, b);
    }
}

void LANES_NAME(spheres_settle)(const SubStep *step, int index) {
    const SphereContacts contacts = step->world->layers.items[index].contacts;
    Rough4 *velocities = step->world->velocities.items;
    const float growth = (float)(LOAD_GROWTH * step->gravity * step->seconds);
    for (size_t i = 0; i < contacts.batches.count; i++) {
        Batch batch = batch_of(&contacts, i);
        Quads a = quads_at(velocities, batch.a), b = quads_at(velocities, batch.b),
              normal = normals_of(&contacts, batch);
        Floats load = floats_load(contacts.loads.items + batch.first),
               mass = floats_load(contacts.masses.items + batch.first);
        /* Stop them closing; and take back what was too much, but never pull. */
        Floats impulse = only_where(batch.is_own, floats_max(quads_dot(quads_sub(a, b), normal) * mass, -load));
        push_apart(velocities, batch, a, b, quads_scaled(normal, impulse), a, b);
        floats_store(contacts.loads.items + batch.first, load + floats_min(impulse, growth * mass));
    }
}

/* ---- At the walls ---- */

static inline double *along(Vec3 *vector, uint32_t axis) {
    return (double *)((char *)vector + axis * sizeof(double));
}

/* One axis of a sphere at a wall. `outward` is 1 or -1, and `pull` is gravity's acceleration along the axis. */
static double meet_wall(const SubStep *step, double edge, double pull, double *position, double *velocity,
                        float *load) {
    double outward = *position > 0 ? 1 : -1, depth = fabs(*position) - edge, closing = *velocity * outward;
    if (depth < (*load > 0 ? -SPHERES_HOLD * (1 - edge) : 0)) {
        *load = 0;
        return 0;
    }
    *position = clamp(*position, -edge, edge);
    if (*load > 0) {
        *velocity -= outward * *load;
        return 0;
    }
    /* Moving it back against gravity takes energy, which its speed pays for. */
    if (pull != 0 && (pull * outward > 0 || fabs(closing) > step->settling_speed))
        closing = copysign(sqrt(greater(square(closing) - 2 * pull * outward * depth, 0)), closing);
    bool bounces = closing > step->settling_speed;
    *velocity = outward * (bounces ? -step->restitution * closing : closing);
    return bounces ? closing : 0;
}

/* A bit for each axis along which the sphere in each Quad touches a wall, or nearly. */
static inline unsigned walls_by(Floats positions) {
    return ints_mask(floats_abs(positions) > (1 - ROUNDING) - (float)(1 + SPHERES_HOLD) * floats_spread(positions, 3)) &
           0x77;
}

/* A sphere that has left a wall forgets its load there. */
void LANES_NAME(spheres_meet_walls)(const SubStep *step, int index) {
    SphereLayer *layer = &step->world->layers.items[index];
    Sphere *spheres = step->world->spheres.items;
    Rough4 *positions = step->world->positions.items, *velocities = step->world->velocities.items;
    const CubeGrid *grid = &step->world->grid;
    const uint32_t first = cube_grid_layer_start(grid, index), end = cube_grid_layer_start(grid, index + 1);
    FOR_EACH (const uint32_t, touch, &layer->by_walls)
        if (!(walls_by(floats_of_quad(quad_load(positions[*touch / 4].lanes))) >> *touch % 4 & 1))
            spheres[*touch / 4].wall_load[*touch % 4] = 0;
    array_reserve(&layer->by_walls, 3 * (size_t)(end - first));
    uint32_t *touches = layer->by_walls.items, count = 0;
    for (uint32_t i = first; i < end; i += LANES_PADDING) {
        uint32_t axes = 0;
#pragma GCC unroll 8
        for (uint32_t j = 0; j < LANES_PADDING; j += FLOAT_LANES / 4)
            axes |= walls_by(floats_from_quads(positions[i + j].lanes, positions[i + j + FLOAT_LANES / 4 - 1].lanes))
                    << 4 * j;
        for (axes &= end - i < LANES_PADDING ? (1U << 4 * (end - i)) - 1 : UINT32_MAX; axes; axes &= axes - 1)
            touches[count++] = 4 * i + lanes_lowest(axes);
    }
    layer->by_walls.count = count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = touches[i] / 4, axis = touches[i] % 4;
        Sphere *sphere = &spheres[slot];
        double *position = along(&sphere->position, axis), *velocity = along(&sphere->velocity, axis);
        *position += positions[slot].lanes[axis] - (float)*position;
        *velocity += velocities[slot].lanes[axis] - (float)*velocity;
        double closing = meet_wall(step, 1 - sphere->radius, axis == 1 ? -step->gravity : 0, position, velocity,
                                   &sphere->wall_load[axis]);
        positions[slot].lanes[axis] = (float)*position;
        velocities[slot].lanes[axis] = (float)*velocity;
        if (closing > 0) {
            Vec3 outward = {0, 0, 0};
            *along(&outward, axis) = copysign(1, *position);
            add_bounce(layer, CONTACT_WALL, sphere, outward, closing);
        }
    }
}

void LANES_NAME(spheres_settle_walls)(const SubStep *step, int index) {
    const float growth = (float)(LOAD_GROWTH * step->gravity * step->seconds);
    FOR_EACH (const uint32_t, touch, &step->world->layers.items[index].by_walls) {
        uint32_t slot = *touch / 4, axis = *touch % 4;
        Sphere *sphere = &step->world->spheres.items[slot];
        double position = *along(&sphere->position, axis);
        float *velocity = &step->world->velocities.items[slot].lanes[axis], *load = &sphere->wall_load[axis];
        if (fabs(position) < 1 - sphere->radius && *load == 0)
            continue;
        float outward = position > 0 ? 1 : -1, impulse = (float)greater(*velocity * outward, -*load);
        *velocity -= outward * impulse;
        *load += (float)lesser(impulse, growth);
    }
}
