#include "modes/faces/faces_common.h"

#include "formats/parameters.h"
#include "modes/faces/erasing.h"
#include "modes/faces/faces_commands.h"
#include "modes/faces/faces_picture.h"
#include "modes/faces/faces_start.h"
#include "modes/faces/faces_tools.h"
#include "modes/faces/fixture_values.h"
#include "modes/faces/string_commands.h"
#include "modes/faces/string_tools.h"

#define RULE(member) offsetof(FacesRules, member)
#define NEXT(member) offsetof(FacesNext, member)

static const Setting rules_table[] = {
    {SWITCH("faces.spin", RULE(physics.spin), "on"), .help = "faces turn about their centres; off holds their angles",
     .label = "Spin"},
    {NUMBER("faces.spin_rate", RULE(physics.spin_rate), "1.5", -1000, 1000),
     .help = "radians per second for a new face", .label = "Spin of a new face", .unit = "rad/s", .from = -10,
     .to = 10},
    {SWITCH("faces.anger", RULE(physics.anger), "on"), .help = "a refused click turns the faces in its way red",
     .label = "Anger"},
    {SWITCH("faces.density", RULE(physics.density), "on"), .help = "mass is density x area; off, it is 1 unless typed",
     .label = "Density"},
    {NUMBER("faces.gravity", RULE(physics.gravity), "0", 0, 1000), .help = "downward acceleration", .label = "Gravity",
     .unit = "m/s\u00B2", .to = 10},
    {SWITCH("faces.rough", RULE(physics.rough), "off"), .help = "colliding faces grip, and trade spin and speed",
     .label = "Rough faces"},
    {NUMBER("faces.restitution", RULE(physics.restitution), "1", 0, 1), .help = "closing speed kept when faces collide",
     .label = "Elasticity", .to = 1, .is_reset_by_files = true},
    {NUMBER("faces.wall_restitution", RULE(physics.wall_restitution), "1", 0, 1),
     .help = "the same at the sides and fixtures", .label = "Wall elasticity", .to = 1, .is_reset_by_files = true},
    {NUMBER("faces.wall_temperature", RULE(physics.wall_temperature), "0", 0, 1e9),
     .help = "above 0, the sides send faces back at this temperature", .label = "Wall temperature", .unit = "J",
     .is_reset_by_files = true},
    {NUMBER("faces.thermostat", RULE(physics.thermostat), "0", 0, 1e9),
     .help = "above 0, the gas is held at this temperature", .label = "Thermostat", .unit = "J",
     .is_reset_by_files = true},
    {SWITCH("faces.contacts", RULE(physics.contacts), "on"), .help = "off, faces pass through each other: an ideal gas",
     .label = "Faces collide", .is_reset_by_files = true},
    {SWITCH("faces.stick", RULE(physics.stick), "off"), .help = "faces that collide stay together",
     .label = "Sticky faces", .is_reset_by_files = true},
    {CHOICE("faces.sides", RULE(physics.sides), "closed", "closed open"),
     .help = "open, there are no sides, and faces fly on", .label = "Sides", .is_reset_by_files = true},
    {CHOICE("faces.halt", RULE(physics.halt), "never", "never collision landing"),
     .help = "pause at the very instant of this", .label = "Stop at", .is_reset_by_files = true},
    {WHOLE("faces.fill", RULE(fill), "0", 0, MAX_BODIES),
     .help = "replaces the faces by this many, among what has been built", .label = "Start with a crowd of",
     .restarts = true},
};

static const Setting looks_rows[] = {
    {CHOICE("faces.colour", offsetof(FacesLooks, colour), "plain", "plain generation density mass"),
     .help = "what the colour of a face shows", .label = "Colour of faces"},
    {CHOICE("faces.look", offsetof(FacesLooks, look), "lively", "lively classic"),
     .help = "filled faces with eyes that watch, or outlines", .label = "Look"},
};

