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
        assert_true(link_read(link.items, &back, &error));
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
        {"b1.AA%AA", "damaged at character 6"},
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
    toy_press(toy, "Folder");
    paste(ONE_FACE "\nmore");
    tap("Enter");
    assert_string_equal(toy->model->settings->preferences.files.folder, ONE_FACE);
    assert_int_equal(count(), 0);
}

TEST(the_share_button_copies_the_world_exactly) {
    begin("");
    toy_drop(toy, project_file("etc/scenes/8-pinball.scene"));
    toy_play(toy, 50);
    const char *shared = world_text();
    toy_press(toy, "Share");
    toy_press(toy, "Copy a link");
    const char *link = test_text("%s", toy->result.copied);
    assert_contains(remark(), "Copied a code");
    finish();
    begin("");
    paste(link);
    assert_world(shared);
}
