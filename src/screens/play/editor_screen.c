#include "screens/play/editor_screen.h"

#include "level/level_text.h"
#include "modes/faces/faces_commands.h"
#include "modes/faces/fixture_picture.h"
#include "screens/play/level_picture.h"
#include "screens/sheets/sheets.h"
#include "timeline/scene.h"

#include <string.h>

static const struct {
    const char *label, *tip, *second_tip;
    Part part;
} tools[GOAL_TOOLS] = {
    [GOAL_PAD] = {"Pad", "Click where the pad should stand", NULL, PART_SHOT},
    [GOAL_WAKE] = {"Wake", "Click the faces to be woken", NULL, PART_WAKER},
    [GOAL_EXACT] = {"Exact", "Click a face once for each hit", NULL, PART_EXACT},
    [GOAL_SLEEP] = {"Sleep", "Click the faces to be left alone", NULL, PART_SLEEPER},
    [GOAL_TWINS] = {"Twins", "Click one twin", "Now click the other, or this one for none", PART_TWIN},
    [GOAL_HOME] = {"Home", "Click a face or the pad, or drag a home", "Now click where its home is, or on it for none",
                   PART_TRAVELLER},
};

#define AT(member) offsetof(Level, member)

static const Setting terms[] = {
    {WHOLE("shots", AT(shots), "2", 1, MAX_SHOTS), .help = "the most that may be fired", .label = "Shots"},
    {NUMBER("round", AT(seconds), "3", 0.5, MAX_ROUND_SECONDS), .help = "how long the world runs after each shot",
     .label = "Round", .unit = "s"},
    {WHOLE("walls", AT(walls.count), "0", 0, MAX_PIECES), .help = "that the player may place",
     .label = "Walls to place"},
    {WHOLE("pegs", AT(pegs.count), "0", 0, MAX_PIECES), .help = "that the player may place", .label = "Pegs to place"},
    {NUMBER("pad", AT(pad.speed), "1.5", 0.01, 100), .help = "of the shot", .label = "Shot speed", .unit = "m/s"},
    {NUMBER("pad", AT(pad.radius), "0.1", 0.005, 0.5), .help = "of the shot", .label = "Shot radius", .unit = "m"},
    {NUMBER("pad", AT(pad.density), "1", MIN_DENSITY, MAX_DENSITY), .help = "of the shot", .label = "Shot density"},
};

static Pointer *pointer_of(const Editor *editor) {
    return &editor->workbench->arena.pointer;
}

static Vec2 place_of(const Editor *editor, const ViewModel *model) {
    const Arena *arena = &editor->workbench->arena;
    Camera camera = arena_camera(arena, model);
    return vec2_from_vec3(camera_unproject(&camera, pointer_pixel(&arena->pointer, arena->area)));
}

/* Into a zeroed level. */
static void copy_with_words(Level *level, const Frame *frame) {
    level_copy(level, frame_draft(frame));
    text_format(level->title, sizeof level->title, "%s", frame->heading.title);
    text_format(level->caption, sizeof level->caption, "%s", frame->setup.caption);
}

/* ---- The picture ---- */

