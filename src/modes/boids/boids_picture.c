#include "modes/boids/boids_picture.h"

#include "modes/common/tank_picture.h"
#include "sim/boids/boids_step.h"

enum { SLICES = TANK_OBSTACLES * OBSTACLE_SLICES, LEAST_SWARM = 4000, HAZES = 32 };

const Legend force_legend[FORCE_KINDS] = {
    {"avoid", 0xFF5A6E}, {"match", 0x40B8FF}, {"centre", 0xD08CFF}, {"hunger", 0x58C840}, {"extras", 0xE8C020}};

static double shown_seconds(const Boids *world, double fraction) {
    return world_seconds(&world->core) - (1 - fraction) * TICK_SECONDS;
}

static double seconds_ahead(const Boids *world, double fraction) {
    return greater(shown_seconds(world, fraction), 0) - boids_time(world);
}

Vec3 boids_shown_position(const Boids *world, Boid boid, double fraction) {
    return vec3_confine(vec3_add_scaled(boid.position, boid.velocity, seconds_ahead(world, fraction)), TANK_HALF);
}

/* Specks that the water carries, each along its streamline for a while. */
static void draw_current(double seconds, const Stage *stage) {
    enum { SPECKS = 160, STRIDES = 6 };
    const double lifetime = 2.5;
    for (uint64_t i = 0; i < SPECKS; i++) {
        double lives = greater(seconds, 0) / lifetime + (double)i / SPECKS, age = lives - floor(lives);
        Random random = random_stream(i, (uint64_t)lives);
        Vec3 at = random_in_box(&random, vec3_scale(TANK_HALF, 0.92));
        for (int stride = 0; stride < STRIDES; stride++)
            at = vec3_add_scaled(at, extras_current_at(at), age * lifetime / STRIDES);
        at = vec3_confine(at, TANK_HALF);
        Vec3 behind = vec3_add_scaled(at, extras_current_at(at), -0.25);
        draw_line(stage->list, camera_project(stage->camera, at).at, camera_project(stage->camera, behind).at,
                  0.6 * stage->line, colour_faded(stage->palette->text, 0.3 * sin(PI * age)));
    }
}

static void draw_followed(const Boids *world, const BoidRules *rules, double length, const Stage *stage) {
    enum { MOST_LINES = 200 };
    Indices neighbours = {0};
    BoidForces forces = boids_explain(world, rules, FOLLOWED_FISH, &neighbours);
    Vec3 own = boids_shown_position(world, world->boids.items[FOLLOWED_FISH], stage->fraction);
    Projected centre = camera_project(stage->camera, own);
    Colour faint = colour_faded(stage->palette->text, 0.35);
    draw_ring(stage->list, centre.at, world->model.radius * centre.scale, 0.6 * stage->line, faint);
    draw_ring(stage->list, centre.at, 0.7 * length * centre.scale, stage->line, stage->palette->text);
    for (size_t i = 0; i < neighbours.count && i < MOST_LINES; i++) {
        Vec2 other = camera_project(stage->camera, boids_shown_position(world, world->boids.items[neighbours.items[i]],
                                                                        stage->fraction))
                         .at;
        draw_line(stage->list, centre.at, other, 0.6 * stage->line, faint);
        draw_disc(stage->list, other, 1.5 * stage->line, stage->palette->text);
    }
    array_free(&neighbours);

    /* The forces differ by orders of magnitude, so an arrow grows as the square root of its acceleration. */
    const Vec3 each[FORCE_KINDS] = {forces.avoid, forces.match, forces.centre, forces.hunger, forces.extras};
    for (int i = 0; i < FORCE_KINDS; i++) {
        double reach = lesser(0.25 * sqrt(vec3_length(each[i]) / world->model.mass), 0.15);
        Vec2 tip = camera_project(stage->camera, vec3_add_scaled(own, vec3_unit(each[i]), reach)).at;
        if (reach > 0)
            draw_arrow(stage->list, centre.at, tip, 1.5 * stage->line, colour_hex(force_legend[i].colour));
    }
}