static const Setting next_table[] = {
    {NUMBER("radius", NEXT(recipe.radius), "0.1", MIN_RADIUS, 1), .help = "the size of the next face",
     .label = "Radius", .unit = "m", .from = 0.01, .to = 0.5},
    {NUMBER("density", NEXT(recipe.density), "1", MIN_DENSITY, MAX_DENSITY), .help = "its mass for each square metre",
     .label = "Density", .unit = "kg/m\u00B2", .from = 0.1, .to = 10},
    {NUMBER("vx", NEXT(recipe.velocity.x), "0.3", -MAX_SPEED, MAX_SPEED),
     .help = "how fast a click sends it to the right", .label = "Speed across", .unit = "m/s", .from = -2, .to = 2},
    {NUMBER("vy", NEXT(recipe.velocity.y), "0.2", -MAX_SPEED, MAX_SPEED), .help = "how fast a click sends it upward",
     .label = "Speed upward", .unit = "m/s", .from = -2, .to = 2},
    {NUMBER("peg", NEXT(peg_radius), "0.05", MIN_RADIUS, 1),
     .help = "of the peg that a click makes; a drag gives its own", .label = "Radius", .unit = "m", .from = 0.005,
     .to = 0.5},
    {NUMBER("kick", NEXT(kick), "1", 0, MAX_SPEED), .help = "the speed that a bumper adds", .label = "Kick",
     .unit = "m/s", .to = 5},
    {NUMBER("size", NEXT(source_radius), "0.04", MIN_RADIUS, 1), .help = "of the faces that it makes",
     .label = "Radius", .unit = "m", .from = 0.005, .to = 0.3},
    {NUMBER("rate", NEXT(rate), "2", 1e-6, 1e6), .help = "how quickly it pours", .label = "Faces a second", .from = 0.2,
     .to = 100},
    {WHOLE("count", NEXT(count), "100", 1, 1e9), .help = "how many faces it makes in all", .label = "Faces in all",
     .from = 1, .to = 10000},
    {NUMBER("spread", NEXT(spread), "0.1", 0, PI), .help = "how far each may turn from the arrow, either way",
     .label = "Spread", .unit = "rad", .to = PI},
    {NUMBER("piston", NEXT(piston_speed), "0.2", 1e-6, MAX_SPEED), .help = "how fast the piston moves",
     .label = "Speed", .unit = "m/s", .from = 0.01, .to = 2},
    {NUMBER("load", NEXT(piston_load), "0", 0, 1e9), .help = "above 0, the pressure that pushes it in", .label = "Load",
     .unit = "N/m", .to = 100},
    {NUMBER("bend", NEXT(bend), "120", 1, 360), .help = "how much of a circle it is; 360 is a ring", .label = "Bend",
     .unit = "\u00B0", .to = 360},
    {NUMBER("bob", NEXT(bob_radius), "0.08", MIN_RADIUS, 1), .help = "of the face at its end", .label = "Radius",
     .unit = "m", .from = 0.01, .to = 0.3},
    {WHOLE("links", NEXT(links), "1", 1, MAX_CHAIN), .help = "more than one makes a chain of small faces",
     .label = "Links", .from = 1, .to = 40},
    {NUMBER("turn", NEXT(spinner_rate), "3", -MAX_SPINNER_RATE, MAX_SPINNER_RATE),
     .help = "above 0 it turns anticlockwise", .label = "Rate", .unit = "rad/s", .from = -12, .to = 12},
    {WHOLE("blades", NEXT(blades), "3", 1, MAX_BLADES), .help = "how many it has", .label = "Blades", .to = MAX_BLADES},
    {NUMBER("burst", NEXT(burst_speed), "1.5", 0, 1e6), .help = "how fast two faces at rest fly apart",
     .label = "Parting speed", .unit = "m/s", .to = 6},
    {WHOLE("gas_count", NEXT(gas_count), "50", 1, MAX_BODIES), .help = "how many faces a click adds", .label = "Count",
     .from = 1, .to = 1000},
    {NUMBER("gas_mass", NEXT(gas_mass), "1", 1e-6, 1e6), .help = "of each face", .label = "Mass", .unit = "kg",
     .from = 0.1, .to = 100},
    {NUMBER("gas_temperature", NEXT(gas_temperature), "0.2", 0, 1e9), .help = "their mean energy of motion, kT",
     .label = "Temperature", .unit = "J", .to = 2},
    {NUMBER("gas_radius", NEXT(gas_radius), "0.01", 0.001, 1), .help = "the smaller they are, the more ideal the gas",
     .label = "Radius", .unit = "m", .from = 0.003, .to = 0.1},
};

