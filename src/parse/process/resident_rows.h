/* Joins the kernel's mappings with the JVM's regions, and gives the resident rows of a sample. */
#ifndef NMT_PARSE_PROCESS_RESIDENT_ROWS_H
#define NMT_PARSE_PROCESS_RESIDENT_ROWS_H

#include "report/builder.h"

/* For a sample whose sections are all finished. False when memory runs out. */
bool resident_rows_add(Builder *builder);

#endif
