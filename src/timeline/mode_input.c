#include "timeline/mode_input.h"

#include "platform/files.h"

ModeInput mode_input_read(const Mode *mode, const char *path, bool is_usual, Error *warning, Error *error) {
    ModeInput input = {.path = memory_copy_text(path)};
    Scanner scanner;
    *warning = *error = (Error){{0}};
    if (file_scan(&scanner, path, error)) {
        input.contents = mode->file.read(&scanner, is_usual, warning, error);
        scanner_close(&scanner);
    }
    return input;
}

void mode_input_free(const Mode *mode, ModeInput *input) {
    if (input->contents)
        mode->file.release(input->contents);
    free(input->path);
    free(input->fault);
    *input = (ModeInput){0};
}
