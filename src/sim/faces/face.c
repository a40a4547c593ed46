#include "sim/faces/face.h"

#include "base/caps.h"

double face_landing_time(const Face *flying, const Face *resting, double gravity, double until, double horizon) {
    double from = greater(flying->time, resting->time), reach = flying->radius + resting->radius;
    Vec2 offset = vec2_sub(face_position_at(flying, from, gravity), face_position_at(resting, from, 0));
    Vec2 velocity = vec2_sub(face_velocity_at(flying, from, gravity), resting->velocity);
    if (until < horizon && disc_stays_clear(&(DiscFlight){offset, velocity, {0, -gravity}, reach}, until - from + 1e-9))
        return INFINITY;
    return from + disc_time_to_contact_falling(offset, velocity, (Vec2){0, -gravity}, reach, horizon - from);
}

double face_wall_time(const Face *face, double gravity, Sides sides, Wall *wall) {
    double radius = face_radius_to_solids(face);
    Vec2 edge = {sides.half.x - radius, sides.half.y - radius};
    double right_edge = sides.right + sides.velocity * face->time - radius;
    double pull = face_pull(face, gravity);
    Vec2 at = face->position, velocity = face->velocity;
    double times[] = {
        [WALL_LEFT] = disc_time_to_wall(edge.x + at.x, -velocity.x, 0),
        [WALL_RIGHT] = disc_time_to_wall(right_edge - at.x, velocity.x - sides.velocity, 0),
        [WALL_FLOOR] = disc_time_to_wall(edge.y + at.y, -velocity.y, pull),
        [WALL_CEILING] = disc_time_to_wall(edge.y - at.y, velocity.y, -pull),
    };
    *wall = WALL_LEFT;
    if (sides.are_open)
        return INFINITY;
    for (Wall other = WALL_RIGHT; other <= WALL_CEILING; other++)
        if (times[other] < times[*wall])
            *wall = other;
    return face->time + times[*wall];
}

#define GENTLE_SPEED 1e-5 /* a face's first bounce in a tick off a solid loses nothing below this speed */

enum { MOST_NUDGES_WHEN_CAGED = 2 };
enum { EXACT_BOUNCES = 3 };    /* in a tick: two faces that have had fewer obey their restitution at any speed */
enum { STACK_BOUNCES = 64 };   /* in a tick: two faces that meet after this many may be part of a stack */
enum { LOADED_BOUNCES = 32 };  /* in a tick: a face that has had this many bears a load */
enum { GLIDING_BOUNCES = 32 }; /* in a tick: more than a face needs to glide by itself */

/* In pile speeds: */
#define LARGEST_NUDGE 0.05
#define LARGEST_PUSH 0.5
#define WAKING_SPEED 1.5

/* The step in which a load is borne. A lone face on a shelf then hops about four times a tick. */
static double nudge(double radius, double gravity) {
    return lesser(gravity * TICK_SECONDS / 8, LARGEST_NUDGE * sqrt(gravity * radius));
}

/* Faces that lose energy would collide endlessly in a finite time. So the more `bounces` a face has had in this tick,
 * the faster are those that count as gentle and lose nothing. One that bounces seldom obeys its restitution exactly. */
static double speed_kept(double closing, double loss, unsigned bounces) {
    return greater((1 - loss) * closing, lesser(closing, GENTLE_SPEED * square(1.0 + bounces)));
}

/* Under a weight, likewise, each bounce pushes back a nudge harder than the last, so that a load n times greater takes
 * only sqrt(n) times the bounces. A push gives energy, and a face caged by things that do not move would never calm
 * down, so against those it stays small. */
static double push_back(unsigned bounces, bool both_move, double radius, double gravity) {
    double nudges = both_move ? bounces : lesser(bounces, MOST_NUDGES_WHEN_CAGED);
    return clamp(nudges * nudge(radius, gravity), face_least_hop(gravity), LARGEST_PUSH * sqrt(gravity * radius));
}

/* A face that lies on something hops ever higher through a tick, and so ever less often. */
static double rising_hop(unsigned bounces, double gravity) {
    return lesser(face_least_hop(gravity) * (1.0 + bounces), face_highest_hop(gravity));
}

static double parting_from_solid(const Face *face, double closing, const FaceRules *rules) {
    if (!face_rules_lose_energy(rules))
        return closing;
    return greater(speed_kept(closing, rules->wall_loss, face_bounces(face)),
                   push_back(face_bounces(face), false, face->radius, rules->gravity));
}

void face_count_bounce(Face *face, double gravity) {
    face->stamp++;
    if (face->rest == FACE_FLYING)
        return;
    if (face->rest == FACE_SLIDING && fabs(face->velocity.y) <= face_least_hop(gravity))
        face->velocity.y = 0;
    else
        face->rest = FACE_FLYING;
}

