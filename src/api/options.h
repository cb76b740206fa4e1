/* The table of options, which drives parsing and --help. */
#ifndef NMT_API_OPTIONS_H
#define NMT_API_OPTIONS_H

#include <nmtdiff/nmtdiff.h>

#include "emit/formats.h"

typedef struct {
    Emitter *emit;
    Emitter *emit_fleet; /* for --each; NULL if the format has no form for that */
    Audience audience;
    bool has_samples; /* it can print a row for each sample */
} Format;

/* The first is the default. */
extern const Format formats[];

/* What the user asked for, with every value parsed. */
typedef struct {
    PlanOptions plan;
    Limits limits;
    ViewOptions view;
    const Format *format;
    bool strict;
    bool each;
} Settings;

typedef struct Assignment Assignment;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order in which a row is read */
typedef struct {
    const char *name;
    char letter;       /* or NUL */
    const char *value; /* as --help shows it, with | between choices; NULL if it takes none */
    void (*set)(const Assignment *assignment); /* NULL if only the command acts on it */
    size_t offset;                             /* of its field in Settings */
    const char *help;
    const char *heading; /* of the group that it opens in --help, or NULL */
    LimitKind limit;     /* for the options that set one */
} Option;

/* It ends with a row that has no name. */
extern const Option option_table[];

nmtdiff_arity option_arity(const Option *option);

/* The option that the user probably meant by this unknown name, or NULL. */
const Option *option_suggest(Arena *arena, const char *name);

void option_set(Settings *settings, const char *name, const char *value, Messages *messages);

/* Refuses options that cannot be used together. */
void options_agree(const Settings *settings, Messages *messages);

/* Runs the stages between the reports and the emitters, in order. */
void pipeline_run(View *view, const Archive *archive, const Settings *settings, Messages *messages,
                  Arena *arena);

/* The values that options take. A text that is not wholly such a value gives UNKNOWN. */
Amount parse_count(Slice text);

/* "10MB", "1.5g", "0". Any other number needs a unit, since it could mean bytes or KB. */
Amount parse_size(Slice text);

/* "30s", "10m", "1.5h", as milliseconds. */
Amount parse_duration(Slice text);

/* "2.5%". False if the text is no percentage. */
bool parse_percentage(Slice text, double *percentage);

/* "20MB/h", "1GB/d", as bytes an hour. */
Amount parse_rate(Slice text);

#endif
