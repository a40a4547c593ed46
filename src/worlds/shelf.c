#include "worlds/shelf.h"

#include "formats/script.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "platform/output.h"
#include "platform/watch.h"

#include <string.h>
#include <strings.h>

#define BACKUP ".before"

enum { HEAD_COMMANDS = 100, TAIL_BYTES = 16 };

char *shelf_path(const char *folder, const char *name, char *path) {
    return text_format(path, MAX_PATH_BYTES, "%s/%s" SHELF_ENDING, folder, name);
}

char *shelf_backup_path(const char *folder, const char *name, char *path) {
    return text_format(path, MAX_PATH_BYTES, "%s/.%s" BACKUP, folder, name);
}

/* ---- Names ---- */

/* Without what some file system forbids, or a shell would take for an option. `stem` has SHELF_NAME_BYTES. */
static char *stem_of(const char *title, char *stem) {
    text_format(stem, SHELF_TITLE_BYTES, "%s", title + strspn(title, " .-"));
    for (char *at = stem; *at; at++)
        if ((unsigned char)*at < ' ' || strchr("/\\:*?\"<>|", *at))
            *at = '_';
    for (size_t length = strlen(stem); length > 0 && strchr(" .", stem[length - 1]); length--)
        stem[length - 1] = '\0';
    return stem;
}

/* The N of "STEM N", or 0. */
static long number_after(const char *stem, const char *name) {
    enum { MOST_DIGITS = 9 };
    size_t length = strlen(stem);
    if (strncmp(name, stem, length) != 0 || name[length] != ' ')
        return 0;
    const char *digits = name + length + 1;
    return strlen(digits) <= MOST_DIGITS && !digits[strspn(digits, "0123456789")] ? strtol(digits, NULL, 10) : 0;
}

static void cut_ending(char *name, const char *ending) {
    name[strlen(name) - strlen(ending)] = '\0';
}

char *shelf_free_name(const char *folder, const char *title, int mode, const char *ending, char *name) {
    char stem[SHELF_NAME_BYTES], path[MAX_PATH_BYTES];
    bool has_title = *stem_of(title, stem);
    if (!has_title)
        stem_of(modes[mode]->title, stem);
    Names names = folder_list(folder, ending);
    long number = !has_title;
    for (size_t i = 0; i < names.count && !has_title; i++) {
        cut_ending(names.items[i], ending);
        number = number_after(stem, names.items[i]) >= number ? number_after(stem, names.items[i]) + 1 : number;
    }
    names_free(&names);
    do {
        text_format(name, SHELF_NAME_BYTES, number > 0 ? "%s %ld" : "%s", stem, number);
        number += number > 0 ? 1 : 2;
    } while (file_facts(text_format(path, sizeof path, "%s/%s%s", folder, name, ending)).exists);
    return name;
}

char *shelf_title(const char *title, const char *name, char *text) {
    char stem[SHELF_NAME_BYTES];
    long number = number_after(stem_of(title, stem), name);
    return text_format(text, SHELF_TITLE_BYTES, number > 0 ? "%s %ld" : "%s", *title ? title : name, number);
}

/* ---- Reading ---- */

static bool is_built(CommandKind kind) {
    return (kind >= COMMAND_WALL && kind <= COMMAND_CHAIN) || kind == COMMAND_PISTON_STATE || kind == COMMAND_DRAFT ||
           kind == COMMAND_LESSON;
}

static bool is_a_body(CommandKind kind) {
    return kind == COMMAND_FACE || kind == COMMAND_GHOST || kind == COMMAND_BALL || kind == COMMAND_SPHERE ||
           kind == COMMAND_BODY;
}

