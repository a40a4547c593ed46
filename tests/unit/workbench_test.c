/* The bars and panels: where their controls are, and that a mouse alone or a keyboard alone can work them. */
#include "unit/lesson_rig.h"

#include "harness/pixels.h"
#include "platform/files.h"

/* In points. Those with a ratio are touched. */
typedef struct {
    int width, height;
    double ratio;
} Size;

static const Size sizes[] = {{390, 700},    {1280, 720},   {1920, 1080},  {3840, 2160},  {800, 600},
                             {390, 700, 3}, {844, 340, 2}, {700, 390, 2}, {320, 568, 2}, {768, 1024, 2}};
static const char *const docks[] = {"Measure", "World"};

static void begin_at(Size size, const char *more) {
    if (size.ratio > 0) {
        begin_on_a_phone(size.width, size.height, size.ratio, more);
    } else {
        begin(more);
        toy_resize(toy, size.width, size.height);
    }
}

static Rect common_part(Rect a, Rect b) {
    int left = (int)greater(a.left, b.left), top = (int)greater(a.top, b.top);
    return (Rect){left, top, (int)lesser(rect_right(a), rect_right(b)) - left,
                  (int)lesser(rect_bottom(a), rect_bottom(b)) - top};
}

static bool overlap(Rect a, Rect b) {
    return !rect_is_empty(common_part(a, b));
}

static bool has_a_card(void) {
    return toy->shell->sheet != SHEET_NONE || toy->workbench->panels.popup || toy->workbench->inspector.is_placed;
}

/* These two may lie along the top of the stage. */
static bool may_cover_the_stage(const Place *place) {
    return strncmp(place->label, "Continue", strlen("Continue")) == 0 || strcmp(place->label, "No, thanks") == 0 ||
           strcmp(place->label, "Whole view") == 0;
}

/* A page that scrolls may cut its controls off at the top and bottom, but not at the sides. */
static void check_layout(const char *screen) {
    const Places *places = toy_places(toy);
    DisplayFacts display = toy->model->display;
    double least_side = display.has_fingers ? 44 * display.ratio : 10; /* pixels */
    Rect arena = toy->workbench->arena.area, whole = {0, 0, toy->shell->width, toy->shell->height};
    const char *where = test_text("%s of %s at %d x %d", screen, mode_shown(), whole.width, whole.height);
    if (lesser(arena.width, arena.height) < (is_on("lesson") ? 0.22 : 0.5) * lesser(whole.width, whole.height))
        FAIL("%s: the arena is only %d x %d", where, arena.width, arena.height);
    FOR_EACH (const Place, place, places) {
        Rect seen = common_part(place->rect, place->clip), inside = common_part(seen, whole);
        if (place->rect.width < least_side || place->rect.height < least_side)
            FAIL("%s: %s is only %d x %d", where, place->label, place->rect.width, place->rect.height);
        if (seen.width != place->rect.width || (seen.height > 0 && memcmp(&seen, &inside, sizeof seen) != 0) ||
            (seen.height != place->rect.height && place->clip.height == whole.height))
            FAIL("%s: %s is cut off", where, place->label);
        if (is_on("workbench") && !has_a_card() && !may_cover_the_stage(place) && overlap(seen, arena))
            FAIL("%s: %s covers the arena", where, place->label);
        for (const Place *other = places->items; other < place; other++)
            if (other->id == place->id || overlap(seen, common_part(other->rect, other->clip)))
                FAIL("%s: %s clashes with %s", where, place->label, other->label);
    }
}

static void bring_out(const char *dock) {
    if (toy->workbench->panels.dock)
        toy_press(toy, "Put away");
    toy_press(toy, dock);
}

static void check_every_tool(void) {
    const Mode *mode = frame()->mode;
    for (size_t i = mode->tools->count; i-- > 0;) {
        const Tool *tool = &mode->tools->rows[i];
        const char *label = action_in(mode, tool->action)->label;
        reach(label);
        assert_ptr_equal(pointer_tool(&toy->workbench->arena.pointer, frame()), tool);
        if (tool->advice && !toy->workbench->panels.popup)
            reach(label);
        assert_int_equal(toy->workbench->panels.popup, tool->advice ? POPUP_TOOL : POPUP_NONE);
        check_layout(label);
    }
}

