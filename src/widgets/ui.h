/* Immediate-mode controls. A screen is one function that calls them in order; it is run once for each event, drawing
 * nothing, and once more to draw, with no event. A control is known by its label and the scope that it is in.
 *
 * Sizes are in units, each `pen.scale` pixels. */
#pragma once

#include "draw/icons.h"
#include "draw/text.h"
#include "formats/setting.h"
#include "platform/event.h"

enum { UI_ROW = 16, UI_GAP = 3, UI_PAD = 6, UI_CORNER = 4, UI_LABEL_BYTES = 48, UI_LINE_BYTES = 512 };
enum { UI_SPOKEN_BYTES = 200 };

typedef uint32_t WidgetId; /* 0 is none */

/* Where a button that has an icon shows its words. */
typedef enum { WORDS_HIDDEN, WORDS_BESIDE, WORDS_BELOW } WordsPlace;

typedef enum { ROLE_BUTTON, ROLE_SWITCH, ROLE_SLIDER, ROLE_NUMBER, ROLE_SIGNED, ROLE_TEXT, ROLE_AREA } Role;

/* What all controls have. Only the label is needed. */
typedef struct {
    const char *label;
    const char *tip, *key; /* both go in its tooltip */
    const char *text;      /* to show in place of the label */
    Icon icon;
    WordsPlace words;
    const char *refusal; /* why it cannot be used now, which a press tells; NULL if it can */
    bool shows_key, is_chosen, is_flat;
    bool copies; /* to the clipboard, which a browser wants to hear of during the press */
    Role role;   /* each widget fills in its own */
} Control;

/* Where a control was. The keyboard goes through these in order, and tests and screen readers find controls by them. */
typedef struct {
    WidgetId id;
    char label[UI_LABEL_BYTES];
    Rect rect, clip; /* only what is inside `clip` can be seen */
    bool is_in_view, is_chosen, is_disabled;
    Role role;
    bool copies;
    double part; /* how far along a slider is */
    /* These are filled only while drawing. */
    char name[UI_SPOKEN_BYTES], tip[UI_SPOKEN_BYTES], group[UI_SPOKEN_BYTES], value[SETTING_TEXT_BYTES];
} Place;

typedef ARRAY(Place) Places;

/* What has been written on the screen, apart from the controls. */
typedef struct {
    Bytes text;
    int last_top;
} Words;

/* What a finger's press has become, once it has moved. */
typedef enum { SWIPE_NONE, SWIPE_ACROSS, SWIPE_UPRIGHT } Swipe;

/* In the text that is being typed, in bytes. What lies between `anchor` and `at` is selected. */
typedef struct {
    size_t at, anchor;
    size_t first_shown; /* the byte, or in a field that wraps the line */
    bool has_moved;     /* since it was last brought into view */
} Caret;

/* Zeroed to begin with. */
typedef struct {
    /* For one pass. */
    Pen pen; /* it has a list only while drawing */
    Palette palette;
    Rect whole, clip;
    const InputEvent *event;      /* NULL once a control has used it */
    const InputEvent *this_event; /* the same, used or not */
    const char *group; /* what the next controls belong to, for a screen reader; or NULL, as in a new scope */
    uint32_t scope;
    bool is_enabled; /* controls behind a sheet are only drawn */
    double now;
    Places places, last_places;
    struct {
        char text[256];
        Rect beside;
    } tip;
    Rect moved_caret; /* for a scrolling column to bring into view; or empty */
    /* The screen takes these away. */
    Error complaint;   /* about what was typed */
    Error explanation; /* of why a control that was pressed did nothing */

    /* From pass to pass. */
    DisplayFacts display; /* the screen sets this */
    Words *words;         /* of the last pass that drew */
    bool has_pointer, by_finger;
    Swipe swipe;
    bool finger_is_down;
    Vec2 finger_from, last_pointer;
    WidgetId nearest; /* what a finger that has missed every control was meant for */
    Vec2 pointer, pressed_at;
    double touched_at; /* when the pointer or the focus last moved */
    WidgetId pressed, focused, typing;
    bool focus_has_moved, has_dragged, hides_tip;
    double pressed_value;
    WidgetId entered; /* the area that has had its turn at typing since it got the focus */
    char typed[SETTING_TEXT_BYTES], copied[SETTING_TEXT_BYTES];
    size_t typed_size; /* the most that this field takes */
    bool is_edited, has_copied;
    Caret caret;
} Ui;

