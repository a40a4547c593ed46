#include "platform/paths.h"

#include "platform/files.h"
#include "platform/output.h"

#include <SDL.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <sys/auxv.h>
#endif

static bool exists(const char *folder, const char *name) {
    char path[MAX_PATH_BYTES];
    return file_facts(text_format(path, sizeof path, "%s/%s", folder, name)).exists;
}

/* Our folder under an XDG base directory. Leaves `path` alone if there is none. */
static void find_user_folder(const char *variable, const char *under_home, char *path) {
    const char *base = getenv(variable), *home = getenv("HOME");
    if (base && *base == '/')
        text_format(path, MAX_PATH_BYTES, "%s/bounce", base);
    else if (home && *home)
        text_format(path, MAX_PATH_BYTES, "%s/%s/bounce", home, under_home);
}

/* The folder of the program, with a slash at its end. */
static char *find_own_folder(char *folder) {
#ifdef __GLIBC__
    /* Started as "ld.so bounce", the system takes the loader for the program. */
    extern char *program_invocation_name;
    char *own = getauxval(AT_BASE) == 0 && strchr(program_invocation_name, '/')
                    ? realpath(program_invocation_name, NULL)
                    : NULL;
    if (own) {
        text_format(folder, MAX_PATH_BYTES, "%.*s", (int)(strrchr(own, '/') + 1 - own), own);
        free(own);
        return folder;
    }
#endif
    char *base = SDL_GetBasePath();
    text_format(folder, MAX_PATH_BYTES, "%s", base ? base : "./");
    SDL_free(base);
    return folder;
}

Paths paths_find(void) {
    Paths paths = {0};
    char folder[MAX_PATH_BYTES], shared[MAX_PATH_BYTES];
    text_format(paths.shipped, MAX_PATH_BYTES, "%setc", find_own_folder(folder));
    paths.installed = !file_facts(paths.shipped).exists &&
                      exists(text_format(shared, sizeof shared, "%s../share/bounce", folder), "scenes");
    if (paths.installed && !realpath(shared, paths.shipped))
        text_format(paths.shipped, MAX_PATH_BYTES, "%s", shared);
    text_format(paths.editable, MAX_PATH_BYTES, "%s", paths.shipped);
    if (paths.installed)
        find_user_folder("XDG_CONFIG_HOME", ".config", paths.editable);
    find_user_folder("XDG_STATE_HOME", ".local/state", paths.state);
    find_user_folder("XDG_DATA_HOME", ".local/share", paths.worlds);
    text_append(paths.worlds, MAX_PATH_BYTES, "%s", paths.worlds[0] ? "/worlds" : "");
    return paths;
}

bool paths_make_editable(const Paths *paths, const char *name, Error *error) {
    if (!paths->installed || exists(paths->editable, name))
        return true;
    char path[MAX_PATH_BYTES];
    FILE *source = fopen(text_format(path, sizeof path, "%s/%s", paths->shipped, name), "rb");
    if (!source)
        return error_at(error, path, 0, "cannot be read: %s", strerror(errno));
    folder_make(paths->editable);
    Output output;
    bool good =
        output_open(&output, text_format(path, sizeof path, "%s/%s", paths->editable, name), OUTPUT_NEW_ONLY, error);
    for (int byte; good && (byte = getc(source)) != EOF;)
        putc(byte, output.file);
    fclose(source);
    return good && output_commit(&output, error);
}

char *paths_editable(const Paths *paths, const char *name, char *path) {
    return text_format(path, MAX_PATH_BYTES, "%s/%s", exists(paths->editable, name) ? paths->editable : paths->shipped,
                       name);
}

bool paths_make_scratch(char *folder, Error *error) {
    const char *temporary = getenv("TMPDIR");
    if (mkdtemp(text_format(folder, MAX_PATH_BYTES, "%s/bounce-XXXXXX", temporary && *temporary ? temporary : "/tmp")))
        return true;
    error_at(error, folder, 0, "cannot be made: %s", strerror(errno));
    *folder = '\0';
    return false;
}
