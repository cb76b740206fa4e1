/* Adds the call sites to the tree. Sites pair when category, part and key agree. */
#ifndef NMT_DIFF_PAIRING_H
#define NMT_DIFF_PAIRING_H

#include "diff/tree.h"

/* Does nothing unless the first and last samples both have sites. False when memory runs out. */
bool pair_sites(Tree *tree, Match asked);

/* Whether any frame of any of the sites in a node holds the text. */
bool site_has_frame(const Tree *tree, const Node *node, const char *text);

#endif
