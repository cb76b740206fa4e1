/* Divides a sample's resident memory among the JVM's categories, files and the rest. */
#ifndef NMT_RESIDENT_ROWS_H
#define NMT_RESIDENT_ROWS_H

#include "report/builder.h"

/* Adds the rows of resident memory to a sample whose sections are all finished. False when memory
 * runs out. */
bool resident_rows_add(Builder *builder);

#endif
