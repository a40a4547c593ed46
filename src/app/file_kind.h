/* What a file is, from its first line. */
#pragma once

typedef struct {
    enum { KIND_UNKNOWN, KIND_SCENE, KIND_SCRIPT, KIND_WORLDS, KIND_OF_MODE } is; /* a level is a kind of scene */
    int mode;                                                                     /* that claims it */
} FileKind;

FileKind file_kind(const char *path);
