/* The one table of options, which drives parsing and --help. */
#ifndef NMT_API_OPTIONS_H
#define NMT_API_OPTIONS_H

#include <nmtdiff/nmtdiff.h>

#include "api/settings.h"
#include "base/messages.h"

typedef struct Option Option;

/* One use of an option. */
typedef struct {
    const Option *option;
    const char *value; /* printable, and as long-lived as the settings; NULL if none was given */
    Settings *settings;
    Arena *arena;
    Messages *messages;
} Assignment;

struct Option {
    const char *name;
    char letter; /* or NUL */
    nmtdiff_arity arity;
    const char *value; /* as --help shows it; for a choice, its words joined by | */
    bool (*set)(const Assignment *assignment); /* NULL if only the command acts on it */
    const char *help;
    const char *heading; /* of the group that it opens in --help, or NULL */
};

/* NULL past the last. */
const Option *option_at(size_t index);

/* By long name or letter; NULL if there is none. */
const Option *option_find(const char *name_or_letter);

/* Its value as --help shows it, or NULL. The formats come from their own table. */
const char *option_value(const Option *option, Arena *arena);

bool option_set(Settings *settings, const char *name, const char *value, Arena *arena,
                Messages *messages);

/* For options that are each right, but wrong together. */
bool options_agree(const Settings *settings, Messages *messages);

#endif
