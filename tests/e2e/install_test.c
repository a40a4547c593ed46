/* Building and installing as a stranger would, from a tarball. */
#include "harness/files.h"

#define MAKE "env -u MAKEFLAGS -u MFLAGS -u BUILD -u BIN make -s -j2 CFLAGS=-O0 "
#define IN_A_WINDOW "SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy XDG_CONFIG_HOME=\"$PWD/config\" "

#define BUILD_AGAINST_IT                                                                                               \
    "export PKG_CONFIG_PATH=\"$PWD/lib/pkgconfig\"; cc -Wall -Wextra -Wpedantic -Werror %s $(pkg-config --cflags "     \
    "--libs bounce) -lm"

/* It has a name of the engine's own, asks for more than there is, and goes on with another world. */
static const char greedy_program[] =
    "#include <bounce.h>\n#include <stdio.h>\nint faces_tick;\n"
    "int main(void) { BounceWorld *a, *b; BounceCrowd crowd = bounce_default_crowd(1000000);\n"
    "bounce_create(2, 2, 1, &a); puts(bounce_status_text(bounce_add_crowd(a, &crowd)));\n"
    "puts(bounce_status_text(bounce_step(a))); bounce_destroy(a); crowd.count = 10;\n"
    "return bounce_create(2, 2, 1, &b) || bounce_add_crowd(b, &crowd) || bounce_step(b); }\n";

/* From another folder, as the tree may be moved whole. */
static void check_library(void) {
    run_well("cp -R 'my root/opt/toy/lib' 'my root/opt/toy/include' 'my root/opt/toy/share/doc/bounce/examples' .");
    assert_string_equal(run_well(BUILD_AGAINST_IT " && ./a.out", "examples/cradle.c"),
                        "face 0 hits face 1 at x = -0.1 m\nface 1 hits face 2 at x = 0.1 m\n"
                        "face 2 hits face 3 at x = 0.3 m\nface 3 hits face 4 at x = 0.5 m\nface 4 leaves at 1 m/s\n");
    const char *law = run_well(BUILD_AGAINST_IT " && ./a.out", "examples/gas.c");
    assert_near(strtod(law + strlen("P A / N kT ="), NULL), 1, 0.025);
    /* 4 sqrt(L / g) K(sin 30 degrees), where K is 1.68575 */
    assert_contains(run_well(BUILD_AGAINST_IT " && ./a.out", "examples/pendulum.c"), "period 2.153 s");
#ifdef __linux__
    file_write("greedy.c", greedy_program);
    assert_string_equal(run_well(BUILD_AGAINST_IT " && ulimit -v 60000 && ./a.out", "greedy.c"),
                        "memory has run out\nmemory has run out\n");
    assert_string_equal(run_well("nm -g --defined-only lib/libbounce.a | awk 'NF == 3 && $3 !~ /^bounce_/'"), "");
    assert_string_equal(run_well("nm -u lib/libbounce.a | awk '$2 ~ /exit|abort|assert|printf|SDL|omp/'"), "");
    assert_string_equal(run_well("size -A lib/libbounce.a | awk '($1 == \".data\" || $1 == \".bss\") && $2 > 0'"), "");
#endif
}

/* Installs from the folder `source`, removes that, and uses the toy. */
static void check_installs(void) {
    run_well(MAKE "-C source install DESTDIR=\"$PWD/my root\" PREFIX=/opt/toy && mkdir keep && cp -R source/Makefile "
                  "source/etc source/docs keep && rm -rf source");
    run_well("cd 'my root/opt/toy' && test -x bin/fishtank && cd share && ls man/man6/bounce.6 man/man1/fishtank.1 "
             "applications/bounce.desktop icons/hicolor/scalable/apps/bounce.svg bounce/scenes/1-cradle.scene");
    const char *program = IN_A_WINDOW "'my root/opt/toy/bin/bounce'";
    assert_above(dump_parse(run_well("%s boids --headless --dump -", program)).count, 50);
    assert_false(file_exists("config"));
    run_well("%s --seconds 0.05", program);
    assert_string_equal(file_read("config/bounce/parameters.txt"), "1.0 0.1 0.3 0.2\n");
    file_write("config/bounce/parameters.txt", "1 0.25 0 0");
    assert_near(
        dump_parse(run_well("echo '0 click 0 0' | %s --script - --seconds 0.05 --dump -", program)).rows[0].radius,
        0.25, 0);
    assert_contains(run_well("%s --help", program), "/config/bounce");
    check_library();
    run_well(MAKE "-C keep uninstall DESTDIR=\"$PWD/my root\" PREFIX=/opt/toy");
    assert_string_equal(run_well("find 'my root' -type f"), "");
}

TEST(installs_from_the_tarball) {
    skip_if_sanitized(); /* it builds its own programs, so a second run would learn nothing */
    run_well(MAKE "-C \"$PROJECT\" dist DIST=\"$PWD\" && tar xzf bounce-*.tar.gz && mv bounce-*/ source");
    check_installs();
}

TEST(tarball_holds_all_that_a_clone_does) {
    if (!file_exists(project_file(".git")))
        skip();
    run_well(MAKE "-C \"$PROJECT\" dist DIST=\"$PWD\" && tar tzf bounce-*.tar.gz | cut -d/ -f2- >packed");
    assert_string_equal(run_well("git -C \"$PROJECT\" ls-files | grep -vxFf packed"), ".gitignore\n");
}

TEST(make_names_the_missing_packages) {
    Ran ran =
        run("PKG_CONFIG_LIBDIR=/nowhere PKG_CONFIG_PATH= " MAKE "-C \"$PROJECT\" BUILD=\"$PWD/build\" BIN=\"$PWD\"");
    assert_int_not_equal(ran.status, 0);
    assert_contains(
        ran.err,
        "Missing packages: libsdl2-dev libsdl2-ttf-dev libfontconfig-dev libharfbuzz-dev libinih-dev libpng-dev");
    assert_contains(ran.err, "brew install");
}

TEST(make_says_when_sdl_ttf_is_too_old) {
    file_write("SDL2_ttf.pc", "Name: SDL2_ttf\nDescription: old\nVersion: 2.0.15\n");
    Ran ran =
        run("PKG_CONFIG_PATH=\"$PWD:$PKG_CONFIG_PATH\" " MAKE "-C \"$PROJECT\" BUILD=\"$PWD/build\" BIN=\"$PWD\"");
    assert_int_not_equal(ran.status, 0);
    assert_contains(ran.err, "SDL2_ttf is version 2.0.15 here, and bounce needs 2.20 or newer");
}

TEST(make_plans_the_same_objects_before_the_compiler_is_installed) {
    const char *plan = MAKE "-n -C \"$PROJECT\" BUILD=\"$PWD/build\" BIN=\"$PWD\" deps all";
    const char *objects = "grep -o '[^ ]*[.]o\\>' | sort -u";
    const char *expected = run_well("%s | %s", plan, objects);
    assert_contains(expected, "/raster_lanes.o\n");
    assert_string_equal(run_well("%s CC=not-yet-installed | %s", plan, objects), expected);
}
