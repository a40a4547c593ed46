#include "formats/link.h"

#include "base/utf8.h"
#include "formats/html.h"

#include <ctype.h>
#include <string.h>

enum { FORMAT = 1, DIGIT_BITS = 6, LONGEST_PASTE = 2 * MAX_LINK_PACKED_BYTES, LONGER_THAN_A_WORD = 24 };

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

void link_write_code(Bytes *link, const char *page, const char *code) {
    bytes_format(link, "%.*s%s%s", (int)strcspn(page, "#"), page, *page ? "#" : "", code);
    array_push(link, '\0');
}

void link_write(Bytes *link, const char *page, const Bytes *packed) {
    char prefix[8];
    link_write_code(link, page, text_format(prefix, sizeof prefix, "b%d.", FORMAT));
    link->count--;
    uint32_t held = 0;
    int bits = 0;
    for (size_t i = 0; i < packed->count; i++) {
        held = held << 8 | (uint8_t)packed->items[i];
        for (bits += 8; bits >= DIGIT_BITS; bits -= DIGIT_BITS)
            array_push(link, digits[held >> (bits - DIGIT_BITS) & 63]);
    }
    if (bits > 0)
        array_push(link, digits[held << (DIGIT_BITS - bits) & 63]);
    array_push(link, '\0');
}

void link_write_frame(Bytes *html, const char *link, const char *title) {
    bytes_format(html, "<iframe title=\"bounce: ");
    html_append_text(html, title);
    bytes_format(html,
                 "\" width=\"100%%\" height=\"600\" style=\"border:0\" allow=\"clipboard-write; fullscreen\" src=\"");
    html_append_text(html, link);
    bytes_format(html, "\"></iframe>");
    array_push(html, '\0');
}

/* What mail and chat put into a long line, or around it: breaks, blanks, quotation marks and brackets. */
static bool is_wrapping(uint32_t c) {
    return c <= ' ' || (c < 0x80 && strchr("<>\"'`()=", (int)c)) || c == 0xA0 || c == 0xAD || c == 0xFEFF ||
           (c >= 0x2000 && c <= 0x206F);
}

static bool begins_code(const char *text) {
    return (text[0] == 'b' && isdigit((unsigned char)text[1])) ||
           strncmp(text, LINK_TO_SCENE, strlen(LINK_TO_SCENE)) == 0;
}

/* After the first # that a code follows, or else after the last. */
static const char *fragment_of(const char *pasted) {
    const char *fragment = pasted;
    for (const char *mark; (fragment == pasted || !begins_code(fragment)) && (mark = strchr(fragment, '#'));)
        fragment = mark + 1;
    return fragment;
}

/* A browser writes a blank or a bracket in an address as %20 or %3E. */
static Bytes percent_decoded(const char *text) {
    Bytes plain = {0};
    for (; *text; text++) {
        bool is_escape = *text == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]);
        array_push(&plain, is_escape ? (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16) : *text);
        text += is_escape ? 2 : 0;
    }
    array_push(&plain, '\0');
    return plain;
}

/* Where the code ends, in digits that have blanks among them. One guess is that all are its own. The others are that
 * it ends with its last full line, or with the short one after that. */
static size_t guess_end(const char *text, int guess) {
    size_t at = 0, ends[2] = {0, 0};
    for (bool follows_a_line = false; text[at] && (text[at] == ' ' || strchr(digits, text[at]));) {
        at += strspn(text + at, " ");
        size_t length = strspn(text + at, digits);
        at += length;
        bool is_a_line = length >= LONGER_THAN_A_WORD || ends[0] == 0;
        ends[0] = is_a_line ? at : ends[0];
        ends[1] = is_a_line || follows_a_line ? at : ends[1];
        follows_a_line = is_a_line;
    }
    return guess == 0 ? at : ends[guess - 1];
}

/* The code without its wrapping, or what follows it: a mailer's ?utm_source=x, a full stop, or more words. */
static Bytes unwrapped(const char *pasted, int guess) {
    Bytes code = {0}, fragment = percent_decoded(fragment_of(pasted));
    size_t kept = 0; /* up to the dot of "b1." or "scene.", once that has come */
    for (const char *at = fragment.items; *at;) {
        uint32_t c = utf8_next(&at);
        if (kept > 0 || !is_wrapping(c))
            array_push(&code, is_wrapping(c) ? ' ' : c < 0x80 ? (char)c : '*');
        kept = kept == 0 && c == '.' ? code.count : kept;
    }
    array_push(&code, '\0');
    for (size_t at = kept, end = kept + guess_end(code.items + kept, guess); at < end; at++)
        if (code.items[at] != ' ')
            code.items[kept++] = code.items[at];
    code.items[kept] = '\0';
    array_free(&fragment);
    return code;
}

static bool read_code(const char *code, Bytes *packed, Error *error) {
    char *rest = NULL;
    long format = code[0] == 'b' && isdigit((unsigned char)code[1]) ? strtol(code + 1, &rest, 10) : 0;
    if (format < 1 || *rest++ != '.')
        return error_set(error, "This is not a link to a scene or a level; expected a code that begins with b%d.",
                         FORMAT);
    if (format > FORMAT)
        return error_set(error, "This link is from a newer bounce; this one reads codes that begin with b%d.", FORMAT);
    size_t length = strlen(rest);
    if (length * DIGIT_BITS / 8 > MAX_LINK_PACKED_BYTES)
        return error_set(error, "This link is over the limit of %d bytes, packed", MAX_LINK_PACKED_BYTES);
    uint32_t held = 0;
    int bits = 0;
    for (size_t i = 0; i < length; i++) {
        held = held << DIGIT_BITS | (uint32_t)(strchr(digits, rest[i]) - digits);
        bits += DIGIT_BITS;
        if (bits >= 8) {
            bits -= 8;
            array_push(packed, (char)(held >> bits));
        }
    }
    return true;
}

bool link_read(const char *pasted, int guess, Bytes *packed, Error *error) {
    if (strnlen(pasted, LONGEST_PASTE + 1) > LONGEST_PASTE)
        return error_set(error, "This link is over the limit of %d bytes, packed", MAX_LINK_PACKED_BYTES);
    Bytes code = unwrapped(pasted, guess);
    bool good = read_code(code.items, packed, error);
    array_free(&code);
    return good;
}

bool link_read_name(const char *pasted, int guess, char *name, size_t size) {
    if (strnlen(pasted, LONGEST_PASTE + 1) > LONGEST_PASTE)
        return false;
    Bytes code = unwrapped(pasted, guess);
    bool is_name = strncmp(code.items, LINK_TO_SCENE, strlen(LINK_TO_SCENE)) == 0;
    text_format(name, size, "%s", is_name ? code.items + strlen(LINK_TO_SCENE) : "");
    array_free(&code);
    return is_name;
}
