#include "timeline/runner.h"

#include "platform/clock.h"
#include "platform/files.h"
#include "timeline/scene.h"

/* Moving along a world's past without changing it. A world that is read from a file seeks instead. */

/* Zeroed, it is at the present. */
typedef struct {
    size_t back; /* in moments of the history */
    double owed; /* ticks that have been asked for, but do not reach the next moment */
} LookBack;

static double age_at(const History *history, size_t back) {
    return (double)(back > 0 ? history_moment(history, back)->age : history->age);
}

static void seek(LookBack *look, Timeline *timeline, const Request *request) {
    const Document *document = timeline->shown;
    Playback playback = document->mode->player->playback(document->world);
    double frames = request->ticks / TICKS_PER_SECOND * playback.rate, frame = playback.wanted + request->ticks;
    if (request->kind == REQUEST_LOOK_AT) {
        frame = clamp(round(frames), 0, playback.count - 1);
    } else if (request->kind == REQUEST_LOOK_BACK) {
        frame = playback.wanted - floor(look->owed + frames);
        look->owed = fmod(look->owed + frames, 1);
    }
    Error unused;
    frame =
        fmod(fmod(frame, playback.count) + playback.count, playback.count); /* the one before the first is the last */
    timeline_apply(timeline, &(Command){COMMAND_SEEK, .seconds = frame / playback.rate}, &unused);
}

/* Serves one of the three requests to look. Returns false for a step past the present, which needs a tick. */
static bool look_back_serve(LookBack *look, Timeline *timeline, const Request *request) {
    Document *document = timeline->shown;
    const History *history = &document->history;
    if (document->mode->player) {
        seek(look, timeline, request);
        return true;
    }
    bool goes_back = request->kind == REQUEST_LOOK_BACK || (request->kind == REQUEST_LOOK_STEP && request->ticks < 0);
    if (goes_back && look->back == history->count)
        reports_add(&timeline->reports, REPORT_REMARK, "This is as far back as it goes");
    if (request->kind == REQUEST_LOOK_STEP) {
        if (!goes_back && look->back == 0)
            return false;
        look->back = goes_back ? look->back + (look->back < history->count) : look->back - 1;
        look->owed = 0;
    } else {
        double wanted = request->kind == REQUEST_LOOK_AT ? round(request->ticks)
                                                         : age_at(history, look->back) - look->owed - request->ticks;
        look->back = request->kind == REQUEST_LOOK_AT ? 0 : look->back;
        while (look->back < history->count && age_at(history, look->back) > wanted &&
               age_at(history, look->back + 1) >= wanted)
            look->back++;
        look->owed = request->kind == REQUEST_LOOK_BACK && look->back < history->count
                         ? age_at(history, look->back) - wanted
                         : 0;
    }
    document->has_changed = true;
    return true;
}

/* Rewinds to the moment that is being looked at, through commands, as a step of undo. */
static void look_back_commit(LookBack *look, Timeline *timeline) {
    const History *history = &timeline->shown->history;
    size_t kept = history->count - look->back;
    double age = age_at(history, look->back);
    Error unused;
    if (look->back > 0)
        timeline_apply(timeline, &(Command){.kind = COMMAND_MARK}, &unused);
    while (history->count > kept) /* several moments can be of one age, and each takes a rewind */
        timeline_apply(timeline, &(Command){COMMAND_REWIND, .seconds = ((double)history->age - age) / TICKS_PER_SECOND},
                       &unused);
    *look = (LookBack){0};
}

#define BATCH_SECONDS 0.012 /* once a batch's ticks have taken this long, the picture and the user come first */
#define SLOW_SECONDS 0.05   /* after a batch this long, requests get one to themselves, so that their result shows */
enum { MOST_SPARE_FRAMES = 10 };
enum { BYTES_READ_PER_BATCH = 4 << 20, BYTES_READ_INLINE = 1 << 20 }; /* without a thread, the picture waits for them */

typedef ARRAY(Frame *) Frames;

/* All that a batch touches. */
typedef struct {
    RunnerOptions options;
    Timeline timeline;
    LookBack look;
    struct {
        uint32_t document;
        uint64_t serial; /* of its history */
        LookBack look;
    } left[MAX_MODES]; /* where each mode was being looked at when another was shown */
    Vec2 shape;        /* 0 until one is asked for */
    Requests requests;
    long ticks, served;
    Frames spare, made;
    bool has_begun, is_behind, has_fault, finished_ticks;
    double seconds; /* that it took */
} Job;

struct Runner {
    Worker *worker;
    Job job;
    bool is_under_way;
    /* The rest is the caller's, at any time. */
    Requests waiting;
    long requested;
    Frames frames; /* all that are not with the job */
    bool has_work, was_slow;
};

