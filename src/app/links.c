#include "app/links.h"

#include "app/messages.h"
#include "formats/link.h"
#include "platform/files.h"
#include "platform/output.h"
#include "platform/paths.h"
#include "timeline/frame_text.h"

#include <string.h>

#define TOO_LARGE "This is too large for a link; save it as a file instead"

enum { MOST_BODIES = 100000 }; /* more cannot fit, and are not worth writing out to see so */

void links_copy(Links *links, const Bytes *text, Notices *notices) {
    if (text->count > MAX_LINK_FILE_BYTES)
        message_complain(notices, TOO_LARGE);
    else if (links->outgoing.state == PACKING_BUSY)
        message_complain(notices, "The last link is still being made; try again in a moment");
    else
        packing_pack(&links->outgoing, text, MAX_LINK_PACKED_BYTES);
}

void links_copy_scene(Links *links, const ViewModel *model, Notices *notices) {
    const Frame *frame = model->frame;
    if (!frame->world || !frame->mode->world->describe || frame_count(frame) > MOST_BODIES) {
        message_complain(notices, frame_count(frame) > MOST_BODIES ? TOO_LARGE : "There is no scene here to share");
        return;
    }
    Bytes text = {0};
    FILE *file = open_memstream(&text.items, &text.count);
    if (file)
        frames_write_scene(file, &frame, 1, model_looks(model));
    if (file && fclose(file) == 0)
        links_copy(links, &text, notices);
    else
        message_complain(notices, TOO_LARGE);
    array_free(&text);
}

void links_paste(Links *links, const char *pasted, Notices *notices) {
    Packing *incoming = &links->incoming;
    Bytes packed = {0};
    Error error;
    if (incoming->state == PACKING_BUSY) {
        message_complain(notices, "The last link is still being opened; try again in a moment");
    } else if (strncmp(pasted + strspn(pasted, " \t\r\n"), "bounce ", strlen("bounce ")) == 0) {
        incoming->result.count = 0;
        bytes_append(&incoming->result, pasted, strnlen(pasted, MAX_LINK_FILE_BYTES + 1));
        incoming->state = incoming->result.count > MAX_LINK_FILE_BYTES ? PACKING_TOO_LARGE : PACKING_DONE;
    } else if (link_read(pasted, &packed, &error)) {
        packing_unpack(incoming, &packed, MAX_LINK_FILE_BYTES);
    } else {
        message_complain(notices, error.text);
    }
    array_free(&packed);
}

/* Each has a name of its own, because an earlier one may still be watched or played. */
static char *pasted_file(const Links *links, int number, char *path) {
    return text_format(path, MAX_PATH_BYTES, "%s/link-%d", links->folder, number);
}

static bool open_incoming(Links *links, Requests *requests, Error *error) {
    const Packing *incoming = &links->incoming;
    char path[MAX_PATH_BYTES];
    Output output;
    if (incoming->state == PACKING_DAMAGED)
        return error_set(error, "This link is damaged or cut short; copy the whole of it again");
    if (incoming->state == PACKING_TOO_LARGE)
        return error_set(error, "This link is over the limit of %d bytes, unpacked", MAX_LINK_FILE_BYTES);
    if ((!links->folder[0] && !paths_make_scratch(links->folder, error)) ||
        !output_open(&output, pasted_file(links, ++links->files, path), OUTPUT_REPLACE, error))
        return false;
    if (incoming->result.count > 0)
        fwrite(incoming->result.items, 1, incoming->result.count, output.file);
    if (!output_commit(&output, error))
        return false;
    request_text(requests, REQUEST_OPEN, path);
    return true;
}

static void forget(Packing *packing) {
    array_free(&packing->result);
    packing->state = PACKING_NONE;
}

const char *links_poll(Links *links, const char *page, Requests *requests, Notices *notices) {
    Error error;
    if (links->incoming.state > PACKING_BUSY) {
        if (!open_incoming(links, requests, &error))
            message_complain(notices, error.text);
        forget(&links->incoming);
    }
    array_free(&links->link);
    if (links->outgoing.state == PACKING_DONE) {
        link_write(&links->link, page, &links->outgoing.result);
        notices_remark(notices, "Copied a %s of %zu characters", *page ? "link" : "code", links->link.count - 1);
    } else if (links->outgoing.state == PACKING_TOO_LARGE) {
        message_complain(notices, TOO_LARGE);
    }
    if (links->outgoing.state > PACKING_BUSY)
        forget(&links->outgoing);
    return links->link.items;
}

void links_close(Links *links) {
    char path[MAX_PATH_BYTES];
    for (; links->files > 0; links->files--)
        file_remove(pasted_file(links, links->files, path));
    if (links->folder[0])
        file_remove(links->folder);
    forget(&links->incoming);
    forget(&links->outgoing);
    array_free(&links->link);
}