static void draw_world(void *self, const ViewModel *model, const Stage *stage, Pen pen) {
    Editor *editor = self;
    const Level *draft = frame_draft(model->frame);
    const Pointer *pointer = pointer_of(editor);
    const DrawContext context = {*stage, pen, 0};
    Colour colour = stage->palette->accent;
    Vec2 at = place_of(editor, model);
    draw_box(stage->list, stage->area, stage->palette->margin);
    level_draw_small(draft, &editor->play->scratch, stage->camera, &context);
    Vec2 half = faces_half(&draft->world);
    fixture_draw_outline(&(Fixture){.kind = FIXTURE_ZONE, .region.box = box_centred(half)}, stage->palette->border,
                         stage);
    FOR_EACH (const Fixture, fixture, &draft->world.fixtures)
        if (fixture->kind == FIXTURE_ZONE)
            fixture_draw_outline(fixture, colour_faded(stage->palette->dim, 0.6), stage);
    if (level_has_a_pad(draft) && level_pad_fits(draft, draft->pad) != BOUNCE_OK)
        stage_draw_outline(vec3_from_vec2(draft->pad.at), draft->pad.radius, false, stage);
    if (!pointer->is_lent || !pointer->is_present)
        return;
    if (editor->hand.has_picked) {
        const Face *face = faces_find(&draft->world, editor->hand.picked);
        draw_dotted_line(stage->list, context_pixel(&context, face ? face->position : draft->pad.at),
                         context_pixel(&context, at), 1.5 * stage->line, colour);
    }
    Pad pad = draft->pad;
    pad.at = at;
    if (editor->hand.tool == GOAL_PAD)
        stage_draw_outline(vec3_from_vec2(at), pad.radius, level_pad_fits(draft, pad) == BOUNCE_OK, stage);
    else
        draw_cursor(stage->list, context_pixel(&context, at), stage->line, colour, stage->palette->background);
}

static void take_tool(Editor *editor, GoalTool tool) {
    editor->hand = (GoalHand){.tool = tool};
    editor->workbench->panels.popup = POPUP_NONE;
    pointer_of(editor)->is_lent = true;
    pointer_of(editor)->choice.is_made = false;
}

static void build_tools(Editor *editor, const Builder *builder, Rect *room) {
    Ui *ui = builder->ui;
    int columns = room->width >= 3 * (ui_row_height(ui, 28) + ui_units(ui, UI_ROW + UI_GAP)) ? 3 : 2;
    DrawContext context = play_draw_context(builder, NULL, *room);
    Rect row = *room;
    for (int tool = 0; tool < GOAL_TOOLS; tool++) {
        row = tool % columns == 0 ? ui_row(ui, room, UI_ROW + 2) : row;
        Rect rect = rect_column(row, tool % columns, columns, ui_units(ui, UI_GAP));
        Rect icon = rect_largest_square(rect_cut_left(&rect, ui_units(ui, UI_ROW)));
        if (ui_draws(ui))
            part_draw_icon(tools[tool].part, rect_inset(icon, ui_units(ui, 1), ui_units(ui, 1)), &context);
        if (ui_button(ui, rect,
                      (Control){tools[tool].label, tools[tool].tip,
                                .is_chosen = pointer_of(editor)->is_lent && tool == (int)editor->hand.tool})) {
            take_tool(editor, (GoalTool)tool);
            builder->shell->notices.remark_seconds = 0;
            ui->focused = 0; /* so that the arrow keys move the cursor */
        }
    }
}

static Command term_command(const char *name, const Level *level) {
    if (strcmp(name, "pad") == 0)
        return pad_command(level->pad);
    if (strcmp(name, "walls") == 0)
        return (Command){COMMAND_WALLS, .numbers = {level->walls.count, level->walls.length}};
    if (strcmp(name, "pegs") == 0)
        return (Command){COMMAND_PEGS, .numbers = {level->pegs.count, level->pegs.radius, level->pegs.kick}};
    return strcmp(name, "shots") == 0 ? (Command){COMMAND_SHOTS, .numbers = {level->shots}}
                                      : (Command){COMMAND_ROUND, .numbers = {level->seconds}};
}

