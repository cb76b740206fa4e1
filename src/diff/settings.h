/* What the user asked for, with every value already parsed. */
#ifndef NMT_DIFF_SETTINGS_H
#define NMT_DIFF_SETTINGS_H

#include "base/amount.h"
#include "base/array.h"

/* The first values of these follow their option's list of choices. */
typedef enum {
    FORMAT_TEXT,
    FORMAT_CSV,
    FORMAT_TSV,
    FORMAT_JSON,
    FORMAT_FOLDED,
    FORMAT_HTML
} Format;
typedef enum {
    SORT_DELTA,
    SORT_COMMITTED,
    SORT_RESERVED,
    SORT_COUNT
} Sort;
typedef enum {
    BY_STACK,
    BY_FUNCTION,
    BY_DEFAULT
} Grouping;
typedef enum {
    MATCH_AUTO,
    MATCH_ADDRESS,
    MATCH_SYMBOL,
    MATCH_NAME
} Match;

typedef enum {
    LIMIT_GROWTH,
    LIMIT_COMMITTED,
    LIMIT_LEAK
} LimitKind;
typedef enum {
    SUBJECT_CATEGORIES,
    SUBJECT_THREADS,
    SUBJECT_CLASSES,
    SUBJECT_RESIDENT
} Subject;

typedef struct {
    LimitKind kind;
    const char *option; /* as typed: "--max-growth=Other=10MB" */
    const char *name;
    Subject subject;
    bool is_percentage;
    double percentage;
    Amount amount; /* bytes or a count */
} Limit;

static inline bool limit_is_count(const Limit *limit) {
    return limit->subject == SUBJECT_THREADS || limit->subject == SUBJECT_CLASSES;
}

typedef struct {
    Format format;
    Amount top; /* UNKNOWN for the format's default */
    bool all;
    ARRAY(const char *) categories;
    const char *grep;
    Amount min;
    Sort sort;
    bool stacks;
    Grouping by;
    Match match;
    Amount scale;
    bool samples;
    Amount interval; /* milliseconds; 0 if not given */
    Amount run;      /* from 1; 0 if not given */
    ARRAY(Limit) limits;
    bool strict;
    bool quiet;
} Settings;

#define DEFAULT_SETTINGS ((Settings){.top = UNKNOWN, .by = BY_DEFAULT, .scale = KIB})

/* Text and html are read by people, and leave out what a script would want. */
static inline bool settings_for_people(const Settings *settings) {
    return settings->format == FORMAT_TEXT || settings->format == FORMAT_HTML;
}

static inline bool settings_hide_unchanged(const Settings *settings) {
    return settings_for_people(settings) && !settings->all;
}

#endif