void face_count_tug(Face *face, double gravity) {
    face->tugs = face->was_tugged ? face->tugs + 1 : 1;
    face->was_tugged = true;
    if (face->rest == FACE_ASLEEP)
        face->stamp++;
    else
        face_count_bounce(face, gravity);
}

Bounce face_bounce_off_wall(Face *face, Wall wall, double piston_velocity, const FaceRules *rules, Random *random) {
    bool upright = wall == WALL_LEFT || wall == WALL_RIGHT;
    double *across = upright ? &face->velocity.x : &face->velocity.y;
    double *along = upright ? &face->velocity.y : &face->velocity.x;
    double own = wall == WALL_RIGHT ? piston_velocity : 0, closing = fabs(*across - own);
    double parting = parting_from_solid(face, closing, rules);
    if (rules->wall_temperature > 0) {
        /* Fast faces reach a side more often than slow ones, so those that leave it are weighted by speed too. */
        double deviation = sqrt(rules->wall_temperature / face_mass(face, rules));
        parting = random_rayleigh(random, deviation);
        *along = random_rayleigh(random, deviation);
        *along *= random_heading(random).x;
    } else if (wall == WALL_FLOOR && face_rules_lose_energy(rules) &&
               (1 - rules->wall_loss) * closing < nudge(face->radius, rules->gravity)) {
        face->rest = FACE_SLIDING;
        parting = 0;
    }
    if (wall == WALL_FLOOR && face->rest == FACE_FLYING)
        parting = greater(parting, face_least_hop(rules->gravity));
    *across = wall == WALL_LEFT || wall == WALL_FLOOR ? parting : -(parting - own);
    face_count_bounce(face, rules->gravity);
    return (Bounce){closing, parting};
}

/* The speed along the normal with which a face leaves a bumper, where it would leave a peg at `parting`.
 * Withholding the kick from fast faces is not enough: the slow ones would still be kicked, and hand their speed on, so
 * that three faces reach 35 m/s in an hour. So one that has met other faces is also slowed toward the top speed. */
static double kicked(const Face *face, Vec2 normal, double parting, Kick kick) {
    if (kick.speed == 0)
        return parting;
    double at_top = sqrt(greater(square(kick.top) - square(vec2_cross(face->velocity, normal)), 0));
    return clamp(at_top, face->generation > 1 ? 0 : parting, parting + kick.speed);
}

Bounce face_bounce_off_fixture(Face *face, Vec2 normal, Kick kick, const FaceRules *rules) {
    double closing = -vec2_dot(face->velocity, normal);
    double hop = rising_hop(face_bounces(face), rules->gravity);
    double parting = kicked(face, normal, parting_from_solid(face, closing, rules), kick);
    parting = greater(parting, greater(hop, face_clear_speed(face->velocity)));
    face->velocity = vec2_add_scaled(face->velocity, normal, closing + parting);
    face_count_bounce(face, rules->gravity);
    return (Bounce){closing, parting};
}

/* A hop along a circle keeps the angular momentum about its centre, so a glide costs no speed along the curve. Each
 * hop lands as fast as the last took off, and so they add up to no energy either. */
Bounce face_bounce_off_curve(Face *face, Vec2 normal, double curvature, const FaceRules *rules) {
    const double steepest = 0.25; /* of a hop, in a bend that is taken in less than the time of one */
    Vec2 tangent = vec2_perpendicular(normal);
    double closing = -vec2_dot(face->velocity, normal), along = vec2_dot(face->velocity, tangent);
    double hop = lesser(square(along) * curvature * GLIDING_HOP_SECONDS / 2, steepest * fabs(along)) +
                 rules->gravity * normal.y * GLIDING_HOP_SECONDS / 2;
    unsigned bounces = face_bounces(face);
    double parting = bounces < GLIDING_BOUNCES ? (1 - rules->wall_loss) * closing
                                               : parting_from_solid(face, closing, rules); /* it bears a load */
    if (rules->wall_loss == 0 && hop > parting) { /* an elastic face pays for the hop, as far as it can */
        hop = lesser(hop, sqrt(square(closing) + square(steepest * along)));
        along = copysign(sqrt(square(along) + square(closing) - square(hop)), along);
    }
    parting =
        greater(greater(parting, hop), greater(rising_hop(bounces, rules->gravity), face_clear_speed(face->velocity)));
    face->velocity = vec2_add_scaled(vec2_scale(tangent, along), normal, parting);
    face_count_bounce(face, rules->gravity);
    return (Bounce){closing, parting};
}

Bounce face_bounce_off_mover(Face *face, Vec2 normal, double speed, double hop, double top, const FaceRules *rules) {
    double before = vec2_dot(face->velocity, normal), closing = speed - before;
    double fastest = sqrt(greater(square(top) - square(vec2_cross(face->velocity, normal)), square(before)));
    double parting = lesser(parting_from_solid(face, closing, rules), fastest - speed);
    double clear = face_clear_speed(face->velocity) + SPEED_ROUNDING * fabs(speed);
    parting = greater(greater(parting, hop), greater(rising_hop(face_bounces(face), rules->gravity), clear));
    face->velocity = vec2_add_scaled(face->velocity, normal, closing + parting);
    face_count_bounce(face, rules->gravity);
    return (Bounce){closing, parting};
}

