/* Opening a scene is all or nothing, and reaches no further than it should. */
#include "unit/toy_rig.h"

static void begin_with_work(void) {
    begin("");
    make_face(0.2, 0.1, "1 0.1 0.3 0.2");
    toy_play(toy, 20);
}

TEST(scene_that_fails_changes_nothing) {
    const char *const scenes[][2] = {
        {"mode faces\nset faces.gravity 9\nfill 3000 0.05", "dropped.txt:4: there is no room"},
        {"mode faces\nseed 4\nset look.theme sunset\ncaption No\nclear\nbody 0 0 0 0 0 0", "dropped.txt:7: "},
        {"mode balls\nset balls.count 7\nset spheres.gravity 9\nmode boids\nspawn 0 0 1 0.1 0 0", "dropped.txt:6: "},
        {"mode faces\nclear\nset faces.gravty 1", "dropped.txt:4: "},
    };
    begin_with_work();
    const char *before = world_text();
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        drop_scene(scenes[i][0]);
        assert_contains(remark(), scenes[i][1]);
        assert_world(before);
        assert_setting("look.theme", 0);
        assert_setting("balls.count", 20);
        assert_setting("spheres.gravity", 2);
    }
    tap("Ctrl+Z");
    assert_int_equal(count(), 0);
    tap("2");
    assert_int_equal(count(), 20);
    finish_and_replay();
}

TEST(bad_tank_file_does_not_switch_the_mode) {
    const char *const files[] = {"0.01 0.2 1 0 0 0 0 1 0.01 9\n3\n[0,0,0] [0.1,0,0]\n", "5\n3\n[0,0,0] [0.1,"};
    begin_with_work();
    const char *before = world_text();
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        file_write(test_text("cut%zu", i), files[i]);
        toy_drop(toy, test_text("cut%zu", i));
        assert_contains(remark(), test_text("cut%zu:", i));
        assert_world(before);
    }
}

TEST(scene_is_one_step_of_undo) {
    begin_with_work();
    const char *before = world_text();
    drop_scene("mode faces\nseed 4\nset faces.gravity 9\nset look.trails on\nclear\ncaption Rain\nfill 30");
    assert_int_equal(count(), 30);
    tap("Ctrl+Z");
    assert_world(before);
    assert_setting("look.trails", false);
}

TEST(seed_in_a_scene_spares_the_other_worlds_and_their_history) {
    begin("balls");
    toy_play(toy, 19);
    const char *earlier = world_text();
    toy_play(toy, 1);
    const char *balls = world_text();
    drop_scene("mode faces\nseed 4\nfill 30");
    const char *faces = world_text();
    tap("2");
    assert_world(balls);
    tap(",");
    assert_world(earlier);
    begin("--seed=99");
    drop_scene("mode faces\nseed 4\nfill 30");
    assert_world(faces);
}

TEST(scenes_looks_end_with_it_and_stay_in_its_mode) {
    const char *scene = "mode faces\nset look.trails on\nset look.theme sunset\nclear\nfill 5";
    begin("--set=lab.arrows=on");
    drop_scene(scene);
    assert_true(setting("look.trails") && setting("look.theme") && setting("lab.arrows"));
    tap("2");
    assert_true(!setting("look.trails") && !setting("look.theme") && setting("lab.arrows"));
    tap("1");
    assert_setting("look.trails", true);
    drop_scene("mode faces\nclear\nfill 6");
    assert_true(!setting("look.trails") && !setting("look.theme"));
    drop_scene(scene);
    tap("C");
    assert_true(!setting("look.trails") && !setting("look.theme") && setting("lab.arrows"));
}

TEST(look_that_the_user_changes_in_a_scene_is_theirs) {
    begin("");
    drop_scene("mode faces\nset look.trails on\nclear\nfill 5");
    toy_play(toy, 10);
    tap("W V");
    toy_play(toy, 10);
    assert_true(!setting("look.trails") && setting("lab.arrows"));
    tap("Shift+R");
    assert_true(!setting("look.trails") && setting("lab.arrows"));
    tap("C"); /* but an instrument is its document's */
    assert_true(!setting("look.trails") && !setting("lab.arrows"));
    tap("V C");
    assert_true(setting("lab.arrows"));
}

TEST(scene_has_no_say_in_files_keys_window_or_font) {
    const char *const lines[] = {"files.folder elsewhere", "keys.quit G", "window.fullscreen on", "hud.font a.ttf"};
    begin("");
    Preferences before = toy->model->settings->preferences;
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        drop_scene(test_text("mode faces\nset %s\nclear\nfill %zu", lines[i], i + 1));
        assert_int_equal(count(), i + 1);
        assert_contains(remark(), test_text("dropped.txt:3: warning: a scene may not set %.*s",
                                            (int)strcspn(lines[i], " "), lines[i]));
        assert_memory_equal(&toy->model->settings->preferences, &before, sizeof before);
    }
}

TEST(click_and_restart_work_in_a_scene) {
    begin("boids");
    size_t school = count();
    tap("=");
    drop_scene("mode boids\nrestart");
    assert_int_equal(count(), school);
    file_write("p.txt", "2 0.2 0.3 0");
    toy_play(toy, 15);
    drop_scene("mode faces\nclick 0.5 -0.25");
    assert_vec3(body(0).position, 0.5, -0.25, 0, 0);
    assert_true(body(0).density == 2 && body(0).radius == 0.2);
    finish_and_replay();
}

TEST(saved_scene_of_each_mode_opens_in_another_window_and_goes_on_alike) {
    const char *const starts[] = {"--set=faces.fill=20", "balls", "spheres", "boids"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        begin(starts[i]);
        tap("U");
        toy_play(toy, 30);
        tap("F5");
        toy_play(toy, 30);
        const char *later = world_text();
        begin("--seed=5");
        tap("F9");
        toy_play(toy, 30);
        assert_world(later);
    }
}
