#include "screens/play/map_screen.h"

#include "game/daily.h"
#include "platform/files.h"
#include "platform/paths.h"
#include "screens/play/level_picture.h"
#include "screens/play/pinball_picture.h"
#include "screens/play/play.h"

#include <string.h>

enum {
    ACROSS = 4,
    LEAST_CHAPTER = 180,
    LEAST_HEAD = 150,
    WIDEST_MAP = 700,
    FOOT = 12,
    DAILY = 44,
    MOST_SAVED = 8
}; /* mostly units */

typedef struct {
    const Level *level; /* NULL while it is being made */
    const char *label, *number;
    int stars; /* negative for one whose stars are not kept */
    bool is_next;
} Tile;

static bool build_tile(const Builder *builder, Rect rect, Tile tile, Play *play) {
    Ui *ui = builder->ui;
    Touch touch = ui_touch(ui, rect, &(Control){.label = tile.label, .tip = tile.level ? tile.level->title : NULL});
    if (tile.is_next && play->came_by_key && ui->is_enabled) {
        ui->focused = touch.id;
        ui->focus_has_moved = true;
        play->came_by_key = false;
    }
    if (!ui_draws(ui) || rect.top > rect_bottom(ui->clip) || rect_bottom(rect) < ui->clip.top)
        return touch.clicked;
    ui_draw_focus(ui, rect, touch);
    Colour ground = ui->palette.control;
    if (tile.is_next && !touch.is_focused)
        ui_box(ui, rect_inset(rect, -ui_units(ui, 1), -ui_units(ui, 1)), UI_CORNER + 1, ui->palette.accent);
    ui_box(ui, rect, UI_CORNER, colour_mix(ground, ui->palette.text, touch.is_hovered ? 0.25 : 0));
    Rect foot = rect_inset(rect_cut_bottom(&rect, ui_units(ui, FOOT)), ui_units(ui, UI_GAP), 0);
    Rect picture = rect_largest_square(rect_inset(rect, ui_units(ui, 2), ui_units(ui, 1)));
    picture.top += ui_units(ui, 1);
    Camera camera = tile.level ? level_camera(tile.level, picture) : (Camera){0};
    DrawContext context = play_draw_context(builder, &camera, picture);
    context.now = 0;
    context.pen.font = NULL;
    if (tile.level)
        level_draw_small(tile.level, &play->scratch, &camera, &context);
    ui_text(ui, foot, ALIGN_LEFT, tile.is_next ? ui->palette.accent : ui->palette.text, tile.number);
    if (tile.stars >= 0)
        draw_stars(ui->pen.list,
                   *tile.number ? rect_cut_right(&foot, foot.width * 3 / 5) : rect_inset(foot, 0, ui_units(ui, 2)),
                   tile.stars, colour_mix(ground, ui->palette.background, 0.5));
    return touch.clicked;
}

static int tile_height(const Ui *ui, int width) {
    return width + ui_units(ui, FOOT - 2);
}

static void build_chapter(const Builder *builder, Rect *room, size_t first, int across, Rect view, Play *play) {
    Ui *ui = builder->ui;
    const Campaign *campaign = &play->campaign;
    size_t end = catalogue_chapter_end(&campaign->catalogue, first),
           next = play_is_under_way(play, play->source.index) ? play->source.index : campaign_next(campaign);
    int gap = ui_units(ui, UI_GAP);
    Error unused;
    ui_heading(ui, room, campaign->catalogue.items[first].level.chapter);
    Rect row = *room;
    for (size_t i = first; i < end; i++) {
        char label[UI_LABEL_BYTES];
        int column = (int)((i - first) % (size_t)across);
        if (column == 0) {
            row = rect_cut_top(room, tile_height(ui, rect_column(*room, 0, across, gap).width));
            rect_cut_top(room, gap);
        }
        text_format(label, sizeof label, "Level %zu", i + 1);
        Tile tile = {&campaign->catalogue.items[i].level, label, strchr(label, ' ') + 1, campaign_stars(campaign, i),
                     i == next};
        if (tile.is_next && play->map_is_new && play->last != PLAYED_PINBALL)
            ui_scroll_to(view, &play->scroll, row);
        if (build_tile(builder, rect_column(row, column, across, gap), tile, play))
            play_numbered(play, (long)i + 1, &unused);
        ui_note_value(ui, text_format(label, sizeof label, "%d of 3 stars", tile.stars));
    }
}

