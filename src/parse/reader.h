/* Reads one file's reports in one pass, and keeps only the chosen ones. */
#ifndef NMT_PARSE_READER_H
#define NMT_PARSE_READER_H

#include <stdio.h>

#include "report/sample.h"

/* Appends report number which (from 1, or from -1 at the end), or with 0 all of them, and sets
 * *found to how many the file holds. A file with only sections adds them to the last report. file
 * must outlive the reports. On failure none is added. NMTDIFF_ONE_OR_SERIES appends all of them,
 * and marks those before the last as spare. */
bool read_reports(Archive *archive, FILE *stream, const char *file, long which, Messages *messages,
                  size_t *found);

#endif