static void check_every_screen(void) {
    const char *const popups[] = {"More tools", "Pace"}, *const sheets[] = {"Share", "Settings", "Help", "Menu"};
    check_layout("the start");
    check_every_tool();
    for (size_t i = 0; i < COUNT_OF(popups); i++) {
        if (toy_find(toy, popups[i]))
            toy_press(toy, popups[i]);
        check_layout(popups[i]);
    }
    for (size_t i = 0; i < COUNT_OF(docks); i++) {
        bring_out(docks[i]);
        check_layout(docks[i]);
        if (toy_find(toy, "Look at one")) {
            toy_press(toy, "Look at one");
            check_layout("a chosen body");
            toy_press(toy, "Let it go");
            toy_press(toy, "Instruments");
            check_layout("the choice of instruments");
        }
    }
    toy_press(toy, "Put away");
    for (size_t i = 0; i < COUNT_OF(sheets) - !toy_find(toy, "Menu"); i++) {
        reach(sheets[i]);
        check_layout(sheets[i]);
        toy_press(toy, "Close");
    }
    tap("F3");
    check_layout("the folded view");
    toy_press(toy, "Panels");
}

TEST(no_control_covers_another_or_leaves_the_picture_or_is_too_small) {
    file_write("fish.out", "2\n1\n[0,0,0] [1,0,0]\n0\n1\n[0,0,0] [1,0,0]\n0\n");
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        begin_at(sizes[size], "--set=faces.fill=5 --set=look.effects=off");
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

TEST(the_same_holds_for_the_gallery_the_game_and_the_editor) {
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        begin_at(sizes[size], "--set=faces.fill=5");
        check_layout("the offer to continue"); /* from the second on */
        draw_wall(0.97);
        tap("6");
        toy_click(toy, at(-0.75, 0.97));
        assert_contains(words(), "From x");
        check_layout("a chosen wall");
        tap("L");
        toy_play(toy, 30);
        toy_press(toy, test_text("More for %.*s", (int)strcspn(my_worlds(), ","), my_worlds()));
        check_layout("the gallery");
        tap("Esc Esc Shift+L");
        check_layout("the editor");
        toy_press(toy, "Put away");
        check_layout("the editor without its page");
        tap("Shift+P");
        check_layout("the map");
        Error error;
        assert_true(play_numbered(&toy->session->screens.play, 28, &error));
        toy_play(toy, 2);
        assert_true(is_on("level"));
        check_layout("a level with pieces");
    }
}

static bool is_in_sight(const char *label) {
    const Place *place = toy_find(toy, label);
    return place && place->rect.top >= place->clip.top && rect_bottom(place->rect) <= rect_bottom(place->clip);
}

TEST(lesson_fits_every_window_as_it_is_done_and_as_it_is_written) {
    const char *const pickers[] = {"Add a value to change", "Add a reading", "Add a button"};
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        begin_at(sizes[size], "");
        drop_lesson(TWO_CARTS "lesson open\n" MYSTERY_STEPS "show bars\ntool wall\nbutton gas 5 1 1 0 Gas\n");
        check_layout("a prediction");
        predict("Go on");
        press("Next");
        if (sizes[size].height >= 700) {
            assert_true(is_in_sight("Your answer") && is_in_sight("Speed") && is_in_sight("Record this trial"));
            assert_contains(words(), "Speed of 2");
        }
        record_at_speed("1");
        record_at_speed("2");
        press("Plot two columns");
        check_layout("a table and its plot");
        press("Next");
        check_layout("a step with tools");
        press("Hand in");
        check_layout("handing in");
        reach("Share");
        press("Edit a copy");
        toy_play(toy, 3);
        check_layout("writing a prediction");
        press("Step after");
        check_layout("writing a table");
        for (size_t i = 0; i < COUNT_OF(pickers); i++) {
            press(pickers[i]);
            check_layout(pickers[i]);
            press("Cancel");
        }
        press("Whole lesson");
        check_layout("the whole lesson");
        finish();
        run_well("rm -r " WORLDS);
    }
}

