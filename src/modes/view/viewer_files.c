/* Opening the viewer's files, and opening them again when a program has written them anew. */
#include "formats/tank_input.h"
#include "formats/tank_line.h"
#include "modes/view/viewer.h"
#include "platform/files.h"

static void close_reels(Reels *reels) {
    tank_player_close(&reels->player);
    tank_player_close(&reels->overlay);
    checker_close(reels->checker);
    gap_free(&reels->gap);
    *reels = (Reels){0};
}

void viewer_close(Viewer *viewer) {
    Screening *shown = &viewer->shown;
    close_reels(&viewer->reels);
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

static bool open_checker(Reels *reels, Scanner *scanner, const char *output, Error *error) {
    Boids input = {0};
    TankExtras extras;
    TankPlayer player;
    if (tank_input_read(scanner, &input, &extras, error) && open_player(&player, output, error))
        reels->checker = checker_open(&input, &player, 0, error);
    reels->input_warning = extras.warning;
    boids_free(&input);
    return reels->checker != NULL;
}

/* The study of a run reads it apart from the playing, so each file is opened twice. */
static bool open_beside(Reels *reels, const char *output, const char *other, Error *error) {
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
                    ? scanner_return_to(&scanner, start, error) && open_checker(reels, &scanner, output, error)
                    : open_player(&reels->overlay, other, error) && open_player(&reels->gap.runs[0], output, error) &&
                          open_player(&reels->gap.runs[1], other, error);
    scanner_close(&scanner);
    return good;
}

/* The time within the loop stays, however long the new run is. */
static void take_reels(Viewer *viewer, const Reels *reels) {
    Screening *shown = &viewer->shown;
    size_t before = viewer->reels.player.stated_frames; /* one that ended early may only have been half written */
    if (before > 0 && (before != reels->player.frames || shown->rate != reels->player.rate))
        viewer->core.clock = fmod(viewer->core.clock, (double)before / shown->rate * TICKS_PER_SECOND);
    close_reels(&viewer->reels);
    viewer->reels = *reels;
    viewer->is_waiting = shown->has_fault = false;
    viewer->is_returning = true;
    viewer->fault.text[0] = '\0';
    shown->frames = reels->player.frames;
    shown->rate = reels->player.rate;
}

static bool open_reels(Viewer *viewer, const Watch *files, Error *error) {
    Reels reels = {0};
    if (!open_player(&reels.player, files[0].path, error) ||
        (files[1].path[0] && !open_beside(&reels, files[0].path, files[1].path, error))) {
        close_reels(&reels);
        return false;
    }
    for (int i = 0; i < PLAYBACK_FILES; i++)
        viewer->shown.files[i] = files[i];
    take_reels(viewer, &reels);
    return true;
}

bool viewer_open(Viewer *viewer, const char *path, Error *error) {
    Watch files[PLAYBACK_FILES] = {0};
    watch_start(&files[0], path);
    if (!open_reels(viewer, files, error))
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
    return open_reels(viewer, files, error);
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
    if ((!viewer->is_patient && !viewer->is_waiting) || open_reels(viewer, files, &error))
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

void viewer_report_fault(Viewer *viewer, bool is_final, Error *error) {
    const Reels *reels = &viewer->reels;
    const TankPlayer *players[] = {&reels->player, reels->checker ? &reels->checker->itinerary.player : &reels->overlay,
                                   &reels->gap.runs[0], &reels->gap.runs[1]};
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