static const Tool tools[] = {
    {"tool_add", TOOL_PLACE, true, faces_make, faces_preview_next, .advice = "Click to make one, or drag to throw it.",
     .values = " radius density vx vy "},
    {"tool_move", TOOL_PICK, false, fixtures_shift, fixtures_preview_shift, .reaches = fixtures_reach},
    {"tool_erase", TOOL_ERASE, true, erasing_use, erasing_preview, .reaches = erasing_reaches},
    {"tool_wall", TOOL_PLACE, true, fixtures_build, fixtures_preview, .builds = true,
     .advice = "Draw it with a drag, straight or curly. For less bounce, lower Wall elasticity under World.",
     .values = "", .variant = BUILD_WALL},
    {"tool_arc", TOOL_PLACE, true, fixtures_build, fixtures_preview, .builds = true,
     .advice = "Drag to the right for a bowl, or to the left for a hill.", .values = " bend ", .variant = BUILD_ARC},
    {"tool_string", TOOL_PLACE, true, strings_make, strings_preview, .builds = true,
     .advice = "Click or drag to hang up a new face. Drag from a face to tie it to a point, or to another. Strings "
               "pass through things.",
     .values = " bob links "},
    {"tool_peg", TOOL_PLACE, true, fixtures_build, fixtures_preview, .builds = true,
     .advice = "Click, or drag out its size.", .values = " peg ", .variant = BUILD_PEG},
    {"tool_bumper", TOOL_PLACE, true, fixtures_build, fixtures_preview, .builds = true,
     .advice = "A peg that kicks. Click, or drag out its size.", .values = " peg kick ", .variant = BUILD_BUMPER},
    {"tool_spinner", TOOL_PLACE, true, fixtures_build, fixtures_preview, .builds = true,
     .advice = "Click, or drag out its size.", .values = " turn blades ", .variant = BUILD_SPINNER},
    {"tool_source", TOOL_PLACE, true, fixtures_build, fixtures_preview, .builds = true,
     .advice = "It pours out faces. Drag to aim it.", .values = " size rate count spread ", .variant = BUILD_SOURCE},
    {"tool_flipper", TOOL_PLACE, true, fixtures_build, fixtures_preview, .builds = true,
     .advice = "Drag from its pivot to its tip.", .values = "", .variant = BUILD_FLIPPER},
    {"tool_plunger", TOOL_PLACE, true, fixtures_build, fixtures_preview, .builds = true,
     .advice = "It serves the balls, and makes a world a pinball table. Drag to aim it.", .values = " size ",
     .variant = BUILD_PLUNGER},
    {"tool_burst", TOOL_PLACE, true, strings_burst, strings_preview_burst, .builds = true,
     .advice = "Click a sticky clump to blow it up, or drag from one face to another to part them.",
     .values = " burst "},
    {"tool_drain", TOOL_PLACE, true, fixtures_build, fixtures_preview, .builds = true,
     .advice = "It swallows faces, and counts them. Drag from corner to corner.", .values = "", .variant = BUILD_DRAIN},
    {"tool_zone", TOOL_PLACE, true, fixtures_build, fixtures_preview, .builds = true,
     .advice = "It counts the faces in it. Drag from corner to corner.", .values = "", .variant = BUILD_ZONE},
    {"tool_piston", TOOL_PLACE, true, fixtures_send_piston, fixtures_preview_piston, .builds = true,
     .advice = "Click where the right side should go. With a Load, a click sets it free instead.",
     .values = " piston load "},
    {"tool_gas", TOOL_PLACE, true, gas_make, gas_preview, .builds = true,
     .advice = "Click to fill the arena, or the part of it between upright walls.",
     .values = " gas_count gas_mass gas_temperature gas_radius "},
};

