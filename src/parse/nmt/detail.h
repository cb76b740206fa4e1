/* The actions and conditions for what only detail reports have: the virtual memory map and the
 * call sites. */
#ifndef NMT_PARSE_NMT_DETAIL_H
#define NMT_PARSE_NMT_DETAIL_H

#include "parse/nmt/data.h"

/* Rule.variant for a site's figures. A .diff prints Thread's malloc sites with no key or type. */
enum {
    SITE_OF_THREAD = 1
};

LineResult open_map(Context *context);
LineResult add_region(Context *context);
LineResult add_committed_range(Context *context);
LineResult open_details(Context *context);
LineResult add_frame(Context *context);
LineResult add_empty_stack(Context *context);
LineResult add_site(Context *context);
LineResult add_site_of(Context *context, Id category); /* the caller has found the category */
LineResult add_late_site(Context *context);            /* where the JVM prints none of its kind */
LineResult note_line(Context *context);                /* a line of the report that adds nothing */

/* For lines that cannot be read. */
LineResult lose_region(Context *context);
LineResult lose_site(Context *context);

/* Sites and categories share line forms, and a .diff has no line between its last category and its
 * first site. These say whether the figures are a site's. */
bool follows_frames(const Context *context);
bool header_is_site(const Context *context);
bool part_is_site(const Context *context);

/* Section.shortcut. */
bool take_usual_line(Context *context, Slice raw);

#endif
