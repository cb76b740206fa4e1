/* The actions and conditions for a summary's lines: the totals, and each category's block. */
#ifndef NMT_PARSE_NMT_SUMMARY_H
#define NMT_PARSE_NMT_SUMMARY_H

#include "parse/nmt/data.h"

LineResult start_report(Context *context);
LineResult
replace_total(Context *context); /* of two with no category between them, the later counts */
LineResult add_category(Context *context);
LineResult add_part(Context *context);
LineResult add_count(Context *context);
LineResult add_stray_part(Context *context); /* one with no category above it */
LineResult ignore_category(Context *context);

/* For lines that cannot be read. What they would have said is unknown, rather than absent. */
void tell_of_unreadable_total(Context *context);
LineResult lose_report(Context *context);
LineResult on_missing_total(Context *context);
LineResult lose_category(Context *context);
LineResult lose_part(Context *context);
void note_unreadable(Context *context);

/* The words before the keyword, less those of a log prefix such as "stdout F". */
Slice category_name(const Context *context);

bool is_first_category(const Context *context);
bool starts_lost_report(const Context *context);
bool has_no_name(const Context *context);
bool repeats_category(const Context *context);

#endif
