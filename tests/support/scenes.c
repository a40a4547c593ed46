#include "support/scenes.h"

static const FaceRules plain_rules = {.spin = true, .density = true, .spin_rate = 1.5};

void scene_of_faces(Faces *world, size_t count) {
    *world = (Faces){.core.random = random_stream(1, STREAM_FACES)};
    BounceCrowd crowd = crowd_of(count);
    crowd.radius = sqrt(0.3 * 4 / PI / (double)count);
    crowd.speed = 0.25 * crowd.radius * TICKS_PER_SECOND;
    faces_fill(world, &plain_rules, crowd);
}

void scene_of_giant(Faces *world, size_t count) {
    *world = (Faces){.core.random = random_stream(1, STREAM_FACES)};
    faces_spawn(world, &plain_rules, (Vec2){0, 0}, (FaceRecipe){1, 0.5, {0.02, 0.01}}, 1);
    faces_fill(world, &plain_rules, crowd_of(count));
}

void scene_of_boids(Boids *world, size_t count, double num_neighbors) {
    const double tank = 1 * 0.5 * 0.25, wanted = 30;
    double radius = maths_cbrt(wanted * tank / (4 * PI / 3 * (double)count));
    radius *= 1 + 1.4 * radius; /* makes up for the neighbours that the walls cut off */
    *world = (Boids){.core.random = random_stream(1, STREAM_BOIDS)};
    /* Weights in step with the spacing, and weak centering, keep the flock even and so the count of neighbours. */
    world->model = (TankModel){0.01,
                               num_neighbors > 0 ? 0.25 : radius,
                               num_neighbors,
                               0.13,
                               2e-4 * square(radius),
                               2e-4,
                               1e-2,
                               2.5e-2,
                               0.999,
                               TICK_SECONDS};
    boids_set_count(world, count);
}

void bodies_of_faces(const Faces *world, const FaceRules *rules, Bodies *bodies) {
    array_resize(bodies, world->faces.count);
    for (size_t i = 0; i < bodies->count; i++) {
        const Face *face = &world->faces.items[i];
        bodies->items[i] = (Body){face->id, vec3_from_vec2(face->position), vec3_from_vec2(face->velocity),
                                  face->radius, .mass = face_mass(face, rules)};
    }
}

void bodies_of_spheres(const Spheres *world, Bodies *bodies) {
    array_resize(bodies, world->spheres.count);
    for (size_t i = 0; i < bodies->count; i++) {
        const Sphere *sphere = &world->spheres.items[i];
        bodies->items[i] =
            (Body){sphere->id, sphere->position, sphere->velocity, sphere->radius, .mass = 1 / sphere->inverse_mass};
    }
}

double bodies_energy(const Bodies *bodies, double gravity) {
    long double sum = 0;
    for (size_t i = 0; i < bodies->count; i++) {
        const Body *body = &bodies->items[i];
        sum += body->mass * (vec3_dot(body->velocity, body->velocity) / 2 + gravity * (body->position.y + 1));
    }
    return (double)sum;
}

typedef struct {
    Vec3 centre;
    double radius;
} Round;

static int by_left_edge(const void *first, const void *second) {
    const Round *a = first, *b = second;
    return (a->centre.x - a->radius > b->centre.x - b->radius) - (a->centre.x - a->radius < b->centre.x - b->radius);
}

double bodies_worst_overlap(const Bodies *bodies) {
    Round *rounds = memory_zeroed(bodies->count * sizeof(Round));
    for (size_t i = 0; i < bodies->count; i++)
        rounds[i] = (Round){bodies->items[i].position, bodies->items[i].radius};
    qsort(rounds, bodies->count, sizeof(Round), by_left_edge);
    double worst = 0;
    for (size_t i = 0; i < bodies->count; i++) {
        Round a = rounds[i];
        double farthest = greater(greater(fabs(a.centre.x), fabs(a.centre.y)), fabs(a.centre.z));
        worst = isfinite(vec3_length(a.centre)) ? greater(worst, (farthest + a.radius - 1) / a.radius) : INFINITY;
        for (size_t j = i + 1; j < bodies->count && rounds[j].centre.x - rounds[j].radius < a.centre.x + a.radius;
             j++) {
            double reach = a.radius + rounds[j].radius, squared = vec3_distance_squared(a.centre, rounds[j].centre);
            if (squared < square(reach))
                worst = greater(worst, (reach - sqrt(squared)) / lesser(a.radius, rounds[j].radius));
        }
    }
    free(rounds);
    return worst;
}
