/* libnmtdiff: compares saved reports on a JVM's memory.
 *
 * Create a comparison, set options, read one or more files, and compare. Then write the result or
 * look up its cells. Options and columns have the same names as in the nmtdiff command.
 *
 * The library has no global state, never exits, and writes only to a stream that it is given.
 * Only one thread at a time may use a comparison. A pointer may be NULL only where noted. */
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

/* Frees the comparison and every string that it returned. comparison may be NULL. */
void nmtdiff_free(nmtdiff *comparison);

/* Sets an option by its long name, without dashes: ("format", "csv"). value is copied, and is NULL
 * for an option that takes none. This discards the result of an earlier nmtdiff_compare. */
nmtdiff_status nmtdiff_set_option(nmtdiff *comparison, const char *name, const char *value);

/* Values for the argument "which" of nmtdiff_read, other than a report's number. */
#define NMTDIFF_ALL_REPORTS 0L
#define NMTDIFF_ONE_REPORT LONG_MIN /* the last, with a warning if there are several */
/* For exactly two reads. Keeps all reports if both are of one process and either has three or
 * more, as with a rotated log. Otherwise it is the same as NMTDIFF_ONE_REPORT. */
#define NMTDIFF_ONE_OR_SERIES (LONG_MIN + 1)

/* Reads stream to its end, without seeking or closing it. which selects the report to keep: 1 is
 * the first, and -1 the last. name is copied, and used in messages and output. On failure no report
 * is added. This discards the result of an earlier nmtdiff_compare.
 *
 * The reports of all reads form one sequence: two are BEFORE and AFTER, and more are a series.
 * If the first is a .diff report, its baseline is a sample too, unless exactly two reads gave
 * reports. A stream that has only smaps, a thread dump or the like is added to the last report,
 * unless their times are over a minute apart. To compare two groups of runs, read the BEFORE runs,
 * set the option "vs", and read the AFTER runs. Each read is then one run. */
nmtdiff_status nmtdiff_read(nmtdiff *comparison, FILE *stream, const char *name, long which);

/* Needs the option "each". Compares the reports read since the last call as one process, keeps one
 * row for it, and frees those reports. name is copied. failure says why the process could not be
 * read, or is NULL. A process that fails gets a row too, so this function fails only on wrong
 * options or lack of memory. Call nmtdiff_compare to sort the rows, and then nmtdiff_write. */
nmtdiff_status nmtdiff_end_process(nmtdiff *comparison, const char *name, const char *failure);

/* Compares the reports read so far. An exceeded limit is not an error: see nmtdiff_verdict. */
nmtdiff_status nmtdiff_compare(nmtdiff *comparison);

/* Writes the result in the format that was set, and flushes the stream. */
nmtdiff_status nmtdiff_write(nmtdiff *comparison, FILE *stream);

/* The result of the limits. NMTDIFF_ERROR if the input cannot decide one of them, or if there is no
 * result. */
nmtdiff_status nmtdiff_verdict(const nmtdiff *comparison);

/* How many rows nmtdiff_write would write; 0 with no result. The text and html formats leave out
 * rows that did not change, so set the format to csv to get them all. */
size_t nmtdiff_row_count(const nmtdiff *comparison);

/* A cell by its csv column name, unquoted, with sizes in bytes. "" means unknown. NULL if there is
 * no such row or column, or memory runs out. The text is valid until the result is discarded. */
const char *nmtdiff_cell(nmtdiff *comparison, size_t row, const char *column);

/* Warnings, errors and exceeded limits so far, from 0; NULL past the last. Each is one printable
 * line with no line end: "FILE:LINE: warning: ...". Discarding a result discards its messages. */
const char *nmtdiff_message(const nmtdiff *comparison, size_t index);

/* Whether an option takes a value. This is for command-line parsers. */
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