static bool note(Job *job, bool good, ReportKind kind, const Error *error) {
    if (!good)
        array_push(&job->timeline.reports,
                   (Report){kind, memory_copy_text(error->text), .request = job->timeline.request});
    job->has_fault |= !good && job->options.stops_at_faults;
    return good;
}

static void play_due(Job *job) {
    Error error;
    while (!job->has_fault && !note(job, timeline_play_due(&job->timeline, &error), REPORT_FAULT, &error))
        continue;
}

static void catch_up(Job *job, int64_t bytes) {
    Document *document = job->timeline.shown;
    Error fault = {{0}};
    document->has_changed |= job->is_behind;
    do {
        job->is_behind = document->mode->player && !document->mode->player->catch_up(document->world, bytes, &fault);
    } while (job->is_behind && bytes == INT64_MAX && !(fault.text[0] && job->options.stops_at_faults));
    note(job, !fault.text[0], REPORT_FILE_FAULT, &fault);
}

static Frame *spare_frame(Job *job, const Mode *mode) {
    for (size_t i = 0; i < job->spare.count; i++)
        if (job->spare.items[i]->mode == mode)
            SWAP(Frame *, job->spare.items[i], job->spare.items[job->spare.count - 1]);
    return job->spare.count > 0 ? job->spare.items[--job->spare.count] : memory_zeroed(sizeof(Frame));
}

static void publish_document(Job *job, Document *document, bool is_tick) {
    Timeline *timeline = &job->timeline;
    Frame *frame = spare_frame(job, document->mode);
    bool is_past = document == timeline->shown && job->look.back > 0;
    if (is_past)
        frame_make_past(frame, timeline, history_moment(&document->history, job->look.back));
    else
        frame_make(frame, timeline, document, job->options.copies);
    frame->served = job->served;
    frame->is_tick = is_tick;
    frame->is_behind = job->is_behind;
    if (job->options.measures && frame->is_shown)
        frame_measure(frame, is_past ? frame->world : document->world);
    document->has_changed = false;
    document->published_revision = is_past ? document->published_revision : document->revision;
    array_push(&job->made, frame);
}

/* Makes frames of the documents that have changed; the one that is shown comes last. */
static void publish(Job *job, bool is_tick) {
    Timeline *timeline = &job->timeline;
    int64_t bytes = job->options.worker_options.threaded ? BYTES_READ_PER_BATCH : BYTES_READ_INLINE;
    if (job->options.reads_ahead || job->options.copies)
        catch_up(job, job->options.reads_ahead ? INT64_MAX : bytes);
    for (int i = 0; i <= mode_count && job->options.copies; i++) {
        Document *document = i < mode_count ? timeline->latest[i] : timeline->draft;
        if (document && document != timeline->shown && document->world && document->has_changed)
            publish_document(job, document, false);
    }
    if (is_tick || timeline->shown->has_changed)
        publish_document(job, timeline->shown, is_tick);
}

static bool open_scene(Timeline *timeline, const Request *request, Error *error) {
    Scanner scanner;
    if (request->kind == REQUEST_OPEN
            ? !file_scan(&scanner, request->text, error)
            : !scanner_open_text(&scanner, request->text, strlen(request->text), "this level", error))
        return false;
    Script scene;
    bool good = script_read(&scanner, 0, &scene, error) && scene_open(timeline, &scene, error);
    scanner_close(&scanner);
    script_free(&scene);
    return good;
}

static bool open_file(Timeline *timeline, const Request *request, Error *error) {
    const Mode *mode = modes[request->mode];
    Command commands[] = {
        command_with_text(COMMAND_MODE, mode->name),
        {mode->file.name ? COMMAND_RESTART : COMMAND_VIEW, .text = mode->file.name ? NULL : request->text}};
    bool good = scene_open_commands(timeline, commands, COUNT_OF(commands), error);
    command_free(&commands[0]);
    return good;
}

static void apply_reloaded(void *any, const Command *command) {
    Job *job = any;
    Error error;
    note(job, timeline_apply(&job->timeline, command, &error), REPORT_FAULT, &error);
}

static bool needs_the_present(const Request *request) {
    Assignment assignment;
    Error unused;
    if (request->kind == REQUEST_COMMAND && request->command.kind == COMMAND_SET)
        return assignment_parse(request->command.text, &assignment, &unused) && assignment.entry->kind == SETTING_RULE;
    return request->kind != REQUEST_INPUT && (request->kind < REQUEST_LOOK_BACK || request->kind == REQUEST_SETTLE);
}

