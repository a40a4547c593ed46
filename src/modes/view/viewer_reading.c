/* Bringing what is shown up to the clock, and studying the run, a bounded piece at a time. */
#include "modes/view/viewer.h"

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
    Reels *reels = &viewer->reels;
    TankPlayer *player = &reels->player;
    /* Where the loop comes round depends on how many frames are really there. */
    if (!reels->seen_end && frames_passed(viewer) >= (double)player->frames)
        reels->seen_end = approach(viewer, player, player->frames - 1, budget);
    bool can_tell = reels->seen_end || frames_passed(viewer) < (double)player->frames;
    bool there = can_tell && approach(viewer, player, frame_in_loop(viewer, player->frames), budget);
    reels->seen_end |= player->shown_index + 1 == player->frames;
    return there;
}

static void show_frame(Screening *shown, const TankPlayer *player) {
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
    TankPlayer *overlay = &viewer->reels.overlay;
    size_t frame = gap_other_frame(viewer->shown.index, &viewer->reels.player, overlay);
    bool there = frame < overlay->frames && approach(viewer, overlay, frame, budget);
    if (there)
        tank_frame_copy(&viewer->shown.overlay, &overlay->shown);
    return there || frame >= overlay->frames;
}

static bool study(Viewer *viewer, Budget *budget) {
    Reels *reels = &viewer->reels;
    if (reels->is_studied)
        return true;
    reels->is_studied =
        reels->checker ? checker_work(reels->checker, budget) : !reels->overlay.path || gap_work(&reels->gap, budget);
    viewer->shown.task = reels->checker ? "CHECKING" : "COMPARING";
    viewer->shown.progress = reels->checker ? checker_progress(reels->checker)
                                            : (double)reels->gap.frame / (double)reels->player.stated_frames;
    return reels->is_studied;
}

static bool judge_frame(Viewer *viewer, Budget *budget) {
    Screening *shown = &viewer->shown;
    const Retrace *retrace = NULL;
    if (!viewer->reels.checker || shown->judgements.count > 0)
        return true;
    shown->task = "CHECKING";
    shown->progress = 0;
    if (!checker_revisit(viewer->reels.checker, shown->index, budget, &retrace))
        return false;
    for (size_t i = 0; retrace && i < retrace->arrivals.count; i++) {
        const Arrival *arrival = &retrace->arrivals.items[i];
        array_push(&shown->judgements, (Judgement){arrival->force, retrace_actual_force(retrace, i),
                                                   arrival->misfit > 1, arrival->is_vague});
    }
    return true;
}

bool viewer_catch_up(Viewer *viewer, int64_t bytes, Error *error) {
    Screening *shown = &viewer->shown;
    const TankPlayer *player = &viewer->reels.player;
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
        there = there && (!viewer->reels.overlay.path || read_overlay(viewer, &budget)) && study(viewer, &budget) &&
                judge_frame(viewer, &budget);
        viewer_report_fault(viewer, is_final, error);
    }
    viewer_write_findings(viewer);
    return there || viewer->is_waiting;
}
