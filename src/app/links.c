#include "app/links.h"

#include "app/messages.h"
#include "formats/link.h"
#include "platform/files.h"
#include "platform/output.h"
#include "platform/paths.h"
#include "screens/view_model.h"
#include "worlds/shelf.h"
#include "worlds/shipped.h"

#include <string.h>

#define TOO_LARGE "This is too large for a link; save it as a file instead"

enum { MOST_BODIES = 100000 }; /* more cannot fit, and are not worth writing out to see so */
enum { MOST_SOURCES = 32, LONG_LINK = 30000 };

void links_copy(Links *links, const Bytes *text, Notices *notices) {
    if (text->count > MAX_LINK_FILE_BYTES)
        message_complain(notices, TOO_LARGE);
    else if (links->outgoing.state == PACKING_BUSY)
        message_complain(notices, "The last link is still being made; try again in a moment");
    else
        packing_pack(&links->outgoing, text, MAX_LINK_PACKED_BYTES);
}

static bool begins(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool links_copy_name(Links *links, const Frame *frame) {
    const char *source = links_source(links, frame);
    links->named = source && begins(source, LINK_TO_SCENE) ? source : NULL;
    return links->named;
}

void links_copy_scene(Links *links, const Frame *frame, const Viewing *viewing, Notices *notices) {
    bool is_changed = frame->setup.is_changed || frame->heading.is_renamed || frame->heading.is_restyled;
    Bytes text = {0};
    if (!frame->world || !frame->mode->world->describe)
        message_complain(notices, "There is no scene here to share");
    else if (!is_changed && links_copy_name(links, frame))
        return;
    else if (scene_write_briefly(&text, frame, viewing, MOST_BODIES))
        links_copy(links, &text, notices);
    else
        message_complain(notices, TOO_LARGE);
    array_free(&text);
}

static bool paste_name(const Links *links, const char *pasted, Requests *requests, Notices *notices) {
    char name[SHELF_NAME_BYTES], path[MAX_PATH_BYTES];
    Error error;
    if (links->paths->is_in_page && begins(pasted, LINK_TO_WORLD) && !strchr(pasted, '/')) {
        if (file_facts(shelf_path(links->paths->worlds, pasted + strlen(LINK_TO_WORLD), path)).ordinary)
            request_text(requests, REQUEST_OPEN, path);
        return true;
    }
    for (int guess = 0; guess < LINK_GUESSES; guess++) {
        if (!link_read_name(pasted, guess, name, sizeof name))
            return false;
        if (shipped_find(links->paths->shipped, name, path)) {
            array_push(requests, request_with_text(REQUEST_OPEN, ANY_MODE, path));
            requests->items[requests->count - 1].runs = true;
            return true;
        }
        if (guess <= 1) /* which takes the first word alone */
            error_set(&error, "This link names a scene, '%.60s', that this bounce does not have", name);
    }
    message_complain(notices, error.text);
    return true;
}

static void unpack_pasted(Links *links, Notices *notices) {
    Bytes packed = {0};
    Error error;
    if (link_read(links->pasted, links->guess, &packed, &error))
        packing_unpack(&links->incoming, &packed, MAX_LINK_FILE_BYTES);
    else
        message_complain(notices, error.text);
    array_free(&packed);
}

void links_paste(Links *links, const char *pasted, Requests *requests, Notices *notices) {
    Packing *incoming = &links->incoming;
    bool is_text = begins(pasted + strspn(pasted, " \t\r\n"), "bounce ");
    if (!is_text && paste_name(links, pasted, requests, notices))
        return;
    if (incoming->state == PACKING_BUSY) {
        message_complain(notices, "The last link is still being opened; try again in a moment");
        return;
    }
    free(links->pasted);
    links->pasted = memory_copy_text(pasted);
    links->guess = 0;
    if (is_text) {
        incoming->result.count = 0;
        bytes_append(&incoming->result, pasted, strnlen(pasted, MAX_LINK_FILE_BYTES + 1));
        incoming->state = incoming->result.count > MAX_LINK_FILE_BYTES ? PACKING_TOO_LARGE : PACKING_DONE;
    } else {
        unpack_pasted(links, notices);
    }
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

/* In place of the link. */
static void embed(Links *links, const char *title) {
    Bytes html = {0};
    link_write_frame(&html, links->link.items, title);
    array_free(&links->link);
    links->link = html;
    error_set(&links->news, "Copied the HTML of a frame, to paste into a page of your site");
}

const char *links_poll(Links *links, const char *page, const char *frame_title, Requests *requests, Notices *notices) {
    Error error;
    while (links->incoming.state == PACKING_DAMAGED && links->pasted && ++links->guess < LINK_GUESSES)
        unpack_pasted(links, notices);
    if (links->incoming.state > PACKING_BUSY) {
        if (!open_incoming(links, requests, &error))
            message_complain(notices, error.text);
        forget(&links->incoming);
    }
    array_free(&links->link);
    const char *what = *page ? "link" : "code", *use = *page ? "" : ", to paste into bounce";
    if (links->named) {
        link_write_code(&links->link, page, links->named);
        error_set(&links->news, "Copied a %s that opens this scene at its start%s", what, use);
        links->named = NULL;
    } else if (links->outgoing.state == PACKING_DONE) {
        link_write(&links->link, page, &links->outgoing.result);
        error_set(&links->news, "Copied a %s of %zu characters%s", what, links->link.count - 1, use);
        if (links->link.count > LONG_LINK)
            text_append(links->news.text, sizeof links->news.text, ". Mail may cut one so long; a file is safer");
    } else if (links->outgoing.state == PACKING_TOO_LARGE) {
        message_complain(notices, TOO_LARGE);
    }
    if (links->outgoing.state > PACKING_BUSY)
        forget(&links->outgoing);
    if (links->link.items && frame_title)
        embed(links, frame_title);
    return links->link.items;
}

void links_note_opening(Links *links, const char *path, long request) {
    char name[SHELF_NAME_BYTES], code[MAX_PATH_BYTES];
    LinkSource source = {request, NULL};
    if (links->paths->is_in_page && links->pasted && strcmp(path, pasted_file(links, links->files, code)) == 0)
        SWAP(char *, source.code, links->pasted);
    else if (shipped_name_of(links->paths->shipped, path, name))
        source.code = memory_copy_text(text_format(code, sizeof code, LINK_TO_SCENE "%s", name));
    else
        return;
    if (links->sources.count == MOST_SOURCES) {
        links->named = links->named == links->sources.items[0].code ? NULL : links->named;
        free(links->sources.items[0].code);
        memmove(links->sources.items, links->sources.items + 1, --links->sources.count * sizeof source);
    }
    array_push(&links->sources, source);
}

const char *links_source(const Links *links, const Frame *frame) {
    FOR_EACH (const LinkSource, source, &links->sources)
        if (source->request == frame->opened_by)
            return source->code;
    return NULL;
}

void links_close(Links *links) {
    char path[MAX_PATH_BYTES];
    for (; links->files > 0; links->files--)
        file_remove(pasted_file(links, links->files, path));
    if (links->folder[0])
        file_remove(links->folder);
    forget(&links->incoming);
    forget(&links->outgoing);
    FOR_EACH (LinkSource, source, &links->sources)
        free(source->code);
    free(links->pasted);
    array_free(&links->sources);
    array_free(&links->link);
}
