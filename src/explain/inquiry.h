/* One cause being tried against the figures. Causes are tried in order, and each that fits takes
 * its bytes off the ledger, so no growth is explained twice. */
#ifndef NMT_EXPLAIN_INQUIRY_H
#define NMT_EXPLAIN_INQUIRY_H

#include "base/texts.h"
#include "explain/facts.h"
#include "explain/growth.h"

/* The growth that no cause has explained yet. */
typedef struct {
    const Tree *tree;
    const SeriesBuffer *series;
    Facts facts;
    Growth *categories; /* by id */
    Growth untracked;
    bool blames_untracked;
} Ledger;

typedef struct {
    Ledger *ledger;
    Arena *arena;
    Growth growth;
    bool suspect;     /* by the cause's sizes; examining it may change that */
    const char *seen; /* the evidence, in words */
    Texts names;
    bool is_size; /* its bytes are no change, even between two reports */
} Inquiry;

/* Looks closer, and may change the growth, verdict, words and names. False if it does not fit. */
typedef bool Examine(Inquiry *inquiry);

static inline bool inquiry_knows(const Inquiry *inquiry, Facts facts) {
    return (inquiry->ledger->facts & facts) != 0;
}

/* "+1500" and "1500 more", or in a snapshot "1500". */
const char *inquiry_rise(const Inquiry *inquiry, Amount count);
const char *inquiry_count(const Inquiry *inquiry, Amount count);

/* How far the count of a category's threads or classes rose. */
Growth inquiry_counter(const Inquiry *inquiry, Id category, Kind kind);

/* How far the instances rose of the classes whose names end so; 0 with no histogram. */
Amount inquiry_instances(const Inquiry *inquiry, const char *ending);

/* The row of a list whose count, or else whose size, rose most. NULL if none rose. */
const Node *inquiry_largest(const Inquiry *inquiry, List list, bool by_count);

/* Adds to the names and words the classes outside the JDK that rose by about this many. */
void inquiry_name_owners(Inquiry *inquiry, Amount instances);

#endif