static void build_page(void *self, const Builder *builder, Rect *room) {
    Ui *ui = builder->ui;
    const ViewModel *model = builder->model;
    Level values = *frame_draft(model->frame); /* only its numbers are touched */
    int gap = ui_units(ui, 2);
    ui_scope(ui, "editor");
    build_tools(self, builder, room);
    Rect row = ui_row(ui, room, UI_ROW);
    bool wakes =
        ui_button(ui, rect_column(row, 0, 2, gap), (Control){"Wake all", .tip = "all that have no other goal"});
    bool stops = ui_button(ui, rect_column(row, 1, 2, gap), (Control){"Stop all", .tip = "the faces wait to be hit"});
    if (wakes || stops) {
        request_mark(builder->requests, model);
        request_command(builder->requests, model,
                        wakes ? command_with_text(COMMAND_GOAL, "wake") : (Command){.kind = COMMAND_HEAT});
    }
    rect_cut_top(room, ui_units(ui, UI_GAP));
    for (const Setting *term = terms; term < terms + COUNT_OF(terms); term++) {
        char text[SETTING_TEXT_BYTES];
        if (strcmp(term->name, "pad") == 0 && !level_has_a_pad(&values))
            continue;
        Adjustment adjustment = value_control(ui, room, term, &values, text);
        if (adjustment.began)
            request_mark(builder->requests, model);
        if (adjustment.changed && setting_parse(term, &values, text, &ui->complaint))
            request_command(builder->requests, model, term_command(term->name, &values));
    }
}

/* It is played just as a file of it would be. That is read here first, so that a fault leaves the editor as it is. */
static void try_draft(Play *play, const Frame *frame) {
    Bytes text = {0};
    Level draft = {0}, read;
    Error error;
    copy_with_words(&draft, frame);
    level_write(&text, &draft);
    if (level_parse(&text, "this level", &read, &error))
        play_level(play, &draft, (LevelSource){.origin = FROM_DRAFT});
    else
        notices_complain(&play->shell->notices, error.text);
    level_free(&draft);
    level_free(&read);
    array_free(&text);
}

static void build_bar(void *self, const Builder *builder, Rect row, Rect second) {
    enum { BUTTON = 52 }; /* units */
    Editor *editor = self;
    Ui *ui = builder->ui;
    const Level *draft = frame_draft(builder->model->frame);
    const char *lack = draft_lack(draft), *unwon = draft->solution.count > 0 ? NULL : "Win it, and you can share it";
    bool is_won = !unwon;
    char state[UI_LABEL_BYTES];
    ui_scope(ui, "proof");
    Rect *beside = rect_is_empty(second) ? &row : &second;
    int gap = ui_units(ui, 2);
    rect_cut_right(beside, gap);
    Rect buttons = rect_cut_right(beside, (int)lesser(3 * ui_units(ui, BUTTON), beside->width));
    if (row.width > ui_units(ui, BUTTON))
        ui_text(ui, row, ALIGN_MIDDLE, is_won ? ui->palette.good : ui->palette.dim,
                is_won ? text_format(state, sizeof state, "It can be won: par %d", draft->par)
                       : ui_for_hand(ui, lack ? lack : unwon, state, sizeof state));
    if (ui_button(ui, rect_column(buttons, 0, 3, gap),
                  (Control){"Try it", "play it", .refusal = lack, .is_chosen = !lack && !is_won}))
        try_draft(editor->play, builder->model->frame);
    action_button(builder, rect_column(buttons, 1, 3, gap), "link",
                  (Control){.tip = "it holds this level", .text = "Copy link", .refusal = unwon});
    action_button(builder, rect_column(buttons, 2, 3, gap), "save",
                  (Control){"Save the level", "a file to send", .text = "As a file", .refusal = unwon});
}

static void build(void *self, const Builder *builder, const Layout *layout) {
    Editor *editor = self;
    const GoalHand *hand = &editor->hand;
    if (!frame_draft(builder->model->frame)) /* another screen is about to open */
        return;
    bool is_empty = frame_count(builder->model->frame) == 0,
         needs_faces = hand->tool != GOAL_PAD && hand->tool != GOAL_HOME;
    const char *advice = !pointer_of(editor)->is_lent ? is_empty ? "Make some faces, then choose Pad under Level" : NULL
                         : is_empty && needs_faces    ? "First make some faces, with the Face tool"
                         : hand->has_picked           ? tools[hand->tool].second_tip
                                                      : tools[hand->tool].tip;
    workbench_build(editor->workbench, builder, layout,
                    &(WorkbenchParts){"play", "Level", advice, editor, build_page, build_bar, draw_world});
    text_format(builder->shell->description.state, sizeof builder->shell->description.state, "Play: making a level");
}