/* Such a window leaves its parts no room, or less than none. */
TEST(every_screen_outlasts_a_window_of_a_few_pixels) {
    static const int lengths[] = {1, 7, 20, 33, 60, 400};
    static const struct {
        const char *screen, *words, *key;
    } ways_in[] = {{"workbench", "", "M"},       {"gallery", "", "L"},          {"editor", "", "Shift+L"},
                   {"map", "play 1", "Shift+P"}, {"level", "play 1", ""},       {"pinball", "play pinball", ""},
                   {"writer", "", "Shift+T"},    {"lesson", "lesson.scene", ""}};
    file_write("lesson.scene",
               TWO_CARTS "step A\nshow bars\nread time\ncolumn time\ncolumn vx.1\ntrial 1 2\ntrial 2 3\n"
                         "plot 1 plain 2 plain\nchange mass.1 1 2\nquestion words Why?\ntool wall\n");
    for (size_t way = 0; way < COUNT_OF(ways_in); way++) {
        begin(ways_in[way].words);
        tap(ways_in[way].key);
        for (size_t i = 0; i < COUNT_OF(lengths) * COUNT_OF(lengths); i++) {
            int width = lengths[i % COUNT_OF(lengths)], height = lengths[i / COUNT_OF(lengths)];
            toy_resize(toy, width, height);
            toy_paint(toy);
            toy_play(toy, 2);
            Image image = toy_paint(toy);
            assert_true(image.width == width && image.height == height && is_on(ways_in[way].screen));
        }
    }
}

TEST(all_the_instruments_at_once_keep_to_their_page) {
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        begin_at(sizes[size], "--set=faces.fill=5");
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
            check_layout("the instruments");
            assert_int_equal(toy->workbench->panels.dock, DOCK_MEASURE);
        }
    }
}

TEST(scene_with_a_caption_and_instruments_leaves_its_arena_most_of_a_phone) {
    const char *const instruments[] = {"table on\nset lab.collision on", "momenta on", "histogram on",
                                       "pressure_area on\nset lab.chart pressure"};
    for (size_t size = 5; size < 8; size++) {
        begin_at(sizes[size], "");
        for (size_t i = 0; i < COUNT_OF(instruments); i++) {
            drop_scene(test_text("mode faces\nfill 2 0.1\nset lab.wait on\nset lab.%s\ncaption A 3 kg cart at 0.5 m/s "
                                 "hits a 1 kg cart at rest, and no energy is lost. Can the small one leave faster than "
                                 "the big one came? Predict both speeds, then let it run.",
                                 instruments[i]));
            assert_contains(words(), "hits a 1 kg cart at rest");
            assert_above((at(1, 0).x - at(-1, 0).x) / sizes[size].ratio, 260);
        }
    }
}

TEST(every_lesson_opens_with_its_first_choice_in_view_on_a_phone) {
    Names lessons = folder_list(project_file("etc/lessons"), ".scene");
    begin_at(sizes[5], "");
    for (size_t i = 0; i < lessons.count; i++) {
        toy_drop(toy, project_file(test_text("etc/lessons/%s", lessons.items[i])));
        const StepItem *choice = lesson_step(frame()->lesson)->items;
        while (choice->kind != COMMAND_CHOICE)
            choice++;
        const Place *place = toy_find(toy, choice->text);
        if (!place || !place->is_in_view)
            FAIL("%s has too much text before its first choice", lessons.items[i]);
    }
    names_free(&lessons);
}

TEST(every_control_can_be_scrolled_into_view) {
    for (size_t size = 0; size < 2; size++) {
        begin_at(sizes[size], "--set=faces.fill=5");
        for (size_t dock = 0; dock < COUNT_OF(docks); dock++) {
            bring_out(docks[dock]);
            for (size_t i = 0; i < toy_places(toy)->count; i++) {
                const char *label = test_text("%s", toy_places(toy)->items[i].label);
                Vec2 middle = rect_middle(toy_control(toy, label));
                assert_true(rect_holds(toy_find(toy, label)->clip, middle));
            }
        }
    }
}

