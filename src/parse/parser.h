/* The one parser loop: it reads lines, and drives every section by its rules. */
#ifndef NMT_PARSE_PARSER_H
#define NMT_PARSE_PARSER_H

#include <stdio.h>

#include "parse/job.h"

/* Reads the stream to its end. A file with nothing to use is an error that says why. */
bool parse_stream(ParseJob *job, FILE *stream);

#endif
