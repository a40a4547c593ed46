#include "sim/spheres/spheres_tick.h"

#include "base/invariant.h"
#include "base/threads.h"
#include "sim/spheres/spheres_contacts.h"
#include "sim/spheres/spheres_lists.h"

#include <string.h>

enum { SPHERES_SPARE_CONTACTS = 300000 }; /* a tick ends early once it has these and 16 more for each sphere */

#define LONGEST_MOVE 0.25 /* in a sub-step, in radii */
/* The lists are made again once a sphere has gone this part of their skin. Half would be strict; but it takes the
 * two fastest, head on, to use up the rest, and they would be found a sub-step later. */
#define STALE_AFTER 0.7
#define THINNEST_SKIN 0.25 /* in radii */
#define THICKEST_SKIN 3.0
#define PAIRS_EACH 13 /* a skin is thicker than a radius only while it lists no more than this for a sphere */
enum { BANDS = 32 };  /* of height, in which the spheres are counted to foresee that */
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
    double largest_radius; /* any sphere that is larger is a giant: see spheres_lists.h */
    double radius, move;   /* that sub-steps are measured by, and the longest in one */
    double thickest_skin;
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

/* From the number of spheres in each band of height: how many there are to a unit of volume, around a typical one. */
static double crowding_of(const uint32_t in_bands[BANDS], size_t count) {
    double sum = 0;
    for (int band = 0; band < BANDS; band++)
        sum += square(in_bands[band]);
    return sum / (double)count / (8.0 / BANDS);
}