static const Action actions[] = {
    TOOL_ACTIONS("Face", ICON_FACE, "make or throw one"),
    {"tool_wall", "8", "draw a wall", ACTION_TOOL, .label = "Wall", .icon = ICON_WALL},
    {"tool_arc", "Shift+A", "an arc", ACTION_TOOL, .label = "Arc", .icon = ICON_ARC, .is_extra = true},
    {"tool_string", "Shift+S", "a string", ACTION_TOOL, .label = "String", .icon = ICON_STRING},
    {"tool_spinner", "Shift+O", "a spinner", ACTION_TOOL, .label = "Spinner", .icon = ICON_SPINNER},
    {"tool_flipper", "Shift+F", "a flipper", ACTION_TOOL, .label = "Flipper", .icon = ICON_FLIPPER, .is_extra = true},
    {"tool_plunger", "Shift+U", "a plunger", ACTION_TOOL, .label = "Plunger", .icon = ICON_PLUNGER, .is_extra = true},
    {"tool_burst", "Shift+B", "burst faces apart", ACTION_TOOL, .label = "Burst", .icon = ICON_BURST, .is_extra = true},
    {"tool_peg", "9", "place a peg", ACTION_TOOL, .label = "Peg", .icon = ICON_PEG},
    {"tool_bumper", "Ctrl+B", "a peg that kicks", ACTION_TOOL, .label = "Bumper", .icon = ICON_BUMPER},
    {"tool_zone", "Ctrl+N", "a zone that counts", ACTION_TOOL, .label = "Zone", .icon = ICON_ZONE, .is_extra = true},
    {"tool_source", "Ctrl+F", "a source of faces", ACTION_TOOL, .label = "Source", .icon = ICON_SOURCE},
    {"tool_drain", "Ctrl+D", "a drain for faces", ACTION_TOOL, .label = "Drain", .icon = ICON_DRAIN, .is_extra = true},
    {"tool_piston", "Ctrl+P", "send the piston", ACTION_TOOL, .label = "Piston", .icon = ICON_PISTON, .is_extra = true},
    {"tool_gas", "Shift+G", "add a gas", ACTION_TOOL, .label = "Gas", .icon = ICON_GAS, .is_extra = true},
    {"cool", "Ctrl+K", "cool the faces", ACTION_SEND, .x = -1, .send = fixtures_send_heat, .label = "Cool",
     .icon = ICON_COOL, .is_extra = true},
    {"heat", "Ctrl+L", "heat the faces", ACTION_SEND, .x = 1, .send = fixtures_send_heat, .label = "Heat",
     .icon = ICON_HEAT, .is_extra = true},
    {"empty", "Shift+Delete", "remove all the faces", ACTION_SEND, .x = COMMAND_EMPTY, .send = action_send_plain,
     .label = "No faces", .icon = ICON_NO_FACES, .is_extra = true},
    {"spin", "S", "spin", ACTION_TOGGLE, "faces.spin", .label = "Spin"},
    {"anger", "A", "anger", ACTION_TOGGLE, "faces.anger", .label = "Anger"},
    {"density", "D", "density", ACTION_TOGGLE, "faces.density", .label = "Density"},
    {"gravity", "G", "gravity", ACTION_TOGGLE, "faces.gravity", 2, .label = "Gravity"},
    {"stick", "E", "sticky faces", ACTION_TOGGLE, "faces.stick", .label = "Sticky"},
    {"rough", "U", "rough faces", ACTION_TOGGLE, .subject = "faces.rough"},
    {"colour", "K", "colour faces", ACTION_TOGGLE, .subject = "faces.colour"},
    {"classic", "Y", "classic look", ACTION_TOGGLE, .subject = "faces.look"},
    {"fill", "F", "add a crowd", ACTION_SEND, .send = faces_send_crowd, .label = "Fill", .icon = ICON_CROWD},
    {"clear", "C", "clear", ACTION_SEND, .send = faces_send_clear, .label = "Clear", .icon = ICON_NEW},
    {"cursor_left", "Left", "move the outline", ACTION_POINT, .x = -1},
    {"cursor_right", "Right", "move the outline", ACTION_POINT, .x = 1},
    {"cursor_up", "Up", "move the outline", ACTION_POINT, .y = 1},
    {"cursor_down", "Down", "move the outline", ACTION_POINT, .y = -1},
    {"aim_left", "Shift+Left", "aim it", ACTION_AIM, "vx", .x = -1},
    {"aim_right", "Shift+Right", "aim it", ACTION_AIM, "vx", .x = 1},
    {"aim_up", "Shift+Up", "aim it", ACTION_AIM, "vy", .x = 1},
    {"aim_down", "Shift+Down", "aim it", ACTION_AIM, "vy", .x = -1},
    {"smaller", "-", "resize it", ACTION_SCALE_NEXT, "radius", .x = -1},
    {"bigger", "=", "resize it", ACTION_SCALE_NEXT, "radius", .x = 1},
    {"create", "Enter", "use the tool", .kind = ACTION_CLICK},
    {"grab", "Shift+Enter", "begin or end a drag", .kind = ACTION_GRAB},
    {"pop", "Delete", "remove one", .kind = ACTION_ERASE},
    {"follow", "J", "follow a face", .kind = ACTION_FOLLOW},
    {"pan_left", "Ctrl+Left", "pan", ACTION_LOOK, .x = -1},
    {"pan_right", "Ctrl+Right", "pan", ACTION_LOOK, .x = 1},
    {"pan_up", "Ctrl+Up", "pan", ACTION_LOOK, .y = 1},
    {"pan_down", "Ctrl+Down", "pan", ACTION_LOOK, .y = -1},
};

