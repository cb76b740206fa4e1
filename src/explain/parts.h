/* The breakdown in words. */
#ifndef NMT_EXPLAIN_PARTS_H
#define NMT_EXPLAIN_PARTS_H

#include "base/numeral.h"
#include "judge/account.h"

typedef struct {
    Part part;
    const char *id; /* as json gives it */
    const char *title;
    const char *note; /* may be empty */
    const Node *node;
    Numeral megabytes;
    Numeral change;  /* in MB, with its sign; empty if it is unknown */
    Numeral percent; /* empty unless it is above 0 */
    bool is_shown;   /* to people: it has, or has moved by, half a MB */
} PartWords;

/* The largest first. */
typedef struct {
    PartWords items[PART_COUNT];
    size_t count;
} Parts;

void parts_word(const Ledger *ledger, Parts *parts);

#endif
