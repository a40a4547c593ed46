/* What the viewer has to say about its files. */
#include "check/wording.h"
#include "modes/view/viewer.h"

#include <string.h>

_Static_assert((int)FINDINGS_MARKS == (int)VERDICT_MARKS && FINDINGS_WARNINGS == 2 * ODDITIES + 1,
               "they are copied across");

static const char *name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

PRINTF_LIKE(2) static Finding finding(Tone tone, const char *format, ...) {
    Finding made = {.tone = tone};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

static void point_to(Screening *shown, size_t frame, size_t fish) {
    Findings *findings = &shown->findings;
    findings->has_place = true;
    findings->place_ticks = (double)frame / shown->rate * TICKS_PER_SECOND;
    findings->place_body = (uint32_t)fish;
    text_format(findings->place_name, sizeof findings->place_name,
                fish == NO_BODY ? "frame %zu" : "frame %zu, fish %zu", frame, fish);
}

static void add_weights(Findings *findings, const CheckVerdict *verdict) {
    char number[NUMBER_BYTES];
    array_push(&findings->paragraphs, finding(TONE_HEADING, "Weights, over the file's"));
    for (Term term = 0; term < TERM_HUNGER; term++)
        array_push(&findings->paragraphs,
                   finding(TONE_DIM, "- %s %s", term_names[term], wording_weight(verdict, term, number)));
    array_push(&findings->paragraphs, finding(TONE_HEADING, "Conventions, not mistakes"));
}

static void add_notes(Findings *findings, const CheckVerdict *verdict, const Notes *notes) {
    static const Tone tones[] = {[NOTE_CAUSE] = TONE_HEADING,
                                 [NOTE_TEXT] = TONE_PLAIN,
                                 [NOTE_SEEMS] = TONE_BAD,
                                 [NOTE_RIGHT] = TONE_GOOD,
                                 [NOTE_CONVENTION] = TONE_DIM};
    static const char *const leads[] = {[NOTE_CAUSE] = "Cause: ",
                                        [NOTE_TEXT] = "",
                                        [NOTE_SEEMS] = "seems: ",
                                        [NOTE_RIGHT] = "right: ",
                                        [NOTE_CONVENTION] = "- "};
    for (const Note *note = notes->items; note < notes->items + notes->count; note++) {
        if (note->kind == NOTE_WEIGHTS)
            add_weights(findings, verdict);
        else
            array_push(&findings->paragraphs, finding(tones[note->kind], "%s%s", leads[note->kind], note->text));
    }
}

static void write_verdict(Screening *shown, const CheckVerdict *verdict) {
    Findings *findings = &shown->findings;
    Finding *headline = &findings->headline;
    Notes notes = {0};
    headline->tone = verdict->causes ? TONE_BAD : TONE_GOOD;
    wording_headline(verdict, headline->text, sizeof headline->text);
    const char *lead = __builtin_popcount(verdict->causes) > 1 ? " Causes: " : " Cause: ";
    for (Cause cause = 0; cause < CAUSES; cause++) {
        if (verdict->causes & CAUSE_BIT(cause)) {
            text_append(headline->text, sizeof headline->text, "%s%s", lead, cause_names[cause]);
            lead = ", ";
        }
    }
    text_append(headline->text, sizeof headline->text, "%s", verdict->causes ? "." : "");
    memcpy(findings->marks, verdict->marks, sizeof findings->marks);
    if (verdict->right.misses[WHERE_ANY] > 0)
        point_to(shown, verdict->right.first.frame, verdict->right.first.fish);
    wording_add_extent(verdict, &notes);
    wording_add_causes(verdict, &notes);
    wording_add_habits(verdict, &notes);
    add_notes(findings, verdict, &notes);
    array_free(&notes);
}

static void write_gap(Screening *shown, const Gap *gap) {
    Findings *findings = &shown->findings;
    const TankPlayer *runs = gap->runs;
    const char *overlay = name_of(runs[1].path);
    if (gap->has_parted) {
        findings->headline = finding(TONE_PLAIN, "The overlay are %.100s. The runs part at frame %zu, fish %zu.",
                                     overlay, gap->parted_frame, gap->parted_fish);
        point_to(shown, gap->parted_frame, gap->parted_fish);
        array_push(&findings->paragraphs, finding(TONE_DIM, "Even two right programs part within seconds, by chaos. To "
                                                            "check one, open its output together with its input."));
    } else {
        findings->headline =
            finding(TONE_GOOD,
                    gap->widest > 0 ? "The overlay are %.100s. No fish is ever more than %.2g from its own."
                                    : "The overlay are %.100s. Every fish is just where its own is.",
                    overlay, gap->widest);
    }
    if (runs[0].frames != runs[1].frames || runs[0].shown.fish.count != runs[1].shown.fish.count)
        array_push(
            &findings->paragraphs,
            finding(TONE_PLAIN,
                    "One has %zu frames of %zu fish, and the other %zu of %zu. Only what they share is compared.",
                    runs[0].frames, runs[0].shown.fish.count, runs[1].frames, runs[1].shown.fish.count));
    findings->curve_title = "Distance apart (rms), m";
    array_copy(&findings->curve, &gap->curve);
}

/* The study has read further than the playing has. */
static const TankPlayer *farthest_reader(const Reels *reels) {
    return !reels->is_studied    ? &reels->player
           : reels->checker      ? &reels->checker->itinerary.player
           : reels->overlay.path ? &reels->gap.runs[0]
                                 : &reels->player;
}

static void write_loss(Screening *shown, const TankPlayer *player) {
    Findings *findings = &shown->findings;
    findings->marks[(uint64_t)player->lost_frame * FINDINGS_MARKS / player->stated_frames] = true;
    findings->headline = finding(TONE_BAD, "Frame %zu is the first with a lost fish.", player->lost_frame);
    point_to(shown, player->lost_frame, NO_BODY);
    array_push(&findings->paragraphs, finding(TONE_DIM, "A cross marks where each lost fish was last seen."));
}

/* What was found is then of the frames before the fault, and good news would mislead. */
static void allow_for_fault(Findings *findings, size_t frames) {
    Finding before = findings->headline;
    findings->headline = finding(TONE_BAD, "Only %zu frame%s could be read. %s", frames, frames == 1 ? "" : "s",
                                 before.tone == TONE_GOOD ? "Mend the fault for a verdict." : before.text);
}

void viewer_write_findings(Viewer *viewer) {
    Screening *shown = &viewer->shown;
    Findings *findings = &shown->findings;
    const Reels *reels = &viewer->reels;
    const TankPlayer *reader = farthest_reader(reels);
    *findings = (Findings){.paragraphs = findings->paragraphs, .curve = findings->curve};
    findings->paragraphs.count = findings->curve.count = 0;
    if (viewer->is_waiting) {
        if (!shown->has_fault)
            findings->headline = finding(TONE_DIM, "Waiting for the new run to be written...");
        return;
    }
    for (Oddity oddity = 0; oddity < ODDITIES; oddity++) {
        findings->warnings[oddity] =
            (reels->player.warnings[oddity].text[0] ? &reels->player : reader)->warnings[oddity];
        findings->warnings[ODDITIES + oddity] = reels->gap.runs[1].warnings[oddity];
    }
    findings->warnings[FINDINGS_WARNINGS - 1] = reels->input_warning;
    if (!shown->files[1].path[0] && reader->warnings[ODDITY_LOST_FISH].text[0])
        write_loss(shown, reader);
    else if (shown->files[1].path[0] && !reels->is_studied)
        findings->headline = finding(TONE_DIM, "Comparing %.100s with %.100s...", name_of(shown->files[0].path),
                                     name_of(shown->files[1].path));
    else if (reels->checker)
        write_verdict(shown, &reels->checker->verdict);
    else if (reels->overlay.path)
        write_gap(shown, &reels->gap);
    if (shown->files[1].path[0] && reels->is_studied && (reader->fault.text[0] || reels->gap.runs[1].fault.text[0]))
        allow_for_fault(findings, reader->fault.text[0] ? reader->frames : reels->gap.runs[1].frames);
    for (int i = 0; i < FINDINGS_WARNINGS; i++)
        if (findings->warnings[i].text[0])
            array_push(&findings->paragraphs, finding(TONE_PLAIN, "%s", findings->warnings[i].text));
}
