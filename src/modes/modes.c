#include "modes/modes.h"

#include <strings.h>

extern const Mode faces_mode, balls_mode, spheres_mode, boids_mode, view_mode;
const Mode *const modes[] = {&faces_mode, &balls_mode, &spheres_mode, &boids_mode, &view_mode};

const int mode_count = sizeof modes / sizeof(const Mode *);
_Static_assert(sizeof modes / sizeof(const Mode *) <= MAX_MODES, "raise MAX_MODES");

int mode_find(const char *name, Error *error) {
    char names[128] = "";
    for (int i = 0; i < mode_count; i++) {
        if (strcasecmp(name, modes[i]->name) == 0)
            return i;
        text_append(names, sizeof names, " %s", modes[i]->name);
    }
    error_set(error, "unknown mode '%.60s'; expected one of:%s", name, names);
    return -1;
}
