#include "soak/hand.h"

#include <string.h>
#include <unistd.h>

int hand_below(Hand *hand, size_t limit) {
    return (int)(random_bits(&hand->random) % limit);
}

/* One save in four is caught half written. */
static void write_file(Hand *hand, const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    fprintf(file, "%.*s", hand_below(hand, 4) ? (int)strlen(text) : hand_below(hand, strlen(text)), text);
    fclose(file);
}

static void edit_a_file(Hand *hand) {
    char text[256];
    int which = hand_below(hand, 3);
    if (which == 0)
        text_format(text, sizeof text, "%d 0.%02d %d.5 -0.%d\n", 1 + hand_below(hand, 9), 1 + hand_below(hand, 30),
                    hand_below(hand, 3), hand_below(hand, 10));
    else if (which == 1)
        text_format(text, sizeof text,
                    "[faces]\ngravity = %d\n[hud]\nscale = %d\nfont = %s\n[spheres]\nrestitution = %g\n",
                    hand_below(hand, 4), hand_below(hand, 5), hand_below(hand, 5) ? "" : "missing.ttf",
                    hand_below(hand, 11) / 10.0);
    else
        text_format(text, sizeof text,
                    "0.01 0.2 %d 0.1 1e-5 0.01 0.1 0.01 0.99 0.0%d 9\n2\n0 0 0 0 0 0\n0 0 0 0 0 0\n0\n",
                    hand_below(hand, 20), 1 + hand_below(hand, 5));
    const char *const paths[] = {"p.txt", "s.ini", "t.in"};
    if (hand_below(hand, 12))
        write_file(hand, paths[which], text);
    else
        unlink(paths[which]);
}

static void send_key(Hand *hand, Toy *toy, Key key) {
    hand->held.kind = EVENT_KEY_UP;
    if (hand->held.key.place)
        toy_send(toy, hand->held);
    hand->held = (InputEvent){EVENT_KEY_DOWN, key.shift, key.control, .key = {{key.code}, (int)key.code}};
    toy_send(toy, hand->held);
}

static void press_any_key(Hand *hand, Toy *toy) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyz0123456789-=[],. \r\r\t\t\t\b\x1b";
    uint32_t code = hand_below(hand, 3) ? (uint32_t)plain[hand_below(hand, sizeof plain - 1)]
                                        : KEY_LEFT + (uint32_t)hand_below(hand, KEY_F1 - KEY_LEFT);
    send_key(hand, toy, (Key){code, hand_below(hand, 6) == 0, hand_below(hand, 6) == 0});
}

static void leave_the_game(Hand *hand, Toy *toy) {
    if (frame_is_a_game(toy_shown_frame(toy))) {
        request_mode(&toy->shell->requests, modes[toy->shell->last_mode]->name);
        toy_step(toy, NULL, 0, TICK_SECONDS);
    }
    if (toy_shown_frame(toy)->lesson && hand_below(hand, 4) == 0) {
        session_request(toy->session, (Request){REQUEST_COMMAND, ANY_MODE, .command = {COMMAND_NEW}});
        toy_step(toy, NULL, 0, TICK_SECONDS);
    }
    screens_go_to(&toy->session->screens, toy->model, SCREEN_OF_THE_DOCUMENT);
}

static void back_to_the_arena(Hand *hand, Toy *toy) {
    leave_the_game(hand, toy);
    for (int i = 0; i < 3 && (toy->shell->sheet != SHEET_NONE || toy->shell->ui.focused); i++)
        send_key(hand, toy, (Key){KEY_ESCAPE});
}

static void do_an_action(Hand *hand, Toy *toy) {
    back_to_the_arena(hand, toy);
    const Frame *frame = toy_shown_frame(toy);
    bool *has_done = hand->has_done[frame->mode_index];
    size_t number = (size_t)hand_below(hand, action_count());
    for (size_t i = 0;
         i < action_count() && (has_done[number] || !action_in(frame->mode, action_numbered(number)->name)); i++)
        number = (number + 1) % action_count();
    Key key = toy->model->settings->preferences.keys[number].keys[0];
    has_done[number] |= key.code && !toy->shell->ui.focused && !lesson_is_done(frame->lesson);
    if (key.code)
        send_key(hand, toy, key);
}

