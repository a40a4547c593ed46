#include "modes/view/viewer.h"

#include "check/report.h"
#include "formats/tank_file.h"
#include "platform/files.h"

#include <string.h>

/* ---- What the viewer has to say about its files ---- */

_Static_assert((int)FINDINGS_MARKS == (int)VERDICT_MARKS && FINDINGS_WARNINGS == 2 * ODDITIES + 1,
               "they are copied across");

static const char *name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

PRINTF_LIKE(2) static Finding finding(Tone tone, const char *format, ...) {
    Finding made = {.tone = tone};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

static void point_to(ViewerState *shown, size_t frame, size_t fish) {
    Findings *findings = &shown->findings;
    findings->has_place = true;
    findings->place_ticks = (double)frame / shown->rate * TICKS_PER_SECOND;
    findings->place_body = (uint32_t)fish;
    text_format(findings->place_name, sizeof findings->place_name,
                fish == NO_BODY ? "frame %zu" : "frame %zu, fish %zu", frame, fish);
}

static void add_heading(Findings *findings, Tone tone, const char *text) {
    Finding heading = finding(tone, "%s", text);
    heading.is_heading = true;
    array_push(&findings->paragraphs, heading);
}

static void add_wrong_parts(Findings *findings, const Checklist *list, const Notes *lines) {
    FOR_EACH (const Note, line, lines) {
        char title[32];
        if (line->part == PART_NONE || list->statuses[line->part] != STATUS_WRONG || line->kind == NOTE_CAUSE)
            continue;
        if (line->kind == NOTE_PART)
            add_heading(findings, TONE_BAD, text_format(title, sizeof title, "Wrong: %s", part_words[line->part].name));
        else
            array_push(&findings->paragraphs, line->kind == NOTE_SEEMS   ? finding(TONE_BAD, "seems: %s", line->text)
                                              : line->kind == NOTE_RIGHT ? finding(TONE_GOOD, "right: %s", line->text)
                                                                         : finding(TONE_PLAIN, "%s", line->text));
    }
}

/* The panel is narrow, so the parts that are not wrong share a line. */
static void add_other_parts(Findings *findings, const Checklist *list, Status status) {
    Finding names = {.tone = TONE_PLAIN};
    for (ProgramPart part = 0; part < PART_HUNGER; part++)
        if (list->statuses[part] == status)
            text_append(names.text, sizeof names.text, "%s%s", names.text[0] ? ", " : "", part_words[part].name);
    if (names.text[0]) {
        add_heading(findings, status == STATUS_OK ? TONE_GOOD : TONE_PLAIN, status == STATUS_OK ? "Right" : "Unclear");
        array_push(&findings->paragraphs, names);
    }
}

static void add_notes(Findings *findings, const Notes *notes, NoteKind kind, const char *title) {
    FOR_EACH (const Note, note, notes) {
        if (note->kind != kind)
            continue;
        if (title)
            add_heading(findings, TONE_PLAIN, title);
        title = NULL;
        array_push(&findings->paragraphs, finding(TONE_DIM, kind == NOTE_CONVENTION ? "- %s" : "%s", note->text));
    }
}

static void write_verdict(ViewerState *shown, const CheckVerdict *verdict, bool has_fault) {
    Findings *findings = &shown->findings;
    const Checklist *list = &verdict->list;
    char headline[sizeof(Note)], summary[sizeof(Note)];
    bool is_whole = list->statuses[PART_FRAMES] == STATUS_OK;
    report_summary(list, summary, sizeof summary);
    findings->headline = finding(!verdict->matches || summary[0] ? TONE_BAD
                                 : is_whole || has_fault         ? TONE_GOOD
                                                                 : TONE_PLAIN,
                                 "%.60s: %s%s%s", name_of(shown->files[0].path),
                                 report_headline(verdict, headline, sizeof headline), summary[0] ? " " : "", summary);
    memcpy(findings->marks, verdict->marks, sizeof findings->marks);
    if (verdict->right.misses[WHERE_ANY] > 0)
        point_to(shown, verdict->right.first.frame, verdict->right.first.fish);
    array_push(&findings->paragraphs, finding(TONE_DIM, "%.100s, checked against %.100s", name_of(shown->files[0].path),
                                              name_of(shown->files[1].path)));
    Notes lines = {0};
    checklist_lay_out(list, &lines);
    report_add_extent(verdict, &lines);
    add_wrong_parts(findings, list, &lines);
    if (!has_fault) {
        add_other_parts(findings, list, STATUS_OK);
        add_other_parts(findings, list, STATUS_UNCLEAR);
        add_notes(findings, &lines, NOTE_WHOLE, "The whole run");
        add_notes(findings, &lines, NOTE_CONVENTION, "Conventions, not mistakes");
    }
    array_free(&lines);
}

static void write_gap(ViewerState *shown, const Gap *gap) {
    Findings *findings = &shown->findings;
    const TankPlayer *runs = gap->runs;
    const char *overlay = name_of(runs[1].path);
    if (gap->has_parted) {
        findings->headline = finding(TONE_PLAIN, "The ghosts are %.100s. The runs part at frame %zu, fish %zu.",
                                     overlay, gap->parted_frame, gap->parted_fish);
        point_to(shown, gap->parted_frame, gap->parted_fish);
        array_push(&findings->paragraphs, finding(TONE_DIM, "Even two right programs part within seconds, by chaos. To "
                                                            "check one, open its output together with its input."));
    } else {
        findings->headline =
            finding(TONE_GOOD,
                    gap->widest > 0 ? "The ghosts are %.100s. No fish is ever more than %.2g from its own."
                                    : "The ghosts are %.100s. Every fish is just where its own is.",
                    overlay, gap->widest);
    }
    if (runs[0].frames != runs[1].frames || runs[0].shown.fish.count != runs[1].shown.fish.count)
        array_push(
            &findings->paragraphs,
            finding(TONE_PLAIN,
                    "One has %zu frames of %zu fish, and the other %zu of %zu. Only what they share is compared.",
                    runs[0].frames, runs[0].shown.fish.count, runs[1].frames, runs[1].shown.fish.count));
    findings->curve_title = "Distance apart (rms), m";
    array_copy(&findings->curve, &gap->curve);
}

/* The study has read further than the playing has. */
static const TankPlayer *farthest_reader(const ViewerFiles *files) {
    return !files->is_studied    ? &files->player
           : files->checker      ? &files->checker->itinerary.player
           : files->overlay.path ? &files->gap.runs[0]
                                 : &files->player;
}

static void write_loss(ViewerState *shown, const TankPlayer *player) {
    Findings *findings = &shown->findings;
    findings->marks[(uint64_t)player->lost_frame * FINDINGS_MARKS / player->stated_frames] = true;
    findings->headline = finding(TONE_BAD, "Frame %zu is the first with a lost fish.", player->lost_frame);
    point_to(shown, player->lost_frame, NO_BODY);
    array_push(&findings->paragraphs, finding(TONE_DIM, "A cross marks where each lost fish was last seen."));
}

/* What was found is then of the frames before the fault, and good news would mislead. */
static void allow_for_fault(Findings *findings, size_t frames) {
    Finding before = findings->headline;
    findings->headline = finding(TONE_BAD, "Only %zu frame%s could be read. %s", frames, frames == 1 ? "" : "s",
                                 before.tone == TONE_GOOD ? "Mend the fault for a verdict." : before.text);
}

/* Puts into words all that is known so far. */
static void viewer_write_findings(Viewer *viewer) {
    ViewerState *shown = &viewer->shown;
    Findings *findings = &shown->findings;
    const ViewerFiles *files = &viewer->files;
    const TankPlayer *reader = farthest_reader(files);
    *findings = (Findings){.paragraphs = findings->paragraphs, .curve = findings->curve};
    findings->paragraphs.count = findings->curve.count = 0;
    if (viewer->is_waiting) {
        if (!shown->has_fault)
            findings->headline = finding(TONE_DIM, "%.100s is empty or unfinished. Waiting for the new run...",
                                         name_of(shown->files[0].path));
        return;
    }
    for (Oddity oddity = 0; oddity < ODDITIES; oddity++) {
        findings->warnings[oddity] =
            (files->player.warnings[oddity].text[0] ? &files->player : reader)->warnings[oddity];
        findings->warnings[ODDITIES + oddity] = files->gap.runs[1].warnings[oddity];
    }
    findings->warnings[FINDINGS_WARNINGS - 1] = files->input_warning;
    if (!shown->files[1].path[0] && reader->warnings[ODDITY_LOST_FISH].text[0])
        write_loss(shown, reader);
    else if (shown->files[1].path[0] && !files->is_studied)
        findings->headline = finding(TONE_DIM, "Comparing %.100s with %.100s...", name_of(shown->files[0].path),
                                     name_of(shown->files[1].path));
    else if (files->checker)
        write_verdict(shown, &files->checker->verdict, reader->fault.text[0]);
    else if (files->overlay.path)
        write_gap(shown, &files->gap);
    else
        findings->headline = finding(TONE_DIM, "%.100s is not checked. Open its input too, for a verdict.",
                                     name_of(shown->files[0].path));
    if (shown->files[1].path[0] && files->is_studied && (reader->fault.text[0] || files->gap.runs[1].fault.text[0]))
        allow_for_fault(findings, reader->fault.text[0] ? reader->frames : files->gap.runs[1].frames);
    for (int i = 0; i < FINDINGS_WARNINGS; i++)
        if (findings->warnings[i].text[0])
            array_push(&findings->paragraphs, finding(TONE_PLAIN, "%s", findings->warnings[i].text));
}

/* ---- Bringing what is shown up to the clock, and studying the run, a bounded piece at a time ---- */

static double frames_passed(const Viewer *viewer) {
    const double rounding = 1e-6;
    return floor(world_seconds(&viewer->core) * viewer->shown.rate + rounding);
}

static size_t frame_in_loop(const Viewer *viewer, size_t frames) {
    return frames > 0 ? (size_t)fmod(frames_passed(viewer), (double)frames) : 0;
}

size_t viewer_wanted_frame(const Viewer *viewer) {
    return frame_in_loop(viewer, viewer->shown.frames);
}

static bool approach(Viewer *viewer, TankPlayer *player, size_t frame, Budget *budget) {
    bool there = tank_player_approach(player, frame, budget);
    viewer->shown.task = "READING";
    viewer->shown.progress = lesser((double)player->next_index / ((double)frame + 1), 1);
    return there;
}

static bool read_to_the_clock(Viewer *viewer, Budget *budget) {
    ViewerFiles *files = &viewer->files;
    TankPlayer *player = &files->player;
    /* Where the loop comes round depends on how many frames are really there. */
    if (!files->seen_end && frames_passed(viewer) >= (double)player->frames)
        files->seen_end = approach(viewer, player, player->frames - 1, budget);
    bool can_tell = files->seen_end || frames_passed(viewer) < (double)player->frames;
    bool there = can_tell && approach(viewer, player, frame_in_loop(viewer, player->frames), budget);
    files->seen_end |= player->shown_index + 1 == player->frames;
    return there;
}

static void show_frame(ViewerState *shown, const TankPlayer *player) {
    tank_frame_copy(&shown->frame, &player->shown);
    shown->index = player->shown_index;
    shown->sound.count = shown->judgements.count = shown->overlay.fish.count = 0;
    while (shown->last_seen.count < shown->frame.fish.count)
        array_push(&shown->last_seen, vec3_splat(0));
    for (uint32_t i = 0; i < shown->frame.fish.count; i++) {
        const TankItem *fish = &shown->frame.fish.items[i];
        if (!isnan(vec3_length(fish->position)))
            shown->last_seen.items[i] = vec3_confine(fish->position, TANK_HALF);
        if (!fish->is_lost)
            array_push(&shown->sound, i);
    }
}

static bool read_overlay(Viewer *viewer, Budget *budget) {
    TankPlayer *overlay = &viewer->files.overlay;
    size_t frame = gap_other_frame(viewer->shown.index, &viewer->files.player, overlay);
    bool there = frame < overlay->frames && approach(viewer, overlay, frame, budget);
    if (there)
        tank_frame_copy(&viewer->shown.overlay, &overlay->shown);
    return there || frame >= overlay->frames;
}

static bool study(Viewer *viewer, Budget *budget) {
    ViewerFiles *files = &viewer->files;
    if (files->is_studied)
        return true;
    files->is_studied =
        files->checker ? checker_work(files->checker, budget) : !files->overlay.path || gap_work(&files->gap, budget);
    viewer->shown.task = files->checker ? "CHECKING" : "COMPARING";
    viewer->shown.progress = files->checker ? checker_progress(files->checker)
                                            : (double)files->gap.frame / (double)files->player.stated_frames;
    return files->is_studied;
}

static Judgement judgement_of(const Retrace *retrace, size_t fish) {
    const Arrival *arrival = &retrace->arrivals.items[fish];
    const TankItem *got = &retrace->leg->to.fish.items[fish];
    bool is_misplaced = arrival->misfit > 1 && rough_misfit(vec3_sub(got->velocity, arrival->expected.velocity),
                                                            arrival->tolerance.velocity) <= 1;
    Judgement judgement = {.positions = {arrival->expected.position, got->position},
                           .velocities = {arrival->expected.velocity, got->velocity},
                           .is_of_force =
                               retrace->steps > 0 && !is_misplaced && !(arrival->met_a_wall && arrival->misfit > 1),
                           .is_wrong = arrival->misfit > 1,
                           .is_vague = arrival->is_vague};
    if (judgement.is_of_force) {
        judgement.expected = arrival->force;
        judgement.actual = retrace_actual_force(retrace, fish);
    }
    return judgement;
}

static bool judge_frame(Viewer *viewer, Budget *budget) {
    ViewerState *shown = &viewer->shown;
    const Retrace *retrace = NULL;
    if (!viewer->files.checker || shown->judgements.count > 0)
        return true;
    shown->task = "CHECKING";
    shown->progress = 0;
    if (!checker_revisit(viewer->files.checker, shown->index, budget, &retrace))
        return false;
    for (size_t i = 0; retrace && i < retrace->arrivals.count; i++)
        array_push(&shown->judgements, judgement_of(retrace, i));
    return true;
}

/* ---- Opening the viewer's files, and opening them again when a program has written them anew ---- */

static void close_files(ViewerFiles *files) {
    tank_player_close(&files->player);
    tank_player_close(&files->overlay);
    checker_close(files->checker);
    gap_free(&files->gap);
    *files = (ViewerFiles){0};
}

void viewer_close(Viewer *viewer) {
    ViewerState *shown = &viewer->shown;
    close_files(&viewer->files);
    tank_frame_free(&shown->frame);
    tank_frame_free(&shown->overlay);
    array_free(&shown->sound);
    array_free(&shown->last_seen);
    array_free(&shown->judgements);
    array_free(&shown->findings.paragraphs);
    array_free(&shown->findings.curve);
}

static bool open_player(TankPlayer *player, const char *path, Error *error) {
    Scanner scanner;
    return file_scan_seekable(&scanner, path, error) && tank_player_open(player, scanner, error);
}

static bool open_checker(ViewerFiles *files, Scanner *scanner, const char *output, Error *error) {
    Boids input = {0};
    TankExtras extras;
    TankPlayer player;
    if (tank_input_read(scanner, &input, &extras, error) && open_player(&player, output, error))
        files->checker = checker_open(&input, extras.length, &player, 0, error);
    files->input_warning = extras.warning;
    boids_free(&input);
    return files->checker != NULL;
}

/* The study of a run reads it apart from the playing, so each file is opened twice. */
static bool open_beside(ViewerFiles *files, const char *output, const char *other, Error *error) {
    Scanner scanner;
    TankLine first;
    if (!file_facts(output).ordinary || (file_facts(other).exists && !file_facts(other).ordinary))
        return error_at(error, file_facts(output).ordinary ? other : output, 0,
                        "is not an ordinary file; only those can be compared");
    if (!file_scan(&scanner, other, error))
        return false;
    ScannerMark start = scanner_mark(&scanner);
    bool is_input = tank_line_read(&scanner, &first, error) && first.count > 2;
    bool good = is_input
                    ? scanner_return_to(&scanner, start, error) && open_checker(files, &scanner, output, error)
                    : open_player(&files->overlay, other, error) && open_player(&files->gap.runs[0], output, error) &&
                          open_player(&files->gap.runs[1], other, error);
    scanner_close(&scanner);
    return good;
}

/* The time within the loop stays, however long the new run is. */
static void take_files(Viewer *viewer, const ViewerFiles *files) {
    ViewerState *shown = &viewer->shown;
    size_t before = viewer->files.player.stated_frames; /* one that ended early may only have been half written */
    if (before > 0 && (before != files->player.frames || shown->rate != files->player.rate))
        viewer->core.clock = fmod(viewer->core.clock, (double)before / shown->rate * TICKS_PER_SECOND);
    close_files(&viewer->files);
    viewer->files = *files;
    viewer->is_waiting = shown->has_fault = false;
    viewer->is_returning = true;
    viewer->fault.text[0] = '\0';
    shown->frames = files->player.frames;
    shown->rate = files->player.rate;
}

static bool open_files(Viewer *viewer, const Watch *files, Error *error) {
    ViewerFiles opened = {0};
    if (!open_player(&opened.player, files[0].path, error) ||
        (files[1].path[0] && !open_beside(&opened, files[0].path, files[1].path, error))) {
        close_files(&opened);
        return false;
    }
    for (int i = 0; i < PLAYBACK_FILES; i++)
        viewer->shown.files[i] = files[i];
    take_files(viewer, &opened);
    return true;
}

bool viewer_open(Viewer *viewer, const char *path, Error *error) {
    Watch files[PLAYBACK_FILES] = {0};
    watch_start(&files[0], path);
    if (!open_files(viewer, files, error))
        return false;
    viewer->core.clock = 0;
    viewer->is_patient = false;
    viewer->shown.last_seen.count = 0;
    viewer_catch_up(viewer, 0, &(Error){{0}});
    return true;
}

bool viewer_compare(Viewer *viewer, const char *path, Error *error) {
    Watch files[PLAYBACK_FILES] = {viewer->shown.files[0]};
    if (viewer->shown.frames == 0)
        return error_set(error, "there is no output to compare with; expected a view command before it");
    watch_changed(&files[0]);
    watch_start(&files[1], path);
    return open_files(viewer, files, error);
}

static bool has_changed(const Watch *file) {
    Watch now = *file;
    return watch_changed(&now);
}

void viewer_reread(Viewer *viewer) {
    Watch files[PLAYBACK_FILES] = {viewer->shown.files[0], viewer->shown.files[1]};
    viewer->is_patient = watch_changed(&files[0]);
    viewer->is_patient |= watch_changed(&files[1]);
    Error error;
    if ((!viewer->is_patient && !viewer->is_waiting) || open_files(viewer, files, &error))
        return;
    /* A shell empties the file as soon as the program starts, however long that then takes to print. */
    bool is_unwritten = false;
    for (int i = 0; i < PLAYBACK_FILES; i++) {
        viewer->shown.files[i] = files[i];
        is_unwritten |= files[i].path[0] && file_facts(files[i].path).size == 0;
    }
    viewer->is_waiting = true;
    viewer->fault = viewer->is_patient || is_unwritten ? (Error){{0}} : error;
}

static bool is_being_written(const Viewer *viewer, const TankPlayer *player) {
    return has_changed(&viewer->shown.files[0]) || has_changed(&viewer->shown.files[1]) ||
           (viewer->is_patient && player->fault_offset >= file_facts(player->path).size);
}

/* Sets the error to a fault that reading has met, unless that only comes of a file being written. With `is_final`,
 * there will be no later chance to tell of it. */
static void viewer_report_fault(Viewer *viewer, bool is_final, Error *error) {
    const ViewerFiles *files = &viewer->files;
    const TankPlayer *players[] = {&files->player, files->checker ? &files->checker->itinerary.player : &files->overlay,
                                   &files->gap.runs[0], &files->gap.runs[1]};
    *error = viewer->fault;
    for (size_t i = 0; i < COUNT_OF(players) && !viewer->is_waiting && !error->text[0]; i++) {
        if (!players[i]->fault.text[0])
            continue;
        /* One that has been told of is not looked into again: a change to the file brings a reread. */
        viewer->is_waiting =
            !viewer->shown.has_fault && (!is_final || viewer->is_patient) && is_being_written(viewer, players[i]);
        *error = viewer->is_waiting ? viewer->fault : players[i]->fault;
    }
    viewer->shown.has_fault = error->text[0];
}

bool viewer_catch_up(Viewer *viewer, int64_t bytes, Error *error) {
    ViewerState *shown = &viewer->shown;
    const TankPlayer *player = &viewer->files.player;
    Budget budget = bytes;
    bool is_final = bytes == INT64_MAX;
    if (shown->frames == 0)
        return true;
    bool there = !viewer->is_waiting && read_to_the_clock(viewer, &budget);
    viewer_report_fault(viewer, is_final, error);
    if (!viewer->is_waiting) {
        shown->frames = player->frames;
        if (viewer->is_returning ? there : player->shown_index != shown->index)
            show_frame(shown, player);
        viewer->is_returning &= !there;
        there = there && (!viewer->files.overlay.path || read_overlay(viewer, &budget)) && study(viewer, &budget) &&
                judge_frame(viewer, &budget);
        viewer_report_fault(viewer, is_final, error);
    }
    viewer_write_findings(viewer);
    return there || viewer->is_waiting;
}
