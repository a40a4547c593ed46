/* A GIF or MP4, made by sending raw frames down a pipe to ffmpeg. */
#pragma once

#include "base/image.h"
#include "platform/output.h"

enum { VIDEO_RATE = 30 };

/* Zeroed, it is not recording. */
typedef struct {
    Output output;
    int tallest;       /* ffmpeg shrinks a taller picture to this; 0 for no limit */
    int width, height; /* of the first frame; a later one of another size is fitted into that */
    long ffmpeg;       /* its process */
    FILE *pipe;
    long frames;
    Bytes rgb;
} Video;

/* The name's ending picks the format. A failure, here or below, ends the recording and leaves no file. */
bool video_open(Video *video, const char *path, OutputPolicy policy, int tallest, Error *error);
/* These two wait for ffmpeg. There must be a frame before the finish. */
bool video_add(Video *video, Image frame, long copies, Error *error);
bool video_finish(Video *video, Error *error);
void video_abandon(Video *video);
