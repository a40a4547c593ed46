/* Building walls, pegs, zones, drains and sources into the world of faces, between ticks.
 * Fixtures may cross each other and reach out of the arena, but a solid one may not cut a face. */
#pragma once

#include "sim/faces/faces.h"

/* Whether a fixture could be put in: FIT_INVALID, FIT_OVERLAPS if it would cut a face, FIT_OUTSIDE for a source whose
 * faces could not fit in the arena, or FIT_FULL unless its id is that of one that it would replace. */
Fit faces_preview_fixture(const Faces *world, Fixture fixture);
/* Adds it, under the id that is then `last_fixture_id`. A region's corners may come in any order. */
Fit faces_add_fixture(Faces *world, Fixture fixture);
/* Puts it in the place of the one that has its id. If it is refused, nothing changes. */
Fit faces_replace_fixture(Faces *world, Fixture fixture);
/* Returns false if no fixture has that id. */
bool faces_erase_fixture(Faces *world, uint32_t id);

/* Homes must be added in the order of their faces' ids. */
void faces_add_home(Faces *world, FaceHome home);
bool faces_zone_is_home(const Faces *world, const Fixture *zone, const Face *face);

/* When in the tick a face will bounce off a fixture or be taken by it; as fixture_contact_time. */
static inline double faces_meeting_time(const Faces *world, const Fixture *fixture, const Face *face, double gravity,
                                        double horizon) {
    bool passes =
        fixture->kind == FIXTURE_SOURCE || (fixture->kind == FIXTURE_ZONE && !faces_zone_is_home(world, fixture, face));
    return passes ? INFINITY : fixture_contact_time(fixture, face, gravity, horizon);
}

/* These give NULL if there is none, and are good until the fixtures next change. */
const Fixture *faces_find_fixture(const Faces *world, uint32_t id);
/* The nearest within `slack` of a point; of equals, the newest. Zones and drains give way to what stands in them. */
const Fixture *faces_fixture_at(const Faces *world, Vec2 point, double slack);

/* The faces whose centres are in a zone. */
size_t faces_count_in(const Faces *world, const Region *zone);
