/* A node's figures in each sample. This is the one place that decides whether something that a
 * report lacks is 0 or unknown. */
#ifndef NMT_DIFF_SAMPLES_H
#define NMT_DIFF_SAMPLES_H

#include "diff/tree.h"

/* Fills one Figures for each sample. */
void node_samples(const Tree *tree, const Node *node, Figures *samples);

/* Sets node->change, once its source is complete. */
void node_settle(const Tree *tree, Node *node);

const Item *node_item(const Tree *tree, const Node *node, size_t occurrence);

/* The figure that is followed over time: committed bytes, or the count of threads or classes. */
static inline Amount node_value(const Node *node, Figures figures) {
    return part_is_tally(node->part) ? figures.count : figures.committed;
}

#endif
