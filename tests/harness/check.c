/* The main of the test programs: PROGRAM BIN [WORD]. BIN is the folder of bounce and fishtank, and WORD picks the
 * tests that have it in their name or their file's. Run it from the top of the project. */
#include "harness/check.h"

#include "base/caps.h"
#include "base/dispatch.h"
#include "base/threads.h"
#include "support/toy.h"

#include <ftw.h>
#include <unistd.h>

typedef struct {
    const char *file;
    struct CMUnitTest test;
} Entry;

typedef void (*Tidy)(void);

static ARRAY(Entry) entries;
static ARRAY(void *) kept;
static ARRAY(Tidy) tidies;
static char project[MAX_PATH_BYTES], scratch[MAX_PATH_BYTES];

void *test_keep(void *memory) {
    array_push(&kept, memory);
    return memory;
}

char *test_text(const char *format, ...) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stream, format, arguments);
    va_end(arguments);
    fclose(stream);
    return test_keep(text);
}

char *project_file(const char *name) {
    return test_text("%s/%s", project, name);
}

void test_finally(Tidy tidy) {
    array_push(&tidies, tidy);
}

void check_near(double value, double expected, double tolerance, const char *what, const char *file, int line) {
    if (fabs(value - expected) <= tolerance)
        return;
    print_error("%s is %.17g; expected %.17g within %g\n", what, value, expected, tolerance);
    _fail(file, line);
}

void check_below(double value, double limit, const char *what, const char *file, int line) {
    if (value < limit)
        return;
    print_error("%s is %.17g; expected less than %.17g\n", what, value, limit);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part))
        return;
    print_error("found no \"%.400s\" in \"%.500s\"\n", part, text);
    _fail(file, line);
}

static void fail_test(const char *cause) {
    FAIL("%s", cause);
}

static int enter_scratch(void **state) {
    (void)state;
    const char *temporary = getenv("TMPDIR");
    text_format(scratch, sizeof scratch, "%s/bounce-test-XXXXXX", temporary ? temporary : "/tmp");
    threads_use(2);
    dispatch_force_plain(false);
    if (!mkdtemp(scratch))
        return -1;
    setenv("XDG_STATE_HOME", test_text("%s/.state", scratch), 1);
    setenv("XDG_CONFIG_HOME", test_text("%s/.config", scratch), 1);
    return chdir(scratch);
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static int leave_scratch(void **state) {
    (void)state;
    while (tidies.count > 0)
        tidies.items[--tidies.count]();
    while (kept.count > 0)
        free(kept.items[--kept.count]);
    return chdir(project) || nftw(scratch, remove_one, 16, FTW_DEPTH | FTW_PHYS);
}

void tests_add(const char *file, const char *name, CMUnitTestFunction function) {
    array_push(&entries, (Entry){file, {name, function, enter_scratch, leave_scratch, NULL}});
}

int main(int argc, char **argv) {
    char bin[MAX_PATH_BYTES];
    if (argc < 2 || !realpath(argv[1], bin) || !getcwd(project, sizeof project)) {
        fprintf(stderr, "usage: %s BIN [WORD]\n", argv[0]);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("PATH", test_text("%s:%s", bin, getenv("PATH")), 1);
    setenv("PROJECT", project, 1);
    unsetenv("WAYLAND_DISPLAY");
    toy_fail = fail_test;

    const char *word = argc > 2 ? argv[2] : "";
    ARRAY(struct CMUnitTest) chosen = {0};
    for (size_t i = 0; i < entries.count; i++)
        if (strstr(entries.items[i].file, word) || strstr(entries.items[i].test.name, word))
            array_push(&chosen, entries.items[i].test);
    int failures = _cmocka_run_group_tests(argv[0], chosen.items, chosen.count, NULL, NULL);
    array_free(&chosen);
    return failures > 0;
}