static void build_daily(const Builder *builder, Rect room, Play *play) {
    Ui *ui = builder->ui;
    const Progress *progress = &play->campaign.progress;
    long today = daily_today();
    char text[LEVEL_NAME_BYTES];
    Tile tile = {campaign_daily(&play->campaign, today), "Daily puzzle", "",
                 .stars = progress_stars(progress, progress_daily_name(today, text))};
    if (build_tile(builder, rect_cut_left(&room, ui_units(ui, DAILY - FOOT + 2)), tile, play))
        play_daily(play, today);
    rect_cut_left(&room, ui_units(ui, UI_PAD));
    int streak = progress_streak(progress, today);
    ui_title(ui, play_line(ui, &room, TEXT_LINE_UNITS + 2), ui->palette.text, "Daily puzzle");
    ui_text(ui, play_line(ui, &room, TEXT_LINE_UNITS), ALIGN_LEFT, ui->palette.dim, daily_date(today, text));
    if (streak > 0)
        ui_text(ui, play_line(ui, &room, TEXT_LINE_UNITS), ALIGN_LEFT, ui->palette.good,
                text_format(text, sizeof text, streak > 1 ? "%d days in a row" : "Won %d day", streak));
}

static void build_pinball(const Builder *builder, Rect rect, Play *play) {
    Ui *ui = builder->ui;
    const Palette *palette = &ui->palette;
    int64_t best = scores_best(&play->campaign.scores, play->table.key);
    char points[NUMBER_BYTES], text[2 * NUMBER_BYTES] = "Three balls, two flippers";
    if (play_has_pinball_under_way(play))
        text_format(text, sizeof text, "Go on with your game");
    else if (best > 0)
        text_format(text, sizeof text, "Best: %s", points_text(points, best));
    Touch touch = ui_touch(ui, rect, &(Control){.label = "Pinball", .tip = text});
    Error error;
    if (touch.clicked && !play_pinball(play, &error))
        notices_complain(&builder->shell->notices, error.text);
    if (!ui_draws(ui))
        return;
    ui_draw_focus(ui, rect, touch);
    ui_edged_box(ui, rect, UI_CORNER, colour_mix(palette->control, palette->text, touch.is_hovered ? 0.2 : 0),
                 palette->cool);
    Rect room = rect_inset(rect, ui_units(ui, 2), ui_units(ui, 2));
    Rect picture = rect_largest_like(rect_cut_left(&room, room.height * 3 / 4), faces_half(&play->table.world));
    Camera camera = table_camera(&play->table, picture);
    if (play->table.key)
        table_draw_small(&play->table, (DrawContext[]){play_draw_context(builder, &camera, picture)});
    Ui large = ui_styled(ui, 2.2, TYPE_PIXELS);
    room = rect_centred(room, room.width - ui_units(ui, 2 * UI_PAD), pen_line(large.pen) + pen_line(ui->pen));
    ui_text(&large, rect_cut_top(&room, pen_line(large.pen)), ALIGN_LEFT, palette->accent, "Pinball");
    ui_text(ui, room, ALIGN_LEFT, best > 0 ? palette->good : palette->text, text);
}

static void draw_total(const Ui *ui, Rect room, const Campaign *campaign) {
    int stars = 0;
    for (size_t i = 0; i < campaign->catalogue.count; i++)
        stars += campaign_stars(campaign, i);
    char text[2 * NUMBER_BYTES];
    Ui large = ui_styled(ui, room.height >= ui_units(ui, 24) ? 2 : 1.5, TYPE_PIXELS);
    Rect star = rect_cut_left(&room, ui_units(&large, 13));
    if (ui_draws(ui))
        draw_star(ui->pen.list, vec2_sub(rect_middle(star), (Vec2){ui_units(&large, 1), 0}), ui_units(&large, 5),
                  COLOUR_GOLD);
    ui_text(&large, room, ALIGN_LEFT, ui->palette.text,
            text_format(text, sizeof text, "%d of %zu", stars, 3 * campaign->catalogue.count));
}

/* Pinball, the daily puzzle, and the stars over the way into the editor: side by side, as far as there is room. */
static void build_head(const Builder *builder, Rect *room, Play *play) {
    Ui *ui = builder->ui;
    int gap = ui_units(ui, 2 * UI_PAD), columns = int_clamp(room->width / ui_units(ui, LEAST_HEAD), 1, 3);
    Rect row = ui_row(ui, room, DAILY);
    build_pinball(builder, rect_column(row, 0, columns, gap), play);
    rect_cut_top(room, columns < 3 ? ui_units(ui, 2) : 0);
    build_daily(builder, columns >= 2 ? rect_column(row, 1, columns, gap) : ui_row(ui, room, DAILY), play);
    Rect last = columns >= 3 ? rect_column(row, 2, columns, gap) : ui_row(ui, room, UI_ROW + 2);
    Rect button = columns >= 3 ? rect_cut_bottom(&last, ui_row_height(ui, UI_ROW + 2))
                               : rect_cut_right(&last, (last.width - gap) / 2);
    draw_total(ui, last, &play->campaign);
    action_button(builder, button, "make_level", (Control){.tip = "from a copy of the scene in Faces"});
}