/* One of `event` and `pen.list` is NULL. */
void ui_begin(Ui *ui, Pen pen, const Palette *palette, Rect whole, const InputEvent *event, double now);
/* Moves the focus if no control wanted the key, and draws the tooltip. Returns the event if it is still unused. */
const InputEvent *ui_end(Ui *ui);
void ui_free(Ui *ui);

static inline int ui_units(const Ui *ui, double units) {
    return pen_units(ui->pen, units);
}
/* The least height or width of a control, which is more for a finger. */
static inline int ui_row_height(const Ui *ui, int units) {
    return int_greater(ui_units(ui, units), display_least_target(ui->display));
}
/* A copy that writes so many times as large. It is only for writing. */
static inline Ui ui_styled(const Ui *ui, double factor, TypeStyle style) {
    Ui styled = *ui;
    styled.pen = pen_styled(ui->pen, factor, style);
    return styled;
}
/* For bad news. The red of anger alone is too dark to read. */
static inline Colour ui_alarm_colour(const Ui *ui) {
    return colour_mix(ui->palette.anger, ui->palette.accent, 0.3);
}
static inline bool ui_draws(const Ui *ui) {
    return ui->pen.list != NULL;
}
/* Our own words, with "tap" in place of "click" for a finger. `text` is room for that. */
const char *ui_for_hand(const Ui *ui, const char *words, char *text, size_t size);
/* Keeps apart controls that have one label. */
void ui_scope(Ui *ui, const char *name);
/* Of the control with this label in the present scope. */
WidgetId ui_id(const Ui *ui, const char *label);
/* Gives the keyboard to the next (1) or the previous (-1) control, or to the first or last if none has it. */
void ui_move_focus(Ui *ui, int direction);
/* Gives it to the control that follows the one with this label. */
void ui_focus_after(Ui *ui, const char *label);
/* Whether keys are now for typing. */
bool ui_wants_text(const Ui *ui);
/* What has been copied in a field since the last call, for the clipboard; or NULL. */
const char *ui_take_copied(Ui *ui);
/* Whether a tooltip is about to appear. */
bool ui_is_waiting(const Ui *ui);
bool ui_is_over(const Ui *ui, Rect rect);
/* Uses up a press, a move or a turn of the wheel that falls in `rect`, so that it reaches nothing behind. */
void ui_block(Ui *ui, Rect rect);

/* What has happened to a control in this pass. The controls are built on this. */
typedef struct {
    WidgetId id;
    bool is_hovered, is_focused, is_held;
    bool began, moved, ended; /* a press, a drag and its release */
    bool clicked;             /* released over it, or Enter or Space with the focus */
} Touch;

Touch ui_touch(Ui *ui, Rect rect, const Control *control);
/* Gives the value that the last control shows, for a screen reader. */
void ui_note_value(Ui *ui, const char *text);
/* Uses up the event if it is this key going down. */
bool ui_take_key(Ui *ui, uint32_t code);
/* The ring round the control that has the keyboard. Call it before drawing the control. */
void ui_draw_focus(const Ui *ui, Rect rect, Touch touch);

typedef enum { ALIGN_LEFT, ALIGN_MIDDLE, ALIGN_RIGHT } Align;

/* These draw nothing in a pass for an event. */
void ui_box(const Ui *ui, Rect rect, int corner_units, Colour colour);
/* The same with a thin line round it, inside `rect`. */
void ui_edged_box(const Ui *ui, Rect rect, int corner_units, Colour ground, Colour edge);
/* The ground of something that lies over the screen. */
void ui_card(const Ui *ui, Rect rect);
/* One line, halfway down `rect`. What does not fit is cut. */
void ui_text(const Ui *ui, Rect rect, Align align, Colour colour, const char *text);
/* Wraps text into the top of `*room`, and takes that off it. With a colour of no alpha it only measures. */
void ui_paragraph(const Ui *ui, Rect *room, Align align, Colour colour, const char *text);
/* The height that it would take. */
int ui_paragraph_height(const Ui *ui, int width, const char *text);
/* One line in bold type. */
void ui_title(const Ui *ui, Rect rect, Colour colour, const char *text);
void ui_icon(const Ui *ui, Rect rect, Icon icon, Colour colour);
