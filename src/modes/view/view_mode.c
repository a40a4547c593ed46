/* The viewer plays a fishtank output from any program, and checks it or compares it with another. */
#include "modes/common/tank_picture.h"
#include "modes/view/viewer.h"

#include <string.h>

/* ---- The picture of a frame of an output, with marks on what is amiss ---- */

#define USUAL_SIZE 0.01    /* an output does not say how big its fish are */
#define LONGEST_ARROW 0.16 /* of the two forces on a fish */
enum { MOST_MARKS = 500 };

static bool viewer_is_outside(const TankItem *fish) {
    const double rounding = 1e-6; /* of six digits */
    return !fish->is_lost && !vec3_inside(fish->position, vec3_add(TANK_HALF, vec3_splat(rounding)));
}

static Colour colour_of(const TankItem *item, Colour usual) {
    const float *c = item->colour;
    return item->coloured ? (Colour){(uint8_t)(255 * c[0]), (uint8_t)(255 * c[1]), (uint8_t)(255 * c[2]), 255} : usual;
}

/* For sorting, all is numbered: the fish, the food, and the overlay. */
static const TankItem *item_numbered(const ViewerState *shown, size_t number) {
    const TankItems *fish = &shown->frame.fish, *food = &shown->frame.food;
    return number < fish->count                 ? &fish->items[number]
           : number < fish->count + food->count ? &food->items[number - fish->count]
                                                : &shown->overlay.fish.items[number - fish->count - food->count];
}

static Colour overlay_colour(const Stage *stage) {
    return colour_faded(colour_mix(stage->palette->text, stage->palette->cool, 0.25), 0.55);
}

static void draw_contents(const ViewerState *shown, double length, const Stage *stage) {
    DrawList *list = stage->list;
    size_t fish = shown->frame.fish.count, solid = fish + shown->frame.food.count;
    double seconds = (double)shown->index / shown->rate;
    list->order.count = 0;
    for (uint32_t i = 0; i < solid + shown->overlay.fish.count; i++)
        if (!item_numbered(shown, i)->is_lost)
            draw_order_add(list, i,
                           vec3_distance_squared(item_numbered(shown, i)->position, camera_eye(stage->camera)));
    draw_order_sort(list);
    for (size_t i = 0; i < list->order.count; i++) {
        uint32_t number = list->order.items[i].item, id = number < solid ? number : number - (uint32_t)solid;
        const TankItem *item = item_numbered(shown, number);
        Colour colour = number >= solid ? overlay_colour(stage)
                                        : colour_of(item, number < fish ? tank_fish_colour(&(Body){.id = id}, stage)
                                                                        : tank_food_colour());
        if (number >= fish && number < solid)
            tank_draw_food(item->position, colour, stage);
        else
            tank_draw_fish(&(Fish){item->position, item->velocity, length, tank_fish_beat(id, seconds), colour}, stage);
    }
}

/* A ring round the stray, and a line to where it left the tank, which shows even if the fish is far out of sight. */
static void mark_stray(Vec3 position, double length, const Stage *stage) {
    Projected at = camera_project(stage->camera, position),
              wall = camera_project(stage->camera, vec3_confine(position, TANK_HALF));
    draw_disc(stage->list, wall.at, 1.5 * stage->line, stage->palette->anger);
    if (at.scale > 0) {
        draw_ring(stage->list, at.at, greater(0.7 * length * at.scale, 4), stage->line, stage->palette->anger);
        draw_line(stage->list, wall.at, at.at, 0.6 * stage->line, colour_faded(stage->palette->anger, 0.6));
    }
}

static void mark_lost(Vec3 last_seen, const Stage *stage) {
    Projected at = camera_project(stage->camera, last_seen);
    double arm = 3.5 * stage->line;
    if (at.scale <= 0)
        return;
    draw_disc(stage->list, at.at, 2.2 * arm, stage->palette->anger);
    draw_cross(stage->list, at.at, arm, 1.6 * stage->line, colour_hex(0xFFFFFF));
}

static void mark_strays_and_lost(const ViewerState *shown, double length, const Stage *stage) {
    for (size_t i = 0, marks = 0; i < shown->frame.fish.count && marks < MOST_MARKS; i++) {
        const TankItem *fish = &shown->frame.fish.items[i];
        if (fish->is_lost)
            mark_lost(shown->last_seen.items[i], stage);
        else if (viewer_is_outside(fish))
            mark_stray(fish->position, length, stage);
        marks += fish->is_lost || viewer_is_outside(fish);
    }
}

static void draw_diamond(Vec2 centre, double radius, const Stage *stage) {
    Vec2 corner = {radius, 0};
    for (int side = 0; side < 4; side++, corner = vec2_perpendicular(corner))
        draw_line(stage->list, vec2_add(centre, corner), vec2_add(centre, vec2_perpendicular(corner)), stage->line,
                  colour_hex(WRONG_COLOUR));
}

