/* Sharing by link. */
#include "unit/toy_rig.h"

#include "formats/link.h"

/* Made by another program: "bounce scene 1", "mode faces", "spawn 0.25 0.5 1 0.1 0 0". */
#define ONE_FACE "b1.eJxLyi_NS05VKE5OzUtVMOTKzU9JVUhLTE4t5iouSCzPUzDQMzIFEqYKhkASiBUMuACvvw5C"

static void paste(const char *text) {
    toy_send(toy, (InputEvent){EVENT_PASTE, .text = text});
}

static const char *link_to(const char *text, size_t size) {
    links_copy(&toy->session->links, &(Bytes){(char *)text, size}, &toy->shell->notices);
    toy_frame(toy, 0);
    return toy->result.copied ? test_text("%s", toy->result.copied) : NULL;
}

static const char *code_of(const char *text, size_t size) {
    Packing packing = {0};
    Bytes link = {0};
    packing_pack(&packing, &(Bytes){(char *)text, size}, size + 100);
    link_write(&link, "", &packing.result);
    array_free(&packing.result);
    return test_keep(link.items);
}

TEST(a_code_is_base64url_without_padding) {
    const char *const cases[][2] = {{"", "b1."},
                                    {"f", "b1.Zg"},
                                    {"fo", "b1.Zm8"},
                                    {"foo", "b1.Zm9v"},
                                    {"foobar", "b1.Zm9vYmFy"},
                                    {"\xfb\xff\xfe", "b1.-__-"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Bytes link = {0}, back = {0};
        Error error;
        link_write(&link, "", &(Bytes){(char *)cases[i][0], strlen(cases[i][0])});
        assert_string_equal(test_keep(link.items), cases[i][1]);
        assert_true(link_read(link.items, 0, &back, &error));
        array_push(&back, '\0');
        assert_string_equal(test_keep(back.items), cases[i][0]);
    }
}

TEST(a_link_opens_however_it_was_pasted) {
    const char *const forms[] = {ONE_FACE,
                                 " \t" ONE_FACE "\r\n",
                                 "https://example.org/toy/index.html?a=1#" ONE_FACE,
                                 "Look at this: <file:///a b/index.html#" ONE_FACE ">.",
                                 "\u201C" ONE_FACE "\u201D\u00A0",
                                 test_text("> x#%.2s\n> %.20s\r\n> %s", ONE_FACE, &ONE_FACE[2], &ONE_FACE[22]),
                                 "https://example.org/?a=1#" ONE_FACE "?utm_source=x&utm_medium=e%20mail",
                                 "https://example.org/#" ONE_FACE "&fbclid=1#x",
                                 "https://example.org/#" ONE_FACE "%3Futm_source%3Dx",
                                 "#4 is https://example.org/#" ONE_FACE "/#:~:text=a",
                                 test_text("#%.20s%%0D%%0A%%20%s%%E2%%80%%9D%%3E", ONE_FACE, &ONE_FACE[20]),
                                 "<iframe title=\"a &#38; b\" src=\"https://example.org/#" ONE_FACE "\"></iframe>",
                                 "Open https://example.org/#" ONE_FACE ". Thanks, Ms B",
                                 "https://example.org/#" ONE_FACE " see you on Monday",
                                 ONE_FACE "\n\n-- \nGr\u00FC\u00DFe https://example.org/school",
                                 test_text("#%.33s\n%.33s\n%s\nSee you", ONE_FACE, &ONE_FACE[33], &ONE_FACE[66]),
                                 "\nbounce scene 1\nmode faces\nspawn 0.25 0.5 1 0.1 0 0\n"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        begin("");
        paste(forms[i]);
        assert_int_equal(count(), 1);
        assert_vec3(frame_body(frame(), 0, 1).position, 0.25, 0.5, 0, 0);
        finish();
    }
}

TEST(a_link_carries_any_file_that_can_be_dropped) {
    const char *tank = file_read(project_file("etc/school.in"));
    begin("");
    toy_drop(toy, project_file("etc/school.in"));
    const char *dropped = world_text();
    finish();
    begin("--set files.page=https://example.org/toy#old");
    const char *link = link_to(tank, strlen(tank));
    assert_memory_equal(link, "https://example.org/toy#b1.", strlen("https://example.org/toy#b1."));
    paste(link);
    assert_world(dropped);
    const char *folder = test_text("%s", toy->session->links.folder);
    assert_true(file_exists(folder));
    finish();
    assert_false(file_exists(folder));
}

TEST(a_bad_link_gets_a_message_and_changes_nothing) {
    char *blanks = memset(test_keep(malloc(MAX_LINK_FILE_BYTES + 1)), '\n', MAX_LINK_FILE_BYTES + 1);
    const char *faulty = "bounce scene 1\nmode faces\nclear\nspawn %s%n <b>\n";
    const char *const cases[][2] = {
        {"", "not a link"},
        {"https://example.org/", "not a link"},
        {"b2.AAAA", "newer bounce"},
        {"b1.", "damaged or cut short"},
        {test_text("%.*s", (int)strlen(ONE_FACE) - 3, ONE_FACE), "damaged or cut short"},
        {ONE_FACE "AAAA", "damaged or cut short"},
        {test_text("%.20s_%s", ONE_FACE, &ONE_FACE[21]), "damaged or cut short"},
        {"b1.AA%AA", "damaged or cut short"},
        {test_text("b1.%0*d", MAX_LINK_PACKED_BYTES * 4 / 3 + 2, 0), "limit of 700000 bytes, packed"},
        {code_of(blanks, MAX_LINK_FILE_BYTES + 1), "limit of 8000000 bytes, unpacked"},
        {code_of(blanks, MAX_LINK_FILE_BYTES), ":1: is not a"},
        {code_of(faulty, strlen(faulty)), ":4: "}};
    begin("");
    make_face(0, 0, "1 0.1 0 0");
    const char *before = world_text();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        paste(cases[i][0]);
        assert_contains(remark(), cases[i][1]);
        assert_world(before);
    }
    assert_null(link_to(blanks, MAX_LINK_FILE_BYTES + 1));
    assert_contains(remark(), "too large for a link");
}

