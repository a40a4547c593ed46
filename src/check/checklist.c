#include "check/checklist.h"

const PartWords part_words[PARTS] = {
    {"reading", "the header and each fish are taken as the input gives them"},
    {"frames", "a count of 30 * length frames; in each a count and the fish, a count and the food"},
    {"move", "p = p + dt * v, with the new v"},
    {"damping", "v = (v + dt * F / mass) * damping"},
    {"acceleration", "v = (v + dt * F / mass) * damping, at any speed"},
    {"walls", "if (|p.x| > 0.5) { put p.x on the wall; v.x = -v.x }, and so for y at 0.25 and z at 0.125"},
    {"neighbours", "the nearest num_neighbors - 1 others within neighbor_radius; with none, no force"},
    {"collision", "collision * sum (p - pj) / |p - pj|^3"},
    {"centering", "centering * unit(mean pj - p)"},
    {"matching", "velocity * (mean vj - v)"},
    {"order", "for each fish { F }, and then for each fish { v; p }"},
    {"hunger", "hunger * unit(food - p)"},
};

const char *const status_names[] = {[STATUS_UNCLEAR] = "unclear", [STATUS_OK] = "ok", [STATUS_WRONG] = "wrong"};

#define CAUSE_NAME(constant, name) name,
const char *const cause_names[CAUSES] = {"", CAUSE_LIST(CAUSE_NAME)};

static void add(Checklist *list, Note note) {
    if (list->count < MOST_NOTES)
        list->notes[list->count++] = note;
    list->causes |= note.cause == CAUSE_NONE ? 0 : CAUSE_BIT(note.cause);
}

void checklist_pass(Checklist *list, ProgramPart part) {
    if (list->statuses[part] != STATUS_WRONG)
        list->statuses[part] = STATUS_OK;
}

void checklist_fail(Checklist *list, ProgramPart part, Cause cause, const char *format, ...) {
    Note note = {.kind = part == PART_NONE ? NOTE_WHOLE : NOTE_TEXT, .part = part, .cause = cause};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(note.text, sizeof note.text, format, arguments);
    va_end(arguments);
    add(list, note);
    if (part != PART_NONE)
        list->statuses[part] = STATUS_WRONG;
}

void checklist_note(Checklist *list, ProgramPart part, NoteKind kind, const char *format, ...) {
    Note note = {.kind = kind, .part = part};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(note.text, sizeof note.text, format, arguments);
    va_end(arguments);
    add(list, note);
}

void checklist_add_part(Checklist *list, const Checklist *other, ProgramPart part) {
    FOR_EACH_OF (const Note, note, other->notes, other->count)
        if (note->part == part && note->kind != NOTE_CONVENTION)
            add(list, *note);
    if (part != PART_NONE && other->statuses[part] > list->statuses[part])
        list->statuses[part] = other->statuses[part];
}

void checklist_clear_part(Checklist *list, ProgramPart part) {
    size_t count = list->count;
    list->count = 0;
    list->causes = 0;
    list->statuses[part] = STATUS_UNCLEAR;
    for (size_t i = 0; i < count; i++)
        if (list->notes[i].part != part)
            add(list, list->notes[i]);
}

bool checklist_mentions(const Checklist *list, ProgramPart part) {
    bool is_found = false;
    FOR_EACH_OF (const Note, note, list->notes, list->count)
        is_found |= note->part == part;
    return is_found;
}

ProgramPart checklist_first(const Checklist *list, Status status) {
    ProgramPart part = 0;
    while (part < PARTS && (list->statuses[part] != status || (part == PART_HUNGER && status != STATUS_WRONG)))
        part++;
    return part;
}

static void add_line(Notes *lines, NoteKind kind, ProgramPart part, const char *text) {
    Note line = {.kind = kind, .part = part};
    text_format(line.text, sizeof line.text, "%s", text);
    array_push(lines, line);
}

static void lay_out_notes(const Checklist *list, ProgramPart part, Causes *named, Notes *lines) {
    FOR_EACH_OF (const Note, note, list->notes, list->count) {
        if (note->part != part || note->kind == NOTE_CONVENTION)
            continue;
        if (note->cause != CAUSE_NONE && !(*named & CAUSE_BIT(note->cause)))
            add_line(lines, NOTE_CAUSE, part, cause_names[note->cause]);
        *named |= CAUSE_BIT(note->cause);
        array_push(lines, *note);
    }
}

void checklist_lay_out(const Checklist *list, Notes *lines) {
    Causes named = 0;
    for (ProgramPart part = 0; part < PARTS; part++) {
        Status status = list->statuses[part];
        char heading[32];
        if (part == PART_HUNGER && status != STATUS_WRONG)
            continue;
        add_line(lines, NOTE_PART, part,
                 text_format(heading, sizeof heading, "%s: %s", part_words[part].name, status_names[status]));
        lay_out_notes(list, part, &named, lines);
        if (status == STATUS_WRONG)
            add_line(lines, NOTE_RIGHT, part, part_words[part].rule);
    }
    lay_out_notes(list, PART_NONE, &named, lines);
    FOR_EACH_OF (const Note, note, list->notes, list->count)
        if (note->kind == NOTE_CONVENTION)
            array_push(lines, *note);
}
