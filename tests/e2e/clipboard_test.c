/* Links through the system's clipboard, in a real window. */
#include "e2e/desktop.h"

TEST(a_copied_link_can_be_pasted) {
    desktop_start("us", BARE "--size 600x600");
    desktop_click(150, 150);
    run_well("xdotool key ctrl+c c");
    assert_null(strstr(desktop_scene(), "\nface "));
    run_well("xdotool key ctrl+v");
    desktop_scene();
    Dump dump = desktop_quit();
    assert_int_equal(dump.count, 1);
    check_face(dump.rows[0], -0.5, 0.5, 0.1);
}
