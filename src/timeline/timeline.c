#include "timeline/timeline.h"

#include "formats/command.h"
#include "lesson/lesson_text.h"
#include "level/draft_mode.h"
#include "level/level_mode.h"
#include "pinball/pinball_mode.h"
#include "platform/files.h"
#include "timeline/lesson_change.h"

ModeInput mode_input_read(const Mode *mode, const char *path, bool is_usual, Error *warning, Error *error) {
    ModeInput input = {.path = memory_copy_text(path)};
    Scanner scanner;
    *warning = *error = (Error){{0}};
    if (file_scan(&scanner, path, error)) {
        input.contents = mode->file.read(&scanner, is_usual, warning, error);
        scanner_close(&scanner);
    }
    return input;
}

void mode_input_free(const Mode *mode, ModeInput *input) {
    if (input->contents)
        mode->file.release(input->contents);
    free(input->path);
    free(input->fault);
    *input = (ModeInput){0};
}

#define MOST_RUN_LOOKS 4e8 /* in the ticks of a scene as it opens, which is about four seconds */

enum { MOST_OUTCOMES = 32 }; /* at once; more could be neither seen nor heard */

void timeline_init(Timeline *timeline, const Rules *rules, uint64_t seed, int mode, bool keeps_past) {
    *timeline = (Timeline){.rules = *rules, .seed = seed, .keeps_past = keeps_past};
    for (int i = 0; i < mode_count; i++)
        timeline->latest[i] = document_make(++timeline->last_id, i, &rules->of[i], seed, keeps_past);
    timeline->shown = timeline->latest[mode];
}

Rules timeline_rules(const Timeline *timeline) {
    Rules rules = {0};
    for (int i = 0; i < mode_count; i++)
        rules.of[i] = timeline->latest[i]->setup.rules;
    return rules;
}

void timeline_begin(Timeline *timeline) {
    if (!timeline->shown->world)
        document_start(timeline->shown);
}

void timeline_set_input(Timeline *timeline, int mode, ModeInput input) {
    mode_input_free(modes[mode], &timeline->inputs[mode]);
    timeline->inputs[mode] = input;
}

/* All but the latest of each mode. */
static void close_others(Timeline *timeline) {
    while (timeline->put_away.count > 0)
        document_free(timeline->put_away.items[--timeline->put_away.count]);
    document_free(timeline->level);
    document_free(timeline->draft);
    document_free(timeline->game);
    timeline->level = timeline->draft = timeline->game = NULL;
}

void timeline_free(Timeline *timeline) {
    timeline_abandon_opening(timeline);
    close_others(timeline);
    array_free(&timeline->put_away);
    for (int i = 0; i < mode_count; i++) {
        document_free(timeline->latest[i]);
        mode_input_free(modes[i], &timeline->inputs[i]);
    }
    script_free(&timeline->script);
    array_free(&timeline->recording);
    reports_cut(&timeline->reports, 0);
    array_free(&timeline->reports);
}

static void record(void *any, const Command *command) {
    Timeline *timeline = any;
    if (timeline->records)
        script_write_timed(&timeline->recording, timeline->ticks, command);
}

void timeline_record(Timeline *timeline, const Looks *looks) {
    CommandSink sink = {record, timeline};
    char text[ASSIGNMENT_BYTES];
    Rules rules = timeline_rules(timeline);
    timeline->records = true;
    script_write_header(&timeline->recording, SCRIPT_RECORDING, true);
    for (size_t i = 0; i < settings_count(); i++) {
        const SettingEntry *entry = settings_entry(i);
        const void *values = entry->kind == SETTING_RULE ? (const void *)&rules : looks;
        if (entry->mode >= 0)
            command_send(sink, command_with_text(COMMAND_SET, setting_assignment(&entry->setting, values, text)));
    }
    command_send(sink, command_with_text(COMMAND_MODE, timeline->shown->mode->name));
    /* Last, because it starts the worlds afresh, with the settings above. */
    text_format(text, sizeof text, "%llu", (unsigned long long)timeline->shown->setup.seed);
    command_send(sink, command_with_text(COMMAND_SEED, text));
}

bool timeline_is_replaying(const Timeline *timeline) {
    return timeline->script.kind == SCRIPT_RECORDING &&
           (timeline->is_playing_line || timeline->next_line < timeline->script.lines.count);
}

/* ---- Going from one document to another ---- */

Document *timeline_find(const Timeline *timeline, uint32_t id) {
    for (size_t i = 0; i < timeline->put_away.count; i++)
        if (timeline->put_away.items[i]->id == id)
            return timeline->put_away.items[i];
    return NULL;
}

static void rename_document(Document *document, const char *title, bool is_opening) {
    text_format(document->heading.title, TITLE_BYTES, "%s", title);
    document->heading.is_renamed = !is_opening;
    document->has_changed = true;
}

