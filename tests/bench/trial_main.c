#include "bench/trial.h"

static const struct {
    const char *name;
    bool (*run)(Question question);
} kinds[] = {
    {"engine", trial_engine},   {"world", trial_world},   {"memory", trial_memory},     {"writing", trial_writing},
    {"drawing", trial_drawing}, {"frames", trial_frames}, {"fixtures", trial_fixtures}, {"pinball", trial_pinball},
};

int main(int argc, char **argv) {
    threads_use(0);
    for (size_t i = 0; argc >= 5 && i < COUNT_OF(kinds); i++) {
        Question question = {argv[2], strtoul(argv[3], NULL, 10), (int)strtol(argv[4], NULL, 10), argv + 5};
        if (strcmp(argv[1], kinds[i].name) == 0 && kinds[i].run(question))
            return EXIT_SUCCESS;
    }
    fputs("usage: trial KIND NAME COUNT TICKS; the benchmark shows examples with ARGS=verbose\n", stderr);
    return EXIT_FAILURE;
}
