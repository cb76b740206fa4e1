/* Parses the lines of a summary: the totals, and each category's block. */
#ifndef NMT_READ_SUMMARY_H
#define NMT_READ_SUMMARY_H

#include "read/state.h"

bool summary_parse_total_part(Parser *parser, const Token *token, const Line *line);
bool summary_parse_category(Parser *parser, const Token *token, const Line *line);

/* A line under a category's header. */
bool summary_parse_line(Parser *parser, const Token *token, const Line *line);

/* The words before the lead, less those of a log prefix such as "stdout F". */
Slice summary_category_name(const Parser *parser, const Token *token);

#endif