void timeline_rename(Timeline *timeline, uint32_t id, const char *title) {
    Document *document = timeline->draft && timeline->draft->id == id ? timeline->draft : timeline_find(timeline, id);
    for (int i = 0; i < mode_count; i++)
        document = timeline->latest[i]->id == id ? timeline->latest[i] : document;
    if (document)
        rename_document(document, title, false);
}

static void take_out(Timeline *timeline, const Document *document) {
    size_t kept = 0;
    for (size_t i = 0; i < timeline->put_away.count; i++)
        if (timeline->put_away.items[i] != document)
            timeline->put_away.items[kept++] = timeline->put_away.items[i];
    timeline->put_away.count = kept;
}

/* The oldest give way, but never the newest. */
static void keep_within_limits(Timeline *timeline) {
    size_t bytes = 0;
    for (size_t i = 0; i < timeline->put_away.count; i++)
        bytes += timeline->put_away.items[i]->bytes;
    while (timeline->put_away.count > UNDO_STEPS || (timeline->put_away.count > 1 && bytes > UNDO_BYTES)) {
        Document *oldest = timeline->put_away.items[0];
        bytes -= oldest->bytes;
        take_out(timeline, oldest);
        document_free(oldest);
    }
}

static Document **place_of(Timeline *timeline, const Document *document) {
    if (document->mode == &pinball_mode)
        return &timeline->game;
    return document->mode == &draft_mode ? &timeline->draft : &timeline->latest[document->mode_index];
}

/* Makes a document its mode's latest, the draft or the game, and puts away the one that was. */
static void bring_into_use(Timeline *timeline, Document *document) {
    Document *old = *place_of(timeline, document);
    *place_of(timeline, document) = document;
    document->has_changed = true;
    document_begin_history(document);
    take_out(timeline, document);
    if (old && !old->was_opened && !old->lesson)
        timeline->rules.of[old->mode_index] = old->setup.rules;
    if (old && document_put_away(old))
        array_push(&timeline->put_away, old);
    else
        document_free(old);
    keep_within_limits(timeline);
}

static void undo_or_redo(Timeline *timeline, bool undoes) {
    Document *document = timeline->shown,
             *other = timeline_find(timeline, undoes ? document->opened_over : document->undone);
    MomentStack *from = undoes ? &document->undo : &document->redo;
    if (from->count > 0 || !other) {
        document_swap(document, from, undoes ? &document->redo : &document->undo);
        return;
    }
    if (undoes)
        other->undone = document->id;
    bring_into_use(timeline, timeline->shown = other);
    reports_add(&timeline->reports, REPORT_REMARK,
                undoes ? "Back in the world before. Redo returns" : "On to the next world");
}

/* From a lesson that is being tried to the one that it is a copy of. */
static bool leave_trial(Timeline *timeline, Error *error) {
    const Lesson *lesson = timeline->shown->lesson;
    Document *written = timeline_find(timeline, timeline->shown->opened_over);
    if (!lesson || lesson->role != ROLE_TRYING || !written || timeline->opening.is_open)
        return error_set(error, "there is no lesson to go back to");
    bring_into_use(timeline, timeline->shown = written);
    return true;
}

static ModeRules own_rules(const Timeline *timeline, int mode) {
    const Document *latest = timeline->latest[mode];
    return latest->was_opened || latest->lesson ? timeline->rules.of[mode] : latest->setup.rules;
}

static void replace_latest(Timeline *timeline, Document *made) {
    Document *old = *place_of(timeline, made);
    if (old) {
        made->opened_over = old->id;
        moments_clear(&old->redo);
    }
    bring_into_use(timeline, made);
}

static bool begin_afresh(Timeline *timeline, bool is_empty, Error *error) {
    int mode = timeline->shown->mode_index;
    if (timeline->shown != timeline->latest[mode] || !mode_command(modes[mode], COMMAND_CLEAR))
        return error_set(error, "new has no meaning here");
    ModeRules rules = own_rules(timeline, mode);
    Document *old = timeline->shown;
    old->is_marked = false;
    timeline->shown = document_make(++timeline->last_id, mode, &rules, timeline->seed + ++timeline->fresh_seeds,
                                    timeline->keeps_past);
    if (!old->was_opened && !old->lesson) /* whose instruments are the person's own choice, as its rules are */
        timeline->shown->heading.looks = old->heading.looks;
    replace_latest(timeline, timeline->shown);
    timeline_begin(timeline);
    timeline->shown->setup.is_stocked |= is_empty;
    return !is_empty || document_apply(timeline->shown, &(Command){.kind = COMMAND_CLEAR}, &(Change){.error = error});
}

