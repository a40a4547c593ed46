#include "sim/spheres/spheres_tick.h"

#include "base/invariant.h"
#include "base/threads.h"
#include "sim/spheres/spheres_contacts.h"

enum { SPHERES_SPARE_CONTACTS = 300000 }; /* a tick ends early once it has these and 16 more for each sphere */

#define LONGEST_MOVE 0.25 /* in a sub-step, in radii */
/* The lists are made again once a sphere has gone this part of their skin. Half would be strict; but it takes the
 * two fastest, head on, to use up the rest, and they would be found a sub-step later. */
#define STALE_AFTER 0.7
#define SETTLING_SPEED 0.05
#define SAG 0.05 /* how far, in radii, a pile's weight may press its lowest spheres together */
enum { FEW = 1000, LEAST_SUB_STEPS = 3, LEAST_SUB_STEPS_FOR_FEW = 8, PASSES_FOR_FEW = 4, MOST_SUB_STEPS = 256 };

/* Work is counted in checks of one listed pair. These say what the other things cost beside that. */
enum { WORK_TO_FLY = 4, WORK_TO_SORT = 16, WORK_PER_CONTACT = 8, LOOKS_PER_WORK = 8 };
enum { SPARE_WORK = 60000000, BOUNCES_PER_SPHERE = 16 };
/* Each sphere is allowed this over the radius that goes with their number, as smaller ones need more sub-steps. The
 * busiest tick of varied spheres that fall from the usual start takes about three quarters of it. */
#define WORK_TIMES_RADIUS 40.0

/* What a tick has taken so far. */
typedef struct {
    uint64_t work;
    size_t bounces;
    bool thinned; /* some near pairs were left out */
} Effort;

typedef struct {
    int sub_steps, passes;
    double largest_radius, skin; /* any sphere that is larger than that is a giant: see spheres_contacts.h */
} Plan;

/* The radius by which sub-steps are measured: a middling one, unless the two smallest could then miss each other. */
static double pacing_radius(const Spheres *world, double smallest, double largest) {
    const double most = 3.001; /* times the smallest but one; varied spheres are just within it */
    double middle = (smallest + largest) / 2, first = INFINITY, second = INFINITY;
    for (size_t i = 0; i < world->spheres.count && middle > most * smallest; i++) {
        second = lesser(second, greater(first, world->spheres.items[i].radius));
        first = lesser(first, world->spheres.items[i].radius);
    }
    return lesser(middle, most * second);
}

static Plan plan_tick(Spheres *world, const SphereRules *rules) {
    size_t count = world->spheres.count;
    double fastest = 0, largest = 0, smallest = 1;
    OMP_PARALLEL(for reduction(max : fastest, largest) reduction(min : smallest) if (count >= SPHERES_WORTH_THREADS))
    for (size_t i = 0; i < count; i++) {
        Sphere *sphere = &world->spheres.items[i];
        INVARIANT(sphere->radius > 0 && isfinite(vec3_dot(sphere->position, sphere->velocity)));
        fastest = greater(fastest, vec3_dot(sphere->velocity, sphere->velocity));
        largest = greater(largest, sphere->radius);
        smallest = lesser(smallest, sphere->radius);
        sphere->before[0] = (float)sphere->position.x;
        sphere->before[1] = (float)sphere->position.y;
        sphere->before[2] = (float)sphere->position.z;
    }
    largest = spheres_largest_but_giants(world, smallest, largest);
    double radius = pacing_radius(world, smallest, largest);
    double move = (sqrt(fastest) + rules->gravity * TICK_SECONDS) * TICK_SECONDS;
    /* In each sub-step a pile sinks by g h^2 / 2, which has to be passed up through all its storeys. */
    double storeys = (double)count * square(radius);
    double for_weight = TICK_SECONDS * storeys * sqrt(rules->gravity / (2 * SAG * radius));
    double sub_steps = ceil(greater(move / (LONGEST_MOVE * radius), for_weight));
    return (Plan){
        .sub_steps = (int)clamp(sub_steps, count <= FEW ? LEAST_SUB_STEPS_FOR_FEW : LEAST_SUB_STEPS, MOST_SUB_STEPS),
        .passes = count <= FEW ? PASSES_FOR_FEW : 1,
        .largest_radius = largest,
        .skin = clamp(move / STALE_AFTER, 0.25 * radius, radius),
    };
}

typedef void Phase(const SubStep *step, int layer);

/* Runs a phase on the even layers and then on the odd ones. Layers two apart share no sphere, so the threads never
 * meet, and the result is the same however many there are. The giants' layer comes last, by itself. */
static void on_alternate_layers(Phase *phase, const SubStep *step) {
    for (int parity = 0; parity < 2; parity++) {
        OMP(for)
        for (int even = 0; even < step->world->grid.side; even += 2)
            if (even + parity < step->world->grid.side)
                phase(step, even + parity);
    }
    if (spheres_giants_layer(step->world)->pairs.count > 0) {
        OMP(single)
        phase(step, step->world->grid.side);
    }
}