static bool has_pressed(const Hand *hand, WidgetId id) {
    for (size_t i = 0; i < hand->pressed.count; i++)
        if (hand->pressed.items[i] == id)
            return true;
    return false;
}

static Vec2 anywhere_in(Hand *hand, Rect rect) {
    return (Vec2){rect.left + random_between(&hand->random, 0, rect.width),
                  rect.top + random_between(&hand->random, 0, rect.height)};
}

static void type_something(Hand *hand, Toy *toy) {
    static const char *const texts[] = {"2", "0", "0.05", "-1", "300", "1e99", "nan", "%s\u00E9", "#f80", "F9"};
    toy_type(toy, texts[hand_below(hand, COUNT_OF(texts))]);
    if (toy->shell->ui.typing && hand_below(hand, 4))
        send_key(hand, toy, (Key){'\r'});
}

static void use_a_control(Hand *hand, Toy *toy) {
    const Places *places = toy_places(toy);
    if (places->count == 0)
        return;
    size_t index = (size_t)hand_below(hand, places->count);
    for (size_t i = 0; i < places->count && has_pressed(hand, places->items[index].id); i++)
        index = (index + 1) % places->count;
    Place place = places->items[index];
    if (!place.is_in_view) {
        toy_move(toy, (Vec2){rect_middle(place.rect).x, toy->shell->height * random_between(&hand->random, 0.2, 0.9)});
        toy_wheel(toy, place.rect.top < toy->shell->height / 2 ? 3 : -3);
        return;
    }
    if (!has_pressed(hand, place.id))
        array_push(&hand->pressed, place.id);
    Vec2 from = anywhere_in(hand, place.rect);
    toy_drag(toy, from, hand_below(hand, 3) ? from : anywhere_in(hand, place.rect));
    if (toy->shell->ui.typing)
        type_something(hand, toy);
}

/* Half of the time it begins on a body. */
static void use_the_tool(Hand *hand, Toy *toy) {
    back_to_the_arena(hand, toy);
    Vec2 from = anywhere_in(hand, toy->workbench->arena.area);
    if (toy_count(toy) > 0 && hand_below(hand, 2)) {
        Vec3 at = frame_body(toy_shown_frame(toy), (size_t)hand_below(hand, toy_count(toy)), 1).position;
        from = toy_pixel(toy, at.x, at.y, at.z);
    }
    toy->shift = hand_below(hand, 8) == 0;
    toy->control = hand_below(hand, 8) == 0;
    toy_drag(toy, from, hand_below(hand, 2) ? from : anywhere_in(hand, toy->workbench->arena.area));
    toy->shift = toy->control = false;
}

static void visit_the_game(Hand *hand, Toy *toy) {
    static const uint32_t keys[] = {'\r', '\r', 'r', '/', '8', '9', KEY_LEFT, KEY_UP, KEY_DELETE, KEY_ESCAPE, '\t'};
    Play *play = &toy->session->screens.play;
    Error unused;
    if (hand_below(hand, 3))
        play_numbered(play, hand_below(hand, 40), &unused);
    else
        send_key(hand, toy, (Key){hand_below(hand, 2) ? 'l' : 'p', .shift = true});
    play->game.misses += MISSES_FOR_A_HINT * hand_below(hand, 2);
    for (int acts = hand_below(hand, 40); acts > 0; acts--, hand_keep_it_going(hand, toy)) {
        int choice = hand_below(hand, 10);
        toy_paint(toy);
        if (choice < 4)
            toy_drag(toy, anywhere_in(hand, play->area), anywhere_in(hand, play->area));
        else if (choice < 6)
            send_key(hand, toy, (Key){keys[hand_below(hand, COUNT_OF(keys))]});
        else if (choice < 7)
            use_a_control(hand, toy);
        else
            for (int frames = hand_below(hand, 30); frames > 0; frames--)
                toy_step(toy, NULL, 0, 6 * TICK_SECONDS);
    }
    leave_the_game(hand, toy);
}

/* The levers are no mode's actions, as they take their keys only where there is one to work. */
static void work_a_lever(Hand *hand, Toy *toy) {
    size_t number = action_number(lever_actions.rows[hand_below(hand, lever_actions.count)].name);
    Key key = toy->model->settings->preferences.keys[number].keys[0];
    hand->has_done[0][number] |=
        key.code && toy->shell->sheet == SHEET_NONE && strcmp(screens_name(&toy->session->screens), "pinball") == 0;
    if (key.code)
        send_key(hand, toy, key);
}

