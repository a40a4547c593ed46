#include "game/catalogue.h"

#include "platform/files.h"
#include "timeline/scene.h"

#include <string.h>

bool level_read_file(const char *path, Level *level, Error *error) {
    Scanner scanner;
    if (!file_scan(&scanner, path, error))
        return false;
    bool good = level_read(&scanner, level, error);
    scanner_close(&scanner);
    return good;
}

bool catalogue_read(Catalogue *catalogue, const char *shipped, Error *error) {
    char folder[MAX_PATH_BYTES], path[MAX_PATH_BYTES];
    Names names = folder_list(text_format(folder, sizeof folder, "%s/levels", shipped), ".level");
    bool good = names.count > 0 || error_at(error, folder, 0, "has no levels in it");
    for (size_t i = 0; i < names.count && good; i++) {
        const char *name = names.items[i] + strspn(names.items[i], "0123456789-");
        CatalogueEntry entry;
        text_format(entry.name, sizeof entry.name, "%.*s", (int)strcspn(name, " ."), name);
        good = level_read_file(text_format(path, sizeof path, "%s/%s", folder, names.items[i]), &entry.level, error);
        if (good)
            array_push(catalogue, entry);
    }
    names_free(&names);
    return good;
}

void catalogue_free(Catalogue *catalogue) {
    for (size_t i = 0; i < catalogue->count; i++)
        level_free(&catalogue->items[i].level);
    array_free(catalogue);
}

size_t catalogue_chapter_end(const Catalogue *catalogue, size_t index) {
    size_t end = index + 1;
    while (end < catalogue->count &&
           strcmp(catalogue->items[end].level.chapter, catalogue->items[index].level.chapter) == 0)
        end++;
    return end;
}
