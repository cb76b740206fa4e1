/* What the sections on a process share. */
#ifndef NMT_PARSE_PROCESS_PROCESS_H
#define NMT_PARSE_PROCESS_PROCESS_H

#include "parse/section.h"

/* The kernel's list of a process's mappings, in whichever form it was saved. */
typedef struct {
    Mappings mappings;
    LineNumber line; /* where it ends */
    Amount swap;     /* unknown if it has no such column */
    Amount hugetlb;
    Amount stack_end; /* of the first thread; 0 if it has no such mapping */
    bool has_pss;
} Listing;

#define PERMISSIONS "rwx-ps"
#define ARGUMENT_ENDS " \"" /* a quote ends the string of a json log */

/* From "rw-p", or pmap's "rw-s-". */
Mapping mapping_with_mode(uint64_t start, uint64_t end, Slice mode);

/* Adds the mapping, with the kind and file that its name gives. */
void listing_add(Listing *listing, Context *context, Mapping mapping, Slice name);

/* Gives the sample a whole listing, unless it has one, or the report's map shows that this one is
 * of another process. */
void listing_keep(const Listing *listing, Builder *builder);

enum {
    LONGEST_WORD = 200 /* of a command or a method that is kept */
};

/* Actions of the crash log's section, whose data starts with a Crash. The first reads the JVM's
 * options, and then the command if it follows. Its rule's variant is 1 if none can follow. */
void crash_read_options(Context *context);
void crash_read_command(Context *context);

#endif