/* Where most are wrong, marks would only hide the fish. */
static void mark_wrong(const ViewerState *shown, double length, const Stage *stage) {
    size_t wrong = 0;
    for (size_t i = 0; i < shown->judgements.count; i++)
        wrong += shown->judgements.items[i].is_wrong;
    for (size_t i = 0; wrong <= shown->sound.count / 2 + 1 && wrong <= MOST_MARKS && i < shown->sound.count; i++) {
        uint32_t id = shown->sound.items[i];
        Projected at = camera_project(stage->camera, shown->frame.fish.items[id].position);
        if (id < shown->judgements.count && shown->judgements.items[id].is_wrong && at.scale > 0)
            draw_diamond(at.at, greater(0.8 * length * at.scale, 5), stage);
    }
}

/* One force may be a hundred times the other, so an arrow grows as the square root, from a length that can be seen. */
static Projected arrow_tip(Vec3 position, Vec3 force, double largest, double longest, const Stage *stage) {
    double length = longest * greater(sqrt(vec3_length(force) / largest), 0.35);
    return camera_project(stage->camera, vec3_add_scaled(position, vec3_unit(force), length));
}

/* The expected is the wider, so that both show where they agree. */
static void draw_forces(Vec3 position, const Judgement *judgement, const Stage *stage) {
    const Vec3 forces[] = {judgement->expected, judgement->actual};
    double largest = greater(vec3_length(forces[0]), vec3_length(forces[1])), longest = LONGEST_ARROW;
    Projected from = camera_project(stage->camera, position);
    if (!(largest > 0 && isfinite(largest)) || from.scale <= 0)
        return;
    for (int i = 0; i < 2; i++)
        while (longest > LONGEST_ARROW / 8 &&
               !rect_holds(stage->area, arrow_tip(position, forces[i], largest, longest, stage).at))
            longest *= 0.8;
    for (int i = 0; i < 2; i++) {
        Projected to = arrow_tip(position, forces[i], largest, longest, stage);
        double width = (i ? 1.4 : 2.8) * stage->line;
        if (to.scale <= 0)
            continue;
        draw_line(stage->list, from.at, vec2_add_scaled(from.at, vec2_sub(to.at, from.at), 0.8),
                  width + 1.2 * stage->line, colour_faded(colour_hex(0x081018), 0.7));
        draw_arrow(stage->list, from.at, to.at, width, colour_hex(i ? judgement_colour(judgement) : EXPECTED_COLOUR));
    }
}

static void tie_to_overlay(const TankItem *fish, const TankItem *overlay, double length, const Stage *stage) {
    if (overlay->is_lost)
        return;
    Projected from = camera_project(stage->camera, fish->position),
              to = camera_project(stage->camera, overlay->position);
    if (from.scale <= 0 || to.scale <= 0)
        return;
    draw_line(stage->list, from.at, to.at, stage->line, overlay_colour(stage));
    draw_ring(stage->list, to.at, greater(0.6 * length * to.scale, 4), stage->line, overlay_colour(stage));
}

static void viewer_draw(const void *world, const Stage *stage) {
    const ViewerState *shown = &((const Viewer *)world)->shown;
    const TankItems *fish = &shown->frame.fish;
    double length = tank_fish_length(USUAL_SIZE, fish->count);
    double seconds = stage->looks->effects && shown->frames > 0 ? (double)shown->index / shown->rate : 0;
    uint32_t chosen = stage->life ? stage->life->chosen : NO_BODY;
    tank_draw_behind(seconds, stage);
    draw_contents(shown, length, stage);
    tank_draw_front(seconds, stage);
    mark_wrong(shown, length, stage);
    mark_strays_and_lost(shown, length, stage);
    if (chosen < shown->judgements.count && chosen < fish->count)
        draw_forces(fish->items[chosen].position, &shown->judgements.items[chosen], stage);
    if (chosen < shown->overlay.fish.count && chosen < fish->count)
        tie_to_overlay(&fish->items[chosen], &shown->overlay.fish.items[chosen], length, stage);
}

static const ViewerState *screening(const void *world) {
    return &((const Viewer *)world)->shown;
}

static Playback playback(const void *world) {
    const ViewerState *shown = screening(world);
    return (Playback){greater((double)shown->frames, 1),
                      greater(shown->rate, 0.001),
                      (double)viewer_wanted_frame(world),
                      shown->task,
                      shown->progress,
                      shown->has_fault,
                      shown->files};
}

static void start(void *world, const void *rules) {
    (void)world;
    (void)rules;
}

static void stop(void *world) {
    viewer_close(world);
}

static bool open_file(Change *change, const Command *command) {
    return (command->kind == COMMAND_VIEW ? viewer_open : viewer_compare)(change->world, command->text, change->error);
}

static bool reread(Change *change, const Command *command) {
    (void)command;
    viewer_reread(change->world);
    return true;
}

static bool seek(Change *change, const Command *command) {
    ((Viewer *)change->world)->core.clock = command->kind == COMMAND_SEEK ? command->seconds * TICKS_PER_SECOND : 0;
    return true;
}