bool scene_may_hold(CommandKind kind) {
    return kind != COMMAND_REWIND && kind != COMMAND_MARK && kind != COMMAND_UNDO && kind != COMMAND_REDO &&
           kind != COMMAND_RETRY && kind != COMMAND_SCENE && kind != COMMAND_LEVEL && kind != COMMAND_PLAY &&
           kind != COMMAND_NEW && kind != COMMAND_WON;
}

/* The one that a command for this mode works on. While a scene is being opened, that is a new one. */
static Document *document_for(Timeline *timeline, int mode) {
    Opening *opening = &timeline->opening;
    if (!opening->is_open || opening->made[mode])
        return opening->is_open ? opening->made[mode] : timeline->latest[mode];
    ModeRules rules = own_rules(timeline, mode);
    FOR_EACH_ROW (const Setting, row, &modes[mode]->rules)
        if (row->is_reset_by_files || opening->level)
            setting_table_reset((SettingTable){row, 1}, &rules);
    opening->made[mode] = document_make(++timeline->last_id, mode, &rules, opening->seed, timeline->keeps_past);
    opening->made[mode]->was_opened = true;
    opening->made[mode]->opened_by = timeline->request;
    return opening->made[mode];
}

static void show(Timeline *timeline, int mode) {
    timeline->shown = document_for(timeline, mode);
    if (timeline->opening.is_open && !timeline->shown->world)
        timeline->shown->setup.seed = timeline->opening.seed;
    timeline_begin(timeline);
}

/* A level comes from anyone, and is played the same by everyone: it starts from the usual rules and seed. */
static void begin_opening(Timeline *timeline, bool is_level) {
    Error unused;
    timeline->opening = (Opening){true,
                                  .seed = is_level ? 1 : timeline->seed,
                                  .shown = timeline->shown,
                                  .last_id = timeline->last_id,
                                  .recorded = timeline->recording.count,
                                  .reports = timeline->reports.count};
    if (!is_level)
        return;
    level_builder_begin(timeline->opening.level = memory_zeroed(sizeof(LevelBuilder)));
    show(timeline, mode_find(level_mode.name, &unused));
}

/* Frees the documents that have not been taken from it. */
static void end_opening(Opening *opening) {
    for (int i = 0; i < mode_count; i++) {
        document_free(opening->made[i]);
        origin_drop(&opening->starts[i]);
    }
    if (opening->level)
        level_builder_free(opening->level);
    free(opening->level);
    *opening = (Opening){0};
}

void timeline_abandon_opening(Timeline *timeline) {
    Opening *opening = &timeline->opening;
    if (!opening->is_open)
        return;
    timeline->shown = opening->shown;
    timeline->last_id = opening->last_id;
    timeline->recording.count = opening->recorded;
    reports_cut(&timeline->reports, opening->reports);
    end_opening(opening);
}

/* The scene of faces that has been built gets its referee. */
static bool finish_level(Timeline *timeline, Error *error) {
    Opening *opening = &timeline->opening;
    Document *document = timeline->shown;
    if (!level_builder_finish(opening->level, document->world, &document->setup.rules.faces, &timeline->line, error))
        return false;
    world_free(document->mode, document->world);
    document->mode = &level_mode;
    document->world = level_world_make(&opening->level->level);
    text_format(document->heading.title, TITLE_BYTES, "%s", opening->level->level.title);
    document_free(timeline->level);
    timeline->level = document;
    opening->made[document->mode_index] = NULL;
    return true;
}

static bool carry_out(Timeline *timeline, const Command *command, bool *matters, Error *error);

static bool apply_for_lesson(void *timeline, const Command *command, Error *error) {
    bool unused;
    return command_check(command, error) && carry_out(timeline, command, &unused, error);
}

static LessonChange lesson_change_of(Timeline *timeline) {
    return (LessonChange){timeline->shown, timeline->opening.is_open, !timeline->is_playing_line,
                          timeline->line,  apply_for_lesson,          .context = timeline};
}

static void tell_of_lesson(Timeline *timeline, const LessonChange *change) {
    if (change->warning.text[0])
        reports_add(&timeline->reports, REPORT_WARNING, change->warning.text);
}

/* One that has been saved must open, whatever has become of its world. */
static bool check_lesson(Timeline *timeline, Error *error) {
    const Lesson *lesson = timeline->shown->lesson;
    if (!lesson || lesson->has_begun || lesson_is_written(lesson))
        return true;
    Apparatus apparatus = document_apparatus(timeline->shown);
    LessonFault fault;
    if (lesson_check(lesson, &apparatus, &fault, error))
        return lesson->steps.count > 0 || error_set(error, "this lesson has no step");
    timeline->line = fault.line;
    return false;
}

