/* What the sections that give Java rows share. Each fills one list of a sample, once. */
#ifndef NMT_PARSE_JAVA_JAVA_LIST_H
#define NMT_PARSE_JAVA_JAVA_LIST_H

#include "parse/section.h"

/* All zero before each sample. It is its section's data, or the first member of that. */
typedef struct {
    List list;
    Amount process_id;
    bool is_open;              /* its rows go into the sample */
    Completeness completeness; /* none until its last line comes */
    bool lost_lines;
    LineNumber last_line;
    Amount row_count;
    Amount bytes;      /* of all rows */
    Amount used_bytes; /* of those; only a list of loaders tells */
    Entry *last_entry; /* where the last row went */
} JavaList;

/* For Rule.starts_block. */
bool java_list_repeats(const Context *context);

/* For the section's first line. A repeat, and a list from another process, are not opened. */
void java_list_open(Context *context);

/* Adds a row to the entry with that name, if the list is open. */
void java_list_add(Context *context, Slice name, Amount bytes, Amount count);

void java_list_close(Context *context, bool adds_up);

/* A list that lost lines is dropped with this problem, since any of its entries may be too small.
 * Returns whether the sample has the list. */
bool java_list_finish(const Context *context, const ProblemType *cut);

/* Writes the name with * for each number, hex id, address and UUID, to out, which needs room for as
 * many bytes as the name has. */
Slice thread_group_name(Slice name, char *out);

#endif
