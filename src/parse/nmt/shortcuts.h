/* The NMT section's fast paths. Each leaves the same sample as the rules would. */
#ifndef NMT_PARSE_NMT_SHORTCUTS_H
#define NMT_PARSE_NMT_SHORTCUTS_H

#include "parse/nmt/data.h"

/* Section.shortcut. */
bool take_usual_line(Context *context, Slice raw);

#endif
