/* Where the memory is. Every sample splits into the same few parts, which never overlap and always
 * add up: to the resident total if there is one, and else to Total. */
#ifndef NMT_DIFF_BREAKDOWN_H
#define NMT_DIFF_BREAKDOWN_H

#include "diff/tree.h"

typedef enum {
    PART_NONE,
    PART_JAVA_HEAP,
    PART_CLASS_METADATA,
    PART_CODE,
    PART_THREAD_STACKS,
    PART_GC,
    PART_DIRECT,
    PART_JVM_OTHER,
    PART_NATIVE,
    PART_SHARED,
    PART_FILES,
    PART_GAP,
    PART_COUNT
} Part;

/* The parts are those of the last sample. In another, a part that rests on other evidence is
 * unknown. */
typedef struct {
    const Node *parts[PART_COUNT]; /* NULL for one that the evidence does not tell apart */
    bool is_resident;              /* else the parts are committed bytes, but for the gap */
} Breakdown;

/* If memory runs out, the tree's arena has failed set. */
Breakdown breakdown_make(const Tree *tree);

Part part_of_category(const Report *report, Id category);

#endif
