#include "worlds/bundle.h"

#include "base/version.h"
#include "formats/number.h"
#include "game/campaign.h"
#include "platform/files.h"
#include "worlds/shelf.h"

#include <string.h>

#define DIVIDER "===" /* no line of a scene begins so */

/* Format 2 has the scores. A file without any is written as 1, so that an older bounce can take it in. */
enum { FORMAT = 2, MOST_WORLDS = 10000, MOST_BYTES = 500000000 };

static bool begins(const char *line, const char *start) {
    return strncmp(line, start, strlen(start)) == 0;
}

static bool write_member(FILE *file, const char *kind, const char *name, const char *path) {
    Scanner scanner;
    Error unused;
    Bytes text = {0};
    char line_of_name[SHELF_NAME_BYTES];
    if (!file_facts(path).ordinary || !file_scan(&scanner, path, &unused))
        return false;
    bytes_format(&text, DIVIDER " %s", kind);
    if (*name)
        text_add_quoted(&text,
                        text_format(line_of_name, sizeof line_of_name, "%.*s", (int)strcspn(name, "\r\n"), name));
    array_push(&text, '\n');
    for (const char *line; (line = scanner_line(&scanner, &unused));)
        bytes_format(&text, "%s%s\n", begins(line, DIVIDER) ? "# " : "", line);
    bool good = !scanner.failed;
    if (good)
        fwrite(text.items, 1, text.count, file);
    scanner_close(&scanner);
    array_free(&text);
    return good;
}

BundleCounts bundle_write(FILE *file, const char *folder, const char *state) {
    char path[MAX_PATH_BYTES];
    BundleCounts counts = {0};
    ShelfEntries entries = shelf_list(folder);
    bool has_scores = file_facts(ledger_path(&scores_ledger, state, path)).ordinary;
    fprintf(file, "bounce worlds %d\n", has_scores ? FORMAT : 1);
    FOR_EACH (const ShelfEntry, entry, &entries) {
        (entry->is_damaged && entry->has_backup ? shelf_backup_path : shelf_path)(folder, entry->name, path);
        bool is_written = write_member(file, "world", entry->name, path);
        counts.worlds += is_written;
        counts.others += !is_written;
    }
    write_member(file, "stars", "", ledger_path(&progress_ledger, state, path));
    write_member(file, "scores", "", ledger_path(&scores_ledger, state, path));
    fputs(DIVIDER " end\n", file);
    array_free(&entries);
    return counts;
}

typedef struct {
    const Ledger *ledger; /* NULL for a world */
    char name[SHELF_NAME_BYTES];
    Bytes text;
} Member;

typedef ARRAY(Member) Members;

static bool read_header(Scanner *scanner, Error *error) {
    char *line = scanner_content(scanner, error);
    double format = 0;
    Error cause;
    if (!line)
        return false;
    text_take_word(&line);
    text_take_word(&line);
    if (!number_parse(text_take_word(&line), &(NumberRange){"the format version", 1, 1e9, true}, &format, &cause))
        return scanner_fail(scanner, error, "%s", cause.text);
    return format <= FORMAT ||
           scanner_fail(scanner, error,
                        "these worlds have format version %.0f, from a newer bounce; bounce %s reads up to version %d",
                        format, BOUNCE_VERSION, FORMAT);
}

static bool expect_divider(Scanner *scanner, Error *error) {
    return scanner_fail(scanner, error,
                        "expected '" DIVIDER " world NAME', '" DIVIDER " stars', '" DIVIDER " scores' or '" DIVIDER
                        " end'");
}

static const Ledger *ledger_of(const char *kind) {
    return strcmp(kind, "stars") == 0 ? &progress_ledger : strcmp(kind, "scores") == 0 ? &scores_ledger : NULL;
}

static bool read_members(Scanner *scanner, Members *members, Error *error) {
    for (char *line; (line = scanner_line(scanner, error));) {
        if (!begins(line, DIVIDER) && members->count > 0)
            bytes_format(&members->items[members->count - 1].text, "%s\n", line);
        else if (!begins(line, DIVIDER) && *line && *line != '#')
            return expect_divider(scanner, error);
        bool is_divider = begins(line, DIVIDER);
        char *rest = *line == '#' ? line + strlen(line) : text_cut_ini_comment(line);
        if (!scanner_expect_utf8(scanner, rest, error))
            return false;
        if (!is_divider)
            continue;
        text_take_word(&rest);
        const char *kind = text_take_word(&rest), *name = text_unquote(rest);
        if (strcmp(kind, "end") == 0)
            return true;
        const Ledger *ledger = ledger_of(kind);
        if (*name ? strcmp(kind, "world") != 0 : !ledger)
            return expect_divider(scanner, error);
        if (members->count == MOST_WORLDS)
            return scanner_fail(scanner, error, "the file is over the limit of %d worlds", MOST_WORLDS);
        array_push(members, (Member){.ledger = ledger});
        text_format(members->items[members->count - 1].name, SHELF_NAME_BYTES, "%s", name);
    }
    return !scanner->failed &&
           scanner_fail(scanner, error, "the file is cut short; expected '" DIVIDER " end' as its last line");
}

static bool take_ledger(const Member *member, const char *path, const char *state, Error *error) {
    Progress progress = {0};
    Scores scores = {0};
    void *entries = member->ledger == &scores_ledger ? (void *)&scores : &progress;
    Scanner scanner;
    Error unused;
    if (member->text.count == 0 || !*state ||
        !scanner_open_text(&scanner, member->text.items, member->text.count, path, error))
        return true;
    ledger_read(member->ledger, &scanner, entries, &unused);
    scanner_close(&scanner);
    bool good = progress.count + scores.count == 0 || ledger_save(member->ledger, state, entries, error);
    array_free(&progress);
    array_free(&scores);
    return good;
}

bool bundle_take_in(const char *path, const char *folder, const char *state, BundleCounts *counts, Error *error) {
    Scanner scanner;
    Members members = {0};
    *counts = (BundleCounts){0};
    if (!file_scan(&scanner, path, error))
        return false;
    scanner.size_limit = MOST_BYTES;
    bool good = read_header(&scanner, error) && read_members(&scanner, &members, error);
    scanner_close(&scanner);
    FOR_EACH (Member, member, &members) {
        ShelfSlot slot;
        bool is_new = false;
        if (good && !member->ledger) {
            good = shelf_add(folder, member->name, &member->text, &slot, &is_new, error);
            counts->worlds += good && is_new;
            counts->others += good && !is_new;
        } else if (good) {
            good = take_ledger(member, path, state, error);
        }
        array_free(&member->text);
    }
    array_free(&members);
    return good;
}
