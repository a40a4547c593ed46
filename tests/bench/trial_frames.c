/* Whole frames of the real toy in a real window, paced at 60 a second. */
#include "bench/trial.h"

#include <unistd.h>

enum { WARMING_FRAMES = 12 }; /* in which the world is made, and the window and the fonts */

/* Both versions read the same script. */
static bool write_script(FILE *file, Question question) {
    if (strcmp(question.name, "faces") == 0) {
        fprintf(file, "0 fill %zu\n", question.count);
    } else if (strcmp(question.name, "large-faces") == 0) {
        for (int i = 0; i < (int)question.count; i++)
            fprintf(file, "0 spawn %g %g 1 0.2 0.3 0.2 15\n", 0.5 * (i & 3) - 0.75, 0.5 * (i >> 2) - 0.75);
    } else if (strcmp(question.name, "spheres") == 0) {
        fprintf(file, "0 mode spheres\n0 set spheres.gravity 0.5\n0 set spheres.count %zu\n", question.count);
    } else if (strcmp(question.name, "balls") == 0) {
        fprintf(file, "0 mode balls\n0 set balls.speed 1\n0 set balls.count %zu\n", question.count);
    } else if (strcmp(question.name, "boids") == 0 || strcmp(question.name, "nearest") == 0) {
        Boids flock;
        scene_of_boids(&flock, question.count, strcmp(question.name, "boids") == 0 ? 0 : 16);
        TankModel m = flock.model;
        fprintf(file,
                "0 mode boids\n0 set boids.fear off\n0 clear\n0 tank %g %g %g %g %g %g %g %g %g %.17g\n0 fill %zu\n",
                m.size, m.radius, m.num_neighbors, m.mass, m.collision, m.centering, m.matching, m.hunger, m.damping,
                m.dt, question.count);
        boids_free(&flock);
    } else {
        return false;
    }
    return true;
}

/* Prints the median and then the 99th percentile, in milliseconds. The first further word is the size of the window,
 * and the others go to the toy; but with "strict" it gives up as soon as over 1 % of the frames are sure to be late. */
bool trial_frames(Question question) {
    char script[] = "/tmp/bounce-frames-XXXXXX";
    FILE *file = fdopen(mkstemp(script), "w");
    bool is_known = file && write_script(file, question) && question.more[0];
    if (file)
        fclose(file);
    bool is_strict = is_known && question.more[1] && strcmp(question.more[1], "strict") == 0;
    if (is_known)
        screen_open((const char *[]){"bounce", "--seed", "1", "--script", script, "--size", question.more[0],
                                     is_strict ? NULL : question.more[1], NULL});
    unlink(script);
    if (!is_known)
        return false;
    DoubleArray times = {0};
    array_reserve(&times, (size_t)question.ticks);
    for (int frame = -WARMING_FRAMES, late = 0; frame < question.ticks; frame++) {
        double began = seconds_now();
        screen_frame();
        double seconds = seconds_now() - began;
        if (frame >= 0)
            array_push(&times, 1000 * seconds);
        late += frame >= 0 && seconds > TICK_SECONDS;
        if (is_strict && late > question.ticks / 100)
            break;
        sleep_seconds(began + TICK_SECONDS - seconds_now());
    }
    if (screen_bodies() != question.count)
        abort();
    screen_close();
    printf("%g", percentile(times.items, times.count, 0.5));
    printf(" %g\n", percentile(times.items, times.count, 0.99));
    array_free(&times);
    return true;
}
