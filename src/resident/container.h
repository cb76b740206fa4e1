/* Divides what a container is charged among the JVM and all else. */
#ifndef NMT_RESIDENT_CONTAINER_H
#define NMT_RESIDENT_CONTAINER_H

#include "report/builder.h"

/* Adds the container's rows, if the sample has its figures. The resident rows must be there
 * already. False when memory runs out. */
bool container_rows_add(Builder *builder);

#endif
