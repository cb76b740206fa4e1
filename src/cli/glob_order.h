#ifndef NMT_CLI_GLOB_ORDER_H
#define NMT_CLI_GLOB_ORDER_H

#include <stddef.h>

/* A shell puts nmt-10 before nmt-9. Three or more names that arrive in alphabetical order and
 * differ only in their numbers are put in numeric order; any others are left as they are. */
void undo_glob_order(char **names, size_t count);

#endif