static const FacesRules *own(const void *rules) {
    return rules;
}

static void start(void *world, const void *rules) {
    BounceCrowd crowd = crowd_of((size_t)own(rules)->fill);
    faces_clear(world);
    bounce_add_crowd(faces_under(world, rules), &crowd);
}

static bool refill(void *world, const void *rules) {
    FaceRules physics = faces_physics(rules);
    return faces_refill(world, &physics, crowd_of((size_t)own(rules)->fill));
}

static uint64_t edit_work(const void *world) {
    return ((const Faces *)world)->edit_looks;
}

static bool restarts(const void *rules) {
    return own(rules)->fill > 0;
}

static void follow_rules(void *world, const void *rules) {
    faces_under(world, rules);
}

static void lift_halts(void *rules) {
    ((FacesRules *)rules)->physics.halt = BOUNCE_HALT_NEVER;
}

static bool take_news(void *any, char *text, size_t size) {
    Faces *world = any;
    size_t returned = world->strays.returned, lost = world->strays.lost;
    if (returned + lost == 0)
        return false;
    text_format(text, size, "The sides have closed. Put back inside, at rest: %zu", returned);
    if (lost > 0)
        text_append(text, size, ". Removed for lack of room: %zu", lost);
    world->strays.returned = world->strays.lost = 0;
    return true;
}

static bool clear(Change *change, const Command *command) {
    if (command->kind == COMMAND_RESTART)
        start(change->world, change->rules);
    else
        faces_clear(change->world);
    return true;
}

