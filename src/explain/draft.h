/* A finding while it is being worded. Its size and its outcome are settled. */
#ifndef NMT_EXPLAIN_DRAFT_H
#define NMT_EXPLAIN_DRAFT_H

#include "base/texts.h"
#include "diff/search.h"
#include "judge/verdict.h"

/* A sentence, for the JVMs and captures that it suits. NULL ends a list. A command with a PID must
 * lack IS_DEAD. */
typedef struct {
    const char *text;
    Evidence needs;
    Evidence lacks;
} Advice;

#define ADVICE(...) ((const Advice[]){__VA_ARGS__, {NULL, 0, 0}})
#define PROFILER_START "`asprof start -e nativemem -f app.jfr PID`,"
#define PROFILER_END                                                                               \
    "later `asprof stop PID`, then `jfrconv --total --nativemem --leak app.jfr leak.html`."
#define HEAP_DUMP "a heap dump: `jcmd PID GC.heap_dump FILE`."

/* It starts with the words of a cause, and a closer look may change any of them. */
typedef struct {
    const Ledger *ledger;
    const Balance *balance;
    Rise rise; /* the one that the finding gives */
    const Tree *tree;
    Arena *arena;
    const char *kind;
    const char *title;
    Phrase whose; /* the owner, or the group of threads or loaders; it follows the title */
    Phrase seen;  /* the evidence */
    Texts names;
    const Advice *next;
    const char *netty_package;
    bool has_owner;
    bool is_titled_by_category; /* no cause is known */
} Draft;

static inline bool draft_has(const Draft *draft, Evidence any) {
    return ledger_has(draft->ledger, any);
}

/* "+1500", or in a snapshot "1500". */
static inline Numeral draft_rise(const Draft *draft, Amount count) {
    const Numeral numeral = numeral_integer(count);
    return draft_has(draft, IS_SNAPSHOT) ? numeral : numeral_signed(numeral);
}

/* "1500 more", or in a snapshot "1500". */
static inline const char *draft_count(const Draft *draft, Amount count) {
    return arena_format(draft->arena, "%s%s", numeral_integer(count).text,
                        draft_has(draft, IS_SNAPSHOT) ? "" : " more");
}

static inline void draft_name(Draft *draft, const char *name) {
    texts_add(draft->arena, &draft->names, name);
}

#endif