static void begin_lesson(Timeline *timeline) {
    LessonChange change = lesson_change_of(timeline);
    if (document_lesson(timeline->shown) && !timeline->shown->lesson->has_begun)
        lesson_change_begin(&change);
    else if (lesson_is_done(document_lesson(timeline->shown)) && !timeline->shown->origin.start)
        lesson_change_restart(&change); /* a link may hold only the start of the trial */
    document_show_step(timeline->shown);
    tell_of_lesson(timeline, &change);
}

static bool finish_opening(Timeline *timeline, Error *error) {
    Opening *opening = &timeline->opening;
    if (opening->level ? !finish_level(timeline, error) : !check_lesson(timeline, error)) {
        timeline_abandon_opening(timeline);
        return false;
    }
    for (int i = 0; i < mode_count; i++) {
        Document *made = opening->made[i];
        if (!made || !made->world) /* the scene has only set a rule of this mode, and never shown it */
            continue;
        document_adopt_start(made, &opening->starts[i]);
        replace_latest(timeline, made);
        opening->made[i] = NULL;
    }
    end_opening(opening);
    begin_lesson(timeline);
    return true;
}

/* Whether the scene that is being opened may become a document of another kind, by this command. */
static bool check_is_of_faces(const Timeline *timeline, CommandKind kind, Error *error) {
    return (timeline->shown->mode == modes[mode_find(draft_mode.name, error)] && !timeline->opening.level) ||
           error_set(error, "%s has a meaning only once, in a scene of faces", command_name(kind));
}

/* Takes over the world, which has no past. */
static void become(Document *document, const Mode *mode, void *world) {
    world_free(document->mode, document->world);
    origin_drop(&document->origin);
    history_free(&document->history);
    lesson_drop(document->lesson);
    document->lesson = NULL;
    document->mode = mode;
    document->world = world;
}

/* A level in the making. */
static bool make_draft(Timeline *timeline, Error *error) {
    Document *document = timeline->shown;
    if (!check_is_of_faces(timeline, COMMAND_DRAFT, error) ||
        !level_check_count(document->mode->instruments->count(document->world), error))
        return false;
    Level *draft = memory_zeroed(sizeof *draft);
    draft_begin(draft, document->world, &document->setup.rules.faces);
    become(document, &draft_mode, draft);
    return true;
}

/* A game of pinball, on the scene as its table. */
static bool make_game(Timeline *timeline, Error *error) {
    Document *document = timeline->shown;
    PinballTable table = {0};
    if (!check_is_of_faces(timeline, COMMAND_PINBALL, error) ||
        !table_make(&table, document->world, &document->setup.rules.faces, error))
        return false;
    Pinball *game = memory_zeroed(sizeof *game);
    game->table = table;
    text_format(game->table.title, sizeof table.title, "%s", document->heading.title);
    text_format(game->table.caption, sizeof table.caption, "%s", document->setup.caption);
    document->setup.caption[0] = '\0';
    pinball_begin(game);
    become(document, &pinball_mode, game);
    return true;
}

/* The commands that say how a scene opens. */
static bool shape_opening(Timeline *timeline, const Command *command, Error *error) {
    Opening *opening = &timeline->opening;
    Document *document = timeline->shown;
    Heading *heading = &document->heading;
    bool good = true;
    if (!opening->is_open)
        return error_set(error, "%s has a meaning only in a scene", command_name(command->kind));
    if (command->kind == COMMAND_RUN && (opening->level || !document->mode->world->tick_work))
        return error_set(error, "run has no meaning here");
    for (long i = 0; command->kind == COMMAND_RUN && i < (long)command->numbers[0] && good; i++) {
        good = document_tick(document, error);
        opening->work += document->mode->world->tick_work(document->world) + LOOKS_TO_TICK;
        good = good && (opening->work <= MOST_RUN_LOOKS ||
                        error_set(error, "this scene is too much work to open: by this line it has run for too long"));
    }
    opening->has_run |= command->kind == COMMAND_RUN;
    if (command->kind == COMMAND_START) {
        document_take_start(document);
        if (document->origin.start)
            document->origin.start->left_out = (size_t)command->numbers[0];
        origin_drop(&opening->starts[document->mode_index]);
        SWAP(Start *, opening->starts[document->mode_index].start, document->origin.start);
        recipe_add(&document->origin.recipe, command);
    }
    heading->has_pace |= command->kind == COMMAND_PACE || command->kind == COMMAND_PAUSE;
    heading->pace.paused |= command->kind == COMMAND_PAUSE;
    if (command->kind == COMMAND_PACE)
        heading->pace.doublings = ilogb(command->numbers[0]);
    return good;
}

/* ---- Carrying out commands ---- */

