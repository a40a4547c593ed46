/* A page with nothing but a question, for the tests of typing. Its dump is the answer, a bar, and how often Next has
 * been pressed. The field lies low, where a phone's keyboard would cover it. */
#include "base/caps.h"
#include "draw/raster.h"
#include "platform/window.h"
#include "screens/outline.h"
#include "widgets/widgets.h"

enum { ANSWER_BYTES = 300, TOP_UNITS = 250 };

typedef struct {
    Shell shell;
    Scroll scroll;
    DrawList list;
    Raster raster;
    char answer[ANSWER_BYTES];
    int presses;
} Form;

static void build(Form *form, const InputEvent *event, DrawList *list) {
    Ui *ui = &form->shell.ui;
    Rect whole = {0, 0, form->shell.width, form->shell.height}, view = whole;
    Palette palette = {.panel = colour_hex(0x1B2133),
                       .control = colour_hex(0x4A5573),
                       .text = colour_hex(0xFFFFFF),
                       .dim = colour_hex(0x8890A8),
                       .accent = colour_hex(0xFFCD4B),
                       .cool = colour_hex(0x4B9FFF),
                       .line = 1};
    ui_begin(ui, (Pen){list, form->shell.font, display_pixels(ui->display, 2), TYPE_PLAIN}, &palette, whole, event, 0);
    rect_cut_top(&view, ui_units(ui, TOP_UNITS));
    Rect room = ui_scroll_begin(ui, view, &form->scroll);
    form->presses += ui_button(ui, ui_row(ui, &room, UI_ROW), (Control){.label = "Next"});
    Rect area = rect_cut_top(&room, ui_text_area_height(ui, room.width, "Answer", form->answer, 2));
    ui_text_area(ui, area, "Answer", "Say why", form->answer, form->answer, sizeof form->answer);
    ui_scroll_end(ui, view, &form->scroll, room);
    ui_end(ui);
}

static StepResult step(void *any, const StepInput *input) {
    Form *form = any;
    for (const InputEvent *event = input->events; event < input->events + input->event_count; event++) {
        if (event->kind == EVENT_SIZE) {
            form->shell.width = event->size.width;
            form->shell.height = event->size.height;
            form->shell.ui.display = event->size.display;
        }
        build(form, event, NULL);
    }
    return (StepResult){.has_picture = input->event_count > 0, .wish.max_height = MAX_PICTURE_SIDE};
}

static void paint(void *any, Image image) {
    Form *form = any;
    draw_begin(&form->list, image.width, image.height, colour_hex(0));
    build(form, NULL, NULL);
    build(form, NULL, &form->list);
    raster_paint(&form->raster, &form->list, image);
}

static void outline(void *any, Bytes *json) {
    outline_write(json, &((Form *)any)->shell);
}

static void dump(void *any, FILE *file) {
    const Form *form = any;
    fprintf(file, "%s|%d", form->answer, form->presses);
}

int main(void) {
    static Form form;
    Error error;
    form.shell.font = font_open("", &error);
    window_run(window_open((WindowWish){.max_height = MAX_PICTURE_SIDE}, false, &error),
               (Program){&form, step, paint, outline, .dump = dump});
}
