/* The breakdown in words. */
#ifndef NMT_EXPLAIN_PARTS_H
#define NMT_EXPLAIN_PARTS_H

#include "base/numeral.h"
#include "judge/account.h"

typedef struct {
    Part part;      /* PART_NONE for a part of the container */
    const char *id; /* as json gives it */
    const char *title;
    const char *note; /* may be empty */
    const Node *node;
    Numeral megabytes;
    Numeral change;  /* in MB, with its sign; empty if it is unknown */
    Numeral percent; /* empty unless it is above 0 */
    bool is_shown;   /* to people: it has, or has moved by, half a MB */
    size_t order;
} PartWords;

/* The largest first. */
typedef struct {
    PartWords items[PART_COUNT];
    size_t count;
    const char *measure; /* "resident", "committed" or "charged" */
} Parts;

void parts_word(const Ledger *ledger, Parts *parts);

/* The same for what the container is charged. There are none if the last sample lacks that. */
void parts_word_container(const Tree *tree, Parts *parts);

#endif