/* What a hand does begins with a mark, and a drag goes on with edits. */
static void serve_command(Job *job, const Command *command) {
    Error error;
    bool is_by_hand =
        command->kind == COMMAND_EDIT || command->kind == COMMAND_UNDO ||
        (job->timeline.shown->is_marked && command->kind != COMMAND_MARK && command->kind != COMMAND_POINTER);
    if (note(job, timeline_apply(&job->timeline, command, &error), REPORT_FAULT, &error) && is_by_hand)
        array_push(&job->timeline.reports, (Report){.kind = REPORT_EDITED});
}

static bool is_undo_or_redo(const Request *request) {
    return request->kind == REQUEST_COMMAND &&
           (request->command.kind == COMMAND_UNDO || request->command.kind == COMMAND_REDO);
}

static bool leaves_the_document(const Request *request) {
    CommandKind kind = request->command.kind;
    return request->kind == REQUEST_COMMAND ? command_shows_a_document(kind) || kind == COMMAND_NEW
                                            : request->kind >= REQUEST_OPEN && request->kind <= REQUEST_OPEN_FILE;
}

/* Whether what has been done so far might never be seen again, unless a frame is made of it first. */
static bool leaves_the_present(const Request *request) {
    return request->kind == REQUEST_COMMAND ? request->command.kind == COMMAND_NEW || is_undo_or_redo(request)
                                            : request->kind >= REQUEST_OPEN && request->kind < REQUEST_SETTLE;
}

static void publish_unseen_work(Job *job) {
    Timeline *timeline = &job->timeline;
    for (int i = 0; i <= mode_count && job->options.copies; i++) {
        Document *document = i < mode_count ? timeline->latest[i] : timeline->draft;
        if (document && document->world && document->setup.is_edited && job->look.back == 0 &&
            document->revision != document->published_revision)
            publish_document(job, document, false);
    }
}

/* A document that is only being looked at is left as it is. */
static void put_look_aside(Job *job) {
    const Document *document = job->timeline.shown;
    if (job->look.back > 0) {
        job->left[document->mode_index].document = document->id;
        job->left[document->mode_index].serial = document->history.serial;
        job->left[document->mode_index].look = job->look;
    }
    job->look = (LookBack){0};
}

static void take_look_up(Job *job) {
    const Document *document = job->timeline.shown;
    int mode = document->mode_index;
    if (job->left[mode].document != document->id)
        return;
    if (job->left[mode].serial == document->history.serial && job->left[mode].look.back <= document->history.count)
        job->look = job->left[mode].look;
    job->left[mode].document = 0;
}

static void serve(Job *job, Request *request) {
    Timeline *timeline = &job->timeline;
    Error error;
    bool names_a_mode = request->kind == REQUEST_INPUT || request->kind == REQUEST_OPEN_FILE;
    uint32_t shown = timeline->shown->id;
    timeline->request = job->served + 1;
    if (request->kind == REQUEST_RENAME) {
        timeline_rename(timeline, request->document, request->text);
        return;
    }
    if (request->kind == REQUEST_SHAPE) {
        job->shape = request->size;
        return;
    }
    if ((!names_a_mode && request->mode != ANY_MODE && request->mode != timeline->shown->mode_index) ||
        (request->document && request->document != shown))
        return;
    if (is_undo_or_redo(request) && job->look.back > 0) { /* looking back is the last thing that was done */
        job->look = (LookBack){0};
        return;
    }
    if (leaves_the_document(request))
        put_look_aside(job);
    if (needs_the_present(request))
        look_back_commit(&job->look, timeline);
    if (leaves_the_present(request))
        publish_unseen_work(job);
    switch (request->kind) {
    case REQUEST_COMMAND:
        serve_command(job, &request->command);
        break;
    case REQUEST_INPUT:
        timeline_set_input(timeline, request->mode, request->input);
        request->input = (ModeInput){0};
        break;
    case REQUEST_RELOAD:
        modes[request->mode]->file.reload(timeline->inputs[request->mode].contents, (CommandSink){apply_reloaded, job});
        break;
    case REQUEST_OPEN:
    case REQUEST_OPEN_TEXT:
        note(job, open_scene(timeline, request, &error), REPORT_FAULT, &error);
        break;
    case REQUEST_OPEN_FILE:
        note(job, open_file(timeline, request, &error), REPORT_FAULT, &error);
        break;
    case REQUEST_SETTLE:
        catch_up(job, INT64_MAX);
        break;
    default:
        job->ticks += !look_back_serve(&job->look, timeline, request);
    }
    if (leaves_the_document(request))
        take_look_up(job);
    job->ticks =
        timeline->shown->id == shown ? job->ticks : 0; /* they were due to the other, and this one may be paused */
}

