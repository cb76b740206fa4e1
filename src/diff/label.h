/* The short name under which a call site is shown. */
#ifndef NMT_DIFF_LABEL_H
#define NMT_DIFF_LABEL_H

#include "report/pool.h"

typedef struct {
    const char *text;
    bool is_symbol; /* else an address, or a stand-in for an empty stack */
} Label;

typedef struct {
    const char *text; /* NULL until first needed */
    bool is_plumbing;
} FrameName;

/* Remembers each frame's function name. Everything lives in the arena. */
typedef struct {
    const Pool *pool;
    Arena *arena;
    FrameName *names; /* by the id of a frame's text; all zero at first */
} Labeller;

/* The symbol without return type, template arguments or parameters, from the form of any system. It
 * must lie in a string that ends with a NUL. */
const char *symbol_name(Arena *arena, Slice symbol);

/* The first function that is not allocator plumbing; else the outermost function; else the first
 * address. */
Label label_site(const Labeller *labeller, const Identity *site);

/* A heap class as Java source has it: "byte[]" for "[B", and "a.B[][]" for "[[La.B;". Any other
 * name is given back as it is. */
const char *label_of_class(Arena *arena, const char *name);

#endif
