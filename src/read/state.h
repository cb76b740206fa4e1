/* The parser's state, shared by the files that parse each section. */
#ifndef NMT_READ_STATE_H
#define NMT_READ_STATE_H

#include "read/frames.h"
#include "read/preamble.h"
#include "read/process.h"

enum {
    PREFIX_WORDS_SIZE = 256
};

typedef struct {
    uint32_t report; /* the last that listed the site, by its number */
    Id follower;     /* the site that came next there */
} SiteHistory;

typedef struct {
    Pool *pool;
    Messages *messages;
    const char *file;
    Tokenizer tokenizer;

    Section section;
    bool has_draft;
    bool in_category; /* false after a header that could not be used */
    Part block;       /* the metaspace block that is open, or PART_NONE */
    size_t report_count;
    size_t unreadable_totals;
    bool lost_last_report;
    LineNumber early_process_line;
    char prefix_words[PREFIX_WORDS_SIZE]; /* the words that stood before Total: */
    ARRAY(SiteHistory) histories;         /* by site id */
    Id last_site;

    Draft draft;
    PendingFrames frames;
    ProcessParser process;
    Preamble preamble;
} Parser;

static inline Place parser_place(const Parser *parser, const Line *line) {
    return (Place){parser->file, line->number};
}

/* Records a line that fits nowhere. Always true, since parsing goes on. */
static inline bool parser_misplaced(Parser *parser, const Line *line) {
    draft_add_problem(&parser->draft, PROBLEM_MISPLACED, line->number, NULL);
    return true;
}

static inline bool parser_too_many_categories(const Parser *parser, const Line *line) {
    return FAIL(parser->messages, parser_place(parser, line),
                "more than 1,000 categories, which is the limit");
}

static inline bool parser_add_category(const Parser *parser, Slice name, const Line *line, Id *id) {
    *id = pool_add_category(parser->pool, name);
    return *id != NO_ID && (*id < KNOWN_CATEGORY_COUNT + MAX_CATEGORIES ||
                            parser_too_many_categories(parser, line));
}

#endif