static void read_saved(Catalogue *saved, const char *folder) {
    const int64_t largest = 1 << 20; /* a larger one would hold the map up */
    Names names = folder_list(folder, ".level");
    catalogue_free(saved);
    for (size_t i = names.count; i-- > 0 && i + MOST_SAVED >= names.count;) {
        char path[MAX_PATH_BYTES];
        CatalogueEntry entry;
        Error unused;
        FileFacts facts = file_facts(text_format(path, sizeof path, "%s/%s", folder, names.items[i]));
        text_format(entry.name, sizeof entry.name, "%s", names.items[i]);
        if (facts.ordinary && facts.size < largest && level_read_file(path, &entry.level, &unused))
            array_push(saved, entry);
    }
    names_free(&names);
}

static void build_saved(const Builder *builder, Rect *room, int across, Play *play) {
    Ui *ui = builder->ui;
    char folder[MAX_PATH_BYTES];
    int gap = ui_units(ui, UI_GAP);
    if (play->map_is_new && builder->model->is_live)
        read_saved(&play->saved, path_expand(builder->model->settings->preferences.files.folder, folder));
    rect_cut_top(room, ui_units(ui, UI_PAD));
    if (play->saved.count > 0)
        ui_heading(ui, room, "Saved");
    Rect row = *room;
    for (int i = 0; i < (int)play->saved.count; i++) {
        const CatalogueEntry *entry = &play->saved.items[i];
        if (i % across == 0)
            row = rect_cut_top(room, tile_height(ui, rect_column(*room, 0, across, gap).width) + gap);
        Rect rect = rect_column(row, i % across, across, gap);
        rect.height -= gap;
        if (build_tile(builder, rect, (Tile){&entry->level, entry->name, entry->level.title, .stars = -1}, play))
            play_level(play, &entry->level, (LevelSource){.origin = FROM_FILE});
    }
    ui_paragraph(ui, room, ALIGN_LEFT, ui->palette.dim,
                 "To play someone's level, paste its link or drop its file here.");
}

static void build(void *self, const Builder *builder, const Layout *layout) {
    Play *play = self;
    Rect body = layout->body;
    Ui *ui = builder->ui;
    const Catalogue *catalogue = &play->campaign.catalogue;
    ui_scope(ui, "map");
    ui_box(ui, ui->whole, 0, ui->palette.margin);
    play->area = body;
    Rect room = ui_scroll_begin(ui, body, &play->scroll);
    room = rect_inset(room, (int)greater(room.width - ui_units(ui, WIDEST_MAP), 0) / 2, 0);
    rect_cut_top(&room, ui_units(ui, UI_GAP));
    int columns = int_clamp(room.width / ui_units(ui, LEAST_CHAPTER), 1, 3);
    build_head(builder, &room, play);
    for (size_t first = 0; first < catalogue->count;) {
        rect_cut_top(&room, ui_units(ui, UI_PAD));
        Rect row = room;
        for (int column = 0, span; column < columns && first < catalogue->count; column += span) {
            int gap = ui_units(ui, 2 * UI_PAD), levels = (int)(catalogue_chapter_end(catalogue, first) - first);
            span = int_clamp(levels / ACROSS, 1, columns - column); /* a long chapter spreads sideways */
            Rect chapter = rect_column(row, column, columns, gap);
            chapter.width = rect_right(rect_column(row, column + span - 1, columns, gap)) - chapter.left;
            build_chapter(builder, &chapter, first, span * ACROSS, body, play);
            room.top = chapter.top > room.top ? chapter.top : room.top;
            first = catalogue_chapter_end(catalogue, first);
        }
    }
    build_saved(builder, &room, 3 * columns, play);
    ui_scroll_end(ui, body, &play->scroll, room);
    play->map_is_new = false;
    text_format(play->shell->description.state, sizeof play->shell->description.state, "Play: the map");
    ui->is_enabled |= !layout->is_short;
    play_finish_screen(builder, layout, body, true);
}

static bool enter(void *self, const Builder *builder) {
    Play *play = self;
    play_start(play);
    play->map_is_new = true;
    play->came_by_key = builder->shell->is_by_key;
    play->awaits_daily = false;
    play->last = play->last == PLAYED_EDITOR ? PLAYED_LEVELS : play->last;
    play->scroll = (Scroll){0};
    return true;
}

static const Action *find_action(const Mode *mode, const char *name) {
    (void)mode;
    return play_action((ActionTable){0}, name);
}

static bool act(void *self, const Builder *builder, const Action *action, double seconds) {
    (void)seconds;
    if (action->kind != ACTION_QUIT)
        return play_act(self, action, NULL);
    request_mode(builder->requests, modes[builder->shell->last_mode]->name);
    return true;
}

const Screen map_screen = {"map", build, find_action, enter, act, .help = play_help};