TEST(it_opens_wide_and_calm) {
    const char *const line[] = {"bounce", NULL};
    toy = toy_open(line);
    test_finally(finish);
    assert_above(toy->result.wish.width, 1.5 * toy->result.wish.height);
    assert_true(toy_find(toy, "Face") && toy_find(toy, "Timeline"));
    assert_true(!setting("lab.plots") && !setting("lab.histogram"));
    assert_string_equal(mode_shown(), "faces");
}

TEST(stage_has_three_quarters_of_the_window_and_each_world_fills_it) {
    begin("--set=window.fit=on");
    for (const char *key = "1234"; *key; key++) {
        tap((char[]){*key, '\0'});
        Vec3 half = frame_framing(frame()).half;
        Box2 seen = box_around(at(0, 0), 0);
        for (int corner = 0; corner < 8; corner++) {
            Vec2 pixel = pixel_of(
                (Vec3){corner & 1 ? half.x : -half.x, corner & 2 ? half.y : -half.y, corner & 4 ? half.z : -half.z});
            seen = (Box2){box_between(seen.low, pixel).low, box_between(seen.high, pixel).high};
        }
        Rect stage = toy->workbench->arena.area;
        assert_above(stage.width * stage.height, 0.75 * 1280 * 720);
        assert_above(seen.high.y - seen.low.y, 0.95 * stage.height);
        assert_above(seen.high.x - seen.low.x, (half.x > half.y ? 0.9 : 0.45) * stage.width);
    }
}

TEST(bonus_switches_stay_in_sight_at_every_size) {
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        begin_at(sizes[size], "");
        assert_true(toy_find(toy, "Spin") && toy_find(toy, "Anger") && toy_find(toy, "Density"));
    }
}

TEST(tabs_choose_the_mode_and_the_panels_fold_away) {
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        begin_at(sizes[size], "");
        for (int mode = mode_count; mode-- > 0;) {
            if (modes[mode]->key) {
                reach(modes[mode]->title);
                assert_int_equal(frame()->mode_index, mode);
            }
        }
        assert_int_equal(count(), 0);
        tap("F3");
        assert_null(toy_find(toy, "Erase"));
        toy_press(toy, "Panels");
        assert_non_null(toy_find(toy, "Erase"));
        tap("F2");
        assert_int_equal(toy_places(toy)->count, 1);
        assert_int_equal(toy->workbench->arena.area.height, toy->shell->height);
        toy_press(toy, "Show the controls");
        assert_non_null(toy_find(toy, "Erase"));
    }
}

TEST(way_back_to_the_controls_shows_only_while_the_mouse_moves) {
    begin("--set=hud.visible=off");
    assert_int_equal(toy_places(toy)->count, 0);
    toy_move(toy, at(0, 0));
    assert_non_null(toy_find(toy, "Show the controls"));
    toy_play(toy, 3 * TICKS_PER_SECOND);
    assert_int_equal(toy_places(toy)->count, 0);
}

TEST(no_text_size_hides_the_way_to_change_it_back) {
    const double scales[] = {0.1, 1, 8};
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        for (size_t i = 0; i < COUNT_OF(scales); i++) {
            finish_and_forget();
            begin_at(sizes[size], test_text("--set=hud.scale=%g", scales[i]));
            check_layout(test_text("text size %g", scales[i]));
            assert_above(7 * toy->shell->ui.pen.scale / greater(sizes[size].ratio, 1), 10); /* points to the em */
            reach("Settings");
            check_layout(test_text("Settings at text size %g", scales[i]));
            assert_true(toy_find(toy, "Automatic")->is_in_view);
            toy_press(toy, "Automatic");
            assert_setting("hud.scale", 0);
        }
    }
}

TEST(no_colour_or_number_of_rows_makes_the_controls_unreadable) {
    begin("--set=colours.text=#151a30 --set=window.max_height=100");
    toy_places(toy);
    assert_true(colour_is_light(toy->shell->ui.palette.text));
    assert_int_equal(toy->result.wish.max_height, 240);
}

TEST(control_that_cannot_be_used_says_why_when_it_is_pressed) {
    begin("");
    toy_press(toy, "Undo");
    assert_contains(words(), "There is nothing to undo");
    tap("Shift+P");
    toy_press(toy, "Hint");
    assert_contains(words(), "There is a hint after three misses");
}

