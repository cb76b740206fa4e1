/* Makes the names of one group's threads alike. */
#ifndef NMT_PARSE_JAVA_THREAD_NAME_H
#define NMT_PARSE_JAVA_THREAD_NAME_H

#include "base/slice.h"

/* Writes the name with * for each number, hex id, address and UUID, to out, which needs room for as
 * many bytes as the name has. */
Slice thread_group_name(Slice name, char *out);

#endif