static Plan plan_tick(Spheres *world, const SphereRules *rules) {
    size_t count = world->spheres.count;
    double fastest = 0, largest = 0, smallest = 1;
    uint32_t in_bands[BANDS] = {0};
    OMP_PARALLEL(for reduction(max : fastest, largest) reduction(min : smallest) reduction(+ : in_bands) if (count >= SPHERES_WORTH_THREADS))
    for (size_t i = 0; i < count; i++) {
        Sphere *sphere = &world->spheres.items[i];
        INVARIANT(sphere->radius > 0 && isfinite(vec3_dot(sphere->position, sphere->velocity)));
        fastest = greater(fastest, vec3_dot(sphere->velocity, sphere->velocity));
        largest = greater(largest, sphere->radius);
        smallest = lesser(smallest, sphere->radius);
        in_bands[(int)clamp((sphere->position.y + 1) * (BANDS / 2.0), 0, BANDS - 1)]++;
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
    double sub_steps = clamp(ceil(greater(move / (LONGEST_MOVE * radius), for_weight)),
                             count <= FEW ? LEAST_SUB_STEPS_FOR_FEW : LEAST_SUB_STEPS, MOST_SUB_STEPS);
    double range = maths_cbrt(2 * PAIRS_EACH / (4 * PI / 3 * crowding_of(in_bands, count)));
    return (Plan){
        .sub_steps = (int)sub_steps,
        .passes = count <= FEW ? PASSES_FOR_FEW : 1,
        .largest_radius = largest,
        .radius = radius,
        .move = move / sub_steps,
        .thickest_skin = clamp(range - 2 * radius, radius, THICKEST_SKIN * radius),
    };
}

typedef void Phase(const SubStep *step, int layer);

/* Runs a phase on the giants' layer, the even layers and then the odd ones. Layers two apart share no sphere, so the
 * threads never meet, and the result is the same however many there are. An odd layer is the last to touch its own
 * spheres and those of the next, so `finish`, if there is one, follows on those while they are in the cache. */
static void on_alternate_layers(Phase *phase, Phase *finish, const SubStep *step) {
    const int side = step->world->grid.side;
    if (spheres_giants_layer(step->world)->pairs.count > 0) {
        OMP(single)
        phase(step, side);
    }
    OMP(for)
    for (int even = 0; even < side; even += 2)
        phase(step, even);
    OMP(for)
    for (int odd = 1; odd <= side; odd += 2) {
        if (odd < side)
            phase(step, odd);
        for (int layer = odd == 1 ? 0 : odd; finish && layer < odd + 2 && layer < side; layer++)
            finish(step, layer);
    }
}

enum { BLOCK = 256 };

static size_t end_of_block(const Spheres *world, size_t first) {
    return first + BLOCK < world->spheres.count ? first + BLOCK : world->spheres.count;
}

/* Returns whether the lists must be made again, as they must for a tick's first sub-step. */
static bool fly_all(const SubStep *step, double skin) {
    const Spheres *world = step->world;
    bool are_stale = step->number == 0;
    OMP_PARALLEL(for reduction(| : are_stale) if (world->spheres.count >= SPHERES_WORTH_THREADS))
    for (size_t first = 0; first < world->spheres.count; first += BLOCK) {
        LANES_CALL(spheres_fly)(step, first, end_of_block(world, first));
        are_stale |= step->number > 0 && LANES_CALL(spheres_have_strayed)(world, first, end_of_block(world, first),
                                                                          (float)(STALE_AFTER * skin));
    }
    return are_stale;
}

static void land_all(const SubStep *step) {
    OMP_PARALLEL(for if (step->world->spheres.count >= SPHERES_WORTH_THREADS))
    for (size_t first = 0; first < step->world->spheres.count; first += BLOCK)
        LANES_CALL(spheres_take_changes)(step, first, end_of_block(step->world, first));
}

static void resolve_contacts(const SubStep *step, int passes) {
    OMP_PARALLEL(if (step->world->spheres.count >= SPHERES_WORTH_THREADS)) {
        on_alternate_layers(LANES_CALL(spheres_meet), LANES_CALL(spheres_meet_walls), step);
        if (step->restitution < 1) { /* spheres that lose nothing never come to rest */
            on_alternate_layers(LANES_CALL(spheres_repeat_loads), NULL, step);
            for (int pass = 0; pass < passes; pass++)
                on_alternate_layers(LANES_CALL(spheres_settle), LANES_CALL(spheres_settle_walls), step);
        }
    }
}

static void forget_loads(Spheres *world) {
    world->links.count = 0;
    for (size_t i = 0; i < world->spheres.count; i++)
        for (int axis = 0; axis < 3; axis++)
            world->spheres.items[i].wall_load[axis] = 0;
}

/* Returns whether they hold all the near pairs. */
static bool list_within(Spheres *world, Plan plan, double skin, Effort *effort) {
    bool thinned = false;
    spheres_make_lists(world, plan.largest_radius, skin);
    effort->work += WORK_TO_SORT * world->spheres.count;
    for (int i = 0; i <= world->grid.side; i++) {
        const SphereLayer *layer = &world->layers.items[i];
        effort->work += layer->pairs.count + layer->listing.looks / LOOKS_PER_WORK;
        thinned |= layer->listing.thinned;
    }
    return !thinned;
}

/* Making the lists costs as much as several sub-steps, so they are to last for all that are `left`, if they can.
 * Returns the skin. */
static double make_lists(Spheres *world, Plan *plan, int left, Effort *effort) {
    const double room = 1.06; /* as a bounce may leave a sphere a little faster than any was */
    double skin = clamp(room * plan->move * left / STALE_AFTER, THINNEST_SKIN * plan->radius, plan->thickest_skin);
    bool is_whole = list_within(world, *plan, skin, effort);
    if (!is_whole && skin > plan->radius) {
        skin = plan->thickest_skin = plan->radius;
        is_whole = list_within(world, *plan, skin, effort);
    }
    effort->thinned |= !is_whole;
    return skin;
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
    array_resize(&world->velocities, world->spheres.count);
    array_resize(&world->positions, world->spheres.count + LANES_PADDING);
    memset(world->positions.items + world->spheres.count, 0, LANES_PADDING * sizeof(Rough4));
    double skin = 0;
    int done = 0;
    do {
        step.number = done;
        if (fly_all(&step, skin)) {
            if (done > 0)
                spheres_keep_loads(world);
            skin = make_lists(world, &plan, plan.sub_steps - 1 - done, &effort);
        }
        threads_give_way();
        resolve_contacts(&step, plan.passes);
        count_sub_step(world, &effort);
    } while (++done < plan.sub_steps && can_go_on(world, effort));
    land_all(&step);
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
