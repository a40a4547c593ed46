#include "screens/play/route.h"

#include "game/level_text.h"
#include "screens/play/hand.h"

static void show(Play *play, PlayView view) {
    Error error;
    if (!play->is_started) {
        play->is_started = true;
        play->game.worker = worker_open(play->worker_options);
        if (!campaign_open(&play->campaign, play->worker_options, play->shipped, play->state, &error))
            notices_complain(play->notices, error.text);
    }
    if (play->view == PLAY_LEVEL)
        hand_let_go(play);
    play->view = view;
    play->view_is_new = true;
    play->wants_scene = false;
    play->scroll = (Scroll){0};
}

static void begin_level(Play *play, LevelOrigin origin, const Level *level) {
    show(play, PLAY_LEVEL);
    play->origin = origin;
    play->awaits_daily = level == NULL;
    play->ending = (Ending){0};
    play->effects = (Effects){0};
    play->hand = (PlayHand){.uses_keys = play->hand.uses_keys};
    play->demonstration.count = 0;
    if (!level)
        return;
    game_open(&play->game, level);
    hand_take_next_tool(play);
}

void route_in(Play *play) {
    Error unused;
    bool is_under_way = play->game.attempt.level && play->game.attempt.verdict != VERDICT_WON;
    show(play, is_under_way ? PLAY_LEVEL : PLAY_MAP);
    if (!is_under_way && play->campaign.progress.count == 0)
        route_to_level(play, 1, &unused);
}

void route_out(Play *play) {
    if (!play_is_open(play))
        return;
    play->was_editing = play->view == PLAY_EDITOR && play->draft.cast != 0;
    show(play, PLAY_CLOSED);
}

void route_to_map(Play *play) {
    show(play, PLAY_MAP);
}

bool route_is_under_way(const Play *play, size_t index) {
    const Attempt *attempt = &play->game.attempt;
    return attempt->level && play->origin == FROM_CATALOGUE && play->index == index && attempt->verdict != VERDICT_WON;
}

bool route_to_level(Play *play, long number, Error *error) {
    const Catalogue *catalogue = &play->campaign.catalogue;
    show(play, PLAY_MAP);
    if (catalogue->count == 0)
        return error_set(error, "%s", play->notices->remark.text);
    if (number < 1 || (size_t)number > catalogue->count)
        return error_set(error, "there is no level %ld; expected 1 to %zu", number, catalogue->count);
    bool resumes = route_is_under_way(play, (size_t)number - 1);
    play->index = (size_t)number - 1;
    if (resumes)
        show(play, PLAY_LEVEL);
    else
        begin_level(play, FROM_CATALOGUE, &catalogue->items[play->index].level);
    return true;
}

void route_to_daily(Play *play, long day) {
    show(play, PLAY_LEVEL);
    play->day = day;
    begin_level(play, FROM_DAILY, campaign_daily(&play->campaign, day));
}

void route_to_file(Play *play, const Level *level) {
    begin_level(play, FROM_FILE, level);
}

void route_to_editor(Play *play, const Frame *frame) {
    Error error;
    play->wants_scene = false;
    if (frame &&
        !draft_take_scene(&play->draft, frame->world, (const void *)&frame->setup.rules, frame->setup.cast, &error)) {
        notices_complain(play->notices, error.text);
        return;
    }
    show(play, PLAY_EDITOR);
    play->hand = (PlayHand){.uses_keys = play->hand.uses_keys};
}

void route_to_trial(Play *play) {
    Bytes text = {0};
    Level level;
    Error error;
    const char *lack = draft_lack(&play->draft);
    if (!lack)
        level_write(&text, &play->draft.level);
    if (!lack && level_parse(&text, "this level", &level, &error)) {
        begin_level(play, FROM_DRAFT, &level);
        level_free(&level);
    } else {
        notices_complain(play->notices, lack ? lack : error.text);
    }
    array_free(&text);
}

const Level *route_next_level(const Play *play) {
    const Catalogue *catalogue = &play->campaign.catalogue;
    return play->origin == FROM_CATALOGUE && play->index + 1 < catalogue->count
               ? &catalogue->items[play->index + 1].level
               : NULL;
}

char *route_level_name(const Play *play, char *name) {
    if (play->origin == FROM_DAILY)
        return progress_daily_name(play->day, name);
    return text_format(name, LEVEL_NAME_BYTES, "%s",
                       play->origin == FROM_CATALOGUE ? play->campaign.catalogue.items[play->index].name : "");
}

bool route_pass(Play *play) {
    Error error;
    bool was_busy = play->is_started && campaign_is_busy(&play->campaign);
    if (was_busy && !campaign_poll(&play->campaign, &error))
        notices_complain(play->notices, error.text);
    if (play->view == PLAY_LEVEL && play->awaits_daily && campaign_daily(&play->campaign, play->day)) {
        Moves demonstration = play->demonstration;
        route_to_daily(play, play->day);
        play->demonstration = demonstration;
    }
    return was_busy;
}
