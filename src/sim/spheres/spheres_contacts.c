#include "sim/spheres/spheres_contacts.h"

#define SLOP 0.002 /* overlap that is left alone, as a part of the smaller radius, so that a contact lasts */
/* A load grows by at most this many weights in a sub-step. A blow then passes through a pile without being
 * mistaken for a load and repeated, which would add energy. */
#define LOAD_GROWTH 4.0

double spheres_fly(const SubStep *step, int index) {
    const CubeGrid *grid = &step->world->grid;
    Sphere *spheres = step->world->spheres.items;
    double seconds = step->seconds, fall = step->gravity * seconds, kept = 1 / (1 + step->drag * seconds);
    double farthest = 0;
    for (uint32_t i = cube_grid_layer_start(grid, index), end = cube_grid_layer_start(grid, index + 1); i < end; i++) {
        Vec3 velocity = vec3_scale(spheres[i].velocity, kept);
        Vec3 position =
            vec3_add_scaled(spheres[i].position, (Vec3){velocity.x, velocity.y - fall / 2, velocity.z}, seconds);
        spheres[i].position = position;
        spheres[i].velocity = (Vec3){velocity.x, velocity.y - fall, velocity.z};
        farthest = greater(
            farthest, vec3_distance_squared(position, (Vec3){grid->x.items[i], grid->y.items[i], grid->z.items[i]}));
    }
    return farthest;
}

static inline void push_apart(Sphere *a, Sphere *b, Vec3 normal, double impulse) {
    a->velocity = vec3_add_scaled(a->velocity, normal, -impulse * a->inverse_mass);
    b->velocity = vec3_add_scaled(b->velocity, normal, impulse * b->inverse_mass);
}

static inline double closing_speed(const Sphere *a, const Sphere *b, Vec3 normal) {
    return vec3_dot(vec3_sub(a->velocity, b->velocity), normal);
}

static inline Contact *add_bounce(SphereLayer *layer, ContactKind kind, const Sphere *sphere, Vec3 normal,
                                  double closing) {
    Vec3 at = vec3_add_scaled(sphere->position, normal, sphere->radius);
    Contact *contact = contacts_add(&layer->bounces, kind, at, normal, 2 * closing);
    contact_name(contact, 0, sphere->id, sphere->radius);
    return contact;
}

static inline void collide(const SubStep *step, SphereLayer *layer, Sphere *a, Sphere *b, Vec3 normal, double impulse) {
    const Vec3 before[] = {a->velocity, b->velocity};
    push_apart(a, b, normal, impulse);
    layer->collision.happened = true;
    layer->collision_step = step->number;
    for (int i = 0; i < 2; i++) {
        const Sphere *sphere = i == 0 ? a : b;
        layer->collision.bodies[i] =
            (Collider){sphere->id, sphere->inverse_mass, sphere->radius, {before[i], sphere->velocity}, {0}};
    }
}

void spheres_meet(const SubStep *step, int index) {
    Sphere *spheres = step->world->spheres.items;
    SphereLayer *layer = &step->world->layers.items[index];
    for (size_t i = 0; i < layer->contacts.count; i++)
        layer->loads.items[layer->contacts.items[i].pair] = layer->contacts.items[i].load;
    LANES_CALL(spheres_find_close)(spheres, layer);
    array_reserve(&layer->contacts, layer->close.count);

    size_t count = 0;
    for (size_t i = 0; i < layer->close.count; i++) {
        uint32_t pair = layer->close.items[i], first = layer->pairs.a.items[pair], second = layer->pairs.b.items[pair];
        Sphere *a = &spheres[first], *b = &spheres[second];
        Vec3 offset = vec3_sub(b->position, a->position);
        double distance = vec3_length(offset), overlap = a->radius + b->radius - distance;
        float load = layer->loads.items[pair];
        Vec3 normal = distance > 1e-100 ? vec3_scale(offset, 1 / distance) : parting_direction(a->id, b->id);
        double reduced_mass = 1 / (a->inverse_mass + b->inverse_mass), smaller = lesser(a->radius, b->radius);

        double closing = closing_speed(a, b, normal);
        if (closing > step->settling_speed && load == 0 && overlap >= 0) {
            collide(step, layer, a, b, normal, (1 + step->restitution) * closing * reduced_mass);
            contact_name(add_bounce(layer, CONTACT_BODIES, a, normal, closing), 1, b->id, b->radius);
        }
        /* Weighting by mass leaves the centre of mass, and so the potential energy, where it was. */
        double shift = greater(overlap - SLOP * smaller, 0) * reduced_mass;
        a->position = vec3_add_scaled(a->position, normal, -shift * a->inverse_mass);
        b->position = vec3_add_scaled(b->position, normal, shift * b->inverse_mass);
        layer->contacts.items[count] = (SphereContact){first, second, pair, load, normal, reduced_mass};
        count += (overlap >= 0) | (load > 0);
    }
    layer->contacts.count = count;
    /* A pair that has parted must not find its old load waiting when it next meets. */
    for (size_t pair = 0; pair < layer->loads.count; pair++)
        layer->loads.items[pair] = 0;
}

