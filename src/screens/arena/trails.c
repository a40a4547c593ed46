#include "screens/arena/trails.h"

#include <string.h>

#define STRAY 0.0012            /* how far a trail may be from the path, in half widths of the space */
#define JUMP 0.5                /* likewise: a body that has gone this far in a tick was put there */
enum { POINTS_IN_ALL = 40000 }; /* past this, trails are cut short */

static bool are_wanted(const Looks *looks) {
    return looks->trails && looks->effects;
}

void trails_free(Trails *trails) {
    for (size_t i = 0; i < trails->trails.count; i++)
        array_free(&trails->trails.items[i].points);
    array_free(&trails->trails);
}

static bool is_alive(const Trail *trail, long age) {
    return trail->points.count > 0 && trail->points.items[trail->points.count - 1].age >= age - 1;
}

/* The last point slides along with the body for as long as that keeps to the heading that it set out on. */
static void extend(Trail *trail, TrailPoint point, double half) {
    size_t count = trail->points.count;
    Vec3 stride = count > 0 ? vec3_sub(point.at, trail->points.items[count - 1].at) : vec3_splat(0);
    if (vec3_length(stride) > JUMP * half)
        trail->points.count = trail->first = count = 0;
    if (count > trail->first + 1) {
        Vec3 offset = vec3_sub(point.at, trail->points.items[count - 2].at);
        bool has_set_out = vec3_dot(trail->heading, trail->heading) > 0;
        trail->heading = has_set_out ? trail->heading : vec3_unit(offset);
        const long longest = 20; /* ticks in one stretch, so that it fades smoothly */
        if (vec3_length(vec3_cross(offset, trail->heading)) <= STRAY * half && vec3_dot(stride, trail->heading) >= 0 &&
            point.age - trail->points.items[count - 2].age <= longest) {
            trail->points.items[count - 1] = point;
            return;
        }
    }
    trail->heading = vec3_unit(stride);
    array_push(&trail->points, point);
}

static void forget_faded(Trail *trail, long oldest, size_t most) {
    while (trail->first + 2 < trail->points.count &&
           (trail->points.items[trail->first + 1].age < oldest || trail->points.count - trail->first > most))
        trail->first++;
    if (trail->first > trail->points.count / 2) {
        trail->points.count -= trail->first;
        memmove(trail->points.items, trail->points.items + trail->first, trail->points.count * sizeof(TrailPoint));
        trail->first = 0;
    }
}

/* After a rewind, the trail ends where the body now is. */
static void take_back(Trail *trail, TrailPoint end) {
    while (trail->points.count > trail->first && trail->points.items[trail->points.count - 1].age > end.age)
        trail->points.count--;
    trail->heading = vec3_splat(0);
    array_push(&trail->points, end);
}

static void add_bounces(Trails *trails, const Frame *frame) {
    const Contacts *contacts = frame_contacts(frame);
    for (size_t i = 0; i < contacts->count; i++) {
        const Contact *contact = &contacts->items[i];
        for (int side = 0; side < 2 && contact->kind != CONTACT_MEAL; side++) {
            Trail *trail = &trails->trails.items[contact->ids[side] % trails->trails.count];
            Vec3 centre = vec3_add_scaled(contact_position(contact), contact_normal(contact),
                                          side ? contact->radii[1] : -contact->radii[0]);
            if (trail->id == contact->ids[side] && is_alive(trail, frame->age))
                extend(trail, (TrailPoint){centre, frame->age}, frame_yardstick(frame));
        }
    }
}

void trails_follow(Trails *trails, const ViewModel *model) {
    const Frame *frame = model->frame;
    const Looks *looks = model_looks(model);
    bool is_same_run = trails->run == frame->setup.run;
    bool is_earlier = is_same_run && !frame->is_tick && frame->age < trails->age && !frame->mode->player;
    if (is_earlier && frame->track.shown < frame->track.last)
        return; /* the past is only being looked at */
    bool goes_on = is_earlier || (is_same_run && frame->age == trails->age + frame->is_tick);
    if (!goes_on || !are_wanted(looks) || trails->trails.count != (size_t)looks->trail_count)
        trails_free(trails);
    trails->run = frame->setup.run;
    trails->age = frame->age;
    if (!are_wanted(looks))
        return;
    while (trails->trails.count == 0 || trails->trails.count < (size_t)looks->trail_count)
        array_push(&trails->trails, (Trail){0});
    add_bounces(trails, frame);
    size_t count = frame_count(frame), most = POINTS_IN_ALL / (size_t)clamp((double)count, 1, looks->trail_count);
    for (size_t i = 0; i < count; i++) {
        Body body = frame_body(frame, i, 1);
        Trail *trail = &trails->trails.items[body.id % trails->trails.count];
        if (is_earlier && trail->id == body.id)
            take_back(trail, (TrailPoint){body.shown, frame->age});
        bool alive = is_alive(trail, frame->age);
        if (alive && trail->id < body.id)
            continue;
        /* Without a tick, only an edit can have moved it. */
        if (!alive || trail->id != body.id ||
            (!frame->is_tick && vec3_distance_squared(body.shown, trail->points.items[trail->points.count - 1].at) > 0))
            trail->points.count = trail->first = 0;
        trail->id = body.id;
        extend(trail, (TrailPoint){body.shown, frame->age}, frame_yardstick(frame));
        forget_faded(trail, frame->age - lround(looks->trail_seconds * TICKS_PER_SECOND), most);
    }
}

static void draw_trail(const Trail *trail, const Body *body, const ViewModel *model, const Stage *stage) {
    double ticks = stage->looks->trail_seconds * TICKS_PER_SECOND;
    Colour colour = model->frame->mode->picture->colour(body, stage);
    Projected newer = camera_project(stage->camera, body->shown);
    for (size_t i = trail->points.count - 1; i-- > trail->first;) {
        TrailPoint point = trail->points.items[i];
        double left = clamp(1 - (double)(model->frame->age - trail->points.items[i + 1].age) / ticks, 0, 1);
        if (point.age > model->frame->age || (point.age == model->frame->age && stage->fraction < 1))
            continue; /* what the picture may not have come to */
        Projected older = camera_project(stage->camera, point.at);
        if (newer.scale > 0 && older.scale > 0)
            draw_edge(stage->list, newer.at, older.at, 1 / newer.distance, 1 / older.distance,
                      stage->line * (0.5 + 0.9 * left), colour_faded(colour, 0.75 * left));
        newer = older;
    }
}

void trails_draw(const Trails *trails, const ViewModel *model, const Stage *stage) {
    if (trails->trails.count == 0 || !are_wanted(stage->looks))
        return;
    for (size_t i = 0, count = frame_count(model->frame); i < count; i++) {
        Body body = frame_body(model->frame, i, stage->fraction);
        const Trail *trail = &trails->trails.items[body.id % trails->trails.count];
        if (trail->id == body.id && is_alive(trail, model->frame->age))
            draw_trail(trail, &body, model, stage);
    }
}