static void serve_requests(Job *job) {
    Timeline *timeline = &job->timeline;
    Error error;
    if (!job->has_begun) {
        timeline_begin(timeline);
        note(job, timeline_stock(timeline, &error), REPORT_FAULT, &error);
    }
    for (size_t i = 0; i < job->requests.count; i++) {
        if (!job->has_fault)
            serve(job, &job->requests.items[i]);
        if (job->shape.x > 0 && job->look.back == 0)
            timeline_fit(timeline, job->shape);
        request_free(&job->requests.items[i]);
        job->served++;
        timeline->shown->has_changed = true;
    }
    job->requests.count = 0;
    timeline->request = 0;
    if (!job->has_begun)
        play_due(job);
    job->has_begun = true;
}

static void run_batch(void *any) {
    Job *job = any;
    Timeline *timeline = &job->timeline;
    double began = clock_seconds();
    reports_cut(&timeline->reports, 0);
    serve_requests(job);
    if (job->ticks > 0)
        look_back_commit(&job->look, timeline);
    if (job->options.copies || job->ticks == 0)
        publish(job, false);
    for (bool goes_on = !job->has_fault; goes_on && job->ticks > 0; job->ticks--) {
        Error error;
        worker_allow_giving_way(true);
        goes_on = note(job, timeline_tick(timeline, &error), REPORT_HALT, &error);
        worker_allow_giving_way(false);
        uint64_t run = timeline->shown->setup.run;
        if (((const WorldCore *)timeline->shown->world)->halted)
            job->ticks = 1; /* this one is the last */
        play_due(job);
        publish(job, run == timeline->shown->setup.run);
        goes_on &=
            !job->has_fault && (!job->options.worker_options.threaded || clock_seconds() - began < BATCH_SECONDS);
    }
    job->finished_ticks = job->ticks == 0;
    job->seconds = clock_seconds() - began;
}

Runner *runner_open(Timeline *timeline, RunnerOptions options) {
    Runner *runner = memory_zeroed(sizeof *runner);
    runner->worker = worker_open(options.worker_options);
    runner->job.options = options;
    runner->job.timeline = *timeline;
    runner->has_work = true;
    *timeline = (Timeline){0};
    return runner;
}

static void free_frames(Frames *frames, size_t kept) {
    while (frames->count > kept) {
        frame_free(frames->items[--frames->count]);
        free(frames->items[frames->count]);
    }
}

void runner_close(Runner *runner) {
    if (!runner)
        return;
    worker_close(runner->worker);
    for (size_t i = 0; i < runner->waiting.count; i++)
        request_free(&runner->waiting.items[i]);
    array_free(&runner->waiting);
    array_free(&runner->job.requests);
    Frames *lists[] = {&runner->frames, &runner->job.spare, &runner->job.made};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        free_frames(lists[i], 0);
        array_free(lists[i]);
    }
    timeline_free(&runner->job.timeline);
    free(runner);
}

long runner_request(Runner *runner, Request request) {
    array_push(&runner->waiting, request);
    return ++runner->requested;
}

bool runner_is_ready(const Runner *runner) {
    return !runner->is_under_way;
}

bool runner_has_work(const Runner *runner) {
    return runner->has_work || runner->waiting.count > 0;
}

/* Gives the job the frames that nobody holds. Large worlds tick one at a time, and need few. */
static void recycle_frames(Runner *runner) {
    Job *job = &runner->job;
    array_append(&runner->frames, &job->made);
    job->made.count = 0;
    for (size_t i = runner->frames.count; i-- > 0;) {
        if (runner->frames.items[i]->references == 0) {
            array_push(&job->spare, runner->frames.items[i]);
            runner->frames.items[i] = runner->frames.items[--runner->frames.count];
        }
    }
    free_frames(&job->spare, runner->was_slow ? 1 : MOST_SPARE_FRAMES);
}

void runner_run(Runner *runner, long ticks) {
    if (runner->is_under_way || (ticks == 0 && !runner_has_work(runner)))
        return;
    Job *job = &runner->job;
    recycle_frames(runner);
    job->ticks = runner->was_slow && runner->waiting.count > 0 && job->options.worker_options.threaded ? 0 : ticks;
    job->timeline.recording.count = job->has_begun ? 0 : job->timeline.recording.count;
    SWAP(Requests, job->requests, runner->waiting);
    runner->is_under_way = true;
    worker_start(runner->worker, run_batch, job);
}

bool runner_collect(Runner *runner, double seconds, Batch *batch) {
    if (!runner->is_under_way || !worker_wait(runner->worker, seconds))
        return false;
    const Job *job = &runner->job;
    runner->is_under_way = false;
    runner->has_work = job->is_behind;
    runner->was_slow = job->seconds > SLOW_SECONDS;
    *batch = (Batch){(const Frame *const *)job->made.items, job->made.count, &job->timeline.reports,
                     &job->timeline.recording, job->finished_ticks};
    return true;
}
