#include "app/video_recorder.h"

bool video_recorder_start(VideoRecorder *recorder, const char *path, OutputPolicy policy, int tallest, double now,
                          Error *error) {
    recorder->began = now;
    recorder->frames = 0;
    recorder->is_stopping = false;
    recorder->is_on = video_open(&recorder->video, path, policy, tallest, error);
    return recorder->is_on;
}

static long frames_due(const VideoRecorder *recorder, double now) {
    return (long)((now - recorder->began) * VIDEO_RATE + 1e-6) + 1 - recorder->frames;
}

bool video_recorder_wants(const VideoRecorder *recorder, double now) {
    return recorder->is_on && !recorder->is_working &&
           (recorder->is_stopping ? recorder->frames == 0 : frames_due(recorder, now) > 0);
}

static void work(void *any) {
    VideoRecorder *recorder = any;
    recorder->good = recorder->copies > 0
                         ? video_add(&recorder->video, recorder->picture.image, recorder->copies, &recorder->error)
                         : video_finish(&recorder->video, &recorder->error);
}

static void start_work(VideoRecorder *recorder, long copies) {
    recorder->copies = copies;
    recorder->frames += copies;
    recorder->is_working = true;
    worker_start(recorder->worker, work, recorder);
}

void video_recorder_add(VideoRecorder *recorder, double now) {
    start_work(recorder, frames_due(recorder, now));
}

VideoNews video_recorder_poll(VideoRecorder *recorder, double seconds) {
    while (recorder->is_on && worker_wait(recorder->worker, seconds)) {
        bool is_over = recorder->is_working && (!recorder->good || recorder->copies == 0);
        recorder->is_working = false;
        recorder->is_on = !is_over;
        if (is_over)
            return recorder->good ? VIDEO_SAVED : VIDEO_FAILED;
        if (!recorder->is_stopping || recorder->frames == 0)
            break;
        start_work(recorder, 0);
    }
    return VIDEO_NO_NEWS;
}

void video_recorder_close(VideoRecorder *recorder) {
    worker_close(recorder->worker);
    video_abandon(&recorder->video);
    array_free(&recorder->picture.pixels);
}
