#include "game/draft.h"

#include <string.h>

#define HOME_MARGIN 0.08
enum { MOST_EXACT_HITS = 6 };

#define AT(member) offsetof(Level, member)

static const Setting rows[] = {
    {WHOLE("shots", AT(shots), "2", 1, MAX_SHOTS), .help = "the most that may be fired", .label = "Shots"},
    {NUMBER("round", AT(seconds), "3", 0.5, MAX_ROUND_SECONDS), .help = "how long the world runs after each shot",
     .label = "Round", .unit = "s"},
    {NUMBER("speed", AT(pad.speed), "1.5", 0.01, 100), .help = "of the shot", .label = "Speed", .unit = "m/s"},
    {NUMBER("radius", AT(pad.radius), "0.1", 0.005, 0.5), .help = "of the shot", .label = "Radius", .unit = "m"},
    {NUMBER("density", AT(pad.density), "1", MIN_DENSITY, MAX_DENSITY), .help = "of the shot", .label = "Density"},
    {WHOLE("walls", AT(walls.count), "0", 0, MAX_PIECES), .help = "that the player may place",
     .label = "Walls to place"},
    {WHOLE("pegs", AT(pegs.count), "0", 0, MAX_PIECES), .help = "that the player may place", .label = "Pegs to place"},
};

const SettingTable draft_table = TABLE(rows);

void draft_changed(Draft *draft) {
    draft->level.solution.count = 0;
    draft->level.par = 0;
}

static void fill_in_pieces(Level *level) {
    level->walls.length = level->walls.length > 0 ? level->walls.length : 0.5;
    level->pegs.radius = level->pegs.radius > 0 ? level->pegs.radius : 0.06;
}

static void begin(Level *level) {
    level_init(level);
    setting_table_reset(draft_table, level);
    text_format(level->title, sizeof level->title, "My level");
    fill_in_pieces(level);
    level->pad.at.x = INFINITY;
}

/* A home that was drawn here is not in the scene, and is put back. */
static size_t zone_again(Level *level, const Fixture *zone) {
    for (size_t i = 0; i < level->world.fixtures.count; i++)
        if (level->world.fixtures.items[i].kind == FIXTURE_ZONE &&
            strcmp(level->world.fixtures.items[i].region.name, zone->region.name) == 0)
            return i;
    Fixture copy = {.kind = FIXTURE_ZONE, .region = zone->region};
    return faces_add_fixture(&level->world, copy) == BOUNCE_OK ? level->world.fixtures.count - 1 : NO_ZONE;
}

static void keep_goals(Level *level, const Level *old) {
    FOR_EACH (const Goal, was, &old->goals) {
        long index = level_goal_of(level, was->face);
        if (index < 0)
            continue;
        Goal *goal = &level->goals.items[index];
        goal_set_wish(goal, goal_wish(was), goal->start + (was->least - was->start));
        goal->twin = was->twin != NO_BODY && level_goal_of(level, was->twin) >= 0 ? was->twin : NO_BODY;
        goal->zone = was->zone == NO_ZONE ? NO_ZONE : zone_again(level, &old->world.fixtures.items[was->zone]);
    }
}

void draft_set_still(Draft *draft, bool starts_still) {
    draft->starts_still = starts_still;
    for (size_t i = 0; i < draft->velocities.count; i++)
        draft->level.world.faces.items[i].velocity = starts_still ? (Vec2){0, 0} : draft->velocities.items[i];
    draft_changed(draft);
}

static void note_velocities(Draft *draft) {
    const FaceArray *faces = &draft->level.world.faces;
    array_resize(&draft->velocities, faces->count);
    for (size_t i = 0; i < faces->count; i++)
        draft->velocities.items[i] = faces->items[i].velocity;
}

void draft_take_level(Draft *draft, const Level *level) {
    level_copy(&draft->level, level);
    fill_in_pieces(&draft->level);
    note_velocities(draft);
    draft->tool = DRAFT_WAKE;
    draft->picked = 0;
    draft->cast = 0;
    draft->starts_still = false;
    draft_changed(draft);
}

void draft_free(Draft *draft) {
    level_free(&draft->level);
    array_free(&draft->velocities);
}

bool draft_take_scene(Draft *draft, const Faces *world, const FacesRules *rules, uint64_t cast, Error *error) {
    Level *level = &draft->level, old = {0};
    if (world->faces.count > MAX_LEVEL_FACES)
        return error_set(error, "This scene is over the limit of %d faces in a level", MAX_LEVEL_FACES);
    if (level->shots == 0)
        begin(level);
    else if (cast == draft->cast)
        level_copy(&old, level);
    faces_copy(&level->world, world);
    level->rules = *rules;
    level_clear_goals(level);
    if (old.goals.count > 0)
        keep_goals(level, &old);
    level_free(&old);
    if (level_has_a_pad(level) && level_pad_fits(level, level->pad) != BOUNCE_OK)
        level->pad.at.x = INFINITY;
    draft->cast = cast;
    draft->picked = 0;
    draft->tool = level_has_a_pad(level) ? draft->tool : DRAFT_PAD;
    note_velocities(draft);
    draft_set_still(draft, draft->starts_still);
    return true;
}

