#include "screens/instruments/readings.h"

#include "formats/dump.h"

#include <string.h>

enum { MOST_ALWAYS_WATCHED = 2000 }; /* in a larger world, only what is being charted is looked for */

size_t bodies_by_id(const Frame *frame, uint32_t first, Body *bodies, size_t most) {
    size_t found = 0;
    for (size_t i = 0, count = frame_count(frame); i < count; i++) {
        Body body = frame_body(frame, i, 1);
        if (body.id < first || (found == most && body.id > bodies[most - 1].id))
            continue;
        size_t at = found < most ? found++ : most - 1;
        for (; at > 0 && bodies[at - 1].id > body.id; at--)
            bodies[at] = bodies[at - 1];
        bodies[at] = body;
    }
    return found;
}

const Sample *readings_at(const Readings *readings, const Frame *frame, long age) {
    const Sample *sample = age >= 0 ? &readings->samples[age % KEPT_TICKS] : NULL;
    return sample && sample->age == age && sample->run == frame->setup.run && sample->mode == frame->mode_index ? sample
                                                                                                                : NULL;
}

double readings_pressure(const Readings *readings, const Frame *frame, const Sample *sample, long ticks) {
    const Sample *first = NULL;
    while (!(first = readings_at(readings, frame, sample->age - ticks)))
        ticks--;
    return sample->seconds > first->seconds ? (sample->pushed - first->pushed) / (sample->seconds - first->seconds) : 0;
}

static void take_sample(Readings *readings, const Shown *shown, const Choice *choice) {
    const Frame *frame = shown->frame;
    const Sample *before = readings_at(readings, frame, frame->age - frame->is_tick);
    WorldCore core = frame_core(frame);
    Vessel vessel = frame_vessel(frame);
    Sample sample = {frame->mode_index,
                     frame->setup.run,
                     frame->age,
                     world_seconds(&core),
                     frame->measures,
                     (double)frame_count(frame),
                     (double)frame->setup.collisions,
                     vessel.area,
                     (before ? before->pushed : 0) + (frame->is_tick ? vessel.push : 0),
                     .id = NO_BODY};
    int chart = shown_looks(shown)->lab.chart;
    bool is_small = frame_count(frame) <= MOST_ALWAYS_WATCHED;
    Tally tally;
    Body body;
    for (size_t i = 0, cursor = 0;
         (is_small || chart == CHART_ZONES) && i < SAMPLED_TALLIES && frame_next_tally(frame, &cursor, &tally); i++)
        sample.tallies[i] = tally.count;
    if ((is_small || chart >= CHART_X) &&
        (choice_find(choice, shown, &body) || bodies_by_id(frame, 0, &body, 1) == 1)) {
        sample.id = body.id;
        sample.position = body.position;
        sample.velocity = body.velocity;
    }
    readings->samples[frame->age % KEPT_TICKS] = sample;
}

/* The last contact between two bodies, unless one of them has hit something else since. */
static const Contact *last_clean_contact(const Contacts *contacts) {
    size_t last = contacts->count;
    while (last > 0 && contacts->items[last - 1].kind != CONTACT_BODIES)
        last--;
    for (size_t i = last; last > 0 && i < contacts->count; i++)
        if (contacts->items[i].ids[0] == contacts->items[last - 1].ids[0] ||
            contacts->items[i].ids[0] == contacts->items[last - 1].ids[1])
            return NULL;
    return last > 0 ? &contacts->items[last - 1] : NULL;
}

/* A contact is kept in floats, so what is left of a cancelled velocity is their rounding. */
static double denoised(double value, double scale) {
    return fabs(value) < 1e-6 * scale ? 0 : value;
}

/* The velocities before are those after, less the contact's impulse. That is only along the normal, so rough faces are
 * left out, and so are the balls, which have no impulses. */