/* ---- The hand ---- */

typedef struct {
    RequestSink requests;
    bool is_marked;
} OneStep;

static void send_as_one_step(void *any, const Command *command) {
    OneStep *step = any;
    if (!step->is_marked)
        request_mark(step->requests.requests, step->requests.model);
    step->is_marked = true;
    request_command(step->requests.requests, step->requests.model, command_copy(command));
}

static void use_tool(Editor *editor, const Builder *builder) {
    OneStep step = {{builder->requests, builder->model}, false};
    const char *refusal = goal_hand_use(&editor->hand, frame_draft(builder->model->frame),
                                        place_of(editor, builder->model), (CommandSink){send_as_one_step, &step});
    char text[UI_LABEL_BYTES];
    if (refusal)
        notices_remark(&builder->shell->notices, "%s", ui_for_hand(builder->ui, refusal, text, sizeof text));
    effects_add_cue(&builder->shell->effects, (Cue){refusal ? CUE_WALL : CUE_POP, 0.1, 0.7, 0});
}

/* With a tool of its own in hand, the workbench sees its presses as moves. A drag is as good as a pair of clicks. */
static void point(void *self, const Builder *builder, const InputEvent *event, bool is_free) {
    const double least_drag = 0.15;
    Editor *editor = self;
    const Pointer *pointer = pointer_of(editor);
    InputEvent seen = *event;
    bool is_own = pointer->is_lent && pointer->drag == DRAG_NONE && !event->control &&
                  (event->kind == EVENT_POINTER_DOWN || event->kind == EVENT_POINTER_UP) &&
                  event->pointer.button == BUTTON_LEFT;
    seen.kind = is_own ? EVENT_POINTER_MOVE : seen.kind;
    workbench_screen.point(editor->workbench, builder, &seen, is_free);
    Vec2 at = place_of(editor, builder->model);
    if (!is_own || !is_free || !pointer->is_present || !frame_draft(builder->model->frame) ||
        !box_has(box_centred(faces_half(builder->model->frame->world)), at))
        return;
    if (event->kind == EVENT_POINTER_DOWN ||
        (editor->hand.has_picked && vec2_length(vec2_sub(at, editor->pressed_at)) > least_drag))
        use_tool(editor, builder);
    editor->pressed_at = event->kind == EVENT_POINTER_DOWN ? at : editor->pressed_at;
}

static bool let_go(void *self) {
    return workbench_screen.let_go(((Editor *)self)->workbench);
}

/* No time passes here, and saving and sharing are of the level. */
static const Action *find_action(const Mode *mode, const char *name) {
    const Action *action = action_in(mode, name);
    if (action && action->kind == ACTION_FILE && !action->is_of_window)
        return play_action((ActionTable){0}, name);
    bool is_of_time =
        action && (action->kind == ACTION_PAUSE || action->kind == ACTION_STEP || action->kind == ACTION_PACE ||
                   action->kind == ACTION_RETRY || action->kind == ACTION_REWIND);
    return is_of_time ? NULL : action;
}

static void begin_draft(Play *play, const Faces *world, const FacesRules *rules) {
    Level draft;
    draft_begin(&draft, world, rules);
    draft.rules.physics.contacts = true; /* or no shot could hit anything */
    text_format(draft.title, sizeof draft.title, "My level");
    play_edit(play, &draft);
    level_free(&draft);
}

/* As anywhere, Clear leaves this one in My worlds, and its rules with it. */
static void begin_another(Editor *editor, const Frame *frame) {
    FacesRules rules = {0};
    setting_table_reset(faces_mode.rules, &rules);
    begin_draft(editor->play, &(Faces){.core.random = frame_core(frame).random, .half = frame_draft(frame)->world.half},
                &rules);
}

