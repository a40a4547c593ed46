#include "platform/child.h"

#include "platform/clock.h"
#include "platform/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

bool child_folder_make(char path[MAX_PATH_BYTES], Error *error) {
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    return mkdtemp(text_format(path, MAX_PATH_BYTES, "%s/fishtank-XXXXXX", parent)) ||
           error_at(error, parent, 0, "a folder cannot be made there: %s", strerror(errno));
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

void child_folder_remove(const char *path) {
    enum { OPEN_FOLDERS = 16 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

/* Links are left as they are, since a program may look at the name that it was started by. */
static char *from_anywhere(const char *path) {
    char here[MAX_PATH_BYTES];
    Bytes whole = {0};
    if (path[0] != '/' && access(path, F_OK) == 0 && getcwd(here, sizeof here))
        bytes_format(&whole, "%s/", here);
    bytes_append(&whole, path, strlen(path) + 1);
    return whole.items;
}

/* execvp would hand a file that is no program to a shell, so the search is made here. NULL if there is none. */
static char *find_program(const char *name) {
    if (strchr(name, '/'))
        return from_anywhere(name);
    for (const char *rest = getenv("PATH"); rest && *rest;) {
        char path[MAX_PATH_BYTES];
        struct stat facts;
        size_t length = strcspn(rest, ":");
        text_format(path, sizeof path, "%.*s%s/%s", (int)length, rest, length > 0 ? "" : ".", name);
        if (stat(path, &facts) == 0 && S_ISREG(facts.st_mode) && access(path, X_OK) == 0)
            return from_anywhere(path);
        rest += length + (rest[length] == ':');
    }
    return NULL;
}

static bool redirect(int stream, const char *path, int flags) {
    int file = open(path, flags, 0600);
    return file == stream || (file >= 0 && dup2(file, stream) == stream && close(file) == 0);
}

/* In the new process. If that fails, the reason goes down the pipe. */
_Noreturn static void become(char **words, const char *folder, double seconds, int64_t file_bytes, int pipe_end) {
    enum { CPU_MARGIN = 64 }; /* only for when we have been killed; its threads all count */
    const struct sigaction usual = {.sa_handler = SIG_DFL};
    const rlim_t cpu = (rlim_t)ceil(seconds) * CPU_MARGIN;
    setpgid(0, 0);
    sigaction(SIGPIPE, &usual, NULL);
    sigaction(SIGXFSZ, &usual, NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_CPU, &(struct rlimit){cpu, cpu});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){(rlim_t)file_bytes, (rlim_t)file_bytes});
    if (chdir(folder) == 0 && redirect(STDIN_FILENO, "/dev/null", O_RDONLY) &&
        redirect(STDOUT_FILENO, CHILD_OUTPUT, O_WRONLY | O_CREAT) &&
        redirect(STDERR_FILENO, CHILD_ERRORS, O_WRONLY | O_CREAT))
        execv(words[0], words);
    int reason = errno;
    (void)!write(pipe_end, &reason, sizeof reason);
    _exit(EXIT_FAILURE);
}

/* Returns 0 or an errno. */
static int start(char **words, const char *folder, double seconds, int64_t file_bytes, pid_t *child) {
    int ends[2], reason = 0;
    if (pipe(ends) != 0)
        return errno;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    *child = fork();
    if (*child == 0)
        become(words, folder, seconds, file_bytes, ends[1]);
    reason = *child < 0 ? errno : 0;
    close(ends[1]);
    if (*child > 0 && read(ends[0], &reason, sizeof reason) > 0)
        waitpid(*child, NULL, 0);
    close(ends[0]);
    return reason;
}

/* It is not reaped until its group has been killed, so the group's number cannot have gone to another. */
static ChildEnd finish(pid_t child, double seconds) {
    const struct timespec nap = {.tv_nsec = 500000};
    double deadline = clock_seconds() + seconds;
    siginfo_t ended = {0};
    while (waitid(P_PID, (id_t)child, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0 &&
           clock_seconds() < deadline && !signals_were_caught())
        nanosleep(&nap, NULL);
    int status = 0;
    kill(-child, SIGKILL);
    kill(child, SIGKILL); /* it may have left the group */
    waitpid(child, &status, 0);
    if (ended.si_pid == 0)
        return (ChildEnd){.how = CHILD_TOO_SLOW};
    if (WIFSIGNALED(status))
        return (ChildEnd){.how = WTERMSIG(status) == SIGXFSZ ? CHILD_TOO_LARGE : CHILD_CRASHED,
                          .signal = strsignal(WTERMSIG(status))};
    return (ChildEnd){.how = CHILD_EXITED, .status = WEXITSTATUS(status)};
}

static bool complain(const char *name, int reason, Error *error) {
    const char *advice = "";
    if (reason == ENOEXEC || reason == EACCES || (access(name, F_OK) == 0 && access(name, X_OK) != 0))
        advice = ". Compile it first, or name its interpreter, as in: --test python3 boids.py";
    else if (access(name, F_OK) == 0)
        advice = strchr(name, '/') ? ". Its #! line names an interpreter that is not there, or ends as on Windows"
                                   : ". For the one in this folder, put ./ before its name";
    return error_at(error, name, 0, "cannot be started: %s%s", strerror(reason), advice);
}

bool child_run(char *const *words, size_t given, const char *folder, double seconds, int64_t file_bytes, ChildEnd *end,
               Error *error) {
    ARRAY(char *) whole = {0};
    array_push(&whole, find_program(words[0]));
    for (size_t i = 1; words[i]; i++)
        array_push(&whole, i < given ? from_anywhere(words[i]) : memory_copy_text(words[i]));
    array_push(&whole, NULL);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, NULL); /* if it were ignored, there is no status */
    pid_t child = 0;
    int reason = whole.items[0] ? start(whole.items, folder, seconds, file_bytes, &child) : ENOENT;
    if (reason == 0)
        *end = finish(child, seconds);
    for (size_t i = 0; i < whole.count; i++)
        free(whole.items[i]);
    array_free(&whole);
    return reason != 0 ? complain(words[0], reason, error) : !signals_were_caught() || error_set(error, "interrupted");
}
