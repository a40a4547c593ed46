#include "worlds/bundle.h"

#include "base/version.h"
#include "formats/number.h"
#include "game/campaign.h"
#include "platform/files.h"
#include "worlds/shelf.h"

#include <string.h>

#define DIVIDER "===" /* no line of a scene begins so */

enum { FORMAT = 1, MOST_WORLDS = 10000, MOST_BYTES = 500000000 };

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
    fprintf(file, "bounce worlds %d\n", FORMAT);
    FOR_EACH (const ShelfEntry, entry, &entries) {
        (entry->is_damaged && entry->has_backup ? shelf_backup_path : shelf_path)(folder, entry->name, path);
        bool is_written = write_member(file, "world", entry->name, path);
        counts.worlds += is_written;
        counts.others += !is_written;
    }
    write_member(file, "stars", "", progress_path(state, path));
    fputs(DIVIDER " end\n", file);
    array_free(&entries);
    return counts;
}

typedef struct {
    char name[SHELF_NAME_BYTES]; /* empty for the stars */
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
    return scanner_fail(scanner, error, "expected '" DIVIDER " world NAME', '" DIVIDER " stars' or '" DIVIDER " end'");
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
        if (strcmp(kind, *name ? "world" : "stars") != 0)
            return expect_divider(scanner, error);
        if (members->count == MOST_WORLDS)
            return scanner_fail(scanner, error, "the file is over the limit of %d worlds", MOST_WORLDS);
        array_push(members, (Member){0});
        text_format(members->items[members->count - 1].name, SHELF_NAME_BYTES, "%s", name);
    }
    return !scanner->failed &&
           scanner_fail(scanner, error, "the file is cut short; expected '" DIVIDER " end' as its last line");
}

static bool take_stars(const Bytes *text, const char *path, const char *state, Error *error) {
    Progress progress = {0};
    Scanner scanner;
    Error unused;
    if (text->count == 0 || !*state || !scanner_open_text(&scanner, text->items, text->count, path, error))
        return true;
    progress_read(&scanner, &progress, &unused);
    scanner_close(&scanner);
    bool good = progress.count == 0 || progress_save(state, &progress, error);
    array_free(&progress);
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
        if (good && member->name[0]) {
            good = shelf_add(folder, member->name, &member->text, &slot, &is_new, error);
            counts->worlds += good && is_new;
            counts->others += good && !is_new;
        } else if (good) {
            good = take_stars(&member->text, path, state, error);
        }
        array_free(&member->text);
    }
    array_free(&members);
    return good;
}
