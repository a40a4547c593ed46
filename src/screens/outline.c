#include "screens/outline.h"

#include <string.h>

static void add(Bytes *json, const char *text) {
    bytes_append(json, text, strlen(text));
}

static void add_quoted(Bytes *json, const char *before, const char *text) {
    add(json, before);
    array_push(json, '"');
    for (char escape[8]; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
            add(json, text_format(escape, sizeof escape, "\\u%04x", (unsigned)*text));
        else
            array_push(json, *text);
    }
    array_push(json, '"');
}

static void add_control(Bytes *json, const Ui *ui, const Place *place) {
    static const char *const roles[] = {[ROLE_BUTTON] = "button", [ROLE_SWITCH] = "switch", [ROLE_SLIDER] = "slider",
                                        [ROLE_NUMBER] = "number", [ROLE_SIGNED] = "signed", [ROLE_TEXT] = "text"};
    char text[256];
    Rect rect = place->rect;
    add(json, text_format(text, sizeof text, "{\"id\":%u,\"box\":[%d,%d,%d,%d],\"inView\":%d,\"on\":%d,\"disabled\":%d",
                          place->id, rect.left, rect.top, rect.width, rect.height, place->is_in_view, place->is_chosen,
                          place->is_disabled));
    add_quoted(json, ",\"role\":", roles[place->role]);
    add_quoted(json, ",\"name\":", place->name);
    add_quoted(json, ",\"tip\":", place->tip);
    add_quoted(json, ",\"value\":", ui->typing == place->id ? ui->typed : place->value);
    add(json, "}");
}

static char *state_of_game(const Play *play, char *text, size_t size) {
    const Game *game = &play->game;
    if (play->view != PLAY_LEVEL)
        return text_format(text, size, "Play: %s", play->view == PLAY_MAP ? "the map" : "making a level");
    text_format(text, size, "Play: %s, ", game->level.title);
    if (game->attempt.verdict == VERDICT_WON)
        text_append(text, size, "won with %d of 3 stars", level_stars(&game->level, game->attempt.moves.count));
    else if (game->attempt.verdict != VERDICT_OPEN)
        text_append(text, size, "lost: %s", play->ending.reason.text);
    else if (game_is_aiming(game))
        text_append(text, size, "aiming at %.1f degrees", game->aim);
    else
        text_append(text, size, "the shot is under way");
    return text;
}

static char *state_of_toy(const Frame *frame, bool is_paused, char *text, size_t size) {
    size_t count = frame_count(frame);
    return text_format(text, size, "%s: %zu %s, %s", frame->mode->title, count,
                       count == 1 ? frame->mode->noun : frame->mode->nouns, is_paused ? "paused" : "running");
}

void outline_write(Bytes *json, const Workbench *workbench, const Frame *frame) {
    const Ui *ui = &workbench->ui;
    const Notices *notices = &workbench->notices;
    bool is_playing = play_is_open(&workbench->play);
    char text[4 * sizeof(Error)];
    add_quoted(json, "{\"state\":",
               is_playing ? state_of_game(&workbench->play, text, sizeof text)
                          : state_of_toy(frame, workbench->pacer.paused, text, sizeof text));
    text_format(text, sizeof text, "%s", is_playing ? "" : frame->setup.caption);
    for (int i = 0; i < PROBLEM_KINDS; i++)
        if (notices->problems[i].text[0])
            text_append(text, sizeof text, "\n%s", notices->problems[i].text);
    add_quoted(json, ",\"caption\":", text);
    add_quoted(json, ",\"remark\":", notices->remark_seconds > 0 ? notices->remark.text : "");
    add_quoted(json, ",\"words\":", ui->words && ui->words->text.count > 0 ? ui->words->text.items : "");
    Rect area = is_playing ? workbench->play.area : rect_largest_square(workbench->arena.area);
    add(json, text_format(text, sizeof text, ",\"arena\":[%d,%d,%d,%d]", area.left, area.top, area.width, area.height));
    add(json, text_format(text, sizeof text, ",\"focused\":%u,\"typing\":%u,\"controls\":[", ui->focused, ui->typing));
    for (size_t i = 0; i < ui->places.count; i++) {
        add(json, i > 0 ? "," : "");
        add_control(json, ui, &ui->places.items[i]);
    }
    add(json, "]}");
}
