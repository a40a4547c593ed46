/* What every part of a screen may read, and the requests that it may make. Screens change nothing else. */
#pragma once

#include "platform/display.h"
#include "timeline/frame.h"
#include "timeline/runner.h"

typedef struct {
    const Frame *frame;
    const Settings *settings; /* as they are in force, with a scene's looks and with changes that the frame lacks yet */
    double fraction;          /* how far through the frame's tick the picture is */
    double now;               /* seconds of watching: real in a window, and simulated without */
    char *(*key_name)(char *text, Key key);
    const char *settings_path, *parameters_path; /* to tell the person */
    const char *own_page;                        /* its address, in a page that has one on the web; or NULL */
    bool is_live; /* a person is watching; a picture made without a window has no hints or remarks */
    bool is_page; /* in a browser, where files are picked and downloaded, and nothing quits */
    bool is_filming, is_busy, lacks_fullscreen;
    double frames_per_second;
    DisplayFacts display;
} ViewModel;

static inline const Looks *model_looks(const ViewModel *model) {
    return &model->settings->looks;
}

/* The address that links lead to. It may be empty. */
static inline const char *model_page(const ViewModel *model) {
    const char *chosen = model->settings->preferences.files.page;
    return *chosen || !model->own_page ? chosen : model->own_page;
}

/* The first key of an action as this keyboard shows it, in at most KEY_TEXT_BYTES; empty if it has none. */
char *model_key(const ViewModel *model, const char *action, char *text);
/* The value of a switch, number or choice. */
double model_setting(const ViewModel *model, const char *name);

void request_action(Requests *requests, const Action *action);
void request_text(Requests *requests, RequestKind kind, const char *text);
void request_set(Requests *requests, const char *name, const char *value);
void request_mode(Requests *requests, const char *name);
/* These are for the document that is shown. */
void request_command(Requests *requests, const ViewModel *model, Command command);
/* Makes the next change a step of undo. */
void request_mark(Requests *requests, const ViewModel *model);
void request_look(Requests *requests, const ViewModel *model, RequestKind kind, double ticks);
/* Frees what has not been taken from them, and empties the list. */
void requests_clear(Requests *requests);

/* Turns the commands that a mode sends into requests. */
typedef struct {
    Requests *requests;
    const ViewModel *model;
} RequestSink;
CommandSink request_sink(RequestSink *sink);
