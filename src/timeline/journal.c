#include "timeline/journal.h"

void journal_add(Journal **journal, const Command *command) {
    Journal *last = memory_zeroed(sizeof *last);
    *last = (Journal){*journal, *journal ? (*journal)->count + 1 : 1, 1, command_copy(command)};
    *journal = last;
}

Journal *journal_hold(Journal *journal) {
    if (journal)
        journal->references++;
    return journal;
}

void journal_drop(Journal *journal) {
    while (journal && --journal->references == 0) {
        Journal *before = journal->before;
        command_free(&journal->command);
        free(journal);
        journal = before;
    }
}

void journal_send(const Journal *journal, CommandSink sink) {
    ARRAY(const Command *) commands = {0};
    for (; journal; journal = journal->before)
        array_push(&commands, &journal->command);
    while (commands.count > 0)
        sink.take(sink.context, commands.items[--commands.count]);
    array_free(&commands);
}