void spheres_repeat_loads(const SubStep *step, int index) {
    Sphere *spheres = step->world->spheres.items;
    const SphereLayer *layer = &step->world->layers.items[index];
    for (size_t i = 0; i < layer->contacts.count; i++) {
        const SphereContact *contact = &layer->contacts.items[i];
        push_apart(&spheres[contact->a], &spheres[contact->b], contact->normal, contact->load);
    }
}

void spheres_settle(const SubStep *step, int index) {
    Sphere *spheres = step->world->spheres.items;
    SphereLayer *layer = &step->world->layers.items[index];
    double growth = LOAD_GROWTH * step->gravity * step->seconds;
    for (size_t i = 0; i < layer->contacts.count; i++) {
        SphereContact *contact = &layer->contacts.items[i];
        Sphere *a = &spheres[contact->a], *b = &spheres[contact->b];
        /* Stop them closing; and take back what was too much, but never pull. */
        double impulse = greater(closing_speed(a, b, contact->normal) * contact->reduced_mass, -contact->load);
        push_apart(a, b, contact->normal, impulse);
        contact->load = (float)(contact->load + lesser(impulse, growth * contact->reduced_mass));
    }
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

static inline bool is_by_a_wall(const Sphere *sphere) {
    Vec3 at = sphere->position;
    return greater(greater(fabs(at.x), fabs(at.y)), fabs(at.z)) > 1 - (1 + SPHERES_HOLD) * sphere->radius;
}

void spheres_meet_walls(const SubStep *step, int index) {
    Indices *by_walls = &step->world->layers.items[index].by_walls;
    by_walls->count = 0;
    const CubeGrid *grid = &step->world->grid;
    for (uint32_t i = cube_grid_layer_start(grid, index), end = cube_grid_layer_start(grid, index + 1); i < end; i++) {
        Sphere *sphere = &step->world->spheres.items[i];
        float *load = sphere->wall_load;
        if (!is_by_a_wall(sphere)) {
            load[0] = load[1] = load[2] = 0;
            continue;
        }
        array_push(by_walls, i);
        double edge = 1 - sphere->radius;
        double *position[] = {&sphere->position.x, &sphere->position.y, &sphere->position.z};
        double *velocity[] = {&sphere->velocity.x, &sphere->velocity.y, &sphere->velocity.z};
        for (int axis = 0; axis < 3; axis++) {
            double closing =
                meet_wall(step, edge, axis == 1 ? -step->gravity : 0, position[axis], velocity[axis], &load[axis]);
            double outward[3] = {0};
            outward[axis] = copysign(1, *position[axis]);
            if (closing > 0)
                add_bounce(&step->world->layers.items[index], CONTACT_WALL, sphere, vec3_from_array(outward), closing);
        }
    }
}

static void settle_on_wall(double edge, double growth, double position, double *velocity, float *load) {
    if (fabs(position) < edge && *load == 0)
        return;
    double outward = position > 0 ? 1 : -1, impulse = greater(*velocity * outward, -*load);
    *velocity -= outward * impulse;
    *load = (float)(*load + lesser(impulse, growth));
}

void spheres_settle_walls(const SubStep *step, int index) {
    const Indices *by_walls = &step->world->layers.items[index].by_walls;
    double growth = LOAD_GROWTH * step->gravity * step->seconds;
    for (size_t i = 0; i < by_walls->count; i++) {
        Sphere *sphere = &step->world->spheres.items[by_walls->items[i]];
        double edge = 1 - sphere->radius;
        settle_on_wall(edge, growth, sphere->position.x, &sphere->velocity.x, &sphere->wall_load[0]);
        settle_on_wall(edge, growth, sphere->position.y, &sphere->velocity.y, &sphere->wall_load[1]);
        settle_on_wall(edge, growth, sphere->position.z, &sphere->velocity.z, &sphere->wall_load[2]);
    }
}
