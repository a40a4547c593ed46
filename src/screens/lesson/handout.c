#include "screens/lesson/handout.h"

#include "timeline/scene_writer.h"

void handout_ask(Handout *handout, const Builder *builder, LessonRole role, const Action *action) {
    const Frame *frame = builder->model->frame;
    *handout = (Handout){frame->document, role, action};
    pacer_set_paused(&builder->shell->pacer, true);
    if (frame_is_at_start(frame) && !frame->is_past) {
        handout_tend(handout, builder);
        return;
    }
    request_mark(builder->requests, builder->model);
    request_command(builder->requests, builder->model, (Command){.kind = COMMAND_RETRY});
}

static void make(const Handout *handout, const Builder *builder) {
    const ViewModel *model = builder->model;
    Apparatus apparatus = frame_apparatus(model->frame);
    Bytes text = {0};
    Error cause, error;
    LessonFault fault;
    if (lesson_is_written(model->frame->lesson) && !lesson_check(model->frame->lesson, &apparatus, &fault, &cause)) {
        error_set(&error, "Not yet. In %s", cause.text);
        notices_complain(&builder->shell->notices, error.text);
        request_command(builder->requests, model, (Command){COMMAND_TURN_TO, .numbers = {(double)fault.step + 1}});
        return;
    }
    scene_write_blank_lesson(&text, model->frame,
                             &(Viewing){*model_looks(model), builder->shell->pacer, .has_pace = true}, handout->role);
    array_push(&text, '\0');
    array_push(builder->requests, (Request){handout->action ? REQUEST_ACTION : REQUEST_OPEN_TEXT, ANY_MODE,
                                            .text = text.items, .action = handout->action});
}

bool handout_tend(Handout *handout, const Builder *builder) {
    const Frame *frame = builder->model->frame;
    bool is_wanted = handout->document == frame->document && frame->lesson && builder->shell->pacer.paused;
    if (is_wanted && (!frame_is_at_start(frame) || frame->is_past))
        return true;
    if (is_wanted)
        make(handout, builder);
    handout->document = 0;
    return false;
}
