/* In a file with no Total, categories and call sites are an excerpt: a cut report whose Total is
 * unknown. */
#ifndef NMT_PARSE_NMT_EXCERPT_H
#define NMT_PARSE_NMT_EXCERPT_H

#include "parse/nmt/data.h"

bool may_be_excerpt(const Context *context);
bool is_in_excerpt(const Context *context);

/* Prose can mention a category with its figures, so a header needs a dash or a line of its own. */
bool is_excerpt_header(const Context *context);
bool is_excerpt_site(const Context *context);

/* A category that repeats starts the next excerpt. */
bool starts_excerpt(const Context *context);

LineResult add_to_excerpt(Context *context);
LineResult add_first_site(Context *context);

#endif