static void read_commands(ShelfEntry *entry, const Script *script) {
    const char *title = "";
    size_t bodies = 0;
    bool has_building = false;
    Error unused;
    FOR_EACH (const ScriptLine, line, &script->lines) {
        const Command *command = &line->command;
        if (command->kind == COMMAND_MODE)
            entry->mode = int_greater(mode_find(command->text, &unused), 0);
        else if (command->kind == COMMAND_TITLE)
            title = command->text;
        else if (command->kind == COMMAND_CAPTION)
            text_format(entry->caption, sizeof entry->caption, "%s", command->text);
        else if (command->kind == COMMAND_DATE)
            entry->date = command->numbers[0];
        else if (command->kind == COMMAND_PUPIL)
            text_format(entry->pupil, sizeof entry->pupil, "%s", command->text);
        entry->work += command->kind == COMMAND_ANSWER || command->kind == COMMAND_TRIAL;
        entry->is_pupils |= command->kind == COMMAND_LESSON && !strstr(command->text, "writing");
        entry->is_written |= command->kind == COMMAND_LESSON && strstr(command->text, "writing");
        entry->is_dated |= command->kind == COMMAND_DATE;
        has_building |= is_built(command->kind);
        bodies = command->kind == COMMAND_CLEAR ? 0 : bodies + is_a_body(command->kind);
    }
    shelf_title(title, entry->name, entry->title);
    entry->is_scribble = entry->is_dated && !has_building && !*title && !entry->caption[0] &&
                         number_after(modes[entry->mode]->title, entry->name) > 0;
    entry->is_slight = entry->is_scribble && bodies <= 1 && script->lines.count < HEAD_COMMANDS;
}

static bool has_its_end(const char *path) {
    char tail[TAIL_BYTES + 1] = "";
    FILE *file = fopen(path, "rb");
    bool good = file && fseek(file, -TAIL_BYTES, SEEK_END) == 0 && fread(tail, 1, TAIL_BYTES, file) == TAIL_BYTES;
    if (file)
        fclose(file);
    return good && (strstr(tail, "\nend") || memchr(tail, '\0', TAIL_BYTES)); /* UTF-16 is left to the reader */
}

/* Reads the first `most` commands, or with 0 all. */
static ShelfEntry read_entry(const char *path, const char *name, size_t most) {
    FileFacts facts = file_facts(path);
    ShelfEntry entry = {.date = facts.changed};
    Scanner scanner;
    Script script = {0};
    Error error;
    text_format(entry.name, sizeof entry.name, "%s", name);
    text_format(entry.title, sizeof entry.title, "%s", name);
    bool good = facts.ordinary ? file_scan(&scanner, path, &error) : error_at(&error, path, 0, "is not a file");
    if (good) {
        good = script_read(&scanner, most, &script, &error);
        scanner_close(&scanner);
    }
    read_commands(&entry, &script);
    if (good && (script.lines.count == 0 || (entry.is_dated && !has_its_end(path))))
        good = error_at(&error, path, 0, "is cut short");
    if (!good)
        text_format(entry.caption, sizeof entry.caption, "%s", error.text);
    entry.is_damaged = !good;
    entry.is_scribble &= good;
    entry.is_slight &= good;
    script_free(&script);
    return entry;
}

ShelfEntry shelf_whole_entry(const char *folder, const char *name) {
    return read_entry(shelf_path(folder, name, (char[MAX_PATH_BYTES]){0}), name, 0);
}

ShelfEntry shelf_entry(const char *folder, const char *name) {
    char path[MAX_PATH_BYTES];
    ShelfEntry entry = read_entry(shelf_path(folder, name, path), name, HEAD_COMMANDS);
    entry.has_backup = file_facts(shelf_backup_path(folder, name, path)).ordinary;
    if (entry.is_damaged && entry.has_backup) {
        ShelfEntry backup = read_entry(path, name, HEAD_COMMANDS);
        entry.has_backup = !backup.is_damaged;
        entry.date = entry.has_backup ? backup.date : entry.date;
        memcpy(entry.title, backup.title, sizeof entry.title);
    }
    return entry;
}

ShelfEntries shelf_list(const char *folder) {
    ShelfEntries entries = {0};
    Names names = *folder ? folder_list(folder, SHELF_ENDING) : (Names){0};
    for (size_t i = 0; i < names.count; i++) {
        char path[MAX_PATH_BYTES];
        cut_ending(names.items[i], SHELF_ENDING);
        if (names.items[i][0] != '.' && file_facts(shelf_path(folder, names.items[i], path)).ordinary)
            array_push(&entries, shelf_entry(folder, names.items[i]));
    }
    names_free(&names);
    return entries;
}

static int newest_first(const void *a, const void *b) {
    const ShelfEntry *first = a, *second = b;
    return first->date != second->date ? (first->date < second->date) - (first->date > second->date)
                                       : strcmp(second->name, first->name);
}

void shelf_sort_newest_first(ShelfEntries *entries) {
    if (entries->count > 0)
        qsort(entries->items, entries->count, sizeof(ShelfEntry), newest_first);
}