TEST(refused_file_is_named_over_any_screen_or_sheet) {
    const char *const keys[] = {"L", "Esc H", "Esc Shift+P", "Esc"};
    begin("");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        tap(keys[i]);
        file_write("bad.scene", test_text("bounce scene 3\nmode faces\nwrong%zu\n", i));
        toy_drop(toy, "bad.scene");
        assert_contains(words(), test_text("bad.scene:3: unknown command 'wrong%zu'", i));
    }
}

TEST(tools_card_comes_with_it_and_goes_at_a_press_in_the_arena) {
    begin("");
    assert_null(toy_find(toy, "Radius"));
    toy_press(toy, "Bumper");
    toy_enter(toy, "Kick value", "2.5");
    toy_click(toy, at(0.5, 0));
    assert_null(toy_find(toy, "Kick"));
    assert_contains(world_text(), "peg 0.5 0 0.05 2.5");
    toy_press(toy, "Face");
    assert_contains(words(), "These follow p.txt");
}

TEST(placed_source_and_bumper_are_changed_on_their_cards) {
    begin("");
    drop_scene("mode faces\nsource -0.5 0 1 0.04 0 0 2 0\npeg 0.5 0 0.1 1");
    toy_press(toy, "Move");
    toy_click(toy, at(-0.5, 0));
    toy_enter(toy, "Faces a second value", "7");
    toy_press(toy, "Let it go");
    toy_click(toy, at(0.5, 0));
    assert_false(rect_holds(toy_find(toy, "Kick")->clip, at(0.5, 0)));
    toy_enter(toy, "Kick value", "3");
    assert_contains(world_text(), "source -0.5 0 1 0.04 0 0 7 0\npeg 0.5 0 0.1 3\n");
    tap("Ctrl+Z");
    assert_contains(world_text(), "0 0 7 0\npeg 0.5 0 0.1 1\n");
    finish_and_replay();
}

TEST(thrown_face_brings_no_card_and_a_picked_one_does) {
    begin("");
    toy_click(toy, at(0, 0));
    toy_drag(toy, at(0, 0), at(0.3, 0));
    assert_null(toy_find(toy, "mass"));
    tap("6");
    toy_click(toy, at(0.3, 0));
    assert_non_null(toy_find(toy, "mass"));
}

TEST(arenas_size_can_be_typed_and_then_stays) {
    begin("--set=window.fit=on");
    toy_press(toy, "World");
    toy_enter(toy, "Arena width value", "40");
    toy_enter(toy, "Arena height value", "10");
    toy_resize(toy, 900, 900);
    assert_vec3(frame_framing(frame()).half, 20, 5, 0, 0);
    toy_enter(toy, "Arena height value", "0");
    assert_contains(remark(), "Arena height is 0; expected a number from 0.2 to 200");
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
                toy_resize(toy, 1920, 1080);
                toy_play(toy, 1);
                if (way == 1)
                    tap(action->keys);
                else if (way == 2)
                    reach(action->label);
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
    reach("Speed up");
    reach("Speed up");
    toy_press(toy, "Pause");
    toy_play(toy, 5);
    assert_near(age_shown(), 1 + 20, 1e-6);
    reach("Usual pace");
    reach("Slow down");
    toy_play(toy, 10);
    assert_near(age_shown(), 21 + 5, 1e-6);
}

TEST(slider_spans_its_range_and_a_dial_follows_it_at_once) {
    begin("spheres");
    toy_press(toy, "World");
    Rect slider = toy_control(toy, "Elasticity");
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
    const char *const elsewhere[] = {"Elasticity value", "Spheres value", "Put away"};
    for (size_t i = 0; i < COUNT_OF(elsewhere); i++) {
        toy_press(toy, "Gravity value");
        toy_type(toy, test_text("%zu", 4 + i));
        toy_press(toy, elsewhere[i]);
        assert_setting("spheres.gravity", 4.0 + i);
    }
}