/* Call before document_after_change, which takes the mark away. */
static void note_change(const Timeline *timeline, Document *document) {
    document->setup.is_changed |= !timeline->opening.is_open && document->setup.is_stocked;
    document->setup.is_edited |= document->is_marked && !timeline->is_playing_line;
}

static bool change_rule(Timeline *timeline, const Assignment *assignment, Error *error) {
    const SettingEntry *entry = assignment->entry;
    bool is_for_draft = timeline->shown == timeline->draft && entry->mode == timeline->shown->mode_index;
    Document *document = is_for_draft ? timeline->draft : document_for(timeline, entry->mode);
    const Setting *row = &modes[entry->mode]->rules.rows[entry->row];
    ModeRules rules = document->setup.rules;
    /* What was saved must open, whatever limits were checked when it was. A tick has its own budget. */
    bool was_saved = (timeline->opening.is_open && !timeline->opening.level) ||
                     (timeline->is_playing_line && timeline_is_replaying(timeline));
    if (!(was_saved ? setting_parse(row, &rules, assignment->value, error) : rules_change(&rules, assignment, error)))
        return false;
    bool differs = setting_number(row, &rules) != setting_number(row, &document->setup.rules);
    bool restarts = differs && row->restarts && document->world &&
                    (!document->mode->world->restarts || document->mode->world->restarts(&rules));
    Moment before = document_before_change(document);
    if (restarts && !timeline->opening.is_open)
        document_keep(document);
    bool is_refilled =
        restarts && document->mode->world->refill && document->mode->world->refill(document->world, &rules);
    if (restarts && document->mode->world->refill && !is_refilled && !was_saved) {
        document_after_change(document, before, false);
        return error_set(error, "there is no room for %s %s among what has been built", assignment->value,
                         document->mode->nouns);
    }
    document->setup.rules = rules;
    if (restarts && !is_refilled)
        document->mode->world->start(document->world, &rules);
    if (restarts)
        document_note_fresh(document);
    if (differs && !row->restarts && document->mode->world->follow_rules)
        document->mode->world->follow_rules(document->world, &rules);
    if (differs) {
        recipe_add_rule(&document->origin.recipe, row, &rules);
        tracker_disturb(&document->setup.tracker);
        note_change(timeline, document);
    }
    document_after_change(document, before, differs);
    return true;
}

/* `matters` is whether a replay needs to know. */
static bool change_setting(Timeline *timeline, const Command *command, bool *matters, Error *error) {
    Assignment assignment;
    if (!assignment_parse(command->text, &assignment, error))
        return false;
    const SettingEntry *entry = assignment.entry;
    BorrowedLooks *borrowed = &timeline->shown->heading.looks;
    bool in_scene = timeline->opening.is_open;
    /* Looks and the rules of other modes are passed over, so that any saved scene of faces can be the start of a level.
     */
    if (timeline->opening.level && (entry->kind != SETTING_RULE || entry->mode != timeline->shown->mode_index))
        return entry->kind != SETTING_PREFERENCE || error_set(error, "a level may not set %s", entry->setting.name);
    if (entry->kind == SETTING_RULE)
        return change_rule(timeline, &assignment, error);
    bool is_instrument = entry->is_instrument && !timeline->is_playing_line; /* a script's are for all that it shows */
    *matters = entry->kind == SETTING_LOOK && (entry->mode >= 0 || in_scene || borrowed_has(borrowed, entry->index));
    if (entry->kind == SETTING_LOOK) {
        setting_parse(&entry->setting, &borrowed->values, assignment.value, error);
        borrowed_set(borrowed, entry->index, in_scene || is_instrument);
        timeline->shown->heading.is_restyled |= is_instrument && !in_scene;
        timeline->shown->revision += is_instrument || *matters;
        if (entry->is_instrument && !in_scene && !timeline->is_playing_line)
            lesson_change_instruments(timeline->shown);
    }
    if (timeline->is_playing_line && !in_scene)
        reports_add(&timeline->reports, REPORT_SETTING, command->text);
    return true;
}

/* After ticks that another version has played differently, nothing that was built may be lost. */
static bool force_into_scene(Timeline *timeline, const Command *command) {
    Misfits misfits = {0};
    if (timeline->opening.has_run)
        document_force(timeline->shown, command, &misfits);
    return timeline->opening.has_run;
}

