#include "game/flight.h"

enum { MOST_WORK = 400000 }; /* faces and events, summed over the ticks */

static bool find_contact(Flight *flight, const Attempt *attempt) {
    const Contacts *contacts = &attempt->world.contacts;
    for (size_t i = 0; i < contacts->count; i++) {
        const Contact *contact = &contacts->items[i];
        int side = contact->ids[1] == attempt->shot;
        if (contact->ids[side] != attempt->shot)
            continue;
        Vec2 at = vec2_from_vec3(contact_position(contact));
        Vec2 onward = vec2_scale(vec2_from_vec3(contact_normal(contact)), side ? -1 : 1);
        array_push(&flight->points, vec2_add_scaled(at, onward, -contact->radii[side]));
        flight->struck = contact->ids[!side];
        flight->struck_radius = contact->radii[!side];
        flight->struck_at = vec2_add_scaled(at, onward, flight->struck_radius);
        return true;
    }
    return false;
}

void flight_follow(Flight *flight, Attempt *attempt, double degrees) {
    flight->degrees = degrees;
    flight->has_contact = false;
    flight->struck = NO_BODY;
    flight->points.count = 0;
    attempt_move(attempt, move_shot(degrees));
    const Face *shot = faces_find(&attempt->world, attempt->shot);
    for (size_t work = 0; shot && !flight->has_contact && attempt_is_running(attempt) && work < MOST_WORK;) {
        array_push(&flight->points, shot->position);
        attempt_tick(attempt);
        flight->has_contact = find_contact(flight, attempt);
        shot = faces_find(&attempt->world, attempt->shot);
        work += attempt->world.faces.count + attempt->world.work.events;
    }
}
