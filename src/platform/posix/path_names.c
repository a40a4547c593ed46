#include "platform/paths.h"

#include "platform/files.h"

#include <string.h>
#include <unistd.h>

#define NUMBERED "bounce-"

static long last_number(const char *folder, const char *extension) {
    long last = 0;
    Names names = folder_list(folder, extension);
    for (size_t i = 0; i < names.count; i++) {
        if (strncmp(names.items[i], NUMBERED, strlen(NUMBERED)) != 0)
            continue;
        char *end = NULL;
        long number = strtol(names.items[i] + strlen(NUMBERED), &end, 10);
        if (number > last && number < INT32_MAX && *end == '.' && strcmp(end + 1, extension) == 0)
            last = number;
    }
    names_free(&names);
    return last;
}

char *path_numbered(const char *folder, long number, const char *extension, char *path) {
    bool here = !*folder || strcmp(folder, ".") == 0;
    return text_format(path, MAX_PATH_BYTES, "%s%s" NUMBERED "%04ld.%s", here ? "" : folder, here ? "" : "/", number,
                       extension);
}

char *path_next_free(const char *folder, const char *extension, char *path) {
    return path_numbered(folder, last_number(folder, extension) + 1, extension, path);
}

long path_next_number(const char *folder, const char *const *extensions, size_t count) {
    long next = 1;
    for (size_t i = 0; i < count; i++) {
        long last = last_number(folder, extensions[i]);
        next = last >= next ? last + 1 : next;
    }
    return next;
}

bool path_last_taken(const char *folder, const char *extension, char *path) {
    long last = last_number(folder, extension);
    path_numbered(folder, last, extension, path);
    return last > 0;
}

char *path_expand(const char *typed, char *path) {
    const char *home = getenv("HOME");
    bool from_home = home && *home && typed[0] == '~' && (typed[1] == '/' || !typed[1]);
    return text_format(path, MAX_PATH_BYTES, "%s%s", from_home ? home : "", typed + from_home);
}

static const char *below(const char *path, const char *folder) {
    size_t length = folder ? strlen(folder) : 0;
    return length > 1 && strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

char *path_shorten(const char *path, char *text) {
    char working[MAX_PATH_BYTES];
    const char *from_here = below(path, getcwd(working, sizeof working)), *from_home = below(path, getenv("HOME"));
    if (from_here || !from_home)
        return text_format(text, MAX_PATH_BYTES, "%s", from_here ? from_here : path);
    return text_format(text, MAX_PATH_BYTES, "~/%s", from_home);
}

char *path_for_anywhere(const char *path, char *text) {
    char *whole = realpath(path, NULL);
    const char *from_home = whole ? below(whole, getenv("HOME")) : NULL;
    text_format(text, MAX_PATH_BYTES, from_home ? "~/%s" : "%s", from_home ? from_home : whole ? whole : path);
    free(whole);
    return text;
}