TEST(a_paste_goes_to_the_field_that_is_being_typed_in) {
    begin("");
    tap("F4");
    toy_press(toy, "Save files in");
    paste(ONE_FACE "\nmore");
    tap("Enter");
    assert_string_equal(toy->model->settings->preferences.files.folder, ONE_FACE);
    assert_int_equal(count(), 0);
}

TEST(the_share_button_copies_the_world_exactly) {
    begin("");
    toy_drop(toy, project_file("etc/scenes/8-pinball.scene"));
    toy_play(toy, 50);
    tap("U");
    const char *shared = world_text();
    toy_press(toy, "Share");
    toy_press(toy, "Copy a link");
    const char *link = test_text("%s", toy->result.copied);
    assert_contains(toy->result.copy_news, "Copied a code");
    assert_null(strstr(remark(), "Copied")); /* until the system says that it has been */
    toy_send(toy, (InputEvent){EVENT_NEWS, .text = test_text("%s", toy->result.copy_news)});
    assert_contains(remark(), "Copied a code");
    finish();
    begin("");
    paste(link);
    assert_world(shared);
}

TEST(a_frame_for_a_site_holds_the_link_and_keeps_text_as_text) {
    begin("");
    paste("bounce scene 3\nmode faces\ntitle A \"<b>\"\nspawn 0.25 0.5 1 0.1 0 0\n");
    toy_press(toy, "Share");
    toy_press(toy, "Embed in a site");
    assert_null(toy->result.copied);
    assert_contains(remark(), "Links go to");
    session_set(toy->session, "files.page myschool/bounce");
    toy_press(toy, "Embed in a site");
    assert_null(toy->result.copied);
    session_set(toy->session, "files.page https://example.org/?a=1&b=2");
    toy_press(toy, "Embed in a site");
    assert_contains(toy->result.copied, "<iframe title=\"bounce: A &#34;&#60;b&#62;&#34;\" ");
    assert_contains(toy->result.copied,
                    " allow=\"clipboard-write; fullscreen\" src=\"https://example.org/?a=1&#38;b=2#b1.");
    toy_key(toy, "Ctrl+C", true);
    assert_memory_equal(toy->result.copied, "https://example.org/?a=1&b=2#b1.", 32);
}

static const char *copied_link(void) {
    toy_key(toy, "Ctrl+C", true);
    assert_non_null(toy->result.copied);
    return test_text("%s", toy->result.copied);
}

TEST(a_link_to_an_unchanged_shipped_scene_is_its_name) {
    /* People keep links, so a name must never go. */
    char *names =
        test_text("carts inelastic glancing bouncing-ball boyle adiabatic maxwell diffusion galton cradle billiards "
                  "mystery-mass exploding-carts sticking-pucks projectile charles gay-lussac more-particles "
                  "two-gases-mix skate-park pendulum ballistic-pendulum "
                  "double-pendulum pendulum-wave chain-reaction "
                  "brownian two-gases generations crowd marble-run pinball starburst kaleidoscope swarm hunter reef "
                  "sardines wave cannonball ball-pit");
    begin("--set=files.page=https://example.org/");
    while (*names) {
        const char *name = text_take_word(&names);
        paste(test_text("Try this: <https://example.org/#scene.%s>.", name));
        toy_play(toy, 2);
        assert_string_equal(copied_link(), test_text("https://example.org/#scene.%s", name));
    }
    paste("https://example.org/#scene.galton\nThanks, Ms B");
    assert_contains(copied_link(), "#scene.galton");
    paste("https://example.org/#scene.ball-\npit is for Monday");
    assert_contains(copied_link(), "#scene.ball-pit");
    paste("scene.nothing at all");
    assert_contains(remark(), "'nothing', that this bounce does not have");
    tap("G Ctrl+Z");
    assert_contains(copied_link(), "#scene.ball-pit");
    tap("V");
    assert_contains(copied_link(), "#b1.");
}

