/* The browser encodes the frames as they come, in the format that it has, and the page downloads the result. */
#include "platform/video.h"

#include "platform/paths.h"
#include "platform/web/page.h"

#include <string.h>

static Error fault; /* of the browser's recorder */

static void take_fault(void *context, const Message *message) {
    (void)context;
    error_set(&fault, "%s", message->bytes);
}

bool video_open(Video *video, const char *path, OutputPolicy policy, int tallest, Error *error) {
    const char *format = getenv("BOUNCE_VIDEO");
    char name[MAX_PATH_BYTES];
    (void)path, (void)tallest;
    *video = (Video){0};
    fault = (Error){{0}};
    page_listen("video fault", take_fault, NULL);
    return format ? output_open(&video->output, path_next_free(".", format, name), policy, error)
                  : error_set(error, "This browser cannot record a video");
}

bool video_add(Video *video, Image frame, long copies, Error *error) {
    if (fault.text[0]) {
        video_finish(video, error);
        return error_set(error, "%s", fault.text);
    }
    video->frames += copies;
    page_send(pixels_message("frame", frame));
    return true;
}

/* The empty file holds its number. */
bool video_finish(Video *video, Error *error) {
    const char *name = video->output.name;
    page_send((Message){"video", {fault.text[0] != '\0'}, name, strlen(name)});
    return output_commit(&video->output, error);
}

void video_abandon(Video *video) {
    output_abandon(&video->output);
}