static bool change_world(Timeline *timeline, Document *document, const Command *command, Error *error) {
    const Mode *mode = document->mode;
    const ModeCommand *handler = mode_command(mode, command->kind);
    if (!handler && mode == &pinball_mode)
        return error_set(error, "%s has no meaning in a game of pinball", command_name(command->kind));
    if (!handler && (timeline->opening.level || mode == &level_mode || mode == &draft_mode))
        return error_set(error, "%s has no meaning in a level", command_name(command->kind));
    if (!handler &&
        (level_builder_takes(command->kind) || mode_command(&level_mode, command->kind) ||
         command->kind == COMMAND_NO_GOAL) &&
        command->kind != COMMAND_RESTART)
        return error_set(error, "%s has a meaning only in a level", command_name(command->kind));
    if (!handler)
        return error_set(error,
                         "%s has no meaning in the %s mode; expected it after a mode command for one that takes it",
                         command_name(command->kind), mode->name);
    if (handler->adds_a_body && mode->instruments->count(document->world) >= MAX_BODIES)
        return error_set(error, "that would pass the limit of %d %s", MAX_BODIES, mode->nouns);
    CommandKind kind = command->kind;
    bool starts_over = kind == COMMAND_CLEAR || kind == COMMAND_RESTART || kind == COMMAND_VIEW;
    bool in_scene = timeline->opening.is_open, is_edit = !handler->is_play;
    if (!in_scene && (starts_over || kind == COMMAND_POP))
        document_keep(document);

    document->is_marked |= handler->is_a_turn;
    bool shapes = kind == COMMAND_ARENA ? document->is_marked || timeline->is_playing_line : !starts_over;
    Moment before = is_edit ? document_before_change(document) : (Moment){0};
    Change change = {.error = error};
    bool good = document_apply(document, command, &change) || force_into_scene(timeline, command);
    bool changed = good && is_edit && change.outcome.kind != OUTCOME_REFUSED;
    if (changed && !handler->is_a_turn)
        note_change(timeline, document);
    document_after_change(document, before, changed);
    if (change.outcome.kind != OUTCOME_NONE && !in_scene && timeline->reports.count < MOST_OUTCOMES)
        array_push(&timeline->reports, (Report){REPORT_OUTCOME, .outcome = change.outcome});
    if (!good) {
        document->is_marked &= !handler->is_a_turn;
        return false;
    }
    if (kind == COMMAND_VIEW || kind == COMMAND_COMPARE)
        reports_add(&timeline->reports, REPORT_READING, command->text);
    if (starts_over) {
        document->setup.caption[0] = '\0';
        document->heading.looks = in_scene ? document->heading.looks : (BorrowedLooks){0};
        document_show_step(document);
        document_note_fresh(document);
    }
    document->setup.cast = change.renumbers ? document_next_number(document) : document->setup.cast;
    document->setup.is_stocked |= changed;
    document->setup.has_shape |= changed && shapes;
    return true;
}

static bool show_mode(Timeline *timeline, const char *name, Error *error) {
    int mode = mode_find(name, error);
    if (mode < 0)
        return false;
    if (timeline->opening.level && mode != timeline->shown->mode_index)
        return error_set(error, "a level is a world of faces");
    show(timeline, mode);
    return true;
}

static bool show_again(Timeline *timeline, Document *document, const char *kind, Error *error) {
    timeline->shown = document ? document : timeline->shown;
    return document || error_set(error, "no %s has been opened", kind);
}

/* It is said while the trial is shown. */
static bool offer_proof(Timeline *timeline, const Command *command, Error *error) {
    if (!timeline->draft)
        return error_set(error, "no draft has been opened");
    timeline->draft->setup.is_edited |= !timeline->is_playing_line;
    timeline->draft->is_marked = false;
    return change_world(timeline, timeline->draft, command, error);
}

static void tell_of_restart(Timeline *timeline, bool went_back, Misfits misfits) {
    const Mode *mode = timeline->shown->mode;
    char text[160];
    text_format(text, sizeof text, went_back ? "Back to the start" : "This is the start");
    if (misfits.moved > 0)
        text_append(text, sizeof text, "; %zu %s moved aside", misfits.moved,
                    misfits.moved == 1 ? mode->noun : mode->nouns);
    if (misfits.left_out > 0)
        text_append(text, sizeof text, "; no room there for %zu of your changes, which Undo brings back",
                    misfits.left_out);
    reports_add(&timeline->reports, REPORT_REMARK, text);
}

static bool retry(Timeline *timeline, bool *matters, Error *error) {
    Document *document = timeline->shown;
    Misfits misfits = {0};
    *matters = document->mode->world->snapshot;
    if (!*matters) /* a world that is read from a file has no start but the file's */
        return timeline_apply(timeline, &(Command){.kind = COMMAND_RESTART}, error);
    if (lesson_is_done(document_lesson(document))) {
        LessonChange change = lesson_change_of(timeline);
        lesson_change_restart(&change);
        return true;
    }
    bool went_back = document_retry(document, &misfits);
    document->is_marked = false;
    if (!document->mode->world->has_turns && (!document->lesson || misfits.moved + misfits.left_out > 0))
        tell_of_restart(timeline, went_back, misfits);
    return true;
}

