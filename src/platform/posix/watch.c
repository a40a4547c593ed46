#include "platform/watch.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { UNWATCHABLE = 0, MISSING = 1, HASHED_BYTES = 1 << 16 };

static uint64_t mixed(uint64_t hash, uint64_t value) {
    return (hash ^ value) * 0x100000001B3U;
}

/* Times alone can miss a second save within their resolution, so the start of the text is part of it too. */
uint64_t watch_signature(const char *path) {
    struct stat status;
    if (!*path || strcmp(path, "-") == 0)
        return UNWATCHABLE;
    if (stat(path, &status) != 0)
        return MISSING;
    if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
        return UNWATCHABLE;
    uint64_t hash =
        mixed(mixed(mixed(0xCBF29CE484222325U, status.st_ino), (uint64_t)status.st_size), (uint64_t)status.st_ctime);
    FILE *file = fopen(path, "rb");
    for (int i = 0, byte; file && i < HASHED_BYTES && (byte = getc_unlocked(file)) != EOF; i++)
        hash = mixed(hash, (uint64_t)byte);
    if (file)
        fclose(file);
    return hash;
}

void watch_start(Watch *watch, const char *path) {
    watch->signature = watch_signature(text_format(watch->path, sizeof watch->path, "%s", path));
}

bool watch_changed(Watch *watch) {
    uint64_t before = watch->signature;
    watch->signature = watch_signature(watch->path);
    return watch->signature != before && watch->signature != UNWATCHABLE;
}
