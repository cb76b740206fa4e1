/* The table of output formats. */
#ifndef NMT_EMIT_FORMATS_H
#define NMT_EMIT_FORMATS_H

#include "emit/writer.h"
#include "view/fleet.h"

typedef void Emitter(Writer *writer, const View *view);

Emitter emit_text, emit_csv, emit_tsv, emit_json, emit_folded, emit_html;
Emitter emit_fleet_text, emit_fleet_json;

typedef struct {
    Emitter *emit;
    Emitter *emit_fleet; /* for --each; NULL if the format has no form for that */
    Audience audience;
    bool has_samples; /* it can print a row for each sample */
} Format;

/* The values of --format, in the order of the table. The first is the default. */
#define FORMAT_NAMES "text|csv|tsv|json|folded|html"
extern const Format formats[];

#endif
