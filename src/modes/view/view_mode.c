/* The viewer: a "world" that is a fishtank output, and a clock that picks its frame. */
#include "formats/tank_player.h"
#include "modes/common/tank_picture.h"
#include "platform/files.h"

#define USUAL_SIZE 0.01 /* an output does not say how big its fish are */

typedef struct {
    WorldCore core;
    TankPlayer player; /* with no frames until a file is opened */
    bool seen_end;     /* so the number of frames can be trusted */
} Viewer;

static double frames_passed(const Viewer *viewer) {
    const double rounding = 1e-6;
    return floor(world_seconds(&viewer->core) * viewer->player.rate + rounding);
}

static size_t wanted_frame(const Viewer *viewer) {
    return viewer->player.frames > 0 ? (size_t)fmod(frames_passed(viewer), (double)viewer->player.frames) : 0;
}

static Reel reel(const void *world) {
    const Viewer *viewer = world;
    return (Reel){greater((double)viewer->player.frames, 1), greater(viewer->player.rate, 0.001),
                  (double)wanted_frame(viewer)};
}

static void start(void *world, const void *rules) {
    (void)world;
    (void)rules;
}

static void stop(void *world) {
    tank_player_close(&((Viewer *)world)->player);
}

static bool open_file(Change *change, const Command *command) {
    Viewer *viewer = change->world;
    Scanner scanner;
    TankPlayer player;
    if (!file_scan_seekable(&scanner, command->text, change->error) ||
        !tank_player_open(&player, scanner, change->error))
        return false;
    tank_player_close(&viewer->player);
    *viewer = (Viewer){.player = player};
    return true;
}

static bool seek(Change *change, const Command *command) {
    ((Viewer *)change->world)->core.clock = command->kind == COMMAND_SEEK ? command->seconds * TICKS_PER_SECOND : 0;
    return true;
}

static const ModeCommand commands[] = {{COMMAND_VIEW, open_file, false},
                                       {COMMAND_SEEK, seek, false},
                                       {COMMAND_CLEAR, seek, false},
                                       {COMMAND_RESTART, seek, false}};

static const Tool tools[] = {{"tool_move", .kind = TOOL_PICK}};

static const Action actions[] = {
    {"tool_move", "6", "pick one", ACTION_TOOL, .label = "Pick", .yields = true},
    {"clear", "C", "start afresh", ACTION_SEND, .x = COMMAND_RESTART, .send = action_send_plain},
    ORBIT_ACTIONS,
};

static bool claims(size_t numbers) {
    return numbers <= 2;
}

/* The copy has the frame that is shown, and no file. */
static void copy(void *any, const void *original) {
    Viewer *to = any;
    const Viewer *from = original;
    to->core = from->core;
    to->player.frames = from->player.frames;
    to->player.rate = from->player.rate;
    to->player.shown_index = from->player.shown_index;
    array_copy(&to->player.shown.fish, &from->player.shown.fish);
    array_copy(&to->player.shown.food, &from->player.shown.food);
}

static bool tick(void *world, const void *rules, Error *error) {
    (void)rules;
    (void)error;
    ((Viewer *)world)->core.clock++;
    return true;
}

static bool catch_up(void *world, int64_t bytes, Error *error) {
    Viewer *viewer = world;
    TankPlayer *player = &viewer->player;
    if (player->frames == 0)
        return true;
    /* Where the loop comes round depends on how many frames are really there. */
    if (!viewer->seen_end && frames_passed(viewer) >= (double)player->frames)
        viewer->seen_end = tank_player_show(player, player->frames - 1, bytes);
    bool can_tell = viewer->seen_end || frames_passed(viewer) < (double)player->frames;
    bool there = can_tell && tank_player_show(player, wanted_frame(viewer), bytes);
    viewer->seen_end |= player->shown_index + 1 == player->frames;
    *error = player->fault;
    return there;
}