static const ModeCommand commands[] = {
    {COMMAND_SPAWN, faces_apply_spawn, .adds_a_body = true},
    {COMMAND_POP, .apply = faces_apply_pop},
    {COMMAND_REMOVE, .apply = faces_apply_remove},
    {COMMAND_EDIT, .apply = faces_apply_edit},
    {COMMAND_FILL, .apply = faces_apply_fill},
    {COMMAND_CROWD, .apply = faces_apply_fill},
    {COMMAND_CLEAR, .apply = clear},
    {COMMAND_RESTART, .apply = clear},
    {COMMAND_EMPTY, .apply = faces_apply_empty},
    {COMMAND_STATE, .apply = faces_apply_state},
    {COMMAND_FACE, faces_apply_saved, .adds_a_body = true},
    {COMMAND_GHOST, faces_apply_saved, .adds_a_body = true},
    {COMMAND_WALL, fixtures_apply_add, .builds = true},
    {COMMAND_PEG, fixtures_apply_add, .builds = true},
    {COMMAND_ZONE, fixtures_apply_add, .builds = true},
    {COMMAND_DRAIN, fixtures_apply_add, .builds = true},
    {COMMAND_SOURCE, fixtures_apply_add, .builds = true},
    {COMMAND_ARC, fixtures_apply_add, .builds = true},
    {COMMAND_SPINNER, fixtures_apply_add, .builds = true},
    {COMMAND_FLIPPER, fixtures_apply_add, .builds = true},
    {COMMAND_PLUNGER, fixtures_apply_add, .builds = true},
    {COMMAND_HANG, strings_apply_tie, .builds = true},
    {COMMAND_STRING, strings_apply_tie, .builds = true},
    {COMMAND_CHAIN, strings_apply_chain, .builds = true},
    {COMMAND_CUT, .apply = strings_apply_cut},
    {COMMAND_SNIP, strings_apply_cut, .is_an_act = true},
    {COMMAND_SLIDE, strings_apply_move, .builds = true},
    {COMMAND_PULL, .apply = strings_apply_move},
    {COMMAND_STUCK, strings_apply_stuck, .is_an_act = true},
    {COMMAND_BURST, strings_apply_burst, .is_an_act = true},
    {COMMAND_BLAST, strings_apply_blast, .is_an_act = true},
    {COMMAND_PRESS, fixtures_apply_press, .is_an_act = true, .is_play = true},
    {COMMAND_RELEASE, fixtures_apply_press, .is_an_act = true, .is_play = true},
    {COMMAND_PLUNGE, fixtures_apply_plunge, .adds_a_body = true, .is_an_act = true, .is_play = true},
    {COMMAND_ERASE, .apply = fixtures_apply_erase},
    {COMMAND_SHIFT, fixtures_apply_shift, .builds = true},
    {COMMAND_TUNE, fixtures_apply_tune, .builds = true},
    {COMMAND_ARENA, .apply = faces_apply_arena},
    {COMMAND_PISTON, fixtures_apply_piston, .is_an_act = true},
    {COMMAND_PISTON_LOAD, fixtures_apply_piston, .is_an_act = true},
    {COMMAND_PISTON_STATE, .apply = fixtures_apply_piston},
    {COMMAND_HEAT, fixtures_apply_heat, .is_an_act = true},
    {COMMAND_GAS, .apply = faces_apply_gas},
    {COMMAND_SHUFFLE, faces_apply_shuffle, .is_an_act = true, .is_play = true},
    {COMMAND_HOIST, fixtures_apply_hoist, .builds = true, .is_an_act = true, .follows_the_start = true},
};

static void *read_recipe(Scanner *scanner, bool is_usual, Error *warning, Error *error) {
    (void)is_usual, (void)warning;
    FaceRecipe *recipe = memory_zeroed(sizeof *recipe);
    if (parameters_read(scanner, recipe, error))
        return recipe;
    free(recipe);
    return NULL;
}

static void expand_click(const void *recipe, const Command *command, CommandSink sink) {
    command_send(sink, faces_spawn_command(command->at, recipe ? *(const FaceRecipe *)recipe : DEFAULT_RECIPE));
}

static void set_next(const void *recipe, void *next) {
    ((FacesNext *)next)->recipe = *(const FaceRecipe *)recipe;
}

static void stop(void *world) {
    faces_free(world);
}

static bool tick(void *world, const void *rules, Error *error) {
    (void)error;
    return bounce_step(faces_under(world, rules)) == BOUNCE_OK;
}

static double tick_work(const void *world) {
    return LOOKS_PER_EVENT * faces_work_of_tick(world);
}

static void copy(void *to, const void *from) {
    faces_copy(to, from);
}

static void snapshot(const void *world, Bytes *bytes) {
    faces_snapshot(world, bytes);
}

static void restore(void *world, const char *bytes) {
    faces_restore(world, bytes);
}

static size_t count(const void *world) {
    return bounce_face_count(world);
}

static inline Body body(const void *world, const void *rules, size_t index, double fraction) {
    return faces_body(world, rules, index, fraction);
}

static const Collision *last_collision(const void *world) {
    return &((const Faces *)world)->last_collision;
}

static const Contacts *contacts(const void *world) {
    return &((const Faces *)world)->contacts;
}

