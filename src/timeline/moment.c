#include "timeline/moment.h"

/* Each is well within what a scene may ask for. */
enum { MOST_RECIPE_LINES = 600, MOST_SWEPT = MAX_BODIES_MADE / 4 };
#define MOST_RECIPE_WORK 2e8 /* about two seconds */

void borrowed_apply(const BorrowedLooks *borrowed, Looks *looks) {
    for (size_t i = 0, count = settings_count(); i < count; i++)
        if (borrowed_has(borrowed, i))
            setting_copy(&settings_entry(i)->setting, looks, &borrowed->values);
}

Origin origin_hold(const Origin *origin) {
    journal_hold(origin->recipe.lines);
    journal_hold(origin->edits);
    if (origin->start)
        origin->start->references++;
    return *origin;
}

void recipe_give_up(Recipe *recipe) {
    journal_drop(recipe->lines);
    *recipe = (Recipe){0};
}

void origin_forget_start(Origin *origin) {
    Start *start = origin->start;
    if (start && --start->references == 0) { /* its own origin has no start */
        recipe_give_up(&start->moment.origin.recipe);
        array_free(&start->moment.snapshot);
        free(start);
    }
    journal_drop(origin->edits);
    origin->start = NULL;
    origin->edits = NULL;
}

void origin_drop(Origin *origin) {
    recipe_give_up(&origin->recipe);
    origin_forget_start(origin);
}

void recipe_begin(Recipe *recipe, SettingTable table, const Setup *setup) {
    char text[ASSIGNMENT_BYTES];
    recipe_give_up(recipe);
    FOR_EACH_ROW (const Setting, row, &table)
        journal_add(&recipe->lines, &(Command){COMMAND_SET, .text = setting_assignment(row, &setup->rules, text)});
    text_format(text, sizeof text, "%llu", (unsigned long long)setup->seed);
    journal_add(&recipe->lines, &(Command){COMMAND_SEED, .text = text});
}

static Command run_of(long ticks) {
    return (Command){COMMAND_RUN, .numbers = {(double)ticks}};
}

void recipe_add(Recipe *recipe, const Command *command) {
    if (!recipe->lines || recipe->lines->count >= MOST_RECIPE_LINES) {
        recipe_give_up(recipe);
        return;
    }
    Command run = run_of(recipe->ticks);
    if (recipe->ticks > 0)
        journal_add(&recipe->lines, &run);
    recipe->ticks = 0;
    journal_add(&recipe->lines, command);
}

void recipe_add_rule(Recipe *recipe, const Setting *row, const ModeRules *rules) {
    char text[ASSIGNMENT_BYTES];
    recipe_add(recipe, &(Command){COMMAND_SET, .text = setting_assignment(row, rules, text)});
}

void recipe_sweep(Recipe *recipe, size_t bodies) {
    recipe->swept += bodies;
    if (recipe->swept > MOST_SWEPT)
        recipe_give_up(recipe);
}

void recipe_tick(Recipe *recipe, double work) {
    recipe->ticks++;
    recipe->work += work + LOOKS_TO_TICK;
    if (!recipe->lines || recipe->work > MOST_RECIPE_WORK || recipe->ticks > MAX_RUN_TICKS)
        recipe_give_up(recipe);
}

void recipe_send(const Recipe *recipe, CommandSink sink) {
    journal_send(recipe->lines, sink);
    if (recipe->ticks > 0)
        command_send(sink, run_of(recipe->ticks));
}

Apparatus apparatus_of(const Mode *mode, int mode_index, const void *world, const Setup *setup, const Origin *origin,
                       const Lesson *lesson) {
    return (Apparatus){mode,
                       mode_index,
                       world,
                       &setup->rules,
                       setup->collisions,
                       lesson->kelvin,
                       origin->start ? setup->tracker : tracker_begin(mode, world, &setup->rules, setup->collisions)};
}

bool moment_can_keep(const Mode *mode, const void *world) {
    return mode->world->snapshot && mode->instruments->count(world) <= MAX_KEPT_BODIES;
}

void moment_free(Moment *moment) {
    array_free(&moment->snapshot);
    origin_drop(&moment->origin);
    lesson_drop(moment->lesson);
    moment->lesson = NULL;
}
