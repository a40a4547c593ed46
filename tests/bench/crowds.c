/* What the lively look costs against the classic, to draw and paint a crowd of faces at 1000 x 1000. */
#include "base/threads.h"
#include "bench/bench.h"
#include "support/toy.h"

enum { FRAMES = 40, LOOKS = 2 };

static double time_painting(Toy *toy) {
    double began = seconds_now();
    toy_paint(toy);
    return 1000 * (seconds_now() - began);
}

/* The looks take turns, so that a busy machine slows both alike. */
static void report_crowd(int count) {
    static const char *const looks[LOOKS] = {"faces.look classic", "faces.look lively"};
    char fill[64];
    Toy *toy = toy_open((const char *[]){"bounce", "--seed=1", "--size=1000x1000", "--set=hud.visible=off",
                                         text_format(fill, sizeof fill, "--set=faces.fill=%d", count), NULL});
    double times[LOOKS][FRAMES];
    toy_play(toy, TICKS_PER_SECOND); /* for the first generations to be born */
    for (int frame = 0; frame < LOOKS * FRAMES; frame++) {
        session_set(toy->session, looks[frame % LOOKS]);
        toy_play(toy, 1);
        times[frame % LOOKS][frame / LOOKS] = time_painting(toy);
    }
    toy_close(toy);
    double classic = bench_percentile(times[0], FRAMES, 0.5), lively = bench_percentile(times[1], FRAMES, 0.5);
    printf("| %d | %.2f | %.2f | %.2f |\n", count, classic, lively, lively / classic);
}

void bench_crowds(void) {
    static const int counts[] = {30, 300, 3000, 10000, 50000};
    if (!bench_wants("crowds"))
        return;
    threads_use(1);
    puts("\n| faces drawn | classic, ms a frame | lively | ratio |\n|---|---|---|---|");
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        report_crowd(counts[i]);
}
