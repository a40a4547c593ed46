#include "screens/play/editor_screen.h"

#include "formats/scanner.h"
#include "modes/faces/faces_commands.h"
#include "screens/play/hand.h"
#include "screens/play/level_picture.h"
#include "screens/play/play.h"
#include "timeline/scene.h"

static const struct {
    const char *label, *tip, *second_tip;
    Part part;
} tools[DRAFT_TOOLS] = {
    [DRAFT_PAD] = {"Pad", "Click where the pad should stand", NULL, PART_SHOT},
    [DRAFT_WAKE] = {"Wake", "Click the faces to be woken", NULL, PART_WAKER},
    [DRAFT_EXACT] = {"Exact", "Click a face once for each hit", NULL, PART_EXACT},
    [DRAFT_SLEEPER] = {"Sleep", "Click the faces to be left alone", NULL, PART_SLEEPER},
    [DRAFT_TWINS] = {"Twins", "Click one twin", "Now click the other", PART_TWIN},
    [DRAFT_HOME] = {"Home", "Click a face, or the pad", "Now click where its home is", PART_TRAVELLER},
};

static void draw_arena(const Builder *builder, Play *play) {
    const Draft *draft = &play->draft;
    const PlayHand *hand = &play->hand;
    Camera camera = camera_for((Framing){.half = {1, 1, 0}}, (View){0}, play->area);
    DrawContext context = play_draw_context(builder, &camera, play->area);
    Colour colour = context.stage.palette->accent;
    context.now = 0;
    level_draw_small(&draft->level, &play->scratch, &camera, &context);
    if (draft->picked) {
        const Face *face = faces_find(&draft->level.world, draft->level.goals.items[draft->picked - 1].face);
        draw_dotted_line(context.stage.list, context_pixel(&context, face ? face->position : draft->level.pad.at),
                         context_pixel(&context, hand->at), 1.5 * context.stage.line, colour);
    }
    Pad pad = draft->level.pad;
    pad.at = hand->at;
    bool has_cursor = hand->is_present || hand->uses_keys;
    if (has_cursor && draft->tool == DRAFT_PAD)
        stage_draw_outline(vec3_from_vec2(pad.at), pad.radius, level_pad_fits(&draft->level, pad) == BOUNCE_OK,
                           &context.stage);
    else if (has_cursor)
        draw_cursor(context.stage.list, context_pixel(&context, hand->at), context.stage.line, colour,
                    context.stage.palette->background);
}

static void build_tools(const Builder *builder, Rect room, bool is_upright, Play *play) {
    Ui *ui = builder->ui;
    Draft *draft = &play->draft;
    DrawContext context = play_draw_context(builder, NULL, room);
    bool is_roomy = room.height >= ui_units(ui, 200);
    int columns = is_upright ? 3 : is_roomy ? 1 : 2;
    room = rect_inset(room, ui_units(ui, UI_PAD), ui_units(ui, is_roomy ? 14 : UI_GAP));
    if (!is_upright)
        ui_text(ui, play_line(ui, &room, TEXT_LINE_UNITS + 2), ALIGN_LEFT, ui->palette.accent, "Make a level");
    Rect row = room;
    for (int tool = 0; tool < DRAFT_TOOLS; tool++) {
        row = tool % columns == 0 ? ui_row(ui, &room, is_roomy ? UI_ROW + 4 : UI_ROW) : row;
        Rect rect = rect_column(row, tool % columns, columns, ui_units(ui, 2));
        Rect icon = rect_inset(rect_cut_left(&rect, rect.height), ui->pen.scale, ui->pen.scale);
        if (ui_draws(ui))
            part_draw_icon(tools[tool].part, icon, &context);
        if (ui_button(ui, rect, (Control){tools[tool].label, tools[tool].tip, .is_chosen = tool == (int)draft->tool})) {
            draft->tool = (DraftTool)tool;
            draft->picked = 0;
            ui->focused = 0; /* so that the arrow keys move the cursor */
        }
    }
    rect_cut_top(&room, ui_units(ui, UI_GAP));
    if (is_roomy)
        ui_paragraph(ui, &room, ALIGN_LEFT, ui->palette.dim,
                     "To change the scene itself, go to Faces. Play brings you back here, with the goals kept.");
}

