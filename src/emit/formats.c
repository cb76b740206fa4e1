#include "emit/formats.h"

const Format formats[] = {
    {emit_text, emit_fleet_text, .audience = FOR_TERMINAL},
    {emit_csv, emit_csv, .audience = FOR_SCRIPTS, .has_samples = true},
    {emit_tsv, emit_tsv, .audience = FOR_SCRIPTS, .has_samples = true},
    {emit_json, emit_fleet_json, .audience = FOR_SCRIPTS},
    {emit_folded, .audience = FOR_SCRIPTS},
    {emit_html, .audience = FOR_BROWSER},
};
