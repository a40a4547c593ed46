/* What every test includes: cmocka, a way to declare a test, and a few more assertions.
 * Each test runs in an empty folder of its own, with the programs under test on its PATH. The toy's state and
 * settings folders are inside it, under .state and .config. */
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "base/vec.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

void tests_add(const char *file, const char *name, CMUnitTestFunction function);

#define TEST(name)                                                                                                     \
    static void name(void);                                                                                            \
    static void name##_entry(void **state) {                                                                           \
        (void)state;                                                                                                   \
        name();                                                                                                        \
    }                                                                                                                  \
    __attribute__((constructor)) static void name##_add(void) {                                                        \
        tests_add(__FILE__, #name, name##_entry);                                                                      \
    }                                                                                                                  \
    static void name(void)

/* Unlike cmocka's own, this one tells the linter that it does not return. */
#define FAIL(...)                                                                                                      \
    do {                                                                                                               \
        fail_msg(__VA_ARGS__);                                                                                         \
        abort();                                                                                                       \
    } while (0)

#define assert_near(value, expected, tolerance) check_near(value, expected, tolerance, #value, __FILE__, __LINE__)
#define assert_below(value, limit) check_below(value, limit, #value, __FILE__, __LINE__)
#define assert_above(value, limit) check_below(-(double)(value), -(double)(limit), "-(" #value ")", __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
#define assert_vec3(value, x, y, z, tolerance) assert_near(vec3_length(vec3_sub(value, (Vec3){x, y, z})), 0, tolerance)
#define assert_vec2(value, x, y, tolerance) assert_vec3(vec3_from_vec2(value), x, y, 0, tolerance)

void check_near(double value, double expected, double tolerance, const char *what, const char *file, int line);
void check_below(double value, double limit, const char *what, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

/* Memory from malloc that is freed when the test ends. Returns it. */
void *test_keep(void *memory);
/* As sprintf, into such memory. */
char *test_text(const char *format, ...) PRINTF_LIKE(1);
/* A path inside the project. The shell knows its top as $PROJECT. */
char *project_file(const char *name);
/* Has a function called when the test ends, even if it fails. */
void test_finally(void (*tidy)(void));

static inline void skip_if_sanitized(void) {
#ifdef SANITIZED
    skip();
#endif
}
