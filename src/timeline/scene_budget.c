#include "timeline/scene_budget.h"

/* In looks at one body. The whole takes about a second. */
#define MOST_LOOKS 1e8
#define LOOKS_TO_SWEEP 4.0        /* for each body, in a line that goes through the world */
#define FREE_LOOKS_FOR_ONE 1000.0 /* for a line that adds one body, so that no saved world is too large */
#define FREE_LOOKS_IN_A_CROWD 100.0
#define LEAST_START 200.0 /* bodies: starting afresh counts as making at least so many */

/* How many bodies a mode starts with: the largest of the rules that restart it. */
static double bodies_at_start(const Mode *mode, const ModeRules *rules) {
    double count = LEAST_START;
    for (const Setting *row = mode->rules.rows; row < mode->rules.rows + mode->rules.count; row++)
        count = row->restarts ? greater(count, setting_number(row, rules)) : count;
    return count;
}

/* A scene, followed without its worlds. */
typedef struct {
    int mode;
    Rules rules;
    double made[MAX_MODES];
} Reckoning;

static void reckon_start(Reckoning *reckoning, int mode) {
    reckoning->made[mode] += bodies_at_start(modes[mode], &reckoning->rules.of[mode]);
}

/* A bad line counts for nothing here. It fails when it is carried out. */
static void reckon(Reckoning *reckoning, const Command *command) {
    Assignment assignment;
    Error ignored;
    if (command->kind == COMMAND_MODE)
        reckoning->mode = int_greater(mode_find(command->text, &ignored), 0);
    if (command->kind == COMMAND_FILL || command->kind == COMMAND_CROWD)
        reckoning->made[reckoning->mode] += (double)command->fill.count;
    if (command->kind == COMMAND_RESTART)
        reckon_start(reckoning, reckoning->mode);
    for (int mode = 0; command->kind == COMMAND_SEED && mode < mode_count; mode++)
        reckon_start(reckoning, mode);
    if (command->kind == COMMAND_SET && assignment_parse(command->text, &assignment, &ignored) &&
        assignment.entry->setting.restarts) {
        const SettingEntry *entry = assignment.entry;
        setting_parse(&modes[entry->mode]->rules.rows[entry->row], &reckoning->rules.of[entry->mode], assignment.value,
                      &ignored);
        reckon_start(reckoning, entry->mode);
    }
}

bool scene_check_bodies_made(const Timeline *timeline, const Script *scene, Error *error) {
    Reckoning reckoning = {timeline->current, timeline_rules(timeline), {0}};
    for (const ScriptLine *line = scene->lines.items; line < scene->lines.items + scene->lines.count; line++) {
        reckon(&reckoning, &line->command);
        for (int mode = 0; mode < mode_count; mode++)
            if (reckoning.made[mode] > MAX_BODIES_MADE)
                return error_at(error, scene->name, line->line,
                                "this scene is too much work to open: by this line it makes over %d %s",
                                MAX_BODIES_MADE, modes[mode]->nouns);
    }
    return true;
}

static bool goes_through_the_world(CommandKind kind) {
    return kind == COMMAND_POP || kind == COMMAND_REMOVE || kind == COMMAND_EDIT || kind == COMMAND_SHAKE ||
           kind == COMMAND_HEAT || kind == COMMAND_TANK || kind == COMMAND_RESTART;
}

static double count_of(const Slot *slot) {
    return slot->world ? (double)slot->mode->instruments->count(slot->world) : 0;
}

static double looks_so_far(const Slot *slot) {
    return slot->world && slot->mode->world->edit_work ? (double)slot->mode->world->edit_work(slot->world) : 0;
}

bool scene_budget_apply(SceneBudget *budget, Timeline *timeline, const Command *command, Error *error) {
    double *spent = &budget->looks[timeline->current];
    const Slot *slot = timeline_slot(timeline);
    double count = count_of(slot), looks = looks_so_far(slot);
    if (!timeline_apply(timeline, command, error))
        return false;
    double added = greater(count_of(slot) - count, 0);
    *spent +=
        greater(looks_so_far(slot) - looks - (added == 1 ? FREE_LOOKS_FOR_ONE : FREE_LOOKS_IN_A_CROWD * added), 0);
    *spent += goes_through_the_world(command->kind) ? LOOKS_TO_SWEEP * count_of(slot) : 0;
    return *spent <= MOST_LOOKS ||
           error_set(error, "this scene is too much work to open: by this line it has gone through its %s too often",
                     slot->mode->nouns);
}
