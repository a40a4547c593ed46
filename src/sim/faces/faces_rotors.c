#include "sim/faces/faces_rotors.h"

#include <string.h>

enum { STALLED_TICKS = TICKS_PER_SECOND / 2 };

bool faces_press(Faces *world, const char *name, bool is_pressed) {
    bool has_one = false;
    FOR_EACH (Fixture, fixture, &world->fixtures) {
        Rotor *flipper = &fixture->rotor;
        if (fixture->kind != FIXTURE_FLIPPER || strcmp(flipper->name, name) != 0)
            continue;
        flipper->wait = flipper->is_pressed == is_pressed ? flipper->wait : 0;
        flipper->is_pressed = is_pressed;
        has_one = true;
    }
    return has_one;
}

static double turning_of_flipper(const Rotor *flipper) {
    double step = fabs(flipper_swing(flipper)) / FLIPPER_TICKS;
    return clamp(flipper_goal(flipper) - flipper->angle, -step, step) * DEGREE / TICK_SECONDS;
}

void rotors_begin_tick(Faces *world) {
    FOR_EACH (const uint32_t, index, &world->scratch->rotors) {
        Fixture *fixture = &world->fixtures.items[*index];
        Rotor *rotor = &fixture->rotor;
        rotor->wait -= rotor->wait > 0;
        rotor->turning = rotor->wait > 0                    ? 0
                         : fixture->kind == FIXTURE_SPINNER ? rotor->rate
                                                            : turning_of_flipper(rotor);
    }
}

/* Whatever may come within its reach has been told the wrong future. */
void rotor_stall(Tick *tick, Rotor *rotor) {
    Faces *world = tick->world;
    rotor->angle += rotor->turning * tick->now / DEGREE;
    rotor->turning = 0;
    rotor->wait = STALLED_TICKS;
    world->work.looks += world->faces.count;
    for (uint32_t i = 0; i < world->faces.count && !faces_work_is_spent(world); i++) {
        Face *face = &tick->faces[i];
        Box2 path = face_path(face, tick->now, tick->end, face_pull(face, tick->rules.gravity));
        if (face->rest == FACE_GONE ||
            !box_meets(path, box_around(rotor->pivot, 1.001 * (rotor->radius + face->radius))))
            continue;
        face_advance(face, tick->now, &tick->rules);
        face_count_tug(face, tick->rules.gravity);
        tick_predict(tick, i);
    }
}

void rotors_end_tick(Faces *world, double reached) {
    const double arrived = 1e-11; /* degrees: more than rounding leaves of the way */
    FOR_EACH (const uint32_t, index, &world->scratch->rotors) {
        Fixture *fixture = &world->fixtures.items[*index];
        Rotor *rotor = &fixture->rotor;
        rotor->angle += rotor->turning * reached / DEGREE;
        if (fixture->kind == FIXTURE_SPINNER)
            rotor->angle = remainder(rotor->angle, 360);
        else if (fabs(rotor->angle - flipper_goal(rotor)) < arrived)
            rotor->angle = flipper_goal(rotor);
    }
}
