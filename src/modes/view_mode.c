#include "modes/view_mode.h"

#include "modes/tank_picture.h"

#define USUAL_SIZE 0.01 /* an output does not say how big its fish are */

static double frames_passed(const Viewer *viewer) {
    const double rounding = 1e-6;
    return floor(world_seconds(&viewer->core) * viewer->player.rate + rounding);
}

size_t viewer_wanted_frame(const Viewer *viewer) {
    return viewer->player.frames > 0 ? (size_t)fmod(frames_passed(viewer), (double)viewer->player.frames) : 0;
}

Command viewer_seek(const Viewer *viewer, double frame) {
    double frames = greater((double)viewer->player.frames, 1);
    return COMMAND_OF(COMMAND_SEEK, fmod(fmod(frame, frames) + frames, frames) / greater(viewer->player.rate, 0.001));
}

static void start(void *world, const Settings *settings) {
    (void)world;
    (void)settings;
}

static void stop(void *world) {
    tank_player_close(&((Viewer *)world)->player);
}

static bool apply(void *world, const Settings *settings, const Command *command, Error *error) {
    (void)settings;
    Viewer *viewer = world;
    TankPlayer player;
    switch (command->kind) {
    case COMMAND_VIEW:
        if (!tank_player_open(&player, command->text, error))
            return false;
        tank_player_close(&viewer->player);
        *viewer = (Viewer){.player = player};
        return true;
    case COMMAND_SEEK:
    case COMMAND_CLEAR:
    case COMMAND_RESTART:
        viewer->core.clock = command->numbers[0] * TICKS_PER_SECOND;
        return true;
    default:
        return mode_refuse(&view_mode, command, error);
    }
}

static bool tick(void *world, const Settings *settings, Error *error) {
    (void)settings;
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
    bool there = can_tell && tank_player_show(player, viewer_wanted_frame(viewer), bytes);
    viewer->seen_end |= player->shown_index + 1 == player->frames;
    *error = player->fault;
    return there;
}

static size_t count(const void *world) {
    return ((const Viewer *)world)->player.shown.fish.count;
}

static Body body(const void *world, const Settings *settings, size_t index, double fraction) {
    (void)settings;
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
    tank_draw_behind(stage);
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
    tank_draw_front(stage);
    for (size_t i = 0, marks = 0; i < fish->count && marks < MOST_MARKS; i++) {
        if (is_outside(&fish->items[i])) {
            mark_stray(fish->items[i].position, length, stage);
            marks++;
        }
    }
}

static void status(const void *world, const Settings *settings, char *text, size_t size) {
    (void)settings;
    const TankPlayer *player = &((const Viewer *)world)->player;
    size_t strays = 0;
    for (size_t i = 0; i < player->shown.fish.count; i++)
        strays += is_outside(&player->shown.fish.items[i]);
    text_format(text, size, "frame %zu of %zu", player->shown_index, player->frames);
    if (strays > 0)
        text_append(text, size, "   %zu outside", strays);
}

const Mode view_mode = {
    .name = "view",
    .noun = "fish",
    .nouns = "fish",
    .when_empty = "No fish in this frame",
    .hud_actions = "pause step_back clear",
    .framing = TANK_FRAMING,
    .world_size = sizeof(Viewer),
    .stream = STREAM_BOIDS,
    .start = start,
    .stop = stop,
    .apply = apply,
    .tick = tick,
    .catch_up = catch_up,
    .count = count,
    .body = body,
    .draw = draw,
    .colour = tank_fish_colour,
    .status = status,
};
