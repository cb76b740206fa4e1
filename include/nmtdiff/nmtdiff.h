/* libnmtdiff: compares saved HotSpot Native Memory Tracking reports.
 *
 * Create a comparison, set options, read one or more files, compare, then write the result or
 * look up its cells. Options and columns go by the names that the nmtdiff command uses.
 *
 * The library has no global state, never exits, and writes only to a stream that it is given.
 * One comparison is for one thread at a time. No pointer may be NULL unless it says so. */
#ifndef NMTDIFF_NMTDIFF_H
#define NMTDIFF_NMTDIFF_H

#include <limits.h>
#include <stddef.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct nmtdiff nmtdiff;

/* The values are the command's exit codes. After NMTDIFF_ERROR, the messages say why. */
typedef enum {
    NMTDIFF_OK = 0,
    NMTDIFF_EXCEEDED = 1,
    NMTDIFF_ERROR = 2
} nmtdiff_status;

/* NULL when memory runs out. */
nmtdiff *nmtdiff_create(void);

/* Frees the comparison and every string that it returned. It may be NULL. */
void nmtdiff_free(nmtdiff *comparison);

/* Sets an option by its long name, without dashes: ("format", "csv"). value is copied, and is NULL
 * for an option that takes none. This discards the result of an earlier nmtdiff_compare. */
nmtdiff_status nmtdiff_set_option(nmtdiff *comparison, const char *name, const char *value);

/* Choices for nmtdiff_read, beside a report's number. */
#define NMTDIFF_ALL_REPORTS 0L
#define NMTDIFF_ONE_REPORT LONG_MIN /* the last, with a warning if there are several */
/* For two reads, as the command treats two operands: all reports if the reads are of one process
 * and either has three or more, and otherwise as NMTDIFF_ONE_REPORT. */
#define NMTDIFF_ONE_OR_SERIES (LONG_MIN + 1)

/* Reads stream to its end, without seeking or closing it, and keeps report number which (from 1,
 * or from -1 at the end). name is copied, and used in messages and output. On failure no report is
 * added. This discards the result of an earlier nmtdiff_compare.
 *
 * All the reports that are kept make one sequence: two are a BEFORE and an AFTER, and more are a
 * series. A .diff report that comes first also supplies its baseline, unless exactly two reads
 * gave reports. A stream with no report, but an smaps, thread dump or the like, adds that to the
 * last report that was kept, unless their times are over a minute apart. Once the option "vs" is
 * set, reads are the AFTER side of a comparison in which each read is one run. */
nmtdiff_status nmtdiff_read(nmtdiff *comparison, FILE *stream, const char *name, long which);

/* With the option "each": compares what was read since the last call as one process, keeps one row
 * for it under a copy of name, and frees its reports. failure says why it could not be read, or is
 * NULL. A process that fails is a row too, so this fails only for wrong options or lack of memory.
 * nmtdiff_compare then ranks the rows, and nmtdiff_write writes them. */
nmtdiff_status nmtdiff_end_process(nmtdiff *comparison, const char *name, const char *failure);

/* Compares the reports read so far. A limit that does not hold is no failure here. */
nmtdiff_status nmtdiff_compare(nmtdiff *comparison);

/* Writes the result in the format that was set, and flushes the stream. */
nmtdiff_status nmtdiff_write(nmtdiff *comparison, FILE *stream);

/* The limits' verdict: NMTDIFF_ERROR if one cannot be judged, or there is no result. */
nmtdiff_status nmtdiff_verdict(const nmtdiff *comparison);

/* How many rows nmtdiff_write would write; 0 with no result. The text and html formats leave out
 * rows that did not change, so set the format to csv to get them all. */
size_t nmtdiff_row_count(const nmtdiff *comparison);

/* A cell by its csv column name, unquoted, with sizes in bytes. "" is a figure that is not known.
 * NULL if there is no such row or column, or memory runs out. A text stays valid until the result
 * is discarded. */
const char *nmtdiff_cell(nmtdiff *comparison, size_t row, const char *column);

/* Warnings, errors and exceeded limits so far, from 0; NULL past the last. Each is one printable
 * line with no line end: "FILE:LINE: warning: ...". Those of a result are discarded with it. */
const char *nmtdiff_message(const nmtdiff *comparison, size_t index);

/* For command-line parsers. */
typedef enum {
    NMTDIFF_NO_VALUE,
    NMTDIFF_VALUE,
    NMTDIFF_OPTIONAL_VALUE
} nmtdiff_arity;

/* The long name of the option with that long name or letter, or NULL. Sets *arity if found. */
const char *nmtdiff_find_option(const char *name_or_letter, nmtdiff_arity *arity);

/* Writes the command's help text, and flushes the stream. */
nmtdiff_status nmtdiff_write_help(FILE *stream);

/* "MAJOR.MINOR.PATCH" */
const char *nmtdiff_version(void);

#ifdef __cplusplus
}
#endif

#endif
