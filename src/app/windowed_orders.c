/* Carrying out what the screens have ordered. */
#include "app/windowed.h"

#include "app/messages.h"

enum { TALLEST_GIF = 600 }; /* for the key: a larger one could not be encoded as fast as it is played */

static void toggle_video(Session *session) {
    const Preferences *preferences = &session->settings.in_force.preferences;
    char folder[MAX_PATH_BYTES], path[MAX_PATH_BYTES];
    bool is_gif = preferences->files.video == VIDEO_GIF;
    Error error;
    if (session->recorder.is_on) {
        session->recorder.is_stopping = true;
        notices_remark(&session->workbench.notices, "Finishing the video");
        return;
    }
    path_next_free(path_expand(preferences->files.folder, folder), is_gif ? "gif" : "mp4", path);
    if (!video_recorder_start(&session->recorder, path, OUTPUT_NEW_ONLY, is_gif ? TALLEST_GIF : 0, session->model.now,
                              &error))
        message_complain(&session->workbench.notices, error.text);
}

static void load_last_saved(Windowed *toy) {
    Session *session = &toy->session;
    Notices *notices = &session->workbench.notices;
    char folder[MAX_PATH_BYTES], path[MAX_PATH_BYTES], key[KEY_TEXT_BYTES];
    captures_poll(&toy->captures, ANSWER_SECONDS, notices); /* it may only just have been asked for */
    if (path_last_taken(path_expand(session->settings.in_force.preferences.files.folder, folder), "scene", path)) {
        notices_remark(notices, "Loaded %s", path);
        session_open_file(session, path);
    } else {
        notices_remark(notices, "There is no saved scene yet: %s saves one", model_key(&session->model, "save", key));
    }
}

static void save_measurements(Windowed *toy) {
    Session *session = &toy->session;
    const Readings *readings = &session->workbench.panels.readings;
    const Collision *collision = readings_last_collision(readings, session->frame);
    Capture capture = {FILE_MEASUREMENTS, .extension = "table.csv"};
    if (session->settings.in_force.looks.lab.histogram)
        speeds_write(&readings->speeds, session->frame, &capture.beside[BESIDE_SPEEDS]);
    if (collision)
        collision_write(collision, &capture.beside[BESIDE_HIT]);
    readings_write(readings, session->frame, &capture.beside[BESIDE_CHARTS]);
    captures_add(&toy->captures, &capture, &session->model, &session->workbench.notices);
}

static void share_level(Windowed *toy, FileAction action) {
    Session *session = &toy->session;
    Capture capture = {action, .extension = "level"};
    if (!play_write_level(&session->workbench.play, &capture.text))
        return;
    if (action == FILE_SCENE) {
        captures_add(&toy->captures, &capture, &session->model, &session->workbench.notices);
    } else {
        links_copy(&session->links, &capture.text, &session->workbench.notices);
        array_free(&capture.text);
    }
}

static void do_file_action(Windowed *toy, FileAction action) {
    Session *session = &toy->session;
    Capture capture = {action, .extension = action == FILE_SCREENSHOT ? "png" : action == FILE_SCENE ? "scene" : "csv"};
    if (action == FILE_SCREENSHOT)
        painter_capture(&session->painter, &session->workbench, &session->model, &capture.picture);
    if (play_is_open(&session->workbench.play) && (action == FILE_SCENE || action == FILE_LINK))
        share_level(toy, action);
    else if (action == FILE_VIDEO)
        toggle_video(session);
    else if (action == FILE_LOAD)
        load_last_saved(toy);
    else if (action == FILE_MEASUREMENTS)
        save_measurements(toy);
    else if (action == FILE_LINK)
        links_copy_scene(&session->links, &session->model, &session->workbench.notices);
    else
        captures_add(&toy->captures, &capture, &session->model, &session->workbench.notices);
}

/* Whether an order makes the worlds worth keeping. A rule that is set by hand comes with a mark. */
static bool is_work(const Order *order) {
    CommandKind kind = order->request.command.kind;
    bool is_command = order->kind == ORDER_REQUEST && order->request.kind == REQUEST_COMMAND;
    return is_command && kind != COMMAND_POINTER && kind != COMMAND_MODE;
}

static void carry_out(Windowed *toy, Order *order) {
    Session *session = &toy->session;
    if (is_work(order)) {
        toy->autosave.is_touched = true;
        autosave_hurry(&toy->autosave, session->model.now);
        toy->touched_at = lesser(toy->touched_at, session->model.now);
    }
    session->keeps_opened |= order->kind == ORDER_OPEN || order->kind == ORDER_CONTINUE ||
                             (order->kind == ORDER_FILE && order->file == FILE_LOAD);
    switch (order->kind) {
    case ORDER_REQUEST:
        session_request(session, order->request);
        order->request = (Request){0};
        break;
    case ORDER_SET:
        notices_forget_complaint(&session->workbench.notices);
        session_set(session, order->text);
        kept_settings_note(&toy->kept, order->text);
        break;
    case ORDER_OPEN:
        notices_forget_complaint(&session->workbench.notices); /* it may have been of the file before */
        session_open_file(session, order->text);
        break;
    case ORDER_PASTE:
        links_paste(&session->links, order->text, &session->workbench.notices);
        break;
    case ORDER_PICK:
        toy->picks_files = true;
        break;
    case ORDER_CONTINUE:
        session_open_file(session, toy->autosave.earlier);
        break;
    case ORDER_FILE:
        do_file_action(toy, order->file);
        break;
    case ORDER_QUIT:
        toy->is_quitting = true;
        break;
    case ORDER_ACTION:
        break;
    }
}

/* Carrying one out may add more. */
void windowed_carry_out_orders(Windowed *toy) {
    Orders *orders = &toy->session.workbench.orders;
    for (size_t i = 0; i < orders->count; i++) {
        Order order = orders->items[i];
        carry_out(toy, &order);
        orders->items[i] = order;
    }
    orders_clear(orders);
}
