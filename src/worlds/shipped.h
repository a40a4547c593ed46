/* The scenes and lessons that come with the toy. Each has a name for links: that of its file, after the number. */
#pragma once

#include <stdbool.h>

/* `shipped` is our folder. This writes at most MAX_PATH_BYTES. */
bool shipped_find(const char *shipped, const char *name, char *path);
/* Whether a file is one of them. `name` then gets its name, in at most SHELF_NAME_BYTES. */
bool shipped_name_of(const char *shipped, const char *path, char *name);
