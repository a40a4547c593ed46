/* The bars and panels: where their controls are, and that a mouse alone or a keyboard alone can work them. */
#include "unit/toy_rig.h"

#include "harness/pixels.h"

static const int sizes[][2] = {{390, 700}, {1280, 720}, {1920, 1080}, {3840, 2160}};
static const char *const pages[] = {"Tools", "Bodies", "Charts", "World"};

static Rect common_part(Rect a, Rect b) {
    int left = (int)greater(a.left, b.left), top = (int)greater(a.top, b.top);
    return (Rect){left, top, (int)lesser(rect_right(a), rect_right(b)) - left,
                  (int)lesser(rect_bottom(a), rect_bottom(b)) - top};
}

static bool overlap(Rect a, Rect b) {
    return !rect_is_empty(common_part(a, b));
}

/* A page that scrolls may cut its controls off at the top and bottom, but not at the sides. */
static void check_layout(const char *screen) {
    const int least_side = 10; /* pixels */
    const Places *places = toy_places(toy);
    const Workbench *workbench = toy->workbench;
    Rect arena = workbench->arena.area, whole = {0, 0, toy->shell->width, toy->shell->height};
    const char *where = test_text("%s of %s at %d x %d", screen, mode_shown(), whole.width, whole.height);
    if (lesser(arena.width, arena.height) < 0.5 * lesser(whole.width, whole.height))
        FAIL("%s: the arena is only %d x %d", where, arena.width, arena.height);
    FOR_EACH (const Place, place, places) {
        Rect seen = common_part(place->rect, place->clip), inside = common_part(seen, whole);
        if (place->rect.width < least_side || place->rect.height < least_side)
            FAIL("%s: %s is only %d x %d", where, place->label, place->rect.width, place->rect.height);
        if (seen.width != place->rect.width || (seen.height > 0 && memcmp(&seen, &inside, sizeof seen) != 0) ||
            (seen.height != place->rect.height && place->clip.height == whole.height))
            FAIL("%s: %s is cut off", where, place->label);
        if (is_on("workbench") && toy->shell->sheet == SHEET_NONE && overlap(seen, arena))
            FAIL("%s: %s covers the arena", where, place->label);
        for (const Place *other = places->items; other < place; other++)
            if (other->id == place->id || overlap(seen, common_part(other->rect, other->clip)))
                FAIL("%s: %s clashes with %s", where, place->label, other->label);
    }
}

static void turn_to(const char *page) {
    const Panels *panels = &toy->workbench->panels;
    bool is_there = strcmp(pages[panels->page], page) == 0 && panels->drawer_is_open;
    if (toy_find(toy, page) && !is_there)
        toy_press(toy, page);
}

static void check_every_tool(void) {
    const Mode *mode = frame()->mode;
    turn_to("Tools");
    for (size_t i = mode->tools->count; i-- > 0;) {
        const Action *action = action_in(mode, mode->tools->rows[i].action);
        if (!toy_find(toy, action->label))
            toy_press(toy, mode->tools->rows[i].builds ? "Build" : "Toy");
        toy_press(toy, action->label);
        assert_ptr_equal(pointer_tool(&toy->workbench->arena.pointer, frame()), &mode->tools->rows[i]);
        check_layout(action->label);
    }
}

static void check_every_screen(void) {
    const char *const sheets[] = {"Gallery", "Share", "Settings", "Help"};
    check_layout("the start");
    check_every_tool();
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        turn_to(pages[i]);
        if (toy_find(toy, "Look at one"))
            toy_press(toy, "Look at one");
        check_layout(pages[i]);
    }
    for (size_t i = 0; i < COUNT_OF(sheets); i++) {
        toy_press(toy, sheets[i]);
        check_layout(sheets[i]);
        toy_press(toy, sheets[i]);
    }
    toy_press(toy, "Panels");
    check_layout("the folded view");
    toy_press(toy, "Panels");
}

TEST(no_control_covers_the_arena_or_another_or_leaves_the_picture) {
    file_write("fish.out", "2\n1\n[0,0,0] [1,0,0]\n0\n1\n[0,0,0] [1,0,0]\n0\n");
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        begin("--set=faces.fill=5 --set=look.effects=off"); /* from the second on, it offers to continue */
        toy_resize(toy, sizes[size][0], sizes[size][1]);
        toy_move(toy, at(0, 0));
        toy_wheel(toy, 3);
        for (const char *key = "1234"; *key; key++) {
            tap((char[]){*key, '\0'});
            check_every_screen();
        }
        toy_drop(toy, "fish.out");
        check_every_screen();
    }
}

