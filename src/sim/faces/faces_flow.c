#include "sim/faces/faces_flow.h"

#include "sim/faces/faces_fixtures.h"

/* In one tick, for all sources together. Those that come too late wait for the next. */
#define MOST_LOOKS 5e6
#define LOOKS_PER_BIRTH 200

void faces_let_out(Faces *world, Face *face, Fixture *region) {
    array_push(&world->exits, (FaceExit){*face, region->id});
    region->region.drained += region->kind == FIXTURE_DRAIN;
    face->rest = FACE_GONE;
}

static void remove_the_gone(Faces *world) {
    for (size_t i = world->faces.count; i-- > 0;)
        if (world->faces.items[i].rest == FACE_GONE)
            faces_remove(world, &world->faces.items[i]);
}

/* Whether a new face would meet neither a side nor a fixture in its first `seconds`. */
static bool has_clear_flight(Faces *world, const Face *face, double gravity, double seconds, double *looks) {
    Wall wall;
    double soonest = face_wall_time(face, gravity, (RightSide){faces_right(world), 0}, &wall);
    Indices *near = &world->near_fixtures;
    *looks += (double)stroke_grid_near(&world->fixture_grid,
                                       box_grown(face_path(face, 0, seconds, gravity), face->radius), near);
    for (size_t i = 0; i < near->count; i++) {
        const Fixture *fixture = &world->fixtures.items[near->items[i]];
        if (fixture_is_solid(fixture) && fixture_distance(fixture, face->position) < face->radius)
            return false;
        soonest = lesser(soonest, faces_meeting_time(world, fixture, face, gravity, seconds));
    }
    return soonest > seconds;
}

/* Makes a face that was due `age` seconds ago. It has flown for that long if it could, so that a stream is evenly
 * spaced whatever its rate. Returns false if something is in the way. It adds what it cost to `looks`. */
static bool give_birth(Faces *world, const FaceRules *rules, const Source *source, double age, double *looks) {
    double turn = lesser(source->spread, PI) * random_between(&world->core.random, -1, 1);
    Face face = {.position = source->at,
                 .velocity = vec2_turned(source->recipe.velocity, turn),
                 .radius = source->recipe.radius,
                 .id = world->core.next_id,
                 .density = source->recipe.density,
                 .generation = 1,
                 .spin = rules->spin_rate};
    if (has_clear_flight(world, &face, rules->gravity, age, looks))
        face_advance(&face, age, rules);
    /* A guess at the search for room, as its true cost depends on when the grid was built. */
    *looks += LOOKS_PER_BIRTH + (double)world->faces.count * square(face.radius);
    face.time = 0;
    face.moved_x = (float)(face.position.x - source->at.x);
    face.moved_y = (float)(face.position.y - source->at.y);
    if (world->faces.count >= MAX_BODIES ||
        faces_fit_under(world, rules, face.position, face.radius, FACES_TOUCHING) != FIT_YES)
        return false;
    faces_add(world, face);
    return true;
}

static void run_sources(Faces *world, const FaceRules *rules, double seconds) {
    double looks = 0;
    for (size_t i = 0; i < world->sources.count; i++) {
        Source *source = &world->fixtures.items[world->sources.items[i]].source;
        source->wait -= seconds;
        while (source->left > 0 && source->wait < 0 && looks < MOST_LOOKS) {
            if (!give_birth(world, rules, source, -source->wait, &looks))
                break;
            source->left--;
            source->wait += 1 / source->rate;
        }
        source->wait = greater(source->wait, 0);
    }
}

void faces_flow(Faces *world, const FaceRules *rules, double seconds) {
    if (world->exits.count > 0)
        remove_the_gone(world);
    run_sources(world, rules, seconds);
}
