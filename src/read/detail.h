/* Parses what only detail reports have: the virtual memory map and the call sites. */
#ifndef NMT_READ_DETAIL_H
#define NMT_READ_DETAIL_H

#include "read/state.h"

/* Moves to SECTION_MAP or SECTION_SITES, with no frames pending. */
void detail_enter(Parser *parser, Section section);

bool detail_parse_region(Parser *parser, const Token *token, const Line *line);

/* Whether figures belong to a site rather than to a category. The two share line forms, and a
 * .diff has no line between its last category and its first site. */
bool detail_is_site(const Parser *parser, const Token *token);

bool detail_parse_site(Parser *parser, const Token *token, const Line *line);

/* A short cut for logs, whose reports list their sites in much the same order. Takes the next lines
 * as far as they are exactly the frames that followed the last site before. For SECTION_SITES. */
void detail_take_expected_frames(Parser *parser, LineReader *lines);

#endif