TEST(all_the_instruments_at_once_keep_to_their_page) {
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        begin("--set=faces.fill=5");
        toy_resize(toy, sizes[size][0], sizes[size][1]);
        const char *lines = "";
        for (size_t i = 0; i < settings_count(); i++) {
            const Setting *row = &settings_entry(i)->setting;
            if (row->type == SETTING_SWITCH && strncmp(row->name, "lab.", 4) == 0)
                lines = test_text("%s%s = on\n", lines, row->name);
        }
        file_write("s.ini", lines);
        for (const char *key = "1234"; *key; key++) {
            tap((char[]){*key, '\0'});
            toy_play(toy, 10);
            assert_int_equal(toy->workbench->panels.page, PAGE_CHARTS);
            check_layout("the instruments");
        }
    }
}

TEST(every_control_can_be_scrolled_into_view) {
    for (size_t size = 0; size < 2; size++) {
        begin("--set=faces.fill=5");
        toy_resize(toy, sizes[size][0], sizes[size][1]);
        for (size_t page = 0; page < COUNT_OF(pages); page++) {
            turn_to(pages[page]);
            for (size_t i = 0; i < toy_places(toy)->count; i++) {
                const char *label = test_text("%s", toy_places(toy)->items[i].label);
                Vec2 middle = rect_middle(toy_control(toy, label));
                assert_true(rect_holds(toy_find(toy, label)->clip, middle));
            }
        }
    }
}

TEST(it_opens_wide_and_calm) {
    const char *const words[] = {"bounce", NULL};
    toy = toy_open(words);
    test_finally(finish);
    assert_above(toy->result.wish.width, 1.5 * toy->result.wish.height);
    assert_true(toy_find(toy, "Face") && toy_find(toy, "Timeline"));
    assert_true(!setting("lab.plots") && !setting("lab.histogram"));
    assert_string_equal(mode_shown(), "faces");
}

TEST(tabs_choose_the_mode_and_the_panels_fold_away) {
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        begin("");
        toy_resize(toy, sizes[size][0], sizes[size][1]);
        for (int mode = mode_count; mode-- > 0;) {
            if (modes[mode]->key) {
                toy_press(toy, modes[mode]->title);
                assert_int_equal(frame()->mode_index, mode);
            }
        }
        assert_int_equal(count(), 0);
        toy_press(toy, "Panels");
        assert_null(toy_find(toy, "World"));
        tap("F3");
        assert_non_null(toy_find(toy, "World"));
        tap("F2");
        assert_int_equal(toy_places(toy)->count, 0);
        assert_int_equal(toy->workbench->arena.area.height, sizes[size][1]);
    }
}

TEST(drawer_of_a_narrow_window_opens_and_shuts) {
    begin("");
    toy_resize(toy, 390, 700);
    assert_null(toy_find(toy, "Gravity"));
    toy_press(toy, "Tools");
    toy_press(toy, "Gravity");
    assert_setting("faces.gravity", 2);
    toy_press(toy, "Tools");
    assert_null(toy_find(toy, "Gravity"));
}

TEST(every_switch_and_button_of_a_mode_does_what_its_key_does) {
    for (int mode = 0; mode < mode_count && modes[mode]->key; mode++) {
        ActionTable actions = modes[mode]->tools->actions;
        FOR_EACH_ROW (const Action, action, &actions) {
            if (!action->label || action->kind == ACTION_TOOL)
                continue;
            const char *results[3]; /* of nothing, the key and the button */
            for (int way = 0; way < 3; way++) {
                finish_and_forget();
                begin(test_text("%s --set=faces.fill=5", modes[mode]->name));
                toy_play(toy, 1);
                if (action->builds)
                    toy_press(toy, "Build");
                if (way == 1)
                    tap(action->keys);
                else if (way == 2)
                    toy_press(toy, action->label);
                results[way] = test_text("%s%g", world_text(), action->subject ? setting(action->subject) : 0);
            }
            if (strcmp(results[0], results[1]) == 0 || strcmp(results[1], results[2]) != 0)
                FAIL("%s in the %s mode", action->label, modes[mode]->name);
        }
    }
}

