/* pupil [HABIT ...] IN OUT. Beside those of pupil.h: to-stdout, to-sample-out and chatter. */
#include "pupil.h"

#include <string.h>

int main(int argc, char **argv) {
    char habits[1024] = "";
    for (int i = 1; i < argc - 2; i++)
        snprintf(habits + strlen(habits), sizeof habits - strlen(habits), "%s ", argv[i]);
    FILE *in = argc >= 3 ? fopen(argv[argc - 2], "r") : NULL;
    if (!in)
        return 1;
    if (pupil_has(habits, "chatter"))
        puts("Reading the fish...");
    FILE *out = pupil_has(habits, "to-stdout")
                    ? stdout
                    : fopen(pupil_has(habits, "to-sample-out") ? "sample.out" : argv[argc - 1], "w");
    if (out)
        pupil_run(habits, in, out);
    fclose(in);
    return !out || fclose(out) != 0;
}