typedef struct {
    const Boids *world;
    double fish_length;
    TankPaints paints;
    double nearest, farthest;              /* of the tank, along the line of sight */
    uint32_t colours[HAZES][FISH_COLOURS]; /* of dots, from the nearest */
} Contents;

static void fill_batch(const Contents *contents, const Boid *boids, DotBatch *batch, const Stage *stage) {
    const Camera camera = *stage->camera;
    const Vec3 eye = camera_eye(&camera);
    const double ahead = seconds_ahead(contents->world, stage->fraction);
    float right[DOT_BATCH], down[DOT_BATCH], speed_squared[DOT_BATCH];
    const size_t count = batch->count;
    for (size_t i = 0; i < count; i++) {
        Vec3 velocity = boids[i].velocity,
             at = vec3_confine(vec3_add_scaled(boids[i].position, velocity, ahead), TANK_HALF);
        batch->x[i] = (float)at.x;
        batch->y[i] = (float)at.y;
        batch->z[i] = (float)at.z;
        batch->reach[i] = (float)(FISH_REACH * contents->fish_length);
        batch->distance[i] = (float)lesser(vec3_distance_squared(boids[i].position, eye), 1e30);
        right[i] = (float)vec3_dot(velocity, camera.right);
        down[i] = (float)-vec3_dot(velocity, camera.up);
        speed_squared[i] = (float)vec3_dot(velocity, velocity);
    }
    for (size_t i = 0; i < count; i++) { /* one that lies still points to the right */
        bool moves = speed_squared[i] > 1e-30F && speed_squared[i] < 1e30F;
        float per_speed = 1 / sqrtf(speed_squared[i]);
        batch->pose[i] = stamp_pose(moves ? right[i] * per_speed : 1, moves ? down[i] * per_speed : 0);
    }
}

/* As tank_draw_fish without the tail, for those that are small enough. */
static void add_dots(const void *context, size_t first, size_t end, SwarmShare *share, const Stage *stage) {
    const Contents *contents = context;
    const double nearest = contents->nearest, hazes_per_unit = HAZES / (contents->farthest - nearest);
    DotBatch batch = {0};
    for (; first < end; first += DOT_BATCH) {
        batch.count = end - first < DOT_BATCH ? end - first : DOT_BATCH;
        fill_batch(contents, contents->world->boids.items + first, &batch, stage);
        LANES_CALL(swarm_project)(stage->camera, &batch);
        for (size_t i = 0; i < batch.count; i++)
            batch.colour[i] = contents->colours[(int)clamp((batch.z[i] - nearest) * hazes_per_unit, 0, HAZES - 1)]
                                               [(uint32_t)(first + i) % FISH_COLOURS];
        uint32_t large[DOT_BATCH + LANES_PADDING];
        for (size_t i = 0, count = LANES_CALL(swarm_add)(&stage->list->swarm, share, &batch, large); i < count; i++)
            array_push(&share->too_large,
                       (Keyed){key_of_distance(batch.distance[large[i]]), (uint32_t)first + large[i]});
    }
}

static bool add_swarm(Contents *contents, const Stage *stage) {
    Vec3 eye = camera_eye(stage->camera), back = stage->camera->back;
    Vec3 corner = {copysign(TANK_HALF.x, -eye.x), copysign(TANK_HALF.y, -eye.y), copysign(TANK_HALF.z, -eye.z)};
    double farthest = vec3_distance_squared(eye, corner),
           nearest = vec3_distance_squared(eye, vec3_confine(eye, TANK_HALF));
    if (contents->world->boids.count < LEAST_SWARM ||
        !draw_swarm_begin(stage->list, STAMP_FISH, stage->area, greater(nearest, farthest / 64), farthest))
        return false;
    double depth = vec3_dot(TANK_HALF, (Vec3){fabs(back.x), fabs(back.y), fabs(back.z)});
    contents->nearest = vec3_dot(eye, back) - depth;
    contents->farthest = contents->nearest + 2 * depth;
    for (int haze = 0; haze < HAZES; haze++)
        for (uint32_t id = 0; id < FISH_COLOURS; id++)
            contents->colours[haze][id] = colour_pixel(
                tank_dimmed(tank_fish_colour(&(Body){.id = id}, stage),
                            (Projected){.distance = contents->nearest + 2 * depth * (haze + 0.5) / HAZES}, stage));
    stage_add_swarm(contents->world->boids.count, add_dots, contents, stage);
    return true;
}

