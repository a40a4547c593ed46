/* Feeds a video from a worker, so that ffmpeg holds nothing up. While the worker is busy no picture is taken, and the
 * next one is repeated to keep the video in time. */
#pragma once

#include "app/painter.h"
#include "platform/video.h"
#include "platform/worker.h"

/* Zeroed but for its worker to begin with. */
typedef struct {
    Worker *worker;
    bool is_on, is_stopping, is_working;
    double began;
    long frames;

    Video video; /* these five are the worker's while it works */
    Picture picture;
    long copies; /* 0 to finish */
    bool good;
    Error error;
} VideoRecorder;

typedef enum { VIDEO_NO_NEWS, VIDEO_SAVED, VIDEO_FAILED } VideoNews;

bool video_recorder_start(VideoRecorder *recorder, const char *path, OutputPolicy policy, int tallest, double now,
                          Error *error);
/* If it wants a picture, paint `picture` and call video_recorder_add. */
bool video_recorder_wants(const VideoRecorder *recorder, double now);
void video_recorder_add(VideoRecorder *recorder, double now);
/* Waits for the worker, but no longer than `seconds`. Once `is_stopping` has been set, it finishes the file. */
VideoNews video_recorder_poll(VideoRecorder *recorder, double seconds);
void video_recorder_close(VideoRecorder *recorder);