static bool has_worked_the_levers(const Hand *hand) {
    bool has_done = true;
    FOR_EACH_ROW (const Action, lever, &lever_actions)
        has_done &= hand->has_done[0][action_number(lever->name)];
    return has_done;
}

static void visit_pinball(Hand *hand, Toy *toy) {
    Error unused;
    play_pinball(&toy->session->screens.play, &unused);
    for (int acts = hand_below(hand, 60); acts > 0; acts--, hand_keep_it_going(hand, toy)) {
        int choice = hand_below(hand, 20);
        Vec2 at = anywhere_in(hand, (Rect){0, 0, toy->shell->width, toy->shell->height});
        toy_paint(toy);
        if (choice < 6)
            work_a_lever(hand, toy);
        else if (choice < 7)
            send_key(hand, toy, (Key){' '});
        else if (choice < 11)
            toy_send(toy, (InputEvent){choice % 2 ? EVENT_FINGER_DOWN : EVENT_FINGER_UP,
                                       .finger = {at, hand_below(hand, 12)}});
        else if (choice < 12)
            use_a_control(hand, toy);
        else
            for (int frames = hand_below(hand, 10); frames > 0; frames--)
                toy_step(toy, NULL, 0, 6 * TICK_SECONDS);
    }
    leave_the_game(hand, toy);
}

/* It writes some of a lesson on the world as it is, and then does some of that. */
static void visit_a_lesson(Hand *hand, Toy *toy) {
    back_to_the_arena(hand, toy);
    screens_go_to(&toy->session->screens, toy->model, "make_lesson");
    for (int acts = hand_below(hand, 80); acts > 0; acts--, hand_keep_it_going(hand, toy)) {
        const Place *trying = hand_below(hand, 25) ? NULL : toy_find(toy, "Try as a pupil");
        if (trying)
            toy_click(toy, rect_middle(trying->rect));
        else if (hand_below(hand, 6))
            use_a_control(hand, toy);
        else
            toy_play(toy, hand_below(hand, 10));
    }
}

static void change_the_window(Hand *hand, Toy *toy) {
    int choice = hand_below(hand, 8);
    if (choice < 2)
        toy_send(toy, (InputEvent){.kind = choice ? EVENT_FOCUS_LOST : EVENT_POINTER_LEAVE});
    else if (choice < 5)
        toy_resize(toy, 1 + hand_below(hand, 700), 1 + hand_below(hand, 700));
    else
        toy_send(toy, (InputEvent){EVENT_SIZE, .size = {960, 540, {1, choice == 7}}});
}

/* What only a page sends: fingers, a screen reader, and a link. */
static void act_as_in_a_page(Hand *hand, Toy *toy, Vec2 at) {
    Vec2 to = anywhere_in(hand, (Rect){0, 0, toy->shell->width, toy->shell->height});
    const Places *places = toy_places(toy);
    uint32_t id = places->count > 0 ? places->items[hand_below(hand, (int)places->count)].id : 0;
    toy_send(toy, (InputEvent){EVENT_POINTER_DOWN, .pointer = {at, .is_finger = true}});
    toy_send(toy, (InputEvent){EVENT_POINTER_MOVE, .pointer = {to, .is_finger = true}});
    toy_send(toy, (InputEvent){hand_below(hand, 2) ? EVENT_POINTER_UP : EVENT_POINTER_CANCEL,
                               .pointer = {to, .is_finger = true}});
    toy_send(toy, (InputEvent){EVENT_PINCH, .pinch = {at, vec2_sub(to, at), hand_below(hand, 5) - 2}});
    toy_send(toy, (InputEvent){EVENT_CONTROL, .widget = {id, (ControlVerb)hand_below(hand, 3), "2"}});
    toy_key(toy, "Ctrl+C", true);
    char *link = memory_copy_text(toy->result.copied ? toy->result.copied : "b1.");
    toy_key(toy, "Ctrl+C", false);
    toy_send(toy, (InputEvent){EVENT_PASTE, .text = link});
    free(link);
    Bytes json = {0};
    toy_places(toy);
    windowed_program(&toy->windowed).outline(&toy->windowed, &json);
    array_free(&json);
}

