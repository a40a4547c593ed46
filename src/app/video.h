/* A GIF or MP4, made by sending raw frames down a pipe to ffmpeg. */
#pragma once

#include "base/array.h"
#include "base/image.h"
#include "formats/output.h"

#include <sys/types.h>

enum { VIDEO_RATE = 30 };

/* Zeroed, it is not recording. */
typedef struct {
    pid_t ffmpeg;
    FILE *pipe;
    Output output;
    int width, height;
    long frames;
    Bytes rgb;
} Video;

/* The name's ending picks the format. A failure, here or below, ends the recording and leaves no file. */
bool video_start(Video *video, const char *path, OutputPolicy policy, int width, int height, Error *error);
bool video_add(Video *video, Image frame, long copies, Error *error);
bool video_finish(Video *video, Error *error);
void video_abandon(Video *video);

static inline bool video_is_on(const Video *video) {
    return video->ffmpeg != 0;
}
