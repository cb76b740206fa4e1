/* Tokens to report trees. The grammar's table says what a line is; the nesting is here. */
#ifndef NMT_READ_PARSER_H
#define NMT_READ_PARSER_H

#include "read/state.h"

/* NULL when memory runs out. file must outlive the reports. */
Parser *parser_create(Pool *pool, Messages *messages, const char *file);
void parser_free(Parser *parser);

/* Each of these sets *finished to a report that the caller then owns, or leaves it NULL.
 * parser_line may take more lines from the reader that the line came from. */
bool parser_line(Parser *parser, const Line *line, LineReader *lines, Report **finished);
bool parser_end(Parser *parser, Report **finished);

#endif
