#include "screens/play/goal_tools.h"

#include "level/draft_mode.h"
#include "modes/faces/faces_commands.h"

#include <string.h>

#define HOME_MARGIN 0.08
#define PLACES_APART 0.01
enum { MOST_EXACT_HITS = 6 };

Command pad_command(Pad pad) {
    return (Command){COMMAND_PAD, .numbers = {pad.at.x, pad.at.y, pad.radius, pad.speed, pad.density}};
}

/* "KIND [SUBJECT] ID". */
static void send_goal(CommandSink sink, CommandKind kind, const char *what, uint32_t face) {
    char text[2 * NUMBER_BYTES + MAX_NAME_BYTES];
    command_send(sink, command_with_text(
                           kind, text_format(text, sizeof text, face == THE_SHOT ? "%s shot" : "%s %u", what, face)));
}

/* A second click takes the wish away again, or for an exact one asks for a hit more. */
static void change_wish(const Goal *goal, GoalTool tool, CommandSink sink) {
    char exact[2 * NUMBER_BYTES];
    Wish had = goal_wish(goal), wish = tool == GOAL_WAKE ? WISH_WAKE : tool == GOAL_EXACT ? WISH_EXACT : WISH_SLEEP;
    int64_t hits = had == WISH_EXACT ? goal->least - goal->start + 1 : 1;
    bool is_off = wish == had && (wish != WISH_EXACT || hits > MOST_EXACT_HITS);
    text_format(exact, sizeof exact, "generation %lld", (long long)goal->start + hits);
    send_goal(sink, is_off ? COMMAND_NO_GOAL : COMMAND_GOAL,
              wish == WISH_WAKE    ? "wake"
              : wish == WISH_SLEEP ? "asleep"
                                   : exact,
              goal->face);
}

/* A level finds a zone by its name, and so the first that has it. */
static const Fixture *zone_named(const Faces *world, const char *name) {
    FOR_EACH (const Fixture, fixture, &world->fixtures)
        if (fixture->kind == FIXTURE_ZONE && strcmp(fixture->region.name, name) == 0)
            return fixture;
    return NULL;
}

/* The zone that is there, or a new one. */
static void give_home(const Level *draft, const Goal *goal, Vec2 at, CommandSink sink) {
    const Faces *world = &draft->world;
    const Face *face = faces_find(world, goal->face);
    const Fixture *there = NULL;
    char what[2 * MAX_NAME_BYTES];
    FOR_EACH (const Fixture, zone, &world->fixtures)
        if (zone->kind == FIXTURE_ZONE && box_has(zone->region.box, at) && zone_named(world, zone->region.name) == zone)
            there = zone;
    Fixture home = {
        .kind = FIXTURE_ZONE,
        .region = {box_around(vec2_snapped(at, PLACES_APART), (face ? face->radius : draft->pad.radius) + HOME_MARGIN),
                   .name = HOME_NAME}};
    for (int number = 2; zone_named(world, home.region.name); number++)
        text_format(home.region.name, sizeof home.region.name, HOME_NAME "%d", number);
    if (!there)
        command_send(sink, fixture_command(home));
    send_goal(sink, COMMAND_GOAL, text_format(what, sizeof what, "zone %s", (there ? there : &home)->region.name),
              goal->face);
}

/* The same face again takes its twin or its home away. */
static const char *finish_pair(const GoalHand *hand, const Level *draft, const Goal *first, const Goal *clicked,
                               Vec2 at, CommandSink sink) {
    char what[2 * NUMBER_BYTES];
    text_format(what, sizeof what, "match %u", first->face);
    if (clicked == first)
        send_goal(sink, COMMAND_NO_GOAL, hand->tool == GOAL_HOME ? "zone " HOME_NAME : what, first->face);
    else if (hand->tool == GOAL_HOME)
        give_home(draft, first, at, sink);
    else if (clicked)
        send_goal(sink, COMMAND_GOAL, what, clicked->face);
    return hand->tool == GOAL_TWINS && !clicked ? "Twins are two faces" : NULL;
}

static const char *place_pad(GoalHand *hand, const Level *draft, Vec2 at, CommandSink sink) {
    Pad pad = draft->pad;
    pad.at = vec2_snapped(at, PLACES_APART);
    bool fits = level_pad_fits(draft, pad) == BOUNCE_OK;
    command_send(sink, pad_command(pad));
    hand->tool = fits && !level_has_a_task(draft) ? GOAL_WAKE : GOAL_PAD;
    return NULL;
}

static const Goal *owner_of_home_at(const Level *draft, Vec2 at) {
    FOR_EACH (const Goal, goal, &draft->goals)
        if (goal->zone != NO_ZONE && box_has(draft->world.fixtures.items[goal->zone].region.box, at))
            return goal;
    return NULL;
}

const char *goal_hand_use(GoalHand *hand, const Level *draft, Vec2 at, CommandSink sink) {
    if (hand->tool == GOAL_PAD)
        return place_pad(hand, draft, at, sink);
    const Face *face = faces_at(&draft->world, at);
    bool is_shot = hand->tool == GOAL_HOME && vec2_length(vec2_sub(at, draft->pad.at)) < draft->pad.radius;
    const Goal *goal = face || is_shot ? &draft->goals.items[level_goal_of(draft, face ? face->id : THE_SHOT)] : NULL;
    long first = hand->has_picked ? level_goal_of(draft, hand->picked) : -1;
    hand->has_picked = false;
    if (first >= 0)
        return finish_pair(hand, draft, &draft->goals.items[first], goal, at, sink);
    goal = goal || hand->tool != GOAL_HOME ? goal : owner_of_home_at(draft, at);
    if (!goal)
        return "Click a face";
    if (hand->tool < GOAL_TWINS)
        change_wish(goal, hand->tool, sink);
    hand->has_picked = hand->tool >= GOAL_TWINS;
    hand->picked = goal->face;
    return NULL;
}
