/* The emitters: one file a format. */
#ifndef NMT_EMIT_EMIT_H
#define NMT_EMIT_EMIT_H

#include "diff/view.h"
#include "emit/writer.h"

void emit_text(Writer *writer, const View *view);
void emit_table(Writer *writer, const View *view); /* csv and tsv */
void emit_json(Writer *writer, const View *view);
void emit_folded(Writer *writer, const View *view);
void emit_html(Writer *writer, const View *view);

#endif
