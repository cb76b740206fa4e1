/* A finding while it is being worded. Its size, and whether it is a suspect, are settled. */
#ifndef NMT_EXPLAIN_DRAFT_H
#define NMT_EXPLAIN_DRAFT_H

#include "judge/verdict.h"

/* A sentence, for the JVMs and captures that it suits. NULL ends a list. */
typedef struct {
    const char *text;
    Facts needs;
    Facts lacks;
} Advice;

#define ADVICE(...) ((const Advice[]){__VA_ARGS__, {NULL, 0, 0}})
#define PROFILER_START "`asprof start -e nativemem -f app.jfr PID`,"
#define PROFILER_END                                                                               \
    "later `asprof stop PID`, then `jfrconv --total --nativemem --leak app.jfr leak.html`."
#define HEAP_DUMP "a heap dump: `jcmd PID GC.heap_dump FILE`."

/* It starts with the words of a cause, and a closer look may change any of them. */
typedef struct {
    const Verdicts *all;
    const Verdict *verdict;
    const Tree *tree;
    Arena *arena;
    const char *kind;
    const char *title;
    const char *seen; /* the evidence, in words */
    Texts names;
    const Advice *next;
    const struct Cause *cause;
    const char *netty_package;
    bool has_owner;
    const struct Holder *holder; /* NULL unless one explains it */
} Draft;

/* "+1500" and "1500 more", or in a snapshot "1500". */
const char *draft_rise(const Draft *draft, Amount count);
const char *draft_count(const Draft *draft, Amount count);

/* Adds a step, unless it is a command with a PID and the process is dead. */
void advise(const Verdicts *all, Texts *next, const char *step);

/* Adds to the evidence. */
void draft_say(Draft *draft, const char *format, ...) PRINTF_LIKE(2);

#endif
