/* Names the class that holds a verdict's memory, its library and its owner. */
#ifndef NMT_EXPLAIN_HOLDERS_H
#define NMT_EXPLAIN_HOLDERS_H

#include "explain/draft.h"

/* False if no holder explains the verdict. */
bool describe_holder(Draft *draft);

#endif
