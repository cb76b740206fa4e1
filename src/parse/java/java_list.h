/* What the sections that give Java rows share. Each fills one list of a sample, once. */
#ifndef NMT_PARSE_JAVA_JAVA_LIST_H
#define NMT_PARSE_JAVA_JAVA_LIST_H

#include "base/slice.h"
#include "parse/section.h"

/* All zero before each sample. It is the first member of its section's data. */
typedef struct {
    List list;
    const char *noun;
    Amount process_id;
    bool is_open;   /* its rows go into the sample */
    bool is_closed; /* its last line has come */
    bool lost_lines;
    LineNumber last_line;
} JavaList;

/* For Rule.starts_block. */
bool java_list_repeats(const Context *context);

/* For the section's first line. A repeat, and one from another process, are passed over. */
LineResult java_list_open(JavaList *java, Context *context, const char *noun);

/* Adds to the row with that name, and sets *entry to it; to NULL if the list is not open. */
LineResult java_list_add(JavaList *java, Context *context, Slice name, Figures figures,
                         DraftEntry **entry);

void java_list_close(JavaList *java, const Context *context, bool adds_up);

/* A row of a list that lost lines may have lost part of its sum, so such a list is dropped, with
 * this problem. Returns whether the sample has the list. */
bool java_list_finish(const JavaList *java, Builder *builder, const ProblemType *cut);

/* Writes the name with * for each number, hex id, address and UUID, to out, which needs room for as
 * many bytes as the name has. */
Slice thread_group_name(Slice name, char *out);

#endif
