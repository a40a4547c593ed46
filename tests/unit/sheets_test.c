/* The gallery, share, settings and help. */
#include "unit/toy_rig.h"

#include "harness/pixels.h"
#include "platform/files.h"

#define SHEET_GALLERY ((Sheet)-1) /* a screen, which opens and closes like a sheet */

static const struct {
    const char *tab, *key;
    Sheet sheet;
} sheets[] = {{"Gallery", "L", SHEET_GALLERY},
              {"Share", "F4", SHEET_SHARE},
              {"Settings", "O", SHEET_SETTINGS},
              {"Help", "H", SHEET_HELP}};

static Sheet open_sheet(void) {
    return toy->shell->sheet == SHEET_NONE && is_on("gallery") ? SHEET_GALLERY : toy->shell->sheet;
}

static const Gallery *gallery(void) {
    return &toy->session->screens.gallery;
}

static size_t scenes_in(const char *folder) {
    Names names = folder_list(project_file(folder), ".scene");
    size_t found = names.count;
    names_free(&names);
    assert_above(found, 5);
    return found;
}

static size_t shipped_scenes(void) {
    return scenes_in("etc/scenes") + scenes_in("etc/lessons");
}

TEST(each_sheet_opens_and_closes_by_mouse_or_keyboard) {
    begin("");
    for (size_t i = 0; i < COUNT_OF(sheets); i++) {
        for (int way = 0; way < 5; way++) {
            if (sheets[i].sheet == SHEET_GALLERY && (way == 0 || way == 2)) /* it fills the window */
                continue;
            if (way < 3)
                toy_press(toy, sheets[i].tab);
            else
                tap(sheets[i].key);
            assert_int_equal(open_sheet(), sheets[i].sheet);
            if (way < 2)
                toy_press(toy, way ? sheets[i].tab : "Close");
            else if (way == 2)
                toy_click(toy, (Vec2){1, at(0, 0).y});
            else
                tap(way == 3 ? "Esc" : sheets[i].key);
            assert_int_equal(open_sheet(), SHEET_NONE);
            assert_true(!toy->result.done && count() == 0);
        }
    }
    tap("Esc");
    assert_true(toy->result.done);
}

TEST(no_key_click_or_wheel_reaches_the_world_behind_a_sheet) {
    for (size_t i = 0; i < COUNT_OF(sheets); i++) {
        begin("--set=faces.fill=5");
        tap("F5 Space");
        toy_click(toy, at(0.8, 0.8));
        const char *before = world_text();
        Vec2 on_face = pixel_of(body(0).shown);
        double focal = toy_camera(toy).focal;
        toy_move(toy, on_face);
        tap(sheets[i].key);
        tap("C F G S U 2 Delete Ctrl+Z Shift+R R , . F9 J Z");
        toy_wheel(toy, 3);
        toy_play(toy, 5);
        assert_int_equal(open_sheet(), sheets[i].sheet);
        toy_button(toy, BUTTON_RIGHT, on_face, true);
        assert_world(before);
        assert_near(toy_camera(toy).focal, focal, 0);
    }
}

TEST(sheet_sends_away_a_remark_but_not_a_complaint) {
    begin("");
    notices_remark(&toy->shell->notices, "Draw it with a drag");
    tap("F4");
    assert_true(toy->shell->notices.remark_seconds <= 0);
    tap("F4");
    notices_complain(&toy->shell->notices, "Nothing has been saved");
    tap("F4");
    assert_above(toy->shell->notices.remark_seconds, 0);
}

TEST(mode_tab_closes_a_sheet) {
    begin("");
    toy_press(toy, "Help");
    toy_press(toy, "Balls");
    assert_int_equal(open_sheet(), SHEET_NONE);
    assert_string_equal(mode_shown(), "balls");
}

TEST(gallery_opens_each_of_its_scenes_with_a_caption) {
    begin("");
    for (size_t scene = 0; scene < shipped_scenes(); scene++) {
        toy_press(toy, "Gallery");
        assert_int_equal(gallery()->exhibits.count, shipped_scenes());
        ShelfEntry entry = gallery()->exhibits.items[scene].entry;
        bool is_lesson = scene < scenes_in("etc/lessons");
        assert_int_equal(gallery()->exhibits.items[scene].group, is_lesson ? GROUP_LESSONS : GROUP_SCENES);
        for (size_t i = 0; i < scene; i++)
            tap("Right");
        tap("Enter");
        assert_int_equal(open_sheet(), SHEET_NONE);
        assert_string_equal(frame()->setup.caption, entry.caption);
        assert_string_equal(frame()->heading.title, entry.title);
        assert_int_equal(toy->shell->pacer.paused, is_lesson); /* a lesson waits for a prediction */
        assert_int_equal(is_on("lesson"), is_lesson);
        size_t least = is_lesson ? 0 : 5; /* lessons_mouse_test.c runs those */
        for (int tick = 0; tick < 30 * TICKS_PER_SECOND && count() < least; tick++) /* some begin with only a source */
            toy_play(toy, 1);
        if (count() < least)
            FAIL("%s has only %zu bodies", entry.title, count());
    }
}

