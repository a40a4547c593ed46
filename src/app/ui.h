/* The few pieces that the HUD and the sheets are built from. */
#pragma once

#include "app/app_fwd.h"
#include "draw/text.h"
#include "formats/keys.h"

typedef struct {
    Pen pen;
    const Palette *palette;
    Rect free; /* the part of the picture that nothing has been written over yet */
} Ui;

static inline int ui_pad(const Ui *ui) {
    return 4 * ui->pen.scale;
}

void ui_card(const Ui *ui, Rect rect, Colour edge);
/* Wraps text to `width` and returns its height. With a colour of no alpha, it only measures. */
int ui_paragraph(const Ui *ui, int x, int y, int width, Colour colour, const char *text);
void ui_centred(const Ui *ui, int middle, int y, Colour colour, const char *text);

/* The index of the action with this name, which must exist. */
size_t ui_action(const char *name);
/* The row after the run of actions that share this one's help. */
size_t ui_run_end(size_t action);
/* The first key of each action from `first` up to `end`, as this keyboard shows them. Returns `text`, of
 * KEY_TEXT_BYTES. */
char *ui_keys(const App *app, size_t first, size_t end, char *text);
char *ui_key(const App *app, const char *action, char *text);
/* The setting that an action changes in the present mode, or -1. */
int ui_setting_of(const App *app, const Action *action);
