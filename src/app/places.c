#include "app/places.h"

#include "base/array.h"
#include "formats/output.h"

#include <SDL.h>
#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const editable_files[] = {"parameters.txt", "settings.ini", "sample.in"};

static bool exists(const char *folder, const char *name) {
    char path[MAX_PATH_BYTES];
    return access(text_format(path, sizeof path, "%s/%s", folder, name), F_OK) == 0;
}

Places places_find(void) {
    Places places = {0};
    char *base = SDL_GetBasePath(); /* ends in a slash */
    const char *folder = base ? base : "./";
    char shared[MAX_PATH_BYTES];
    text_format(places.shipped, MAX_PATH_BYTES, "%setc", folder);
    places.installed = access(places.shipped, F_OK) != 0 &&
                       exists(text_format(shared, sizeof shared, "%s../share/bounce", folder), "scenes");
    SDL_free(base);

    const char *config = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    if (places.installed && !realpath(shared, places.shipped))
        text_format(places.shipped, MAX_PATH_BYTES, "%s", shared);
    if (places.installed && config && *config == '/')
        text_format(places.editable, MAX_PATH_BYTES, "%s/bounce", config);
    else if (places.installed && home && *home)
        text_format(places.editable, MAX_PATH_BYTES, "%s/.config/bounce", home);
    else
        text_format(places.editable, MAX_PATH_BYTES, "%s", places.shipped);
    return places;
}

static void make_folders(const char *path) {
    char part[MAX_PATH_BYTES];
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
        mkdir(text_format(part, sizeof part, "%.*s", (int)(slash - path), path), 0700);
    mkdir(path, 0700);
}

static bool copy_file(const char *from, const char *to, Error *error) {
    FILE *source = fopen(from, "rb");
    if (!source)
        return error_at(error, from, 0, "cannot be read: %s", strerror(errno));
    Output output;
    bool good = output_open(&output, to, OUTPUT_NEW_ONLY, error);
    for (int byte; good && (byte = getc(source)) != EOF;)
        putc(byte, output.file);
    fclose(source);
    return good && output_commit(&output, error);
}

bool places_create_editable(const Places *places, Error *error) {
    if (places->installed)
        make_folders(places->editable);
    for (size_t i = 0; places->installed && i < COUNT_OF(editable_files); i++) {
        char from[MAX_PATH_BYTES], to[MAX_PATH_BYTES];
        text_format(from, sizeof from, "%s/%s", places->shipped, editable_files[i]);
        text_format(to, sizeof to, "%s/%s", places->editable, editable_files[i]);
        if (!exists(places->editable, editable_files[i]) && !copy_file(from, to, error))
            return false;
    }
    return true;
}

char *places_file(const Places *places, const char *name, char *path) {
    return text_format(path, MAX_PATH_BYTES, "%s/%s",
                       exists(places->editable, name) ? places->editable : places->shipped, name);
}

static long last_number(const char *folder, const char *extension) {
    const char prefix[] = "bounce-";
    long last = 0;
    DIR *listing = opendir(*folder ? folder : ".");
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        if (strncmp(entry->d_name, prefix, sizeof prefix - 1) != 0)
            continue;
        char *end = NULL;
        long number = strtol(entry->d_name + sizeof prefix - 1, &end, 10);
        if (number > last && number < INT32_MAX && *end == '.' && strcmp(end + 1, extension) == 0)
            last = number;
    }
    if (listing)
        closedir(listing);
    return last;
}

static char *numbered(const char *folder, long number, const char *extension, char *path) {
    bool here = !*folder || strcmp(folder, ".") == 0;
    return text_format(path, MAX_PATH_BYTES, "%s%sbounce-%04ld.%s", here ? "" : folder, here ? "" : "/", number,
                       extension);
}

char *places_next_free(const char *folder, const char *extension, char *path) {
    return numbered(folder, last_number(folder, extension) + 1, extension, path);
}

bool places_last_taken(const char *folder, const char *extension, char *path) {
    long last = last_number(folder, extension);
    numbered(folder, last, extension, path);
    return last > 0;
}

static const char *below(const char *path, const char *folder) {
    size_t length = folder ? strlen(folder) : 0;
    return length > 1 && strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

char *places_shorten(const char *path, char *text) {
    char working[MAX_PATH_BYTES];
    const char *from_here = below(path, getcwd(working, sizeof working)), *from_home = below(path, getenv("HOME"));
    return text_format(text, MAX_PATH_BYTES, "%s%s", !from_here && from_home ? "~/" : "",
                       from_here   ? from_here
                       : from_home ? from_home
                                   : path);
}
