#include "formats/ini_file.h"

#include <ctype.h>
#include <string.h>

char *ini_cut_comment(char *value) {
    value = text_trim(value);
    char *closing = text_closing_quote(value);
    char *at = closing ? closing : value + (*value == '#' && isxdigit((unsigned char)value[1]));
    for (bool in_path = false; *at; at++) {
        in_path |= *at == '/';
        if ((*at == '#' || *at == ';') && (!in_path || at[-1] == ' '))
            break;
    }
    *at = '\0';
    return text_trim(value);
}