TEST(gallery_has_my_worlds_then_the_lessons_then_the_scenes_by_mode_then_the_saved) {
    begin("");
    tap("Enter F5 L");
    toy_play(toy, 2);
    const Exhibit *exhibits = gallery()->exhibits.items;
    const char *groups = "0 Faces";
    for (size_t i = 1; i < gallery()->exhibits.count; i++)
        if (exhibits[i].group != exhibits[i - 1].group || exhibits[i].entry.mode != exhibits[i - 1].entry.mode)
            groups = test_text("%s, %d %s", groups, exhibits[i].group, modes[exhibits[i].entry.mode]->title);
    assert_string_equal(groups, "0 Faces, 1 Faces, 2 Faces, 2 Balls, 2 Spheres, 2 Fish, 3 Faces");
    assert_string_equal(exhibits[1].entry.title, "Carts on a line");
    for (size_t i = 1; i <= scenes_in("etc/lessons"); i++) /* 10 comes after 9 */
        assert_int_equal(strtol(exhibits[i].entry.name, NULL, 10), i);
}

TEST(sheet_that_is_worked_by_keyboard_gives_the_keys_back_to_the_world) {
    const char *const ways[] = {"L Tab Enter", "F4 Tab Enter"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        begin("");
        tap(ways[i]);
        toy_paint(toy);
        if (is_on("lesson")) { /* which does not run before its prediction */
            tap("Space");
            assert_contains(remark(), "predict");
            continue;
        }
        bool was_paused = toy->shell->pacer.paused;
        tap("Space");
        assert_true(open_sheet() == SHEET_NONE && toy->shell->pacer.paused != was_paused);
    }
}

static uint64_t pixels_of(size_t exhibit) {
    const Indices *pixels = &gallery()->exhibits.items[exhibit].thumbnail->pixels;
    uint64_t hash = 0;
    assert_above(pixels->count, 1000);
    FOR_EACH (const uint32_t, pixel, pixels)
        hash = 31 * hash + *pixel;
    return hash;
}

TEST(gallery_pictures_those_in_view_and_moves_the_one_pointed_at_while_the_world_waits) {
    begin("balls");
    toy_press(toy, "Gallery");
    const char *before = world_text();
    toy_move(toy, rect_middle(toy_control(toy, "Inelastic collisions")));
    toy_play(toy, 20);
    uint64_t still = pixels_of(2), moving = pixels_of(1);
    assert_true(still != pixels_of(3));
    toy_play(toy, 10);
    assert_true(pixels_of(2) == still && pixels_of(1) != moving);
    assert_world(before);
    toy_press(toy, "Inelastic collisions");
    assert_string_equal(frame()->heading.title, "Inelastic collisions");
    toy_play(toy, 2);
    assert_int_equal(gallery()->previews.thumbnails.count, 0);
}

TEST(gallery_lists_saved_scenes_and_says_what_is_wrong_with_a_bad_one) {
    begin("spheres 7");
    tap("F5 1");
    file_write("crowded.scene", "bounce scene 1\nmode faces\nfill 300 0.2\n");
    toy_press(toy, "Gallery");
    assert_int_equal(gallery()->exhibits.count, shipped_scenes() + 2);
    toy_move(toy, rect_middle(toy_control(toy, "crowded")));
    toy_play(toy, 20);
    assert_contains(gallery()->exhibits.items[gallery()->selected].thumbnail->fault,
                    "crowded.scene:3: there is no room");
    toy_press(toy, "bounce-0001");
    assert_string_equal(mode_shown(), "spheres");
    assert_int_equal(count(), 7);
}

