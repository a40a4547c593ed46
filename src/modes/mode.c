#include "modes/mode.h"

#include "formats/command_text.h"

#include "base/threads.h"

#include <string.h>
#include <strings.h>

const Mode *const modes[MODE_COUNT] = {&faces_mode, &balls_mode, &spheres_mode, &boids_mode, &view_mode};

int mode_find(const char *name, Error *error) {
    char names[128] = "";
    for (int i = 0; i < MODE_COUNT; i++) {
        if (strcasecmp(name, modes[i]->name) == 0)
            return i;
        text_append(names, sizeof names, " %s", modes[i]->name);
    }
    error_set(error, "unknown mode '%.60s'; expected one of:%s", name, names);
    return -1;
}

void mode_draw_each(size_t count, ItemDrawer *draw, const void *context, const Stage *stage) {
    enum { WORTH_THREADS = 2000 };
    DrawList *list = stage->list;
    size_t shares = count >= WORTH_THREADS ? (size_t)threads_count() : 1;
    while (list->shares.count < shares)
        array_push(&list->shares, (Shapes){0});
    SWAP(Shapes, list->shapes, list->shares.items[0]); /* the first share goes on from what is there */
    bool has_depth = false;
    OMP(parallel for if (shares > 1) reduction(| : has_depth))
    for (size_t share = 0; share < shares; share++) {
        DrawList own_list = *list;
        Stage own_stage = *stage;
        own_list.shapes = list->shares.items[share];
        own_stage.list = &own_list;
        for (size_t i = count * share / shares, end = count * (share + 1) / shares; i < end; i++)
            draw(context, i, &own_stage);
        list->shares.items[share] = own_list.shapes;
        has_depth |= own_list.has_depth;
    }
    list->has_depth = has_depth;
    SWAP(Shapes, list->shapes, list->shares.items[0]);
    for (Shapes *share = list->shares.items + 1; share < list->shares.items + shares; share++) {
        array_reserve(&list->shapes, list->shapes.count + share->count);
        if (share->count > 0)
            memcpy(list->shapes.items + list->shapes.count, share->items, share->count * sizeof(Shape));
        list->shapes.count += share->count;
        share->count = 0;
    }
}

bool mode_refuse(const Mode *mode, const Command *command, Error *error) {
    return error_set(error, "%s has no meaning in the %s mode; expected a mode command before it",
                     command_name(command->kind), mode->name);
}

bool mode_read_body(const Mode *mode, const double *numbers, Vec3 *position, Vec3 *velocity, Error *error) {
    *position = vec3_from_array(numbers);
    *velocity = vec3_from_array(numbers + 3);
    double half = mode->framing.half.x;
    return vec3_inside(*position, mode->framing.half) ||
           error_set(error, "that %s is outside the box; expected X, Y and Z from %g to %g", mode->noun, -half, half);
}

Command mode_describe_core(const WorldCore *core, double a, double b) {
    uint64_t random = core->random.state;
    return COMMAND_OF(COMMAND_STATE, core->clock, core->next_id, (double)(random >> 32), (double)(random & UINT32_MAX),
                      a, b);
}

void mode_restore_core(WorldCore *core, const Command *command) {
    const double *numbers = command->numbers;
    uint32_t next_id = (uint32_t)numbers[1] > core->next_id ? (uint32_t)numbers[1] : core->next_id;
    *core = (WorldCore){numbers[0], {(uint64_t)numbers[2] << 32 | (uint64_t)numbers[3]}, next_id, false};
}

Command mode_describe_motion(CommandKind kind, Vec3 position, Vec3 velocity) {
    return COMMAND_OF(kind, position.x, position.y, position.z, velocity.x, velocity.y, velocity.z);
}
