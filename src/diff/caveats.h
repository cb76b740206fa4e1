/* What could not be compared, or not exactly, to be read before the rows. */
#ifndef NMT_DIFF_CAVEATS_H
#define NMT_DIFF_CAVEATS_H

#include "diff/remarks.h"
#include "diff/tree.h"

void caveats_add(const Tree *tree, const Settings *settings, Remarks *caveats);

#endif
