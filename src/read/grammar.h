/* The grammar of docs/grammar.md as data: one rule for each way a line can start. */
#ifndef NMT_READ_GRAMMAR_H
#define NMT_READ_GRAMMAR_H

#include "read/fields.h"
#include "report/figures.h"

typedef enum {
    SECTION_OUTSIDE = 1, /* no report is open */
    SECTION_TOTALS = 2,  /* after Total, before the first category */
    SECTION_SUMMARY = 4,
    SECTION_MAP = 8,
    SECTION_SITES = 16,
    SECTION_ANY = 31,
} Section;

/* What follows a lead: the tokenizer's concern. */
typedef enum {
    SHAPE_MARK, /* nothing */
    SHAPE_BRACKETED,
    SHAPE_OPEN,    /* fields with no bracket */
    SHAPE_KEYLESS, /* bracketed, but no lead at all unless it parses */
    SHAPE_FRAME,
    SHAPE_REGION,
    SHAPE_MAPPING,
    SHAPE_KILOBYTES,
} Shape;

/* What a line means: the parser's concern. */
typedef enum {
    FORM_IGNORED,
    FORM_TOTAL,
    FORM_TOTAL_PART,
    FORM_CATEGORY, /* or, after frames, an mmap site */
    FORM_PART,     /* or, after frames, a site */
    FORM_INFO,
    FORM_BLOCK,
    FORM_BLOCK_INFO,
    FORM_MAP,
    FORM_REGION,
    FORM_DETAILS,
    FORM_FRAME,
    FORM_NO_STACK,
    FORM_KEYLESS_SITE,
    FORM_OMISSION_NOTE,
    /* From here on, lines about the process rather than the report. */
    FORM_MAPPING,
    FORM_RSS,
    FORM_PSS,
    FORM_PROCESS_FIGURE,
} Form;

typedef struct {
    const char *lead;
    unsigned within; /* Sections */
    Shape shape;
    Form form;
    Field first;
    Part part;
} Rule;

enum {
    MAX_RULES = 64
};

typedef struct {
    const Rule *rules; /* where two leads start at one place, the earlier rule is tried first */
    size_t count;
} Grammar;

Grammar report_grammar(void);

#endif