static bool share(Editor *editor, const Frame *frame, const Action *action) {
    Level level = {0};
    copy_with_words(&level, frame);
    bool is_done = play_act(editor->play, action, &level);
    level_free(&level);
    return is_done;
}

static bool act(void *self, const Builder *builder, const Action *action, double seconds) {
    Editor *editor = self;
    const Frame *frame = builder->model->frame;
    if (!frame_draft(frame))
        return false;
    if (action->kind == ACTION_FILE || action == action_of_window("play"))
        return share(editor, frame, action);
    if (pointer_of(editor)->is_lent && (action->kind == ACTION_CLICK || action->kind == ACTION_GRAB))
        use_tool(editor, builder);
    else if (strcmp(action->name, "clear") == 0)
        begin_another(editor, frame);
    else if (action->kind == ACTION_QUIT && editor->hand.has_picked)
        editor->hand.has_picked = false;
    else if (action->kind != ACTION_QUIT)
        return workbench_screen.act(editor->workbench, builder, action, seconds);
    else if (!workbench_back_out(editor->workbench, builder))
        request_mode(builder->requests, modes[builder->shell->last_mode]->name);
    return true;
}

/* ---- Coming and going ---- */

static bool shows(const Frame *frame) {
    return frame_draft(frame) != NULL;
}

static bool enter(void *self, const Builder *builder) {
    Editor *editor = self;
    const Level *draft = frame_draft(builder->model->frame);
    Panels *panels = &editor->workbench->panels;
    if (!draft)
        return false;
    editor->play->last = PLAYED_EDITOR;
    *panels = (Panels){DOCK_MEASURE, .document = builder->model->frame->document};
    take_tool(editor, level_has_a_pad(draft) ? editor->hand.tool : GOAL_PAD);
    pointer_of(editor)->is_lent = draft->world.faces.count > 0; /* an empty one needs its faces first */
    pointer_of(editor)->tools[builder->model->frame->mode_index] = 0;
    return true;
}

static void follow(void *self, const Builder *builder) {
    Editor *editor = self;
    workbench_screen.follow(editor->workbench, builder);
    pacer_set_paused(&builder->shell->pacer, true);
    if (editor->document != builder->model->frame->document) {
        editor->hand.tool = GOAL_WAKE;
        enter(editor, builder);
    }
    editor->document = builder->model->frame->document;
}

static ScreenStep step(void *self, const Builder *builder, double seconds) {
    return (ScreenStep){workbench_screen.step(((Editor *)self)->workbench, builder, seconds).moves, 0};
}

const Screen editor_screen = {"editor", build, find_action, enter, act,    point,
                              let_go,   step,  NULL,        shows, follow, help_for_mode};

static bool shows_faces(const Frame *frame) {
    return frame->world && frame->mode == &faces_mode;
}

static bool ask_for_draft(void *self, const Builder *builder) {
    Editor *editor = self;
    const Frame *frame = builder->model->frame;
    Error error;
    editor->wants_scene = !shows_faces(frame);
    if (editor->wants_scene) {
        request_mode(builder->requests, faces_mode.name);
    } else if (lesson_is_done(frame->lesson)) { /* which may have hidden values */
        notices_remark(&builder->shell->notices, "Close the lesson in Faces first");
    } else if (frame_count(frame) > MAX_LEVEL_FACES) {
        error_set(&error, "This scene is over the limit of %d faces in a level", MAX_LEVEL_FACES);
        notices_complain(&builder->shell->notices, error.text);
    } else {
        begin_draft(editor->play, frame->world, &frame->setup.rules.faces);
    }
    return false;
}

static bool await_faces(void *self, const Builder *builder) {
    Editor *editor = self;
    if (editor->wants_scene && shows_faces(builder->model->frame))
        ask_for_draft(editor, builder);
    return editor->wants_scene;
}

const Screen way_into_the_editor = {"make_level", .enter = ask_for_draft, .tend = await_faces};