static const char *place_pad(Draft *draft, Vec2 at) {
    Pad pad = draft->level.pad;
    pad.at = vec2_snapped(at, 0.01);
    if (level_pad_fits(&draft->level, pad) != BOUNCE_OK)
        return "There is no room for the pad there";
    draft->tool = level_has_a_pad(&draft->level) ? DRAFT_PAD : DRAFT_WAKE;
    draft->level.pad = pad;
    return NULL;
}

static void change_wish(Goal *goal, DraftTool tool) {
    Wish had = goal_wish(goal), wish = tool == DRAFT_WAKE ? WISH_WAKE : tool == DRAFT_EXACT ? WISH_EXACT : WISH_SLEEP;
    int64_t hits = had == WISH_EXACT ? goal->least - goal->start + 1 : 1;
    bool is_off = wish == had && (wish != WISH_EXACT || hits > MOST_EXACT_HITS);
    goal_set_wish(goal, is_off ? WISH_NOTHING : wish, goal->start + hits);
}

static void part_twins(Level *level, Goal *goal) {
    if (goal->twin != NO_BODY)
        level->goals.items[level_goal_of(level, goal->twin)].twin = NO_BODY;
    goal->twin = NO_BODY;
}

static bool name_is_taken(const Faces *world, const char *name, size_t before) {
    for (size_t i = 0; i < before; i++)
        if (world->fixtures.items[i].kind == FIXTURE_ZONE && strcmp(world->fixtures.items[i].region.name, name) == 0)
            return true;
    return false;
}

/* The zone that is there, or a new one. A level finds it by name, so that is made its own. */
static size_t home_at(Level *level, Vec2 at, double radius) {
    Faces *world = &level->world;
    size_t index = 0;
    while (index < world->fixtures.count &&
           !(world->fixtures.items[index].kind == FIXTURE_ZONE && box_has(world->fixtures.items[index].region.box, at)))
        index++;
    Fixture zone = {.kind = FIXTURE_ZONE,
                    .region = {box_around(vec2_snapped(at, 0.01), radius + HOME_MARGIN), .name = "home"}};
    if (index == world->fixtures.count && faces_add_fixture(world, zone) != BOUNCE_OK)
        return NO_ZONE;
    char *name = world->fixtures.items[index].region.name;
    for (int number = 2; name_is_taken(world, name, index); number++)
        text_format(name, MAX_NAME_BYTES + 1, "home%d", number);
    return index;
}

static const char *finish_pair(Draft *draft, Goal *clicked, Vec2 at) {
    Level *level = &draft->level;
    Goal *first = &level->goals.items[draft->picked - 1];
    const Face *face = faces_find(&level->world, first->face);
    draft->picked = 0;
    if (clicked == first)
        return NULL;
    if (draft->tool == DRAFT_HOME) {
        first->zone = home_at(level, at, face ? face->radius : level->pad.radius);
        return NULL;
    }
    if (!clicked)
        return "Twins are two faces";
    part_twins(level, clicked);
    first->twin = clicked->face;
    clicked->twin = first->face;
    return NULL;
}

static const char *use_on_face(Draft *draft, Vec2 at) {
    Level *level = &draft->level;
    const Face *face = faces_at(&level->world, at);
    bool is_shot = draft->tool == DRAFT_HOME && vec2_length(vec2_sub(at, level->pad.at)) < level->pad.radius;
    Goal *goal = face || is_shot ? &level->goals.items[level_goal_of(level, face ? face->id : THE_SHOT)] : NULL;
    if (draft->picked)
        return finish_pair(draft, goal, at);
    if (!goal)
        return "Click a face";
    if (draft->tool == DRAFT_TWINS)
        part_twins(level, goal);
    else if (draft->tool == DRAFT_HOME)
        goal->zone = NO_ZONE;
    else
        change_wish(goal, draft->tool);
    draft->picked = draft->tool >= DRAFT_TWINS ? goal - level->goals.items + 1 : 0;
    return NULL;
}

const char *draft_click(Draft *draft, Vec2 at) {
    const char *refusal = draft->tool == DRAFT_PAD ? place_pad(draft, at) : use_on_face(draft, at);
    if (!refusal)
        draft_changed(draft);
    return refusal;
}

void draft_wake_all(Draft *draft) {
    level_wake_the_rest(&draft->level);
    draft_changed(draft);
}

const char *draft_lack(const Draft *draft) {
    const Level *level = &draft->level;
    if (!level_has_a_pad(level))
        return "Click where the pad should stand";
    if (level_pad_fits(level, level->pad) != BOUNCE_OK)
        return "The pad does not fit there";
    return level_has_a_task(level) ? NULL : "Give a face something to do";
}
