/* The files are in memory. worker.js has the page keep those in /state and /worlds, and download those in the
 * working folder. */
#include "platform/paths.h"

#include "platform/files.h"

Paths paths_find(void) {
    Paths paths = {"/etc", "/etc", .state = "/state", .worlds = "/worlds", .is_in_page = true};
    const char *page = getenv("BOUNCE_PAGE");
    text_format(paths.page, sizeof paths.page, "%s", page ? page : "");
    return paths;
}

bool paths_make_editable(const Paths *paths, const char *name, Error *error) {
    (void)paths, (void)name, (void)error;
    return true;
}

char *paths_editable(const Paths *paths, const char *name, char *path) {
    return text_format(path, MAX_PATH_BYTES, "%s/%s", paths->shipped, name);
}

bool paths_make_scratch(char *folder, Error *error) {
    (void)error;
    folder_make(text_format(folder, MAX_PATH_BYTES, "pasted"));
    return true;
}
