/* soak SECONDS SEED: a seeded random hand plays the whole toy for so many simulated seconds, half of them with its jobs
 * done inline and half on threads. Each recording must replay to the same bits, and memory must stay flat. Then comes
 * builds.h. `make soak`
 * runs it under the sanitizers. */
#include "app/headless.h"
#include "soak/builds.h"
#include "soak/hand.h"
#include "support/process.h"

#include <sys/stat.h>
#include <unistd.h>

enum {
    STEPS_A_SECOND = 3 /* of building, quitting and killing */,
    REPORTS = 6,
    ENOUGH_SECONDS = 120 /* for the hand to reach every action */
};
#define MOST_GROWTH (10 << 20) /* bytes, besides the histories, which have their own budget */

/* From AddressSanitizer. */
size_t __sanitizer_get_current_allocated_bytes(void); /* NOLINT: the name is not ours */

/* A seed starts every world afresh, without its past. */
static double bytes_besides_history(Toy *toy) {
    session_request(toy->session,
                    (Request){REQUEST_COMMAND, ANY_MODE, .command = command_with_text(COMMAND_SEED, "7")});
    toy_wait(toy);
    return (double)__sanitizer_get_current_allocated_bytes();
}

static void play_until(Hand *hand, Toy *toy, double seconds) {
    while (frame_seconds(toy_shown_frame(toy)) < seconds) {
        if (hand_below(hand, 2) == 0)
            hand_act(hand, toy);
        hand_keep_it_going(hand, toy);
        toy_step(toy, NULL, 0, hand_below(hand, 100) ? TICK_SECONDS : 0.5);
        if (hand_below(hand, 2) == 0) /* while a threaded tick is under way */
            toy_paint(toy);
        if (hand_below(hand, 4))
            toy_wait(toy);
    }
}

/* Tells whether memory stayed flat. `usual` is set by the inline run, which alone is the same every time, once the hand
 * has been where the large buffers are made. */
static bool play(Hand *hand, Toy *toy, double seconds, double *usual) {
    double most = 0;
    for (int report = 1; report <= REPORTS; report++) {
        play_until(hand, toy, seconds * (report - 0.5) / REPORTS);
        double bytes = bytes_besides_history(toy);
        *usual = *usual == 0 && report == REPORTS / 2 ? bytes : *usual;
        most = greater(most, bytes);
        printf("%6.0f s: %.1f MB besides the histories\n", frame_seconds(toy_shown_frame(toy)), bytes / 1e6);
    }
    play_until(hand, toy, seconds);
    return most - *usual < MOST_GROWTH;
}

static bool replay(void) {
    const char *words[] = {"bounce", "--headless", "--script=run.txt", "--dump=replayed.csv", "--every=0.5", NULL};
    Options options;
    Error error = {{0}};
    bool good = options_parse((char **)words, &options, &error) && headless_run(&options, &error);
    options_free(&options);
    if (!good)
        puts(error.text);
    return good && process_wait(process_start("cmp live.csv replayed.csv"), 60) == 0;
}

static bool soak(Hand *hand, bool threaded, double seconds, const char *seed, double *usual_bytes) {
    const char *words[] = {"bounce",           "--size=960x540",   "--seed",          seed,          "--params=p.txt",
                           "--settings=s.ini", "--record=run.txt", "--dump=live.csv", "--every=0.5", NULL};
    Toy *toy = (threaded ? toy_open_threaded : toy_open)(words);
    bool flat = play(hand, toy, seconds, usual_bytes);
    toy_wait(toy);
    toy_close(toy);
    bool same = replay();
    printf("%s, memory %s; the replay %s.\n", threaded ? "On threads" : "Inline", flat ? "stayed flat" : "GREW",
           same ? "gave the same bits" : "DIFFERED");
    return flat && same;
}

static void say_and_exit(const char *cause) {
    puts(cause);
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
    char folder[] = "/tmp/bounce-soak-XXXXXX", command[64];
    if (argc != 3 || !mkdtemp(folder) || chdir(folder) != 0 || mkdir("saved", 0700) != 0)
        return 2;
    setenv("XDG_STATE_HOME", folder, 1);
    setenv("XDG_DATA_HOME", folder, 1);
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("If this fails, the files are in %s.\n", folder);
    FILE *film = fopen("film", "w");
    fputs("3\n1\n[0,0,0] [1,0,0]\n0\n1\n[0.6,0,0] [1,0,0]\n1\n[0,0,0]\n1\n[nan,0,0] [1,0,0]\n0\n", film);
    fclose(film);
    film = fopen("film.in", "w");
    fputs("0.01 0.2 0.1 1e-5 0.01 0.1 0.01 0.99 0.0333333 0.1\n1\n[0,0,0] [1,0,0]\n0\n", film);
    fclose(film);
    /* The toy's complaints about the spoilt files go to a log; the sanitizers write to the descriptor itself. */
    stderr = fopen("log", "w");
    toy_fail = say_and_exit;

    Hand hand = {random_stream(strtoull(argv[2], NULL, 10), 0)};
    double seconds = strtod(argv[1], NULL), usual_bytes = 0;
    bool good = soak(&hand, false, seconds / 2, argv[2], &usual_bytes) &&
                soak(&hand, true, seconds / 2, argv[2], &usual_bytes) &&
                (seconds < ENOUGH_SECONDS || hand_list_undone(&hand) == 0) &&
                builds_are_never_lost(&hand, (int)(STEPS_A_SECOND * seconds));
    printf("The hand used %zu controls.\n", hand.pressed.count);
    array_free(&hand.pressed);
    return good ? process_wait(process_start(text_format(command, sizeof command, "rm -r %s", folder)), 60) : 1;
}
