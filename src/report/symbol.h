/* A function's plain name, from its symbol as any system prints it. */
#ifndef NMT_REPORT_SYMBOL_H
#define NMT_REPORT_SYMBOL_H

#include "base/slice.h"

/* A mangled constructor names its class once, and its plain name does so twice. */
static inline size_t symbol_name_size(size_t symbol_length) {
    return 2 * symbol_length + sizeof "::operator new";
}

/* Writes the symbol without return type, template arguments or parameters. */
void symbol_name(Slice symbol, char *name);

#endif
