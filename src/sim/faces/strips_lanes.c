#include "base/lanes.h"
#include "sim/faces/face.h"
#include "sim/faces/strips.h"

/* A Vec2 in each lane. */
typedef struct {
    Doubles x, y;
} Vecs;

static inline Vecs vecs_sub(Vecs a, Vecs b) {
    return (Vecs){a.x - b.x, a.y - b.y};
}
static inline Vecs vecs_add_scaled(Vecs a, Vecs b, Doubles factor) {
    return (Vecs){a.x + b.x * factor, a.y + b.y * factor};
}
static inline Doubles vecs_dot(Vecs a, Vecs b) {
    return a.x * b.x + a.y * b.y;
}
static inline Doubles vecs_axis_sum(Vecs a) {
    return (Doubles)((Longs)a.x & INT64_MAX) + (Doubles)((Longs)a.y & INT64_MAX);
}
static inline Vec2 vec_in(Vecs a, size_t lane) {
    return (Vec2){a.x[lane], a.y[lane]};
}

/* One face of each of four meetings. */
typedef struct {
    Vecs position, velocity;
    Doubles radius, mass, angle, spin, time;
} Side;

#define OF_EACH(member) ((Doubles){each[0]->member, each[1]->member, each[2]->member, each[3]->member})

/* The compiler drops whatever is not used. */
static inline Side side_of(const Meeting *meetings, int side, const Face *faces, bool has_density) {
    const Face *each[] = {&faces[meetings[0].faces[side]], &faces[meetings[1].faces[side]],
                          &faces[meetings[2].faces[side]], &faces[meetings[3].faces[side]]};
    Doubles radius = OF_EACH(radius);
    return (Side){{OF_EACH(position.x), OF_EACH(position.y)},
                  {OF_EACH(velocity.x), OF_EACH(velocity.y)},
                  radius,
                  has_density ? OF_EACH(density) * PI * (radius * radius)
                              : (Doubles){face_mass_if(each[0], false), face_mass_if(each[1], false),
                                          face_mass_if(each[2], false), face_mass_if(each[3], false)},
                  OF_EACH(angle),
                  OF_EACH(spin),
                  OF_EACH(time)};
}

void LANES_NAME(meetings_find_times)(Meeting *meetings, size_t count, const Face *faces, double horizon) {
    const Doubles zero = {0};
    for (Meeting *four = meetings; four < meetings + count; four += MEETINGS_AT_ONCE) {
        Side first = side_of(four, 0, faces, false), second = side_of(four, 1, faces, false);
        Vecs offset = vecs_sub(second.position, first.position), velocity = vecs_sub(second.velocity, first.velocity);
        Doubles noise = SPEED_ROUNDING * (1 + (vecs_axis_sum(first.velocity) + vecs_axis_sum(second.velocity)));
        Doubles reach = first.radius + second.radius, cross = offset.x * velocity.y - offset.y * velocity.x;
        Doubles b = vecs_dot(offset, velocity), c = vecs_dot(offset, offset) - reach * reach;
        Doubles discriminant = vecs_dot(velocity, velocity) * (reach * reach) - cross * cross;
        Longs misses = doubles_at_most(zero, doubles_max(c + 2 * b * (horizon + 1e-9), b + noise * reach)) |
                       doubles_at_most(discriminant, zero);
        Doubles time = doubles_select(doubles_at_most(c, zero), zero, c / (doubles_sqrt(discriminant) - b));
        time = doubles_select(misses, doubles_splat(INFINITY), time);
#pragma GCC unroll 4
        for (size_t lane = 0; lane < MEETINGS_AT_ONCE; lane++)
            four[lane].time = time[lane];
    }
}

/* Negative `elapsed` flies it back. */
static inline void fly(Side *side, Doubles elapsed, const FaceRules *rules) {
    Vecs mean_velocity = {side->velocity.x, side->velocity.y - 0.5 * rules->gravity * elapsed};
    side->position = vecs_add_scaled(side->position, mean_velocity, elapsed);
    side->velocity.y -= rules->gravity * elapsed;
    if (rules->spin)
        side->angle += side->spin * elapsed;
}

static inline void grip(Side *a, Side *b, Vecs tangent, Doubles share_a, Doubles share_b) {
    Doubles slip = vecs_dot(vecs_sub(a->velocity, b->velocity), tangent) + (a->spin * a->radius + b->spin * b->radius);
    a->velocity = vecs_add_scaled(a->velocity, tangent, -share_a * slip / 3);
    b->velocity = vecs_add_scaled(b->velocity, tangent, share_b * slip / 3);
    a->spin -= 2 * share_a * slip / (3 * a->radius);
    b->spin -= 2 * share_b * slip / (3 * b->radius);
}

