#include "platform/files.h"

#include "base/caps.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *name_of(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static FILE *open_to_read(const char *path, Error *error) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe");
    struct stat status;
    if (!file) {
        error_at(error, path, 0, "cannot be read: %s", strerror(errno));
    } else if (fstat(fileno(file), &status) == 0 && S_ISDIR(status.st_mode)) {
        fclose(file);
        error_at(error, path, 0, "is a directory; expected a text file");
        return NULL;
    }
    return file;
}

bool file_scan(Scanner *scanner, const char *path, Error *error) {
    FILE *file = open_to_read(path, error);
    if (file)
        scanner_adopt(scanner, file, name_of(path));
    return file != NULL;
}

static FILE *copy_to_temporary_file(FILE *source) {
    FILE *copy = tmpfile();
    char block[BUFSIZ];
    for (size_t size; copy && !ferror(copy) && (size = fread(block, 1, sizeof block, source)) > 0;)
        fwrite(block, 1, size, copy);
    if (copy && (ferror(copy) || fseeko(copy, 0, SEEK_SET) != 0)) {
        fclose(copy);
        return NULL;
    }
    return copy;
}

bool file_scan_seekable(Scanner *scanner, const char *path, Error *error) {
    FILE *source = open_to_read(path, error), *file = source;
    if (source && (source == stdin || fseeko(source, 0, SEEK_SET) != 0)) {
        if (!(file = copy_to_temporary_file(source)))
            error_at(error, name_of(path), 0, "cannot be copied to a temporary file: %s", strerror(errno));
        if (source != stdin)
            fclose(source);
    }
    if (file)
        scanner_adopt(scanner, file, name_of(path));
    return file != NULL;
}

FileFacts file_facts(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return (FileFacts){0};
    return (FileFacts){true, S_ISREG(status.st_mode), status.st_size, (double)status.st_mtime};
}

void file_remove(const char *path) {
    remove(path);
}

bool file_read_whole(const char *path, Bytes *bytes, Error *error) {
    FILE *file = open_to_read(path, error);
    char block[BUFSIZ];
    if (!file)
        return false;
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;)
        bytes_append(bytes, block, size);
    bool good = !ferror(file) || error_at(error, path, 0, "cannot be read: %s", strerror(errno));
    fclose(file);
    return good;
}

bool file_link(const char *path, const char *second) {
    unlink(second);
    return link(path, second) == 0;
}

int folder_lock(const char *path) {
    int lock = open(path, O_RDONLY | O_CLOEXEC);
    if (lock >= 0)
        flock(lock, LOCK_EX);
    return lock;
}

void folder_unlock(int lock) {
    if (lock >= 0)
        close(lock);
}

int file_claim(const char *path) {
    int claim = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (claim >= 0 && flock(claim, LOCK_EX | LOCK_NB) != 0) {
        close(claim);
        return -1;
    }
    return claim;
}

void file_let_go(int claim, const char *path) {
    if (claim < 0)
        return;
    unlink(path);
    close(claim);
}

Names folder_list(const char *folder, const char *ending) {
    Names names = {0};
    struct dirent **entries = NULL;
    int count = scandir(*folder ? folder : ".", &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (strlen(name) > strlen(ending) && strcmp(name + strlen(name) - strlen(ending), ending) == 0)
            array_push(&names, memory_copy_text(name));
        free(entries[i]);
    }
    free((void *)entries);
    return names;
}

void names_free(Names *names) {
    for (size_t i = 0; i < names->count; i++)
        free(names->items[i]);
    array_free(names);
}

void folder_make(const char *path) {
    char part[MAX_PATH_BYTES];
    for (const char *slash = path; *slash && (slash = strchr(slash + 1, '/'));)
        mkdir(text_format(part, sizeof part, "%.*s", (int)(slash - path), path), 0700);
    mkdir(path, 0700);
}
