/* A section is one kind of text that a file can hold: an NMT report, an smaps... It is a grammar,
 * given as a table of rules, and it has a state of its own. The parser finds the rule for each
 * line, runs its action, and makes its transition. A section never reads the input itself, and
 * never decides where a sample ends. */
#ifndef NMT_PARSE_SECTION_H
#define NMT_PARSE_SECTION_H

#include "report/builder.h"
#include "scan/heading.h"
#include "scan/lines.h"
#include "scan/tokenizer.h"

/* One bit a state. Every section starts each sample in STATE_START. */
typedef unsigned States;

enum {
    STAY = 0,
    STATE_START = 1,
    ANY_STATE = 0xffff,
    MAX_SECTIONS = 32
};

#define LOST_TOTAL                                                                                 \
    "the report that starts here has lost its Total line, and is ignored; check that no lines were lost in copying"

typedef struct Rule Rule;
typedef struct Section Section;

/* The lines that an action expects next, after any blank one. They lie end to end, with a line feed
 * between them. */
typedef struct {
    const Slice *lines;
    size_t count;
} Guess;

/* What a section sees. */
typedef struct {
    const Section *section;
    void *data; /* its own */
    States state;
    const Rule *rule;
    const Line *line;
    Slice text; /* the line under the byte rule */
    Token token;
    Guess guess;
    bool has_gap;    /* set by a line with no keyword, and cleared by the section that asks */
    bool is_ignored; /* set by an action: the rule's transition is not made */
    Arena *arena;    /* lasts while the file is read */

    Amount *kill_facts; /* while the kernel's report of a kill is being read; else NULL */
    Builder *builder;
    HeadingFinder *heading;
    Messages *messages;
    const char *file;
    size_t report_count; /* finished so far */
    LostReports lost;
    bool has_total;               /* the file has had one, so it is no excerpt */
    LineNumber excerpt_heap_line; /* where an excerpt starts as a whole report does; or 0 */
} Context;

/* What becomes of a fact that has a value already. */
typedef enum {
    KEEP_FIRST,
    KEEP_LAST,
    KEEP_SUM
} Keep;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order in which a row is read */
struct Rule {
    const char *pattern;              /* see scan/tokenizer.h */
    States within;                    /* 0 is any state */
    Scanner scanner;                  /* for what follows the pattern; may be NULL */
    void (*action)(Context *context); /* with none, the numbers go to their facts */
    States next;                      /* 0 keeps the state */
    Kind kind; /* what its figures are of; KIND_NONE for a line that has none, or only facts */
    /* Rules with the same pattern stand together. The first whose condition holds is used. */
    bool (*when)(const Context *context);
    uint8_t into[MAX_NUMBERS]; /* a Fact for each of the pattern's numbers */
    Keep keep;
    unsigned variant; /* tells an action that rules share which of them this is */

    /* For samples.c. */
    bool needs_sample;  /* the line opens a sample, though it gives no figures */
    bool ends_excerpts; /* the line is a Total, so the file is not an excerpt */
    bool has_own_date;  /* on the line above, so that date starts no sample */
    bool shows_prefix;  /* whatever stands before its keyword is a log's prefix */
    /* Whether this line starts one more block, after one that the sample has. */
    bool (*starts_block)(const Context *context);
    void (*before_block)(Context *context); /* runs if so, while that sample is still open */
};

typedef struct {
    const Rule *items;
    size_t count;
} Rules;

#define RULES(table)                                                                               \
    { table, COUNT_OF(table) }

/* A section above a file's first report is ignored. This is how the user is told. */
typedef enum {
    EARLY_WARNS,
    EARLY_IS_NOTED, /* it is common in logs */
    EARLY_IS_USUAL  /* as in a crash log, or it still counts */
} BeforeFirstReport;

/* What a section's block is to a sample. */
typedef enum {
    BLOCK_PART,   /* it adds to the report above it. With no report, a second one starts a sample */
    BLOCK_DUMP,   /* the same, but people take several at a time, so not below a refusal */
    BLOCK_REPORT, /* it starts a sample */
    BLOCK_REFUSAL,   /* it stands in a report's place, and the parts above it belong to it too */
    BLOCK_CRASH_LOG, /* it is a sample of its own */
    BLOCK_KILL       /* it belongs to no sample, and comes after all of them */
} BlockKind;

/* Each function may be NULL. None is called until the file has had a keyword of the section. */
struct Section {
    const char *name; /* in messages */
    BlockKind block;
    BeforeFirstReport early;
    bool spans_samples; /* its data and its state carry on into the next sample */
    Rules rules;
    /* For a line whose figures do not parse: the first that fits is used. One with no pattern
     * stands for every pattern. */
    Rules recovery;
    size_t data_size;                 /* zeroed at first */
    void (*reset)(void *data);        /* before each sample; with none, the data is zeroed */
    void (*finish)(Context *context); /* checks its sums, and adds what is left to the builder */
    Amount *(*facts)(const Context *context); /* where its facts go, if not into the sample */
    /* For a section whose lines come in no order. It gathers them, and builds its samples one by
     * one when the input ends. */
    bool (*has_samples)(const void *data);
    void (*build_sample)(Context *context);
    /* A private cache, tried on each line that follows one of this section's. True if it has dealt
     * with the line exactly as the rules would have, and with no transition. */
    bool (*shortcut)(Context *context, Slice raw);
    void (*take_guess)(Context *context, size_t count); /* that many of its guessed lines came */
};

/* In the order in which they finish a sample, and then NULL. */
extern const Section *const all_sections[];

Id context_add_category(Context *context, Slice name);
Id context_add_name(Context *context, Slice name); /* pools the first LONGEST_NAME bytes */

static inline const char *context_keep_name(Context *context, Slice name) {
    return pool_name(context->builder->pool, context_add_name(context, name));
}

/* For a line of which line_loses_name is true. */
void context_warn_of_utf16(const Context *context, LineNumber line);

/* A thread's or class's name in this line, with its characters outside ASCII. */
static inline Slice context_name(const Context *context, Slice name, char out[LONGEST_NAME]) {
    if (line_loses_name(context->line, context->text, name)) {
        context_warn_of_utf16(context, context->line->number);
    }
    return line_name(context->line, context->text, name, out, LONGEST_NAME);
}

/* For Rule.starts_block. */
static inline bool always(const Context *context) {
    (void)context;
    return true;
}

/* Stores the token's numbers in the rule's facts. */
void keep_facts(Context *context);

static inline Place context_place(const Context *context) {
    return (Place){context->file, context->line != NULL ? context->line->number : 0};
}

#define FAIL_HERE(context, ...) FAIL((context)->messages, context_place(context), __VA_ARGS__)

static inline void note_problem(Context *context, const ProblemType *type, const char *detail) {
    builder_add_problem(context->builder, type, context->line->number, detail);
}

/* Also takes the blank after the word. */
static inline Slice take_column(Slice *text) {
    const Slice word = take_until(text, " ");
    take(text, " ");
    return word;
}

/* Takes the number at the end of the text. */
static inline bool take_last_count(Slice *text, Amount *count) {
    Slice digits = take_last_while(text, is_digit);
    return take_count(&digits, count);
}

/* Unknown if either is, or if the product does not fit. */
static inline Amount in_bytes(Amount count, Amount unit) {
    return count >= 0 && unit > 0 && count <= INT64_MAX / unit ? count * unit : UNKNOWN;
}

#endif
