/* The main of the test programs: PROGRAM BIN [WORD]. BIN is the folder of bounce and fishtank, and WORD picks the
 * tests that have it in their name or their file's. Run it from the top of the project.
 * The tests run side by side, in a process for each core, or as many as TEST_JOBS says. */
#include "harness/check.h"

#include "base/caps.h"
#include "base/dispatch.h"
#include "base/threads.h"
#include "support/process.h"
#include "support/toy.h"

#include <fcntl.h>
#include <ftw.h>
#include <sys/wait.h>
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
    setenv("XDG_DATA_HOME", test_text("%s/.data", scratch), 1);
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

/* What cmocka prints goes to the file that is now standard output. It is passed on only if there is more to say than
 * that the test has passed. */
static bool run_one(const struct CMUnitTest *test, FILE *report) {
    char said[BUFSIZ] = "";
    double began = seconds_now();
    bool has_passed = _cmocka_run_group_tests(test->name, test, 1, NULL, NULL) == 0;
    fflush(stdout);
    bool has_text = pread(STDOUT_FILENO, said, sizeof said - 1, 0) > 0, is_skipped = strstr(said, "\nskip: ") != NULL;
    fprintf(report, "%s%-7s %5.1f s  %s\n", has_text && (!has_passed || is_skipped) ? said : "",
            !has_passed  ? "FAILED"
            : is_skipped ? "skipped"
                         : "ok",
            seconds_now() - began, test->name);
    fflush(report);
    rewind(stdout);
    return ftruncate(STDOUT_FILENO, 0) == 0 && has_passed;
}

/* Takes the numbers of tests from a pipe until it is empty. Returns the status for its process. */
static int run_tests_from(int queue) {
    FILE *report = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w"), *said = tmpfile();
    bool good = report && said && dup2(fileno(said), STDOUT_FILENO) >= 0;
    for (uint16_t number; report && read(queue, &number, sizeof number) == sizeof number;)
        good &= run_one(&entries.items[number].test, report);
    if (report)
        fclose(report);
    if (said)
        fclose(said);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* Returns how many it has chosen. */
static int queue_tests(const char *word, int queue) {
    int chosen = 0;
    for (uint16_t number = 0; number < (uint16_t)entries.count; number++)
        if (strstr(entries.items[number].file, word) || strstr(entries.items[number].test.name, word))
            chosen += write(queue, &number, sizeof number) == sizeof number;
    return chosen;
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
    setenv("FONTCONFIG_FILE", test_text("%s/tests/no-fonts.conf", project), 1);
    unsetenv("WAYLAND_DISPLAY");
    toy_fail = fail_test;
    cmocka_set_message_output(CM_OUTPUT_SUBUNIT); /* the briefest, and all on standard output */

    int queue[2];
    if (pipe(queue) != 0)
        return 2;
    int chosen = queue_tests(argc > 2 ? argv[2] : "", queue[1]);
    close(queue[1]);
    const char *jobs = getenv("TEST_JOBS");
    long processes = jobs ? strtol(jobs, NULL, 10) : sysconf(_SC_NPROCESSORS_ONLN), passed = 0;
    for (long i = 0; i < processes; i++)
        if (fork() == 0)
            return run_tests_from(queue[0]);
    for (int status; wait(&status) > 0;)
        passed += status == 0;
    bool good = passed > 0 && passed == processes;
    printf("%s: %d tests, %s\n", argv[0], chosen, good ? "all passed" : "NOT all passed");
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
