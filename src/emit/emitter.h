/* What every output format implements: one function that lays out the view. */
#ifndef NMT_EMIT_EMITTER_H
#define NMT_EMIT_EMITTER_H

#include "emit/writer.h"
#include "view/fleet.h"

typedef void Emitter(Writer *writer, const View *view);

Emitter emit_text, emit_csv, emit_tsv, emit_json, emit_folded, emit_html;

/* For --each. */
typedef void FleetEmitter(Writer *writer, const Fleet *fleet, const ViewOptions *options);

FleetEmitter emit_fleet_text, emit_fleet_csv, emit_fleet_tsv, emit_fleet_json;

#endif