static void on_every_layer(Phase *phase, const SubStep *step) {
    OMP(for)
    for (int layer = 0; layer < step->world->grid.side; layer++)
        phase(step, layer);
}

static double fly_all(const SubStep *step) {
    double farthest = 0;
    OMP_PARALLEL(for reduction(max : farthest) if (step->world->spheres.count >= SPHERES_WORTH_THREADS))
    for (int layer = 0; layer < step->world->grid.side; layer++)
        farthest = greater(farthest, spheres_fly(step, layer));
    return sqrt(farthest);
}

static void resolve_contacts(const SubStep *step, int passes) {
    OMP_PARALLEL(if (step->world->spheres.count >= SPHERES_WORTH_THREADS)) {
        on_alternate_layers(spheres_meet, step);
        on_every_layer(spheres_meet_walls, step);
        if (step->restitution < 1) { /* spheres that lose nothing never come to rest */
            on_alternate_layers(spheres_repeat_loads, step);
            for (int pass = 0; pass < passes; pass++) {
                on_alternate_layers(spheres_settle, step);
                on_every_layer(spheres_settle_walls, step);
            }
        }
    }
}

static void forget_loads(Spheres *world) {
    world->links.count = 0;
    for (size_t i = 0; i < world->spheres.count; i++)
        for (int axis = 0; axis < 3; axis++)
            world->spheres.items[i].wall_load[axis] = 0;
}

static void make_lists(Spheres *world, Plan plan, Effort *effort) {
    spheres_make_lists(world, plan.largest_radius, plan.skin);
    effort->work += WORK_TO_SORT * world->spheres.count;
    for (int i = 0; i <= world->grid.side; i++) {
        const SphereLayer *layer = &world->layers.items[i];
        effort->work += layer->pairs.count + layer->listing.looks / LOOKS_PER_WORK;
        effort->thinned |= layer->listing.thinned;
    }
}

static void count_sub_step(const Spheres *world, Effort *effort) {
    effort->work += WORK_TO_FLY * world->spheres.count;
    effort->bounces = 0;
    for (int i = 0; i <= world->grid.side; i++) {
        const SphereLayer *layer = &world->layers.items[i];
        effort->work += layer->pairs.count + WORK_PER_CONTACT * layer->close.count;
        effort->bounces += layer->bounces.count;
    }
}

/* A large world is allowed more, unless it is in a heap, where more would only be more of a rough answer. */
static bool can_go_on(const Spheres *world, Effort effort) {
    uint64_t deserving = effort.thinned ? 0 : world->spheres.count;
    uint64_t work_each = (uint64_t)(WORK_TIMES_RADIUS / spheres_radius_for(world->spheres.count));
    return effort.work <= SPARE_WORK + work_each * deserving &&
           effort.bounces <= SPHERES_SPARE_CONTACTS + BOUNCES_PER_SPHERE * deserving;
}

/* Returns the part of the tick that it got through. */
static double move_spheres(Spheres *world, const SphereRules *rules) {
    Plan plan = plan_tick(world, rules);
    bool elastic = rules->restitution >= 1;
    SubStep step = {world,
                    TICK_SECONDS / plan.sub_steps,
                    rules->gravity,
                    rules->restitution,
                    rules->drag,
                    elastic ? 0 : SETTLING_SPEED,
                    0};
    if (elastic)
        forget_loads(world);
    Effort effort = {0};
    make_lists(world, plan, &effort);
    int done = 0;
    do {
        if (fly_all(&step) > STALE_AFTER * plan.skin) {
            if (done > 0)
                spheres_keep_loads(world);
            make_lists(world, plan, &effort);
        }
        threads_give_way();
        step.number = done;
        resolve_contacts(&step, plan.passes);
        count_sub_step(world, &effort);
    } while (++done < plan.sub_steps && can_go_on(world, effort));
    spheres_keep_loads(world);
    world->sub_steps = done;
    world->work = effort.work;
    world->core.slowed = done < plan.sub_steps || effort.thinned;
    return (double)done / plan.sub_steps;
}

static Collision take_last_collision(Spheres *world) {
    Collision last = {0};
    int latest = 0;
    FOR_EACH (SphereLayer, layer, &world->layers) {
        if (layer->collision.happened && layer->collision_step >= latest) {
            last = layer->collision;
            latest = layer->collision_step;
        }
        layer->collision.happened = false;
    }
    for (int i = 0; i < 2 && last.happened; i++)
        last.bodies[i].mass = 1 / last.bodies[i].mass;
    return last;
}

void spheres_tick(Spheres *world, const SphereRules *rules) {
    world->core.slowed = false;
    world->core.clock += world->spheres.count > 0 ? move_spheres(world, rules) : 1;
    world->last_collision = take_last_collision(world);
    world->contacts.count = 0;
    for (size_t i = 0; i < world->layers.count; i++) {
        array_append(&world->contacts, &world->layers.items[i].bounces);
        world->layers.items[i].bounces.count = 0;
    }
    if (spheres_countdown(world, rules) == 0)
        spheres_scatter(world);
}