/* ---- Writing ---- */

ShelfSlot shelf_slot(const char *folder, const char *name) {
    char path[MAX_PATH_BYTES];
    ShelfSlot slot = {.signature = watch_signature(shelf_path(folder, name, path))};
    text_format(slot.name, sizeof slot.name, "%s", name);
    return slot;
}

bool shelf_slot_is_ours(const char *folder, const ShelfSlot *slot) {
    return slot->name[0] && shelf_slot(folder, slot->name).signature == slot->signature;
}

void shelf_remove(const char *folder, const ShelfSlot *slot) {
    char path[MAX_PATH_BYTES];
    int lock = folder_lock(folder);
    if (shelf_slot_is_ours(folder, slot)) {
        file_remove(shelf_path(folder, slot->name, path));
        file_remove(shelf_backup_path(folder, slot->name, path));
    }
    folder_unlock(lock);
}

/* Another window may have taken the name while this one was writing. Then nothing is written, and it is `*too_late`. */
static bool write_as(const char *folder, ShelfSlot *slot, bool replaces, const ShelfWriting *writing, bool *too_late,
                     Error *error) {
    char path[MAX_PATH_BYTES], backup[MAX_PATH_BYTES];
    Output output;
    *too_late = false;
    if (!output_open(&output, shelf_path(folder, slot->name, path), OUTPUT_REPLACE, error))
        return false;
    writing->write(writing->context, output.file);
    int lock = folder_lock(folder);
    *too_late = replaces ? !shelf_slot_is_ours(folder, slot) : file_facts(path).exists;
    if (*too_late)
        output_abandon(&output);
    else
        file_link(path, shelf_backup_path(folder, slot->name, backup));
    bool good =
        *too_late ? error_at(error, path, 0, "is being written by another window") : output_commit(&output, error);
    if (!*too_late && (good || replaces))
        *slot = shelf_slot(folder, slot->name); /* a second name alone changes the signature */
    folder_unlock(lock);
    return good;
}

bool shelf_write(const char *folder, ShelfSlot *slot, const ShelfWriting *writing, Error *error) {
    enum { TRIES = 4 };
    char stem[SHELF_NAME_BYTES];
    bool too_late = true;
    if (!*folder)
        return error_set(error, "there is no home folder to keep worlds in; set HOME or XDG_DATA_HOME");
    folder_make(folder);
    bool keeps_name = !writing->is_retitled || strcmp(stem_of(writing->title, stem), slot->name) == 0;
    if (keeps_name && shelf_slot_is_ours(folder, slot) && write_as(folder, slot, true, writing, &too_late, error))
        return true;
    for (int i = 0; i < TRIES && too_late; i++) {
        ShelfSlot fresh = {0};
        shelf_free_name(folder, writing->title, writing->mode, SHELF_ENDING, fresh.name);
        if (write_as(folder, &fresh, false, writing, &too_late, error)) {
            shelf_remove(folder, slot);
            *slot = fresh;
            return true;
        }
    }
    return false;
}

/* What a window that was killed as it wrote has left, and the backups of files that someone has removed. */
static void remove_leftovers(const char *folder) {
    const double abandoned_after = 3600; /* seconds */
    Names names = folder_list(folder, "");
    for (size_t i = 0; i < names.count; i++) {
        char path[MAX_PATH_BYTES], world[MAX_PATH_BYTES], *name = names.items[i];
        FileFacts facts = file_facts(text_format(path, sizeof path, "%s/%s", folder, name));
        bool is_backup = name[0] == '.' && strlen(name) > strlen(BACKUP) &&
                         strcmp(name + strlen(name) - strlen(BACKUP), BACKUP) == 0;
        if (is_backup)
            cut_ending(name, BACKUP);
        if (facts.ordinary && clock_date() - facts.changed > abandoned_after &&
            (is_backup ? !file_facts(shelf_path(folder, name + 1, world)).exists
                       : strncmp(name, OUTPUT_UNFINISHED, strlen(OUTPUT_UNFINISHED)) == 0))
            file_remove(path);
    }
    names_free(&names);
}