/* For sorting, all that is in the tank is numbered: the fish, the food, the obstacles' slices, and the predator.
 * Returns whether the small fish have become a swarm. */
static bool sort_contents(Contents *contents, const BoidRules *rules, const Stage *stage) {
    const Boids *world = contents->world;
    DrawList *list = stage->list;
    Vec3 eye = camera_eye(stage->camera);
    list->order.count = 0;
    bool has_swarm = add_swarm(contents, stage);
    for (uint32_t id = 0; id < world->boids.count && !has_swarm; id++)
        draw_order_add(list, id, vec3_distance_squared(world->boids.items[id].position, eye));
    uint32_t item = (uint32_t)world->boids.count;
    for (size_t i = 0; i < world->food.count; i++, item++)
        if (world->food.items[i].entered)
            draw_order_add(list, item, vec3_distance_squared(world->food.items[i].position, eye));
    for (int i = 0; i < SLICES; i++, item++) {
        Vec3 centre = tank_slice_centre(&extras_obstacles(world)[i / OBSTACLE_SLICES], i % OBSTACLE_SLICES);
        if (rules->obstacles)
            draw_order_add(list, item, vec3_distance_squared(centre, eye));
    }
    if (rules->predator)
        draw_order_add(list, item, vec3_distance_squared(world->predator.position, eye));
    draw_order_sort(list);
    return has_swarm;
}

static void draw_item(const void *context, size_t item, const Stage *stage) {
    const Contents *contents = context;
    const Boids *world = contents->world;
    double seconds = shown_seconds(world, stage->fraction);
    size_t piece = item - world->boids.count, slice = piece - world->food.count;
    if (item < world->boids.count) {
        Boid boid = world->boids.items[item];
        tank_draw_fish(&(Fish){boids_shown_position(world, boid, stage->fraction), boid.velocity, contents->fish_length,
                               tank_fish_beat((uint32_t)item, seconds),
                               tank_fish_colour(&(Body){.id = (uint32_t)item}, stage)},
                       stage);
    } else if (piece < world->food.count) {
        const Food *food = &world->food.items[piece];
        tank_draw_food(boids_shown_position(world, (Boid){food->position, food->velocity}, stage->fraction),
                       tank_food_colour(), stage);
    } else if (slice < SLICES) {
        tank_draw_slice(&extras_obstacles(world)[slice / OBSTACLE_SLICES], (int)(slice % OBSTACLE_SLICES),
                        &contents->paints, stage);
    } else {
        tank_draw_fish(&(Fish){boids_shown_position(world, world->predator, stage->fraction), world->predator.velocity,
                               0.12, 1.2 * seconds, colour_hex(0xB4C4DC)},
                       stage);
    }
}

static void draw_tank(const Boids *world, const BoidRules *rules, bool follow, bool effects, const Stage *stage) {
    Contents contents = {.world = world,
                         .fish_length = tank_fish_length(world->model.size, world->boids.count),
                         .paints = tank_paints(stage->palette)};
    double seconds = effects ? shown_seconds(world, stage->fraction) : 0;
    stage->list->light = vec3_unit((Vec3){-0.2, -0.8, 0.6});
    tank_draw_behind(seconds, stage);
    for (int i = 0; rules->obstacles && i < TANK_OBSTACLES; i++)
        tank_draw_shadow(&extras_obstacles(world)[i], &contents.paints, stage);
    if (rules->current)
        draw_current(shown_seconds(world, stage->fraction), stage);
    stage_draw_in_order(draw_item, sort_contents(&contents, rules, stage), &contents, stage);
    tank_draw_front(seconds, stage);
    if (follow && world->boids.count > FOLLOWED_FISH)
        draw_followed(world, rules, contents.fish_length, stage);
}

void boids_draw(const void *any, const Stage *stage) {
    draw_tank(any, stage->rules, *(const bool *)stage->own_looks, stage->looks->effects, stage);
}