TEST(a_link_holds_the_pause_the_pace_and_the_instruments) {
    for (int pauses = 0; pauses < 2; pauses++) {
        begin("");
        make_face(0, 0, "1 0.1 0.3 0");
        tap(pauses ? "Space V [" : "V [");
        toy_press(toy, "Measure");
        const char *link = copied_link();
        begin("--set=lab.wait=on --set=lab.table=on");
        paste(link);
        assert_true(toy->shell->pacer.paused == pauses && toy->shell->pacer.doublings == -1);
        assert_true(setting("lab.arrows") && setting("lab.plots") && !setting("lab.table"));
    }
}

TEST(a_squeezed_gas_travels_exactly_in_a_link_that_a_chat_takes) {
    begin("");
    drop_scene("mode faces\nset faces.contacts off\nset faces.wall_temperature 0.5\nset lab.wait on\n"
               "fill 1000 0.01 1");
    const char *start = world_text();
    tap("Space");
    toy_play(toy, 100);
    tap("Ctrl+P");
    toy_click(toy, at(0, 0));
    toy_play(toy, 100);
    const char *shared = world_text(), *link = copied_link();
    assert_below(strlen(link), 1000);
    begin("");
    paste(link);
    assert_world(shared);
    toy_press(toy, "Restart");
    assert_world(start);
    finish_and_replay();
}

/* The order of the faces means nothing. */
static const char *sorted_world(void) {
    file_write("world.txt", world_text());
    return run_well("sort world.txt");
}

TEST(a_recipe_is_exact_after_any_mix_of_edits_and_going_back) {
    const char *const starts[] = {"--set=faces.fill=40", "balls 40", "spheres 40"};
    const char *const keys[] = {"G", "S", "Ctrl+Z", "Ctrl+Y", "Shift+R", ",",      "Space", "Space",
                                "=", "8", "9",      "5",      "Ctrl+F",  "Ctrl+L", "6"};
    Random random = random_stream(23, 0);
    for (int round = 0; round < 12; round++) {
        begin(starts[round < 8 ? 0 : round % 2 + 1]);
        for (int step = 0; step < 40; step++) {
            double half = 0.9 * frame()->mode->framing.half.x;
            Vec2 from = at(random_between(&random, -half, half), random_between(&random, -half, half));
            if (random_bits(&random) % 2)
                tap(keys[random_bits(&random) % COUNT_OF(keys)]);
            else
                toy_drag(toy, from, random_bits(&random) % 2 ? from : vec2_add(from, (Vec2){30, 20}));
            toy_play(toy, (int)(random_bits(&random) % 4));
        }
        Bytes text = {0};
        CommandSink sink = command_text_sink(&text);
        assert_non_null(frame()->origin.recipe.lines);
        recipe_send(&frame()->origin.recipe, sink);
        array_push(&text, '\0');
        const char *made = sorted_world();
        drop_scene(test_text("mode %s\n%s", mode_shown(), (char *)test_keep(text.items)));
        assert_string_equal(sorted_world(), made);
    }
}

TEST(a_recipe_of_another_version_loses_nothing_that_was_built) {
    begin("");
    paste("bounce scene 3 1.2.9\nmode faces\nspawn 0 0 1 0.1 0 0\nrun 5\nwall -1 0 1 0\nremove 7\n");
    assert_true(count() == 1 && fixtures() == 1 && fabs(body(0).position.y) >= 0.1);
    assert_contains(remark(), "recorded by bounce 1.2.9");
}

TEST(the_ticks_of_a_scene_stop_at_their_budget) {
    Timeline timeline;
    Error error;
    Settings settings = settings_defaults();
    timeline_init(&timeline, &settings.rules, 1, 0, true);
    assert_true(timeline_apply(&timeline, &(Command){COMMAND_SCENE}, &error));
    timeline.opening.work = 4e8 - 1000 * LOOKS_TO_TICK; /* in place of four seconds of them */
    assert_true(timeline_apply(&timeline, &(Command){COMMAND_RUN, .numbers = {900}}, &error));
    assert_false(timeline_apply(&timeline, &(Command){COMMAND_RUN, .numbers = {900}}, &error));
    assert_contains(error.text, "too much work to open");
    assert_below(timeline.shown->history.age, 1002);
    timeline_free(&timeline);
}