TEST(a_field_copies_and_pastes_its_own_text_and_no_link) {
    begin("spheres");
    toy_press(toy, "World");
    toy_press(toy, "Gravity value");
    InputEvent copy = toy_key_event("Ctrl+C", true);
    toy_step(toy, &copy, 1, 0);
    assert_non_null(toy->result.copied);
    assert_string_equal(toy->result.copied, "2");
    toy_send(toy, (InputEvent){EVENT_PASTE, .text = "#scene.boyle"});
    assert_string_equal(toy->shell->ui.typed, "#scene.boyle");
    assert_string_equal(mode_shown(), "spheres");
}

TEST(next_faces_controls_hold_until_the_parameters_file_is_saved) {
    begin("");
    toy_press(toy, "Face");
    toy_enter(toy, "Radius value", "0.25");
    toy_enter(toy, "Speed across value", "-1");
    toy_click(toy, at(0, 0));
    assert_true(body(0).radius == 0.25 && body(0).velocity.x == -1);
    file_write("p.txt", "3 0.05 0 0.5");
    toy_play(toy, 15);
    toy_press(toy, "Face");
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
        for (size_t dock = 0; dock < COUNT_OF(docks); dock++) {
            begin_at(sizes[size], "--set=faces.fill=5");
            bring_out(docks[dock]);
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
    tab_to("Elasticity");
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
    tab_to("Measure");
    tap("Enter");
    tab_to("Look at one");
    tap("Enter");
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

TEST(text_grows_and_shrinks_by_buttons_as_far_as_it_can) {
    begin("");
    toy_press(toy, "Settings");
    const char *const ways[][2] = {{"Larger", "would not fit"}, {"Smaller", "could not be read"}};
    for (size_t way = 0; way < COUNT_OF(ways); way++) {
        int presses = 0;
        for (; !toy_find(toy, ways[way][0])->is_disabled; presses++) {
            assert_below(presses, 20);
            toy_press(toy, ways[way][0]);
        }
        assert_above(presses, 3);
        toy_press(toy, ways[way][0]);
        assert_contains(remark(), ways[way][1]);
    }
}

TEST(esc_brings_back_the_controls_that_a_key_has_hidden) {
    begin("");
    tap("F2 Esc");
    assert_true(!toy->result.done && toy_find(toy, "Erase"));
    begin("--set=hud.visible=off");
    tap("Esc");
    assert_true(toy->result.done);
}

TEST(buttons_of_a_phone_stay_where_they_were_pressed) {
    begin_on_a_phone(390, 700, 2, "");
    const char *const labels[] = {"World", "Measure", "Gallery", "Play"};
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        Rect before = toy_control(toy, labels[i]);
        toy_press(toy, labels[i]);
        Rect after = toy_control(toy, labels[i]);
        assert_memory_equal(&before, &after, sizeof before);
    }
}

TEST(clear_leaves_a_scenes_pause_and_tool_behind) {
    begin("");
    drop_scene("mode faces\ncaption Squeeze it\nset lab.wait on\nfill 100 0.01 1");
    reach("Piston");
    assert_true(toy->shell->pacer.paused);
    toy_press(toy, "Clear");
    assert_contains(words(), "Click anywhere");
    toy_click(toy, at(0, 0));
    assert_true(count() == 1 && !toy->shell->pacer.paused);
}

TEST(running_source_is_picked_through_the_face_that_it_is_making) {
    begin("");
    drop_scene("mode faces\nsource 0 0 1 0.1 0 0 5 9");
    toy_play(toy, 5);
    assert_int_equal(count(), 1);
    tap("6");
    toy_click(toy, at(0, 0));
    assert_non_null(toy_find(toy, "Faces a second"));
}

TEST(level_that_is_made_from_an_ideal_gas_has_faces_that_collide) {
    begin("");
    drop_scene("mode faces\nset faces.contacts off\nset faces.wall_temperature 1\nspawn 0 0 1 0.1 0 0");
    tap("Shift+L");
    assert_true(setting("faces.contacts") && setting("faces.wall_temperature") == 1);
    tap("C");
    assert_true(setting("faces.contacts") && setting("faces.wall_temperature") == 0);
    assert_contains(words(), "Make some faces");
}
