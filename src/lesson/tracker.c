#include "lesson/tracker.h"

#include "lesson/parts.h"

#define SETTLES_IN 0.5         /* seconds, after a disturbance */
#define SETTLES_UNDER_LOAD 5.0 /* for a free piston must find its place */
#define LEAST_STRETCH 3.0      /* the mean of a shorter one is mostly chance */
#define LONGEST_STRETCH 10.0

Motion motion_of(const Mode *mode, const void *world, const void *rules, const Body *body) {
    Measures sum = body ? measures_of_body(mode, world, rules, body) : measures_take(mode, world, rules, 1);
    return (Motion){body ? body->position : sum.centre,
                    body ? body->velocity : vec3_scale(sum.momentum, sum.mass > 0 ? 1 / sum.mass : 0),
                    sum.mass,
                    body ? body->position.y - body->radius + mode_framing(mode, world).half.y : NAN,
                    sum.kinetic,
                    sum.potential,
                    measures_energy(&sum)};
}

/* A pendulum is timed as it passes under its hook, where it is fastest; anything else as it turns round. */
static double sway_of(const Mode *mode, const void *world, const Body *body) {
    Hook hook;
    return parts_find_hook(mode, world, body->id, &hook) ? body->position.x - hook.at.x : body->velocity.x;
}

Tracker tracker_begin(const Mode *mode, const void *world, const void *rules, int64_t collisions) {
    Body bodies[NUMBERED_BODIES];
    double now = world_seconds(world);
    Tracker tracker = {true,
                       true,
                       now,
                       now,
                       collisions,
                       mode_oldest_bodies(mode, world, rules, 0, bodies, NUMBERED_BODIES),
                       .all = motion_of(mode, world, rules, NULL),
                       .disturbed = now};
    for (size_t i = 0; i < tracker.count; i++) {
        Motion start = motion_of(mode, world, rules, &bodies[i]);
        tracker.bodies[i] = (TrackedBody){bodies[i].id,
                                          0,
                                          start,
                                          start.height,
                                          NAN,
                                          start.height,
                                          start.velocity.y,
                                          .sway = sway_of(mode, world, &bodies[i])};
    }
    return tracker;
}

/* Between two ticks the climb falls evenly, as it does exactly in free flight. */
static void follow_height(TrackedBody *tracked, double height, double climb, double seconds) {
    const double least_climb = 1e-9;
    if (tracked->climb > least_climb && climb <= least_climb) {
        double rise = tracked->climb * seconds * tracked->climb / (tracked->climb - climb) / 2;
        tracked->peak = greater(tracked->height + rise, height);
        tracked->top = greater(tracked->peak, tracked->top);
    }
    tracked->top = greater(height, tracked->top);
    tracked->height = height;
    tracked->climb = climb;
}

static void follow_sway(TrackedBody *tracked, double sway, double now, double seconds) {
    bool crosses = tracked->sway * sway < 0 && (tracked->crossings == 0 || tracked->crosses_upward == (sway > 0));
    if (crosses) {
        tracked->last_crossing = now - seconds * sway / (sway - tracked->sway);
        tracked->first_crossing = tracked->crossings++ > 0 ? tracked->first_crossing : tracked->last_crossing;
        tracked->crosses_upward = sway > 0;
    }
    tracked->sway = sway != 0 ? sway : tracked->sway;
}

static void follow_gas(Tracker *tracker, const Mode *mode, const void *world, double seconds) {
    Container container = mode->instruments->container(world);
    PistonFacts piston = parts_piston(mode, world);
    Stretch *stretch = &tracker->stretches[0];
    if (piston.is_driven)
        tracker_disturb(tracker);
    if (tracker->now - tracker->disturbed <= (piston.load > 0 ? SETTLES_UNDER_LOAD : SETTLES_IN))
        return;
    if (stretch->seconds >= LONGEST_STRETCH) {
        tracker->stretches[1] = *stretch;
        *stretch = (Stretch){0};
    }
    *stretch =
        (Stretch){stretch->seconds + seconds, stretch->push + container.push, stretch->area + container.area * seconds};
}

void tracker_follow(Tracker *tracker, const Mode *mode, const void *world, const void *rules) {
    double seconds = world_seconds(world) - tracker->now;
    tracker->now = world_seconds(world);
    for (size_t i = 0; i < tracker->count; i++) {
        TrackedBody *tracked = &tracker->bodies[i];
        Body body;
        if (!mode_body_with_id(mode, world, rules, tracked->id, 1, &body))
            continue;
        follow_height(tracked, motion_of(mode, world, rules, &body).height, body.velocity.y, seconds);
        follow_sway(tracked, sway_of(mode, world, &body), tracker->now, seconds);
    }
    if (mode->instruments->container)
        follow_gas(tracker, mode, world, seconds);
}

void tracker_disturb(Tracker *tracker) {
    tracker->disturbed = tracker->now;
    tracker->stretches[0] = tracker->stretches[1] = (Stretch){0};
}

Container tracker_container(const Tracker *tracker) {
    const Stretch *now = &tracker->stretches[0], *before = &tracker->stretches[1];
    double seconds = now->seconds + before->seconds;
    return seconds < LEAST_STRETCH
               ? (Container){NAN, NAN}
               : (Container){(now->area + before->area) / seconds, (now->push + before->push) / seconds};
}

double tracked_period(const TrackedBody *body) {
    return body->crossings > 1 ? (body->last_crossing - body->first_crossing) / (body->crossings - 1) : NAN;
}