/* Someone may have typed a wall into one, past where a list looks, so each is first read to its end. */
void shelf_prune(const char *folder) {
    ShelfEntries entries = shelf_list(folder);
    size_t scribbles = 0;
    remove_leftovers(folder);
    shelf_sort_newest_first(&entries);
    FOR_EACH (const ShelfEntry, entry, &entries) {
        char path[MAX_PATH_BYTES];
        if (!entry->is_scribble || ++scribbles <= MOST_SCRIBBLES)
            continue;
        ShelfSlot slot = shelf_slot(folder, entry->name);
        if (read_entry(shelf_path(folder, entry->name, path), entry->name, 0).is_scribble)
            shelf_remove(folder, &slot);
    }
    array_free(&entries);
}

static void write_bytes(const void *any, FILE *file) {
    const Bytes *text = any;
    if (text->count > 0)
        fwrite(text->items, 1, text->count, file);
}

static bool find_same(const char *folder, const Bytes *text, ShelfSlot *slot) {
    Names names = folder_list(folder, SHELF_ENDING);
    bool is_found = false;
    for (size_t i = 0; i < names.count && !is_found; i++) {
        char path[MAX_PATH_BYTES];
        Bytes other = {0};
        Error unused;
        cut_ending(names.items[i], SHELF_ENDING);
        FileFacts facts = file_facts(shelf_path(folder, names.items[i], path));
        is_found = facts.ordinary && text->count > 0 && facts.size == (int64_t)text->count &&
                   file_read_whole(path, &other, &unused) && other.count == text->count &&
                   memcmp(other.items, text->items, text->count) == 0;
        if (is_found)
            *slot = shelf_slot(folder, names.items[i]);
        array_free(&other);
    }
    names_free(&names);
    return is_found;
}

/* Another number keeps "Faces 3" the name of a world with no title, where "Faces 3 2" would not. */
static ShelfWriting writing_named(const char *name, const Bytes *text) {
    for (int mode = 0; mode < mode_count; mode++)
        if (number_after(modes[mode]->title, name) > 0 || strcmp(modes[mode]->title, name) == 0)
            return (ShelfWriting){"", mode, .write = write_bytes, .context = text};
    return (ShelfWriting){name, .write = write_bytes, .context = text};
}

bool shelf_add(const char *folder, const char *name, const Bytes *text, ShelfSlot *slot, bool *is_new, Error *error) {
    ShelfWriting writing = writing_named(name, text);
    bool too_late = false;
    *slot = (ShelfSlot){0};
    *is_new = !*folder || !find_same(folder, text, slot);
    if (!*is_new)
        return true;
    if (*folder && !*writing.title && number_after(modes[writing.mode]->title, name) > 0) {
        folder_make(folder);
        text_format(slot->name, sizeof slot->name, "%s", name);
        if (write_as(folder, slot, false, &writing, &too_late, error))
            return true;
        *slot = (ShelfSlot){0};
    }
    return shelf_write(folder, slot, &writing, error);
}

static bool begins_with_word(const char *line, CommandKind kind) {
    size_t length = strlen(command_name(kind));
    return strncasecmp(line, command_name(kind), length) == 0 && (!line[length] || line[length] == ' ');
}

static bool read_retitled(const char *path, const char *title, double date, Bytes *text, Error *error) {
    Scanner scanner;
    bool has_title = false;
    if (!file_scan(&scanner, path, error))
        return false;
    for (const char *line; (line = scanner_line(&scanner, error));) {
        if (!begins_with_word(line, COMMAND_TITLE) && !(date > 0 && begins_with_word(line, COMMAND_DATE)))
            bytes_format(text, "%s\n", line);
        if (has_title || !begins_with_word(line, COMMAND_MODE))
            continue;
        has_title = true;
        command_send(command_text_sink(text), command_with_text(COMMAND_TITLE, title));
        if (date > 0)
            command_send(command_text_sink(text), (Command){COMMAND_DATE, .numbers = {date}});
    }
    bool good = !scanner.failed && (has_title || error_at(error, path, 0, "is not a scene; expected a mode command"));
    scanner_close(&scanner);
    return good;
}

bool shelf_retitle(const char *folder, ShelfSlot *slot, const char *title, double date, bool copies, Error *error) {
    char path[MAX_PATH_BYTES];
    Bytes text = {0};
    ShelfWriting writing = {title, shelf_entry(folder, slot->name).mode, true, write_bytes, &text};
    bool good = read_retitled(shelf_path(folder, slot->name, path), title, date, &text, error);
    if (copies)
        *slot = (ShelfSlot){0};
    good = good && shelf_write(folder, slot, &writing, error);
    array_free(&text);
    return good;
}
