/* Typed fields, in a column of their own: a note, an answer, a number and a button. */
#include "harness/check.h"
#include "support/toy.h"

#include "widgets/widgets.h"

#include <string.h>

enum { WIDTH = 200, HEIGHT = 300, SCALE = 2, LINE = SCALE * TEXT_LINE_UNITS, PAD = 4 * SCALE };

static struct {
    Ui ui;
    Font *font;
    Scroll scroll;
    char note[64], answer[SETTING_TEXT_BYTES];
    size_t size;
    double number;
    int changes, presses;
    bool lags, is_by_finger;
    Rect note_rect, area, field, button;
} form;

/* Returns whether the event was used. */
static bool pass(const InputEvent *event) {
    Ui *ui = &form.ui;
    Rect view = {0, 0, WIDTH, HEIGHT};
    const char *shown = form.lags ? "" : form.answer;
    char typed[SETTING_TEXT_BYTES];
    ui_begin(ui, (Pen){NULL, form.font, SCALE, TYPE_PLAIN}, &(Palette){0}, view, event, 0);
    Rect room = ui_scroll_begin(ui, view, &form.scroll);
    if (ui_text_field(ui, form.note_rect = ui_row(ui, &room, UI_ROW), (Control){.label = "Note"}, form.note))
        text_format(form.note, sizeof form.note, "%s", ui->typed);
    form.area = rect_cut_top(&room, ui_text_area_height(ui, room.width, "Answer", shown, 2));
    if (ui_text_area(ui, form.area, "Answer", "Why?", shown, typed, form.size)) {
        text_format(form.answer, sizeof form.answer, "%s", typed);
        form.changes++;
    }
    ui_number(ui, form.field = ui_row(ui, &room, UI_ROW), (Control){.label = "Mass"},
              &(NumberField){{"Mass", -10, 10, false}, .step = 1}, &form.number);
    form.presses += ui_button(ui, form.button = ui_row(ui, &room, UI_ROW), (Control){.label = "Next"});
    ui_scroll_end(ui, view, &form.scroll, room);
    return !ui_end(ui);
}

static bool give(InputEvent event) {
    bool is_used = pass(&event);
    pass(NULL);
    pass(NULL);
    return is_used;
}

static void close_form(void) {
    ui_free(&form.ui);
    font_close(form.font);
}

static void open_form(const char *answer, size_t size) {
    Error error;
    memset(&form, 0, sizeof form);
    form.font = font_open("", &error);
    form.size = size;
    text_format(form.answer, sizeof form.answer, "%s", answer);
    test_finally(close_form);
    pass(NULL);
}

static void point(InputKind kind, Vec2 at) {
    give((InputEvent){kind, .pointer = {at, BUTTON_LEFT, form.is_by_finger}});
}

static void drag(Vec2 from, Vec2 to) {
    point(EVENT_POINTER_DOWN, from);
    point(EVENT_POINTER_MOVE, to);
    point(EVENT_POINTER_UP, to);
}

static void click(Vec2 at) {
    point(EVENT_POINTER_DOWN, at);
    point(EVENT_POINTER_UP, at);
}

static void keys(const char *names) {
    for (size_t length; (length = strcspn(names, " ")) > 0; names += length + (names[length] == ' '))
        give(toy_key_event(test_text("%.*s", (int)length, names), true));
}

static void type(const char *text) {
    give((InputEvent){EVENT_TEXT, .text = text});
}

static void control(const char *name, ControlVerb verb, const char *text) {
    give((InputEvent){EVENT_CONTROL, .widget = {ui_id(&form.ui, name), verb, text}});
}

/* In a line of the answer that begins so. */
static Vec2 after(int line, const char *words) {
    return (Vec2){form.area.left + PAD + text_width(form.ui.pen, words), form.area.top + PAD + LINE * (line + 0.5)};
}

/* No two of these fit in one line. */
#define ROW_A "aaaaaaaaaaaaaaaa"
#define ROW_B "bbbbbbbbbbbbbbbb"

TEST(typing_goes_where_a_click_or_a_tap_has_put_the_caret) {
    open_form(ROW_A " " ROW_B, 100);
    click(after(1, "bb"));
    type("1");
    form.is_by_finger = true;
    click(after(0, "a"));
    type("2");
    assert_string_equal(form.answer, "a2aaaaaaaaaaaaaaa bb1bbbbbbbbbbbbbb");
}

TEST(typing_keys_move_and_erase_by_whole_characters_and_words) {
    open_form("aé₁😀z", 100);
    control("Answer", CONTROL_FOCUS, "");
    keys("Left Backspace Left Left Delete");
    assert_string_equal(form.answer, "a₁z");
    keys("Right");
    type(" one two");
    keys("Ctrl+Left Ctrl+Backspace Home Backspace Left Ctrl+Right Delete End Delete Right");
    type("!");
    assert_string_equal(form.answer, "a₁twoz!");
    assert_int_equal(form.changes, 6);
}