/* Returns the speed at which they closed. */
static inline Doubles collide(Side *a, Side *b, bool is_rough) {
    const Doubles zero = {0};
    Vecs offset = vecs_sub(b->position, a->position);
    Doubles length = doubles_sqrt(vecs_dot(offset, offset));
    Longs coincide = doubles_at_most(length, zero);
    Vecs normal = {doubles_select(coincide, zero, offset.x / length),
                   doubles_select(coincide, zero, offset.y / length)};
    Doubles closing = vecs_dot(vecs_sub(a->velocity, b->velocity), normal);
    Doubles share_a = 2 * b->mass / (a->mass + b->mass), share_b = 2 * a->mass / (a->mass + b->mass);
    a->velocity = vecs_add_scaled(a->velocity, normal, -share_a * closing);
    b->velocity = vecs_add_scaled(b->velocity, normal, share_b * closing);
    if (is_rough)
        grip(a, b, (Vecs){-normal.y, normal.x}, share_a, share_b);
    return closing;
}

static inline void put_face(Face *face, Motion *before, const Side *side, size_t lane, double time) {
    *before = (Motion){face->position, face->velocity, face->angle, face->spin, face->time, face->early};
    face->position = vec_in(side->position, lane);
    face->velocity = vec_in(side->velocity, lane);
    face->angle = side->angle[lane];
    face->spin = side->spin[lane];
    face->time = time;
    face->stamp++;
    face->generation++;
}

/* Those of the first faces and of the second take turns. */
static inline void store_in_turn(float *to, Doubles first, Doubles second) {
    Quad a = quad_from_doubles(first), b = quad_from_doubles(second);
    quad_store(to, (Quad){a[0], b[0], a[1], b[1]});
    quad_store(to + 4, (Quad){a[2], b[2], a[3], b[3]});
}

static inline void put_courses(const Bends *bends, size_t first, Side a, Side b, Doubles time, const FaceRules *rules,
                               double seconds) {
    fly(&a, -time, rules);
    fly(&b, -time, rules);
    store_in_turn(bends->elapsed.items + first, time * (1 / seconds), time * (1 / seconds));
    store_in_turn(bends->x.items + first, a.position.x, b.position.x);
    store_in_turn(bends->y.items + first, a.position.y, b.position.y);
    store_in_turn(bends->move_x.items + first, a.velocity.x * seconds, b.velocity.x * seconds);
    store_in_turn(bends->move_y.items + first, a.velocity.y * seconds, b.velocity.y * seconds);
}

void LANES_NAME(meetings_bounce)(const Meeting *meetings, size_t count, Face *faces, const FaceRules *shared_rules,
                                 const MeetingResults *results) {
    const FaceRules rules = *shared_rules; /* copies, which the stores below cannot be suspected of changing */
    const MeetingResults to = *results;
    const Bends bends = *to.bends;
    for (size_t first = 0; first < count; first += MEETINGS_AT_ONCE) {
        const Meeting *four = meetings + first;
        Side a = side_of(four, 0, faces, rules.density), b = side_of(four, 1, faces, rules.density);
        Doubles time = {four[0].time, four[1].time, four[2].time, four[3].time};
        fly(&a, time - a.time, &rules);
        fly(&b, time - b.time, &rules);
        Doubles closing = collide(&a, &b, rules.rough), per_reach = 1 / (a.radius + b.radius);
        Vecs normal = {(b.position.x - a.position.x) * per_reach, (b.position.y - a.position.y) * per_reach};
        Vecs at = vecs_add_scaled(a.position, normal, a.radius);
        put_courses(&bends, 2 * first, a, b, time, &rules, to.seconds);
        for (size_t lane = 0, i = first; lane < MEETINGS_AT_ONCE && i < count; lane++, i++) {
            Face *one = &faces[four[lane].faces[0]], *other = &faces[four[lane].faces[1]];
            memcpy(to.bounces[i].faces, four[lane].faces, sizeof four[lane].faces);
            memcpy(bends.discs.items + 2 * i, four[lane].faces, sizeof four[lane].faces);
            memcpy(bends.slots.items + 2 * i, four[lane].slots, sizeof four[lane].slots);
            put_face(one, &to.bounces[i].before[0], &a, lane, time[lane]);
            put_face(other, &to.bounces[i].before[1], &b, lane, time[lane]);
            face_set_contact(&to.contacts[i], one, other, vec_in(at, lane), vec_in(normal, lane), 2 * closing[lane]);
        }
    }
}
