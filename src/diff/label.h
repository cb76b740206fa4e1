/* The short name under which a call site is shown. */
#ifndef NMT_DIFF_LABEL_H
#define NMT_DIFF_LABEL_H

#include "diff/tree.h"

/* The symbol without return type, template arguments or parameters, from the form of any system. It
 * must lie in a string that ends with a NUL. */
const char *symbol_name(Arena *arena, Slice symbol);

/* The first function that is not allocator plumbing; else the outermost function; else NULL. */
const char *site_function(const Tree *tree, const Identity *site);

/* A heap class as Java source has it: "byte[]" for "[B", and "a.B[][]" for "[[La.B;". Any other
 * name is given back as it is. */
const char *label_of_class(Arena *arena, const char *name);

#endif
