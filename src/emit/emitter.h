/* What every output format implements: one function that lays out the view. */
#ifndef NMT_EMIT_EMITTER_H
#define NMT_EMIT_EMITTER_H

#include "emit/writer.h"
#include "view/view.h"

typedef void Emitter(Writer *writer, const View *view);

Emitter emit_text, emit_csv, emit_tsv, emit_json, emit_folded, emit_html;

#endif