TEST(press_that_is_let_go_elsewhere_does_nothing) {
    begin("");
    toy_drag(toy, rect_middle(toy_control(toy, "Fill")), at(0, 0));
    assert_int_equal(count(), 0);
    toy_button(toy, BUTTON_RIGHT, rect_middle(toy_control(toy, "Fill")), true);
    toy_button(toy, BUTTON_RIGHT, toy->pointer, false);
    assert_int_equal(count(), 0);
}

TEST(buttons_pause_step_and_pace_the_time) {
    begin("");
    toy_press(toy, "Pause");
    toy_play(toy, 5);
    toy_press(toy, "Step on");
    assert_near(age_shown(), 1, 0);
    toy_press(toy, "Speed up");
    toy_press(toy, "Speed up");
    toy_press(toy, "Pause");
    toy_play(toy, 5);
    assert_near(age_shown(), 1 + 20, 1e-6);
    toy_press(toy, "Pace");
    toy_press(toy, "Slow down");
    toy_play(toy, 10);
    assert_near(age_shown(), 21 + 5, 1e-6);
}

TEST(slider_spans_its_range_and_a_dial_follows_it_at_once) {
    begin("spheres");
    toy_press(toy, "World");
    Rect slider = toy_control(toy, "Bounciness");
    toy_button(toy, BUTTON_LEFT, rect_middle(slider), true);
    assert_setting("spheres.restitution", 0.5);
    toy_move(toy, (Vec2){0, 0});
    assert_setting("spheres.restitution", 0);
    toy_button(toy, BUTTON_LEFT, (Vec2){5000, 0}, false);
    assert_setting("spheres.restitution", 1);
    assert_int_equal(count(), 50);
}

TEST(slider_that_starts_the_world_again_waits_to_be_let_go) {
    begin("spheres");
    toy_press(toy, "World");
    Vec2 middle = rect_middle(toy_control(toy, "Spheres#2"));
    toy_button(toy, BUTTON_LEFT, middle, true);
    assert_int_equal(count(), 50);
    toy_button(toy, BUTTON_LEFT, middle, false);
    assert_int_equal(count(), 100); /* halfway from 1 to 10,000, by ratios */
}

TEST(number_is_dragged_or_typed_and_only_then_is_text_input_on) {
    begin("spheres");
    toy_press(toy, "World");
    Vec2 field = rect_middle(toy_control(toy, "Gravity value"));
    toy_drag(toy, field, vec2_add(field, (Vec2){40.0 * toy->shell->ui.pen.scale, 0}));
    assert_setting("spheres.gravity", 2 + 40 * 10.0 / 200);
    assert_false(toy->result.typing);

    toy_press(toy, "Gravity value");
    assert_true(toy->result.typing);
    tap("1"); /* a window sends the key, and then its text */
    toy_type(toy, "1");
    toy_type(toy, ",25\u00E9");
    tap("Backspace Enter");
    assert_false(toy->result.typing);
    assert_string_equal(mode_shown(), "spheres");
    assert_setting("spheres.gravity", 1.25);
}

TEST(typing_is_kept_by_a_click_elsewhere_and_dropped_by_escape_or_a_fault) {
    begin("spheres");
    toy_press(toy, "World");
    toy_press(toy, "Gravity value");
    toy_type(toy, "7");
    tap("Esc");
    assert_true(!toy->result.done && !toy->result.typing);
    toy_enter(toy, "Gravity value", "-3");
    assert_contains(remark(), "Gravity is -3");
    assert_setting("spheres.gravity", 2);
    const char *const elsewhere[] = {"Bounciness value", "Spheres value", "Bodies"};
    for (size_t i = 0; i < COUNT_OF(elsewhere); i++) {
        toy_press(toy, "Gravity value");
        toy_type(toy, test_text("%zu", 4 + i));
        toy_press(toy, elsewhere[i]);
        assert_setting("spheres.gravity", 4.0 + i);
    }
}

