/* The actions and conditions for a summary's lines: the totals, and each category's block. */
#ifndef NMT_PARSE_NMT_SUMMARY_H
#define NMT_PARSE_NMT_SUMMARY_H

#include "parse/nmt/data.h"

Outcome start_report(Context *context);
Outcome
replace_total(Context *context); /* of two with no category between them, the later counts */
Outcome add_category(Context *context);
Outcome add_part(Context *context);
Outcome add_count(Context *context);
Outcome add_stray_part(Context *context); /* one with no category above it */
Outcome ignore_category(Context *context);

/* For lines that cannot be read. What they would have said is unknown, rather than absent. */
Outcome lose_report(Context *context);
Outcome lose_total(Context *context);
Outcome lose_category(Context *context);
Outcome lose_part(Context *context);
void note_unreadable(Context *context);

/* The words before the lead, less those of a log prefix such as "stdout F". */
Slice category_name(const Context *context);

bool is_first_category(const Context *context);
bool starts_lost_report(const Context *context);
bool has_no_name(const Context *context);
bool repeats_category(const Context *context);

#endif
