#include "unit/toy_rig.h"

#include "timeline/scene_writer.h"

Toy *toy;

void finish(void) {
    Toy *closing = toy;
    toy = NULL;
    if (closing)
        toy_close(closing);
}

void finish_and_forget(void) {
    finish();
    remove(".state/bounce/settings.txt");
}

static void begin_with(Toy *(*open)(const char *const *), const char *seed, const char *more) {
    enum { MOST_WORDS = 32 };
    const char **line = test_keep(memory_zeroed(MOST_WORDS * sizeof *line));
    char *rest = test_text("bounce --size=1280x720 %s --params=p.txt --settings=s.ini --record=run.txt --dump=live.csv "
                           "--set=window.fit=off %s",
                           seed, more);
    for (int i = 0; *rest && i + 1 < MOST_WORDS; i++)
        line[i] = text_take_word(&rest);
    finish();
    file_write("p.txt", "1 0.1 0 0\n");
    file_write("s.ini", "[faces]\nspin = on\ngravity = 0\n");
    toy = open(line);
    test_finally(finish);
}

void begin(const char *more) {
    begin_with(toy_open, "--seed=1", more);
}

void begin_without_a_seed(void) {
    begin_with(toy_open, "", "");
}

void begin_threaded(const char *more) {
    begin_with(toy_open_threaded, "--seed=1", more);
}

void finish_and_replay(void) {
    size_t bodies = count();
    finish();
    file_write("p.txt", "spoilt");
    file_write("s.ini", "[faces]\ndensity = off\n");
    assert_int_equal(dump_parse(file_read("live.csv")).count, bodies);
    run_well("bounce --headless --params p.txt --settings s.ini --script run.txt --dump replay.csv && "
             "cmp replay.csv live.csv >&2");
}

double setting(const char *name) {
    const SettingEntry *entry = settings_named(name);
    double value = model_setting(toy->model, name);
    if (entry->kind == SETTING_RULE)
        assert_near(setting_number(&entry->setting, &frame()->rules), value, 0);
    return value;
}

const char *world_text(void) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    Frame present = *frame();
    present.origin.start = NULL;
    Viewing viewing = {settings_defaults().looks, .has_pace = true};
    memcpy(viewing.looks.of, model_looks(toy->model)->of, sizeof viewing.looks.of);
    scene_write(stream, &present, &viewing);
    fclose(stream);
    return test_keep(text);
}

void check_world(const char *expected, const char *file, int line) {
    const char *text = world_text();
    if (strcmp(text, expected) == 0)
        return;
    size_t start = 0;
    for (size_t i = 0; text[i] == expected[i]; i++)
        start = text[i] == '\n' ? i + 1 : start;
    print_error("the world has \"%.*s\"; expected \"%.*s\"\n", (int)strcspn(text + start, "\n"), text + start,
                (int)strcspn(expected + start, "\n"), expected + start);
    _fail(file, line);
}

void make_face(double x, double y, const char *parameters) {
    file_write("p.txt", parameters);
    toy_click(toy, at(x, y));
}

void tap(const char *keys) {
    for (char *rest = test_text("%s", keys); *rest;)
        toy_tap(toy, text_take_word(&rest));
}

void drop_scene(const char *lines) {
    file_write("dropped.txt", test_text("bounce scene 1\n%s\n", lines));
    toy_drop(toy, "dropped.txt");
}

const char *my_worlds(void) {
    const char *titles = "";
    ShelfEntries entries = shelf_list(WORLDS);
    shelf_sort_newest_first(&entries);
    FOR_EACH (const ShelfEntry, entry, &entries)
        titles = test_text("%s%s%s", titles, *titles ? ", " : "", entry->title);
    array_free(&entries);
    return titles;
}

void open_exhibit(const char *title) {
    if (!is_on("gallery"))
        toy_press(toy, "Gallery");
    toy_play(toy, 2);
    if (!toy_find(toy, title) && toy_find(toy, "Show all"))
        toy_press(toy, "Show all");
    toy_press(toy, title);
}

size_t fixtures(void) {
    return ((const Faces *)frame()->world)->fixtures.count;
}

void draw_wall(double y) {
    size_t before = fixtures();
    tap("8");
    toy_drag(toy, at(-0.9, y), at(-0.6, y));
    tap("5");
    assert_int_equal(fixtures(), before + 1);
}

void reach(const char *label) {
    const char *const doors[] = {"More tools", "Pace", "Menu"};
    for (size_t i = 0; i < COUNT_OF(doors) && !toy_find(toy, label); i++)
        if (toy_find(toy, doors[i]))
            toy_press(toy, doors[i]);
    toy_press(toy, label);
}

void begin_on_a_phone(int width, int height, double ratio, const char *more) {
    begin(more);
    toy_send(toy, (InputEvent){EVENT_SIZE, .size = {(int)(width * ratio), (int)(height * ratio), {ratio, true}}});
}

void touch(Vec2 from, Vec2 to) {
    const InputKind kinds[] = {EVENT_POINTER_MOVE, EVENT_POINTER_DOWN, EVENT_POINTER_MOVE, EVENT_POINTER_UP,
                               EVENT_POINTER_LEAVE};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        toy_send(toy, (InputEvent){kinds[i], .pointer = {i < 2 ? from : to, BUTTON_LEFT, true}});
}

const char *words(void) {
    toy_places(toy);
    const Bytes *text = &toy->shell->ui.words->text;
    return test_text("%s", text->count > 0 ? text->items : "");
}