/* It is played just as a file of it would be. That is read here first, so that a fault leaves the editor as it is. */
static void try_draft(Play *play) {
    Bytes text = {0};
    Level level;
    Error error;
    level_write(&text, &play->draft.level);
    if (level_parse(&text, "this level", &level, &error))
        play_level(play, &play->draft.level, (LevelSource){.origin = FROM_DRAFT});
    else
        notices_complain(&play->shell->notices, error.text);
    level_free(&level);
    array_free(&text);
}

static void build_values(const Builder *builder, Rect view, Play *play) {
    Ui *ui = builder->ui;
    Draft *draft = &play->draft;
    Level *level = &draft->level;
    Rect room = ui_scroll_begin(ui, view, &play->scroll);
    int gap = ui_units(ui, 2);
    bool is_won = level->solution.count > 0;
    const char *lack = draft_lack(draft);
    rect_cut_top(&room, ui_units(ui, view.height >= ui_units(ui, 200) ? 11 : 0));
    Rect row = ui_row(ui, &room, UI_ROW + 4);
    if (ui_button(ui, rect_column(row, 0, 2, gap), (Control){"Wake all", .tip = "all that have no other goal"}))
        draft_wake_all(draft);
    bool tries = ui_button(ui, rect_column(row, 1, 2, gap),
                           (Control){"Try it", lack ? lack : "win it, and you can share it",
                                     .is_chosen = !lack && !is_won, .is_disabled = lack != NULL});
    row = ui_row(ui, &room, UI_ROW);
    action_button(builder, rect_column(row, 0, 2, gap), "link",
                  (Control){.tip = is_won ? "it holds this level" : "once you have won it",
                            .text = "Copy link",
                            .is_disabled = !is_won});
    action_button(builder, rect_column(row, 1, 2, gap), "save",
                  (Control){"Save the level", is_won ? "as a file" : "once you have won it", .text = "Save",
                            .is_disabled = !is_won});
    rect_cut_top(&room, ui_units(ui, UI_GAP));
    if (ui_text_field(ui, ui_row(ui, &room, UI_ROW), (Control){"Title", .tip = "the level's name"}, level->title))
        text_format(level->title, sizeof level->title, "%s", text_trim(ui->typed));
    if (ui_switch(ui, ui_row(ui, &room, UI_ROW - 2),
                  (Control){"Start still", "the faces wait to be hit", .is_chosen = draft->starts_still}))
        draft_set_still(draft, !draft->starts_still);
    for (size_t i = 0; i < draft_table.count; i++) {
        char text[SETTING_TEXT_BYTES];
        if (value_control(ui, &room, &draft_table.rows[i], level, text).changed &&
            setting_parse(&draft_table.rows[i], level, text, &ui->complaint))
            draft_changed(draft);
    }
    ui_scroll_end(ui, view, &play->scroll, room);
    if (tries)
        try_draft(play);
}

static void build(void *self, const Builder *builder, const Layout *window) {
    Play *play = self;
    Rect body = window->body;
    Ui *ui = builder->ui;
    const Draft *draft = &play->draft;
    PlayLayout layout = play_layout(ui, body, play_rows_height(ui, 2, UI_ROW) + ui_units(ui, UI_GAP),
                                    play_rows_height(ui, 3, UI_ROW + 4));
    bool is_empty = draft->level.world.faces.count + draft->level.world.fixtures.count == 0;
    play->area = layout.arena;
    ui_scope(ui, "editor");
    if (ui_draws(ui))
        draw_arena(builder, play);
    play_cover_margins(ui, play->area);
    char text[UI_LABEL_BYTES];
    const char *tip = draft->picked ? tools[draft->tool].second_tip
                      : is_empty    ? "First make a scene, in Faces"
                                    : tools[draft->tool].tip;
    ui_text(ui, layout.tip, ALIGN_MIDDLE, ui->palette.good, ui_for_hand(ui, tip, text, sizeof text));
    build_tools(builder, layout.first, layout.is_upright, play);
    build_values(builder, layout.second, play);
    text_format(play->shell->description.state, sizeof play->shell->description.state, "Play: making a level");
    play_finish_screen(builder, window, play->area, false);
}