/* Perfectly rough discs reverse the slip between their rims, times the restitution. With I = m r^2 / 2, a tangential
 * impulse J changes the slip by 3 J / reduced mass, so each disc's centre takes a third of its share and its rim two
 * thirds. */
static void grip(Face *a, Face *b, Vec2 tangent, double share_a, double share_b, double loss) {
    double rims = a->spin * a->radius + b->spin * b->radius; /* summed apart, so that swapping a and b changes no bit */
    double slip = (1 - loss / 2) * (vec2_dot(vec2_sub(a->velocity, b->velocity), tangent) + rims);
    a->velocity = vec2_add_scaled(a->velocity, tangent, -share_a * slip / 3);
    b->velocity = vec2_add_scaled(b->velocity, tangent, share_b * slip / 3);
    a->spin -= 2 * share_a * slip / (3 * a->radius);
    b->spin -= 2 * share_b * slip / (3 * b->radius);
}

static double parting_of_pair(const Face *a, const Face *b, Vec2 normal, double closing, const FaceRules *rules) {
    double parting = closing;
    unsigned bounces = face_bounces(a) > face_bounces(b) ? face_bounces(a) : face_bounces(b);
    if (face_rules_lose_energy(rules)) {
        bool both_move = a->rest != FACE_ASLEEP && b->rest != FACE_ASLEEP;
        parting = bounces < EXACT_BOUNCES ? (1 - rules->loss) * closing : speed_kept(closing, rules->loss, bounces);
        if (bounces > 0)
            parting = greater(parting, push_back(bounces, both_move, lesser(a->radius, b->radius), rules->gravity));
    }
    /* One may lie on the other, as on the floor or a fixture. */
    if (bounces >= STACK_BOUNCES)
        parting = greater(parting, rising_hop(bounces, rules->gravity) * fabs(normal.y));
    if (a->rest == b->rest)
        return parting;
    double clear = face_clear_speed(a->velocity) + face_clear_speed(b->velocity);
    return greater(parting, greater(face_least_hop(rules->gravity) * fabs(normal.y), clear));
}

/* Wakes a sleeping face if the other's momentum toward it, shared out over its own mass, is a speed worth having. */
static bool sleeps_through(Face *face, double momentum, double time, const FaceRules *rules) {
    if (momentum < face_mass(face, rules) * WAKING_SPEED * face_pile_speed(face, rules->gravity))
        return true;
    face_advance(face, time, rules);
    face->rest = FACE_FLYING;
    return false;
}

/* `rise` is the upward part of the sleeper's push. */
static void doze_if_loaded(Face *face, double rise, const FaceRules *rules) {
    if (face->may_doze && rise > 0 && face_bounces(face) >= LOADED_BOUNCES && face_is_slower(face, WAKING_SPEED, rules))
        face_fall_asleep(face, rules);
}

Bounce face_collide(Face *a, Face *b, double time, const FaceRules *rules) {
    if (a->rest != FACE_ASLEEP)
        face_advance(a, time, rules);
    if (b->rest != FACE_ASLEEP)
        face_advance(b, time, rules);
    Vec2 normal = vec2_unit(vec2_sub(b->position, a->position));
    double closing = vec2_dot(vec2_sub(a->velocity, b->velocity), normal);
    double parting = parting_of_pair(a, b, normal, closing, rules), mean = (closing + parting) / 2;
    double mass_a = face_mass(a, rules), mass_b = face_mass(b, rules);
    bool a_sleeps = a->rest == FACE_ASLEEP && sleeps_through(a, mass_b * closing, time, rules);
    bool b_sleeps = b->rest == FACE_ASLEEP && sleeps_through(b, mass_a * closing, time, rules);
    double share_a = 2 * mass_b / (mass_a + mass_b), share_b = 2 * mass_a / (mass_a + mass_b);
    if (a_sleeps || b_sleeps) { /* as if its mass had no end */
        share_a = a_sleeps ? 0 : 2;
        share_b = b_sleeps ? 0 : 2;
    }
    a->velocity = vec2_add_scaled(a->velocity, normal, -share_a * mean);
    b->velocity = vec2_add_scaled(b->velocity, normal, share_b * mean);
    if (rules->rough)
        grip(a, b, vec2_perpendicular(normal), share_a, share_b, rules->loss);
    if (!a_sleeps)
        face_count_bounce(a, rules->gravity);
    if (!b_sleeps)
        face_count_bounce(b, rules->gravity);
    if (a_sleeps != b_sleeps)
        doze_if_loaded(a_sleeps ? b : a, a_sleeps ? normal.y : -normal.y, rules);
    a->generation++;
    b->generation++;
    return (Bounce){closing, parting};
}
