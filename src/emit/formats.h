/* The one table of output formats. */
#ifndef NMT_EMIT_FORMATS_H
#define NMT_EMIT_FORMATS_H

#include "emit/emitter.h"

typedef struct {
    const char *name;
    Emitter *emit;
    FleetEmitter *emit_fleet; /* NULL if it has no form for --each */
    ViewPolicy policy;
    bool has_samples; /* it can print a row for each sample */
} Format;

/* The first is the default. NULL past the last. */
const Format *format_at(size_t index);

#endif
