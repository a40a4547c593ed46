/* A prebuilt inih has room for 199 bytes of a line, ends a value at " ;" even inside quotes, and tells its handler no
 * line number. So a line is handed over in pieces that avoid both, each after the first as a continuation line, and
 * the handler joins the value again. A guard at the ends of each piece keeps its spaces from being trimmed. */
#include "formats/ini_file.h"

#include <ini.h>
#include <string.h>

#define GUARD "|"
enum { ROOM_FOR_GUARDS = 8 };

typedef struct {
    Scanner *scanner;
    Error *error;
    IniHandler *handler;
    void *context;
    const char *rest; /* of the line, still to be handed over */
    bool continues;   /* the piece that inih has now is not its line's first */
    Bytes value;
    Indices line_of; /* by piece */
} Parser;

static bool is_blank_or_comment(const char *line) {
    return !*line || *line == '#' || *line == ';' || strncmp(line, "//", 2) == 0;
}

static char *next_piece(char *buffer, int size, void *context) {
    Parser *parser = context;
    parser->continues = *parser->rest;
    while (!parser->continues && parser->rest && is_blank_or_comment(parser->rest))
        parser->rest = scanner_line(parser->scanner, parser->error);
    const char *piece = parser->rest;
    if (!piece)
        return NULL;
    size_t length = 1 + strcspn(piece + 1, ";"), most = (size_t)size - ROOM_FOR_GUARDS;
    length = length < most ? length : most;
    parser->rest = !parser->continues && *piece == '[' ? "" : piece + length;
    array_push(&parser->line_of, (uint32_t)parser->scanner->line);
    snprintf(buffer, (size_t)size, "%s%.*s" GUARD "\n", parser->continues ? " " GUARD : "", (int)length, piece);
    return buffer;
}

static int take_piece(void *context, const char *section, const char *key, const char *piece) {
    Parser *parser = context;
    size_t skipped = parser->continues;
    if (!*key || strlen(piece) <= skipped)
        return 0;
    parser->value.count = parser->continues ? parser->value.count : 0;
    bytes_append(&parser->value, piece + skipped, strlen(piece) - skipped - strlen(GUARD));
    if (*parser->rest)
        return 1;
    char name[INI_MAX_LINE];
    array_push(&parser->value, '\0');
    parser->handler(parser->context, text_trim(text_format(name, sizeof name, "%s", section)), key,
                    text_unquote(text_cut_ini_comment(parser->value.items)));
    return 1;
}

bool ini_file_read(Scanner *scanner, IniHandler *handler, void *context, Error *error) {
    Parser parser = {scanner, error, handler, context, .rest = ""};
    int bad_piece = ini_parse_stream(next_piece, &parser, take_piece, &parser);
    bool good = !scanner->failed;
    if (bad_piece > 0)
        good =
            error_at(error, scanner->name, parser.line_of.items[bad_piece - 1], "expected [section] or name = value");
    array_free(&parser.value);
    array_free(&parser.line_of);
    return good;
}
