/* A report while it is being read. One draft is reused for every report of a file. */
#ifndef NMT_REPORT_DRAFT_H
#define NMT_REPORT_DRAFT_H

#include "report/report.h"

/* A line's figures, and what its deltas say they were. */
typedef struct {
    Figures now;
    Figures baseline;
} Reading;

typedef struct {
    Id id;
    Reading reading;
} DraftItem;

typedef struct {
    Id name;
    LineNumber line;
    bool incomplete;
    Reading reading;
    size_t first_part; /* in Draft.parts */
    size_t part_count;
} DraftCategory;

/* A reservation in the virtual memory map. */
typedef struct {
    uint64_t start;
    uint64_t end;
    Id category;
} Region;

typedef struct {
    Report report; /* all but its lists and problems */

    ARRAY(DraftCategory) categories; /* Total comes first */
    ARRAY(DraftItem) parts;
    ARRAY(DraftItem) sites;
    ARRAY(DraftItem) resident;
    ARRAY(Region) regions;
    Problem problems[PROBLEM_KIND_COUNT];

    /* What the checks go by. */
    struct {
        bool old;           /* from the first NMT implementation, up to 8u31 */
        bool detail;        /* something that only detail prints was seen */
        bool past_map;      /* the map was followed by Details: */
        bool lost_category; /* a category's line could not be read */
        bool lost_region;
        bool lost_site;
        bool unclosed;      /* the input ended inside a line's brackets */
        bool omission_note; /* the last line of a detail report was seen */
        LineNumber last_line;
        Amount mapped;    /* the least that the regions reserve */
        Amount magnitude; /* of all figures together */
        struct {
            size_t count;
            size_t typed;
            Amount reserved;
        } sites[SITE_LIST_COUNT];
    } seen;
} Draft;

/* Empties the draft, keeping its memory. */
void draft_start(Draft *draft, Origin origin, Amount unit);
void draft_free(Draft *draft);

/* These are false when memory runs out. A part goes to the newest category. */
bool draft_add_category(Draft *draft, Id name, LineNumber line, Reading reading);
bool draft_add_part(Draft *draft, Part part, Reading reading);
bool draft_add_site(Draft *draft, const Pool *pool, Id site, Reading reading);

void draft_add_problem(Draft *draft, ProblemKind kind, LineNumber line, const char *detail);

static inline DraftCategory *draft_newest_category(const Draft *draft) {
    return &draft->categories.items[draft->categories.count - 1];
}

/* NULL when there is none. */
DraftCategory *draft_category(const Draft *draft, Id name);
const Reading *draft_part(const Draft *draft, const DraftCategory *category, Part part);

/* The sum of one addend over all categories. */
Figures draft_sum_part(const Draft *draft, Part part);

/* The immutable tree, with its baseline if it is a .diff; NULL when memory runs out. */
Report *draft_finish(const Draft *draft);

#endif
