#include "fishtank/checking.h"

#include "check/explain.h"
#include "check/report.h"
#include "fishtank/console.h"
#include "platform/files.h"

enum { WORK_BETWEEN_PROGRESS = 1 << 22 };

static Checker *open_files(const Options *options, double *length, Error *error) {
    Boids input = {0};
    TankExtras extras = {0};
    Scanner scanner;
    TankPlayer player;
    Checker *checker = NULL;
    if (input_load(options->input, &input, &extras, error) && file_scan_seekable(&scanner, options->output, error) &&
        tank_player_open(&player, scanner, error)) {
        player.rate = options->flags[FPS] ? options->fps : player.rate;
        checker = checker_open(&input, &player, options->food_range, error);
    }
    *length = extras.length;
    boids_free(&input);
    return checker;
}

static bool has_step(const Options *options, const Checker *checker, Error *error) {
    const TankPlayer *player = &checker->itinerary.player;
    if (options->frame >= (double)player->frames)
        return error_at(error, player->path, 0, "has no frame %.0f; its %zu frames count from 0", options->frame,
                        player->frames);
    return options->fish < (double)checker->input.boids.count ||
           error_at(error, options->input, 0, "has no fish %.0f; its %zu fish count from 0", options->fish,
                    checker->input.boids.count);
}

static bool reach_verdict(Checker *checker, double length, Error *error) {
    const TankPlayer *player = &checker->itinerary.player;
    Progress progress = progress_begin(true);
    while (!player->fault.text[0] && !checker_work(checker, &(Budget){WORK_BETWEEN_PROGRESS}))
        progress_show(&progress, (long)checker->frame, (long)player->frames);
    progress_end(&progress);
    for (Oddity oddity = 0; oddity < ODDITIES; oddity++)
        warning_print(&player->warnings[oddity]);
    *error = player->fault;
    if (error->text[0])
        return false;
    Error warning = {{0}};
    double usual = round(length * player->rate);
    if (fabs((double)player->frames - usual) > 1)
        error_at(&warning, player->path, 0,
                 "warning: it has %zu frames, where a length of %g s at %g a second makes %.0f", player->frames, length,
                 player->rate, usual);
    warning_print(&warning);
    return true;
}

bool checking_run(const Options *options, bool *follows, Error *error) {
    static const int needless[] = {NO_FOOD, IGNORE_FOOD, DIVISOR, REFERENCE, SEED};
    for (size_t i = 0; i < COUNT_OF(needless); i++)
        if (options->flags[needless[i]])
            fprintf(stderr, "fishtank: warning: %s is ignored; --check finds a program's conventions itself\n",
                    option_name(needless[i]));
    double length;
    Checker *checker = open_files(options, &length, error);
    bool good = checker && (!options->flags[EXPLAIN] || has_step(options, checker, error)) &&
                reach_verdict(checker, length, error);
    Bytes text = {0};
    if (good) {
        *follows = !checker->verdict.causes;
        report_write(&checker->verdict, &text);
        good = !options->flags[EXPLAIN] ||
               explain_step(checker, (size_t)options->frame, (size_t)options->fish, &text, error);
        fwrite(text.items, 1, text.count, stdout);
    }
    array_free(&text);
    checker_close(checker);
    return good;
}
