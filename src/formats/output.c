#include "formats/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_AT_ONCE = 8, TRIES = 100, MOST_LINKS = 40 };

/* Global, because a signal handler must be able to find them. */
static char temporaries[MOST_AT_ONCE][MAX_PATH_BYTES + 64];
static volatile sig_atomic_t in_use[MOST_AT_ONCE];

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
    int slot = 0;
    while (slot < MOST_AT_ONCE && in_use[slot])
        slot++;
    errno = EMFILE;
    for (int i = 0; slot < MOST_AT_ONCE && i < TRIES; i++) {
        text_format(temporaries[slot], sizeof temporaries[slot], "%.*s.unfinished-%ld-%d",
                    folder_length(output->target), output->target, (long)getpid(), i);
        int descriptor = open(temporaries[slot], O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0) {
            in_use[slot] = 1;
            output->temporary = slot + 1;
        }
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
    return -1;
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
        descriptor = exists && access(path, W_OK) != 0 ? -1 : create_temporary(output);
        if (descriptor >= 0 && exists)
            fchmod(descriptor, status.st_mode & 0777);
    }
    output->file = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    return output->file || fail(output, error);
}

bool output_check(Output *output, Error *error) {
    return !ferror(output->file) || fail(output, error);
}

static bool give_name(Output *output, Error *error) {
    const char *temporary = temporaries[output->temporary - 1];
    if (output->policy == OUTPUT_NEW_ONLY) {
        /* A link, unlike a rename, refuses a name that is taken; but not every file system has links. */
        if (link(temporary, output->target) == 0) {
            output_abandon(output);
            return true;
        }
        if (access(output->target, F_OK) == 0)
            return refuse_to_replace(output, error);
    }
    if (rename(temporary, output->target) != 0)
        return fail(output, error);
    in_use[output->temporary - 1] = 0;
    output->temporary = 0;
    return true;
}

bool output_commit(Output *output, Error *error) {
    FILE *file = output->file;
    if (fflush(file) != 0 || ferror(file))
        return fail(output, error);
    output->file = NULL;
    if (file != stdout && fclose(file) != 0)
        return fail(output, error);
    return !output->temporary || give_name(output, error);
}

bool output_flush_standard(Error *error) {
    Output output;
    return output_open(&output, "-", OUTPUT_REPLACE, error) && output_commit(&output, error);
}

void output_abandon(Output *output) {
    if (output->file && output->file != stdout)
        fclose(output->file);
    output->file = NULL;
    if (output->temporary) {
        unlink(temporaries[output->temporary - 1]);
        in_use[output->temporary - 1] = 0;
        output->temporary = 0;
    }
}

void output_abandon_all(void) {
    for (int slot = 0; slot < MOST_AT_ONCE; slot++)
        if (in_use[slot])
            unlink(temporaries[slot]);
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
