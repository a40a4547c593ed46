#include "screens/instruments/readings.h"

#include "formats/dump.h"

#include <string.h>

enum { MOST_ALWAYS_WATCHED = 2000 }; /* in a larger world, only what is being charted is looked for */

const Sample *readings_at(const Readings *readings, const Frame *frame, long age) {
    const Sample *sample = age == readings->now.age ? &readings->now
                           : age >= 0               ? &readings->samples[age % KEPT_TICKS]
                                                    : NULL;
    return sample && sample->is_taken && sample->age == age && readings->branch == frame->setup.branch ? sample : NULL;
}

PressureReading readings_pressure(const Readings *readings, const Frame *frame, const Sample *sample) {
    long ticks =
        sample->age - sample->steady_from < PRESSURE_TICKS ? sample->age - sample->steady_from : PRESSURE_TICKS;
    const Sample *first = NULL;
    while (!(first = readings_at(readings, frame, sample->age - ticks)))
        ticks--;
    const Sample *middle = readings_at(readings, frame, sample->age - ticks / 2);
    double seconds = sample->seconds - first->seconds;
    return (PressureReading){seconds > 0 ? (sample->pushed - first->pushed) / seconds : 0,
                             (middle ? middle : sample)->area, ticks};
}

/* Heat, a crowd or a change of gravity: what the sides felt before it says nothing of the pressure now. */
static bool has_jumped(const Sample *before, const Frame *frame) {
    const double most = 0.02;
    double was = before->ticked.energy, is = measures_energy(&frame->measures);
    return fabs(is - was) > most * greater(is, was);
}

static void note_steadiness(Sample *sample, const Sample *before, const Frame *frame) {
    sample->ticked.energy = measures_energy(&frame->measures);
    sample->ticked.steady_from = before ? before->steady_from : frame->age;
    if (before && !frame->is_tick)
        sample->ticked = before->ticked;
    sample->steady_from =
        before && !frame->is_tick && has_jumped(before, frame) ? frame->age : sample->ticked.steady_from;
}

static void take_sample(Readings *readings, const ViewModel *model, const Choice *choice) {
    const Frame *frame = model->frame;
    const Sample *before = readings_at(readings, frame, frame->age - frame->is_tick);
    WorldCore core = frame_core(frame);
    Container container = frame_container(frame);
    Sample sample = {true,
                     frame->age,
                     world_seconds(&core),
                     frame->measures,
                     (double)frame_count(frame),
                     (double)frame->setup.collisions,
                     container.area,
                     (before ? before->pushed : 0) + (frame->is_tick ? container.push : 0),
                     .id = NO_BODY};
    note_steadiness(&sample, before, frame);
    const Collision *latest = frame->is_tick && frame->mode->instruments->last_collision
                                  ? frame->mode->instruments->last_collision(frame->world)
                                  : NULL;
    sample.collision = latest && latest->happened ? *latest : before ? before->collision : (Collision){0};
    int chart = model_looks(model)->lab.chart;
    bool is_small = frame_count(frame) <= MOST_ALWAYS_WATCHED;
    Tally tally;
    Body body;
    for (size_t i = 0, cursor = 0;
         (is_small || chart == CHART_ZONES) && i < SAMPLED_TALLIES && frame_next_tally(frame, &cursor, &tally); i++)
        sample.tallies[i] = tally.count;
    if ((is_small || chart >= CHART_X) &&
        (choice_find(choice, model, &body) || frame_oldest_bodies(frame, 0, &body, 1) == 1)) {
        sample.id = body.id;
        sample.position = body.position;
        sample.velocity = body.velocity;
    }
    if (frame->is_tick && before)
        readings->samples[before->age % KEPT_TICKS] = *before; /* with the edits that were made at that age */
    if (frame->is_tick)
        readings->samples[frame->age % KEPT_TICKS] = sample;
    readings->now = sample;
}

const Collision *readings_last_collision(const Readings *readings, const Frame *frame) {
    const Sample *sample = readings_at(readings, frame, frame->age);
    return sample && sample->collision.happened ? &sample->collision : NULL;
}

static size_t place_of(ReadingsShelf shelf, uint64_t branch) {
    size_t place = 0;
    while (place + 1 < REMEMBERED_READINGS && shelf[place] && shelf[place]->branch && shelf[place]->branch != branch)
        place++;
    return place;
}

static void bring_to_front(ReadingsShelf shelf, size_t place) {
    for (; place > 0; place--)
        SWAP(Readings *, shelf[place], shelf[place - 1]);
}

static bool has_branch(ReadingsShelf shelf, uint64_t branch) {
    return branch && shelf[place_of(shelf, branch)] && shelf[place_of(shelf, branch)]->branch == branch;
}

/* A new branch takes the place of the oldest, and begins with what its trunk had up to there. */
static void turn_to_branch(ReadingsShelf shelf, const Frame *frame) {
    bool is_new = !has_branch(shelf, frame->setup.branch), has_trunk = is_new && has_branch(shelf, frame->setup.trunk);
    if (has_trunk)
        bring_to_front(shelf, place_of(shelf, frame->setup.trunk));
    bring_to_front(shelf, place_of(shelf, frame->setup.branch));
    if (!is_new)
        return;
    shelf[0] = shelf[0] ? shelf[0] : memory_zeroed(sizeof(Readings));
    if (has_trunk)
        *shelf[0] = *shelf[1];
    else if (shelf[0]->branch)
        memset(shelf[0], 0, sizeof(Readings));
    for (size_t i = 0; has_trunk && i < KEPT_TICKS; i++)
        shelf[0]->samples[i].is_taken &= shelf[0]->samples[i].age < frame->age;
    shelf[0]->branch = frame->setup.branch;
}

void readings_follow(ReadingsShelf shelf, const ViewModel *model, const Choice *choice) {
    const Frame *frame = model->frame;
    const Looks *looks = model_looks(model);
    turn_to_branch(shelf, frame);
    Readings *readings = shelf[0];
    take_sample(readings, model, choice);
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
        PressureReading reading = readings_pressure(readings, frame, sample);
        bool has_jumped_now = reading.ticks == 0 && sample->area > 0 && readings_at(readings, frame, age - 1);
        double row[FIXED + SAMPLED_TALLIES] = {sample->seconds,
                                               sample->count,
                                               sum->kinetic,
                                               sum->potential,
                                               sum->turning,
                                               sum->momentum.x,
                                               sum->momentum.y,
                                               sum->momentum.z,
                                               sum->temperature,
                                               has_jumped_now ? NAN : reading.pressure,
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
    enum { SMOOTH_COLUMNS = 8, ROUGH_COLUMNS = 11 };
    bytes_format(text, "id,mass,vx_before,vy_before,vz_before,vx_after,vy_after,vz_after%s\n",
                 collision->is_rough ? ",radius,spin_before,spin_after" : "");
    for (int row = 0; row < 2; row++) {
        const Collider *body = &collision->bodies[row ^ (collision->bodies[0].id > collision->bodies[1].id)];
        Vec3 before = body->velocity[0], after = body->velocity[1];
        const double values[ROUGH_COLUMNS] = {body->id, body->mass, before.x,     before.y,      before.z,     after.x,
                                              after.y,  after.z,    body->radius, body->spin[0], body->spin[1]};
        csv_add_numbers(text, values, collision->is_rough ? ROUGH_COLUMNS : SMOOTH_COLUMNS);
    }
}
