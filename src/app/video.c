#include "app/video.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <strings.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* A palette for each frame lets a GIF be written as it comes; one for all would hold every frame in memory. */
#define GIF_FILTER "split[a][b];[a]palettegen=stats_mode=single:max_colors=128[p];[b][p]paletteuse=new=1:dither=none"
#define MP4_FILTER "pad=ceil(iw/2)*2:ceil(ih/2)*2,format=yuv420p"

static bool ends_in(const char *path, const char *ending) {
    return strlen(path) >= strlen(ending) && strcasecmp(path + strlen(path) - strlen(ending), ending) == 0;
}

/* ffmpeg gets our file as its standard output, so nothing that the user typed is ever among its arguments. */
static int spawn_ffmpeg(Video *video, bool mp4, int input) {
    char size[32], rate[16];
    bool seeks = video->output.temporary != 0;
    const char *words[32] = {"ffmpeg",   "-v",
                             "error",    "-y",
                             "-f",       "rawvideo",
                             "-pix_fmt", "rgb24",
                             "-s",       text_format(size, sizeof size, "%dx%d", video->width, video->height),
                             "-r",       text_format(rate, sizeof rate, "%d", VIDEO_RATE),
                             "-i",       "pipe:0",
                             "-vf",      mp4 ? MP4_FILTER : GIF_FILTER,
                             "-f",       mp4 ? "mp4" : "gif"};
    size_t count = 0;
    while (words[count])
        count++;
    if (mp4) {
        words[count++] = "-preset";
        words[count++] = "veryfast";
        words[count++] = "-movflags";
        words[count++] = seeks ? "0" : "frag_keyframe+empty_moov";
    }
    words[count] = seeks && mp4 ? "file:/dev/stdout" : "pipe:1";

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, fileno(video->output.file), STDOUT_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP); /* Ctrl-C is for us to deal with */
    int failure = posix_spawnp(&video->ffmpeg, "ffmpeg", &files, &attributes, (char **)words, environ);
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

bool video_start(Video *video, const char *path, OutputPolicy policy, int width, int height, Error *error) {
    *video = (Video){.width = width, .height = height};
    if (!output_open(&video->output, path, policy, error))
        return false;
    int ends[2];
    if (video->output.temporary && !ends_in(path, ".gif") && !ends_in(path, ".mp4")) {
        error_at(error, path, 0, "is not the name of a video; expected it to end in .gif or .mp4");
    } else if (pipe(ends) != 0) {
        error_at(error, path, 0, "cannot be written: %s", strerror(errno));
    } else {
        fcntl(ends[1], F_SETFD, FD_CLOEXEC);
        video->pipe = fdopen(ends[1], "wb");
        int failure = video->pipe ? spawn_ffmpeg(video, ends_in(path, ".mp4"), ends[0]) : errno;
        close(ends[0]);
        if (failure == 0)
            return true;
        video->ffmpeg = 0;
        error_at(error, path, 0,
                 "a video needs the program ffmpeg, which cannot be started (%s); install it and try again",
                 strerror(failure));
    }
    video_abandon(video);
    return false;
}

/* Closes the pipe, and tells whether ffmpeg then ended well. */
static bool wait_for_ffmpeg(Video *video) {
    bool good = video->pipe && fclose(video->pipe) == 0;
    int status = 1;
    while (video->ffmpeg && waitpid(video->ffmpeg, &status, 0) < 0 && errno == EINTR)
        continue;
    video->pipe = NULL;
    video->ffmpeg = 0;
    array_free(&video->rgb);
    return good && status == 0;
}

static bool fail(Video *video, Error *error) {
    video_abandon(video);
    return error_at(error, video->output.name, 0, "cannot be written: ffmpeg failed");
}

bool video_add(Video *video, Image frame, long copies, Error *error) {
    array_resize(&video->rgb, image_rgb_size(frame));
    image_to_rgb(frame, (uint8_t *)video->rgb.items);
    for (; copies > 0; copies--, video->frames++)
        if (fwrite(video->rgb.items, video->rgb.count, 1, video->pipe) != 1)
            return fail(video, error);
    return true;
}

bool video_finish(Video *video, Error *error) {
    return wait_for_ffmpeg(video) ? output_commit(&video->output, error) : fail(video, error);
}

void video_abandon(Video *video) {
    if (video->ffmpeg)
        kill(video->ffmpeg, SIGKILL);
    wait_for_ffmpeg(video);
    output_abandon(&video->output);
}