static bool reseed(Timeline *timeline, const char *text, Error *error) {
    Document *document = timeline->shown;
    int mode = document->mode_index;
    uint64_t seed;
    if (!number_parse_seed(text, &seed, error))
        return false;
    if (timeline->opening.is_open && document->mode == &draft_mode)
        return error_set(error, "seed must come before draft");
    if (timeline->opening.is_open) {
        world_free(document->mode, document->world);
        document->setup.seed = timeline->opening.seed = seed;
        document->setup.caption[0] = '\0';
        document_start(document);
        return true;
    }
    close_others(timeline);
    timeline->seed = seed;
    timeline->fresh_seeds = 0;
    for (int i = 0; i < mode_count; i++) {
        bool was_opened = timeline->latest[i]->was_opened;
        document_empty(timeline->latest[i]);
        timeline->latest[i]->setup.seed = seed;
        timeline->latest[i]->was_opened = was_opened;
    }
    show(timeline, mode);
    return true;
}

static bool change_lesson(Timeline *timeline, const Command *command, Error *error) {
    const Document *document = timeline->shown;
    LessonChange change = lesson_change_of(timeline);
    if (command->kind == COMMAND_LEAVE)
        return leave_trial(timeline, error);
    if (timeline->opening.level || document->mode != modes[document->mode_index] || !document->mode->world->describe)
        return error_set(error, "%s has no meaning here; only a scene can be a lesson", command_name(command->kind));
    if (!document->lesson && !document->was_opened) /* what a lesson makes of the rules is not the person's habit */
        timeline->rules.of[document->mode_index] = document->setup.rules;
    bool good = lesson_change_apply(&change, command, error);
    tell_of_lesson(timeline, &change);
    return good;
}

static bool carry_out(Timeline *timeline, const Command *command, bool *matters, Error *error) {
    Document *document = timeline->shown;
    if (timeline->opening.level && level_builder_takes(command->kind))
        return level_builder_add(timeline->opening.level, command, timeline->line, error);
    if (lesson_takes(command->kind))
        return change_lesson(timeline, command, error);
    switch (command->kind) {
    case COMMAND_SET:
        return change_setting(timeline, command, matters, error);
    case COMMAND_MODE:
        return show_mode(timeline, command->text, error);
    case COMMAND_SEED:
        return reseed(timeline, command->text, error);
    case COMMAND_CAPTION:
        text_format(document->setup.caption, sizeof document->setup.caption, "%s", command->text);
        recipe_add(&document->origin.recipe, command);
        return true;
    case COMMAND_TITLE:
        rename_document(document, command->text, timeline->opening.is_open || timeline->is_playing_line);
        document->revision++;
        return true;
    case COMMAND_PLAY:
        return show_again(timeline, timeline->level, "level", error);
    case COMMAND_DRAFT:
        return timeline->opening.is_open ? make_draft(timeline, error)
                                         : show_again(timeline, timeline->draft, "draft", error);
    case COMMAND_PINBALL:
        return timeline->opening.is_open ? make_game(timeline, error)
                                         : show_again(timeline, timeline->game, "game of pinball", error);
    case COMMAND_WON:
        return offer_proof(timeline, command, error);
    case COMMAND_NEW:
        return begin_afresh(timeline, command->numbers[0] != 0, error);
    case COMMAND_START:
    case COMMAND_RUN:
    case COMMAND_PACE:
    case COMMAND_PAUSE:
    case COMMAND_DATE:
        return shape_opening(timeline, command, error);
    case COMMAND_COLLISIONS:
        document->setup.collisions = command->collisions;
        recipe_add(&document->origin.recipe, command);
        return true;
    case COMMAND_REWIND:
        document_rewind(document, lround(command->seconds * TICKS_PER_SECOND));
        return true;
    case COMMAND_MARK:
        document->is_marked = true;
        return true;
    case COMMAND_UNDO:
    case COMMAND_REDO:
        undo_or_redo(timeline, command->kind == COMMAND_UNDO);
        return true;
    case COMMAND_RETRY:
        return retry(timeline, matters, error);
    case COMMAND_SCENE:
    case COMMAND_LEVEL:
        begin_opening(timeline, command->kind == COMMAND_LEVEL);
        return true;
    case COMMAND_END_SCENE:
        return finish_opening(timeline, error);
    case COMMAND_END:
        return true;
    default:
        return change_world(timeline, document, command, error);
    }
}

typedef struct {
    Timeline *timeline;
    Error *error;
    bool good;
} Expansion;

static void apply_part(void *any, const Command *command) {
    Expansion *expansion = any;
    expansion->good = expansion->good && timeline_apply(expansion->timeline, command, expansion->error);
}

