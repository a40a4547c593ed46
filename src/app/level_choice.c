#include "app/level_choice.h"

#include "game/daily.h"
#include "platform/files.h"

#include <string.h>
#include <strings.h>

LevelChoice level_choice(const char *word) {
    enum { MOST_DIGITS = 9 };
    long day;
    if (!word)
        return (LevelChoice){.is = LEVEL_ANY};
    if (*word && !word[strspn(word, "0123456789")] && strlen(word) <= MOST_DIGITS)
        return (LevelChoice){LEVEL_NUMBERED, .number = strtol(word, NULL, 10)};
    if (strcasecmp(word, "daily") == 0 && !file_facts(word).ordinary)
        return (LevelChoice){LEVEL_DAILY, .number = daily_today()};
    if (daily_parse_date(word, &day) && !file_facts(word).ordinary)
        return (LevelChoice){LEVEL_DAILY, .number = day};
    return (LevelChoice){LEVEL_FILE, .path = word};
}
