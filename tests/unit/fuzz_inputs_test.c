/* The fuzzers' starting inputs, and every input with which one has found a fault. */
#include "harness/files.h"

#include "fuzz/targets.h"

#include <glob.h>
#include <sys/stat.h>

TEST(kept_fuzz_inputs_break_no_promise) {
    glob_t found;
    assert_int_equal(glob(project_file("tests/fuzz/inputs/*/*"), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *path = found.gl_pathv[i];
        struct stat status;
        assert_int_equal(stat(path, &status), 0);
        const char *bytes = file_read(path);
        *strrchr(path, '/') = '\0';
        FuzzTarget *target = fuzz_target_named(strrchr(path, '/') + 1);
        assert_non_null(target);
        target((const uint8_t *)bytes, (size_t)status.st_size);
    }
    globfree(&found);
}