TEST(share_saves_a_screenshot_a_scene_and_the_data_in_the_chosen_folder) {
    begin("balls 6");
    run_well("mkdir 'my things'");
    tap("Space");
    toy_press(toy, "Share");
    toy_enter(toy, "Save files in", "my things");
    toy_press(toy, "Save the data");
    Dump dump = dump_parse(file_read("my things/bounce-0001.csv"));
    assert_true(dump.count == 6 && dump.rows[4].x == body(4).position.x);
    assert_string_equal(test_text("%s\n", remark()), run_well("echo \"Saved $PWD/my things/bounce-0001.csv\""));

    toy_press(toy, "Share");
    toy_press(toy, "Save a screenshot");
    Image shot = image_load("my things/bounce-0001.png"), window = toy_paint(toy);
    assert_int_equal(open_sheet(), SHEET_NONE);
    assert_below(image_differences(shot, window), 0.02 * window.width * window.height); /* the remark has changed */

    const char *saved = world_text();
    toy_press(toy, "Share");
    toy_press(toy, "Save the scene");
    toy_press(toy, "New");
    toy_press(toy, "Share");
    toy_press(toy, "Load the last scene");
    assert_world(saved);
}

TEST(folder_that_is_not_there_is_reported) {
    begin("balls --set=files.folder=nowhere");
    tap("F12");
    assert_contains(remark(), "nowhere/bounce-0001.png: cannot be written");
}

TEST(settings_change_by_mouse) {
    begin("");
    toy_press(toy, "Settings");
    toy_press(toy, "sunset");
    toy_press(toy, "Motion effects");
    toy_enter(toy, "Trail length value", "30");
    toy_enter(toy, "Face colour", "#80ff00");
    toy_enter(toy, "Anger colour", "crimson");
    assert_contains(remark(), "expected a colour");
    toy_press(toy, "Preferences");
    toy_press(toy, "Volume");
    toy_press(toy, "Fullscreen");
    toy_enter(toy, "Window width value", "900");
    assert_true(setting("look.theme") == 3 && !setting("look.effects") && setting("look.trail_seconds") == 30);
    assert_true(setting("colours.face") == 0x80FF00 && setting("colours.anger") == COLOUR_OF_THEME);
    assert_true(setting("sound.volume") == 0.5 && toy->result.wish.fullscreen && toy->result.wish.width == 900);
    assert_true(open_sheet() == SHEET_SETTINGS && count() == 0);
}

TEST(rules_change_by_keys_typing_and_mouse) {
    begin("");
    toy_press(toy, "World");
    toy_press(toy, "Spin");
    toy_enter(toy, "Spin of a new face value", "-4.25");
    tap("F6");
    for (int i = 0; i < 200 && toy->shell->ui.focused != toy_find(toy, "Gravity")->id; i++)
        tap("Tab");
    tap("Right");
    assert_true(!setting("faces.spin") && setting("faces.spin_rate") == -4.25 && setting("faces.gravity") == 0.5);
    assert_int_equal(count(), 0);
    tap("Esc Esc"); /* from the control, and then the page */
    assert_false(toy->result.done);
    tap("Esc");
    assert_true(toy->result.done);
}

TEST(settings_change_by_keyboard) {
    begin("");
    tap("O Down");
    for (int i = 0; i < 100 && toy->shell->ui.focused != toy_find(toy, "Trails")->id; i++)
        tap("Down");
    tap("Enter");
    assert_setting("look.trails", true);
    tap("Esc");
    assert_true(open_sheet() == SHEET_NONE && !toy->result.done && !toy->shell->ui.focused);
}

TEST(help_of_a_small_window_scrolls_by_wheel_bar_and_keys) {
    begin("");
    toy_resize(toy, 390, 700);
    tap("H");
    const int *offset = &toy->session->screens.sheet_scroll.offset;
    Rect bar = toy_control(toy, "Scroll");
    toy_move(toy, (Vec2){195, 400});
    toy_wheel(toy, -2);
    int by_wheel = *offset;
    assert_above(by_wheel, 0);
    toy_drag(toy, rect_middle(bar), (Vec2){bar.left, bar.top - 1000});
    assert_int_equal(*offset, 0);
    tap("Down Down Down");
    assert_int_equal(*offset, by_wheel);
}

TEST(help_paints_in_every_mode_whatever_the_keys) {
    begin("");
    file_write("s.ini", "[keys]\npause = none\norbit_left = Ctrl+Shift+PageDown\ncursor_up = \u0436\n");
    toy_play(toy, 15);
    for (const char *key = "1234"; *key; key++) {
        tap(test_text("%c H", *key));
        Image image = toy_paint(toy);
        Colour ink = toy->shell->ui.palette.control;
        int marked = 0; /* the things to try come first, each with its number on a badge */
        for (int y = 0; y < image.height / 2; y++)
            for (int x = 0; x < image.width / 4; x++)
                marked += colour_pixel(image_at(image, x, y)) == colour_pixel(ink);
        assert_above(marked, 500);
        tap("Esc");
    }
}