static size_t count(const void *world) {
    return ((const Viewer *)world)->player.shown.fish.count;
}

static Body body(const void *world, const void *rules, size_t index, double fraction) {
    (void)rules;
    (void)fraction;
    const TankItem *fish = &((const Viewer *)world)->player.shown.fish.items[index];
    return (Body){
        .id = (uint32_t)index, .position = fish->position, .velocity = fish->velocity, .shown = fish->position};
}

static bool is_outside(const TankItem *fish) {
    const double rounding = 1e-6; /* of six digits */
    return !vec3_inside(fish->position, vec3_add(TANK_HALF, vec3_splat(rounding)));
}

static Colour colour_of(const TankItem *item, Colour usual) {
    const float *c = item->colour;
    return item->coloured ? (Colour){(uint8_t)(255 * c[0]), (uint8_t)(255 * c[1]), (uint8_t)(255 * c[2]), 255} : usual;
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

static void draw(const void *world, const Stage *stage) {
    enum { MOST_MARKS = 500 };
    const TankPlayer *player = &((const Viewer *)world)->player;
    const TankItems *fish = &player->shown.fish, *food = &player->shown.food;
    DrawList *list = stage->list;
    double length = tank_fish_length(USUAL_SIZE, fish->count);
    double seconds = stage->looks->effects ? (double)player->shown_index / player->rate : 0;
    tank_draw_behind(seconds, stage);
    list->order.count = 0;
    for (size_t i = 0; i < fish->count + food->count; i++) {
        const TankItem *item = i < fish->count ? &fish->items[i] : &food->items[i - fish->count];
        draw_order_add(list, (uint32_t)i, vec3_distance_squared(item->position, camera_eye(stage->camera)));
    }
    draw_order_sort(list);
    for (size_t i = 0; i < list->order.count; i++) {
        uint32_t id = list->order.items[i].item;
        const TankItem *item = id < fish->count ? &fish->items[id] : &food->items[id - fish->count];
        if (id < fish->count)
            tank_draw_fish(&(Fish){item->position, item->velocity, length,
                                   tank_fish_beat(id, (double)player->shown_index / player->rate),
                                   colour_of(item, tank_fish_colour(&(Body){.id = id}, stage))},
                           stage);
        else
            tank_draw_food(item->position, colour_of(item, tank_food_colour()), stage);
    }
    tank_draw_front(seconds, stage);
    for (size_t i = 0, marks = 0; i < fish->count && marks < MOST_MARKS; i++) {
        if (is_outside(&fish->items[i])) {
            mark_stray(fish->items[i].position, length, stage);
            marks++;
        }
    }
}

static void status(const void *world, const void *rules, char *text, size_t size) {
    (void)rules;
    const TankPlayer *player = &((const Viewer *)world)->player;
    size_t strays = 0;
    for (size_t i = 0; i < player->shown.fish.count; i++)
        strays += is_outside(&player->shown.fish.items[i]);
    text_format(text, size, "frame %zu of %zu", player->shown_index, player->frames);
    if (strays > 0)
        text_append(text, size, ", %zu outside", strays);
}

const Mode view_mode = {
    .name = "view",
    .title = "Viewer",
    .noun = "fish",
    .nouns = "fish",
    .when_empty = "No fish in this frame",
    .usage = "view FILE.out          play a fishtank output",
    .framing = TANK_FRAMING,
    .world_size = sizeof(Viewer),
    .stream = STREAM_BOIDS,
    .commands = TABLE(commands),
    .tools = TABLE(tools),
    .actions = TABLE(actions),
    .gestures = "Click\tpick a fish\nDrag\torbit\nWheel\tzoom",
    .claims = claims,
    .start = start,
    .stop = stop,
    .tick = tick,
    .copy = copy,
    .catch_up = catch_up,
    .reel = reel,
    .count = count,
    .body = body,
    .draw = draw,
    .colour = tank_fish_colour,
    .status = status,
};
