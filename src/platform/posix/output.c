#include "platform/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_AT_ONCE = 16, TRIES = 100, MOST_LINKS = 40 };

/* The names of the unfinished files. Global, because a signal handler must be able to find them. */
static _Atomic(const char *) unfinished[MOST_AT_ONCE];

static bool fail(Output *output, Error *error) {
    error_at(error, output->name, 0, "cannot be written: %s", strerror(errno));
    output_abandon(output);
    return false;
}

static bool refuse_to_replace(Output *output, Error *error) {
    output_abandon(output);
    return error_at(error, output->name, 0, "exists already; remove it or choose another name");
}

/* The length of the part of a path that names its folder, with the slash. */
static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

/* Renaming onto a link would replace the link, and not the file that it points to. */
static void follow_links(char *path) {
    char link[MAX_PATH_BYTES];
    ssize_t length;
    for (int i = 0; i < MOST_LINKS && (length = readlink(path, link, sizeof link - 1)) > 0; i++) {
        link[length] = '\0';
        size_t kept = link[0] == '/' ? 0 : (size_t)folder_length(path);
        text_format(path + kept, MAX_PATH_BYTES - kept, "%s", link);
    }
}

static int create_temporary(Output *output) {
    int descriptor = -1;
    errno = EEXIST;
    for (int i = 0; i < TRIES && descriptor < 0 && errno == EEXIST; i++) {
        text_format(output->temporary, sizeof output->temporary, "%.*s" OUTPUT_UNFINISHED "%ld-%d",
                    folder_length(output->target), output->target, (long)getpid(), i);
        descriptor = open(output->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    }
    for (int slot = 0; descriptor >= 0 && slot < MOST_AT_ONCE && !output->slot; slot++) {
        const char *none = NULL;
        output->slot = atomic_compare_exchange_strong(&unfinished[slot], &none, output->temporary) ? slot + 1 : 0;
    }
    return descriptor;
}

/* What an earlier run left may be all that there is of it. A journal that is locked is still being written. */
static bool put_earlier_journal_aside(const char *path) {
    int earlier = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (earlier < 0)
        return errno == ENOENT;
    bool in_use = flock(earlier, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(earlier);
    char aside[MAX_PATH_BYTES + 80];
    for (int i = 1; !in_use && access(text_format(aside, sizeof aside, "%s.%d", path, i), F_OK) == 0;)
        i++;
    errno = EBUSY;
    return !in_use && rename(path, aside) == 0;
}

static int create_journal(Output *output) {
    text_format(output->temporary, sizeof output->temporary, "%s.partial", output->target);
    if (!put_earlier_journal_aside(output->temporary))
        return -1;
    int descriptor = open(output->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor >= 0)
        flock(descriptor, LOCK_EX | LOCK_NB);
    return descriptor;
}

static bool is_standard_output(const struct stat *status) {
    struct stat ours;
    return fstat(STDOUT_FILENO, &ours) == 0 && ours.st_dev == status->st_dev && ours.st_ino == status->st_ino;
}

bool output_open(Output *output, const char *path, OutputPolicy policy, Error *error) {
    *output = (Output){.policy = policy};
    text_format(output->name, sizeof output->name, "%s", strcmp(path, "-") == 0 ? "standard output" : path);
    text_format(output->target, sizeof output->target, "%s", path);
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (!exists && (errno != ENOENT || !*path))
        return fail(output, error);
    if (strcmp(path, "-") == 0 || (exists && is_standard_output(&status))) {
        output->file = stdout;
        return true;
    }
    int descriptor;
    if (exists && !S_ISREG(status.st_mode)) {
        descriptor = open(path, O_WRONLY | O_CLOEXEC);
    } else if (exists && policy == OUTPUT_NEW_ONLY) {
        return refuse_to_replace(output, error);
    } else {
        follow_links(output->target);
        descriptor = exists && access(path, W_OK) != 0 ? -1
                     : policy == OUTPUT_JOURNAL        ? create_journal(output)
                                                       : create_temporary(output);
        if (descriptor < 0)
            output->temporary[0] = '\0';
        if (descriptor >= 0 && exists)
            fchmod(descriptor, status.st_mode & 0777);
    }
    output->file = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    return output->file || fail(output, error);
}

bool output_is_full(Output *output) {
    int descriptor = fileno(output->file);
    off_t end = output->temporary[0] ? lseek(descriptor, 0, SEEK_END) : -1;
    return end >= 0 && (pwrite(descriptor, "", 1, end) != 1 || ftruncate(descriptor, end) != 0);
}

/* By the time that a stream's error is noticed, errno may be about something else. Writing again brings it back. */
bool output_fail(Output *output, const char *otherwise, Error *error) {
    if (output->temporary[0] ? output_is_full(output) : write(fileno(output->file), "\n", 1) != 1)
        return fail(output, error);
    output_abandon(output);
    return error_at(error, output->name, 0, "cannot be written: %s", otherwise);
}

bool output_check(Output *output, Error *error) {
    return !ferror(output->file) || output_fail(output, strerror(errno), error);
}

static bool write_at(int descriptor, const char *bytes, size_t size, int64_t offset) {
    for (ssize_t written; size > 0; bytes += written, size -= (size_t)written, offset += written)
        if ((written = pwrite(descriptor, bytes, size, (off_t)offset)) <= 0)
            return false;
    return true;
}

bool output_journal(Output *output, const Bytes *text, const char *tail, Error *error) {
    if (!output->temporary[0]) {
        bool taken = text->count == 0 || fwrite(text->items, text->count, 1, output->file) == 1;
        return (taken && fflush(output->file) == 0) || fail(output, error);
    }
    Bytes whole = {0}; /* in one write, so that being killed cannot come between its parts */
    array_append(&whole, text);
    bytes_append(&whole, tail, strlen(tail));
    bool good = write_at(fileno(output->file), whole.items, whole.count, output->length);
    int cause = errno;
    array_free(&whole);
    output->length += good ? (int64_t)text->count : 0;
    if (!good) /* so that it does not end in half a line */
        (void)!ftruncate(fileno(output->file), (off_t)output->length);
    errno = cause;
    return good || fail(output, error);
}

static void forget_temporary(Output *output) {
    if (output->slot)
        unfinished[output->slot - 1] = NULL;
    output->slot = 0;
    output->temporary[0] = '\0';
}

static bool give_name(Output *output, Error *error) {
    if (output->policy == OUTPUT_NEW_ONLY) {
        /* A link, unlike a rename, refuses a name that is taken; but not every file system has links. */
        if (link(output->temporary, output->target) == 0) {
            output_abandon(output);
            return true;
        }
        if (access(output->target, F_OK) == 0)
            return refuse_to_replace(output, error);
    }
    if (rename(output->temporary, output->target) != 0)
        return fail(output, error);
    forget_temporary(output);
    return true;
}

bool output_commit(Output *output, Error *error) {
    FILE *file = output->file;
    if (!output_check(output, error))
        return false;
    /* Without the sync, a power cut could leave the new name on a file that is still empty. */
    if (fflush(file) != 0 || (output->temporary[0] && fsync(fileno(file)) != 0 && errno != EINVAL && errno != ENOTSUP))
        return fail(output, error);
    output->file = NULL;
    if (file != stdout && fclose(file) != 0)
        return fail(output, error);
    return !output->temporary[0] || give_name(output, error);
}

bool output_flush_standard(Error *error) {
    Output output;
    return output_open(&output, "-", OUTPUT_REPLACE, error) && output_commit(&output, error);
}

bool output_is_terminal(FILE *file) {
    return isatty(fileno(file));
}

void output_abandon(Output *output) {
    if (output->file && output->file != stdout)
        fclose(output->file);
    output->file = NULL;
    if (output->temporary[0] && (output->policy != OUTPUT_JOURNAL || output->length == 0))
        unlink(output->temporary);
    forget_temporary(output);
}

void output_abandon_all(void) {
    for (int slot = 0; slot < MOST_AT_ONCE; slot++) {
        const char *name = unfinished[slot];
        if (name)
            unlink(name);
    }
}

static bool stat_folder(const char *path, struct stat *status) {
    char folder[MAX_PATH_BYTES];
    return stat(text_format(folder, sizeof folder, "%.*s.", folder_length(path), path), status) == 0;
}

bool output_same_file(const char *a, const char *b) {
    struct stat first, second;
    if (strcmp(a, "-") == 0 ? fstat(STDIN_FILENO, &first) == 0 : stat(a, &first) == 0) {
        if (strcmp(b, "-") == 0 || stat(b, &second) != 0 || !S_ISREG(first.st_mode))
            return false;
    } else if (strcmp(a + folder_length(a), b + folder_length(b)) != 0 || !stat_folder(a, &first) ||
               !stat_folder(b, &second)) {
        return false;
    }
    return first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}
