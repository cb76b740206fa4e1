/* The tree of one finished report: categories with their parts, call sites and resident rows.
 * It is immutable, and one block of memory. */
#ifndef NMT_REPORT_REPORT_H
#define NMT_REPORT_REPORT_H

#include "base/messages.h"
#include "base/moment.h"
#include "report/pool.h"
#include "report/problem.h"

typedef struct {
    Id id; /* a Part, or a Site or Owner in the pool */
    Figures figures;
} Item;

typedef struct {
    const Item *items;
    size_t count;
} Items;

typedef struct {
    Id name;
    bool complete; /* a part that it lacks is 0, rather than unknown */
    Figures figures;
    Items parts;
} Category;

typedef enum {
    REPORT_PLAIN,
    REPORT_DIFF,     /* the current values of a .diff */
    REPORT_BASELINE, /* those values less their deltas */
} ReportKind;

typedef enum {
    SUMMARY_WHOLE,
    SUMMARY_SHORT, /* its categories fall short of Total: cut, or only taken from a busy JVM */
    SUMMARY_CUT,
} SummaryState;

/* What it means when something is not in a list. */
typedef enum {
    LISTING_NONE,    /* nothing: the report has no such list */
    LISTING_PARTIAL, /* it is unknown */
    LISTING_WHOLE,   /* it is 0 */
} Listing;

/* Where and when a report was found. */
typedef struct {
    Place place;   /* of its Total line */
    size_t number; /* within its file, from 1 */
    Moment time;
    Amount process_id;
} Origin;

typedef struct Report {
    Origin origin;
    ReportKind kind;
    Amount unit;
    LineNumber summary_end; /* the last line of its summary */
    SummaryState summary;
    bool sites_cut;
    Listing listing[LIST_COUNT];
    bool untyped[SITE_LIST_COUNT]; /* it has sites of that kind, and none names a category */

    const Category *categories; /* Total comes first */
    size_t category_count;
    Items sites;
    Items resident;

    const Problem *problems;
    size_t problem_count;
    struct Report *baseline; /* of a .diff; owned */
} Report;

typedef ARRAY(Report *) Reports;

/* All that has been read. */
typedef struct {
    Pool pool;
    Reports reports;
    size_t file_count;
    bool lost_last_report; /* a file ends with one whose Total line cannot be read */
} Archive;

/* NULL when the report or category has none. */
const Category *report_category(const Report *report, Id name);
const Figures *category_part(const Category *category, Part part);

static inline Figures report_total(const Report *report) {
    return report->categories[0].figures;
}

static inline bool report_has_sites(const Report *report) {
    return report->listing[LIST_MALLOC] != LISTING_NONE;
}

static inline Items report_list(const Report *report, List list) {
    return list == LIST_RESIDENT ? report->resident : report->sites;
}

void report_free(Report *report);
void archive_free(Archive *archive);

#endif
