/* Where the toy must agree with the system: home folders, video players, OpenMP and the loader. */
#include "e2e/desktop.h"

TEST(tilde_is_the_home_folder_for_saved_files) {
    run_well("mkdir -p home/kept");
    desktop_start("us", "--size 300x300");
    desktop_quit();
    const char *home = test_text("%s", getenv("HOME") ? getenv("HOME") : "");
    setenv("HOME", await("echo \"$PWD/home\""), 1);
    desktop_launch("--size 300x300 --set 'files.folder=~/kept'");
    setenv("HOME", home, 1);
    run_well("xdotool key f F5 F12");
    await("test -f home/kept/bounce-0001.scene -a -f home/kept/bounce-0001.png");
    run_well("xdotool key c F9");
    assert_above(desktop_quit().count, 0);
}

TEST(tilde_is_the_home_folder_for_the_font) {
    const char *command = "HOME=$PWD/home bounce --headless --set 'hud.font=~/mine.bdf' --shot shot.png";
    assert_contains(run("%s", command).err, "/home/mine.bdf: is missing");
    Ran ran = run("mkdir home && cp \"$PROJECT/fonts/bounce.bdf\" home/mine.bdf && %s", command);
    assert_string_equal(ran.err, "");
    assert_int_equal(ran.status, 0);
}

TEST(mp4_is_tagged_and_keeps_its_colours) {
    run_well("bounce --headless --seconds 0.2 --size 160x120 " BARE "--set colours.background=#20c040 --video v.mp4");
    assert_string_equal(run_well("ffprobe -v error -show_entries stream=color_range,color_space,color_transfer,"
                                 "color_primaries -of csv=p=0 v.mp4"),
                        "tv,bt709,iec61966-2-1,bt709\n");
    run_well("ffmpeg -v error -i v.mp4 -frames:v 1 -pix_fmt rgb24 frame.png");
    Colour seen = image_at(image_load("frame.png"), 80, 60);
    assert_vec3(((Vec3){seen.red, seen.green, seen.blue}), 0x20, 0xC0, 0x40, 6); /* the wrong matrix is 20 out */
}

#ifdef _OPENMP

/* OpenMP prints a line for each thread. */
#define TELLING "SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy OMP_DISPLAY_AFFINITY=true OMP_AFFINITY_FORMAT="
#define THREADED_RUN "bounce balls 5000 --seconds 0.05 --size 100x100"

/* In a window a tick and a picture that run at once may each take half. */
TEST(omp_num_threads_is_honoured_unless_threads_is_given) {
    const char *const cases[][3] = {{"--headless", "team 1", "team 3\n"},
                                    {"", "team [12]", "team 3\n"},
                                    {"--headless --threads 5", "team 1", "team 5\n"},
                                    {"--threads 5", "team [13]", "team 5\n"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(run_well("OMP_NUM_THREADS=3 " TELLING "'team %%N' " THREADED_RUN
                                     " %s 2>&1 | grep -vx '%s' | sort -u",
                                     cases[i][0], cases[i][1]),
                            cases[i][2]);
}

TEST(bound_threads_keep_their_own_cores) {
    if (strtol(run("nproc").out, NULL, 10) < 2)
        skip();
    const char *cores = run_well("OMP_PROC_BIND=true " TELLING "'on %%A' " THREADED_RUN
                                 " --threads 2 --dump bound 2>&1 | grep '^on' | sort -u | wc -l");
    assert_int_equal(strtol(cores, NULL, 10), 2);
    run_well(THREADED_RUN " --headless --seed 1 --dump free && OMP_PROC_BIND=true " THREADED_RUN
                          " --headless --seed 1 --dump - | cmp - free");
}

#endif

TEST(starts_through_the_loader) {
    Ran loader = run("ldd \"$(command -v bounce)\" | grep -o '/[^ ]*/ld-[^ ]*' | head -n 1 | tr -d '\\n'");
    if (!*loader.out)
        skip();
    run_well("bounce boids --headless --seed 1 --seconds 0.1 --dump direct");
    const char *const ways[] = {"--headless", "--size 100x100"};
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        run_well("ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 " /* it would take the loader's memory for ours */
                 "SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy %s \"$(command -v bounce)\" boids %s --seed 1 "
                 "--seconds 0.1 --dump - | cmp - direct",
                 loader.out, ways[i]);
}