static const ModeCommand commands[] = {{COMMAND_VIEW, .apply = open_file}, {COMMAND_COMPARE, .apply = open_file},
                                       {COMMAND_REREAD, .apply = reread},  {COMMAND_SEEK, .apply = seek},
                                       {COMMAND_CLEAR, .apply = seek},     {COMMAND_RESTART, .apply = seek}};

static const Tool tools[] = {{"tool_move", .kind = TOOL_PICK}};

static const Action actions[] = {
    {"tool_move", "6", "pick one", ACTION_TOOL, .label = "Pick", .icon = ICON_MOVE},
    {"clear", "C", "start afresh", ACTION_SEND, .x = COMMAND_RESTART, .send = action_send_plain},
    ORBIT_ACTIONS,
};

static bool claims(size_t numbers) {
    return numbers <= 2;
}

/* The copy has what is shown, and no file. */
static void copy(void *any, const void *original) {
    ViewerState *to = &((Viewer *)any)->shown;
    const ViewerState *from = screening(original);
    ((Viewer *)any)->core = ((const Viewer *)original)->core;
    memcpy(to, from, offsetof(ViewerState, findings.paragraphs));
    array_copy(&to->findings.paragraphs, &from->findings.paragraphs);
    array_copy(&to->findings.curve, &from->findings.curve);
    tank_frame_copy(&to->frame, &from->frame);
    tank_frame_copy(&to->overlay, &from->overlay);
    array_copy(&to->sound, &from->sound);
    array_copy(&to->last_seen, &from->last_seen);
    array_copy(&to->judgements, &from->judgements);
}

static bool tick(void *world, const void *rules, Error *error) {
    (void)rules;
    (void)error;
    ((Viewer *)world)->core.clock++;
    return true;
}

static bool catch_up(void *world, int64_t bytes, Error *error) {
    return viewer_catch_up(world, bytes, error);
}

static const Findings *findings(const void *world) {
    return &screening(world)->findings;
}

static bool judge(const void *world, uint32_t id, Judgement *judgement) {
    const ViewerState *shown = screening(world);
    if (id < shown->judgements.count)
        *judgement = shown->judgements.items[id];
    return id < shown->judgements.count;
}

static size_t count(const void *world) {
    return screening(world)->sound.count;
}

static inline Body body(const void *world, const void *rules, size_t index, double fraction) {
    (void)rules;
    (void)fraction;
    uint32_t id = screening(world)->sound.items[index];
    const TankItem *fish = &screening(world)->frame.fish.items[id];
    return (Body){.id = id, .position = fish->position, .velocity = fish->velocity, .shown = fish->position};
}

static bool has_lost_fish(const void *world) {
    return screening(world)->frame.lost > 0;
}

static Measures add_up(const void *world, const void *rules, Weighing weighing) {
    return measures_add_up(body, world, rules, count(world), weighing);
}

static void status(const void *world, const void *rules, const Measures *measures, char *text, size_t size) {
    (void)measures;
    (void)rules;
    const ViewerState *shown = screening(world);
    size_t strays = 0, wrong = 0;
    for (size_t i = 0; i < shown->frame.fish.count; i++)
        strays += viewer_is_outside(&shown->frame.fish.items[i]);
    for (size_t i = 0; i < shown->judgements.count; i++)
        wrong += shown->judgements.items[i].is_wrong;
    text_format(text, size, "frame %zu of %zu", shown->index, shown->frames);
    if (wrong > 0)
        text_append(text, size, ", %zu wrong", wrong);
    if (strays > 0)
        text_append(text, size, ", %zu outside (ringed)", strays);
    if (shown->frame.lost > 0)
        text_append(text, size, ", %zu lost", shown->frame.lost);
}

static const ModeWorld world_table = {
    .size = sizeof(Viewer),
    .stream = STREAM_BOIDS,
    .commands = TABLE(commands),
    .start = start,
    .stop = stop,
    .tick = tick,
    .copy = copy,
};

static const ModeInstruments instruments_table = {
    .count = count,
    .body = body,
    .add_up = add_up,
    .is_furnished = has_lost_fish,
    .status = status,
};

static const ModeTools tools_table = {
    .rows = tools,
    .count = COUNT_OF(tools),
    .actions = TABLE(actions),
    .gestures = "Click\tpick a fish\nDrag\torbit\nWheel\tzoom",
    .touches = "Tap\tpick a fish\nDrag\tturn the tank\nPinch\tzoom",
};

static const ModePicture picture_table = {
    .draw = viewer_draw,
    .colour = tank_fish_colour,
};

static const ModePlayer player_table = {
    .catch_up = catch_up,
    .playback = playback,
    .findings = findings,
    .judge = judge,
};

const Mode view_mode = {
    .name = "view",
    .title = "Viewer",
    .icon = ICON_FILM,
    .noun = "fish",
    .nouns = "fish",
    .when_empty = "No fish in this frame",
    .usage = "view FILE.out [FILE]   play a fishtank output; check it against an input, or compare two",
    .framing = TANK_FRAMING,
    .claims = claims,
    .world = &world_table,
    .instruments = &instruments_table,
    .tools = &tools_table,
    .picture = &picture_table,
    .player = &player_table,
};