TEST(typing_keys_follow_the_lines_as_they_wrap) {
    open_form(ROW_A " " ROW_A, 100);
    click(after(0, "aaa"));
    const char *const moves[] = {"Down", "Home", "Up End", "Down Down", "Up Up", "Ctrl+End"};
    const size_t places[] = {20, 17, 16, 33, 0, 33};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        keys(moves[i]);
        assert_int_equal(form.ui.caret.at, places[i]);
    }
}

TEST(typing_replaces_what_a_drag_or_the_keys_have_selected) {
    open_form("one two three", 100);
    drag(after(0, "one two"), after(0, "one "));
    type("2");
    assert_string_equal(form.answer, "one 2 three");
    keys("Shift+Right Shift+Right Ctrl+X");
    assert_string_equal(form.answer, "one 2hree");
    assert_string_equal(ui_take_copied(&form.ui), " t");
    assert_null(ui_take_copied(&form.ui));
    keys("Ctrl+A");
    type("x");
    assert_string_equal(form.answer, "x");
}

TEST(typing_takes_a_paste_as_one_paragraph_and_keeps_it_from_the_screen) {
    open_form("", 100);
    assert_false(give((InputEvent){EVENT_PASTE, .text = "#scene.boyle"}));
    click(after(0, ""));
    assert_true(give((InputEvent){EVENT_PASTE, .text = "a\r\nb\tc\nd\xE9"}));
    assert_string_equal(form.answer, "a b c dé");
}

TEST(typing_refuses_what_there_is_no_room_for_and_keeps_the_end) {
    open_form("az", 8);
    click(after(0, "a"));
    type("₁₂");
    assert_string_equal(form.answer, "a₁z");
    assert_contains(form.ui.explanation.text, "no room");
    control("Answer", CONTROL_TYPE, "aé₂₁z");
    assert_string_equal(form.answer, "aé₁z");
    type("b");
    assert_int_equal(form.changes, 2);
    control("Answer", CONTROL_TYPE, "aè₂z"); /* each shares bytes with the one that it replaces */
    assert_string_equal(form.answer, "aè₂z");
}

TEST(typing_area_grows_with_its_own_text_while_the_callers_lags) {
    open_form("", 100);
    form.lags = true;
    int least = form.area.height;
    click(after(0, ""));
    type(ROW_A " " ROW_B);
    assert_int_equal(form.area.height, least);
    type(" " ROW_A);
    assert_int_equal(form.area.height, least + LINE);
    assert_string_equal(form.answer, ROW_A " " ROW_B " " ROW_A);
}

TEST(typing_ends_by_enter_or_escape_or_a_click_that_also_works_its_control) {
    open_form("", 100);
    for (int i = 0; i < 3; i++) {
        click(after(1, ROW_A));
        type("a");
        if (i < 2)
            keys(i == 0 ? "Enter" : "Esc");
        else
            click(rect_middle(form.button));
        assert_false(ui_wants_text(&form.ui));
    }
    assert_string_equal(form.answer, "aaa");
    assert_int_equal(form.presses, 1);
}

TEST(typing_passes_from_field_to_field_and_loses_nothing) {
    open_form("", 100);
    click(rect_middle(form.field));
    type("−1,5");
    click(after(0, ""));
    assert_near(form.number, -1.5, 0);
    click(rect_middle(form.note_rect));
    type("note");
    InputEvent tab = toy_key_event("Tab", true);
    pass(&tab);
    assert_true(ui_wants_text(&form.ui));
    keys("Space");
    type(" x");
    keys("Enter");
    assert_false(ui_wants_text(&form.ui));
    keys("Tab ,");
    type("5");
    keys("Enter");
    assert_string_equal(test_text("%s|%s|%g", form.note, form.answer, form.number), "note| x|0.5");
}

TEST(typing_in_one_line_has_a_caret_too_and_slides_to_it) {
    open_form("", 100);
    click(rect_middle(form.note_rect));
    type(ROW_A ROW_B ROW_A "yz");
    Vec2 edge = {rect_right(form.note_rect) - 3 * SCALE, rect_middle(form.note_rect).y};
    click((Vec2){edge.x - text_width(form.ui.pen, "z"), edge.y});
    type("1");
    keys("Home");
    click((Vec2){form.note_rect.left + 1, edge.y});
    type("2");
    keys("Enter");
    assert_string_equal(form.note, "2" ROW_A ROW_B ROW_A "y1z");
}

TEST(typing_keeps_the_caret_in_view_but_lets_the_wheel_scroll_away) {
    open_form("", SETTING_TEXT_BYTES);
    click(after(0, ""));
    for (int i = 0; i < 70; i++)
        type(ROW_A " ");
    assert_int_equal(strlen(form.answer), SETTING_TEXT_BYTES - 1);
    assert_near(rect_bottom(form.area), HEIGHT, LINE);
    keys("Ctrl+Home");
    assert_near(form.area.top, 0, LINE);
    give((InputEvent){EVENT_WHEEL, .notches = -5});
    assert_below(form.area.top, -5 * LINE);
}