static bool is_furnished(const void *any) {
    const Faces *world = any;
    return world->fixtures.count > 0 || faces_count_strings(world, NO_BODY) > 0 || world->piston.inset > 0 ||
           world->piston.load > 0;
}

static bool is_idle(const void *world) {
    return count(world) == 0 && !is_furnished(world);
}

static Vec3 half(const void *world) {
    return vec3_from_vec2(faces_half(world));
}

static double gravity(const void *rules) {
    return own(rules)->physics.gravity;
}

static bool trades_spin(const void *rules) {
    return own(rules)->physics.rough;
}

static Colour trail_colour(const Body *face, const Stage *stage) {
    (void)face;
    return stage->palette->accent;
}

static Measures add_up(const void *world, const void *rules, Weighing weighing) {
    return measures_add_up(body, world, rules, count(world), weighing);
}

static void status(const void *any, const void *rules, const Measures *measures, char *text, size_t size) {
    (void)rules;
    const Faces *world = any;
    text_format(text, size, "%stop generation %lld", world->piston.stalled ? "piston stalled, " : "",
                (long long)measures->top_generation);
}

static const ModeWorld world_table = {
    .size = sizeof(Faces),
    .stream = STREAM_FACES,
    .commands = TABLE(commands),
    .start = start,
    .stop = stop,
    .restarts = restarts,
    .refill = refill,
    .edit_work = edit_work,
    .carry_back = faces_carry_back,
    .make_room = faces_make_room,
    .follow_rules = follow_rules,
    .lift_halts = lift_halts,
    .take_news = take_news,
    .is_idle = is_idle,
    .tick = tick,
    .tick_work = tick_work,
    .copy = copy,
    .snapshot = snapshot,
    .restore = restore,
    .describe = faces_describe,
};

const ModeInstruments faces_instruments = {
    .count = count,
    .body = body,
    .add_up = add_up,
    .half = half,
    .contacts = contacts,
    .last_collision = last_collision,
    .gravity = gravity,
    .trades_spin = trades_spin,
    .is_furnished = is_furnished,
    .container = fixtures_container,
    .next_tally = fixtures_next_tally,
    .status = status,
};

const ModeTools faces_tools = {
    .next = TABLE(next_table),
    .rows = tools,
    .count = COUNT_OF(tools),
    .actions = TABLE(actions),
    .gestures = "Click\tmake a face\nDrag\tthrow one\nDrag a face\tmove or throw it\nShift+drag\ta straight "
                "wall\nRight click\tremove one\n"
                "Wheel\tzoom, follow\nShift+wheel\tnext radius\nCtrl+drag\tpan",
    .touches = "Tap\tmake a face\nDrag\tthrow one\nDrag a face\tmove or throw it\nPinch\tzoom, follow\n"
               "Tap a tool again\tits values",
    .editable = (EDIT_BIT(EDIT_FIELDS) - 1) & ~EDIT_BIT(EDIT_Z) & ~EDIT_BIT(EDIT_VZ),
    .fits = faces_would_fit,
    .is_tied = strings_hold,
    .preview_pull = strings_preview_pull,
    .fixture_at = fixtures_pick,
    .fixture_facts = fixtures_describe_one,
    .draw_fixture = fixtures_draw_chosen,
};

const ModePicture faces_picture = {
    .draw = faces_draw,
    .draw_body = faces_draw_one,
    .colour = trail_colour,
    .draw_greeter = faces_draw_greeters,
};

const Mode faces_mode = {
    .name = "faces",
    .title = "Faces",
    .icon = ICON_FACE,
    .noun = "face",
    .nouns = "faces",
    .key = "1",
    .when_empty = "Click anywhere to make a face",
    .usage = "[faces]                click to create bouncing faces",
    .framing = {{1, 1, 0}, 0, 0},
    .rules = TABLE(rules_table),
    .looks = TABLE(looks_rows),
    .file = {"parameters.txt", .is_shared = true, .read = read_recipe, .release = free, .expands = COMMAND_CLICK,
             .expand = expand_click, .set_next = set_next},
    .world = &world_table,
    .instruments = &faces_instruments,
    .tools = &faces_tools,
    .picture = &faces_picture,
};