/* A recording reads the viewer's files again, so t.in, which gets edited, must never be taken to go with a film. */
static void drop_files(Hand *hand, Toy *toy) {
    static const char *const alone[] = {
        "t.in", "p.txt", "missing", "saved/bounce-0001.scene", "saved/bounce-0001.level", "saved"};
    static const char *const together[] = {"film", "./film", "film.in"};
    toy->session->files.input[0] = toy->session->files.output[0] = '\0';
    toy->session->files.is_output_new = false;
    if (hand_below(hand, 2))
        toy_drop(toy, alone[hand_below(hand, COUNT_OF(alone))]);
    else
        for (int files = 1 + hand_below(hand, 3); files > 0; files--)
            toy_drop(toy, together[hand_below(hand, COUNT_OF(together))]);
}

void hand_act(Hand *hand, Toy *toy) {
    Vec2 at = anywhere_in(hand, (Rect){-10, -10, toy->shell->width + 20, toy->shell->height + 20});
    int choice = hand_below(hand, 100);
    if (choice < 25)
        do_an_action(hand, toy);
    else if (choice < 35)
        press_any_key(hand, toy);
    else if (choice < 36)
        visit_a_lesson(hand, toy);
    else if (choice < 62)
        for (int presses = 1 + hand_below(hand, 4); presses > 0; presses--, hand_keep_it_going(hand, toy))
            use_a_control(hand, toy);
    else if (choice < 63)
        (hand_below(hand, 3) && has_worked_the_levers(hand) ? visit_the_game : visit_pinball)(hand, toy);
    else if (choice < 78)
        use_the_tool(hand, toy);
    else if (choice < 83)
        toy_button(toy, (Button)hand_below(hand, 3), at, hand_below(hand, 2));
    else if (choice < 84)
        act_as_in_a_page(hand, toy, at);
    else if (choice < 87)
        toy_move(toy, at);
    else if (choice < 91)
        toy_wheel(toy, hand_below(hand, 13) - 6);
    else if (choice < 92)
        type_something(hand, toy);
    else if (choice < 95)
        edit_a_file(hand);
    else if (choice < 98)
        change_the_window(hand, toy);
    else
        drop_files(hand, toy);
}

static void tame_settings(Toy *toy) {
    const Settings *settings = toy->model->settings;
    char text[ASSIGNMENT_BYTES];
    for (size_t i = 0; i < settings_count(); i++) {
        const SettingEntry *entry = settings_entry(i);
        const Setting *setting = &entry->setting;
        if (entry->kind == SETTING_RULE &&
            setting_number(setting, &settings->rules) > (setting->restarts ? MOST_BODIES : 100))
            session_set(toy->session, text_format(text, sizeof text, "%s %s", setting->name, setting->initial));
    }
    if (strcmp(settings->preferences.files.folder, "saved") != 0)
        session_set(toy->session, "files.folder saved");
}

void hand_keep_it_going(Hand *hand, Toy *toy) {
    Shell *shell = toy->shell;
    toy->windowed.is_quitting = false;
    toy->hidden = hand_below(hand, 200) == 0;
    toy->fullscreen = toy->result.wish.fullscreen;
    if (hand_below(hand, 20) == 0)
        pacer_set_paused(&shell->pacer, false);
    if (hand_below(hand, 100) == 0) {
        shell->pacer.doublings = 0;
        session_set(toy->session, "hud.visible on");
    }
    if (toy->session->recorder.is_on && hand_below(hand, 10) == 0)
        toy->session->recorder.is_stopping = true;
    tame_settings(toy);
    const Frame *frame = toy_shown_frame(toy);
    if (frame_count(frame) > 10 * (size_t)MOST_BODIES ||
        (frame_count(frame) > MOST_BODIES && hand_below(hand, 30) == 0) || frame_core(frame).slowed)
        session_request(toy->session, (Request){REQUEST_COMMAND, ANY_MODE, .command = {COMMAND_CLEAR}});
}

int hand_list_undone(const Hand *hand) {
    int undone = 0;
    for (size_t number = 0; number < action_count(); number++) {
        const char *name = action_numbered(number)->name;
        bool has_done = false;
        for (int mode = 0; mode < mode_count; mode++)
            has_done |= hand->has_done[mode][number];
        if (!has_done)
            undone += printf("Never done: %s\n", name) > 0;
    }
    return undone;
}
