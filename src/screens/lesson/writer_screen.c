#include "screens/lesson/writer_screen.h"

#include "lesson/lesson_text.h"
#include "screens/panels/bottom_bar.h"
#include "screens/sheets/sheets.h"

#include <string.h>

static const Action own_actions[] = {
    {"link", "", "it opens this lesson for a pupil", ACTION_FILE, .x = FILE_LINK, .label = "Copy a link"},
    {"save", "", "this lesson, for a pupil to open", ACTION_FILE, .x = FILE_SCENE, .label = "Save the scene"},
};

static const Action *find_action(const Mode *mode, const char *name) {
    const Action *own = action_in_table((ActionTable)TABLE(own_actions), name);
    return own ? own : action_in(mode, name);
}

static void build_page(void *self, const Builder *builder, Rect *room) {
    Writer *writer = self;
    step_page_build(&writer->page, builder, room, writer->workbench);
}

static void build_bar(void *self, const Builder *builder, Rect row, Rect second) {
    enum { BUTTON = 62 }; /* units */
    Writer *writer = self;
    Ui *ui = builder->ui;
    int gap = ui_units(ui, 2), whole = 3 * ui_units(ui, BUTTON);
    Rect *beside = rect_is_empty(second) ? &row : &second;
    rect_cut_right(beside, gap);
    Rect buttons =
        rect_cut_right(beside, int_lesser(whole, beside->width - (beside == &row ? time_controls_least_width(ui) : 0)));
    time_controls(builder, row, writer->workbench->arena.area, &writer->workbench->panels);
    ui_scope(ui, "proof");
    if (ui_button(ui, rect_column(buttons, 0, 3, gap),
                  (Control){"Try as a pupil", .text = buttons.width < whole ? "Try it" : NULL, .is_chosen = true}))
        handout_ask(&writer->handout, builder, ROLE_TRYING, NULL);
    action_button(builder, rect_column(buttons, 1, 3, gap), "link",
                  (Control){.text = buttons.width < whole ? "Link" : "Class link"});
    action_button(builder, rect_column(buttons, 2, 3, gap), "save",
                  (Control){"Save for the class", .text = buttons.width < whole ? "File" : "Class file"});
}

static void build(void *self, const Builder *builder, const Layout *layout) {
    Writer *writer = self;
    if (!lesson_is_written(builder->model->frame->lesson)) /* another screen is about to open */
        return;
    const LessonStep *first = builder->model->frame->lesson->steps.items;
    bool is_blank = !first->heading[0] && !first->text[0] && !first->question[0] && first->item_count == 0;
    workbench_build(writer->workbench, builder, layout,
                    &(WorkbenchParts){NULL, "Lesson",
                                      is_blank ? "Build its world, and write its steps under Lesson" : "", writer,
                                      build_page, .build_bar = build_bar});
}

/* Elsewhere Clear begins another world, which here would leave the steps behind. */
static void clear_arena(const Builder *builder) {
    request_mark(builder->requests, builder->model);
    request_command(builder->requests, builder->model, (Command){.kind = COMMAND_CLEAR});
}

static bool act(void *self, const Builder *builder, const Action *action, double seconds) {
    Writer *writer = self;
    if (!lesson_is_written(builder->model->frame->lesson))
        return false;
    if (action == action_in_table((ActionTable)TABLE(own_actions), action->name))
        handout_ask(&writer->handout, builder, ROLE_PUPIL, action);
    else if (action->kind == ACTION_SEND && strcmp(action->name, "clear") == 0 &&
             mode_is_flat(builder->model->frame->mode))
        clear_arena(builder);
    else if (action == action_of_window("make_lesson"))
        writer->workbench->panels.dock = DOCK_MEASURE;
    else if (action->kind == ACTION_QUIT && writer->page.picker.is_open && builder->shell->is_by_key)
        writer->page.picker.is_open = false;
    else
        return workbench_screen.act(writer->workbench, builder, action, seconds);
    return true;
}

static void point(void *self, const Builder *builder, const InputEvent *event, bool is_free) {
    workbench_screen.point(((Writer *)self)->workbench, builder, event, is_free);
}

static bool let_go(void *self) {
    return workbench_screen.let_go(((Writer *)self)->workbench);
}

