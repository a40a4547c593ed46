#include "worlds/shipped.h"

#include "platform/files.h"
#include "platform/output.h"
#include "worlds/shelf.h"

#include <string.h>
#include <strings.h>

/* "balls-2-kaleidoscope.scene" is "kaleidoscope". */
static char *name_of(const char *file, char *name) {
    const char *number = file + strcspn(file, "0123456789"), *rest = number + strspn(number, "0123456789");
    rest = *rest == '-' ? rest + 1 : file;
    return text_format(name, SHELF_NAME_BYTES, "%.*s", (int)(strlen(rest) - strlen(SHELF_ENDING)), rest);
}

/* Looks for the one with this name or, without a name, for the one that `wanted` leads to. */
static bool search(const char *shipped, const char *wanted_name, const char *wanted, char *name, char *path) {
    const char *const folders[] = {"lessons", "scenes"};
    bool is_found = false;
    for (size_t i = 0; i < COUNT_OF(folders) && !is_found; i++) {
        Names files = folder_list(text_format(path, MAX_PATH_BYTES, "%s/%s", shipped, folders[i]), SHELF_ENDING);
        for (size_t j = 0; j < files.count && !is_found; j++) {
            text_format(path, MAX_PATH_BYTES, "%s/%s/%s", shipped, folders[i], files.items[j]);
            name_of(files.items[j], name);
            is_found = wanted_name ? strcasecmp(name, wanted_name) == 0 : output_same_file(path, wanted);
        }
        names_free(&files);
    }
    return is_found;
}

bool shipped_find(const char *shipped, const char *name, char *path) {
    char found[SHELF_NAME_BYTES];
    return search(shipped, name, NULL, found, path);
}

bool shipped_name_of(const char *shipped, const char *path, char *name) {
    char found[MAX_PATH_BYTES];
    return search(shipped, NULL, path, name, found);
}
