/* What the files of the NMT section share: its states, its data and its problems. */
#ifndef NMT_PARSE_NMT_DATA_H
#define NMT_PARSE_NMT_DATA_H

#include "parse/nmt/frames.h"
#include "parse/section.h"

enum {
    OUTSIDE = STATE_START,
    TOTALS = 1 << 1, /* after Total, before the first category */
    CATEGORY = 1 << 2,
    METADATA = 1 << 3, /* the two blocks within Class */
    CLASS_SPACE = 1 << 4,
    LOST = 1 << 5, /* under a header that could not be used */
    MAP = 1 << 6,
    DETAILS = 1 << 7, /* before the first site */
    MALLOC_SITES = 1 << 8,
    MMAP_SITES = 1 << 9,
    ENDED = 1 << 10, /* after the note that ends a detail report */

    IN_CATEGORY = CATEGORY | METADATA | CLASS_SPACE,
    SUMMARY = IN_CATEGORY | LOST,
    AFTER_SITE = MALLOC_SITES | MMAP_SITES | ENDED,
    SITES = DETAILS | AFTER_SITE,
};

enum {
    PREFIX_WORDS_SIZE = 256
};

typedef struct {
    uint32_t sample;    /* the last that listed the site, by its serial */
    uint32_t kilobytes; /* its size there */
    Id follower;        /* the site that came next there, plus 1 */
    uint32_t sightings;
} SiteHistory;

typedef struct {
    /* Of the open report. */
    char prefix_words[PREFIX_WORDS_SIZE]; /* the words that stood before Total: */
    bool old_jvm;                         /* from the first NMT implementation, up to 8u31 */
    bool ends_mid_line;                   /* the input ended inside a line's brackets */
    LineNumber last_line;
    size_t address_digits; /* 8 or 16, once an address has come */
    Amount mapped;         /* the least that the regions reserve */
    Amount magnitude;      /* of all figures together */
    PendingFrames frames;

    /* Of the file. */
    size_t unreadable_totals;
    uint32_t serial;                 /* of the open report, counting excerpts that were dropped */
    ARRAY(SiteHistory) histories;    /* by identity */
    ARRAY(const Slice *) site_lines; /* by identity, for the sites that have been guessed */
    Arena guess_texts;               /* holds those lines */
    size_t guess_bytes;              /* their size */
    const Rule *malloc_rule;         /* for a malloc site, once one has come */
    Id last_site;                    /* plus 1 */
    const Identity *predicted;       /* the site that followed it before; or NULL */
} NmtData;

extern const ProblemType problem_unreadable; /* detail: what was expected */
extern const ProblemType problem_misplaced;

static inline LineResult nmt_misplaced(Context *context) {
    return ignore_line(context, &problem_misplaced, NULL);
}

/* Notes what any line of figures tells about its report. False past the limit on their sum. */
bool nmt_note_fields(Context *context);

/* Guesses that this site comes next. False when memory runs out. */
bool guess_site(Context *context, Id site);

/* Section.take_guess. */
void take_guessed_frames(Context *context, size_t count);

#endif