static bool expand(Timeline *timeline, const Command *command, Error *error) {
    const ModeInput none = {0},
                    *input = timeline->opening.level ? &none : &timeline->inputs[timeline->shown->mode_index];
    if (input->fault)
        return error_set(error, "%s", input->fault);
    Expansion expansion = {timeline, error, true};
    timeline->shown->mode->file.expand(input->contents, command, (CommandSink){apply_part, &expansion});
    return expansion.good;
}

bool timeline_stock(Timeline *timeline, Error *error) {
    /* A recording stocks its own world, in the lines that follow. */
    return timeline->shown->setup.is_stocked || timeline_is_replaying(timeline) || timeline->opening.brings_bodies ||
           expand(timeline, &(Command){.kind = COMMAND_RESTART}, error);
}

static void pass_on_news(Timeline *timeline) {
    const Document *document = timeline->shown;
    const ModeWorld *table = document->mode->world;
    char text[160];
    if (document->world && table->take_news && table->take_news(document->world, text, sizeof text))
        reports_add(&timeline->reports, REPORT_REMARK, text);
}

bool timeline_apply(Timeline *timeline, const Command *command, Error *error) {
    CommandKind kind = command->kind;
    if (timeline->opening.is_open && !scene_may_hold(kind))
        return error_set(error, "%s has no meaning %s", command_name(kind),
                         timeline->opening.level ? "in a level" : "inside a scene");
    if (timeline->opening.is_open && timeline->opening.made[timeline->shown->mode_index] == timeline->shown &&
        timeline->shown->mode == &pinball_mode && kind != COMMAND_END && kind != COMMAND_END_SCENE)
        return error_set(error, "%s must come before pinball, which is the last line of its scene", command_name(kind));
    if (timeline->opening.is_open && kind != COMMAND_MODE && kind != COMMAND_END_SCENE)
        show(timeline, timeline->shown->mode_index); /* a script's scene need not begin with a mode */
    const ModeFile *file = &timeline->shown->mode->file;
    if (file->expand && kind == file->expands)
        return expand(timeline, command, error);

    bool matters = true, shows = command_shows_a_document(kind) || kind == COMMAND_END_SCENE;
    uint32_t was_shown = timeline->shown->id;
    bool was_lesson = document_lesson(timeline->shown);
    if (!command_check(command, error) || !carry_out(timeline, command, &matters, error))
        return false;
    if (matters)
        record(timeline, command);
    pass_on_news(timeline);
    timeline->shown->has_changed = true;
    shows |= was_lesson != (document_lesson(timeline->shown) != NULL);
    if (!timeline->opening.is_open && (shows || timeline->shown->id != was_shown))
        array_push(&timeline->reports, (Report){.kind = REPORT_SHOWN});
    return (kind != COMMAND_MODE && kind != COMMAND_SEED && kind != COMMAND_UNDO && kind != COMMAND_NEW) ||
           timeline_stock(timeline, error);
}

void timeline_fit(Timeline *timeline, Vec2 size) {
    Document *document = timeline->shown;
    const Mode *mode = document->mode;
    Vec3 half = mode_framing(mode, document->world).half;
    bool is_new = document->world && document == timeline->latest[document->mode_index] && !document->was_opened &&
                  !document->lesson && !document->setup.has_shape && mode->instruments->count(document->world) == 0;
    if (!is_new || !mode_command(mode, COMMAND_ARENA) || timeline->next_line < timeline->script.lines.count ||
        document->is_marked || (size.x == 2 * half.x && size.y == 2 * half.y))
        return;
    Error unused;
    timeline_apply(timeline, (Command[]){command_arena(size)}, &unused);
}

bool timeline_play_due(Timeline *timeline, Error *error) {
    const Script *script = &timeline->script;
    while (timeline->next_line < script->lines.count &&
           script->lines.items[timeline->next_line].tick <= timeline->ticks) {
        const ScriptLine *line = &script->lines.items[timeline->next_line++];
        timeline->is_playing_line = true;
        timeline->line = line->line;
        bool good = timeline_apply(timeline, &line->command, error);
        timeline->is_playing_line = false;
        if (good)
            continue;
        error_locate(error, script->name, timeline->line);
        if (!script->notice.text[0])
            return false;
        /* A recording from another version may have played out differently, and must still run to its end. */
        reports_add(&timeline->reports, REPORT_WARNING, error->text);
    }
    return !timeline->opening.is_open || timeline_apply(timeline, &(Command){.kind = COMMAND_END_SCENE}, error) ||
           error_locate(error, script->name, timeline->line);
}

bool timeline_tick(Timeline *timeline, Error *error) {
    const char *path = timeline->inputs[timeline->shown->mode_index].path;
    timeline->ticks++;
    timeline->shown->never_halts = timeline->never_halts;
    bool good = document_tick(timeline->shown, error);
    pass_on_news(timeline);
    return good || (path && error_locate(error, path, 0));
}
