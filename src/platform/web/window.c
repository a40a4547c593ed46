/* The page has the loop. It asks for a step whenever the last has been answered and the display is ready. */
#include "platform/window.h"

#include "base/caps.h"
#include "platform/clock.h"
#include "platform/web/input.h"
#include "platform/web/page.h"

#include <emscripten.h>
#include <string.h>

#define OUTLINE_SECONDS 0.25

/* What the page says of itself at each step. Its size is in the display's pixels. */
enum {
    PAGE_WIDTH,
    PAGE_HEIGHT,
    PAGE_RATIO,
    PAGE_HAS_FINGERS,
    PAGE_HIDDEN,
    PAGE_FULLSCREEN,
    PAGE_CALM,
    PAGE_SECONDS,
    PAGE_LACKS_FULLSCREEN
};

struct Window {
    Program program;
    Input input;
    double page[MESSAGE_NUMBERS];
    StorageState storage;
    WindowWish wish;
    InputEvent size; /* as last sent */
    Indices pixels;
    Bytes outline, last_outline;
    bool owes_outline;
    double handled_at, outlined_at; /* the last event, and the last outline */
};

static void measure(Window *window) {
    const double *page = window->page;
    double shrink = lesser(1, lesser(window->wish.max_height / page[PAGE_HEIGHT], MAX_PICTURE_SIDE / page[PAGE_WIDTH]));
    InputEvent now = {EVENT_SIZE, .size = {(int)greater(round(page[PAGE_WIDTH] * shrink), MIN_PICTURE_SIDE),
                                           (int)greater(round(page[PAGE_HEIGHT] * shrink), MIN_PICTURE_SIDE),
                                           {page[PAGE_RATIO] * shrink, page[PAGE_HAS_FINGERS] != 0}}};
    const InputEvent *before = &window->size;
    if (now.size.width != before->size.width || now.size.height != before->size.height ||
        now.size.display.ratio != before->size.display.ratio ||
        now.size.display.has_fingers != before->size.display.has_fingers)
        array_push(&window->input.events, now);
    window->size = now;
    window->input.ratio = now.size.display.ratio;
}

static void present(Window *window, Program program) {
    int width = window->size.size.width, height = window->size.size.height;
    array_resize(&window->pixels, (size_t)width * (size_t)height);
    Image image = {window->pixels.items, width, height, width};
    program.paint(program.context, image);
    page_send(pixels_message("picture", image));
    window->owes_outline = true;
}

/* It follows the person at once, but the world's own changes only now and then. */
static void send_outline(Window *window, Program program, bool is_resting) {
    double now = clock_seconds();
    if (!window->owes_outline || window->page[PAGE_HIDDEN] != 0 ||
        (!is_resting && now > window->handled_at + OUTLINE_SECONDS && now < window->outlined_at + OUTLINE_SECONDS))
        return;
    window->owes_outline = false;
    window->outlined_at = now;
    window->outline.count = 0;
    program.outline(program.context, &window->outline);
    if (window->outline.count != window->last_outline.count ||
        memcmp(window->outline.items, window->last_outline.items, window->outline.count) != 0)
        page_send((Message){"outline", {window->input.ratio}, window->outline.items, window->outline.count});
    SWAP(Bytes, window->outline, window->last_outline);
}

static void send_copy(const StepResult *result) {
    page_send_text("copy news", result->copy_news ? result->copy_news : "");
    page_send_text("copy", result->copied);
}

StepResult window_step(Window *window, Program program, double seconds) {
    const double *page = window->page;
    const InputEvents *events = &window->input.events;
    measure(window);
    StepResult result =
        program.step(program.context, &(StepInput){events->items, events->count, seconds, page[PAGE_HIDDEN] != 0,
                                                   page[PAGE_FULLSCREEN] != 0, page[PAGE_CALM] != 0, window->storage,
                                                   page[PAGE_LACKS_FULLSCREEN] != 0});
    window->handled_at = events->count > 0 ? clock_seconds() : window->handled_at;
    input_clear(&window->input);
    if (result.copied)
        send_copy(&result);
    if (result.download_note)
        page_send_text("download", result.download_note);
    if (result.place)
        page_send_text("place", result.place);
    if (result.picks_files)
        page_send((Message){.kind = "pick"});
    if (result.wish.fullscreen != window->wish.fullscreen)
        page_send((Message){"fullscreen", .numbers = {result.wish.fullscreen}});
    window->wish = result.wish;
    if (result.has_picture)
        present(window, program);
    send_outline(window, program, result.next == NEXT_WHEN_ASKED);
    return result;
}

static void take_step(void *any, const Message *message) {
    Window *window = any;
    bool is_handled = window->input.events.count > 0;
    memcpy(window->page, message->numbers, sizeof window->page);
    StepResult result = window_step(window, window->program, window->page[PAGE_SECONDS]);
    jobs_note_step(is_handled, result.next != NEXT_WHEN_ASKED);
}

static void take_storage(void *any, const Message *message) {
    ((Window *)any)->storage = (StorageState)message->numbers[0];
}

static void take_dump(void *any, const Message *message) {
    const Window *window = any;
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    window->program.dump(window->program.context, file);
    fclose(file);
    page_send((Message){message->kind, .bytes = text, .size = size});
    free(text);
}

Window *window_open(WindowWish wish, bool exact_size, Error *error) {
    (void)exact_size, (void)error;
    Window *window = memory_zeroed(sizeof *window);
    window->wish = wish;
    return window;
}

/* It never returns, so its callers' variables live on. */
void window_run(Window *window, Program program) {
    window->program = program;
    input_listen(&window->input);
    page_listen("step", take_step, window);
    page_listen("storage", take_storage, window);
    page_listen("dump", take_dump, window);
    page_send((Message){"ready", .numbers = {true}});
    emscripten_exit_with_live_runtime();
}

void window_hide(Window *window) {
    (void)window;
}

void window_close(Window *window) {
    free(window);
}

void window_wake(void) {
}

char *window_key_name(char *text, Key key) {
    char rest[KEY_TEXT_BYTES];
    bool is_command = key.control && key.code < KEY_LEFT && getenv("BOUNCE_ON_A_MAC");
    key.control &= !is_command;
    return text_format(text, KEY_TEXT_BYTES, "%s%s", is_command ? "Cmd+" : "", key_format(rest, key));
}