TEST(next_faces_controls_hold_until_the_parameters_file_is_saved) {
    begin("");
    toy_enter(toy, "Radius value", "0.25");
    toy_enter(toy, "Right value", "-1");
    toy_click(toy, at(0, 0));
    assert_true(body(0).radius == 0.25 && body(0).velocity.x == -1);
    file_write("p.txt", "3 0.05 0 0.5");
    toy_play(toy, 15);
    toy_press(toy, "Radius value");
    assert_string_equal(toy->shell->ui.typed, "0.05");
}

TEST(resting_on_a_control_brings_its_tooltip_with_its_key) {
    begin("");
    tap("Space");
    toy_move(toy, rect_middle(toy_control(toy, "Gravity")));
    Image image = toy_paint(toy);
    size_t bytes = sizeof(uint32_t) * image.width * image.height;
    image.pixels = memcpy(test_keep(memory_zeroed(bytes)), image.pixels, bytes);
    bool was_repainted = false;
    for (int i = 0; i < TICKS_PER_SECOND; i++) {
        toy_play(toy, 1);
        if (toy->result.has_picture)
            was_repainted = image_differences(toy_paint(toy), image) > 1000;
    }
    assert_true(was_repainted);
    assert_string_equal(toy->shell->ui.tip.text, "Downward acceleration  (G)");
}

static const char *focused(void) {
    const Places *places = toy_places(toy);
    for (size_t i = 0; i < places->count; i++) {
        if (places->items[i].id == toy->shell->ui.focused) {
            if (!places->items[i].is_in_view)
                FAIL("%s has the focus, and cannot be seen", places->items[i].label);
            return places->items[i].label;
        }
    }
    return "";
}

static void tab_to(const char *label) {
    for (size_t i = 0; i < 200 && strcmp(focused(), label) != 0; i++)
        tap("Tab");
    assert_string_equal(focused(), label);
}

TEST(tab_visits_every_control_in_view_and_comes_round) {
    for (size_t size = 0; size < 2; size++) {
        for (size_t page = 0; page < COUNT_OF(pages); page++) {
            begin("--set=faces.fill=5");
            toy_resize(toy, sizes[size][0], sizes[size][1]);
            turn_to(pages[page]);
            size_t controls = toy_places(toy)->count;
            tap("F6");
            for (size_t i = 0; i <= controls; i++) {
                const char *label = test_text("%s", focused());
                assert_string_equal(label, toy_places(toy)->items[i % controls].label);
                tap("Tab");
            }
            tap("Shift+Tab Shift+Tab");
            assert_string_equal(test_text("%s", focused()), toy->shell->ui.places.items[controls - 1].label);
            assert_string_equal(mode_shown(), "faces");
        }
    }
}

TEST(keyboard_alone_works_tabs_switches_sliders_and_numbers) {
    begin("");
    tap("F6");
    tab_to("Spheres");
    tap("Enter");
    tab_to("World");
    tap("Space");
    tab_to("Bounciness");
    tap("Left Left");
    assert_setting("spheres.restitution", 0.8);
    tab_to("Air drag value");
    tap("1");
    toy_type(toy, ".5");
    tap("Tab");
    assert_setting("spheres.drag", 1.5);
    tab_to("Varied sizes");
    tap("Space");
    assert_setting("spheres.varied", true);
    assert_true(count() == 50 && !toy->shell->pacer.paused);
    tap("Esc");
    assert_true(!toy->result.done && !*focused());
    tap("Space");
    assert_true(toy->shell->pacer.paused);
}

TEST(keyboard_alone_picks_a_face_and_types_its_values) {
    begin("");
    tap("Enter F6");
    tab_to("Look at one");
    tap("Enter");
    assert_string_not_equal(focused(), ""); /* that button has gone, but the keyboard is still at the controls */
    tab_to("vy");
    tap("- Enter Enter");
    toy_type(toy, "-0.5");
    tap("Enter");
    assert_vec3(body(0).velocity, 0, -0.5, 0, 0);
}

TEST(focus_is_a_ring_round_its_control_in_every_theme) {
    begin("");
    tap("Space F6");
    tab_to("Fill");
    for (int theme = 0; theme < 4; theme++) {
        tap("T");
        Rect rect = toy_control(toy, "Fill");
        const Ui *ui = &toy->shell->ui;
        Colour ring = image_at(toy_paint(toy), rect_middle(rect).x, rect.top - 1.5 * ui->pen.scale);
        assert_int_equal(colour_pixel(ring), colour_pixel(ui->palette.text));
    }
}
