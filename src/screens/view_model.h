/* What every part of a screen may read, and the orders that it may give. Screens change nothing else. */
#pragma once

#include "platform/display.h"
#include "timeline/frame.h"
#include "timeline/request.h"

typedef struct {
    const Frame *frame;
    const Settings *settings; /* as they are in force, with a scene's looks and with changes that the frame lacks yet */
    double fraction;          /* how far through the frame's tick the picture is */
    double now;               /* seconds of watching: real in a window, and simulated without */
    char *(*key_name)(char *text, Key key);
    const char *settings_path; /* for the help */
    bool is_live;              /* a person is watching; a picture made without a window has no hints or remarks */
    bool is_playing;           /* the game is open, and the frame is of its world */
    bool is_page;              /* in a browser, where files are picked and downloaded, and nothing quits */
    bool is_filming, is_busy;
    double frames_per_second;
    DisplayFacts display;
} ViewModel;

static inline const Looks *model_looks(const ViewModel *model) {
    return &model->settings->looks;
}

/* The first key of an action as this keyboard shows it, in at most KEY_TEXT_BYTES; empty if it has none. */
char *model_key(const ViewModel *model, const char *action, char *text);
/* The value of a switch, number or choice. */
double model_setting(const ViewModel *model, const char *name);

typedef enum {
    ORDER_ACTION,   /* as if its key had been pressed; the workbench carries these out itself */
    ORDER_REQUEST,  /* for the runner */
    ORDER_SET,      /* `text` is "NAME VALUE" */
    ORDER_OPEN,     /* the file at `text` */
    ORDER_PASTE,    /* the link in `text` is to be opened */
    ORDER_PICK,     /* the person is to choose files to open */
    ORDER_FILE,     /* `file` */
    ORDER_CONTINUE, /* from the worlds that were last left */
    ORDER_QUIT,
} OrderKind;

typedef struct {
    OrderKind kind;
    const Action *action;
    Request request;
    char *text; /* owned */
    FileAction file;
} Order;

typedef ARRAY(Order) Orders;

void order_action(Orders *orders, const Action *action);
void order_text(Orders *orders, OrderKind kind, const char *text);
void order_set(Orders *orders, const char *name, const char *value);
/* These are for the mode that is shown. */
void order_command(Orders *orders, const ViewModel *model, Command command);
/* Makes the next change a step of undo. */
void order_mark(Orders *orders, const ViewModel *model);
void order_look(Orders *orders, const ViewModel *model, RequestKind kind, double ticks);
/* Frees what has not been taken from them, and empties the list. */
void orders_clear(Orders *orders);

/* Turns the commands that a mode sends into orders. */
typedef struct {
    Orders *orders;
    const ViewModel *model;
} OrderSink;

CommandSink order_sink(OrderSink *sink);
