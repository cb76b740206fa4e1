/* What the files of the NMT section share: its states, its data, and the actions and conditions
 * that the rules in grammar.c name. */
#ifndef NMT_PARSE_NMT_NMT_H
#define NMT_PARSE_NMT_NMT_H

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
    NO_SITE = ID_RESIDENT_TOTAL, /* 0, and never the identity of a site */
    PREFIX_WORDS_SIZE = 256,
    USUAL_DEPTH = 4 /* of a site's stack, unless HotSpot was built otherwise */
};

/* The frames that wait for a line of figures. */
typedef struct {
    Id ids[MAX_FRAMES];
    size_t count;         /* may pass MAX_FRAMES, and then the rest are not kept */
    size_t before_gap;    /* how many came before the last line that was no frame */
    bool awaits_figures;  /* also true for a stack that the JVM printed as empty */
    bool dropped_symbols; /* frames of a real site were followed by no figures */
} PendingFrames;

typedef struct {
    uint32_t sample;    /* the last that listed the site, by its serial */
    uint32_t kilobytes; /* its size there */
    Id follower;        /* the site that came next there */
    uint32_t sightings;
    const Slice *lines; /* its frames as the JVM prints them, once it has been guessed */
} SiteHistory;

typedef struct {
    /* Of the open report. These are zeroed for each. */
    bool old_jvm;       /* from the first NMT implementation, up to 8u31 */
    bool ends_mid_line; /* the input ended inside a line's brackets */
    LineNumber last_line;
    size_t address_digits; /* 8 or 16, once an address has come */
    Amount mapped;         /* the least that the regions reserve */
    Amount magnitude;      /* of all figures together */
    PendingFrames frames;

    /* Of the file. */
    uint32_t serial; /* of the open report, counting excerpts that were dropped */
    char prefix_words[PREFIX_WORDS_SIZE]; /* the words that stood before the last Total: */
    size_t unreadable_totals;
    ARRAY(SiteHistory) histories; /* by identity */
    size_t guess_bytes;           /* the size of their lines */
    Id last_site;
    const Identity *predicted; /* the site that followed it before; or NULL */
} NmtData;

static inline NmtData *nmt_of(const Context *context) {
    return context->data;
}

static inline bool follows_frames(const Context *context) {
    return nmt_of(context)->frames.awaits_figures;
}

static inline void clear_frames(NmtData *nmt) {
    nmt->frames.count = nmt->frames.before_gap = 0;
    nmt->frames.awaits_figures = nmt->frames.dropped_symbols = false;
}

/* line_figures.c: a line's fields as figures, now and at a .diff's baseline. In memory that adds
 * up, a lone size is both committed and reserved. In information it is only committed. */
LineFigures figures_of_memory(const Fields *fields);
LineFigures figures_of_info(const Fields *fields, Field size, Field count);
LineFigures figures_of_part(const Fields *fields, Kind kind); /* as that kind is measured */
void note_fields(Context *context);

/* summary.c. The first two serve GraalVM's reports too. */
void open_report(Context *context, Amount unit, LineFigures total);
void open_excerpt(Context *context); /* unless a sample is open */
void start_report(Context *context);
void replace_total(Context *context);
void add_category(Context *context);
void add_part(Context *context);
void ignore_misplaced(Context *context);
void ignore_stray(Context *context);
Slice category_name(const Context *context);

/* damage.c: lines that are lost or cannot be read. What they would have said is unknown. */
extern const ProblemType problem_unreadable; /* its detail is what was expected */
void tell_of_unreadable_total(Context *context);
void on_missing_total(Context *context);
void lose_report(Context *context);
void lose_category(Context *context);
void lose_name(Context *context);
void lose_part(Context *context);
void lose_region(Context *context);
void lose_site(Context *context);

/* map.c */
bool scan_region(Token *token);
bool scan_committed_range(Token *token);
void open_map(Context *context);
void add_region(Context *context);
void add_committed_range(Context *context);
void open_details(Context *context);
void note_line(Context *context); /* a line of the report that adds nothing */

/* sites.c */
void push_frame(Context *context, Id frame);
void add_frame(Context *context);
void add_empty_stack(Context *context);
void add_site(Context *context);
void take_site(Context *context, Id type); /* type is the category, if the line names none */

/* checks.c */
void check_report(Context *context);
bool lacks_parts(const Builder *builder, const Entry *category); /* by more than rounding */
bool reaches_total(const Builder *builder);                      /* with the categories so far */

/* shortcuts.c */
bool take_usual_line(Context *context, Slice raw);
void guess_site(Context *context, Id site);
void take_guessed_frames(Context *context, size_t count);

#endif
