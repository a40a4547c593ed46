#include "harness/files.h"

#include "platform/files.h"
#include "support/process.h"

#include <unistd.h>

#define PATIENCE 600.0 /* seconds; only so that a hang ends */

void file_write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        FAIL("cannot write %s", path);
}

void file_write(const char *path, const char *text) {
    file_write_bytes(path, text, strlen(text));
}

char *file_read(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file)
        FAIL("cannot read %s", path);
    Bytes text = {0};
    char block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;)
        bytes_append(&text, block, size);
    fclose(file);
    array_push(&text, '\0');
    return test_keep(text.items);
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

static Scanner scanner;

static void close_scanner(void) {
    if (scanner.file)
        scanner_close(&scanner);
    scanner = (Scanner){0};
}

Scanner *file_scanner(const char *path) {
    Error error;
    close_scanner();
    if (!file_scan(&scanner, path, &error))
        FAIL("%s", error.text);
    test_finally(close_scanner);
    return &scanner;
}

static Ran run_list(const char *format, va_list arguments) {
    char command[8192];
    vsnprintf(command, sizeof command, format, arguments);
    int status = process_wait(process_start(test_text("{ %s\n} </dev/null >.out 2>.err", command)), PATIENCE);
    Ran ran = {status, file_read(".out"), file_read(".err")};
    if (strstr(ran.err, "Sanitizer") || strstr(ran.err, "runtime error"))
        FAIL("%s\n%s", command, ran.err);
    return ran;
}

Ran run(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Ran ran = run_list(format, arguments);
    va_end(arguments);
    return ran;
}

const char *run_well(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Ran ran = run_list(format, arguments);
    va_end(arguments);
    if (ran.status != 0)
        FAIL("status %d from %s\n%s", ran.status, format, ran.err);
    return ran.out;
}

Dump dump_parse(const char *text) {
    const char *header = "time,id,x,y,z,vx,vy,vz,radius,mass,generation,angle,anger,spin,density,world_time\n";
    assert_int_equal(strncmp(text, header, strlen(header)), 0);
    ARRAY(Row) rows = {0};
    array_reserve(&rows, 1);
    for (char *at = (char *)text + strlen(header); *at;) {
        double numbers[sizeof(Row) / sizeof(double)];
        for (size_t i = 0; i < COUNT_OF(numbers); i++) {
            numbers[i] = strtod(at, &at);
            assert_int_equal(*at++, i + 1 < COUNT_OF(numbers) ? ',' : '\n');
        }
        array_push(&rows, (Row){0});
        memcpy(&rows.items[rows.count - 1], numbers, sizeof numbers);
    }
    return (Dump){test_keep(rows.items), rows.count};
}

Saved text_saved_as(const char *text, int form) {
    enum { BYTES, LITTLE, BIG };
    static const struct {
        const char *start, *space, *line_end;
        int units;
        bool ends_bare;
    } forms[SAVED_FORMS] = {
        {"", " ", "\n", BYTES, false},
        {"", " ", "\r\n", BYTES, false},
        {"", " ", "\r", BYTES, false},
        {"", " ", "\n", BYTES, true},
        {"\xEF\xBB\xBF", " ", "\r\n", BYTES, true},
        {"\xFF\xFE", " ", "\r\n", LITTLE, false},
        {"\xFE\xFF", " ", "\n", BIG, false},
        {"\xFF\xFE", "\t", "\r\n", LITTLE, true},
        {"", "\t", "\t\n", BYTES, false},
        {"", "\xC2\xA0", "\n", BYTES, false},
        {"", " ", "\n\n  \n", BYTES, false},
        {"# caf\xE9 \x93quoted\x94\n", " ", "\n# \xD0\xB6\n", BYTES, false},
        {"\n", "  ", "  # na\xEFve \xE2\x88\x92 3\n", BYTES, false},
    };
    Bytes plain = {0}, saved = {0};
    for (const char *at = text; *at; at++) {
        const char *piece = *at == ' ' ? forms[form].space : *at == '\n' ? forms[form].line_end : NULL;
        if (at[1] || *at != '\n' || !forms[form].ends_bare)
            bytes_append(&plain, piece ? piece : at, piece ? strlen(piece) : 1);
    }
    bytes_append(&saved, forms[form].start, strlen(forms[form].start));
    for (size_t i = 0; i < plain.count; i++) {
        const char padded[] = {0, plain.items[i], 0};
        bytes_append(&saved, padded + (forms[form].units != BIG), forms[form].units == BYTES ? 1 : 2);
    }
    array_free(&plain);
    return (Saved){test_keep(saved.items), saved.count};
}