static void note_collision(Readings *readings, const Frame *frame) {
    const Mode *mode = frame->mode;
    const Contact *contact = last_clean_contact(frame_contacts(frame));
    Collision collision = {frame->mode_index, frame->setup.run, .age = frame->age};
    if (!contact || mode->pace || (mode->trades_spin && mode->trades_spin(&frame->setup.rules)) ||
        !frame_find_body(frame, contact->ids[0], 1, &collision.bodies[0]) ||
        !frame_find_body(frame, contact->ids[1], 1, &collision.bodies[1]))
        return;
    double masses = measures_mass_of(&collision.bodies[0]) + measures_mass_of(&collision.bodies[1]);
    double strength = contact->strength * mode->framing.half.x;
    for (int i = 0; i < 2; i++) {
        double change = (i == 0 ? 1 : -1) * strength * measures_mass_of(&collision.bodies[1 - i]) / masses;
        Vec3 before = vec3_add_scaled(collision.bodies[i].velocity, contact_normal(contact), change);
        collision.before[i] =
            (Vec3){denoised(before.x, strength), denoised(before.y, strength), denoised(before.z, strength)};
    }
    readings->collisions[readings->collision_count++ % COUNT_OF(readings->collisions)] = collision;
}

const Collision *readings_last_collision(const Readings *readings, const Frame *frame) {
    for (size_t back = 1; back <= COUNT_OF(readings->collisions) && back <= readings->collision_count; back++) {
        const Collision *collision =
            &readings->collisions[(readings->collision_count - back) % COUNT_OF(readings->collisions)];
        if (collision->mode == frame->mode_index && collision->run == frame->setup.run && collision->age <= frame->age)
            return collision;
    }
    return NULL;
}

void readings_follow(Readings *readings, const Shown *shown, const Choice *choice) {
    const Frame *frame = shown->frame;
    const Looks *looks = shown_looks(shown);
    for (size_t i = 0; frame->is_tick && i < COUNT_OF(readings->collisions); i++) /* of a future that was rewound */
        if (readings->collisions[i].mode == frame->mode_index && readings->collisions[i].age >= frame->age)
            readings->collisions[i].run = 0;
    take_sample(readings, shown, choice);
    if (looks->lab.collision || frame_count(frame) <= MOST_ALWAYS_WATCHED)
        note_collision(readings, frame);
    if (looks->lab.histogram)
        speeds_follow(&readings->speeds, frame);
    else
        readings->speeds.ticks = 0;
}

void readings_write(const Readings *readings, const Frame *frame, Bytes *text) {
    enum { FIXED = 19 };
    char header[1024] =
        "world_time,count,kinetic,potential,turning,px,py,pz,temperature,pressure,area,collisions,id,x,y,z,vx,vy,vz";
    size_t columns = FIXED;
    Tally tally;
    for (size_t cursor = 0; columns < FIXED + SAMPLED_TALLIES && frame_next_tally(frame, &cursor, &tally); columns++)
        text_append(header, sizeof header, ",%s.%s", tally.kind, tally.name);
    text_append(header, sizeof header, "\n");
    bytes_append(text, header, strlen(header));
    for (long age = frame->age - KEPT_TICKS + 1; age <= frame->age; age++) {
        const Sample *sample = readings_at(readings, frame, age);
        if (!sample)
            continue;
        const Measures *sum = &sample->measures;
        double row[FIXED + SAMPLED_TALLIES] = {sample->seconds,
                                               sample->count,
                                               sum->kinetic,
                                               sum->potential,
                                               sum->turning,
                                               sum->momentum.x,
                                               sum->momentum.y,
                                               sum->momentum.z,
                                               sum->temperature,
                                               readings_pressure(readings, frame, sample, TICKS_PER_SECOND),
                                               sample->area,
                                               sample->collisions,
                                               sample->id == NO_BODY ? -1.0 : sample->id,
                                               sample->position.x,
                                               sample->position.y,
                                               sample->position.z,
                                               sample->velocity.x,
                                               sample->velocity.y,
                                               sample->velocity.z};
        memcpy(row + FIXED, sample->tallies, sizeof sample->tallies);
        csv_add_numbers(text, row, columns);
    }
}

void collision_write(const Collision *collision, Bytes *text) {
    const char *header = "id,mass,vx_before,vy_before,vz_before,vx_after,vy_after,vz_after\n";
    bytes_append(text, header, strlen(header));
    for (int row = 0; row < 2; row++) {
        int which = row ^ (collision->bodies[0].id > collision->bodies[1].id);
        const Body *body = &collision->bodies[which];
        Vec3 before = collision->before[which], after = body->velocity;
        csv_add_numbers(
            text, (double[]){body->id, measures_mass_of(body), before.x, before.y, before.z, after.x, after.y, after.z},
            8);
    }
}
