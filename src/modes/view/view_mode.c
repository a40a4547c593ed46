/* The viewer plays a fishtank output from any program, and checks it or compares it with another. */
#include "modes/common/tank_picture.h"
#include "modes/view/viewer.h"

#include <string.h>

static const Screening *screening(const void *world) {
    return &((const Viewer *)world)->shown;
}

static Playback playback(const void *world) {
    const Screening *shown = screening(world);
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
    {"tool_move", "6", "pick one", ACTION_TOOL, .label = "Pick"},
    {"clear", "C", "start afresh", ACTION_SEND, .x = COMMAND_RESTART, .send = action_send_plain},
    ORBIT_ACTIONS,
};

static bool claims(size_t numbers) {
    return numbers <= 2;
}

/* The copy has what is shown, and no file. */
static void copy(void *any, const void *original) {
    Screening *to = &((Viewer *)any)->shown;
    const Screening *from = screening(original);
    ((Viewer *)any)->core = ((const Viewer *)original)->core;
    memcpy(to, from, offsetof(Screening, findings.paragraphs));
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
    const Screening *shown = screening(world);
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
    const Screening *shown = screening(world);
    size_t strays = 0, wrong = 0;
    for (size_t i = 0; i < shown->frame.fish.count; i++)
        strays += viewer_is_outside(&shown->frame.fish.items[i]);
    for (size_t i = 0; i < shown->judgements.count; i++)
        wrong += shown->judgements.items[i].is_wrong;
    text_format(text, size, "frame %zu of %zu", shown->index, shown->frames);
    if (wrong > 0)
        text_append(text, size, ", %zu wrong", wrong);
    if (strays > 0)
        text_append(text, size, ", %zu outside", strays);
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
