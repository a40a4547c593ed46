/* That each check of tests/includes.sh and tests/calls.sh can fail. */
#include "harness/files.h"

TEST(include_against_the_layers_is_rejected) {
    skip_if_sanitized(); /* it runs only a script */
    const char *const cases[][3] = {
        {"base/vec.h", "#include \"space/box.h\"", "base may include only from"},
        {"sim/world.h", "#include \"formats/number.h\"", "sim may include only from"},
        {"draw/new.c", "#include \"sim/world.h\"", "draw may include only from"},
        {"draw/new.c", "#include \"draw/../sim/world.h\"", "draw may include only from"},
        {"widgets/new.c", "#include \"modes/mode.h\"", "widgets may include only from"},
        {"timeline/new.c", "#include \"widgets/ui.h\"", "timeline may include only from"},
        {"screens/new.c", "#include \"app/session.h\"", "screens may include only from"},
        {"other/new.c", "", "needs a place among the layers"},
        {"platform/new.h", "#include \"formats/command.h\"", "know nothing of worlds"},
        {"timeline/new.c", "#include \"platform/window.h\"", "nothing of windows"},
        {"app/new.c", "#include \"platform/desktop/keyboard.h\"", "is reached through the headers"},
        {"modes/balls/new.c", "#include \"modes/faces/faces_common.h\"", "may include from modes/faces/"},
        {"screens/new.c", "#include \"modes/boids/boids_picture.h\"", "may include from modes/boids/"},
        {"screens/new.c", "#include \"modes/common/solids.h\"", "is for the modes"},
        {"app/new.c", "extern const Mode balls_mode;", "may name a particular mode"},
        {"draw/new.c", "#include <SDL.h>", "SDL belongs in"},
        {"app/new.c", "#include <unistd.h>", "the system's headers belong in"},
        {"base/array.c", "#include \"base/sort.h\"", "in a circle"},
        {"base/new.c", "", "needs a header of its own"},
    };
    const char *check = "sh \"$PROJECT/tests/includes.sh\" src";
    run_well("mkdir -p src && cd \"$PROJECT/src\" && cp -R base space \"$OLDPWD/src\"");
    run_well("mkdir -p src/modes/faces src/modes/balls src/modes/boids && %s && mv src good", check);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ran ran = run("rm -rf src; cp -R good src; mkdir -p \"src/$(dirname %s)\"; cat >>src/%s <<'END'\n%s\nEND\n%s",
                      cases[i][0], cases[i][0], cases[i][1], check);
        assert_contains(ran.err, cases[i][2]);
        assert_int_equal(ran.status, 1);
    }
}

TEST(files_that_call_each_other_are_rejected) {
    run_well("echo 'void pong(void); void ping(void) { pong(); }' >ping.c && "
             "echo 'void ping(void); void pong(void) { ping(); }' >pong.c && cc -c ping.c pong.c");
    run_well("sh \"$PROJECT/tests/calls.sh\" ping.o");
    Ran ran = run("sh \"$PROJECT/tests/calls.sh\" ping.o pong.o");
    assert_contains(ran.err, "may not call each other");
    assert_int_equal(ran.status, 1);
}
