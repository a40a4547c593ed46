#include "timeline/look_back.h"

static double age_at(const History *history, size_t back) {
    return (double)(back > 0 ? history_moment(history, back)->age : history->age);
}

static void seek(LookBack *look, Timeline *timeline, const Request *request) {
    const Slot *slot = timeline_slot(timeline);
    Playback playback = slot->mode->player->playback(slot->world);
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

bool look_back_serve(LookBack *look, Timeline *timeline, const Request *request) {
    Slot *slot = timeline_slot(timeline);
    const History *history = &slot->history;
    if (slot->mode->player) {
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
    slot->has_changed = true;
    return true;
}

void look_back_commit(LookBack *look, Timeline *timeline) {
    const History *history = &timeline_slot(timeline)->history;
    size_t kept = history->count - look->back;
    double age = age_at(history, look->back);
    Error unused;
    while (history->count > kept) /* several moments can be of one age, and each takes a rewind */
        timeline_apply(timeline, &(Command){COMMAND_REWIND, .seconds = ((double)history->age - age) / TICKS_PER_SECOND},
                       &unused);
    *look = (LookBack){0};
}
