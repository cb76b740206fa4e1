/* A function's plain name, from its symbol as any system prints it. */
#ifndef NMT_DIFF_SYMBOL_H
#define NMT_DIFF_SYMBOL_H

#include "base/arena.h"
#include "base/slice.h"

/* The symbol without return type, template arguments or parameters. It must lie in a string that
 * ends with a NUL. NULL when memory runs out. */
const char *symbol_name(Arena *arena, Slice symbol);

#endif
