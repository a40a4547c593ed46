#include "platform/video.h"

#include "base/vec.h"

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
/* Players take an untagged video to be BT.709 or BT.601 by its size, so it is both converted to one and tagged. */
#define MP4_FILTER                                                                                                     \
    "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,"                          \
    "setparams=range=tv:color_primaries=bt709:color_trc=iec61966-2-1:colorspace=bt709"

static bool ends_in(const char *path, const char *ending) {
    return strlen(path) >= strlen(ending) && strcasecmp(path + strlen(path) - strlen(ending), ending) == 0;
}

/* ffmpeg gets our file as its standard output, so nothing that the user typed is ever among its arguments. */
static int spawn_ffmpeg(Video *video, int input) {
    char size[32], rate[16], filter[400] = "";
    bool seeks = video->output.temporary[0], mp4 = ends_in(video->output.name, ".mp4");
    if (video->tallest > 0 && video->height > video->tallest)
        text_format(filter, sizeof filter, "scale=-2:%d:flags=area,", video->tallest);
    text_append(filter, sizeof filter, "%s", mp4 ? MP4_FILTER : GIF_FILTER);
    text_format(size, sizeof size, "%dx%d", video->width, video->height);
    text_format(rate, sizeof rate, "%d", VIDEO_RATE);
    /* clang-format off */
    const char *words[40] = {"ffmpeg", "-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", "rgb24", "-s", size, "-r", rate,
                             "-i", "pipe:0", "-vf", filter, "-f", mp4 ? "mp4" : "gif"};
    /* x264 takes the preset and ignores -q:v. Without x264, ffmpeg falls back to MPEG-4, which does the opposite. */
    const char *for_mp4[] = {"-preset", "veryfast", "-q:v", "2",
                             "-movflags", seeks ? "write_colr" : "write_colr+frag_keyframe+empty_moov"};
    /* clang-format on */
    size_t count = 0;
    while (words[count])
        count++;
    for (size_t i = 0; mp4 && i < COUNT_OF(for_mp4); i++)
        words[count++] = for_mp4[i];
    words[count] = seeks && mp4 ? "file:/dev/stdout" : "pipe:1";

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, fileno(video->output.file), STDOUT_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP); /* Ctrl-C is for us to deal with */
    pid_t process = 0;
    int failure = posix_spawnp(&process, "ffmpeg", &files, &attributes, (char **)words, environ);
    video->ffmpeg = failure ? 0 : process;
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

static bool start_ffmpeg(Video *video, Error *error) {
    int ends[2], failure = pipe(ends) == 0 ? 0 : errno;
    if (failure == 0) {
        fcntl(ends[0], F_SETFD, FD_CLOEXEC);
        fcntl(ends[1], F_SETFD, FD_CLOEXEC);
        video->pipe = fdopen(ends[1], "wb");
        failure = video->pipe ? spawn_ffmpeg(video, ends[0]) : errno;
        close(ends[0]);
    }
    if (failure == 0)
        return true;
    video_abandon(video);
    return error_at(error, video->output.name, 0,
                    "a video needs the program ffmpeg, which cannot be started (%s); install it and try again",
                    strerror(failure));
}

bool video_open(Video *video, const char *path, OutputPolicy policy, int tallest, Error *error) {
    *video = (Video){.tallest = tallest};
    if (!output_open(&video->output, path, policy, error))
        return false;
    if (!video->output.temporary[0] || ends_in(path, ".gif") || ends_in(path, ".mp4"))
        return true;
    video_abandon(video);
    return error_at(error, path, 0, "is not the name of a video; expected it to end in .gif or .mp4");
}

/* Closes the pipe, and tells whether ffmpeg then ended well. */
static bool wait_for_ffmpeg(Video *video) {
    bool good = video->pipe && fclose(video->pipe) == 0;
    int status = 1;
    while (video->ffmpeg && waitpid((pid_t)video->ffmpeg, &status, 0) < 0 && errno == EINTR)
        continue;
    video->pipe = NULL;
    video->ffmpeg = 0;
    array_free(&video->rgb);
    return good && status == 0;
}

/* Packs a frame as three bytes a pixel, as large as fits the video and in its middle. */
static void pack(Video *video, Image frame) {
    array_resize(&video->rgb, 3 * (size_t)video->width * (size_t)video->height);
    uint8_t *rgb = (uint8_t *)video->rgb.items;
    if (frame.width == video->width && frame.height == video->height) {
        image_to_rgb(frame, rgb);
        return;
    }
    double step = greater((double)frame.width / video->width, (double)frame.height / video->height);
    for (int y = 0; y < video->height; y++) {
        double row = (y + 0.5 - video->height / 2.0) * step + frame.height / 2.0;
        for (int x = 0; x < video->width; x++, rgb += 3) {
            double column = (x + 0.5 - video->width / 2.0) * step + frame.width / 2.0;
            bool inside = row >= 0 && row < frame.height && column >= 0 && column < frame.width;
            uint32_t pixel = inside ? frame.pixels[(ptrdiff_t)row * frame.stride + (ptrdiff_t)column] : 0;
            image_to_rgb((Image){&pixel, 1, 1, 1}, rgb);
        }
    }
}

bool video_add(Video *video, Image frame, long copies, Error *error) {
    if (!video->ffmpeg) {
        video->width = frame.width;
        video->height = frame.height;
        if (!start_ffmpeg(video, error))
            return false;
    }
    pack(video, frame);
    for (; copies > 0; copies--, video->frames++) {
        if (fwrite(video->rgb.items, video->rgb.count, 1, video->pipe) != 1) {
            wait_for_ffmpeg(video);
            return output_fail(&video->output, "ffmpeg failed", error);
        }
    }
    return true;
}

bool video_finish(Video *video, Error *error) {
    /* ffmpeg ends well even if its last writes failed, so see that there is still room. */
    if (!wait_for_ffmpeg(video) || output_is_full(&video->output))
        return output_fail(&video->output, "ffmpeg failed", error);
    return output_commit(&video->output, error);
}

void video_abandon(Video *video) {
    if (video->ffmpeg)
        kill((pid_t)video->ffmpeg, SIGKILL);
    wait_for_ffmpeg(video);
    output_abandon(&video->output);
}