/* Uses the tool where the hand is. */
static void use_tool(Play *play) {
    const char *refusal = draft_click(&play->draft, play->hand.at);
    if (refusal)
        notices_remark(&play->shell->notices, "%s", refusal);
    effects_add_cue(&play->shell->effects, (Cue){refusal ? CUE_WALL : CUE_POP, 0.1, 0.7, 0});
}

static void point(void *self, const Builder *builder, const InputEvent *event, bool is_free) {
    (void)builder;
    const double least_drag = 0.15;
    Play *play = self;
    PlayHand *hand = &play->hand;
    if (event->kind > EVENT_POINTER_LEAVE || rect_is_empty(play->area))
        return;
    Vec2 at = play_place_of(play, event);
    hand->uses_keys &= !is_free || event->kind == EVENT_POINTER_LEAVE;
    hand->is_present = is_free && event->kind != EVENT_POINTER_LEAVE && greater(fabs(at.x), fabs(at.y)) < 1;
    if (!hand->is_present)
        return;
    hand->at = at;
    bool is_button = event->kind != EVENT_POINTER_MOVE && event->pointer.button == BUTTON_LEFT;
    /* A drag is as good as the two clicks of a pair. */
    bool ends_drag = play->draft.picked && vec2_length(vec2_sub(at, hand->pressed_at)) > least_drag;
    if (is_button && (event->kind == EVENT_POINTER_DOWN || ends_drag))
        use_tool(play);
    hand->pressed_at = event->kind == EVENT_POINTER_DOWN ? at : hand->pressed_at;
}

static bool shows_faces(const Frame *frame) {
    return frame->world && frame->mode == &faces_mode;
}

/* Unless it is to keep its draft, it takes the scene in Faces, and first asks for that if it is not shown. */
static bool enter(void *self, const Builder *builder) {
    Play *play = self;
    const Frame *frame = builder->model->frame;
    Error error;
    bool keeps_draft = play->keeps_draft;
    play->keeps_draft = false;
    play->wants_scene = !keeps_draft && !shows_faces(frame);
    if (play->wants_scene) {
        request_mode(builder->requests, faces_mode.name);
        return false;
    }
    if (!keeps_draft &&
        !draft_take_scene(&play->draft, frame->world, &frame->setup.rules.faces, frame->setup.cast, &error)) {
        play->was_editing = false;
        notices_complain(&play->shell->notices, error.text);
        return false;
    }
    play_start(play);
    play->was_editing = play->draft.cast != 0;
    play->hand = (PlayHand){.uses_keys = builder->shell->is_by_key};
    play->scroll = (Scroll){0};
    return true;
}

static bool tend(void *self, const Builder *builder) {
    Play *play = self;
    if (play->wants_scene && shows_faces(builder->model->frame))
        shell_go_to(play->shell, editor_screen.name);
    return play->wants_scene;
}

/* The arrows and the keys that click are a level's. */
static const Action *find_action(const Mode *mode, const char *name) {
    (void)mode;
    const Action *action = action_in_table(level_actions, name);
    return action && (action->kind == ACTION_CLICK || action->kind > ACTION_REWIND)
               ? action
               : play_action((ActionTable){0}, name);
}

static bool act(void *self, const Builder *builder, const Action *action, double seconds) {
    Play *play = self;
    if (play_act(play, action, &play->draft.level))
        return true;
    if (action->kind == ACTION_POINT || action->kind == ACTION_AIM)
        hand_step(&play->hand, action, seconds);
    else if (action->kind == ACTION_CLICK)
        use_tool(play);
    else if (action->kind != ACTION_QUIT)
        return false;
    else if (play->draft.picked)
        play->draft.picked = 0;
    else
        request_mode(builder->requests, modes[builder->shell->last_mode]->name);
    return true;
}

const Screen editor_screen = {"editor", build, find_action, enter, act, point, .tend = tend, .help = play_help};
