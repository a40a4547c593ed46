#include "check/report.h"

#include "check/wording.h"

#include <string.h>

enum { VECTOR_BYTES = 96, VECTOR_COLUMNS = 44, PAGE_COLUMNS = 100 };

static char *format_vector(char *text, Vec3 vector, int digits) {
    return text_format(text, VECTOR_BYTES, "[%.*g, %.*g, %.*g]", digits, vector.x + 0.0, digits, vector.y + 0.0, digits,
                       vector.z + 0.0);
}

static void write_row(Bytes *text, const char *name, Vec3 first, const Vec3 *second, int digits) {
    char vectors[2][VECTOR_BYTES];
    bytes_format(text, "  %-12s%-*s%s%s\n", name, second ? VECTOR_COLUMNS : 0, format_vector(vectors[0], first, digits),
                 second ? " " : "", second ? format_vector(vectors[1], *second, digits) : "");
}

void report_write_row(Bytes *text, const char *name, Vec3 first, const Vec3 *second) {
    write_row(text, name, first, second, 7);
}

void report_write_comparison(const Miss *miss, Bytes *text) {
    const Arrival *arrival = &miss->arrival;
    Vec3 faster = vec3_sub(miss->got.velocity, arrival->expected.velocity);
    bytes_format(text, "  %-12s%-*s %s\n", "", VECTOR_COLUMNS, "position", "velocity");
    report_write_row(text, "expected", arrival->expected.position, &arrival->expected.velocity);
    report_write_row(text, "got", miss->got.position, &miss->got.velocity);
    if (isinf(arrival->misfit))
        return;
    write_row(text, "difference", vec3_sub(miss->got.position, arrival->expected.position), &faster, 2);
    write_row(text, "tolerance", arrival->tolerance.position, &arrival->tolerance.velocity, 2);
}

static void write_wrapped(Bytes *text, const char *lead, const char *words) {
    int indent = (int)strlen(lead);
    for (; *words; lead = "") {
        int length = (int)strlen(words);
        if (length > PAGE_COLUMNS - indent)
            for (length = PAGE_COLUMNS - indent; length > 1 && words[length] != ' ';)
                length--;
        bytes_format(text, "%-*s%.*s\n", indent, lead, length, words);
        words += length + (words[length] == ' ');
    }
}

void report_write(const CheckVerdict *verdict, Bytes *text) {
    static const char *const leads[] = {
        [NOTE_CAUSE] = "cause: ",     [NOTE_TEXT] = "  ",           [NOTE_SEEMS] = "    seems: ",
        [NOTE_RIGHT] = "    right: ", [NOTE_WEIGHTS] = "weights: ", [NOTE_CONVENTION] = "convention: "};
    const Miss *first = &verdict->right.first;
    char headline[sizeof(Note)];
    Notes notes = {0};
    bytes_format(text, "%s\n", wording_headline(verdict, headline, sizeof headline));
    wording_add_extent(verdict, &notes);
    for (size_t i = 0; i < notes.count; i++)
        write_wrapped(text, "", notes.items[i].text);
    if (verdict->right.misses[WHERE_ANY] > 0) {
        bytes_format(text, "\nframe %zu, fish %zu; the frame begins on line %ld, and both count from 0\n", first->frame,
                     first->fish, first->line);
        report_write_comparison(first, text);
    }
    notes.count = 0;
    wording_add_causes(verdict, &notes);
    wording_add_habits(verdict, &notes);
    for (const Note *note = notes.items; note < notes.items + notes.count; note++) {
        if (note->kind == NOTE_CAUSE || note->kind == NOTE_WEIGHTS)
            array_push(text, '\n');
        write_wrapped(text, leads[note->kind], note->text);
    }
    if (verdict->causes && verdict->right.misses[WHERE_ANY] > 0)
        bytes_format(text, "\nAdd --explain %zu %zu to see that step worked out.\n", first->frame, first->fish);
    array_free(&notes);
}