static bool shows(const Frame *frame) {
    return lesson_is_written(frame->lesson);
}

static bool enter(void *self, const Builder *builder) {
    Writer *writer = self;
    writer->workbench->panels = (Panels){DOCK_MEASURE, .document = builder->model->frame->document};
    writer->workbench->arena.pointer.is_lent = false;
    writer->workbench->offer.count = 0;
    writer->page = (StepPage){0};
    return true;
}

static void follow(void *self, const Builder *builder) {
    Writer *writer = self;
    workbench_screen.follow(writer->workbench, builder);
    if (writer->document != builder->model->frame->document) {
        enter(writer, builder);
        pacer_set_paused(&builder->shell->pacer,
                         builder->shell->pacer.paused || frame_count(builder->model->frame) == 0);
    }
    writer->document = builder->model->frame->document;
}

static ScreenStep step(void *self, const Builder *builder, double seconds) {
    Writer *writer = self;
    ScreenStep result = workbench_screen.step(writer->workbench, builder, seconds);
    result.moves |= handout_tend(&writer->handout, builder);
    return result;
}

const Screen writer_screen = {"writer", build, find_action, enter, act,    point,
                              let_go,   step,  NULL,        shows, follow, help_for_mode};

/* The first step has the world's caption and instruments. The world goes back to its start, which is what pupils get.
 */
static void begin_lesson(const Builder *builder) {
    enum { LEAST_GAS = 30 };
    const ViewModel *model = builder->model;
    const Frame *frame = model->frame;
    Requests *requests = builder->requests;
    char text[ASSIGNMENT_BYTES];
    pacer_set_paused(&builder->shell->pacer, true);
    request_mark(requests, model);
    request_command(requests, model,
                    lesson_head_command(&(Lesson){.role = ROLE_WRITING, .stirs = frame_count(frame) >= LEAST_GAS}));
    request_command(requests, model, words_command(COMMAND_STEP, ""));
    request_command(requests, model, words_command(COMMAND_SAY, frame->setup.caption));
    request_command(requests, model, command_with_text(COMMAND_CAPTION, ""));
    for (size_t i = 0; i < settings_count(); i++)
        if (settings_entry(i)->is_instrument && setting_number(&settings_entry(i)->setting, model_looks(model)) != 0)
            request_command(requests, model,
                            command_with_text(COMMAND_SHOW, setting_assignment(&settings_entry(i)->setting,
                                                                               model_looks(model), text) +
                                                                strlen("lab.")));
    request_command(requests, model, command_with_text(COMMAND_SHOW, "numbers"));
    if (setting_table_find(frame->mode->rules, "faces.anger")) /* or a face that is clicked would go to the class red */
        request_command(requests, model, command_with_text(COMMAND_SET, "faces.anger off"));
    if (!frame_is_at_start(frame))
        request_command(requests, model, (Command){.kind = COMMAND_RETRY});
}

static bool ask_for_lesson(void *self, const Builder *builder) {
    (void)self;
    const Frame *frame = builder->model->frame;
    if (frame->lesson)
        shell_go_to(builder->shell, SCREEN_OF_THE_DOCUMENT);
    else if (frame->world && frame->mode == modes[frame->mode_index] && frame->mode->world->describe)
        begin_lesson(builder);
    else
        notices_remark(&builder->shell->notices, "First open the world that the lesson is to be about");
    return false;
}

const Screen way_into_the_writer = {"make_lesson", .enter = ask_for_lesson};

/* Its commands are for whichever document the one before has left shown. */
static bool ask_for_new_lesson(void *self, const Builder *builder) {
    (void)self;
    const Command commands[] = {
        command_with_text(COMMAND_MODE, modes[0]->name),      {.kind = COMMAND_NEW},
        lesson_head_command(&(Lesson){.role = ROLE_WRITING}), words_command(COMMAND_STEP, ""),
        command_with_text(COMMAND_SHOW, "numbers"),           command_with_text(COMMAND_SHOW, "arrows"),
        command_with_text(COMMAND_SET, "faces.anger off")};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        array_push(builder->requests, (Request){REQUEST_COMMAND, ANY_MODE, .command = commands[i]});
    return false;
}

const Screen way_into_a_new_lesson = {"new_lesson", .enter = ask_for_new_lesson};
